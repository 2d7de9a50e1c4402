import shutil
from itertools import permutations

import pytest

from axiomlens.logic.classification import classify
from axiomlens.logic.impact import breaks, impact
from axiomlens.logic.justifications import justify
from axiomlens.logic.queries import inferred_parents, query
from axiomlens.logic.questions import INCONSISTENCY
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.safety.drawn import Drawn
from tests.logic.support import axiom, axioms, chain, cls, expression, names, ontology


@pytest.fixture(scope="module")
def pizza(data):
    return load(data / "small/pizza/pizza.owl")


def named(pizza, name):
    return next(each for each in pizza.classes if each.iri.endswith(f"#{name}"))


def test_pizzas_known_faults_and_equivalences(pizza):
    found = classify(pizza)
    assert found.consistent
    assert sorted(names(found.roots)) == ["CheeseyVegetableTopping", "IceCream"]
    assert ["SpicyPizza", "SpicyPizzaEquivalent"] in map(names, found.equivalences)
    assert not found.complete
    assert "beyond OWL 2 EL" in found.reason


@pytest.mark.skipif(not shutil.which("java"), reason="needs Java")
def test_rustdl_and_hermit_agree_on_koala(data):
    pytest.importorskip("owlready2")
    koala = load(data / "small/koala.owl")
    complete = classify(koala, "hermit")
    assert complete.complete
    assert sorted(names(complete.unsatisfiable)) == ["Koala", "KoalaWithPhD", "Quokka"]
    assert classify(koala).unsatisfiable == complete.unsatisfiable


def test_root_unsatisfiable_classes_are_told_from_derived_ones():
    found = classify(
        ontology("""
            SubClassOf(:Root ObjectIntersectionOf(:A :B))
            DisjointClasses(:A :B)
            SubClassOf(:Child :Root)
            SubClassOf(:User ObjectSomeValuesFrom(:r :Child))
        """)
    )
    assert (found.roots, found.complete) == ([cls("Root")], True)
    assert found.derived == {cls("Child"): [cls("Root")], cls("User"): [cls("Root")]}


def test_an_inconsistent_ontology_lists_no_classes():
    found = classify(ontology("ClassAssertion(:A :a)\nSubClassOf(:A owl:Nothing)"))
    assert (found.consistent, found.unsatisfiable) == (False, [])


def test_depth_and_loops_are_no_obstacle():
    deep = Ontology.of([*chain(3000), m.SubClassOf(cls("C12"), cls("C10"))])
    assert list(map(names, classify(deep).equivalences)) == [["C10", "C11", "C12"]]
    assert names(inferred_parents(deep, cls("C9")).parents) == ["C10", "C11", "C12"]
    found = query(deep, cls("C3000"))
    assert (names(found.direct_subclasses), len(found.subclasses)) == (["C2999"], 3000)
    change = impact(deep, [m.SubClassOf(cls("C3000"), cls("Top"))], [])
    assert (change.gained_total, change.gained[0]) == (3001, m.SubClassOf(cls("C3000"), cls("Top")))


def test_inferred_parents_beyond_el(pizza, monkeypatch):
    monkeypatch.setattr("axiomlens.logic.queries.PARENTS_BEYOND_EL_SECONDS", 60)
    found = inferred_parents(pizza, named(pizza, "Margherita"))
    assert sorted(names(found.parents)) == [
        "CheeseyPizza", "NamedPizza", "VegetarianPizzaEquivalent1", "VegetarianPizzaEquivalent2",
    ]  # fmt: skip
    assert found.complete
    assert inferred_parents(pizza, named(pizza, "IceCream")).unsatisfiable


def test_a_query_finds_classes_and_individuals():
    body = ontology("""
        SubClassOf(:Valve ObjectSomeValuesFrom(:partOf :Heart))
        SubClassOf(:MitralValve :Valve)
        SubClassOf(:Cusp ObjectSomeValuesFrom(:partOf :Valve))
        TransitiveObjectProperty(:partOf)
        ObjectPropertyDomain(:partOf :Part)
        SubClassOf(:Part :Entity)
        EquivalentClasses(:HeartPart ObjectSomeValuesFrom(:partOf :Heart))
        ClassAssertion(:Cusp :mine)
        ClassAssertion(:Heart :yours)
    """)
    found = query(body, expression("ObjectSomeValuesFrom(:partOf :Heart)"))
    assert sorted(names(found.direct_subclasses)) == ["Cusp", "Valve"]
    assert names(found.subclasses)[2:] == ["MitralValve"]
    assert (names(found.parents), names(found.superclasses)) == (["Part"], ["Part", "Entity"])
    assert (names(found.equivalents), names(found.instances), found.complete) == (
        ["HeartPart"],
        ["mine"],
        True,
    )


def subsumptions(premises, classes):
    pairs = (m.SubClassOf(*pair) for pair in permutations([*classes, m.NOTHING], 2))
    return {pair for pair in pairs if pair.sub != m.NOTHING and justify(premises, pair, 1)}


@pytest.mark.parametrize("seed", range(60))
def test_the_impact_is_the_difference_of_all_subsumptions(seed):
    drawn = Drawn(seed, "el", "ABCDEFG")
    before = drawn.ontology(10).changed(map(m.Declaration, drawn.classes))
    add, remove = [drawn.axiom(), drawn.axiom()], drawn.random.sample(before.logical_axioms, 1)
    after, found = before.changed(add, remove), impact(before, add, remove)
    if found.outside or justify(before, INCONSISTENCY) or justify(after, INCONSISTENCY):
        assert found.outside or found.consistent_after == (not justify(after, INCONSISTENCY))
        return
    old, new = subsumptions(before, drawn.classes), subsumptions(after, drawn.classes)
    was_empty, is_empty = ({pair.sub for pair in pairs if pair.sup == m.NOTHING} for pairs in (old, new))
    assert set(found.newly_unsatisfiable) == is_empty - was_empty
    assert set(found.newly_satisfiable) == was_empty - is_empty
    assert set(found.gained) == {pair for pair in new - old if pair.sub not in was_empty | is_empty}
    assert set(found.lost) == {pair for pair in old - new if pair.sub not in was_empty | is_empty}


@pytest.mark.parametrize("classifies", [True, False])
def test_a_move_can_break_a_class_far_below_it_through_a_universal_restriction(classifies, monkeypatch):
    if not classifies:
        monkeypatch.setattr("axiomlens.logic.taxonomy.MAX_REASONER_AXIOMS", 0)
    premises = Ontology.of(
        chain(50)
        + axioms("""
            SubClassOf(:C0 ObjectSomeValuesFrom(:eats :Meat))
            SubClassOf(:Herbivore ObjectAllValuesFrom(:eats :Plant))
            DisjointClasses(:Meat :Plant)
        """)
    )
    move = [axiom("SubClassOf(:C50 :Herbivore)")]
    found = impact(premises, move, [])
    assert found.newly_unsatisfiable == [cls("C0")]
    assert found.outside == [axiom("SubClassOf(:Herbivore ObjectAllValuesFrom(:eats :Plant))")]
    assert breaks(premises, move, [])
    assert not breaks(premises, [axiom("SubClassOf(:C50 :Plant)")], [])


def test_a_change_that_makes_the_ontology_inconsistent():
    premises = ontology(
        "FunctionalObjectProperty(:r)\nObjectPropertyAssertion(:r :a :b)\nDifferentIndividuals(:b :c)"
    )
    found = impact(premises, [axiom("ObjectPropertyAssertion(:r :a :c)")], [])
    assert (found.consistent_before, found.consistent_after, found.breaks) == (True, False, True)


def test_a_check_without_time_is_a_failure():
    assert "time" in impact(Ontology.of(chain(3)), [axiom("SubClassOf(:C3 :D)")], [], seconds=0).failure
