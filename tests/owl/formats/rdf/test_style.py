"""New RDF text is laid out as the rest of its file, and means to the OWL API what it means to us."""

import pyoxigraph
import pytest

from axiomlens.owl import model as m
from axiomlens.owl.document import Patch, Syntax
from axiomlens.owl.formats.rdf.editor import edit
from axiomlens.owl.model.iris import RDFS
from tests.oracle import owl_api
from tests.owl.formats.rdf.support import BASE, edited, load, rdfxml, said, turtle
from tests.owl.strategies import EX

COMPACT = """
:A a owl:Class ;
    rdfs:label "A" ;
    rdfs:subClassOf :Top,
        [ a owl:Restriction ;
            owl:onProperty :r ;
            owl:someValuesFrom :Top ] ;
    :note "On A" .
"""
SPREAD = """
:A
\ta owl:Class ;
\trdfs:subClassOf
\t\t:Top ,
\t\t[
\t\t\ta owl:Restriction ;
\t\t\towl:onProperty :r ;
\t\t\towl:someValuesFrom :Top ;
\t\t]
\t\t;
\t:note "On A"^^xsd:string ;
\trdfs:label "A"^^xsd:string ;
\t.
"""
ONE_LINE = """
:A a owl:Class ; :note "On A" ; rdfs:label "A" ; rdfs:subClassOf :Top , [ a owl:Restriction ; owl:onProperty :r ; owl:someValuesFrom :Top ] .
"""  # noqa: E501
NEW = said(
    "Declaration(Class(:B))",
    'AnnotationAssertion(rdfs:label :B "B")',
    'AnnotationAssertion(:note :B "On B")',
    "SubClassOf(:B :Top)",
    "SubClassOf(:B ObjectSomeValuesFrom(:r :Top))",
)


@pytest.mark.parametrize("block", [COMPACT, SPREAD, ONE_LINE])
def test_a_new_class_is_laid_out_as_its_neighbour(block):
    assert edited(turtle(block), NEW) == turtle(block + block.replace("A", "B"))


@pytest.mark.parametrize("name", ["A", "C", "Z"])
def test_sorted_values_stay_sorted(name):
    def text(*names):
        return turtle(
            f":X rdfs:label 'x' ;\n  rdfs:subClassOf {', '.join(':' + each for each in sorted(names))} .\n"
        )

    assert edited(text(*"BDF"), said(f"SubClassOf(:X :{name})")) == text(*"BDF", name)


def test_an_equivalence_stands_beside_the_class_that_the_file_declares():
    text = turtle(":Z a owl:Class .\n")
    assert b":Z a owl:Class ;\n    owl:equivalentClass :A ." in edited(text, said("EquivalentClasses(:A :Z)"))


def test_a_new_namespace_is_declared_on_the_root_element():
    text = edited(rdfxml(""), said('AnnotationAssertion(dcterms:title :A "a")'))
    assert b' xmlns:dcterms="http://purl.org/dc/terms/">' in text and b"<dcterms:title>a<" in text


TEXTS = [
    "one\ntwo",
    'a "quote"\nat the "end"',
    'three """\nquotes',
    "back\\slash\n\\n",
    "a\ttab",
    "a\rreturn",
    "\n",
]


def test_the_owl_api_reads_every_string_as_it_was_meant(tmp_path):
    comment = m.AnnotationProperty(RDFS + "comment")
    add = [m.AnnotationAssertion(comment, EX + "A", m.Literal(text)) for text in TEXTS]
    files = [
        turtle(COMPACT),
        turtle(':A a owl:Class ; rdfs:label """a "b"\nc d""" .'),
        rdfxml('<owl:Class rdf:ID="A"/>\n'),
    ]
    paths = [tmp_path / f"{number}.owl" for number in range(len(files))]
    for path, data in zip(paths, files, strict=True):
        path.write_bytes(edited(data, add))
    assert [set(add) - set(document.statements) for document in owl_api().read(paths)] == [set()] * len(files)


NESTED = """  <owl:Class rdf:about="#A">
    <owl:equivalentClass>
      <owl:Class rdf:nodeID="n1">
        <owl:intersectionOf rdf:parseType="Collection">
          <rdf:Description rdf:about="#B"/>
          %s
        </owl:intersectionOf>
      </owl:Class>
    </owl:equivalentClass>
  </owl:Class>
"""
RESTRICTION = """<owl:Restriction rdf:nodeID="n2">
  <owl:onProperty><owl:ObjectProperty rdf:about="#r"/></owl:onProperty>
  <owl:someValuesFrom><owl:Class rdf:about="#C"><rdfs:label>c</rdfs:label></owl:Class></owl:someValuesFrom>
</owl:Restriction>
"""
STRAY_TAIL = """<rdf:Description rdf:nodeID="n3">
  <rdf:first rdf:nodeID="n2"/><rdf:rest rdf:resource="http://www.w3.org/1999/02/22-rdf-syntax-ns#nil"/>
</rdf:Description>
"""  # As rdflib's pretty-xml writes it.
UNLABELLED = RESTRICTION.replace(' rdf:nodeID="n2"', "")


@pytest.mark.parametrize(
    "body",
    [
        NESTED % RESTRICTION,
        NESTED % UNLABELLED,
        NESTED % '<rdf:Description rdf:nodeID="n2"/>' + RESTRICTION,
        NESTED % '<owl:Restriction rdf:nodeID="n2"/>' + RESTRICTION,
        NESTED % RESTRICTION + RESTRICTION,
        NESTED % RESTRICTION + STRAY_TAIL,
    ],
)
def test_removing_a_nested_expression_leaves_no_part_of_it(body):
    data = rdfxml(body)
    (definition,) = (each for each in load(data).statements if isinstance(each, m.EquivalentClasses))
    assert not any(part.matters for part in load(data).unread)
    left = pyoxigraph.parse(
        edit(data, BASE, Syntax.RDFXML, load(data), Patch(remove=[definition])), pyoxigraph.RdfFormat.RDF_XML
    )
    assert sorted(quad.subject.value.removeprefix(EX) for quad in left) == ["A", "C", "C", "r"]


def test_an_rdfs_file_gets_rdfs_declarations():
    old = ":A a rdfs:Class .\n\n:p a rdf:Property .\n"
    new = edited(turtle(old), said("Declaration(Class(:B))", "Declaration(AnnotationProperty(:q))"))
    assert b":B a rdfs:Class ." in new and b":q a rdf:Property ." in new
    assert b":r a owl:ObjectProperty" in edited(turtle(old), said("Declaration(ObjectProperty(:r))"))


def test_a_blank_node_that_is_used_once_is_nested_where_the_file_nests():
    block = '<owl:Class rdf:about="#A">\n <skos:definition>\n  <rdf:Description>\n'
    block += "   <rdfs:comment>Of A</rdfs:comment>\n"
    block += "  </rdf:Description>\n </skos:definition>\n</owl:Class>\n"
    add = said(
        "Declaration(Class(:B))",
        "AnnotationAssertion(skos:definition :B _:d1)",
        'AnnotationAssertion(rdfs:comment _:d1 "Of B")',
    )
    data = rdfxml(block)
    assert edit(data, BASE, Syntax.RDFXML, load(data), Patch(add)) == rdfxml(block + block.replace("A", "B"))


def test_a_subject_on_one_line_stays_there_and_a_familiar_prefix_is_declared():
    text = edited(
        turtle(":A a owl:Class ; rdfs:label 'a' ."), said('AnnotationAssertion(dcterms:title :A "A")')
    )
    lines = "@prefix dcterms: <http://purl.org/dc/terms/> .\n:A a owl:Class ; rdfs:label 'a' ; dcterms:title \"A\" ."
    assert text == turtle(lines)


def test_relative_names_and_a_repeated_language_are_copied():
    def file(*names):
        blocks = (
            f'<owl:Class rdf:about="{n}">\n <rdfs:label xml:lang="en">{n}</rdfs:label>\n</owl:Class>\n'
            for n in names
        )
        return rdfxml("".join(blocks)).replace(
            f'base="{EX[:-1]}"'.encode(), b'base="http://a.org/b/" xml:lang="en"'
        )

    add = said(
        "Declaration(Class(<http://a.org/b/E2>))",
        'AnnotationAssertion(rdfs:label <http://a.org/b/E2> "E2"@en)',
    )
    assert edited(file("E1"), add) == file("E1", "E2")
