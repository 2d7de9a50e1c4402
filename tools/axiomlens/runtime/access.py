"""Which of the user's files the current call may read and write.

The library and the command line may touch any file. A server confines each call to its folders.
"""

import os
import unicodedata
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath

from axiomlens.errors import AxiomlensError
from axiomlens.runtime import context

_LONGEST_PATH = 4096


@dataclass(frozen=True)
class Access:
    """The served folders, and whether files in them may be written."""

    folders: tuple[Path, ...] = ()  # Each as `real_path` gives it. With no folders, any file is allowed.
    read_only: bool = False

    def permits(self, path: Path) -> bool:
        """Whether `path`, with its symlinks followed, lies in the served folders."""
        if not self.folders:
            return True
        if self._is_on_other_host(path):
            return False
        resolved = Path(os.path.realpath(path))
        return self._contains(resolved) or self._contains(real_path(resolved))

    def _contains(self, path: Path) -> bool:
        return not self.folders or any(map(path.is_relative_to, self.folders))

    def _is_on_other_host(self, path: PurePath) -> bool:
        """Whether it is a UNC path to a share that is not served. Even resolving one logs in to its host."""
        served = {folder.drive.lower() for folder in self.folders}
        return bool(served) and path.drive.startswith("\\\\") and path.drive.lower() not in served

    def locate(self, given: str | Path) -> Path:
        """The real path that the user means. A relative one is looked up in each served folder."""
        if not str(given).strip() or "\0" in str(given) or len(str(given)) > _LONGEST_PATH:
            raise AxiomlensError(f"{str(given)[:80]!r} is not a file path.")
        if "://" in str(given) and not str(given).startswith("file://"):
            raise AxiomlensError(f"{given} is a URL, and nothing is fetched. Download it and give its path.")
        path = _from_text(str(given))
        options = (folder / path for folder in self.folders or (Path.cwd(),))
        found = dict.fromkeys(real_path(each) for each in options if not self._is_on_other_host(each))
        allowed = list(filter(self._contains, found))
        if not allowed:
            raise AxiomlensError(
                f"{given} is outside the served folders ({', '.join(map(str, self.folders))}). "
                "Move it there, or add its folder to the `axiomlens serve` command."
            )
        existing = [option for option in allowed if os.path.exists(option)]  # noqa: PTH110 (never raises)
        if len(existing) > 1:
            raise AxiomlensError(f"{given} could be {' or '.join(map(str, existing))}. Give the full path.")
        return (existing or allowed)[0]


def current() -> Access:
    return Access(context.current().folders, context.current().read_only)


def confined(access: Access) -> AbstractContextManager[None]:
    return context.within(context.current()._replace(folders=access.folders, read_only=access.read_only))


def readable(given: str | Path) -> Path:
    """The existing file or folder that the user names."""
    path = current().locate(given)
    if not os.path.exists(path):  # noqa: PTH110 (never raises)
        raise AxiomlensError(
            f"{given!s:.200} does not exist (looked for {path!s:.300}). Give the path of a file or folder."
        )
    context.depends_on(path)
    return path


def writable(given: str | Path) -> Path:
    if current().read_only:
        raise AxiomlensError("This server is read-only. To write files, start it without --read-only.")
    return current().locate(given)


def real_path(path: Path) -> Path:
    """The path with links followed and names spelt as on the disk, so that a file has one path in any case."""
    resolved = Path(os.path.realpath(path))
    spelt = Path(resolved.anchor)
    for name in resolved.parts[1:]:
        spelt /= _stored_name(spelt, name)
    return spelt


def _stored_name(folder: Path, name: str) -> str:
    if name.isascii() and not os.path.lexists(folder / name.swapcase()):
        return name
    with suppress(OSError):
        if os.path.lexists(folder / name) and name not in (
            stored := [each.name for each in folder.iterdir()]
        ):
            return next((each for each in stored if _caseless(each) == _caseless(name)), name)
    return name


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def _from_text(given: str) -> Path:
    if not given.startswith("file://"):
        return Path(os.path.expanduser(given))  # noqa: PTH111 (never raises)
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    try:
        parts = urlsplit(given)
        host = "" if parts.netloc.lower() in ("", "localhost") else f"//{parts.netloc}"
        path = Path(url2pathname(host + parts.path))
    except (ValueError, OSError) as error:
        raise AxiomlensError(f"{given[:80]!r} is not a file path.") from error
    if "\0" in str(path) or (host and not path.drive):
        raise AxiomlensError(f"{given[:80]!r} is not the path of a file on this machine.")
    return path
