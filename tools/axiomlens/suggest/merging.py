"""Making one class of two: duplicates, and classes that are equivalent by inference alone."""

from collections.abc import Iterator, Sequence
from string import digits

from axiomlens.edit.commands import Edit
from axiomlens.logic.queries import inferred_parents
from axiomlens.owl import model as m
from axiomlens.owl.names.words import iri_words, is_opaque
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import imported_axioms, own_classes
from axiomlens.quality.problem import Problem, exchange, quoted, with_id
from axiomlens.quality.problems.duplicates import spelling
from axiomlens.quality.problems.ranking import WORTHWHILE
from axiomlens.quality.problems.structure import stated_equivalents
from axiomlens.suggest.repair import RANKS, Repair

_SAME_LABEL = ("duplicate_label", "recased_label", "variant_label")


def merges(ontology: Ontology, cls: m.Class, problems: Sequence[Problem]) -> Iterator[Repair]:
    """Siblings of one label are likely one class. A shared synonym is more often a slip, and a merge is drastic."""
    for problem in problems:
        one, *others = problem.concept, *problem.related
        is_named_alike = problem.rule in _SAME_LABEL and problem.severity >= WORTHWHILE
        if isinstance(one, m.Class) and (is_named_alike or problem.rule == "synonym_is_label"):
            rank = RANKS["duplicate" if is_named_alike else "possible duplicate"]
            for two in (each for each in others if isinstance(each, m.Class) and cls in (one, each)):
                if _are_peers(ontology, one, two) and not (is_named_alike and _have_other_names(one, two)):
                    yield from _merge(
                        ontology, (one, two), rank, f"{with_id(ontology, one)}: {problem.evidence}"
                    )


def _are_peers(ontology: Ontology, one: m.Class, two: m.Class) -> bool:
    """Whether they are siblings, and neither is below the other. Homonyms are in branches apart."""
    hierarchy = ontology.hierarchy
    are_siblings = not set(hierarchy.parents(one)).isdisjoint(hierarchy.parents(two))
    return are_siblings and one not in hierarchy.ancestors(two) and two not in hierarchy.ancestors(one)


def _have_other_names(one: m.Class, two: m.Class) -> bool:
    """Whether both IRIs are words, and other words, so that one label was likely pasted by mistake."""
    names = [spelling(iri_words(each.iri).rstrip(digits)) for each in (one, two)]
    return not (is_opaque(one.iri) or is_opaque(two.iri)) and names[0] != names[1]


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
