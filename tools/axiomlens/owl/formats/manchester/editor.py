"""Edits a Manchester syntax file in place."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch
from axiomlens.owl.formats.common.layout import home, in_order
from axiomlens.owl.formats.common.lexical import past_comment
from axiomlens.owl.formats.common.parsing import decode
from axiomlens.owl.formats.common.placement import check_found, preceding
from axiomlens.owl.formats.common.splice import Splice, insertion, splice_text
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.expressible import file_clause
from axiomlens.owl.formats.manchester.frame_edits import frame_edits
from axiomlens.owl.formats.manchester.frames import Frame
from axiomlens.owl.formats.manchester.reader import ManchesterReader
from axiomlens.owl.formats.manchester.style import ManchesterStyle
from axiomlens.owl.formats.manchester.writer import frame_order, item
from axiomlens.owl.model.signature import signature

Additions = dict[str, list[str]]  # The new items of each section of one frame.


def edit(data: bytes, document: Document, patch: Patch) -> bytes:
    add, remove = patch.add, patch.remove
    return splice_text(data, _ManchesterEditor(decode(data), document, add, remove).edits())


class _ManchesterEditor:
    def __init__(
        self, text: str, document: Document, add: Sequence[m.Statement], remove: Sequence[m.Statement]
    ) -> None:
        self.text = text
        self.document = document
        self.add = in_order(dict.fromkeys(add))
        self.gone = set(remove)
        file = ManchesterReader(text)
        # What the imports declare shows in how the document was read.
        self.frames = list(file.frames(self._entities(document.statements) if document.imports else ()))
        self.style = ManchesterStyle(file, self.frames)
        self.frames_of: dict[m.Node | None, list[Frame]] = defaultdict(list)
        for frame in self.frames:
            if frame.heading not in self.gone:
                self.frames_of[frame.subject].append(frame)

    def edits(self) -> Iterator[Splice]:
        check_found(self.gone, self.document.statements)
        self._check_undeclared()
        additions, alone = self._sort_additions()
        chosen: dict[int, Additions] = {}
        for subject, sections in additions.items():
            for keyword, items in sections.items() if self.frames_of.get(subject) else ():
                chosen.setdefault(self._frame_for(subject, keyword).start, {})[keyword] = items
        for frame in self.frames:
            yield from frame_edits(frame, self.gone, chosen.get(frame.start, {}), self.style)
        new = [subject for subject in additions if not self.frames_of.get(subject)]
        for subject in sorted(
            new, key=lambda each: frame_order(each) if isinstance(each, m.Entity) else (9, "")
        ):
            yield self._after_frame(
                self._frame_before(subject), self.style.frame(subject, additions[subject])
            )
        for keyword, text in alone:
            yield self._after_frame(self._frame_before_alone(keyword), self.style.alone(keyword, text))

    def _sort_additions(self) -> tuple[dict[m.Node, Additions], list[tuple[str, str]]]:
        additions: dict[m.Node, Additions] = defaultdict(lambda: defaultdict(list))
        alone = []
        for statement in self.add:
            clause = file_clause(statement, self.style.renderer)
            text = item(statement, clause, self.style.renderer)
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
        found = [entity for entity in options if self.frames_of.get(entity)]
        found = found or [
            entity for entity in map(home, self.add) if isinstance(entity, m.Entity) and entity in options
        ]
        found = found or list(self._entities([*self.add, *self.document.statements]).intersection(options))
        if not found:
            raise AxiomlensError(
                f"In Manchester syntax an annotation stands in its subject's frame, and <{subject.iri}> has none. "
                f"Add its declaration too, such as Declaration(Class(<{subject.iri}>))."
            )
        return min(found, key=options.index)

    def _frame_for(self, subject: m.Node, keyword: str) -> Frame:
        """Of several frames of one subject, one that has this section."""
        frames = self.frames_of[subject]
        return max(frames, key=lambda frame: any(section.keyword == keyword for section in frame.sections))

    def _frame_before(self, subject: m.Node) -> Frame | None:
        if not isinstance(subject, m.Entity):
            return None
        named = [
            (key, frames[0]) for key, frames in self.frames_of.items() if frames and isinstance(key, m.Entity)
        ]
        alike = [pair for pair in named if type(pair[0]) is type(subject)]
        found = preceding(alike, subject.iri, lambda pair: pair[0].iri) or (named[-1] if named else None)
        return found[1] if found else None

    def _frame_before_alone(self, keyword: str) -> Frame | None:
        """The last one like it. After an individual's frame, the OWL API would add that individual to it."""
        kept = [frame for frame in self.frames if frame.heading not in self.gone]
        alike = [frame for frame in kept if frame.keyword == keyword]
        if keyword == "DifferentIndividuals:":
            alike = alike or [frame for frame in kept if frame.keyword != "Individual:"]
        return alike[-1] if alike else None

    def _after_frame(self, frame: Frame | None, text: str) -> Splice:
        """With no frame, after all that the file has."""
        if frame is None:
            return insertion(len(self.text), text.removeprefix("\n" * self.text.endswith("\n")) + "\n")
        return insertion(past_comment(self.text, frame.end), text)

    def _check_undeclared(self) -> None:
        """A frame is a declaration, and the OWL API cannot read a name that no frame or import declares."""
        going = [frame for frame in self.frames if frame.subject and frame.heading in self.gone]
        if not going:
            return
        staying = [*(each for each in self.document.statements if each not in self.gone), *self.add]
        needed = set() if self.document.imports else self._entities(staying)
        for frame in going:
            stated = {each.statement for section in frame.sections for each in section.items}
            if frame.subject in needed or not stated <= self.gone:
                raise AxiomlensError(
                    f"In Manchester syntax the frame of {self.style.renderer.text(frame.subject)} declares it, "
                    "and other statements need that frame. Remove those too, or keep the declaration."
                )

    @staticmethod
    def _entities(statements: Sequence[m.Statement]) -> set[m.Entity]:
        return {entity for statement in statements for entity in signature(statement)}
