"""describe_concept gives all that the files say of an entity."""

import pytest

import axiomlens
from tests.owl.names.samples import HEADER, boats, turtle
from tests.served import served

FERRY = """ontology: x
subsetdef: coastal "Seen near coasts"
synonymtypedef: slang "Slang"

[Term]
id: X:1
name: ferry
def: "A boat on a fixed route." [PMID:1, ISBN:2]
comment: Not a cable car.
subset: coastal
synonym: "water bus" RELATED slang [PMID:3]
xref: SHIP:77 {source="register"}
is_a: X:2 {source="PMID:4"}
property_value: weight "12" xsd:integer

[Term]
id: X:2
name: boat

[Term]
id: X:3
name: obsolete packet
is_obsolete: true
replaced_by: X:1
"""


def test_the_whole_record_of_an_obo_term(tmp_path):
    (tmp_path / "x.obo").write_text(FERRY)
    with served(tmp_path) as session:
        ferry = session.call("describe_concept", ontology="x.obo", concept="SHIP:77")
    assert (ferry["concept"]["id"], ferry["parents"][0]["id"]) == ("X:1", "X:2")
    assert (ferry["definition_xrefs"], ferry["xrefs"]) == (["ISBN:2", "PMID:1"], ["SHIP:77"])
    assert ferry["subsets"] == ["coastal"]
    [synonym] = ferry["synonyms"]
    assert (synonym["text"], synonym["scope"], synonym["xrefs"]) == ("water bus", "related", ["PMID:3"])
    assert "slang" in synonym["annotations"][0]["text"]
    notes = {each["text"]: each for each in ferry["annotation_details"]}
    assert notes.keys() == {"SHIP:77", "12"} and ferry["annotations"]["comment"] == ["Not a cable car."]
    assert (notes["12"]["datatype"], notes["SHIP:77"]["annotations"][0]["text"]) == (
        "xsd:integer",
        "register",
    )
    assert ferry["axioms"][0]["annotations"][0]["text"] == "PMID:4"
    assert "obsolete packet" in ferry["uses"][0]["sentence"].lower()


def test_other_languages_are_in_the_record(tmp_path):
    ontology = turtle(
        tmp_path, boats('skos:definition "A {name}."@en, "Een {name}."@nl ; rdfs:label "boot"@nl')
    )
    boat = axiomlens.describe_concept(ontology.path, "boat")
    assert (boat.definition, boat.definition_language) == ("A boat.", "en")
    assert {(each.text, each.language) for each in boat.annotation_details} == {
        ("Een boat.", "nl"),
        ("boot", "nl"),
    }


def test_instances_of_subclasses_and_uses_in_annotations(tmp_path):
    body = ":argo a :B2 . :skipper a rdf:Property ; :domainIncludes :B1 ; rdfs:subPropertyOf :crew ."
    path = turtle(tmp_path, boats(':size "big"') + body).path
    boat = axiomlens.describe_concept(path, "boat")
    assert [each.label for each in boat.instances] == ["argo"]
    [use] = [each for each in boat.uses if "skipper" in each.owl]
    assert use.sentence == 'Boat is one domain of the property "skipper".'
    assert axiomlens.verbalize(path, [use.owl]).axioms[0].id == use.id
    assert [each.label for each in axiomlens.describe_concept(path, "skipper").parents] == ["crew"]
    assert [each.label for each in axiomlens.describe_concept(path, "argo").parents] == ["sailing boat"]


def test_a_long_record_comes_in_pages_that_miss_nothing(tmp_path):
    comments = {f"Remark {number}. " + "word " * 110 + "end" for number in range(90)}
    turtle(
        tmp_path,
        boats('skos:definition "A {name}."') + "".join(f':B1 rdfs:comment "{c}" .' for c in comments),
    )
    found, offset = [], 0
    with served(tmp_path) as session:
        while offset is not None:
            page = session.call("describe_concept", ontology="k.ttl", concept="boat", offset=offset)
            found.append({each["text"] for each in page["annotation_details"]})
            offset = page.get("next_offset")
    assert len(found) > 1 and set().union(*found) == comments


def test_each_concept_and_axiom_names_its_file(tmp_path):
    turtle(tmp_path, boats(':size "big"'))
    header = HEADER.replace("k> a owl:Ontology", "tugs> a owl:Ontology ; owl:imports <http://example.org/k>")
    (tmp_path / "tugs.ttl").write_text(header + ':B9 a owl:Class ; rdfs:label "tug" ; rdfs:subClassOf :B4 .')
    tug = axiomlens.describe_concept(tmp_path / "tugs.ttl", "tug")
    assert (tug.concept.file, tug.axioms[0].file, tug.parents[0].file) == ("tugs.ttl", "tugs.ttl", "k.ttl")
    files = axiomlens.open_ontology(tmp_path / "k.ttl").files
    assert [(each.file, each.role) for each in files] == [("tugs.ttl", "root"), ("k.ttl", "module")]
    for name in ("Tug", "http://example.org/k#B9"):
        with pytest.raises(axiomlens.AxiomlensError, match=r"but tugs\.ttl has it"):
            axiomlens.describe_concept(tmp_path / "k.ttl", name)


def test_open_shows_the_ontologys_own_annotations(tmp_path):
    path = turtle(
        tmp_path, '<http://example.org/k> dct:title "Boats" ; dct:creator "a", "b", "c", "d" .'
    ).path
    assert axiomlens.open_ontology(path).annotations == {
        "creator": ["a", "b", "c", "… 4 in all"],
        "title": ["Boats"],
    }


def test_open_needs_no_model(tmp_path, monkeypatch):
    monkeypatch.setattr("axiomlens.language.encoders.is_at_hand", lambda: False)
    opened = axiomlens.open_ontology(turtle(tmp_path, boats(':size "big"')).path)
    assert (opened.status, opened.counts["classes"]) == ("done", 4)
    assert opened.conventions["new_ids"] == "like http://example.org/k#B123"
    assert any("not on this machine" in note for note in opened.notes)
