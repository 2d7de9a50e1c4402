"""Sentences of a corpus, as evidence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from axiomlens.corpus.documents import Corpus
from axiomlens.language.lemmas import lemma, singular
from axiomlens.runtime.iterables import is_majority

_REACH = 160  # Characters on each side of the phrase.
_SENTENCE_BREAK = re.compile(  # It opens with a set of characters, which `re` scans for quickly.
    r"[\n ](?:(?<=\n)|(?<=[.!?] )(?<!\bal\. )(?<!\b\w\. )(?<!\bFig\. )(?<!\bvs\. )(?=[A-Z(“\"]))"
)
_FEWEST_WORDS = 4
_MOST_TRIES = 60  # Occurrences of a term. A table of contents can hold dozens.
_ENDING = re.compile(r"[.!?…][\"”’)\]]*\s*$")
_NO_PROSE = re.compile(r"\.{4}|\. \. \. |^(?:Fig(?:ure|\.)|Table) \d|(?: [:|] .*){2}|\t")
_WORD = re.compile(r"[^\W_]+")
_PUNCTUATION = re.compile(r"[^\w -]")


class Quote(NamedTuple):
    text: str
    source: str


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for found in _SENTENCE_BREAK.finditer(text + "\n"):
        if text[start : found.start()].strip():
            yield start, found.start()
        start = found.end()


def sentences(text: str) -> Iterator[str]:
    return (text[start:end] for start, end in sentence_spans(text))


def sentence_at(text: str, place: int, reach: int = _REACH) -> str:
    """The sentence that holds `place`, cut at a word where it is long."""
    low, high = max(0, place - reach), min(len(text), place + reach)
    start = max((found.end() for found in _SENTENCE_BREAK.finditer(text, low, place + 1)), default=None)
    end = _SENTENCE_BREAK.search(text, place + 1, high)
    before = text[start or 0 : place] if start or not low else "…" + text[low:place].partition(" ")[2]
    if end or high == len(text):
        return before + text[place : end.start() if end else high]
    return before + text[place:high].rsplit(" ", 1)[0] + "…"


def is_sentence(text: str) -> bool:
    """Whether a quote is prose, and no heading, caption, table or line of contents.

    >>> [is_sentence(each) for each in ("A rotor turns in the wind.", "2.1 Rotors . . . . 28", "Rotor Design")]
    [True, False, False]
    """
    words = text.split()
    is_prose = len(words) >= _FEWEST_WORDS and is_majority(word[0].islower() for word in words)
    return is_prose and bool(_ENDING.search(text)) and not _NO_PROSE.search(text)


def sentence_with(text: str, form: str, place: int) -> str | None:
    """The sentence at `place`, where `form` occurs. If that is no prose, another sentence that has `form`."""
    quote, place = sentence_at(text, place), -1
    for _ in range(_MOST_TRIES):
        if is_sentence(quote):
            return quote
        if (place := text.find(f" {form}", place + 1)) < 0:
            break
        quote = sentence_at(text, place + 1)
    return None


def around(sentence: str, forms: Iterable[str], reach: int) -> str:
    """The part of a long sentence that holds the first of `forms` to occur in it."""
    if len(sentence) <= 2 * reach:
        return sentence
    middle = next((place + len(form) // 2 for form in forms if (place := sentence.find(form)) >= 0), 0)
    return sentence_at(sentence, min(max(middle, reach), len(sentence) - reach), reach)


def find_quotes(corpus: Corpus, phrases: Iterable[str], limit: int = 3) -> dict[str, list[Quote]]:
    """The first sentences that hold each phrase, in any case and inflection."""
    found: dict[str, list[Quote]] = {phrase: [] for phrase in phrases}
    by_first_word = defaultdict(list)
    for phrase in found:
        if lemmas := [_stem(word) for word in _WORD.findall(phrase)]:
            by_first_word[lemmas[0]].append((phrase, lemmas))
    for name, text in corpus.texts():
        words = list(_WORD.finditer(text))
        read = [_stem(word[0]) for word in words]
        for number, first in enumerate(read):
            for phrase, lemmas in by_first_word.get(first, ()):
                if len(found[phrase]) < limit and read[number : number + len(lemmas)] == lemmas:
                    quote = Quote(sentence_at(text, words[number].start(), 2 * _REACH), name)
                    between = text[words[number].start() : words[number + len(lemmas) - 1].end()]
                    is_whole = set(_PUNCTUATION.findall(between)) <= set(phrase)
                    if is_whole and is_sentence(quote.text) and quote not in found[phrase]:
                        found[phrase].append(quote)
        if all(len(quotes) == limit for quotes in found.values()):
            break
    return found


@lru_cache(maxsize=1 << 17)
def _stem(word: str) -> str:
    return lemma(singular(word.lower()))
