"""Every operation through MCP, Python and the command line, on a small, a medium and a large ontology.

One pass makes each call once. A server and a Python process each make two passes: the
first from their start, the second warm. The command line starts anew for each call, and its peak memory is
shown. Vectors come from the ordinary cache; the search topic times their making.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import axiomlens
from axiomlens.operations.catalog import OPERATIONS
from axiomlens_evals.client import AXIOMLENS, connect, launch
from axiomlens_evals.speed.bench import Bench, Timings, run_process
from axiomlens_evals.speed.every_tool import Case, corpus_copy, one_pass, working_copy

_CASES = {
    "Pizza": (
        "small/pizza/pizza.owl",
        Case("a hot pizza with peppers", "American", "CheeseyPizza", "ThinAndCrispyPizza"),
    ),
    "CL": (
        "cl/cl-edit.owl.gz",
        Case("a cell that makes antibodies", "mast cell", "leukocyte", "motile cell"),
    ),
    "GO": ("large/go.obo.gz", Case("how a cell mends its DNA", "mitophagy", "autophagy", "signaling")),
}


def measure(bench: Bench) -> Iterator[Timings]:
    corpus = corpus_copy(bench)
    env = {"AXIOMLENS_DATA": str(bench.scratch / "history")}
    for name, (file, case) in _CASES.items():
        path = working_copy(bench, file)
        for filler in ("open", "problems"):
            run_process([*AXIOMLENS, filler, path], env)
        with connect(launch(bench.scratch, env=env)) as session:
            mcp = [one_pass(session.call, case, path, corpus) for _ in range(2)]
        python = json.loads(run_process([sys.executable, "-m", __name__, name, path, corpus], env).output)
        terminal = _Terminal(env)
        columns = ("MCP, first", "MCP, warm", "Python, first", "Python, warm", "CLI")
        passes = dict(zip(columns, [*mcp, *python, one_pass(terminal.call, case, path, corpus)], strict=True))
        for tool, peak in terminal.peaks.items():
            yield Timings(f"{name}, `{tool}`", {column: each[tool] for column, each in passes.items()}, peak)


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
        json.dumps([one_pass(_in_python, _CASES[sys.argv[1]][1], *map(Path, sys.argv[2:])) for _ in range(2)])
    )
