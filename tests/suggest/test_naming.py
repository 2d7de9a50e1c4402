import pytest

from axiomlens.owl.loading import load
from axiomlens.quality.groups import Group
from axiomlens.quality.placement.placer import class_index
from axiomlens.suggest.naming import group_names
from axiomlens_evals.naming.command import drafts

METALS = {"metal": ["lead", "zinc", "tin"]}


def ontology_of(tmp_path, families):
    parents = {child: parent for parent, children in families.items() for child in children}
    ids = {label: f"X:{n}" for n, label in enumerate(dict.fromkeys([*families, *parents]))}
    stanzas = [
        f"[Term]\nid: {own}\nname: {label}\n" + (f"is_a: {ids[parents[label]]}\n" if label in parents else "")
        for label, own in ids.items()
    ]
    (tmp_path / "x.obo").write_text("\n".join(["ontology: x\n", *stanzas]))
    return load(tmp_path / "x.obo")


@pytest.mark.parametrize(
    ("parent", "members", "name"),
    [
        ("cell", "chromaffin cell of adrenal gland|cortical cell of adrenal gland", "cell of adrenal gland"),
        ("ore", "lead ore|zinc ore|tin ore", "metal ore"),
        ("basin", "foreland basin|peripheral foreland basin|retroarc foreland basin", "foreland basin"),
        ("plain", "glacial plain|coastal plain|abyssal plain", "abyssal, coastal or glacial plain"),
        (
            "muscle",
            "striated muscle|fast striated muscle|non striated muscle",
            "fast striated, non striated or striated muscle",
        ),
    ],
)
def test_a_name_is_true_of_every_member(tmp_path, parent, members, name):
    ontology = ontology_of(tmp_path, {parent: members.split("|"), **METALS})
    index = class_index(ontology)
    rows = {profile.label: row for row, profile in enumerate(index.profiles)}
    group = Group(rows[parent], [rows[member] for member in members.split("|")], 0, 0, 0)
    assert [each.label for each in group_names(ontology, index, group, ["zebra", "salt marsh"])] == [name]


def test_a_corpus_gives_a_name_that_the_definitions_bear_out(tmp_path):
    members = ["basalt", "granite", "obsidian"]
    path = ontology_of(tmp_path, {"rock": members}).path
    path.write_text(path.read_text().replace("is_a:", 'def: "A rock of igneous origin." []\nis_a:'))
    index = class_index(ontology := load(path))
    rows = {profile.label: row for row, profile in enumerate(index.profiles)}
    group = Group(rows["rock"], [rows[member] for member in members], 0, 0, 0)
    names = group_names(ontology, index, group, ["sedimentary rock", "igneous rocks", "origin"])
    assert [each.label for each in names] == ["igneous rocks"]


def test_the_benchmark_hides_the_name_that_it_asks_for(tmp_path):
    families = {"matter": ["heavy metal"], "heavy metal": METALS["metal"]}
    assert list(drafts(ontology_of(tmp_path, families))) == [("heavy metal", "lead, tin or zinc")]
