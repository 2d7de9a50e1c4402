import random

import pytest

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.tableau.reasoner import Tableau
from axiomlens.logic.tableau.theory import Theory
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens_evals.safety.drawn import Drawn
from tests.logic.support import axioms, cls, names, shown


def tableau(text):
    return Tableau(axioms(text), Deadline(60))


@pytest.mark.parametrize("level", ["dl", "data", "rules"])
def test_verdicts_are_hermits(judge, level):
    verdicts = []
    for seed in range(100):
        drawn = Drawn(seed, level)
        premises = drawn.ontology(14).logical_axioms
        if expected := judge.reason(premises):
            reasoner = Tableau(premises, Deadline(60))
            for each in drawn.classes:
                verdicts.append(reasoner.has_instances(each))
                assert verdicts[-1] in (None, expected.consistent and each not in expected.unsatisfiable), (
                    shown(premises)
                )
    assert min(verdicts.count(True), verdicts.count(False)) > 50
    assert verdicts.count(None) < len(verdicts) / 25


def test_superclasses_are_those_that_hermit_proves_one_by_one(judge):
    for seed in range(40):
        drawn = Drawn(seed, "rules")
        premises, subject = drawn.ontology(10).logical_axioms, drawn.name()
        breaches = {
            each: m.SubClassOf(
                cls(f"not{n}"), m.ObjectIntersectionOf(frozenset([subject, m.ObjectComplementOf(each)]))
            )
            for n, each in enumerate(drawn.classes)
        }
        expected = judge.reason([*premises, *breaches.values()])
        if expected and expected.consistent and subject not in expected.unsatisfiable:
            proved = {each for each, breach in breaches.items() if breach.sub in expected.unsatisfiable}
            assert Tableau(premises, Deadline(60)).superclasses(subject) in (proved, None), shown(premises)


def with_chains(draw):
    """Chains, mostly into :r, with classes that are defined by paths."""

    def role(names="rrst"):
        return draw.choice([":{}", ":{}", "ObjectInverseOf(:{})"]).format(draw.choice(names))

    def name():
        return f":C{draw.randrange(6)}"

    lines = [
        f"SubObjectPropertyOf(ObjectPropertyChain({' '.join(role('rstst') for _ in range(length))}) {role('rrrrs')})"
        for length in draw.choices([2, 2, 2, 3], k=draw.randint(1, 3))
    ]
    others = ["TransitiveObjectProperty(:r)", "TransitiveObjectProperty(:s)"]
    others += [f"SubObjectPropertyOf({role()} {role()})", f"ObjectPropertyDomain({role()} {name()})"]
    lines += ["SymmetricObjectProperty(:r)", *draw.sample(others, draw.randrange(3))]
    lines += [f"SubClassOf(:C{n % 5} ObjectSomeValuesFrom({role()} :C{n % 5 + 1}))" for n in range(8)]
    lines += [f"SubClassOf(ObjectSomeValuesFrom({role('r')} {name()}) :D{n})" for n in range(4)]
    return "\n".join(lines)


def test_walking_a_chain_gives_what_drawing_its_edges_does(monkeypatch):
    texts = [with_chains(random.Random(seed)) for seed in range(300)]

    def answers():
        reasoners = map(tableau, texts)
        return [[each.superclasses(cls(f"C{n}")) for n in range(6)] for each in reasoners]

    walked = answers()
    assert sum(not Theory(axioms(text)).followed_by for text in texts) > 30
    monkeypatch.setattr(Theory, "_chains_to_draw", lambda _, chains: chains)
    assert answers() == walked


def test_the_wine_ontology_has_a_model_of_every_class(data):
    wine = load(data / "small/wine/wine-food-merged.owl")
    reasoner = Tableau(wine.logical_axioms, Deadline(120))
    assert all(map(reasoner.has_instances, wine.classes))


def test_classes_that_exclude_each_other_from_a_model_are_each_satisfiable():
    reasoner = tableau("""
        SubClassOf(:Monarchy ObjectSomeValuesFrom(:r ObjectIntersectionOf(ObjectOneOf(:head) :King)))
        SubClassOf(:Republic ObjectSomeValuesFrom(:r ObjectIntersectionOf(ObjectOneOf(:head) :President)))
        DisjointClasses(:King :President)
    """)
    assert [reasoner.has_instances(cls(name)) for name in ("Monarchy", "Republic", "Monarchy")] == [True] * 3


def test_the_two_directions_of_one_edge_form_a_chain():
    reasoner = tableau("""
        SymmetricObjectProperty(:near)
        TransitiveObjectProperty(:near)
        SubClassOf(:A ObjectSomeValuesFrom(:near :B))
        SubClassOf(ObjectSomeValuesFrom(:near :A) :C)
    """)
    assert sorted(names(reasoner.superclasses(cls("A")))) == ["A", "C"]


@pytest.mark.parametrize(
    ("values", "literal", "is_inside"),
    [
        ("xsd:token", '"a b"', True),
        ("xsd:token", '"a  b"', False),
        ("xsd:NCName", '"a:b"', False),
        ("xsd:language", '"en-GB"^^xsd:token', True),
        ("xsd:byte", '"128"^^xsd:integer', False),
        ("xsd:decimal", '"1"^^xsd:float', False),
        ('DatatypeRestriction(xsd:hexBinary xsd:length "2"^^xsd:integer)', '"0fB7"^^xsd:hexBinary', True),
        (r'DatatypeRestriction(xsd:string xsd:pattern "\\p{Lu}{2}\\d+")', '"ÉA12"', True),
        ('DatatypeRestriction(xsd:string xsd:pattern "a$")', '"a"', False),  # It has no anchors.
        (
            r'DatatypeRestriction(xsd:string xsd:pattern "\\w+")',
            '"a_b"',
            False,
        ),  # Nor is "_" a word character.
        (r'DatatypeRestriction(xsd:string xsd:pattern "\\i\\c*")', '"a"', None),
        ("xsd:integer", '"three"^^xsd:integer', None),
    ],
)
def test_values_lie_in_ranges_as_xml_schema_says(values, literal, is_inside):
    assert (
        tableau(f"DataPropertyRange(:d {values})\nDataPropertyAssertion(:d :a {literal})").consistent()
        is is_inside
    )


@pytest.mark.parametrize(
    ("count", "values", "expected"),
    [
        (2, 'DatatypeRestriction(xsd:string xsd:pattern "[a-z]+@[a-z]+")', True),
        (1, 'DatatypeRestriction(xsd:string xsd:minLength "12"^^xsd:integer)', True),
        (3, 'DatatypeRestriction(xsd:unsignedByte xsd:minExclusive "252"^^xsd:integer)', True),
        (4, 'DatatypeRestriction(xsd:unsignedByte xsd:minExclusive "252"^^xsd:integer)', False),
        (1, "DataIntersectionOf(xsd:int DataComplementOf(xsd:decimal))", False),
        (1, "DataComplementOf(xsd:string)", True),
    ],
)
def test_values_are_found_where_a_range_has_enough(count, values, expected):
    assert (
        tableau(f"SubClassOf(:A DataMinCardinality({count} :d {values}))").has_instances(cls("A")) is expected
    )


@pytest.mark.parametrize(
    ("builtin", "age", "expected"), [("lessThan", 17, False), ("lessThan", 18, True), ("mod", 17, None)]
)
def test_a_rule_with_a_built_in_is_applied_or_left_open(builtin, age, expected):
    test = f'BuiltInAtom(<http://www.w3.org/2003/11/swrlb#{builtin}> Variable(:n) "18"^^xsd:integer)'
    reasoner = tableau(f"""
        DLSafeRule(Body(DataPropertyAtom(:age Variable(:x) Variable(:n)) {test}) Head(ClassAtom(:Minor Variable(:x))))
        DataPropertyAssertion(:age :kim "{age}"^^xsd:integer)
        ClassAssertion(ObjectComplementOf(:Minor) :kim)
    """)
    assert reasoner.consistent() is expected
