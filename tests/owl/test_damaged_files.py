"""Files that were damaged on their way or mistyped, in every syntax."""

import bz2
import codecs
import gc
import gzip
import lzma
import socket

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import load
from axiomlens.owl.model.iris import OWL, RDF, RDFS
from axiomlens.runtime.access import Access, confined
from axiomlens.runtime.lazy import gc_paused
from tests.owl.formats.text.samples import logical, read, statements

WRITABLE = [syntax for syntax in Syntax if syntaxes.is_editable(syntax)]
AXIOMS = statements("SubClassOf(X:1 X:2)", "SubClassOf(X:2 X:3)")
CONFLICT = b"<<<<<<< HEAD\n=======\n>>>>>>> other\n"


def written(syntax):
    return syntaxes.write(Document(AXIOMS, "http://example.org/o"), syntax).text.encode()


@pytest.mark.parametrize("syntax", WRITABLE)
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data.replace(b"\n", b"\n" + CONFLICT, 1), "line 2: a merge conflict"),
        (lambda data: CONFLICT + data, "line 1: a merge conflict"),
        (lambda data: data[:-30] + bytes(30), "cut off"),
        (lambda data: b"```\n" + data + b"```\n", "code fence"),
        (bz2.compress, "bzip2"),
        (lzma.compress, "xz"),
        (gzip.compress, "gzip"),
    ],
)
def test_the_damage_is_named(syntax, damage, cause):
    with pytest.raises(AxiomlensError, match=cause):
        read(damage(written(syntax)))


@pytest.mark.parametrize("syntax", WRITABLE)
def test_a_blank_line_after_a_byte_order_mark(syntax):
    assert logical(read(codecs.BOM_UTF8 + b"\r\n" + written(syntax)).statements) == set(AXIOMS)


@pytest.mark.parametrize("padding", [b"", b" "])
def test_xml_that_names_utf16_and_is_not(padding):
    with pytest.raises(AxiomlensError, match="not in the encoding that it names"):
        read(written(Syntax.RDFXML).replace(b"UTF-8", b"utf-16") + padding)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>', "<Error>"),
        ("<!-- x --><!doctype HTML><html lang=en>", "HTML page"),
        ("Prefix: : <a:>\nClass: A Annotations: rdfs:label “reef”", "line 2: .* curly quote"),
        (":A a owl:Class .", "prefix"),
        ("@prefix : <a:> . :A :p", "cut off"),
        ("SubClassOf(<a:a> <a:b>)", r"Put Ontology\("),
        (f'<!DOCTYPE r [<!ATTLIST p q CDATA "{"a" * 2000}">]><r:RDF xmlns:r="{RDF}"/>', "default values"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_ontology_says_what_it_is(text, cause):
    with pytest.raises(AxiomlensError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "said",
    [
        f"a <{OWL.replace('http', 'https')}Class>",
        f"a <{OWL}class>",
        f"<{RDFS[:-1]}subClassOf> <a:b>",
        f"<{RDF.replace('http', 'https')}type> <{OWL}Class>",
    ],
)
def test_a_mistyped_word_of_owl_is_listed(said):
    document = read(f"<a:a> {said} .")
    assert (document.statements, ["misspelt" in each.reason for each in document.unread]) == ([], [True])


def test_a_damaged_import_says_what_is_wrong_with_it(tmp_path):
    (tmp_path / "a.owl").write_text("Ontology(<urn:a> Import(<http://x.org/b.owl>))")
    (tmp_path / "b.owl").write_text("version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises(AxiomlensError, match=r"b\.owl: this is a Git LFS"):
        load(tmp_path / "a.owl")


def test_imports_that_can_be_no_path_are_missing(tmp_path):
    iris = ("a" * 5000, "http://[/", "file:///a%00b")
    (tmp_path / "a.owl").write_text(f"Ontology({''.join(f'Import(<{iri}>)' for iri in iris)})")
    (tmp_path / "catalog-v001.xml").touch()
    assert load(tmp_path / "a.owl").missing_imports == iris


@pytest.mark.parametrize(
    "entry",
    [
        '<nextCatalog catalog="../outer.xml"/>',
        '<nextCatalog catalog="link/outer.xml"/>',
        '<nextCatalog catalog="catalog-v001.xml"/>',
        '<rewriteURI uriStartString="urn:" rewritePrefix="../"/>',
        '<uri name="urn:b" uri="%2e%2e/b"/>',
        '<uri name="urn:b" uri="..\\b"/>',
        '<uri name="urn:b" uri="link/b"/>',
        '<uri name="urn:b" uri="packed"/>',
        '<group xml:base="../"><uri name="urn:b" uri="b"/></group>',
    ],
)
def test_no_catalog_entry_leads_outside_the_served_folders(tmp_path, entry):
    inside = tmp_path.resolve() / "inside"
    inside.mkdir()
    (tmp_path / "b").write_text("Ontology(<urn:b>)")
    (tmp_path / "outer.xml").write_text("not XML, which reading it would report")
    (inside / "link").symlink_to(tmp_path)
    (inside / "packed.gz").symlink_to(tmp_path / "b")
    (inside / "a.owl").write_text("Ontology(<urn:a> Import(<urn:b>))")
    (inside / "catalog-v001.xml").write_text(f"<catalog>{entry}</catalog>")
    with confined(Access((inside,))):
        assert load(inside / "a.owl").missing_imports == ("urn:b",)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.owl", f'<!DOCTYPE r SYSTEM "URL"><r:RDF xmlns:r="{RDF}"/>'),
        ("a.owl", f'<!DOCTYPE r [<!ENTITY % e SYSTEM "URL"> %e;]><r:RDF xmlns:r="{RDF}"/>'),
        ("a.owl", f'<!DOCTYPE r [<!ENTITY e SYSTEM "URL">]><r:RDF xmlns:r="{RDF}">&e;</r:RDF>'),
        ("a.owl", f'<!DOCTYPE r [<!ENTITY e SYSTEM "URL">]><Ontology xmlns="{OWL}">&e;</Ontology>'),
        ("a.owl", '{"@context": "URL", "@id": "a:a"}'),
        ("a.owl", '{"@context": {"@version": 1.1, "@import": "URL"}, "@id": "a:a"}'),
        ("a.owl", '{"@context": {"p": {"@id": "a:p", "@context": "URL"}}, "@id": "a:a", "p": {}}'),
        ("a.owl", "Ontology(Import(<URL>))"),
        ("catalog-v001.xml", '<!DOCTYPE c SYSTEM "URL" [<!ENTITY e SYSTEM "URL">]><c>&e;</c>'),
        ("catalog-v001.xml", '<c><nextCatalog catalog="URL"/><uri name="urn:b" uri="URL"/></c>'),
    ],
)
@pytest.mark.timeout(20)
def test_nothing_is_fetched(tmp_path, name, text):
    with socket.create_server(("127.0.0.1", 0)) as server:
        (tmp_path / "a.owl").write_text("Ontology(Import(<urn:b>))")
        (tmp_path / name).write_text(text.replace("URL", f"http://127.0.0.1:{server.getsockname()[1]}/x"))
        try:
            assert len(load(tmp_path / "a.owl").sources) == 1
        except AxiomlensError as error:
            assert "never" in str(error)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_reading_rdf_leaves_nothing_for_the_collector():
    data = written(Syntax.RDFXML)
    read(data)
    with gc_paused():
        gc.collect(0)
        read(data)
        assert gc.collect(0) == 0


def test_turtle_writes_an_invalid_iri_in_full():
    axiom = m.SubClassOf(m.Class("http://x.org/a b/c"), m.Class("http://x.org/%/d"))
    document = Document([axiom], prefixes={"a": "http://x.org/a b/", "b": "http://x.org/%/"})
    assert axiom in read(syntaxes.write(document, Syntax.TURTLE).text).statements


@pytest.mark.parametrize("syntax", [Syntax.OBO, Syntax.MANCHESTER, Syntax.FUNCTIONAL])
def test_an_iri_that_cannot_be_written_costs_only_its_own_axiom(syntax):
    atoms = frozenset({m.ClassAtom(m.THING, m.Variable("urn:<x>"))})
    rule, (other,) = m.DLSafeRule(atoms, atoms), statements("SubClassOf(X:1 ObjectComplementOf(X:2))")
    text, omitted = syntaxes.write(Document([rule, other]), syntax)
    assert (omitted, logical(read(text).statements)) == ((rule,), {other})


def test_data_property_is_taken_for_datatype_property():
    assert read(f"<a:p> a <{OWL}DataProperty> .").statements == [m.Declaration(m.DataProperty("a:p"))]


def test_obo_opens_no_stanza_for_an_iri_that_its_id_line_would_change():
    axiom = m.SubClassOf(m.Class("http://x.org/a\tb"), m.Class("http://x.org/c"))
    assert logical(read(syntaxes.write(Document([axiom]), Syntax.OBO).text).statements) == {axiom}


LONG = "http://example.org/" + "x" * 1000 + "#"


@pytest.mark.parametrize(
    "text",
    [
        f"Prefix(:=<{LONG}>) Ontology(SubClassOf(:a :b))",
        f"Prefix: : <{LONG}>\nOntology:\nClass: a",
        f'<Ontology xmlns="{OWL}"><Prefix name="" IRI="{LONG}"/></Ontology>',
        f'<Ontology xmlns="{OWL}" xml:base="{LONG}"></Ontology>',
        f'<r:RDF xmlns:r="{RDF}" xmlns="{LONG}"/>',
        f'<r:RDF xmlns:r="{RDF}" xml:base="{LONG}"/>',
        f"@prefix : <{LONG}> . :a :b :c .",
        f"BASE <{LONG}> <a> <b> <c> .",
        f'{{"@context": {{"x": "{LONG}"}}, "@id": "x:a", "x:b": 1}}',
        f"format-version: 1.4\nidspace: X {LONG}\n\n[Term]\nid: X:1\n",
    ],
    ids=lambda text: text[:12] + text[-12:],
)
def test_a_namespace_past_the_limit_is_refused(text):
    with pytest.raises(AxiomlensError, match="longer than the limit of 1,000"):
        read(text)


def test_a_long_iri_that_is_no_namespace_is_read():
    assert (
        m.SubClassOf(m.Class(LONG), m.Class("a:b")) in read(f"<{LONG}> <{RDFS}subClassOf> <a:b> .").statements
    )


def test_too_many_xml_namespaces_are_refused():
    declared = " ".join(f'xmlns:n{n}="a:{n}"' for n in range(2000))
    with pytest.raises(AxiomlensError, match="2,000 XML namespaces"):
        read(f'<r:RDF xmlns:r="{RDF}" {declared}/>')


def test_shacl_lists_are_one_unread_part_that_has_no_consequence():
    shapes = "<a:a> sh:or ([sh:class <a:b>] [sh:in (1 2)]) . <a:b> sh:property [sh:in (3)] ."
    (part,) = read(f"@prefix sh: <http://www.w3.org/ns/shacl#> . {shapes}").unread
    assert (part.text, part.matters) == ("The lists under sh:in, sh:or", False)
