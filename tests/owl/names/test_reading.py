"""Definitions, names, identifiers and retirement, under whatever properties an ontology has for them."""

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from tests.owl.names.samples import BOATS, K, boats, turtle

TEXT = '"A {name} carries people on water."'


@pytest.mark.parametrize(
    ("each", "context"),
    [
        (f":P9 {TEXT}", ':P9 a owl:AnnotationProperty ; rdfs:label "DEFINITION" .'),
        (f":P9 {TEXT}", ':P9 a owl:AnnotationProperty ; skos:prefLabel "elucidation" .'),
        (f":P9 {TEXT}", ":P9 rdfs:subPropertyOf :P8 . :P8 rdfs:subPropertyOf skos:definition ."),
        (f':P9 {TEXT} ; :P7 "short"', ""),
        (f':naturalLanguageDefinition {TEXT} ; :firstOrderLogicDefinition "{{id}}(x) if B(x) and C(x)"', ""),
        (f'dct:description {TEXT} ; rdfs:comment "To be checked by someone."', ""),
        (f'skos:scopeNote {TEXT} ; skos:example "The {{name}} in our harbour is one."', ""),
        (f"rdfs:isDefinedBy {TEXT}", ""),
        (f'skos:definition [ rdf:value {TEXT} ; dct:source "a book" ]', ""),
        (f"dct:description [ :nodeLiteral {TEXT} ]", ""),
        ("oio:hasDefinition :D{id} . :D{id} rdfs:label " + TEXT, ""),
        (f":definition {TEXT}", ":definition a owl:DatatypeProperty ."),
    ],
)  # fmt: skip
def test_definitions_under_any_property(tmp_path, each, context):
    vocabulary = turtle(tmp_path, boats(each) + context).vocabulary
    assert {key: vocabulary.definition(K + key) for key in BOATS} == {
        key: f"A {name} carries people on water." for key, name in BOATS.items()
    }


@pytest.mark.parametrize("prop", [":editorNote", "skos:example", ":definitionSource", "skos:historyNote"])
def test_remarks_are_no_definitions(tmp_path, prop):
    assert turtle(tmp_path, boats(f"{prop} {TEXT}")).vocabulary.definitions == {}


@pytest.mark.parametrize("value", ['"54.01056:85.98264"', '"C3 H2 O1"', '"ETD = -H1 : H1"', "18.5"])
def test_figures_under_a_name_that_ends_in_definition_are_none(tmp_path, value):
    body = boats(f":stubDefinition {value}") + ':B1 skos:definition "1 of 2" .'
    assert turtle(tmp_path, body).vocabulary.definitions == {K + "B1": "1 of 2"}


def test_each_namespace_keeps_its_own_way_to_define(tmp_path):
    imported = "".join(f'other:C{n} a owl:Class ; rdfs:comment "Outside thing {n}." .' for n in range(9))
    body = boats(f"skos:definition {TEXT}") + imported + ':B5 a owl:Class ; rdfs:comment "To do." .'
    vocabulary = turtle(tmp_path, body).vocabulary
    assert vocabulary.definition("http://elsewhere.org/o#C1") == "Outside thing 1."
    assert vocabulary.definition(K + "B5") is None


@pytest.mark.parametrize(
    "label",
    [
        ':Preferred_Name "{name}"',
        'dct:title "{name}"',
        ':P1 "{name}"',
        'xl:prefLabel [ xl:literalForm "{name}"@en ]',
    ],
)
def test_labels_under_any_property(tmp_path, label):
    vocabulary = turtle(tmp_path, boats(':size "big"', label)).vocabulary
    assert {key: vocabulary.label(K + key) for key in BOATS} == BOATS


def test_synonyms_have_the_scope_of_their_property_or_its_superproperty(tmp_path):
    body = """:B1 :FULL_SYN "craft" ; :narrowSynonym "skiff" ; :P5 "vessel" .
    :P5 a owl:AnnotationProperty ; rdfs:subPropertyOf oio:hasBroadSynonym ."""
    names = turtle(tmp_path, boats(':size "big"') + body).vocabulary.names(K + "B1")
    assert dict(names) == {"boat": "label", "craft": "exact", "skiff": "narrow", "vessel": "broad"}


@pytest.mark.parametrize(
    "retired",
    [
        ":Old rdfs:subClassOf oio:ObsoleteClass .",
        ":Old rdfs:subClassOf owl:DeprecatedClass .",
        ":Old a owl:DeprecatedClass .",
        ':Old rdfs:subClassOf :R1 . :R1 rdfs:subClassOf :R2 . :R2 rdfs:label "Retired Concept" .',
        ':Old :term_status "archaic" . :B1 :term_status "stable" .',
        ':Old :P310 "Retired_Concept" . :P310 rdfs:label "Concept_Status" .',
        ":Old :status other:Deprecated .",
        ":Old :isObsolete true . :B1 :isObsolete false .",
        ":Old :supersededBy :B2 .",
        ':Old rdfs:label "coracle (DEPRECATED)" ; rdfs:subClassOf :B1 .',
        ':Old rdfs:label "obsolete coracle" .',
    ],
)
def test_every_usual_way_to_retire_a_class(tmp_path, retired):
    ontology = turtle(tmp_path, boats(':size "big"') + ":Old a owl:Class . " + retired)
    assert {cls.iri for cls in ontology.live_classes} == {K + key for key in BOATS}


@pytest.mark.parametrize(
    "live",
    [
        ':Kept rdfs:label "obsolete equipment" ; rdfs:subClassOf :B1 .',
        ":Kept rdfs:subClassOf :Retired . :Retired rdfs:subClassOf :Person .",
        ":Kept rdfs:subClassOf :Old . :Old owl:deprecated true .",
        ":Kept dct:isReplacedBy :B1 . :Old owl:deprecated true ; dct:isReplacedBy :B1 .",
    ],
)
def test_what_only_looks_retired_is_live(tmp_path, live):
    ontology = turtle(tmp_path, boats(':size "big"') + ":Kept a owl:Class . " + live)
    assert m.Class(K + "Kept") in ontology.live_classes


def test_an_equivalent_replaces_a_retired_class(tmp_path):
    body = boats(':size "big"') + ":Old a owl:Class ; owl:deprecated true ; owl:equivalentClass :B2 ."
    assert turtle(tmp_path, body).vocabulary.replacements(K + "Old") == [K + "B2"]


def test_a_move_under_the_retirement_class_shows_in_the_next_snapshot(tmp_path):
    ontology = turtle(tmp_path, boats(':size "big"') + ":Old rdfs:subClassOf oio:ObsoleteClass .")
    [holder] = ontology.vocabulary.obsolescence.holders
    assert K + "B4" in ontology.changed(add=[m.SubClassOf(m.Class(K + "B4"), holder)]).vocabulary.obsolete


IDENTIFIED = """:B2 skos:notation "7.41" ; oio:hasDbXref "SHIP:0004711" ; :hull-id "H-22" ; :P3 "K0815" ;
    :wikidataReference <https://www.wikidata.org/wiki/Q170483> ; skos:exactMatch other:Sailer .
:hull-id a owl:DatatypeProperty ."""


@pytest.mark.parametrize(
    "text",
    ["b2", "7.41", "h-22", "K0815", "ship:0004711", "SHIP_0004711", "0004711", "Q170483", "other:Sailer"],
)
def test_any_identifier_finds_its_entity(tmp_path, text):
    vocabulary = turtle(tmp_path, boats(':size "big"') + IDENTIFIED).vocabulary
    assert (
        vocabulary.find(text, m.Class) == vocabulary.lookup.identified(text, m.Class) == [m.Class(K + "B2")]
    )


def test_exact_case_wins_where_case_tells_names_apart(tmp_path):
    body = """:Mega a owl:Class ; skos:altLabel "MN" . :Milli a owl:Class ; skos:altLabel "mN" .
    :U3 a owl:Class ; rdfs:label "Mn" .
    :U4 a owl:Class ; rdfs:label "knot" . :U5 a owl:Class ; skos:altLabel "Knot" ."""
    vocabulary = turtle(tmp_path, body).vocabulary
    found = [vocabulary.resolve(name).iri.removeprefix(K) for name in ("MN", "mN", "Mn", "Knot")]
    assert found == ["Mega", "Milli", "U3", "U4"]


@pytest.mark.parametrize("name", ["yacht", "SHIP:0004711"])
def test_an_edit_takes_no_loose_name(tmp_path, name):
    vocabulary = turtle(
        tmp_path, boats(':size "big"') + IDENTIFIED + ':B2 oio:hasNarrowSynonym "yacht" .'
    ).vocabulary
    assert vocabulary.resolve(name) == vocabulary.resolve("7.41", strict=True) == m.Class(K + "B2")
    with pytest.raises(AxiomlensError, match=r"is only a .* of sailing boat \("):
        vocabulary.resolve(name, strict=True)


def test_the_settings_file_overrules(tmp_path):
    (tmp_path / "axiomlens.toml").write_text('definition_property = "blurb"')
    ontology = turtle(tmp_path, boats(f':blurb "Floats." ; skos:definition {TEXT}'))
    assert ontology.vocabulary.definition(K + "B1") == "Floats."


def test_an_unknown_property_in_the_settings_file_is_named(tmp_path):
    (tmp_path / "axiomlens.toml").write_text('definition_property = "blurp"')
    with pytest.raises(AxiomlensError, match=r"axiomlens\.toml names the property 'blurp'"):
        turtle(tmp_path, boats(':blurb "Floats."')).vocabulary.definition(K + "B1")
