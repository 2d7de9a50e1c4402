"""Expected values follow the OBO 1.4 specification, section 5; the OWL API confirms those that it can read."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.loading import load, read_document
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import DC, OBO, OBO_IN_OWL
from tests.oracle import owl_api

HEADER = "format-version: 1.2\nontology: t\n"
TYPEDEFS = """
[Typedef]
id: part_of
xref: OBO_REL:part_of
xref: BFO:0000050

[Typedef]
id: see
is_metadata_tag: true

[Typedef]
id: R:9
is_class_level: true
"""
PREFIXES = {"oio": OBO_IN_OWL, "t": OBO + "t#", "obo": OBO, "dc": DC}
SOME = "ObjectSomeValuesFrom(BFO:0000050 X:2)"

TERM_LINES = {
    "is_a: X:2 ! two": "SubClassOf(X:1 X:2)",
    'is_a: X:2 {source="a, b", is_inferred="true"} ! two': (
        'SubClassOf(Annotation(oio:source "a, b") Annotation(oio:is_inferred "true") X:1 X:2)'
    ),
    'is_a: X:3 {gci_relation="part_of", gci_filler="X:2"}': f"SubClassOf(ObjectIntersectionOf(X:1 {SOME}) X:3)",
    "is_a: http://example.org/a#b": "SubClassOf(X:1 <http://example.org/a#b>)",
    "is_a: X:a_b": f"SubClassOf(X:1 <{OBO}X#_a_b>)",
    "relationship: part_of X:2": f"SubClassOf(X:1 {SOME})",
    "relationship: near X:2": "SubClassOf(X:1 ObjectSomeValuesFrom(t:near X:2))",
    'relationship: R:1 X:2 {cardinality="2"}': "SubClassOf(X:1 ObjectExactCardinality(2 R:1 X:2))",
    'relationship: R:1 X:2 {cardinality="0"}': "SubClassOf(X:1 ObjectAllValuesFrom(R:1 ObjectComplementOf(X:2)))",
    'relationship: R:1 X:2 {maxCardinality="3"}': "SubClassOf(X:1 ObjectMaxCardinality(3 R:1 X:2))",
    'relationship: R:1 X:2 {minCardinality="1", maxCardinality="3"}': (
        "SubClassOf(X:1 ObjectIntersectionOf(ObjectMinCardinality(1 R:1 X:2) ObjectMaxCardinality(3 R:1 X:2)))"
    ),
    'relationship: R:1 X:2 {all_only="true"}': "SubClassOf(X:1 ObjectAllValuesFrom(R:1 X:2))",
    "relationship: R:9 X:2": "SubClassOf(X:1 ObjectHasValue(R:9 X:2))",
    "relationship: see X:2": "AnnotationAssertion(t:see X:1 X:2)",
    "intersection_of: X:3\nintersection_of: part_of X:2": f"EquivalentClasses(X:1 ObjectIntersectionOf(X:3 {SOME}))",
    "union_of: X:2\nunion_of: X:3": "EquivalentClasses(X:1 ObjectUnionOf(X:2 X:3))",
    "equivalent_to: X:2": "EquivalentClasses(X:1 X:2)",
    "disjoint_from: X:2": "DisjointClasses(X:1 X:2)",
    r"name: a\Wb \{c\} \! d": 'AnnotationAssertion(rdfs:label X:1 "a b {c} ! d")',
    r'def: "Say \"hi\"! {x}" [A:1, url:http\://e.org/a\,b]': (
        'AnnotationAssertion(Annotation(oio:hasDbXref "A:1") Annotation(oio:hasDbXref "url:http://e.org/a,b") '
        r'IAO:0000115 X:1 "Say \"hi\"! {x}")'
    ),
    'synonym: "s" EXACT PLURAL []': (
        'AnnotationAssertion(Annotation(oio:hasSynonymType t:PLURAL) oio:hasExactSynonym X:1 "s")'
    ),
    'narrow_synonym: "s" []': 'AnnotationAssertion(oio:hasNarrowSynonym X:1 "s")',
    'xref: A:1 "one"': 'AnnotationAssertion(Annotation(rdfs:label "one") oio:hasDbXref X:1 "A:1")',
    "subset: slim": "AnnotationAssertion(oio:inSubset X:1 t:slim)",
    "is_obsolete: true": 'AnnotationAssertion(owl:deprecated X:1 "true"^^xsd:boolean)',
    "alt_id: X:7": "AnnotationAssertion(IAO:0100001 X:7 X:1)",
    'property_value: P:1 "3" xsd:integer': 'AnnotationAssertion(P:1 X:1 "3"^^xsd:integer)',
    "property_value: P:1 X:2": "AnnotationAssertion(P:1 X:1 X:2)",
}
TYPEDEF_LINES = {
    "is_a: part_of": "SubObjectPropertyOf(R:1 BFO:0000050)",
    "domain: X:1": "ObjectPropertyDomain(R:1 X:1)",
    "range: X:1": "ObjectPropertyRange(R:1 X:1)",
    "inverse_of: R:2": "InverseObjectProperties(R:1 R:2)",
    "disjoint_from: R:2": "DisjointObjectProperties(R:1 R:2)",
    "is_transitive: true": "TransitiveObjectProperty(R:1)",
    "is_symmetric: false": 'AnnotationAssertion(oio:is_symmetric R:1 "false"^^xsd:boolean)',
    "transitive_over: R:2": "SubObjectPropertyOf(ObjectPropertyChain(R:1 R:2) R:1)",
    "holds_over_chain: R:3 R:2": "SubObjectPropertyOf(ObjectPropertyChain(R:3 R:2) R:1)",
}
# Strict parsers reject these, or lose part of them.
LOOSE_LINES = {
    "  Is_A :\tX:2! two": "SubClassOf(X:1 X:2)",
    "is_a: X:2 {source=me}": 'SubClassOf(Annotation(oio:source "me") X:1 X:2)',
    "name: Yahoo! {sic} news": 'AnnotationAssertion(rdfs:label X:1 "Yahoo! {sic} news")',
    'def: "a "b" c" []': r'AnnotationAssertion(IAO:0000115 X:1 "a \"b\" c")',
    'def: "no list"': 'AnnotationAssertion(IAO:0000115 X:1 "no list")',
    "def: no quotes": 'AnnotationAssertion(IAO:0000115 X:1 "no quotes")',
    'synonym: "s" []': 'AnnotationAssertion(oio:hasRelatedSynonym X:1 "s")',
    "xref: DPNL 2003:8684": 'AnnotationAssertion(oio:hasDbXref X:1 "DPNL 2003:8684")',
    "is_obsolete: TRUE": 'AnnotationAssertion(owl:deprecated X:1 "true"^^xsd:boolean)',
    "is_a: owl:Thing": "SubClassOf(X:1 owl:Thing)",
    "colour: red": 'AnnotationAssertion(oio:colour X:1 "red")',
}


def read(text):
    return read_document(text if isinstance(text, bytes) else text.encode(), "file:///a/t.obo", Syntax.OBO)


def term(lines):
    return f"{HEADER}\n[Term]\nid: X:1\n{lines}\n{TYPEDEFS}"


def typedef(lines):
    return f"{HEADER}{TYPEDEFS}\n[Typedef]\nid: R:1\n{lines}\n"


def statement(text):
    return parse_statement(text, PREFIXES)


CASES = [(term(lines), expected) for lines, expected in TERM_LINES.items()]
CASES += [(typedef(lines), expected) for lines, expected in TYPEDEF_LINES.items()]
LOOSE = [(term(lines), expected) for lines, expected in LOOSE_LINES.items()]


@pytest.mark.parametrize(("text", "expected"), CASES + LOOSE, ids=[*TERM_LINES, *TYPEDEF_LINES, *LOOSE_LINES])
def test_line(text, expected):
    document = read(text)
    assert statement(expected) in document.statements
    assert document.unread == []


def test_the_owl_api_reads_every_case_the_same(tmp_path):
    paths = [tmp_path / f"{number}.obo" for number in range(len(CASES))]
    for path, (text, _) in zip(paths, CASES, strict=True):
        path.write_text(text)
    for theirs, (text, _) in zip(owl_api().read(paths), CASES, strict=True):
        assert set(read(text).statements) == set(theirs.statements), text


def test_logical_axioms_of_real_files_equal_the_owl_apis(data):
    names = ["small/go-nucleus/go-nucleus.obo", "odk/geocore/geocore.obo", "doid/doid.obo.gz"]
    names += ["envo/envo-2021-05-14.obo.gz", "envo/envo-2025-10-20.obo.gz", "uberon/uberon.obo.gz"]
    paths = [data / name for name in names]
    for path, theirs in zip(paths, owl_api().read(paths, logical=True), strict=True):
        ours = load(path)
        assert set(ours.logical_axioms) == set(map(m.bare, theirs.statements)), path
        assert ours.root.document.unread == []


def test_header():
    document = read(
        "format-version: 1.4\ndata-version: releases/1\nontology: t\nremark: hello\ndefault-namespace: ns\n"
        f'idspace: dc {DC} "Dublin Core"\nproperty_value: dc:title "T" xsd:string\n'
        "import: http://example.org/a.owl\nimport: parts/b.obo\nimport: go\n"
        'subsetdef: slim "Few"\nsynonymtypedef: PL "plural" EXACT\n'
        r"owl-axioms: Prefix(:=<a:>)\nOntology(\nSubClassOf(ObjectComplementOf(:x) :y)\n)"
        "\n\n[Term]\nid: X:1\n\n[Term]\nid: X:2\nnamespace: own\n"
    )
    assert (document.iri, document.version_iri) == (OBO + "t.owl", OBO + "t/releases/1/t.owl")
    assert document.imports == ("http://example.org/a.owl", "file:///a/parts/b.obo", OBO + "go.owl")
    assert document.prefixes == {"dc": DC}
    assert f'Annotation(<{DC}title> "T")' in map(functional, document.annotations)
    expected = [
        "SubAnnotationPropertyOf(t:slim oio:SubsetProperty)",
        "AnnotationAssertion(oio:hasScope t:PL oio:hasExactSynonym)",
        "SubClassOf(ObjectComplementOf(<a:x>) <a:y>)",
        'AnnotationAssertion(oio:hasOBONamespace X:1 "ns")',
    ]
    assert set(map(statement, expected)) <= set(document.statements)
    assert statement('AnnotationAssertion(oio:hasOBONamespace X:2 "ns")') not in document.statements


def test_instances():
    document = read(f"{HEADER}\n[Instance]\nid: I:1\ninstance_of: X:1\nrelationship: part_of I:2\n{TYPEDEFS}")
    expected = ["ClassAssertion(X:1 I:1)", "ObjectPropertyAssertion(BFO:0000050 I:1 I:2)"]
    assert set(map(statement, expected)) <= set(document.statements)


def test_two_stanzas_of_one_term_make_one_definition():
    document = read(term("intersection_of: X:3\n\n[Term]\nid: X:1\nintersection_of: part_of X:2"))
    definitions = [each for each in document.statements if isinstance(each, m.EquivalentClasses)]
    assert definitions == [statement(f"EquivalentClasses(X:1 ObjectIntersectionOf(X:3 {SOME}))")]
    assert len(document.statements) == len(set(document.statements))


def test_what_has_no_reading_is_listed_with_its_line():
    document = read(
        f'{HEADER}\n[Term]\nid: X:1\nstray words\nis_a: X:2 two\nis_a: X:404\ndef: "open\n'
        "\n[Term]\nname: nameless\n\n[Note]\nid: N:1\n\n[Typedef]\nid: r\nunion_of: s\n"
    )
    assert [each.line for each in document.unread] == [6, 7, 9, 11, 14, 19]
    assert document.unread[0].text == "stray words"
    assert statement("SubClassOf(X:1 X:404)") in document.statements


def test_a_term_whose_heading_is_broken_does_not_join_the_one_above():
    document = read(term("name: one\n\n[Term\nid: X:2\nis_a: X:3"))
    assert not any(isinstance(each, m.SubClassOf) for each in document.statements)
    assert [each.text for each in document.unread] == ["[Term", "id: X:2\nis_a: X:3"]


def test_other_text_with_colons_is_not_an_ontology():
    with pytest.raises(ParseError, match="not an ontology"):
        read("id: envo\ntitle: Environment Ontology\n")


@pytest.mark.parametrize("value", ["//[.obo", "http://[broken", "my file.obo"])
def test_an_odd_import(value):
    assert len(read(f"{HEADER}import: {value}\n").imports) == 1


def test_a_definition_with_an_unread_line_is_not_weakened():
    document = read(term("intersection_of: X:2\nintersection_of: X:3\nintersection_of: part_of X:4 four"))
    assert not any(isinstance(each, m.EquivalentClasses) for each in document.statements)
    assert len(document.unread) == 2


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", " \t\n").encode(),
        lambda text: text.replace("\n\n", "\n").encode(),
        lambda text: text.replace("[Term]", "! a comment\n[term] ! another").encode(),
    ],
)
def test_files_as_people_save_them(save):
    text = term('name: café 海\ndef: "d" [A:1]\nrelationship: part_of X:2')
    document = read(save(text))
    assert (document.statements, document.unread) == (read(text).statements, [])


def test_no_header():
    assert statement("SubClassOf(X:1 X:2)") in read("[Term]\nid: X:1\nis_a: X:2").statements


@pytest.mark.parametrize("end", ['def: "half a sent', "relationsh", "is_a:", "\n[Ter", "\n[Term]"])
def test_a_cut_in_mid_line(end):
    with pytest.raises(ParseError, match="cut off") as error:
        read(f"{HEADER}\n[Term]\nid: X:1\n{end}")
    assert error.value.line == 6 + end.count("\n")


def test_a_cut_that_leaves_a_whole_line_shows_in_the_lost_parents(data):
    text = (data / "small/go-nucleus/go-nucleus.obo").read_text()
    with pytest.raises(ParseError, match="cut off"):
        read(text[: text.index("name: nucleus") + 9])


def test_text_that_is_not_utf_8():
    with pytest.raises(ParseError, match=r"line 6: .*UTF-8"):
        read(term("name: café").encode("latin-1"))


@pytest.mark.timeout(20)
@pytest.mark.parametrize("tag", ["name", "def", "xref", "is_a", "property_value"])
@pytest.mark.parametrize("piece", ['"', "{a=", '{a="', "[", "a ", "\\", '" [', " ", '{a="}'])
def test_long_odd_lines_end(tag, piece):
    document = read(term(f'{tag}: "{piece * 30_000}x\nis_a: X:2'.replace('is_a: "', "is_a: ")))
    assert statement("SubClassOf(X:1 X:2)") in document.statements


@pytest.mark.parametrize("tag", ["is-a", "isa", "IsA", "\ufeffis_a"])
def test_a_tag_as_people_type_it(tag):
    assert statement("SubClassOf(X:1 X:2)") in read(term(f"{tag}: X:2")).statements


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("relationshp: part_of X:2", "`relationship`"),
        ("relationship: part_of: X:2", "a relation and a target"),
        ("import: b.obo", "above the first stanza"),
    ],
)
def test_a_slip_that_would_change_the_meaning_is_listed(line, reason):
    assert [reason in each.reason for each in read(term(line)).unread] == [True]


def test_curly_quotes():
    assert read(term("def: “A reef.” [P:1]")).statements == read(term('def: "A reef." [P:1]')).statements


@pytest.mark.parametrize("tag", ["name", "comment", "xref", "def", "synonym"])
@given(
    value=st.lists(st.sampled_from([*'a"\\!{} \r', " [P:1]", " EXACT", ' {a="b"}']), max_size=7).map("".join)
)
def test_a_plain_line_reads_as_any_other(tag, value):
    for text in (value, f'"{value}', f'"a"{value}'):
        usual, spaced = (read(term(f"{tag}{gap}: {text}\n")) for gap in ("", " "))
        assert (usual.statements, len(usual.unread)) == (spaced.statements, len(spaced.unread))


def test_a_cut_at_a_line_end_is_listed_unless_the_file_is_a_selection():
    stanzas = [f"[Term]\nid: X:{n}\nis_a: X:{199 - n % 100}\n" for n in range(100, 200)]
    assert not read(HEADER + "".join(stanzas)).unread
    assert ["cut off" in each.reason for each in read(HEADER + "".join(stanzas[:70])).unread] == [True]
    assert not read(HEADER + "".join(stanzas[:70:2])).unread
