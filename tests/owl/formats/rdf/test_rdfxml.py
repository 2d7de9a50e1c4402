"""The RDF/XML grammar, and XML as people save it."""

import codecs

import pyoxigraph
import pytest

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats.rdf.rdfxml import parse_rdfxml
from axiomlens.owl.formats.rdf.turtle_style import TurtleStyle
from axiomlens.owl.model.iris import Prefixes
from tests.owl.formats.rdf.support import BASE, load, rdfxml, said, unpacked

CAFE = '<owl:Class rdf:about="#Café">\n<rdfs:label xml:lang="FR">café\nnoir</rdfs:label>\n</owl:Class>\n'
GRAMMAR = """
<A rdf:ID="a" rdfs:label="attribute" rdf:type="#B" xml:lang="en">
  <p rdf:ID="said" rdf:resource="../up#"/>
  <p rdf:nodeID="n"/>
  <p rdf:resource="" rdfs:label="about the value"/>
  <p rdfs:label="about a blank node"/>
  <p rdf:parseType="Resource"><q xml:lang="de">innen</q></p>
  <p rdf:parseType="Collection"/>
  <p rdf:parseType="Collection"><A rdf:about="x"/><rdf:Description rdf:nodeID="n"/></p>
  <p xml:base="http://other.org/a/b?c#d"><A rdf:about="?e"><q rdf:datatype="#t">1</q><q/></A></p>
  <p><rdf:Seq><rdf:li>one</rdf:li><rdf:li rdf:resource="//host/two"/></rdf:Seq></p>
</A>"""


def canonical(quads):
    dataset = pyoxigraph.Dataset(quads)
    dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
    return dataset


def assert_same_as_pyoxigraph(text):
    term = TurtleStyle(Prefixes(), long_strings=False).term
    lines = [" ".join(map(term, triple)).replace("_:#", "_:n") for triple in parse_rdfxml(text, BASE).triples]
    ours = pyoxigraph.parse(" .\n".join([*lines, ""]), pyoxigraph.RdfFormat.N_TRIPLES)
    assert canonical(ours) == canonical(pyoxigraph.parse(text, pyoxigraph.RdfFormat.RDF_XML, base_iri=BASE))


def test_the_grammar_gives_the_triples_of_another_parser():
    assert_same_as_pyoxigraph(rdfxml(GRAMMAR))


@pytest.mark.parametrize(
    "name", ["small/koala.owl", "small/wine/wine.rdf", "small/go-nucleus/go-nucleus.owl"]
)
def test_real_files_give_the_triples_of_another_parser(data, name):
    assert_same_as_pyoxigraph(unpacked(data / name))


@pytest.mark.parametrize(
    "saved",
    [
        rdfxml(CAFE).replace(b"\n", b"\r\n"),
        codecs.BOM_UTF8 + rdfxml(CAFE),
        b"\n  " + rdfxml(CAFE),
        rdfxml(CAFE, '<?xml version="1.0" encoding="ISO-8859-1"?>', "latin-1"),
        rdfxml(CAFE, '<?xml version="1.0" encoding="GB18030"?>', "gb18030"),
        rdfxml(CAFE, '<?xml version="1.0" encoding="UTF-16"?>', "utf-16"),
        rdfxml(
            CAFE.replace("é", "&e;"), "<!DOCTYPE rdf:RDF [<!ENTITY acute '&#233;'><!ENTITY e '&acute;'>]>"
        ),
        rdfxml(CAFE.replace("café", "c<![CDATA[af]]><!-- aside -->é")),
        rdfxml(CAFE.replace("rdf:about", "about")),
        rdfxml(CAFE, '<!DOCTYPE rdf:RDF SYSTEM "absent.dtd">'),
    ],
    ids=[
        "CRLF",
        "BOM",
        "late declaration",
        "Latin-1",
        "GB18030",
        "UTF-16",
        "entities",
        "CDATA",
        "unqualified",
        "unused DTD",
    ],
)
def test_saved_variants_read_as_the_clean_file(saved):
    expected = said("Declaration(Class(:Café))", 'AnnotationAssertion(rdfs:label :Café "café\nnoir"@fr)')
    assert load(saved).statements == expected


def test_equal_markup_is_one_literal():
    text = """<rdf:Description rdf:about="#i" xmlns:h="http://www.w3.org/1999/xhtml">
        <p rdf:parseType="Literal">a <h:img b='2' a="1"/> &amp;</p>
        <p rdf:parseType="Literal">a <h:img a="1"  b="2"></h:img> &#38;</p></rdf:Description>"""
    [assertion] = load(rdfxml(text)).statements
    assert (
        assertion.value.lexical
        == 'a <h:img xmlns:h="http://www.w3.org/1999/xhtml" a="1" b="2"></h:img> &amp;'
    )


def test_a_literal_of_white_space_is_kept():
    [assertion] = load(rdfxml('<rdf:Description rdf:about="#i"><p> </p></rdf:Description>')).statements
    assert assertion.value == m.Literal(" ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rdfxml("<A>")[: -len("</rdf:RDF>\n")], "cut off"),
        (rdfxml("<A></B>"), "mismatched tag"),
        (rdfxml("<nope:A/>"), "no xmlns: attribute declares"),
        (rdfxml("<A>text</A>"), "no text here"),
        (rdfxml("<A><p><B/><C/></p></A>"), "already has its value"),
        (rdfxml('<A rdf:resource="x"/>'), "rdf:resource"),
    ],
)
def test_bad_syntax_names_its_line(text, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        load(text)
    assert caught.value.line == 3


def test_entity_expansion_is_bounded():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    with pytest.raises(ParseError, match="expand"):
        load(rdfxml("<A><p>&e12;</p></A>", f'<!DOCTYPE rdf:RDF [<!ENTITY e0 "ha">{entities}]>'))


@pytest.mark.parametrize(
    ("doctype", "body"),
    [
        ('[<!ENTITY x SYSTEM "{}">]', "<A><p>&x;</p></A>"),
        ('SYSTEM "{}"', '<A rdf:about="&x;A"/>'),
        ('[<!ENTITY % p SYSTEM "{}"> %p;]', '<A rdf:about="&x;A"/>'),
    ],
)
def test_external_entities_are_never_read(tmp_path, doctype, body):
    outside = tmp_path / "outside.dtd"
    outside.write_text('<!ENTITY x "secret">')
    with pytest.raises(ParseError, match="external entities are never read"):
        load(rdfxml(body, f"<!DOCTYPE rdf:RDF {doctype.format(outside.as_uri())}>"), syntax=Syntax.RDFXML)
