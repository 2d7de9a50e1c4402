"""The locality-based modules of an ontology, and the entities whose modules an axiom can enter."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from typing import Literal, get_args

from axiomlens.logic.conditions import NEVER, awaited
from axiomlens.logic.extractor import Extractor, extractor, frequency_in
from axiomlens.logic.locality import BOTTOM, CAUTIOUS_TOP, TOP, Locality
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature, walk
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.iterables import multimap, reach

Kind = Literal["bottom", "star", "top"]

_TOP_PROPERTIES = (m.TOP_OBJECT_PROPERTY, m.TOP_DATA_PROPERTY)


def module(ontology: Ontology, seed: Iterable[m.Entity], kind: Kind = "bottom") -> list[m.LogicalAxiom]:
    """The logical axioms that preserve every entailment over `seed`, in file order."""
    seed = set(seed)
    index = extractor(ontology, TOP if kind == "top" else BOTTOM)
    return index.star(seed, TOP) if kind == "star" else index.module(seed)


def exported_module(ontology: Ontology, seed: Collection[m.Entity], kind: Kind) -> list[m.LogicalAxiom]:
    """A module as the OWL API and ROBOT give it: with every rule and, if bottom, each `r SubPropertyOf topProperty`."""
    rules = [axiom for axiom in ontology.logical_axioms if type(axiom) is m.DLSafeRule]
    names = set(seed).union(*map(signature, rules))
    axioms = [*module(ontology, names, kind), *rules]
    trivial = [
        axiom
        for top in _TOP_PROPERTIES
        for axiom in ontology.mentions.get(top, ())
        if isinstance(axiom, m.SubObjectPropertyOf | m.SubDataPropertyOf) and axiom.sup == top
    ]
    if kind == "bottom" and trivial:
        names.update(*map(signature, axioms))
        axioms += [axiom for axiom in trivial if signature(axiom.sub) <= names]
    return list(dict.fromkeys(axioms))


def with_needed_facts(ontology: Ontology, seed: Collection[m.Entity], kind: Kind) -> list[m.LogicalAxiom]:
    """A module without the assertions, plus those about each individual that it or they lead to."""
    about: dict[m.Node, list[m.LogicalAxiom]] = multimap(
        (subject, axiom) for axiom in ontology.logical_axioms for subject in _subjects(axiom)
    )

    def named_by(node: m.Node) -> list[m.Node]:
        return [
            part
            for fact in about.get(node, ())
            for part in walk(fact)
            if isinstance(part, m.Entity | m.Individual)
        ]

    index, names = _terminology(ontology, TOP if kind == "top" else BOTTOM), set[m.Node](seed)
    while True:
        names = set(reach(names, named_by))
        entities = [name for name in names if isinstance(name, m.Entity)]
        axioms = index.star(entities, TOP) if kind == "star" else index.module(entities)
        nominals = {entity for axiom in axioms for entity in signature(axiom) if entity in about}
        if nominals <= names:
            break
        names |= nominals
    facts = {fact for name in names for fact in about.get(name, ())}
    for name in names:  # An inequality leads to no one, and matters once two of its members are there.
        uses = ontology.mentions.get(name, ()) if isinstance(name, m.NamedIndividual) else ()
        facts.update(
            each for each in uses if type(each) is m.DifferentIndividuals and len(each.operands & names) > 1
        )
    return sorted([*axioms, *facts], key=ontology.places.__getitem__)


def _subjects(axiom: m.LogicalAxiom) -> Iterable[m.Individual]:
    """The individuals that an assertion describes."""
    if isinstance(axiom, m.DifferentIndividuals) or not isinstance(axiom, m.Assertion):
        return ()
    if isinstance(axiom, m.SameIndividual):
        return axiom.operands
    return [axiom.individual if isinstance(axiom, m.ClassAssertion) else axiom.source]


def without_assertions(ontology: Ontology, seed: Collection[m.Entity]) -> list[m.LogicalAxiom] | None:
    """A bottom module that leaves the individuals out, or None if there are none or it would mention one.

    If the ontology is consistent it entails the same about `seed`, since a model of this module can stand
    beside a model of the ontology without touching it.
    """
    if not has_assertions(ontology) or _is_universally_linked(ontology) or any(map(_reaches_facts, seed)):
        return None
    axioms = _terminology(ontology, BOTTOM).module(seed)
    return axioms if _axioms_reaching_facts(ontology).isdisjoint(axioms) else None


def _is_universally_linked(ontology: Ontology) -> bool:
    """Whether a top property, which links everything, is put to any use."""
    uses = (axiom for top in _TOP_PROPERTIES for axiom in ontology.mentions.get(top, ()))
    return any(BOTTOM.condition(axiom) is not NEVER for axiom in uses)


def _reaches_facts(node: m.Node) -> bool:
    if type(node) is m.SubClassOf and type(node.sub) is m.Class and type(node.sup) is m.Class:
        return False  # A short cut for most axioms.
    return any(isinstance(part, m.Individual) or part in _TOP_PROPERTIES for part in walk(node))


@indexed()
def _axioms_reaching_facts(ontology: Ontology) -> set[m.LogicalAxiom]:
    """The axioms other than assertions through which a class can depend on the individuals."""
    return {
        each for each in ontology.logical_axioms if not isinstance(each, m.Assertion) and _reaches_facts(each)
    }


def named_individual(ontology: Ontology, added: Sequence[m.LogicalAxiom] = ()) -> list[m.LogicalAxiom]:
    """An assertion that some named individual exists, if one does and could set off a rule. A module may lack it."""
    if not _has_rules(ontology) and not any(type(axiom) is m.DLSafeRule for axiom in added):
        return []
    entities = chain(ontology.mentions, *map(signature, added))
    individuals = (entity for entity in entities if type(entity) is m.NamedIndividual)
    return [m.ClassAssertion(m.THING, individual) for individual in islice(individuals, 1)]


@indexed()
def _has_rules(ontology: Ontology) -> bool:
    return m.DLSafeRule in map(type, ontology.logical_axioms)


def close_by(ontology: Ontology, seed: Collection[m.Entity]) -> list[m.LogicalAxiom]:
    """A bottom module with only the assertions that name an individual of `seed`. It may entail less."""
    if not has_assertions(ontology):
        return module(ontology, seed)
    uses = (ontology.mentions.get(entity, ()) for entity in seed if type(entity) is m.NamedIndividual)
    facts = dict.fromkeys(axiom for axioms in uses for axiom in axioms if isinstance(axiom, m.Assertion))
    return [*_terminology(ontology, BOTTOM).module(set(seed).union(*map(signature, facts))), *facts]


@indexed()
def has_assertions(ontology: Ontology) -> bool:
    """Whether the ontology has assertions that lie in every module."""
    return any(isinstance(axiom, m.Assertion) for axiom in module(ontology, ()))


@indexed()
def _terminology(ontology: Ontology, locality: Locality) -> Extractor:
    """The index of all but the assertions."""
    terminological = [axiom for axiom in ontology.logical_axioms if not isinstance(axiom, m.Assertion)]
    if len(terminological) == len(ontology.logical_axioms):
        return extractor(ontology, locality)
    return Extractor(terminological, locality, frequency_in(ontology))


def narrowed(axioms: Sequence[m.LogicalAxiom], seed: Collection[m.Entity]) -> list[m.LogicalAxiom]:
    """The star module within `axioms`, in the form that is safe to reason with."""
    return Extractor(axioms, BOTTOM).star(seed, CAUTIOUS_TOP)


def affected_by(ontology: Ontology, axioms: Iterable[m.LogicalAxiom]) -> set[m.Entity] | None:
    """Every entity whose bottom module could hold one of `axioms`, which may be new; None if all could.

    Only for these can adding or removing the axioms change what follows. This runs extraction backwards:
    from an axiom to entities that must precede it, and from an entity to the axioms that bring it in.
    """
    return _preceding(ontology, extractor(ontology), axioms, ())


def affected_via_facts(ontology: Ontology, changed: Sequence[m.LogicalAxiom]) -> set[m.Entity] | None:
    """As `affected_by`, for axioms that bear on the individuals, provided that the ontology stays consistent.

    The facts then matter only to a class whose module without them mentions an individual.
    """
    if _is_universally_linked(ontology) or any(
        top in signature(each) for each in changed for top in _TOP_PROPERTIES
    ):
        return None
    axioms = [
        *(axiom for axiom in changed if not isinstance(axiom, m.Assertion)),
        *_axioms_reaching_facts(ontology),
    ]
    return _preceding(ontology, _terminology(ontology, BOTTOM), axioms, get_args(m.Assertion))


def _preceding(
    ontology: Ontology, index: Extractor, axioms: Iterable[m.LogicalAxiom], ignored: Collection[type]
) -> set[m.Entity] | None:
    found: set[m.Entity] = set()

    def cost(entity: m.Entity) -> int:
        if entity in found:
            return 0
        is_class = type(entity) is m.Class
        return 1 + index.frequency(entity) + (0 if is_class else len(ontology.logical_axioms))

    pending = list(axioms)
    seen = set(pending)
    for axiom in pending:
        entities = awaited(BOTTOM.condition(axiom), index.core_signature, cost)
        if entities is None:
            return None
        for entity in entities:
            if entity not in found:
                found.add(entity)
                users = [
                    u for u in ontology.mentions.get(entity, ()) if u not in seen and type(u) not in ignored
                ]
                seen.update(users)
                pending += users
    return found
