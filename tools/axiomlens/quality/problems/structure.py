"""Faults in the shape of the hierarchy: loops, needless links, and ids that are both live and merged."""

from collections.abc import Collection, Iterator
from functools import partial

from axiomlens.logic.classification import classify_among
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.entailment import consistency, explain
from axiomlens.logic.justifications import justify
from axiomlens.logic.modules import close_by, has_assertions
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.project.ownership import imported_axioms, own_classes, parent_axioms
from axiomlens.quality.problem import Fix, Problem, exchange, quoted, stated_equivalents
from axiomlens.quality.problems.duplicates import is_called_as

_MOST_EXPLAINED, _MOST_BEYOND_EL = 30, 3  # Equivalences that get a justification, which is slow beyond EL.
REASONER_SECONDS = 2  # For an equivalence beyond EL, or for all the links that one detector doubts.
# Many projects state a redundant parent on purpose, so it is not in the default list.
_SEVERITY = {"loop": 0.92, "equivalence": 0.9, "alternative id": 0.86, "redundant": 0.35}


def follows(ontology: Ontology, cls: m.Class, parent: m.Class, deadline: Deadline) -> bool:
    """Whether the class is shown to be below `parent` without the axioms that state so.

    Saturation is always asked, and the slower reasoner as long as `deadline` allows.
    """
    link, stated = m.SubClassOf(cls, parent), parent_axioms(ontology, cls, parent)

    def others(_: Ontology, seed: Collection[m.Entity]) -> list[m.LogicalAxiom]:
        return [axiom for axiom in close_by(ontology, seed) if axiom not in stated]

    if justify(ontology, link, 1, among=others):
        return True
    if ontology.is_thesaurus or not deadline.left or not consistency(ontology):
        return False
    return bool(explain(ontology, link, 0, seconds=deadline.left, without=stated).entailed)


@indexed()
def loops(ontology: Ontology) -> list[list[m.Class]]:
    """The sets of classes that are each stated to be below all the others."""
    hierarchy = ontology.hierarchy
    # Take away the classes that have no children left. What stays is on a loop, or above one.
    left = {parent: len(children) for parent, children in hierarchy.families.items()}
    gone = [cls for cls in ontology.classes if cls not in left]
    for cls in gone:
        for parent in hierarchy.parents(cls):
            left[parent] -= 1
            if not left[parent]:
                gone.append(parent)
    inner = [(cls, parent) for cls, count in left.items() if count for parent in hierarchy.parents(cls)]
    if not inner:
        return []
    import networkx

    return sorted(
        (
            ordered(loop)
            for loop in networkx.strongly_connected_components(networkx.DiGraph(inner))
            if len(loop) > 1
        ),
        key=lambda loop: loop[0].iri,
    )


def loop_axioms(ontology: Ontology, loop: list[m.Class]) -> list[m.LogicalAxiom]:
    members = set(loop)
    about = dict.fromkeys(axiom for cls in loop for axiom in ontology.mentions[cls])
    return [axiom for axiom in about if any(members.issuperset(link) for link in told_superclasses(axiom))]


def cycles(ontology: Ontology) -> Iterator[Problem]:
    for loop in loops(ontology):
        evidence = f"{quoted(ontology, loop)} are below each other in a circle, which makes them one class."
        yield Problem("cycle", _SEVERITY["loop"], loop[0], evidence, loop_axioms(ontology, loop), loop[1:])


def inferred_equivalences(ontology: Ontology, among: frozenset[m.Class] | None = None) -> Iterator[Problem]:
    looped = {cls for loop in loops(ontology) for cls in loop}
    if ontology.is_thesaurus or (classification := classify_among(ontology, among)).consistent is False:
        return
    explained = 0
    for equivalents in classification.equivalences:
        named = [cls for cls in ordered(equivalents) if not is_builtin(cls.iri)]
        own = [cls for cls in named if cls in own_classes(ontology)]
        if not own or looped.intersection(named):
            continue
        own.sort(key=lambda cls: not is_defined(ontology, cls))  # Its definition is the place to look.
        stated = stated_equivalents(ontology, own[0])
        if others := [cls for cls in named if cls not in stated]:
            both = m.EquivalentClasses(frozenset((own[0], others[0])))
            explained += 1
            found = justify(ontology, both, 1, among=close_by) if explained <= _MOST_EXPLAINED else []
            if not found and explained <= _MOST_EXPLAINED and has_assertions(ontology):
                found = justify(ontology, both, 1)
            if not found and explained <= _MOST_BEYOND_EL:
                found = explain(ontology, both, 1, seconds=REASONER_SECONDS).justifications
            evidence = (
                f"{quoted(ontology, [own[0], *others])} are equivalent by inference, which no axiom says."
            )
            yield Problem(
                "cycle", _SEVERITY["equivalence"], own[0], evidence, found[0] if found else [], others
            )


def is_defined(ontology: Ontology, cls: m.Class) -> bool:
    """Whether an axiom says what the class is equivalent to."""
    return any(
        type(each) is m.EquivalentClasses and cls in each.operands for each in ontology.mentions.get(cls, ())
    )


def redundant_parents(ontology: Ontology) -> Iterator[Problem]:
    """Stated parents that are also ancestors of another parent."""
    hierarchy = ontology.hierarchy
    for cls in (each for each in own_classes(ontology) if len(hierarchy.parents(each)) > 1):
        above = {parent: set(hierarchy.ancestors(parent)) for parent in hierarchy.parents(cls)}
        for parent in above:
            axiom, name = m.SubClassOf(cls, parent), partial(quoted, ontology)
            closer = [
                p for p in above if parent in above[p] and cls not in above[p] and p not in above[parent]
            ]
            if closer and parent_axioms(ontology, cls, parent) == [axiom]:
                evidence = f"Its parent {name(closer[:1])} is already below its parent {name([parent])}."
                fix = Fix(f"Remove the redundant parent {name([parent])}", exchange([axiom]))
                yield Problem("redundant", _SEVERITY["redundant"], cls, evidence, [axiom], [parent], fix=fix)


def live_alternative_ids(ontology: Ontology) -> Iterator[Problem]:
    """Classes in use whose id another term lists as an alternative id, which in OBO retires them."""
    vocabulary = ontology.vocabulary
    for claim in (
        each for prop in vocabulary.properties.alternative_ids for each in vocabulary.assertions.of(prop)
    ):
        cls = m.Class(vocabulary.expand_curie(vocabulary.value_text(claim.value)) or "")
        is_live = (
            cls.iri in vocabulary.labels and cls.iri not in vocabulary.obsolete and ontology.mentions.get(cls)
        )
        if is_live and claim not in imported_axioms(ontology):
            claimant = m.Class(str(claim.subject))
            evidence = f"It is in use, yet {quoted(ontology, [claimant])} lists its id as an alternative id."
            # Where they share a name, the id may record a merge that left the old class behind.
            was_merged = claimant != cls and is_called_as(ontology, cls, claimant)
            fix = None if was_merged else Fix("Remove that alternative id", exchange([claim]))
            yield Problem(
                "obsolete_use", _SEVERITY["alternative id"], cls, evidence, [claim], [claimant], fix=fix
            )
