"""Every operation through MCP, Python and the command line, on a small, a medium and a large ontology.

One pass makes each call once, in the order below. A server and a Python process each make two passes: the
first from their start, the second warm. The command line starts anew for each call, and its peak memory is
shown. Vectors come from the ordinary cache; the search topic times their making.
"""

import json
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import axiomlens
from axiomlens.operations.catalog import OPERATIONS
from axiomlens.owl.files import read_bytes
from axiomlens_evals.client import AXIOMLENS, connect, launch
from axiomlens_evals.speed.bench import Bench, Timings, run_process

Call = Callable[..., dict[str, Any]]


class _Case(NamedTuple):
    file: str
    text: str
    concept: str
    ancestor: str
    stranger: str


_CASES = {
    "Pizza": _Case(
        "small/pizza/pizza.owl", "a hot pizza with peppers", "American", "CheeseyPizza", "ThinAndCrispyPizza"
    ),
    "CL": _Case("cl/cl-edit.owl.gz", "a cell that makes antibodies", "mast cell", "leukocyte", "motile cell"),
    "GO": _Case("large/go.obo.gz", "how a cell mends its DNA", "mitophagy", "autophagy", "signaling"),
}
_CORPUS = "corpora/ncbi-disease/texts/dev"


def measure(bench: Bench) -> Iterator[Timings]:
    corpus = shutil.copytree(bench.data / _CORPUS, bench.scratch / "corpus", copy_function=shutil.copyfile)
    env = {"AXIOMLENS_DATA": str(bench.scratch / "history")}
    for name, case in _CASES.items():
        path = bench.scratch / name / Path(case.file).name.removesuffix(".gz")
        path.parent.mkdir()
        path.write_bytes(read_bytes(bench.data / case.file))
        for filler in ("open", "problems"):
            run_process([*AXIOMLENS, filler, path], env)
        with connect(launch(bench.scratch, env=env)) as session:
            mcp = [_one_pass(session.call, case, path, corpus) for _ in range(2)]
        python = json.loads(run_process([sys.executable, "-m", __name__, name, path, corpus], env).output)
        terminal = _Terminal(env)
        columns = ("MCP, first", "MCP, warm", "Python, first", "Python, warm", "CLI")
        passes = dict(
            zip(columns, [*mcp, *python, _one_pass(terminal.call, case, path, corpus)], strict=True)
        )
        for tool, peak in terminal.peaks.items():
            yield Timings(f"{name}, `{tool}`", {column: each[tool] for column, each in passes.items()}, peak)


def _one_pass(call: Call, case: _Case, path: Path, corpus: Path) -> dict[str, float]:
    seconds: dict[str, float] = {}

    def timed(tool: str, **arguments: Any) -> dict[str, Any]:
        given = arguments if tool == "find_ontologies" else {"ontology": str(path)} | arguments
        start = time.perf_counter()
        answer = call(tool, **given)
        seconds[tool] = time.perf_counter() - start
        return answer

    timed("open_ontology")
    timed("find_ontologies", text=case.text, folder=str(path.parent))
    ids = [axiom["id"] for axiom in timed("search_axioms", text=case.text)["axioms"][:3]]
    timed("expand_atomic_neighbours", axioms=ids, text=case.text)
    timed("verbalize", axioms=ids)
    timed("describe_concept", concept=case.concept)
    timed("explain", statement=f"'{case.concept}' SubClassOf '{case.ancestor}'")
    timed("extract_module", concepts=[case.concept])
    timed("domain_coverage", corpus=str(corpus), k=20)
    timed("score_concept_family", parent=case.ancestor)
    timed("find_problems")
    timed("suggest_repairs", concept=case.concept)
    change = timed("preview_change", add=[f"'{case.concept}' SubClassOf '{case.stranger}'"])["change_id"]
    timed("apply_change", change_id=change)
    timed("undo_change", change_id=change)
    return seconds


class _Terminal:
    def __init__(self, env: dict[str, str]) -> None:
        self._env = env
        self.peaks: dict[str, float] = {}

    def call(self, tool: str, **arguments: Any) -> dict[str, Any]:
        words = [tool, "--json"]
        for name, value in arguments.items():
            flag = [] if OPERATIONS[tool].arguments.model_fields[name].is_required() else [f"--{name}"]
            words += [
                word
                for each in (value if isinstance(value, list) else [value])
                for word in (*flag, str(each))
            ]
        usage = run_process([*AXIOMLENS, *words], self._env)
        self.peaks[tool] = usage.peak_mb
        answer: dict[str, Any] = json.loads(usage.output)
        return answer


def _in_python(tool: str, **arguments: Any) -> dict[str, Any]:
    answer: dict[str, Any] = getattr(axiomlens, tool)(**arguments).to_json()
    return answer


if __name__ == "__main__":
    print(
        json.dumps([_one_pass(_in_python, _CASES[sys.argv[1]], *map(Path, sys.argv[2:])) for _ in range(2)])
    )
