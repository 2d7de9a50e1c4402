"""The built-in benchmarks, and those made from a user's ontology, by name."""

from collections.abc import Iterator
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens_evals.alignment import datasets
from axiomlens_evals.alignment.cases import Benchmark
from axiomlens_evals.alignment.claims import CLAIMS, claim_benchmark, entailed_claims
from axiomlens_evals.alignment.definitions import QUERIES, definition_benchmark
from axiomlens_evals.alignment.geofault import paper_benchmark
from axiomlens_evals.alignment.glosses import GLOSSES, gloss_benchmark
from axiomlens_evals.alignment.passages import PARAGRAPHS, craft_paragraphs, passage_benchmark
from axiomlens_evals.alignment.wordings import WORDINGS

STANDARD = (
    "paper",
    *(f"definitions:{name}" for name in ("geofault", "envo", "doid", "uberon", "cl", "go")),
    "claims:uberon",
    "claims:doid",
    "passages",
)


def benchmarks(
    name: str, data: Path, wordnet: Path, count: int | None = None, seed: int = 0
) -> Iterator[Benchmark]:
    """`name` is `paper`, `passages`, or `definitions:`, `glosses:` or `claims:` with an ontology."""
    kind, _, place = name.partition(":")
    if name == "paper":
        whole = paper_benchmark(datasets.locate(data, datasets.PAPER))
        yield whole._replace(cases=whole.cases[:count])
    elif name == "passages":
        paragraphs = craft_paragraphs(datasets.locate(data, datasets.CRAFT), "test", "UBERON")
        yield passage_benchmark(
            "uberon", datasets.ontology_named(data, "uberon"), paragraphs, count or PARAGRAPHS, seed
        )
    elif kind in ("definitions", "glosses", "claims") and place:
        ontology = datasets.ontology_named(data, place)
        title = Path(place).name
        if kind == "definitions":
            yield definition_benchmark(title, ontology, count or QUERIES, seed)
        elif kind == "glosses":
            yield gloss_benchmark(title, ontology, wordnet, count or GLOSSES, seed)
        else:
            claims = entailed_claims(ontology, count or CLAIMS, seed)
            yield from (claim_benchmark(title, ontology, claims, wordings, seed) for wordings in WORDINGS)
    else:
        raise AxiomlensError(
            f"{name!r} is no benchmark. Give paper, passages, definitions:FILE, glosses:FILE or claims:FILE. In "
            f"place of FILE, these are known: {', '.join(datasets.ONTOLOGIES)}."
        )
