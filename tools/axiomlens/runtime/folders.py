"""Where axiomlens keeps its own files."""

from pathlib import Path

import platformdirs

from axiomlens import settings


def cache_folder(*parts: str) -> Path:
    """A folder for what can be rebuilt: indexes, vectors, parsed documents."""
    return _made(settings.current().cache or platformdirs.user_cache_dir("axiomlens", False), parts)


def data_folder(*parts: str) -> Path:
    """A folder for what must outlive the cache: edit history and adapted models."""
    return _made(settings.current().data or platformdirs.user_data_dir("axiomlens", False), parts)


def _made(root: str, parts: tuple[str, ...]) -> Path:
    try:
        folder = Path(root, *parts).expanduser().absolute()
    except RuntimeError as error:
        raise OSError(f"{root} starts with ~, but there is no such home folder. Give a full path") from error
    folder.mkdir(parents=True, exist_ok=True)
    return folder
