import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.formats.manchester.expressible import as_stored
from tests.oracle import owl_api
from tests.owl import strategies
from tests.owl.formats.text.samples import EX, SYNTAXES, examples, logical, read, read_file, statements

WITH_BLANK_NODES = strategies.axioms_by_type(strategies.named_individuals | strategies.anonymous_individuals)


def header(document):
    return document.iri, document.version_iri, document.imports, document.annotations


def check_round_trip(document, syntax):
    written = syntaxes.write(document, syntax)
    back = read(written.text)
    assert syntaxes.detect(written.text.encode()) is syntax
    assert header(back) == header(document)
    if syntax is not Syntax.MANCHESTER:
        assert (set(back.statements), written.omitted) == (set(document.statements), ())
        return
    # A frame declares its entity, and an axiom is written without annotations that cannot be.
    stored, omitted = (set(map(as_stored, each)) for each in (document.statements, written.omitted))
    assert stored - set(back.statements) == omitted
    gained = set(back.statements) - stored - set(map(m.bare, omitted))
    assert all(isinstance(statement, m.Declaration) for statement in gained)


@pytest.mark.parametrize("kind", WITH_BLANK_NODES, ids=lambda kind: kind.__name__)
@settings(max_examples=6)
@given(data=st.data())
def test_every_axiom_reads_back(kind, data):
    document = data.draw(strategies.documents(strategies.statements_of(WITH_BLANK_NODES[kind]), 2))
    for syntax in SYNTAXES:
        check_round_trip(document, syntax)


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize(
    "name",
    ["small/go-nucleus/go-nucleus.obo", "small/primer/primer.rdfxml.xml", "geofault/GeoFaultOntology.owl"],
)
def test_real_ontologies_read_back(data, name, syntax):
    check_round_trip(read_file(data / name), syntax)


def test_the_owl_api_reads_what_we_write(data, tmp_path):
    api = owl_api()
    drawn = [
        each for kind in strategies.AXIOMS.values() for each in examples(strategies.statements_of(kind), 4)
    ]
    documents = [
        Document(strategies.declared(drawn), EX[:-1], prefixes=strategies.PREFIXES),
        read_file(data / "small/go-nucleus/go-nucleus.obo"),
        read_file(data / "geofault/GeoFaultOntology.owl"),
    ]
    paths = []
    for number, document in enumerate(documents):
        for syntax in SYNTAXES:
            paths.append(tmp_path / f"{number}.{syntax}")
            paths[-1].write_text(syntaxes.write(document, syntax).text, encoding="utf-8", newline="")
    for path, theirs in zip(paths, api.read(paths), strict=True):
        ours = read_file(path)
        assert (set(theirs.statements), theirs.annotations) == (set(ours.statements), ours.annotations), (
            path.name
        )


SMALL = Document(
    statements(
        "SubClassOf(:Reef ObjectSomeValuesFrom(:in :Sea))",
        "Declaration(Class(:Sea))",
        'AnnotationAssertion(rdfs:label :Reef "reef")',
        "SubClassOf(ObjectSomeValuesFrom(:in :Sea) :Reef)",
        "Declaration(ObjectProperty(:in))",
        "Declaration(Class(:Reef))",
    ),
    EX[:-1],
    prefixes={"": EX},
)


def test_functional_syntax_has_a_section_for_each_entity():
    assert syntaxes.write(SMALL, Syntax.FUNCTIONAL).text.partition("Ontology(")[2] == (
        """<http://example.org/test>

Declaration(ObjectProperty(:in))
Declaration(Class(:Reef))
Declaration(Class(:Sea))

############################
#   Classes
############################

# Class: :Reef (reef)

AnnotationAssertion(rdfs:label :Reef "reef")
SubClassOf(:Reef ObjectSomeValuesFrom(:in :Sea))

SubClassOf(ObjectSomeValuesFrom(:in :Sea) :Reef)
)
"""
    )


def test_manchester_syntax_has_a_frame_for_each_entity():
    assert syntaxes.write(SMALL, Syntax.MANCHESTER).text.partition("Ontology: ")[2] == (
        """<http://example.org/test>

ObjectProperty: in

Class: Reef
    Annotations:
        rdfs:label "reef"
    SubClassOf:
        in some Sea
    SuperClassOf:
        in some Sea

Class: Sea
"""
    )


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_the_order_of_statements_does_not_matter(syntax):
    turned = Document(SMALL.statements[::-1], SMALL.iri, prefixes=SMALL.prefixes)
    assert syntaxes.write(turned, syntax) == syntaxes.write(SMALL, syntax)


@pytest.mark.parametrize(
    ("syntax", "statement"),
    [
        (Syntax.MANCHESTER, *statements("HasKey(ObjectComplementOf(:A) (:r) ())")),
        (Syntax.MANCHESTER, *statements('AnnotationAssertion(rdfs:label :unknown "x")')),
        (Syntax.MANCHESTER, m.Declaration(m.Class("urn:with space"))),
        (Syntax.OWLXML, *statements('AnnotationAssertion(rdfs:label :A "bell \a")')),
        (Syntax.FUNCTIONAL, m.Declaration(m.Class("urn:a>b"))),
        (Syntax.OWLXML, m.Declaration(m.Class("relative"))),
        (Syntax.MANCHESTER, m.Declaration(m.Class("+relative"))),
        (
            Syntax.FUNCTIONAL,
            m.AnnotationAssertion(m.AnnotationProperty("urn:p"), "urn:a", m.literal("a", None, "pt+br")),
        ),
        (Syntax.MANCHESTER, m.ClassAssertion(m.THING, m.AnonymousIndividual("a b"))),
    ],
)
def test_what_cannot_be_written_is_listed(syntax, statement):
    written = syntaxes.write(Document([statement]), syntax)
    assert written.omitted == (statement,)
    assert statement not in read(written.text).statements


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_prefixes_that_cannot_be_written_are_left_out(syntax):
    prefixes = {"": "http\x0b://x#", "1st": "urn:a:", "a b": "urn:b:", "ok": "urn:ok:"}
    written = read(syntaxes.write(Document([], "urn:o", prefixes=prefixes), syntax).text)
    assert written.prefixes.keys() & prefixes == {"ok"}


@given(strategies.axioms)
def test_manchester_syntax_omits_no_class_or_property_axiom(axiom):
    if isinstance(axiom, m.ClassAxiom | m.ObjectPropertyAxiom) or isinstance(home(axiom), m.Entity):
        assert syntaxes.write(Document([axiom]), Syntax.MANCHESTER).omitted == ()


@pytest.mark.parametrize(
    ("given_as", "held"),
    [
        (
            "SubClassOf(ObjectHasSelf(:r) ObjectHasSelf(:s))",
            "EquivalentClasses(ObjectHasSelf(:r) ObjectIntersectionOf(ObjectHasSelf(:r) ObjectHasSelf(:s)))",
        ),
        ("ObjectPropertyDomain(ObjectInverseOf(:r) :A)", "ObjectPropertyRange(:r :A)"),
        ("TransitiveObjectProperty(ObjectInverseOf(:r))", "TransitiveObjectProperty(:r)"),
        ("SubObjectPropertyOf(ObjectInverseOf(:r) :s)", "SubObjectPropertyOf(:r ObjectInverseOf(:s))"),
        (
            "SubObjectPropertyOf(ObjectPropertyChain(:r ObjectInverseOf(:s)) ObjectInverseOf(:t))",
            "SubObjectPropertyOf(ObjectPropertyChain(:s ObjectInverseOf(:r)) :t)",
        ),
    ],
)
def test_manchester_syntax_holds_an_equivalent_where_no_frame_fits(given_as, held):
    written = syntaxes.write(Document(statements(given_as)), Syntax.MANCHESTER)
    assert (logical(read(written.text).statements), written.omitted) == (set(statements(held)), ())
