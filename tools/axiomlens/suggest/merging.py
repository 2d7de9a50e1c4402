"""Making one class of two: duplicates, and classes that are equivalent by inference alone."""

from collections.abc import Iterator, Sequence
from string import digits

from axiomlens.edit.schema import Edit
from axiomlens.logic.queries import inferred_parents
from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.names.words import iri_words, is_opaque
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import imported_axioms, own_classes, own_iris
from axiomlens.quality.problem import WORTHWHILE, Problem, exchange, quoted, stated_equivalents, with_id
from axiomlens.quality.problems.duplicates import (
    are_in_line,
    are_siblings,
    differ_in_number,
    is_called_as,
    sign_of_sameness,
    spelling,
)
from axiomlens.quality.problems.structure import is_defined
from axiomlens.suggest.repair import RANKS, Repair

_SAME_LABEL = ("duplicate_label", "recased_label", "variant_label")


def merges(
    ontology: Ontology, cls: m.Class, problems: Sequence[Problem], only_sure: bool
) -> Iterator[Repair]:
    """Siblings of one label are likely one class. A shared synonym is more often a slip, and a merge is drastic."""
    for problem in (each for each in problems if each.rule in (*_SAME_LABEL, "synonym_is_label")):
        one = problem.concept
        for two in problem.related:
            if isinstance(one, m.Class) and isinstance(two, m.Class) and cls in (one, two):
                is_firm = problem.rule in _SAME_LABEL and problem.severity >= WORTHWHILE
                is_sure = is_firm and _nothing_parts(ontology, one, two)
                are_peers = are_siblings(ontology, one, two) and not are_in_line(ontology, one, two)
                if are_peers and (is_firm or problem.rule not in _SAME_LABEL):
                    rank = RANKS["duplicate" if is_sure else "possible duplicate"]
                    evidence = f"{with_id(ontology, one)}: {problem.evidence}"
                    is_open = is_firm or only_sure or bool(sign_of_sameness(ontology, one, two))
                    for repair in _merge(ontology, (one, two), rank, evidence):
                        yield repair._replace(is_sure=is_sure or not is_open)


def _nothing_parts(ontology: Ontology, one: m.Class, two: m.Class) -> bool:
    """Whether the definitions, IRIs, number and axioms of two namesakes agree with their being one class."""
    vocabulary = ontology.vocabulary
    texts = {spelling(text) for each in (one, two) if (text := vocabulary.definitions.get(each.iri))}
    # Where the IRIs are other words, one label was likely pasted by mistake.
    names = {spelling(iri_words(each.iri).rstrip(digits)) for each in (one, two) if not is_opaque(each.iri)}
    first, second = vocabulary.label(one.iri), vocabulary.label(two.iri)
    is_plural = differ_in_number(first, second) and len(first.split()) == len(second.split())
    return len(texts) < 2 and len(names) < 2 and not is_plural and not _say_otherwise(ontology, one, two)


def _say_otherwise(ontology: Ontology, one: m.Class, two: m.Class) -> bool:
    """Whether each has a superclass, a cross-reference or a value of the project's own that the other lacks."""
    telling = {well_known.XREF, *own_iris(ontology)}

    def facts(cls: m.Class) -> set[object]:
        above = (e.sup for e in ontology.mentions[cls] if isinstance(e, m.SubClassOf) and e.sub == cls)
        stated = map(m.bare, ontology.annotations.get(cls.iri, ()))
        values = (e for e in stated if isinstance(e, m.AnnotationAssertion) and e.property.iri in telling)
        return {*above, *((each.property, each.value) for each in values)}

    own, theirs = facts(one), facts(two)
    return bool(own - theirs and theirs - own)


def unmeant_equivalents(ontology: Ontology, cls: m.Class) -> list[m.Class]:
    """The classes that a defined class is equivalent to by inference alone."""
    if not is_defined(ontology, cls):
        return []
    meant = {*stated_equivalents(ontology, cls), m.THING, m.NOTHING}
    return [each for each in inferred_parents(ontology, cls).equivalents if each not in meant]


def equivalences(ontology: Ontology, cls: m.Class, others: Sequence[m.Class]) -> Iterator[Repair]:
    """Repairs that accept an equivalence. They are sure only where a name, too, shows the two to be one."""
    evidence = "They are equivalent by inference. If they should differ, explain shows the axioms to change."
    for other in (each for each in others if not are_in_line(ontology, cls, each)):
        is_sure = is_defined(ontology, other) and is_called_as(ontology, cls, other)
        summary = f"State that {quoted(ontology, [cls, other])} are equivalent"
        edits = exchange(add=[m.EquivalentClasses(frozenset((cls, other)))])
        yield Repair("state", RANKS["equivalence"], summary, evidence, edits, is_sure=is_sure)
        for repair in _merge(ontology, (cls, other), RANKS["duplicate"], evidence):
            yield repair._replace(is_sure=is_sure)


def _merge(ontology: Ontology, pair: Sequence[m.Class], rank: float, evidence: str) -> Iterator[Repair]:
    """The class with more to lose stays, and so does one that is not this project's to retire."""
    own, defined = own_classes(ontology), ontology.vocabulary.definitions

    def weakness(cls: m.Class) -> tuple[bool, bool, int, bool, str]:
        is_blank = defined.get(cls.iri) == ""  # That would keep the other's definition from being taken over.
        return cls in own, is_blank, -len(ontology.mentions[cls]), cls.iri not in defined, cls.iri

    new, old = sorted(pair, key=weakness)
    if old in own and imported_axioms(ontology).isdisjoint(ontology.mentions[old]):
        summary = f"Merge {with_id(ontology, old)} into {with_id(ontology, new)}"
        yield Repair(
            "merge", rank, summary, evidence, [Edit(action="merge", concept=old.iri, target=new.iri)]
        )
