"""The coverage tables of Zaitoun, Sagi and Hose (2023), as rows of Markdown."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from axiomlens.corpus.documents import read_corpus
from axiomlens.corpus.domain import Domain, Term, domain_of
from axiomlens.corpus.terms.variants import variant_key
from axiomlens.operations import workspace
from axiomlens.quality.coverage import Coverage, coverage
from axiomlens_evals.coverage.lsa import dominant_words, with_hypernyms


class Measures(NamedTuple):
    size: int
    sub_ontology: int
    relevance: float
    sub_ontology_relevance: float
    coverage: float

    @classmethod
    def of(cls, found: Coverage) -> "Measures":
        shares = found.ontology_relevance, found.sub_ontology_relevance, found.domain_coverage
        return cls(found.counts.ontology, found.counts.sub_ontology, *shares)

    def agrees_with(self, published: "Measures") -> bool:
        """Sizes within 1%, and shares within 0.01."""
        pairs = list(zip(self, published, strict=True))
        return all(abs(a / b - 1) <= 0.01 for a, b in pairs[:2]) and all(
            abs(a - b) <= 0.01 for a, b in pairs[2:]
        )


PUBLISHED = {
    "SWEET": Measures(4533, 3241, 0.34, 0.48, 0.11),
    "ENVO": Measures(6566, 2585, 0.11, 0.28, 0.05),
    "OMIT": Measures(87816, 5379, 0.01, 0.26, 0.10),
}


def replay(ontologies: Mapping[str, Path], terms: Path) -> Iterator[str]:
    """Their Table 2, from their own list of terms. They count obsolete classes."""
    yield "| Ontology | Size | Sub-ontology | Relevance | Sub-ontology relevance | Coverage | Agrees |"
    yield "|---" * 7 + "|"
    domain = domain_of(terms=terms)
    for name, path in ontologies.items():
        ours, theirs = Measures.of(coverage(workspace.get(path), domain, True)), PUBLISHED[name]
        cells = (f"{round(a, 3):g} ({b:g})" for a, b in zip(ours, theirs, strict=True))
        yield f"| {name} | {' | '.join(cells)} | {'yes' if ours.agrees_with(theirs) else '**no**'} |"


def both_domains(
    corpus: Path, wordnet: Path, per_cluster: int, min_documents: int | None
) -> dict[str, Domain]:
    words = dominant_words((text for _, text in read_corpus(corpus).texts()), per_cluster)
    baseline = [Term(word, (word,)) for word in sorted(with_hypernyms(words, wordnet))]
    return {"axiomlens": domain_of(corpus, None, min_documents), "LSA": Domain(baseline, 0, 1, [])}


def against_baseline(ontologies: Mapping[str, Path], domains: Mapping[str, Domain]) -> Iterator[str]:
    """Their Table 3."""
    yield "| Ontology | Terms from | Terms | Shared | Coverage | Relevance |"
    yield "|---" * 6 + "|"
    for name, path in ontologies.items():
        for method, domain in domains.items():
            found = coverage(workspace.get(path), domain)
            shares = f"{found.domain_coverage:.3f} | {found.ontology_relevance:.3f}"
            yield f"| {name} | {method} | {found.counts.domain} | {found.counts.shared} | {shares} |"


def against_experts(
    ontologies: Mapping[str, Path], domains: Mapping[str, Domain], listed: Path
) -> Iterator[str]:
    """Their section 6.1: the share of an expert's terms that each source holds."""
    experts = domain_of(terms=listed)
    wanted = {variant_key(term.term) for term in experts.terms}
    yield f"| Source | Share of the {len(wanted)} listed terms |"
    yield "|---|---|"
    for method, domain in domains.items():
        held = wanted & {variant_key(form) for term in domain.terms for form in term.forms}
        yield f"| terms from {method} | {len(held) / len(wanted):.3f} |"
    for name, path in ontologies.items():
        yield f"| {name} | {coverage(workspace.get(path), experts).domain_coverage:.3f} |"
