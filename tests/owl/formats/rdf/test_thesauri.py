"""Telling a SKOS thesaurus from an ontology, and editing it in its own terms."""

import pytest

from axiomlens.owl import model as m
from tests.owl.formats.rdf.support import changed_lines, edited, load, said, turtle, unpacked

TREES = ":tree a skos:Concept .\n" + "".join(
    f":{name} a skos:Concept ; skos:broader :tree .\n" for name in ("ash", "elm", "fir", "oak", "pine", "yew")
)
MOVE = (said("SubClassOf(:oak :elm)"), said("SubClassOf(:oak :tree)"))


@pytest.mark.parametrize(
    ("more", "is_thesaurus"),
    [
        (":Agent a rdfs:Class . :Release a owl:Class ; rdfs:label 'release' . :me a :Agent .", True),
        (
            ":Taxon a owl:Class ; rdfs:subClassOf skos:Concept . :Rank a owl:Class ; rdfs:subClassOf skos:Concept .",
            True,
        ),
        (":Wood a owl:Class . :Plank a owl:Class ; rdfs:subClassOf :Wood .", False),
        (":Plank rdfs:subClassOf [ owl:onProperty :from ; owl:hasValue :oak ] .", False),
        ("".join(f":plank{number} a :Plank ; :from :oak ." for number in range(9)), False),
    ],
)
def test_classes_that_only_describe_a_thesaurus_do_not_hide_it(more, is_thesaurus):
    assert load(turtle(TREES + more)).thesaurus is is_thesaurus


def test_a_move_writes_broader():
    old = ":oak a skos:Concept ; skos:broader "
    assert edited(turtle(TREES), *MOVE) == turtle(TREES.replace(old + ":tree", old + ":elm"))


@pytest.mark.parametrize("has_broader", [True, False])
def test_a_move_writes_narrower_where_the_file_has_it(has_broader):
    concepts = TREES if has_broader else TREES.replace(" ; skos:broader :tree", "")
    moved = edited(
        turtle(concepts + ":tree skos:narrower :ash, :elm, :fir, :oak, :pine, :yew .\n"), *MOVE
    ).decode()
    assert "skos:narrower :oak ." in moved and ":fir, :pine" in moved
    assert ("skos:broader :elm" in moved, "subClassOf" in moved) == (has_broader, False)


def test_a_concept_is_added_and_removed():
    new = said("Declaration(Class(:larch))", "SubClassOf(:larch :tree)")
    added = edited(turtle(TREES), new)
    assert changed_lines(turtle(TREES), added) == ["+:larch a skos:Concept ; skos:broader :tree ."]
    assert edited(added, remove=new) == turtle(TREES)


def test_an_extended_label_is_renamed_as_one():
    label = ":oak xl:prefLabel :oak-en .\n:oak-en a xl:Label ; xl:literalForm 'oke' .\n"
    text = turtle(f"@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .\n{TREES}{label}")
    new, old = (said(f'AnnotationAssertion(skos:prefLabel :oak "{name}")') for name in ("oak", "oke"))
    assert edited(text, new, old) == text.replace(b"'oke'", b'"oak"')


def test_a_move_in_a_real_thesaurus_changes_both_directions(data):
    text = unpacked(data / "skos/UAT.rdf.gz")
    document = load(text)
    old, other = [each for each in document.statements if isinstance(each, m.SubClassOf)][::1000][:2]
    moved = edited(text, [m.SubClassOf(old.sub, other.sup)], [old], document)
    before, after = (set(each.splitlines(keepends=True)) for each in (text, moved))
    assert before == after or all(b"broader" in line or b"narrower" in line for line in before ^ after)
    assert [moved.count(word) for word in (b"broader", b"narrower", b"\n")] == [
        text.count(word) for word in (b"broader", b"narrower", b"\n")
    ]
