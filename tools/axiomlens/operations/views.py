"""Concepts and axioms as results show them."""

from pathlib import Path
from typing import Any

from axiomlens.language.verbalizer import verbalizer
from axiomlens.operations.results import AxiomView, Concept
from axiomlens.owl import model as m
from axiomlens.owl.formats.manchester.render import quote_name, render
from axiomlens.owl.model.canonical import axiom_id, full_iri, functional
from axiomlens.owl.model.iris import is_builtin, local_name
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.project.ownership import file_of
from axiomlens.owl.project.project import project_of
from axiomlens.runtime.messages import first_of_many


class Views:
    def __init__(self, ontology: Ontology, syntax: str = "manchester") -> None:
        self._ontology = ontology
        self._syntax = syntax

    def concept(self, entity: m.Entity) -> Concept:
        return Concept(**self.concept_fields(entity))

    def concept_fields(self, entity: m.Entity) -> dict[str, Any]:
        """`id`, `iri`, `label` and `file`, for a subclass of `Concept`."""
        vocabulary, iri = self._ontology.vocabulary, entity.iri
        return {
            "id": vocabulary.curie(iri),
            "iri": iri,
            "label": vocabulary.label(iri),
            "file": self._file(entity),
        }

    def _file(self, subject: m.Entity | m.Statement) -> str | None:
        path = file_of(self._ontology, subject)
        return shown_path(self._ontology, path) if path else None

    def axiom(self, statement: m.Statement) -> AxiomView:
        return AxiomView(**self.fields(statement))

    def fields(self, statement: m.Statement) -> dict[str, Any]:
        """`id`, `sentence`, `owl` and `file`, for a subclass of `AxiomView`."""
        axiom = m.bare(statement)
        identifier = axiom_id(axiom)
        shown(self._ontology)[identifier] = axiom
        return {
            "id": identifier,
            "sentence": verbalizer(self._ontology).sentence(axiom),
            "owl": self.owl(axiom),
            "file": self._file(axiom),
        }

    def owl(self, node: m.Node) -> str:
        return functional(node) if self._syntax == "functional" else render(node, self._name)

    def _name(self, entity: m.Entity) -> str:
        """The most readable name that leads back to this entity alone."""
        vocabulary = self._ontology.vocabulary
        short = vocabulary.curie(entity.iri)
        if short and is_builtin(entity.iri):
            return short
        name = vocabulary.labels.get(entity.iri) or local_name(entity.iri)
        if (found := vocabulary.find(name)) and [each.iri for each in found] == [entity.iri]:
            return quote_name(name)
        is_plain = (
            short and short.replace(":", "_").isidentifier() and vocabulary.expand_curie(short) == entity.iri
        )
        return short if short and is_plain else full_iri(entity.iri)


@indexed()
def shown(ontology: Ontology) -> dict[str, m.Axiom]:
    """The axioms that results have shown, by id: looking there first saves hashing the whole ontology."""
    return {}


def shown_path(ontology: Ontology, path: Path) -> str:
    """A file as results name it: from the project's folder, or in full if it lies outside."""
    folder = _project_folder(ontology)
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)


@indexed()
def _project_folder(ontology: Ontology) -> Path:
    return project_of(ontology.path).folder


def first_few(texts: list[str], most: int) -> list[str]:
    return texts if len(texts) <= most else [*texts[:most], f"… {len(texts)} in all"]


def caveats(ontology: Ontology) -> list[str]:
    """Notes for any result that rests on less than the whole ontology."""
    notes = []
    if missing := ontology.missing_imports:
        listed = first_of_many(missing, 3)
        notes.append(
            f"Imports not found, so their axioms are left out: {listed}. Map them in catalog-v001.xml."
        )
    if unread := sum(part.matters for source in ontology.sources for part in source.document.unread):
        notes.append(f"{unread} part(s) of the files could not be read; open_ontology lists them.")
    return notes
