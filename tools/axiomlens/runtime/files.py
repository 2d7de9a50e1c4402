"""Writing a file so that it is whole, old or new, whatever happens."""

import os
import secrets
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes, last_check: Callable[[], None] | None = None) -> None:
    """Replace `path` in one durable step, keeping its mode and, where allowed, its owner.

    `last_check` runs when all but that step is done, and may raise to call it off.
    """
    temporary = path.with_name(f".axiomlens-{secrets.token_hex(6)}.tmp")
    try:
        with temporary.open("xb") as stream:
            if path.exists():
                _copy_owner(path, temporary)
                shutil.copymode(path, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if last_check:
            last_check()
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some network file systems can't sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _copy_owner(source: Path, target: Path) -> None:
    if sys.platform != "win32":
        stat = source.stat()
        with suppress(OSError):
            os.chown(target, -1, stat.st_gid)  # A member of the group may do this much.
            os.chown(target, stat.st_uid, -1)
