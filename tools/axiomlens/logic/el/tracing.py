"""Every inference that can take part in a proof of a saturation's goals."""

from collections.abc import Hashable, Iterator
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from axiomlens.logic.el.roles import Role
from axiomlens.logic.el.rules import Concept
from axiomlens.logic.el.saturation import Saturation, SaturationContext
from axiomlens.owl import model as m
from axiomlens.runtime.iterables import group_by, multimap

GOAL = 0

# (context, subsumer), (source, role, target), (n,) for the goals up to n, or () for the whole question.
_Fact: TypeAlias = tuple[Hashable, ...]
_Step: TypeAlias = tuple[list[_Fact], m.LogicalAxiom | None]


class Inference(NamedTuple):
    """One step of a proof: a fact from its premises and an axiom. Facts are numbered, starting with `GOAL`."""

    conclusion: int
    premises: tuple[int, ...]
    axiom: m.LogicalAxiom | None


def trace(saturation: Saturation) -> list[Inference]:
    tracer = _Tracer(saturation)
    facts: list[_Fact] = [()]
    numbers: dict[_Fact, int] = {(): GOAL}
    inferences = []
    for conclusion, fact in enumerate(facts):
        saturation.deadline.check()
        for premises, axiom in tracer.steps(fact):
            if fact in premises:
                continue
            for premise in premises:
                if premise not in numbers:
                    numbers[premise] = len(facts)
                    facts.append(premise)
            inferences.append(Inference(conclusion, tuple({numbers[p] for p in premises}), axiom))
    return inferences


class _Tracer:
    def __init__(self, saturation: Saturation) -> None:
        self._saturation = saturation
        self._rules = rules = saturation.rules
        self._inclusions = group_by(rules.inclusions(), attrgetter("head"))
        existentials = (each for group in rules.existentials.values() for each in group)
        self._existentials = group_by(existentials, attrgetter("head"))
        self._role_rules = group_by(rules.role_rules, attrgetter("head"))
        self._stated = multimap((link, concept) for concept, link in rules.links.items())

    def steps(self, fact: _Fact) -> Iterator[_Step]:
        match fact:
            case (SaturationContext() as context, concept):
                yield from self._subsumption(context, concept)
            case (SaturationContext() as source, role, SaturationContext() as target):
                yield from self._link(source, role, target)
            case (int(number),):
                root, goal = self._rules.goals[number]
                context = self._saturation.context(root)
                earlier: list[_Fact] = [(number - 1,)] if number else []
                for each in {goal, m.NOTHING} & context.subsumers:
                    yield [(context, each), *earlier], None
            case ():
                yield [(len(self._rules.goals) - 1,)] if self._rules.goals else [], None
                for context in self._saturation.contradictions():
                    yield [(context, m.NOTHING)], None

    def _subsumption(self, context: SaturationContext, concept: Concept) -> Iterator[_Step]:
        known = context.subsumers
        if concept in (context.root, m.THING):
            yield [], None
            return
        if isinstance(concept, frozenset):
            yield [(context, part) for part in concept], None
        for body, _, axiom in self._inclusions.get(concept, ()):
            if body in known:
                yield [(context, body)], axiom
        for role, filler, _, axiom in self._existentials.get(concept, ()):
            for target in context.targets.get(role, ()):
                if filler in target.subsumers:
                    yield [(context, role, target), (target, filler)], axiom
        if concept == m.NOTHING:
            yield from self._contradiction(context)

    def _contradiction(self, context: SaturationContext) -> Iterator[_Step]:
        known, rules = context.subsumers, self._rules
        for members, axiom in {each for concept in known for each in rules.exclusions.get(concept, ())}:
            for pair in combinations(members & known, 2):
                yield [(context, member) for member in pair], axiom
        for concept in rules.links.keys() & known:
            root = rules.links[concept][1]
            if root is not None and m.NOTHING in (target := self._saturation.context(root)).subsumers:
                yield [(context, concept), (target, m.NOTHING)], None

    def _link(self, source: SaturationContext, role: Role, target: SaturationContext) -> Iterator[_Step]:
        for root in (target.root, None) if source is target else (target.root,):
            for concept in self._stated.get((role, root), ()):
                if concept in source.subsumers:
                    yield [(source, concept)], None
        for body, _, axiom in self._role_rules.get(role, ()):
            reached = source.targets.get(body[0], ())
            if len(body) == 1:
                if target in reached:
                    yield [(source, body[0], target)], axiom
                continue
            for middle in reached:
                if target in middle.targets.get(body[1], ()):
                    yield [(source, body[0], middle), (middle, body[1], target)], axiom
