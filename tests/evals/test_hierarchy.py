from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.quality.labels import is_comparable
from axiomlens.quality.placement.networks import networks
from axiomlens.quality.placement.placer import class_index
from axiomlens_evals.families import pairs
from axiomlens_evals.families.command import command
from axiomlens_evals.families.ontologies import SCORED, TRAINING, WrongParents, leaves
from axiomlens_evals.families.training_examples import examples
from axiomlens_evals.repair import gained, moves
from tests.quality.examples import NS, coast, frame
from tests.served import COAST


def test_no_class_of_a_scored_ontology_is_trained_on(data):
    """The small files are extracts of other ontologies, and the large ones have id spaces of their own."""
    scored = ("/ENVO_", "/DOID_", "/UBERON_", "sweetontology")
    assert len(scored) == len(SCORED)
    for file in (each for each in TRAINING if not each.startswith("large/")):
        ontology = load(data / file)
        learnt = [
            cls
            for cls in ontology.classes
            if is_comparable(ontology, cls) and ontology.hierarchy.parents(cls)
        ]
        assert learnt and [cls for cls in learnt if any(mark in cls.iri for mark in scored)] == []


def test_a_class_that_is_taken_out_leaves_no_trace():
    rest = pairs.without(load(COAST), {m.Class(NS + "Dune")})
    assert "Dune" not in repr(list(rest.statements())) and rest.vocabulary.find("sand hill") == []


def test_a_wrong_parent_is_never_an_ancestor():
    ontology = load(COAST)
    wrong = WrongParents(ontology, 1)
    for cls, parent in leaves(ontology, Random(0)):
        assert set(wrong.cousins(parent)) <= set(wrong.random(parent))
        assert set(wrong.random(parent)).isdisjoint(ontology.hierarchy.ancestors(cls))
    assert wrong.cousins(m.Class(NS + "Animal")) == [m.Class(NS + "Plant")]


def test_the_families_benchmark_takes_any_ontology():
    lines = CliRunner().invoke(command, [str(COAST)], catch_exceptions=False).output.splitlines()
    assert lines[2].startswith("| coast.omn | random |") and lines[-1].startswith("| coast.omn | 11 |")


def test_moved_classes_are_found_and_mended(tmp_path, monkeypatch):
    monkeypatch.setattr(moves, "MOVED", 3)
    outcomes = moves.measure(load(COAST), "random", 0, tmp_path / "moved.ofn")
    assert len(outcomes) == 3 and any(each.found and each.rank for each in outcomes)


def test_a_gained_class_belongs_under_its_nearest_earlier_ancestor(tmp_path):
    later = coast(
        tmp_path, frame("Barrier", "barrier reef", "Reef") + frame("Ribbon", "ribbon reef", "Barrier")
    )
    reef = {m.Class(NS + "Reef")}
    assert list(gained.gained_classes(load(COAST), load(later)).values()) == [reef, reef]
    assert all(each.rank for each in gained.measure(COAST, later, 10, 0)["name"])


def test_training_learns_and_its_weights_load(tmp_path):
    pytest.importorskip("torch")
    from axiomlens_evals.families.training import train

    index, random = class_index(load(COAST)), np.random.default_rng(0)
    learned = [example for _ in range(8) for example in examples(index, 50, random)]
    train(learned).save(tmp_path / "weights.npz")
    ranker = networks(tmp_path / "weights.npz").ranker
    assert np.mean([each.is_parent[ranker.score(each.table).argmax()] for each in learned]) > 0.6
