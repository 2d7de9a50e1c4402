"""The ids that any file of a project uses or has retired, found in the text so that no large file is parsed."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl import stored
from axiomlens.owl.model.iris import OBO, curie, local_name
from axiomlens.owl.model.signature import walk
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.parsed import parse
from axiomlens.owl.project.files import project_of
from axiomlens.owl.project.tree import Reader
from axiomlens.runtime.lazy import gc_paused


def numbers_in_use(ontology: Ontology, prefix: str) -> set[int]:
    """Each number that follows the IRI `prefix` anywhere in the project, as an `alt_id` or in a comment too."""
    project = project_of(ontology.path)
    files = dict.fromkeys([*project.files, *project.closure(ontology.path)])
    search = _number_search(prefix)
    return set[int]().union(*(project.tree.derived(search, file) for file in files))


def file_using(ontology: Ontology, iri: str) -> Path | None:
    """A file of the project, outside the ontology's closure, that uses this IRI or has retired it."""
    project, loaded = project_of(ontology.path), {source.path for source in ontology.sources}
    others = (file for file in project.files if file not in loaded)
    search = _iri_search(iri)
    return next((file for file in others if project.tree.derived(search, file)), None)


@lru_cache(64)
def _number_search(prefix: str) -> Callable[[Path, Reader], frozenset[int]]:
    return partial(_numbers, prefix)


@lru_cache(64)
def _iri_search(iri: str) -> Callable[[Path, Reader], bool]:
    return partial(_uses, iri)


def _numbers(prefix: str, path: Path, read: Reader) -> frozenset[int]:
    text, stem = _text(read), re.split("[/#]", prefix)[-1]
    if not stem:  # Any number in the text could be one, so the file has to be understood.
        if local_name(prefix).encode() not in text:
            return frozenset()
        if (iris := _iris(path, text)) is not None:
            tails = (iri[len(prefix) :] for iri in iris if iri.startswith(prefix))
            return frozenset(int(tail[:40]) for tail in tails if tail.isdecimal())
    return frozenset(map(int, re.findall(_spellings(stem) + rb"(\d{1,40})(?!\w)", text)))


def _uses(iri: str, path: Path, read: Reader) -> bool:
    text = _text(read)
    if not re.search(_spellings(re.split("[/#]", iri)[-1]) + rb"(?![\w-])", text):
        return False
    iris = _iris(path, text)
    if iris is None:
        return iri.startswith(OBO) or local_name(iri.removesuffix(local_name(iri))).encode() in text
    return iri in iris or curie(iri, {}) in iris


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


def _iris(path: Path, text: bytes) -> set[str] | None:
    """The IRIs in a file and its short texts, among which are its `alt_id`s. None if it is large or damaged."""
    if len(text) >= stored.SMALLEST:
        return None
    try:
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
