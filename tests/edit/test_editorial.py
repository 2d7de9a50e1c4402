"""Editorial faults are refused when a change brings them in, however it is written, and not otherwise."""

import pytest

from axiomlens.owl.document import Syntax
from tests.edit.editing import edit, holds, made, refusal, saved

TREES = """
+Class K:0001 tree
+Class K:0002 oak
+Class K:0003 holm oak
+Class K:0004 obsolete timber
+Class K:0005 mS
+ObjectProperty <http://purl.obolibrary.org/obo/k#grows_in> grows in
SubClassOf(K:0002 K:0001)
SubClassOf(K:0003 K:0002)
AnnotationAssertion(owl:deprecated K:0004 "true"^^xsd:boolean)
AnnotationAssertion(oboInOwl:hasAlternativeId K:0002 "K:0009")
AnnotationAssertion(rdfs:comment K:0002 "Slow to grow.")
AnnotationAssertion(Annotation(oboInOwl:hasDbXref "ISBN:1") IAO:0000115 K:0002 "A tree with acorns.")
AnnotationAssertion(Annotation(oboInOwl:hasDbXref "ISBN:2") oboInOwl:hasExactSynonym K:0002 "Quercus")
AnnotationAssertion(Annotation(oboInOwl:hasDbXref "ISBN:3") oboInOwl:hasExactSynonym K:0002 "oak tree")
"""
SAYING = 'AnnotationAssertion({} K:{:04} "{}")'.format


@pytest.fixture(params=[Syntax.OBO, Syntax.TURTLE])
def path(request, tmp_path):
    return saved(tmp_path / "k.owl", TREES, request.param)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (edit("add", text=SAYING("rdfs:label", 3, "elm")), "a second label"),
        (edit("add", text=SAYING("rdfs:label", 9, "elm")), "K:0009 is in use, as an alternative id of 'oak'"),
        (
            edit("add", text=SAYING("oboInOwl:hasAlternativeId", 1, "K:0003")),
            "K:0003 is in use for 'holm oak'",
        ),
        (edit("create", "elm", target="tree", id="K:0004"), "K:0004 is in use"),
        (edit("change_id", "holm oak", id="K:0009"), "K:0009 is in use"),
        (edit("add", text=SAYING("IAO:0000115", 2, "A hardwood.")), "a second definition"),
        (edit("create", "Holm  Oak", target="tree"), "a duplicate label: K:0003"),
        (edit("rename", "holm oak", text="oak"), "a duplicate label: K:0002"),
        (edit("move", "holm oak", target="K:0004"), "which is obsolete"),
        (edit("add", text="oak SubClassOf 'grows in' some K:0004"), "which is obsolete"),
        (
            edit("annotate", "oak", property="deprecated", text="true"),
            "still in use in 1 axiom(s), by 'holm oak'",
        ),
        (edit("add", text="'holm oak' deprecated true"), "leaves its logical axioms"),
        (edit("add", text=SAYING("oboInOwl:hasBraodSynonym", 3, "ilex")), "hasBroadSynonym"),
        (edit("add", text=SAYING("rdfs:explanation", 3, "x")), "not in its vocabulary"),
        (edit("add", text="SubClassOf(K:0002 ObjectSomeValuesFrom(obo:k#grow_in K:0001))"), "looks misspelt"),
        (edit("add", text="[Term]\nid: K:0002\nrelationship: grws_in K:0001"), "looks misspelt"),
        (edit("rename", "oak", text="oak\0"), "control character"),
        (edit("annotate", "oak", property="subset", text="woods"), "subset woods is not declared"),
        (edit("synonym", "oak", text="Q.", type="abbreviation"), "synonym type abbreviation is not declared"),
    ],
)
def test_a_fault_is_refused(path, fault, reason):
    assert reason in refusal(path, fault)


def test_two_new_terms_may_share_neither_an_id_nor_a_label(path):
    assert "has used the id" in refusal(
        path, edit("create", "elm", id="K:0020"), edit("create", "ash", id="K:0020")
    )
    assert "duplicate label" in refusal(path, edit("create", "elm"), edit("create", "elm"))


def test_only_obo_allows_one_comment(tmp_path):
    comment = edit("annotate", "oak", property="comment", text="Long-lived.")
    assert "a second comment" in refusal(saved(tmp_path / "a/k.obo", TREES, Syntax.OBO), comment)
    made(saved(tmp_path / "b/k.ttl", TREES, Syntax.TURTLE), comment)


@pytest.mark.parametrize(
    "edits",
    [
        [edit("create", "ms")],
        [edit("create", "timber")],
        [edit("rename", "oak", text="tree"), edit("rename", "K:0001", text="woody plant")],
        [edit("obsolete", "holm oak"), edit("create", "holm oak", target="tree")],
        [
            edit("annotate", "K:0004", property="deprecated", old="true"),
            edit("move", "K:0004", target="tree"),
        ],
        [edit("annotate", "oak", property="dcterms:source", text="A field guide")],
    ],
)
def test_what_only_looks_like_a_fault_is_not(path, edits):
    made(path, *edits)


def test_a_fault_that_was_there_before_holds_nothing_up(tmp_path):
    faulty = (
        TREES + '+Class K:0006 oak\nSubClassOf(K:0006 K:0004)\nAnnotationAssertion(rdfs:label K:0006 "chêne")'
    )
    path = saved(tmp_path / "k.ofn", faulty)
    made(path, edit("rename", "K:0006", old="chêne", text="rouvre"), edit("define", "K:0006", text="An oak."))
    made(path, edit("change_id", "K:0006", id="K:0060"))


def test_references_stay_unless_the_user_drops_them(path):
    cited = 'AnnotationAssertion(Annotation(oboInOwl:hasDbXref "ISBN:1") IAO:0000115 K:0002 "{}")'.format
    made(
        path, remove=[SAYING("IAO:0000115", 2, "A tree with acorns.")], add=[SAYING("IAO:0000115", 2, "New.")]
    )
    assert holds(path, cited("New."))
    made(path, remove=[cited("New.")], add=[SAYING("IAO:0000115", 2, "Newer.")])
    assert holds(path, SAYING("IAO:0000115", 2, "Newer."))


def test_references_with_no_one_place_to_go_are_not_dropped(path):
    old, new = (
        [SAYING("oboInOwl:hasExactSynonym", 2, text) for text in texts]
        for texts in (["Quercus", "oak tree"], ["Q", "O"])
    )
    assert 'drops the references of "Quercus"' in refusal(path, remove=old, add=new)


def test_a_merge_that_rewires_a_group_brings_in_no_obsolete_member(tmp_path):
    path = saved(tmp_path / "k.ofn", TREES + "+Class K:0006 elm\nDisjointClasses(K:0004 K:0006)")
    made(path, edit("merge", "elm", target="holm oak"))
    assert holds(path, "DisjointClasses(K:0003 K:0004)")
