"""Twenty HTTP clients search for a minute while one edits."""

import gzip
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import quantiles

from axiomlens_evals.client import Session, ToolFailed
from axiomlens_evals.speed.bench import Bench, Row
from axiomlens_evals.team import TeamServer, team_server

CLIENTS = 20
SECONDS = 60


class _Team:
    """Each edit gives one class a new name. A search for the last name that was applied must find it."""

    def __init__(self, server: TeamServer, ontology: Path) -> None:
        self._server, self._ontology = server, ontology
        self._end = time.monotonic() + SECONDS
        self._newest = "coral reef"
        self.edits = 0
        self.seconds: list[float] = []
        self.errors: list[str] = []
        self.stale: list[str] = []

    def search(self) -> None:
        with self._server.connect() as session:
            while time.monotonic() < self._end:
                name, start = self._newest, time.perf_counter()
                try:
                    found = session.once("search_axioms", ontology=self._ontology, text=name)
                except ToolFailed as error:
                    self.errors.append(str(error))
                    continue
                self.seconds.append(time.perf_counter() - start)
                if not any(name in axiom["sentence"] for axiom in found.get("axioms", ())):
                    self.stale.append(name)

    def edit(self) -> None:
        with self._server.connect() as session:
            for number in count(1):
                if time.monotonic() > self._end:
                    return
                self._newest = self._add_class(session, number)
                self.edits = number

    def _add_class(self, session: Session, number: int) -> str:
        iri, name = f"<http://purl.obolibrary.org/obo/ENVO_{99000000 + number}>", f"trial reef {number}"
        add = [
            f"Declaration(Class({iri}))",
            f'AnnotationAssertion(rdfs:label {iri} "{name}")',
            f"SubClassOf({iri} <http://purl.obolibrary.org/obo/ENVO_00000150>)",
        ]
        preview = session.call("preview_change", ontology=self._ontology, add=add, remove=[])
        session.call("apply_change", ontology=self._ontology, change_id=preview["change_id"])
        return name


def measure(bench: Bench) -> Iterator[Row]:
    ontology = bench.scratch / "envo.obo"
    ontology.write_bytes(gzip.decompress((bench.data / "envo" / "envo-2025-10-20.obo.gz").read_bytes()))
    with team_server(bench.scratch, env=bench.cold()) as server:
        with server.connect() as session:
            session.call("open_ontology", ontology=ontology)
        team = _Team(server, ontology)
        with ThreadPoolExecutor(CLIENTS + 1) as pool:
            for running in [pool.submit(team.edit), *(pool.submit(team.search) for _ in range(CLIENTS))]:
                running.result()
    yield Row(f"ENVO over HTTP, {CLIENTS} clients for {SECONDS} s: searches", len(team.seconds), "")
    yield Row("Edits applied meanwhile", team.edits, "", target="some", met=team.edits > 0)
    yield Row("Search, 95th percentile", quantiles(team.seconds, n=20)[-1])
    yield Row("Errors", len(team.errors), "", target="none", met=not team.errors)
    yield Row("Stale answers", len(team.stale), "", target="none", met=not team.stale)
