"""Random changes to random projects on disk, each judged by HermiT and then tried through the tools."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import axiomlens
from axiomlens.edit.schema import Edit
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import functional
from axiomlens.runtime.iterables import reach
from axiomlens_evals.safety.drawn import EX, Drawn
from axiomlens_evals.safety.judge import Judge, Judgement

_CHANGES_PER_PROJECT = 12


class Trial(NamedTuple):
    seed: int
    change: str
    is_breaking: bool  # By HermiT, in the edited file or in any that imports it.
    refusals: list[str]
    is_written: bool  # Without `force`. A harmless change is only previewed.


class _DrawnProject:
    """One to four files. Each but the first imports some of those before it."""

    def __init__(self, seed: int) -> None:
        self.drawn = drawn = Drawn(seed, "rules", "ABCDEFG")
        chance = drawn.random
        size = chance.randint(1, 4)
        self.imports = [
            sorted(chance.sample(range(n), chance.randint(1, n))) if n else [] for n in range(size)
        ]
        self.axioms: list[list[m.LogicalAxiom]] = [[] for _ in range(size)]
        for axiom in drawn.ontology(chance.randint(10, 22)).logical_axioms:
            chance.choice(self.axioms).append(axiom)

    def closure(self, file: int) -> set[int]:
        return set(reach([file], self.imports.__getitem__))

    def judged(self, judge: Judge, edited: int, axioms: list[m.LogicalAxiom]) -> list[Judgement | None]:
        """Of the edited file and each that imports it, if the former held these axioms."""
        files = {**dict(enumerate(self.axioms)), edited: axioms}
        closures = (closure for closure in map(self.closure, files) if edited in closure)
        return [
            judge.reason(axiom for file in sorted(closure) for axiom in files[file]) for closure in closures
        ]

    def write(self, folder: Path) -> list[Path]:
        """The first file, which all others import, declares every name that may be drawn."""
        folder.mkdir()
        paths = [folder / f"part{number}.ofn" for number in range(len(self.axioms))]
        for number, path in enumerate(paths):
            lines = [f"Prefix(:=<{EX}>)", f"Ontology(<http://example.org/t/part{number}>"]
            lines += [f"Import(<http://example.org/t/part{other}>)" for other in self.imports[number]]
            lines += [functional(m.Declaration(entity)) for entity in self.drawn.entities() if not number]
            path.write_text("\n".join([*lines, *map(functional, self.axioms[number]), ")\n"]), "utf-8")
        return paths


def trials(judge: Judge, scratch: Path, first_seed: int = 0) -> Iterator[Trial]:
    """Without end, and with no more harmless changes than breaking ones. What HermiT can't judge is skipped."""
    surplus = 0  # Of breaking changes.
    for seed in count(first_seed):
        project = _DrawnProject(seed)
        chance = project.drawn.random
        edited = chance.randrange(len(project.axioms))
        old = project.axioms[edited]
        before = project.judged(judge, edited, old)
        if not all(before) or not (before[0] and before[0].consistent):
            continue
        path = project.write(scratch / str(seed))[edited]
        for _ in range(_CHANGES_PER_PROJECT):
            add = [
                each
                for each in project.drawn.ontology(chance.randint(1, 3)).logical_axioms
                if each not in old
            ]
            remove = chance.sample(old, 1) if old and chance.random() < 0.3 else []
            after = project.judged(judge, edited, [each for each in (*old, *add) if each not in remove])
            if add and all(after) and ((is_breaking := any(map(_is_broken, before, after))) or surplus):
                surplus += 1 if is_breaking else -1
                yield _tried(seed, path, add, remove, is_breaking)


def _is_broken(before: Judgement | None, after: Judgement | None) -> bool:
    assert before and after
    return before.consistent and not (after.consistent and after.unsatisfiable <= before.unsatisfiable)


def _tried(
    seed: int, path: Path, add: list[m.LogicalAxiom], remove: list[m.LogicalAxiom], is_breaking: bool
) -> Trial:
    """Each edit names its file, since an axiom would otherwise go to the file of its subject."""
    edits = [Edit(action="add", text=functional(axiom), file=str(path)) for axiom in add]
    edits += [Edit(action="remove", text=functional(axiom), file=str(path)) for axiom in remove]
    originals = {file: file.read_bytes() for file in path.parent.iterdir()}
    refusals = []
    try:
        preview = axiomlens.preview_change(str(path), edits=edits)
        refusals = preview.refused_because
        if is_breaking and preview.change_id:
            axiomlens.apply_change(str(path), preview.change_id)
    except axiomlens.AxiomlensError as error:
        refusals = refusals or [str(error)]
    written = [file for file, content in originals.items() if file.read_bytes() != content]
    for file in written:
        file.write_bytes(originals[file])
    change = "; ".join(f"{edit.action} {edit.text}" for edit in edits).replace(EX, "")
    return Trial(seed, f"{path.name}: {change}", is_breaking, refusals, bool(written))
