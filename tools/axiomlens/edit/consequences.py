"""The logical check of a change, over the edited file and every root that imports it.

Preview, apply and undo all use it.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from axiomlens.logic.breakage import Breakage, breakage, doubts_after
from axiomlens.logic.change import LogicalChange
from axiomlens.logic.checkable import checkable
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.differences import Differences, differences
from axiomlens.logic.entailment import consistency, consistency_after, explain
from axiomlens.logic.profile import Violation, new_violations
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.messages import first_of_many
from axiomlens.runtime.progress import report

SECONDS = 120.0  # For what the change breaks, and again for the entailments that it gains and loses.
_JUSTIFICATION_SECONDS = 10.0
_MOST_NAMED = 5  # Classes or files, in one sentence.
_MOST_EQUIVALENCES = 3


class Broken(NamedTuple):
    """A newly unsatisfiable class, with the changed snapshot in which it is so."""

    cls: m.Class
    ontology: Ontology


@dataclass
class Consequences(Differences):
    """The differences are those of the edited file. Each refusal ends the sentence "It is refused because"."""

    consistent: bool | None = None
    refusals: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    newly_unsatisfiable: list[Broken] = field(default_factory=list)
    broken_in: Ontology | None = None  # The first changed snapshot that has a new contradiction.

    def contradiction(self) -> list[m.LogicalAxiom]:
        """Axioms of `broken_in` that suffice for that contradiction."""
        if self.broken_in is None:
            return []
        broken = (each.cls for each in self.newly_unsatisfiable if each.ontology is self.broken_in)
        cls = next(broken, m.THING)
        report("explaining the contradiction")
        found = explain(self.broken_in, m.SubClassOf(cls, m.NOTHING), 1, seconds=_JUSTIFICATION_SECONDS)
        return next(iter(found.justifications), [])


class _Closure(NamedTuple):
    """One file with its imports."""

    change: LogicalChange
    after: Ontology

    @classmethod
    def of(cls, before: Ontology, after: Ontology) -> "_Closure":
        return cls(LogicalChange.between(before, after), after)


def consequences(versions: Sequence[tuple[Ontology, Ontology]]) -> Consequences:
    """`versions` are snapshots before and after: first of the edited file, then of each root that imports it."""
    report("checking what the change entails")
    try:
        return _checked(versions)
    except Exception as error:  # With `force`, the files can still be edited.
        return Consequences(refusals=[f"it is unchecked: the check crashed with {error!r}"])


def _checked(versions: Sequence[tuple[Ontology, Ontology]]) -> Consequences:
    closures = list({after.path: _Closure.of(before, after) for before, after in versions}.values())
    edited = closures[0]
    try:
        findings = list(_breakages(closures, Deadline(SECONDS)))
    except TimeoutError:
        return Consequences(refusals=[f"it is unchecked: the check ran out of time after {SECONDS:g} s"])
    consistent = _consistency(edited, findings)
    try:
        found = Differences() if consistent is False else differences(edited.change, Deadline(SECONDS))
        result = Consequences(**vars(found), consistent=consistent)
    except TimeoutError:
        note = "There was no time to list the entailments that are gained and lost."
        result = Consequences(consistent=consistent, notes=[note])
    _record_breakages(result, findings, edited)
    _qualify_consistency(result, findings, closures)
    result.refusals += chain(_loops(closures), _profile_violations(closures))
    named = edited.change.signature
    result.outside.sort(key=lambda axiom: -len(named & signature(axiom)))
    result.notes += _remarks(result, edited)
    return result


def _breakages(closures: list[_Closure], deadline: Deadline) -> Iterator[tuple[Ontology, Breakage]]:
    """A class that is satisfiable in the union of the closures is so in each, so the union is checked first."""
    pending, suspects = [each for each in closures if each.change.added], None
    if len(pending) > 1:
        together = doubts_after(_merged(pending), deadline.within(deadline.left / 2))
        if not (suspects := together.classes):
            yield from ((after, Breakage([], [], [], has_model=together.has_model)) for _, after in pending)
            return
    among = None if suspects is None or m.THING in suspects else suspects
    checked = {each.after.path for each in pending}
    for change, after in pending:
        found = breakage(change, deadline, among)
        yield after, found
        if found.already_unsatisfiable:  # The fault may be new to a file in between.
            old = {source.path for source in change.before.sources}
            for path in after.layout.links.get(after.path, {}).values():
                if path in old and path not in checked:
                    checked.add(path)
                    pending.append(_Closure.of(change.before.closure_of(path), after.closure_of(path)))


def _merged(closures: Sequence[_Closure]) -> LogicalChange:
    """One change to the union of the closures."""
    before = Ontology.of(chain.from_iterable(each.change.before.logical_axioms for each in closures))
    added = dict.fromkeys(axiom for each in closures for axiom in each.change.added)
    removed = {axiom for each in closures for axiom in each.change.removed}
    gone = [axiom for axiom in removed if not any(each.after.holds(axiom) for each in closures)]
    return LogicalChange(before, list(added), gone)


def _record_breakages(
    result: Consequences, findings: list[tuple[Ontology, Breakage]], edited: _Closure
) -> None:
    """Each class is reported once, in the smallest closure in which it breaks."""
    reported: set[m.Class] = set()
    named = edited.change.signature
    smallest_first = sorted(findings, key=lambda each: (each[0] is not edited.after, len(each[0].sources)))
    for after, found in smallest_first:
        where = "" if after is edited.after else f" in {after.path.name}"
        broken = [cls for cls in found.unsatisfiable if cls not in reported]
        broken.sort(key=lambda cls: cls not in named)
        reported.update(broken)
        if broken and result.broken_in is None:
            result.broken_in = after
        if m.THING in broken:
            result.refusals.append(f"it makes {after.path.name if where else 'the ontology'} inconsistent")
        elif broken:
            result.newly_unsatisfiable += [Broken(cls, after) for cls in broken]
            result.refusals.append(f"it makes {_listed(after, broken)} unsatisfiable{where}")
    for after, found in findings:
        if found.undecided and not result.refusals:
            subject = (
                "the ontology is still consistent"
                if m.THING in found.undecided
                else f"{_listed(after, found.undecided)} can still have instances"
            )
            where = "" if after is edited.after else f" in {after.path.name}"
            result.refusals.append(f"the reasoners can't tell whether {subject}{where}: {found.reason}")


def _consistency(edited: _Closure, findings: list[tuple[Ontology, Breakage]]) -> bool | None:
    """That of the edited file with its imports, or False if the change makes an importer inconsistent."""
    if any(m.THING in found.unsatisfiable for _, found in findings):
        return False
    has_model = any(after is edited.after and found.has_model for after, found in findings)
    return has_model or consistency_after(edited.change)


def _qualify_consistency(
    result: Consequences, findings: list[tuple[Ontology, Breakage]], closures: list[_Closure]
) -> None:
    """Claim no more than was checked, and say what was not."""
    already = [each.path.name for each, found in findings if m.THING in found.already_unsatisfiable]
    if result.consistent is False:
        if consistency(closures[0].change.before) is False:
            result.notes.append(
                "The ontology is inconsistent both before and after, so no entailments are compared."
            )
        return
    if already:
        result.notes.append(
            f"Inconsistent already, and so not checked: {first_of_many(already, _MOST_NAMED)}."
        )
    edited, *importers = (each.after for each in closures)
    if result.consistent is None or any(m.THING in found.undecided for _, found in findings):
        result.consistent = None
        result.notes.append("Consistency is unknown: the reasoners can't tell.")
    elif gap := _gap(edited, ()):
        result.consistent = None
        result.notes.append(f"Consistency is unknown: {gap}. All that was loaded has been checked.")
    seen = {source.path for source in edited.sources}
    if gaps := [(each.path.name, gap) for each in importers if (gap := _gap(each, seen))]:
        names = first_of_many([name for name, _ in gaps], _MOST_NAMED)
        result.notes.append(f"Importers that could be checked only in part: {names} ({gaps[0][1]}).")


def _gap(ontology: Ontology, known: Collection[Path]) -> str | None:
    """The first import that is missing or logical content that could not be read, outside the `known` files."""
    sources = [source for source in ontology.sources if source.path not in known]
    missing = {
        iri: each.path.name for each in reversed(sources) for iri in ontology.layout.missing([each.path])
    }
    for iri in (each for each in ontology.missing_imports if each in missing or not known):
        more = f", and {len(missing) - 1} more are missing" if len(missing) > 1 else ""
        return f"{missing.get(iri, ontology.path.name)} imports <{iri}>, which was not found{more}"
    unread = (each.path.name for each in sources if any(part.matters for part in each.document.unread))
    return next((f"parts of {name} could not be read" for name in unread), None)


def _loops(closures: list[_Closure]) -> Iterator[str]:
    """The first class that the change puts under a descendant of its own."""
    for change, after in closures:
        for sub, sup in chain.from_iterable(map(told_superclasses, change.added)):
            has_children = after.hierarchy.children(sub)
            if has_children and type(sup) is m.Class and sub in after.hierarchy.ancestors(sup):
                below, above = (_listed(after, [cls]) for cls in (sub, sup))
                yield f"it puts {below} under its own descendant {above}, which makes them one class"
                return


def _profile_violations(closures: list[_Closure]) -> Iterator[str]:
    """The first violation of each rule."""
    reported = set()
    for number, (change, after) in enumerate(closures):
        for violation in new_violations(change.before, after, change.added):
            if violation.rule not in reported and not _is_obo_reference(after, violation):
                reported.add(violation.rule)
                yield f"it takes {after.path.name if number else 'the ontology'} out of OWL 2 DL: {violation.message}"


def _is_obo_reference(ontology: Ontology, violation: Violation) -> bool:
    """OBO names a class of another file by its id alone. Only an empty stanza could declare it."""
    entity = violation.entity
    if violation.rule != "undeclared_entity" or not isinstance(entity, m.Class):
        return False
    documents = (source.document for source in ontology.sources if source.syntax is Syntax.OBO)
    return any(violation.axiom in map(m.bare, document.statements) for document in documents)


def _remarks(found: Differences, edited: _Closure) -> Iterator[str]:
    change, after = edited
    if change.added and (left_out := checkable(change.before).left_out):
        yield f"The check left out {left_out} axiom(s) about data that OWL 2 gives no meaning."
    for one, other in found.newly_equivalent[:_MOST_EQUIVALENCES]:
        yield f"It makes {_listed(after, [one])} and {_listed(after, [other])} equivalent."
    if found.only_in_el:
        yield (
            f"For {found.only_in_el} of the classes that it affects, the entailments gained and lost were compared "
            f"without {len(found.outside)} axiom(s) beyond OWL 2 EL."
        )


def _listed(ontology: Ontology, classes: Sequence[m.Class]) -> str:
    return first_of_many([repr(ontology.vocabulary.label(cls.iri)) for cls in classes], _MOST_NAMED)
