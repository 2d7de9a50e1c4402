"""RDF terms, and the vocabulary that encodes OWL in them.

An IRI is a `str`, a blank node is a `str` that starts with `_:`, and a literal is the model's own.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import pyoxigraph

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import OWL, RDF, RDFS, STANDARD_PREFIXES, curie, is_absolute

SWRL = "http://www.w3.org/2003/11/swrl#"

Term: TypeAlias = str | m.Literal
Triple: TypeAlias = tuple[str, str, Term]

TYPE = RDF + "type"
FIRST = RDF + "first"
REST = RDF + "rest"
NIL = RDF + "nil"

ANNOTATED = (OWL + "annotatedSource", OWL + "annotatedProperty", OWL + "annotatedTarget")

DECLARATIONS: dict[str, type[m.Entity]] = {
    OWL + "AnnotationProperty": m.AnnotationProperty,
    RDFS + "Datatype": m.Datatype,
    OWL + "ObjectProperty": m.ObjectProperty,
    OWL + "DatatypeProperty": m.DataProperty,
    OWL + "Class": m.Class,
    OWL + "NamedIndividual": m.NamedIndividual,
}
CHARACTERISTICS: dict[str, Callable[..., m.Axiom]] = {
    f"{OWL}{n}Property": kind for n, kind in m.CHARACTERISTICS.items()
}
# The unqualified predicate, the qualified one, and the restrictions on an object and on a data property.
CARDINALITIES = (
    (OWL + "minCardinality", OWL + "minQualifiedCardinality", m.ObjectMinCardinality, m.DataMinCardinality),
    (OWL + "maxCardinality", OWL + "maxQualifiedCardinality", m.ObjectMaxCardinality, m.DataMaxCardinality),
    (OWL + "cardinality", OWL + "qualifiedCardinality", m.ObjectExactCardinality, m.DataExactCardinality),
)

_UNLABELLED = re.compile(r"_:(#\d+|[0-9a-f]{24,32})")  # As our parsers and as pyoxigraph name them.


class ParsedTriples(NamedTuple):
    """A file's triples in order, repeats included."""

    triples: list[Triple]
    prefixes: dict[str, str]


def is_blank(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("_:")


def is_unlabelled(node: str) -> bool:
    """Whether a parser, rather than the file, gave the blank node its label."""
    return _UNLABELLED.fullmatch(node) is not None


@lru_cache(1 << 12)
def is_valid_iri(text: str) -> bool:
    try:
        pyoxigraph.NamedNode(text)
    except ValueError:
        return False
    return True


def resolve(reference: str, base: str) -> str:
    """`reference` as an absolute IRI."""
    if is_absolute(reference):
        return reference
    if not reference or reference[0] == "#":
        return base.partition("#")[0] + reference
    return _resolve_path(reference, base)


@lru_cache(maxsize=4096)
def _resolve_path(reference: str, base: str) -> str:
    # `urljoin` drops an empty fragment and leaves references alone under schemes that it doesn't know.
    escaped = reference.replace("\\", "\\u005C").replace(">", "\\u003E").replace("<", "\\u003C")
    try:
        text = f"<{escaped}> <a:> <a:> ."
        quads = pyoxigraph.parse(text, pyoxigraph.RdfFormat.TURTLE, base_iri=base, lenient=True)
        return str(next(quads).subject)[1:-1]
    except (SyntaxError, ValueError) as error:
        raise ParseError(f"the IRI {reference!r} cannot be resolved against the base {base!r}") from error


def text_of(term: Term) -> str:
    """An IRI, which some files give as a literal."""
    return term.lexical if isinstance(term, m.Literal) else term


def show(term: Term) -> str:
    """A term for a message."""
    if isinstance(term, m.Literal):
        return f'"{term.lexical}"'
    if is_blank(term):
        return "[]" if is_unlabelled(term) else term
    return curie(term, STANDARD_PREFIXES) or f"<{term}>"
