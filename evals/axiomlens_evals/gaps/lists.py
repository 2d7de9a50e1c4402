"""Lists of missing terms, with a language model's verdict on each.

A verdict is `add` for an established concept of the field that the ontology lacks, `held` for one that it has under
another name, and `no` for an everyday word, a free combination of words, a fragment or a proper name.
"""

import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from axiomlens.corpus.documents import read_corpus
from axiomlens.corpus.domain import Domain, Term, domain_of
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.coverage import coverage
from axiomlens_evals.alignment import datasets
from axiomlens_evals.mapping.corpora import read_tsv
from axiomlens_evals.terms.gold import COASTTERM, comparable, gold

# Each ontology that is learnt from, with its corpus and which part of it. The others' texts are their own prose.
_TRAINING = {
    "uberon": (datasets.CRAFT, 0),
    "go": (datasets.CRAFT, 1),
    "doid": (datasets.NCBI_DISEASE, 0),
    "uat": (None, 0),
    "fibo": (None, 0),
    "d3fend": (None, 0),
}
_DOCUMENT_WORDS, _DOCUMENTS = (
    250,
    200,
)  # Texts are cut into parts that are like a small collection of abstracts.
_PROSE_WORDS = 8  # A shorter annotation is a name or a code.


class TermList(NamedTuple):
    name: str
    field: str  # Lists of one field are left out of training together.
    ontology: Ontology
    domain: Domain
    verdicts: dict[str, str]  # By the term in lower case.
    marked: frozenset[str] = frozenset()  # The terms of the corpus's own annotators.

    def unnamed(self) -> list[Term]:
        return coverage(self.ontology, self.domain).missing

    def is_marked(self, term: Term) -> bool:
        return not self.marked.isdisjoint(map(comparable, term.forms))


def training_lists(data: Path) -> Iterator[TermList]:
    """Nothing here reads ACTER, CoastTerm, ENVO or SWEET."""
    for name, (corpus, part) in _TRAINING.items():
        ontology = _fibo(data) if name == "fibo" else datasets.ontology_named(data, name)
        texts = (
            [text for _, text in read_corpus(data / corpus / "texts").texts()] if corpus else _prose(ontology)
        )
        yield TermList(name, corpus or name, ontology, _part(texts, part), _verdicts("training.tsv", name))


def coastterm_lists(data: Path) -> Iterator[TermList]:
    for name in ("envo", "sweet"):
        ontology, verdicts = datasets.ontology_named(data, name), _verdicts("coastterm.tsv", name)
        for each in (gold(data, corpus) for corpus in COASTTERM):
            yield TermList(
                f"{each.name}, {name}", "coast", ontology, domain_of(each.texts), verdicts, each.terms
            )


def _verdicts(file: str, ontology: str) -> dict[str, str]:
    rows = read_tsv(Path(__file__).with_name(file))
    return {row["term"]: row["verdict"] for row in rows if row["ontology"] == ontology}


def _prose(ontology: Ontology) -> list[str]:
    axioms = map(m.bare, ontology.statements())
    values = (axiom.value for axiom in axioms if type(axiom) is m.AnnotationAssertion)
    texts = (value.lexical for value in values if isinstance(value, m.Literal))
    return [text for text in dict.fromkeys(texts) if len(text.split()) >= _PROSE_WORDS]


def _part(texts: Iterable[str], part: int) -> Domain:
    documents = [""]
    for line in (line for text in texts for line in text.splitlines()):
        if len(documents[-1].split()) >= _DOCUMENT_WORDS:
            documents.append("")
        documents[-1] += line + "\n\n"
    with TemporaryDirectory() as folder:
        for number, document in enumerate(documents[part :: max(1, len(documents) // _DOCUMENTS)]):
            Path(folder, f"{number}.txt").write_text(document, "utf-8")
        return domain_of(folder)


def _fibo(data: Path) -> Ontology:
    with (
        tarfile.open(datasets.locate(data, "projects/fibo.tar.xz")) as archive,
        TemporaryDirectory() as folder,
    ):
        archive.extractall(folder, filter="data")
        roots = sorted(Path(folder).glob("fibo/*/All*.rdf"))
        return Ontology.of(statement for root in roots for statement in load(root).statements())
