"""Move leaves to wrong parents, then find and mend them."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from axiomlens.operations import workspace
from axiomlens.operations.problems import find_problems
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.saving import Output
from axiomlens.quality.member import Member
from axiomlens.suggest import suggest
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
    moved, defined = workspace.get(file), ontology.vocabulary.definitions
    return [
        Outcome(cls.iri in flagged, cls.iri in defined, rank(moved, Member.of(moved, cls), None, {parent}))
        for cls, parent in truth.items()
    ]


def rank(ontology: Ontology, concept: Member, definition: str | None, parents: set[m.Class]) -> int | None:
    """The repairs and choices of `suggest_repairs`, drawn only as far as the answer. The reasoner checks each."""
    repairs = islice(suggest(ontology, concept, [], definition), 5)
    return next((at for at, (each, _) in enumerate(repairs, 1) if each.parent in parents), None)
