"""Modules and the atomic decomposition against the OWL API, `explain`, and the check of a change."""

import random
from collections.abc import Iterator
from functools import partial
from statistics import mean, quantiles

from axiomlens.logic.decomposition import Decomposition
from axiomlens.logic.extractor import extractor
from axiomlens.logic.modules import module
from axiomlens.operations import workspace
from axiomlens.operations.changes import preview_change
from axiomlens.operations.explain import explain
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.conformance import modules as oracle
from axiomlens_evals.speed.bench import Bench, Row, timed, under, versus

_SIGNATURES = 60
_WARM_UP = 10  # Modules that the JVM gets for free.
_QUESTIONS = 100  # Of each of three kinds.


def measure(bench: Bench) -> Iterator[Row]:
    go = workspace.get(bench.data / "large/go.obo.gz")
    yield from star_modules("DOID", load(bench.data / "doid/doid.owl.gz"))
    yield from star_modules("GO", go)
    yield decomposition("ENVO", load(bench.data / "envo/envo-2025-10-20.obo.gz"))
    yield from explanations("GO", go)
    yield from (change_above_a_chain(bench, depth) for depth in (10_000, 100_000))


def star_modules(name: str, ontology: Ontology) -> Iterator[Row]:
    """Each side builds its extractor once, before the clock starts."""
    seeds = oracle.signatures(ontology, _SIGNATURES)
    yield Row(f"Module index, {name}", timed(partial(extractor, ontology)))
    ours = mean(timed(partial(module, ontology, seed, "star")) for seed in seeds[_WARM_UP:])
    theirs = oracle.ask(ontology, [("star", seed) for seed in seeds], quick=False)[_WARM_UP:]
    yield versus(f"Star module, {name}", ours, "OWL API", mean(answer.seconds for answer in theirs), 10)


def decomposition(name: str, ontology: Ontology) -> Row:
    ours = timed(lambda: Decomposition(ontology).dependencies)
    (theirs,) = oracle.ask(ontology, [None], quick=False)
    return versus(f"Atoms and their dependencies, {name}", ours, "OWL API", theirs.seconds, 2)


def explanations(name: str, ontology: Ontology) -> Iterator[Row]:
    """Is a class below one of its ancestors, below a random class, below a restriction from its module?"""
    chance, hierarchy = random.Random(0), ontology.hierarchy
    questions = []
    for cls in chance.choices([cls for cls in ontology.classes if hierarchy.parents(cls)], k=_QUESTIONS):
        stated = [axiom.sup for axiom in module(ontology, [cls]) if isinstance(axiom, m.SubClassOf)]
        restrictions = [each for each in stated if not isinstance(each, m.Class)]
        for choices in (hierarchy.ancestors(cls), ontology.live_classes, restrictions):
            questions += [m.SubClassOf(cls, chance.choice(choices))] if choices else []
    times = [timed(partial(explain, str(ontology.path), functional(question))) for question in questions]
    yield under(f"explain, {name}, 95th percentile", quantiles(times, n=20)[-1], 1)


def change_above_a_chain(bench: Bench, depth: int) -> Row:
    """Every class gains a superclass. The time includes loading the file."""
    path = bench.scratch / f"chain{depth}" / "chain.ofn"
    path.parent.mkdir()
    links = (f"Declaration(Class(:C{n}))\nSubClassOf(:C{n} :C{n + 1})" for n in range(depth))
    ends = f"Declaration(Class(:C{depth}))\nDeclaration(Class(:Top))\n)"
    path.write_text("\n".join(["Prefix(:=<http://example.org/chain#>)", "Ontology(", *links, ends]), "utf-8")
    seconds = timed(partial(preview_change, str(path), add=[f"C{depth} SubClassOf Top"]))
    return Row(f"Preview at the top of a chain of {depth:,} classes", seconds)
