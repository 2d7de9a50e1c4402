"""Axioms in the form that the tableau applies: concepts, rules on edges, and facts about individuals."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence, Set
from itertools import permutations
from typing import NamedTuple

from axiomlens.logic.data.ranges import Datatypes
from axiomlens.logic.el.rules import nominal
from axiomlens.logic.locality import Property
from axiomlens.logic.simplified import BUILT_IN_PROPERTIES, spelled_out, without_repeats
from axiomlens.logic.tableau.concepts import Concepts
from axiomlens.logic.tableau.demands import BOTTOM, TOP, AtLeast, AtLeastValues, Concept, Role
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import walk
from axiomlens.runtime.iterables import reach


class _Chain(NamedTuple):
    first: Role
    second: Role
    head: Role

    def mirrored(self) -> "_Chain":
        return _Chain(self.second ^ 1, self.first ^ 1, self.head ^ 1)


class EdgeRules(NamedTuple):
    """What an edge of one property brings about at its source."""

    domain: Concept
    stored: list[Role]  # The property and those above it, as far as any rule reads their edges.


class Theory:
    """Compiled axioms. `asked` are the complex expressions that will be tested. Raises `UnsupportedData`."""

    def __init__(self, axioms: Iterable[m.LogicalAxiom], asked: Iterable[m.ClassExpression] = ()) -> None:
        self.concepts = concepts = Concepts()
        self.facts: list[tuple[m.Individual, Concept]] = []
        self.different: list[Collection[m.Individual]] = []
        self.rules: list[m.DLSafeRule] = []
        self.markers: dict[m.ClassExpression, Concept] = {}  # For the class atoms in the bodies of rules.
        self.disjoint: dict[Role, set[Role]] = defaultdict(set)
        # For the first step of each chain: the second step, and the role that the two imply.
        self.followed_by: dict[Role, list[tuple[Role, Role]]] = defaultdict(list)
        self._wider: dict[Role, list[Role]] = defaultdict(list)
        self._chains: list[_Chain] = []
        self._in_rules: set[Role] = set()
        self._definitions: list[m.DatatypeDefinition] = []
        self._add_all(axioms)
        for expression in asked:
            concepts.of(expression)
        for prop, meaning in BUILT_IN_PROPERTIES.items():
            self._add_all(meaning if prop in concepts.roles else ())
        self.datatypes = Datatypes(self._definitions)
        above = [reach([role], self._wider.__getitem__) for role in range(2 * len(concepts.roles))]
        domains = [
            concepts.fresh(c for wider in roles for c in concepts.domains.get(wider, ())) for roles in above
        ]
        for concept, demand in concepts.demands.items():
            if isinstance(demand, AtLeast | AtLeastValues) and demand.number:
                concepts.implied[concept].append(domains[demand.role])
        self._above, self._domains = above, domains
        for first, second, head in self._chains_to_draw(self._useful_chains()):
            self.followed_by[first].append((second, head))
        stored = concepts.used_roles
        self.edge_rules = [
            EdgeRules(domain, [role, *(roles & stored) - {role}])
            for role, (domain, roles) in enumerate(zip(domains, above, strict=True))
        ]

    def _add_all(self, axioms: Iterable[m.LogicalAxiom]) -> None:
        concepts = self.concepts
        for axiom in axioms:
            if type(axiom) is m.SubClassOf and type(axiom.sub) is m.Class:  # A short cut for most axioms.
                concepts.implied[concepts.of(axiom.sub)].append(concepts.of(axiom.sup))
            else:
                for basic in spelled_out(axiom):
                    self._add(basic)

    def _add(self, axiom: m.LogicalAxiom) -> None:
        concepts = self.concepts
        match axiom := without_repeats(axiom):
            case m.ClassAssertion(cls, individual):
                self._assert(individual, cls)
            case m.ObjectPropertyAssertion(prop, source, target):
                self._assert(source, m.ObjectHasValue(prop, target))
            case m.DataPropertyAssertion(data, source, literal):
                self._assert(source, m.DataHasValue(data, literal))
            case m.NegativeObjectPropertyAssertion(prop, source, target):
                self._assert(source, m.ObjectAllValuesFrom(prop, m.ObjectComplementOf(nominal(target))))
            case m.NegativeDataPropertyAssertion(data, source, literal):
                self._assert(source, m.DataMaxCardinality(0, data, m.DataOneOf(frozenset([literal]))))
            case m.SameIndividual(individuals):
                for individual in individuals:
                    self._assert(individual, nominal(next(iter(individuals))))
            case m.DifferentIndividuals(individuals):
                self.different.append(individuals)
                for individual in individuals:
                    self._assert(individual, m.THING)
            case m.SubClassOf(sub, sup):
                self._subclass(sub, sup)
            case m.EquivalentClasses(classes):
                first, *others = sorted(classes, key=lambda cls: type(cls) is not m.Class)
                for other in others:
                    self._subclass(first, other)
                    self._subclass(other, first)
            case m.DisjointClasses(classes) if len(classes) == 2:
                concepts.include(list(classes), [])
            case m.DisjointClasses(classes):
                self._separate([concepts.marker(cls, TOP) for cls in classes])
            case m.DatatypeDefinition():
                self._definitions.append(axiom)
            case m.DLSafeRule():
                self._add_rule(axiom)
            case _:
                self._add_property_axiom(axiom)

    def _add_property_axiom(self, axiom: m.LogicalAxiom) -> None:
        concepts = self.concepts
        match axiom:
            case m.SubObjectPropertyOf(sub, top) | m.SubDataPropertyOf(sub, top) if _is_trivial(sub, top):
                pass
            case m.SubObjectPropertyOf(m.ObjectPropertyChain(chain), prop):
                self._chain(chain, concepts.role(prop))
            case m.SubObjectPropertyOf(narrow, wide) | m.SubDataPropertyOf(narrow, wide):
                self._subproperty(concepts.role(narrow), concepts.role(wide))
            case m.DisjointObjectProperties(properties) | m.DisjointDataProperties(properties):
                for one, other in permutations(map(concepts.used_role, properties), 2):
                    self.disjoint[one].add(other)
                    self.disjoint[one ^ 1].add(other ^ 1)
            case m.ObjectPropertyDomain(used, cls) | m.DataPropertyDomain(used, cls):
                self._domain(used, cls)
            case m.DataPropertyRange(data, values):
                self._domain(data, m.DataAllValuesFrom(data, values))
            case m.FunctionalObjectProperty(prop):
                self._domain(prop, m.ObjectMaxCardinality(1, prop, m.THING))
            case m.FunctionalDataProperty(data):
                self._domain(data, m.DataMaxCardinality(1, data, m.RDFS_LITERAL))

    def _add_rule(self, rule: m.DLSafeRule) -> None:
        concepts = self.concepts
        self.rules.append(rule)
        for part in walk(rule):
            if isinstance(part, m.Individual):
                concepts.of(nominal(part))
            elif isinstance(part, m.ObjectPropertyAtom | m.DataPropertyAtom):
                self._in_rules.add(concepts.used_role(part.property))
            elif isinstance(part, m.ClassAtom):
                concepts.of(part.cls)
                if part in rule.body:
                    self.markers[part.cls] = concepts.marker(part.cls, TOP)
                    concepts.active.add(self.markers[part.cls])

    def _subclass(self, sub: m.ClassExpression, sup: m.ClassExpression) -> None:
        for part in sub.operands if type(sub) is m.ObjectUnionOf else [sub]:
            self.concepts.include([part], [sup])

    def _assert(self, individual: m.Individual, cls: m.ClassExpression) -> None:
        self.concepts.of(nominal(individual))
        self.facts.append((individual, self.concepts.of(cls)))

    def _domain(self, prop: Property, cls: m.ClassExpression) -> None:
        self.concepts.domains[self.concepts.role(prop)].append(self.concepts.of(cls))

    def _separate(self, members: list[Concept]) -> None:
        """Make n concepts disjoint with only log n pairs of markers: any two differ in some bit of their place."""
        concepts = self.concepts
        for bit in range((len(members) - 1).bit_length()):
            sides = concepts.fresh(), concepts.fresh()
            concepts.implied[concepts.both(*sides)].append(BOTTOM)
            for place, member in enumerate(members):
                concepts.implied[member].append(sides[place >> bit & 1])

    def _subproperty(self, narrow: Role, wide: Role) -> None:
        self._wider[narrow].append(wide)
        self._wider[narrow ^ 1].append(wide ^ 1)

    def _chain(self, chain: Sequence[m.ObjectPropertyExpression], head: Role) -> None:
        role = self.concepts.role
        *start, last = chain
        if not start:
            self._subproperty(role(last), head)
        elif len(start) == 1:
            self._chains.append(_Chain(role(start[0]), role(last), head))
        else:
            partial = role(m.ObjectPropertyChain(tuple(start)))
            self._chain(start, partial)
            self._chains.append(_Chain(partial, role(last), head))

    def _useful_chains(self) -> list[_Chain]:
        """The chains whose edges some rule reads, or that say more of their ends. Each comes with its inverse."""
        used, left, found = self.concepts.used_roles, set(self._chains), list[_Chain]()

        def is_useful(chain: _Chain) -> bool:
            return not self._above[chain.head].isdisjoint(used) or self._adds_domain(chain)

        while useful := sorted(filter(is_useful, left)):
            left.difference_update(useful)
            for chain in useful:
                used.update((chain.first, chain.first ^ 1, chain.second, chain.second ^ 1))
                found += (chain, chain.mirrored())
        return found

    def _adds_domain(self, chain: _Chain) -> bool:
        """Whether an edge of the head says more of either end than the steps do."""
        concepts, domains = self.concepts, self._domains
        return any(
            not concepts.closure(domains[first]).issuperset(concepts.implied[domains[head]])
            for first, _, head in (chain, chain.mirrored())
        )

    def _chains_to_draw(self, chains: list[_Chain]) -> list[_Chain]:
        """The chains that need edges. Those of a symmetric role, such as `overlaps`, would link all parts of a whole.

        So where only universal restrictions read such a role, they walk its chains instead.
        """
        concepts, above, walked = self.concepts, self._above, set[Role]()
        otherwise_read = {*concepts.limits, *concepts.loops, *self.disjoint, *self._in_rules}
        for role, universals in [(role, dict(each)) for role, each in concepts.universals.items()]:
            same = {other for other in above[role] if role in above[other]}
            own = [chain for chain in chains if chain.head in same]
            if (
                own
                and role ^ 1 in same
                and above[role] & concepts.used_roles <= same
                and same.isdisjoint(otherwise_read)
                and all(chain.head in same or same.isdisjoint(chain[:2]) for chain in chains)
                and not any(map(self._adds_domain, own))
            ):
                walked |= same
                for concept, filler in universals.items():
                    concepts.implied[concept].append(self._walk(role, same, own, filler))
        concepts.forget_closures()
        return [chain for chain in chains if chain.head not in walked]

    def _walk(self, role: Role, same: Set[Role], chains: list[_Chain], filler: Concept) -> Concept:
        """A concept that passes `filler` along each path that the chains make a `role`.

        This is the automaton of Horrocks and Sattler, with a concept for each state.
        """
        concepts = self.concepts
        end = concepts.fresh([filler])
        start = concepts.fresh([concepts.only(role, end)])
        for first, second, _ in chains:
            if first in same:
                concepts.implied[end].append(start if second in same else concepts.only(second, end))
            else:
                concepts.implied[start].append(
                    concepts.only(first, start if second in same else concepts.only(second, end))
                )
        return start


def _is_trivial(sub: m.Node, sup: m.Node) -> bool:
    """Whether an inclusion only puts other properties below a top property, which then needs no edges."""
    return sup in (m.TOP_OBJECT_PROPERTY, m.TOP_DATA_PROPERTY) and sup not in walk(sub)
