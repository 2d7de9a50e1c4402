"""Where axiomlens keeps its own files."""

import os
from pathlib import Path

import platformdirs


def cache_folder(*parts: str) -> Path:
    """A folder for what can be rebuilt: indexes, vectors, parsed documents."""
    return _made(os.environ.get("AXIOMLENS_CACHE") or platformdirs.user_cache_dir("axiomlens", False), parts)


def data_folder(*parts: str) -> Path:
    """A folder for what must outlive the cache: edit history and adapted models."""
    return _made(os.environ.get("AXIOMLENS_DATA") or platformdirs.user_data_dir("axiomlens", False), parts)


def _made(root: str, parts: tuple[str, ...]) -> Path:
    folder = Path(root, *parts).expanduser().absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder
