"""Where a class or a class expression stands in the inferred hierarchy, as in Protégé's DL query."""

from collections.abc import Collection
from dataclasses import dataclass, field

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.reasoners import Axioms
from axiomlens.logic.el.rules import Rules, nominal
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.entailment import relevant_axioms
from axiomlens.logic.inquiry import describe_failure, describe_outside
from axiomlens.logic.lemmas import lemmas, superclasses_beyond_el
from axiomlens.logic.modules import affected_by, module
from axiomlens.logic.simplified import FRESH
from axiomlens.logic.taxonomy import forest, sorted_names
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.lazy import gc_paused

SECONDS = 120.0
PARENTS_BEYOND_EL_SECONDS = 1.5
QUERY_BEYOND_EL_SECONDS = 12.0

_ASKED = m.Class(FRESH + "asked")


@dataclass
class Parents:
    """All that is listed is true. Unless it is `complete` there may be more, and `reason` says why.

    Nothing is listed for an unsatisfiable class, which is below every other.
    """

    parents: list[m.Class] = field(default_factory=list)
    equivalents: list[m.Class] = field(default_factory=list)
    unsatisfiable: bool = False
    complete: bool = True
    reason: str | None = None


@dataclass
class QueryResult(Parents):
    """The longer lists start with the direct members. Unsatisfiable classes are left out."""

    superclasses: list[m.Class] = field(default_factory=list)
    direct_subclasses: list[m.Class] = field(default_factory=list)
    subclasses: list[m.Class] = field(default_factory=list)
    instances: list[m.NamedIndividual] = field(default_factory=list)


def inferred_parents(ontology: Ontology, cls: m.Class) -> Parents:
    """The direct superclasses, from the module of the class alone."""
    return _Query(ontology, cls, relevant_axioms(ontology, [cls]), [], []).answer(PARENTS_BEYOND_EL_SECONDS)


def query(ontology: Ontology, expression: m.ClassExpression) -> QueryResult:
    definition = m.EquivalentClasses(frozenset([_ASKED, expression]))
    affected = affected_by(ontology, [m.SubClassOf(expression, _ASKED)])
    below = sorted_names(ontology.classes if affected is None else affected, m.Class)
    individuals = sorted_names({*ontology.mentions, *signature(expression)}, m.NamedIndividual)
    axioms = [*module(ontology, [*below, *signature(expression)]), definition]
    result = _Query(ontology, _ASKED, axioms, below, individuals).answer(QUERY_BEYOND_EL_SECONDS)
    result.equivalents = [cls for cls in result.equivalents if cls != expression]
    return result


class _Query:
    """Saturation finds most answers. Beyond EL the tableau adds to them."""

    def __init__(
        self,
        ontology: Ontology,
        cls: m.Class,
        axioms: Axioms,
        below: list[m.Class],
        individuals: list[m.NamedIndividual],
    ) -> None:
        self._parents = ontology.hierarchy.parents
        self._cls = cls
        self._axioms = axioms
        self._below = below
        self._individuals = individuals
        self._deadline = Deadline(SECONDS)
        self._obstacle: str | None = None

    def answer(self, beyond_el: float) -> QueryResult:
        try:
            with gc_paused():
                rules = Rules(self._axioms)
                result = self._read(rules)
                if rules.outside and not result.unsatisfiable:
                    result = self._go_beyond(rules, self._deadline.within(beyond_el))
        except TimeoutError as error:
            return QueryResult(complete=False, reason=describe_failure(error))
        if self._obstacle and not result.unsatisfiable:
            result.complete = False
            result.reason = f"{describe_outside(rules.outside)}; {self._obstacle}"
        return result

    def _go_beyond(self, rules: Rules, deadline: Deadline) -> QueryResult:
        """Telling the direct superclasses from the others takes the superclasses of those too."""
        subjects: list[m.ClassExpression] = [self._cls, *self._below, *map(nominal, self._individuals)]
        above, self._obstacle = lemmas(self._axioms, subjects, deadline)
        rules.assume(above)
        rules.assume(superclasses_beyond_el(self._axioms, above.get(self._cls, ()), deadline))
        return self._read(rules)

    def _read(self, rules: Rules) -> QueryResult:
        saturation = Saturation(rules, self._deadline)
        own = saturation.subsumers(self._cls)
        if m.NOTHING in own or saturation.contradictions():
            return QueryResult(unsatisfiable=True)
        # Of two classes of which one is below the other, it has more subsumers, unless they are equivalent.
        above = self._sizes(saturation, [cls for cls in sorted_names(own, m.Class) if cls != self._cls])
        result = QueryResult(equivalents=[cls for cls, size in above.items() if size == len(own)])
        strict = sorted(
            (cls for cls in above if above[cls] < len(own)), key=lambda cls: (-above[cls], cls.iri)
        )
        covered: set[m.Class] = set()
        for cls in strict:
            if cls not in covered:
                result.parents.append(cls)
                covered.update(
                    each for each in above.keys() & saturation.subsumers(cls) if above[each] < above[cls]
                )
        result.superclasses = list(dict.fromkeys([*result.parents, *strict]))
        self._read_below(saturation, len(own), result)
        return result

    def _read_below(self, saturation: Saturation, own_size: int, result: QueryResult) -> None:
        sizes: dict[object, int] = {
            cls: len(found)
            for cls, found in saturation.descend(*forest(self._below, self._parents))
            if self._cls in found and m.NOTHING not in found and len(found) > own_size
        }
        below = sorted(sorted_names(sizes, m.Class), key=sizes.__getitem__)
        # Only a class with no stated parent that is strictly between can be direct.
        tops = [
            cls for cls in below if all(sizes.get(p, sizes[cls]) == sizes[cls] for p in self._parents(cls))
        ]
        result.direct_subclasses = [
            cls
            for cls in tops
            if all(sizes.get(each, sizes[cls]) == sizes[cls] for each in saturation.subsumers(cls))
        ]
        result.subclasses = list(dict.fromkeys([*result.direct_subclasses, *below]))
        result.instances = [
            each for each in self._individuals if self._cls in saturation.subsumers(nominal(each))
        ]

    def _sizes(self, saturation: Saturation, classes: Collection[m.Class]) -> dict[m.Class, int]:
        sizes = {cls: len(found) for cls, found in saturation.descend(*forest(classes, self._parents))}
        return {cls: sizes[cls] for cls in classes}
