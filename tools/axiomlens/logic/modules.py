"""Locality-based modules, from an index, so that a module costs about its own size."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal

from axiomlens.logic.conditions import NEVER, awaited
from axiomlens.logic.locality import BOTTOM, CAUTIOUS_TOP, TOP, Locality
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.signature import signature, walk
from axiomlens.runtime.lazy import gc_paused

Kind = Literal["bottom", "star", "top"]

_TOP_PROPERTIES = (m.TOP_OBJECT_PROPERTY, m.TOP_DATA_PROPERTY)


class _Signatures(dict[m.LogicalAxiom, tuple[m.Entity, ...]]):
    def __missing__(self, axiom: m.LogicalAxiom) -> tuple[m.Entity, ...]:
        entities = self[axiom] = tuple(signature(axiom))
        return entities


class Extractor:
    """Each axiom waits on the rarest entities that it needs, so a hub such as `part of` wakes few."""

    def __init__(
        self,
        axioms: Sequence[m.LogicalAxiom],
        locality: Locality,
        frequency: Callable[[m.Entity], int] = lambda entity: 1,
        signatures: _Signatures | None = None,
    ) -> None:
        self.axioms = axioms
        self.frequency = frequency
        self.conditions = [locality.condition(axiom) for axiom in axioms]
        self.signatures = _Signatures() if signatures is None else signatures
        self._watchers: dict[m.Entity, list[int]] = defaultdict(list)
        # What every module holds: the module of the empty signature.
        self.core: set[int] = set()
        self.core_signature: set[m.Entity] = set()
        for position, condition in enumerate(self.conditions):
            entities = awaited(condition, (), frequency)
            if entities is None:
                self.core.add(position)
            for entity in entities or ():
                self._watchers[entity].append(position)
        seed = [entity for position in self.core for entity in self.signatures[axioms[position]]]
        for entity, positions in self._grow(self.core, self.core_signature, seed).items():
            self._watchers[entity] += positions

    def module(self, seed: Iterable[m.Entity]) -> list[m.LogicalAxiom]:
        found = set(self.core)
        self._grow(found, set(self.core_signature), seed)
        return [self.axioms[position] for position in sorted(found)]

    def _grow(
        self, found: set[int], known: set[m.Entity], seed: Iterable[m.Entity]
    ) -> dict[m.Entity, set[int]]:
        """Extend `found` and `known` to a fixed point. Returns the woken axioms that wait on."""
        waiting: dict[m.Entity, set[int]] = defaultdict(set)
        pending = list(set(seed) - known)
        known.update(pending)
        for entity in pending:
            for position in (*self._watchers.get(entity, ()), *waiting.pop(entity, ())):
                if position in found:
                    continue
                condition = self.conditions[position]
                if (
                    condition is not entity
                    and (entities := awaited(condition, known, self.frequency)) is not None
                ):
                    for other in entities:
                        waiting[other].add(position)
                    continue
                found.add(position)
                for other in self.signatures[self.axioms[position]]:
                    if other not in known:
                        known.add(other)
                        pending.append(other)
        return waiting


def extractor(ontology: Ontology, locality: Locality = BOTTOM) -> Extractor:
    def build() -> Extractor:
        mentions = ontology.mentions
        with gc_paused():
            return Extractor(ontology.logical_axioms, locality, lambda entity: len(mentions.get(entity, ())))

    return ontology.memo.get(locality, build)


def module(ontology: Ontology, seed: Iterable[m.Entity], kind: Kind = "bottom") -> list[m.LogicalAxiom]:
    """The logical axioms that preserve every entailment over `seed`, in file order."""
    seed = set(seed)
    index = extractor(ontology, TOP if kind == "top" else BOTTOM)
    return _star(index, seed, TOP) if kind == "star" else index.module(seed)


def exported_module(ontology: Ontology, seed: Collection[m.Entity], kind: Kind) -> list[m.LogicalAxiom]:
    """As in the OWL API and ROBOT, it holds every rule, and a bottom one `r SubPropertyOf topProperty`."""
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


def without_assertions(ontology: Ontology, seed: Collection[m.Entity]) -> list[m.LogicalAxiom] | None:
    """A bottom module that leaves the individuals out, or None if there are none or it would mention one.

    If the ontology is consistent it entails the same about `seed`, since a model of this module can stand
    beside a model of the ontology without touching it.
    """

    def build() -> Extractor | None:
        index = extractor(ontology)
        core = [index.axioms[position] for position in index.core]
        linking = (axiom for top in _TOP_PROPERTIES for axiom in ontology.mentions.get(top, ()))
        if not any(isinstance(axiom, m.Assertion) for axiom in core):
            return None
        if any(BOTTOM.condition(axiom) is not NEVER for axiom in linking):
            return None
        return Extractor([a for a in index.axioms if not isinstance(a, m.Assertion)], BOTTOM, index.frequency)

    terminology = ontology.memo.get(without_assertions, build)
    if terminology is None:
        return None
    axioms = terminology.module(seed)
    parts = (part for node in (*seed, *axioms) for part in walk(node))
    return (
        None if any(isinstance(part, m.Individual) or part in _TOP_PROPERTIES for part in parts) else axioms
    )


def narrowed(axioms: Sequence[m.LogicalAxiom], seed: Collection[m.Entity]) -> list[m.LogicalAxiom]:
    """The star module within `axioms`, in the form that is safe to reason with."""
    return _star(Extractor(axioms, BOTTOM), seed, CAUTIOUS_TOP)


def _star(bottom: Extractor, seed: Collection[m.Entity], top: Locality) -> list[m.LogicalAxiom]:
    """From a bottom module, take top and bottom modules in turn until nothing more goes."""
    axioms, locality = bottom.module(seed), top
    while len(smaller := Extractor(axioms, locality, signatures=bottom.signatures).module(seed)) < len(
        axioms
    ):
        axioms, locality = smaller, BOTTOM if locality.top else top
    return axioms


def affected_by(ontology: Ontology, axioms: Iterable[m.LogicalAxiom]) -> set[m.Entity] | None:
    """Every entity whose bottom module could hold one of `axioms`, which may be new; None if all could.

    Only for these can adding or removing the axioms change what follows. This runs extraction backwards:
    from an axiom to entities that must precede it, and from an entity to the axioms that bring it in.
    """
    index = extractor(ontology)
    found: set[m.Entity] = set()

    def cost(entity: m.Entity) -> int:
        if entity in found:
            return 0
        is_class = type(entity) is m.Class
        return 1 + index.frequency(entity) + (0 if is_class else len(index.axioms))

    pending = list(axioms)
    seen = set(pending)
    for axiom in pending:
        entities = awaited(BOTTOM.condition(axiom), index.core_signature, cost)
        if entities is None:
            return None
        for entity in entities:
            if entity not in found:
                found.add(entity)
                users = [user for user in ontology.mentions.get(entity, ()) if user not in seen]
                seen.update(users)
                pending += users
    return found
