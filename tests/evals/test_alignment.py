import json
import re

import pytest
from click.testing import CliRunner

from axiomlens.errors import AxiomlensError
from axiomlens.language.encoders.tuned import UPDATE
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens.search.concepts.ranker import WEIGHTS
from axiomlens_evals import stats
from axiomlens_evals.alignment import scoring
from axiomlens_evals.alignment.claims import entailed_claims
from axiomlens_evals.alignment.command import command
from axiomlens_evals.alignment.definitions import definition_benchmark
from axiomlens_evals.alignment.geofault import paper_benchmark
from axiomlens_evals.alignment.glosses import gloss_benchmark
from axiomlens_evals.alignment.metrics import axiom_scores, concept_scores
from axiomlens_evals.alignment.passages import craft_paragraphs
from axiomlens_evals.alignment.systems import base_of, rankings
from axiomlens_evals.alignment.training import folds
from tests.served import COAST

A, B, C, D = (m.Class(f"http://example.org/{name}") for name in "ABCD")


def run(*arguments):
    result = CliRunner().invoke(command, ["run", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_metrics_follow_the_papers_formulas():
    scores = axiom_scores([A, B, C], {A, C, D})
    assert scores["mHits@1"] == 1 and scores["mHits@5"] == pytest.approx(2 / 3)
    assert scores["MRR"] == pytest.approx((1 + 1 / 3) / 3)
    assert (
        scores["ceiling"]
        == pytest.approx(axiom_scores([D, C, A], {A, C, D})["MRR"])
        == pytest.approx(11 / 18)
    )
    assert concept_scores([m.SubClassOf(A, B)] * 10 + [m.SubClassOf(C, D)], {A, B, C}) == {
        "reached": 2,
        "marked": 3,
    }


def test_a_bootstrap_interval_is_near_the_normal_one():
    value, low, high = stats.mean([0, 1] * 200)
    assert (value, low, high) == pytest.approx((0.5, 0.451, 0.549), abs=0.006)
    assert stats.ratio([2, 4, 6], [1, 2, 3]) == (2, 2, 2)


def test_a_definition_benchmark_hides_its_queries():
    coast = load(COAST)
    benchmark = definition_benchmark("coast", coast, 10)
    assert len(benchmark.cases) == 10 and not benchmark.ontology.vocabulary.definitions
    assert benchmark.ontology.logical_axioms == coast.logical_axioms
    assert benchmark.cases == definition_benchmark("coast", load(COAST), 10).cases


def test_a_gloss_is_asked_unless_its_noun_is_ambiguous_or_the_definition_copies_it(tmp_path):
    coast = load(COAST)
    (lagoon,) = (cls for cls in coast.classes if cls.iri.endswith("#Lagoon"))
    (tmp_path / "data.noun").write_text(
        "  1 The licence\n"
        '01 17 n 02 Sea_Stack 0 stack 0 000 | a lone tower in the waves; "we climbed the stack"  \n'
        "02 17 n 01 reef 0 000 | a hazard to ships\n03 06 n 01 reef 0 000 | a strip of sail\n"
        f"04 17 n 01 lagoon 0 000 | {coast.vocabulary.definition(lagoon.iri)}\n"
    )
    (case,) = gloss_benchmark("coast", coast, tmp_path, 10, 0).cases
    assert case.text == "a lone tower in the waves" and all("SeaStack" in repr(axiom) for axiom in case.gold)


def test_the_gold_of_a_claim_is_every_path():
    diamond = [m.SubClassOf(A, B), m.SubClassOf(B, D), m.SubClassOf(A, C), m.SubClassOf(C, D)]
    labels = [
        m.AnnotationAssertion(
            m.AnnotationProperty("http://www.w3.org/2000/01/rdf-schema#label"), c.iri, m.Literal(c.iri[-1])
        )
        for c in (A, D)
    ]
    assert entailed_claims(Ontology.of(diamond + labels)) == [(A, D, False, frozenset(diamond))]


def test_the_papers_benchmark_holds_none_of_its_queries(data):
    benchmark = paper_benchmark(data / "geofault-benchmark")
    assert (len(benchmark.cases), len(benchmark.ontology.logical_axioms)) == (102, 201)
    kept = repr(list(benchmark.ontology.statements()))
    assert not [case.text for case in benchmark.cases if case.text[-60:] in kept and len(case.text) > 60]


def test_craft_marks_point_at_their_words(data):
    first = next(craft_paragraphs(data / "corpora/craft", "test", "UBERON"))
    assert first.text[first.marks[0].start : first.marks[0].end] == "striatum"


@pytest.mark.parametrize("system", ["tfidf", "word2vec", "oag+sbert", "keyword", "best-words"])
def test_each_system_finds_a_sentence_by_its_words(system):
    if system in ("tfidf", "word2vec"):
        pytest.importorskip("gensim")
        pytest.importorskip("sklearn")
    coast = load(COAST)
    (ranking,) = rankings(system, coast, ["Every oyster is an animal."], None, str)
    assert "Oyster" in repr(ranking[0]) and len(set(ranking)) == len(ranking)


@pytest.mark.parametrize("system", ["bset", "oag+best"])
def test_an_unknown_system_is_refused(system):
    with pytest.raises(AxiomlensError):
        base_of(system)


def test_a_run_writes_its_results_and_resumes(tmp_path, monkeypatch):
    arguments = (f"definitions:{COAST}", "--output", tmp_path, "--queries", 12)
    table = run(*arguments)
    results = json.loads((tmp_path / "results.json").read_text())
    assert [(row["system"], row["model"], row["queries"]) for row in results] == [
        ("sbert", "", 12),
        ("best", "shipped", 12),
    ]
    assert "gap closed" in table
    monkeypatch.setattr(scoring, "rankings", None)
    assert run(*arguments) == table


def test_prompts_are_exported_and_replies_imported(tmp_path):
    arguments = (
        f"definitions:{COAST}",
        "--output",
        tmp_path,
        "--queries",
        4,
        "--system",
        "sbert",
        "--system",
        "sbert+llm",
    )
    prompts = tmp_path / "prompts.jsonl"
    assert "4 prompts unanswered" in run(*arguments, "--export-prompts", prompts)
    backwards = ", ".join(map(str, range(20, 0, -1)))
    prompts.write_text(re.sub(r'"reply": null', f'"reply": "{backwards}"', prompts.read_text()))
    assert "unanswered" not in run(*arguments, "--import-replies", prompts)
    plain, reversed_ = json.loads((tmp_path / "results.json").read_text())
    assert reversed_["figures"]["MRR"][0] < plain["figures"]["MRR"][0] / 2


def test_any_release_of_a_training_ontology_gets_a_model_without_it(tmp_path, monkeypatch):
    left_out, untuned = [], []
    monkeypatch.setattr(folds, "train", lambda data, path, unseen: left_out.extend(unseen))
    monkeypatch.setattr(folds, "tune", lambda data, path, unseen: untuned.extend(unseen))
    disease = [m.Class(f"http://purl.obolibrary.org/obo/DOID_{number}") for number in (4, 162)]
    weights, update = folds.model_for(tmp_path, load(COAST), Ontology.of([m.SubClassOf(*disease)]))
    assert weights != WEIGHTS and update != UPDATE
    assert folds.model_for(tmp_path, load(COAST)) == (WEIGHTS, UPDATE)
    assert left_out == ["doid"] and "doid" in untuned


def test_training_learns_from_the_kept_examples_alone():
    pytest.importorskip("torch")
    import numpy as np

    from axiomlens.ranking.features import Features
    from axiomlens.ranking.network import Network
    from axiomlens.search.concepts.ranker import logits, with_shortfalls
    from axiomlens_evals.alignment.training.fitting import CandidateLists, fit_ranker

    def arrays(sign, count):
        tables = np.random.default_rng(0).normal(size=(count, 4, 2))
        lists = CandidateLists.of(
            [(with_shortfalls(t), np.eye(4)[(sign * t[:, 0]).argmax()]) for t in tables]
        )
        return {
            **lists.arrays("by_words", ["telling", "noise"]),
            **lists.arrays("by_meaning", ["telling", "noise"]),
            "weight": np.ones(count),
            "verdict": np.zeros(count, int),
        }

    fitted = fit_ranker([arrays(1, 400), arrays(-1, 2000)], np.arange(2400) < 400)
    table = Features.of([("noise", [0, 0, 1]), ("telling", [-1, 1, 0])], 3)
    assert logits(Network.named("by_meaning", fitted), table).argmax() == 1
