"""The phrases of one document that could be terms, counted. This is the work that is spread over cores."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np
from msgspec import Struct

from axiomlens.corpus.terms import tagger
from axiomlens.corpus.terms.variants import variant_key
from axiomlens.language.abbreviations import definitions, with_plural
from axiomlens.language.lemmas import is_word

# What is counted for each spelling. `head` is at the end of a noun phrase, and `alone` as the whole of one.
# `capital` and `small` are for first letters in the middle of a sentence, which tell names from terms.
# `place` is that of an occurrence to quote.
COUNTS = ("occurrences", "alone", "capital", "small", "head")
ROW = np.dtype(
    [("form", "<u8"), ("key", "<u8"), ("is_word", "?"), *((name, "<i4") for name in (*COUNTS, "place"))]
)
# A definition holds in other documents with this many votes. Two letters, which mean many things, get one.
FULL_VOTE = 2

MODIFIER, HEAD, WHOLE = range(3)
# The first token, the one after the last, and which of those it is in its phrase.
Span = tuple[int, int, int]
# From a text, its tokens and offsets.
SpanFinder = Callable[[str, Sequence[str], Sequence[int]], Iterator[Span]]

_LONGEST = 4  # Words, unless an abbreviation shows that a longer phrase is a term.
_LONGEST_WORD = 40
_BLOCK = re.compile(r".{1,100000}(?:\n|\Z)|.{1,100000}\s|.{1,100000}", re.S)
_TOKENS = re.compile(f"({tagger.TOKEN.pattern})")
_NO_TERMS = re.compile(  # Addresses, pointers to figures, and publishers' notices.
    r"(?:https?://|www\.|10\.\d{4,9}/|@)\S+|(?:Figure|Table|Equation|Section|Chapter|File)s? S?\d"
    r"|(?:©|Copyright (?=[©\d])|Licensee [A-Z]|under exclusive licen[cs]e|All rights reserved|Creative Commons)"
    r"[^.\n]{0,200}|data not shown|personal communication"
)
_MAILBOX = re.compile(r"(?<![\w.+-])[\w.+-]+(?=@)")
_LINKS = {"of": "o", "and": "&", "or": "&", "/": "/"}
_LONGEST_UNIT = 5  # Letters.
_PHRASE = re.compile(r"[AGPN]{0,15}[NG]|[AVP]")
_AFTER_NUMBER = re.compile(r"(?:(?<=9)|(?<=9./)|(?<=9/))[AGPNV]")  # As in "5 mg", "5 mg/kg" and "5mg/kg".
_SHARED_HEAD = re.compile(r"(?<=AN)&A[NG]")  # "hereditary breast and ovarian cancer"
_WITH_OF = re.compile(r"(?<![AN])(?=(No[AN]?N)(?!N))")
# A tagger calls these nouns or adjectives, yet they belong to the argument and to no term.
_FUNCTION_WORDS = frozenset(
    """additional al am appropriate are be been being certain cf considerable corresponding did different do does
    dramatic eg entire eq et etc few fig figs following former further had has have having ie important indicated
    interesting is last latter least less many more most much next none novel numerous other others own particular
    possible previous recent respective same several similar such unpublished various versus vs was were
    whole""".split()
)


class Tally(Struct, array_like=True):
    forms: str  # One a line.
    rows: bytes  # Of `ROW`, one for each form, in the order of their hashes.
    abbreviations: list[tuple[int, int, int]]  # The hash of each short form, the key of its long one, a vote.
    tokens: int


def noun_phrases(text: str, tokens: Sequence[str], starts: Sequence[int]) -> Iterator[Span]:
    return spans_of_tags(content_tags(tokens, tagger.tag(tokens)))


def content_tags(tokens: Sequence[str], tags: str) -> str:
    """The tags, with `o` for "of", `&` for "and" and "or", and `x`, `9` or `/` for what is in no term."""
    fixed = "".join([_fixed_tag(token) or tag for token, tag in zip(tokens, tags, strict=True)])

    def unless_unit(found: re.Match[str]) -> str:
        return "x" if _may_be_unit(tokens[found.start()]) else found[0]

    return _AFTER_NUMBER.sub(unless_unit, fixed)


def spans_of_tags(tags: str) -> Iterator[Span]:
    """Noun phrases and their parts, `noun of noun`, and single adjectives and verbs."""
    for phrase in _PHRASE.finditer(tags):
        first, last = phrase.span()
        if last - first == 1:
            yield first, last, WHOLE if tags[first] in "NG" else MODIFIER
            continue
        head = None if _SHARED_HEAD.match(tags, last) else last
        for start in range(first, last):
            yield start, start + 1, HEAD if start + 1 == head else MODIFIER
            for end in range(start + 2, min(start + _LONGEST, last) + 1):
                if tags[end - 1] in "NG":
                    yield start, end, MODIFIER if end != head else WHOLE if start == first else HEAD
    for phrase in _WITH_OF.finditer(tags):
        yield *phrase.span(1), WHOLE


def tally(text: str, find_spans: SpanFinder = noun_phrases) -> Tally:
    counts: dict[str, list[int]] = {}
    abbreviations: dict[str, str] = {}
    total = 0
    text = _NO_TERMS.sub(_blank, _MAILBOX.sub(_blank, text) if "@" in text else text)
    for block in _BLOCK.finditer(text):
        pieces = _TOKENS.split(block[0])
        tokens, starts = pieces[1::2], list(accumulate(map(len, pieces)))[:-1:2]
        total += len(tokens)
        spans = list(find_spans(block[0], tokens, starts))
        defined = list(definitions(tokens))
        abbreviations |= {short: " ".join(tokens[start:end]) for short, start, end in defined}
        unseen = {(start, end) for _, start, end in defined}.difference(span[:2] for span in spans)
        _count([*spans, *((*span, WHOLE) for span in sorted(unseen))], tokens, starts, block.start(), counts)
    rows = np.array([(*_hashes(form), " " not in form, *row) for form, row in counts.items()], ROW)
    pairs = [
        (_hashes(form)[0], _hashes(long)[1], FULL_VOTE if len(short.removesuffix("s")) > 2 else 1)
        for short, long in abbreviations.items()
        for form in with_plural(short)
    ]
    order, forms = rows["form"].argsort(), np.array(list(counts), object)
    return Tally("\n".join(forms[order].tolist()), rows[order].tobytes(), pairs, total)


def _blank(found: re.Match[str]) -> str:
    """Spaces to replace a match, as many as it has characters, so that offsets stay valid."""
    return "|".ljust(len(found[0]))


def _count(
    spans: list[Span], tokens: list[str], starts: list[int], offset: int, counts: dict[str, list[int]]
) -> None:
    in_heading = _in_heading(tokens)
    for start, end, role in spans:
        form = tokens[start] if end - start == 1 else " ".join(tokens[start:end])
        row = counts.get(form)
        if row is None:
            row = counts[form] = [0, 0, 0, 0, 0, offset + starts[start]]
        row[0] += 1
        if role:
            row[4] += 1
        if in_heading[start]:
            continue
        if role == WHOLE:
            if not row[1]:
                row[5] = offset + starts[start]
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
    if tag := _LINKS.get(token):
        return tag
    if " " in token:
        return "A"
    if token[0].isdigit() and "-" not in token:
        return "9"
    has_letters = 1 < len(token) <= _LONGEST_WORD and any(map(str.isalpha, token))
    return "" if has_letters and token.lower() not in _FUNCTION_WORDS else "x"


@lru_cache(maxsize=1 << 14)
def _may_be_unit(token: str) -> bool:
    """Whether a word could be a unit: short, not an everyday word, and not an abbreviation in capitals."""
    if len(token) > _LONGEST_UNIT or not token.isalpha() or token.removesuffix("s").isupper():
        return False
    return len(token) < 4 or not is_word(token.lower())


@lru_cache(maxsize=1 << 16)
def _hashes(form: str) -> tuple[int, int]:
    return _hash(form), _hash(variant_key(form))


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
