"""Corpora with a list of their terms, and how an extractor's output is scored against one."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from axiomlens.corpus.term import Term
from axiomlens.runtime import access

ACTER = ("acter/corp", "acter/equi", "acter/wind")
COASTTERM = ("coastterm/human", "coastterm/kb")
MENTIONS = ("craft", "ncbi-disease")  # They mark some kinds of term only, so they give recall alone.


class Score(NamedTuple):
    found: int
    precision: float
    recall: float
    f1: float


class Gold(NamedTuple):
    name: str
    texts: Path
    terms: frozenset[str]

    def score(self, found: Iterable[Term]) -> Score:
        """Of the set of all forms, in lower case."""
        forms = {comparable(form) for term in found for form in term.forms}
        hits = len(forms & self.terms)
        f1 = 2 * hits / (len(forms) + len(self.terms))
        return Score(len(forms), hits / (len(forms) or 1), hits / len(self.terms), f1)


def gold(data: Path, name: str) -> Gold:
    folder = access.readable(data / "corpora" / name)
    lines = (folder / "terms.tsv").read_text("utf-8").splitlines()
    return Gold(name, folder / "texts", frozenset(comparable(line.split("\t")[0]) for line in lines if line))


def mentions(data: Path, name: str) -> dict[str, set[str]]:
    """How each annotated concept is worded in the corpus. Mentions in several pieces are left out."""
    found = defaultdict(set)
    for file in sorted(access.readable(data / "corpora" / name / "annotations").glob("*.tsv")):
        for line in file.read_text("utf-8").splitlines()[1:]:
            text, concept = line.split("\t")[3:5]
            if " ... " not in text:
                found[concept].add(text)
    return found


def comparable(form: str) -> str:
    """CoastTerm's lists are tokenised, as in `blue - green algae`, even where its texts are not."""
    return form.lower().replace(" - ", "-")
