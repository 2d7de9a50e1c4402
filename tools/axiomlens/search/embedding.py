"""Axioms by the cosine of their sentences to the text, as in Chen et al. (ECAI 2024), section 4.2."""

from collections.abc import Sequence

import numpy as np

from axiomlens.language.encoders import Encoder, get_encoder
from axiomlens.language.verbalizer import verbalizer
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.progress import track
from axiomlens.search.chunks import RankedRows, chunks_of, diversified
from axiomlens.search.hits import Hit, quoted
from axiomlens.search.nearest import Pool, family_of
from axiomlens.search.text import parts
from axiomlens.search.vectors import embed

WEAK = 0.45


def prepare(ontology: Ontology) -> None:
    _sentences(ontology)


def search(ontology: Ontology, text: str, k: int) -> list[Hit]:
    index, chunks = _sentences(ontology), chunks_of(text)
    rows, cosines = index.pool.top(index.encoder.encode(chunks), k + min(index.extra_parts, 10 * k))
    if len(chunks) == 1 and len(set(index.owners[rows[0]])) < min(k, len(index.axioms)):
        rows, cosines = index.pool.exact(index.encoder.encode(chunks), k + index.extra_parts)
    rankings = [RankedRows(index.owners[found], scores) for found, scores in zip(rows, cosines, strict=True)]
    return [
        Hit(index.axioms[row], score, _why(chunks, chunk))
        for chunk, row, score in diversified(rankings, index.axioms, k)
    ]


def compare(ontology: Ontology, text: str, axioms: Sequence[m.LogicalAxiom]) -> list[Hit]:
    """A hit for each of these axioms, in their order. Only their own sentences are embedded."""
    encoder, chunks = get_encoder(), chunks_of(text)
    texts, owners = _parts_of(ontology, axioms)
    cosines = (embed(texts, encoder, "embedding axioms") @ encoder.encode(chunks).T).clip(0, 1)
    by_axiom = np.zeros((len(axioms), len(chunks)), np.float32)
    np.maximum.at(by_axiom, owners, cosines)
    return [
        Hit(axiom, float(scores.max()), _why(chunks, int(scores.argmax())))
        for axiom, scores in zip(axioms, by_axiom, strict=True)
    ]


class _Sentences:
    def __init__(self, ontology: Ontology, encoder: Encoder) -> None:
        obsolete = ontology.vocabulary.obsolete
        self.encoder = encoder
        self.axioms = [a for a in ontology.logical_axioms if not obsolete or home_iri(a) not in obsolete]
        texts, owners = _parts_of(ontology, self.axioms)
        self.owners = np.array(owners, np.intp)
        self.extra_parts = len(texts) - len(self.axioms)
        self.pool = Pool(texts, encoder, "embedding axioms", family_of(ontology, "sentences"))


def _sentences(ontology: Ontology) -> _Sentences:
    return _sentences_by(ontology, get_encoder())


_sentences_by = indexed()(_Sentences)


def _parts_of(ontology: Ontology, axioms: Sequence[m.LogicalAxiom]) -> tuple[list[str], list[int]]:
    """The texts to embed, with the place of each one's axiom. A long sentence gives several."""
    sentence = verbalizer(ontology).sentence
    texts, owners = [], []
    for place, axiom in enumerate(track(axioms, "writing axioms as sentences")):
        for part in parts(sentence(axiom)):
            texts.append(part)
            owners.append(place)
    return texts, owners


def _why(chunks: Sequence[str], chunk: int) -> str:
    return f"close in meaning to {quoted(chunks[chunk]) if len(chunks) > 1 else 'the text'}"
