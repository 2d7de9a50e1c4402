import pytest

from axiomlens.owl.loading import load
from axiomlens_evals.mapping.corpora import Mark, MarkedText
from axiomlens_evals.mapping.phrases import PhraseSet, phrase_set
from axiomlens_evals.mapping.scoring import score_mentions, score_phrases
from tests.served import COAST


@pytest.fixture(scope="module")
def coast():
    return load(COAST)


def test_a_phrase_is_right_if_any_of_its_answers_comes_first(coast):
    dune, reef = (coast.vocabulary.resolve(name).iri for name in ("dune", "reef"))
    phrases = PhraseSet("own", coast, {"dunes": {dune, reef}, "lagoon": {reef}}, [])
    assert score_phrases("stems", phrases, None, None)[:2] == (0.5, 0.5)
    assert score_phrases("axiomlens", phrases, None, None)[2:] == (0.5, 1)


def test_a_mention_needs_its_span_and_its_class(coast):
    dune, reef = (frozenset([coast.vocabulary.resolve(name).iri]) for name in ("dune", "reef"))
    text = "dunes, then a lagoon, a big reef, an atoll"
    marks = [Mark(0, 5, "dunes", dune), Mark(24, 32, "big reef", reef), Mark(37, 42, "atoll", frozenset())]
    assert score_mentions("stems", coast, [MarkedText(text, marks)], None) == pytest.approx(
        (1 / 3, 1 / 2, 0.4, 0.8)
    )


def test_a_hidden_synonym_is_no_longer_in_the_ontology(tmp_path):
    _, ontology, answers, _ = phrase_set(f"synonyms:{COAST}", tmp_path, tmp_path, 5)
    assert len(answers) == 5 and not any(map(ontology.vocabulary.find, answers))
