"""A cached copy of each large file as parsed, so that a restart does not parse it again."""

from collections.abc import Callable, Collection, Sequence, Set
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from msgspec import Struct

from axiomlens.owl.document import Chunk, Document, Draft, Syntax, Unread
from axiomlens.owl.files import digest
from axiomlens.owl.model import Entity
from axiomlens.owl.model.columns import Column, pack, unpack
from axiomlens.runtime import cache
from axiomlens.runtime.jobs import Job, patience
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.store import Store, code_version

SMALLEST = 4 << 20  # A file of fewer bytes is not cached, since it is parsed in a moment.


class _Copy(Struct):
    syntax: Syntax
    content: str  # The digest of the file's bytes.
    others: str  # A digest of what the other files declared, on which the meaning of a statement can depend.
    header: tuple[str | None, str | None, tuple[str, ...], dict[str, str], list[Unread], bool]
    chunks: list[tuple[int, int, str, str, int]]  # Each with the number of its lists in place of them.
    used: list[str] | None  # As `Draft.used`, if it was asked for.
    sizes: list[int]
    lists: Column  # The declared entities, the annotations, the statements, then the lists of each chunk.


class _Parse(NamedTuple):
    """What a copy needs beside the document."""

    path: Path
    syntax: Syntax
    content: str
    declared: Collection[Entity] = ()
    others: str = ""
    used: Set[str] | None = None


_unkept: WeakKeyDictionary[Document, _Parse] = WeakKeyDictionary()


def draft(
    path: Path, syntax: Syntax, content: str, size: int, parse: Callable[[Sequence[Chunk]], Draft]
) -> Draft:
    """What `parse` gives for the file whose bytes have the digest `content`: from its copy, if there is one.

    The copy of another version of the file still has most of its chunks.
    """
    if size < SMALLEST:
        return parse(())
    copy, version = _read(path), _Parse(path, syntax, content)
    if copy is None or copy.syntax is not syntax or not (copy.content == content or copy.chunks):
        return _noting(version, parse(()))
    values = iter(unpack(copy.lists))
    lists = (list(islice(values, size)) for size in copy.sizes)
    declared, annotations, statements = islice(lists, 3)
    chunks = [Chunk(*place, tuple(islice(lists, count))) for *place, count in copy.chunks]  # type: ignore[call-arg, arg-type]
    if copy.content != content:
        return _noting(version, parse(chunks))
    iri, version_iri, imports, prefixes, unread, thesaurus = copy.header
    document = Document(
        statements, iri, version_iri, imports, frozenset(annotations), prefixes, unread, thesaurus, chunks
    )
    others, used = copy.others, copy.used

    def finish(closure: Set[Entity]) -> Document:
        return (
            document
            if others == _others_digest(closure, declared)
            else _noting(version, parse(chunks)).finish(closure)
        )

    return Draft((iri, version_iri), imports, declared, finish, None if used is None else lambda: set(used))


def keep_parsed() -> None:
    """Copy the files that `draft` had to parse. That takes a while, so a call with a deadline does not wait."""
    if _unkept:
        Job(_keep_all, "caching the parsed files").wait(None if patience() is None else 0)


def _keep_all() -> None:
    for document in list(_unkept):
        if noted := _unkept.pop(document, None):
            with gc_paused(), suppress(OSError, UnicodeError, OverflowError, RecursionError):
                _store(noted.path).put("copy", _copy(document, noted))
                cache.trim()


def _copy(document: Document, parse: _Parse) -> _Copy:
    header = (
        document.iri, document.version_iri, document.imports,
        document.prefixes, document.unread, document.thesaurus,
    )  # fmt: skip
    chunks = [(*chunk[:4], len(chunk.content)) for chunk in document.chunks]
    lists: list[Collection[Any]] = [parse.declared, document.annotations, document.statements]
    lists += (each for chunk in document.chunks for each in chunk.content)
    column = pack(list(chain.from_iterable(lists)))
    used = None if parse.used is None else list(parse.used)
    return _Copy(
        parse.syntax, parse.content, parse.others, header, chunks, used, list(map(len, lists)), column
    )


def _noting(parse: _Parse, parsed: Draft) -> Draft:
    """The draft, which now also notes each document that it gives, for `keep_parsed`."""
    used: Set[str] | None = None

    def find_used() -> Set[str]:
        nonlocal used
        used = parsed.used() if parsed.used else frozenset()
        return used

    def finish(closure: Set[Entity]) -> Document:
        document, others = parsed.finish(closure), _others_digest(closure, parsed.declared)
        _unkept[document] = parse._replace(declared=parsed.declared, others=others, used=used)
        return document

    return parsed._replace(finish=finish, used=parsed.used and find_used)


def _read(path: Path) -> _Copy | None:
    with suppress(OSError, RecursionError):
        return _store(path).get("copy", _Copy)
    return None


def _store(path: Path) -> Store:
    return Store(
        "parsed", str(path), code_version("owl/formats", "owl/model", "owl/document.py", "owl/stored.py")
    )


def _others_digest(closure: Set[Entity], own: Collection[Entity]) -> str:
    entities = frozenset(closure).difference(own) if closure else ()
    return digest(ascii(sorted((type(entity).__name__, entity.iri) for entity in entities)).encode())
