"""Applying rules and keys to the named individuals of a completion graph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from axiomlens.logic.data.values import compare
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.tableau.graph import ASSUMED, CERTAIN, Basis, Clash, CompletionGraph
from axiomlens.owl import model as m

_Argument: TypeAlias = m.Individual | m.Literal | m.Variable
_Tests = m.DataRangeAtom | m.BuiltInAtom | m.DifferentIndividualsAtom


class _Binding(NamedTuple):
    bound: dict[_Argument, Any]  # Each argument's element or value.
    basis: Basis


class _AtomRows(NamedTuple):
    arguments: Sequence[_Argument]
    rows: list[tuple[tuple[Any, ...], Basis]]


class RuleEngine:
    """Applies every rule once. Make a new one whenever the graph has changed."""

    def __init__(self, graph: CompletionGraph, deadline: Deadline) -> None:
        self._graph = graph
        self._deadline = deadline
        self._individuals = {home: each for each, home in graph.homes.items() if not home.merged}

    def apply(self) -> None:
        """Queue the head of each rule whose body holds. Raises `Clash`."""
        for rule in self._graph.theory.rules:
            for found in self._matches(rule):
                if not rule.head:
                    raise Clash(found.basis)
                for atom in rule.head:
                    self._conclude(atom, found)

    def _matches(self, rule: m.DLSafeRule) -> Iterator[_Binding]:
        atoms = [*rule.body, *rule.head]
        relations = [self._relation(atom) for atom in rule.body if not isinstance(atom, _Tests)]
        if not all(relation.rows for relation in relations):
            return
        relations += [
            self._range(each) for each in {a for atom in atoms for a in _individual_arguments(atom)}
        ]
        literals = {each for atom in atoms for each in _arguments(atom) if isinstance(each, m.Literal)}
        for literal in literals:
            value, doubt = self._graph.value(literal, CERTAIN)
            relations.append(_AtomRows([literal], [((value,), doubt)]))
        matches = [_Binding({}, CERTAIN)]
        while relations and matches:
            known = matches[0].bound.keys()
            relations.sort(key=lambda each: (not known.isdisjoint(each.arguments), -len(each.rows)))
            matches = list(self._join(matches, relations.pop()))
        for found in matches:
            tested = [self._test(atom, found) for atom in rule.body if isinstance(atom, _Tests)]
            if all(holds is not False for holds, _ in tested):
                yield _Binding(found.bound, found.basis.union(*(basis for _, basis in tested)))

    def _join(self, matches: list[_Binding], relation: _AtomRows) -> Iterator[_Binding]:
        shared = [each for each in relation.arguments if each in matches[0].bound]
        index: dict[tuple[Any, ...], list[_Binding]] = defaultdict(list)
        for row, basis in relation.rows:
            bound = dict(zip(relation.arguments, row, strict=True))
            if tuple(map(bound.get, relation.arguments)) == row:  # An argument may occur twice.
                index[tuple(map(bound.get, shared))].append(_Binding(bound, basis))
        for found in matches:
            self._deadline.check()
            for other in index.get(tuple(map(found.bound.get, shared)), ()):
                yield _Binding(found.bound | other.bound, found.basis | other.basis)

    def _range(self, argument: _Argument) -> _AtomRows:
        """A variable stands for any named individual, and an individual for its own element."""
        if isinstance(argument, m.Individual):
            element, basis = self._graph.homes[argument].current()
            return _AtomRows([argument], [((element,), basis)])
        return _AtomRows(
            [argument], [((element,), CERTAIN) for element in self._individuals if element.is_named]
        )

    def _relation(self, atom: m.Atom) -> _AtomRows:
        theory, rows = self._graph.theory, list[tuple[tuple[Any, ...], Basis]]()
        elements = self._individuals
        match atom:
            case m.ClassAtom(cls):
                marker = theory.markers[cls]
                rows = [((each,), each.label[marker]) for each in elements if marker in each.label]
            case m.ObjectPropertyAtom(prop):
                role = theory.concepts.role(prop)
                rows = [((each, to), basis) for each in elements for to, basis in each.neighbours(role)]
            case m.DataPropertyAtom(data):
                role = theory.concepts.role(data)
                rows = [
                    ((each, v), basis) for each in elements for v, basis in each.values.get(role, {}).items()
                ]
            case m.SameIndividualAtom():
                rows = [((each, each), CERTAIN) for each in elements]
        return _AtomRows(_arguments(atom), rows)

    def _test(self, atom: _Tests, found: _Binding) -> tuple[bool | None, Basis]:
        """Whether the atom holds in the model. None where that can't be worked out."""
        arguments = [found.bound.get(each) for each in _arguments(atom)]
        if isinstance(atom, m.DifferentIndividualsAtom):
            one, other = (found.bound[each] for each in _arguments(atom))
            group = next(iter(one.groups.keys() & other.groups.keys()), None)
            return one is not other, ASSUMED if group is None else one.groups[group] | other.groups[group]
        values = [each for each in arguments if each is not None]
        if len(values) < len(arguments):
            return None, ASSUMED
        if isinstance(atom, m.DataRangeAtom):
            return self._graph.is_in(atom.range, *values)
        holds = compare(atom.builtin, values)
        return holds, ASSUMED if holds is None else CERTAIN

    def _conclude(self, atom: m.Atom, found: _Binding) -> None:
        graph, concepts, basis = self._graph, self._graph.concepts, found.basis
        if not all(each in found.bound for each in _arguments(atom)):
            raise Clash(basis | ASSUMED)  # Only a built-in could give the value.
        first, last = (found.bound[each] for each in (_arguments(atom)[0], _arguments(atom)[-1]))
        match atom:
            case m.ClassAtom(cls):
                graph.label(first, concepts.of(cls), basis)
            case m.ObjectPropertyAtom(prop):
                graph.link(first, concepts.role(prop), last, basis)
            case m.DataPropertyAtom(data):
                graph.give(first, concepts.role(data), last, basis)
            case m.SameIndividualAtom():
                graph.label(first, concepts.individuals[self._individuals[last]], basis)
            case m.DifferentIndividualsAtom():
                if first is last:
                    raise Clash(basis)
                if first.groups.keys().isdisjoint(last.groups):
                    graph.separate([first, last], basis)
                    graph.named_changed = True
            case _:
                holds, doubt = self._test(atom, found)
                if not holds:
                    raise Clash(basis | doubt)


def _arguments(atom: m.Atom) -> Sequence[_Argument]:
    if isinstance(atom, m.BuiltInAtom):
        return atom.arguments
    return (atom.argument,) if isinstance(atom, m.ClassAtom | m.DataRangeAtom) else (atom.source, atom.target)


def _individual_arguments(atom: m.Atom) -> Sequence[_Argument]:
    if isinstance(atom, m.BuiltInAtom | m.DataRangeAtom):
        return ()
    return (atom.source,) if isinstance(atom, m.DataPropertyAtom) else _arguments(atom)
