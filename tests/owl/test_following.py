"""A snapshot that takes indexes over from the one before it must answer as one that built them anew."""

import gc
import random
import weakref

import pytest

from axiomlens.logic.classification import classify
from axiomlens.logic.el import saturation
from axiomlens.logic.entailment import consistency, explain
from axiomlens.logic.modules import module
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import RDFS
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.safety.drawn import Drawn
from tests.logic.support import axiom, cls, ontology

CLASSES = "ABCDEFGHIJKL"


def versions(seed, level):
    """Each edit removes axioms and puts new ones in at any place."""
    drawn, chance = Drawn(seed, level, CLASSES), random.Random(seed)
    statements = list(drawn.ontology(14).statements())
    for _ in range(4):
        yield list(dict.fromkeys(statements))
        for _ in range(chance.randrange(3)):
            statements.pop(chance.randrange(len(statements)))
        for _ in range(chance.randrange(3)):
            statements.insert(chance.randrange(len(statements)), drawn.axiom())


def indexes(snapshot):
    hierarchy, classes = snapshot.hierarchy, list(map(cls, CLASSES))
    return (
        list(snapshot.mentions.items()),
        [(list(hierarchy.parents(each)), list(hierarchy.children(each))) for each in classes],
        dict(hierarchy.families),
        [module(snapshot, [each], kind) for each in classes for kind in ("bottom", "top", "star")],
        [snapshot.vocabulary.find(name) for name in CLASSES],
    )


def faults(snapshot):
    found = classify(snapshot)
    return consistency(snapshot), found.unsatisfiable, found.equivalences


@pytest.mark.parametrize(("level", "answers"), [("dl", indexes), ("el", faults)])
@pytest.mark.parametrize("seed", range(25))
def test_carried_indexes_equal_fresh_ones(seed, level, answers):
    earlier = Ontology.of([])
    for statements in versions(seed, level):
        earlier = Ontology.of(statements).following(earlier)
        assert answers(earlier) == answers(Ontology.of(statements))


def test_the_vocabulary_lasts_until_an_annotation_changes():
    first = ontology("SubClassOf(:A :B)\nSubClassOf(:B :C)")
    vocabulary = first.vocabulary
    moved = first.changed([axiom("SubClassOf(:A :C)")], [axiom("SubClassOf(:A :B)")])
    named = moved.changed(
        [m.AnnotationAssertion(m.AnnotationProperty(RDFS + "label"), cls("A").iri, m.Literal("x"))]
    )
    assert moved.vocabulary is vocabulary
    assert named.vocabulary.find("x") == [cls("A")]


def test_an_earlier_snapshot_is_not_kept():
    first = ontology("SubClassOf(:A :B)\nSubClassOf(:B :C)")
    indexes(first), faults(first)
    second, gone = first.changed([axiom("SubClassOf(:A :C)")]), weakref.ref(first)
    del first
    gc.collect()
    assert gone() is None
    assert list(second.hierarchy.parents(cls("A"))) == [cls("B"), cls("C")]


@pytest.mark.parametrize("seed", range(25))
def test_pruning_and_forgetting_lose_no_equivalence(seed, monkeypatch):
    monkeypatch.setattr(saturation, "_MOST_NEW_CONTEXTS", 0)
    chance = random.Random(seed)
    forms = [
        "SubClassOf(:{} :{})",
        "SubClassOf(:{} ObjectSomeValuesFrom(:r :{}))",
        "EquivalentClasses(:{} ObjectIntersectionOf(:{} ObjectSomeValuesFrom(:r :{})))",
        "EquivalentClasses(:{} ObjectSomeValuesFrom(:r ObjectSomeValuesFrom(:r :{})))",
    ]
    lines = [chance.choice(forms).format(*chance.sample(CLASSES[:9], 3)) for _ in range(11)]
    drawn = ontology("\n".join([*lines, "TransitiveObjectProperty(:r)"]))
    below = {
        (a, b) for a in drawn.classes for b in drawn.classes if explain(drawn, m.SubClassOf(a, b), 0).entailed
    }
    groups = {frozenset(b for b in drawn.classes if {(a, b), (b, a)} <= below) for a in drawn.classes}
    assert set(map(frozenset, classify(drawn).equivalences)) == {each for each in groups if len(each) > 1}


@pytest.mark.parametrize(
    ("added", "lasts"),
    [
        ("SubClassOf(<b:/Point> <a:y>)", False),
        ("ObjectPropertyAssertion(<a:/isReplacedBy> <a:x> <a:y>)", False),
        ("ObjectPropertyAssertion(<a:/near> <a:x> <a:y>)", True),
    ],
)
def test_the_vocabulary_follows_the_few_axioms_that_it_reads(added, lasts):
    def version(more=""):
        return ontology(
            'AnnotationAssertion(rdfs:label <a:x> "Point")\nSubClassOf(<a:x> <b:/Point>)\nSubClassOf(<a:x> <a:y>)\n'
            "ObjectPropertyAssertion(<a:/isReplacedBy> <a:y> <a:x>)\nObjectPropertyAssertion(<a:/near> <a:y> <a:x>)"
            + more
        )

    def answers(snapshot):
        return snapshot.vocabulary.find("Point"), snapshot.vocabulary.replacements("a:x")

    first = version()
    answers(first)
    second = version(f"\n{added}").following(first)
    assert answers(second) == answers(version(f"\n{added}"))
    assert (second.vocabulary is first.vocabulary) == lasts
