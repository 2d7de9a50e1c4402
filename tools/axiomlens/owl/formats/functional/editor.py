"""Edits a functional syntax file in place."""

import re
from collections.abc import Iterator, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.document import Chunk, Document, Patch
from axiomlens.owl.formats.common.layout import home_iri, neighbours
from axiomlens.owl.formats.common.lexical import FULL_IRI, KNOWN_PREFIXES, STRING, past_comment
from axiomlens.owl.formats.common.parsing import decode
from axiomlens.owl.formats.common.placement import StatementSpan, plan
from axiomlens.owl.formats.common.spelling import checked_text, prefixed
from axiomlens.owl.formats.common.splice import Splice, indent_at, insertion, line_start, removal, splice_text
from axiomlens.owl.formats.functional.reader import FunctionalReader
from axiomlens.owl.formats.functional.writer import HEADINGS, heading
from axiomlens.owl.model.iris import Prefixes

_SAMPLES = 3  # Chunks.
_MOST_SEARCHES = 20
_HEADING = re.compile(rf"\n[ \t]*# (?:{'|'.join(HEADINGS.values())}): ")
_PREFIX_USE = re.compile(r"[(^ ]([\w.-]*+):\w")
_PLAIN_STRING = re.compile(rf"{FULL_IRI}|{STRING}(?P<suffix>[@^]?)")


def edit(data: bytes, document: Document, patch: Patch) -> bytes:
    add, remove = patch.add, patch.remove
    text = decode(data)
    file = FunctionalReader(text)
    spans = _spans_to_read(text, document, add, remove) or [(file.parser.end, len(text))]
    written = [placed for start, end in spans for placed in _placed(file, start, end)]
    sample = "".join(text[start:end] for start, end in spans)
    style = _FunctionalStyle(sample, file.prefixes)
    has_headings = _HEADING.search(sample) is not None
    changes = plan(written, add, remove, has_headings)

    def put(anchor: StatementSpan | None, lines: list[str]) -> Splice:
        indent = indent_at(text, (anchor or written[-1]).start) if written else ""
        block = "\n".join(line and indent + line for line in lines)
        if anchor:
            return insertion(past_comment(text, anchor.end), "\n" + block)
        start = line_start(text, file.closing)
        is_alone = not text[start : file.closing].strip()
        return insertion(start, block + "\n") if is_alone else insertion(file.closing, f"\n{block}\n")

    edits = [removal(text, each.start, each.end) for each in changes.removed]
    edits += [Splice(old.start, old.end, style.write(new)) for old, new in changes.replaced.items()]
    edits += [put(anchor, list(map(style.write, new))) for anchor, new in changes.after.items()]
    for anchor, entity, statements in changes.new_sections:
        lines = list(map(style.write, statements))
        comment = heading(entity, statements, style.iri)
        emptied = text.find(comment[: comment.index(" (") + 2])  # A heading outlives its last statement.
        if emptied >= 0:
            edits.append(insertion(past_comment(text, emptied), "\n".join(["", "", *lines])))
        else:
            edits.append(put(anchor, ["", comment, "", *lines] if has_headings else lines))
    return splice_text(data, edits)


def _spans_to_read(
    text: str, document: Document, add: Sequence[m.Statement], remove: Sequence[m.Statement]
) -> list[tuple[int, int]]:
    """The chunks that the change concerns, a few more to show the file's habits, and the last one."""
    chunks, gone = document.chunks, set(remove)
    if len(chunks) <= _SAMPLES:
        return []
    homes = {iri for iri in map(home_iri, add) if iri}
    declared = (each.entity for each in map(m.bare, add) if isinstance(each, m.Declaration))
    homes.update(filter(None, neighbours(document.statements, declared).values()))
    endings = {re.split("[^A-Za-z0-9]", iri)[-1] for iri in homes}  # What any spelling of the IRI ends in

    def is_concerned(chunk: Chunk) -> bool:
        if not gone.isdisjoint(chunk.content[0]):
            return True
        is_named = len(endings) > _MOST_SEARCHES or any(
            text.find(e, chunk.start, chunk.end) >= 0 for e in endings
        )
        return is_named and not homes.isdisjoint(map(home_iri, chunk.content[0]))

    step = len(chunks) // _SAMPLES
    chosen = [each for number, each in enumerate(chunks[:-1]) if not number % step or is_concerned(each)]
    return [*((chunk.start, chunk.end) for chunk in chosen), (chunks[-1].start, len(text))]


def _placed(file: FunctionalReader, start: int, end: int) -> Iterator[StatementSpan]:
    file.parser.seek(start)
    for statement, span in file.statements():
        yield StatementSpan(statement, *span)
        if span[1] >= end:
            break


class _FunctionalStyle:
    def __init__(self, body: str, prefixes: dict[str, str]) -> None:
        names = set(_PREFIX_USE.findall(body))
        declared = Prefixes({name: iri for name, iri in KNOWN_PREFIXES.items() if name in names} | prefixes)
        # A file may declare a prefix and pass it over, writing its IRIs in full.
        in_full = {
            name for iri in set(re.findall(FULL_IRI, body)) for name, _ in declared.splits(iri[1:])
        } - names
        self.prefixes = Prefixes({name: iri for name, iri in declared.items() if name not in in_full})
        suffix = "^^" + self.iri(m.XSD_STRING)
        self.string_suffix = (
            suffix if body.count('"' + suffix) > body.count('")') else ""
        )  # As older tools did.

    def iri(self, iri: str) -> str:
        return prefixed(iri, self.prefixes)

    def write(self, statement: m.Statement) -> str:
        text = checked_text(statement, self.iri)
        return _PLAIN_STRING.sub(lambda found: found[0] + self.string_suffix * (found["suffix"] == ""), text)
