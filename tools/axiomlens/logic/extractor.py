"""The index that locality-based modules are extracted from, so that a module costs about its own size."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from itertools import compress, count

from axiomlens.logic.conditions import Condition, awaited, holds
from axiomlens.logic.locality import BOTTOM, Locality
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Delta, Ontology, indexed
from axiomlens.runtime.iterables import Interned
from axiomlens.runtime.lazy import gc_paused

_MOST_GONE = 1000  # Removed axioms that an index steps over before it is built anew.


class Extractor:
    """An index for modules, from each entity to the axioms that may enter a module along with it.

    An axiom is listed only under the rarest entities that it needs, so that `part of` brings up few of them.
    """

    def __init__(
        self,
        axioms: Sequence[m.LogicalAxiom],
        locality: Locality,
        frequency: Callable[[m.Entity], int] = lambda entity: 1,
    ) -> None:
        self._axioms = axioms
        self._locality = locality
        self._places: Mapping[m.LogicalAxiom, int] | None = None  # The file order, once edits have come.
        self._conditions: dict[Locality, Interned[m.LogicalAxiom, Condition]] = {
            locality: Interned(locality.condition)
        }
        self._signatures = Interned[m.LogicalAxiom, tuple[m.Entity, ...]](
            lambda axiom: tuple(signature(axiom))
        )
        self._watchers: dict[m.Entity, list[int]] = defaultdict(list)
        self._gone: frozenset[int] = frozenset()
        self.frequency = frequency
        # What every module holds: the module of the empty signature.
        self._core: set[int] = set()
        self.core_signature: set[m.Entity] = set()
        for position, axiom in enumerate(axioms):
            entities = awaited(locality.condition(axiom), (), frequency)
            if entities is None:
                self._core.add(position)
            for entity in entities or ():
                self._watchers[entity].append(position)
        seed = [entity for position in self._core for entity in self._signatures[axioms[position]]]
        for entity, positions in self._grow(self._core, self.core_signature, seed).items():
            self._watchers[entity] += positions

    def module(self, seed: Iterable[m.Entity]) -> list[m.LogicalAxiom]:
        found = {*self._core, *self._gone}
        self._grow(found, set(self.core_signature), seed)
        axioms = [self._axioms[position] for position in sorted(found - self._gone)]
        return axioms if self._places is None else sorted(axioms, key=self._places.__getitem__)

    def star(self, seed: Collection[m.Entity], top: Locality) -> list[m.LogicalAxiom]:
        """From a bottom module, take top and bottom modules in turn until nothing more goes."""
        axioms, locality = self.module(seed), top
        while len(smaller := self._within(axioms, seed, locality)) < len(axioms):
            axioms, locality = smaller, BOTTOM if locality.top else top
        return axioms

    def edited(self, ontology: Ontology, edit: Delta) -> "Extractor | None":
        """The index of the next snapshot, unless the edit changes what every module holds."""
        if len(self._gone) + len(edit.removed) > _MOST_GONE:
            return None
        new = copy(self)
        new._axioms, new._places = [*self._axioms, *edit.added], ontology.places
        new.frequency, new._watchers = frequency_in(ontology), dict(self._watchers)
        new._gone = self._gone.union(compress(count(), map(set(edit.removed).__contains__, self._axioms)))
        for position, axiom in enumerate(edit.added, len(self._axioms)):
            entities = awaited(self._locality.condition(axiom), self.core_signature, new.frequency)
            if entities is None:
                return None
            for entity in entities:
                new._watchers[entity] = [*new._watchers.get(entity, ()), position]
        return new if new._gone.isdisjoint(self._core) else None

    def _grow(
        self, found: set[int], known: set[m.Entity], seed: Iterable[m.Entity]
    ) -> dict[m.Entity, set[int]]:
        """Extend `found` and `known` to a fixed point. Returns the axioms looked at, by an entity that they lack."""
        axioms, watchers, signatures = self._axioms, self._watchers, self._signatures
        conditions = self._conditions[self._locality]
        waiting: dict[m.Entity, set[int]] = defaultdict(set)
        pending = list(set(seed) - known)
        known.update(pending)
        for entity in pending:
            woken = watchers.get(entity, ())
            for position in (*woken, *waiting.pop(entity)) if entity in waiting else woken:
                if position in found:
                    continue
                axiom = axioms[position]
                if not holds(condition := conditions[axiom], known):
                    for other in awaited(condition, known, self.frequency) or ():
                        waiting[other].add(position)
                    continue
                found.add(position)
                for other in signatures[axiom]:
                    if other not in known:
                        known.add(other)
                        pending.append(other)
        return waiting

    def _within(
        self, axioms: Sequence[m.LogicalAxiom], seed: Collection[m.Entity], locality: Locality
    ) -> list[m.LogicalAxiom]:
        """The module within `axioms`, which are too few to be worth an index."""
        conditions = self._conditions.setdefault(locality, Interned(locality.condition))
        waiting: dict[m.Entity, list[m.LogicalAxiom]] = defaultdict(list)
        known, found, pending = set(seed), set[m.LogicalAxiom](), list(axioms)
        for axiom in pending:
            if axiom in found:
                continue
            if (entities := awaited(conditions[axiom], known)) is not None:
                for entity in entities:
                    waiting[entity].append(axiom)
                continue
            found.add(axiom)
            for entity in self._signatures[axiom]:
                if entity not in known:
                    known.add(entity)
                    pending += waiting.get(entity, ())
        return [axiom for axiom in axioms if axiom in found]


def extractor(ontology: Ontology, locality: Locality = BOTTOM) -> Extractor:
    return _extractor(ontology, locality)


@indexed(Extractor.edited)
def _extractor(ontology: Ontology, locality: Locality) -> Extractor:
    with gc_paused():
        return Extractor(ontology.logical_axioms, locality, frequency_in(ontology))


def frequency_in(ontology: Ontology) -> Callable[[m.Entity], int]:
    """A function that counts the logical axioms in which an entity occurs."""
    mentions = ontology.mentions
    return lambda entity: len(mentions.get(entity, ()))
