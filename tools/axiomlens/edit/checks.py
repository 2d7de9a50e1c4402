"""What a change does to the ontology's meaning and scores, and why it would be refused."""

from collections.abc import Iterator
from pathlib import Path

from axiomlens.edit.change import Change, logical_effect
from axiomlens.logic.entailment import explain
from axiomlens.logic.impact import Impact, impact
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.odk import edit_source
from axiomlens.runtime.progress import report

CHECK_SECONDS = 120
_CAUSE_SECONDS = 5


def check(ontology: Ontology, change: Change) -> Impact:
    add, remove = logical_effect(ontology, change)
    report("checking what the change entails")
    try:
        return impact(ontology, add, remove, seconds=CHECK_SECONDS)
    except Exception as error:  # With `force`, the file can still be edited.
        return Impact(adds=bool(add), failure=f"the check crashed with {error!r}")


def objections(found: Impact, after: Ontology, change: Change) -> list[str]:
    """Each ends the sentence "It is refused because ..."."""
    reasons = []
    if found.consistent_after is False and found.consistent_before is not False:
        reasons.append("it makes the ontology inconsistent")
    elif classes := found.newly_unsatisfiable:
        names = ", ".join(repr(after.vocabulary.label(cls.iri)) for cls in classes[:5])
        more = f" and {len(classes) - 5} more" if len(classes) > 5 else ""
        reasons.append(f"it makes {names}{more} unsatisfiable")
    if loop := next(_closed_loops(after, change), None):
        below, above = (repr(after.vocabulary.label(cls.iri)) for cls in loop)
        reasons.append(f"it puts {below} under its own descendant {above}, which makes them one class")
    if found.failure and found.adds:
        reasons.append(f"it is unchecked: {found.failure}")
    elif found.untested and not found.breaks:
        classes_left = f"{found.untested} of the classes that it affects"
        reasons.append(f"it is checked only within OWL EL for {classes_left}, as {found.shortfall}")
    return reasons


def _closed_loops(after: Ontology, change: Change) -> Iterator[tuple[m.Class, m.Class]]:
    for axiom in map(m.bare, change.add):
        for sub, sup in told_superclasses(axiom):
            if isinstance(sup, m.Class) and sub in after.hierarchy.ancestors(sup):
                yield sub, sup


def cause(found: Impact, after: Ontology) -> list[m.LogicalAxiom]:
    """Axioms that suffice for the change's first contradiction. `explain` can't be asked until it is applied."""
    if not found.breaks:
        return []
    cls = found.newly_unsatisfiable[0] if found.newly_unsatisfiable else m.THING
    report("explaining the contradiction")
    return next(
        iter(explain(after, m.SubClassOf(cls, m.NOTHING), 1, seconds=_CAUSE_SECONDS).justifications), []
    )


def generated_file(path: Path) -> list[str]:
    """The objection to editing a release file, if this is one."""
    source = edit_source(path)
    return [f"the next ODK build overwrites {path.name}: make the change in {source}"] if source else []
