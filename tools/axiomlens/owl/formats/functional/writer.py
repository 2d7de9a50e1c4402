"""Writes functional syntax as Protégé lays it out: declarations, a section for each entity, general axioms."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Written
from axiomlens.owl.formats.common.layout import SECTIONS, by_entity
from axiomlens.owl.formats.common.parsing import Interned
from axiomlens.owl.formats.common.spelling import bracketed, checked_text, prefixed, prefixes_to_write
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import RDFS

HEADINGS: dict[type[m.Entity], str] = {
    m.AnnotationProperty: "Annotation Property",
    m.Datatype: "Datatype",
    m.ObjectProperty: "Object Property",
    m.DataProperty: "Data Property",
    m.Class: "Class",
    m.NamedIndividual: "Individual",
}
_RULE = "#" * 28


def write(document: Document) -> Written:
    prefixes = prefixes_to_write(document)
    iri = Interned[str, str](lambda full: prefixed(full, prefixes)).__getitem__
    omitted: list[m.Statement] = []

    def text(node: m.Node) -> str:
        return checked_text(node, iri)

    def written(statements: Iterable[m.Statement]) -> list[str]:
        return write_each(statements, text, omitted)

    names = [document.iri, document.version_iri] if document.iri else []
    lines = [f"Prefix({name}:=<{namespace}>)" for name, namespace in prefixes.items()]
    lines += ["", "Ontology(" + "\n".join(bracketed(name) for name in names if name)]
    lines += [f"Import({bracketed(imported)})" for imported in document.imports]
    lines += map(text, ordered(document.annotations))
    declarations, grouped, general = declarations_apart(document)
    lines += ["", *written(declarations)]
    for kind, entities in groupby(grouped, type):
        lines += ["", _RULE, f"#   {SECTIONS[kind]}", _RULE]
        for entity in entities:
            if section := written(grouped[entity]):
                lines += ["", heading(entity, grouped[entity], iri), "", *section]
    lines += ["", *written(general), ")", ""]
    return Written("\n".join(lines), tuple(omitted))


def declarations_apart(
    document: Document,
) -> tuple[list[m.Statement], dict[m.Entity, list[m.Statement]], list[m.Statement]]:
    """The declarations, the other statements about each entity that has some, and the general ones."""
    grouped, general = by_entity(document.statements)
    declarations: list[m.Statement] = []
    others: dict[m.Entity, list[m.Statement]] = {}
    for entity, statements in grouped.items():
        for statement in statements:
            is_declaration = isinstance(m.bare(statement), m.Declaration)
            (declarations if is_declaration else others.setdefault(entity, [])).append(statement)
    return declarations, others, general


def write_each(
    statements: Iterable[m.Statement], write: Callable[[m.Statement], str], omitted: list[m.Statement]
) -> list[str]:
    """The text of each statement that can be written. The others join `omitted`."""
    texts = []
    for statement in statements:
        try:
            texts.append(write(statement))
        except AxiomlensError:
            omitted.append(statement)
    return texts


def heading(entity: m.Entity, statements: Sequence[m.Statement], iri: Callable[[str], str]) -> str:
    """The comment that opens an entity's section."""
    labels = [
        axiom.value.lexical
        for axiom in map(m.bare, statements)
        if isinstance(axiom, m.AnnotationAssertion)
        and axiom.property.iri == RDFS + "label"
        and isinstance(axiom.value, m.Literal)
    ]
    name = iri(entity.iri)
    return f"# {HEADINGS[type(entity)]}: {name} ({' '.join(labels[0].split()) if labels else name})"
