"""Searching by any method. The paper's two methods build their index in the background."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from axiomlens.errors import AxiomlensError
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.jobs import Job
from axiomlens.runtime.progress import Progress
from axiomlens.search import atomic, embedding, keyword
from axiomlens.search.axioms import answers
from axiomlens.search.building import Prepare, build_of
from axiomlens.search.concepts.matching import Matcher
from axiomlens.search.concepts.rewording import reword
from axiomlens.search.hits import Answer, Hit, subjects

Method = Literal["best", "embedding", "atomic", "keyword"]

WORTH_REPEATING = 120.0  # Seconds. A search that is repeated waits for a build that has less than this to go.


class AxiomRanking(NamedTuple):
    """A method that scores the axioms themselves."""

    search: Callable[[Ontology, str, int], list[Hit]]
    weak: float  # A top score under this means that nothing matches well.
    prepare: Prepare | None = None


_RANKINGS = {
    "keyword": AxiomRanking(keyword.search, keyword.WEAK),
    "embedding": AxiomRanking(embedding.search, embedding.WEAK, embedding.prepare),
    "atomic": AxiomRanking(atomic.search, atomic.WEAK, atomic.prepare),
}


class SearchOutcome(NamedTuple):
    answer: Answer
    obsolete: Sequence[str]  # The IRIs of the obsolete concepts that the text names.
    building: Progress | None  # Set if the default method answered, as the chosen one's index is not ready.


@indexed()
def prepare(ontology: Ontology) -> Job[list[str]]:
    """The job that reads the names and loads the encoder ahead of a first search. It gives the notes on that."""
    return Job(lambda: Matcher(ontology).notes, "indexing names")


def search(ontology: Ontology, text: str, k: int = 10, method: Method = "best") -> SearchOutcome:
    if not text.strip():
        raise AxiomlensError("The text is empty. Give a name, a question, a definition or a passage.")
    ranking, reworded, building = _RANKINGS.get(method), reword(ontology, text), None
    if ranking and ranking.prepare:
        building = build_of(ontology, ranking.prepare).wait(f"{method} {text}", WORTH_REPEATING)
    if ranking is None or building:
        answer = answers.search(Matcher(ontology, semantic=not building), reworded, k)
    else:
        hits = ranking.search(ontology, reworded.text, k)
        is_weak = all(hit.score < ranking.weak for hit in hits)
        answer = Answer(hits, subjects(hits), not is_weak, is_weak, [])
    return SearchOutcome(answer, reworded.obsolete, building)
