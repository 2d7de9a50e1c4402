"""The triples of an imports closure, held by a worker.

An RDF file goes to pyoxigraph as it is written. That is faster than reading its axioms, and triples that have no
meaning in OWL can be queried too. Other files go through their axioms.
"""

import codecs
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.logic.sparql import store
from axiomlens.owl.document import SELF_CONTAINED, Syntax
from axiomlens.owl.files import Watch, read_watched
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.common import xml
from axiomlens.owl.formats.rdf.limits import check_json_ld, check_turtle
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.imports import Links
from axiomlens.owl.project.project import project_of
from axiomlens.runtime.jobs import one_ahead
from axiomlens.runtime.memory import trim_heap
from axiomlens.runtime.progress import report
from axiomlens.runtime.worker import Worker

# For each syntax: its media type, and the check that refuses what pyoxigraph would misread or choke on.
_RDF: dict[Syntax, tuple[str, Callable[[bytes], object]]] = {
    Syntax.RDFXML: ("application/rdf+xml", lambda text: xml.parse(xml.create_parser(), text)),
    Syntax.TURTLE: ("text/turtle", check_turtle),
    Syntax.TRIG: ("application/trig", check_turtle),
    Syntax.NQUADS: ("application/n-quads", check_turtle),
    Syntax.JSONLD: ("application/ld+json", check_json_ld),
}
_MOST_IN_MEMORY = 1_000_000  # Statements of one file. The triples of a larger one go to a temporary folder.


class ClosureTriples:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.worker = Worker()
        self.prefixes: dict[str, str] = {}
        self.watches: list[Watch] = []
        self.has_inferences = False
        self.shortfall: str | None = None  # Why more may follow than was inferred.
        self._links: Links = {}
        self._has_unread = False

    def load(self, snapshot: Callable[[], Ontology]) -> None:
        """Load the root and its imports. `snapshot` gives the loaded ontology, and is called only if that is needed."""
        self._links = project_of(self.root).finder.links(self.root, partial(self._add, snapshot))
        self.worker.call(trim_heap)

    @property
    def is_partial(self) -> bool:
        """Whether an import is missing, or part of a file could not be read."""
        return self._has_unread or any(None in imports.values() for imports in self._links.values())

    def changed(self) -> bool:
        """Whether a file has changed, or an import now leads elsewhere."""
        if any(watch.changed() for watch in self.watches):
            return True
        with suppress(AxiomlensError):
            links = project_of(self.root).finder.links(self.root, lambda path: self._links.get(path, ()))
            return links != self._links
        return True

    def _add(self, snapshot: Callable[[], Ontology], path: Path) -> Iterable[str]:
        """Add a file's triples, and return its imports."""
        report(f"reading {path.name}")
        data, watch = read_watched(path)
        self.watches.append(watch)
        syntax, added = None, None
        with suppress(AxiomlensError):  # Reading the axioms will cope, or say what is wrong and where.
            if (syntax := syntaxes.detect(data)) in _RDF:
                media_type, check = _RDF[syntax]
                check(text := data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n"))
                added = self.worker.call(partial(store.load, text, media_type, path.as_uri()))
        if added is None:
            is_root = path == self.root
            added = self._add_axioms(
                snapshot() if is_root else load(path, imports=syntax not in SELF_CONTAINED)
            )
        self.prefixes = added.prefixes | self.prefixes
        return added.imports

    def _add_axioms(self, ontology: Ontology) -> store.Added:
        from axiomlens.logic.sparql.triples import document_triples

        document = ontology.root.document
        if len(document.statements) > _MOST_IN_MEMORY:
            self.worker.call(store.move_to_disk)
        for batch in one_ahead(document_triples(document, ontology.mentions)):
            if not self.worker.call(partial(store.load_batch, batch)):
                raise AxiomlensError(f"{ontology.path.name} holds an IRI or a language tag that RDF can't.")
        self._has_unread |= any(part.matters for part in document.unread)
        return store.Added(document.imports, document.prefixes)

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
        for batch in statement_triples(found.axioms):
            self.worker.call(partial(store.load_inferred, batch))
        self.has_inferences, self.shortfall = True, found.shortfall
