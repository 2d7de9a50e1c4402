"""ELK's cases. An expected taxonomy is read as the answer to every question about a pair of its names."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations, product
from pathlib import Path

from axiomlens.logic.entailment import explain
from axiomlens.logic.queries import query
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.iterables import reach
from axiomlens_evals.conformance.outcomes import Outcome

_GROUPS = {
    ".taxonomy": "ELK class taxonomy",
    ".propertytaxonomy": "ELK property taxonomy",
    ".instancetaxonomy": "ELK realization",
    ".classquery": "ELK class query",
    ".entailed": "ELK entailment",
    ".notentailed": "ELK entailment",
}
_ELK_GIVES_UP = "UnsupportedQueryIndexing.classquery"  # It expects that `D and R only B` has no parent D.


def expectations(data: Path) -> list[Path]:
    paths = (data / "conformance/elk").rglob("*")
    return sorted(path for path in paths if path.suffix in _GROUPS and path.name != _ELK_GIVES_UP)


def outcomes(path: Path, seconds: float) -> Iterator[Outcome]:
    ontology, expected = load(path.with_suffix(".owl")), load(path)
    group = _GROUPS[path.suffix]
    if path.suffix == ".classquery":
        for what, holds, answer in _queries(ontology, expected):
            yield Outcome(group, f"{path.name}: {what}", holds, answer)
        return
    for axiom, holds in _questions(path.suffix, ontology, expected):
        answer = explain(ontology, axiom, 0, seconds=seconds).entailed
        yield Outcome(group, f"{path.name}: {functional(axiom, local_name)}", holds, answer)


class _Order:
    """The subsumptions that an expected file states, closed under transitivity."""

    def __init__(self, expected: Ontology, top: m.Node, bottom: m.Node) -> None:
        self._top, self._bottom = top, bottom
        self._above: dict[m.Node, list[m.Node]] = defaultdict(list)
        for axiom in expected.logical_axioms:
            match axiom:
                case m.SubClassOf(sub, sup) | m.SubObjectPropertyOf(sub, sup) | m.ClassAssertion(sup, sub):
                    self._above[sub].append(sup)
                case (
                    m.EquivalentClasses(members)
                    | m.EquivalentObjectProperties(members)
                    | m.SameIndividual(members)
                ):
                    for member in members:
                        self._above[member] += members

    def holds(self, sub: m.Node, sup: m.Node) -> bool:
        return not {sup, self._bottom}.isdisjoint(reach([sub, self._top], self._above.__getitem__))


def _questions(suffix: str, ontology: Ontology, expected: Ontology) -> Iterator[tuple[m.LogicalAxiom, bool]]:
    if suffix.endswith("entailed"):
        yield from ((axiom, suffix == ".entailed") for axiom in expected.logical_axioms)
    elif suffix == ".propertytaxonomy":
        order = _Order(expected, m.TOP_OBJECT_PROPERTY, m.BOTTOM_OBJECT_PROPERTY)
        properties = [entity for entity in ontology.mentions if isinstance(entity, m.ObjectProperty)]
        yield from (
            (m.SubObjectPropertyOf(*pair), order.holds(*pair)) for pair in permutations(properties, 2)
        )
    else:
        order, classes = _Order(expected, m.THING, m.NOTHING), [*ontology.classes, m.THING, m.NOTHING]
        if suffix == ".taxonomy":
            yield from ((m.SubClassOf(*pair), order.holds(*pair)) for pair in permutations(classes, 2))
        else:
            for cls, individual in product(classes, _individuals(ontology)):
                yield m.ClassAssertion(cls, individual), order.holds(individual, cls)


def _queries(ontology: Ontology, expected: Ontology) -> Iterator[tuple[str, bool, bool | None]]:
    """Whether each list of each query is the expected one; None for a shorter one that is marked incomplete."""
    wanted: dict[m.ClassExpression, dict[str, set[m.Node]]] = defaultdict(lambda: defaultdict(set))
    for axiom in expected.logical_axioms:
        match axiom:
            case m.SubClassOf(sub, sup):
                wanted[sub]["parents"].add(sup)
                wanted[sup]["direct_subclasses"].add(sub)
            case m.EquivalentClasses(operands):
                for operand in operands:
                    wanted[operand]["equivalents"] |= operands
            case m.ClassAssertion(cls, individual):
                wanted[cls]["instances"].add(individual)
    for asked in ordered(each for each in wanted if not isinstance(each, m.Class)):
        found, name, lists = query(ontology, asked), functional(asked, local_name), wanted[asked]
        is_empty = m.NOTHING in lists["equivalents"]
        if found.unsatisfiable or is_empty:
            yield name, is_empty, found.unsatisfiable or (False if found.complete else None)
            continue
        for what in ("equivalents", "parents", "direct_subclasses", "instances"):
            named = {e for e in lists[what] if isinstance(e, m.Entity)} - wanted[m.NOTHING]["equivalents"]
            named -= {m.THING, m.NOTHING}
            got = set(getattr(found, what))
            if what == "instances":  # ELK lists only the direct ones.
                got -= {each for cls in found.direct_subclasses for each in query(ontology, cls).instances}
            yield f"{what} of {name}", True, got == named or (False if found.complete else None)


def _individuals(ontology: Ontology) -> list[m.NamedIndividual]:
    return [entity for entity in ontology.mentions if isinstance(entity, m.NamedIndividual)]
