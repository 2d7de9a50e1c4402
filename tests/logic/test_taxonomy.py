import random

import pytest

from axiomlens.logic.classification import classify
from axiomlens.logic.pruning import worth_classifying
from axiomlens.logic.queries import inferred_parents, query
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from tests.logic.support import ENDLESS, chain, cls, expression, names, ontology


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
    assert found.complete


def test_a_classification_says_when_there_may_be_more():
    found = classify(ontology(ENDLESS))
    assert (found.unsatisfiable, found.complete) == ([], False)
    assert "beyond OWL 2 EL" in found.reason


def test_the_tableau_and_hermit_agree_on_koala(data, hermit):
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


def affirming(draw):
    """A small terminology that denies nothing, with a few loops, general axioms and second axioms."""

    def part(top, depth=2):
        kind = draw.random()
        if kind < 0.5 or not depth:
            return draw.choice([f":C{draw.randrange(top)}"] * 20 + ["owl:Thing"])
        if kind < 0.75:
            return f"ObjectSomeValuesFrom(:{draw.choice('rs')} {part(top, depth - 1)})"
        return f"ObjectIntersectionOf({part(top, depth - 1)} {part(top, depth - 1)})"

    kinds = ["SubClassOf", "EquivalentClasses"]
    lines = [f"{draw.choice(kinds)}(:C{n} {part(n)})" for n in range(2, 12)]
    lines += [f"{draw.choice(kinds)}({part(12, 1)} {part(12)})" for _ in range(draw.randrange(3))]
    others = [f"ObjectPropertyDomain(:r {part(12)})", f"ObjectPropertyRange(:s {part(12)})"]
    others += ["SubObjectPropertyOf(:r :s)", "TransitiveObjectProperty(:s)"]
    return "\n".join(lines + draw.sample(others, draw.randrange(3)))


def test_pruning_loses_no_equivalence(monkeypatch):
    texts = [affirming(random.Random(seed)) for seed in range(400)]
    pruned = [classify(ontology(text)).equivalences for text in texts]
    kept = sum(len(worth_classifying(ontology(text))[0]) for text in texts)
    assert sum(map(bool, pruned)) > 200
    assert kept < 0.8 * 12 * len(texts)
    monkeypatch.setattr(
        "axiomlens.logic.classification.worth_classifying",
        lambda whole: (whole.classes, whole.logical_axioms),
    )
    assert [classify(ontology(text)).equivalences for text in texts] == pruned


def test_depth_and_loops_are_no_obstacle():
    deep = Ontology.of([*chain(3000), m.SubClassOf(cls("C12"), cls("C10"))])
    assert list(map(names, classify(deep).equivalences)) == [["C10", "C11", "C12"]]
    assert names(inferred_parents(deep, cls("C9")).parents) == ["C10", "C11", "C12"]
    found = query(deep, cls("C3000"))
    assert (names(found.direct_subclasses), len(found.subclasses)) == (["C2999"], 3000)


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
