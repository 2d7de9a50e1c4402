"""Family scores, problems and suggestions on GO, once its vectors are in the cache."""

from collections.abc import Iterator

from axiomlens.operations import workspace
from axiomlens.operations.family import score_concept_family
from axiomlens.operations.problems import find_problems
from axiomlens.operations.repairs import suggest_repairs
from axiomlens.search.vectors import embed
from axiomlens_evals.speed.bench import Bench, Row, timed, under


def measure(bench: Bench) -> Iterator[Row]:
    """It uses the user's own cache: embedding GO's labels and definitions takes minutes, once."""
    go = str(bench.data / "large" / "go.obo.gz")
    ontology = workspace.get(go)
    vocabulary = ontology.vocabulary
    embed(
        [
            text
            for c in ontology.live_classes
            for text in (vocabulary.label(c.iri), vocabulary.definition(c.iri))
            if text
        ]
    )
    yield under("Score all of GO's families", timed(lambda: score_concept_family(go)), 5)
    for what, work in (
        (
            "First `belongs` on GO",
            lambda: score_concept_family(go, "organelle", candidates=["lipid droplet"]),
        ),
        (
            "Next `belongs` on GO",
            lambda: score_concept_family(go, "kinase activity", candidates=["iron binding"]),
        ),
        ("All of GO's problems", lambda: find_problems(go)),
        ("Repairs for a class of GO", lambda: suggest_repairs(go, "mitochondrial fission")),
        ("Places for a new term in GO", lambda: suggest_repairs(go, "peroxisome tethering to lysosome")),
    ):
        yield Row(what, timed(work))
