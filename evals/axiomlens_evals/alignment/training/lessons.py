"""Exercises as arrays of features, for each ontology that is trained on."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.errors import AxiomlensError
from axiomlens.language.encoders import TokenEncoder, Vectors, get_encoder
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens.ranking.ragged import Ints
from axiomlens.ranking.top import largest
from axiomlens.runtime.progress import track
from axiomlens.search.concepts.comparison import FINALISTS, Comparison
from axiomlens.search.concepts.evidence import CANDIDATES, Evidence
from axiomlens.search.concepts.features import Table, concept_features
from axiomlens.search.concepts.index import Index, index_of
from axiomlens.search.concepts.mention_features import mention_features
from axiomlens.search.concepts.network import Aim, Model
from axiomlens.search.concepts.query import Query, probes
from axiomlens.search.text import fits, sentences
from axiomlens.search.vectors import embed
from axiomlens_evals.alignment import datasets
from axiomlens_evals.alignment.definitions import QUERIES, defined_classes
from axiomlens_evals.alignment.passages import Passage, craft_paragraphs, paragraphs_of, read_marks
from axiomlens_evals.alignment.training.exercises import Course, Exercise, Foreign, courses

Lessons = dict[str, NDArray[Any]]

SOURCES = ("envo", "doid", "uberon", "cl", "go", "sweet")
_EARTH = ("envo", "sweet")
_EVERYDAY = ("pizza", "wine", "dcat")
_WORDS_ALONE = 0.08  # The share of exercises that are done without vectors, as while an index is built.
_PARAGRAPHS = 120


class _Solved(NamedTuple):
    exercise: Exercise
    searched: Index
    query: Query
    concepts: Ints
    table: Table
    answer: int  # The target's place among the concepts, or -1.


def lessons_from(data: Path, source: str) -> Lessons:
    """Leaves out the classes that the benchmarks ask about, and every class of GeoFault and its imports."""
    from axiomlens_evals.alignment.training.fitting import fit_judge  # It imports PyTorch.

    random, ontology = Random(source), load(datasets.locate(data, source))
    unseen = set(load(datasets.locate(data, "geofault")).mentions)
    classes = [cls for cls in defined_classes(ontology)[QUERIES:] if cls not in unseen]
    plan = list(courses(ontology, classes, _foreign(data, source), random, source not in ("go", "sweet")))
    passages = _passages(data, source, random)
    plan[0].exercises.extend(Exercise("passage", each.text, Aim.DISCUSSES) for each in passages if each.marks)
    rows = [row for course in plan for row in _solve(course, random) if row.exercise.target not in unseen]
    names = max((row.table.names for row in rows), key=len)
    features = np.zeros((len(rows), CANDIDATES, len(names)), np.float16)
    for place, row in enumerate(rows):
        features[place, : len(row.concepts)] = row.table.select(names)
    lessons: Lessons = {
        "names": np.array(names),
        "features": features,
        "size": np.array([len(row.concepts) for row in rows]),
        "answer": np.array([row.answer for row in rows]),
        "aim": np.array([row.exercise.aim for row in rows]),
        "family": np.array([row.exercise.family for row in rows]),
        "origin": np.array([row.exercise.origin for row in rows]),
        "target": np.array([row.exercise.target.iri if row.exercise.target else "" for row in rows]),
        "signature": np.array([entity.iri for entity in ontology.mentions]),
    }
    return {
        **lessons,
        **_finalist_lessons(rows, Model(fit_judge(lessons))),
        **_mention_lessons(plan[0].ontology, passages, by_span=source == "doid"),
    }


def _solve(course: Course, random: Random) -> Iterator[_Solved]:
    exercises = [exercise for exercise in course.exercises if fits(exercise.text)]
    whole, vectors = index_of(course.ontology), _probed([exercise.text for exercise in exercises])
    for exercise, own in zip(track(exercises, "working out features"), vectors, strict=True):
        semantic = random.random() > _WORDS_ALONE
        index = whole if semantic else whole._replace(meanings=None)
        query = Query(index, exercise.text, own if semantic else None)
        if exercise.aim == Aim.UNRELATED and _is_largely_named(query):
            continue
        evidence = Evidence(index, query)
        concepts, rough = evidence.shortlist()
        if len(concepts):
            places = np.flatnonzero(concepts == index.graph.numbers.get(exercise.target, -1))
            table = Table.of(concept_features(evidence, concepts, rough), len(concepts))
            exercise = exercise if semantic else exercise._replace(family=f"{exercise.family}, words alone")
            yield _Solved(exercise, index, query, concepts, table, int(places[0]) if len(places) else -1)


def _finalist_lessons(rows: list[_Solved], judge: Model) -> Lessons:
    """`judge` picks the finalists. It knows this source alone, so that the lessons owe nothing to the others."""
    encoder = get_encoder()
    if not isinstance(encoder, TokenEncoder):
        raise AxiomlensError(f"Training the ranker needs an ONNX encoder, which {encoder.name} is not.")
    finals = []
    for place, row in enumerate(rows):
        best = largest(judge.judge(row.table)[0], FINALISTS)
        if row.searched.meanings and len(best) == FINALISTS and row.answer in best:
            finals.append((place, best, Comparison(Evidence(row.searched, row.query), row.concepts[best])))
    texts = list(dict.fromkeys(text for _, _, comparison in finals for text in comparison.texts))
    vectors = dict(zip(texts, encoder.encode_tokens(texts), strict=True))
    tables = [
        rows[place].table.joined(best, comparison.features(vectors))
        for place, best, comparison in track(finals, "comparing tokens")
    ]
    return {
        "encoder": np.array(encoder.identity),
        "finalist_names": np.array(tables[0].names),
        "finalist_features": np.array([table.values for table in tables], np.float16),
        "finalist_exercise": np.array([place for place, _, _ in finals]),
        "finalist_places": np.array([best for _, best, _ in finals]),
    }


def _is_largely_named(query: Query) -> bool:
    """Ontologies overlap, so a text from another is not always foreign."""
    return any(
        2 * (query.before[each.end] - query.before[each.start]) > query.before[-1] for each in query.mentions
    )


def _probed(texts: list[str]) -> Vectors:
    vectors = embed([probe for text in texts for probe in probes(text)], stage="embedding queries")
    return vectors.reshape(len(texts), len(probes("")), vectors.shape[1])


def _mention_lessons(ontology: Ontology, passages: list[Passage], by_span: bool) -> Lessons:
    """`by_span` is for a corpus that is marked with another vocabulary's ids."""
    tables, truths = [], []
    vectors = _probed([passage.text for passage in passages])
    for place, passage in enumerate(passages):
        index = index_of(ontology, semantic=place % 8 > 0)
        query = Query(index, passage.text, vectors[place] if index.meanings else None)
        if query.mentions:
            tables.append(Table.of(mention_features(index, query), len(query.mentions)))
            truths += _are_marked(ontology, index, query, passage, by_span)
    if not tables:
        return {}
    names = max((table.names for table in tables), key=len)
    return {
        "mention_names": np.array(names),
        "mention_features": np.concatenate([table.select(names) for table in tables]),
        "mention_truth": np.array(truths),
    }


def _are_marked(
    ontology: Ontology, index: Index, query: Query, passage: Passage, by_span: bool
) -> list[bool]:
    if not by_span:
        marked = passage.concepts(ontology)
        return [index.graph.entities[mention.concept] in marked for mention in query.mentions]
    spans = query.words.spans
    return [
        not each.nested and any(mark.start <= spans[each.start][0] < mark.end for mark in passage.marks)
        for each in query.mentions
    ]


def _passages(data: Path, source: str, random: Random) -> list[Passage]:
    """Paragraphs and their sentences. CRAFT's marks for Uberon are for scoring, and never trained on."""
    if source == "doid":
        folder = datasets.locate(data, datasets.NCBI_DISEASE)
        marks = read_marks([folder / "annotations" / "train.tsv"])
        paragraphs = [
            p for path in sorted(folder.glob("texts/train/*.txt")) for p in paragraphs_of(path, marks)
        ]
    elif tables := {"cl": ["CL"], "go": ["GO_BP", "GO_CC", "GO_MF"]}.get(source):
        paragraphs = list(craft_paragraphs(datasets.locate(data, datasets.CRAFT), "train", *tables))
    else:
        return []
    paragraphs = random.sample([each for each in paragraphs if each.marks], _PARAGRAPHS)
    found = [each for each in paragraphs[::2] if fits(each.text)]
    for paragraph in paragraphs:
        for sentence in sentences(paragraph.text)[:5]:
            if (start := paragraph.text.find(sentence)) >= 0:
                inside = (mark for mark in paragraph.marks if start <= mark.start < start + len(sentence))
                found.append(
                    Passage(sentence, [k._replace(start=k.start - start, end=k.end - start) for k in inside])
                )
    return found


def _foreign(data: Path, source: str) -> Foreign:
    """Labels and definitions from ontologies on other subjects."""
    origins = ("doid", "cl") if source in _EARTH else _EARTH
    return [(origin, text) for origin in (*origins, *_EVERYDAY) for text in _sample(data, origin)]


@cache
def _sample(data: Path, origin: str) -> list[str]:
    ontology = load(datasets.locate(data, origin))
    vocabulary, random = ontology.vocabulary, Random(origin)
    is_own = {"envo": "ENVO_", "doid": "DOID_", "cl": "CL_"}.get(origin, "")
    iris = [e.iri for e in ontology.mentions if is_own in e.iri and e.iri not in vocabulary.obsolete]
    tested = {cls.iri for cls in defined_classes(ontology)[:QUERIES]} if is_own else set()
    iris = random.sample(
        [iri for iri in iris if iri not in tested], min(300 if is_own else 100, len(iris) - len(tested))
    )
    labels = [vocabulary.label(iri) for iri in iris[::2]]
    questions = [
        f"{random.choice(('What is a', 'Tell me about', 'How do I find a'))} {label}?"
        for label in labels[::3]
    ]
    return [*labels, *questions, *filter(None, map(vocabulary.definition, iris))]
