"""A new or retired term is written as the ontology's own terms are. Expected statements are read from Turtle."""

import re

import pytest

from axiomlens.owl import model as m
from axiomlens.owl.names.conventions import conventions
from axiomlens.owl.names.summary import summary
from tests.owl.names.samples import K, boats, turtle

BOAT, NEW = m.Class(K + "B1"), m.Class(K + "B9")


def added(folder, body, more):
    """The statements that `more` adds to the ontology."""
    before = set(turtle(folder, body).statements())
    return {each for each in turtle(folder, body + more).statements() if each not in before} - {
        m.Declaration(NEW)
    }


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            boats(':P9 "A {name} that one can sail."@en-GB ; :synonym "{id} craft"', 'skos:prefLabel "{name}"@en'),
            ':B9 skos:prefLabel "tug boat"@en ; :P9 "It tows."@en-GB ; :synonym "tug" .',
        ),
        (
            boats('rdfs:comment "Ein {name}."@de', 'rdfs:label "{name}"@de'),
            ':B9 rdfs:label "tug boat"@de ; rdfs:comment "It tows."@de ; skos:altLabel "tug"@de .',
        ),
        (
            boats('skos:definition "A {name}." ; rdfs:isDefinedBy <http://example.org/k> ; :code "K:{id}" ; '
                  ':status "stable" ; dct:creator "{id} builder" ; rdfs:seeAlso other:{id} ; skos:prefLabel "{name}"'),
            ':B9 rdfs:label "tug boat" ; skos:prefLabel "tug boat" ; skos:definition "It tows." ; skos:altLabel "tug" ;'
            'rdfs:isDefinedBy <http://example.org/k> ; :code "K:B9" ; :status "stable" ; dct:creator "kim" .',
        ),
        (
            boats('skos:definition "A {name}." ; rdfs:comment "A {name}."'),
            ':B9 rdfs:label "tug boat" ; skos:definition "It tows." ; rdfs:comment "It tows." ; skos:altLabel "tug" .',
        ),
        (
            boats("a owl:NamedIndividual, :Kind") + ":Kind a owl:Class .",
            ':B9 a owl:NamedIndividual, :Kind ; rdfs:label "tug boat" ; skos:definition "It tows." ;'
            'skos:altLabel "tug" .',
        ),
    ],
)  # fmt: skip
def test_a_new_class_is_written_as_its_siblings_are(tmp_path, body, expected):
    rules = conventions(turtle(tmp_path, body))
    written = {
        rules.label(NEW.iri, "tug boat", BOAT),
        *rules.definition(NEW.iri, "It tows.", like=BOAT),
        rules.synonym(NEW.iri, "tug", like=BOAT),
        *rules.stamps(NEW, BOAT, "kim", "tug boat", definition="It tows."),
    }
    assert written == added(tmp_path, body, expected)


@pytest.mark.parametrize(
    ("date", "pattern"),
    [('"2020-01-02"^^xsd:date', r"[\d-]{10}"), ('"2020-01-02T03:04:05Z"', r"[\d-]{10}T[\d:]{8}Z")],
)
def test_a_date_is_as_precise_as_its_siblings(tmp_path, date, pattern):
    ontology = turtle(tmp_path, boats(f'dct:created {date} ; :created_in "1.{{id}}"'))
    [stamp] = conventions(ontology).stamps(NEW, BOAT)
    assert re.fullmatch(pattern, stamp.value.lexical) and stamp.value.lexical > "2021"
    assert stamp.value.datatype == ontology.vocabulary.by_property[stamp.property.iri][0].value.datatype


@pytest.mark.parametrize(
    ("labels", "styled"),
    [
        (["Boat", "Sailing Boat", "Boat of State"], "Tug for DNA Barge"),
        (["Boat", "Sailing boat", "Rowing boat"], "Tug for DNA barge"),
        (["Boat", "SailingBoat", "RowingBoat"], "TugForDNABarge"),
        (["boat", "sailing_boat", "rowing_boat"], "tug_for_DNA_barge"),
        (["boat", "sailing boat", "rowing boat"], "tug for DNA barge"),
    ],
)
def test_label_style(tmp_path, labels, styled):
    body = "".join(f':C{at} a owl:Class ; rdfs:label "{label}" .' for at, label in enumerate(labels))
    assert conventions(turtle(tmp_path, body)).styled("tug for DNA barge") == styled


@pytest.mark.parametrize(
    "each",
    [
        'skos:definition "A {name}." ; :definitionSource "ISBN:{id}"',
        'skos:definition [ rdf:value "A {name}." ; dct:source "ISBN:{id}" ]',
        'skos:definition "A {name}."',
    ],
)
def test_a_definition_and_its_references_are_read_back(tmp_path, each):
    ontology = turtle(tmp_path, boats(each))
    written = conventions(ontology).definition(NEW.iri, "It tows.", ["ISBN:9"], BOAT)
    after = ontology.changed(add=[m.Declaration(NEW), *written])
    assert after.vocabulary.definition(NEW.iri) == "It tows."
    assert conventions(after).definition_xrefs(NEW.iri) == ["ISBN:9"]
    assert after.vocabulary.by_property.keys() == ontology.vocabulary.by_property.keys()


@pytest.mark.parametrize(
    ("old", "expected"),
    [
        ("", ":B4 owl:deprecated true ; dct:isReplacedBy :B2 ."),
        (":Old :supersededBy :B1 .", ":B4 :supersededBy :B2 ."),
        (
            ":Old owl:deprecated true ; owl:equivalentClass :B1 .",
            ":B4 owl:deprecated true ; owl:equivalentClass :B2 .",
        ),
        (':Old :term_status "archaic" ; :replacedBy :B1 .', ':B4 :term_status "archaic" ; :replacedBy :B2 .'),
        (
            ':Old rdfs:subClassOf oio:ObsoleteClass ; rdfs:label "obsolete_raft" ; dct:isReplacedBy :B1 .',
            ':B4 rdfs:subClassOf oio:ObsoleteClass ; rdfs:label "obsolete_motor boat" ; dct:isReplacedBy :B2 .',
        ),
    ],
)
def test_a_class_is_retired_as_earlier_ones_were(tmp_path, old, expected):
    body = boats(':size "big"') + ":Old a owl:Class . " + old
    retirement = conventions(turtle(tmp_path, body)).retire(m.Class(K + "B4"), m.Class(K + "B2"))
    assert set(retirement.add) == added(tmp_path, body, expected)
    assert [each.value.lexical for each in retirement.remove] == ["motor boat"] * ("label" in old)


def test_the_settings_file_sets_the_language_and_the_stamps(tmp_path):
    (tmp_path / "axiomlens.toml").write_text('language = "nl"\nstamps = ["dct:contributor"]')
    rules = conventions(turtle(tmp_path, boats(':status "stable"')))
    assert rules.label(NEW.iri, "sleepboot").value.language == "nl"
    [stamp] = rules.stamps(NEW, BOAT, "https://orcid.org/0000-0000-0000-0001")
    assert stamp.value == "https://orcid.org/0000-0000-0000-0001"


def test_the_summary(tmp_path):
    body = boats('dct:description "A {name}."@en ; skos:notation "{id}"', 'skos:prefLabel "{name}"@en')
    assert summary(turtle(tmp_path, body + ":Old a owl:Class ; :supersededBy :B1 .")) == {
        "labels": "skos:prefLabel @en, lower case",
        "definitions": "dct:description @en",
        "identifiers": "skos:notation",
        "new_terms_get": "skos:notation",
        "retirement": "replacement by 'superseded by'",
    }


@pytest.mark.parametrize(("dated", "stamped"), [(range(25, 31), {"date"}), (range(1, 7), set())])
def test_terms_are_dated_if_the_latest_ones_are(tmp_path, dated, stamped):
    body = "".join(f":T{n:04} a owl:Class . " for n in range(1, 31))
    body += "".join(f':T{n:04} dct:date "2020-01-{n:02}" . ' for n in dated)
    stamps = conventions(turtle(tmp_path, body)).stamps(m.Class(K + "T0031"), None)
    assert {each.property.iri.rpartition("/")[2] for each in stamps} == stamped


def test_a_term_with_no_parent_is_tagged_as_those_numbered_before_it(tmp_path):
    labels = (
        f':T{n:04} a owl:Class ; rdfs:label "t{n}"{"@en" * (n > 99)} .' for n in [*range(20), 100, 101, 102]
    )
    assert conventions(turtle(tmp_path, "".join(labels))).label(K + "T0103", "tug").value.language == "en"


@pytest.mark.parametrize("stray", ['"bateau"@fr', '"boat"@en', '"<b>Boot</b>"^^rdf:XMLLiteral'])
def test_a_stray_text_does_not_set_the_language(tmp_path, stray):
    body = boats(':size "big"', 'rdfs:label "{name}"@de') + f":B1 rdfs:comment {stray} ."
    rules = conventions(turtle(tmp_path, body))
    written = [rules.label(NEW.iri, "Kahn", BOAT), *rules.definition(NEW.iri, "Kahn", like=BOAT)]
    assert {each.value for each in written} == {m.literal("Kahn", language="de")}


def test_a_retired_family_that_stays_in_place_keeps_its_parents(tmp_path):
    old = ":Old a owl:Class ; rdfs:subClassOf :B1 ; :supersededBy :B2 ."
    older = "".join(f":Old{n} a owl:Class ; rdfs:subClassOf :Old ; :supersededBy :B2 ." for n in (1, 2))
    assert conventions(turtle(tmp_path, boats(':size "big"') + old + older)).retirement.keeps_parents
