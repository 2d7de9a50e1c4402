"""What is said of triples that OWL gives no meaning to, and of files with named graphs."""

import pyoxigraph
import pytest

from axiomlens.errors import ParseError
from axiomlens.owl.document import Patch, Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import read_document
from tests.owl.formats.rdf.support import BASE, PREFIXES, load, rdfxml, said, turtle

CLASSES = "<a:o> a owl:Ontology .\n:A a owl:Class .\n:B a owl:Class ;\n"


@pytest.mark.parametrize(
    ("pair", "cause", "matters"),
    [
        ("rdfs:lable 'b'", "the word is rdfs:label", False),
        ("rdfs:seealso :A", "the word is rdfs:seeAlso", False),
        ("owl:definition 'b'", "the word is skos:definition", False),
        ("rdfs:source <http://example.org/book>", "not a word of OWL", False),
        ("owl:versionIRI <a:v>", "belongs in the ontology's own header", False),
        ("rdfs:parent :A", "not a word of OWL", True),
        ("rdfs:subclassof :A", "the word is rdfs:subClassOf", True),
        ("owl:subClassOf :A", "wrong namespace", True),
        ("owl:members ( :A )", "no meaning in this place", True),
        ("rdfs:subClassOf [ owl:maxCardinality 1 ]", "needs one owl:onProperty", True),
    ],
)
def test_an_unread_triple_has_its_line_and_cause(pair, cause, matters):
    (part,) = load(turtle(f"{CLASSES}  {pair} .")).unread
    assert (part.line, cause in part.reason, part.matters) == (len(PREFIXES) + 4, True, matters)


def test_a_union_as_the_domain_of_an_annotation_property_does_not_matter():
    note = ":note a owl:AnnotationProperty ; rdfs:domain [ a owl:Class ; owl:unionOf ( :A :B ) ] ."
    (part,) = load(turtle(f"{CLASSES[:-2]}.\n{note}")).unread
    assert not part.matters


def test_lines_in_rdfxml_tell_unnamed_nodes_apart():
    body = "<owl:Restriction>\n<owl:cardinality>1</owl:cardinality>\n</owl:Restriction>\n"
    body += body.replace(">1<", ">2<")
    assert [part.line for part in load(rdfxml(body)).unread] == [4, 7]


def test_a_mistyped_annotation_can_be_removed():
    data = turtle(f"{CLASSES}  rdfs:lable 'b' .")
    patch = Patch(remove=said('AnnotationAssertion(rdfs:lable :B "b")'))
    assert syntaxes.apply_patch(data, BASE, Syntax.TURTLE, load(data), patch) == turtle(CLASSES[:-2] + ".")


@pytest.mark.parametrize(
    ("text", "name"),
    [("Ontology(\nSubClassOf(<a:x>)\n)", "functional syntax"), ("<a:x> a <a:y> .\n<a:x> ;", "Turtle")],
)
def test_an_error_names_the_syntax_that_was_assumed(text, name):
    with pytest.raises(ParseError, match=f"line 2: .*read as {name}"):
        read_document(text.encode())


@pytest.mark.parametrize("graph", ["<a:g>", "GRAPH <a:g>", ""])
def test_the_graphs_of_trig_and_n_quads_make_one_ontology(graph):
    parts = (":A a owl:Class ; rdfs:label '{a}' .", ":B a owl:Class ; rdfs:subClassOf :A .")
    expected, trig = (
        load(turtle(" ".join(parts))),
        turtle(f"{parts[0]} {graph} {{ {parts[1]} }} <a:h> {{ {parts[1]} }}"),
    )
    quads = pyoxigraph.serialize(
        pyoxigraph.parse(trig, pyoxigraph.RdfFormat.TRIG), format=pyoxigraph.RdfFormat.N_QUADS
    )
    assert syntaxes.detect(turtle(" ".join(parts))) is Syntax.TURTLE
    for data, syntax in ((trig, Syntax.TRIG), (quads, Syntax.NQUADS)):
        assert (syntaxes.detect(data), read_document(data).statements) == (syntax, expected.statements)
