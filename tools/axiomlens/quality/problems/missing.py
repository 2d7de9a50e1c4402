"""Terms that matter in a corpus and that the ontology lacks."""

from collections.abc import Iterator

from axiomlens.corpus.domain import Domain
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.coverage import coverage
from axiomlens.quality.nearest import nearest_concepts
from axiomlens.quality.problem import Problem, quoted

_CONSIDERED = 500
_UNRELATED = 0.45  # Below this cosine to every class, a term is outside the ontology's subject.


def missing_terms(ontology: Ontology, domain: Domain) -> Iterator[Problem]:
    terms = [term for term in coverage(ontology, domain).missing if term.is_noun][:_CONSIDERED]
    nearest = nearest_concepts(ontology, [term.term for term in terms])
    for rank, (term, near) in enumerate(zip(terms, nearest, strict=True)):
        if near and near[1] >= _UNRELATED:
            evidence = (
                f"It is in {term.documents} of {domain.documents} documents, and no class has this name."
            )
            evidence += f" The nearest is {quoted(ontology, [near[0]])} ({near[1]:.2f})."
            evidence += f' "{term.example[:240]}" ({term.source})' if term.example else ""
            severity = (0.4 + 0.3 * min(near[1], 0.8)) / (1 + rank / _CONSIDERED)
            yield Problem(
                "missing_term",
                severity,
                None,
                evidence,
                related=[near[0]],
                term=term.term,
                rule="missing_term",
            )
