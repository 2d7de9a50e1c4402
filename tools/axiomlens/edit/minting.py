"""The one place where new ids come from. An id is never given out twice, even before it is written."""

import math
import os
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import msgspec
from filelock import FileLock

from axiomlens.edit.history import KEEP_PREVIEWS_DAYS
from axiomlens.edit.id_patterns import IdPattern, Numbered, Worded, stated_pattern, usual_pattern
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.files import digest
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import fold, split_code
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.parsed import Source
from axiomlens.owl.project.id_ranges import editor_ranges
from axiomlens.owl.project.ids import UsedIds
from axiomlens.owl.project.ownership import home_file
from axiomlens.runtime.files import write_atomically
from axiomlens.runtime.folders import data_folder
from axiomlens.runtime.iterables import multimap
from axiomlens.runtime.lazy import lazy

E = TypeVar("E", bound=m.Entity)

_BLOCK_GAP = 100
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_LATER_DATE = re.compile("(?i)modif|updat")


class _Reservation(NamedTuple):
    label: str  # Folded. The same label gets the same id again, so that a preview can be repeated.
    until: float | None  # None once the id has been written to a file.


class Minter:
    """Use it in a `with` block, which saves its reservations. Other minters of the project wait meanwhile."""

    def __init__(self, project_folder: Path, editor: str | None = None) -> None:
        self.notes: dict[str, None] = {}
        self._project_folder = project_folder
        self._exit = ExitStack()
        self._given: set[str] = set()
        self._used_ids, self._usual_pattern = cache(UsedIds), cache(usual_pattern)
        self._ranges = cache(lambda ontology: editor_ranges(ontology, editor))
        self._free_numbers: dict[tuple[Numbered, range | None], Iterator[int]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._exit:
            if not failure and "_reserved" in vars(self):
                write_atomically(self._file, msgspec.json.encode(self._reserved))

    def mint(self, ontology: Ontology, label: str, parent: m.Entity | None, kind: type[E], file: Source) -> E:
        """A new entity for `file`, in the editor's id range or else in the pattern of its parent's family."""
        patterns: Sequence[tuple[IdPattern, range | None]]
        if ranges := self._ranges(ontology):
            self.notes[f"New ids are from the range of {ranges[0].owner} in {ranges[0].file}."] = None
            patterns = [(Numbered(each.prefix, each.digits), each.numbers) for each in ranges]
        else:
            patterns = [(stated_pattern(ontology) or self._usual_pattern(ontology, kind, parent, file), None)]
        for pattern, numbers in patterns:
            for iri in self._options(ontology, pattern, numbers, label):
                if iri not in self._given and self._reserve(iri, label):
                    return kind(iri)
        raise AxiomlensError(
            "The ids in the editor's range are used up. Allot a new range in the idranges file, "
            "or give another owner as `editor`."
        )

    def avoid(self, iri: str) -> None:
        """Never mint an id that the user has chosen in this change."""
        self._given.add(iri)

    def keep(self, iris: Iterable[str]) -> None:
        """Reserve ids for good as they are written, since another branch or an undo may hide them."""
        for iri in iris:
            self._reserved[iri] = self._reserved.get(iri, _Reservation("", None))._replace(until=None)

    def file_using(self, ontology: Ontology, iri: str) -> Path | None:
        """A file of the project that uses an IRI, or has retired it."""
        if iri in _taken(ontology):
            return home_file(ontology, iri) or ontology.path
        return self._used_ids(ontology).file_using(iri)

    def _options(
        self, ontology: Ontology, pattern: IdPattern, numbers: range | None, label: str
    ) -> Iterator[str]:
        """The IRIs that no file has, the one that is reserved for this label first."""
        if isinstance(pattern, Numbered) and pattern.style and split_code(label)[0]:
            code, words = split_code(label)  # The user has chosen the number.
            prefix = pattern.prefix.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
            pattern, label = Worded(f"{prefix}{code}_", pattern.style), words
        if not isinstance(pattern, Numbered):
            options = (pattern.iri(attempt, label) for attempt in count())
            folded = _taken_in_any_case(ontology)
            distinct = (iri for iri in options if iri.casefold() not in folded)
            yield from (iri for iri in distinct if not self.file_using(ontology, iri))
            return
        for iri in self._reserved_for.get(fold(label), ()):
            number = _number(iri, pattern.prefix)
            if number and (numbers is None or number in numbers) and not self.file_using(ontology, iri):
                yield iri
        if (pattern, numbers) not in self._free_numbers:
            self._free_numbers[pattern, numbers] = self._unused(ontology, pattern, numbers)
        for number in self._free_numbers[pattern, numbers]:
            yield pattern.iri(number, label)

    def _unused(self, ontology: Ontology, pattern: Numbered, numbers: range | None) -> Iterator[int]:
        """The free numbers. Gaps below the latest id come last, since such an id may once have been published."""
        used = {_number(iri, pattern.prefix) for iri in _taken(ontology)}
        used.update(self._used_ids(ontology).numbers(pattern.prefix))
        reserved = {_number(iri, pattern.prefix) for iri in self._reserved}
        within = numbers or range(1, 10 ** (pattern.width or 30))
        first, taken = max(within.start, 1), [number for number in used if number in within]
        lowest, highest = first if numbers else min(taken, default=first), max(taken, default=first - 1)
        if not numbers and (latest := _latest_number(ontology, pattern.prefix)) in within:
            highest = _end_of_block(taken, latest)
        beyond = () if numbers else count(within.stop)
        options = chain(range(highest + 1, within.stop), range(lowest, highest), beyond)
        return (number for number in options if number not in used and number not in reserved)

    def _reserve(self, iri: str, label: str) -> bool:
        earlier = self._reserved.get(iri)
        if earlier and earlier.label != fold(label):
            return False
        if not earlier or earlier.until:
            self._reserved[iri] = _Reservation(fold(label), time.time() + KEEP_PREVIEWS_DAYS * 86_400)
        self._given.add(iri)
        return True

    @lazy
    def _file(self) -> Path:
        return data_folder("ids") / f"{digest(os.fsencode(self._project_folder))[:24]}.json"

    @lazy
    def _reserved(self) -> dict[str, _Reservation]:
        self._exit.enter_context(FileLock(self._file.with_suffix(".lock")))
        with suppress(FileNotFoundError, msgspec.DecodeError):  # Applying checks each new id again.
            saved = msgspec.json.decode(self._file.read_bytes(), type=dict[str, _Reservation])
            return {iri: each for iri, each in saved.items() if (each.until or math.inf) > time.time()}
        return {}

    @lazy
    def _reserved_for(self) -> dict[str, list[str]]:
        return dict(multimap((reservation.label, iri) for iri, reservation in self._reserved.items()))


def _latest_number(ontology: Ontology, prefix: str) -> int:
    """The number of the term with the latest date of creation, or 0 if the terms have no such dates."""
    vocabulary = ontology.vocabulary
    properties = (each for each in vocabulary.properties.having(Role.DATE) if not _LATER_DATE.search(each))
    dated = (
        (each.value.lexical, _number(str(each.subject), prefix))
        for prop in properties
        for each in vocabulary.by_property.get(prop, ())
        if isinstance(each.value, m.Literal) and _DAY.match(each.value.lexical)
    )
    return max((each for each in dated if each[1]), default=("", 0))[1]


def _end_of_block(numbers: list[int], start: int) -> int:
    """Projects allot blocks of ids to editors or sources, and leave wide gaps between them."""
    for number in sorted(numbers):
        if start < number <= start + _BLOCK_GAP:
            start = number
    return start


def _number(iri: str, prefix: str) -> int:
    """The number that follows `prefix` in an IRI, or 0."""
    digits = iri[len(prefix) :].partition("_")[0] if iri.startswith(prefix) else ""
    return int(digits[:40]) if digits.isdecimal() else 0


@indexed()
def _taken_in_any_case(ontology: Ontology) -> set[str]:
    return set(map(str.casefold, _taken(ontology)))


@indexed()
def _taken(ontology: Ontology) -> set[str]:
    """Every IRI that the closure speaks of, obsolete and alternative ids among them."""
    vocabulary = ontology.vocabulary
    assertions = [each for listed in vocabulary.by_property.values() for each in listed]
    return {
        *(entity.iri for entity in ontology.mentions),
        *(each.subject for each in assertions if type(each.subject) is str),
        *(each.value for each in assertions if type(each.value) is str),
        *chain.from_iterable(vocabulary.alternative_ids.values()),
        *chain.from_iterable(vocabulary.considered.values()),
        *chain.from_iterable(map(vocabulary.replacements, vocabulary.obsolete)),
    }
