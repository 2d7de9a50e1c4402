"""Writes functional syntax as Protégé lays it out: declarations, a section for each entity, general axioms."""

from collections.abc import Iterable
from itertools import groupby

from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch, WrittenText
from axiomlens.owl.formats.common.comments import Labels
from axiomlens.owl.formats.common.layout import SECTIONS, declarations_apart
from axiomlens.owl.formats.common.spelling import (
    bracketed,
    checked_text,
    prefixed,
    prefixes_to_write,
    write_each,
)
from axiomlens.owl.model.canonical import ordered
from axiomlens.runtime.iterables import Interned

HEADINGS: dict[type[m.Entity], str] = {
    m.AnnotationProperty: "Annotation Property",
    m.Datatype: "Datatype",
    m.ObjectProperty: "Object Property",
    m.DataProperty: "Data Property",
    m.Class: "Class",
    m.NamedIndividual: "Individual",
}
_RULE = "#" * 28


def write(document: Document) -> WrittenText:
    prefixes = prefixes_to_write(document)
    iri = Interned[str, str](lambda full: prefixed(full, prefixes)).__getitem__
    omitted: list[m.Statement] = []

    def text(node: m.Node) -> str:
        return checked_text(node, iri)

    def written(statements: Iterable[m.Statement]) -> list[str]:
        return write_each(statements, text, omitted)

    names = [document.iri, document.version_iri] if document.iri else []
    lines = [prefix_line(*pair) for pair in prefixes.items()]
    lines += ["", "Ontology(" + "\n".join(bracketed(name) for name in names if name)]
    lines += [f"Import({bracketed(imported)})" for imported in document.imports]
    lines += map(text, ordered(document.annotations))
    declarations, grouped, general = declarations_apart(document.statements)
    labels = Labels(Patch(document.statements))
    lines += ["", *written(declarations)]
    for kind, entities in groupby(grouped, type):
        lines += ["", _RULE, f"#   {SECTIONS[kind]}", _RULE]
        for entity in entities:
            if section := written(grouped[entity]):
                lines += ["", heading(entity, iri(entity.iri), labels.after(entity.iri)), "", *section]
    lines += ["", *written(general), ")", ""]
    return WrittenText("\n".join(lines), tuple(omitted))


def prefix_line(name: str, namespace: str) -> str:
    return f"Prefix({name}:=<{namespace}>)"


def heading(entity: m.Entity, name: str, label: str | None) -> str:
    """The comment that opens an entity's section."""
    return f"# {HEADINGS[type(entity)]}: {name} ({label or name})"
