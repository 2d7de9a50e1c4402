"""Writing a whole ontology as RDF/XML or Turtle, entity by entity as Protégé does."""

from contextlib import suppress
from itertools import groupby

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax, WrittenText
from axiomlens.owl.formats.common.comments import comment_text
from axiomlens.owl.formats.common.layout import SECTIONS, by_entity
from axiomlens.owl.formats.common.parsing import missing_declarations
from axiomlens.owl.formats.common.spelling import write_each
from axiomlens.owl.formats.common.xml import attribute
from axiomlens.owl.formats.rdf.descriptions import (
    NodeDescription,
    as_stored,
    describe,
    describe_header,
    merged,
)
from axiomlens.owl.formats.rdf.terms import SWRL
from axiomlens.owl.formats.rdf.turtle_style import TurtleStyle, prefix_lines
from axiomlens.owl.formats.rdf.xml_style import PREFIX_NAME, XmlStyle, prefixes_for
from axiomlens.owl.model.iris import OBO, STANDARD_PREFIXES, Prefixes
from axiomlens.owl.model.signature import signature


def write(document: Document, syntax: Syntax) -> WrittenText:
    """The document as text. Every entity is declared, because in RDF the declarations decide what triples mean."""
    entities = signature(*document.statements, *document.annotations)
    added = missing_declarations(entities, document.statements)
    prefixes = _prefixes(document, entities)
    writer = _XmlWriter(prefixes) if syntax is Syntax.RDFXML else _TurtleWriter(prefixes)
    omitted: list[m.Statement] = []

    def text_of(statements: list[m.Statement]) -> str:
        return writer.text([d for each in statements for stored in as_stored(each) for d in describe(stored)])

    def writable_text(statements: list[m.Statement]) -> str:
        with suppress(AxiomlensError):
            return text_of(statements)
        done = len(omitted)
        write_each(statements, lambda statement: text_of([statement]), omitted)
        return text_of([statement for statement in statements if statement not in omitted[done:]])

    parts = [writer.opening, writer.text(describe_header(document.header))]
    grouped, general = by_entity([*document.statements, *added])
    for kind, section in groupby(grouped, type):
        parts.append(writer.comment(f"===== {SECTIONS[kind]} ====="))
        parts += (f"{writer.comment(entity.iri)}\n{writable_text(grouped[entity])}" for entity in section)
    if general:
        parts += [writer.comment("===== General axioms ====="), writable_text(general)]
    return WrittenText("\n\n".join(parts) + writer.closing, tuple(omitted))


class _XmlWriter:
    closing = "\n</rdf:RDF>\n"

    def __init__(self, prefixes: dict[str, str]) -> None:
        self._style = XmlStyle(prefixes)
        names = [attribute(f"xmlns{name and ':'}{name}", iri) for name, iri in prefixes.items()]
        self.opening = '<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF ' + "\n     ".join(names) + ">"

    def text(self, descriptions: list[NodeDescription]) -> str:
        step = self._style.step
        return "\n".join(step + self._style.node(each, step) for each in merged(descriptions))

    def comment(self, text: str) -> str:
        return f"{self._style.step}<!-- {comment_text(text, in_xml=True)} -->"


class _TurtleWriter:
    closing = "\n"

    def __init__(self, prefixes: dict[str, str]) -> None:
        self._style = TurtleStyle(Prefixes(prefixes))
        self.opening = prefix_lines(prefixes)

    def text(self, descriptions: list[NodeDescription]) -> str:
        return "\n\n".join(map(self._style.node, merged(descriptions)))

    def comment(self, text: str) -> str:
        return "###  " + comment_text(text, in_xml=False)


def _prefixes(document: Document, entities: set[m.Entity]) -> dict[str, str]:
    """The document's own, and one for each other namespace that has a property in it."""
    prefixes = {
        name: iri
        for name, iri in document.prefixes.items()
        if PREFIX_NAME.fullmatch(name) and iri and not iri.startswith("http://www.w3.org/XML/1998/")
    } | STANDARD_PREFIXES
    names = [each.iri for each in entities if type(each) in m.PROPERTY_KINDS or each.iri.startswith(OBO)]
    if any(isinstance(m.bare(statement), m.DLSafeRule) for statement in document.statements):
        names.append(SWRL + "body")
    return prefixes | prefixes_for(names, prefixes)
