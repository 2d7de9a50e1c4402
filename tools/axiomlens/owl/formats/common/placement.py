"""Where new statements go in a file that is a flat list of them, as functional syntax and OWL/XML are.

Such a file is grouped by entity or by type of axiom, and has its declarations apart or among the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home, home_iri, in_order, rank
from axiomlens.owl.model.canonical import functional

T = TypeVar("T")


class StatementSpan(NamedTuple):
    statement: m.Statement
    start: int
    end: int


class Placement(NamedTuple):
    """An anchor is a statement that stays, and None is the end of the file."""

    removed: list[StatementSpan]
    replaced: dict[StatementSpan, m.Statement]
    after: dict[StatementSpan | None, list[m.Statement]]
    new_sections: list[tuple[StatementSpan | None, m.Entity, list[m.Statement]]]


def check_found(wanted: Iterable[m.Statement], found: Iterable[m.Statement]) -> None:
    if missing := set(wanted).difference(found):
        raise AxiomlensError(f"The file does not state {min(map(functional, missing))[:500]}.")


def preceding(options: Iterable[T], iri: str, iri_of: Callable[[T], str]) -> T | None:
    """What an IRI follows in alphabetical order: the last option, if it comes before them all."""
    listed = list(options)[::-1]
    earlier = [option for option in listed if iri_of(option) <= iri]
    return max(earlier, key=iri_of) if earlier else next(iter(listed), None)


def plan(
    written: Sequence[StatementSpan],
    add: Sequence[m.Statement],
    remove: Sequence[m.Statement],
    has_headings: bool,
) -> Placement:
    gone = set(remove)
    result = Placement([each for each in written if each.statement in gone], {}, defaultdict(list), [])
    check_found(gone, (each.statement for each in result.removed))
    file = _Layout(written, gone, has_headings)
    homeless: dict[str | None, list[m.Statement]] = defaultdict(list)
    for statement in in_order(dict.fromkeys(add)):
        if vacated := file.vacated(statement, result.removed):
            result.removed.remove(vacated)
            result.replaced[vacated] = statement
        elif anchor := file.anchor(statement):
            result.after[anchor].append(statement)
        else:
            homeless[home_iri(statement)].append(statement)
    for iri in sorted(homeless, key=lambda iri: iri or ""):
        if entity := file.entity(iri, add):
            result.new_sections.append((file.section_before(entity), entity, homeless[iri]))
        else:
            result.after[None] += homeless[iri]
    return result


def _kind(statement: m.Statement) -> type:
    return type(m.bare(statement))


def _topic(statement: m.Statement) -> object:
    """Statements of one topic stand together: the synonyms of a class, or its named parents."""
    axiom = m.bare(statement)
    if isinstance(axiom, m.AnnotationAssertion):
        return axiom.property
    if isinstance(axiom, m.Declaration):
        return type(axiom.entity)
    return type(axiom), isinstance(axiom, m.SubClassOf) and isinstance(axiom.sup, m.Class)


class _Layout:
    def __init__(self, written: Sequence[StatementSpan], gone: set[m.Statement], has_headings: bool) -> None:
        kinds = [_kind(each.statement) for each in written]
        changes = [first for first, second in pairwise(kinds) if first is not second]
        self.by_type = not has_headings and len(changes) < len(set(kinds)) + 2
        self.declarations_apart = 2 * changes.count(m.Declaration) <= max(kinds.count(m.Declaration), 2)
        self.of_kind: dict[type, list[StatementSpan]] = defaultdict(list)
        self.about: dict[str | None, list[StatementSpan]] = defaultdict(list)
        self.sections: dict[str | None, list[StatementSpan]] = {}  # The longest unbroken run about each IRI.
        kept = [each for each in written if each.statement not in gone]
        for each in kept:
            self.of_kind[_kind(each.statement)].append(each)
        body = (each for each in kept if not self._is_apart(each.statement))
        for iri, members in groupby(body, lambda each: home_iri(each.statement)):
            run = list(members)
            self.about[iri] += run
            self.sections[iri] = max(self.sections.get(iri, run), run, key=len)

    def vacated(self, statement: m.Statement, removed: Sequence[StatementSpan]) -> StatementSpan | None:
        """A removed statement whose place this one can take."""
        iri = home_iri(statement)
        near = [each for each in removed if home_iri(each.statement) == iri]
        fits = [each for each in near if _topic(each.statement) == _topic(statement)]
        if not fits and not self.by_type and iri not in self.about and not self._is_apart(statement):
            fits = [each for each in near if not self._is_apart(each.statement)]
        return next(iter(fits), None)

    def anchor(self, statement: m.Statement) -> StatementSpan | None:
        """None where the statement's entity has no section yet."""
        iri, kind, topic = home_iri(statement), _kind(statement), _topic(statement)
        if self._is_apart(statement):
            alike = [each for each in self.of_kind[kind] if _topic(each.statement) == topic]
            return _by_home(alike or self.of_kind[kind], iri)
        about = self.about.get(iri, [])
        for options in (self.sections.get(iri, []), about):
            if alike := [each for each in options if _topic(each.statement) == topic]:
                return alike[-1]
        if self.by_type and self.of_kind[kind]:
            return _by_home(self.of_kind[kind], iri)
        if iri is None or not about:
            return None
        section = self.sections[iri]
        return ([each for each in section if rank(each.statement) <= rank(statement)] or section)[-1]

    def entity(self, iri: str | None, add: Sequence[m.Statement]) -> m.Entity | None:
        """The entity to open a section for. An annotation assertion does not tell its kind."""
        if iri is None or self.by_type:
            return None
        homes = map(home, [*add, *(each.statement for each in self.of_kind[m.Declaration])])
        return next((each for each in homes if isinstance(each, m.Entity) and each.iri == iri), None)

    def section_before(self, entity: m.Entity) -> StatementSpan | None:
        declared = {home(each.statement) for each in self.of_kind[m.Declaration]}
        kind = type(entity)
        alike = (
            iri
            for iri, section in self.sections.items()
            if iri and (kind(iri) in declared or type(home(section[-1].statement)) is kind)
        )
        before = preceding(alike, entity.iri, str)
        return self.sections[before][-1] if before else None

    def _is_apart(self, statement: m.Statement) -> bool:
        return self.declarations_apart and _kind(statement) is m.Declaration


def _by_home(options: Sequence[StatementSpan], iri: str | None) -> StatementSpan | None:
    return preceding(options, iri or "", lambda each: home_iri(each.statement) or "")
