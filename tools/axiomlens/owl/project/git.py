"""Asking git about a work tree, which someone else may have written. Git may be absent."""

import os
import shutil
import subprocess
from pathlib import Path

from axiomlens.runtime.disk import Stamp, stamp_of

_SECONDS = 60
# A repository's own configuration can name programs. The commands used here start no filter, pager or hook,
# and these options turn off the two that they could start: a file monitor, and a fetch of missing objects.
_SAFE = ("--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "protocol.allow=never")
_ENVIRONMENT = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_TERMINAL_PROMPT": "0"}
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")  # These may name another repository.


def is_work_tree(folder: Path) -> bool:
    return bool(stamp_of(folder / ".git").marks)


def work_tree(folder: Path) -> Path | None:
    return next(filter(is_work_tree, (folder, *folder.parents)), None)


def run(folder: Path, *arguments: str, given: bytes = b"") -> bytes | None:
    """What git prints, or None if it fails or is not installed."""
    program = shutil.which("git")
    if program is None or not Path(program).is_absolute():  # Windows also looks in the current folder.
        return None
    try:
        ended = subprocess.run(
            [program, *_SAFE, "-C", str(folder), *arguments],
            input=given,
            capture_output=True,
            env={k: v for k, v in os.environ.items() if k not in _OF_A_HOOK} | _ENVIRONMENT,
            timeout=_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if ended.returncode else ended.stdout


def ignored(folder: Path) -> frozenset[Path]:
    """The untracked files and whole folders under `folder` that git ignores."""
    listed = run(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    return frozenset(folder / os.fsdecode(name) for name in (listed or b"").split(b"\0") if name)


def state(top: Path) -> list[Stamp]:
    """The stamps of git's own files that bear on what it ignores."""
    return [stamp_of(top / ".git" / name) for name in ("index", "info/exclude")]


def user(folder: Path) -> list[str]:
    """The name and the email address that a commit here would carry."""
    values = (run(folder, "config", "--get", key) for key in ("user.name", "user.email"))
    return [text for value in values if value and (text := value.decode(errors="replace").strip())]


def branch(path: Path) -> str:
    """The branch that is checked out where `path` is, or else the commit. Empty outside a work tree."""
    if not (top := work_tree(path.parent)):
        return ""
    head = run(top, "symbolic-ref", "--quiet", "--short", "HEAD") or run(top, "rev-parse", "HEAD")
    return (head or b"").decode(errors="replace").strip()
