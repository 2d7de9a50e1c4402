"""Edits a Manchester syntax file in place."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Header, Patch
from axiomlens.owl.formats.common.comments import (
    HASH_COMMENT,
    Banner,
    Labels,
    banner_above,
    follow_renames,
    labels_in,
)
from axiomlens.owl.formats.common.layout import SECTIONS, IriOrder, home, in_order
from axiomlens.owl.formats.common.lexical import past_comment
from axiomlens.owl.formats.common.parsing import decode
from axiomlens.owl.formats.common.placement import check_found
from axiomlens.owl.formats.common.spelling import check_words, missing_prefixes
from axiomlens.owl.formats.common.splice import Splice, insertion, splice_text
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.expressible import file_clause, needs_frame
from axiomlens.owl.formats.manchester.frame_edits import frame_edits, removal
from axiomlens.owl.formats.manchester.frames import Frame
from axiomlens.owl.formats.manchester.names import full_name
from axiomlens.owl.formats.manchester.reader import ManchesterReader
from axiomlens.owl.formats.manchester.style import ManchesterStyle
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.signature import signature
from axiomlens.runtime.iterables import Interned, group_by

Additions = dict[str, list[str]]  # The new items of each section of one frame.


def edit(data: bytes, document: Document, patch: Patch) -> bytes:
    if missing := missing_prefixes(document, patch):
        end = ManchesterReader(decode(data)).prefixes_end
        lines = "\n".join(f"Prefix: {name}: <{iri}>" for name, iri in missing.items())
        data = splice_text(data, [insertion(end, f"\n{lines}" if end else f"{lines}\n")])
    editor = _ManchesterEditor(decode(data), document, patch)
    return follow_renames(splice_text(data, editor.splices()), HASH_COMMENT, editor.labels.renames())


class _ManchesterEditor:
    def __init__(self, text: str, document: Document, patch: Patch) -> None:
        self.text, self.document, self.header = text, document, patch.header
        self.add, self.gone = in_order(dict.fromkeys(patch.add)), set(patch.remove)
        self.labels = Labels(patch)
        self.file = ManchesterReader(text)
        # What the imports declare shows in how the document was read.
        self.frames = list(self.file.frames(signature(*document.statements) if document.imports else ()))
        self.kept = [frame for frame in self.frames if frame.heading not in self.gone]
        self.style = ManchesterStyle(self.file, self.frames)
        self.frames_of: dict[m.Node | None, list[Frame]] = dict(group_by(self.kept, lambda f: f.subject))
        self._of_kind = Interned(partial(_frames_in_order, self.frames_of))

    def splices(self) -> Iterator[Splice]:
        check_found(self.gone, self.document.statements)
        self._check_undeclared()
        additions, alone = self._sort_additions()
        if self.header:
            yield from self._header_splices(self.header)
            for entity in signature(*self.header.annotations - self.document.annotations):
                if needs_frame(entity) and not self.document.imports:
                    additions.setdefault(entity, {})
        chosen: dict[int, Additions] = {}
        for subject, sections in additions.items():
            for keyword, items in sections.items() if subject in self.frames_of else ():
                chosen.setdefault(self._frame_for(subject, keyword).start, {})[keyword] = items
        for frame in self.frames:
            if frame.heading in self.gone:
                banner = self._banner(frame)
                yield removal(self.text, banner.start if banner else frame.start, frame.heading_end)
            yield from frame_edits(frame, self.gone, chosen.get(frame.start, {}), self.style)
        new = sorted((subject for subject in additions if subject not in self.frames_of), key=_frame_order)
        # Individuals come last: after one's frame, the OWL API adds it to a `DifferentIndividuals:`.
        yield from (
            self._new_frame(each, additions[each]) for each in new if not isinstance(each, m.Individual)
        )
        for keyword, text in alone:
            yield self._after_frame(self._frame_before_alone(keyword), f"\n\n{keyword} {text}")
        yield from (self._new_frame(each, additions[each]) for each in new if isinstance(each, m.Individual))

    def _header_splices(self, header: Header) -> Iterator[Splice]:
        file, text, renderer = self.file, self.text, self.style.renderer
        start, end = file.names or (file.prefixes_end, file.prefixes_end)
        if not file.names or (header.iri, header.version_iri) != (file.iri, file.version_iri):
            names = [full_name(iri) for iri in (header.iri, header.version_iri) if iri and header.iri]
            line = " ".join(["Ontology:", *names])
            yield Splice(start, end, line if file.names else f"\n\n{line}" if end else line)
        yield from (removal(text, p.start, p.end) for p in file.import_lines if p.node not in header.imports)
        end = max([end, *(part.end for part in file.import_lines if part.node in header.imports)])
        for iri in header.imports:
            if iri not in self.document.imports:
                yield insertion(past_comment(text, end), f"\nImport: {full_name(iri)}")
        new = ordered(header.annotations - self.document.annotations)
        for annotation in new:
            check_words(annotation)
        frame = Frame("Ontology:", None, None, start, end, file.annotation_sections)
        gone = self.document.annotations - header.annotations
        yield from frame_edits(frame, gone, {"Annotations:": list(map(renderer.text, new))}, self.style)
        if not (file.names or file.prefixes_end):
            yield insertion(0, "\n\n")

    def _sort_additions(self) -> tuple[dict[m.Node, Additions], list[tuple[str, str]]]:
        additions: dict[m.Node, Additions] = defaultdict(lambda: defaultdict(list))
        alone = []
        for statement in self.add:
            clause = file_clause(statement, self.style.renderer)
            text = self.style.renderer.annotations(m.annotations_of(statement)) + clause.text
            if isinstance(statement, m.Declaration):
                additions.setdefault(statement.entity, defaultdict(list))
            elif clause.subject is None:
                alone.append((clause.keyword, text))
            else:
                additions[self._framed(clause.subject)][clause.keyword].append(text)
        return additions, alone

    def _framed(self, subject: m.Node) -> m.Node:
        """The subject of an annotation assertion, as the kind of entity that it is."""
        if type(subject) is not m.Entity:
            return subject
        options = [kind(subject.iri) for kind in k.FRAME_OF]
        found = [each for each in options if each in self.frames_of]
        found = found or [each for each in options if each in self._new_subjects]
        found = found or [each for each in options if each in self._used]
        if not found:
            raise AxiomlensError(
                f"In Manchester syntax an annotation stands in its subject's frame, and <{subject.iri}> has none. "
                f"Add its declaration too, such as Declaration(Class(<{subject.iri}>))."
            )
        return found[0]

    @cached_property
    def _new_subjects(self) -> set[object]:
        return set(map(home, self.add))

    @cached_property
    def _used(self) -> set[m.Entity]:
        """The entities of the statements that the file will have."""
        return signature(*(each for each in self.document.statements if each not in self.gone), *self.add)

    def _frame_for(self, subject: m.Node, keyword: str) -> Frame:
        """The subject's frame for a new item: one that has this section, if any does."""
        frames = self.frames_of[subject]
        return max(frames, key=lambda frame: any(section.keyword == keyword for section in frame.sections))

    def _new_frame(self, subject: m.Node, sections: Additions) -> Splice:
        if not isinstance(subject, m.Entity):
            return self._after_frame(None, self.style.frame(subject, sections))
        before, name = self._of_kind[type(subject)].before(subject.iri), self.style.renderer.text(subject)
        banner = before and self._banner(before)
        comment = banner.rewritten(name, self.labels.after(subject.iri) or name) if banner else ""
        return self._after_frame(before, self.style.frame(subject, sections, comment))

    def _banner(self, frame: Frame) -> Banner | None:
        if not isinstance(frame.subject, m.Entity):
            return None
        iri = frame.subject.iri
        return banner_above(
            self.text, frame.start, iri, labels_in(frame.statements()).get(iri) or self.labels.before(iri)
        )

    def _frame_before_alone(self, keyword: str) -> Frame | None:
        """The frame that a new axiom with no subject follows: the last with its keyword.

        After an individual's frame, the OWL API would add that individual to a `DifferentIndividuals:`.
        """
        alike = [frame for frame in self.kept if frame.keyword == keyword]
        if keyword == "DifferentIndividuals:":
            alike = alike or [frame for frame in self.kept if frame.keyword != "Individual:"]
        return alike[-1] if alike else None

    def _after_frame(self, frame: Frame | None, text: str) -> Splice:
        """Insert text after a frame or, with None, at the end of the file."""
        if frame is None:
            return insertion(len(self.text), text.removeprefix("\n" * self.text.endswith("\n")) + "\n")
        return insertion(past_comment(self.text, frame.end), text)

    def _check_undeclared(self) -> None:
        """Refuse to remove a frame that is still needed. The OWL API can't read a name that nothing declares."""
        for frame in (frame for frame in self.frames if frame.subject and frame.heading in self.gone):
            is_needed = not self.document.imports and frame.subject in self._used
            if is_needed or not self.gone.issuperset(frame.statements()):
                raise AxiomlensError(
                    f"In Manchester syntax the frame of {self.style.renderer.text(frame.subject)} declares it, "
                    "and other statements need that frame. Remove those too, or keep the declaration."
                )


def _frames_in_order(frames_of: dict[m.Node | None, list[Frame]], kind: type) -> IriOrder[Frame]:
    """The frames of one kind of entity or, if there are none, the last frame of any entity."""
    named = [(key, frames[0]) for key, frames in frames_of.items() if isinstance(key, m.Entity)]
    alike = [pair for pair in named if type(pair[0]) is kind] or named[-1:]
    return IriOrder((entity.iri, frame) for entity, frame in alike)


def _frame_order(subject: m.Node) -> tuple[int, str]:
    if isinstance(subject, m.Entity):
        return list(SECTIONS).index(type(subject)), subject.iri
    return len(SECTIONS), ""
