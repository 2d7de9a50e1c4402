"""The systems of the paper's Table 2, and ours. A name is `[oag+]BASE[+llm]`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from axiomlens.errors import AxiomlensError, needs_extra
from axiomlens.language.encoders import get_encoder, unit
from axiomlens.language.verbalizer import verbalizer
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.ranking.ragged import Floats
from axiomlens.ranking.top import largest
from axiomlens.search import atomic, keyword
from axiomlens.search.axioms import answers
from axiomlens.search.concepts import Matcher
from axiomlens.search.concepts.ranker import RankerModel
from axiomlens.search.concepts.rewording import Reworded
from axiomlens.search.hits import Hit
from axiomlens.search.rerank import CANDIDATES, rerank
from axiomlens.search.vectors import embed
from axiomlens_evals.alignment.metrics import DEPTH
from axiomlens_evals.mapping.baselines import stem_mentions

Ranking = list[m.LogicalAxiom]
Ask = Callable[[str], str]

BASELINE = "sbert"
_WITHOUT_COSINES = ("best", "best-words", "keyword", "names")
_ENCODERS = {
    BASELINE: None,
    "bert": "google-bert/bert-base-uncased",
    "sapbert": "cambridgeltl/SapBERT-from-PubMedBERT-fulltext",
}


def base_of(system: str) -> str:
    base = system.removeprefix("oag+").removesuffix("+llm")
    known = (*_WITHOUT_COSINES, "tfidf", "word2vec", *_ENCODERS)
    if base not in known and "/" not in base:
        raise AxiomlensError(
            f"{base!r} is no system. Give {', '.join(known)}, or an encoder's Hub name or folder."
        )
    if base in _WITHOUT_COSINES and system.startswith("oag+"):
        raise AxiomlensError(
            f"The atomic graph step needs a cosine for every axiom, which {base} does not give."
        )
    return base


def rankings(
    system: str, ontology: Ontology, texts: list[str], model: RankerModel | None, ask: Ask, seed: int = 0
) -> Iterator[Ranking]:
    """`model` is for `best`, and `ask` gives an LLM's reply to a prompt."""
    base, sentence = base_of(system), verbalizer(ontology).sentence
    if base in _WITHOUT_COSINES:
        found = (_without_cosines(base, ontology, text, model) for text in texts)
    else:
        found = (
            _by_cosine(ontology, each, system.startswith("oag+"))
            for each in _cosines(base, ontology, texts, seed)
        )
    for text, ranking in zip(texts, found, strict=True):
        if system.endswith("+llm"):
            order = rerank(text, [sentence(axiom) for axiom in ranking[:CANDIDATES]], ask).order
            ranking[:CANDIDATES] = [ranking[place] for place in order]
        yield ranking


def _without_cosines(base: str, ontology: Ontology, text: str, model: RankerModel | None) -> Ranking:
    if base == "names":  # The first axiom of each class whose name's stems the text has, in reading order.
        classes = dict.fromkeys(m.Class(iri) for _, _, iri in stem_mentions(ontology, text))
        return list(dict.fromkeys(axiom for cls in classes for axiom in ontology.mentions[cls][:1]))
    if base == "keyword":
        return [hit.axiom for hit in keyword.search(ontology, text, DEPTH)]
    return [
        hit.axiom
        for hit in answers.search(Matcher(ontology, base == "best", model), Reworded(text), DEPTH).hits
    ]


def _by_cosine(ontology: Ontology, cosines: Floats, with_graph: bool) -> Ranking:
    ranking = [ontology.logical_axioms[place] for place in largest(cosines, DEPTH).tolist()]
    if not with_graph:
        return ranking

    def compare(axioms: Sequence[m.LogicalAxiom]) -> list[Hit]:
        return [Hit(axiom, float(cosines[_places(ontology)[axiom]]), "") for axiom in axioms]

    top = atomic.enhance(ontology, compare(ranking[:CANDIDATES]), compare, CANDIDATES)
    return list(dict.fromkeys([*(hit.axiom for hit in top), *ranking]))


def _cosines(base: str, ontology: Ontology, texts: list[str], seed: int) -> Iterator[Floats]:
    """Each text against the sentence of every axiom."""
    sentences = _sentences(ontology)
    if base == "tfidf":
        weighting = _tfidf()
        axioms = weighting.fit_transform(sentences).T.tocsr()
        return ((row @ axioms).toarray()[0] for row in weighting.transform(texts))
    if base == "word2vec":
        axioms, queries = np.split(_word2vec(sentences, texts, seed), [len(sentences)])
    else:
        encoder = get_encoder(_ENCODERS.get(base, base))
        axioms, queries = (
            embed(sentences, encoder, "embedding axioms"),
            embed(texts, encoder, "embedding queries"),
        )
    return (row for start in range(0, len(texts), 64) for row in queries[start : start + 64] @ axioms.T)


def _tfidf() -> Any:
    with needs_extra("evals", "The TF-IDF and Word2Vec baselines"):
        from sklearn.feature_extraction.text import TfidfVectorizer
    return TfidfVectorizer()


def _word2vec(sentences: list[str], texts: list[str], seed: int) -> Floats:
    """Means of word vectors that are trained on the axioms' sentences: first theirs, then the texts'."""
    with needs_extra("evals", "The Word2Vec baseline"):
        from gensim.models import Word2Vec
    split = list(map(_tfidf().build_analyzer(), [*sentences, *texts]))
    epochs = max(5, 20_000 // len(sentences))
    vectors = Word2Vec(split[: len(sentences)], min_count=1, sg=1, epochs=epochs, seed=seed, workers=1).wv
    return unit(np.array([vectors.get_mean_vector(words or [""]) for words in split]))


@indexed()
def _sentences(ontology: Ontology) -> list[str]:
    return list(map(verbalizer(ontology).sentence, ontology.logical_axioms))


@indexed()
def _places(ontology: Ontology) -> dict[m.LogicalAxiom, int]:
    return {axiom: place for place, axiom in enumerate(ontology.logical_axioms)}
