"""Applying the rules, only to the concepts that a question reaches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import reduce
from operator import xor
from typing import NamedTuple

from axiomlens.logic.deadline import UNLIMITED, Deadline
from axiomlens.logic.el.roles import Role
from axiomlens.logic.el.rules import Concept, Filler, Rules
from axiomlens.owl import model as m

_MOST_NEW_CONTEXTS = 40_000  # Each takes a few kilobytes. Past this, those of expressions are dropped.


class SaturationContext:
    """What is known of every instance of `root`."""

    __slots__ = ("offers", "predecessors", "root", "sources", "subsumers", "targets", "todo")

    def __init__(self, root: Concept) -> None:
        self.root = root
        self.subsumers: set[Concept] = set()
        self.todo: list[Concept] = [root, m.THING]
        self.targets: dict[Role, set[SaturationContext]] = {}
        self.sources: dict[Role, list[SaturationContext]] = {}
        self.offers: dict[Role, list[Concept]] = {}  # What a link of each role to here makes its source.
        self.predecessors: list[SaturationContext] = []  # The contexts that link here, by any property.


class ClassStep(NamedTuple):
    cls: m.Class
    subsumers: Set[Concept]  # They last until the next step.
    touched: list[Concept]  # What has come or gone since the step before.
    hash: int  # Of the subsumers. Equivalent classes share it.


class Saturation:
    def __init__(self, rules: Rules, deadline: Deadline = UNLIMITED) -> None:
        self.rules = rules
        self.deadline = deadline
        self._contexts: dict[Concept, SaturationContext] = {}
        self._room = _MOST_NEW_CONTEXTS
        self._active: list[SaturationContext] = []
        self._above: dict[Role, list[Role]] = defaultdict(list)
        self._followed_by: dict[Role, list[tuple[Role, Role]]] = defaultdict(list)
        self._preceded_by: dict[Role, list[tuple[Role, Role]]] = defaultdict(list)
        for body, head, _ in rules.role_rules:
            if len(body) == 1:
                self._above[body[0]].append(head)
            else:
                self._followed_by[body[0]].append((body[1], head))
                self._preceded_by[body[1]].append((body[0], head))

    def context(self, root: Concept) -> SaturationContext:
        """All that follows for the instances of a concept. Raises TimeoutError at the deadline."""
        context = self._open(root)
        while self._active:
            self.deadline.check()
            self._process(self._active.pop())
        return context

    def subsumers(self, root: Concept) -> Set[Concept]:
        return self.context(root).subsumers

    def contradictions(self) -> list[SaturationContext]:
        """What must exist and yet can't: the axioms are inconsistent if there is any."""
        contexts = map(self.context, (m.THING, *self.rules.individuals))
        return [context for context in contexts if m.NOTHING in context.subsumers]

    def proves_goals(self) -> bool:
        goals = ((self.subsumers(root), goal) for root, goal in self.rules.goals)
        return all(goal in found or m.NOTHING in found for found, goal in goals) or bool(
            self.contradictions()
        )

    def steps(
        self, roots: Iterable[m.Class], children: Mapping[m.Class, list[m.Class]]
    ) -> Iterator[ClassStep]:
        """Each class of a forest of known subsumptions, depth first, with its subsumers.

        A class starts from its parent's subsumers, so it costs only what it adds and nothing is kept for it.
        """
        has_loops = any(target is None for _, target in self.rules.links.values())
        known: set[Concept] = set()
        touched: list[Concept] = []
        digest = 0
        stack: list[m.Class | list[Concept]] = list(roots)
        while stack:
            entry = stack.pop()
            if isinstance(entry, list):
                known.difference_update(entry)
                touched += entry
                continue
            self.deadline.check()
            if len(self._contexts) > self._room:
                self._forget_expressions()
            # A loop links a class to itself, which takes a context of its own.
            added = self._extend(known, list(self.subsumers(entry)) if has_loops else [entry, m.THING])
            touched += added
            digest = reduce(xor, map(hash, touched), digest)
            yield ClassStep(entry, known, touched, digest)
            touched = []
            stack.append(added)
            stack += children.get(entry, ())

    def _forget_expressions(self) -> None:
        """Few classes share an expression, so its context is cheaper to make again than to keep.

        Every context is finished by now, and so needs no way back to those that link to it.
        """
        for context in self._contexts.values():
            context.sources.clear()
            context.predecessors.clear()
        self._contexts = {root: each for root, each in self._contexts.items() if _is_named(root)}
        self._room = len(self._contexts) + _MOST_NEW_CONTEXTS

    def _extend(self, known: set[Concept], todo: list[Concept]) -> list[Concept]:
        added: list[Concept] = []
        while todo:
            new = self._close(known, todo)
            added += new
            todo = [
                each for concept in new if concept in self.rules.links for each in self.subsumers(concept)
            ]
        return added

    def _close(self, known: set[Concept], todo: list[Concept]) -> list[Concept]:
        """Add `todo` to `known`, with all that follows without links. Returns what is new."""
        heads, partners, exclusions = self.rules.heads, self.rules.partners, self.rules.exclusions
        new = []
        for concept in todo:
            if concept in known:
                continue
            known.add(concept)
            new.append(concept)
            if concept in heads:
                todo += heads[concept]
            if concept in partners:
                pairs = partners[concept]
                todo += [pairs[other] for other in pairs.keys() & known]
            if concept in exclusions and any(len(each.members & known) > 1 for each in exclusions[concept]):
                todo.append(m.NOTHING)
        return new

    def _open(self, root: Concept) -> SaturationContext:
        context = self._contexts.get(root)
        if context is None:
            context = self._contexts[root] = SaturationContext(root)
            self._active.append(context)
        return context

    def _derive(self, context: SaturationContext, concept: Concept) -> None:
        if concept not in context.subsumers:
            if not context.todo:
                self._active.append(context)
            context.todo.append(concept)

    def _process(self, context: SaturationContext) -> None:
        links, existentials = self.rules.links, self.rules.existentials
        todo, context.todo = context.todo, []
        was_empty = m.NOTHING in context.subsumers
        for concept in self._close(context.subsumers, todo):
            if concept in existentials:
                for role, _, head, _ in existentials[concept]:
                    context.offers.setdefault(role, []).append(head)
                    for source in context.sources.get(role, ()):
                        self._derive(source, head)
            if concept in links:
                role, root = links[concept]
                target = context if root is None else self._open(root)
                target.predecessors.append(context)
                if m.NOTHING in target.subsumers:
                    self._derive(context, m.NOTHING)
                if role is not None:
                    self._link(context, role, target)
        if not was_empty and m.NOTHING in context.subsumers:
            for predecessor in context.predecessors:
                self._derive(predecessor, m.NOTHING)

    def _link(self, source: SaturationContext, role: Role, target: SaturationContext) -> None:
        above, followed_by, preceded_by = self._above, self._followed_by, self._preceded_by
        todo = [(source, role, target)]
        while todo:
            source, role, target = todo.pop()
            targets = source.targets.get(role)
            if targets is None:
                targets = source.targets[role] = set()
            elif target in targets:
                continue
            targets.add(target)
            target.sources.setdefault(role, []).append(source)
            for head in target.offers.get(role, ()):
                self._derive(source, head)
            for wider in above.get(role, ()):
                todo.append((source, wider, target))
            for second, head in followed_by.get(role, ()):
                if second in target.targets:
                    ends = target.targets[second].difference(source.targets.get(head, ()))
                    todo += [(source, head, end) for end in ends]
            for first, head in preceded_by.get(role, ()):
                if first in source.sources:
                    self.deadline.check()
                    todo += [(start, head, target) for start in source.sources[first]]


def _is_named(root: Concept) -> bool:
    return type(root.expression if type(root) is Filler else root) in (m.Class, m.ObjectOneOf)
