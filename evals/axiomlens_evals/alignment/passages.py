"""Paragraphs of annotated articles: the top axioms should reach the concepts that people marked in them."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.alignment.cases import Benchmark, Case

PARAGRAPHS = 200
_FEWEST_WORDS = 40  # Shorter lines are headings, captions' titles and references.


class Mark(NamedTuple):
    start: int
    end: int
    class_id: str


class Passage(NamedTuple):
    text: str
    marks: list[Mark]

    def concepts(self, ontology: Ontology) -> frozenset[m.Node]:
        """The marked classes that are still live and have an axiom."""
        iris = {ontology.vocabulary.expand_curie(mark.class_id) or "" for mark in self.marks}
        classes = map(m.Class, iris - ontology.vocabulary.obsolete)
        return frozenset(cls for cls in classes if ontology.mentions.get(cls))


def passage_benchmark(
    name: str, ontology: Ontology, paragraphs: Iterable[Passage], count: int = PARAGRAPHS, seed: int = 0
) -> Benchmark:
    cases = [Case(each.text, gold) for each in paragraphs if (gold := each.concepts(ontology))]
    Random(seed).shuffle(cases)
    return Benchmark(f"{name} passages", "concepts", ontology, cases[:count])


def craft_paragraphs(folder: Path, split: str, *annotations: str) -> Iterator[Passage]:
    marks = read_marks(folder / "annotations" / f"{name}.tsv" for name in annotations)
    for row in _rows(folder / "splits.tsv"):
        if row["split"] == split:
            yield from paragraphs_of(folder / "texts" / f"{row['document']}.txt", marks)


def paragraphs_of(path: Path, marks: dict[str, list[Mark]]) -> Iterator[Passage]:
    for line in re.finditer(r"[^\n]+", path.read_bytes().decode()):
        if len(line[0].split()) >= _FEWEST_WORDS:
            start, end = line.span()
            inside = (mark for mark in marks.get(path.stem, ()) if start <= mark.start < end)
            yield Passage(line[0], [Mark(a - start, b - start, class_id) for a, b, class_id in inside])


def read_marks(tables: Iterable[Path]) -> dict[str, list[Mark]]:
    marks = defaultdict(list)
    for row in (row for table in tables for row in _rows(table)):
        marks[row["document"]].append(Mark(int(row["start"]), int(row["end"]), row["class_id"]))
    return marks


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
