"""Rebuilding the extractor's three data files. Nothing here reads ACTER or CoastTerm."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from axiomlens.corpus.documents import read_corpus
from axiomlens.corpus.terms.candidates import content_tags, tally
from axiomlens.corpus.terms.lexicon import DATA
from axiomlens.corpus.terms.merging import Candidates, merge
from axiomlens.corpus.terms.pipelines import Pipeline
from axiomlens.owl.loading import load
from axiomlens.runtime.progress import track
from axiomlens_evals.terms.gold import MENTIONS, mentions
from axiomlens_evals.terms.train_lexicon import train_lexicon
from axiomlens_evals.terms.train_tagger import Tagged, aligned, train_tagger
from axiomlens_evals.terms.train_weights import train_weights

_TEXTS = ("corpora/craft/texts", "corpora/ncbi-disease/texts")
_BIOMEDICAL = ("large/go.obo.gz", "doid/doid.obo.gz", "uberon/uberon.obo.gz")
_OTHERS = (
    "envo/envo-2025-10-20.obo.gz",
    "sweet/sweet.owl.gz",
    "skos/UAT.rdf.gz",
    "multilingual/dbpedia-ontology.ttl.gz",
)
_PART_CHARACTERS = 330_000  # The weights are learnt on corpora of about 50,000 words.


def train(data: Path, teacher: Pipeline) -> None:
    """Each file is written before the next is trained on it, so this process must not have used them yet."""
    corpora = [[text for _, text in read_corpus(data / folder).texts()] for folder in _TEXTS]
    lines = [line for texts in corpora for text in texts for line in text.split("\n")]
    tagged = list(track(_tagged(lines, teacher), "tagging", len(lines)))
    names = {file: _names(data / file) for file in track((*_BIOMEDICAL, *_OTHERS), "reading ontologies")}
    np.savez_compressed(
        DATA / "lexicon.npz", allow_pickle=False, **train_lexicon(list(names.values()), _noun_phrases(tagged))
    )
    np.savez_compressed(DATA / "tagger.npz", allow_pickle=False, **train_tagger(tagged))
    _write_weights(data, corpora, set().union(*(names[file] for file in _BIOMEDICAL)))


def _write_weights(data: Path, corpora: list[list[str]], names: set[str]) -> None:
    marked = {text for name in MENTIONS for texts in mentions(data, name).values() for text in texts}
    parts = (part for texts in corpora for part in _parts(texts))
    weights = train_weights(parts, marked | names)
    (DATA / "weights.json").write_text(json.dumps(weights, indent=2) + "\n")


def _tagged(lines: list[str], teacher: Pipeline) -> Iterator[Tagged]:
    for line in teacher.load().pipe(lines, batch_size=32, disable=["ner"]):
        yield line.text, [(word.idx, word.idx + len(word), word.tag_) for word in line]


def _noun_phrases(tagged: list[Tagged]) -> set[str]:
    tokens, tags = aligned(tagged)
    phrases = re.finditer(r"[AGPN]+[NG]", content_tags(tokens, "".join(tags)))
    return {" ".join(tokens[slice(*phrase.span())]).lower() for phrase in phrases}


def _names(path: Path) -> set[str]:
    ontology = load(path)
    vocabulary = ontology.vocabulary
    names = {vocabulary.label(entity.iri) for entity in ontology.mentions}
    names |= {
        name.text
        for cls in ontology.live_classes
        for name in vocabulary.names(cls.iri)
        if name.kind != "label"
    }
    return {name.lower() for name in names}


def _parts(texts: list[str]) -> Iterator[Candidates]:
    count = round(sum(map(len, texts)) / _PART_CHARACTERS)
    for start in range(count):
        yield merge(list(map(tally, texts[start::count])).__iter__, 1)
