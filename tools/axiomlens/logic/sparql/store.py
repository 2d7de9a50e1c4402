"""The RDF store. This module runs in the worker process, and imports little so that the worker starts fast."""

import re
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import pyoxigraph as ox

from axiomlens.errors import AxiomlensError
from axiomlens.logic.sparql.syntax import check_query, terms_in, untagged_strings
from axiomlens.owl.formats.rdf.terms import is_valid_iri
from axiomlens.owl.model.iris import XSD

Cell: TypeAlias = str | int | float | bool | None

MAX_CELLS = 5_000_000
_BOOLEAN = XSD + "boolean"
_NUMERIC = {XSD + name for name in ("integer", "decimal", "double", "float")}
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")  # A longer one stays text, as JSON would round it.
_STATED, _INFERRED = ox.DefaultGraph(), ox.NamedNode("urn:axiomlens:inferred")
_IMPORTS = ox.NamedNode("http://www.w3.org/2002/07/owl#imports")

_store = ox.Store()


class Solutions(NamedTuple):
    """The result of a query: a table, or for ASK an `answer`."""

    columns: list[str]
    rows: list[list[Cell]]
    answer: bool | None = None
    absent: Mapping[str, str] = {}  # The IRIs in the query that are in no triple, by how it writes them.
    # Where nothing was found: a string of the query that the files have only with `@en`.
    tagged: str | None = None


class Added(NamedTuple):
    """What a file that was added says about itself."""

    imports: Sequence[str]
    prefixes: dict[str, str]


def load(data: bytes, media_type: str, base: str) -> Added | None:
    """Add a file's triples, those of its named graphs included. None if pyoxigraph can't read it."""
    syntax = ox.RdfFormat.from_media_type(media_type)
    known = set(_store.quads_for_pattern(None, _IMPORTS, None))
    try:
        _store.load(data, syntax, base_iri=base, lenient=True)
    except SyntaxError:
        return None
    if next(_store.named_graphs(), None) is not None:
        _store.update("INSERT { ?s ?p ?o } WHERE { GRAPH ?g { ?s ?p ?o } }; DROP NAMED")
    imports = sorted(
        {str(_cell(quad.object)) for quad in set(_store.quads_for_pattern(None, _IMPORTS, None)) - known}
    )
    # A parser tells the prefixes that it has met. Turtle may declare them anywhere, and the others do so at the top.
    parser = ox.parse(data, syntax, base_iri=base, lenient=True)
    deque(islice(parser, None if syntax in (ox.RdfFormat.TURTLE, ox.RdfFormat.TRIG) else 1), maxlen=0)
    return Added(imports, parser.prefixes)


def load_batch(triples: bytes) -> bool:
    """Add N-Triples whose blank nodes other batches may share. Returns whether pyoxigraph could read them."""
    try:
        _store.bulk_extend(ox.parse(triples, ox.RdfFormat.N_TRIPLES, lenient=True))
    except SyntaxError:
        return False
    return True


@cache
def move_to_disk() -> None:
    """Keep the triples in the worker's folder from now on. In memory each takes about 600 bytes."""
    global _store
    in_memory, _store = _store, ox.Store(tempfile.gettempdir())
    _store.bulk_extend(in_memory)


def load_inferred(triples: bytes) -> None:
    """Keep N-Triples apart from the stated ones, less those that are stated, so that no row comes twice."""
    new = (quad for quad in ox.parse(triples, ox.RdfFormat.N_TRIPLES, lenient=True) if quad not in _store)
    _store.extend([ox.Quad(quad.subject, quad.predicate, quad.object, _INFERRED) for quad in new])


def query(sparql: str, prefixes: Mapping[str, str], inferred: bool) -> Solutions:
    try:
        usable = {name: iri for name, iri in prefixes.items() if is_valid_iri(iri)}
        check_query(sparql, usable)
        graphs: list[Any] = [_STATED, _INFERRED] if inferred else [_STATED]
        found = _solutions(_store.query(sparql, prefixes=usable, default_graph=graphs, named_graphs=[]))
    except (RuntimeError, OSError) as error:
        raise AxiomlensError(f"The query failed: {str(error)[:300].rstrip('.')}.") from None
    if not re.search(r"(?i)\border\s+by\b", sparql):  # Pages must follow each other, also across processes.
        found.rows.sort(
            key=lambda row: [(isinstance(cell, str), 0 if cell is None else cell) for cell in row]
        )
    absent = {name: iri for name, iri in terms_in(sparql, usable).items() if _is_absent(iri)}
    texts = [] if found.rows or found.answer else untagged_strings(sparql)
    tagged = (
        text
        for text in texts
        if _has_value(ox.Literal(text, language="en")) and not _has_value(ox.Literal(text))
    )
    return found._replace(absent=absent, tagged=next(tagged, None))


def _solutions(result: ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples) -> Solutions:
    if isinstance(result, ox.QueryBoolean):
        return Solutions([], [], bool(result))
    if isinstance(result, ox.QueryTriples):
        return Solutions(["subject", "predicate", "object"], list(_rows(result, 3)))
    columns = [variable.value for variable in result.variables]
    return Solutions(columns, list(_rows(result, len(columns))))


def _rows(solutions: Iterable[Iterable[object]], width: int) -> Iterator[list[Cell]]:
    most = MAX_CELLS // max(width, 1)
    for count, solution in enumerate(solutions):
        if count == most:
            raise AxiomlensError(
                f"The query has more than {most:,} rows. Add LIMIT, or check that its patterns share variables."
            )
        yield list(map(_cell, solution))


def _cell(term: object) -> Cell:
    if isinstance(term, ox.NamedNode):
        return term.value
    if not isinstance(term, ox.Literal):
        return None if term is None else str(term)
    text, datatype = term.value, term.datatype.value
    if datatype in _NUMERIC and (number := _NUMBER.fullmatch(text)):
        return float(text) if number[1] else int(text)
    return {"true": True, "false": False}.get(text, text) if datatype == _BOOLEAN else text


def _is_absent(iri: str) -> bool:
    if not is_valid_iri(iri) or iri.startswith(XSD):
        return False
    node = ox.NamedNode(iri)
    patterns = (node, None, None), (None, node, None), (None, None, node)
    return all(next(_store.quads_for_pattern(*pattern), None) is None for pattern in patterns)


def _has_value(literal: ox.Literal) -> bool:
    return next(_store.quads_for_pattern(None, None, literal), None) is not None
