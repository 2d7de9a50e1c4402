"""The paper's Anatomy kind of benchmark: a claim that follows from the ontology should find its justifications."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from axiomlens.logic.justifications import union_of_justifications
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.alignment.cases import Benchmark, Case, shuffled
from axiomlens_evals.alignment.wordings import Wordings, worded

CLAIMS = 200
_OF_PARTS = 0.4  # In an ontology that has "part of".


class Claim(NamedTuple):
    sub: m.Class
    sup: m.Class
    is_of_parts: bool
    gold: frozenset[m.Node]


def entailed_claims(ontology: Ontology, count: int = CLAIMS, seed: int = 0) -> list[Claim]:
    """Each sampled class with one of its ancestors, or one of the wholes that it is part of."""
    return list(islice(_claims(ontology, seed), count))


def claim_benchmark(
    name: str, ontology: Ontology, claims: Sequence[Claim], wordings: Wordings, seed: int = 0
) -> Benchmark:
    random, cases = Random(seed), []
    for claim in claims:
        template = random.choice(wordings.parts if claim.is_of_parts else wordings.kinds)
        x, y = (_name(ontology, cls, random, wordings.synonyms) for cls in (claim.sub, claim.sup))
        cases.append(Case(worded(template, x, y), claim.gold))
    return Benchmark(f"{name} claims, {wordings.name}", "axioms", ontology, cases)


def _claims(ontology: Ontology, seed: int) -> Iterator[Claim]:
    random, labels = Random(seed), ontology.vocabulary.labels
    found = ontology.vocabulary.find("part of", m.ObjectProperty)
    part_of = m.ObjectProperty(found[0].iri) if found else None
    for cls in shuffled(ontology.live_classes, seed):
        relation = part_of if random.random() < _OF_PARTS else None
        above = _wholes(ontology, cls, relation) if relation else ontology.hierarchy.ancestors(cls)
        if cls.iri in labels and (
            above := [other for other in above if other.iri in labels and other != cls]
        ):
            other = random.choice(above)
            statement = m.SubClassOf(cls, m.ObjectSomeValuesFrom(relation, other) if relation else other)
            gold, is_complete = union_of_justifications(ontology, statement, seconds=3)
            if gold and is_complete:
                yield Claim(cls, other, bool(relation), frozenset(gold))


def _wholes(ontology: Ontology, cls: m.Class, part_of: m.ObjectProperty) -> list[m.Class]:
    parts, wholes = [cls], dict[m.Class, None]()
    for part in parts:
        for sub, sup in (pair for axiom in ontology.mentions[part] for pair in told_superclasses(axiom)):
            if sub == part and type(sup) is m.ObjectSomeValuesFrom and sup.property == part_of:
                sup = sup.filler
                wholes |= {sup: None} if type(sup) is m.Class else {}
            if sub == part and type(sup) is m.Class and sup not in parts:
                parts.append(sup)
    return list(wholes)


def _name(ontology: Ontology, cls: m.Class, random: Random, share: float) -> str:
    synonyms = [name.text for name in ontology.vocabulary.names(cls.iri) if name.kind == "exact"]
    return (
        random.choice(synonyms)
        if synonyms and random.random() < share
        else ontology.vocabulary.label(cls.iri)
    )
