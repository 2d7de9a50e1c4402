"""Each action of `edits`, in every syntax, against the statements that a curator would have written."""

import pytest

import axiomlens
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.loading import load
from axiomlens.owl.model.iris import OBO, SKOS, local_name
from tests.edit.editing import (
    SYNTAXES,
    about,
    contents,
    edit,
    holds,
    made,
    refusal,
    saved,
    statement,
    statements,
)

KITCHEN = """
+Class K:0001 vessel
+Class K:0002 pot
+Class K:0003 pan
+Class K:0004 skillet
+Class K:0005 iron skillet
+Class K:0006 lid
+Class K:0007 skillet lid
+ObjectProperty K:0008 fits
+ObjectProperty K:0009 touches
SubObjectPropertyOf(K:0008 K:0009)
SubAnnotationPropertyOf(<http://purl.obolibrary.org/obo/k#camping> oboInOwl:SubsetProperty)
AnnotationAssertion(rdfs:comment <http://purl.obolibrary.org/obo/k#camping> "For camping")
SubClassOf(K:0002 K:0001)
SubClassOf(K:0003 K:0001)
SubClassOf(Annotation(oboInOwl:source "ISBN:4") K:0004 K:0001)
SubClassOf(Annotation(oboInOwl:source "ISBN:5") K:0005 K:0004)
EquivalentClasses(K:0007 ObjectIntersectionOf(K:0006 ObjectSomeValuesFrom(K:0008 K:0004)))
AnnotationAssertion(Annotation(oboInOwl:hasDbXref "ISBN:1") IAO:0000115 K:0003 "A shallow vessel.")
AnnotationAssertion(Annotation(oboInOwl:hasDbXref "ISBN:2") IAO:0000115 K:0004 "A vessel for frying.")
AnnotationAssertion(Annotation(oboInOwl:hasDbXref "ISBN:3") oboInOwl:hasNarrowSynonym K:0004 "spider")
AnnotationAssertion(oboInOwl:hasDbXref K:0004 "WIKI:7")
AnnotationAssertion(oboInOwl:inSubset K:0004 <http://purl.obolibrary.org/obo/k#camping>)
"""
CITING = 'AnnotationAssertion(Annotation(oboInOwl:hasDbXref "ISBN:{}") {} K:{:04} "{}")'.format


@pytest.fixture(params=SYNTAXES)
def path(request, tmp_path):
    return saved(tmp_path / "k.owl", KITCHEN, request.param)


@pytest.fixture
def obo(tmp_path):
    return saved(tmp_path / "k.obo", KITCHEN, Syntax.OBO)


def logical(path, name):
    return {each for each in about(path, name) if isinstance(m.bare(each), m.LogicalAxiom)}


def test_new_terms_and_their_annotations_in_one_change(path):
    original = path.read_bytes()
    preview = made(
        path,
        edit("create", "wok", target="pan", text="A round pan.", xrefs=["ISBN:6"]),
        edit("create", "steel wok", target="wok"),
        edit("create", "seals", target="fits"),
        edit("synonym", "wok", text="kuali", scope="related", xrefs="ISBN:7"),
        edit("annotate", "wok", property="subset", text="camping"),
        edit("annotate", "wok", property="comment", text="Ask a cook."),
        edit("add", text="lid SubClassOf seals some 'steel wok'"),
    )
    assert [(each.id, each.label) for each in preview.created] == [
        ("K:0010", "wok"),
        ("K:0011", "steel wok"),
        ("K:0012", "seals"),
    ]
    assert preview.changes[0] == "Create the class 'wok' (K:0010) under 'pan'."
    assert [each.owl.split()[-2] for each in preview.added[:2]] == ["SubClassOf"] * 2
    assert holds(
        path,
        'AnnotationAssertion(rdfs:label K:0010 "wok")',
        CITING(6, "IAO:0000115", 10, "A round pan."),
        CITING(7, "oboInOwl:hasRelatedSynonym", 10, "kuali"),
        f"AnnotationAssertion(oboInOwl:inSubset K:0010 <{OBO}k#camping>)",
        'AnnotationAssertion(rdfs:comment K:0010 "Ask a cook.")',
        "SubClassOf(K:0011 K:0010)",
        "SubObjectPropertyOf(K:0012 K:0008)",
        "SubClassOf(K:0006 ObjectSomeValuesFrom(K:0012 K:0011))",
    )
    axiomlens.undo_change(path, preview.change_id)
    assert path.read_bytes() == original


def test_rewording_keeps_what_is_left_out(path):
    before = statements(path)
    made(
        path,
        edit("rename", "skillet", text="frying pan"),
        edit("define", "frying pan", text="A pan for frying."),
        edit("define", "pan", xrefs=["ISBN:9"]),
        edit("synonym", "frying pan", old="spider", text="spider pan"),
        edit("annotate", "frying pan", property="xref", old="WIKI:7"),
        edit("move", "iron skillet", target="pan"),
    )
    assert statements(path) - before == set(
        map(
            statement,
            [
                'AnnotationAssertion(rdfs:label K:0004 "frying pan")',
                CITING(2, "IAO:0000115", 4, "A pan for frying."),
                CITING(9, "IAO:0000115", 3, "A shallow vessel."),
                CITING(3, "oboInOwl:hasNarrowSynonym", 4, "spider pan"),
                'SubClassOf(Annotation(oboInOwl:source "ISBN:5") K:0005 K:0003)',
            ],
        )
    )
    assert len(before - statements(path)) == 6


def test_a_merge_moves_everything_with_its_annotations(path):
    made(path, edit("merge", "skillet", target="pan"))
    assert holds(
        path,
        CITING(2, "oboInOwl:hasExactSynonym", 3, "skillet"),
        CITING(3, "oboInOwl:hasNarrowSynonym", 3, "spider"),
        'AnnotationAssertion(oboInOwl:hasDbXref K:0003 "WIKI:7")',
        'AnnotationAssertion(oboInOwl:hasAlternativeId K:0003 "K:0004")',
        f"AnnotationAssertion(oboInOwl:inSubset K:0003 <{OBO}k#camping>)",
        'SubClassOf(Annotation(oboInOwl:source "ISBN:4") K:0003 K:0001)',
        'SubClassOf(Annotation(oboInOwl:source "ISBN:5") K:0005 K:0003)',
        "EquivalentClasses(K:0007 ObjectIntersectionOf(K:0006 ObjectSomeValuesFrom(K:0008 K:0003)))",
    )
    assert logical(path, "K:0004") == set()
    assert load(path).vocabulary.replacements(f"{OBO}K_0004") == [f"{OBO}K_0003"]


def test_obsoleting_without_a_replacement_keeps_only_what_still_follows(path):
    made(path, edit("obsolete", "skillet", text="A regional word."))
    assert holds(
        path,
        'AnnotationAssertion(rdfs:label K:0004 "obsolete skillet")',
        CITING(2, "IAO:0000115", 4, "OBSOLETE. A vessel for frying."),
        'AnnotationAssertion(owl:deprecated K:0004 "true"^^xsd:boolean)',
        'AnnotationAssertion(rdfs:comment K:0004 "A regional word.")',
        'SubClassOf(Annotation(oboInOwl:source "ISBN:5") K:0005 K:0001)',
    )
    assert logical(path, "K:0004") == set()
    assert logical(path, "K:0007") == {
        statement("SubClassOf(K:0007 K:0006)"),
        statement("SubClassOf(K:0007 ObjectSomeValuesFrom(K:0008 K:0001))"),
    }


def test_deleting_and_changing_an_id_leave_no_trace(path):
    count = len(about(path, "K:0003"))
    made(
        path,
        edit("delete", "skillet"),
        edit("change_id", "pan", id="K:0100"),
        edit("move", "pot", target="pan"),
    )
    assert about(path, "K:0004") == about(path, "K:0003") == set()
    assert len(about(path, "K:0100")) == count + 1
    assert logical(path, "K:0007") == {statement("SubClassOf(K:0007 K:0006)")}
    assert holds(
        path, 'SubClassOf(Annotation(oboInOwl:source "ISBN:5") K:0005 K:0001)', "SubClassOf(K:0002 K:0100)"
    )


def test_a_property_is_retired_like_a_class(path):
    made(path, edit("obsolete", "fits", target="touches"))
    assert logical(path, "K:0008") == set()
    assert holds(
        path, "EquivalentClasses(K:0007 ObjectIntersectionOf(K:0006 ObjectSomeValuesFrom(K:0009 K:0004)))"
    )


def test_individuals(path):
    made(
        path,
        edit("create", "the big pot", target="pot", kind="individual"),
        edit("create", "the old pot", target="the big pot"),
        edit("add", text="'the old pot' touches 'the big pot'"),
        edit("move", "the old pot", target="pan"),
    )
    assert holds(path, "ClassAssertion(K:0002 K:0010)", "ClassAssertion(K:0003 K:0011)")
    made(path, edit("delete", "the big pot"))
    assert logical(path, "K:0011") == {statement("ClassAssertion(K:0003 K:0011)")}


@pytest.mark.parametrize(
    "name", ["new.owl", "new.ttl", "new.owx", "new.ofn", "new.omn", "new.obo", "new.ttl.gz"]
)
def test_starting_an_ontology_that_imports_another(obo, name):
    path, before = obo.parent / "more" / name, contents(obo.parent)
    (obo.parent / ".git").mkdir()
    preview = made(
        path,
        edit("start", id=f"{OBO}new.owl"),
        edit("import", text=f"{OBO}k.owl"),
        edit("annotate", property="version", text=f"{OBO}new/1/new.owl"),
        edit("annotate", property="comment", text="Young."),
        edit("create", "wok", target="pan"),
    )
    header = load(path).root.document.header
    assert header[:3] == (f"{OBO}new.owl", f"{OBO}new/1/new.owl", (f"{OBO}k.owl",))
    assert m.Literal("Young.") in [each.value for each in header.annotations]
    assert holds(path, "SubClassOf(NEW:0000001 K:0003)")
    axiomlens.undo_change(path, preview.change_id)
    assert contents(obo.parent) == before


def test_a_stanza_and_a_frame(path):
    stanza = "[Term]\nid: K:0020\nname: wok\nis_a: K:0003 ! pan"
    before = statements(path)
    made(
        path,
        edit("add", text=stanza),
        edit("add", text="Class: wok DisjointWith: pot SubClassOf: fits some lid"),
    )
    assert len(logical(path, "K:0020")) == 3
    made(path, edit("remove", text="Class: wok DisjointWith: pot SubClassOf: fits some lid"))
    made(path, edit("remove", text=stanza))
    assert statements(path) == before


def test_a_replacement_that_is_a_child_takes_the_old_terms_place(obo):
    made(obo, edit("obsolete", "skillet", target="iron skillet"))
    assert 'is_a: K:0001 {source="ISBN:5"} ! vessel' in obo.read_text()
    assert "is_obsolete: true\nreplaced_by: K:0005" in obo.read_text()


def test_comments_that_repeat_a_label_follow_it_into_an_importer(obo):
    importer = saved(
        obo.with_name("more.obo"), "+Class K:0020 wok\nSubClassOf(K:0020 K:0003)", Syntax.OBO, "k/more", ["k"]
    )
    importer.write_text(importer.read_text().replace("is_a: K:0003", "is_a: K:0003 ! pan"))
    before = contents(obo.parent)
    preview = made(obo, edit("rename", "pan", text="shallow pan"))
    assert "is_a: K:0003 ! shallow pan" in importer.read_text()
    axiomlens.undo_change(importer, preview.change_id)
    assert contents(obo.parent) == before


def test_each_language_is_edited_apart(tmp_path):
    german = 'AnnotationAssertion({} K:000{} "{}"@de)\n'.format
    more = german("rdfs:label", 2, "Topf") + german("IAO:0000115", 4, "Zum Braten.")
    path = saved(tmp_path / "k.ofn", KITCHEN + more)
    made(
        path,
        edit("rename", "Topf", text="Kochtopf"),
        edit("synonym", "Kochtopf", text="Pott", language="de"),
        edit("rename", "pan", text="Pfanne", language="de"),
        edit("merge", "skillet", target="pan"),
    )
    assert holds(path, german("rdfs:label", 2, "Kochtopf"), german("oboInOwl:hasExactSynonym", 2, "Pott"))
    assert holds(path, german("rdfs:label", 3, "Pfanne"), german("IAO:0000115", 3, "Zum Braten."))
    assert holds(
        path, 'AnnotationAssertion(rdfs:label K:0002 "pot")', 'AnnotationAssertion(rdfs:label K:0003 "pan")'
    )


def test_a_new_class_is_offered_its_siblings_definition(tmp_path):
    more = """
    +Class K:0020 pot lid
    +Class K:0021 vessel lid
    EquivalentClasses(K:0020 ObjectIntersectionOf(K:0006 ObjectSomeValuesFrom(K:0008 K:0002)))
    EquivalentClasses(K:0021 ObjectIntersectionOf(K:0006 ObjectSomeValuesFrom(K:0008 K:0001)))
    """
    path, create = saved(tmp_path / "k.ofn", KITCHEN + more), edit("create", "iron skillet lid", target="lid")
    (offer,) = axiomlens.preview_change(path, edits=[create]).offers
    assert offer.edit.text == "'iron skillet lid' EquivalentTo lid and (fits some 'iron skillet')"
    assert [each.label for each in offer.parents] == ["skillet lid"]
    accepted = made(path, create, offer.edit)
    assert accepted.offers is None
    assert "'iron skillet lid' SubClassOf 'skillet lid'" in [each.owl for each in accepted.gained]
    assert axiomlens.preview_change(path, edits=[edit("create", "glass lid", target="lid")]).offers is None


def test_a_new_class_that_exists_under_another_name_gets_a_warning(obo):
    def notes(label):
        return " ".join(axiomlens.preview_change(obo, edits=[edit("create", label, target="pan")]).notes)

    assert "may mean the same as the existing 'skillet' (K:0004)" in notes("spider")
    assert "may mean" not in notes("copper pan")


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ([edit("move", "pan")], "`target` is missing"),
        ([edit("delete", "pan", text="x")], "`text` has no meaning here"),
        (
            [edit("rename", "pan", text="x"), edit("define", "pna", text="x")],
            r"Edit 2 \(define 'pna'\).*Nearest: pan",
        ),
        ([edit("synonym", "skillet", old="spidr")], 'has no synonym "spidr". It has "spider"'),
        ([edit("rename", "spider", text="x")], "only a broad, narrow or related synonym of skillet"),
        ([edit("add", text="spider SubClassOf pot")], "only a broad, narrow or related synonym of skillet"),
        (
            [edit("add", text="pan SubClassOf pot"), edit("move", "pan", target="lid")],
            "'vessel', 'pot'.*as `old`",
        ),
        ([edit("annotate", "pan", property="seeAlos", text="x")], "Did you mean rdfs:seeAlso"),
        ([edit("annotate", "pan", property="fits", text="lid")], "Use the action add"),
        ([edit("delete", "pan"), edit("rename", "pan", text="x")], "deleted by an earlier edit"),
        ([edit("start", id="https://example.org/k")], "exists already"),
        ([edit("create", f"term {number}") for number in range(1001)], "at most 1000"),
    ],
)
def test_an_edit_that_cannot_be_made_says_what_to_do(obo, edits, message):
    with pytest.raises(AxiomlensError, match=message):
        axiomlens.preview_change(obo, edits=edits)


def test_a_class_that_is_merged_into_its_genus_gives_that_no_definition(obo):
    made(obo, edit("merge", "skillet lid", target="lid"))
    assert logical(obo, "K:0006") == set()


def test_a_class_is_merged_into_its_grandparent_without_a_loop(obo):
    made(obo, edit("merge", "iron skillet", target="vessel"))
    assert "is_a" not in obo.read_text().split("name: vessel")[1].split("[Term]")[0]


def test_a_merge_tells_of_the_inverses_that_it_makes_equivalent(tmp_path):
    inverses = """+ObjectProperty K:0010 fitted by
        +ObjectProperty K:0011 touched by
        InverseObjectProperties(K:0008 K:0010) InverseObjectProperties(K:0011 K:0009)"""
    preview = made(saved(tmp_path / "k.owl", KITCHEN + inverses), edit("merge", "fits", target="touches"))
    assert any("inverses 'fitted by'" in note and "'touched by' equivalent" in note for note in preview.notes)


def test_the_source_of_a_definition_goes_where_that_goes(tmp_path):
    source = 'AnnotationAssertion(IAO:0000119 K:{:04} "A cookbook")'.format
    retired = """+Class K:0020 obsolete crock
        AnnotationAssertion(owl:deprecated K:0020 "true"^^xsd:boolean)
        AnnotationAssertion(IAO:0100001 K:0020 K:0002)"""
    for target, number in (("pan", 4), ("pot", 2)):  # Only 'pan' has a definition of its own.
        path = saved(tmp_path / target / "k.owl", "\n".join([KITCHEN, retired, source(4)]))
        made(path, edit("merge", "skillet", target=target))
        assert holds(path, source(number)) and not holds(path, source(3))


def test_an_unknown_field_is_answered_with_those_of_the_action(obo):
    with pytest.raises(
        AxiomlensError, match=r"`parent` is no field of an edit \(create takes concept, target"
    ):
        axiomlens.preview_change(obo, edits=[edit("create", "wok", parent="pan")])


def test_children_that_are_left_with_no_parent_are_said_to_be_at_the_top(obo):
    assert "at the top" in made(obo, edit("delete", "vessel")).changes[0]


def test_a_new_xref_loses_the_space_after_its_prefix(obo):
    made(obo, edit("annotate", "pot", property="xref", text="WIKI: 8"))
    assert "xref: WIKI:8\n" in obo.read_text()


def test_a_label_under_two_properties_is_marked_obsolete_in_both(tmp_path):
    preferred = 'AnnotationAssertion(IAO:0000111 K:0002 "{}")'.format
    path = saved(tmp_path / "k.owl", KITCHEN + preferred("pot"))
    made(path, edit("obsolete", "pot"))
    assert holds(path, preferred("obsolete pot"))


def test_new_references_say_which_source_of_the_term_they_replace(tmp_path):
    sourced = """AnnotationAssertion(IAO:0000115 K:000{0} "Thing {0}.")
        AnnotationAssertion(IAO:0000119 K:000{0} "A cookbook")"""
    path = saved(
        tmp_path / "k.owl", "\n".join(f"+Class K:000{n} thing {n}\n{sourced.format(n)}" for n in (1, 2))
    )
    preview = made(path, edit("define", "thing 1", xrefs=["ISBN:1"]))
    assert any('loses the source "A cookbook"' in note for note in preview.notes)


def test_a_move_to_the_present_parent_is_not_called_a_move(obo):
    preview = made(obo, edit("move", "pot", target="vessel"), edit("synonym", "pot", text="crock"))
    assert preview.changes[0] == "Leave 'pot' under 'vessel'."


def test_a_thesaurus_is_edited_in_its_own_words(tmp_path):
    path = tmp_path / "t.ttl"
    path.write_text("""@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/t/> .
:Fruit a skos:Concept ; skos:prefLabel "fruit"@en .
:Pear a skos:Concept ; skos:prefLabel "pear"@en ; skos:broader :Fruit .
""")
    made(path, edit("create", "wild pear", target="pear"), edit("synonym", "pear", text="Pyrus"))
    assert ":WildPear a skos:Concept" in path.read_text()
    assert 'skos:altLabel "Pyrus"@en' in path.read_text()
    assert "skos:broader :Pear" in path.read_text()
    assert "owl" not in path.read_text()


def test_an_xref_takes_a_description_as_obo_writes_it(obo):
    made(obo, edit("annotate", "skillet", property="xref", old="WIKI:7", text='WIKI:7 "Frying pan"'))
    assert 'xref: WIKI:7 "Frying pan"\n' in obo.read_text()
    preview = made(
        obo, edit("annotate", "skillet", property="xref", old='WIKI:7 "Frying pan"', text="WIKI:8")
    )
    made(obo, remove=[preview.added[0].id, "pan SubClassOf vessel"])
    assert "WIKI" not in obo.read_text()


def test_an_ontology_in_another_language_is_edited_in_that(tmp_path):
    saying = 'AnnotationAssertion({} K:000{} "{}"@de)\n'.format
    terms = (
        f"Declaration(Class(K:000{n})) {saying('rdfs:label', n, name)}"
        for n, name in enumerate(["Topf", "Wok", "Krug"])
    )
    path = saved(tmp_path / "k.ofn", "".join(terms) + saying("IAO:0000115", 0, "Ein Gefäß."))
    made(path, edit("rename", "Topf", text="Kochtopf"), edit("define", "Kochtopf", text="Ein tiefes Gefäß."))
    assert about(path, "K:0000") == set(
        map(
            statement,
            [
                "Declaration(Class(K:0000))",
                saying("rdfs:label", 0, "Kochtopf"),
                saying("IAO:0000115", 0, "Ein tiefes Gefäß."),
            ],
        )
    )


def test_new_references_leave_other_qualifiers(obo):
    obo.write_text(obo.read_text().replace("[ISBN:1]", '[ISBN:1] {source="a cook"}'))
    made(obo, edit("define", "pan", xrefs=["PMID: 3"]))
    assert 'def: "A shallow vessel." [PMID:3] {source="a cook"}' in obo.read_text()


def test_a_new_id_replaces_a_misspelt_one_and_changes_no_entailment(obo):
    obo.write_text(obo.read_text().replace("K:0005", "K_0005"))
    preview = made(obo, edit("change_id", "iron skillet", id="K:0005"))
    assert (preview.gained, preview.lost) == ([], [])
    assert "K_0005" not in obo.read_text()
    assert "owl-axioms" not in obo.read_text()


def test_a_merge_of_terms_that_are_said_to_differ_takes_force(tmp_path):
    path = saved(tmp_path / "k.ofn", KITCHEN + "DisjointClasses(K:0002 K:0003 K:0006)")
    assert "says that 'pot' and 'pan' differ" in refusal(path, edit("merge", "pot", target="pan"))


def test_a_merged_annotation_property_leaves_the_annotations_on_axioms(tmp_path):
    more = """
    +AnnotationProperty K:0020 remark
    +AnnotationProperty K:0021 aside
    SubClassOf(Annotation(K:0021 "why") K:0006 K:0001)
    """
    path = saved(tmp_path / "k.ofn", KITCHEN + more)
    made(path, edit("merge", "aside", target="remark"))
    assert holds(path, 'SubClassOf(Annotation(K:0020 "why") K:0006 K:0001)')


SCHEME = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/t/> .
:foods a skos:ConceptScheme ; skos:hasTopConcept :Fruit, :Nut .
:Fruit a skos:Concept ; skos:prefLabel "fruit"@en ; skos:topConceptOf :foods .
:Nut a skos:Concept ; skos:prefLabel "nut"@en ; skos:topConceptOf :foods .
:Pear a skos:Concept ; skos:prefLabel "pear"@en ; skos:broader :Fruit ; skos:related :Quince .
:Quince a skos:Concept ; skos:prefLabel "quince"@en ; skos:broader :Fruit .
"""


@pytest.mark.parametrize(
    ("action", "tops"),
    [
        (edit("move", "nut", target="fruit"), {"Fruit"}),
        (edit("merge", "nut", target="pear"), {"Fruit"}),
        (edit("create", "grain"), {"Fruit", "Nut", "Grain"}),
        (edit("delete", "fruit"), {"Nut", "Pear", "Quince"}),
    ],
)
def test_a_schemes_top_concepts_follow_its_hierarchy(tmp_path, action, tops):
    (path := tmp_path / "t.ttl").write_text(SCHEME)
    made(path, action)
    stated = load(path).vocabulary.by_property
    assert {local_name(each.subject) for each in stated[SKOS + "topConceptOf"]} == tops
    header = load(path).root.document.annotations
    assert {local_name(each.value) for each in header if each.property.iri == SKOS + "hasTopConcept"} == tops


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (edit("move", "quince", target="pear"), "both below and `related`"),
        (edit("synonym", "pear", text="pear"), "two kinds of label"),
        (edit("delete", "nut"), "could not be read would still name 'nut'"),
    ],
)
def test_an_edit_that_would_damage_a_thesaurus_is_refused(tmp_path, action, reason):
    (path := tmp_path / "t.ttl").write_text(
        SCHEME + ":snacks a skos:OrderedCollection ; skos:memberList ( :Nut ) ."
    )
    assert reason in refusal(path, action)


def test_a_term_with_a_twin_comment_and_an_anonymous_creator(tmp_path):
    more = """
    AnnotationAssertion(rdfs:comment K:0003 "A shallow vessel.")
    AnnotationAssertion(<http://purl.org/dc/terms/creator> K:0003 _:cook)
    AnnotationAssertion(rdfs:label _:cook "a cook")
    """
    path = saved(tmp_path / "k.ofn", KITCHEN + more)
    made(
        path,
        edit("define", "pan", text="A flat vessel."),
        edit("annotate", "pot", property="consider", text="pan"),
    )
    assert "shallow" not in path.read_text()
    assert holds(path, 'AnnotationAssertion(oboInOwl:consider K:0002 "K:0003")')
    made(path, edit("delete", "pan"))
    assert "cook" not in path.read_text()


def test_a_relation_with_a_shorthand_gets_a_new_id(tmp_path):
    stanzas = (
        "[Term]\nid: K:1\nname: lid\nrelationship: part_of K:1\n\n[Typedef]\nid: part_of\nname: part of\n"
    )
    (path := tmp_path / "k.obo").write_text(
        f"format-version: 1.2\nontology: k\n\n{stanzas}xref: BFO:0000050\n"
    )
    made(path, edit("change_id", "part of", id="RO:0000050"))
    assert path.read_text().endswith("[Typedef]\nid: RO:0000050\nname: part of\n")
    assert "relationship: RO:0000050 K:1" in path.read_text()
