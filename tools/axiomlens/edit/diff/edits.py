"""The highest-level edits that turn one version of an ontology into another.

Each guess is compiled as a real edit would be. It is kept if it brings the earlier version closer to the later
one, and what no guess explains becomes `add` or `remove`. So the edits are right whatever the conventions are.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from axiomlens.edit.annotation_properties import WELL_KNOWN
from axiomlens.edit.diff import entities
from axiomlens.edit.diff.guesses import Guesser, edit
from axiomlens.edit.diff.obo_implied import drop_implied, drop_stubs
from axiomlens.edit.diff.remaining import Effect, Pending, Remaining
from axiomlens.edit.diff.statements import FileDifference
from axiomlens.edit.diff.trial import Trial
from axiomlens.edit.header import ONTOLOGY_IRI, THIS_ONTOLOGY
from axiomlens.edit.schema import Action, Edit
from axiomlens.edit.statements import Stated, Subject, subject_of
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.progress import report

MAX_STATEMENTS = 250_000  # That differ. Explaining so many takes about a minute.


class DiffEdit(NamedTuple):
    """An edit, with the statements that it adds and removes."""

    edit: Edit
    effect: Effect


def edits_between(before: Ontology, after: Ontology, files: Sequence[FileDifference]) -> list[DiffEdit]:
    """`files` is the stated difference of the two."""
    count = sum(len(each.added) + len(each.removed) for each in files)
    if count > MAX_STATEMENTS:
        raise AxiomlensError(
            f"The two differ in {count:,} statements, and the limit is {MAX_STATEMENTS:,}. "
            "Check that they are versions of one ontology, or compare nearer versions."
        )
    if not count:
        return []
    with gc_paused():
        return _Search(before, after, files).run()


class _Search:
    """Tries guesses, and keeps some. A `wording` is one way to write a guess as an `Edit`."""

    def __init__(self, before: Ontology, after: Ontology, files: Sequence[FileDifference]) -> None:
        self._before, self._after, self._files = before, after, files
        self._remaining = Remaining(Pending(), Pending())
        pairs = ((file.before.path, {file.before.syntax, file.after.syntax}) for file in files)
        self._converted = {path for path, both in pairs if len(both) > 1 and Syntax.OBO in both}
        for file in files:
            for pending, statements in zip(self._remaining, (file.added, file.removed), strict=True):
                for statement in statements:
                    if self._counts(stated := Stated(file.before.path, statement)):
                        pending.add(stated)
            if file.before.syntax is Syntax.OBO:
                drop_stubs(before, after, file, self._remaining)
        self._trial, self._guesser = Trial(before), Guesser(before, after, self._remaining)
        self._steps: list[DiffEdit] = []

    def run(self) -> list[DiffEdit]:
        """New ids come first, so that later edits can name them. Retirements come before the axioms that they alter."""
        self._name_ontology()
        self._mend([THIS_ONTOLOGY])
        for old, new in entities.changed_ids(self._before, self._after, self._remaining):
            self._keep_best([edit("change_id", concept=self._guesser.id(old), id=self._guesser.id(new))])
        created = entities.only_in(self._after, self._before, self._remaining.to_add)
        for entity in entities.parents_first(created, self._remaining.to_add):
            self._keep_best(self._guesser.creations(entity), self._remaining.to_add.about(entity.iri))
        for iri, wordings in self._retirements():
            self._retire(iri, wordings)
        self._drop_implied()
        self._mend([each for each in self._remaining.subjects() if each not in WELL_KNOWN])
        for iri, wordings in self._deletions(well_known=True):
            self._retire(iri, wordings)
        self._mend([each for each in self._remaining.subjects() if each in WELL_KNOWN])
        self._list_the_rest(with_declarations=False)
        self._finish()
        self._drop_implied()
        self._list_the_rest(with_declarations=True)
        return self._steps

    def _counts(self, stated: Stated) -> bool:
        """What comes with OBO's stanzas and tags is no difference from another syntax."""
        return stated.path not in self._converted or not syntaxes.is_bookkeeping(stated.statement, Syntax.OBO)

    def _finish(self) -> None:
        """Account for the declarations that the edits bring along, except those that a newly imported file has."""
        added, removed = self._trial.finish()
        known = {self._after.path, *(source.path for source in self._before.sources)}
        known.update(file.after.path for file in self._files)
        new = (source.document for source in self._after.sources if source.path not in known)
        imported = (statement for document in new for statement in document.statements)
        needless = set(map(m.Declaration, signature(*imported))) if added else set()
        self._remaining.record(Effect([each for each in added if each.statement not in needless], removed))

    def _name_ontology(self) -> None:
        for file in self._files:
            old, new = file.before.document.iri, file.after.document.iri
            if new and not (file.before.digest or file.before.document.statements):
                named = m.AnnotationAssertion(ONTOLOGY_IRI, THIS_ONTOLOGY, new)
                self._keep(edit("start", id=new), Effect([Stated(file.before.path, named)]))
            elif old and new and old != new:
                self._keep_exact([edit("change_id", concept=old, id=new)])

    def _retirements(self) -> Iterator[tuple[str, list[Edit]]]:
        before, after, name = self._before.vocabulary, self._after.vocabulary, self._guesser.id
        for iri in self._remaining.to_add.subjects():
            if isinstance(iri, str) and iri in after.obsolete and iri not in before.obsolete:
                targets = [name(each) for each in after.replacements(iri)[:1]]
                actions: tuple[Action, ...] = ("obsolete", "merge")
                replaced = [edit(each, concept=name(iri), target=to) for to in targets for each in actions]
                yield iri, [*replaced, edit("obsolete", concept=name(iri))]
        yield from self._deletions(well_known=False)

    def _deletions(self, well_known: bool) -> Iterator[tuple[str, list[Edit]]]:
        """A usual annotation property goes because its last use did, so deleting it must not stand for that edit."""
        for entity in entities.only_in(self._before, self._after, self._remaining.to_remove):
            if (entity.iri in WELL_KNOWN) == well_known:
                yield entity.iri, [edit("delete", concept=self._guesser.id(entity.iri))]

    def _retire(self, iri: str, wordings: list[Edit]) -> None:
        """If the curator gave the term's children other parents than the edit would, those moves come first."""
        if effect := self._run(wordings[0]):
            unwanted = self._remaining.unwanted(effect)
            if len(wordings) == 1 and any(effect) and not unwanted:
                self._keep(wordings[0], effect)
                return
            self._trial.undo()
            others = dict.fromkeys(subject_of(each.statement) for each in unwanted)
            self._mend([each for each in others if each != iri], only_moves=True)
        self._keep_best(wordings, least_gain=0)

    def _mend(self, subjects: Sequence[Subject], only_moves: bool = False) -> None:
        """Explain the statements about these subjects one by one, with edits that do nothing else."""
        for done, iri in enumerate(each for each in subjects if isinstance(each, str)):
            if not only_moves:
                report("explaining the differences", done, len(subjects))
            for guesses in (self._guesser.replacements, self._guesser.single_changes)[: 2 - only_moves]:
                for wordings, explains in guesses(iri):
                    if not self._remaining.unwanted(explains):
                        fitting = (each for each in wordings if each.action == "move" or not only_moves)
                        self._keep_exact(self._placed(fitting, [*explains.added, *explains.removed]))

    def _placed(self, wordings: Iterable[Edit], statements: Sequence[Stated]) -> Iterator[Edit]:
        """Each wording and then, where there are several files, the same with the statements' file."""
        for wording in wordings:
            yield wording
            if len(self._before.sources) > 1 and statements:
                yield wording.model_copy(update={"file": self._shown(statements[0].path)})

    def _shown(self, path: Path) -> str:
        """The end of the path that tells it from the other files."""
        others = [source.path for source in self._before.sources if source.path != path]
        ends = (path.parts[-count:] for count in range(1, len(path.parts) + 1))
        return "/".join(next(end for end in ends if all(each.parts[-len(end) :] != end for each in others)))

    def _keep_exact(self, wordings: Iterable[Edit]) -> bool:
        for wording in wordings:
            if effect := self._run(wording):
                if any(effect) and not self._remaining.unwanted(effect):
                    self._keep(wording, effect)
                    return True
                self._trial.undo()
        return False

    def _keep_best(self, wordings: Iterable[Edit], near: Sequence[Stated] = (), least_gain: int = 1) -> None:
        """Keep the wording that leaves least to explain, or the first that does nothing unwanted."""
        gains: list[tuple[int, Edit]] = []
        for wording in self._placed(wordings, near):
            if not (effect := self._run(wording)):
                continue
            unwanted = len(self._remaining.unwanted(effect))
            if any(effect) and not unwanted and near:
                return self._keep(wording, effect)
            self._trial.undo()
            if any(effect):
                gains.append((sum(map(len, effect)) - 2 * unwanted, wording))
        gain, best = max(gains, key=lambda each: each[0], default=(least_gain - 1, None))
        if best and gain >= least_gain and (effect := self._run(best)):
            self._keep(best, effect)
        return None

    def _run(self, wording: Edit) -> Effect | None:
        effect = self._trial.run(wording)
        return effect and Effect(*(list(filter(self._counts, side)) for side in effect))

    def _keep(self, wording: Edit, effect: Effect) -> None:
        self._remaining.record(effect)
        self._steps.append(DiffEdit(wording, effect))

    def _drop_implied(self) -> None:
        done = [step.effect for step in self._steps]
        for file in self._files:
            if file.before.syntax is Syntax.OBO:
                drop_implied(self._before, file.before, done, self._remaining)

    def _list_the_rest(self, with_declarations: bool) -> None:
        """One `remove` and one `add` for each subject. Declarations wait, since edits bring most of them along."""
        actions: tuple[Action, ...] = ("remove", "add")
        for action, pending in zip(actions, reversed(self._remaining), strict=True):
            for subject in pending.subjects():
                rest = pending.about(subject)
                if not with_declarations:
                    rest = [each for each in rest if type(each.statement) is not m.Declaration]
                if len(rest) < 2 or not self._keep_exact(
                    self._placed([self._guesser.raw(action, rest)], rest)
                ):
                    self._list_each(action, rest)

    def _list_each(self, action: Action, statements: list[Stated]) -> None:
        for stated in statements:
            wording = self._guesser.raw(action, [stated])
            own = Effect([stated]) if action == "add" else Effect([], [stated])
            if not self._remaining.unwanted(own) and not self._keep_exact(self._placed([wording], [stated])):
                # Removing a plain axiom takes its annotated copies along, which an `add` then puts back.
                effect = self._run(wording)
                self._keep(wording, effect if effect and any(effect) else own)
