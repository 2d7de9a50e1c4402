"""Making one class of two: duplicates, and classes that are equivalent by inference alone."""

from collections.abc import Iterator, Sequence

from axiomlens.edit.commands import Edit
from axiomlens.logic.queries import inferred_parents
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import imported_axioms, own_classes
from axiomlens.quality.problem import Problem, exchange, quoted, with_id
from axiomlens.quality.problems.ranking import WORTHWHILE
from axiomlens.quality.problems.structure import stated_equivalents
from axiomlens.suggest.repair import RANKS, Repair

_SAME_LABEL = ("duplicate_label", "recased_label", "variant_label")


def merges(ontology: Ontology, cls: m.Class, problems: Sequence[Problem]) -> Iterator[Repair]:
    """Siblings of one label are likely one class. A shared synonym is more often a slip, and a merge is drastic."""
    parents = ontology.hierarchy.parents
    for problem in problems:
        one, *others = problem.concept, *problem.related
        if problem.rule in (*_SAME_LABEL, "synonym_is_label") and isinstance(one, m.Class):
            for two in (each for each in others if isinstance(each, m.Class) and cls in (one, each)):
                are_siblings = not set(parents(one)).isdisjoint(parents(two))
                is_likely = are_siblings and problem.rule in _SAME_LABEL and problem.severity >= WORTHWHILE
                rank = RANKS["duplicate" if is_likely else "possible duplicate"]
                if is_likely or _may_be_one(ontology, one, two):
                    yield from _merge(
                        ontology, (one, two), rank, f"{with_id(ontology, one)}: {problem.evidence}"
                    )


def _may_be_one(ontology: Ontology, one: m.Class, two: m.Class) -> bool:
    """Homonyms, such as a process and its product, are in branches apart."""
    hierarchy = ontology.hierarchy
    near = [{cls, *hierarchy.parents(cls)} for cls in (one, two)]
    is_below = [
        not above.isdisjoint(hierarchy.ancestors(cls)) for cls, above in zip((two, one), near, strict=True)
    ]
    return any(is_below) or not (hierarchy.parents(one) and hierarchy.parents(two))


def equivalences(ontology: Ontology, cls: m.Class) -> Iterator[Repair]:
    """Repairs for a defined class that is equivalent to another by inference alone."""
    axioms = ontology.mentions.get(cls, ())
    if not any(type(each) is m.EquivalentClasses and cls in each.operands for each in axioms):
        return
    meant = {*stated_equivalents(ontology, cls), *ontology.hierarchy.ancestors(cls), m.THING, m.NOTHING}
    evidence = "They are equivalent by inference. If they should differ, explain shows the axioms to change."
    for other in (each for each in inferred_parents(ontology, cls).equivalents if each not in meant):
        summary = f"State that {quoted(ontology, [cls, other])} are equivalent"
        edits = exchange(add=[m.EquivalentClasses(frozenset((cls, other)))])
        yield Repair("state", RANKS["equivalence"], summary, evidence, edits)
        yield from _merge(ontology, (cls, other), RANKS["duplicate"], evidence)


def _merge(ontology: Ontology, pair: Sequence[m.Class], rank: float, evidence: str) -> Iterator[Repair]:
    """The class with more to lose stays, and so does one that is not this project's to retire."""
    own, defined = own_classes(ontology), ontology.vocabulary.definitions
    new, old = sorted(pair, key=lambda c: (c in own, -len(ontology.mentions[c]), c.iri not in defined, c.iri))
    if old in own and imported_axioms(ontology).isdisjoint(ontology.mentions[old]):
        summary = f"Merge {with_id(ontology, old)} into {with_id(ontology, new)}"
        yield Repair(
            "merge", rank, summary, evidence, [Edit(action="merge", concept=old.iri, target=new.iri)]
        )
