"""The mapping from triples to statements. Expected axioms follow the W3C's mapping tables."""

import json

import pytest

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.model.iris import OBO, RDFS
from tests.owl.formats.rdf.support import beyond_declarations, load, rdfxml, said, turtle, unpacked
from tests.owl.strategies import EX

SOME = "[ a owl:Restriction ; owl:onProperty :r ; owl:someValuesFrom :B ]"
BLOCK = "[] a owl:Axiom ; owl:annotatedSource :A ; owl:annotatedProperty rdfs:subClassOf ; "
WHY = 'Annotation(rdfs:comment "why")'

CASES = {
    "a named class with a constructor": (
        ":A owl:intersectionOf (:B :C) ; owl:complementOf :D .",
        "EquivalentClasses(:A ObjectIntersectionOf(:B :C))",
        "EquivalentClasses(:A ObjectComplementOf(:D))",
    ),
    "a named restriction": (
        ":A a owl:Restriction ; owl:onProperty :r ; owl:allValuesFrom :B .",
        "EquivalentClasses(:A ObjectAllValuesFrom(:r :B))",
    ),
    "short lists": (
        ":A owl:unionOf () . :B owl:intersectionOf () . :C owl:unionOf (:D) . :E owl:oneOf () .",
        "EquivalentClasses(:A owl:Nothing)",
        "EquivalentClasses(:B owl:Thing)",
        "EquivalentClasses(:C :D)",
        "EquivalentClasses(:E owl:Nothing)",
    ),
    "an OWL 1 data range": (
        ':d a owl:DatatypeProperty ; rdfs:range [ a owl:DataRange ; owl:oneOf ("a") ] .',
        'DataPropertyRange(:d DataOneOf("a"))',
    ),
    "OWL 1 deprecation": (
        ":A a owl:DeprecatedClass .",
        'AnnotationAssertion(owl:deprecated :A "true"^^xsd:boolean)',
    ),
    "a minimum and a maximum on one restriction": (
        ':A rdfs:subClassOf [ owl:onProperty :r ; owl:minCardinality 1 ; owl:maxCardinality " 2" ] .',
        "SubClassOf(:A ObjectIntersectionOf(ObjectMinCardinality(1 :r) ObjectMaxCardinality(2 :r)))",
    ),
    "an undeclared annotation property": (
        ':A a owl:Class ; :definition "text" ; :source :B .',
        'AnnotationAssertion(:definition :A "text")',
        "AnnotationAssertion(:source :A :B)",
    ),
    "an undeclared property with a range, used on a class": (
        ':note rdfs:range xsd:string . :A a owl:Class ; :note "text" .',
        "DataPropertyRange(:note xsd:string)",
        'AnnotationAssertion(:note :A "text")',
    ),
    "undeclared properties whose use tells their kind": (
        f":A rdfs:subClassOf {SOME} , [ owl:onProperty :d ; owl:hasValue 1 ] . :s rdfs:subPropertyOf :r ."
        ":i :s :j ; :d 2 .",
        "SubClassOf(:A ObjectSomeValuesFrom(:r :B))",
        'SubClassOf(:A DataHasValue(:d "1"^^xsd:integer))',
        "SubObjectPropertyOf(:s :r)",
        "ObjectPropertyAssertion(:s :i :j)",
        'DataPropertyAssertion(:d :i "2"^^xsd:integer)',
    ),
    "one IRI as a class and an individual": (
        ":r a owl:ObjectProperty . :Eagle a owl:Class, :Species ; rdfs:subClassOf :Bird ; :r :List .",
        "ClassAssertion(:Species :Eagle)",
        "SubClassOf(:Eagle :Bird)",
        "ObjectPropertyAssertion(:r :Eagle :List)",
    ),
    "an annotated axiom": (
        f':A rdfs:subClassOf :B . {BLOCK} owl:annotatedTarget :B ; rdfs:comment "why" .',
        f"SubClassOf({WHY} :A :B)",
    ),
    "a block that repeats the expression": (
        f':A rdfs:subClassOf {SOME} . {BLOCK} owl:annotatedTarget {SOME} ; rdfs:comment "why" .',
        f"SubClassOf({WHY} :A ObjectSomeValuesFrom(:r :B))",
    ),
    "a block without its main triple": (
        f'{BLOCK} owl:annotatedTarget :B ; rdfs:comment "why" .',
        f"SubClassOf({WHY} :A :B)",
    ),
    "a triple stated twice": (
        "_:x owl:onProperty :r, :r ; owl:someValuesFrom :B, :B . :A rdfs:subClassOf _:x, _:x .",
        "SubClassOf(:A ObjectSomeValuesFrom(:r :B))",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_mapping(name):
    text, *expected = CASES[name]
    document = load(turtle(text))
    assert beyond_declarations(document) == set(said(*expected))
    assert not document.unread


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (":A owl:unionOf _:l . _:l rdf:first :B ; rdf:rest _:l .", "circle"),
        (":A rdfs:subClassOf _:x . _:x owl:complementOf _:x .", "contains itself"),
        ("_:x owl:complementOf _:y . _:y owl:complementOf _:x .", "contains itself"),
        (":A rdfs:subClassOf [ owl:someValuesFrom :B ] .", "owl:onProperty"),
        (":A rdfs:subClassOf [ owl:onProperty :r ; owl:cardinality -1 ] .", "whole number"),
        (':A rdfs:subClassOf "B" .', "IRI"),
        (":A rdfs:subclassOf :B .", "misspelt"),
        ("[] a owl:AllDisjointClasses .", "owl:members"),
        ("[] a owl:AllDisjointClasses ; owl:members (:A :B :A) .", "repeats a member"),
        ("[] a owl:Axiom .", "annotatedSource"),
        (":A :authors (:i :j) .", "no place for a list"),
        (":o a owl:Ontology . :p a owl:Ontology .", "second header"),
        (":r a owl:ObjectProperty . :d a owl:DatatypeProperty ; rdfs:subPropertyOf :r .", "data property"),
    ],
)
def test_what_has_no_meaning_is_listed_once_and_the_rest_is_read(text, reason):
    document = load(turtle(f"{text} :Y rdfs:subClassOf :Z ."))
    assert said("SubClassOf(:Y :Z)")[0] in document.statements
    assert [reason in unread.reason for unread in document.unread] == [True]


def test_an_import_decides_the_kind_of_a_property():
    data = turtle(":i :p :j .")
    assert load(data).statements == said("AnnotationAssertion(:p :i :j)")
    assert load(data, {m.ObjectProperty(EX + "p")}).statements == said("ObjectPropertyAssertion(:p :i :j)")


def test_the_header_is_the_ontology_that_no_other_imports():
    document = load(
        turtle(
            ':b a owl:Ontology . :a a owl:Ontology ; owl:imports :b ; owl:versionIRI :v ; rdfs:label "a" .'
        )
    )
    assert (document.iri, document.version_iri, document.imports) == (EX + "a", EX + "v", (EX + "b",))
    assert document.annotations == {m.Annotation(m.AnnotationProperty(RDFS + "label"), m.Literal("a"))}
    assert (document.statements, document.unread, document.prefixes[""]) == ([], [], EX)


def test_anonymous_individuals_stay_apart_and_keep_their_ids_when_other_text_changes():
    text = ":i :knows [ a :Person ], [ a :Person ] ."
    first = load(turtle(text)).statements
    assert len(first) == 4
    assert load(turtle(f"[ a :Dog ] . {text}")).statements[1:] == first


def test_turtle_with_a_byte_order_mark_and_crlf():
    clean = turtle(':A rdfs:comment """é\ntwo""" .\n')
    assert load(b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n")).statements == load(clean).statements


@pytest.mark.parametrize(
    ("tail", "cause"),
    [
        (b":A nope:b :C .", "nope"),
        (b":A :b", "end"),
        (b"<a:b a :C .\n<a:c> a :C .", "closing >"),
        (b':A :b "caf\xe9" .', "UTF-8"),
    ],
)
def test_bad_turtle_names_its_line(tail, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        load(b"@prefix : <a:> .\n\n" + tail)
    assert caught.value.line == 3


@pytest.mark.parametrize("inner_first", [False, True])
def test_deep_nesting_is_refused(inner_first):
    lines = [f"_:n{n} owl:complementOf _:n{n + 1} ; rdfs:subClassOf :B ." for n in range(3000)]
    with pytest.raises(ParseError, match="nested"):
        load(turtle("_:n3000 owl:complementOf :A ." + "\n".join(reversed(lines) if inner_first else lines)))


def test_shared_blank_nodes_cannot_multiply_without_bound():
    lines = [f"_:n{n} owl:unionOf (_:n{n + 1} [ owl:complementOf _:n{n + 1} ]) ." for n in range(40)]
    with pytest.raises(ParseError, match="parts"):
        load(turtle(":A rdfs:subClassOf _:n0 . _:n40 owl:complementOf :B ." + "\n".join(lines)))


def test_long_lists_are_no_nesting():
    names = " ".join(f":C{n}" for n in range(3000))
    [axiom] = load(turtle(f"[] a owl:AllDisjointClasses ; owl:members ({names}) .")).statements
    assert len(axiom.operands) == 3000


def test_json_ld_reads_as_its_turtle_twin(data):
    turtle_twin = load(unpacked(data / "multilingual/dcat3.ttl"))
    document = load(unpacked(data / "multilingual/dcat3.jsonld"), syntax=Syntax.JSONLD)
    logical = [
        {s for s in each.statements if isinstance(s, m.ClassAxiom | m.ObjectPropertyAxiom)}
        for each in (document, turtle_twin)
    ]
    assert logical[0] == logical[1] != set()
    assert len(document.statements) == len(turtle_twin.statements)


@pytest.mark.parametrize("context", ['"%s"', '["%s", {}]', '{"@import": "%s"}'])
def test_json_ld_contexts_are_never_fetched(tmp_path, context):
    file = tmp_path / "context.jsonld"
    file.write_text('{"@context": {}}')
    with pytest.raises(ParseError, match="never fetched"):
        load(f'{{"@context": {context % file.as_uri()}, "@id": "a:b"}}'.encode(), syntax=Syntax.JSONLD)


def test_json_ld_prefixes_and_deep_nesting():
    text = f'{{"@context": {{"obo": "{OBO}"}}, "@id": "obo:A_1", "{RDFS}subClassOf": {{"@id": "obo:A_2"}}}}'
    document = load(text.encode(), syntax=Syntax.JSONLD)
    assert document.statements == [m.SubClassOf(m.Class(OBO + "A_1"), m.Class(OBO + "A_2"))]
    assert document.prefixes == {"obo": OBO}
    with pytest.raises(ParseError, match="nested"):
        load(b'{"@id": "a:b", "a:p": ' * 20_000 + b"1" + b"}" * 20_000, syntax=Syntax.JSONLD)


def test_a_thesaurus_is_read_as_a_hierarchy():
    document = load(
        turtle("""
        @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
        :scheme a skos:ConceptScheme .
        :Star a skos:Concept ; skos:narrower :Dwarf ; xl:prefLabel :name . :name xl:literalForm "star" .
        :Giant a skos:Concept ; skos:broader :Star ; skos:related :Dwarf .""")
    )
    assert document.thesaurus
    assert document.iri == EX + "scheme"
    assert set(document.statements) >= set(
        said(
            "Declaration(Class(:Dwarf))",
            "SubClassOf(:Dwarf :Star)",
            "SubClassOf(:Giant :Star)",
            'AnnotationAssertion(skos:prefLabel :Star "star")',
            "AnnotationAssertion(skos:related :Giant :Dwarf)",
        )
    )


def test_an_ontology_with_a_code_list_is_no_thesaurus():
    document = load(turtle(":A a owl:Class . :x a skos:Concept . :y a skos:Concept ; skos:broader :x ."))
    assert not document.thesaurus
    assert said("ClassAssertion(skos:Concept :x)")[0] in document.statements


def test_the_astronomy_thesaurus(data):
    document = load(unpacked(data / "skos/UAT.rdf.gz"))
    assert document.thesaurus
    assert sum(isinstance(each, m.Declaration) for each in document.statements) == 2372
    assert sum(isinstance(each, m.SubClassOf) for each in document.statements) == 2645  # Its skos:broader.


@pytest.mark.parametrize(
    ("syntax", "text", "cause"),
    [
        (Syntax.TURTLE, "<a:a> <a:p> " + "<<( <a:a> <a:p> " * 50_000, "triple terms"),
        (Syntax.TURTLE, "<a:a> <a:p> 1 {| <a:q> 2 |} .", "triple terms"),
        (
            Syntax.JSONLD,
            json.dumps({"@context": {f"t{n}": f"t{n + 1}:x/" for n in range(50_000)}}),
            "define other",
        ),
        (Syntax.RDFXML, rdfxml('<A><p rdf:parseType="Literal">' + "<b>" * 50_000).decode(), "nested"),
    ],
    ids=["triple terms", "annotation syntax", "chained terms", "markup"],
)
def test_what_would_overflow_a_parser_is_refused(syntax, text, cause):
    with pytest.raises(ParseError, match=cause):
        load(text.encode(), syntax=syntax)


def test_angle_brackets_in_strings_and_comments_are_no_triple_terms():
    assert load(turtle(':A rdfs:label "a << b" . # <<')).statements == said(
        'AnnotationAssertion(rdfs:label :A "a << b")'
    )
