"""Running queries in worker processes, which keep an ontology's triples and are stopped at a limit."""

import atexit
import os
import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import psutil

from axiomlens.errors import AxiomlensError
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.sparql import store
from axiomlens.logic.sparql.store import Solutions
from axiomlens.logic.sparql.syntax import prefixes_in
from axiomlens.owl.document import Syntax
from axiomlens.owl.files import digest, is_readable, read_bytes
from axiomlens.owl.model.iris import DC, DCTERMS, OBO, OBO_IN_OWL, SKOS
from axiomlens.owl.ontology import Ontology, Source
from axiomlens.runtime.processes import Worker
from axiomlens.runtime.progress import report

T = TypeVar("T")

SECONDS = 30
MAX_MEMORY = 2 << 30  # In bytes, that a query may take beyond the triples.
_POLL_SECONDS = 0.05
_MOST_WORKERS = 2  # At work, and also idle.

USUAL_PREFIXES = {
    "obo": OBO,
    "oboInOwl": OBO_IN_OWL,
    "oio": OBO_IN_OWL,
    "skos": SKOS,
    "dc": DC,
    "dcterms": DCTERMS,
    "dct": DCTERMS,
    "foaf": "http://xmlns.com/foaf/0.1/",
    "prov": "http://www.w3.org/ns/prov#",
    "schema": "https://schema.org/",
    "sh": "http://www.w3.org/ns/shacl#",
}
_MEDIA_TYPES = {
    Syntax.RDFXML: "application/rdf+xml",
    Syntax.TURTLE: "text/turtle",
    Syntax.JSONLD: "application/ld+json",
}


class _Graph:
    """The triples of one snapshot, in a worker."""

    def __init__(self, ontology: Ontology) -> None:
        self.path, self.fingerprint = ontology.path, ontology.fingerprint
        self.has_inferences = False
        self.shortfall: str | None = None
        self._worker = Worker()
        self._pid = 0

    def load(self, ontology: Ontology) -> None:
        """An RDF file goes in as it is written, so that triples with no meaning in OWL can be found too."""
        self._pid = self._call(os.getpid)  # On Windows the process that was started is only a launcher.
        for source in ontology.sources:
            report(f"loading the triples of {source.path.name}")
            base, data = source.path.absolute().as_uri(), _rdf_of(source)
            if data is None or not self._call(partial(store.load, data, _MEDIA_TYPES[source.syntax], base)):
                from axiomlens.logic.sparql.triples import document_triples

                data = document_triples(source.document, ontology.mentions if source is ontology.root else ())
                if not self._call(partial(store.load, data, "application/n-triples", base)):
                    raise AxiomlensError(f"{source.path.name} holds an IRI or a language tag that RDF can't.")

    def add_inferences(self, ontology: Ontology) -> None:
        from axiomlens.logic.sparql.inferences import inferences
        from axiomlens.logic.sparql.triples import statement_triples

        try:
            found = inferences(ontology)
        except TimeoutError:
            raise AxiomlensError(
                "Classifying the ontology ran out of time. Query it without `inferred`."
            ) from None
        if found is None:
            raise AxiomlensError(
                "The ontology is inconsistent, so everything can be inferred. find_problems says why."
            )
        self._call(partial(store.load_inferred, statement_triples(found.axioms)))
        self.has_inferences, self.shortfall = True, found.shortfall

    def query(self, task: Callable[[], Solutions], seconds: float) -> Solutions:
        process, deadline = psutil.Process(self._pid), Deadline(seconds)
        most = process.memory_info().rss + MAX_MEMORY
        with ThreadPoolExecutor(1) as thread:
            answer = thread.submit(self._call, task)
            try:
                while not wait([answer], _POLL_SECONDS).done:
                    if not deadline.left:
                        raise _stopped(f"time limit of {seconds:g} s")
                    with suppress(psutil.Error):
                        if process.memory_info().rss > most:
                            raise _stopped(f"memory limit of {MAX_MEMORY / (1 << 30):g} GiB")
            except BaseException:
                self._worker.kill()
                self._pid = 0
                raise
        return answer.result()

    @property
    def is_usable(self) -> bool:
        with suppress(psutil.Error):
            return bool(self._pid) and psutil.Process(self._pid).status() != psutil.STATUS_ZOMBIE
        return False

    def close(self) -> None:
        self._worker.stop()

    def _call(self, task: Callable[[], T]) -> T:
        try:
            result, error = self._worker.run(task)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._pid = 0
            raise AxiomlensError(
                "The query engine stopped: the query is nested too deeply, or memory ran out."
            ) from None
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]


_idle: dict[Path, _Graph] = {}  # The least recently used first.
_lock = threading.Lock()
_turns = threading.Semaphore(_MOST_WORKERS)


def run_query(
    ontology: Ontology, sparql: str, inferred: bool = False, seconds: float = SECONDS
) -> tuple[Solutions, str | None]:
    """The result, and with `inferred` the reason why more might follow than was inferred, if there is one."""
    sparql = sparql.removeprefix("\ufeff").encode(errors="replace").decode()
    with _turns, _graph_of(ontology) as graph:
        if inferred and not graph.has_inferences:
            graph.add_inferences(ontology)
        report("running the query")
        task = partial(store.query, sparql, _prefixes(ontology, sparql), inferred, seconds)
        return graph.query(task, seconds), graph.shortfall if inferred else None


@contextmanager
def _graph_of(ontology: Ontology) -> Iterator[_Graph]:
    with _lock:
        graph = _idle.pop(ontology.path, None)
    if graph is None or graph.fingerprint != ontology.fingerprint or not graph.is_usable:
        if graph:
            graph.close()
        graph = _Graph(ontology)
        try:
            graph.load(ontology)
        except BaseException:
            graph.close()
            raise
    try:
        yield graph
    finally:
        with _lock:
            if not graph.is_usable or _idle.setdefault(graph.path, graph) is not graph:
                graph.close()
            while len(_idle) > _MOST_WORKERS:
                _idle.pop(next(iter(_idle))).close()


@atexit.register
def stop_idle() -> None:
    with _lock:
        while _idle:
            _idle.popitem()[1].close()


def _rdf_of(source: Source) -> bytes | None:
    """The text of an RDF file, unless the snapshot is of another version, such as a git revision."""
    if source.syntax not in _MEDIA_TYPES or not is_readable(source.path):
        return None
    data = read_bytes(source.path)
    return (
        data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n") if digest(data) == source.digest else None
    )


def _prefixes(ontology: Ontology, sparql: str) -> dict[str, str]:
    """The usual ones, the files' own, and those of OBO ids: `DOID:4` means what it does everywhere else."""
    known = USUAL_PREFIXES | ontology.prefixes
    for name in prefixes_in(sparql) - known.keys():
        # An id space in capitals counts in any OBO ontology, as IAO does in one that has no definition yet.
        start = OBO if name.isupper() else f"{OBO}{name}_"
        if any(entity.iri.startswith(start) for entity in ontology.declared):
            known[name] = f"{OBO}{name}_"
    return known


def _stopped(limit: str) -> AxiomlensError:
    return AxiomlensError(
        f"The query was stopped at the {limit}. Check that its patterns share variables, or narrow them."
    )
