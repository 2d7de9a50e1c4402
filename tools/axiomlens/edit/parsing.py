"""Statements as users write them: Manchester or functional syntax, a Manchester frame, or an OBO stanza."""

import re
from contextlib import suppress

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.owl import model as m
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.functional import reader
from axiomlens.owl.formats.manchester import typed_text
from axiomlens.owl.formats.manchester.axiom_forms import NameFinder
from axiomlens.owl.ontology import Ontology

_IS_A = re.compile(
    r"(?i)(?:(?:why )?is (?:every |an? )?(.+?)|(?:every|an?) (.+?) is) "
    r"an? (?:(?:kind|type|subclass) of (?:an? )?)?(.+?)[.?]?"
)
_CALL = re.compile(r"\s*(\w+)\s*\(")
_STANZA = re.compile(r"\s*(\[(Term|Typedef|Instance)\]|id:\s)")
_FRAME = re.compile(r"\s*(Class|Individual|Datatype|(Object|Data|Annotation)Property):\s")


def parse_statements(ontology: Ontology, text: str, names: NameFinder) -> list[m.Statement]:
    """One axiom, several in functional syntax on a line each, or all that some frames or stanzas say."""
    try:
        if _STANZA.match(text):
            return syntaxes.parse_stanzas(text, ontology.root.document)
        if _FRAME.match(text):
            return typed_text.parse_frames(text, ontology, names)
    except ParseError as error:
        raise AxiomlensError(f"Can't read {text[:200]!r}: {str(error).rstrip('.')}.") from error
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) > 1 and all(map(is_functional, lines)):
        with suppress(ParseError):  # Or else they are the lines of one axiom.
            return [reader.parse_statement(line, ontology.prefixes) for line in lines]
    return [parse_one(ontology, text, names)]


def parse_one(ontology: Ontology, text: str, names: NameFinder) -> m.Statement:
    text = text.strip()
    try:
        if is_functional(text):
            return reader.parse_statement(text, ontology.prefixes)
        return typed_text.parse_axiom(text, ontology, names)
    except AxiomlensError as error:
        if said := _said_plainly(text, names):
            return said
        if not isinstance(error, ParseError):
            raise
        raise AxiomlensError(
            f"Can't read the axiom {text[:200]!r}: {error.cause.rstrip('.')}. Give an id, or write it as in "
            "'coral reef' SubClassOf 'part of' some ocean."
        ) from error


def is_functional(text: str) -> bool:
    call = _CALL.match(text)
    return call is not None and isinstance(getattr(m, call[1], None), type)


def _said_plainly(text: str, names: NameFinder) -> m.SubClassOf | None:
    """As in "Every atoll is a reef." or "Is an atoll a kind of reef?", where each name is of one class."""
    if len(text) < 500 and (said := _IS_A.fullmatch(text)):
        sub, sup = (names.find(name, m.Class) for name in (said[1] or said[2], said[3]))
        if len(sub) == len(sup) == 1:
            return m.SubClassOf(m.Class(sub[0].iri), m.Class(sup[0].iri))
    return None
