"""The phrases of one document that could be terms, counted. This is the work that is spread over cores."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np
from msgspec import Struct

from axiomlens.corpus.terms import tagger
from axiomlens.corpus.terms.abbreviations import definitions
from axiomlens.corpus.terms.variants import variant_key

# What is counted for each spelling. `alone` is as a whole noun phrase. `capital` and `small` are for first
# letters in the middle of a sentence, which tell names from terms. `place` is that of an occurrence to quote.
COUNTS = ("occurrences", "alone", "capital", "small")
ROW = np.dtype(
    [("form", "<u8"), ("key", "<u8"), ("is_word", "?"), *((name, "<i4") for name in (*COUNTS, "place"))]
)

Span = tuple[int, int, bool]  # The first token, the one after the last, and whether it is a whole phrase.
SpanFinder = Callable[
    [str, Sequence[str], Sequence[int]], Iterator[Span]
]  # From a text, its tokens and offsets.

_LONGEST = 4  # Words, unless an abbreviation shows that a longer phrase is a term.
_LONGEST_WORD = 40
_BLOCK = re.compile(r".{1,100000}(?:\n|\Z)|.{1,100000}\s|.{1,100000}", re.S)
_TOKENS = re.compile(f"({tagger.TOKEN.pattern})")
_NO_TERMS = re.compile(  # Addresses, pointers to figures, and units after numbers.
    r"(?:https?://|www\.|10\.\d{4,9}/|@)\S+|(?:Figure|Table|Equation|Section|Chapter|File)s? S?\d"
    r"|\d ?(?:[μµ]\w+|[mnkc][a-zM]|min|sec|rpm|hr|bp|kDa)\b"
)
_PHRASE = re.compile(r"[AGPN]{0,15}[NG]|[AVP]")
_WITH_OF = re.compile(r"(?<![AN])(?=(No[AN]?N)(?!N))")
# A tagger calls these nouns or adjectives, yet no term holds them.
_FUNCTION_WORDS = frozenset(
    """al am are be been being certain cf did different do does eg eq et etc few fig figs following former had
    has have having ie is last latter least less many more most much next none other others own particular
    previous same several such various versus vs was were whole""".split()
)


class Tally(Struct, array_like=True):
    forms: str  # One a line.
    rows: bytes  # Of `ROW`, one for each form, in the order of their hashes.
    abbreviations: list[tuple[int, int]]  # The hash of each short form, with the key of its long form.
    tokens: int


def noun_phrases(text: str, tokens: Sequence[str], starts: Sequence[int]) -> Iterator[Span]:
    return spans_of_tags(content_tags(tokens, tagger.tag(tokens)))


def content_tags(tokens: Sequence[str], tags: str) -> str:
    """The tags, with `o` for "of" and `x` for what is no word of a term."""
    return "".join([_fixed_tag(token) or tag for token, tag in zip(tokens, tags, strict=True)])


def spans_of_tags(tags: str) -> Iterator[Span]:
    """Noun phrases and their parts, `noun of noun`, and single adjectives and verbs."""
    for phrase in _PHRASE.finditer(tags):
        first, last = phrase.span()
        if last - first == 1:
            yield first, last, tags[first] in "NG"
            continue
        for start in range(first, last):
            yield start, start + 1, False
            for end in range(start + 2, min(start + _LONGEST, last) + 1):
                if tags[end - 1] in "NG":
                    yield start, end, start == first and end == last
    for phrase in _WITH_OF.finditer(tags):
        yield *phrase.span(1), True


def tally(text: str, find_spans: SpanFinder = noun_phrases) -> Tally:
    counts: dict[str, list[int]] = {}
    abbreviations: dict[str, str] = {}
    total = 0
    for block in _BLOCK.finditer(_NO_TERMS.sub(lambda found: "|".ljust(len(found[0])), text)):
        pieces = _TOKENS.split(block[0])
        tokens, starts = pieces[1::2], list(accumulate(map(len, pieces)))[:-1:2]
        total += len(tokens)
        spans = list(find_spans(block[0], tokens, starts))
        defined = list(definitions(tokens))
        abbreviations |= {short: " ".join(tokens[start:end]) for short, start, end in defined}
        unseen = {(start, end) for _, start, end in defined}.difference(span[:2] for span in spans)
        _count([*spans, *((*span, True) for span in sorted(unseen))], tokens, starts, block.start(), counts)
    rows = np.array([(*_hashes(form), " " not in form, *row) for form, row in counts.items()], ROW)
    pairs = [
        (_hashes(short.removesuffix("s") + ending)[0], _hashes(long)[1])
        for short, long in abbreviations.items()
        for ending in ("", "s")
    ]
    order, forms = rows["form"].argsort(), np.array(list(counts), object)
    return Tally("\n".join(forms[order].tolist()), rows[order].tobytes(), pairs, total)


def _count(
    spans: list[Span], tokens: list[str], starts: list[int], offset: int, counts: dict[str, list[int]]
) -> None:
    in_heading = _in_heading(tokens)
    for start, end, alone in spans:
        form = tokens[start] if end - start == 1 else " ".join(tokens[start:end])
        row = counts.get(form)
        if row is None:
            row = counts[form] = [0, 0, 0, 0, offset + starts[start]]
        row[0] += 1
        if in_heading[start]:
            continue
        if alone:
            if not row[1]:
                row[4] = offset + starts[start]
            row[1] += 1
        if form.islower():
            row[3] += 1
        elif start and tokens[start - 1] not in ".\n:":
            row[2] += 1


def _in_heading(tokens: list[str]) -> list[bool]:
    """For each token, whether its line is mostly capitalised."""
    flags: list[bool] = []
    ends = [place for place, token in enumerate(tokens) if token == "\n"] + [len(tokens)]
    for end in ends:
        line = tokens[len(flags) : end]
        flags += [2 * sum(map(str.islower, line)) < sum(map(str.isalpha, line))] * (len(line) + 1)
    return flags


@lru_cache(maxsize=1 << 17)
def _fixed_tag(token: str) -> str:
    if token == "of":
        return "o"
    if " " in token:
        return "A"
    is_word = 1 < len(token) <= _LONGEST_WORD and any(map(str.isalpha, token))
    is_quantity = token[0].isdigit() and "-" not in token
    return "" if is_word and not is_quantity and token.lower() not in _FUNCTION_WORDS else "x"


@lru_cache(maxsize=1 << 16)
def _hashes(form: str) -> tuple[int, int]:
    return _hash(form), _hash(variant_key(form))


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
