"""The paper's own GeoFault benchmark: 102 queries over a pool of 201 axioms."""

import csv
import json
import re
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.loading import load
from axiomlens.owl.names.words import fold
from axiomlens.owl.ontology import LOGICAL_TYPES
from axiomlens_evals.alignment.cases import Benchmark, Case
from axiomlens_evals.alignment.definitions import keeping, without_definitions


def paper_benchmark(folder: Path) -> Benchmark:
    """The ontology keeps only the pool's axioms, and no annotation that repeats a query."""
    listed = json.loads((folder / "merge_GeoFault.owl_id_to_polished_axiom.json").read_bytes())
    pool = {number: m.bare(parse_statement(text, {})) for number, text in listed.items()}
    with (folder / "GeoFaultBenchmark_polishedAxiom.csv").open(encoding="utf-8", newline="") as stream:
        cases = [
            Case(
                row["Query"],
                frozenset(pool[number] for number in re.findall(r"\d+", row["Relevant Axioms IDs"])),
            )
            for row in csv.DictReader(stream)
        ]
    axioms, queries = set(pool.values()), {fold(case.text) for case in cases}

    def is_kept(axiom: m.Axiom) -> bool:
        if type(axiom) is m.AnnotationAssertion:
            return not (type(axiom.value) is m.Literal and fold(axiom.value.lexical) in queries)
        return type(axiom) not in LOGICAL_TYPES or axiom in axioms

    whole = load(folder / "Merged_GeoFault_modified.owl", imports=False)
    ontology = keeping(without_definitions(whole), is_kept)
    if missing := axioms - set(ontology.logical_axioms):
        raise AxiomlensError(
            f"{len(missing)} of the benchmark's axioms are not in {whole.path}. Get fresh copies."
        )
    return Benchmark("geofault paper", "axioms", ontology, cases)
