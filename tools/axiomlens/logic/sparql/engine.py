"""Running a query. The triples of the ontologies that were queried last are kept for the next."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from axiomlens.errors import AxiomlensError
from axiomlens.logic.sparql import store
from axiomlens.logic.sparql.closure import ClosureTriples
from axiomlens.logic.sparql.store import Solutions
from axiomlens.logic.sparql.syntax import prefixed_names
from axiomlens.owl.model.iris import (
    DCTERMS,
    FAMILIAR_PREFIXES,
    OBO,
    OBO_IN_OWL,
    SHACL,
    expand_curie,
)
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.context import depends_on
from axiomlens.runtime.progress import report
from axiomlens.runtime.worker import WorkerDiedError

SECONDS = 30
MAX_MEMORY = 2 << 30  # The bytes that a query may take beyond the triples.
_MOST_WORKERS = 2  # So many queries run at once, and so many idle workers are kept.

USUAL_PREFIXES = FAMILIAR_PREFIXES | {
    "oio": OBO_IN_OWL,
    "dct": DCTERMS,
    "foaf": "http://xmlns.com/foaf/0.1/",
    "prov": "http://www.w3.org/ns/prov#",
    "schema": "https://schema.org/",
    "sh": SHACL,
}

_idle: dict[Path, ClosureTriples] = {}  # The least recently used first.
_lock = threading.Lock()
_turns = threading.Semaphore(_MOST_WORKERS)


class QueryOutcome(NamedTuple):
    solutions: Solutions
    is_partial: bool  # An import is missing, or part of a file could not be read.
    shortfall: str | None  # With inferences: why more may follow.


def run_query(
    path: Path,
    snapshot: Callable[[], Ontology],
    sparql: str,
    inferred: bool = False,
    seconds: float = SECONDS,
) -> QueryOutcome:
    """Query the files as they are now. `snapshot` gives the loaded ontology, and is called only if it is needed."""
    sparql = sparql.removeprefix("\ufeff").encode(errors="replace").decode()
    with _turns, _explained(seconds), _triples_of(path, snapshot) as triples:
        depends_on(triples)
        if inferred and not triples.has_inferences:
            triples.add_inferences(snapshot())
        report("running the query")
        prefixes = _obo_prefixes(sparql) | USUAL_PREFIXES | triples.prefixes
        solutions = triples.worker.call(partial(store.query, sparql, prefixes, inferred), seconds, MAX_MEMORY)
        return QueryOutcome(solutions, triples.is_partial, triples.shortfall if inferred else None)


@contextmanager
def _triples_of(path: Path, snapshot: Callable[[], Ontology]) -> Iterator[ClosureTriples]:
    with _lock:
        triples = _idle.pop(path, None)
    is_loaded = triples is not None and triples.worker.is_alive and not triples.changed()
    if triples is None or not is_loaded:
        if triples:
            triples.worker.stop()
        triples = ClosureTriples(path)
    try:
        if not is_loaded:
            triples.load(snapshot)
            is_loaded = True
        yield triples
    finally:
        with _lock:
            if not (is_loaded and triples.worker.is_alive and _idle.setdefault(path, triples) is triples):
                triples.worker.stop()
            while len(_idle) > _MOST_WORKERS:
                _idle.pop(next(iter(_idle))).worker.stop()


@contextmanager
def _explained(seconds: float) -> Iterator[None]:
    stopped = "The query was stopped at the {}. Check that its patterns share variables, or narrow them."
    try:
        yield
    except TimeoutError:
        raise AxiomlensError(stopped.format(f"time limit of {seconds:g} s")) from None
    except MemoryError:
        raise AxiomlensError(stopped.format(f"memory limit of {MAX_MEMORY / (1 << 30):g} GiB")) from None
    except WorkerDiedError:
        raise AxiomlensError(
            "The query engine stopped: the query is nested too deeply, or memory ran out."
        ) from None


def _obo_prefixes(sparql: str) -> dict[str, str]:
    """An OBO id such as `DOID:4` means in a query what it does everywhere else."""
    names = prefixed_names(sparql)
    return {
        name: f"{OBO}{name}_"
        for name, local in names
        if expand_curie(f"{name}:{local}", {}) == f"{OBO}{name}_{local}"
    }
