"""The logical check of a change, through the tools."""

from itertools import islice

import pytest

import axiomlens
from axiomlens.edit import consequences
from axiomlens.owl.model.canonical import functional
from axiomlens_evals.safety.drawn import EX
from axiomlens_evals.safety.judge import declared, running_judge
from axiomlens_evals.safety.random_changes import trials
from tests.logic.support import ENDLESS, axioms
from tests.oracle import owl_api


@pytest.fixture
def write(tmp_path):
    def written(name, text, *imports):
        header = [f"Prefix(:=<{EX}>)", f"Ontology(<http://example.org/{name}>"]
        header += [f"Import(<http://example.org/{each}>)" for each in imports]
        path = tmp_path / f"{name}.ofn"
        path.write_text("\n".join([*header, *map(functional, declared(axioms(text))), ")\n"]))
        return str(path)

    return written


def labels(concepts):
    return [concept.label.lower() for concept in concepts]


def test_no_random_change_that_hermit_calls_breaking_is_written(tmp_path):
    owl_api()
    with running_judge() as judge:
        tried = list(islice(trials(judge, tmp_path), 50))
    breaking = [trial for trial in tried if trial.is_breaking]
    assert len(breaking) >= 25
    assert [trial for trial in breaking if trial.is_written] == []
    reasons = [reason for trial in tried if not trial.is_breaking for reason in trial.refusals]
    assert [reason for reason in reasons if "descendant" not in reason] == []


def test_a_class_that_breaks_in_an_importer_is_named_with_it_and_with_the_cause(write):
    base = write("base", "SubClassOf(:Kiln :Oven)\nSubClassOf(:Stove :Oven)")
    write("village", "SubClassOf(:Hearth :Kiln)\nSubClassOf(:Hearth :Stove)", "base")
    write("town", "SubClassOf(:Furnace :Kiln)", "base")
    preview = axiomlens.preview_change(base, add=["Kiln DisjointWith Stove"])
    assert preview.refused_because == ["it makes 'hearth' unsatisfiable in village.ofn"]
    assert (labels(preview.newly_unsatisfiable), len(preview.contradiction)) == (["hearth"], 3)


def test_roots_that_only_contradict_each_other_are_checked_apart(write):
    base = write("base", "SubClassOf(:Kiln :Oven)\nSubClassOf(:Stove :Oven)")
    write("village", "ClassAssertion(:Kiln :old)", "base")
    write("town", "ClassAssertion(:Stove :old)", "base")
    preview = axiomlens.preview_change(base, add=["Kiln DisjointWith Stove"])
    assert (preview.refused_because, preview.consistent) == ([], True)


def test_a_file_between_is_checked_where_the_root_is_broken_already(write):
    base = write("base", "SubClassOf(:Kiln :Oven)\nSubClassOf(:Stove :Oven)")
    write("village", "SubClassOf(:Hearth :Kiln)\nSubClassOf(:Hearth :Stove)", "base")
    write("country", "SubClassOf(:Hearth owl:Nothing)", "village")
    preview = axiomlens.preview_change(base, add=["Kiln DisjointWith Stove"])
    assert preview.refused_because == ["it makes 'hearth' unsatisfiable in village.ofn"]


@pytest.mark.parametrize(
    ("text", "added", "refusal"),
    [
        (
            "EquivalentClasses(:Pole ObjectOneOf(:north :south))\n"
            "SubClassOf(:Tour ObjectSomeValuesFrom(:visits :Pole))",
            "Tour SubClassOf visits min 3 Pole",
            "it makes 'tour' unsatisfiable",
        ),
        (
            "HasKey(:Pot () (:mark))\nClassAssertion(:Pot :a)\nClassAssertion(:Pot :b)\n"
            'DifferentIndividuals(:a :b)\nDataPropertyAssertion(:mark :a "7")',
            'DataPropertyAssertion(:mark :b "7")',
            "it makes the ontology inconsistent",
        ),
        (
            "DLSafeRule(Body(ObjectPropertyAtom(:fires Variable(:x) Variable(:y))) "
            "Head(ClassAtom(:Kiln Variable(:x))))\n"
            "DisjointClasses(:Kiln :Pot)\nClassAssertion(:Pot :a)",
            "ObjectPropertyAssertion(:fires :a :a)",
            "it makes the ontology inconsistent",
        ),
        (
            "TransitiveObjectProperty(:holds)\nSubClassOf(:Kiln :Oven)",
            "Kiln SubClassOf holds max 2 Oven",
            "it takes the ontology out of OWL 2 DL: 'holds' is transitive",
        ),
        (
            "FunctionalObjectProperty(:holds)\nSubObjectPropertyOf(:contains :holds)",
            "TransitiveObjectProperty(:contains)",
            "it takes the ontology out of OWL 2 DL: 'holds' is transitive",
        ),
        (ENDLESS, "ClassAssertion(:First :zero)", "the reasoners can't tell whether the ontology is still consistent"),
    ],
)  # fmt: skip
def test_what_takes_force(write, monkeypatch, text, added, refusal):
    monkeypatch.setattr("axiomlens.logic.dl.countermodels._TRIES", [(3, 100)])
    path = write("pots", text)
    preview = axiomlens.preview_change(path, add=[added])
    assert [reason[: len(refusal)] for reason in preview.refused_because] == [refusal]
    with pytest.raises(axiomlens.AxiomlensError, match="Refused"):
        axiomlens.apply_change(path, preview.change_id)


def test_with_a_missing_import_consistency_is_unknown_and_contradictions_still_count(write):
    path = write("pots", "SubClassOf(:Kiln :Oven)\nDisjointClasses(:Oven :Pot)", "elsewhere")
    preview = axiomlens.preview_change(path, add=["Pot SubClassOf owl:Thing"])
    assert (preview.consistent, preview.refused_because) == (None, [])
    assert any("unknown: pots.ofn imports <http://example.org/elsewhere>" in note for note in preview.notes)
    assert axiomlens.preview_change(path, add=["Kiln SubClassOf Pot"]).refused_because


def test_an_import_that_only_an_importer_lacks_is_a_note(write):
    base = write("base", "SubClassOf(:Kiln :Oven)\nSubClassOf(:Stove :Oven)")
    write("bridge", "SubClassOf(:Furnace :Kiln)", "base", "elsewhere")
    preview = axiomlens.preview_change(base, add=["Kiln DisjointWith Stove"])
    assert preview.consistent is True
    assert any("bridge.ofn imports <http://example.org/elsewhere>" in note for note in preview.notes)


def test_without_time_an_addition_takes_force_and_a_removal_does_not(write, monkeypatch):
    monkeypatch.setattr(consequences, "SECONDS", 0)
    path = write("pots", "SubClassOf(:Kiln :Oven)\nSubClassOf(:Pot :Vessel)")
    (reason,) = axiomlens.preview_change(path, add=["Oven SubClassOf Vessel"]).refused_because
    assert reason.startswith("it is unchecked")
    removal = axiomlens.preview_change(path, remove=["Kiln SubClassOf Oven"])
    assert removal.refused_because == []
    assert "There was no time to list the entailments that are gained and lost." in removal.notes
