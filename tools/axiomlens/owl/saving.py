"""Writing part of an ontology, such as a module, to a new file."""

import gzip
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime import access
from axiomlens.runtime.files import write_atomically


class Output(NamedTuple):
    """A checked destination. Get it from `output_for` before the work, so that a refusal comes at once."""

    path: Path
    syntax: Syntax

    def save(self, document: Document) -> tuple[m.Statement, ...]:
        """Write the document. Returns the statements that the syntax could not express."""
        written = syntaxes.write(document, self.syntax)
        data = written.text.encode()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, gzip.compress(data) if self.path.suffix.lower() == ".gz" else data)
        return written.omitted


def output_path(ontology: Ontology, given: str | Path, overwrite: bool) -> Path:
    """Check that a path is a new file, or an old one with `overwrite`, and not the ontology or one of its imports."""
    path = access.writable(given)
    if path.exists():
        if any(source.path.exists() and path.samefile(source.path) for source in ontology.sources):
            raise AxiomlensError(f"{given} is the ontology or one of its imports. Name a new file.")
        if path.is_dir():
            raise AxiomlensError(f"{given} is a folder. Name a file.")
        if not overwrite:
            raise AxiomlensError(f"{given} exists. Name a new file, or pass overwrite=true to replace it.")
    return path


def output_for(ontology: Ontology, given: str | Path, overwrite: bool) -> Output:
    """A checked path for an ontology, in the syntax of its extension."""
    path = output_path(ontology, given, overwrite)
    syntax = syntaxes.syntax_for(path)
    if syntax is None or not syntaxes.is_editable(syntax):
        raise AxiomlensError(
            f"End {given} in .owl (RDF/XML), .ttl, .owx, .ofn, .omn or .obo to choose its syntax."
        )
    return Output(path, syntax)


def excerpt(
    ontology: Ontology, axioms: Iterable[m.Axiom], entities: Iterable[m.Entity] = (), name: str = "module"
) -> Document:
    """The axioms as an ontology that stands alone, with every entity declared and annotated."""
    wanted = dict.fromkeys(axioms)
    statements = [statement for statement in ontology.statements() if m.bare(statement) in wanted]
    stated = set(map(m.bare, statements))
    statements += [axiom for axiom in wanted if axiom not in stated]
    used = signature(*entities, *statements)
    notes = [note for entity in ordered(used) for note in ontology.annotations.get(entity.iri, ())]
    used = used | signature(*notes)
    declarations = [m.Declaration(entity) for entity in ordered(used) if not is_builtin(entity.iri)]
    base = (ontology.root.document.iri or "urn:axiomlens:ontology").rstrip("#/").removesuffix(".owl")
    return Document(
        list(dict.fromkeys([*declarations, *notes, *statements])),
        iri=f"{base}/{name}.owl",
        prefixes=ontology.prefixes,
    )
