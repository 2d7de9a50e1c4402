"""Terms that matter in a corpus and that the ontology lacks."""

from collections.abc import Iterator

from axiomlens.corpus.domain import Domain
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.coverage import coverage
from axiomlens.quality.gaps import VETTED, gaps
from axiomlens.quality.nearest import is_close, nearest_concepts
from axiomlens.quality.problem import Problem, quoted

_UNRELATED = 0.45  # Below this cosine to every class, a term is outside the ontology's subject.
# The severity falls with the rank, so that the first 40 are in the default list.
_FIRST, _HALF_LIFE = 0.75, 80


def missing_terms(ontology: Ontology, domain: Domain) -> Iterator[Problem]:
    unnamed = [term for term in coverage(ontology, domain).missing if term.is_noun]
    terms = gaps(ontology, domain, unnamed[:VETTED]).missing
    nearest = nearest_concepts(ontology, [term.term for term in terms])
    for rank, (term, near) in enumerate(zip(terms, nearest, strict=True)):
        if near and near[1] >= _UNRELATED:
            evidence = (
                f"It is in {term.documents} of {domain.documents} documents, and it is no class's label."
            )
            related = [near[0]] if is_close(ontology, term.term, near) else []
            evidence += f" The nearest is {quoted(ontology, related)} ({near[1]:.2f})." if related else ""
            evidence += f' "{term.example}" ({term.source})' if term.example else ""
            severity = _FIRST / (1 + rank / _HALF_LIFE)
            yield Problem("missing_term", severity, None, evidence, (), related, term.term, "missing_term")
