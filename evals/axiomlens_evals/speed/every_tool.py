"""One call of every operation, in the order of a user's session."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from axiomlens.owl.files import read_bytes
from axiomlens_evals.speed.bench import Bench

Call = Callable[..., dict[str, Any]]


class Case(NamedTuple):
    text: str
    concept: str
    ancestor: str
    stranger: str  # A further parent to give it.


def corpus_copy(bench: Bench) -> Path:
    source = bench.data / "corpora/ncbi-disease/texts/dev"
    return shutil.copytree(source, bench.scratch / "corpus", copy_function=shutil.copyfile)


def working_copy(bench: Bench, file: str) -> Path:
    """Unpacked, and alone in its folder."""
    path = bench.scratch / Path(file).stem / Path(file).name.removesuffix(".gz")
    path.parent.mkdir()
    path.write_bytes(read_bytes(bench.data / file))
    return path


def _earlier_copy(path: Path) -> Path:
    """Where the file is kept as it was before the edit, outside its project."""
    (folder := path.parent.with_name(f"{path.parent.name}-earlier")).mkdir(exist_ok=True)
    return folder / path.name


def one_pass(call: Call, case: Case, path: Path, corpus: Path) -> dict[str, float]:
    seconds: dict[str, float] = {}

    def timed(tool: str, **arguments: Any) -> dict[str, Any]:
        given = arguments if tool == "find_ontologies" else {"ontology": str(path)} | arguments
        start = time.perf_counter()
        answer = call(tool, **given)
        seconds[tool] = time.perf_counter() - start
        return answer

    shutil.copyfile(path, _earlier_copy(path))
    timed("open_ontology")
    timed("find_ontologies", text=case.text, folder=str(path.parent))
    ids = [axiom["id"] for axiom in timed("search_axioms", text=case.text)["axioms"][:3]]
    timed("expand_atomic_neighbours", axioms=ids, text=case.text)
    timed("verbalize", axioms=ids)
    timed("describe_concept", concept=case.concept)
    timed("find_concepts", texts=[case.text, case.concept, case.ancestor])
    timed("annotate_text", text=f"{case.text}, as in {case.concept} or any other {case.ancestor}.")
    timed("explain", statement=f"'{case.concept}' SubClassOf '{case.ancestor}'")
    timed("query_ontology", sparql="SELECT (COUNT(*) AS ?links) { ?class rdfs:subClassOf ?parent }")
    timed("extract_module", concepts=[case.concept])
    timed("domain_coverage", corpus=str(corpus), k=20)
    timed("score_concept_family", parent=case.ancestor)
    timed("find_problems")
    timed("suggest_repairs", concept=case.concept)
    change = timed("preview_change", add=[f"'{case.concept}' SubClassOf '{case.stranger}'"])["change_id"]
    timed("apply_change", change_id=change)
    timed("compare_ontologies", other=str(_earlier_copy(path)))
    timed("undo_change", change_id=change)
    return seconds
