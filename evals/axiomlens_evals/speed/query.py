"""A first SPARQL query on the Disease Ontology against rdflib's load and query, and later queries."""

import json
import sys
from collections.abc import Iterator
from functools import partial

from axiomlens.errors import AxiomlensError, needs_extra
from axiomlens.operations.query import query_ontology
from axiomlens_evals.speed.bench import Bench, Row, run_process, timed, versus

_UNDEFINED = """PREFIX obo: <http://purl.obolibrary.org/obo/>
SELECT ?c ?label { ?c rdfs:subClassOf+ obo:DOID_4; rdfs:label ?label FILTER NOT EXISTS { ?c obo:IAO_0000115 [] } }"""

# rdflib reads the one file. Some of its imports are in functional syntax, which it has no parser for.
_RDFLIB = """
import gzip, sys, rdflib
graph = rdflib.Graph().parse(gzip.open(sys.argv[2]), format="xml")
print(len(graph.query(sys.argv[1])))
"""


def measure(bench: Bench) -> Iterator[Row]:
    with needs_extra("evals", "The peer of the query benchmark"):
        import rdflib  # noqa: F401

    doid = bench.data / "doid/doid.owl.gz"
    ours = run_process(
        [sys.executable, "-m", "axiomlens_server", "query", doid, _UNDEFINED, "--json"], bench.cold()
    )
    theirs = run_process([sys.executable, "-c", _RDFLIB, _UNDEFINED, doid])
    if (rows := len(json.loads(ours.output)["rows"])) != int(theirs.output):
        raise AxiomlensError(f"axiomlens finds {rows} rows, and rdflib {theirs.output.strip()}.")
    yield versus("First query, DOID, new process and empty cache", ours.seconds, "rdflib", theirs.seconds, 5)
    for name, path, sparql in (
        ("DOID", doid, _UNDEFINED),
        ("GO", bench.data / "large/go.obo.gz", _UNDEFINED.replace("DOID_4", "GO_0008150")),
    ):
        ask = partial(query_ontology, str(path), sparql)
        first = timed(ask)
        if path != doid:
            yield Row(f"First query, {name}, from OBO", first)
        yield Row(f"Later query, {name}", timed(ask))
        yield Row(f"First query with inferences, {name}", timed(partial(ask, inferred=True)))
