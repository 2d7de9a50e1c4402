"""Writes Manchester syntax: a frame for each entity, and the axioms that stand alone.

A frame declares its entity, and every name needs one, so the file declares all that it uses.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, WrittenText
from axiomlens.owl.formats.common.layout import SECTIONS
from axiomlens.owl.formats.common.parsing import Interned, declared_in
from axiomlens.owl.formats.common.spelling import check_words, prefixes_to_write
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.clauses import FrameEntry, ManchesterRenderer
from axiomlens.owl.formats.manchester.expressible import as_stored, file_clause
from axiomlens.owl.formats.manchester.names import full_name, short_name
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.iris import OWL, RDFS, XSD
from axiomlens.owl.model.signature import signature

_NEED_NO_FRAME = {
    m.THING,
    m.NOTHING,
    m.RDFS_LITERAL,
    *(m.AnnotationProperty(RDFS + name) for name in ("label", "comment", "seeAlso", "isDefinedBy")),
    *(m.AnnotationProperty(OWL + name) for name in ("deprecated", "versionInfo")),
}


def write(document: Document) -> WrittenText:
    prefixes = prefixes_to_write(document)
    renderer = ManchesterRenderer(
        Interned[m.Entity, str](lambda entity: short_name(entity, prefixes)).__getitem__
    )
    frames = _Frames(renderer, document)
    names = [full_name(name) for name in (document.iri, document.iri and document.version_iri) if name]
    blocks = [
        "\n".join(f"Prefix: {name}: <{iri}>" for name, iri in prefixes.items()),
        " ".join(["Ontology:", *names]),
    ]
    blocks += [f"Import: {full_name(iri)}" for iri in document.imports]
    for annotation in document.annotations:
        check_words(annotation)
    if document.annotations:
        blocks.append(_section("Annotations:", map(renderer.text, ordered(document.annotations)), ""))
    return WrittenText("\n\n".join([*blocks, *frames.blocks()]) + "\n", tuple(frames.omitted))


def item(statement: m.Statement, clause: FrameEntry, renderer: ManchesterRenderer) -> str:
    return renderer.annotations(m.annotations_of(statement)) + clause.text


def needs_frame(entity: m.Entity) -> bool:
    return not (entity in _NEED_NO_FRAME or entity.iri.startswith(XSD))


def frame_order(entity: m.Entity) -> tuple[int, str]:
    return list(SECTIONS).index(type(entity)), entity.iri


def _section(keyword: str, items: Iterable[str], indent: str) -> str:
    return indent + keyword + ",".join(f"\n{indent}    {each}" for each in items)


class _Frames:
    """A document's statements, sorted into frames and sections."""

    def __init__(self, renderer: ManchesterRenderer, document: Document) -> None:
        self.renderer = renderer
        self.omitted: list[m.Statement] = []
        self.alone: set[tuple[str, str]] = set()
        self.sections: dict[m.Node, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.framed: dict[str, m.Entity] = {}
        declared = set(declared_in(document.statements))
        self.entities = []
        for entity in sorted(signature(*document.statements, *document.annotations), key=frame_order):
            with suppress(AxiomlensError):  # Its statements are omitted.
                renderer.text(entity)
                self.framed.setdefault(entity.iri, entity)
                if entity in declared or needs_frame(entity):
                    self.entities.append(entity)
        for statement in document.statements:
            if not self._add(stored := as_stored(statement)):
                self.omitted.append(statement)
                self._add(m.bare(stored))  # It may be only the annotations that cannot be written.

    def blocks(self) -> list[str]:
        """Individuals come last: after one's frame, the OWL API adds it to a `DifferentIndividuals:`."""
        entities = {*self.entities, *(subject for subject in self.sections if isinstance(subject, m.Entity))}
        anonymous = sorted(self.sections.keys() - entities, key=functional)
        subjects = [*sorted(entities, key=frame_order), *anonymous]
        return [
            *(self._frame(each) for each in subjects if not isinstance(each, m.Individual)),
            *(_section(keyword, [text], "") for keyword, text in sorted(self.alone)),
            *(self._frame(each) for each in subjects if isinstance(each, m.Individual)),
        ]

    def _frame(self, subject: m.Node) -> str:
        lines = [f"{k.frame_keyword(subject)} {self.renderer.text(subject)}"]
        sections = self.sections.get(subject, {})
        for section in sorted(sections, key=k.SECTION_ORDER.index):
            items = sorted(sections[section])
            lists = [[each] for each in items] if section in k.ONE_ITEM else [items]
            lines += [_section(section, each, "    ") for each in lists]
        return "\n".join(lines)

    def _add(self, statement: m.Statement) -> bool:
        try:
            clause = file_clause(statement, self.renderer)
            text = item(statement, clause, self.renderer)
        except AxiomlensError:
            return False
        subject = clause.subject
        if type(subject) is m.Entity and not (subject := self.framed.get(subject.iri)):
            return False
        if subject:
            self.sections[subject][clause.keyword].add(text)
        elif clause.keyword in k.ALONE:
            self.alone.add((clause.keyword, text))
        return True
