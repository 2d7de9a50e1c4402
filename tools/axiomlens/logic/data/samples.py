"""Sample values from which a finite model takes its data."""

import math
import random
import re
import string
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import pairwise
from typing import Any

from axiomlens.logic.data.values import (
    BINARIES,
    BOOLEAN,
    LENGTH_FACETS,
    NUMBERS,
    REAL,
    SPACES,
    TIME,
    UnsupportedData,
    Value,
    floating,
    instant,
    matches,
    value_of,
)
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import XSD, local_name

_LONGEST_TEXT = 10_000
_LONGEST_MATCH = 80
_ALPHABET = string.ascii_letters + string.digits + string.punctuation + " "


def pool(parts: Collection[m.Node], spare: int) -> list[Value]:
    """The literals among the parts, and `spare` more values of each datatype and beside each facet's bound."""
    values = dict.fromkeys(value_of(part) for part in parts if isinstance(part, m.Literal))
    for space in {value.space for value in values} - SPACES.keys():
        written = [value.content for value in values if value.space == space]
        if len(written) > 1 and not all(re.fullmatch(r"\d{4}(-\d\d-\d\d)?", text) for text in written):
            raise UnsupportedData(f"values of {local_name(space)}")  # Two spellings may be one value.
    facets = [
        (p.facet.removeprefix(XSD), value_of(p.value)) for p in parts if isinstance(p, m.FacetRestriction)
    ]
    lengths = [
        int(bound.content) for facet, bound in facets if facet in LENGTH_FACETS and bound.space == REAL
    ]
    spaces = {SPACES.get(part.iri, part.iri) for part in parts if isinstance(part, m.Datatype)} | {
        m.XSD_STRING
    }
    if any(isinstance(part, m.DataComplementOf) for part in parts):
        spaces |= {REAL, TIME}
    for space in sorted(spaces - {m.RDFS_LITERAL.iri, m.PLAIN_LITERAL}):
        bounds = [bound.content for _, bound in facets if bound.space == space and bound.content is not None]
        if space == REAL:
            bounds.append(max((value.content for value in values if value.space == space), default=0))
        values.update(dict.fromkeys(_samples(space, bounds, lengths, spare)))
    for facet, bound in facets:
        if facet == "pattern":
            values.update(
                dict.fromkeys(Value(m.XSD_STRING, text) for text in _matching(bound.content, spare))
            )
    return list(values)


def _samples(space: str, bounds: list[Any], lengths: list[int], spare: int) -> list[Value]:
    steps = range(-spare, spare + 1)
    if space in NUMBERS:
        finite = [0, *(bound for bound in bounds if abs(bound) != math.inf)]
        near = sorted({*finite, *(math.floor(number) + step for number in finite for step in steps)})
        near += [(low + high) / Fraction(2) for low, high in pairwise(near)]
        return [Value(space, Fraction(n)) if space == REAL else floating(space, float(n)) for n in near]
    if space == TIME:
        moments = [datetime.fromisoformat("2000-01-01T00:00:00Z"), *(t for t in bounds if 1 < t.year < 9999)]
        return [instant(moment + timedelta(seconds=step)) for moment in moments for step in steps]
    if space == BOOLEAN:
        return [Value(space, True), Value(space, False)]
    sizes = {
        *range(1, spare + 1),
        *(n + step for n in lengths if 0 < n < _LONGEST_TEXT for step in (-1, 0, 1)),
    }
    texts = [letter * size for size in sorted(sizes) for letter in "xy"[: 1 + bool(lengths)]]
    language = "en" if space == m.LANG_STRING else None
    return [Value(space, text.encode() if space in BINARIES else text, language) for text in texts]


def _matching(pattern: str, count: int) -> Iterator[str]:
    """Texts that match, each grown by random characters that leave a match possible."""
    draw = random.Random(pattern)
    for _ in range(count):
        text = ""
        while len(text) < _LONGEST_MATCH:
            longer = [text + each for each in _ALPHABET if matches(pattern, text + each, partial=True)]
            if not longer:
                break
            # One character of each kind, so that a rare separator is as likely as any letter.
            by_kind = {each[-1].isalnum() or each[-1]: each for each in draw.sample(longer, len(longer))}
            text = draw.choice(list(by_kind.values()))
            if matches(pattern, text):
                yield text
                break
