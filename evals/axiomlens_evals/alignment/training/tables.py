"""The examples of one ontology as arrays of features."""

import re
from collections.abc import Iterator
from itertools import compress, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import RDFS
from axiomlens.owl.ontology import Ontology
from axiomlens.ranking.network import Network, softmax
from axiomlens.ranking.ragged import Floats, Ints
from axiomlens.ranking.top import largest
from axiomlens.runtime.progress import track
from axiomlens.search.concepts.features import Comparison
from axiomlens.search.concepts.finalists import Finalists
from axiomlens.search.concepts.index import WordEncoder, index_of
from axiomlens.search.concepts.query import Query, read
from axiomlens.search.concepts.ranker import TextVerdict, logits, with_shortfalls
from axiomlens.search.concepts.shortlist import shortlists
from axiomlens.search.concepts.spans import Words
from axiomlens.search.mentions.annotator import candidate_table, dictionary_of
from axiomlens.search.text import fits
from axiomlens_evals.alignment import datasets
from axiomlens_evals.alignment.definitions import keeping
from axiomlens_evals.alignment.training.examples import Example, ExampleSet, example_sets
from axiomlens_evals.alignment.training.fitting import Arrays, CandidateLists, fit_ranking
from axiomlens_evals.mapping.corpora import CORPORA, MarkedText, marked_texts

_WORDS_ALONE = 0.05  # The share of examples that are done without any vectors, as where there is no encoder.
_UNENCODED = 0.08  # And of those done without running the encoder, as in a passage.
# Real texts of other people's count for more than made ones. The parent of a missing class is only the next best.
_FAMILY_WEIGHTS = {"paraphrase": 3, "clause": 0.7, "phrase": 1.5, "missing": 0.5, "acronym": 0.5}
_DESCRIPTIONS = ("clause", "paraphrase")
# The share of GO's classes that CRAFT's training articles mention falls as this power of the words in the label.
_POPULARITY, _LONG_LABEL = -2.5, 6
_HEAVIEST = 5  # Times its family's weight, so that a few examples do not decide everything.
_HARDEST, _RANDOM = 20, 12  # The candidates of an example that the first network learns from.
_MOST_CHARACTERS = 900_000  # Of a corpus.


class _Compared(NamedTuple):
    example: Example
    comparison: Comparison
    is_right: Floats  # For each candidate.

    def listed(self, scores: Floats, random: Random) -> tuple[Floats, Floats]:
        """The inputs of the right candidates, of the hardest wrong ones and of some others, and which are right."""
        order = largest(scores + 1e3 * self.is_right, len(scores)).tolist()
        rows = order[:_HARDEST] + random.sample(order[_HARDEST:], min(_RANDOM, len(order[_HARDEST:])))
        return with_shortfalls(self.comparison.table.values)[rows], self.is_right[rows]


def ranking_arrays(data: Path, source: str, encoder: WordEncoder) -> Arrays:
    """Finalists are picked by a network that knows this source alone, so that they owe nothing to the others."""
    random, ontology = Random(source), datasets.ontology_named(data, source)
    unseen = {entity.iri for entity in datasets.ontology_named(data, "geofault").mentions}
    rows = [
        row
        for each in example_sets(data, source, ontology, random)
        for row in _compared(each, encoder, random)
    ]
    rows = [row for row in rows if unseen.isdisjoint(row.example.answers)]
    names = rows[0].comparison.table.names
    rough = [row.listed(row.comparison.table.select(["shortlist.score"])[:, 0], random) for row in rows]
    network = Network(fit_ranking(CandidateLists.of(rough), np.ones(len(rows)), members=1).layers, names)
    scores = [logits(network, row.comparison.table) for row in rows]
    finalists = [Finalists(row.comparison, softmax(own)) for row, own in zip(rows, scores, strict=True)]
    texts = list(dict.fromkeys(text for each in finalists if each.are_encoded for text in each.texts))
    vectors = dict(zip(texts, encoder.encode(texts), strict=True))
    finals, final_names = [], names
    for row, each in zip(rows, finalists, strict=True):
        final_names, values = each.table(vectors if each.are_encoded else None)
        finals.append((with_shortfalls(values), row.is_right[each.rows]))
    listed = [row.listed(own, random) for row, own in zip(rows, scores, strict=True)]
    targets = [[*row.example.answers, ""][0] for row in rows]
    return {
        **CandidateLists.of(listed).arrays("by_words", names),
        **CandidateLists.of(finals).arrays("by_meaning", final_names),
        **{
            key: np.array([getattr(row.example, key) for row in rows])
            for key in ("family", "verdict", "origin")
        },
        "target": np.array(targets),
        "weight": _weights(ontology, [row.example.family for row in rows], targets),
        "signature": np.array([entity.iri for entity in ontology.mentions]),
    }


def _weights(ontology: Ontology, families: list[str], targets: list[str]) -> Floats:
    """How much each example counts. Descriptions count as if drawn in the way that people pick their subjects."""

    def lengths(iris: list[str]) -> Ints:
        return np.array([len(ontology.vocabulary.label(iri).split()) for iri in iris], np.intp).clip(
            1, _LONG_LABEL
        )

    weights = np.array([_FAMILY_WEIGHTS.get(family, 1.0) for family in families])
    is_description = np.isin(families, _DESCRIPTIONS)
    drawn = lengths([*compress(targets, is_description)])
    classes = np.bincount(lengths([cls.iri for cls in ontology.live_classes]), minlength=_LONG_LABEL + 1)
    shares = (classes[drawn] * drawn**_POPULARITY / np.bincount(drawn)[drawn]).clip(1e-9)
    weights[is_description] *= (shares * len(shares) / shares.sum()).clip(max=_HEAVIEST)
    return weights


def _compared(examples: ExampleSet, encoder: WordEncoder, random: Random) -> Iterator[_Compared]:
    indexes = index_of(examples.ontology, encoder), index_of(examples.ontology)
    iris = np.array([entity.iri for entity in indexes[0].graph.entities], object)
    allowed = np.ones(len(iris), bool)
    for example in track(examples.examples, "comparing words"):
        index = indexes[random.random() < _WORDS_ALONE]
        query = Query(index, example.text)
        # Ontologies overlap, so a text from another is not always unrelated.
        is_named = any(query.share(each.start, each.end) > 0.5 for each in query.mentions)
        if fits(example.text) and not (example.verdict == TextVerdict.UNRELATED and is_named):
            if index.meanings and random.random() > _UNENCODED:
                read(index.meanings, [query])
            (shortlist,) = shortlists(index, [query], [allowed])
            if len(shortlist.concepts):
                comparison = Comparison(index, query, shortlist)
                yield _Compared(
                    example, comparison, np.isin(iris[comparison.concepts], example.answers) * 1.0
                )


def mention_arrays(data: Path, corpus: str, encoder: WordEncoder) -> Arrays:
    """The candidates in a corpus's training documents, and which of them people marked."""
    ontology = datasets.ontology_named(data, CORPORA[corpus][0])
    texts = marked_texts(data, corpus, "train", ontology)
    step = sum(len(each.text) for each in texts) // _MOST_CHARACTERS + 1
    names, tables, truths = list[str](), [], []
    for number, (searched, marked) in enumerate(
        track(_varied(ontology, texts[::step]), "reading marked texts")
    ):
        index = index_of(searched, encoder if number % 8 else None)
        words = Words.of(marked.text, index.lexicon)
        found = dictionary_of(searched).candidates(words)
        if len(found.name):
            spans = np.array(words.spans)
            concepts = index.lexicon.concept[found.name]
            truth = _truths(searched, marked, spans[found.start, 0], spans[found.end - 1, 1], concepts)
            names, values = candidate_table(index, words, found)
            tables.append(values[truth >= 0].astype(np.float16))
            truths.append(truth[truth >= 0])
    return {"names": np.array(names), "inputs": np.concatenate(tables), "is_marked": np.concatenate(truths)}


def _varied(ontology: Ontology, texts: list[MarkedText]) -> list[tuple[Ontology, MarkedText]]:
    """Each text whole. Some come again as a user's may: a sentence at a time, or with a plainer ontology."""
    bare = _without_synonyms(ontology)
    varied = [(ontology, each) for each in texts] + [(bare, each) for each in texts[::2]]
    for start in range(0, len(texts), len(texts) // 4):
        marked = texts[start : start + len(texts) // 16 + 1]
        small = _flat(ontology, {iri for each in marked for mark in each.marks for iri in mark.iris})
        varied += [(small, each) for each in marked]
        for text, marks in marked:
            for number, sentence in enumerate(islice(re.finditer(r"[^\n]+?(?:\. |\n|$)", text), 150)):
                at, end = sentence.span()
                own = [k._replace(start=k.start - at, end=k.end - at) for k in marks if at <= k.start < end]
                varied.append((small if number % 2 else ontology, MarkedText(sentence[0], own)))
    return varied


def _without_synonyms(ontology: Ontology) -> Ontology:
    vocabulary = ontology.vocabulary
    texts = {name.text for names in vocabulary.stated_names.values() for name in names} - {
        *vocabulary.labels.values()
    }

    def is_synonym(axiom: m.Axiom) -> bool:
        return (
            type(axiom) is m.AnnotationAssertion
            and type(axiom.value) is m.Literal
            and axiom.value.lexical in texts
        )

    return keeping(ontology, lambda axiom: not is_synonym(axiom))


def _flat(ontology: Ontology, iris: set[str]) -> Ontology:
    """These classes with their labels, and nothing else."""
    label = m.AnnotationProperty(RDFS + "label")
    names = (
        m.AnnotationAssertion(label, iri, m.Literal(ontology.vocabulary.label(iri))) for iri in sorted(iris)
    )
    return Ontology.of([*(m.Declaration(m.Class(iri)) for iri in sorted(iris)), *names])


def _truths(ontology: Ontology, marked: MarkedText, starts: Ints, ends: Ints, concepts: Ints) -> Ints:
    """1 for a marked mention, and 0 for none. It is -1 within a mark whose concept the ontology lacks.

    It is also -1 for a mark's very words with another concept where no candidate is right, as the ids may be at fault.
    """
    entities, unknown = index_of(ontology).graph.entities, np.zeros(len(marked.text) + 1, bool)
    right = {(mark.start, mark.end, iri) for mark in marked.marks for iri in mark.iris}
    for mark in marked.marks:
        unknown[mark.start : mark.end] |= not mark.iris
    runs = list(zip(starts.tolist(), ends.tolist(), strict=True))
    truths = [(*run, entities[concept].iri) in right for run, concept in zip(runs, concepts, strict=True)]
    unmatched = {mark[:2] for mark in marked.marks} - set(compress(runs, truths))
    return np.where(unknown[starts] | [run in unmatched for run in runs], -1, truths)
