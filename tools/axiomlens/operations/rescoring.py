"""The family scores that a preview shows, before and after the change."""

from collections.abc import Iterator, Sequence

from axiomlens.operations.change_results import CohesionScores, RescoredFamily
from axiomlens.operations.views import Views
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.names.roles import Role
from axiomlens.owl.ontology import Ontology

MAX_FAMILIES = 8


def rescored(
    views: Views, before: Ontology, after: Ontology, changed: Sequence[m.Axiom]
) -> list[RescoredFamily]:
    """The families whose members or names change."""
    parents = list(dict.fromkeys(_parents(before, changed)))[:MAX_FAMILIES]
    families = (
        RescoredFamily(parent=views.concept(each), before=_scores(before, each), after=_scores(after, each))
        for each in parents
    )
    return [family for family in families if family.before or family.after]


def _parents(ontology: Ontology, axioms: Sequence[m.Axiom]) -> Iterator[m.Class]:
    naming = ontology.vocabulary.properties.having(Role.LABEL, Role.DEPRECATED)
    for axiom in axioms:
        yield from (sup for _, sup in told_superclasses(axiom) if isinstance(sup, m.Class) and sup != m.THING)
        match axiom:
            case m.AnnotationAssertion(prop, str(iri)) if prop.iri in naming:
                yield from (*ontology.hierarchy.parents(m.Class(iri)), m.Class(iri))


def _scores(ontology: Ontology, parent: m.Class) -> CohesionScores | None:
    from axiomlens.quality.families import family_scores

    if scores := family_scores(ontology, parent):
        return CohesionScores(**{name: round(value, 4) for name, value in scores._asdict().items()})
    return None
