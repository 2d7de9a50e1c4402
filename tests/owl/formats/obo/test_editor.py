import difflib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch, Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.formats.obo.editor import edit
from axiomlens.owl.formats.obo.ids import OboIds
from axiomlens.owl.formats.obo.implied import as_written, is_bookkeeping
from axiomlens.owl.formats.obo.writer import write
from axiomlens.owl.loading import read_document
from axiomlens.owl.model.iris import OBO_IN_OWL
from axiomlens.owl.model.signature import signature
from tests.oracle import owl_api
from tests.owl import strategies
from tests.owl.formats.obo.test_reader import CASES, statement

FILE = r"""format-version: 1.2
ontology: t
owl-axioms: Ontology(\nSubClassOf(Annotation(rdfs:label \"a\\\\\") <a:x> <a:y>)\nSubClassOf(<a:y> <a:z>)\n)

[Term]
id: X:1
name: land

! The wet ones
[Term]
id: X:3
name: marsh
def: "Wet land." [A:1]
is_a: X:1 {source="A:2"} ! land
is_a: X:1 ! land
relationship: part_of X:5 ! coast
created_by: me

[Term]
id: X:5
name: coast
intersection_of: X:1 ! land
intersection_of: part_of X:1 ! land

[Typedef]
id: part_of
name: part of
xref: BFO:0000050
"""


def read(data):
    return read_document(data, syntax=Syntax.OBO)


def edited(add=(), remove=(), data=FILE.encode()):  # noqa: B008
    add, remove = ([parse_statement(text, {"oio": OBO_IN_OWL}) for text in each] for each in (add, remove))
    return edit(data, "", read(data), Patch(add, remove))


def changed(add=(), remove=()):
    lines = difflib.ndiff(FILE.splitlines(), edited(add, remove).decode().splitlines())
    return [line for line in lines if line[0] in "+-"]


def test_a_move_touches_only_the_copy_that_it_lists():
    result = edited(["SubClassOf(X:3 X:5)"], ["SubClassOf(X:3 X:1)"])
    assert result.decode() == FILE.replace("is_a: X:1 ! land", "is_a: X:5 ! coast")


def test_a_new_term_goes_in_id_order_with_its_tags_in_order():
    result = edited(
        [
            "SubClassOf(X:2 ObjectSomeValuesFrom(BFO:0000050 X:5))",
            "SubClassOf(X:2 X:1)",
            'AnnotationAssertion(Annotation(oio:hasDbXref "A:1,2") IAO:0000115 X:2 "A \\"dry\\" hill.")',
            'AnnotationAssertion(rdfs:label X:2 "dune")',
            "Declaration(Class(X:2))",
        ]
    )
    stanza = (
        '[Term]\nid: X:2\nname: dune\ndef: "A \\"dry\\" hill." [A:1\\,2]\n'
        "is_a: X:1 ! land\nrelationship: part_of X:5 ! coast\n\n"
    )
    assert result.decode() == FILE.replace("! The wet", stanza + "! The wet")


def test_a_new_tag_takes_its_usual_place():
    result = edited(['AnnotationAssertion(oio:hasExactSynonym X:3 "fen")', "DisjointClasses(X:3 X:9)"])
    expected = FILE.replace("[A:1]\n", '[A:1]\nsynonym: "fen" EXACT []\n')
    assert result.decode() == expected.replace("relationship:", "disjoint_from: X:9\nrelationship:")


def test_a_second_definition_does_not_merge_with_the_first():
    text = "EquivalentClasses(X:5 ObjectIntersectionOf(X:3 X:9))"
    assert [line[:14] for line in changed([text])] == ["- owl-axioms: ", "+ owl-axioms: "]
    assert set(read(edited([text])).statements) == {*read(FILE.encode()).statements, statement(text)}


def test_a_second_name_keeps_the_stanza_valid():
    (line,) = changed(['AnnotationAssertion(rdfs:label X:1 "ground")'])
    assert line == '+ property_value: http://www.w3.org/2000/01/rdf-schema#label "ground" xsd:string'


def test_removing_a_definition_takes_all_its_lines():
    text = "EquivalentClasses(X:5 ObjectIntersectionOf(X:1 ObjectSomeValuesFrom(BFO:0000050 X:1)))"
    assert changed(remove=[text]) == [
        "- intersection_of: X:1 ! land",
        "- intersection_of: part_of X:1 ! land",
    ]


def test_removing_from_owl_axioms():
    result = edited(remove=["SubClassOf(<a:y> <a:z>)"])
    assert result.decode() == FILE.replace(r"SubClassOf(<a:y> <a:z>)\n", "")


def test_a_declaration_goes_only_with_its_whole_stanza():
    with pytest.raises(AxiomlensError, match="would still hold name"):
        edited(remove=["Declaration(Class(X:1))"])
    result = edited(remove=["Declaration(Class(X:1))", 'AnnotationAssertion(rdfs:label X:1 "land")'])
    assert result.decode() == FILE.replace("[Term]\nid: X:1\nname: land\n\n", "")


@pytest.mark.parametrize(
    "save",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.rstrip(),
        lambda data: data.replace(b" ! land", b"").replace(b" ! coast", b""),
    ],
)
def test_the_files_style_survives(save):
    add = ["SubClassOf(X:7 X:1)", "TransitiveObjectProperty(BFO:0000050)", "Declaration(ObjectProperty(z:1))"]
    assert edited(add, data=save(FILE.encode())) == save(edited(add))


def essential(statements, iris):
    return {each for each in statements if not is_bookkeeping(each, iris)}


def held(statements):
    return [as_written(each, OboIds()) for each in statements]


def iris_of(statements):
    return {entity.iri for each in statements for entity in signature(each)}


@given(st.lists(strategies.statements, max_size=5))
def test_any_statements_can_be_added_and_removed(statements):
    statements = strategies.declared(held(statements))
    before = read(FILE.encode())
    data = edit(FILE.encode(), "", before, Patch(statements))
    after, iris = read(data), iris_of(statements)
    assert set(statements) <= set(after.statements)
    assert essential(after.statements, iris) == essential([*before.statements, *statements], iris)
    new = [each for each in statements if each not in before.statements]
    assert edit(data, "", after, Patch(remove=new)).decode() == FILE


@given(strategies.documents())
def test_write_then_read(document):
    written = write(document)
    again, iris = read(written.text.encode()), iris_of(document.statements)
    assert (written.omitted, again.unread) == ((), [])
    assert set(held(document.statements)) <= set(again.statements)
    assert essential(again.statements, iris) == essential(held(document.statements), iris)
    assert (again.iri, again.version_iri) == (document.iri, document.version_iri)
    assert document.annotations <= again.annotations


@pytest.mark.parametrize(("text", "expected"), CASES, ids=[expected for _, expected in CASES])
def test_what_a_tag_can_say_is_written_with_tags(text, expected):
    document = read(text.encode())
    written = write(document).text
    assert "owl-axioms" not in written
    iris = iris_of(document.statements)
    assert essential(read(written.encode()).statements, iris) == essential(document.statements, iris)


def test_the_owl_api_reads_what_is_written(data, tmp_path):
    sources = ["small/go-nucleus/go-nucleus.obo", "small/pizza/pizza.owl", "small/koala.owl"]
    documents = [read_document((data / name).read_bytes()) for name in sources]
    paths = [tmp_path / f"{number}.obo" for number in range(len(sources) + 1)]
    for path, document in zip(paths, documents, strict=False):
        path.write_text(write(document).text, encoding="utf-8")
    awkward = ['AnnotationAssertion(P:1 X:1 "2020-01-01"^^xsd:date)', "SubClassOf(X:1 ObjectHasSelf(R:1))"]
    awkward += ['AnnotationAssertion(rdfs:comment X:1 "{a} ! \\"b\\"\n\\\\")', "SubClassOf(X:1 owl:Thing)"]
    awkward += [
        'AnnotationAssertion(oio:date X:1 "May")',
        'AnnotationAssertion(oio:consider X:1 "not an id")',
    ]
    paths[-1].write_bytes(edited(awkward))
    *written, theirs = owl_api().read(paths)
    for ours, other in zip(documents, written, strict=True):
        assert logical(ours) == logical(other)
    assert set(theirs.statements) == set(read(paths[-1].read_bytes()).statements)


def logical(document):
    return {axiom for axiom in map(m.bare, document.statements) if isinstance(axiom, m.LogicalAxiom)}


def test_a_cross_reference_does_not_rename_a_relation_without_a_prefix():
    relation = m.ObjectProperty("http://purl.obolibrary.org/obo/x#near")
    xref = m.AnnotationProperty("http://www.geneontology.org/formats/oboInOwl#hasDbXref")
    said = [m.SymmetricObjectProperty(relation), m.AnnotationAssertion(xref, relation.iri, m.Literal("RO:1"))]
    text = syntaxes.write(Document(said, "http://purl.obolibrary.org/obo/x.owl"), Syntax.OBO).text
    assert set(said) <= set(read_document(text.encode()).statements)
