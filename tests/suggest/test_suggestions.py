import gzip
import shutil

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.operations.changes import apply_change, preview_change
from axiomlens.operations.problems import find_problems
from axiomlens.operations.repairs import suggest_repairs
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.model.iris import OBO
from axiomlens_evals.families.ontologies import ENVO_2021
from axiomlens_evals.repair.climate import CLIMATES, NAMES, replay
from tests.quality.examples import MISPLACED, NS, coast, frame, functional, obo
from tests.served import COAST, served

SHARKS = ["reef shark", "tiger shark", "nurse shark", "whale shark", "basking shark"]


def applied(path, repair):
    preview = preview_change(path, edits=repair.edits)
    assert preview.refused_because == []
    assert preview_change(path, repair.add, repair.remove).diff == preview.diff
    apply_change(path, preview.change_id)
    return load(path)


def counts(path):
    return find_problems(path).counts


def sharks(folder):
    return coast(folder, "".join(frame(f"Fish{n}x", name, "Animal") for n, name in enumerate(SHARKS)))


@pytest.mark.parametrize("syntax", ["manchester", "functional"])
def test_a_misplaced_class_is_moved_back(tmp_path, syntax):
    path = coast(tmp_path, replace=MISPLACED)
    repairs = suggest_repairs(path, "sea stack", syntax=syntax).repairs
    (right,) = [each for each in repairs[:5] if each.parent.label == "coastal landform"]
    assert applied(path, right).hierarchy.parents(m.Class(NS + "SeaStack")) == [
        m.Class(NS + "CoastalLandform")
    ]


def test_a_move_keeps_the_rest_of_an_intersection(tmp_path):
    path = coast(tmp_path, frame("Patch", "patch reef", "Habitat and (partOf some Sea)"))
    best = suggest_repairs(path, "patch reef").choices[0]  # It has no definition, and would lose a parent.
    assert "reef" in best.parent.label and best.add[0].endswith("reef and ('part of' some sea)")


def test_nothing_offered_makes_a_class_unsatisfiable(tmp_path):
    # Whatever dwells in something is an organism, and no landform is one.
    dwelling = "ObjectProperty: dwellsIn Domain: Organism\n"
    path = coast(tmp_path, dwelling + frame("Patch", "patch reef", "Organism, dwellsIn some Sea"))
    repairs = suggest_repairs(path, "patch reef").repairs
    assert "reef" not in [each.parent.label for each in repairs]
    assert all(preview_change(path, each.add, each.remove).newly_unsatisfiable == [] for each in repairs)


def test_a_new_term_follows_the_ontologys_ways(tmp_path):
    path, definition = coast(tmp_path), 'A coral reef that a "deep" lagoon parts from the shore.'
    best = suggest_repairs(path, "barrier reef", definition).repairs[0]
    assert best.parent.label == "coral reef" and best.remove == []
    notes = applied(path, best).annotations[NS + "BarrierReef"]
    assert {(note.property.iri.rpartition("#")[2], note.value) for note in notes} == {
        ("label", m.literal("barrier reef", language="en")),
        ("definition", m.literal(definition, language="en")),
    }


def test_a_slip_of_the_keyboard_is_pointed_out():
    assert "Check that it is not 'mangrove forest'" in suggest_repairs(COAST, "mangrove forrest").notes[0]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["sea_cliff", "rocky_shore", "shore"], "sandy_shore"),
        (["sea-cliff", "rocky-shore", "shore"], "sandy-shore"),
        (["Geo:seaCliff", "Geo:rockyShore", "Geo:shore"], "Geo:sandyShore"),
        (["C7", "C12", "C9"], "C13"),
        (["T_0098", "T_0099", "T_0007"], "T_0100"),
        (["T_0098", "T_9999", "T_0099"], "T_0100"),
    ],
)
def test_iri_patterns(tmp_path, names, expected):
    iris = [f"<http://example.org/t#{name}>" for name in names]
    named = (
        f'AnnotationAssertion(rdfs:label {iri} "{x}")'
        for iri, x in zip(iris, ["cliff", "rocks", "shore"], strict=True)
    )
    path = functional(tmp_path, *named, *(f"SubClassOf({iri} {iris[2]})" for iri in iris[:2]))
    repair = suggest_repairs(path, "sandy shore", syntax="functional").repairs[0]
    assert repair.add[0] == f"Declaration(Class(<http://example.org/t#{expected}>))"


def test_a_new_class_joins_its_unlabelled_parent_when_an_import_is_missing(tmp_path):
    (path := tmp_path / "building.ofn").write_text("""
        Prefix(:=<http://example.org/own#>) Prefix(o:=<http://example.org/other#>)
        Ontology(Import(<http://example.org/absent>) AnnotationAssertion(rdfs:label o:Room "room")
        SubClassOf(o:Room o:Space) SubClassOf(:Sensor :Point) SubClassOf(:Smoke_Sensor :Sensor))
    """)
    repair = suggest_repairs(path, "radon sensor", "A sensor for radon.", syntax="functional").repairs[0]
    assert repair.add[0] == "Declaration(Class(<http://example.org/own#Radon_Sensor>))"


def test_obsolete_and_alternative_ids_are_never_reused(tmp_path):
    path = obo(
        tmp_path,
        'id: XO:0000001\nname: lake\nnamespace: waters\ndef: "Still water." []\nalt_id: XO:0000004',
        "id: XO:0000002\nname: salt lake\nnamespace: waters\nis_a: XO:0000001",
        "id: XO:0000003\nname: obsolete mere\nis_obsolete: true",
    )
    applied(path, suggest_repairs(path, "crater lake", "A lake in a crater.").repairs[0])
    stanza = 'id: XO:0000005\nname: crater lake\nnamespace: waters\ndef: "A lake in a crater." []\nis_a: XO:0000001'
    assert stanza in path.read_text()


def test_id_ranges_are_honoured(data, tmp_path, monkeypatch):
    shutil.copytree(data / "odk/geocore/src/ontology", tmp_path / "ontology", copy_function=shutil.copyfile)
    path = tmp_path / "ontology/geocore-edit.owl"

    def minted():
        result = suggest_repairs(path, "igneous rock", k=1, syntax="functional")
        repair = result.repairs[0]
        iri = repair.add[0].removeprefix("Declaration(Class(<").removesuffix(">))")
        assert m.Class(iri) not in load(path).mentions
        return iri.removeprefix("https://www.inf.ufrgs.br/bdi/ontologies/GEOCORE_"), " ".join(result.notes)

    with pytest.raises(AxiomlensError, match="Luan Garcia; Alcides Lopes"):
        minted()
    monkeypatch.setenv("AXIOMLENS_EDITOR", "luan garcia")
    number, evidence = minted()
    assert len(number) == 7 and int(number) <= 300 and "Luan Garcia" in evidence
    monkeypatch.setenv("AXIOMLENS_EDITOR", "alcides lopes")
    assert 301 <= int(minted()[0]) <= 600
    monkeypatch.setenv("AXIOMLENS_EDITOR", "someone else")
    with pytest.raises(AxiomlensError, match="Luan Garcia"):
        minted()


def test_a_group_is_named_from_its_members(tmp_path):
    path = sharks(tmp_path)
    (shark,) = [
        r for r in suggest_repairs(path, "animal").repairs if r.kind == "group" and r.parent.label == "shark"
    ]
    after = applied(path, shark)
    assert [after.vocabulary.label(c.iri) for c in after.hierarchy.children(m.Class(NS + "Shark"))] == SHARKS
    assert len(after.hierarchy.children(m.Class(NS + "Animal"))) == 3


def test_the_users_names_are_ranked_by_pda(tmp_path):
    from axiomlens.operations.family import score_concept_family

    path, names = sharks(tmp_path), ["tiger", "predatory fish", "elasmobranch"]
    repairs = suggest_repairs(path, "animal", candidates=names).repairs[:3]
    pda = {name: score_concept_family(path, name, SHARKS).pda for name in names}
    assert [each.parent.label for each in repairs] == sorted(names, key=lambda name: -pda[name])


def test_duplicates_are_merged_and_one_made_obsolete(tmp_path):
    path = obo(
        tmp_path,
        "id: XO:1\nname: wetland",
        "id: XO:2\nname: salt marsh\nis_a: XO:1",
        'id: XO:3\nname: saltmarshes\nis_a: XO:1\nsynonym: "salting" EXACT []',
        "id: XO:4\nname: low marsh\nis_a: XO:2",
        "id: XO:5\nname: high marsh\nis_a: XO:3",
    )
    after = applied(path, suggest_repairs(path, "saltmarshes").repairs[0])
    kept, old = m.Class(OBO + "XO_2"), m.Class(OBO + "XO_3")
    assert after.vocabulary.replacements(old.iri) == [kept.iri] and after.mentions[old] == []
    assert {"saltmarshes", "salting"} <= {name.text for name in after.vocabulary.names(kept.iri)}
    assert len(after.hierarchy.children(kept)) == 2
    assert not counts(path).keys() & {"duplicate", "obsolete_use"}


@pytest.mark.parametrize("concept", ["tarn", "XO:2"])
def test_an_obsolete_class_gives_way_to_its_replacement(tmp_path, concept):
    old = "id: XO:2\nname: obsolete mere\nis_obsolete: true\nreplaced_by: XO:1"
    path = obo(tmp_path, "id: XO:1\nname: lake", old, "id: XO:3\nname: tarn\nis_a: XO:2")
    best = suggest_repairs(path, concept).repairs[0]
    assert (best.add, best.remove) == (["tarn SubClassOf lake"], ["tarn SubClassOf 'obsolete mere'"])


def test_the_poorly_fitting_parent_is_the_first_to_go(tmp_path):
    path = coast(tmp_path, frame("Pearl", "pearl oyster", "Oyster, Plant"))
    repairs = suggest_repairs(path, "pearl oyster").repairs
    assert repairs[0].remove == ["'pearl oyster' SubClassOf plant"]
    assert all(len(each.remove) == 1 for each in repairs if each.kind == "mend")
    applied(path, repairs[0])
    assert "unsatisfiable" not in counts(path)


def test_independent_contradictions_need_one_removal_each(tmp_path):
    clashes = (
        f"SubClassOf(:X :A{n}x) SubClassOf(:X :B{n}x) DisjointClasses(:A{n}x :B{n}x)" for n in range(7)
    )
    path = functional(tmp_path, *clashes)
    best = suggest_repairs(path, "X").choices[0]
    assert len(best.remove) == 7
    assert [each.label for each in preview_change(path, remove=best.remove).newly_satisfiable] == ["X"]


def test_a_mend_keeps_the_parts_that_are_not_at_fault(tmp_path):
    path = functional(
        tmp_path,
        "EquivalentClasses(:Bat ObjectIntersectionOf(:Bird ObjectSomeValuesFrom(:has :Wing)))",
        "SubClassOf(:Bat :Mammal) DisjointClasses(:Bird :Fish :Mammal)",
    )
    kept = {each.remove[0]: each.add for each in suggest_repairs(path, "Bat").choices if each.kind == "mend"}
    assert sorted(kept.values()) == [
        [],
        ["Bat SubClassOf has some Wing"],
        ["Fish DisjointWith Mammal", "Bird DisjointWith Fish"],
    ]


def test_imported_axioms_are_not_offered_for_removal(tmp_path):
    (tmp_path / "vendor").mkdir()
    functional(tmp_path / "vendor", "DisjointClasses(:Cat :Dog) SubClassOf(:Pet :Cat)", name="base.ofn")
    path = functional(tmp_path, "SubClassOf(:Pet :Dog)", header="Import(<http://example.org/base>)")
    assert {tuple(each.remove) for each in suggest_repairs(path, "Pet").repairs} == {("Pet SubClassOf Dog",)}


def test_an_inconsistency_is_mended_first(tmp_path):
    path = coast(tmp_path, "Individual: it Types: Animal, Plant")
    applied(path, suggest_repairs(path, "owl:Thing").choices[0])
    assert "inconsistent" not in counts(path)


def test_a_loop_is_cut_at_the_upside_down_link(tmp_path):
    path = coast(tmp_path, "Class: Sediment SubClassOf: Sand")
    assert suggest_repairs(path, "sand").repairs[0].remove == ["sediment SubClassOf sand"]


def test_a_redundant_parent_is_removed(tmp_path):
    path = coast(tmp_path, "Class: FringingReef SubClassOf: Reef")
    best = suggest_repairs(path, "fringing reef").repairs[0]
    assert (best.add, best.remove) == ([], ["'fringing reef' SubClassOf reef"])


def test_a_corpus_gives_names_and_quotes(tmp_path):
    (tmp_path / "notes.txt").write_text("A patch reef is a small coral reef. Every patch reef stands alone.")
    result = suggest_repairs(COAST, "patch reef", corpus=tmp_path / "notes.txt")
    assert result.quotes[0] == '"A patch reef is a small coral reef." (notes.txt)'
    assert (
        "In the corpus" in next(each for each in result.repairs if each.parent.label == "coral reef").evidence
    )


def test_a_thesaurus_is_refused(tmp_path):
    (tmp_path / "t.ttl").write_text(
        "<http://example.org/a> a <http://www.w3.org/2004/02/skos/core#Concept> ."
    )
    with pytest.raises(AxiomlensError, match="SKOS thesaurus"):
        suggest_repairs(tmp_path / "t.ttl", "a")


def test_the_papers_climate_case_over_mcp(data, tmp_path):
    """On ENVO's stanzas about conditions. `axiomlens eval repair` runs it on the whole file."""
    header, *stanzas = gzip.decompress((data / ENVO_2021).read_bytes()).decode().split("\n\n")
    envo = tmp_path / "envo.obo"
    envo.write_text(
        "\n\n".join([header, *(s for s in stanzas if "ENVO:01000203" in s)]) + "\n", encoding="utf-8"
    )
    with served(tmp_path) as session:
        done = replay(session, envo)
    assert set(CLIMATES) <= set(done.members)
    assert not {"altitudinal condition", "environmental variability"} & set(done.members)
    assert set(done.names) == set(NAMES) and list(done.names.values()) == sorted(
        done.names.values(), reverse=True
    )
    assert done.css_of_group > done.css_before == done.css_after_undo and done.restored


def test_a_live_terms_id_that_another_claims_is_freed_not_replaced(tmp_path):
    dust = "id: XO:3\nname: dust\nis_a: XO:2"
    path = obo(tmp_path, "id: XO:1\nname: brine pool\nalt_id: XO:2", "id: XO:2\nname: particles", dust)
    (problem,) = find_problems(path, kinds=["obsolete_use"]).problems
    assert problem.concept.label == "particles" and "'brine pool' lists its id" in problem.evidence
    assert applied(path, suggest_repairs(path, problem.concept.iri).repairs[0]).vocabulary.obsolete == set()


@pytest.mark.parametrize("choice", [0, 1])
def test_an_inferred_equivalence_is_stated_or_merged(tmp_path, choice):
    path = coast(
        tmp_path, frame("Tidal", "intertidal zone", more="EquivalentTo: Habitat and (shapedBy some Tide)")
    )
    repair = suggest_repairs(path, "intertidal zone").choices[choice]
    assert repair.kind == ("state", "merge")[choice] and "cycle" in counts(path)
    applied(path, repair)
    assert "cycle" not in counts(path)


def test_a_missing_label_and_definition_are_added(tmp_path):
    path = coast(tmp_path, "Class: PatchReef SubClassOf: CoralReef")
    repairs = suggest_repairs(path, "patch reef", "A small coral reef.", k=20).repairs
    assert [text for each in repairs if each.kind == "annotate" for text in each.add] == [
        'AnnotationAssertion(rdfs:label :PatchReef "patch reef"@en)',
        'AnnotationAssertion(skos:definition :PatchReef "A small coral reef."@en)',
    ]


def test_a_move_is_still_offered_when_the_contradiction_lies_elsewhere(tmp_path):
    patch = frame("Patch", "patch reef", "Animal, builtBy some Chimera", "A small coral reef.")
    path = coast(tmp_path, frame("Chimera", "chimera", "Animal, Plant") + patch)
    mend, move, *_ = suggest_repairs(path, "patch reef").choices
    assert mend.kind == "mend" and "comes from 'chimera'" in mend.evidence
    assert move.parent.label == "coral reef" and "stays unsatisfiable" in move.evidence
