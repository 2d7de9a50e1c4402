"""The default list holds what is worth an editor's time, and its evidence is true."""

import pytest

from axiomlens.operations.problems import find_problems
from axiomlens.operations.repairs import suggest_repairs
from axiomlens.owl.model.iris import OBO
from tests.quality.examples import coast, frame, functional, obo

KNOWN = [
    f'id: XO:{n}\nname: stew {n}\ndef: "A dish of simmered lentils and sulfate, number {n}." []'
    for n in range(4)
]


def slips(folder, definition, name="dal"):
    path = obo(folder, *KNOWN, f'id: XO:9\nname: {name}\ndef: "{definition}" []')
    return [edit.text for each in find_problems(path, kinds=["spelling"]).problems for edit in each.edits]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("A dish of simmered lentlis.", "A dish of simmered lentils."),
        ("A dish of simered lentils.", "A dish of simmered lentils."),
        ("A soup of of peas, left in in vitro.", "A soup of peas, left in in vitro."),
    ],
)
def test_a_slip_comes_with_its_correction(tmp_path, wrong, right):
    assert slips(tmp_path, wrong) == [right]


@pytest.mark.parametrize(
    "text",
    [
        "A dish with sulfite.",  # Another technical word.
        "A dish of one lentil.",
        "A dish as at http://example.org/lentlis.",
        "A dish by Anna Lentlis.",
        "Een gerecht van gekookte lentlis met kruiden.",
    ],
)
def test_what_only_looks_like_a_slip_is_left(tmp_path, text):
    assert slips(tmp_path, text) == []


def test_a_word_that_the_label_spells_the_same_way_is_meant(tmp_path):
    assert slips(tmp_path, "A dish of simmered lentills.", name="lentills") == []


def test_a_chore_is_one_problem_and_kinds_lists_it_in_full(tmp_path):
    path = obo(tmp_path, *(f'id: XO:{n}\nname: stew {n}\ndef: "TODO" []' for n in range(6)))
    result = find_problems(path)
    (chore,) = [each for each in result.problems if each.kind == "definition"]
    assert chore.rule == "placeholder_definition" and "5 more findings" in chore.evidence
    assert len(find_problems(path, kinds=["definition"]).problems) == 1 + result.left_out["definition"] == 6


def test_none_is_no_placeholder_for_the_value_that_means_none(tmp_path):
    path = obo(
        tmp_path, *(f'id: XO:{n}\nname: crust {x}\ndef: "None." []' for n, x in enumerate(("none", "thin")))
    )
    found = find_problems(path, kinds=["definition"]).problems
    assert [each.concept.label for each in found if each.rule == "placeholder_definition"] == ["crust thin"]


def test_weak_guesses_come_only_when_asked_for(tmp_path):
    sharks = "".join(
        frame(f"S{n}x", f"{n} shark", "Animal") for n in ("reef", "tiger", "nurse", "whale", "blue")
    )
    path = coast(tmp_path, sharks + "Class: Sand SubClassOf: Material")
    assert not find_problems(path).counts.keys() & {"split", "redundant"}
    assert find_problems(path, kinds=["split", "redundant"]).counts.keys() == {"split", "redundant"}


def test_a_genus_that_the_hierarchy_lacks_has_a_fix_only_where_the_label_agrees(tmp_path):
    kinds = [("rye bread", 2), ("oat bread", 2), ("soda bread", 2), ("corn bread", 1), ("scone", 1)]
    kinds += [(f"bread {n}", 2) for n in range(4)]
    stanzas = [
        f'id: XO:1{n}\nname: {name}\ndef: "A bread that is {n}." []\nis_a: XO:{p}'
        for n, (name, p) in enumerate(kinds)
    ]
    path = obo(tmp_path, "id: XO:1\nname: food", "id: XO:2\nname: bread\nis_a: XO:1", *stanzas)
    found = [
        each for each in find_problems(path, kinds=["definition"]).problems if each.rule == "genus_mismatch"
    ]
    assert {each.concept.label: each.repair for each in found} == {
        "corn bread": "Move it from 'food' down to 'bread'",
        "scone": None,
    }


def test_a_word_with_the_same_stem_is_no_mention_of_a_class(tmp_path):
    def term(n, name, parent, text):
        return f'id: XO:{n}\nname: {name}\ndef: "{text}" []\nis_a: XO:{parent}'

    path = obo(
        tmp_path,
        "id: XO:1\nname: quality",
        term(2, "sweetness", 1, "A quality of taste."),
        term(3, "sweet", 2, "A sweetness quality of much sugar."),
        term(4, "bitter", 2, "A sweetness quality of no sugar."),
    )
    assert find_problems(path, kinds=["misplaced"]).problems == []
    for repair in suggest_repairs(path, "sour", "A sweetness quality of acid.").repairs:
        assert ("opens with" in repair.evidence) == (repair.parent.label == "sweetness")
        assert "with 'sweet'" not in repair.evidence and "mentions 'sweet'" not in repair.evidence


def test_a_root_covers_its_modules_and_names_each_file(tmp_path):
    labels = 'AnnotationAssertion(rdfs:label :Pan "pan") AnnotationAssertion(rdfs:label :Skillet "pan")'
    functional(tmp_path, f"SubClassOf(:Pan :Vessel) SubClassOf(:Skillet :Vessel) {labels}", name="pans.ofn")
    functional(tmp_path, "SubClassOf(:Wok :Lid) SubClassOf(:Lid :Wok)", name="woks.ofn")
    root = functional(tmp_path, header="Import(<http://example.org/pans>) Import(<http://example.org/woks>)")
    files = {each.rule: each.file for each in find_problems(root).problems}
    assert (files["duplicate_label"], files["subclass_loop"]) == ("pans.ofn", "woks.ofn")


def test_another_publishers_class_is_not_blamed(tmp_path):
    path = coast(
        tmp_path, "Class: <http://schema.org/Place>\nClass: Habitat SubClassOf: <http://schema.org/Place>"
    )
    problems = find_problems(path, kinds=["label", "definition", "structure", "misplaced"], k=200).problems
    assert "schema.org" not in "".join(each.concept.iri or "" for each in problems)


def test_without_a_model_all_that_needs_none_is_given(tmp_path, monkeypatch):
    path = coast(
        tmp_path, frame("Chimera", "chimera", "Animal, Plant") + frame("Marsh", "saltmarshes", "Habitat")
    )
    (tmp_path / "empty").mkdir()
    monkeypatch.setenv("AXIOMLENS_ENCODER", str(tmp_path / "empty"))
    result = find_problems(path)
    assert {"unsatisfiable", "duplicate"} <= result.counts.keys() and "need a model" in result.notes[0]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("A oily dish of an lentil.", "An oily dish of a lentil."),
        ("A dish of a onion/leek mix.", "A dish of an onion/leek mix."),
        ("A dish of a the peas.", "A dish of the peas."),
        ("A dish held at at least 60 degrees, with an mrna of a European herb.", None),
        ("A dish of C3H/An rice, by Chef An from Hue.", None),
        ("A dish where a equals b, of a one-pot sort.", None),
    ],
)
def test_articles_are_corrected_and_sound_grammar_is_left(tmp_path, wrong, right):
    assert slips(tmp_path, wrong) == [right] * bool(right)


def test_a_label_of_one_short_word_is_corrected_only_if_its_own_text_spells_it_right(tmp_path):
    def listed(definition):
        path = obo(tmp_path, *KNOWN, f'id: XO:9\nname: lentlis\ndef: "{definition}" []')
        return "spelling" in find_problems(path).counts

    assert listed("A dish of lentils.") and not listed("A program for menus.")


def test_a_synonym_may_name_a_class_of_another_tree(tmp_path):
    def listed(parent):
        baking = f'id: XO:3\nname: bread making\nsynonym: "bake" EXACT []\nis_a: XO:{parent}'
        trees = "id: XO:1\nname: dish", "id: XO:2\nname: process", "id: XO:5\nname: hot dish\nis_a: XO:1"
        return (
            "duplicate"
            in find_problems(obo(tmp_path, *trees, baking, "id: XO:4\nname: bake\nis_a: XO:5")).counts
        )

    assert listed(1) and not listed(2)


def test_a_comment_that_stands_in_for_a_definition_is_called_a_comment(tmp_path):
    note = 'Declaration(Class(:{0})) AnnotationAssertion(rdfs:comment :{0} "To be renamed in May.")'
    (problem,) = find_problems(
        functional(tmp_path, *map(note.format, ("Pan", "Pot"))), kinds=["definition"]
    ).problems
    assert "It shares the comment" in problem.evidence


def test_the_quote_holds_the_slip(tmp_path):
    text = "A dish of simmered lentlis. It is eaten. " + "It goes well with rice and with flat bread. " * 3
    for definition in (text, text[41:] + text[:41] + "It is hot."):
        path = obo(tmp_path, *KNOWN, f'id: XO:9\nname: dal\ndef: "{definition}" []')
        (problem,) = find_problems(path, kinds=["spelling"]).problems
        quote = problem.evidence.partition(': "')[2][:-1].strip("…")
        assert "lentlis" in quote and quote in definition


def test_one_slip_in_several_texts_is_one_problem_with_all_the_edits(tmp_path):
    known = [
        f'id: XO:{n}\nname: stew {n}\ndef: "A dish of simmered lentils, number {n}." []' for n in range(7)
    ]
    wrong = [f'id: XO:1{n}\nname: dal {n}\ndef: "Dish {n} of simmered lentlis." []' for n in range(2)]
    (problem,) = [
        each for each in find_problems(obo(tmp_path, *known, *wrong)).problems if each.kind == "spelling"
    ]
    assert [each.text for each in problem.edits] == [f"Dish {n} of simmered lentils." for n in range(2)]


def test_a_pasted_definition_is_blamed_on_the_term_that_it_does_not_fit(tmp_path):
    text = 'def: "A bread that is made from rye." []'
    for names in (("rye bread", "oat bread"), ("oat bread", "rye bread")):
        path = obo(tmp_path, *(f"id: XO:{n}\nname: {name}\n{text}" for n, name in enumerate(names)))
        blamed = [e.concept.label for e in find_problems(path).problems if e.rule == "duplicate_definition"]
        assert blamed == ["oat bread"]


def test_a_name_that_is_only_used_is_set_beside_the_one_it_resembles(tmp_path):
    path = coast(tmp_path, "ObjectProperty: shelters Range: MangroveForrest")
    (problem,) = [each for each in find_problems(path).problems if each.concept.label == "mangrove forrest"]
    assert problem.rule == "undeclared_entity" and "unlike 'mangrove forest'" in problem.evidence
    assert suggest_repairs(path, problem.concept.iri).repairs == []


def test_labels_with_no_tag_are_not_said_to_be_in_one_language(tmp_path):
    path = functional(
        tmp_path,
        *(f'AnnotationAssertion(rdfs:label :Pan "{x}")' for x in ("pan", "Pfanne")),
        "Declaration(Class(:Pan))",
    )
    (problem,) = find_problems(path, kinds=["label"]).problems
    assert "2 labels with no language tag" in problem.evidence


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("A stalk that is cut of of the plant.", '"off"'),
        ("A dish that is served as as starter.", '"a" or "an"'),
        ("Ten to the power of of", "another word"),
        ("Dal is is soup with peas. Rasam is a soup too, and dal is a soup.", '"a"'),
        ("A dish of rice an lentils.", '"and lentils"'),
        ("A dish of the rice an the peas.", '"and the"'),
        ("A dish that is a also eaten cold.", '"also" alone'),
        ("A aired dish, served with a paired wine.", '"a paired"'),
    ],
)
def test_a_slip_with_another_reading_names_it_and_has_no_edits(tmp_path, text, reading):
    path = obo(tmp_path, f'id: XO:9\nname: dal\ndef: "{text}" []')
    (problem,) = find_problems(path, kinds=["spelling"]).problems
    assert f"stand for {reading}" in problem.evidence and not problem.edits


def test_a_letter_before_a_verb_is_no_article(tmp_path):
    assert slips(tmp_path, "A dish of two parts. A absorbs the other.") == []


@pytest.mark.parametrize("term", ['name: toil\ndef: "To do hard work." []', 'name: sodium\ndef: "Na" []'])
def test_a_short_true_definition_is_no_placeholder(tmp_path, term):
    path = obo(tmp_path, f'id: XO:1\n{term}\nsynonym: "Na" RELATED []')
    assert "placeholder_definition" not in [each.rule for each in find_problems(path).problems]


@pytest.mark.parametrize("pair", [("scale 10^-3", "scale 10^3"), ("(-)-carvone", "carvone"), ("Rh-", "Rh")])
def test_a_minus_sign_tells_names_apart(tmp_path, pair):
    path = obo(tmp_path, *(f"id: XO:{n}\nname: {name}" for n, name in enumerate(pair)))
    assert find_problems(path, kinds=["duplicate"]).problems == []


def test_a_class_with_prose_under_an_unknown_property_is_not_called_undescribed(tmp_path):
    prose = 'Declaration(Class(:Pan)) AnnotationAssertion(:blurb :Pan "A shallow vessel to fry food in.")'
    defined = f'Declaration(Class(:Pot)) AnnotationAssertion(<{OBO}IAO_0000115> :Pot "A deep vessel.")'
    (problem,) = find_problems(functional(tmp_path, prose, defined), kinds=["definition"]).problems
    assert "apart from" in problem.evidence
