"""Axioms and class expressions as users give them."""

import re

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.operations.views import shown
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology

_ID = re.compile(r"[0-9a-f]{12}")
_IS_A = re.compile(
    r"(?i)(?:(?:why )?is (?:every |an? )?(.+?)|(?:every|an?) (.+?) is) "
    r"an? (?:(?:kind|type|subclass) of (?:an? )?)?(.+?)[.?]?"
)
_CALL = re.compile(r"\s*(\w+)\s*\(")


def parse_statement(ontology: Ontology, text: str) -> m.Statement:
    """An id, Manchester syntax with labels, or functional syntax, which alone can carry annotations."""
    from axiomlens.owl.formats.functional import reader
    from axiomlens.owl.formats.manchester import standalone

    text = text.strip()
    if _ID.fullmatch(text):
        if axiom := shown(ontology).get(text) or ontology.by_id.get(text):
            return axiom
        raise AxiomlensError(
            f"No axiom of {ontology.path.name} has the id {text}. Search again, or write it out."
        )
    try:
        if _is_functional(text):
            return reader.parse_statement(text, ontology.prefixes)
        return standalone.parse_axiom(text, ontology)
    except AxiomlensError as error:
        if said := _said_plainly(ontology, text):
            return said
        if not isinstance(error, ParseError):
            raise
        raise AxiomlensError(
            f"Can't read the axiom {text[:200]!r}: {error.cause.rstrip('.')}. Give an id, or write it as in "
            "'coral reef' SubClassOf 'part of' some ocean."
        ) from error


def parse_axiom(ontology: Ontology, text: str) -> m.Axiom:
    return m.bare(parse_statement(ontology, text))


def parse_class_expression(ontology: Ontology, text: str) -> m.ClassExpression:
    from axiomlens.owl.formats.functional import reader
    from axiomlens.owl.formats.manchester import standalone

    try:
        if _is_functional(text):
            return reader.parse_class_expression(text, ontology.prefixes)
        return standalone.parse_class_expression(text, ontology)
    except ParseError as error:
        raise AxiomlensError(f"Can't read {text[:200]!r}: {error.cause.rstrip('.')}.") from error


def resolve_class(ontology: Ontology, name: str) -> m.Class:
    return m.Class(ontology.vocabulary.resolve(name, m.Class).iri)


def _said_plainly(ontology: Ontology, text: str) -> m.SubClassOf | None:
    """As in "Every atoll is a reef." or "Is an atoll a kind of reef?", where each name is of one class."""
    if len(text) < 500 and (said := _IS_A.fullmatch(text)):
        sub, sup = (ontology.vocabulary.find(name, m.Class) for name in (said[1] or said[2], said[3]))
        if len(sub) == len(sup) == 1:
            return m.SubClassOf(m.Class(sub[0].iri), m.Class(sup[0].iri))
    return None


def _is_functional(text: str) -> bool:
    call = _CALL.match(text)
    return call is not None and isinstance(getattr(m, call[1], None), type)
