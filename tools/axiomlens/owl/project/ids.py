"""The ids that any file of a project uses or has retired, found in the text so that no large file is parsed."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl import stored
from axiomlens.owl.files import read_bytes
from axiomlens.owl.model.iris import OBO, curie
from axiomlens.owl.model.signature import walk
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.parsed import parse
from axiomlens.owl.project.headers import SEARCHED
from axiomlens.owl.project.project import project_of
from axiomlens.owl.project.tree import Reader
from axiomlens.runtime.iterables import Interned
from axiomlens.runtime.lazy import gc_paused, lazy

_WORD = re.compile(rb"[A-Za-z0-9]+")
_SEARCHES = 20  # After so many, it is quicker to index each file's words.
_TABLE_FOLDERS = ("src/templates", "src/ontology/templates", "src/patterns/data")


class UsedIds:
    """Says which ids are taken, for the length of one change. Obsolete terms, `alt_id`s and damaged files count."""

    def __init__(self, ontology: Ontology) -> None:
        self._path, self._project = ontology.path, project_of(ontology.path)
        self._loaded = {source.path for source in ontology.sources}
        self._near: dict[bytes, list[Path]] = {}
        self._searches = 0
        self._texts = texts = Interned[Path, bytes](lambda path: _text(partial(read_bytes, path)))
        self._words = Interned[Path, set[bytes]](lambda path: set(_WORD.findall(texts[path])))

    def numbers(self, prefix: str) -> set[int]:
        """Each number that follows the IRI `prefix` anywhere in the project's files."""
        search, files = _number_search(prefix), [*self.files_near(prefix), *self._tables]
        return set[int]().union(*(self._project.tree.derived(search, file) for file in files))

    @lazy
    def _tables(self) -> list[Path]:
        """ROBOT templates and pattern tables give out ids before a build has written them to any ontology."""
        folders = (self._project.folder / each for each in _TABLE_FOLDERS)
        found = (file for folder in folders for file in sorted(folder.rglob("*.[tc]sv")))
        return list(filter(None, map(self._project.tree.file_at, found)))

    def file_using(self, iri: str) -> Path | None:
        """A file of the project, outside the ontology's closure, that uses this IRI or has retired it."""
        self._searches += 1
        name, options = re.split("[/#]", iri)[-1], self.files_near(iri)
        if self._searches > _SEARCHES:
            words = set(_WORD.findall(name.encode()))
            options = [file for file in options if file not in self._loaded and words <= self._words[file]]
        spelt = _spellings(name) + rb"(?![\w-])"
        options = [
            file for file in options if file not in self._loaded and re.search(spelt, self._texts[file])
        ]
        return next((file for file in options if self._uses(file, iri)), None)

    def files_near(self, iri: str) -> list[Path]:
        """The files that name an IRI's namespace near their start. No other can use it, and need be read."""
        mark = _namespace_mark(iri)
        if mark not in self._near:
            project, search = self._project, _mark_search(mark)
            files = dict.fromkeys([*project.files, *project.closure(self._path)])
            self._near[mark] = [file for file in files if project.tree.derived(search, file)]
        return self._near[mark]

    def _uses(self, file: Path, iri: str) -> bool:
        """Whether a file whose text has the IRI's parts uses it. A large or damaged file is taken to."""
        iris = self._project.tree.derived(_iris, file)
        return iris is None or iri in iris or curie(iri, {}) in iris


def _namespace_mark(iri: str) -> bytes:
    """A pattern for an OBO ontology's id prefix or short name, or for the last step of another namespace."""
    if iri.startswith(OBO) and (space := re.match(r"[A-Za-z]\w*?(?=_)", iri[len(OBO) :])):
        name = space[0].lower().encode()
        return name + rb"(?<![a-z0-9]" + name + rb")(?:[_:]\w|\.owl|\r?\n)"
    steps = list(filter(None, re.split("[/#]", iri[: max(iri.rfind("/"), iri.rfind("#"), 0)])))
    return re.escape(steps[-1].encode().lower()) if steps else b""


@lru_cache(64)
def _mark_search(mark: bytes) -> Callable[[Path, Reader], bool]:
    return lambda _, read: re.search(mark, _text(read, SEARCHED).lower()) is not None


@lru_cache(64)
def _number_search(prefix: str) -> Callable[[Path, Reader], frozenset[int]]:
    return partial(_numbers, prefix)


def _numbers(prefix: str, path: Path, read: Reader) -> frozenset[int]:
    text, stem = _text(read), re.split("[/#]", prefix)[-1]
    if not stem and (iris := _iris(path, read)) is not None:  # Any number in the text could be one.
        tails = (iri[len(prefix) :] for iri in iris if iri.startswith(prefix))
        return frozenset(int(tail[:40]) for tail in tails if tail.isdecimal())
    return frozenset(map(int, re.findall(_spellings(stem) + rb"(\d{1,40})(?!\w)", text)))


def _spellings(name: str) -> bytes:
    """A pattern for a local name, or its start, with the colon of an OBO id or the underscore of its IRI."""
    if not name:
        return rb"[/#:]"
    space, underscore, rest = (re.escape(part).encode() for part in name.partition("_"))
    # With the test for the word's start after it, the search can skip from one occurrence to the next.
    return space + rb"(?<![A-Za-z0-9]" + space + rb")" + (rb"[_:]" + rest if underscore else b"")


def _text(read: Reader, size: int | None = None) -> bytes:
    with suppress(AxiomlensError):
        return read(size)
    return b""


def _iris(path: Path, read: Reader) -> set[str] | None:
    """The IRIs in a file, and its `alt_id`s. None if it is large or damaged."""
    try:
        if len(text := read(stored.SMALLEST)) == stored.SMALLEST:
            return None
        with gc_paused():
            statements = parse(path, text).document({}).statements
    except AxiomlensError:
        return None
    found = set[str]()
    for node in (node for statement in statements for node in walk(statement)):
        if isinstance(node, m.Entity):
            found.add(node.iri)
        elif type(node) is m.AnnotationAssertion:
            found.update(each for each in (node.subject, node.value) if isinstance(each, str))
            if node.property.iri.endswith("hasAlternativeId") and type(node.value) is m.Literal:
                found.add(node.value.lexical)
    return found
