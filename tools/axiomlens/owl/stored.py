"""A cached copy of each large file as parsed, so that a restart does not parse it again."""

import os
import sys
import zlib
from collections.abc import Callable, Collection, Set
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct, msgpack

from axiomlens.owl.columns import Column, pack, unpack
from axiomlens.owl.document import Document, Draft, Unread
from axiomlens.owl.files import digest
from axiomlens.owl.model import Entity
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.cache import trim
from axiomlens.runtime.files import write_atomically
from axiomlens.runtime.folders import cache_folder
from axiomlens.runtime.lazy import gc_paused

SMALLEST = 4 << 20  # Bytes. A smaller file is parsed in a moment.


class _Copy(Struct):
    others: str  # Names what the other files declared, on which the meaning of a statement can depend.
    declared: Column
    statements: Column
    annotations: Column
    header: tuple[str | None, str | None, tuple[str, ...], dict[str, str], list[Unread], bool]


_unkept: WeakKeyDictionary[Document, tuple[Collection[Entity], str]] = WeakKeyDictionary()


def draft(path: Path, content: str, size: int, parse: Callable[[], Draft]) -> Draft:
    """What `parse` gives for the file whose bytes have the digest `content`: from its copy, if there is one."""
    if size < SMALLEST:
        return parse()
    copy = _read(path, content)
    if copy is None:
        return _noting(parse())
    iri, version_iri, imports, prefixes, unread, thesaurus = copy.header
    shared: dict[Any, Any] = {}

    def finish(others: Set[Entity]) -> Document:
        if copy.others != _name(others):
            return _noting(parse()).finish(others)
        statements, annotations = unpack(copy.statements, shared), frozenset(unpack(copy.annotations, shared))
        return Document(statements, iri, version_iri, imports, annotations, prefixes, unread, thesaurus)

    return Draft(imports, unpack(copy.declared, shared), finish)


def keep(ontology: Ontology) -> None:
    """Copy the files that `draft` had to parse. That takes a while, so it is left to background work."""
    for path, _, content, document in ontology.sources:
        if noted := _unkept.pop(document, None):
            with gc_paused(), suppress(OSError, UnicodeError, OverflowError, RecursionError):
                header = (
                    document.iri, document.version_iri, document.imports,
                    document.prefixes, document.unread, document.thesaurus,
                )  # fmt: skip
                columns = (pack(list(each)) for each in (noted[0], document.statements, document.annotations))
                data = msgpack.encode(_Copy(noted[1], next(columns), next(columns), next(columns), header))
                write_atomically(_place(path), _seal(content, data) + data)
                trim()


def _noting(parsed: Draft) -> Draft:
    declared = parsed.declared

    def finish(others: Set[Entity]) -> Document:
        document = parsed.finish(others)
        _unkept[document] = declared, _name(others)
        return document

    return parsed._replace(finish=finish)


def _read(path: Path, content: str) -> _Copy | None:
    with suppress(OSError, RecursionError), _place(path).open("rb") as stream:
        seal, data = stream.readline(), stream.read()
        if seal == _seal(content, data):
            os.utime(stream.name)  # The size limit drops the least recently used files first.
            return msgpack.decode(data, type=_Copy)
    return None


def _place(path: Path) -> Path:
    return cache_folder("parsed") / f"{digest(os.fsencode(path))[:24]}.columns"


def _seal(content: str, data: bytes) -> bytes:
    """Differs for another version of the file or of the readers, and for a damaged copy."""
    return f"{content} {_readers()} {sys.byteorder} {zlib.crc32(data)}\n".encode()


@cache
def _readers() -> str:
    return digest(b"".join(source.read_bytes() for source in sorted(Path(__file__).parent.rglob("*.py"))))


def _name(entities: Set[Entity]) -> str:
    return digest(ascii(sorted((type(entity).__name__, entity.iri) for entity in entities)).encode())
