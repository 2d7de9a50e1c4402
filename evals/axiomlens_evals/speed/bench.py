"""What a speed topic measures with, and what it reports."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from axiomlens.errors import AxiomlensError


@dataclass(frozen=True)
class Bench:
    data: Path
    scratch: Path  # Empty, and removed afterwards.

    def cold(self) -> dict[str, str]:
        """Environment variables for an empty cache and history. Downloaded models stay."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        return {"AXIOMLENS_CACHE": str(folder / "cache"), "AXIOMLENS_DATA": str(folder / "data")}


@dataclass(frozen=True)
class Row:
    """One figure, with the peer's from the same run if there is one."""

    what: str
    ours: float
    unit: str = "s"
    peer: str = ""
    theirs: float | None = None
    target: str = ""
    met: bool | None = None
    peak_mb: float | None = None


@dataclass(frozen=True)
class Timings:
    """Several times in seconds for one thing, with no peer or target."""

    what: str
    seconds: dict[str, float]
    peak_mb: float


def versus(
    what: str, ours: float, peer: str, theirs: float, times: float, peak_mb: float | None = None
) -> Row:
    """Seconds against a peer's, where ours should be `times` as fast."""
    return Row(what, ours, "s", peer, theirs, f"{times:g}x", theirs >= ours * times, peak_mb)


def under(what: str, ours: float, limit: float, unit: str = "s") -> Row:
    return Row(what, ours, unit, target=f"under {limit:g} {unit}", met=ours < limit)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


class Usage(NamedTuple):
    seconds: float
    peak_mb: float
    output: str


# A child's peak memory starts at its parent's size, so a small process stands between the two.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.call(sys.argv[1:])
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
sys.exit(code)
"""


def run_process(command: Sequence[str | Path], env: Mapping[str, str] | None = None) -> Usage:
    """Wall time and peak memory of a command, from its start to its exit."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *command],
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise AxiomlensError(f"{' '.join(map(str, command))[:200]} failed:\n{done.stderr[-2000:]}")
    seconds, peak = map(float, done.stderr.split()[-2:])
    return Usage(seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10), done.stdout)
