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
from axiomlens.owl.formats.common.parsing import Interned
from axiomlens.owl.model.iris import OBO, curie, local_name
from axiomlens.owl.model.signature import walk
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.parsed import parse
from axiomlens.owl.project.files import project_of
from axiomlens.owl.project.tree import Reader
from axiomlens.runtime.lazy import gc_paused, lazy

_WORD = re.compile(rb"[A-Za-z0-9]+")
_SEARCHES = 20  # After so many, it is quicker to index each file's words.


class UsedIds:
    """For the questions of one change. Obsolete terms and `alt_id`s count, and so do damaged files."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology, self._project = ontology, project_of(ontology.path)
        self._searches = 0
        self._texts = texts = Interned[Path, bytes](lambda path: _text(partial(read_bytes, path)))
        self._words = Interned[Path, set[bytes]](lambda path: set(_WORD.findall(texts[path])))

    def numbers(self, prefix: str) -> set[int]:
        """Each number that follows the IRI `prefix` anywhere in the project's files."""
        project, search = self._project, _number_search(prefix)
        files = dict.fromkeys([*project.files, *project.closure(self._ontology.path)])
        return set[int]().union(*(project.tree.derived(search, file) for file in files))

    def file_using(self, iri: str) -> Path | None:
        """A file of the project, outside the ontology's closure, that uses this IRI or has retired it."""
        self._searches += 1
        name = re.split("[/#]", iri)[-1]
        if self._searches > _SEARCHES:
            words = set(_WORD.findall(name.encode()))
            options = [file for file in self._others if words <= self._words[file]]
        else:
            options = self._others
        spelt = _spellings(name) + rb"(?![\w-])"
        return next((f for f in options if re.search(spelt, self._texts[f]) and self._uses(f, iri)), None)

    @lazy
    def _others(self) -> list[Path]:
        loaded = {source.path for source in self._ontology.sources}
        return [file for file in self._project.files if file not in loaded]

    def _uses(self, file: Path, iri: str) -> bool:
        """The file has the IRI's local name. If it is large or damaged, its namespace there has to do."""
        iris = self._project.tree.derived(_iris, file)
        if iris is None:
            namespace = local_name(iri.removesuffix(local_name(iri)))
            return iri.startswith(OBO) or namespace.encode() in self._texts[file]
        return iri in iris or curie(iri, {}) in iris


@lru_cache(64)
def _number_search(prefix: str) -> Callable[[Path, Reader], frozenset[int]]:
    return partial(_numbers, prefix)


def _numbers(prefix: str, path: Path, read: Reader) -> frozenset[int]:
    text, stem = _text(read), re.split("[/#]", prefix)[-1]
    if not stem:  # Any number in the text could be one, so the file has to be understood.
        if local_name(prefix).encode() not in text:
            return frozenset()
        if (iris := _iris(path, read)) is not None:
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


def _text(read: Reader) -> bytes:
    with suppress(AxiomlensError):
        return read(None)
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
