"""Data values and data ranges, as far as a finite model needs them."""

import re
import struct
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import pairwise
from operator import eq, ge, gt, le, lt
from typing import Any, NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import OWL, XSD, local_name

_INF = float("inf")
_INTEGERS: dict[str, tuple[float, float]] = {
    XSD + "integer": (-_INF, _INF),
    XSD + "nonNegativeInteger": (0, _INF),
    XSD + "positiveInteger": (1, _INF),
    XSD + "nonPositiveInteger": (-_INF, 0),
    XSD + "negativeInteger": (-_INF, -1),
}
for _name, _bits in (("Long", 64), ("Int", 32), ("Short", 16), ("Byte", 8)):
    _INTEGERS[XSD + _name.lower()] = (-(2 ** (_bits - 1)), 2 ** (_bits - 1) - 1)
    _INTEGERS[XSD + "unsigned" + _name] = (0, 2**_bits - 1)
_DECIMAL, _FLOAT, _DOUBLE, _TIME = XSD + "decimal", XSD + "float", XSD + "double", XSD + "dateTime"
_BOOLEAN, _REAL = XSD + "boolean", OWL + "real"
_SPACES = {  # The value space that each datatype's values lie in.
    **dict.fromkeys([*_INTEGERS, _DECIMAL, OWL + "rational", _REAL], _REAL),
    **dict.fromkeys([_TIME, _TIME + "Stamp"], _TIME),
    **{name: name for name in (_FLOAT, _DOUBLE, _BOOLEAN, m.XSD_STRING, m.LANG_STRING, XSD + "anyURI")},
}
_OVERLAPPING = {  # Kinds of string and of duration that this module does not tell apart.
    *(XSD + name for name in ("normalizedString", "token", "language", "Name", "NCName", "NMTOKEN")),
    *(XSD + name for name in ("yearMonthDuration", "dayTimeDuration")),
}
_ORDER = {"minInclusive": ge, "minExclusive": gt, "maxInclusive": le, "maxExclusive": lt}
_LENGTH = {"length": eq, "minLength": ge, "maxLength": le}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)", re.ASCII)
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,6})?(Z|[+-]\d\d:\d\d)?", re.ASCII)


class Unsupported(Exception):
    """Names what no finite model can be checked against here."""


class Value(NamedTuple):
    """Equal exactly when OWL holds the values to be the same."""

    space: str
    content: Any
    detail: Any = None  # What else tells values apart: a language, a time zone, the sign of a zero.


def value_of(literal: m.Literal) -> Value:
    text, datatype = literal.lexical, literal.datatype
    if datatype in _OVERLAPPING:
        raise Unsupported(f"the datatype {local_name(datatype)}")
    space = _SPACES.get(datatype, datatype)
    try:
        value = _parse(text, datatype, space) or Value(space, text, literal.language or None)
    except (ValueError, KeyError, ArithmeticError):
        value = None
    if value is None or not contains(m.Datatype(datatype), value, {}):
        raise Unsupported(f'the value "{text[:40]}" as {local_name(datatype)}')
    return value


def _parse(text: str, datatype: str, space: str) -> Value | None:
    if space == _REAL:
        if not all(
            map(_NUMBER.fullmatch, text.strip().split("/") if datatype == OWL + "rational" else [text])
        ):
            raise ValueError(text)
        return Value(space, Fraction(text))
    if space in (_FLOAT, _DOUBLE):
        return _floating(space, float(text))
    if space == _BOOLEAN:
        return Value(space, {"true": True, "1": True, "false": False, "0": False}[text])
    if space == _TIME:
        if not _MOMENT.fullmatch(text):
            raise ValueError(text)
        return _moment(datetime.fromisoformat(text))
    return None


def _floating(space: str, number: float) -> Value:
    packed = struct.pack("f" if space == _FLOAT else "d", number)
    (rounded,) = struct.unpack("f" if space == _FLOAT else "d", packed)
    return Value(space, rounded, packed) if rounded == rounded else Value(space, None)


def _moment(moment: datetime) -> Value:
    return Value(_TIME, moment, moment.utcoffset())


def contains(values: m.DataRange, value: Value, defined: Mapping[m.Datatype, m.DataRange]) -> bool:
    match values:
        case m.Datatype() if values in defined:
            others = {name: meaning for name, meaning in defined.items() if name != values}
            return contains(defined[values], value, others)
        case m.Datatype(iri):
            return _is_a(value, iri)
        case m.DataIntersectionOf(operands):
            return all(contains(operand, value, defined) for operand in operands)
        case m.DataUnionOf(operands):
            return any(contains(operand, value, defined) for operand in operands)
        case m.DataComplementOf(operand):
            return not contains(operand, value, defined)
        case m.DataOneOf(literals):
            return value in map(value_of, literals)
        case m.DatatypeRestriction(datatype, facets):
            return contains(datatype, value, defined) and all(_meets(value, facet) for facet in facets)


def _is_a(value: Value, datatype: str) -> bool:
    if datatype in _OVERLAPPING:
        raise Unsupported(f"the datatype {local_name(datatype)}")
    if datatype == m.RDFS_LITERAL.iri:
        return True
    if datatype == m.PLAIN_LITERAL:
        return value.space in (m.XSD_STRING, m.LANG_STRING)
    if value.space != _SPACES.get(datatype, datatype):
        return False
    if datatype in _INTEGERS:
        low, high = _INTEGERS[datatype]
        return bool(value.content.denominator == 1 and low <= value.content <= high)
    if datatype == _DECIMAL:
        return bool(10 ** value.content.denominator.bit_length() % value.content.denominator == 0)
    return datatype != _TIME + "Stamp" or value.detail is not None


def _meets(value: Value, restriction: m.FacetRestriction) -> bool:
    facet, bound = restriction.facet.removeprefix(XSD), value_of(restriction.value)
    if facet in _ORDER and value.space == bound.space and value.space in (_REAL, _FLOAT, _DOUBLE, _TIME):
        if value.space == _TIME and (value.detail is None) != (bound.detail is None):
            margin = timedelta(hours=14 if _ORDER[facet] in (ge, gt) else -14)  # Unzoned may be in any zone.
            local, limit = (
                v.content.replace(tzinfo=None) - (v.detail or timedelta()) for v in (value, bound)
            )
            return bool((gt if margin > timedelta() else lt)(local, limit + margin))
        return None not in (value.content, bound.content) and _ORDER[facet](value.content, bound.content)
    if facet in _LENGTH and bound.space == _REAL and value.space in (m.XSD_STRING, m.LANG_STRING):
        return bool(_LENGTH[facet](len(value.content), bound.content))
    raise Unsupported(f"the facet {local_name(restriction.facet)}")


def pool(
    literals: Iterable[m.Literal], bounds: Iterable[m.Literal], datatypes: Iterable[m.Datatype], spare: int
) -> list[Value]:
    """The values that a model may use: those written, and `spare` more of each datatype and beside each bound."""
    values = dict.fromkeys(map(value_of, literals))
    for space in {value.space for value in values} - _SPACES.keys() - {_REAL}:
        written = [value.content for value in values if value.space == space]
        if len(written) > 1 and not all(re.fullmatch(r"\d{4}(-\d\d-\d\d)?", text) for text in written):
            raise Unsupported(f"values of {local_name(space)}")  # Two spellings may be one value.
    limits = list(map(value_of, bounds))
    spaces = {_SPACES.get(datatype.iri, datatype.iri) for datatype in datatypes} | {m.XSD_STRING}
    for space in sorted(spaces - {m.RDFS_LITERAL.iri, m.PLAIN_LITERAL}):
        near = [bound.content for bound in limits if bound.space == space and bound.content is not None]
        if space == _REAL:
            near.append(max((value.content for value in values if value.space == space), default=0))
        values.update(dict.fromkeys(_samples(space, near, spare)))
    return list(values)


def _samples(space: str, bounds: list[Any], spare: int) -> list[Value]:
    steps = range(-spare, spare + 1)
    if space in (_REAL, _FLOAT, _DOUBLE):
        near = sorted({number + step for number in [0, *bounds] for step in steps})
        near += [(low + high) / Fraction(2) for low, high in pairwise(near)]
        return [Value(space, Fraction(n)) if space == _REAL else _floating(space, float(n)) for n in near]
    if space == _TIME:
        moments = [datetime.fromisoformat("2000-01-01T00:00:00Z"), *(t for t in bounds if 1 < t.year < 9999)]
        return [_moment(moment + timedelta(seconds=step)) for moment in moments for step in steps]
    if space == _BOOLEAN:
        return [Value(space, True), Value(space, False)]
    return [Value(space, "x" * (n + 1), "en" if space == m.LANG_STRING else None) for n in range(spare)]
