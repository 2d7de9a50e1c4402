"""What every check reports."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from pathlib import Path
from typing import Literal, NamedTuple

from axiomlens.edit.schema import Edit
from axiomlens.language.english import series
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.names.roles import Role
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.iterables import reach

Level = Literal["error", "warning", "info"]
LOGICAL = ("inconsistent", "unsatisfiable", "cycle")  # The kinds that a reasoner finds.
WORTHWHILE = 0.5  # The severity from which a problem is in the default list.
LIKELY_MEANT = 0.4  # The severity of what editors mostly do on purpose.
TYPING_SLIP = 85  # How alike two names are, out of 100, when one may be the other mistyped.


class Fix(NamedTuple):
    """A repair that is safe whatever the editor meant."""

    summary: str
    edits: Sequence[Edit]  # With entities named by IRI.


class Problem(NamedTuple):
    kind: str  # The broad group that `kinds` selects.
    severity: float  # The chance that an editor would act on it.
    concept: m.Entity | None  # None for the ontology as a whole, or for a missing term.
    evidence: str
    axioms: Sequence[m.Axiom] = ()
    related: Sequence[m.Entity] = ()
    term: str | None = None  # A concept that the ontology lacks, or the words that are misspelt.
    rule: str = ""  # The name of the check, which is ROBOT's where it has one.
    level: Level = "info"  # How `axiomlens check` treats it.
    file: Path | None = None  # Needed only where the first axiom or the concept does not tell.
    fix: Fix | None = None


def texts_of(problem: Problem) -> list[str]:
    """The values of the annotations that it cites."""
    values = (each.value for each in problem.axioms if isinstance(each, m.AnnotationAssertion))
    return [each.lexical for each in values if isinstance(each, m.Literal)]


def exchange(remove: Iterable[m.Statement] = (), add: Iterable[m.Statement] = ()) -> list[Edit]:
    """The edits that remove some statements and add others."""
    removals = [Edit(action="remove", text=functional(each)) for each in remove]
    return [*removals, *(Edit(action="add", text=functional(each)) for each in add)]


def quoted(ontology: Ontology, entities: Iterable[m.Entity], most: int = 4) -> str:
    """The entities' labels as a phrase, such as "'a', 'b' and 3 more". Those that share one get their ids."""
    labels = {each: ontology.vocabulary.label(each.iri) for each in entities}
    counts = Counter(labels.values())
    names = [with_id(ontology, each) if counts[text] > 1 else f"'{text}'" for each, text in labels.items()]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return series(names)


def with_id(ontology: Ontology, entity: m.Entity) -> str:
    """The entity's label and id, for where the label alone would not tell two apart."""
    vocabulary = ontology.vocabulary
    return f"'{vocabulary.label(entity.iri)}' ({vocabulary.curie(entity.iri) or entity.iri})"


def stated_equivalents(ontology: Ontology, entity: m.Entity) -> Set[m.Entity]:
    """The entity, with those that a chain of equivalences or identities joins to it."""

    def joined_to(each: m.Entity) -> Iterator[m.Entity]:
        for axiom in ontology.mentions.get(each, ()):
            if isinstance(axiom, m.Equivalence | m.SameIndividual) and each in axiom.operands:
                yield from (other for other in axiom.operands if isinstance(other, m.Entity))

    return reach([entity], joined_to)


def text_name(ontology: Ontology, prop: str) -> str:
    """What to call a text of this property: "definition", or "comment" for one that stands in for a definition."""
    vocabulary = ontology.vocabulary
    return "definition" if vocabulary.properties.role(prop) is Role.DEFINITION else vocabulary.label(prop)


def stating(ontology: Ontology, entity: m.Entity, text: str) -> list[m.AnnotationAssertion]:
    """The entity's annotations whose value is this text."""
    return [
        each
        for each in map(m.bare, ontology.annotations.get(entity.iri, ()))
        if isinstance(each, m.AnnotationAssertion) and isinstance(each.value, m.Literal)
        if each.value.lexical.strip() == text
    ]
