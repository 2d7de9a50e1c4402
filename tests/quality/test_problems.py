from functools import partial

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.operations.problems import find_problems
from tests.quality.examples import MISPLACED, coast, frame, functional, obo
from tests.served import COAST, served


def found(path, kind, **options):
    return find_problems(path, kinds=[kind], k=200, **options).problems


def labels(problems):
    return [each.concept.label for each in problems]


def test_a_sound_ontology_has_nothing_grave():
    assert [each.rule for each in find_problems(COAST).problems if each.rule != "missing_definition"] == []


def test_a_misplaced_class_comes_first_with_its_axiom(tmp_path):
    first = found(coast(tmp_path, replace=MISPLACED), "misplaced")[0]
    assert first.concept.label == "sea stack"
    assert [each.owl for each in first.axioms] == ["'sea stack' SubClassOf animal"]
    assert "fit better under 'coastal landform'" in first.evidence


def test_a_class_whose_own_words_name_a_better_parent_is_in_the_default_list(tmp_path):
    patch = frame("Patch", "patch coral reef", "Animal", "A coral reef of small extent in a lagoon.")
    assert ("misplaced", "patch coral reef") in [
        (each.rule, each.concept.label) for each in find_problems(coast(tmp_path, patch)).problems
    ]


def test_only_root_unsatisfiable_classes_are_listed(tmp_path):
    path = coast(
        tmp_path, frame("Chimera", "chimera", "Animal, Plant") + frame("Cub", "chimera cub", "Chimera")
    )
    first, *others = find_problems(path).problems
    assert (first.kind, first.concept.label) == ("unsatisfiable", "chimera")
    assert len(first.axioms) == 3 and "chimera cub" in first.evidence
    assert "unsatisfiable" not in [each.kind for each in others]


def test_pizza_has_its_two_known_unsatisfiable_classes(data):
    problems = found(data / "small/pizza/pizza.owl", "unsatisfiable")
    assert sorted(labels(problems)) == ["cheesey vegetable topping", "ice cream"]
    assert all(each.axioms for each in problems)


def test_inconsistency(tmp_path):
    result = find_problems(coast(tmp_path, "Individual: it Types: Animal, Plant"))
    assert result.problems[0].kind == "inconsistent" and len(result.problems[0].axioms) == 3
    assert "unsatisfiable" not in result.counts


def test_loops_and_inferred_equivalences_but_not_stated_ones(tmp_path):
    path = functional(
        tmp_path,
        "SubClassOf(:Egg :Hen) SubClassOf(:Hen :Bird) SubClassOf(:Bird :Egg)",
        "EquivalentClasses(:Parent ObjectSomeValuesFrom(:has :Child))",
        "EquivalentClasses(:Mother ObjectSomeValuesFrom(:has :Child))",
        "EquivalentClasses(:Car :Automobile)",
    )
    assert [(each.concept.label, len(each.axioms)) for each in found(path, "cycle")] == [
        ("bird", 3),
        ("mother", 2),
    ]
    assert found(path, "redundant") == []


def test_evidence_tells_two_classes_with_one_label_apart(tmp_path):
    defined = 'EquivalentClasses(:{0} ObjectSomeValuesFrom(:has :Child)) AnnotationAssertion(rdfs:label :{0} "parent")'
    (problem,) = found(functional(tmp_path, defined.format("P1"), defined.format("P2")), "cycle")
    assert "P1)" in problem.evidence and "P2)" in problem.evidence


def test_a_redundant_parent(tmp_path):
    (problem,) = found(coast(tmp_path, "Class: Sand SubClassOf: Material"), "redundant")
    assert problem.axioms[0].owl == "sand SubClassOf material" and "'sediment'" in problem.evidence


def test_uses_of_an_obsolete_class_name_its_replacement(tmp_path):
    path = obo(
        tmp_path,
        "id: XO:1\nname: lake",
        "id: XO:2\nname: obsolete mere\nis_obsolete: true\nreplaced_by: XO:1",
        "id: XO:3\nname: tarn\nis_a: XO:2",
    )
    (problem,) = found(path, "obsolete_use")
    assert problem.concept.label == "tarn" and "replaced by 'lake'" in problem.evidence


def test_labels_and_definitions(tmp_path):
    text = "A steep rock face cut by waves."
    path = coast(
        tmp_path,
        frame("Dune2", "Dune", "Material", "Loose stuff of some sort.")
        + frame("Scarp", "scarp", "Landform", text)
        + frame("Bay", "bay", "WaterBody", more='  Annotations: rdfs:label "bight"@en, rdfs:label "baie"@fr')
        + "Class: C_0000017 SubClassOf: Habitat",
    )
    assert sorted(labels(found(path, "label"))) == ["C_0000017", "Dune", "bay"]
    clash, *missing = found(path, "definition")
    assert {clash.concept.label, clash.related[0].label} == {"scarp", "sea cliff"}
    assert "bay" in labels(missing)


def test_an_ontology_without_definitions_is_told_so_once(tmp_path):
    (problem,) = found(functional(tmp_path, "SubClassOf(:Oak :Tree) SubClassOf(:Elm :Tree)"), "definition")
    assert "3 of its 3" in problem.evidence


@pytest.mark.parametrize("name", ["Salt-Marshes", "saltmarsh", "marsh of salt"])
def test_variants_of_a_name_are_duplicates(tmp_path, name):
    (problem,) = found(coast(tmp_path, frame("Other", name, "Habitat")), "duplicate")
    assert {problem.concept.label, problem.related[0].label} == {name, "salt marsh"}


def test_a_label_that_is_anothers_exact_synonym_is_a_duplicate(tmp_path):
    (problem,) = found(coast(tmp_path, frame("Bluff", "bluff", "CoastalLandform")), "duplicate")
    assert "Its synonym 'bluff' is the name of its sibling" in problem.evidence


def test_names_that_differ_by_a_number_or_sign_are_not(tmp_path):
    names = ["iron(2+)", "iron(2-)", "iron(3+)", "type 1-2 reef", "type 12 reef", "flood", "flooding"]
    names += [
        "V_DJ_cluster",
        "VDJ_cluster",
        "A_BC",
        "AB_C",
        "pan cake_tin",
        "pancake tin!",
        "mS",
        "ms",
        "x ab",
        "xa b",
        "cat",
        "catS",
        "enzyme(3')",
        "enzyme(3'')",
    ]
    path = coast(tmp_path, "".join(frame(f"N{n}x", name, "Material") for n, name in enumerate(names)))
    assert found(path, "duplicate") == []


def test_a_family_with_a_distinct_group_should_split(tmp_path):
    fish = ["reef shark", "tiger shark", "nurse shark", "whale shark", "basking shark"]
    path = coast(tmp_path, "".join(frame(f"Fish{n}x", name, "Animal") for n, name in enumerate(fish)))
    first = found(path, "split")[0]
    assert first.concept.label == "animal" and all(name in first.evidence for name in fish)


def test_missing_terms_come_from_the_corpus(tmp_path):
    (tmp_path / "papers").mkdir()
    for n, place in enumerate(("Texas", "Norfolk", "Frisia")):
        (tmp_path / "papers" / f"{n}.txt").write_text(
            f"A barrier island lies off {place}. Each barrier island shelters a salt marsh. Storms move the "
            f"barrier island towards the land, and the salt marsh behind barrier islands in {place} shrinks."
        )
    with served(tmp_path) as session:
        result = session.call(
            "find_problems", ontology=coast(tmp_path), corpus="papers", kinds=["missing_term"]
        )
    concepts = [each["concept"] for each in result["problems"]]
    assert (concepts[0]["iri"], concepts[0]["label"]) == (None, "barrier island")
    assert "salt marsh" not in [each["label"] for each in concepts]
    with pytest.raises(AxiomlensError, match="Give `corpus`"):
        found(COAST, "missing_term")


def test_imported_and_borrowed_classes_are_left_to_their_owners(tmp_path):
    path = obo(
        tmp_path,
        'id: XO:1\nname: lake\ndef: "A body of still water." []',
        "id: XO:2\nname: tarn\nis_a: XO:1",
        "id: CHEBI:1\nname: water\nis_a: CHEBI:2",
    )
    blamed = [(each.kind, each.concept.label) for each in find_problems(path).problems if each.concept.iri]
    assert blamed == [("definition", "tarn")]


def test_pages_join_up(tmp_path):
    path = coast(tmp_path, "".join(frame(f"N{n}x", f"kind {n} of rock", "Rock") for n in range(9)))
    ask = partial(find_problems, path, kinds=["definition"])
    first, second = ask(k=4), ask(k=4, offset=4)
    assert first.next_offset == 4 and first.total == sum(first.counts.values())
    assert first.problems + second.problems == ask(k=8).problems


def test_a_thesaurus_says_what_does_not_apply(tmp_path):
    path = tmp_path / "stars.ttl"
    path.write_text(
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .\n"
        ':a a s:Concept; s:prefLabel "star"; s:broader :b . :b a s:Concept; s:prefLabel "sun"; s:broader :a .'
    )
    result = find_problems(path)
    assert result.problems[0].kind == "cycle" and "SKOS thesaurus" in result.notes[0]
    with pytest.raises(AxiomlensError, match="SKOS thesaurus"):
        found(path, "unsatisfiable")


def test_an_empty_ontology(tmp_path):
    assert find_problems(functional(tmp_path)).problems == []
