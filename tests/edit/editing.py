"""Small ontologies and projects to edit, in any syntax."""

import difflib
import subprocess

import pytest

import axiomlens
from axiomlens.edit.statements import mentioned
from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.loading import load, read_document
from axiomlens.owl.model.iris import OBO, OBO_IN_OWL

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


def saved(path, text, syntax=Syntax.FUNCTIONAL, iri="k", imports=()):
    """A file of the kitchen project, from functional syntax in which `K:1` is an OBO id and `+` declares a term."""
    lines = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("+"):
            kind, name, words = line[1:].split(" ", 2)
            line = f'Declaration({kind}({name})) AnnotationAssertion(rdfs:label {name} "{words}")'
        lines.append(line)
    header = f"<{OBO}{iri}.owl> {' '.join(f'Import(<{OBO}{each}.owl>)' for each in imports)}"
    prefixes = f"Prefix(K:=<{OBO}K_>) Prefix(IAO:=<{OBO}IAO_>) Prefix(oboInOwl:=<{OBO_IN_OWL}>)"
    document = read_document(f"{prefixes} Ontology({header} {' '.join(lines)})".encode())
    if syntax is Syntax.OBO:
        document.prefixes.clear()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(syntaxes.write(document, syntax).text.encode())
    return path


def edit(action, concept=None, **fields):
    return {"action": action, "concept": concept, **fields}


def made(path, *edits, **arguments):
    """Preview and apply, and return the preview."""
    preview = axiomlens.preview_change(path, edits=list(edits), **arguments)
    assert preview.refused_because == []
    assert axiomlens.apply_change(path, preview.change_id).written
    return preview


def refusal(path, *edits, **arguments):
    """Why a change is refused, once it is seen that applying it writes nothing."""
    preview = axiomlens.preview_change(path, edits=list(edits), **arguments)
    before = contents(path.parent)
    with pytest.raises(AxiomlensError, match="Refused"):
        axiomlens.apply_change(path, preview.change_id)
    assert contents(path.parent) == before
    return "; ".join(preview.refused_because)


def contents(folder):
    files = (each for each in folder.rglob("*") if each.is_file() and ".git" not in each.parts)
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


def holds(path, *texts):
    return set(map(statement, texts)) <= statements(path)


def about(path, name):
    """The statements that mention an id."""
    iri = OBO + name.replace(":", "_")
    return {each for each in statements(path) if iri in mentioned(each)}


def git(folder, *arguments):
    identity = ["-c", "user.name=A Curator", "-c", "user.email=curator@example.org"]
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)
