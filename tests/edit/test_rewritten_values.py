"""What a rewritten statement takes along: its anonymous values, the case of its tags, its place in a project."""

import pytest
import rdflib
from rdflib.compare import isomorphic

import axiomlens
from axiomlens.owl.document import Syntax
from tests.edit.editing import edit, holds, made, saved

HEAD = """@prefix : <http://example.org/tools#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
<http://example.org/tools> a owl:Ontology .
:Tool a owl:Class ; rdfs:label "tool"@en-GB .
"""
SAW = """:Saw a owl:Class ; rdfs:label "saw"@en-GB ;
    rdfs:seeAlso [ rdfs:label "A guide" ; foaf:maker [ a foaf:Person ; foaf:name "A carpenter" ] ] .
"""
SAW_IN_XML = """<owl:Class xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:foaf="http://xmlns.com/foaf/0.1/"
      rdf:about="http://example.org/tools#Saw">
  <rdfs:label xml:lang="en-GB">saw</rdfs:label>
  <rdfs:seeAlso rdf:parseType="Resource">
    <rdfs:label>A guide</rdfs:label>
    <foaf:maker><foaf:Person><foaf:name>A carpenter</foaf:name></foaf:Person></foaf:maker>
  </rdfs:seeAlso>
</owl:Class>
</rdf:RDF>"""


@pytest.fixture(params=["turtle", "xml", "xml with node ids"])
def tools(request, tmp_path):
    """The file, and a function that reads it with rdflib."""
    path, is_turtle = tmp_path / "tools.owl", request.param == "turtle"
    texts = {
        "turtle": HEAD + SAW,
        "xml": rdflib.Graph().parse(data=HEAD).serialize(format="xml").replace("</rdf:RDF>", SAW_IN_XML),
        "xml with node ids": rdflib.Graph().parse(data=HEAD + SAW).serialize(format="xml"),
    }
    path.write_text(texts[request.param])
    return path, lambda: rdflib.Graph().parse(path, format="turtle" if is_turtle else "xml")


def test_a_new_id_takes_anonymous_values_along(tools):
    path, graph = tools
    before = path.read_bytes()
    preview = made(path, edit("change_id", "saw", id="http://example.org/tools#Handsaw"))
    assert isomorphic(graph(), rdflib.Graph().parse(data=HEAD + SAW.replace(":Saw", ":Handsaw")))
    axiomlens.undo_change(path, preview.change_id)
    assert path.read_bytes() == before


def test_a_merge_hands_anonymous_values_over(tools):
    path, graph = tools
    made(path, edit("merge", "saw", target="tool"))
    makers = "SELECT ?term ?name { ?term rdfs:seeAlso/foaf:maker/foaf:name ?name }"
    assert [tuple(map(str, row)) for row in graph().query(makers)] == [
        ("http://example.org/tools#Tool", "A carpenter")
    ]


def test_nested_anonymous_values_are_deleted_with_their_term(tools):
    path, graph = tools
    made(path, edit("delete", "saw"))
    assert isomorphic(graph(), rdflib.Graph().parse(data=HEAD))


@pytest.mark.parametrize(
    "syntax", [s for s in Syntax if s.name in ("TURTLE", "RDFXML", "OWLXML", "FUNCTIONAL", "MANCHESTER")]
)
def test_a_language_tag_keeps_the_files_spelling(tmp_path, syntax):
    texts = """Declaration(Class(K:1)) AnnotationAssertion(rdfs:label K:1 "colour"@en-gb)
        AnnotationAssertion(Annotation(oboInOwl:hasDbXref "ISBN:1") IAO:0000115 K:1 "A hue."@en-gb)"""
    path = saved(tmp_path / "k.owl", texts, syntax)
    path.write_text(path.read_text().replace("en-gb", "en-GB"))
    made(path, edit("rename", "colour", text="tint"), edit("define", "tint", xrefs=["ISBN:2"]))
    made(path, edit("create", "shade", target="tint"))
    assert "en-gb" not in path.read_text()
    assert "tint" in path.read_text()


def test_a_merge_into_an_importers_term_leaves_no_stanza_for_that_term(tmp_path):
    fish = """+Class K:1 fin\n+Class K:2 ray\n+Class K:3 soft ray\n+ObjectProperty K:4 part of\nSubClassOf(K:3 K:2)
        SubClassOf(ObjectIntersectionOf(K:2 ObjectSomeValuesFrom(K:4 K:1)) ObjectSomeValuesFrom(K:4 K:3))"""
    base = saved(tmp_path / "k.obo", fish, Syntax.OBO)
    importer = saved(tmp_path / "more.ofn", "+Class K:8 fin ray", iri="more", imports=["k"])
    made(base, edit("merge", "ray", target="fin ray"))
    assert "is_a: K:8" in base.read_text()
    assert "\nid: K:8" not in base.read_text()
    assert "ObjectIntersectionOf" in importer.read_text()


def test_a_merged_relation_without_a_curie_keeps_its_obo_id(tmp_path):
    path = tmp_path / "k.obo"
    stanzas = "[Typedef]\nid: beside\nname: beside\n\n[Typedef]\nid: near\nname: near\n"
    path.write_text(f"format-version: 1.2\nontology: k\n\n[Term]\nid: K:1\nname: fin\n\n{stanzas}")
    made(path, edit("merge", "near", target="beside"))
    assert "alt_id: near\n" in path.read_text()


LINKED = """@prefix : <https://schema.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
:Place a rdfs:Class ; rdfs:label "Place" .
:Inn a rdfs:Class ; rdfs:label "Inn" ; rdfs:subClassOf :Place ; :supersededBy :Hotel .
:Motel a rdfs:Class ; rdfs:label "Motel" ; rdfs:subClassOf :Place .
:Hotel a rdfs:Class ; rdfs:label "Hotel" ; rdfs:subClassOf :Place .
:bays a rdf:Property ; rdfs:label "bays" ; :domainIncludes :Motel .
:parking a rdf:Property ; rdfs:label "parking" ; :domainIncludes :Hotel .
"""


def test_a_merged_term_keeps_its_place_and_links_where_retired_terms_do(tmp_path):
    def includes(prop, cls):
        iris = " ".join(f"<https://schema.org/{name}>" for name in ("domainIncludes", prop, cls))
        return f"AnnotationAssertion({iris})"

    (path := tmp_path / "schema.ttl").write_text(LINKED)
    (said,) = made(path, edit("merge", "bays", target="parking")).changes
    assert "give 'parking' the domain includes 'Motel'" in said
    assert holds(path, includes("bays", "Motel"), includes("parking", "Motel"), includes("parking", "Hotel"))
    (said,) = made(path, edit("merge", "Motel", target="Hotel")).changes
    assert "point 2 annotations at 'Hotel'" in said
    assert holds(
        path, "SubClassOf(<https://schema.org/Motel> <https://schema.org/Place>)", includes("bays", "Hotel")
    )
    assert not holds(path, includes("parking", "Motel"))
