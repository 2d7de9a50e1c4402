"""Mending text that was laid out for a page: wrapped lines, split words, ligatures and back matter."""

import re
import unicodedata

from axiomlens.language.lemmas import is_word

_HEADING = r"(?:[\dIVX]+\.?\s+)?(?:{})\s*:?"
REFERENCES = re.compile(
    _HEADING.format(r"references?(?: cited| list| and notes)?|bibliography|(?:literature|works) cited"), re.I
)
_DECLARATIONS = re.compile(
    _HEADING.format(r"acknowledge?ments?|funding|competing interests?|authors?['’]? contributions?"), re.I
)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b")
_CITATION_WORDS = 50  # A reference list has no more lower-case words than this between two years.
_DECLARATIONS_LENGTH = 4000
_NARROWEST_PAGE, _WIDEST_PAGE = 45, 160

_SPLIT_WORD = re.compile(r"(?<![\w-])([\w-]*\w)-\n(\w+)")
_WORD = re.compile(r"[\w-]+")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1f\xad\u200b-\u200d\ufeff\ufffe\ud800-\udfff]")
_HYPHEN = re.compile(r"[‐‑]|(?<=[^\W\d])–(?=[^\W\d])")
_PIECE = re.compile(".{1,500}[^\0-\u02ff]{0,30}", re.S)  # Normalising a run of accents is quadratic.
_LIGATURE = re.compile("[ﬀ-ﬆ]")


def tidy(text: str) -> str:
    """The text with one spelling of each character, single spaces and no empty lines."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", text))
    text = _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), _HYPHEN.sub("-", text))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def unwrap(text: str) -> str:
    """Join wrapped lines into one for each paragraph, and drop the reference list."""
    lines = without_references([line.strip() for line in text.splitlines()])
    lines = _join_words("\n".join(lines)).split("\n")
    is_wrapped = sum(len(line) for line in lines if len(line) <= _WIDEST_PAGE) > 0.8 * sum(map(len, lines))
    pieces = []
    for before, line, after in zip(["", *lines[:-1]], lines, [*lines[1:], ""], strict=True):
        runs_on = (after[:1].islower() or line.endswith(",")) and (is_wrapped or len(line) >= _NARROWEST_PAGE)
        width = max(_NARROWEST_PAGE, min(len(before), len(after)) or len(after))
        is_full = is_wrapped and len(line) >= 0.8 * width and not after.isupper()
        pieces += [
            line,
            " " if (runs_on and len(line) > 15) or (is_full and line[-1] not in ".!?:") else "\n",
        ]
    return "".join(pieces)


def without_references(lines: list[str]) -> list[str]:
    """Drop the reference list. It runs from its heading for as long as years keep coming, so appendices stay."""
    kept: list[str] = []
    end = 0
    for number, line in enumerate(lines):
        if number >= end and REFERENCES.fullmatch(line) and (end := _end_of_list(lines, number + 1)):
            del kept[_start_of_declarations(kept) :]
        if number >= end:
            kept.append(line)
    return kept


def _end_of_list(lines: list[str], start: int) -> int:
    end = gap = 0
    for number in range(start, len(lines)):
        line = lines[number]
        gap += bool(line) + sum(word.islower() for word in line.split())
        if gap > _CITATION_WORDS:
            break
        # The last entry may go on below its year.
        if _YEAR.search(line) or (end == number and line[:1].islower()):
            end, gap = number + 1, 0 if _YEAR.search(line) else gap
    return end


def _start_of_declarations(lines: list[str]) -> int:
    """Where the thanks and funding statements before a reference list begin."""
    start, length = len(lines), 0
    for number in reversed(range(len(lines))):
        length += len(lines[number]) + 1
        if length > _DECLARATIONS_LENGTH:
            break
        if _DECLARATIONS.fullmatch(lines[number]):
            start = number
    return start


def _join_words(text: str) -> str:
    """Join words that were split at a line's end. The hyphen stays if the text or the dictionary has it."""
    if "-\n" not in text:
        return text
    words = set(_WORD.findall(_SPLIT_WORD.sub(" ", text).lower()))

    def join(found: re.Match[str]) -> str:
        left, right = found[1].lower(), found[2].lower()
        stem = left.rpartition("-")[2]
        if f"{left}-{right}" in words:
            is_compound = True
        elif left + right in words or is_word(stem + right):
            is_compound = False
        else:
            is_compound = not found[2][0].islower() or all(p in words or is_word(p) for p in (stem, right))
        return found[1] + "-" * is_compound + found[2]

    return _SPLIT_WORD.sub(join, text)
