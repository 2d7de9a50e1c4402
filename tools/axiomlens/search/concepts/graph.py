"""An ontology's live entities and axioms as numbers, with the links between them."""

from collections.abc import Collection, Sequence
from copy import copy
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.model.iris import OBO_IN_OWL, is_builtin
from axiomlens.owl.model.signature import signature, walk
from axiomlens.owl.names.words import fold
from axiomlens.owl.ontology import Ontology
from axiomlens.ranking.ragged import Ragged, distinct
from axiomlens.runtime.lazy import gc_paused

_THINGS = (m.Class, m.NamedIndividual)
_EQUIVALENCES = (
    m.EquivalentClasses,
    m.EquivalentObjectProperties,
    m.EquivalentDataProperties,
    m.SameIndividual,
)


class AxiomRole(IntEnum):
    """What an axiom does for an entity in it, from the most telling to the least."""

    DEFINES = 0
    PLACES = 1
    DESCRIBES = 2
    CONSTRAINS = 3
    CHILD = 4
    USES = 5
    OF_PUN = 6  # A fact about the individual that has its IRI.


_Nodes = Collection[m.Node]


class Graph:
    """A concept is a place in `entities`, and an axiom a place in `axioms`.

    A concept's fillers are what its axioms relate it to by some property, and it is their holder. An
    occurrence is one concept in one axiom. An individual that has a class's IRI counts as that class.
    """

    def __init__(self, ontology: Ontology) -> None:
        obsolete = ontology.vocabulary.obsolete
        self.axioms = ontology.logical_axioms
        self._puns: dict[m.Node, m.Class] = {
            entity: cls
            for entity in ontology.mentions
            if type(entity) is m.NamedIndividual and (cls := m.Class(entity.iri)) in ontology.mentions
        }
        self.entities = [
            entity
            for entity in ontology.mentions
            if entity.iri not in obsolete
            and not (is_builtin(entity.iri) or entity.iri.startswith(OBO_IN_OWL))
            and entity not in self._puns
        ]
        self.numbers: dict[m.Node | None, int] = {entity: n for n, entity in enumerate(self.entities)}
        self.numbers |= {pun: self.numbers[cls] for pun, cls in self._puns.items() if cls in self.numbers}
        self.literals: list[tuple[int, str]] = []
        self._occurrences: list[int] = []
        self._links: list[int] = []
        with gc_paused():
            self._read(obsolete)
        count = len(self.entities)
        self.kinds = list(dict.fromkeys(map(type, self.entities)))
        self.kind = np.array([self.kinds.index(type(entity)) for entity in self.entities], np.int8)
        self.is_property = np.array([kind in m.PROPERTY_KINDS for kind in self.kinds], bool)[self.kind]
        self.is_alias: NDArray[np.bool_] = np.array(
            [_is_alias(ontology, each) for each in self.entities], bool
        )

        self.occurring, self.occurs_in, self.role = (
            np.array(self._occurrences, np.intp).reshape(-1, 3).T.copy()
        )
        by_role = np.argsort(self.role, kind="stable")
        self.occurrences = Ragged.grouped(self.occurring[by_role], by_role, count)
        self.members = Ragged.grouped(self.occurs_in, self.occurring, len(self.axioms))

        source, is_parent, target = np.array(self._links, np.intp).reshape(-1, 3).T
        is_a = is_parent == 1
        self.parents = Ragged.grouped(target[is_a], source[is_a], count).inverse(count)
        self.children = self.parents.inverse(count)
        self.fillers = Ragged.grouped(target[~is_a], source[~is_a], count).inverse(count)
        self.holders = self.fillers.inverse(count)
        del self._occurrences, self._links

    def reached(self, concepts: Sequence[int], *links: Ragged) -> NDArray[np.bool_]:
        """Whether each concept is one of these, or is reached from them along such links."""
        seen, frontier = np.zeros(len(self.entities), bool), np.array(concepts, np.intp)
        while len(frontier):
            seen[frontier] = True
            frontier = distinct(np.concatenate([each.take(frontier).values for each in links]))
            frontier = frontier[~seen[frontier]]
        return seen

    def links_only(self) -> "Graph":
        """A copy that knows concepts and axioms by their numbers alone, and so is quick to send to a worker."""
        links = copy(self)
        del links.entities, links.numbers, links.axioms, links._puns
        return links

    def _read(self, obsolete: set[str]) -> None:
        """Note each axiom's occurrences and links. The two shapes that most axioms have take a short cut."""
        number, occurrences, links = self.numbers.get, self._occurrences, self._links
        places, child, describes, uses = map(
            int, (AxiomRole.PLACES, AxiomRole.CHILD, AxiomRole.DESCRIBES, AxiomRole.USES)
        )
        for row, axiom in enumerate(self.axioms):
            if type(axiom) is m.SubClassOf and (sub := number(axiom.sub)) is not None:
                sup = axiom.sup
                if type(sup) is m.ObjectSomeValuesFrom:
                    via, filler = number(sup.property), number(sup.filler)
                    if via is not None and filler is not None and filler != sub:
                        occurrences += (sub, row, describes, filler, row, uses, via, row, uses)
                        links += (sub, 0, filler)
                        continue
                elif (parent := number(sup)) is not None and parent != sub:
                    occurrences += (sub, row, places, parent, row, child)
                    links += (sub, 1, parent)
                    continue
            subjects, parents, role = _shape(axiom)
            if any(map(self._puns.__contains__, subjects)):
                parents, role = (), AxiomRole.OF_PUN
            if not (obsolete and any(isinstance(s, m.Entity) and s.iri in obsolete for s in subjects)):
                self._read_any(row, axiom, subjects, parents, int(role))

    def _read_any(
        self, row: int, axiom: m.LogicalAxiom, subjects: _Nodes, parents: _Nodes, role: int
    ) -> None:
        number, occurrences = self.numbers.get, self._occurrences
        own, targets, has_data = [], [], False
        for entity in signature(axiom):
            if (concept := number(entity)) is None:
                continue
            has_data |= type(entity) is m.DataProperty
            if entity in subjects:
                occurrences += (concept, row, role)
                own.append(concept)
            else:
                occurrences += (concept, row, AxiomRole.CHILD if entity in parents else AxiomRole.USES)
            if entity in parents or (type(entity) in _THINGS and entity not in subjects):
                targets.append((entity in parents, concept))
        for source in own if role not in (AxiomRole.CONSTRAINS, AxiomRole.OF_PUN) else ():
            for is_parent, target in targets:
                self._links += (source, is_parent, target) if source != target else ()
        if has_data and own:
            texts = {part.lexical for part in walk(axiom) if type(part) is m.Literal}
            self.literals += [(min(own), text) for text in sorted(texts)]


def _is_alias(ontology: Ontology, entity: m.Entity) -> bool:
    """Whether it only stands for another concept: as a property's pun, or as an unlabelled, equivalent namesake."""
    if type(entity) is m.NamedIndividual and any(
        kind(entity.iri) in ontology.mentions for kind in m.PROPERTY_KINDS
    ):
        return True
    labels = ontology.vocabulary.labels
    return entity.iri not in labels and any(
        isinstance(other, m.Entity)
        and other.iri in labels
        and fold(labels[other.iri]) == fold(ontology.vocabulary.label(entity.iri))
        for axiom in ontology.mentions[entity]
        if isinstance(axiom, _EQUIVALENCES) and entity in axiom.operands
        for other in axiom.operands
    )


def _shape(axiom: m.LogicalAxiom) -> tuple[_Nodes, _Nodes, AxiomRole]:
    """What the axiom is about, what it puts directly above that, and what it does for it."""
    match axiom:
        case m.EquivalentClasses(operands):
            parents = [part for each in operands if type(each) is not m.Class for part in _conjuncts(each)]
            named = [each for each in operands if type(each) is m.Class]
            return named, [*parents, *named] if len(named) > 1 else parents, AxiomRole.DEFINES
        case m.SubClassOf(sub, m.THING):
            return [sub], (), AxiomRole.CONSTRAINS
        case m.SubClassOf(sub, sup) | m.ClassAssertion(sup, sub):
            parents = _conjuncts(sup)
            return [sub], parents, AxiomRole.PLACES if m.Class in map(type, parents) else AxiomRole.DESCRIBES
        case m.SubObjectPropertyOf(m.Entity() as narrow, broad) | m.SubDataPropertyOf(narrow, broad):
            return [narrow], [broad], AxiomRole.PLACES
        case m.DisjointClasses(members) | m.DifferentIndividuals(members):
            return members, (), AxiomRole.CONSTRAINS
        case m.InverseObjectProperties(pair) | m.EquivalentObjectProperties(pair) | m.SameIndividual(pair):
            return pair, (), AxiomRole.DESCRIBES
    subject = home(axiom)
    return [subject] if isinstance(subject, m.Entity) else (), (), AxiomRole.DESCRIBES


def _conjuncts(expression: m.ClassExpression) -> list[m.ClassExpression]:
    """The operands of nested intersections, in no fixed order, which saves sorting them."""
    if type(expression) is m.ObjectIntersectionOf:
        return [part for operand in expression.operands for part in _conjuncts(operand)]
    return [expression]
