import numpy as np
import pytest

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.loading import load
from axiomlens.owl.model.signature import signature
from axiomlens.search.axioms.answers import WEAK
from axiomlens.search.concepts import matching
from axiomlens.search.concepts.ranker import WEIGHTS
from axiomlens_evals.alignment.definitions import (
    defined_classes,
    definition_benchmark,
    keeping,
    without_definitions,
)
from axiomlens_evals.alignment.metrics import axiom_scores
from axiomlens_evals.alignment.systems import rankings
from tests.search.searching import answer, ontology_of
from tests.served import COAST


@pytest.fixture(scope="module")
def coast():
    return load(COAST)


@pytest.fixture(scope="module")
def envo(data):
    return load(data / "envo/envo-2025-10-20.obo.gz")


def subjects(ontology, text, k=5, **options):
    hits = answer(ontology, text, k, **options).hits
    return [ontology.vocabulary.label(home_iri(hit.axiom) or "none") for hit in hits]


def reached(ontology, text, k=10):
    hits = answer(ontology, text, k).hits
    return {ontology.vocabulary.label(entity.iri) for hit in hits for entity in signature(hit.axiom)}


@pytest.mark.parametrize("semantic", [True, False])
@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("reef", "reef"),
        ("Coral Reefs", "coral reef"),
        ("mangal", "mangrove forest"),
        ("What is an estuary?", "estuary"),
        ("mouth of the river", "estuary"),
        ("mangorve forest", "mangrove forest"),
        ("surrounds", "surrounds"),
        ("a pillar of rock that stands offshore", "sea stack"),
    ],
)
def test_the_concept_meant_comes_first(coast, text, label, semantic):
    assert subjects(coast, text, semantic=semantic)[0] == label


@pytest.mark.parametrize(("text", "name"), [("boulders and granite", "Rock"), ("large brown algae", "Kelp")])
def test_a_description_needs_no_shared_word(coast, text, name):
    assert next(iter(answer(coast, text).concepts)).iri.endswith(f"#{name}")


def test_own_axioms_come_before_those_of_children_unless_kinds_are_asked_for(coast):
    assert subjects(coast, "reef", 2) == ["reef", "reef"]
    assert set(subjects(coast, "kinds of reef", 3)) == {"coral reef", "atoll", "oyster reef"}


def test_a_property_before_a_name_asks_for_its_holders(coast):
    assert set(subjects(coast, "What is part of the sea?", 2)) == {"reef", "kelp forest"}


def test_each_concept_of_a_page_is_represented(coast):
    filler = "The survey team met on Monday and went through the budget for the coming year. " * 30
    page = f"We began at the atoll. {filler} Cordgrass was everywhere. {filler} We ended on a sea stack."
    assert {"atoll", "cordgrass", "sea stack"} <= reached(coast, page, 4)


def test_each_of_several_descriptions_is_represented(coast):
    text = (
        "Wind heaps sand into ridges behind the shore. Large brown seaweeds grow in stands under cool water. "
        "A narrow tongue of gravel grows out into open water."
    )
    assert {"dune", "kelp forest", "spit"} <= reached(coast, text)


@pytest.mark.parametrize("semantic", [True, False])
@pytest.mark.parametrize("text", ["The central bank raised interest rates again.", "violin concerto", "?!"])
def test_unrelated_text_is_weak(coast, text, semantic):
    assert answer(coast, text, 5, semantic).is_weak


def test_scores_fall_and_a_longer_list_starts_with_the_shorter(coast):
    short, long = (answer(coast, "a ring of coral around a lagoon", k).hits for k in (5, 40))
    scores = [hit.score for hit in long]
    assert scores == sorted(scores, reverse=True) and WEAK < scores[0] <= 1
    assert [hit.axiom for hit in long[:5]] == [hit.axiom for hit in short]
    assert len({hit.axiom for hit in long}) == 40


def test_why_says_what_matched(coast):
    assert answer(coast, "bluff", 1).hits[0].why == "the text names 'sea cliff' by its synonym \"bluff\""
    assert '"pillar"' in answer(coast, "an offshore pillar", 1).hits[0].why


def test_stripped_definitions_find_their_axioms_better_than_sentence_cosines_do(coast):
    benchmark = definition_benchmark("coast", coast)
    texts = [case.text for case in benchmark.cases]

    def mrr(system):
        found = rankings(system, benchmark.ontology, texts, None, str)
        return np.mean(
            [axiom_scores(r, case.gold)["MRR"] for r, case in zip(found, benchmark.cases, strict=True)]
        )

    assert mrr("best") > mrr("sbert")


def test_individuals_and_their_values_are_found():
    ontology = ontology_of(
        "ClassAssertion(:Lighthouse :Fastnet) ClassAssertion(:Lighthouse :Eddystone) "
        'DataPropertyAssertion(:keeper :Eddystone "Henry Hall")'
    )
    assert subjects(ontology, "Fastnet")[0] == "fastnet"
    assert isinstance(answer(ontology, "Henry Hall", 1).hits[0].axiom, m.DataPropertyAssertion)


def test_obsolete_classes_are_not_offered():
    ontology = ontology_of(
        'SubClassOf(:Brook :Stream) SubClassOf(:Creek :Stream) AnnotationAssertion(owl:deprecated :Brook "true")'
    )
    assert subjects(ontology, "brook") == ["creek"]


def test_a_concept_without_axioms_is_named_in_a_note():
    hits, *_, notes = answer(ontology_of("Declaration(Class(:Fjord)) SubClassOf(:Creek :Stream)"), "fjord", 5)
    assert "'fjord'" in notes[0] and all(hit.score < 0.5 for hit in hits)


@pytest.mark.parametrize("body", ["", "Declaration(Class(:A))", "SubClassOf(owl:Thing owl:Nothing)"])
def test_an_ontology_with_nothing_to_find(body):
    assert answer(ontology_of(body), "anything", 5).hits == []


def test_words_alone_need_no_encoder(monkeypatch):
    monkeypatch.setattr(matching, "word_encoder", None)
    assert subjects(load(COAST), "lagoon", semantic=False)[0] == "lagoon"


def test_the_weights_are_plain_arrays():
    with np.load(WEIGHTS, allow_pickle=False) as arrays:
        assert {arrays[name].dtype.kind for name in arrays} == {"f", "U"}


@pytest.mark.parametrize("text", ["air temperature sensor", "a sensor for the temperature of air"])
def test_a_punned_class_shows_its_own_axioms_before_the_facts_about_it(text):
    punned = ontology_of("""
        ClassAssertion(:Shape :AirTemperatureSensor) ObjectPropertyAssertion(:tag :AirTemperatureSensor :air)
        SubClassOf(:AirTemperatureSensor :Device) SubClassOf(:Valve :Device) ClassAssertion(:Shape :Valve)
    """)
    first, *facts = (type(hit.axiom) for hit in answer(punned, text, 3).hits)
    assert (first, set(facts)) == (m.SubClassOf, {m.ClassAssertion, m.ObjectPropertyAssertion})


@pytest.mark.parametrize(
    ("text", "label"),
    [("photo of remote bedrock", "bedrock"), ("samples taken from a polyhouse", "polyhouse")],
)
def test_a_remark_is_about_what_it_names_though_a_definition_has_its_other_words(envo, text, label):
    assert next(iter(answer(envo, text).concepts)) == envo.vocabulary.resolve(label)


def test_the_words_of_one_name_are_no_claim(envo):
    hits, *_, notes = answer(envo, "photo of a remote desert planet", 1)
    assert (notes, home_iri(hits[0].axiom)) == ([], envo.vocabulary.resolve("desert planet").iri)


def test_a_class_without_a_definition_is_found_among_classes_that_have_one(envo):
    classes = [cls for cls in defined_classes(envo)[500:] if len(envo.vocabulary.label(cls.iri).split()) < 3][
        :40
    ]
    iris, prose = {cls.iri for cls in classes}, envo.vocabulary.properties.definitions
    partly = keeping(
        envo,
        lambda a: not (type(a) is m.AnnotationAssertion and a.subject in iris and a.property.iri in prose),
    )

    def found(ontology):
        tops = (
            next(iter(answer(ontology, envo.vocabulary.definitions[cls.iri]).concepts)) for cls in classes
        )
        return sum(top == cls for top, cls in zip(tops, classes, strict=True))

    assert found(partly) > 0.5 * found(without_definitions(envo))
