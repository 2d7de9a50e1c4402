"""Edits a functional syntax file in place."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from axiomlens.owl import model as m
from axiomlens.owl.document import Chunk, Document, Patch
from axiomlens.owl.formats.common.comments import HASH_COMMENT, follow_renames
from axiomlens.owl.formats.common.constructors import Import, Located
from axiomlens.owl.formats.common.layout import home_iri, neighbours
from axiomlens.owl.formats.common.lexical import FULL_IRI, KNOWN_PREFIXES, REST_OF_LINE, STRING
from axiomlens.owl.formats.common.list_editor import ListEditor
from axiomlens.owl.formats.common.parsing import declared_in, decode
from axiomlens.owl.formats.common.placement import topic
from axiomlens.owl.formats.common.spelling import bracketed, checked_text, missing_prefixes, prefixed
from axiomlens.owl.formats.common.splice import Splice, insertion, splice_text
from axiomlens.owl.formats.functional.reader import FunctionalReader
from axiomlens.owl.formats.functional.writer import HEADINGS, heading, prefix_line
from axiomlens.owl.model.iris import Prefixes

_SAMPLES = 3  # The chunks that are read to learn the file's style.
_MOST_SEARCHES = 20
_HEADING = re.compile(rf"\n[ \t]*# (?:{'|'.join(HEADINGS.values())}): ")
_PREFIX_USE = re.compile(r"[(^ ]([\w.-]*+):\w")
_STRING = re.compile(rf"{FULL_IRI}|({STRING})(@|\^\^[^\s()]++|)")


def edit(data: bytes, document: Document, patch: Patch) -> bytes:
    if missing := missing_prefixes(document, patch):
        end = FunctionalReader(decode(data)).prefixes_end
        lines = "\n".join(prefix_line(*pair) for pair in missing.items())
        data = splice_text(data, [insertion(end, f"\n{lines}" if end else f"{lines}\n")])
        document = replace(document, chunks=[])
    editor = _FunctionalEditor(decode(data), document, patch)
    # The heading of an entity with no label repeats its name.
    labels = editor.labels.changes.items()
    renames = {iri: (old or editor.name(iri), new or editor.name(iri)) for iri, (old, new) in labels}
    return follow_renames(splice_text(data, editor.splices()), HASH_COMMENT, renames)


class _FunctionalEditor(ListEditor):
    content: str
    rest_of_line = REST_OF_LINE

    def __init__(self, text: str, document: Document, patch: Patch) -> None:
        super().__init__(patch)
        self.file = file = FunctionalReader(text)
        spans = _spans_to_read(text, document, patch) or [(file.parser.end, len(text))]
        self.content = text
        self.written = [part for start, end in spans for part in self._read(start, end)]
        self.header_parts, self.header_start, self.closing = file.header_parts, file.names[1], file.closing
        sample = "".join(text[start:end] for start, end in spans)
        self.has_headings = _HEADING.search(sample) is not None
        self.prefixes = _prefixes_in_use(sample, file.prefixes)
        self.string_type = "^^" + self.name(m.XSD_STRING)
        self.typed_strings = self._count_typed_strings() if '"' + self.string_type in sample else Counter()

    def splices(self) -> Iterator[Splice]:
        header = self.patch.header
        if header and (header.iri, header.version_iri) != (self.file.iri, self.file.version_iri):
            start, end = self.file.names
            old = self.content[start:end].strip()
            gap = " " if self.file.version_iri and "\n" not in old else "\n"
            names = [bracketed(iri) for iri in (header.iri, header.version_iri) if iri and header.iri]
            yield Splice(end - len(old), end, gap.join(names))
        yield from super().splices()

    def name(self, iri: str) -> str:
        return prefixed(iri, self.prefixes)

    def write(self, node: m.Node, like: Located | None) -> str:
        text = checked_text(node, bracketed if isinstance(node, Import) else self.name)
        if not self.typed_strings:
            return text
        # Older tools wrote ^^xsd:string, and Protégé keeps each string's form, so files have both.
        old = self._strings(like) if like and like.node in self._gone else {}
        usual = self.typed_strings[topic(node)] or self.typed_strings[None]
        is_typed = list(old.values())[-1] if old else usual > 0

        def with_type(found: re.Match[str]) -> str:
            return found[0] + self.string_type * (
                found[2] == "" and old.get(found[1], self._moved.get(found[1], is_typed))
            )

        return _STRING.sub(with_type, text)

    def heading(self, entity: m.Entity) -> list[str]:
        line = heading(entity, self.name(entity.iri), self.labels.after(entity.iri))
        return ["", line, ""] if self.has_headings else []

    @cached_property
    def _gone(self) -> set[m.Statement]:
        return set(self.patch.remove)

    @cached_property
    def _moved(self) -> dict[str, bool]:
        """The strings that the patch takes out. One that it writes elsewhere keeps its form."""
        return dict(
            pair for part in self.written if part.node in self._gone for pair in self._strings(part).items()
        )

    def _read(self, start: int, end: int) -> Iterator[Located]:
        self.file.parser.seek(start)
        for statement, span in self.file.statements():
            yield Located(statement, *span)
            if span[1] >= end:
                break

    def _strings(self, part: Located) -> dict[str, bool]:
        """Each plain string in a part, and whether its datatype is written out."""
        found = _STRING.findall(self.content, part.start, part.end)
        return {text: bool(suffix) for text, suffix in found if text and suffix in ("", self.string_type)}

    def _count_typed_strings(self) -> Counter[object]:
        """How many more strings are typed than not, on each topic and (under None) in all."""
        votes: Counter[object] = Counter()
        for part in self.written:
            for is_typed in list(self._strings(part).values())[-1:]:
                for key in (topic(part.node), None):
                    votes[key] += 1 if is_typed else -1
        return votes


def _spans_to_read(text: str, document: Document, patch: Patch) -> list[tuple[int, int]]:
    """The chunks that the patch concerns, a few more to show the file's style, and the last one."""
    chunks, gone = document.chunks, set(patch.remove)
    if len(chunks) <= _SAMPLES:
        return []
    homes = {iri for iri in map(home_iri, [*patch.add, *patch.remove]) if iri}
    homes.update(filter(None, neighbours(document.statements, declared_in(patch.add)).values()))
    endings = {re.split("[^A-Za-z0-9]", iri)[-1] for iri in homes}  # What any spelling of the IRI ends in

    def is_concerned(chunk: Chunk) -> bool:
        if not chunk.digest or not gone.isdisjoint(chunk.content[0]):  # With no digest it may hold imports.
            return True
        is_named = len(endings) > _MOST_SEARCHES or any(
            text.find(e, chunk.start, chunk.end) >= 0 for e in endings
        )
        return is_named and not homes.isdisjoint(map(home_iri, chunk.content[0]))

    step = len(chunks) // _SAMPLES
    chosen = [each for number, each in enumerate(chunks[:-1]) if not number % step or is_concerned(each)]
    return [*((chunk.start, chunk.end) for chunk in chosen), (chunks[-1].start, len(text))]


def _prefixes_in_use(sample: str, prefixes: dict[str, str]) -> Prefixes:
    """The file's prefixes, less any that it declares but passes over by writing IRIs in full."""
    names = set(_PREFIX_USE.findall(sample))
    declared = Prefixes({name: iri for name, iri in KNOWN_PREFIXES.items() if name in names} | prefixes)
    in_full = {name for iri in set(re.findall(FULL_IRI, sample)) for name, _ in declared.splits(iri[1:])}
    return Prefixes({name: iri for name, iri in declared.items() if name in names or name not in in_full})
