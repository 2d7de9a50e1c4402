"""Writes OWL/XML: declarations, then the statements about each entity, then general axioms."""

from axiomlens.owl import model as m
from axiomlens.owl.document import Document, WrittenText
from axiomlens.owl.formats.common.constructors import header_parts
from axiomlens.owl.formats.common.layout import declarations_apart
from axiomlens.owl.formats.common.spelling import abbreviations, prefixes_to_write, write_each
from axiomlens.owl.formats.common.xml import attribute
from axiomlens.owl.formats.owlxml.elements import ElementWriter
from axiomlens.owl.model.iris import OWL
from axiomlens.runtime.iterables import Interned

_INDENT = "    "


def write(document: Document) -> WrittenText:
    prefixes = prefixes_to_write(document)

    def spell(iri: str) -> tuple[str, bool]:
        return next(((":".join(split), True) for split in abbreviations(iri, prefixes)), (iri, False))

    elements = ElementWriter(Interned(spell).__getitem__, _INDENT)
    header = [elements.leaf("Prefix", {"name": name, "IRI": iri}) for name, iri in prefixes.items()]
    header += [elements.write(part, _INDENT) for part in header_parts(document.header)]
    declarations, grouped, general = declarations_apart(document.statements)
    omitted: list[m.Statement] = []
    groups = [header]
    for statements in (declarations, *grouped.values(), general):
        groups.append(write_each(statements, lambda statement: elements.write(statement, _INDENT), omitted))
    body = "\n".join("".join(f"{_INDENT}{text}\n" for text in group) for group in groups if group)
    return WrittenText(
        f'<?xml version="1.0" encoding="UTF-8"?>\n{_root(document)}\n{body}</Ontology>\n', tuple(omitted)
    )


def _root(document: Document) -> str:
    names = {"ontologyIRI": document.iri, "versionIRI": document.iri and document.version_iri}
    attributes = "".join(f"\n     {attribute(key, iri)}" for key, iri in names.items() if iri)
    return f'<Ontology xmlns="{OWL}"{attributes}>'
