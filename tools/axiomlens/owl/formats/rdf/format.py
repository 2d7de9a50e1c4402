"""Each syntax of RDF as a `Format`."""

from collections import Counter
from collections.abc import Sequence, Set

from axiomlens.owl import model as m
from axiomlens.owl.document import Chunk, Document, Draft, Patch, Syntax, WrittenText
from axiomlens.owl.formats.common.format import Format
from axiomlens.owl.formats.rdf import reader
from axiomlens.owl.formats.rdf.terms import show


class RdfFormat(Format):
    def __init__(self, syntax: Syntax) -> None:
        self.syntax = syntax

    def read(self, data: bytes, base: str, earlier: Sequence[Chunk]) -> Draft:
        return reader.read(data, base, self.syntax)

    def read_again(self, data: bytes, base: str, earlier: Sequence[Chunk]) -> Draft:
        return reader.read(data, base, self.syntax, earlier)

    def write(self, document: Document) -> WrittenText:
        from axiomlens.owl.formats.rdf.writer import write

        return write(document, self.syntax)

    def edit(self, data: bytes, base: str, document: Document, patch: Patch) -> bytes:
        from axiomlens.owl.formats.rdf.editor import edit

        return edit(data, base, self.syntax, document, patch)

    def as_stored(self, statement: m.Statement, document: Document) -> list[m.Statement]:
        from axiomlens.owl.formats.rdf.descriptions import as_stored

        return as_stored(statement)

    def side_effects(self, patch: Patch, differing: Set[m.Statement], document: Document) -> set[m.Statement]:
        """Also includes triples that stay but read differently, as a property's kind may be told from its uses."""
        from axiomlens.owl.formats.rdf.descriptions import describe

        def triples_of(statement: m.Statement) -> str:
            """A key that statements with the same triples share. An `rdf:Property` may declare any kind of property."""
            if isinstance(statement, m.Declaration) and type(statement.entity) in m.PROPERTY_KINDS:
                return statement.entity.iri
            return repr(describe(statement))

        triples = {statement: triples_of(statement) for statement in differing}
        counts = Counter(triples.values())
        reread = {statement for statement, text in triples.items() if counts[text] > 1}
        texts = {part.text for part in patch.remove_unread}  # A mistyped annotation is both read and listed.
        notes = (each for each in differing if isinstance(each, m.AnnotationAssertion))
        reread.update(
            n
            for n in notes
            if any(t.startswith(f"{show(str(n.subject))} {show(n.property.iri)} ") for t in texts)
        )
        return reread | super().side_effects(patch, differing, document)
