"""What the library asks of a syntax."""

from collections.abc import Sequence, Set
from typing import Protocol

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Chunk, Document, Draft, Patch, WrittenText
from axiomlens.owl.model.signature import signature

READ_ONLY = "is read but not written. Use RDF/XML, Turtle, OWL/XML, functional, Manchester or OBO syntax."


class Format(Protocol):
    """One syntax. A subclass imports its writer and editor when they are first used, so that loading starts sooner.

    `base` is the IRI that relative ones resolve against, normally the file's own.
    """

    def read(self, data: bytes, base: str, earlier: Sequence[Chunk]) -> Draft:
        """Parse a file. `earlier` has the chunks of another version of it, which only save time."""

    def read_again(self, data: bytes, base: str, earlier: Sequence[Chunk]) -> Draft:
        """As `read`, for a file that has just changed and may well change again."""
        return self.read(data, base, earlier)

    def write(self, document: Document) -> WrittenText:
        raise AxiomlensError(f"This syntax {READ_ONLY}")

    def edit(self, data: bytes, base: str, document: Document, patch: Patch) -> bytes:
        """Patch the file that was read as `document`, and leave every other byte as it is."""
        raise AxiomlensError(f"This syntax {READ_ONLY}")

    def as_stored(self, statement: m.Statement, document: Document) -> list[m.Statement]:
        """The statement itself or, where the syntax has no form for it, those that say the same in its place."""
        return [statement]

    def side_effects(self, patch: Patch, differing: Set[m.Statement], document: Document) -> set[m.Statement]:
        """The statements of `differing` that the syntax can't help adding or dropping with this patch."""
        touched = touched_iris(patch)
        found = (each for each in differing if isinstance(each, m.Declaration) and each.entity.iri in touched)
        declarations = set[m.Statement](found)
        return declarations and declarations.difference(document.statements)


def touched_iris(patch: Patch) -> set[str]:
    """The IRIs of the entities that a patch's statements use or annotate."""
    statements = [*patch.add, *patch.remove]
    entities = signature(*statements, *(patch.header.annotations if patch.header else ()))
    notes = m.annotation_assertions(statements)
    subjects = {note.subject for note in notes if isinstance(note.subject, str)}
    return subjects.union(entity.iri for entity in entities)
