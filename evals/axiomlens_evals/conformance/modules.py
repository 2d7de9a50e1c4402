"""Modules and atoms beside the OWL API's, which is given the axioms that we read, by number."""

import random
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from axiomlens.logic.decomposition import Decomposition
from axiomlens.logic.modules import Kind, exported_module
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import RDFS, is_builtin
from axiomlens.owl.ontology import Ontology
from axiomlens_evals import owlapi
from axiomlens_evals.conformance.outcomes import Outcome

Seed = list[m.Entity]

KINDS: dict[Kind, str] = {"bottom": "BOT", "star": "STAR", "top": "TOP"}
# The OWL API holds these to be local whatever the signature, which loses entailments.
WRONGLY_LOCAL = m.HasKey | m.DatatypeDefinition | m.SameIndividual | m.DifferentIndividuals

_PROGRAM = Path(owlapi.__file__).with_name("Modules.java")
_NUMBER = m.AnnotationProperty(RDFS + "comment")


class Answer(NamedTuple):
    seconds: float
    groups: set[frozenset[m.LogicalAxiom]]  # The module, or the atoms.


def ask(
    ontology: Ontology, requests: Sequence[tuple[Kind, Seed] | None], *, quick: bool = True
) -> list[Answer]:
    """The OWL API's module for each request, or its bottom atoms for None."""
    axioms = ontology.logical_axioms
    numbered = (
        m.Annotated(a, frozenset([m.Annotation(_NUMBER, m.Literal(str(n)))])) for n, a in enumerate(axioms)
    )
    lines = [" ".join([KINDS[each[0]], *(e.iri for e in each[1])]) if each else "atoms" for each in requests]
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch, "axioms.ofn"), Path(scratch, "requests")
        files[0].write_text("\n".join(["Ontology(", *map(functional, numbered), ")"]), "utf-8")
        files[1].write_text("\n".join(lines), "utf-8")
        answers = [line.split(";") for line in owlapi.run(_PROGRAM, *files, quick=quick).splitlines()]
    return [
        Answer(float(seconds), {frozenset(axioms[int(n)] for n in group.split()) for group in groups})
        for seconds, *groups in answers
    ]


def signatures(ontology: Ontology, count: int) -> list[Seed]:
    """Random ones: one to ten classes and up to two properties, each with every entity of its IRI."""
    chance = random.Random(0)
    used = [entity for entity, axioms in ontology.mentions.items() if axioms and not is_builtin(entity.iri)]
    classes = sorted(entity.iri for entity in used if isinstance(entity, m.Class))
    properties = sorted(
        entity.iri for entity in used if isinstance(entity, m.ObjectProperty | m.DataProperty)
    )
    seeds = []
    for _ in range(count):
        iris = {*chance.choices(classes, k=chance.randint(1, 10))}
        iris.update(chance.choices(properties, k=chance.randint(0, 2)) if properties else ())
        seeds.append([entity for entity in used if entity.iri in iris])
    return seeds


def outcomes(name: str, ontology: Ontology, count: int, *, atoms: bool) -> Iterator[Outcome]:
    comparable = Ontology.of(
        axiom for axiom in ontology.logical_axioms if not isinstance(axiom, WRONGLY_LOCAL)
    )
    requests = [(kind, seed) for seed in signatures(comparable, count) for kind in KINDS]
    answers = ask(comparable, [*requests, *[None] * atoms], quick=count < 20)
    for (kind, seed), answer in zip(requests, answers, strict=False):
        is_equal = {frozenset(exported_module(comparable, seed, kind))} == answer.groups
        yield Outcome(f"OWL API modules, {name}", f"{kind} {' '.join(e.iri for e in seed)}", True, is_equal)
    if atoms:
        ours = set(Decomposition(comparable).atoms)
        for atom in ours | answers[-1].groups:
            is_shared = atom in ours and atom in answers[-1].groups
            yield Outcome(f"OWL API atoms, {name}", min(map(functional, atom), default=""), True, is_shared)
