from itertools import combinations, permutations

import pytest

from axiomlens.logic.classification import classify
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.countermodels import refuted
from axiomlens.logic.el.rules import Rules
from axiomlens.logic.entailment import explain, relevant_axioms
from axiomlens.logic.justifications import justify, union_of_justifications
from axiomlens.logic.questions import question_for
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.safety.drawn import Drawn
from tests.logic.support import ENDLESS, axiom, axioms, chain, cls, ontology, shown

OBO = "http://purl.obolibrary.org/obo/"


def has_countermodel(premises, statement):
    question = question_for(statement)
    return bool(refuted([*premises, *question.given], question.goals, Deadline(60), one=True))


def ladder(rungs):
    """Two ways up each rung, so that there are 2 ** rungs justifications."""
    steps = [((f"L{n}", f"{side}{n}"), (f"{side}{n}", f"L{n + 1}")) for n in range(rungs) for side in "ab"]
    return [m.SubClassOf(cls(sub), cls(sup)) for pair in steps for sub, sup in pair]


@pytest.mark.parametrize("level", ["el", "inverses", "dl", "data"])
def test_each_justification_entails_its_statement_and_no_smaller_part_does(level):
    checked = 0
    for seed in range(40):
        drawn = Drawn(seed, level)
        premises, statement = drawn.ontology(12), drawn.statement()
        for justification in explain(premises, statement, 2).justifications:
            assert all(map(premises.holds, justification))
            assert explain(Ontology.of(justification), statement, 0).entailed
            for part in combinations(justification, len(justification) - 1) if justification else ():
                assert has_countermodel(part, statement), shown([statement, *justification])
            checked += 1
    assert checked >= 5


@pytest.mark.parametrize("level", ["el", "inverses", "dl"])
def test_verdicts_agree_with_finite_models_of_the_whole_ontology(level, monkeypatch):
    """Those use neither modules nor saturation."""
    monkeypatch.setattr("axiomlens.logic.dl.countermodels._TRIES", [(3, 300), (7, 300)])
    for seed in range(25):
        drawn = Drawn(seed, level)
        premises = drawn.ontology(10)
        goals = [m.SubClassOf(*pair) for pair in permutations(drawn.classes, 2)]
        proved = {goal for goal in goals if justify(premises, goal, 1)}
        ruled_out = refuted(premises.logical_axioms, goals, Deadline(60))
        if not Rules(premises.logical_axioms).outside:
            assert proved | ruled_out == set(goals), shown(premises.logical_axioms)
        assert not proved & ruled_out, shown(premises.logical_axioms)


@pytest.mark.parametrize("seed", range(30))
def test_all_justifications_are_those_that_trying_every_subset_gives(seed):
    drawn = Drawn(seed, "el", "ABCD")
    premises = drawn.ontology(8)
    pairs = (m.SubClassOf(*pair) for pair in permutations(drawn.classes, 2))
    statement = max(pairs, key=lambda pair: len(justify(premises, pair, 100)))
    minimal = []
    for size in range(1, 9):
        for part in map(set, combinations(premises.logical_axioms, size)):
            if not any(known <= part for known in minimal) and justify(Ontology.of(part), statement, 1):
                minimal.append(part)
    assert sorted(map(sorted_text, justify(premises, statement, 100))) == sorted(map(sorted_text, minimal))
    union = union_of_justifications(premises, statement)
    assert (set(union.axioms), union.complete) == (set().union(*minimal), True)


def sorted_text(nodes):
    return sorted(shown(nodes).splitlines())


def test_a_chain_reads_from_the_subclass_upward_at_any_depth():
    links = chain(5000)
    found = explain(Ontology.of(reversed(links)), m.SubClassOf(cls("C0"), cls("C5000")))
    assert (found.justifications, found.exhaustive) == ([links], True)


def test_a_deep_partonomy_reads_upward_and_ends_with_transitivity():
    links = [axiom(f"SubClassOf(:P{n} ObjectSomeValuesFrom(:partOf :P{n + 1}))") for n in range(3000)]
    links.append(axiom("TransitiveObjectProperty(:partOf)"))
    statement = axiom("SubClassOf(:P0 ObjectSomeValuesFrom(:partOf :P3000))")
    assert justify(Ontology.of(reversed(links)), statement) == [links]


def test_exponentially_many_justifications():
    premises, statement = Ontology.of(ladder(40)), m.SubClassOf(cls("L0"), cls("L40"))
    found = explain(premises, statement, 3)
    assert (list(map(len, found.justifications)), found.exhaustive) == ([80, 80, 80], False)
    union = union_of_justifications(premises, statement)
    assert (len(union.axioms), union.complete) == (160, True)


def test_the_union_says_when_its_bound_cut_it():
    premises = Ontology.of([*ladder(6), m.SubClassOf(cls("L3"), cls("L1"))])
    statement = m.SubClassOf(cls("L0"), cls("L6"))
    assert not union_of_justifications(premises, statement, bound=4).complete
    union = union_of_justifications(premises, statement, bound=65)
    assert (set(union.axioms), union.complete) == (set(ladder(6)), True)


@pytest.mark.parametrize(
    ("source", "statement", "expected"),
    [
        (
            "uvula",
            f"SubClassOf(<{OBO}UBERON_0010235> ObjectIntersectionOf(<{OBO}UBERON_0001630> "
            f"ObjectSomeValuesFrom(<{OBO}BFO_0000050> <{OBO}UBERON_0011595>)))",
            "uvular_muscle",
        ),
        ("uvula_inconsistent", "SubClassOf(owl:Thing owl:Nothing)", "uvula_inconsistent_explanation"),
        ("uvula_unsat", f"SubClassOf(<{OBO}UBERON_0010235> owl:Nothing)", "uvular_unsat_explanation"),
    ],
)
def test_robots_uvula_explanations(data, source, statement, expected):
    folder = data / "conformance/robot/explain"
    found = explain(load(folder / f"{source}.ofn"), axiom(statement))
    assert set(load(folder / f"{expected}.ofn").logical_axioms) in map(set, found.justifications)


def test_robots_explanations_of_several_unsatisfiable_classes(data):
    folder = data / "conformance/robot/explain"
    source = load(folder / "uvula_multiple_unsat.ofn")
    robots = load(folder / "uvula_multiple_unsat_all_explanation.ofn")
    statements = [m.SubClassOf(each, m.NOTHING) for each in classify(robots).unsatisfiable]
    assert len(statements) == 6
    for statement in statements:
        assert set(justify(robots, statement)[0]) in map(set, justify(source, statement, 10))


@pytest.mark.parametrize(
    ("premises", "statement"),
    [
        ("HasKey(:A () (:d))\nClassAssertion(:A :a)\nClassAssertion(:A :b)\n"
         'DataPropertyAssertion(:d :a "x")\nDataPropertyAssertion(:d :b "x")', "SameIndividual(:a :b)"),
        ("DLSafeRule(Body(ClassAtom(:A Variable(:x))) Head(ClassAtom(:B Variable(:x))))\n"
         "ClassAssertion(:A :a)", "ClassAssertion(:B :a)"),
        ('DatatypeDefinition(:Small DataOneOf("a"))\nSubClassOf(:A DataSomeValuesFrom(:d :Small))',
         'SubClassOf(:A DataHasValue(:d "a"))'),
        ('SubClassOf(:A DataHasValue(:d "01"^^xsd:integer))', 'SubClassOf(:A DataHasValue(:d "1.0"^^xsd:decimal))'),
        ('SubClassOf(:A DataHasValue(:d "ab"))',
         'SubClassOf(:A DataSomeValuesFrom(:d DatatypeRestriction(xsd:string xsd:pattern "a.")))'),
        ("SubClassOf(:A DataMinCardinality(3 :d xsd:boolean))", "SubClassOf(:A owl:Nothing)"),
        ("SubClassOf(owl:Thing ObjectOneOf(:a))\nSubClassOf(owl:Thing ObjectMinCardinality(2 :r))",
         "SubClassOf(:A :B)"),
        ("SubClassOf(:A ObjectSomeValuesFrom(:r :B))\nInverseObjectProperties(:r :s)\n"
         "SubClassOf(ObjectSomeValuesFrom(:s :A) owl:Nothing)", "SubClassOf(:A owl:Nothing)"),
        ("SubClassOf(:A ObjectSomeValuesFrom(:r ObjectSomeValuesFrom(:s :B)))\nObjectPropertyRange(:t :C)\n"
         "SubObjectPropertyOf(ObjectPropertyChain(:r :s) :t)\nDisjointClasses(:B :C)", "SubClassOf(:A owl:Nothing)"),
    ],
)  # fmt: skip
def test_what_follows_beyond_el_is_proved_from_stated_axioms(premises, statement):
    found = explain(ontology(premises), axiom(statement), 1)
    assert found.entailed
    assert set(found.justifications[0]) == set(axioms(premises))


def test_a_rule_fires_on_an_individual_that_the_module_leaves_out():
    premises = ontology("""
        DLSafeRule(Body(ClassAtom(:A Variable(:x))) Head(ClassAtom(:B Variable(:x))))
        SubClassOf(owl:Thing :A)
        DisjointClasses(:A :B)
        SubClassOf(:Unrelated ObjectHasValue(:r :someone))
    """)
    assert explain(premises, m.INCONSISTENCY, 0).entailed


def test_what_has_only_infinite_models_is_left_open():
    found = explain(ontology(ENDLESS), axiom("SubClassOf(:First owl:Nothing)"), seconds=2)
    assert found.entailed is None
    assert "beyond OWL 2 EL" in found.reason


def test_assertions_are_set_aside_only_while_they_cannot_matter():
    facts = "ClassAssertion(:C :a)\nSubClassOf(ObjectSomeValuesFrom(:r :C) :D)\nSubClassOf(:B :E)\n"
    premises = ontology(facts + "SubClassOf(:A ObjectHasValue(:r :a))")
    assert relevant_axioms(premises, [cls("B")]) == [axiom("SubClassOf(:B :E)")]
    assert explain(premises, axiom("SubClassOf(:A :D)")).entailed
    assert explain(ontology(facts + "SubClassOf(:C owl:Nothing)"), axiom("SubClassOf(:B :D)")).entailed


def test_a_tautology_needs_no_axiom_and_axioms_can_be_left_out():
    premises = ontology("SubClassOf(:A :B)")
    assert explain(premises, axiom("SubClassOf(:A ObjectUnionOf(:A :B))")).justifications == [[]]
    assert explain(premises, axiom("SubClassOf(:A :B)"), without=premises.logical_axioms).entailed is False


def test_hermit_is_asked_when_the_others_cannot_tell_and_needs_no_java_on_the_path(hermit, monkeypatch):
    monkeypatch.setattr("axiomlens.logic.dl.countermodels._TRIES", [(3, 100)])
    assert explain(ontology(ENDLESS), axiom("SubClassOf(:First owl:Nothing)")).entailed is False


def test_hermit_alone_applies_a_key(hermit):
    keyed = ontology("""
        HasKey(:A (:r) ())
        ClassAssertion(ObjectIntersectionOf(:A ObjectHasValue(:r :c)) :a)
        ClassAssertion(ObjectIntersectionOf(:A ObjectHasValue(:r :c)) :b)
    """)
    assert explain(keyed, axiom("SameIndividual(:a :b)"), 0, reasoner="hermit").entailed
