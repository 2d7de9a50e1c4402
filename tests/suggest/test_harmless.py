"""A first repair loses nothing, and a suggestion stays safe in a project."""

import pytest

from axiomlens.operations.changes import preview_change
from axiomlens.operations.problems import find_problems
from axiomlens.operations.repairs import suggest_repairs
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import OBO
from tests.quality.examples import functional, obo
from tests.served import served
from tests.suggest.test_suggestions import applied

BREAD = ["id: XO:0000001\nname: bread", "id: XO:0000002\nname: flat bread\nis_a: XO:0000001"]
TURTLE = """@prefix : <http://bakery.example/b#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


def parents(ontology, number):
    return [each.iri[-1] for each in ontology.hierarchy.parents(m.Class(f"{OBO}XO_000000{number}"))]


def test_two_suggestions_that_are_both_applied_make_two_terms(tmp_path):
    path = obo(tmp_path, *BREAD)
    first, second = (suggest_repairs(path, name).repairs[0] for name in ("rye bread", "corn bread"))
    applied(path, first)
    labels = applied(path, second).vocabulary.labels
    assert sorted(labels[iri] for iri in labels if "XO_" in iri) == [
        "bread",
        "corn bread",
        "flat bread",
        "rye bread",
    ]


def test_statements_whose_id_has_since_been_taken_are_refused(tmp_path):
    path = obo(tmp_path, *BREAD)
    repair = suggest_repairs(path, "rye bread").repairs[0]
    obo(tmp_path, *BREAD, "id: XO:0000003\nname: crust")
    assert "XO:0000003" in preview_change(path, repair.add, repair.remove).refused_because[0]
    assert preview_change(path, edits=repair.edits).refused_because == []


def test_a_new_id_is_none_that_a_sibling_file_uses(tmp_path):
    (path := tmp_path / "tools.ttl").write_text(
        f'{TURTLE} :B_0001 a owl:Class; rdfs:label "thing". :B_0002 a owl:Class; rdfs:label "oven";'
        " rdfs:subClassOf :B_0001."
    )
    (tmp_path / "steps.ttl").write_text(f'{TURTLE} :B_0003 a owl:Class; rdfs:label "kneading".')
    best = suggest_repairs(path, "brick oven").repairs[0]
    assert best.parent.label == "oven" and "B_0004" in best.add[0]


def test_a_new_class_is_the_projects_own_under_a_foreign_parent(tmp_path):
    (path := tmp_path / "staff.ttl").write_text(
        f"""{TURTLE} <http://bakery.example/b> a owl:Ontology.
        :Baker a owl:Class; skos:prefLabel "baker"; rdfs:subClassOf <http://xmlns.com/foaf/0.1/Person>.
        :Miller a owl:Class; skos:prefLabel "miller"; rdfs:subClassOf <http://xmlns.com/foaf/0.1/Person>."""
    )
    (repair,) = [
        each for each in suggest_repairs(path, "delivery person").repairs if "foaf" in each.parent.iri
    ]
    assert 'AnnotationAssertion(skos:prefLabel :DeliveryPerson "delivery person")' in repair.add


def test_a_retired_class_is_no_parent(tmp_path):
    (path := tmp_path / "old.ttl").write_text(
        f"""{TURTLE} :Oven a owl:Class. :GasOven rdfs:subClassOf :Oven.
        :Kiln rdfs:subClassOf <http://www.geneontology.org/formats/oboInOwl#ObsoleteClass>."""
    )
    assert {each.parent.label for each in suggest_repairs(path, "brick kiln").repairs} == {"oven", "gas oven"}


def flatbreads(naan, pitta):
    return (
        f'id: XO:0000003\nname: naan\ndef: "{naan}" []\nsynonym: "pitta" EXACT [PMID:4]\nis_a: XO:0000002',
        f'id: XO:0000004\nname: pitta\ndef: "{pitta}" []\nis_a: XO:0000002',
    )


@pytest.mark.parametrize("concept", ["naan", "pitta"])
def test_a_synonym_stays_where_no_definition_tells_the_siblings_apart(tmp_path, concept):
    path = obo(tmp_path, *BREAD, *flatbreads("Naan.", "Round, with a pocket."))
    (problem,) = find_problems(path, kinds=["duplicate"]).problems
    assert not problem.edits and "They may be one" in problem.evidence
    result = suggest_repairs(path, concept)
    assert result.repairs == [] and {"merge", "remove"} <= {each.kind for each in result.choices}


@pytest.mark.parametrize("concept", ["naan", "pitta"])
def test_a_miscopied_synonym_goes_before_siblings_are_merged(tmp_path, concept):
    path = obo(tmp_path, *BREAD, *flatbreads("Leavened and teardrop-shaped.", "Round, with a pocket."))
    first, *others = suggest_repairs(path, concept).repairs
    assert "merge" in [each.kind for each in others]
    assert len(applied(path, first).live_classes) == 4 and "synonym" not in path.read_text()


@pytest.mark.parametrize("concept", ["naan", "tortilla"])
def test_each_holder_of_a_shared_synonym_is_told_of_it(tmp_path, concept):
    shared = 'synonym: "wrap" EXACT []\nis_a: XO:0000002'
    terms = f"id: XO:0000003\nname: tortilla\n{shared}", f"id: XO:0000004\nname: naan\n{shared}"
    result = suggest_repairs(obo(tmp_path, *BREAD, *terms), concept)
    assert any('shares the exact synonym "wrap"' in note for note in result.notes)


def test_a_remote_move_of_a_class_that_fits_is_no_repair(tmp_path):
    defined = 'id: XO:{}\nname: {}\ndef: "A brightness quality of sound which is {}." []\nis_a: XO:1'.format
    terms = "id: XO:1\nname: brightness", defined(2, "bright", "high"), defined(3, "dull", "low")
    result = suggest_repairs(obo(tmp_path, *terms), "dull")
    assert not result.repairs and result.choices


def test_a_shared_synonym_stays_with_the_class_that_it_resembles(tmp_path):
    shared = 'synonym: "pita bread" EXACT []\nis_a: XO:0000002'
    path = obo(
        tmp_path, *BREAD, f"id: XO:0000003\nname: tortilla\n{shared}", f"id: XO:0000004\nname: pita\n{shared}"
    )
    after = applied(path, suggest_repairs(path, "pita").repairs[0])
    assert [after.vocabulary.label(each.iri) for each in after.vocabulary.find("pita bread")] == ["pita"]


def test_a_merge_moves_everything_with_its_annotations(tmp_path):
    old = 'id: XO:0000003\nname: flatbreads\nsynonym: "lavash" NARROW [PMID:7]\nxref: Q:9\nis_a: XO:0000001'
    child = 'id: XO:0000004\nname: naan\nis_a: XO:0000003 {source="PMID:8"}'
    others = [f"id: XO:000000{n}\nname: {name}\nis_a: XO:0000002" for n, name in ((5, "roti"), (6, "matzo"))]
    path = obo(tmp_path, *BREAD, old, child, *others)
    applied(path, suggest_repairs(path, "XO:0000003").repairs[0])
    kept = next(stanza for stanza in path.read_text().split("[Term]") if "name: flat bread" in stanza)
    assert '"lavash" NARROW [PMID:7]' in kept and "xref: Q:9" in kept
    assert 'is_a: XO:0000002 {source="PMID:8"}' in path.read_text()


@pytest.mark.parametrize("concept", ["XO:0000003", "naan"])
@pytest.mark.parametrize(("more", "parent"), [("replaced_by: XO:0000002", "2"), ("is_a: XO:0000001", "1")])
def test_an_obsolete_class_hands_its_children_to_its_replacement_or_parents(tmp_path, concept, more, parent):
    old = f"id: XO:0000003\nname: obsolete loaf\nis_obsolete: true\n{more}"
    path = obo(tmp_path, *BREAD, old, "id: XO:0000004\nname: naan\nis_a: XO:0000003")
    assert parents(applied(path, suggest_repairs(path, concept).repairs[0]), 4) == [parent]


def test_no_repair_orphans_the_child_of_an_obsolete_class_with_no_successor(tmp_path):
    old = "id: XO:0000003\nname: obsolete loaf\nis_obsolete: true"
    path = obo(tmp_path, *BREAD, old, "id: XO:0000004\nname: rye bread\nis_a: XO:0000003")
    result = suggest_repairs(path, "XO:0000003")
    assert result.repairs == [] and "where to move 'rye bread'" in result.notes[0]
    assert parents(applied(path, suggest_repairs(path, "rye bread").repairs[0]), 4) in (["1"], ["2"])


def test_a_parent_that_follows_anyway_is_never_taken_away(tmp_path):
    path = functional(
        tmp_path,
        "SubClassOf(:RyeBread :Bread) SubClassOf(:CornBread :Bread)",
        "SubClassOf(:Car :Vehicle) SubClassOf(:Bus :Vehicle)",
        "SubClassOf(:SodaBread :Vehicle) SubClassOf(:SodaBread ObjectSomeValuesFrom(:has :Wheel))",
        "ObjectPropertyDomain(:has :Vehicle)",
    )
    assert find_problems(path, kinds=["misplaced"]).problems == []
    assert all(each.remove == [] for each in suggest_repairs(path, "soda bread").repairs)


def test_a_problems_edits_go_through_mcp_and_keep_the_references(tmp_path):
    texts = [
        "A bread that is baked with yeast.",
        "A bread with yeast and oil.",
        "A bread with yeast and milk.",
    ]
    stanzas = [
        f'id: XO:000001{n}\nname: loaf {n}\ndef: "{t}" []\nis_a: XO:0000001' for n, t in enumerate(texts)
    ]
    path = obo(
        tmp_path, *BREAD, *stanzas, 'id: XO:0000003\nname: bun\ndef: "A small bread with yaest." [PMID:5]'
    )
    with served(tmp_path) as server:
        problem = server.call("find_problems", ontology=path)["problems"][0]
        assert (
            problem["edits"]
            == server.call("suggest_repairs", ontology=path, concept="bun")["repairs"][0]["edits"]
        )
        change = server.call("preview_change", ontology=path, edits=problem["edits"])
        server.call("apply_change", ontology=path, change_id=change["change_id"])
    assert 'def: "A small bread with yeast." [PMID:5]' in path.read_text()


def test_a_shared_symbol_is_neither_listed_nor_removed(tmp_path):
    units = (
        f'id: XO:000000{n}\nname: {name}\nsynonym: "h" EXACT []\nis_a: XO:0000001'
        for n, name in ((3, "hour"), (4, "hecto"))
    )
    path = obo(tmp_path, *BREAD, *units)
    assert "synonym" not in find_problems(path).counts
    assert all(each.kind not in ("remove", "merge") for each in suggest_repairs(path, "hour").repairs)


def test_a_fault_that_needs_an_editor_gets_a_note_and_no_guess(tmp_path):
    copied = 'def: "A flat bread that is baked in a tandoor." []\nis_a: XO:0000002'
    path = obo(
        tmp_path, *BREAD, f"id: XO:0000003\nname: naan\n{copied}", f"id: XO:0000004\nname: matzo\n{copied}"
    )
    (problem,) = [each for each in find_problems(path).problems if each.rule == "duplicate_definition"]
    result = suggest_repairs(path, problem.concept.iri)
    assert result.repairs == [] and "needs an editor's decision" in result.notes[0]


def test_the_fix_for_a_synonym_that_names_a_sibling_keeps_the_synonym(tmp_path):
    path = obo(tmp_path, *BREAD, *flatbreads("Leavened and teardrop-shaped.", "Round, with a pocket."))
    (problem,) = find_problems(path, kinds=["duplicate"]).problems
    assert '+synonym: "pitta" RELATED [PMID:4]' in preview_change(path, edits=problem.edits).diff


@pytest.mark.parametrize(
    "pair",
    [
        ('roll\ndef: "A small loaf." []', 'roll\ndef: "A rolled cake." []'),
        ("crumb", "crumbs"),
    ],
)
def test_namesakes_that_may_differ_are_not_merged(tmp_path, pair):
    path = obo(
        tmp_path, *BREAD, *(f"id: XO:000001{n}\nname: {x}\nis_a: XO:0000001" for n, x in enumerate(pair))
    )
    (problem,) = [each for each in find_problems(path).problems if each.kind in ("label", "duplicate")]
    result = suggest_repairs(path, problem.concept.iri)
    assert result.repairs == [] and [each.kind for each in result.choices] == ["merge"]


@pytest.mark.parametrize(
    "axioms",
    [
        "EquivalentClasses(:Loaf ObjectUnionOf(:Tin :Cob)) SubClassOf(:Tin :Cob)",
        " ".join(f"EquivalentClasses(:{x}Loaf ObjectSomeValuesFrom(:has :Rye))" for x in ("Rye", "Oat")),
    ],
)
def test_an_equivalence_that_is_plainly_a_slip_is_not_entrenched(tmp_path, axioms):
    path = functional(tmp_path, axioms)
    (problem,) = find_problems(path, kinds=["cycle"]).problems
    result = suggest_repairs(path, problem.concept.iri)
    assert result.repairs == [] and "by inference" in " ".join(result.notes)


def test_a_property_gets_the_repairs_of_its_texts(tmp_path):
    path = functional(
        tmp_path, 'Declaration(ObjectProperty(:bakes)) AnnotationAssertion(rdfs:label :bakes "bakes ")'
    )
    (repair,) = suggest_repairs(path, "http://example.org/t#bakes").repairs
    assert repair.summary == "Trim the label."


def test_a_contradiction_that_nothing_decides_has_choices_and_no_first_repair(tmp_path):
    path = functional(
        tmp_path, "SubClassOf(:Scone :Bread) SubClassOf(:Scone :Cake) DisjointClasses(:Bread :Cake)"
    )
    with served(tmp_path) as server:
        result = server.call("suggest_repairs", ontology=path, concept="scone")
    assert result["repairs"] == [] and "which of `choices` is right" in " ".join(result["notes"])
    assert len([each for each in result["choices"] if each["kind"] == "mend"]) == 3


def test_a_parent_that_is_listed_among_its_disjoint_children_is_taken_out_of_the_list(tmp_path):
    links = (f"SubClassOf(:{name} :Bread)" for name in ("Naan", "Roti", "Pitta"))
    path = functional(tmp_path, *links, "DisjointClasses(:Bread :Naan :Roti :Pitta)")
    best = suggest_repairs(path, "naan").repairs[0]
    assert best.add == ["DisjointClasses: Naan, Pitta, Roti"]
    assert len(preview_change(path, edits=best.edits).newly_satisfiable) == 3


def test_a_restriction_on_two_disjoint_classes_can_be_split(tmp_path):
    both = "SubClassOf(:Dough ObjectSomeValuesFrom(:has ObjectIntersectionOf(:Flour :Water)))"
    result = suggest_repairs(functional(tmp_path, both, "DisjointClasses(:Flour :Water)"), "dough")
    assert result.choices[0].add == ["Dough SubClassOf has some Flour", "Dough SubClassOf has some Water"]


def test_an_inconsistency_is_no_answer_to_a_shared_label(tmp_path):
    path = functional(
        tmp_path,
        *(f'Declaration(Class(:{x})) AnnotationAssertion(rdfs:label :{x} "tin")' for x in ("Tin", "Tray")),
        "ClassAssertion(owl:Nothing :it)",
    )
    (problem,) = [each for each in find_problems(path).problems if each.rule == "duplicate_label"]
    assert suggest_repairs(path, problem.concept.iri).repairs == []
    assert suggest_repairs(path, "owl:Thing").repairs[0].kind == "mend"


def test_a_punned_name_gets_no_parent_for_a_repair(tmp_path):
    path = functional(
        tmp_path,
        *(f"Declaration(Class(:{name}))" for name in ("Loaf", "Tin", "Weight")),
        "Declaration(Datatype(:Weight)) SubClassOf(:Tin :Loaf) DisjointClasses(:Weight :Tin)",
    )
    result = suggest_repairs(path, "http://example.org/t#Weight")
    assert result.repairs == [] and "both" in result.notes[0]


def test_a_synonym_is_not_loosened_where_each_class_names_the_other(tmp_path):
    pair = (("naan", "nan bread"), ("nan bread", "naan"))
    terms = (f'id: XO:1{len(a)}\nname: {a}\nsynonym: "{b}" EXACT []\nis_a: XO:0000002' for a, b in pair)
    path = obo(tmp_path, *BREAD, *terms)
    (problem,) = [each for each in find_problems(path).problems if each.kind == "duplicate"]
    assert not problem.edits and "they may be one" in problem.evidence
    assert "merge" in [each.kind for each in suggest_repairs(path, problem.concept.iri).choices]


@pytest.mark.parametrize("fact", ["xref: Q:{}", "relationship: part_of XO:000000{}"])
def test_namesakes_with_facts_of_their_own_are_not_merged(tmp_path, fact):
    rolls = (f"id: XO:000001{n}\nname: roll\nis_a: XO:0000001\n{fact.format(n)}" for n in (1, 2))
    result = suggest_repairs(obo(tmp_path, *BREAD, *rolls), "XO:0000011")
    assert result.repairs == [] and "merge" in [each.kind for each in result.choices]


@pytest.mark.parametrize("more", ["consider: XO:0000002", "comment: Too vague."])
def test_a_restriction_on_an_obsolete_class_is_not_dropped_or_guessed_at(tmp_path, more):
    old = f"id: XO:0000003\nname: obsolete loaf\nis_obsolete: true\n{more}"
    crust = "id: XO:0000004\nname: crust\nis_a: XO:0000001\nrelationship: part_of XO:0000003"
    result = suggest_repairs(obo(tmp_path, *BREAD, old, crust), "XO:0000003")
    assert result.repairs == [] and result.choices


def test_an_alternative_id_that_may_record_a_merge_stays(tmp_path):
    kept = 'id: XO:0000003\nname: pitta\nalt_id: XO:0000002\nsynonym: "flat bread" EXACT []'
    (problem,) = find_problems(obo(tmp_path, *BREAD, kept), kinds=["obsolete_use"]).problems
    assert problem.rule == "live_alternative_id" and not problem.edits


@pytest.mark.parametrize(("other", "is_sure"), [("Pumpernickel", False), ("RyeLoaves", True)])
def test_an_equivalence_is_stated_only_where_a_name_bears_it_out(tmp_path, other, is_sure):
    axioms = (f"EquivalentClasses(:{x} ObjectSomeValuesFrom(:has :Rye))" for x in ("RyeLoaf", other))
    result = suggest_repairs(functional(tmp_path, *axioms), "RyeLoaf")
    assert "state" in [each.kind for each in (result.repairs if is_sure else result.choices)]


def test_a_move_that_loses_a_parent_is_no_first_repair_for_another_fault(tmp_path):
    ovens = ["id: XO:0000003\nname: oven", "id: XO:0000004\nname: gas oven\nis_a: XO:0000003"]
    rye = 'id: XO:0000005\nname: rye bread\ndef: "TODO" []\nis_a: XO:0000003'
    result = suggest_repairs(obo(tmp_path, *BREAD, *ovens, rye), "rye bread")
    assert result.repairs == [] and [each.parent.label for each in result.choices] == ["bread"]
