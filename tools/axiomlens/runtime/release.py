"""Telling one state of the code from another, which a version number does not in a checkout."""

import zlib
from functools import cache
from pathlib import Path


@cache
def corpus_release() -> str:
    """A checksum of the code and data that read documents and count their terms."""
    library, checksum = Path(__file__).parents[1], 0
    sources = [p for p in (library / "corpus").rglob("*") if p.suffix in (".py", ".npz", ".json")]
    for source in sorted(
        [*(library / "language" / name for name in ("english.py", "lemmas.py")), *sources], key=Path.as_posix
    ):
        data = source.read_bytes()
        checksum = zlib.crc32(data if source.suffix == ".npz" else data.replace(b"\r", b""), checksum)
    return f"{checksum:08x}"
