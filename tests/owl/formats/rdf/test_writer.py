import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.formats.rdf.writer import write
from axiomlens.owl.model.iris import RDFS
from tests.oracle import owl_api
from tests.owl import strategies
from tests.owl.formats.rdf.support import (
    EVERY_KIND,
    SYNTAXES,
    beyond_declarations,
    load,
    said,
    storable,
    unpacked,
)
from tests.owl.strategies import EX

individuals = strategies.named_individuals | strategies.anonymous_individuals
statements = strategies.statements_of(st.one_of(*strategies.axioms_by_type(individuals).values()))


def reread(document, syntax):
    written = write(document, syntax)
    assert not written.omitted
    back = load(written.text.encode(), syntax=syntax)
    assert not back.unread
    return back


@pytest.mark.parametrize("syntax", SYNTAXES)
@settings(max_examples=150)
@given(document=strategies.documents(statements))
def test_write_then_read(syntax, document):
    back = reread(document, syntax)
    assert set(back.statements) == set(storable(document.statements))
    assert (back.iri, back.version_iri, back.annotations) == (
        document.iri,
        document.version_iri,
        document.annotations,
    )


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("name", ["small/pizza/pizza.owl", "multilingual/dcat3.ttl", "small/people+pets.owl"])
def test_real_ontologies_survive(data, name, syntax):
    document = load(unpacked(data / name))
    back = reread(document, syntax)
    assert beyond_declarations(back) == beyond_declarations(document)
    assert (back.imports, back.annotations) == (document.imports, document.annotations)


def test_the_owl_api_reads_every_kind_of_axiom_back(tmp_path):
    document = Document(strategies.declared(EVERY_KIND), EX[:-1])
    paths = [tmp_path / "all.owl", tmp_path / "all.ttl"]
    for path, syntax in zip(paths, SYNTAXES, strict=True):
        path.write_bytes(write(document, syntax).text.encode())
    for theirs in owl_api().read(paths):
        assert set(theirs.statements) == set(document.statements)


def test_turtle_groups_statements_by_entity():
    listed = said('AnnotationAssertion(rdfs:label :A "a")', "SubClassOf(:A ObjectSomeValuesFrom(:r :A))")
    assert write(Document(listed, prefixes={"": EX}), Syntax.TURTLE).text.endswith(f"""
###  {EX}A
:A a owl:Class ;
    rdfs:label "a" ;
    rdfs:subClassOf [
        a owl:Restriction ;
        owl:onProperty :r ;
        owl:someValuesFrom :A
    ] .
""")


def test_what_rdfxml_cannot_express_is_reported():
    label = m.AnnotationProperty(RDFS + "label")
    kept = m.AnnotationAssertion(label, EX + "a--b", m.Literal("fine\r"))
    omitted = {
        m.AnnotationAssertion(m.AnnotationProperty(EX + "123"), EX + "a--b", m.Literal("no XML name")),
        m.AnnotationAssertion(label, EX + "a--b", m.Literal("\x01")),
    }
    written = write(Document([m.Declaration(m.Class(EX + "a--b")), kept, *omitted]), Syntax.RDFXML)
    assert set(written.omitted) == omitted
    assert beyond_declarations(load(written.text.encode())) == {kept}
