"""The logical check of a change, over the edited file and every root that imports it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from axiomlens.logic.entailment import explain
from axiomlens.logic.impact import Impact, impact
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.progress import report

_JUSTIFICATION_SECONDS = 5


class Broken(NamedTuple):
    """A newly unsatisfiable class, with the changed snapshot in which it is so."""

    cls: m.Class
    ontology: Ontology


@dataclass
class Consequences:
    """What a change does. Each refusal ends the sentence "It is refused because ..."."""

    consistent: bool | None = None
    refusals: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    newly_unsatisfiable: list[Broken] = field(default_factory=list)
    newly_satisfiable: list[m.Class] = field(default_factory=list)
    gained: list[m.SubClassOf] = field(default_factory=list)
    lost: list[m.SubClassOf] = field(default_factory=list)
    gained_total: int = 0
    lost_total: int = 0
    outside: list[m.LogicalAxiom] = field(default_factory=list)
    broken_in: Ontology | None = None

    def contradiction(self) -> list[m.LogicalAxiom]:
        """Axioms of `broken_in` that suffice for the first contradiction that the change brings."""
        if self.broken_in is None:
            return []
        cls = next(
            (each.cls for each in self.newly_unsatisfiable if each.ontology is self.broken_in), m.THING
        )
        report("explaining the contradiction")
        found = explain(self.broken_in, m.SubClassOf(cls, m.NOTHING), 1, seconds=_JUSTIFICATION_SECONDS)
        return next(iter(found.justifications), [])


def consequences(versions: Sequence[tuple[Ontology, Ontology]]) -> Consequences:
    """`versions` are snapshots before and after: first of the edited file, then of each root that imports it."""
    result = Consequences()
    report("checking what the change entails")
    for number, (before, after) in enumerate(versions):
        added = [axiom for axiom in after.logical_axioms if not before.holds(axiom)]
        removed = [axiom for axiom in before.logical_axioms if not after.holds(axiom)]
        found = impact(before, added, removed)
        if not number:
            result.consistent, result.newly_satisfiable = found.consistent_after, found.newly_satisfiable
            result.gained, result.gained_total = found.gained, found.gained_total
            result.lost, result.lost_total = found.lost, found.lost_total
            result.outside = found.outside
        elif result.consistent is not False and not found.consistent_after:
            result.consistent = found.consistent_after
        known = {each.cls for each in result.newly_unsatisfiable}
        result.newly_unsatisfiable += [Broken(c, after) for c in found.newly_unsatisfiable if c not in known]
        if found.breaks and result.broken_in is None:
            result.broken_in = after
        result.refusals += _refusals(found, after, added, f" in {after.path.name}" if number else "")
    if result.consistent and any(after.missing_imports for _, after in versions):
        result.consistent = None
        result.notes.append("Consistency is unknown, because an import is missing.")
    return result


def _refusals(found: Impact, after: Ontology, added: Sequence[m.LogicalAxiom], where: str) -> Iterator[str]:
    label = after.vocabulary.label
    if found.consistent_after is False and found.consistent_before is not False:
        yield f"it makes the ontology{where} inconsistent"
    elif classes := found.newly_unsatisfiable:
        more = f" and {len(classes) - 5} more" if len(classes) > 5 else ""
        yield f"it makes {', '.join(repr(label(cls.iri)) for cls in classes[:5])}{more} unsatisfiable{where}"
    for sub, sup in (pair for axiom in added for pair in told_superclasses(axiom)):
        if isinstance(sup, m.Class) and sub in after.hierarchy.ancestors(sup):
            yield f"it puts {label(sub.iri)!r} under its own descendant {label(sup.iri)!r}, which makes them one class"
            break
    if found.failure and found.adds:
        yield f"it is unchecked: {found.failure}"
    elif found.untested and not found.breaks:
        yield f"it is checked only within OWL EL for {found.untested} of the classes that it affects"
