"""A change as the reasoners see it: the logical axioms that an imports closure gains and loses."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

from axiomlens.logic.modules import affected_by, affected_via_facts
from axiomlens.logic.taxonomy import ClassForest, forest, sorted_names
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology


class Affected(NamedTuple):
    classes: list[m.Class]
    concerns_facts: bool  # Whether the axioms bear on the ontology's consistency too.


class LogicalChange(NamedTuple):
    """The logical axioms that `before` gains and loses. Reasoning about them reuses the indexes of `before`."""

    before: Ontology
    added: list[m.LogicalAxiom]
    removed: list[m.LogicalAxiom]

    @classmethod
    def between(cls, before: Ontology, after: Ontology) -> "LogicalChange":
        old, new = before.places, after.places
        return cls(before, list(filterfalse(old.__contains__, new)), list(filterfalse(new.__contains__, old)))

    @classmethod
    def of(
        cls, before: Ontology, add: Iterable[m.Statement], remove: Iterable[m.Statement]
    ) -> "LogicalChange":
        """Statements that aren't logical axioms are ignored."""
        wanted, unwanted = (
            dict.fromkeys(axiom for axiom in map(m.bare, each) if isinstance(axiom, m.LogicalAxiom))
            for each in (add, remove)
        )
        removed = [axiom for axiom in unwanted if before.holds(axiom) and axiom not in wanted]
        return cls(before, [axiom for axiom in wanted if not before.holds(axiom)], removed)

    @property
    def signature(self) -> set[m.Entity]:
        return signature(*self.added, *self.removed)

    def affected(self, axioms: Sequence[m.LogicalAxiom]) -> Affected:
        """The classes for which adding or removing the axioms can matter, if the ontology stays consistent."""
        entities = affected_by(self.before, axioms)
        if concerns_facts := entities is None:
            entities = affected_via_facts(self.before, axioms)
        everything = chain(self.before.classes, self.signature)
        return Affected(sorted_names(everything if entities is None else entities, m.Class), concerns_facts)

    def applied_to(self, axioms: Iterable[m.LogicalAxiom]) -> list[m.LogicalAxiom]:
        """A bottom module for a seed that holds the added axioms' names stays one after the change."""
        return [*filterfalse(set(self.removed).__contains__, axioms), *self.added]

    def forest(self, classes: Collection[m.Class]) -> ClassForest:
        """The classes under stated parents that they have both before and after."""
        parents = self.before.hierarchy.parents
        cut = {pair for axiom in self.removed for pair in told_superclasses(axiom)}
        return forest(classes, lambda cls: (each for each in parents(cls) if (cls, each) not in cut))
