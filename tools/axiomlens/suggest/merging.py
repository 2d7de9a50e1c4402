"""Putting one class in the place of another: a duplicate, or one that is obsolete."""

from collections.abc import Iterable, Iterator

from axiomlens.logic.queries import inferred_parents
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.signature import rewrite, signature
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import imported_axioms, own_classes
from axiomlens.quality.problem import quoted, with_id
from axiomlens.quality.problems import detect
from axiomlens.quality.problems.structure import live_alternative_ids, stated_equivalents
from axiomlens.suggest.repair import Repair
from axiomlens.suggest.wording import retirement


def merges(ontology: Ontology, cls: m.Class) -> Iterator[Repair]:
    for problem in detect(ontology, ["duplicate"]):
        if problem.concept and cls in (problem.concept, *problem.related):
            pair = m.Class(problem.concept.iri), m.Class(problem.related[0].iri)
            yield from _merge(
                ontology, pair, problem.severity, f"{with_id(ontology, pair[0])}: {problem.evidence}"
            )


def obsolete_in(ontology: Ontology, axiom: m.LogicalAxiom) -> list[m.Entity]:
    return ordered(each for each in signature(axiom) if each.iri in ontology.vocabulary.obsolete)


def id_claims(ontology: Ontology, cls: m.Class) -> list[m.Axiom]:
    return [axiom for each in live_alternative_ids(ontology) if each.concept == cls for axiom in each.axioms]


def equivalences(ontology: Ontology, cls: m.Class) -> Iterator[Repair]:
    """For a defined class that is equivalent to another by inference alone."""
    if not any(
        type(each) is m.EquivalentClasses and cls in each.operands for each in ontology.mentions.get(cls, ())
    ):
        return
    meant = {*stated_equivalents(ontology, cls), *ontology.hierarchy.ancestors(cls), m.THING, m.NOTHING}
    for other in (each for each in inferred_parents(ontology, cls).equivalents if each not in meant):
        both = m.EquivalentClasses(frozenset((cls, other)))
        evidence = (
            "They are equivalent by inference. If they should differ, explain shows the axioms to change."
        )
        yield Repair(
            "state", 0.81, f"State that {quoted(ontology, [cls, other])} are equivalent", evidence, [both]
        )
        yield from _merge(ontology, (cls, other), 0.8, evidence)


def _merge(ontology: Ontology, pair: Iterable[m.Class], rank: float, evidence: str) -> Iterator[Repair]:
    """The class with more to lose stays, and so does one that is not this file's to retire."""
    own = own_classes(ontology)
    new, old = sorted(
        pair,
        key=lambda c: (
            c in own,
            -len(ontology.mentions[c]),
            c.iri not in ontology.vocabulary.definitions,
            c.iri,
        ),
    )
    if old in own and imported_axioms(ontology).isdisjoint(ontology.mentions[old]):
        notes, stale = retirement(ontology, old, new)
        add = [*_restated(ontology, ontology.mentions[old], old, new), *notes]
        summary = f"Merge {with_id(ontology, old)} into {with_id(ontology, new)}, and make it obsolete"
        yield Repair("merge", rank, summary, evidence, add, [*ontology.mentions[old], *stale])


def replacements(ontology: Ontology, cls: m.Class) -> Iterator[Repair]:
    """For the obsolete classes in this one's axioms, or for all uses of this one if it is obsolete."""
    vocabulary = ontology.vocabulary
    editable = [axiom for axiom in ontology.mentions.get(cls, ()) if axiom not in imported_axioms(ontology)]
    used = (each for axiom in editable for each in obsolete_in(ontology, axiom) if isinstance(each, m.Class))
    for old in [cls] if cls.iri in vocabulary.obsolete or id_claims(ontology, cls) else dict.fromkeys(used):
        if claims := id_claims(ontology, old):
            summary = f"Stop listing the id of {with_id(ontology, old)} as another term's alternative id"
            yield Repair("remove", 0.86, summary, "It has a name and axioms of its own.", remove=claims)
            continue
        axioms = [axiom for axiom in editable if old in obsolete_in(ontology, axiom)]
        name, stated = quoted(ontology, [old]), vocabulary.replacements(old.iri)
        for iri in (stated or vocabulary.considered.get(old.iri, [])) if axioms else ():
            if (new := m.Class(iri)) in ontology.mentions and iri not in vocabulary.obsolete:
                uses = [each for each in axioms if not (type(each) is m.SubClassOf and each.sub == old)]
                summary = f"Use {quoted(ontology, [new])} in place of {name} in {len(axioms)} axiom(s)"
                evidence = f"{name} is obsolete and names this as {'its replacement' if stated else 'one to consider'}."
                parent = new if m.SubClassOf(cls, old) in axioms else None
                yield Repair(
                    "replace", 0.85, summary, evidence, _restated(ontology, uses, old, new), axioms, parent
                )
        if axioms:
            summary = f"Remove the {len(axioms)} axiom(s) that use {name}"
            yield Repair("remove", 0.4 if stated else 0.48, summary, f"{name} is obsolete.", remove=axioms)


def _restated(ontology: Ontology, axioms: Iterable[m.Axiom], old: m.Class, new: m.Class) -> list[m.Axiom]:
    restated = dict.fromkeys(rewrite(axiom, lambda node: new if node == old else None) for axiom in axioms)
    above = {new, *ontology.hierarchy.ancestors(new)}
    return [axiom for axiom in restated if not ontology.holds(axiom) and not _is_idle(axiom, new, above)]


def _is_idle(axiom: m.Axiom, new: m.Class, above: set[m.Class]) -> bool:
    match axiom:
        case m.SubClassOf(sub, sup):
            return sub == new and sup in above
        case m.EquivalentClasses(operands):
            return len(operands) == 1
    return False
