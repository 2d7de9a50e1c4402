"""Scoring one system on one benchmark. Each result is kept, so a run that is cut short goes on where it was."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from axiomlens.errors import AxiomlensError
from axiomlens.language.encoders import get_encoder
from axiomlens.owl.files import digest
from axiomlens.owl.model.canonical import functional
from axiomlens.runtime.files import write_atomically
from axiomlens.runtime.progress import track
from axiomlens.search.concepts.ranker import WEIGHTS, RankerModel
from axiomlens_evals.alignment.cases import Benchmark
from axiomlens_evals.alignment.metrics import axiom_scores, concept_scores
from axiomlens_evals.alignment.systems import base_of, rankings
from axiomlens_evals.alignment.training.folds import ModelFiles, model_for
from axiomlens_evals.replies import Replies


class Result(msgspec.Struct):
    benchmark: str
    system: str
    model: str  # Which weights or which LLM, where that matters.
    scores: dict[str, list[float]]  # For each metric, a figure for each case.
    unanswered: int = 0  # Prompts without a reply, whose candidates kept their order.


@dataclass(frozen=True)
class Run:
    data: Path
    output: Path
    replies: Replies
    llm: str
    seed: int = 0
    weights: Path | None = None  # For `best`, in place of the model that has not seen the ontology.

    def score(self, benchmark: Benchmark, system: str) -> Result:
        if not benchmark.cases:
            raise AxiomlensError(
                f"{benchmark.name} has no queries: the ontology lacks what they are made from."
            )
        is_trained = base_of(system).startswith("best")
        files = model_for(self.data, benchmark.ontology, weights=self.weights) if is_trained else None
        models = (
            ["shipped" if files.weights == WEIGHTS else files.weights.stem.split("-", 1)[-1]] if files else []
        )
        model = ", ".join(models + [self.llm] * system.endswith("+llm"))
        path = self.output / "scores" / f"{self._key(benchmark, system, model, files)}.json"
        if path.exists():
            return msgspec.json.decode(path.read_bytes(), type=Result)

        texts, asked = [case.text for case in benchmark.cases], len(self.replies.unanswered)
        network = RankerModel.load(*files) if files else None
        found = rankings(system, benchmark.ontology, texts, network, self.replies.ask, self.seed)
        measure = axiom_scores if benchmark.kind == "axioms" else concept_scores
        cases = track(benchmark.cases, f"{benchmark.name}: {system}")
        rows = [measure(ranking, case.gold) for case, ranking in zip(cases, found, strict=True)]
        scores = {metric: [float(row[metric]) for row in rows] for metric in rows[0]}
        result = Result(benchmark.name, system, model, scores, len(self.replies.unanswered) - asked)
        if not result.unanswered:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, msgspec.json.encode(result))
        return result

    def _key(self, benchmark: Benchmark, system: str, model: str, trained: ModelFiles | None) -> str:
        files = [source.digest for source in benchmark.ontology.sources]
        cases = [(case.text, sorted(map(functional, case.gold))) for case in benchmark.cases]
        code = sorted(WEIGHTS.parent.parent.rglob("*.py")) if trained else []
        ranker = [digest(path.read_bytes()) for path in (*(trained or ()), *code)]
        parts = [benchmark.name, files, cases, system, model, ranker, self.seed, get_encoder().identity]
        return digest(msgspec.json.encode(parts))
