import re

import pytest

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from tests.owl.formats.text.samples import EX, read, statements

ROOT = f'<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="{EX[:-1]}">'


def file(body, prolog=""):
    return read(f"{prolog}{ROOT}\n{body}\n</Ontology>", Syntax.OWLXML)


def label(literal):
    prop = '<AnnotationProperty abbreviatedIRI="rdfs:label"/>'
    return f"<AnnotationAssertion>{prop}<IRI>#A</IRI>{literal}</AnnotationAssertion>"


@pytest.mark.parametrize(
    ("attributes", "iri"),
    [
        ('IRI="#A"', EX + "A"),
        ('IRI="#Geo:A"', EX + "Geo:A"),
        ('IRI="/more#A"', "http://example.org/test/more#A"),  # As Protégé shortens it.
        ('IRI="../A"', "http://example.org/A"),
        ('IRI="urn:a"', "urn:a"),
        ('IRI="#A" xml:base="urn:other"', "urn:other#A"),
        ('abbreviatedIRI="x:A"', "urn:x:A"),
        ('abbreviatedIRI="A"', "urn:default:A"),
    ],
)
def test_iris(attributes, iri):
    prefixes = '<Prefix name="x" IRI="urn:x:"/><Prefix name="" IRI="urn:default:"/>'
    document = file(f'{prefixes}<SubClassOf><Class {attributes}/><Class IRI="#A"/></SubClassOf>')
    assert document.statements == [m.SubClassOf(m.Class(iri), m.Class(EX + "A"))]


@pytest.mark.parametrize(
    ("literal", "value"),
    [
        ("<Literal> a &amp; <![CDATA[<b>]]><!-- not this -->\n</Literal>", m.Literal(" a & <b>\n")),
        ("<Literal/>", m.Literal("")),
        ('<Literal xml:lang="EN">a</Literal>', m.literal("a", language="en")),
        (f'<Literal datatypeIRI="{m.PLAIN_LITERAL}">me@example.org</Literal>', m.Literal("me@example.org")),
    ],
)
def test_literals(literal, value):
    assert file(label(literal)).statements[0].value == value


def test_entities_a_declared_encoding_and_prefixed_tags():
    text = (
        f'<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE o:Ontology [<!ENTITY ex "{EX}">]>'
        '<o:Ontology xmlns:o="http://www.w3.org/2002/07/owl#">'
        '<o:Declaration><o:Class IRI="&ex;Café"/></o:Declaration></o:Ontology>'
    )
    assert read(text.encode("latin-1")).statements == statements("Declaration(Class(:Café))")


def test_an_external_entity_is_never_read(tmp_path):
    (tmp_path / "private").write_text("private")
    prolog = f'<!DOCTYPE Ontology [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    with pytest.raises(ParseError, match="external entities are never read"):
        file(label("<Literal>&e;</Literal>"), prolog)


def test_entity_expansion_is_bounded():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(ParseError, match="entities expand"):
        file(label("<Literal>&e10;</Literal>"), f'<!DOCTYPE Ontology [<!ENTITY e0 "ha">{levels}]>')


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('<SubClassOf><Class IRI="#A"/></SubClassOf>', "line 2: <SubClassOf> lacks a class expression"),
        ("\n<Declaration><Class/></Declaration>", "line 3: <Class> lacks its IRI attribute"),
        ("<Declaration><Literal/></Declaration>", "expected an entity, such as Class(...) in <Declaration>"),
        ('<Declaration><Class abbreviatedIRI="x:A"/></Declaration>', "the prefix 'x:' is not declared"),
        ('<Class IRI="#A"/>', "expected an axiom, but found <Class>"),
        ('<ObjectMinCardinality cardinality="few"/>', "a cardinality is a whole number"),
        ("<Declaration>", "line 3: invalid XML"),
        ("<ObjectComplementOf>" * 10**5, "nested more than 100 deep"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_the_line_and_the_cause(body, message):
    with pytest.raises(ParseError, match=re.escape(message)):
        file(body)


def test_what_the_model_has_no_place_for_is_listed():
    document = file(
        '<DifferentIndividuals><NamedIndividual IRI="#i"/></DifferentIndividuals>\n'
        '<SubClassOf>\n<Class IRI="#A"/><Fuzzy/></SubClassOf>\n' + label("<Literal>a <b>b</b></Literal>")
    )
    assert document.statements == []
    assert [(each.line, each.reason.split()[0]) for each in document.unread] == [
        (2, "DifferentIndividuals"),
        (3, "<Fuzzy>"),
        (5, "markup"),
    ]
    assert [each.matters for each in document.unread] == [False, True, True]
    assert document.unread[1].text == '<SubClassOf>\n<Class IRI="#A"/><Fuzzy/></SubClassOf>'
