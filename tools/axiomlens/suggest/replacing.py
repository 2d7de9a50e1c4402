"""Ending the uses of an obsolete class, without leaving any class an orphan."""

from collections.abc import Iterator, Sequence

from axiomlens.edit.rewiring import says_nothing, with_iri, without
from axiomlens.edit.schema import Edit
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import imported_axioms
from axiomlens.quality.problem import exchange, quoted
from axiomlens.runtime.iterables import reach
from axiomlens.suggest.edits import move
from axiomlens.suggest.repair import RANKS, Repair


def replacements(ontology: Ontology, cls: m.Class, notes: list[str]) -> Iterator[Repair]:
    """Repairs for the obsolete classes in this one's axioms, or for all uses of this one if it is obsolete."""
    obsolete = ontology.vocabulary.obsolete
    editable = [axiom for axiom in ontology.mentions.get(cls, ()) if axiom not in imported_axioms(ontology)]
    uses = [axiom for axiom in editable if getattr(home(axiom), "iri", "") not in obsolete]
    used = ordered({each for axiom in uses for each in signature(axiom) if each.iri in obsolete})
    for old in (
        each for each in used if isinstance(each, m.Class) and (each == cls or cls.iri not in obsolete)
    ):
        yield from _replacements(
            ontology, cls, old, [axiom for axiom in uses if old in signature(axiom)], notes
        )


def _replacements(
    ontology: Ontology, cls: m.Class, old: m.Class, uses: Sequence[m.LogicalAxiom], notes: list[str]
) -> Iterator[Repair]:
    vocabulary, name = ontology.vocabulary, quoted(ontology, [old])
    stated, parents = vocabulary.replacements(old.iri), _live_parents(ontology, old)
    link = "is replaced by this" if stated else "names this as one to consider"
    options = [([m.Class(iri)], link) for iri in stated or vocabulary.considered.get(old.iri, [])]
    # A parent would change its meaning.
    is_defining = any(isinstance(axiom, m.EquivalentClasses) for axiom in uses)
    options += [(parents, "was under this")] if parents and not is_defining else []
    for new, why in options:
        if all(each in ontology.mentions and each.iri not in vocabulary.obsolete for each in new):
            edits = [edit for axiom in uses for edit in _restated(axiom, old, new, new is parents)]
            summary = f"Use {quoted(ontology, new)} in place of {name} in {len(uses)} axiom(s)"
            parent = new[0] if old in ontology.hierarchy.parents(cls) else None
            # A term to consider, or one of several replacements, need not hold where the old one did.
            is_sure = new is parents or len(stated) == 1
            evidence = f"{name} is obsolete and {why}."
            yield Repair("replace", RANKS["replacement"], summary, evidence, edits, parent, is_sure=is_sure)
    children = [
        child
        for child in map(home, uses)
        if isinstance(child, m.Class) and child in ontology.hierarchy.children(old)
    ]
    if is_defining:
        notes.append(f"{name} is part of a logical definition, which only an editor can restate without it.")
    elif not (orphans := [child for child in children if set(ontology.hierarchy.parents(child)) <= {old}]):
        summary = f"Take {name} out of the {len(uses)} axiom(s) that use it"
        edits = exchange(uses, [rest for axiom in uses for rest in without(axiom, old.iri, [], False)])
        # A restriction, or a link to a class that has a successor, says something that its removal would lose.
        is_idle = not options and all(_only_files(axiom, old) for axiom in uses)
        yield Repair("remove", RANKS["removal"], summary, f"{name} is obsolete.", edits, is_sure=is_idle)
    elif cls == old and not options:
        notes.append(
            f"It has no replacement and no live parent. Ask where to move {quoted(ontology, orphans)}."
        )


def _only_files(axiom: m.LogicalAxiom, old: m.Class) -> bool:
    """Whether it just puts something under the class, or apart from it."""
    return isinstance(axiom, m.DisjointClasses) or (isinstance(axiom, m.SubClassOf) and axiom.sup == old)


def _live_parents(ontology: Ontology, old: m.Class) -> list[m.Class]:
    """The class's nearest ancestors that are not obsolete."""
    obsolete = ontology.vocabulary.obsolete
    above = reach([old], lambda cls: ontology.hierarchy.parents(cls) if cls.iri in obsolete else ())
    return [each for each in above if each.iri not in obsolete]


def _restated(axiom: m.LogicalAxiom, old: m.Class, new: Sequence[m.Class], are_broader: bool) -> list[Edit]:
    """A parent may stand in for a class only where that weakens the axiom."""
    match axiom:  # A move takes the link's annotations along.
        case m.SubClassOf(m.Class() as child, parent) if parent == old and child not in new:
            return [
                move(child, old, new[0].iri),
                *exchange(add=[m.SubClassOf(child, each) for each in new[1:]]),
            ]
    if are_broader:
        restated = without(axiom, old.iri, [each.iri for each in new], True)
    else:
        restated = [with_iri(axiom, old.iri, new[0].iri)]
    return exchange([axiom], [each for each in restated if not says_nothing(each)])
