"""A small ontology to edit, in any syntax."""

import difflib

from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.loading import load, read_document

SYNTAXES = [syntax for syntax in Syntax if syntaxes.is_editable(syntax)]
NAMES = ["place", "land", "water", "hill", "dune", "lake", "pond", "marsh", "salt marsh"]
IRI = {name: f"http://purl.obolibrary.org/obo/T_{number}" for number, name in enumerate(NAMES, 1)}
PARENTS = {
    "land": "place", "water": "place", "hill": "land", "dune": "land", "marsh": "land",
    "lake": "water", "pond": "water", "salt marsh": "marsh",
}  # fmt: skip


def below(child, parent):
    return f"SubClassOf(<{IRI.get(child, child)}> <{IRI.get(parent, parent)}>)"


def label(iri, text):
    return f'AnnotationAssertion(rdfs:label <{iri}> "{text}")'


def statement(text):
    return parse_statement(text, {})


MOVE = {"add": [below("marsh", "water")], "remove": [below("marsh", "land")]}


def create(folder, syntax=Syntax.FUNCTIONAL, extra=(), name="places.owl"):
    lines = [f"Declaration(Class(<{iri}>)) {label(iri, name)}" for name, iri in IRI.items()]
    lines += [below(child, parent) for child, parent in PARENTS.items()]
    lines += [f"DisjointClasses(<{IRI['land']}> <{IRI['water']}>)"]
    text = f"Ontology(<http://purl.obolibrary.org/obo/t.owl> {' '.join([*extra, *lines])})"
    path = folder / name
    path.write_bytes(syntaxes.write(read_document(text.encode()), syntax).text.encode())
    return path


def save_as_protege(path, add=(), remove=(), syntax=None):
    """Rewrite the whole file in another layout, with edits of its own."""
    root = load(path).changed(map(statement, add), map(statement, remove)).root
    root.document.prefixes["other"] = "http://purl.obolibrary.org/obo/T_"
    path.write_bytes(syntaxes.write(root.document, syntax or root.syntax).text.encode())


def statements(path):
    return set(load(path).root.document.statements)


def changed_lines(old, new):
    diff = difflib.diff_bytes(difflib.unified_diff, old.splitlines(), new.splitlines(), n=0)
    return [line for line in list(diff)[2:] if line[:1] in b"+-"]
