"""SWRL rules, in the OWL API's extension of Manchester syntax: `Person(?x), hasChild(?x, ?y) -> Parent(?x)`."""

from collections.abc import Callable
from typing import Any

from axiomlens.owl import model as m
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.expressions import ExpressionParser
from axiomlens.owl.model.iris import SWRLB

_COMPARISONS: dict[str, Any] = {"sameas": m.SameIndividualAtom, "differentfrom": m.DifferentIndividualsAtom}
_SHORT_BUILT_INS = (
    "equal", "notEqual", "lessThan", "lessThanOrEqual", "greaterThan", "greaterThanOrEqual",
    "add", "subtract", "multiply", "divide", "mod", "pow", "abs", "round", "floor", "ceiling",
    "stringConcat", "stringLength", "substring", "contains", "startsWith", "endsWith", "matches",
)  # fmt: skip


def is_built_in(iri: str, arity: int) -> bool:
    """Whether an undeclared predicate is a built-in, and not a class or a property."""
    return "swrl" in iri or arity not in (1, 2)


def rule(parser: ExpressionParser) -> m.DLSafeRule:
    body = [] if parser.token == "->" else _atoms(parser)
    parser.expect("->")
    has_head = parser.token and (parser.token not in k.HEADINGS or _comparison(parser.token))
    return m.DLSafeRule(frozenset(body), frozenset(_atoms(parser) if has_head else ()))


def _atoms(parser: ExpressionParser) -> list[m.Atom]:
    atoms = [_atom(parser)]
    while parser.accept(",") or parser.accept("^"):
        atoms.append(_atom(parser))
    return atoms


def _comparison(token: str) -> Any:
    return _COMPARISONS.get(token.removesuffix(":").lower())


def _atom(parser: ExpressionParser) -> Any:
    individual, value = parser.individual, parser.literal
    comparison = _comparison(parser.token)
    if comparison and not (parser.is_name(parser.token) and parser.kinds(parser.token)):
        parser.advance()
        return comparison(*_arguments(parser, individual, individual))
    if parser.at_inverse():
        return m.ObjectPropertyAtom(parser.object_property(), *_arguments(parser, individual, individual))
    if parser.data_follows():
        return m.DataRangeAtom(parser.data_primary(), *_arguments(parser, value))
    if not parser.is_name(parser.token):
        return m.ClassAtom(parser.primary(), *_arguments(parser, individual))
    name = parser.advance()
    kinds, tokens = parser.kinds(name), _argument_tokens(parser)
    if not kinds:
        iri = SWRLB + name if name in _SHORT_BUILT_INS else parser.entity(name, m.Entity).iri
        if is_built_in(iri, len(tokens)):
            return m.BuiltInAtom(iri, tuple(_arguments(parser, *[value] * len(tokens))))
    if len(tokens) < 2:
        return m.ClassAtom(parser.entity(name, m.Class), *_arguments(parser, individual))
    has_value = tokens[1].startswith('"') or k.bare_literal(tokens[1])
    if m.ObjectProperty not in kinds and (m.DataProperty in kinds or has_value):
        return m.DataPropertyAtom(parser.entity(name, m.DataProperty), *_arguments(parser, individual, value))
    return m.ObjectPropertyAtom(
        parser.entity(name, m.ObjectProperty), *_arguments(parser, individual, individual)
    )


def _argument_tokens(parser: ExpressionParser) -> list[str]:
    """A look ahead at the arguments, each of which is one token."""
    resume = parser.end
    parser.expect("(")
    tokens = [] if parser.token == ")" else parser.listed(parser.advance)
    parser.seek(resume)
    return tokens


def _arguments(parser: ExpressionParser, *constants: Callable[[], Any]) -> list[Any]:
    parser.expect("(")
    arguments: list[Any] = []
    for constant in constants:
        if arguments:
            parser.expect(",")
        if parser.token.startswith("?") and len(parser.token) > 1:
            name = parser.advance()[1:]
            arguments.append(
                m.Variable(parser.entity(name, m.Entity).iri if ":" in name else k.VARIABLES + name)
            )
        else:
            arguments.append(constant())
    parser.expect(")")
    return arguments
