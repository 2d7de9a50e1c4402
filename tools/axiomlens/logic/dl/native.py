"""The calls into the native reasoners. They run in a worker, so that a crash or a hang does not end the server."""

import os
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from axiomlens.logic.deadline import Deadline
from axiomlens.runtime.processes import ProcessPool

T = TypeVar("T")

_THING, _NOTHING = "http://www.w3.org/2002/07/owl#Thing", "http://www.w3.org/2002/07/owl#Nothing"

_workers = ProcessPool(2, quiet=True)


class ReasonerRefusal(Exception):
    """The reasoner does not take these axioms, or is not installed."""


def run(deadline: Deadline, task: Callable[..., T], *arguments: Any) -> T:
    """Call one of the functions below. Raises TimeoutError, `WorkerDiedError` or `ReasonerRefusal`."""
    deadline.check()
    return _workers.call(partial(_ask, partial(task, *arguments)), deadline.left)


def _ask(task: Callable[[], T]) -> T:
    for name in [name for name in os.environ if name.startswith("RUSTDL_")]:  # They would change its answers.
        del os.environ[name]
    warnings.simplefilter("ignore")
    try:
        return task()
    except Exception as error:
        raise ReasonerRefusal(str(error)[:300]) from None


def _file(text: str) -> Path:
    path = Path(tempfile.gettempdir(), "axioms.ofn")  # The folder is this worker's own.
    path.write_text(text, "utf-8")
    return path


def rustdl_subsumes(text: str, sub: str, sup: str) -> bool:
    import rustdl

    path = str(_file(text))
    return rustdl.is_subclass_of(path, sub, sup) or not rustdl.is_consistent(path)


def rustdl_classify(text: str, seconds: float) -> dict[str, list[str]]:
    """The direct superclasses and the equivalents of each class, or owl:Nothing for one without instances."""
    import rustdl

    found = rustdl.classify_bytes(text.encode(), format="ofn", global_timeout_ms=max(1, int(seconds * 1000)))
    if found.inconsistent:
        return {_THING: [_NOTHING]}
    empty = {cls: [_NOTHING] for cls in found.unsatisfiable}
    satisfiable = (cls for cls in found.classes if cls not in empty)
    return {cls: found.direct_subsumers(cls) + found.equivalent_classes(cls) for cls in satisfiable} | empty


def hermit(text: str, java: str, class_path: str, option: str, seconds: float) -> str:
    """Run HermiT on the text. Java gets the time limit from here too, in case the parent is gone by then."""
    main = "org.semanticweb.HermiT.cli.CommandLine"
    settings = ["-Xmx2g", "-XX:TieredStopAtLevel=1", "-cp", class_path]
    command = [java, *settings, main, option, _file(text).as_uri()]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, cwd=tempfile.gettempdir(), timeout=seconds + 1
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
