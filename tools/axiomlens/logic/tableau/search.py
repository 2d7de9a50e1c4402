"""The choices of the tableau, with backjumping.

There is no blocking. An existential restriction is first tried on elements that exist, and only then on new
ones, so a graph that is completed is a finite model. Tests share one graph, and each costs only what it adds.
"""

from collections import Counter, defaultdict
from collections.abc import Generator, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, count, islice
from typing import NamedTuple, TypeAlias

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.tableau import demands
from axiomlens.logic.tableau.demands import Concept
from axiomlens.logic.tableau.graph import (
    ASSUMED,
    CERTAIN,
    REPEATED,
    URGENCY,
    WAITING,
    Basis,
    Checkpoint,
    Clash,
    CompletionGraph,
    Element,
    Origin,
)
from axiomlens.logic.tableau.swrl import RuleEngine
from axiomlens.logic.tableau.theory import Theory
from axiomlens.owl import model as m

MAX_CLASHES = 3000  # The first test of a search gives up after these, and one more for each individual.
_MOST_LATER_CLASHES = 300  # A later test gives up sooner, since it is then tried in a search of its own.
MAX_ELEMENTS = 20_000  # One test may add these, and twenty more for each individual.
MAX_REPEATS = 5  # How often one restriction may extend a path, which could otherwise grow for ever.
_MOST_REUSED = 2  # Earlier witnesses of a restriction to try, other than ancestors.
_EDGES_BETWEEN_CHECKS = 2000  # The deadline is checked after this many new edges.

# Makes one alternative, yields, and is sent the basis of its failure. The last alternative needs no yield.
_Alternatives: TypeAlias = Generator[None, Basis, None]


class _ChoicePoint(NamedTuple):
    number: int
    checkpoint: Checkpoint
    alternatives: _Alternatives


class Attempt(NamedTuple):
    """A test's outcome. `satisfiable` is None if the search gave up, or failed on a choice that it can't take back."""

    satisfiable: bool | None
    root: Element
    premise: Basis  # What the root's label holds on this basis alone follows from the concepts tested.
    is_inconsistent: bool = False


class ModelSearch:
    def __init__(self, theory: Theory, deadline: Deadline) -> None:
        self.graph = CompletionGraph(theory)
        self._concepts = theory.concepts
        self._deadline = deadline
        self._numbers = count(1)
        self._is_started = False
        self._failures: Counter[Concept] = Counter()  # Options that have failed are tried later.
        self._witnesses: dict[Hashable, dict[tuple[Element, ...], None]] = defaultdict(dict)

    def test(self, concepts: Iterable[Concept]) -> Attempt:
        """Extend the model by an element of all the concepts. Raises TimeoutError.

        If the first test of a search fails, the search is spent. A later one leaves the model as it was.
        """
        graph, premise = self.graph, frozenset([next(self._numbers)])
        start = graph.checkpoint()
        root = graph.element(CERTAIN)
        for concept in concepts:
            graph.label(root, concept, premise)
        blame = self._complete()
        if blame is None:
            graph.commit()
            return Attempt(True, root, premise)
        graph.restore(start)
        return Attempt(False if blame <= premise else None, root, premise, not blame)

    def _complete(self) -> Basis | None:
        """Search until the graph is a model, and return None; or else the basis of the clash that no choice avoids."""
        graph, points = self.graph, list[_ChoicePoint]()
        clashes_left = _MOST_LATER_CLASHES if self._is_started else MAX_CLASHES + len(graph.homes)
        most_elements = graph.size + MAX_ELEMENTS + 20 * len(graph.homes)
        blame = None
        while True:
            self._deadline.check()
            try:
                if blame is not None:
                    self._resume(points, blame)
                    blame = None
                if graph.size > most_elements:
                    return ASSUMED
                if graph.propagate(_EDGES_BETWEEN_CHECKS) and not self._choose(points):
                    return None
            except Clash as clash:
                blame, clashes_left = clash.basis, clashes_left - 1
                while points and points[-1].number not in blame:
                    points.pop()
                if not points:
                    return blame
                if not clashes_left:
                    return ASSUMED

    def _resume(self, points: list[_ChoicePoint], blame: Basis) -> None:
        point = points.pop()
        self.graph.restore(point.checkpoint)
        try:
            point.alternatives.send(blame - {point.number})
        except StopIteration:
            return
        points.append(point)

    def _choose(self, points: list[_ChoicePoint]) -> bool:
        """Take up the most urgent demand. False if there is none."""
        graph = self.graph
        if not self._is_started:
            self._queue_by_individual()
        for urgency, agenda in enumerate(graph.agendas):
            if agenda is not None:
                element, concept, graph.agendas[urgency] = agenda
                if urgency == URGENCY[demands.AtLeast] and any(_repeats(element, concept)):
                    graph.postpone(element, concept, REPEATED)
                elif not element.merged:
                    number = next(self._numbers)
                    point = _ChoicePoint(
                        number, graph.checkpoint(), self._meet(element, concept, frozenset([number]))
                    )
                    for _ in islice(point.alternatives, 1):
                        points.append(point)
                return True
        if not (graph.named_changed and graph.theory.rules):
            return False
        graph.named_changed = False
        RuleEngine(graph, self._deadline).apply()
        return True

    def _queue_by_individual(self) -> None:
        """Order the open demands so that each individual is finished before the next, and backjumping undoes little."""
        graph, waiting = self.graph, []
        for urgency in range(URGENCY[demands.Either], len(URGENCY)):
            while (agenda := graph.agendas[urgency]) is not None:
                element, concept, graph.agendas[urgency] = agenda
                waiting.append((-element.number, urgency, concept, element))
        for *_, concept, element in sorted(waiting, key=lambda demand: demand[:3], reverse=True):
            graph.postpone(element, concept, WAITING)
        self._is_started = True

    def _meet(self, element: Element, concept: Concept, choice: Basis) -> _Alternatives:
        demand, basis = self._concepts.demands[concept], element.label[concept]
        if type(demand) is demands.AtLeast:
            yield from self._find_witnesses(element, concept, demand, choice)
        elif type(demand) is demands.Either:
            yield from self._pick_option(element, demand, basis, choice)
        elif type(demand) is demands.AtMost:
            yield from self._merge_neighbours(element, concept, demand, choice)
        elif type(demand) is demands.AtLeastValues:
            yield from self._pick_value(element, concept, demand, choice)
        elif type(demand) is demands.Nominal:
            home, reason = self.graph.homes[demand.individual].current()
            if home is not element:
                self.graph.merge(home, element, basis | reason)

    def _pick_option(
        self, element: Element, demand: demands.Either, basis: Basis, choice: Basis
    ) -> _Alternatives:
        if not element.label.keys().isdisjoint(demand.options):
            return
        *first, last = sorted(demand.options, key=lambda each: (self._failures[each], each))
        for option in first:
            self.graph.label(element, option, basis | choice)
            basis |= yield
            self._failures[option] += 1
        self.graph.label(element, last, basis)

    def _merge_neighbours(
        self, element: Element, concept: Concept, demand: demands.AtMost, choice: Basis
    ) -> _Alternatives:
        counted = [each for each in element.neighbours(demand.role) if demand.counted in each[0].label]
        if len(counted) <= demand.number:
            return
        counted = counted[-demand.number - 1 :]
        basis = element.label[concept].union(*(edge | other.label[demand.counted] for other, edge in counted))
        pairs = []
        for (one, _), (other, _) in combinations(counted, 2):
            group = next(iter(one.groups.keys() & other.groups.keys()), None)
            if group is None:
                pairs.append((one, other))
            else:
                basis = basis.union(one.groups[group], other.groups[group])
        if not pairs:
            raise Clash(basis)
        for left, pair in zip(range(len(pairs) - 1, -1, -1), pairs, strict=True):
            self.graph.postpone(element, concept, URGENCY[demands.AtMost])
            self.graph.merge(*pair, basis | choice if left else basis)
            if left:
                basis |= yield

    def _find_witnesses(
        self, element: Element, concept: Concept, demand: demands.AtLeast, choice: Basis
    ) -> _Alternatives:
        graph, basis = self.graph, element.label[concept]
        if _has_witnesses(element, demand):
            return
        universals, stored = self._concepts.universals, graph.theory.edge_rules[demand.role].stored
        passed_on = (universals[role].keys() & element.label.keys() for role in stored if role in universals)
        earlier = self._witnesses[concept, frozenset[Concept]().union(*passed_on)]
        ancestors = list(_repeats(element, concept))
        recent = [
            each for each in islice(reversed(earlier), _MOST_REUSED) if self._have_room(each, element, demand)
        ]
        for witnesses in dict.fromkeys([*recent, *ancestors]):
            if not any(witness.merged for witness in witnesses):
                for witness in witnesses:
                    graph.link(element, demand.role, witness, basis | choice)
                yield
        if len(ancestors) >= MAX_REPEATS or demand.number > MAX_ELEMENTS:
            raise Clash(basis | ASSUMED)
        origin = Origin(element, concept, [])
        origin.witnesses.extend(graph.element(basis, origin=origin) for _ in range(demand.number))
        graph.record(earlier, tuple(origin.witnesses), None)
        if demand.number > 1:
            graph.separate(origin.witnesses, basis)
        for witness in origin.witnesses:
            graph.link(element, demand.role, witness, basis)
            graph.label(witness, demand.filler, basis)

    def _have_room(self, witnesses: Sequence[Element], source: Element, demand: demands.AtLeast) -> bool:
        """Whether the witnesses set no limit on how many elements like `source` may link to them."""
        concepts, label = self._concepts, witnesses[0].label
        for role in self.graph.theory.edge_rules[demand.role ^ 1].stored:
            for concept in label.keys() & concepts.limits[role] if role in concepts.limits else ():
                limit = concepts.demands[concept]
                if isinstance(limit, demands.AtMost) and limit.counted in source.label:
                    return False
        return True

    def _pick_value(
        self, element: Element, concept: Concept, demand: demands.AtLeastValues, choice: Basis
    ) -> _Alternatives:
        graph, concepts, basis = self.graph, self._concepts, element.label[concept]
        own = element.values.get(demand.role, {})
        fitting = [value for value in own if graph.is_in(demand.values, value)[0]]
        if len(fitting) >= demand.number:
            return
        required, avoided = [demand.values], []
        for role in graph.theory.edge_rules[demand.role].stored:
            avoided += [values for values, _ in concepts.value_triggers.get(role, ())]
            for each in element.label.keys() & concepts.value_restrictions.get(role, ()):
                match concepts.demands[each]:
                    case demands.OnlyValues(_, values):
                        required.append(values)
                        basis |= element.label[each]
                    case demands.AtMostValues(number, _, values):
                        if number < demand.number and values in (demand.values, m.RDFS_LITERAL):
                            raise Clash(basis | element.label[each])
                        avoided.append(values)
        known = [value for values in element.values.values() for value in values]
        candidates, is_exhaustive = graph.theory.datatypes.candidates(required, avoided, known, demand.number)
        if is_exhaustive and len(candidates) < demand.number:
            raise Clash(basis)
        for value in candidates:
            if value not in fitting:
                graph.postpone(element, concept, URGENCY[demands.AtLeastValues])
                graph.give(element, demand.role, value, basis | choice)
                basis |= yield
        raise Clash(basis if is_exhaustive else basis | ASSUMED)


def _has_witnesses(element: Element, demand: demands.AtLeast) -> bool:
    fitting = [other for other, _ in element.neighbours(demand.role) if demand.filler in other.label]
    if demand.number == 1 or len(fitting) < demand.number:
        return len(fitting) >= demand.number
    return (
        max(Counter(group for other in fitting for group in other.groups).values(), default=0)
        >= demand.number
    )


def _repeats(element: Element, concept: Concept) -> Iterator[tuple[Element, ...]]:
    """The witnesses that the same restriction made on the path to the element, the nearest first."""
    while element.origin:
        if element.origin.concept == concept:
            yield tuple(element.origin.witnesses)
        element = element.origin.parent
