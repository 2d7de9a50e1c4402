"""The script of the process in which native reasoners run. It answers one line of JSON for each it reads.

It imports nothing from axiomlens, and only the reasoner that a request needs, so it starts at once.
"""

import faulthandler
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any


def _file(text: str) -> Path:
    path = Path("axioms.ofn").absolute()
    path.write_text(text, "utf-8")
    return path


def rustdl_subsumes(text: str, sub: str, sup: str) -> bool:
    import rustdl

    path = str(_file(text))
    return rustdl.is_subclass_of(path, sub, sup) or not rustdl.is_consistent(path)


def rustdl_classify(text: str, seconds: float) -> dict[str, Any]:
    import rustdl

    found = rustdl.classify_bytes(text.encode(), format="ofn", global_timeout_ms=max(1, int(seconds * 1000)))
    if found.inconsistent:
        return {"empty": ["http://www.w3.org/2002/07/owl#Thing"], "above": {}}
    empty = set(found.unsatisfiable)
    above = {
        c: found.direct_subsumers(c) + found.equivalent_classes(c) for c in found.classes if c not in empty
    }
    return {"empty": list(empty), "above": above}


def hermit(text: str, java: str, class_path: str, option: str, seconds: float) -> str:
    """Java is stopped at the time limit from here too, in case the parent is gone by then."""
    main = "org.semanticweb.HermiT.cli.CommandLine"
    settings = ["-Xmx2g", "-XX:TieredStopAtLevel=1", "-cp", class_path]
    command = [java, *settings, main, option, _file(text).as_uri()]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, check=False, timeout=seconds + 1
    )
    output, errors = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
    if "InconsistentOntologyException" in errors:
        return "inconsistent"
    if done.returncode or "It all went pear-shaped" in errors:
        raise ValueError(errors.strip().partition("\n\tat ")[0])
    return output


def refute(program: str, size: int, conflicts: int, seconds: float) -> list[int]:
    """Each n for which some model of the answer set program holds `refuted(n)`."""
    import clingo

    end = time.monotonic() + seconds
    search = ["--enum-mode=brave", "--heuristic=Vmtf", "--sign-def=neg", f"--solve-limit={conflicts}"]
    control = clingo.Control(["0", *search, "--warn=none", "-c", f"size={size}"])
    control.add(program)
    control.ground()
    shown: list[clingo.Symbol] = []

    def keep(model: clingo.Model) -> None:
        shown[:] = model.symbols(shown=True)

    with control.solve(on_model=keep, async_=True) as solving:
        if not solving.wait(max(0.0, end - time.monotonic())):
            solving.cancel()
    return [symbol.arguments[0].number for symbol in shown]


TASKS: list[Callable[..., Any]] = [rustdl_subsumes, rustdl_classify, hermit, refute]


def _die_with_parent(lifeline: int) -> None:
    """Native code may hold this interpreter for ever, so a second process waits for the parent's end."""
    if os.fork() == 0:
        os.close(0)
        os.close(1)
        os.read(lifeline, 1)
        shutil.rmtree(Path.cwd(), ignore_errors=True)
        os.killpg(0, signal.SIGKILL)


def main() -> None:
    if len(sys.argv) > 1:
        _die_with_parent(int(sys.argv[1]))
    with suppress(OSError):  # If memory runs out, Linux should end this process and not the server.
        Path("/proc/self/oom_score_adj").write_text("1000")
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    tasks = {task.__name__: task for task in TASKS}
    for line in sys.stdin.buffer:
        name, arguments, seconds = json.loads(line)
        faulthandler.dump_traceback_later(seconds + 5, exit=True)  # For systems without fork.
        try:
            answer = {"result": tasks[name](**arguments)}
        except Exception as error:
            answer = {"refusal": str(error)}
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), file=answers)


if __name__ == "__main__":
    main()
