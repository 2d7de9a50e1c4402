"""Files as people really save them."""

import codecs
import gzip

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import load
from tests.owl.formats.text.samples import EX, SYNTAXES, read, statements

STATEMENTS = statements(
    "Declaration(Class(:Récif))",
    "Declaration(NamedIndividual(:Récif))",  # One IRI, two kinds of entity.
    "ClassAssertion(:Récif :Récif)",
    'AnnotationAssertion(rdfs:comment :Récif "珊瑚礁\nsecond line"@zh)',
    "SubClassOf(:Récif ObjectComplementOf(:Récif))",
)


@pytest.fixture(params=SYNTAXES)
def syntax(request):
    return request.param


@pytest.fixture
def clean(syntax):
    return syntaxes.write(Document(STATEMENTS, EX[:-1], prefixes={"": EX}), syntax).text.encode()


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.OWL", lambda data: data),
        ("a", lambda data: codecs.BOM_UTF8 + data),
        ("a.ttl", lambda data: data.replace(b"\n", b"\r\n")),
        ("a.owl.gz", gzip.compress),
        ("a.txt", bytes.rstrip),
    ],
)
def test_every_form_reads_as_the_clean_file(tmp_path, syntax, clean, name, saved):
    (tmp_path / name).write_bytes(saved(clean))
    root = load(tmp_path / name).root
    assert (root.syntax, set(root.document.statements)) == (syntax, set(STATEMENTS))


def test_a_cut_off_file_names_itself_and_the_line(tmp_path, clean):
    cut = clean[: clean.index(b"second")]
    (tmp_path / "cut.owl").write_bytes(cut)
    with pytest.raises(AxiomlensError, match=r"cut\.owl, line \d+: .*(cut off|never ends)"):
        load(tmp_path / "cut.owl")


@pytest.mark.parametrize("syntax", [Syntax.FUNCTIONAL, Syntax.MANCHESTER])
def test_text_that_is_not_utf8_says_so(clean):
    with pytest.raises(AxiomlensError, match=r"line \d+: the text is not UTF-8"):
        read(clean.decode().encode("latin-1", "replace"))


def test_an_undeclared_annotation_property_gives_annotations():
    document = read(f'Prefix: : <{EX}>\nOntology: <urn:o>\nClass: A Annotations: definition "An A."')
    assert isinstance(document.statements[-1], m.AnnotationAssertion)


@pytest.mark.parametrize(
    "text",
    [
        "Ontology(DisjointClasses(<a:A> <a:B> <a:A>))",
        "Ontology: DisjointClasses: <a:A>, <a:B>, <a:A>",
        '<Ontology xmlns="http://www.w3.org/2002/07/owl#">'
        '<DisjointClasses><Class IRI="a:A"/><Class IRI="a:B"/><Class IRI="a:A"/>'
        "</DisjointClasses></Ontology>",
    ],
)
def test_a_repeated_operand_counts_once_and_is_listed(text):
    document = read(text)
    assert document.statements == statements("DisjointClasses(<a:A> <a:B>)")
    assert ["repeated operand" in each.reason for each in document.unread] == [True]
