"""Writing a file so that it is whole, old or new, whatever happens."""

import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step, keeping its mode."""
    temporary = path.with_name(f".axiomlens-{secrets.token_hex(6)}.tmp")
    try:
        with temporary.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
