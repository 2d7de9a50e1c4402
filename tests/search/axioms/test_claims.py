import pytest

from axiomlens.owl.formats.manchester.typed_text import parse_axiom
from axiomlens.owl.loading import load
from tests.search.searching import answer
from tests.served import COAST


@pytest.fixture(scope="module")
def coast():
    return load(COAST)


def axioms(ontology, *texts):
    return [parse_axiom(text, ontology) for text in texts]


@pytest.mark.parametrize("semantic", [True, False])
@pytest.mark.parametrize(
    "text",
    [
        "Every dune is a landform.",
        "Are sand hills landforms?",
        "Landforms include dunes",
        "I wonder why anyone would file a dune under landform. Do you know?",
    ],
)
def test_a_claim_gets_its_proof_first_in_reading_order(coast, text, semantic):
    hits, *_, notes = answer(coast, text, 5, semantic)
    proof = axioms(coast, "dune SubClassOf 'coastal landform'", "'coastal landform' SubClassOf landform")
    assert [hit.axiom for hit in hits[:2]] == proof
    assert notes == ["The ontology entails: Every dune is a landform."]
    assert hits[0].why.startswith("step 1 of 2") and len(hits) == 5


def test_a_part_is_proved_through_its_parents(coast):
    hits = answer(coast, "Does the ocean contain atolls?", 2).hits
    assert [hit.axiom for hit in hits] == axioms(
        coast, "atoll SubClassOf reef", "reef SubClassOf 'part of' some sea"
    )


def test_a_claim_that_needs_a_logical_definition(coast):
    hits = answer(coast, "Is an atoll a coral reef?", 3).hits
    assert {hit.axiom for hit in hits} == set(
        axioms(
            coast,
            "atoll SubClassOf reef",
            "atoll SubClassOf 'built by' some 'stony coral'",
            "'coral reef' EquivalentTo reef and 'built by' some 'stony coral'",
        )
    )


def test_a_name_may_lack_its_last_word_only_in_a_bare_claim(coast):
    assert answer(coast, "Is a mangrove a habitat?", 1).notes == [
        "The ontology states: Every mangrove forest is a habitat."
    ]
    assert answer(coast, "Which habitats suffer from salt?", 1).notes == []


def test_a_claim_the_wrong_way_round_is_told_what_holds(coast):
    assert answer(coast, "Is every landform a dune?", 2).notes == [
        "The ontology entails: Every dune is a landform."
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Is an oyster reef a coral reef?",  # An oyster reef is a reef, but that is not what is asked.
        "Is a dune a habitat?",
        "fringing reef",
        "A reef that is a ring-shaped landform",
    ],
)
def test_nothing_is_proved_that_was_not_claimed_or_does_not_hold(coast, text):
    hits, *_, notes = answer(coast, text, 5)
    assert not any("entails" in note for note in notes) and not any("proof" in hit.why for hit in hits)


@pytest.mark.parametrize(
    ("text", "proof"),
    [
        ("Is a capital a place?", ["capital SubClassOf city", "city SubClassOf place"]),
        ("Is Lima a place?", ["Lima Type capital", "capital SubClassOf city", "city SubClassOf place"]),
        ("Is Lima part of America?", ["Lima partOf Peru", "Peru partOf Andes", "Andes partOf America"]),
    ],
)
def test_claims_beside_and_about_individuals(tmp_path, text, proof):
    (path := tmp_path / "places.ofn").write_text("""
        Prefix(:=<http://example.org/>) Ontology(SubClassOf(:capital :city) SubClassOf(:city :place)
        ClassAssertion(:capital :Lima) TransitiveObjectProperty(:partOf) ObjectPropertyAssertion(:partOf :Lima :Peru)
        ObjectPropertyAssertion(:partOf :Peru :Andes) ObjectPropertyAssertion(:partOf :Andes :America))
    """)
    places = load(path)
    hits = answer(places, text, 5).hits
    assert {hit.axiom for hit in hits if hit.score == 1} >= set(axioms(places, *proof))


def test_a_question_on_another_relation_gets_no_note_about_kinds(coast):
    assert answer(coast, "Which habitats are flooded by the tide?", 3).notes == []
