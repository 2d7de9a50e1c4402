from itertools import product

import numpy as np
import pytest

from axiomlens.language.encoders import get_encoder
from axiomlens.language.encoders.tuned import UPDATE, TunedEncoder
from axiomlens.owl.loading import load
from axiomlens.runtime import executor
from axiomlens.search.concepts import Matcher, bulk, match_phrases
from axiomlens.search.concepts.index import index_of, word_encoder
from tests.search.searching import ontology_of
from tests.served import COAST


@pytest.fixture(scope="module")
def coast():
    return load(COAST)


def labels(ontology, match):
    return [ontology.vocabulary.label(hit.entity.iri) for hit in match.concepts]


def test_a_name_is_confident_and_an_unrelated_phrase_is_not(coast):
    named, synonym, unrelated, empty = match_phrases(coast, ["Salt marshes", "mangal", "income tax", ""])
    assert (labels(coast, named)[0], named.confident) == ("salt marsh", True)
    assert (labels(coast, synonym)[0], synonym.concepts[0].matched) == ("mangrove forest", "mangal")
    assert not unrelated.confident and all(hit.score < 0.2 for hit in unrelated.concepts)
    assert empty == ([], False)


def test_scores_are_chances_of_one_meaning(coast):
    for match in match_phrases(coast, ["wetland by the sea", "reef", "sandy place"], k=40):
        scores = [hit.score for hit in match.concepts]
        assert scores == sorted(scores, reverse=True) and sum(scores) <= 1.001


def test_the_choice_can_be_narrowed(coast):
    matcher, dune = Matcher(coast), coast.vocabulary.resolve("dune")
    assert labels(coast, matcher.match(["sandy reef"], 5, [matcher.allowed(among={dune})])[0]) == ["dune"]


def test_a_vector_does_not_depend_on_the_texts_beside_it():
    with np.load(UPDATE) as update:
        one, other = (TunedEncoder(get_encoder(), update) for _ in range(2))
    alone, together = one.encode(["tidal flat"]), other.encode(["salt marsh", "tidal flat", "sea cliff"])
    assert np.array_equal(alone[0], together[1])


def test_the_update_changes_the_encoder_and_leaves_it_sound():
    texts = ["kidney stone", "renal calculus", "pebble beach"]
    tuned, plain = word_encoder().encode(texts), get_encoder().encode(texts)
    assert (tuned * plain).sum(axis=1).min() > 0.5
    assert tuned[0] @ tuned[1] > tuned[0] @ tuned[2] and (tuned * plain).sum(axis=1).max() < 0.97


def test_equivalent_and_contrasting_words_are_learnt_from_the_names():
    synonym = "<http://www.w3.org/2004/02/skos/core#altLabel>"
    statements = (
        f'SubClassOf(:zork_{organ} :{side}_thing) AnnotationAssertion({synonym} :zork_{organ} "blip {organ}")'
        for organ in ("duct", "wall", "vein")
        for side in ("left", "right")
    )
    lexicon = index_of(ontology_of(" ".join(statements))).lexicon

    def strength(swaps, one, other):
        return swaps.table(np.array([lexicon.stems[one]]), np.array([lexicon.stems[other]]))[0, 0]

    assert strength(lexicon.equivalents, "zork", "blip") == pytest.approx((3 / 5) ** 0.5)
    assert strength(lexicon.equivalents, "left", "right") == 0 < strength(lexicon.contrasts, "left", "right")


def test_an_ending_that_many_names_share_may_be_left_off():
    statements = (
        f'SubClassOf(:C{n} :C) AnnotationAssertion(rdfs:label :C{n} "{part} {measure} trait")'
        for n, (part, measure) in enumerate(
            product(("leaf", "root", "stem", "seed", "pod"), ("mass", "size", "age", "hue"))
        )
    )
    traits = ontology_of(" ".join(statements))
    (match,) = match_phrases(traits, ["root sizes"])
    assert (labels(traits, match)[0], match.concepts[0].matched, match.confident) == (
        "root size trait",
        "root size",
        True,
    )


def test_a_name_that_another_concept_nearly_has_comes_first_but_is_not_confident():
    things = ontology_of("SubClassOf(:glasses :aid) SubClassOf(:glass :material)")
    (match,) = match_phrases(things, ["glasses"])
    assert (labels(things, match)[:2], match.confident) == (["glasses", "glass"], False)


def test_an_inflammation_is_not_its_organ():
    diseases = ontology_of("SubClassOf(:Tonsillitis :Disease) SubClassOf(:Asthma :Disease)")
    assert not match_phrases(diseases, ["tonsils"])[0].confident


def test_the_sum_of_a_text_s_words_comes_near_its_encoding():
    texts, encoder = ["renal calculus", "sandy beach", "mortgage interest", "optic nerve"], word_encoder()
    sums = np.array([encoder.encode_words(text.split()).sum(axis=0) for text in texts])
    assert (encoder.as_words(encoder.encode(texts)) @ sums.T).argmax(axis=1).tolist() == [0, 1, 2, 3]


def test_only_a_description_has_its_finalists_encoded(coast, monkeypatch):
    encoder, seen = word_encoder(), []
    encode = encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda texts: seen.extend(texts) or encode(texts))
    match_phrases(coast, ["muddy shore"])
    assert seen == ["muddy shore"]
    match_phrases(coast, ["a ridge of sand that the wind has heaped up behind a beach"])
    assert "dune" in seen


def test_workers_match_a_long_list_as_one_process_does(coast, monkeypatch):
    texts = [
        "Salt marshes",
        "%",
        "",
        "wetland by the sea",
        "a ridge of sand that the wind has heaped up",
    ] * 30
    texts.append(coast.vocabulary.resolve("dune").iri)
    alone = match_phrases(coast, texts, k=2)

    monkeypatch.setattr(bulk, "cores", lambda: 2)
    monkeypatch.setattr(bulk, "_TEXTS_PER_WORKER", 50)
    monkeypatch.setattr(bulk, "rank_names_first", None)  # Only a worker can rank now.
    monkeypatch.setattr(executor, "cluster_address", lambda: "unused")
    monkeypatch.setattr(executor, "Cluster", None)  # The texts stay on this machine.
    shared = match_phrases(coast, texts, k=2)

    assert labels(coast, shared[-1])[0] == "dune"
    for one, other in zip(alone, shared, strict=True):
        assert (labels(coast, one), one.confident) == (labels(coast, other), other.confident)
        assert [hit.score for hit in one.concepts] == pytest.approx(
            [hit.score for hit in other.concepts], abs=1e-3
        )
