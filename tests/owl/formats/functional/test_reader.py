import re

import pytest
from hypothesis import given

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats.common.parsing import MAX_NESTING
from axiomlens.owl.formats.functional.reader import parse_class_expression, parse_statement
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import OBO, RDFS, SKOS, XSD
from tests.owl import strategies
from tests.owl.formats.text.samples import EX, read

A, B = m.Class(EX + "A"), m.Class(EX + "B")


def file(body):
    return read(f"Prefix(:=<{EX}>)\nOntology(\n{body}\n)", Syntax.FUNCTIONAL)


def test_header():
    document = read(
        "# Made by hand\nPrefix( ex: = <urn:ex:> )\nOntology(ex:o <urn:v1> Import(ex:other)\n"
        'Annotation(Annotation(rdfs:comment "inner") rdfs:label "outer"))  # The end'
    )
    assert (document.iri, document.version_iri, document.imports) == ("urn:ex:o", "urn:v1", ("urn:ex:other",))
    inner = m.Annotation(m.AnnotationProperty(RDFS + "comment"), m.Literal("inner"))
    outer = m.Annotation(m.AnnotationProperty(RDFS + "label"), m.Literal("outer"), frozenset({inner}))
    assert (document.annotations, document.prefixes) == ({outer}, {"ex": "urn:ex:"})


def test_comments_and_spacing_do_not_matter():
    document = file(f'SubClassOf(:A :B)\nSubClassOf ( # a ")" here\n\t:A\n:B )#\nSubClassOf(<{EX}A><{EX}B>)')
    assert document.statements == [m.SubClassOf(A, B)]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r'"a \"b\" \\ # (c"', m.Literal('a "b" \\ # (c')),
        (r'"C:\temp"', m.Literal(r"C:\temp")),
        ('"a"^^xsd:string', m.Literal("a")),
        ('"a"@en-GB', m.Literal("a", m.LANG_STRING, "en-gb")),
        ('"a@en"^^rdf:PlainLiteral', m.Literal("a", m.LANG_STRING, "en")),
        (f'"1" ^^ <{XSD}int>', m.Literal("1", XSD + "int")),
        ("_:b", m.AnonymousIndividual("b")),
        ("<urn:a(b)#c>", "urn:a(b)#c"),
    ],
)
def test_values(written, value):
    assert file(f"AnnotationAssertion(rdfs:label :A {written})").statements[0].value == value


@given(strategies.statements)
def test_the_shortcut_reads_what_the_parser_reads(statement):
    text = functional(statement)
    assert file(text).statements == [parse_statement(text, {})] == [statement]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("SubClassOf(:A)", "line 3: expected a class expression, but found ')'"),
        ("SubClassOf(:A :B :C)", "expected ')' to close SubClassOf"),
        ("Declaration(Class(:A))\nSubClassOf(:A ex:B)", "line 4: the prefix 'ex:' is not declared"),
        ("SubclassOf(:A :B)", "the keyword SubClassOf is close"),
        ("SubClassOf(:A ObjectIntersectionOf(:B C))", "expected a class expression, but found 'C'"),
        ("SubClassOf(:A DataOneOf())", "expected a class expression"),
        ("SubClassOf(:A ObjectMinCardinality(-1 :r))", "expected a whole number"),
        ('\n\nAnnotationAssertion(rdfs:label :A "open)', "line 5: a string starts here and never ends"),
        ("SubClassOf(:A :B", "the text is cut off"),
        (") SubClassOf(:A :B)", "expected the end of the text"),
        ("SubClassOf(:A " + "ObjectComplementOf(" * 10**5, "nested more than 100 deep"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_the_line_and_the_cause(body, message):
    with pytest.raises(ParseError, match=re.escape(message)):
        file(body)


def test_nesting_up_to_the_limit_is_read():
    text = "ObjectComplementOf(" * MAX_NESTING + f"<{A.iri}>" + ")" * MAX_NESTING
    assert functional(file(f"SubClassOf(:B {text})").statements[0].sup) == text


def test_what_the_model_has_no_place_for_is_listed():
    document = file(
        "DifferentIndividuals(:i)\nSubClassOf(:A DataSomeValuesFrom(:d :e xsd:int))\n"
        "DescriptionGraph(:g Nodes() Edges() MainClasses())\nSubClassOf(:A :B)"
    )
    assert document.statements == [m.SubClassOf(A, B)]
    assert [(each.line, each.text[:12]) for each in document.unread] == [
        (3, "DifferentInd"),
        (4, "SubClassOf(:"),
        (5, "DescriptionG"),
    ]
    assert [each.matters for each in document.unread] == [False, True, True]


def test_a_class_that_is_disjoint_from_itself_is_kept():
    assert file("DisjointClasses(:A :A)").statements == [m.DisjointClasses(frozenset({A}))]


def test_single_statements_know_familiar_prefixes_and_obo_ids():
    assert parse_statement('AnnotationAssertion(skos:altLabel ENVO:00000150 "reef")', {}) == (
        m.AnnotationAssertion(
            m.AnnotationProperty(SKOS + "altLabel"), OBO + "ENVO_00000150", m.Literal("reef")
        )
    )
    assert parse_class_expression("ObjectComplementOf(x:A)", {"x": EX}) == m.ObjectComplementOf(A)
    with pytest.raises(ParseError, match="at character 23: expected the end of the text"):
        parse_statement("SubClassOf(x:A owl:B) x:C", {"x": EX})
