"""Literals and data ranges in words."""

from collections.abc import Callable
from typing import assert_never

from axiomlens.language.english import indefinite, series
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import XSD, local_name

_FACETS = {
    "minInclusive": "of at least", "maxInclusive": "of at most", "minExclusive": "above", "maxExclusive": "below",
    "length": "of length", "minLength": "of length at least", "maxLength": "of length at most",
    "pattern": "matching", "langRange": "in the language",
}  # fmt: skip
_UNQUOTED = frozenset(
    XSD + name
    for name in "boolean byte date dateTime dateTimeStamp decimal double float int integer long negativeInteger "
    "nonNegativeInteger nonPositiveInteger positiveInteger short unsignedInt".split()
)  # fmt: skip


def value_words(value: m.Literal) -> str:
    if value.datatype in _UNQUOTED:
        return value.lexical
    if value.language or value.datatype not in (m.XSD_STRING, XSD + "anyURI"):
        return f'"{value.lexical}" ({value.language or local_name(value.datatype)})'
    return f'"{value.lexical}"'


def range_words(values: m.DataRange, name: Callable[[m.Entity], str], nested: bool = False) -> str:
    """A noun phrase for one of the values, such as "an integer of at least 18"."""
    match values:
        case m.Datatype():
            return "a value" if values == m.RDFS_LITERAL else indefinite(name(values))
        case m.DatatypeRestriction(datatype, restrictions):
            limits = sorted(ordered(restrictions), key=lambda limit: "max" in limit.facet)
            words = [
                f"{_FACETS.get(f := local_name(r.facet), 'with ' + f)} {value_words(r.value)}" for r in limits
            ]
            text = f"{indefinite(name(datatype))} {series(words).replace('and of at', 'and at')}"
            nested = nested and len(limits) > 1
        case m.DataOneOf(members):
            text = series([value_words(member) for member in ordered(members)], "or")
            nested = nested and len(members) > 1
        case m.DataComplementOf(operand):
            text = f"anything but {range_words(operand, name, True)}"
        case m.DataIntersectionOf(parts) | m.DataUnionOf(parts):
            lead, link = ("either", "or") if isinstance(values, m.DataUnionOf) else ("both", "and")
            text = f"{lead} {series([range_words(part, name, True) for part in ordered(parts)], link)}"
        case _:
            assert_never(values)
    return f"({text})" if nested else text
