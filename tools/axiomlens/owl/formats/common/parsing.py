"""What the readers of all syntaxes share."""

from collections.abc import Iterable

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Draft
from axiomlens.owl.model.iris import is_builtin

MAX_NESTING = 100
TOO_DEEP = f"expressions are nested more than {MAX_NESTING} deep, which is the limit"
MAX_NAMESPACE = 1_000


class Unreadable(Exception):
    """Content that has no meaning in OWL. A reader lists it as `Unread`, and goes on with the rest of the file."""

    def __init__(self, reason: str = "", matters: bool = True, kept: m.Axiom | None = None) -> None:
        super().__init__(reason)
        self.matters = matters  # False if it can have no logical consequence.
        self.kept = kept  # The annotation that it is read as all the same, if any.


class LineCounter:
    """Gives the line of each position of a text, quickest if they are asked in order."""

    def __init__(self, text: str) -> None:
        self._text, self._position, self._line = text, 0, 1

    def at(self, position: int) -> int:
        self._line += self._text.count("\n", self._position, position)
        self._line -= self._text.count("\n", position, self._position)
        self._position = position
        return self._line


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ParseError(
            "the text is not UTF-8, which this syntax requires. Save it as UTF-8", line
        ) from None


def namespace(iri: str) -> str:
    """A prefix's IRI or a base, checked. It is copied into each name, so a long one makes a small file huge."""
    if len(iri) > MAX_NAMESPACE:
        raise ParseError(
            f"the namespace {iri[:60]}... is longer than the limit of {MAX_NAMESPACE:,} characters"
        )
    return iri


def declared_in(statements: Iterable[m.Statement]) -> list[m.Entity]:
    declaration, annotated = m.Declaration, m.Annotated
    axioms = [each.axiom if type(each) is annotated else each for each in statements]
    return [axiom.entity for axiom in axioms if type(axiom) is declaration]


def missing_declarations(
    entities: Iterable[m.Entity], statements: Iterable[m.Statement]
) -> list[m.Statement]:
    """A declaration of each entity that is not built in, and that the statements do not declare."""
    declared = set(declared_in(statements))
    return [m.Declaration(each) for each in entities if each not in declared and not is_builtin(each.iri)]


def finished(document: Document) -> Draft:
    """The draft of a document whose meaning does not depend on its imports."""
    names, declared = (document.iri, document.version_iri), declared_in(document.statements)
    return Draft(names, document.imports, declared, lambda _: document, frozenset)
