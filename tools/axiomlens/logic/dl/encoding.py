"""OWL 2's direct semantics over a finite domain, as an answer set program.

The program guesses each class, property and individual, works out every expression from them, and forbids
whatever breaks an axiom. Each of its answers is therefore a model. Data values are numbered from a pool.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, permutations

from axiomlens.logic.data.samples import pool
from axiomlens.logic.data.values import UnsupportedData, contains, value_of
from axiomlens.logic.locality import Property
from axiomlens.logic.simplified import spelled_out
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import walk

_DOMAIN = """
    thing(1).
    { thing(X + 1) } :- thing(X), X < size.
    { is(I, X): thing(X) } = 1 :- individual(I, _).
    named(X) :- individual(I, named), is(I, X).
    is(V, N) :- literal(V, N).
    #show refuted/1.
"""
_MAX_SPARE_VALUES = 8
_SIGNS = {"MinCardinality": ">=", "MaxCardinality": "<=", "ExactCardinality": "="}


def program(axioms: Sequence[m.LogicalAxiom], goals: Sequence[m.SubClassOf]) -> str:
    """The program, which takes a constant `size` and a fact `open(n)` for each goal to try. Raises `UnsupportedData`.

    An answer holds `refuted(n)` if its model breaks goal n.
    """
    axioms = [basic for axiom in axioms for basic in spelled_out(axiom)]
    writer = _ProgramWriter([*axioms, *goals])
    for axiom in axioms:
        writer.lines += [f":- {body}." for body in list(writer.violations(axiom))]
    for number, goal in enumerate(goals):
        writer.lines += [
            f"refuted({number}) :- open({number}), {body}." for body in list(writer.violations(goal))
        ]
    return "\n".join([*dict.fromkeys(writer.lines), ":- not refuted(_)."])


class _ProgramWriter:
    def __init__(self, axioms: Sequence[m.LogicalAxiom]) -> None:
        self.lines = [_DOMAIN]
        self._names: dict[m.Node, str] = {}
        self._asserted: dict[m.Node, int] = {}
        definitions = [axiom for axiom in axioms if isinstance(axiom, m.DatatypeDefinition)]
        self._defined = {axiom.datatype: axiom.range for axiom in definitions}
        parts = dict.fromkeys(part for axiom in axioms for part in walk(axiom))
        literals = [part for part in parts if isinstance(part, m.Literal)]
        if len(self._defined) < len(definitions) or any(
            m.Datatype(x.datatype) in self._defined for x in literals
        ):
            raise UnsupportedData(
                "a datatype that is defined twice, or is both defined and used in a literal"
            )
        spare = max([2, *(part.cardinality + 1 for part in parts if isinstance(part, m.DataCardinality))])
        values = pool([part for part in parts if part not in self._defined], min(spare, _MAX_SPARE_VALUES))
        self._values = {value: number for number, value in enumerate(values)}
        self.lines.append(f"value(0..{len(self._values) - 1}).")
        # Individuals that all differ can take the first places: that spares the solver every other order.
        groups = [axiom.operands for axiom in axioms if isinstance(axiom, m.DifferentIndividuals)]
        largest = max([frozenset[m.Individual](), *groups], key=len)
        for place, individual in enumerate(largest, 1):
            self.lines.append(f":- not {self._has(individual, str(place))}.")

    def violations(self, axiom: m.LogicalAxiom) -> Iterator[str]:
        """Rule bodies, of which one holds exactly when the basic axiom is broken."""
        has, link = self._has, self._link
        match axiom:
            case m.SubClassOf(sub, sup):
                yield f"{has(sub)}, not {has(sup)}"
            case m.EquivalentClasses(classes):
                yield from (f"{has(one)}, not {has(other)}" for one, other in permutations(classes, 2))
            case m.DisjointClasses(classes):
                yield self._overlap(classes)
            case m.SubObjectPropertyOf(m.ObjectPropertyChain(chain), prop):
                *steps, last = chain
                yield f"{link(m.ObjectPropertyChain(tuple(steps)))}, {link(last, 'Y', 'Z')}, not {link(prop, 'X', 'Z')}"
            case m.SubObjectPropertyOf(narrow, wide) | m.SubDataPropertyOf(narrow, wide):
                yield f"{link(narrow)}, not {link(wide)}"
            case m.DisjointObjectProperties(properties) | m.DisjointDataProperties(properties):
                links = [link(member) for member in properties]
                yield from map(", ".join, combinations(links, min(2, len(links))))
            case m.ObjectPropertyDomain(used, domain) | m.DataPropertyDomain(used, domain):
                yield f"{link(used)}, not {has(domain)}"
            case m.DataPropertyRange(used, values):
                yield f"{link(used)}, not {has(values, 'Y')}"
            case m.FunctionalObjectProperty(used) | m.FunctionalDataProperty(used):
                yield f"thing(X), #count {{ Y: {link(used)} }} >= 2"
            case m.ClassAssertion(expression, individual):
                yield f"{self._stated(expression, individual, individual)}, not {has(expression)}"
            case m.ObjectPropertyAssertion() | m.DataPropertyAssertion():
                yield f"{self._stated(axiom.property, axiom.source, axiom.target)}, not {link(axiom.property)}"
            case m.NegativeObjectPropertyAssertion() | m.NegativeDataPropertyAssertion():
                yield f"{has(axiom.source)}, {has(axiom.target, 'Y')}, {link(axiom.property)}"
            case m.SameIndividual(individuals):
                yield from (f"{has(one)}, not {has(other)}" for one, other in pairwise(individuals))
            case m.DifferentIndividuals(individuals):
                yield self._overlap(individuals)
            case m.DLSafeRule(body, head):
                yield from self._rule(body, head)

    def _rule(self, body: frozenset[m.Atom], head: frozenset[m.Atom]) -> Iterator[str]:
        variables: dict[m.Node, str] = {}
        bindings: list[str] = []
        stated = {atom.target for atom in body if isinstance(atom, m.DataPropertyAtom)}

        def term(argument: m.Individual | m.Literal | m.Variable, is_data: bool = False) -> str:
            if isinstance(argument, m.Variable) and is_data != (argument in stated):
                raise UnsupportedData("a rule with a data variable that no property binds")
            if argument not in variables:
                name = variables[argument] = f"V{len(variables)}"
                if not isinstance(argument, m.Variable):
                    bindings.append(self._has(argument, name))
                elif not is_data:
                    bindings.append(f"named({name})")
            return variables[argument]

        def encoded(atom: m.Atom) -> str:
            match atom:
                case m.ClassAtom(cls, argument):
                    return self._has(cls, term(argument))
                case m.DataRangeAtom(values, value):
                    return self._has(values, term(value, is_data=True))
                case m.ObjectPropertyAtom(prop, source, target) | m.DataPropertyAtom(prop, source, target):
                    return self._link(prop, term(source), term(target, type(atom) is m.DataPropertyAtom))
                case m.SameIndividualAtom(source, other) | m.DifferentIndividualsAtom(source, other):
                    return (
                        f"{term(source)} {'=' if type(atom) is m.SameIndividualAtom else '!='} {term(other)}"
                    )
            raise UnsupportedData("a rule with a built-in")

        conditions, conclusions = list(map(encoded, body)), list(map(encoded, head))
        for conclusion in conclusions or ["#false"]:
            yield ", ".join([*bindings, *conditions, f"not {conclusion}"])

    def _overlap(self, members: Collection[m.ClassExpression | m.Individual]) -> str:
        if len(members) <= 2:
            return ", ".join(map(self._has, members))
        counted = "; ".join(f"{number}: {self._has(member)}" for number, member in enumerate(members))
        return f"thing(X), #count {{ {counted} }} >= 2"

    def _stated(self, predicate: m.Node, source: m.Individual, target: m.Individual | m.Literal) -> str:
        """Assertions of one class or property are facts that share a rule, which is far quicker to ground."""
        number = self._asserted.setdefault(predicate, len(self._asserted))
        self.lines.append(f"stated{number}({self._constant(source)}, {self._constant(target)}).")
        return f"stated{number}(I, J), is(I, X)" + ", is(J, Y)" * (
            not isinstance(predicate, m.ClassExpression)
        )

    def _constant(self, node: m.Individual | m.Literal) -> str:
        if node not in self._names:
            name = self._names[node] = f"i{len(self._names)}"
            if isinstance(node, m.Literal):
                self.lines.append(f"literal({name}, {self._values[value_of(node)]}).")
            else:
                self.lines.append(
                    f"individual({name}, {'named' if isinstance(node, m.Entity) else 'blank'})."
                )
        return self._names[node]

    def _has(
        self, node: m.ClassExpression | m.DataRange | m.Individual | m.Literal, variable: str = "X"
    ) -> str:
        if isinstance(node, m.Individual | m.Literal):
            return f"is({self._constant(node)}, {variable})"
        if node not in self._names:
            name = self._names[node] = f"c{len(self._names)}"
            self.lines += list(self._define(node, name))
        return f"{self._names[node]}({variable})"

    def _define(self, node: m.ClassExpression | m.DataRange, name: str) -> Iterator[str]:
        match node:
            case m.Class() if node not in (m.THING, m.NOTHING):
                yield f"{{ {name}(X) }} :- thing(X)."
            case _ if isinstance(node, m.DataRange):
                yield from (
                    f"{name}({n})." for v, n in self._values.items() if contains(node, v, self._defined)
                )
            case _:
                yield from (f"{name}(X) :- {body}." for body in self._conditions(node))

    def _conditions(self, expression: m.ClassExpression) -> Iterable[str]:
        has, link = self._has, self._link
        match expression:
            case m.ObjectIntersectionOf(operands):
                return [", ".join(map(has, operands))]
            case m.ObjectUnionOf(members) | m.ObjectOneOf(members):
                return map(has, members)
            case m.ObjectComplementOf(operand):
                return [f"thing(X), not {has(operand)}"]
            case m.ObjectSomeValuesFrom(prop, filler) | m.DataSomeValuesFrom(prop, filler):
                return [f"{link(prop)}, {has(filler, 'Y')}"]
            case m.ObjectHasValue(prop, value) | m.DataHasValue(prop, value):
                return [f"{link(prop)}, {has(value, 'Y')}"]
            case m.ObjectAllValuesFrom(prop, filler) | m.DataAllValuesFrom(prop, filler):
                return [f"thing(X), #count {{ Y: {link(prop)}, not {has(filler, 'Y')} }} = 0"]
            case m.ObjectHasSelf(prop):
                return [link(prop, "X", "X")]
            case m.Class():
                return ["thing(X)"] if expression == m.THING else []
        if expression.cardinality >= 2**31:
            raise UnsupportedData("a cardinality above two billion")
        sign = _SIGNS[type(expression).__name__.removeprefix("Object").removeprefix("Data")]
        counted = f"{link(expression.property)}, {has(expression.filler, 'Y')}"
        return [f"thing(X), #count {{ Y: {counted} }} {sign} {expression.cardinality}"]

    def _link(self, prop: Property | m.ObjectPropertyChain, source: str = "X", target: str = "Y") -> str:
        if isinstance(prop, m.ObjectInverseOf):
            return self._link(prop.property, target, source)
        if isinstance(prop, m.ObjectPropertyChain) and len(prop.properties) == 1:
            return self._link(prop.properties[0], source, target)
        if prop not in self._names:
            name = self._names[prop] = f"r{len(self._names)}"
            if isinstance(prop, m.ObjectPropertyChain):
                start, last = m.ObjectPropertyChain(prop.properties[:-1]), prop.properties[-1]
                self.lines.append(f"{name}(X, Z) :- {self._link(start)}, {self._link(last, 'Y', 'Z')}.")
            elif prop == m.TOP_DATA_PROPERTY:
                raise UnsupportedData("owl:topDataProperty")
            elif prop == m.TOP_OBJECT_PROPERTY:
                self.lines.append(f"{name}(X, Y) :- thing(X), thing(Y).")
            elif prop not in (m.BOTTOM_OBJECT_PROPERTY, m.BOTTOM_DATA_PROPERTY):
                targets = "value" if isinstance(prop, m.DataProperty) else "thing"
                self.lines.append(f"{{ {name}(X, Y) }} :- thing(X), {targets}(Y).")
        return f"{self._names[prop]}({source}, {target})"
