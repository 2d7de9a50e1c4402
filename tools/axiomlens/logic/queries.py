"""Where a class or a class expression stands in the inferred hierarchy, as in Protégé's DL query."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.reasoners import Axioms
from axiomlens.logic.el.rules import Rules, nominal
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.entailment import relevant_axioms
from axiomlens.logic.inquiry import describe_failure, describe_outside
from axiomlens.logic.lemmas import add_superclasses, superclasses_beyond_el
from axiomlens.logic.modules import affected_by, module
from axiomlens.logic.simplified import FRESH
from axiomlens.logic.taxonomy import forest, nearest_above, sorted_names
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.lazy import gc_paused

SECONDS = 120.0
PARENTS_BEYOND_EL_SECONDS = 1.5
QUERY_BEYOND_EL_SECONDS = 12.0

_ASKED = m.Class(FRESH + "asked")


@dataclass
class QueryResult:
    """A class's place in the hierarchy. All of it is true; unless `complete`, there may be more, and `reason` says why.

    The longer lists start with the direct members, and leave out unsatisfiable classes. Nothing is listed for
    an unsatisfiable class, which is below every other.
    """

    parents: list[m.Class] = field(default_factory=list)
    equivalents: list[m.Class] = field(default_factory=list)
    superclasses: list[m.Class] = field(default_factory=list)
    direct_subclasses: list[m.Class] = field(default_factory=list)
    subclasses: list[m.Class] = field(default_factory=list)
    instances: list[m.NamedIndividual] = field(default_factory=list)
    unsatisfiable: bool = False
    complete: bool = True
    reason: str | None = None


def inferred_parents(ontology: Ontology, cls: m.Class) -> QueryResult:
    """What is above the class, from its own module alone."""
    return _HierarchyQuery(ontology, cls).answer(relevant_axioms(ontology, [cls]), PARENTS_BEYOND_EL_SECONDS)


def query(ontology: Ontology, expression: m.ClassExpression) -> QueryResult:
    definition = m.EquivalentClasses(frozenset([_ASKED, expression]))
    affected = affected_by(ontology, [m.SubClassOf(expression, _ASKED)])
    below = sorted_names(ontology.classes if affected is None else affected, m.Class)
    individuals = sorted_names({*ontology.mentions, *signature(expression)}, m.NamedIndividual)
    axioms = [*module(ontology, [*below, *signature(expression)]), definition]
    result = _HierarchyQuery(ontology, _ASKED, below, individuals).answer(axioms, QUERY_BEYOND_EL_SECONDS)
    result.equivalents = [cls for cls in result.equivalents if cls != expression]
    return result


@dataclass
class _HierarchyQuery:
    ontology: Ontology
    cls: m.Class
    below: Sequence[m.Class] = ()  # The classes that may be below it.
    individuals: Sequence[m.NamedIndividual] = ()

    def answer(self, axioms: Axioms, beyond_el_seconds: float) -> QueryResult:
        """Answer by saturation, then add what the other reasoners find beyond EL."""
        deadline, obstacle = Deadline(SECONDS), None
        try:
            with gc_paused():
                rules = Rules(axioms)
                result = self._read(Saturation(rules, deadline))
                if rules.outside and not result.unsatisfiable:
                    obstacle = self._go_beyond(rules, axioms, deadline.within(beyond_el_seconds))
                    result = self._read(Saturation(rules, deadline))
        except TimeoutError as error:
            return QueryResult(complete=False, reason=describe_failure(error))
        if obstacle and not result.unsatisfiable:
            result.complete, result.reason = False, f"{describe_outside(rules.outside)}; {obstacle}"
        return result

    def _go_beyond(self, rules: Rules, axioms: Axioms, deadline: Deadline) -> str | None:
        """Add to the rules what follows beyond EL, also for the superclasses, so that the direct ones can be told."""
        obstacle = add_superclasses(
            rules, axioms, [self.cls, *self.below, *map(nominal, self.individuals)], deadline
        )
        rules.assume(superclasses_beyond_el(axioms, sorted_names(rules.heads[self.cls], m.Class), deadline))
        return obstacle

    def _read(self, saturation: Saturation) -> QueryResult:
        own = saturation.subsumers(self.cls)
        if m.NOTHING in own or saturation.contradictions():
            return QueryResult(unsatisfiable=True)
        above = forest(sorted_names(own - {self.cls}, m.Class), self.ontology.hierarchy.parents)
        sizes = {step.cls: len(step.subsumers) for step in saturation.steps(*above)}
        equivalents, parents = nearest_above(len(own), sizes, saturation.subsumers)
        strict = sorted(sizes.keys() - equivalents, key=lambda cls: (-sizes[cls], cls.iri))
        result = QueryResult(parents, equivalents, list(dict.fromkeys([*parents, *strict])))
        self._read_below(saturation, len(own), result)
        return result

    def _read_below(self, saturation: Saturation, own_size: int, result: QueryResult) -> None:
        parents = self.ontology.hierarchy.parents
        sizes: dict[object, int] = {
            cls: len(found)
            for cls, found, _, _ in saturation.steps(*forest(self.below, parents))
            if self.cls in found and m.NOTHING not in found and len(found) > own_size
        }

        def none_between(cls: m.Class, above: Iterable[object]) -> bool:
            return all(sizes.get(each, sizes[cls]) == sizes[cls] for each in above)

        below = sorted(sorted_names(sizes, m.Class), key=sizes.__getitem__)
        tops = [cls for cls in below if none_between(cls, parents(cls))]  # This spares saturating the rest.
        result.direct_subclasses = [cls for cls in tops if none_between(cls, saturation.subsumers(cls))]
        result.subclasses = list(dict.fromkeys([*result.direct_subclasses, *below]))
        result.instances = [
            each for each in self.individuals if self.cls in saturation.subsumers(nominal(each))
        ]
