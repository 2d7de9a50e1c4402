"""The family scores that a preview shows, before and after the change."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.names.vocabulary import DEPRECATED, LABELS
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.families import Scores, family_scores

MAX_FAMILIES = 8


class Rescored(NamedTuple):
    parent: m.Class
    before: Scores | None
    after: Scores | None


def rescored(before: Ontology, after: Ontology, statements: Sequence[m.Statement]) -> list[Rescored]:
    """The families whose members or names change."""
    parents = dict.fromkeys(_parents(before, statements))
    families = [
        Rescored(p, family_scores(before, p), family_scores(after, p)) for p in list(parents)[:MAX_FAMILIES]
    ]
    return [family for family in families if family.before or family.after]


def _parents(ontology: Ontology, statements: Sequence[m.Statement]) -> Iterator[m.Class]:
    for axiom in map(m.bare, statements):
        yield from (sup for _, sup in told_superclasses(axiom) if isinstance(sup, m.Class) and sup != m.THING)
        match axiom:
            case m.AnnotationAssertion(prop, str(iri)) if prop.iri in (*LABELS, DEPRECATED):
                yield from (*ontology.hierarchy.parents(m.Class(iri)), m.Class(iri))
