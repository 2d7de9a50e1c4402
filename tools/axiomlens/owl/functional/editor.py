"""Edits a functional syntax file in place."""

import re
from collections.abc import Sequence

from axiomlens.owl import model as m
from axiomlens.owl.canonical import functional
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.functional.lexical import FULL_IRI, KNOWN_PREFIXES, STRING, past_comment
from axiomlens.owl.functional.placement import Placed, plan
from axiomlens.owl.functional.reader import FileReader
from axiomlens.owl.functional.spelling import prefixed, prefixes_in_use
from axiomlens.owl.functional.writer import HEADINGS, heading
from axiomlens.owl.reading import decode
from axiomlens.owl.splice import Edit, indent_at, insertion, line_start, removal, splice_text

_HEADING = re.compile(rf"\n[ \t]*# (?:{'|'.join(HEADINGS.values())}): ")
_PLAIN_STRING = re.compile(rf"{FULL_IRI}|{STRING}(?P<suffix>[@^]?)")


def edit(
    data: bytes,
    base: str,
    syntax: Syntax,
    document: Document,
    add: Sequence[m.Statement],
    remove: Sequence[m.Statement],
) -> bytes:
    text = decode(data)
    file = FileReader(text)
    style = _Style(text[file.parser.end :], file.prefixes)
    written = [Placed(statement, *span) for statement, span in file.statements()]
    has_headings = _HEADING.search(text) is not None
    changes = plan(written, add, remove, has_headings)

    def put(anchor: Placed | None, lines: list[str]) -> Edit:
        indent = indent_at(text, (anchor or written[-1]).start) if written else ""
        block = "\n".join(line and indent + line for line in lines)
        if anchor:
            return insertion(past_comment(text, anchor.end), "\n" + block)
        start = line_start(text, file.closing)
        is_alone = not text[start : file.closing].strip()
        return insertion(start, block + "\n") if is_alone else insertion(file.closing, f"\n{block}\n")

    edits = [removal(text, each.start, each.end) for each in changes.removed]
    edits += [Edit(old.start, old.end, style.write(new)) for old, new in changes.replaced.items()]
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


class _Style:
    def __init__(self, body: str, prefixes: dict[str, str]) -> None:
        used = {name: iri for name, iri in KNOWN_PREFIXES.items() if re.search(rf"[(^ ]{name}:\w", body)}
        self.prefixes = prefixes_in_use(body, used | prefixes)
        suffix = "^^" + self.iri(m.XSD_STRING)
        self.string_suffix = (
            suffix if body.count('"' + suffix) > body.count('")') else ""
        )  # As older tools did.

    def iri(self, iri: str) -> str:
        return prefixed(iri, self.prefixes)

    def write(self, statement: m.Statement) -> str:
        text = functional(statement, self.iri)
        return _PLAIN_STRING.sub(lambda found: found[0] + self.string_suffix * (found["suffix"] == ""), text)
