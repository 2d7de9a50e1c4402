"""Edits of the kinds that a curator makes every week, drawn at random in real projects and previewed."""

import random
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import axiomlens
from axiomlens.edit.schema import Edit
from axiomlens.operations import workspace
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.id_ranges import id_ranges
from axiomlens.owl.project.ownership import own_classes

ROOTS = {
    "D3FEND": "d3fend/src/ontology/d3fend-protege.ttl",
    "ECO": "eco/src/ontology/eco-edit.owl",
    "Erlangen CRM": "ecrm/ecrm_current.owl",
    "EMMO": "emmo/emmo.ttl",
    "FIBO": "fibo/LOAN/AllLOAN.rdf",
    "gist": "gist/ontologies/gistCore.ttl",
    "RO": "ro/src/ontology/ro-edit.owl",
    "schema.org": "schema/data/releases/30.0/schemaorg-current-https.ttl",
    "SOMA": "soma/owl/SOMA-ALL.owl",
    "SSN": "ssn/ssn/rdf/ontology/core/ssn.ttl",
}
_MOST_DRAWS = 200  # For one edit, since a class may have no sibling or no restriction to lend.


class Previewed(NamedTuple):
    edits: list[Edit]
    refusals: list[str]
    is_contradictory: bool  # The refusal comes with a proof.
    seconds: float


class _Curator:
    """Each method makes an edit about a class, or nothing if the class does not lend itself to it."""

    def __init__(self, ontology: Ontology, chance: random.Random) -> None:
        self._ontology, self._chance = ontology, chance
        self._own = dict.fromkeys(own_classes(ontology))

    def edits(self) -> Iterator[list[Edit]]:
        kinds: list[Callable[[m.Class], list[Edit]]] = [
            *(self._create, self._move, self._restrict, self._define, self._obsolete, self._merge)
        ]
        for kind in cycle(kinds):
            drawn = map(kind, self._chance.choices(list(self._own), k=_MOST_DRAWS))
            yield from islice(filter(None, drawn), 1)

    def _create(self, cls: m.Class) -> list[Edit]:
        label = f"trial {self._chance.randrange(10**6)} {self._ontology.vocabulary.label(cls.iri)}"
        return [Edit(action="create", concept=label, target=cls.iri, text=f"A kind of thing, named {label}.")]

    def _move(self, cls: m.Class) -> list[Edit]:
        """Under a sibling, or up to a grandparent."""
        hierarchy = self._ontology.hierarchy
        stated = [
            parent for parent in hierarchy.parents(cls) if self._ontology.holds(m.SubClassOf(cls, parent))
        ]
        for parent in stated[:1]:
            targets = [*self._siblings(cls)[:2], *hierarchy.parents(parent)]
            if targets := [each for each in targets if each not in hierarchy.parents(cls) and each != cls]:
                return [
                    Edit(
                        action="move",
                        concept=cls.iri,
                        target=self._chance.choice(targets).iri,
                        old=parent.iri,
                    )
                ]
        return []

    def _restrict(self, cls: m.Class) -> list[Edit]:
        """An existential restriction that a sibling has."""
        axioms = (
            m.SubClassOf(cls, each) for sibling in self._siblings(cls) for each in self._restrictions(sibling)
        )
        new = (axiom for axiom in axioms if not self._ontology.holds(axiom))
        return [Edit(action="add", text=functional(axiom)) for axiom in islice(new, 1)]

    def _define(self, cls: m.Class) -> list[Edit]:
        """A logical definition, from the class's own parent and restriction."""
        parts = [*self._ontology.hierarchy.parents(cls)[:1], *self._restrictions(cls)[:1]]
        if len(parts) < 2 or any(
            type(axiom) is m.EquivalentClasses for axiom in self._ontology.mentions[cls]
        ):
            return []
        definition = m.EquivalentClasses(frozenset([cls, m.ObjectIntersectionOf(frozenset(parts))]))
        return [Edit(action="add", text=functional(definition))]

    def _obsolete(self, cls: m.Class) -> list[Edit]:
        """With its parent as the replacement, if that is the project's own."""
        parents = (each.iri for each in self._ontology.hierarchy.parents(cls) if each in self._own)
        return [Edit(action="obsolete", concept=cls.iri, target=next(parents, None))]

    def _merge(self, cls: m.Class) -> list[Edit]:
        return [Edit(action="merge", concept=cls.iri, target=each.iri) for each in self._siblings(cls)[:1]]

    def _siblings(self, cls: m.Class) -> list[m.Class]:
        """In random order, without those stated to be disjoint with the class or to lie above or below it."""
        hierarchy = self._ontology.hierarchy
        apart = {cls, *hierarchy.ancestors(cls), *hierarchy.descendants(cls)}
        for axiom in self._ontology.mentions[cls]:
            if isinstance(axiom, m.DisjointClasses | m.DisjointUnion):
                apart.update(each for each in axiom.operands if isinstance(each, m.Class))
        siblings = [each for parent in hierarchy.parents(cls)[:1] for each in hierarchy.children(parent)]
        siblings = [each for each in siblings if each in self._own and each not in apart]
        return self._chance.sample(siblings, len(siblings))

    def _restrictions(self, cls: m.Class) -> list[m.ClassExpression]:
        pairs = (pair for axiom in self._ontology.mentions[cls] for pair in told_superclasses(axiom))
        return [sup for sub, sup in pairs if sub == cls and type(sup) is m.ObjectSomeValuesFrom]


def previews(root: Path, count: int, seed: int) -> Iterator[Previewed]:
    """Nothing is applied, so each edit meets the project as it is."""
    ontology = workspace.get(root)
    editor = next((each.owner for each in id_ranges(ontology)), None)
    for edits in islice(_Curator(ontology, random.Random(seed)).edits(), count):
        start = time.perf_counter()
        try:
            preview = axiomlens.preview_change(str(root), edits=edits, editor=editor)
            refusals, is_contradictory = preview.refused_because, bool(preview.contradiction)
        except axiomlens.AxiomlensError as error:
            refusals, is_contradictory = [f"error: {error}"], False
        yield Previewed(edits, refusals, is_contradictory, time.perf_counter() - start)
