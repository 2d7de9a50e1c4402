"""What every detector reports."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology


class Problem(NamedTuple):
    kind: str
    severity: float  # From 0 to 1, comparable across kinds.
    concept: m.Class | None
    evidence: str
    axioms: Sequence[m.Axiom] = ()
    related: Sequence[m.Entity] = ()
    term: str | None = None  # In place of a concept that the ontology lacks.


def quoted(ontology: Ontology, entities: Iterable[m.Entity], most: int = 4) -> str:
    """'a', 'b' and 3 more."""
    names = [f"'{ontology.vocabulary.label(each.iri)}'" for each in entities]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def with_id(ontology: Ontology, entity: m.Entity) -> str:
    """For where the label alone would not tell two classes apart."""
    vocabulary = ontology.vocabulary
    return f"'{vocabulary.label(entity.iri)}' ({vocabulary.curie(entity.iri) or entity.iri})"
