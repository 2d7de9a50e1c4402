"""Questions to the tableau, many of which share one model."""

from collections.abc import Iterable, Sequence

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.tableau.demands import Concept
from axiomlens.logic.tableau.search import Attempt, ModelSearch
from axiomlens.logic.tableau.theory import Theory
from axiomlens.owl import model as m
from axiomlens.runtime.lazy import gc_paused

MAX_EDGES = 100_000  # Once tests have added these, a new model is begun: chains make a large one slow.


class Tableau:
    """A reasoner over some axioms. Both "yes" and "no" can be relied on, and None means that it can't tell.

    `asked` are the expressions that will be tested, other than classes and their complements. Raises
    `UnsupportedData`, and its methods TimeoutError, after which it is of no more use.
    """

    def __init__(
        self, axioms: Iterable[m.LogicalAxiom], deadline: Deadline, asked: Iterable[m.ClassExpression] = ()
    ) -> None:
        with gc_paused():
            self._theory = Theory(axioms, asked)
        self._concepts = self._theory.concepts
        self._deadline = deadline
        self._search: ModelSearch | None = None
        self._room = 0
        self._instantiated: set[Concept] = set()  # Those that some model has an element of.
        self._verdicts: dict[frozenset[Concept], bool | None] = {}
        self._entailed: dict[frozenset[Concept], set[m.Class] | None] = {}
        self._consistent: list[bool | None] = []

    def consistent(self) -> bool | None:
        if not self._consistent:
            self._consistent.append(self._attempt([]).satisfiable)
        return self._consistent[0]

    def satisfiable(self, *expressions: m.ClassExpression) -> bool | None:
        """Whether something can satisfy all the expressions."""
        return self._attempt([self._concepts.of(each) for each in expressions]).satisfiable

    def has_instances(self, cls: m.Class) -> bool | None:
        """As `satisfiable`, but an earlier test may answer: one of a subclass, or of a class with the same demands."""
        concept = self._concepts.of(cls)
        if concept in self._instantiated:
            return True
        closure = self._concepts.closure(concept)
        demands = closure & self._concepts.active
        if demands not in self._verdicts:
            self._verdicts[demands] = self.satisfiable(cls)
        if self._verdicts[demands]:
            self._instantiated |= closure
        return self._verdicts[demands]

    def superclasses(self, expression: m.ClassExpression) -> set[m.Class] | None:
        """Every class that holds all instances of the expression, or only owl:Nothing if it has none."""
        closure, classes = self._concepts.closure(self._concepts.of(expression)), self._concepts.classes
        demands = closure & self._concepts.active  # Classes that differ in nothing else share one test.
        if demands not in self._entailed:
            self._entailed[demands] = self._classes_entailed_by(sorted(demands))
        entailed = self._entailed[demands]
        if entailed is None or m.NOTHING in entailed:
            return entailed
        return entailed.union(classes[each] for each in classes.keys() & closure)

    def _classes_entailed_by(self, concepts: list[Concept]) -> set[m.Class] | None:
        classes = self._concepts.classes
        first = self._attempt(concepts)
        if not first.satisfiable:
            return None if first.satisfiable is None else {m.NOTHING}
        root, merged_by = first.root.current()
        candidates = root.label.keys() & classes.keys()
        found = {each for each in candidates if root.label[each] | merged_by <= first.premise}
        candidates -= found
        while candidates:
            candidate = candidates.pop()
            attempt = self._attempt([*concepts, self._concepts.of(m.ObjectComplementOf(classes[candidate]))])
            if attempt.satisfiable is None:
                return None
            if attempt.satisfiable:
                candidates &= attempt.root.current()[0].label.keys()
            else:
                found |= self._concepts.closure(candidate) & classes.keys()
                candidates -= found
        return {classes[each] for each in found}

    def _attempt(self, concepts: Sequence[Concept]) -> Attempt:
        """Test the concepts in the shared model and, if its earlier choices get in the way, in one of their own."""
        if self._search and self._search.graph.work > self._room:
            self._search = None
            self._concepts.forget_closures()
        attempt = self._search.test(concepts) if self._search else None
        if attempt is None or attempt.satisfiable is None:
            with gc_paused():
                search = ModelSearch(self._theory, self._deadline)
                attempt = search.test(concepts)
            if attempt.satisfiable:
                self._search, self._room = search, 2 * search.graph.work + MAX_EDGES
        if attempt.satisfiable:
            self._instantiated.update(attempt.root.current()[0].label)
        if attempt.satisfiable or attempt.is_inconsistent:
            self._consistent[:] = [attempt.satisfiable]
        return attempt
