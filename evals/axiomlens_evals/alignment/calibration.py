"""Whether `best` tells text on an ontology's subject from text about corruption, and knows when it is right."""

from pathlib import Path
from random import Random

import numpy as np

from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.progress import track
from axiomlens.search.axioms import answers
from axiomlens.search.concepts import Matcher
from axiomlens.search.concepts.ranker import RankerModel
from axiomlens.search.concepts.rewording import Reworded
from axiomlens.search.text import sentences
from axiomlens_evals.alignment import datasets
from axiomlens_evals.alignment.definitions import defined_classes, without_definitions
from axiomlens_evals.alignment.training.folds import model_for

COLUMNS = (
    "own definitions called weak",
    "foreign sentences called weak",
    "foreign terms called weak",
    "mean chance of the first concept",
    "first concept right",
)


def measure(name: str, data: Path, count: int) -> list[float]:
    """A share for each of `COLUMNS`. Definitions are searched in a stripped copy, and foreign text in the whole."""
    ontology = datasets.ontology_named(data, name)
    stripped, model = without_definitions(ontology), RankerModel.load(*model_for(data, ontology))
    classes = defined_classes(ontology)[:count]
    definitions = [ontology.vocabulary.definitions[cls.iri] for cls in classes]

    def weak(searched: Ontology, texts: list[str]) -> float:
        matcher = Matcher(searched, model=model)
        return float(
            np.mean([answers.search(matcher, Reworded(text), 1).is_weak for text in track(texts, name)])
        )

    matcher = Matcher(stripped, model=model)
    firsts = [match.concepts for match in matcher.match(definitions, 1, [matcher.allowed()] * len(classes))]
    return [
        weak(stripped, definitions),
        *(weak(ontology, texts) for texts in _foreign(datasets.locate(data, datasets.CORRUPTION), count)),
        sum(hit.score for hits in firsts for hit in hits) / len(classes),
        sum(hit.entity == cls for hits, cls in zip(firsts, classes, strict=True) for hit in hits)
        / len(classes),
    ]


def _foreign(folder: Path, count: int) -> tuple[list[str], list[str]]:
    texts = (path.read_text(encoding="utf-8") for path in sorted(folder.glob("texts/*.txt")))
    prose = [sentence for text in texts for sentence in sentences(text) if 8 <= len(sentence.split()) <= 40]
    terms = [line.split("\t")[0] for line in (folder / "terms.tsv").read_text(encoding="utf-8").splitlines()]
    random = Random(0)
    return random.sample(prose, min(count, len(prose))), random.sample(terms, min(count, len(terms)))
