"""What the tableau asks about data ranges: whether a value lies in one, and which values lie in several."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from axiomlens.logic.data.samples import pool
from axiomlens.logic.data.values import (
    BOOLEAN,
    INTEGERS,
    REAL,
    SPACES,
    UnsupportedData,
    Value,
    contains,
    is_standard,
    supertypes,
    value_of,
)
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import XSD, local_name
from axiomlens.owl.model.signature import rewrite, walk
from axiomlens.runtime.iterables import group_by

_MOST_LISTED = 300  # Values of a finite range.
_SPARE = 3  # Values to try beyond those that a restriction needs.


class _Resolved(NamedTuple):
    """A range without defined datatypes. One that OWL 2 leaves open is read as holding every value."""

    values: m.DataRange
    is_certain: bool


class ValueCandidates(NamedTuple):
    values: list[Value]
    is_exhaustive: bool


class Datatypes:
    """The data ranges of one ontology. Raises `UnsupportedData` for definitions that OWL 2 DL does not allow."""

    def __init__(self, definitions: Iterable[m.DatatypeDefinition]) -> None:
        self._defined: dict[m.Node, m.DataRange] = {}
        for each in definitions:
            if self._defined.setdefault(each.datatype, each.range) != each.range or is_standard(
                each.datatype.iri
            ):
                raise UnsupportedData(f"two definitions of {local_name(each.datatype.iri)}")
        self._resolved = cache(self._resolve)
        self._sampled = cache(self._sample)

    def membership(self, values: m.DataRange, value: Value) -> tuple[bool | None, bool]:
        """Whether the range holds the value, if that can be worked out, and whether OWL 2 settles it."""
        try:
            resolved = self._resolved(values)
            return contains(resolved.values, value, {}), resolved.is_certain
        except UnsupportedData:
            return None, False

    def candidates(
        self, required: Sequence[m.DataRange], avoided: Sequence[m.DataRange], known: list[Value], count: int
    ) -> ValueCandidates:
        """Values that lie in all `required` ranges: the `known` ones, then those in the fewest `avoided`."""
        found = self._sampled(frozenset(required), frozenset(avoided), min(count, _MOST_LISTED) + _SPARE)
        known = [value for value in known if all(self.membership(each, value)[0] for each in required)]
        return found._replace(values=list(dict.fromkeys([*known, *found.values])))

    def _sample(
        self, required: frozenset[m.DataRange], avoided: frozenset[m.DataRange], count: int
    ) -> ValueCandidates:
        try:
            ranges = [self._resolved(each) for each in required]
            listed = _listed([part for each in ranges for part in _conjuncts(each.values)])
            parts = (part for each in (*required, *avoided) for part in walk(self._resolved(each).values))
            values = pool(dict.fromkeys(parts), count) if listed is None else listed
            values = [value for value in values if all(contains(each.values, value, {}) for each in ranges)]
        except UnsupportedData:
            return ValueCandidates([], False)
        alike = group_by(
            values, lambda v: tuple(self.membership(each, v)[0] is not False for each in avoided)
        )
        values = [
            value
            for key in sorted(alike, key=sum)
            for value in alike[key][: count if listed is None else None]
        ]
        return ValueCandidates(values, listed is not None and all(each.is_certain for each in ranges))

    def _resolve(self, values: m.DataRange, within: tuple[m.Node, ...] = ()) -> _Resolved:
        is_certain = True

        def replaced(part: m.Node) -> m.Node | None:
            nonlocal is_certain
            if part in within:
                raise UnsupportedData("a datatype that is defined by itself")
            if part in self._defined:
                inner = self._resolve(self._defined[part], (*within, part))
                is_certain &= inner.is_certain
                return inner.values
            if isinstance(part, m.DatatypeRestriction) and part.datatype in self._defined:
                raise UnsupportedData("a restriction of a defined datatype")
            named = part.datatype if isinstance(part, m.DatatypeRestriction) else part
            if isinstance(named, m.Datatype) and not is_standard(named.iri):
                is_certain = False
                return m.RDFS_LITERAL
            is_certain &= not isinstance(part, m.Literal) or is_standard(part.datatype)
            return None

        return _Resolved(rewrite(values, replaced), is_certain)


def _conjuncts(values: m.DataRange) -> Iterator[m.DataRange | m.FacetRestriction]:
    match values:
        case m.DataIntersectionOf(operands):
            yield from (part for operand in operands for part in _conjuncts(operand))
        case m.DatatypeRestriction(datatype, facets):
            yield datatype
            yield from facets
        case m.DataComplementOf(m.DataComplementOf(operand)):
            yield from _conjuncts(operand)
        case _:
            yield values


def _listed(parts: list[m.DataRange | m.FacetRestriction]) -> list[Value] | None:
    """A short list that has every value which lies in all the parts, if there is one."""
    datatypes = [part.iri for part in parts if isinstance(part, m.Datatype) and part.iri in SPACES]
    spaces = {SPACES[iri] for iri in datatypes}
    excluded = {part.operand for part in parts if isinstance(part, m.DataComplementOf)}
    wider = (m.Datatype(iri) for datatype in datatypes for iri in supertypes(datatype))
    if len(spaces) > 1 or not excluded.isdisjoint([*parts, *wider, m.RDFS_LITERAL]):
        return []
    for part in parts:
        if isinstance(part, m.DataOneOf):
            return list(dict.fromkeys(map(value_of, part.operands)))
    if spaces == {BOOLEAN}:
        return [Value(BOOLEAN, True), Value(BOOLEAN, False)]
    limits = [INTEGERS[iri] for iri in datatypes if iri in INTEGERS]
    is_integer = bool(limits)
    for part in parts:
        if isinstance(part, m.FacetRestriction) and (bound := value_of(part.value)).space == REAL:
            if part.facet in (XSD + "minInclusive", XSD + "minExclusive"):
                limits.append((bound.content, math.inf))
            elif part.facet in (XSD + "maxInclusive", XSD + "maxExclusive"):
                limits.append((-math.inf, bound.content))
    if spaces != {REAL} or not limits:
        return None
    low, high = max(low for low, _ in limits), min(high for _, high in limits)
    if low >= high:
        return [Value(REAL, Fraction(low))]
    if is_integer and high - low <= _MOST_LISTED:
        return [Value(REAL, Fraction(n)) for n in range(math.ceil(low), math.floor(high) + 1)]
    return None
