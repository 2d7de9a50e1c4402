import json
import statistics
from itertools import combinations

import numpy as np
import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.operations.family import score_concept_family
from axiomlens.quality import families
from axiomlens.quality.families import extremes, fits, scores
from tests.quality.examples import NS, coast, frame, functional
from tests.served import COAST, served


def test_scores_follow_the_papers_equations():
    vectors = np.random.default_rng(0).normal(size=(8, 5)).astype(np.float32)
    parent, *children = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    to_parent = [float(child @ parent) for child in children]
    css = statistics.mean(float(a @ b) for a, b in combinations(children, 2))
    pda = 1 - statistics.stdev(to_parent)
    found = scores(parent, np.array(children))
    assert found == pytest.approx((css, statistics.mean(to_parent), pda), abs=1e-6)
    assert found.combined == pytest.approx(0.9 * css + 0.1 * pda, abs=1e-6)
    ranked = fits(parent, np.array(children))
    assert statistics.mean(each.to_siblings for each in ranked) == pytest.approx(css, abs=1e-6)
    assert extremes(ranked, 3) == [ranked[0].child, ranked[1].child, ranked[-1].child]
    assert extremes(ranked, 0) == []


def test_a_family_names_its_encoder_and_its_matrix_gives_its_css():
    result = score_concept_family(COAST, "coastal landform")
    assert "MiniLM" in result.encoder
    assert result.matrix_labels == [child.label for child in result.children]
    assert set(result.matrix_labels) == {"beach", "dune", "spit", "sea cliff", "sea stack", "reef"}
    assert np.array(result.matrix)[np.triu_indices(6, 1)].mean() == pytest.approx(result.css, abs=2e-3)
    assert 0 <= result.percentiles.css <= 100


def test_a_family_of_a_large_ontology_is_compared_with_a_sample(monkeypatch):
    whole = score_concept_family(COAST, "coastal landform")
    monkeypatch.setattr(families, "LARGE", 0)
    monkeypatch.delattr(families, "labelled")
    sampled = score_concept_family(COAST, "coastal landform")
    assert (sampled.percentiles, sampled.families) == (whole.percentiles, whole.families)
    assert "drawn at random" in sampled.notes[0]


def test_the_overview_has_the_means_and_a_ruined_family_first(tmp_path):
    odd = ["tax return", "violin", "sulfuric acid", "Tuesday"]
    path = coast(
        tmp_path, frame("Odd", "odd") + "".join(frame(f"Odd{n}", x, "Odd") for n, x in enumerate(odd))
    )
    result = score_concept_family(path, k=200)
    assert result.worst[0].parent.label == "odd"
    assert result.worst[0].percentile == 0
    assert len(result.worst) == result.families
    assert result.css == pytest.approx(statistics.mean(each.css for each in result.worst), abs=1e-3)
    assert score_concept_family(path, k=2).next_offset == 2


def test_candidates_old_and_new():
    names = ["barrier reef", "tax return", "Oyster Reef", "oyster", "landform"]
    found = score_concept_family(COAST, "reef", candidates=names).candidates
    assert [each.label for each in found] == names
    assert [each.belongs for each in found] == [True, False, True, False, False]
    assert [each.iri for each in found[:3]] == [None, None, NS + "OysterReef"]
    assert found[3].better_parent is not None
    assert found[1].eq7_change < 0 and found[1].eq7_belongs is False


def test_a_proposed_family_may_be_all_new():
    result = score_concept_family(
        COAST, "sea bird", ["gull", "tern", "puffin", "cormorant"], candidates=["herring gull", "mud"]
    )
    assert result.parent.iri is None and len(result.children) == 4
    assert [each.belongs for each in result.candidates] == [True, False]
    assert "taken as new names" in result.notes[0]


def test_a_proposed_family_shows_its_stranger():
    result = score_concept_family(COAST, "reef", ["coral reef", "oyster reef", "fringing reef", "tax return"])
    assert result.children[0].label == "tax return"
    assert (
        result.css < score_concept_family(COAST, "reef", ["coral reef", "oyster reef", "fringing reef"]).css
    )


def test_a_class_with_too_few_children_still_takes_candidates():
    result = score_concept_family(COAST, "dune", candidates=["parabolic dune"])
    assert result.css is None and "need two" in result.notes[0]
    assert result.candidates[0].belongs and result.candidates[0].eq7_change is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"parent": "reeef"}, "Nearest: reef"),
        ({"candidates": ["x"]}, "need a `parent`"),
        ({"parent": "reef", "candidates": ["  "]}, "not a name"),
        ({"parent": "reef", "children": ["ENVO:00000150", "atoll"]}, "Nothing is called"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(AxiomlensError, match=message):
        score_concept_family(COAST, **arguments)


def test_bare_ids_and_obsolete_children_are_not_scored(tmp_path):
    links = [f"SubClassOf(:{child} :Tree)" for child in ("Oak", "Elm", "Ash", "X_0000123")]
    path = functional(tmp_path, *links, 'AnnotationAssertion(owl:deprecated :Ash "true"^^xsd:boolean)')
    assert {child.label for child in score_concept_family(path, "tree").children} == {"oak", "elm"}


def test_an_ontology_without_families(tmp_path):
    result = score_concept_family(functional(tmp_path))
    assert result.css is None and result.worst == []


def test_a_thesaurus_is_scored(tmp_path):
    path = tmp_path / "stars.ttl"
    concepts = (f':{n} a s:Concept; s:prefLabel "{n} star"; s:broader :star .' for n in ("dwarf", "giant"))
    path.write_text(
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .\n"
        ':star a s:Concept; s:prefLabel "star" .\n' + "\n".join(concepts)
    )
    result = score_concept_family(path, "star", candidates=["neutron star"])
    assert result.pss > 0.5 and result.candidates[0].belongs


def test_a_huge_family_stays_small_over_mcp(tmp_path):
    path = functional(tmp_path, *(f"SubClassOf(:Sample{n}x :Sample)" for n in range(700)))
    with served(tmp_path) as session:
        result = session.call("score_concept_family", ontology=path, parent="Sample")
    assert len(json.dumps(result)) < 16_000
    assert result["total"] == 700 and result["next_offset"] == len(result["children"])
    assert len(result["matrix"]) == 10
