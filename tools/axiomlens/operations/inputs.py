"""Axioms and class expressions as users give them."""

import re

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.operations.views import shown
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import axiom_id
from axiomlens.owl.ontology import Ontology

_ID = re.compile(r"[0-9a-f]{12}")


def is_axiom_id(text: str) -> bool:
    return bool(_ID.fullmatch(text.strip()))


def parse_statement(ontology: Ontology, text: str) -> m.Statement:
    """An id, Manchester syntax with labels, or functional syntax, which alone can carry annotations."""
    from axiomlens.edit.parsing import parse_one

    text = text.strip()
    if not is_axiom_id(text):
        return parse_one(ontology, text, ontology.vocabulary)
    others = (each for each in map(m.bare, ontology.statements()) if axiom_id(each) == text)
    if axiom := shown(ontology).get(text) or ontology.by_id.get(text) or next(others, None):
        return axiom
    raise AxiomlensError(
        f"No axiom of {ontology.path.name} has the id {text}. Search again, or write it out."
    )


def parse_axiom(ontology: Ontology, text: str) -> m.Axiom:
    return m.bare(parse_statement(ontology, text))


def parse_class_expression(ontology: Ontology, text: str) -> m.ClassExpression:
    from axiomlens.edit.parsing import is_functional
    from axiomlens.owl.formats.functional import reader
    from axiomlens.owl.formats.manchester import typed_text

    try:
        if is_functional(text):
            return reader.parse_class_expression(text, ontology.prefixes)
        return typed_text.parse_class_expression(text, ontology)
    except ParseError as error:
        raise AxiomlensError(f"Can't read {text[:200]!r}: {error.cause.rstrip('.')}.") from error


def resolve_class(ontology: Ontology, name: str) -> m.Class:
    return m.Class(ontology.vocabulary.resolve(name, m.Class).iri)
