"""Concepts as search and mapping show them: with a definition, so that a reader can choose among them."""

from typing import Any

from pydantic import BaseModel

from axiomlens.operations.results import Concept
from axiomlens.operations.views import Views
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.messages import clipped

_LONGEST_DEFINITION = 300  # Characters.


class DefinedConcept(Concept):
    definition: str | None


class MappedConcept(DefinedConcept):
    score: float  # The chance that the text means it.
    matched: str  # Its name that is most like the text.


class PhraseMatch(BaseModel):
    text: str
    confident: bool
    concepts: list[MappedConcept]


def described(ontology: Ontology, entity: m.Entity) -> dict[str, Any]:
    """The fields of a `DefinedConcept`."""
    definition = ontology.vocabulary.definition(entity.iri)
    shown = definition and clipped(definition, _LONGEST_DEFINITION)
    return Views(ontology).concept_fields(entity) | {"definition": shown}
