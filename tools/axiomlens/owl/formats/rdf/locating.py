"""Where in a file's text its triples stand."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Syntax, Unread
from axiomlens.owl.formats.rdf.graph import TripleGraph
from axiomlens.owl.formats.rdf.outline import RdfOutline
from axiomlens.owl.formats.rdf.terms import Triple, is_blank
from axiomlens.owl.formats.rdf.turtle_editor import TurtleFile
from axiomlens.owl.formats.rdf.xml_editor import XmlFile

MOST_LOCATED = 20  # Unread parts. Each costs a search of the file.


def open_outline(data: bytes, base: str, syntax: Syntax) -> RdfOutline:
    return XmlFile(data, base) if syntax is Syntax.RDFXML else TurtleFile(data, base)


def with_lines(
    unread: Mapping[Unread, Sequence[Triple]], graph: TripleGraph, data: bytes, base: str, syntax: Syntax
) -> list[Unread]:
    """The unread parts, the first few of them with the line of their first triple."""
    firsts = {part: triples[0] for part, triples in list(unread.items())[:MOST_LOCATED] if triples}
    lines: dict[Unread, int] = {}
    with suppress(AxiomlensError, RecursionError):  # Some text can't be edited, and so not located either.
        file = open_outline(data, base, syntax)
        file.load(predicate if is_blank(subject) else subject for subject, predicate, _ in firsts.values())
        starts = {
            _shape(fact.triple, (each.triple for each in node.facts)): fact.start
            for node in reversed(file.live_nodes())
            for fact in node.facts
        }
        for part, triple in firsts.items():
            if (start := starts.get(_shape(triple, graph.about.get(triple[0], ())))) is not None:
                lines[part] = file.content.count(b"\n", 0, start) + 1
    return [part._replace(line=lines.get(part)) for part in unread]


def _shape(triple: Triple, siblings: Iterable[Triple]) -> object:
    """The triple without blank node labels, which differ between parses. A blank subject is known by its triples."""
    subject, predicate, value = triple
    if is_blank(subject):
        about = frozenset((other, "" if is_blank(term) else term) for _, other, term in siblings)
    return about if is_blank(subject) else subject, predicate, "" if is_blank(value) else value
