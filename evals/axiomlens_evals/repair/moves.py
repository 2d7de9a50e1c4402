"""Move leaves to wrong parents, then find and mend them with the operations that a user calls."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from axiomlens.operations.problems import find_problems
from axiomlens.operations.repairs import suggest_repairs
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.saving import Output
from axiomlens_evals.families.ontologies import WrongParents, leaves

MOVED = 50


class Outcome(NamedTuple):
    """For one moved class."""

    found: bool  # Among the first 50 `misplaced` problems.
    defined: bool
    rank: int | None  # Of its true parent among the first five repairs, from 1.


def measure(ontology: Ontology, kind: str, seed: int, file: Path) -> list[Outcome]:
    """A moved class loses its logical definition, which would name the true parent."""
    random, wrong = Random(seed), WrongParents(ontology, 1)
    options_for = wrong.random if kind == "random" else wrong.cousins
    truth: dict[m.Class, m.Class] = {}
    add, remove = [], []
    for cls, parent in leaves(ontology, random):
        if len(truth) < MOVED and (options := options_for(parent)):
            truth[cls] = parent
            add.append(m.SubClassOf(cls, random.choice(options)))
            remove += [axiom for axiom in ontology.mentions[cls] if (cls, parent) in told_superclasses(axiom)]
    statements = list(ontology.changed(add, remove).statements())
    Output(file, Syntax.FUNCTIONAL).save(replace(ontology.root.document, statements=statements, imports=()))
    flagged = {each.concept.iri for each in find_problems(str(file), kinds=["misplaced"], k=MOVED).problems}
    return [
        Outcome(
            cls.iri in flagged,
            cls.iri in ontology.vocabulary.definitions,
            rank(file, cls.iri, None, {parent}),
        )
        for cls, parent in truth.items()
    ]


def rank(file: Path, concept: str, definition: str | None, parents: set[m.Class]) -> int | None:
    repairs = suggest_repairs(str(file), concept, definition, k=5).repairs
    ranks = (at for at, each in enumerate(repairs, 1) if each.parent and m.Class(each.parent.iri) in parents)
    return next(ranks, None)
