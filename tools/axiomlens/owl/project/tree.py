"""The files that a project is read from: those on disk, some of them replaced by an edit or a git revision."""

import os
from collections.abc import Callable, Mapping, Set
from functools import lru_cache, partial
from pathlib import Path
from stat import S_ISREG
from typing import TypeAlias, TypeVar

from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import read_bytes
from axiomlens.runtime import access
from axiomlens.runtime.disk import per_version, stamp_of

T = TypeVar("T")

Reader: TypeAlias = Callable[[int | None], bytes]  # Gives so many of a file's unpacked bytes, or all of them.


class Tree:
    """The disk, with `contents` in place of some files, and without those that are `absent`."""

    def __init__(self, contents: Mapping[Path, bytes] | None = None, absent: Set[Path] = frozenset()) -> None:
        self.contents = {} if contents is None else contents  # Unpacked.
        self.absent = absent

    def file_at(self, path: Path) -> Path | None:
        """The real path of the plain file there, if the current call may read it. No path raises."""
        is_on_disk = S_ISREG(stamp_of(path).mode)
        if not (is_on_disk or path in self.contents or (self.contents and os.path.lexists(path))):
            return None
        real = Path(os.path.realpath(path))
        exists = real in self.contents or (is_on_disk and real not in self.absent)
        return real if exists and access.current().permits(real) else None

    def content(self, path: Path) -> bytes | None:
        """What replaces the file on disk, if anything does."""
        if path in self.absent:
            raise AxiomlensError(f"{path} is not in that version of the project.")
        return self.contents.get(path)

    def derived(self, derive: Callable[[Path, Reader], T], path: Path) -> T:
        """What `derive` makes of a file. For one on disk, that is kept until the file changes."""
        if path in self.contents:
            return derive(path, lambda size: self.contents[path][:size])
        value: T = _from_disk(derive)(path)
        return value


@lru_cache(64)
def _from_disk(derive: Callable[[Path, Reader], T]) -> Callable[[Path], T]:
    return per_version(lambda path: derive(path, partial(read_bytes, path)))
