"""Finding what is wrong with an ontology, as one ranked list."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from axiomlens.language.encoders import Encoder, get_encoder
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.quality.problem import Problem
from axiomlens.quality.problems import annotations, contradictions, duplicates, misplaced, splits, structure
from axiomlens.runtime.progress import report

DETECTORS: dict[str, Callable[[Ontology], Iterable[Problem]]] = {
    "inconsistent": contradictions.inconsistency,
    "unsatisfiable": contradictions.unsatisfiable,
    "cycle": structure.cycles,
    "obsolete_use": structure.obsolete_uses,
    "label": annotations.labels,
    "duplicate": duplicates.duplicates,
    "definition": annotations.definitions,
    "redundant": structure.redundant_parents,
    "misplaced": misplaced.misplaced,
    "split": splits.splits,
}
_LOGICAL = ("inconsistent", "unsatisfiable", "cycle")
_BY_VECTORS = ("duplicate", "misplaced", "split")
_REPETITION = 0.06


def detect(ontology: Ontology, kinds: Collection[str]) -> list[Problem]:
    found = []
    for kind in DETECTORS:
        if kind in kinds:
            report(f"looking for problems of kind {kind}")
            found += _detected(ontology, kind, get_encoder() if kind in _BY_VECTORS else None)
    return found


def ranked(problems: Iterable[Problem]) -> list[Problem]:
    """Worst first. Short of logical faults, each further one of a kind counts for less, so the top is varied.

    Two classes that clash in several ways are listed once.
    """
    seen: set[frozenset[object]] = set()
    earlier = Counter[str]()
    kept = []
    for problem in sorted(problems, key=lambda each: -each.severity):
        if problem.kind in ("label", "duplicate", "definition") and problem.related:
            if (pair := frozenset((problem.concept, *problem.related))) in seen:
                continue
            seen.add(pair)
        fading = 1 if problem.kind in _LOGICAL else (1 + _REPETITION * earlier[problem.kind]) ** -0.5
        kept.append(problem._replace(severity=problem.severity * fading))
        earlier[problem.kind] += 1
    return sorted(kept, key=lambda each: -each.severity)


@indexed()
def _detected(ontology: Ontology, kind: str, _: Encoder | None) -> list[Problem]:
    return list(DETECTORS[kind](ontology))
