"""Cutting a text into sentences, into passages that fit an encoder's window, and into comparable words."""

import re
import textwrap
import threading
from functools import lru_cache

from Stemmer import Stemmer

from axiomlens.owl.names.words import plain

WINDOW = 250  # Tokens that the default encoder reads, so text of that many characters always fits.
_TOKEN = re.compile(r"[A-Za-z]{1,5}|\S")  # Slightly more of these than of the encoder's own.

STOP_WORDS = frozenset(
    "a about also am an and any are as at be been being both but by can could did do does each either every "
    "for from had has have he her his how i if in into is it its may me might must my of on onto or our she "
    "should so some such than that the their them then there these they this those to us was we were what "
    "when where whether which while who whom whose why will with would you your".split()
)  # fmt: skip

_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z]\.)(?<!\b(?:al|cf|vs|sp)\.)(?<!\b(?:e\.g|i\.e|Fig|spp)\.)(?<=[.!?])\s+(?![a-z]{2}[a-z]*\b)"
    r"|(?<=[。！？])|\n\s*\n|\n(?=\s*(?:[-*•]|\d+[.)])\s)"
)
# Scripts that are written without spaces count each character as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[{_UNSPACED}]")
_WORD_BEFORE = re.compile(r"(\w+)[ -]$")
_POSSESSIVE = re.compile(r"(?<=\w)['’][sS]\b")
_ONE_SPELLING = (
    (re.compile(r"(?<=[^aeiou])ae(?=[^aeiou])|(?<![dht])oe(?=[^aeiou]..)|(?<=rrh)oe"), "e"),  # Haem, oedema.
    (re.compile(r"(?<=...)our(?=s?$|al|ed|ing)"), "or"),
    (re.compile(r"(?<=...[iy])s(?=ation|e[ds]?$|ing$)"), "z"),
    (re.compile(r"(?<=..[bt])re(?=s?$)"), "er"),
    (re.compile(r"sulph"), "sulf"),
    (re.compile(r"(?<=.{4})(?:ae|i)$"), "a"),  # Nuclei, vertebrae.
)
_LATIN_ENDING = re.compile(r"(?<=.{4})(?:us|um|a|(?<=[rl]i)on)$")

_stemmer = Stemmer("english", 0)
_stemmer_lock = threading.Lock()


def sentences(text: str) -> list[str]:
    """The text's sentences. One that overflows the encoder's window is cut between words.

    >>> sentences("E. coli grows (Li et al. 2020).  It is a\\nbacterium.")
    ['E. coli grows (Li et al. 2020).', 'It is a bacterium.']
    """
    found = (" ".join(part.split()) for part in _SENTENCE_END.split(text))
    return [piece for part in found if part for piece in parts(part)]


def passages(text: str) -> list[str]:
    """The whole text, in runs of sentences that each fit the encoder's window."""
    if fits(text):
        return [text] if text.strip() else []
    runs: list[str] = []
    for sentence in sentences(text):
        if runs and fits(longer := f"{runs[-1]} {sentence}"):
            runs[-1] = longer
        else:
            runs.append(sentence)
    return runs


def parts(sentence: str) -> list[str]:
    """The sentence if it fits, or else parts short enough for each name in them to count."""
    return [sentence] if fits(sentence) else textwrap.wrap(sentence, WINDOW // 2, break_on_hyphens=False)


def fits(text: str) -> bool:
    return len(text) <= WINDOW or len(_TOKEN.findall(text)) <= WINDOW


def words(text: str) -> list[str]:
    """The stems of the words that carry meaning, whatever their case, accents, number or spelling.

    >>> words("The tumours of Ménière's nuclei") == words("tumor meniere nucleus")
    True
    >>> words("vitamin A"), words("a vitamin")
    (['vitamin', 'a'], ['vitamin'])
    """
    text = _POSSESSIVE.sub("", plain(text))
    return [
        stem or word[0].lower()
        for word in _WORD.finditer(text)
        if (stem := _stem(word[0])) or _is_letter(word)
    ]


def _is_letter(word: re.Match[str]) -> bool:
    """Whether a stop word names a kind, as in "hepatitis A" and "type I"."""
    if len(word[0]) > 1 or not (word[0].isupper() or word.end() == len(word.string)):
        return False
    before = _WORD_BEFORE.search(word.string, max(0, word.start() - 30), word.start())
    return before is not None and bool(_stem(before[1]))


@lru_cache(maxsize=1 << 18)
def _stem(word: str) -> str:
    """The word's stem, or nothing for a stop word."""
    word = word.casefold()
    if word in STOP_WORDS:
        return ""
    if len(word) < 4 or not word.isalpha():
        return word
    for pattern, replacement in _ONE_SPELLING:
        word = pattern.sub(replacement, word)
    if word.endswith("itis"):  # The stemmer would make "tonsillitis" and "tonsil" one word.
        return word
    with _stemmer_lock:
        return _LATIN_ENDING.sub("", _stemmer.stemWord(word))
