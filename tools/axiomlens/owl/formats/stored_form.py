"""What a file holds when it is given a statement: each syntax lacks a form for a few."""

from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.formats.manchester import expressible
from axiomlens.owl.formats.obo.conventions import as_written
from axiomlens.owl.formats.obo.ids import Ids
from axiomlens.owl.formats.rdf import descriptions


def as_held(statement: m.Statement, document: Document, syntax: Syntax) -> list[m.Statement]:
    """The statement itself, or those that say the same in its place."""
    match syntax:
        case Syntax.OBO:
            return [as_written(statement, Ids.of(document.iri, document.prefixes))]
        case Syntax.RDFXML | Syntax.TURTLE:
            return descriptions.as_stored(statement)
        case Syntax.MANCHESTER:
            return [expressible.as_stored(statement)]
    return [statement]
