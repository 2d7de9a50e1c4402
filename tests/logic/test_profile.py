import random

import pytest

from axiomlens.logic.profile import violations
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.conformance import w3c
from axiomlens_evals.safety.drawn import EX
from axiomlens_evals.safety.judge import declared
from tests.logic.support import axioms, shown


def rules(statements):
    return {each.rule for each in violations(Ontology.of(statements))}


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("non_simple_property", "TransitiveObjectProperty(:r)\nSubObjectPropertyOf(:r ObjectInverseOf(:s))\n"
         "SubClassOf(:A ObjectMaxCardinality(1 :s))"),
        ("irregular_chain", "SubObjectPropertyOf(ObjectPropertyChain(:r :s) :t)\n"
         "SubObjectPropertyOf(ObjectPropertyChain(:t :s) :r)"),
        ("illegal_punning", 'ObjectPropertyDomain(:p :A)\nDataPropertyAssertion(:p :a "x")'),
        ("reserved_vocabulary", "SubClassOf(:A rdfs:Class)"),
        ("undefined_datatype", "DataPropertyRange(:d xsd:date)"),
        ("datatype_definition", "DatatypeDefinition(:T DataComplementOf(:U))\nDatatypeDefinition(:U :T)"),
        ("ill_typed_literal", 'DataPropertyAssertion(:d :a "x"^^xsd:integer)'),
        ("anonymous_individual", "ObjectPropertyAssertion(:r _:x _:y)\nObjectPropertyAssertion(:s _:y _:x)"),
        ("anonymous_individual", "SubClassOf(:A ObjectHasValue(:r _:x))"),
        ("top_data_property", "DataPropertyDomain(owl:topDataProperty :A)"),
    ],
)  # fmt: skip
def test_each_restriction_of_the_specification(rule, text):
    assert rules(declared(axioms(text))) == {rule}


def test_a_time_that_python_cannot_hold_is_not_ill_typed():
    times = ("2024-05-01T10:00:00.1234567Z", "-0044-03-15T12:00:00", "2024-05-01T24:00:00")
    assert (
        rules(declared(axioms("\n".join(f'DataPropertyAssertion(:d :a "{t}"^^xsd:dateTime)' for t in times))))
        == set()
    )


def test_classes_and_properties_need_declarations_and_individuals_do_not():
    (found,) = violations(Ontology.of(axioms("ClassAssertion(:Kiln :a)")))
    assert (found.rule, found.message) == (
        "undeclared_entity",
        "'kiln' is used as a class, but is not declared as one",
    )


def test_random_property_axioms_are_judged_as_by_the_owl_api(judge):
    properties, outcomes = [m.ObjectProperty(EX + name) for name in "pqrs"], []
    chance = random.Random(0)

    def prop():
        return (
            m.ObjectInverseOf(chance.choice(properties))
            if chance.random() < 0.15
            else chance.choice(properties)
        )

    makers = [
        lambda: m.SubObjectPropertyOf(prop(), prop()),
        lambda: m.SubObjectPropertyOf(m.ObjectPropertyChain((prop(), prop())), chance.choice(properties)),
        lambda: m.TransitiveObjectProperty(prop()),
        lambda: m.FunctionalObjectProperty(prop()),
        lambda: m.InverseObjectProperties(frozenset(chance.sample(properties, 2))),
        lambda: m.SymmetricObjectProperty(prop()),
    ]
    for _ in range(400):
        statements = declared(chance.choice(makers)() for _ in range(4))
        outcomes.append(bool(rules(statements)))
        assert outcomes[-1] == bool(judge.violations(statements)), shown(statements)
    assert 80 < sum(outcomes) < 320


def test_the_w3c_cases_in_owl_2_dl_break_no_restriction_but_for_declarations(data):
    found = {case.identifier: rules(w3c.premise(case).statements()) for case in w3c.applicable(data)}
    assert len(found) > 250
    assert set().union(*found.values()) <= {"undeclared_entity"}


@pytest.mark.parametrize(
    ("kind", "broken"),
    [("Transitive", []), ("Symmetric", []), ("InverseFunctional", []), ("Reflexive", ["undeclared_entity"])],
)
def test_the_types_of_table_6_declare_an_object_property(tmp_path, kind, broken):
    path = tmp_path / "a.ttl"
    path.write_text(f"<http://x.org/r> a <http://www.w3.org/2002/07/owl#{kind}Property> .")
    assert [each.rule for each in violations(load(path))] == broken
