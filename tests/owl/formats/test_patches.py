"""What a patch does in every syntax that is edited: the header, prefixes, and comments that repeat a label."""

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Header, Patch, Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.loading import read_document
from axiomlens.owl.model.iris import DCTERMS, OBO, RDFS
from tests.oracle import owl_api

EDITABLE = list(filter(syntaxes.is_editable, Syntax))
BASE = "file:///ontologies/t.owl"
IRI = OBO + "t.owl"
TERMS = [
    *(f"Declaration(Class(T:{number}))" for number in (1, 3)),
    'AnnotationAssertion(rdfs:label T:1 "land")',
    'AnnotationAssertion(rdfs:label T:3 "marsh")',
    "SubClassOf(T:3 T:1)",
]
RENAME = (
    ['AnnotationAssertion(rdfs:label T:1 "dry -- land")'],
    ['AnnotationAssertion(rdfs:label T:1 "land")'],
)


def said(texts):
    return [parse_statement(text, {}) for text in texts]


def note(prop, text, *nested):
    return m.Annotation(m.AnnotationProperty(prop), m.Literal(text), frozenset(nested))


def patched(data, add=(), remove=(), **fields):
    """The new bytes, once they are seen to read as that patch."""
    data = data.encode() if isinstance(data, str) else data
    syntax, before, patch = (
        syntaxes.detect(data),
        read_document(data, BASE),
        Patch(said(add), said(remove), **fields),
    )
    edited = syntaxes.apply_patch(data, BASE, syntax, before, patch)
    after = read_document(edited, BASE)
    differing = set(before.statements).difference(patch.remove).union(patch.add) ^ set(after.statements)
    assert differing == syntaxes.side_effects(patch, differing, before, syntax)
    assert (unordered(after.header), after.unread) == (unordered(patch.header or before.header), [])
    return edited.decode()


def unordered(header):
    return header._replace(imports=set(header.imports))


def headers(data):
    """Each differs from the one before it."""
    start = read_document(data.encode()).header
    title, remark = note(DCTERMS + "title", "Terrain"), note(RDFS + "comment", "A draft")
    checked = note(RDFS + "comment", "A draft", note(RDFS + "comment", "checked"))
    for iri, version, imports, notes in [
        (IRI, f"{OBO}t/2024-05-01/t.owl", ("http://example.org/a",), {title}),
        (IRI, "http://example.org/2", ("http://example.org/a", "http://example.org/b"), {title, remark}),
        (IRI, None, ("http://example.org/b",), {checked}),
        ("http://example.org/other", "http://example.org/3", (), {remark}),
        (IRI, None, (), set()),
    ]:
        yield Header(iri, version, imports, start.annotations | notes)


@pytest.mark.parametrize("syntax", EDITABLE)
def test_a_new_file_takes_terms_and_any_header(syntax):
    empty = syntaxes.new_file(IRI, syntax)
    assert (syntaxes.detect(empty), read_document(empty).iri) == (syntax, IRI)
    text = first = patched(empty, TERMS)
    for header in headers(first):
        text = patched(text, header=header)
    assert set(read_document(first.encode()).statements) <= set(read_document(text.encode()).statements)


def test_the_owl_api_reads_a_patched_header(tmp_path):
    paths, wanted = [], []
    for syntax in EDITABLE:
        text = patched(syntaxes.new_file(IRI, syntax), TERMS)
        wanted.append(next(headers(text))._replace(imports=()))
        paths.append(tmp_path / f"t.{syntax.value}")
        paths[-1].write_text(patched(text, header=wanted[-1]), encoding="utf-8")
    assert [document.header for document in owl_api().read(paths)] == wanted


@pytest.mark.parametrize(
    "text",
    [
        "Ontology(SubClassOf(<a:x> <a:y>))",
        "Class: <a:x>\n",
        "<a:x> a <http://www.w3.org/2002/07/owl#Class> .\n",
        "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n[] a owl:Ontology .\n<a:x> a owl:Class .\n",
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/>',
        '<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>',
        "[Term]\nid: T:1\n",
    ],
)
@pytest.mark.parametrize("iri", [IRI, None])
def test_a_file_with_no_name_or_header_gets_one(text, iri):
    header = Header(iri, None, ("http://example.org/a",), frozenset([note(RDFS + "comment", "A draft")]))
    assert "A draft" in patched(text, header=header)


@pytest.mark.parametrize("syntax", EDITABLE)
def test_a_prefix_is_declared_and_used(syntax):
    add = ["Declaration(Class(<http://example.org/geo#Dune>))"]
    text = patched(syntaxes.new_file(IRI, syntax), add, prefixes={"geo": "http://example.org/geo#"})
    assert read_document(text.encode()).prefixes["geo"] == "http://example.org/geo#"
    assert ("geo:Dune" in text) is (syntax is not Syntax.RDFXML)
    with pytest.raises(AxiomlensError, match="prefix"):
        patched(text, prefixes={"a b": "http://example.org/b#"})


FUNCTIONAL = f"""Prefix(obo:=<{OBO}>)
Ontology(
Declaration(Class(obo:T_1))
Declaration(Class(obo:T_3))

# Class: obo:T_1 (land)

AnnotationAssertion(rdfs:label obo:T_1 "land")

# Class: obo:T_3 (marsh)

AnnotationAssertion(rdfs:comment obo:T_3 "Wet.
# land
obo:T_1")
AnnotationAssertion(rdfs:label obo:T_3 "marsh")
SubClassOf(obo:T_3 obo:T_1) # land
)
"""
TURTLE = f"""@prefix obo: <{OBO}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <{RDFS}> .

# land
obo:T_1 a owl:Class ;
    rdfs:label "land" .

# marsh
obo:T_3 a owl:Class ;
    rdfs:subClassOf obo:T_1 ; # land
    rdfs:label "marsh" .
"""
RDFXML = f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="{RDFS}"
    xmlns:owl="http://www.w3.org/2002/07/owl#">

  <!-- {OBO}T_1 (land) -->
  <owl:Class rdf:about="{OBO}T_1">
    <rdfs:label>land</rdfs:label>
  </owl:Class>

  <!-- {OBO}T_3 (marsh) -->
  <owl:Class rdf:about="{OBO}T_3">
    <rdfs:subClassOf rdf:resource="{OBO}T_1"/> <!-- land -->
    <rdfs:label>marsh</rdfs:label>
  </owl:Class>
</rdf:RDF>
"""
MANCHESTER = f"""Prefix: obo: <{OBO}>
Ontology:

# land
Class: obo:T_1
    Annotations: rdfs:label "land"

# marsh
Class: obo:T_3
    Annotations: rdfs:label "marsh"
    SubClassOf: obo:T_1 # land
"""
OBO_TEXT = """format-version: 1.2
ontology: t

[Term]
id: T:1
name: land

[Term]
id: T:3
name: marsh
is_a: T:1 {source="a ! land"} ! land
relationship: RO:1 T:1 ! borders land
"""
WITH_BANNERS = [FUNCTIONAL, TURTLE, RDFXML, MANCHESTER]


@pytest.mark.parametrize("text", [*WITH_BANNERS, OBO_TEXT])
def test_comments_follow_a_rename(text):
    renamed = patched(text, *RENAME)
    assert renamed.replace("dry -- ", "").replace("dry - - ", "") == text
    assert renamed.count("dry -") == 3


def test_a_comment_follows_the_rename_of_an_imported_term_unless_it_says_something_else():
    text = TURTLE.replace("obo:T_1 ; # land", "obo:X_1 , # soil\n obo:X_2 , # soil\n obo:X_3 ; # not soil")
    renamed = dict.fromkeys([OBO + "X_1", OBO + "X_3"], ("soil", "earth"))
    assert patched(text, renamed=renamed) == text.replace("X_1 , # soil", "X_1 , # earth")


@pytest.mark.parametrize("text", WITH_BANNERS)
def test_a_new_entity_gets_a_banner_and_takes_it_along(text):
    new = ["Declaration(Class(T:2))", 'AnnotationAssertion(rdfs:label T:2 "dune")', "SubClassOf(T:2 T:1)"]
    added = patched(text, new)
    assert added.count("dune") == 2 and added.index("land") < added.index("dune") < added.index("marsh")
    assert patched(added, remove=new) == text


def test_new_comments_have_imported_labels():
    label_of = {OBO + "X_1": "soil"}.get
    assert "is_a: X:1 ! soil\n" in patched(OBO_TEXT, ["SubClassOf(T:1 X:1)"], label_of=label_of)
    assert "# Class: obo:X_1 (soil)\n" in patched(FUNCTIONAL, ["SubClassOf(X:1 T:1)"], label_of=label_of)


def test_a_heading_shows_the_name_while_there_is_no_label():
    label = ['AnnotationAssertion(rdfs:label T:3 "marsh")']
    unlabelled = patched(FUNCTIONAL, remove=label)
    assert "# Class: obo:T_3 (obo:T_3)\n" in unlabelled
    assert patched(unlabelled, label) == FUNCTIONAL


def test_a_string_keeps_its_written_type_when_it_is_reworded_or_moved():
    text = FUNCTIONAL.replace('"land")', '"land"^^xsd:string)')
    assert '"dry -- land"^^xsd:string' in patched(text, *RENAME)
    moved = patched(text, ['AnnotationAssertion(rdfs:comment T:3 "land")'], RENAME[1])
    assert 'obo:T_3 "land"^^xsd:string' in moved


def test_obo_header_tags():
    slim = f"<{OBO}t#slim>"
    parent, text = (
        f"SubAnnotationPropertyOf({slim} oboInOwl:SubsetProperty)",
        f"AnnotationAssertion(rdfs:comment {slim} %s)",
    )
    defined = patched(OBO_TEXT, [parent, text % '"Few"'])
    assert defined == OBO_TEXT.replace("ontology:", 'subsetdef: slim "Few"\nontology:')
    assert patched(defined, [text % '"Some"'], [text % '"Few"']) == defined.replace("Few", "Some")
    assert patched(defined, remove=[parent, text % '"Few"']) == OBO_TEXT
    header = read_document(OBO_TEXT.encode()).header._replace(version_iri=f"{OBO}t/2024-05-01/t.owl")
    assert patched(OBO_TEXT, header=header) == OBO_TEXT.replace(
        "ontology:", "data-version: 2024-05-01\nontology:"
    )


def test_obo_leaves_the_default_namespace_unwritten():
    text = OBO_TEXT.replace("ontology:", "default-namespace: terrain\nontology:")
    add = ["Declaration(Class(T:5))", 'AnnotationAssertion(oboInOwl:hasOBONamespace T:5 "terrain")']
    assert patched(text, add) == text + "\n[Term]\nid: T:5\n"


@pytest.mark.parametrize("listed", [[], ['AnnotationAssertion(owl:deprecated T:5 "true"^^xsd:boolean)']])
def test_a_merged_obo_term_is_only_an_alt_id(listed):
    add = ['AnnotationAssertion(oboInOwl:hasAlternativeId T:1 "T:5")', *listed]
    merged = patched(
        OBO_TEXT + "\n[Term]\nid: T:5\nname: dirt\n", add, ['AnnotationAssertion(rdfs:label T:5 "dirt")']
    )
    assert merged == OBO_TEXT.replace("name: land\n", "name: land\nalt_id: T:5\n")


def test_a_reworded_obo_definition_keeps_its_references_as_written():
    text = OBO_TEXT.replace("name: land\n", 'name: land\ndef: "Dry." [PMID:2,ISBN:3]\n')
    xrefs = 'Annotation(oboInOwl:hasDbXref "PMID:2") Annotation(oboInOwl:hasDbXref "ISBN:3")'
    new, old = ([f'AnnotationAssertion({xrefs} IAO:0000115 T:1 "{words}")'] for words in ("Not wet.", "Dry."))
    assert patched(text, new, old) == text.replace("Dry.", "Not wet.")


def test_a_typedef_has_its_property_values_before_its_axioms():
    """As in the OWL API's releases of the Relations Ontology. A term has them after its axioms."""
    text = OBO_TEXT + "\n[Typedef]\nid: RO:1\nname: borders\ndomain: T:1\n"
    added = patched(
        text, [f"AnnotationAssertion(IAO:0000114 {name} IAO:0000125)" for name in ("RO:1", "T:3")]
    )
    line = "property_value: IAO:0000114 IAO:0000125\n"
    assert added == text.replace("domain:", line + "domain:").replace(
        "borders land\n", "borders land\n" + line
    )


def test_stanzas_as_text_use_the_files_shorthands():
    document = read_document((OBO_TEXT + "\n[Typedef]\nid: part_of\nxref: BFO:0000050\n").encode())
    stanza = "  id: T:7\n  name: fen\n  relationship: part_of T:3 ! marsh"
    expected = ["Declaration(Class(T:7))", 'AnnotationAssertion(rdfs:label T:7 "fen")']
    expected += ["SubClassOf(T:7 ObjectSomeValuesFrom(BFO:0000050 T:3))"]
    assert syntaxes.parse_stanzas(stanza, document) == said(expected)
    with pytest.raises(AxiomlensError, match=r"line 3: 'is_a: T:1 land'"):
        syntaxes.parse_stanzas("[Term]\nid: T:7\nis_a: T:1 land", document)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (OBO_TEXT, "relationshp: RO:1 T:1\n"),
        (TURTLE, '\nobo:T_3 rdfs:lable "fen" .\n'),
        (TURTLE, "\nobo:T_3 rdfs:subclassOf [ owl:onProperty obo:R_1 ; owl:someValuesFrom obo:T_1 ] .\n"),
    ],
)
def test_an_unread_part_can_be_removed(text, part):
    assert patched(text + part, remove_unread=read_document((text + part).encode()).unread) == text


@pytest.mark.parametrize(
    ("example", "add", "line"),
    [
        (
            "property_value: P:1 A:b xsd:string",
            'AnnotationAssertion(P:1 RO:1 "C:d")',
            "property_value: P:1 C:d xsd:string",
        ),
        (
            "holds_over_chain: RO:2 RO:1",
            "SubObjectPropertyOf(ObjectPropertyChain(RO:3 RO:1) RO:1)",
            "holds_over_chain: RO:3 RO:1",
        ),
        (
            "xref: url:http\\://a.org",
            'AnnotationAssertion(oboInOwl:hasDbXref RO:1 "url:http://b.org")',
            "xref: url:http\\://b.org",
        ),
        ("status: draft", 'AnnotationAssertion(oboInOwl:status RO:1 "final")', "status: final"),
    ],
)
def test_an_obo_line_is_spelt_as_those_like_it(example, add, line):
    text = f"{OBO_TEXT}\n[Typedef]\nid: RO:1\nname: borders\n{example}\n"
    assert patched(text, [add]) == f"{text}{line}\n"


def test_annotations_of_an_iri_that_names_no_entity_stay_in_order():
    lines = [f'AnnotationAssertion(rdfs:comment obo:X_{number} "gone")' for number in (1, 2, 3)]

    def text(*notes):
        return FUNCTIONAL.removesuffix(")\n") + "\n".join(["", *notes, ")", ""])

    assert patched(text(*lines[::2]), [lines[1]]) == text(*lines)


def test_triples_that_stay_may_read_as_another_kind_of_property():
    rdf = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#Property>"
    text = f"{TURTLE}\nobo:R_1 a {rdf} ;\n    rdfs:subPropertyOf obo:R_2 .\n"
    edited = read_document(
        patched(text, ["Declaration(ObjectProperty(R:3))", "SubObjectPropertyOf(R:3 R:1)"]).encode()
    )
    assert set(said(["Declaration(ObjectProperty(R:1))", "SubObjectPropertyOf(R:1 R:2)"])) < set(
        edited.statements
    )
