"""A file's bytes to triples. Those of all its named graphs are taken together."""

import codecs
import re
from operator import attrgetter
from typing import Any

import pyoxigraph

from axiomlens.errors import ParseError
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats.common.parsing import decode
from axiomlens.owl.formats.rdf.limits import NO_TRIPLE_TERMS, check_json_ld, check_turtle
from axiomlens.owl.formats.rdf.rdfxml import parse_rdfxml
from axiomlens.owl.formats.rdf.terms import ParsedTriples, Term
from axiomlens.owl.model import literal

_FORMATS = {
    Syntax.TURTLE: pyoxigraph.RdfFormat.TURTLE,
    Syntax.JSONLD: pyoxigraph.RdfFormat.JSON_LD,
    Syntax.TRIG: pyoxigraph.RdfFormat.TRIG,
    Syntax.NQUADS: pyoxigraph.RdfFormat.N_QUADS,
}


def parse(data: bytes, base: str, syntax: Syntax) -> ParsedTriples:
    if syntax is Syntax.RDFXML:
        return parse_rdfxml(data, base)
    text = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in text:  # Long strings keep their line ends, which would make a CRLF copy another ontology.
        text = text.replace(b"\r\n", b"\n")
    (check_json_ld if syntax is Syntax.JSONLD else check_turtle)(text)
    try:
        # Lenient, because real files have spaces in IRIs and odd language tags, and the OWL API reads them.
        quads = pyoxigraph.parse(text, _FORMATS[syntax], base_iri=base, lenient=True)
        named = pyoxigraph.NamedNode  # Most terms are IRIs, which need no call.
        triples = [
            (s.value if type(s) is named else _blank(s), p.value, o.value if type(o) is named else _term(o))
            for s, p, o in map(attrgetter("subject", "predicate", "object"), quads)
        ]
    except SyntaxError as error:
        decode(data)  # Says so if the encoding is the cause.
        if "remote context" in error.msg:
            raise ParseError(
                "its @context is given by address, and contexts are never fetched. Put the context in the file"
            ) from error
        if "Unexpected end" in error.msg:
            cause = "the text ends inside a statement: the file is cut off, or a closing mark is missing"
            raise ParseError(cause, error.lineno) from error
        cause = " ".join(re.sub(r"^Parser error .*?\d: ", "", error.msg).split())
        raise ParseError(
            cause if len(cause) < 200 else f"{cause[:80]}...{cause[-80:]}", error.lineno
        ) from error
    return ParsedTriples(triples, dict(sorted(quads.prefixes.items())))


def _blank(node: Any) -> str:
    if isinstance(node, pyoxigraph.BlankNode):
        return "_:" + node.value
    raise ParseError(NO_TRIPLE_TERMS)


def _term(term: Any) -> Term:
    if isinstance(term, pyoxigraph.Literal):
        return literal(term.value, term.datatype.value, term.language)
    return _blank(term)
