"""An ontology's live entities and axioms as numbers, with the links between them."""

from collections.abc import Iterator
from enum import IntEnum

import numpy as np

from axiomlens.owl import model as m
from axiomlens.owl.canonical import ordered
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.iris import is_builtin
from axiomlens.owl.layout import home
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.signature import signature, walk
from axiomlens.runtime.lazy import gc_paused
from axiomlens.search.best.ragged import Ragged

_SEARCHED = (m.Class, m.ObjectProperty, m.DataProperty, m.NamedIndividual, m.Datatype)


class Role(IntEnum):
    """What an axiom does for an entity in it, from the most telling to the least."""

    DEFINES = 0
    PLACES = 1
    DESCRIBES = 2
    CONSTRAINS = 3
    CHILD = 4
    USES = 5


_Link = tuple[m.Entity, m.Node | None, m.Node]


class Graph:
    """A concept is a place in `entities`, and an axiom a place in `axioms`.

    A concept's fillers are what its axioms relate it to by some property, and it is their holder. An
    occurrence is one concept in one axiom.
    """

    def __init__(self, ontology: Ontology) -> None:
        obsolete = ontology.vocabulary.obsolete
        self.axioms = ontology.logical_axioms
        self.entities = [
            entity
            for entity in ontology.mentions
            if type(entity) in _SEARCHED and entity.iri not in obsolete and not is_builtin(entity.iri)
        ]
        self.numbers: dict[m.Node | None, int] = {entity: n for n, entity in enumerate(self.entities)}
        self.literals: list[tuple[int, str]] = []
        self._occurrences: list[int] = []
        self._links: list[int] = []
        with gc_paused():
            self._read(obsolete)
        count = len(self.entities)
        self.is_class = np.array([type(e) is m.Class for e in self.entities], bool)
        self.is_property = np.array(
            [type(e) in (m.ObjectProperty, m.DataProperty) for e in self.entities], bool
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

    def _read(self, obsolete: set[str]) -> None:
        """The two shapes that most axioms have take a short cut."""
        number, occurrences, links = self.numbers.get, self._occurrences, self._links
        places, child, describes, uses = map(int, (Role.PLACES, Role.CHILD, Role.DESCRIBES, Role.USES))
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
            subject = home(axiom)
            if not (isinstance(subject, m.Entity) and subject.iri in obsolete):
                self._read_any(row, axiom, subject)

    def _read_any(self, row: int, axiom: m.LogicalAxiom, subject: object) -> None:
        numbers = self.numbers
        links = [link for link in _links_of(axiom) if link[0] in numbers and link[2] in numbers]
        for source, via, target in links:
            if source != target:
                self._links += (numbers[source], via is None, numbers[target])
        parents = {target for _, via, target in links if via is None}
        named = getattr(axiom, "operands", ())
        members = sorted((numbers[e], e) for e in signature(axiom) if e in numbers)
        for concept, entity in members:
            if entity == subject or entity in named:
                role = _own_role(axiom, bool(parents))
            else:
                role = Role.CHILD if entity in parents else Role.USES
            self._occurrences += (concept, row, role)
        if members and any(type(entity) is m.DataProperty for _, entity in members):
            owner = next((concept for concept, entity in members if entity == subject), members[0][0])
            texts = {part.lexical for part in walk(axiom) if type(part) is m.Literal}
            self.literals += [(owner, text) for text in sorted(texts)]


def _own_role(axiom: m.LogicalAxiom, names_parent: bool) -> Role:
    match axiom:
        case m.EquivalentClasses() | m.EquivalentObjectProperties() | m.DatatypeDefinition():
            return Role.DEFINES
        case m.SubClassOf(_, m.THING):
            return Role.CONSTRAINS
        case m.DisjointClasses() | m.DifferentIndividuals() | m.DisjointObjectProperties() | m.HasKey():
            return Role.CONSTRAINS
    return Role.PLACES if names_parent else Role.DESCRIBES


def _links_of(axiom: m.LogicalAxiom) -> Iterator[_Link]:
    match axiom:
        case m.SubObjectPropertyOf(m.Entity() as sub, sup) | m.SubDataPropertyOf(m.Entity() as sub, sup):
            yield sub, None, sup
        case m.ClassAssertion(cls, m.NamedIndividual() as individual):
            yield individual, None, cls
        case m.ObjectPropertyAssertion(prop, m.NamedIndividual() as source, target):
            yield source, prop, target
        case m.EquivalentClasses(operands):
            named = [each for each in ordered(operands) if type(each) is m.Class]
            yield from ((one, None, other) for one in named for other in named)
    for cls, part in told_superclasses(axiom):
        match part:
            case m.ObjectSomeValuesFrom(prop, filler) | m.ObjectHasValue(prop, filler):
                yield cls, prop, filler
            case _:
                yield cls, None, part
