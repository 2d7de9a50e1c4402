"""Documents in which people marked the mentions of an ontology's classes: CRAFT and the NCBI disease corpus."""

import csv
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import OBO_IN_OWL
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.alignment import datasets

# For each corpus, its ontology and CRAFT's tables of marks.
CORPORA = {
    "craft-cl": ("cl-craft", ("CL",)),
    "craft-uberon": ("uberon", ("UBERON",)),
    "craft-go": ("go", ("GO_BP", "GO_CC", "GO_MF")),
    "ncbi": ("doid", ()),
}


class Mark(NamedTuple):
    start: int
    end: int
    text: str  # With " ... " for the gaps of a mention that has them.
    iris: frozenset[str]  # Any of these is right. There is none where the ontology lacks the concept.


class MarkedText(NamedTuple):
    text: str
    marks: list[Mark]


def marked_texts(data: Path, corpus: str, split: str, ontology: Ontology) -> list[MarkedText]:
    """`split` is train, dev or test."""
    if corpus == "ncbi":
        folder = datasets.locate(data, datasets.NCBI_DISEASE)
        paths, tables = sorted(folder.glob(f"texts/{split}/*.txt")), [split]
    else:
        folder, tables = datasets.locate(data, datasets.CRAFT), [*CORPORA[corpus][1]]
        chosen = (row["document"] for row in read_tsv(folder / "splits.tsv") if row["split"] == split)
        paths = [folder / "texts" / f"{name}.txt" for name in chosen]
    classes, marks = _classes_by_id(ontology), defaultdict(list)
    for row in (row for table in tables for row in read_tsv(folder / "annotations" / f"{table}.tsv")):
        iris = frozenset(iri for each in re.split(r"[|+]", row["class_id"]) for iri in classes[each.strip()])
        marks[row["document"]].append(Mark(int(row["start"]), int(row["end"]), row["text"], iris))
    return [MarkedText(path.read_bytes().decode(), marks[path.stem]) for path in paths]


def _classes_by_id(ontology: Ontology) -> dict[str, list[str]]:
    """Live classes by their CURIEs, and by their xrefs to MeSH and OMIM as the NCBI corpus writes those."""
    vocabulary, found = ontology.vocabulary, defaultdict(list)
    for cls in ontology.live_classes:
        found[vocabulary.curie(cls.iri) or cls.iri].append(cls.iri)
    for xref in vocabulary.by_property.get(OBO_IN_OWL + "hasDbXref", ()):
        is_live = isinstance(xref.subject, str) and xref.subject not in vocabulary.obsolete
        if (
            is_live
            and isinstance(xref.value, m.Literal)
            and xref.value.lexical.startswith(("MESH:", "OMIM:"))
        ):
            found[xref.value.lexical.removeprefix("MESH:")].append(str(xref.subject))
    return found


def read_tsv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
