"""The files of a corpus: one file, or those in a folder or a zip archive."""

import os
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from axiomlens.corpus.formats.archives import MAX_FILE_BYTES, TOO_LARGE, ZIP_ERRORS, member_bytes
from axiomlens.corpus.formats.decoding import plain_text
from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import digest
from axiomlens.runtime import access, context
from axiomlens.runtime.disk import stamp_of
from axiomlens.runtime.files import is_link

MAX_ARCHIVE_BYTES = 16 << 30  # The largest zip archive, once unpacked.
_DEPTH = 32
# Hidden files, and what file managers, editors and package managers leave in a folder.
_LITTER = re.compile(
    r"\.(?!\.$).*|__MACOSX|thumbs\.db|desktop\.ini|icon\r|~\$.*|.*~|node_modules|site-packages", re.I
)


class File(NamedTuple):
    name: str  # Within the corpus.
    size: int
    stamp: str  # Changes when the content does.
    load: Callable[[], bytes]

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise AxiomlensError(TOO_LARGE)
        try:
            return self.load()
        except OSError as error:
            raise AxiomlensError(error.strerror or "it is damaged") from error
        except ZIP_ERRORS as error:
            raise AxiomlensError("it is damaged or encrypted in its archive") from error


def files_of(path: Path, skip: Callable[[str, str], None]) -> Iterator[File]:
    """The corpus's files in a fixed order. `skip` is told of each that can't be listed, and why."""
    root, paths = (path, _entries(path)) if path.is_dir() else (path.parent, [path])
    for each in paths:
        name = each.relative_to(root).as_posix().encode(errors="replace").decode()
        try:
            if not access.current().permits(each):
                skip(name, "it is a link that leaves the served folders")
                continue
            context.depends_on(each)
            if each.is_dir():
                skip(name, "it is a link to a folder" if is_link(each) else "the folder can't be opened")
            elif not each.is_file():
                skip(name, "it is not an ordinary file")
            elif each.suffix.lower() == ".zip":
                yield from _members(each, "" if each == path else f"{name}/")
            else:
                yield _on_disk(each, name)
        except OSError as error:
            skip(name, error.strerror or "it is damaged")
        except ZIP_ERRORS:
            skip(name, "the zip archive is cut off or damaged")
        except AxiomlensError as error:
            skip(name, str(error))


def _entries(folder: Path) -> list[Path]:
    """The files under a folder, nearest first, with the links and folders that could not be walked."""
    found: list[Path] = []
    for parent, folders, files in os.walk(folder, onerror=lambda error: found.append(Path(error.filename))):
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        if folders and len(Path(parent).relative_to(folder).parts) >= _DEPTH:
            raise AxiomlensError(f"{parent} is nested past the limit of {_DEPTH} folders.")
        context.depends_on(Path(parent))
        found.extend(Path(parent, name) for name in files if not _LITTER.fullmatch(name))
        found.extend(links := [Path(parent, name) for name in folders if is_link(Path(parent, name))])
        folders[:] = set(folders).difference(link.name for link in links)
    return sorted(found, key=lambda each: (len(each.parts), each.parts))


def text_of_file(path: Path) -> str:
    """The decoded content of one text file, which may be gzipped."""
    files = [] if path.is_dir() else list(files_of(path, lambda *_: None))
    if len(files) != 1:
        raise AxiomlensError("it is not one ordinary file")
    return plain_text(files[0].read())


def _on_disk(path: Path, name: str) -> File:
    size, (marks, is_settled, _) = path.stat().st_size, stamp_of(path)
    stamp = str(marks) if is_settled or size > MAX_FILE_BYTES else digest(path.read_bytes())
    return File(name, size, stamp, path.read_bytes)


def _members(path: Path, prefix: str) -> list[File]:
    """The files in a zip. They are read in memory and never extracted, so their names and links lead nowhere."""
    archive = zipfile.ZipFile(path)  # Closed with the last of its members.
    members = [
        member
        for member in archive.infolist()
        if member.filename
        and not member.is_dir()
        and not any(map(_LITTER.fullmatch, PurePosixPath(member.filename).parts))
    ]
    if sum(member.file_size for member in members) > MAX_ARCHIVE_BYTES:
        raise AxiomlensError(f"it unpacks to more than the limit of {MAX_ARCHIVE_BYTES >> 30} GiB; unpack it")
    return [
        File(
            prefix + each.filename,
            each.file_size,
            f"{each.file_size} {each.CRC}",
            partial(member_bytes, archive, each),
        )
        for each in sorted(members, key=lambda member: (member.filename.count("/"), member.filename))
    ]
