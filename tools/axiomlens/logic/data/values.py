"""Data values and data ranges, as far as a finite model needs them."""

import re
import struct
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne
from typing import Any, NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import OWL, RDF, SWRLB, XSD, local_name

_INF = float("inf")
INTEGERS: dict[str, tuple[float, float]] = {
    XSD + "integer": (-_INF, _INF),
    XSD + "nonNegativeInteger": (0, _INF),
    XSD + "positiveInteger": (1, _INF),
    XSD + "nonPositiveInteger": (-_INF, 0),
    XSD + "negativeInteger": (-_INF, -1),
}
for _name, _bits in (("Long", 64), ("Int", 32), ("Short", 16), ("Byte", 8)):
    INTEGERS[XSD + _name.lower()] = (-(2 ** (_bits - 1)), 2 ** (_bits - 1) - 1)
    INTEGERS[XSD + "unsigned" + _name] = (0, 2**_bits - 1)
_DECIMAL, _FLOAT, _DOUBLE, TIME = XSD + "decimal", XSD + "float", XSD + "double", XSD + "dateTime"
BOOLEAN, REAL = XSD + "boolean", OWL + "real"
_HEX, _BASE64 = XSD + "hexBinary", XSD + "base64Binary"
_NAME_START = (
    "A-Z_a-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f"
)
_NAME_START += "\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
_NAME_PART = _NAME_START + "\\-.0-9\u00b7\u0300-\u036f\u203f\u2040"
_STRINGS = {  # The subtypes of xsd:string, with the pattern of their values.
    XSD + "normalizedString": r"[^\t\n\r]*",
    XSD + "token": r"([^\t\n\r ]+( [^\t\n\r ]+)*)?",
    XSD + "language": r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*",
    XSD + "Name": f"[:{_NAME_START}][:{_NAME_PART}]*",
    XSD + "NCName": f"[{_NAME_START}][{_NAME_PART}]*",
    XSD + "NMTOKEN": f"[:{_NAME_PART}]+",
}
NUMBERS = (REAL, _FLOAT, _DOUBLE)
BINARIES = (_HEX, _BASE64)
SPACES = {  # The value space that each datatype's values lie in.
    **dict.fromkeys([*INTEGERS, _DECIMAL, OWL + "rational", REAL], REAL),
    **dict.fromkeys([TIME, TIME + "Stamp"], TIME),
    **dict.fromkeys([*_STRINGS, m.XSD_STRING], m.XSD_STRING),
    **{name: name for name in (_FLOAT, _DOUBLE, BOOLEAN, *BINARIES, m.LANG_STRING, XSD + "anyURI")},
}
_DURATIONS = (XSD + "yearMonthDuration", XSD + "dayTimeDuration")  # They overlap, and are not told apart.
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "equal": eq,
    "notEqual": ne,
    "lessThan": lt,
    "lessThanOrEqual": le,
    "greaterThan": gt,
    "greaterThanOrEqual": ge,
}
_ORDER = {"minInclusive": ge, "minExclusive": gt, "maxInclusive": le, "maxExclusive": lt}
LENGTH_FACETS = {"length": eq, "minLength": ge, "maxLength": le}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)", re.ASCII)
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,6})?(Z|[+-]\d\d:\d\d)?", re.ASCII)
_RARE_MOMENT = re.compile(  # One that XML Schema allows and Python's datetime can't hold.
    r"(?=-|0000|\d{5}|.*T24:00:00|.*\.\d{7})-?\d{4,}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?",
    re.ASCII,
)
_PATTERN_SECONDS = 0.5
_PATTERN_PARTS = re.compile(r"\\.|\[\^|[$^]", re.DOTALL)
_TRANSLATED = {  # From XML Schema's regular expressions, which have no anchors.
    "^": r"\^",
    "$": r"\$",
    r"\s": r"[ \t\n\r]",
    r"\S": r"[^ \t\n\r]",
    r"\w": r"[^\p{P}\p{Z}\p{C}]",
    r"\W": r"[\p{P}\p{Z}\p{C}]",
}


class UnsupportedData(Exception):
    """A datatype, facet or value that the reasoners here can't evaluate. Its message names which."""


class Value(NamedTuple):
    """A data value. Two are equal exactly when OWL holds them to be the same."""

    space: str
    content: Any
    detail: Any = None  # What else tells values apart: a language, a time zone, the sign of a zero.


def is_standard(datatype: str) -> bool:
    """Whether OWL 2 says what the datatype's values are."""
    return datatype in SPACES or datatype in (m.RDFS_LITERAL.iri, m.PLAIN_LITERAL, RDF + "XMLLiteral")


def has_known_value(literal: m.Literal) -> bool:
    try:
        value_of(literal)
    except UnsupportedData:
        return False
    return is_standard(literal.datatype)


def is_ill_typed(literal: m.Literal) -> bool:
    """Whether a literal of a standard datatype is no value of it."""
    is_far_or_fine = SPACES.get(literal.datatype) == TIME and _RARE_MOMENT.fullmatch(literal.lexical)
    return is_standard(literal.datatype) and not has_known_value(literal) and not is_far_or_fine


def supertypes(datatype: str) -> list[str]:
    """Some of the standard datatypes that hold every value of this one."""
    return [
        SPACES[datatype],
        *([XSD + "integer", _DECIMAL, OWL + "rational"] if datatype in INTEGERS else []),
    ]


@lru_cache(maxsize=4096)
def value_of(literal: m.Literal) -> Value:
    """The value that a literal denotes. Raises `UnsupportedData` for an ill-typed literal."""
    text, datatype = literal.lexical, literal.datatype
    if datatype in _DURATIONS:
        raise UnsupportedData(f"the datatype {local_name(datatype)}")
    space = SPACES.get(datatype, datatype)
    try:
        value = _parse(text, datatype, space) or Value(space, text, literal.language or None)
    except (ValueError, KeyError, ArithmeticError):
        value = None
    if value is None or not contains(m.Datatype(datatype), value, {}):
        raise UnsupportedData(f'the value "{text[:40]}" as {local_name(datatype)}')
    return value


def _parse(text: str, datatype: str, space: str) -> Value | None:
    if space == REAL:
        if not all(
            map(_NUMBER.fullmatch, text.strip().split("/") if datatype == OWL + "rational" else [text])
        ):
            raise ValueError(text)
        return Value(space, Fraction(text))
    if space in (_FLOAT, _DOUBLE):
        return floating(space, float(text))
    if space == BOOLEAN:
        return Value(space, {"true": True, "1": True, "false": False, "0": False}[text.strip()])
    if space == TIME:
        if not _MOMENT.fullmatch(text):
            raise ValueError(text)
        return instant(datetime.fromisoformat(text))
    if space in BINARIES:
        return Value(
            space, bytes.fromhex(text) if space == _HEX else b64decode("".join(text.split()), validate=True)
        )
    return None


def floating(space: str, number: float) -> Value:
    packed = struct.pack("f" if space == _FLOAT else "d", number)
    (rounded,) = struct.unpack("f" if space == _FLOAT else "d", packed)
    return Value(space, rounded, packed) if rounded == rounded else Value(space, None)


def instant(moment: datetime) -> Value:
    return Value(TIME, moment, moment.utcoffset())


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
    if datatype in _DURATIONS:
        raise UnsupportedData(f"the datatype {local_name(datatype)}")
    if datatype == m.RDFS_LITERAL.iri:
        return True
    if datatype == m.PLAIN_LITERAL:
        return value.space in (m.XSD_STRING, m.LANG_STRING)
    if value.space != SPACES.get(datatype, datatype):
        return False
    if datatype in INTEGERS:
        low, high = INTEGERS[datatype]
        return bool(value.content.denominator == 1 and low <= value.content <= high)
    if datatype in _STRINGS:
        return bool(re.fullmatch(_STRINGS[datatype], value.content))
    if datatype == _DECIMAL:
        return bool(10 ** value.content.denominator.bit_length() % value.content.denominator == 0)
    return datatype != TIME + "Stamp" or value.detail is not None


def _meets(value: Value, restriction: m.FacetRestriction) -> bool:
    facet, bound = restriction.facet.removeprefix(XSD), value_of(restriction.value)
    if facet in _ORDER and value.space == bound.space and value.space in (*NUMBERS, TIME):
        if value.space == TIME and (value.detail is None) != (bound.detail is None):
            margin = timedelta(hours=14 if _ORDER[facet] in (ge, gt) else -14)  # Unzoned may be in any zone.
            local, limit = (
                v.content.replace(tzinfo=None) - (v.detail or timedelta()) for v in (value, bound)
            )
            return bool((gt if margin > timedelta() else lt)(local, limit + margin))
        return None not in (value.content, bound.content) and _ORDER[facet](value.content, bound.content)
    if facet in LENGTH_FACETS and bound.space == REAL and isinstance(value.content, str | bytes):
        return bool(LENGTH_FACETS[facet](len(value.content), bound.content))
    if facet == "pattern" and isinstance(value.content, str):
        return matches(bound.content, value.content)
    raise UnsupportedData(f"the facet {local_name(restriction.facet)}")


def matches(pattern: str, text: str, *, partial: bool = False) -> bool:
    """Whether the text, or with `partial` some longer text, matches an XML Schema pattern."""
    import regex

    if re.search(r"\\[^\W\dnrtdDpP]|\(\?|-\[|\[:", re.sub(r"\\[\\sSwW]", "", pattern)):
        raise UnsupportedData(f"the pattern {pattern[:40]}")  # The two dialects differ there.
    translated = _PATTERN_PARTS.sub(lambda part: _TRANSLATED.get(part[0], part[0]), pattern)
    try:
        return bool(regex.fullmatch(translated, text, regex.V1, partial=partial, timeout=_PATTERN_SECONDS))
    except (regex.error, TimeoutError):
        raise UnsupportedData(f"the pattern {pattern[:40]}") from None


def compare(builtin: str, values: Sequence[Value]) -> bool | None:
    """Whether a SWRL comparison holds. None for any other built-in, and for values that have no order."""
    relation = _COMPARISONS.get(builtin.removeprefix(SWRLB))
    if relation is None or len(values) != 2:
        return None
    one, other = values
    spaces = {one.space, other.space}
    is_comparable = spaces <= set(NUMBERS) or (
        len(spaces) == 1
        and spaces <= {m.XSD_STRING, BOOLEAN, TIME}
        and (one.detail is None) == (other.detail is None)
    )
    return (
        relation(one.content, other.content)
        if is_comparable and None not in (one.content, other.content)
        else None
    )
