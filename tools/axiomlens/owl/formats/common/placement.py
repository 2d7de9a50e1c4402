"""Where new statements go in a file that is a flat list of them, as functional syntax and OWL/XML are.

Such a file is grouped by entity or by type of axiom, and has its declarations apart or among the rest.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Header
from axiomlens.owl.formats.common.constructors import Import, Located, header_parts
from axiomlens.owl.formats.common.layout import IriOrder, home, home_iri, in_order
from axiomlens.owl.model.canonical import file_order, functional, iri_order
from axiomlens.runtime.iterables import Interned, group_by, multimap

_MOST_UNDECLARED = 200  # IRIs that are searched for a place. Among more, order is not kept.


class Anchor(NamedTuple):
    """The place just after a part of the file, or just before it. The part may be one that the patch removes."""

    part: Located
    is_before: bool = False


@dataclass
class ListPlacement:
    """The parts of a file that a patch removes, replaces and inserts. The anchor None means no neighbour."""

    removed: list[Located] = field(default_factory=list)
    replaced: dict[Located, Any] = field(default_factory=dict)
    inserted: dict[Anchor | None, list[Any]] = field(default_factory=lambda: defaultdict(list))
    new_sections: list[tuple[Anchor | None, m.Entity, list[m.Statement]]] = field(default_factory=list)
    emptied: list[Located] = field(default_factory=list)  # The first of each run about one entity that goes.

    def replace(self, removed: Iterable[Located], added: Iterable[Any]) -> list[Any]:
        """Give each added part the place of a removed one on its topic. Returns those that get none."""
        vacant = group_by(removed, lambda part: _subject_and_topic(part.node))
        others = []
        for node in added:
            if places := vacant.get(_subject_and_topic(node)):
                self.replaced[places.pop(0)] = node
            else:
                others.append(node)
        self.removed += (part for places in vacant.values() for part in places)
        return others


def check_found(wanted: Iterable[m.Statement], found: Iterable[m.Statement]) -> None:
    if missing := set(wanted).difference(found):
        raise AxiomlensError(f"The file does not state {min(map(functional, missing))[:500]}.")


def place_header(written: Sequence[Located], header: Header) -> ListPlacement:
    """Turn the imports and ontology annotations that are `written` into those of `header`."""
    placement = ListPlacement()
    wanted, stated = dict.fromkeys(header_parts(header)), {part.node for part in written}
    gone = [part for part in written if part.node not in wanted]
    for node in placement.replace(gone, (node for node in wanted if node not in stated)):
        placement.inserted[_among(written, node) if written else None].append(node)
    return placement


def place_statements(
    written: Sequence[Located], add: Sequence[m.Statement], remove: Sequence[m.Statement], has_headings: bool
) -> ListPlacement:
    placement, gone, layout = ListPlacement(), set(remove), _ListLayout(written, add, has_headings)
    removed = [part for part in written if part.node in gone]
    check_found(gone, (part.node for part in removed))
    homeless: dict[str | None, list[m.Statement]] = defaultdict(list)
    for statement in placement.replace(removed, in_order(dict.fromkeys(add))):
        if anchor := layout.anchor(statement):
            placement.inserted[anchor].append(statement)
        else:
            homeless[layout.section_of(statement)].append(statement)
    for iri in sorted(homeless, key=lambda iri: iri_order(iri or "")):
        if iri and not layout.by_type and (entity := layout.entities.get(iri)):
            before = layout.sections_of_kind[type(entity)].before(iri)
            placement.new_sections.append((Anchor(before[-1]) if before else None, entity, homeless[iri]))
        else:
            placement.inserted[layout.among_undeclared(iri)] += homeless[iri]
    vacated = set(placement.removed).difference(anchor.part for anchor in placement.inserted if anchor)
    placement.emptied = [run[0] for run in layout.runs if vacated.issuperset(run)]
    return placement


def _kind(statement: m.Statement) -> type:
    return type(m.bare(statement))


def topic(node: Any) -> object:
    """A key for the parts that stand together, such as the synonyms of a class or its named parents."""
    part = m.bare(node)
    if isinstance(part, m.AnnotationAssertion | m.Annotation):
        return part.property
    if isinstance(part, m.Declaration):
        return type(part.entity)
    return type(part), isinstance(part, m.SubClassOf) and isinstance(part.sup, m.Class)


def _subject_and_topic(node: Any) -> object:
    return None if isinstance(node, Import | m.Annotation) else home_iri(node), topic(node)


def _among(parts: Sequence[Located], node: Any) -> Anchor:
    """The place for a node: among the parts of its topic, or else after the parts that sort before it."""
    key = file_order(node)
    if alike := [part for part in parts if topic(part.node) == topic(node)]:
        keys = [file_order(part.node) for part in alike]
        place = bisect_right(keys, key) if keys == sorted(keys) else len(keys)
        return Anchor(alike[max(place - 1, 0)], is_before=not place)
    earlier = [part for part in parts if file_order(part.node) <= key]
    return Anchor(earlier[-1]) if earlier else Anchor(parts[0], is_before=True)


class _ListLayout:
    """How a file groups its statements. An entity's section is the longest unbroken run about it."""

    def __init__(self, written: Sequence[Located], add: Sequence[m.Statement], has_headings: bool) -> None:
        kinds = [_kind(part.node) for part in written]
        changes = [first for first, second in pairwise(kinds) if first is not second]
        self.add, self.has_headings = add, has_headings
        # A file that is grouped by type of axiom changes type about once for each type that it has.
        self.by_type = not has_headings and len(changes) < len(set(kinds)) + 2
        self.declarations_apart = 2 * changes.count(m.Declaration) <= max(kinds.count(m.Declaration), 2)
        self.of_kind = multimap(zip(kinds, written, strict=True))
        self.runs: list[list[Located]] = []
        self.about: dict[str | None, list[Located]] = defaultdict(list)
        self.sections: dict[str | None, list[Located]] = {}
        body = (part for part in written if not self._is_apart(part.node))
        for iri, members in groupby(body, lambda part: self.section_of(part.node)):
            self.runs.append(run := list(members))
            self.about[iri] += run
            self.sections[iri] = max(self.sections.get(iri, run), run, key=len)
        self.sections_of_kind = Interned(self._sections_of_kind)
        self._by_home = Interned(self._ordered_by_home)

    @cached_property
    def entities(self) -> dict[str, m.Entity]:
        """The entity that each IRI names, as an annotation assertion does not tell its kind."""
        homes = map(home, [*(part.node for part in self.of_kind[m.Declaration]), *reversed(self.add)])
        return {entity.iri: entity for entity in homes if isinstance(entity, m.Entity)}

    def section_of(self, statement: m.Statement) -> str | None:
        """The IRI whose section has the statement. Protégé, which writes headings, has chains among general axioms."""
        axiom = m.bare(statement)
        is_chain = isinstance(axiom, m.SubObjectPropertyOf) and isinstance(axiom.sub, m.ObjectPropertyChain)
        return None if is_chain and self.has_headings else home_iri(axiom)

    def anchor(self, statement: m.Statement) -> Anchor | None:
        """The place for a new statement, or None if its entity has no section yet."""
        iri, kind, wanted = self.section_of(statement), _kind(statement), topic(statement)
        if not self._is_apart(statement):
            for parts in (self.sections.get(iri, []), self.about.get(iri, [])):
                if any(topic(part.node) == wanted for part in parts):
                    return _among(parts, statement)
        if (self.by_type or self._is_apart(statement)) and self.of_kind[kind]:
            before = self._by_home[kind, wanted if kind is m.Declaration else None].before(iri or "")
            return Anchor(before) if before else None
        return _among(self.sections[iri], statement) if iri and iri in self.sections else None

    def among_undeclared(self, iri: str | None) -> Anchor | None:
        """The place for annotations of an IRI that names no entity. Protégé ends a file with those, sorted."""
        if iri is None or not self.has_headings:
            return None
        later = None
        for run in reversed(self.runs[-_MOST_UNDECLARED:]):
            subject = home(run[0].node)
            if (
                isinstance(subject, str)
                and subject not in self.entities
                and iri_order(subject) > iri_order(iri)
            ):
                later = Anchor(run[0], is_before=True)
            elif subject is not None:
                break
        return later

    def _ordered_by_home(self, key: tuple[type, object]) -> IriOrder[Located]:
        parts = self.of_kind[key[0]]
        alike = [part for part in parts if topic(part.node) == key[1]] or parts
        return IriOrder((home_iri(part.node) or "", part) for part in alike)

    def _sections_of_kind(self, kind: type[m.Entity]) -> IriOrder[list[Located]]:
        return IriOrder(
            (iri, section)
            for iri, section in self.sections.items()
            if iri and kind in (type(self.entities.get(iri)), type(home(section[-1].node)))
        )

    def _is_apart(self, statement: m.Statement) -> bool:
        return self.declarations_apart and _kind(statement) is m.Declaration
