"""New ids: in the project's own namespace and the parent's pattern, and never the same one twice."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import axiomlens
from axiomlens.errors import AxiomlensError
from tests.edit.editing import edit, made, saved
from tests.owl.project.layouts import turtle

BASE = "https://example.org/boats#"
UUID = "0b6f0a3e_1c2d_4e5f_8a9b_0c1d2e3f4a5"
RANGES = """Prefix: idrange: <http://purl.obolibrary.org/obo/k/idrange/>
Prefix: obo: <http://purl.obolibrary.org/obo/>
Ontology: <http://purl.obolibrary.org/obo/k/k-idranges.owl>
  Annotations: obo:IAO_0000599 "http://purl.obolibrary.org/obo/K_", obo:IAO_0000596 4
AnnotationProperty: obo:IAO_0000596 AnnotationProperty: obo:IAO_0000597 AnnotationProperty: obo:IAO_0000599
Datatype: idrange:1 Annotations: obo:IAO_0000597 "First Editor" EquivalentTo: xsd:integer[>= 1, <= 99]
Datatype: idrange:2 Annotations: obo:IAO_0000597 "Second Editor" EquivalentTo: xsd:integer[>= 100, <= 101]
"""


def family(path, parent, *children, more=""):
    """The first name is that of 'boat', and the others are its children's."""
    lines = [f'<{BASE}{parent}> a owl:Class ; rdfs:label "boat" .']
    lines += [
        f'<{BASE}{name}> a owl:Class ; rdfs:label "{name}." ; rdfs:subClassOf <{BASE}{parent}> .'
        for name in children
    ]
    prefixes = "@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."
    path.write_text("\n".join([prefixes, f"<{BASE[:-1]}> a owl:Ontology .", *lines, more]))
    return path


def minted(path, label="sailing boat", target="boat", **arguments):
    return (
        axiomlens.preview_change(path, edits=[edit("create", label, target=target)], **arguments)
        .created[0]
        .iri
    )


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Boat", "RowingBoat", "MotorBoat"], "SailingBoat"),
        (["boat", "rowing_boat", "motor_boat"], "sailing_boat"),
        (["B_0007", "B_0012", "B_0009"], "B_0013"),
        (["E1_Boat", "E2_Rowing_Boat", "E30_Motor_Boat"], "E31_Sailing_Boat"),
        ([f"B_{UUID}{digit}" for digit in "123"], "B_[0-9a-f]{8}(_[0-9a-f]{4}){3}_[0-9a-f]{12}"),
        (["Boat", "RowingBoat", "SailingBoat"], "SailingBoat2"),
    ],
)
def test_an_id_follows_its_family(tmp_path, names, expected):
    assert re.fullmatch(expected, minted(family(tmp_path / "b.ttl", *names)).removeprefix(BASE))


def test_the_parents_pattern_beats_the_ontologys_and_the_settings_beat_both(tmp_path):
    others = " ".join(f'<{BASE}X_000{number}> a owl:Class ; rdfs:label "x {number}" .' for number in range(6))
    path = family(tmp_path / "b.ttl", "Boat", "RowingBoat", more=others)
    assert (minted(path), minted(path, "y", "x 1")) == (f"{BASE}SailingBoat", f"{BASE}X_0006")
    (tmp_path / "axiomlens.toml").write_text(f'id_pattern = "{BASE}{{kebab-case}}"')
    assert minted(path) == f"{BASE}sailing-boat"


def test_a_foreign_parent_lends_no_namespace(tmp_path):
    path = family(
        tmp_path / "b.ttl", "Boat", "RowingBoat", more="<http://xmlns.com/foaf/0.1/Agent> a owl:Class ."
    )
    assert minted(path, "ferry company", "Agent") == f"{BASE}FerryCompany"


def test_an_id_that_any_file_uses_or_has_retired_is_passed_over(tmp_path):
    path = saved(tmp_path / "k.ofn", "+Class K:0001 boat\n+Class K:0002 raft")
    (tmp_path / "apart.obo").write_text(
        "format-version: 1.2\n\n[Term]\nid: K:0003\nname: oar\nalt_id: K:0004\n"
    )
    assert minted(path).endswith("K_0005")


def test_pending_previews_get_different_ids_and_a_repeated_one_the_same(tmp_path):
    path = saved(tmp_path / "k.ofn", "+Class K:0001 boat")
    labels = ["ketch", "yawl", "sloop", "cutter"]
    with ThreadPoolExecutor() as pool:
        iris = list(pool.map(lambda label: minted(path, label), labels))
    assert len(set(iris)) == len(labels)
    assert [minted(path, label) for label in labels] == iris


def test_an_undone_id_is_not_given_to_another_term(tmp_path):
    path = saved(tmp_path / "k.ofn", "+Class K:0001 boat")
    preview = made(path, edit("create", "ketch", target="boat", id="K:0002"))
    axiomlens.undo_change(path, preview.change_id)
    assert minted(path).endswith("K_0003")


def test_ids_come_from_the_editors_range(tmp_path):
    path = saved(tmp_path / "k-edit.owl", "+Class K:0001 boat")
    (tmp_path / "k-idranges.owl").write_text(RANGES)
    with pytest.raises(AxiomlensError, match="First Editor; Second Editor"):
        minted(path)
    assert [minted(path, label, editor="Second Editor")[-6:] for label in "ab"] == ["K_0100", "K_0101"]
    with pytest.raises(AxiomlensError, match="used up"):
        minted(path, "c", editor="Second Editor")


def test_numbers_go_on_in_the_block_of_the_latest_term(tmp_path):
    terms = "".join(
        f"+Class K:{number:04} {name}\n" for number, name in [(1, "boat"), (3, "raft"), (9000, "ship")]
    )
    dated = 'AnnotationAssertion(oboInOwl:creation_date K:{} "{}-01-01")\n'.format
    assert minted(saved(tmp_path / "a/k.ofn", terms)).endswith("K_9001")
    assert minted(saved(tmp_path / "b/k.ofn", terms + dated("9000", 2010) + dated("0001", 2020))).endswith(
        "K_0004"
    )


def test_an_id_that_a_template_has_given_out_is_passed_over(tmp_path):
    (tmp_path / ".git").mkdir()
    path = saved(tmp_path / "src/ontology/k-edit.owl", "+Class K:0001 boat")
    (tmp_path / "src/templates").mkdir()
    (tmp_path / "src/templates/hulls.tsv").write_text("ID\tLABEL\nK:0002\thull\n")
    assert minted(path).endswith("K_0003")


def test_a_label_gets_the_code_of_its_minted_id_where_labels_have_theirs(tmp_path):
    names = ["E1_Entity", "E2_Place", "E3_Site", "E4_Period"]
    terms = [f':{n} a owl:Class ; rdfs:label "{n.replace("_", " ")}" .' for n in names]
    links = [f":{n} rdfs:subClassOf :E1_Entity ." for n in names[1:]]
    (path := tmp_path / "crm.ttl").write_text(turtle("crm", " ".join([*terms, *links])))
    preview = made(
        path, edit("create", "Harbour", target="E2 Place"), edit("create", "Dock", target="Harbour")
    )
    assert [each.label for each in preview.created] == ["E5 Harbour", "E6 Dock"]
    assert preview.created[0].iri.endswith("E5_Harbour")
