"""Sets of texts that each mean one class of a whole ontology: short phrases, and descriptions."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from axiomlens.errors import AxiomlensError
from axiomlens.owl.names.words import fold
from axiomlens.owl.ontology import Ontology
from axiomlens.search.text import words
from axiomlens_evals.alignment import datasets
from axiomlens_evals.alignment.cases import shuffled
from axiomlens_evals.alignment.definitions import without_texts
from axiomlens_evals.alignment.glosses import glossed_classes, is_copied
from axiomlens_evals.mapping.corpora import CORPORA, marked_texts, read_tsv

PHRASES = (
    "melo", "habitats", "metasra:uberon", "metasra:cl-craft", "metasra:doid", "ncbi", "craft-cl", "craft-uberon",
)  # fmt: skip
DESCRIPTIONS = (
    "glosses:envo", "glosses:uat", "glosses:doid", "glosses:uberon", "definitions:envo:sweet",
    "definitions:envo:ontobiotope",
)  # fmt: skip
_ATTRIBUTES = {
    "uberon": "tissue",
    "cl-craft": "cell.type",
    "doid": "disease.*",
}  # MetaSRA's, for each ontology.

Pairs = Iterable[tuple[str, Iterable[str]]]  # A text, with the IRIs of its right classes.


class PhraseSet(NamedTuple):
    name: str
    ontology: Ontology
    answers: dict[str, set[str]]  # For each distinct text, the IRIs of which any is right.
    origins: list[Ontology]  # The other ontologies that the texts come from.


def phrase_set(name: str, data: Path, wordnet: Path, count: int, split: str = "test") -> PhraseSet:
    """At most `count` texts of the set. `split` applies to the corpora, which have one."""
    kind, *places = name.split(":")
    own = {"melo": "esco", "habitats": "ontobiotope"} | {corpus: each[0] for corpus, each in CORPORA.items()}
    if len(places) != {"metasra": 1, "glosses": 1, "synonyms": 1, "definitions": 2}.get(
        kind, -(kind not in own)
    ):
        raise AxiomlensError(
            f"{name!r} is no set. Give one of {', '.join(PHRASES)}, synonyms:FILE, glosses:FILE or "
            "definitions:FILE:FILE."
        )
    ontology = datasets.ontology_named(data, own.get(kind) or places[-1])
    origins = [datasets.ontology_named(data, place) for place in places[:-1]]
    pairs: Pairs
    if kind == "melo":
        pairs = (
            (row["query"], [row["iri"]]) for row in read_tsv(datasets.locate(data, "mapping/melo/gold.tsv"))
        )
    elif kind == "habitats":
        pairs = _habitats(datasets.locate(data, "mapping/habitats/BB-cat_dev"), ontology)
    elif kind == "metasra":
        pairs = _sample_attributes(datasets.locate(data, "mapping/metasra"), _ATTRIBUTES[places[0]], ontology)
    elif kind == "glosses":
        pairs = ((gloss, [cls.iri]) for cls, gloss in glossed_classes(ontology, wordnet, 0))
    elif kind == "definitions":
        pairs = foreign_definitions(origins[0], ontology)
    elif kind == "synonyms":
        hidden = dict([*rewording_synonyms(ontology)][:count])
        pairs, ontology = ((text, [iri]) for iri, text in hidden.items()), without_texts(ontology, hidden)
    else:
        marks = (mark for each in marked_texts(data, kind, split, ontology) for mark in each.marks)
        pairs = ((mark.text, mark.iris) for mark in marks if " ... " not in mark.text)
    if not (answers := _sampled(pairs, ontology, count)):
        raise AxiomlensError(f"The set {name!r} has no text with a known answer.")
    return PhraseSet(name, ontology, answers, origins)


def _sampled(pairs: Pairs, ontology: Ontology, count: int) -> dict[str, set[str]]:
    live, answers = {cls.iri for cls in ontology.live_classes}, defaultdict[str, set[str]](set)
    for text, iris in pairs:
        if right := live.intersection(iris):
            answers[text.strip()] |= right
    return {text: answers[text] for text in Random(0).sample(sorted(answers), min(count, len(answers)))}


def _habitats(folder: Path, ontology: Ontology) -> Pairs:
    for path in sorted(folder.glob("*.a1")):
        texts = dict(re.findall(r"(?m)^(T\d+)\tHabitat [^\t]*\t(.*)", path.read_text("utf-8")))
        links = path.with_suffix(".a2").read_text("utf-8")
        for span, curie in re.findall(r"OntoBiotope Annotation:(T\d+) Referent:(\S+)", links):
            yield texts[span], [ontology.vocabulary.expand_curie(curie) or ""]


def _sample_attributes(folder: Path, attribute: str, ontology: Ontology) -> Pairs:
    """The labels are for whole samples, so any of a sample's terms in this ontology is right for its attribute."""
    for sample in json.loads((folder / "test_set_ontology_mapping.json").read_bytes()):
        iris = [ontology.vocabulary.expand_curie(curie) or "" for curie in sample["explicitly_mapped_terms"]]
        yield from (
            (text, iris) for key, text in sample["attributes"].items() if re.fullmatch(attribute, key)
        )


def foreign_definitions(source: Ontology, target: Ontology) -> Iterator[tuple[str, list[str]]]:
    """The source's definitions for the target's classes of the same label, unless the target has copied them."""
    by_label = defaultdict(list)
    for cls in target.live_classes:
        by_label[fold(target.vocabulary.label(cls.iri))].append(cls.iri)
    for cls in source.live_classes:
        text, iris = (
            source.vocabulary.definition(cls.iri),
            by_label.get(fold(source.vocabulary.label(cls.iri))),
        )
        if text and iris and not any(is_copied(text, target.vocabulary.definition(iri)) for iri in iris):
            yield text, iris


def rewording_synonyms(ontology: Ontology) -> Iterator[tuple[str, str]]:
    """In random order, each class's IRI with an exact synonym whose words are those of none of its other names."""
    for cls in shuffled(ontology.live_classes, 0):
        names = ontology.vocabulary.names(cls.iri)
        stems = [sorted(words(name.text)) for name in names]
        own = [
            text
            for (text, kind), each in zip(names, stems, strict=True)
            if kind == "exact" and not text.isupper() and stems.count(each) == 1
        ]
        if own:
            yield cls.iri, Random(cls.iri).choice(own)
