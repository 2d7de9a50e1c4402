"""The restriction that a relationship's qualifiers ask for."""

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.parsing import Unreadable


def qualified(
    prop: m.ObjectProperty, filler: m.Class, qualifiers: dict[str, str]
) -> m.ClassExpression | None:
    """The restriction that the qualifiers ask for, or None if they leave the plain `some` reading."""
    exact, least, most = (
        _count(qualifiers, name) for name in ("cardinality", "minCardinality", "maxCardinality")
    )
    if exact:
        return m.ObjectExactCardinality(exact, prop, filler)
    if 0 in (exact, most):
        return m.ObjectAllValuesFrom(prop, m.ObjectComplementOf(filler))
    parts: list[m.ClassExpression] = []
    if least is not None:
        parts.append(m.ObjectMinCardinality(least, prop, filler))
    if most is not None:
        parts.append(m.ObjectMaxCardinality(most, prop, filler))
    if not parts and qualifiers.get("all_only", "").lower() == "true":
        parts.append(m.ObjectAllValuesFrom(prop, filler))
        if qualifiers.get("all_some", "").lower() == "true":
            parts.append(m.ObjectSomeValuesFrom(prop, filler))
    return m.ObjectIntersectionOf(frozenset(parts)) if len(parts) > 1 else next(iter(parts), None)


def _count(qualifiers: dict[str, str], name: str) -> int | None:
    value = qualifiers.get(name)
    if value is not None and not (value.isdecimal() and len(value) < 10):
        raise Unreadable(f"`{name}` is not a whole number")
    return None if value is None else int(value)
