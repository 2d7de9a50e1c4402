import re

import pytest
from hypothesis import given

from axiomlens.language.english import article
from axiomlens.language.verbalizer import verbalizer
from axiomlens.owl import model as m
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from tests.owl import strategies

PREFIXES = {"": "http://example.org/o#"}


def say(text, *context):
    axiom, *others = (parse_statement(each, PREFIXES) for each in (text, *context))
    return verbalizer(Ontology.of([axiom, *others])).sentence(axiom)


@pytest.mark.parametrize(
    ("axiom", "sentence"),
    [
        ("SubClassOf(:Atoll :Island)", "Every atoll is an island."),
        ("EquivalentClasses(:Human :Person)", "A human is defined as a person."),
        ("ObjectPropertyDomain(:eats :Animal)", 'Animal is the domain of the property "eats".'),
        (
            "SubClassOf(ObjectSomeValuesFrom(:eats owl:Thing) :Animal)",
            'Animal is the domain of the property "eats".',
        ),
        ("ObjectPropertyRange(:eats :Food)", 'Food is the range of the property "eats".'),
        (
            "SubClassOf(owl:Thing ObjectAllValuesFrom(:eats :Food))",
            'Food is the range of the property "eats".',
        ),
        ("DisjointClasses(:Animal :Plant)", "Animal and plant are disjoint."),
        ("SubClassOf(ObjectIntersectionOf(:Animal :Plant) owl:Nothing)", "Animal and plant are disjoint."),
    ],
)
def test_table_1_of_the_paper(axiom, sentence):
    assert say(axiom) == sentence


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("ObjectSomeValuesFrom(:part_of :Ocean)", "is part of an ocean"),
        ("ObjectSomeValuesFrom(:hasPart :Crest)", "has a crest as a part"),
        ("ObjectSomeValuesFrom(:locatedIn :Uterus)", "is located in a uterus"),
        ("ObjectSomeValuesFrom(:memberOf :Chain)", "is a member of a chain"),
        ("ObjectSomeValuesFrom(:negativelyRegulates :Flood)", "negatively regulates a flood"),
        ("ObjectSomeValuesFrom(:author :Person)", "has a person as an author"),
        ("ObjectSomeValuesFrom(:madeOf :Sand)", "is made of sand"),
        ("ObjectSomeValuesFrom(obo:BFO_0000050 :Ocean)", "is part of an ocean"),
        ("ObjectSomeValuesFrom(obo:XY_0000007 :Ocean)", "is linked by XY:0000007 to an ocean"),
        ("ObjectSomeValuesFrom(ObjectInverseOf(:eats) :Eel)", "is something that an eel eats"),
        ("ObjectAllValuesFrom(:shelters :BodyOfWater)", "shelters only bodies of water"),
        ("ObjectMinCardinality(2 :hasPart :Crest)", "has at least 2 parts that are crests"),
        ("ObjectMaxCardinality(1 :touches)", "touches at most 1 thing"),
        ("ObjectHasValue(:locatedIn :NewZealand)", "is located in New Zealand"),
        ("ObjectSomeValuesFrom(:characteristicOf :Ocean)", "is a characteristic of an ocean"),
        ("ObjectSomeValuesFrom(:isHabitatOf :Eel)", "is a habitat of an eel"),
        ("ObjectSomeValuesFrom(:isTypicalOf :Ocean)", "is typical of an ocean"),
        ("ObjectSomeValuesFrom(:capableOfRegulating :Flood)", "is capable of regulating a flood"),
        ("ObjectSomeValuesFrom(:hasNotCompleted :Phase)", "has not completed a phase"),
        ("ObjectSomeValuesFrom(:lessThanOrEqual :Bay)", 'is linked by "less than or equal" to a bay'),
        ("ObjectSomeValuesFrom(:touches :Seabed)", "touches a seabed"),
        ("ObjectAllValuesFrom(:traps :Sand)", "traps only sand"),
        ("ObjectAllValuesFrom(:madeFromMineral :Calcite)", "is made from no mineral other than calcites"),
        ("ObjectMinCardinality(2 :occupiesRegion)", "occupies at least 2 regions"),
        ("ObjectHasSelf(:supports)", "supports itself"),
        ("ObjectComplementOf(:Island)", "is not an island"),
        ("ObjectComplementOf(ObjectSomeValuesFrom(:touches :Shore))", "touches no shore"),
        ("ObjectUnionOf(:Atoll :Bank)", "is either an atoll or a bank"),
        ('DataHasValue(:depth "3"^^xsd:integer)', "has depth 3"),
        (
            "DataSomeValuesFrom(:hasAge DatatypeRestriction(xsd:integer"
            ' xsd:maxExclusive "9"^^xsd:integer xsd:minInclusive "2"^^xsd:integer))',
            "has an age that is an integer of at least 2 and below 9",
        ),
    ],
)
def test_class_expressions(expression, words):
    assert say(f"SubClassOf(:Reef {expression})") == f"Every reef {words}."


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("R12 has preferred buoy", "has a mast as a preferred buoy"),
        ("R7i was sighted from", "was sighted from a mast"),
        ("R9 by captain", 'is linked by "R9 by captain" to a mast'),
        ("R3 moved to", 'is linked by "R3 moved to" to a mast'),
        ("may-be-lashed-to", "may be lashed to a mast"),
        ("is active on", "is active on a mast"),
        ("has course involving", 'is linked by "has course involving" to a mast'),
        ("has-rigging", "has a mast as a rigging"),
        ("has port of call", "has a mast as a port of call"),
        ("has basis in", "has a basis in a mast"),
        ("results in collapse of", "results in the collapse of a mast"),
        ("carries fitting", 'carries the fitting "mast"'),
        ("carries mast", "carries a mast"),
        ("upwind of, light breeze", 'is linked by "upwind of, light breeze" to a mast'),
        ("signals to via flag", 'is linked by "signals to via flag" to a mast'),
        ("nautical relation", 'is linked by "nautical relation" to a mast'),
        ("taller", 'is linked by "taller" to a mast'),
        ("hasSIMeasuredHeight", "has a mast as an SI measured height"),
    ],
)
def test_a_label_that_fits_no_pattern_is_quoted(label, words):
    labelled = f'AnnotationAssertion(rdfs:label :p1 "{label}")'
    assert say("SubClassOf(:Ship ObjectSomeValuesFrom(:p1 :Mast))", labelled) == f"Every ship {words}."


@pytest.mark.parametrize(
    ("axiom", "sentence"),
    [
        ("SubClassOf(:SonarEvidence :Evidence)", "All sonar evidence is evidence."),
        ("SubClassOf(:HarbourBylaws :Rule)", "Every instance of harbour bylaws is a rule."),
        ("SubClassOf(:PerSecond :Unit)", 'Every instance of "per second" is a unit.'),
        (
            "SubObjectPropertyOf(ObjectPropertyChain(:tows ObjectInverseOf(:isClassifiedBy)) :follows)",
            "If X tows Y and Z is classified by Y, then X follows Z.",
        ),
        ("ClassAssertion(:Ship _:x)", "An unnamed individual is a ship."),
        ("ClassAssertion(:Ship :Ship)", "The individual Ship is an instance of the class of the same name."),
        (
            'DataPropertyAssertion(:isMoored :Argo "true"^^xsd:boolean)',
            'Argo has the "is moored" value true.',
        ),
        ("InverseObjectProperties(:faces :faces)", 'The property "faces" is its own inverse.'),
        ("SameIndividual(<a:/Argo> <b:/Argo>)", "Argo (a:/Argo) and Argo (b:/Argo) are the same individual."),
        (
            "SubClassOf(<a:/Hull> ObjectSomeValuesFrom(:partOf <b:/Hull>))",
            "Every hull (a:/Hull) is part of a hull (b:/Hull).",
        ),
        (
            "SubClassOf(:Tide ObjectAllValuesFrom(ObjectInverseOf(:actsOnBody) :Moon))",
            'Every tide is linked by "inverse of acts on body" to only moons.',
        ),
    ],
)
def test_plain_and_true_sentences(axiom, sentence):
    assert say(axiom) == sentence


def test_a_union_as_a_domain_is_no_choice_of_domains():
    assert say("ObjectPropertyDomain(:eats ObjectUnionOf(:Eel :Seal))") == (
        'Everything in the domain of the property "eats" is either an eel or a seal.'
    )


def test_two_entities_of_one_name_are_told_apart():
    one, two = "http://a.org/o#Wine", "http://b.org/o#Wine"
    assert say(f"SubClassOf(<{one}> <{two}>)") == f"Every wine ({one}) is a wine ({two})."
    assert (
        say(f"EquivalentClasses(<{one}> <{two}>)")
        == f"The classes wine ({one}) and wine ({two}) are equivalent."
    )


def test_nesting_is_unambiguous():
    inner = "ObjectSomeValuesFrom(:eats ObjectIntersectionOf(:Eel ObjectSomeValuesFrom(:fears :Shark) {}))"
    other = "ObjectSomeValuesFrom(:hunts :Crab)"
    assert say(f"SubClassOf(:Seal {inner.format(other)})") == (
        "Every seal eats (an eel that fears a shark and hunts a crab)."
    )
    assert say(f"SubClassOf(:Seal ObjectIntersectionOf({inner.format('')} {other}))") == (
        "Every seal eats (an eel that fears a shark) and hunts a crab."
    )


@pytest.mark.parametrize(
    "noun", ["hour", "mRNA", "MHC complex", "X-ray", "8-cell stage", "ulcer", "unknown", "eye"]
)
def test_an(noun):
    assert article(noun) == "an"


@pytest.mark.parametrize(
    "noun", ["ureter", "eukaryote", "one-way valve", "DNA repair", "T cell", "unit", "heart"]
)
def test_a(noun):
    assert article(noun) == "a"


def test_a_local_name_with_a_colon_gives_plain_words():
    assert say("SubClassOf(<http://x.org/f#GeoFault:relay> :Zone)") == "Every relay is a zone."


@pytest.mark.parametrize("order", [1, -1])
def test_the_preferred_language_wins_in_any_order(order, monkeypatch):
    labels = [
        f'AnnotationAssertion(rdfs:label :C1 "{text}"@{tag})'
        for text, tag in [("Riff", "de"), ("reef", "en-GB")]
    ]
    assert say("SubClassOf(:C1 :Ridge)", *labels[::order]) == "Every reef is a ridge."
    monkeypatch.setenv("AXIOMLENS_LANGUAGE", "de")
    assert say("SubClassOf(:C1 :Ridge)", *labels[::order]) == "Every Riff is a ridge."


@given(strategies.axioms)
def test_no_entity_is_left_out(axiom):
    entities = [e for e in signature(axiom) if not is_builtin(e.iri)]
    labels = {iri: f"w{place}q" for place, iri in enumerate(sorted({e.iri for e in entities}))}
    label = m.AnnotationProperty("http://www.w3.org/2000/01/rdf-schema#label")
    notes = [m.AnnotationAssertion(label, iri, m.Literal(text)) for iri, text in labels.items()]
    sentence = verbalizer(Ontology.of([axiom, *notes])).sentence(axiom)
    assert set(labels.values()) <= set(re.findall(r"w\d+q", sentence.lower()))
