"""The `search_axioms` operation."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, Field

from axiomlens.operations import workspace
from axiomlens.operations.arguments import AxiomSyntax, K, Offset, OntologyPath, Text
from axiomlens.operations.mapping_results import DefinedConcept, described
from axiomlens.operations.operation import operation
from axiomlens.operations.results import AxiomView, Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology

if TYPE_CHECKING:
    from axiomlens.search.hits import Hit

_DEEPEST = 1000  # Results, with `offset`.
_MOST_OBSOLETE = 5
_MOST_CONCEPTS = 10
_UNSURE = "No concept is a sure match. Compare the definitions in `concepts`, or try other words."
_BY_WORDS = "Ranked by the words of names and definitions alone, until the embeddings are built."
_REPEAT = "Repeat the call to wait for the full answer."
_GO_ON = "That takes minutes, once only, so work with these and try other wordings."


class FoundAxiom(AxiomView):
    score: float
    why: str

    @staticmethod
    def shown(ontology: Ontology, views: Views, hit: "Hit") -> dict[str, Any]:
        vocabulary = ontology.vocabulary
        obsolete = sorted(
            vocabulary.label(e.iri) for e in signature(hit.axiom) if e.iri in vocabulary.obsolete
        )
        why = f"{hit.why}; it uses the obsolete {', '.join(obsolete[:3])}" if obsolete else hit.why
        return views.fields(hit.axiom) | {"score": round(hit.score, 3), "why": why}


class Obsolete(BaseModel):
    concept: Concept
    replaced_by: list[Concept]
    consider: list[Concept]


class Searched(Result):
    paged = ("axioms",)
    is_counted = False

    concepts: list[DefinedConcept] = []
    axioms: list[FoundAxiom] = []
    good_match: bool = False
    obsolete: Sometimes[list[Obsolete]] = None
    reranked: Sometimes[bool] = None


@operation("search")
def search_axioms(
    ontology: OntologyPath,
    text: Annotated[Text, Field(description="A name, id, question, claim, definition or whole passage")],
    k: K = 10,
    method: Annotated[
        Literal["best", "embedding", "atomic", "keyword"],
        Field(description="keyword: literal words. embedding, atomic: slow baselines"),
    ] = "best",
    rerank: Annotated[bool, Field(description="Send the top 20 to the user's own LLM to reorder")] = False,
    syntax: AxiomSyntax = "manchester",
    offset: Offset = 0,
) -> Searched:
    """Find the concepts and axioms that a text is about, by meaning and by names, best first. Start here for
    any question about what an ontology says. Unless `good_match` is true, choose among `concepts` by their
    definitions. Next: expand_atomic_neighbours, describe_concept, or explain for a proof.
    """
    from axiomlens.search import engine
    from axiomlens.search import rerank as reranking

    loaded = workspace.get(ontology)
    views, wanted = Views(loaded, syntax), min(offset + k, _DEEPEST)
    count = max(wanted, reranking.CANDIDATES) if rerank else wanted
    answer, obsolete, building = engine.search(loaded, text, count, method)
    axioms = [FoundAxiom(**FoundAxiom.shown(loaded, views, hit)) for hit in answer.hits]
    result = Searched(good_match=answer.is_good, notes=[*answer.notes, *caveats(loaded)])
    if not offset:
        entities = list(answer.concepts)[:k]
        result.concepts = [
            DefinedConcept(**described(loaded, entity)) for entity in entities[:_MOST_CONCEPTS]
        ]
    if obsolete:
        result.obsolete = [_obsolete(loaded, iri) for iri in obsolete[:_MOST_OBSOLETE]]
        result.notes[:0] = map(_obsolete_note, result.obsolete)
    if building:
        result.status, result.progress = "working", str(building)
        is_far = (building.seconds_left or 0) > engine.WORTH_REPEATING
        result.notes.insert(0, f"{_BY_WORDS} {_GO_ON if is_far else _REPEAT}")
    elif answer.is_weak:
        result.notes.insert(0, _weak_note(loaded, text, bool(axioms)))
    elif not answer.is_good:
        result.notes.append(_UNSURE)
    if rerank and axioms and not building:
        order, ranked, note = reranking.rerank(text, [axiom.sentence for axiom in axioms])
        for place in order[:ranked]:
            axioms[place].why += f"; number {place + 1} before reranking"
        axioms = [axioms[place] for place in order]
        result.reranked = ranked > 0
        result.notes.append(note)
    result.axioms = axioms[:wanted]
    return result


def _weak_note(ontology: Ontology, text: str, has_hits: bool) -> str:
    if not ontology.logical_axioms:
        return f"Nothing matches well: {ontology.path.name} has no logical axioms."
    for entity in ontology.vocabulary.find(text[:200]):
        if not ontology.mentions.get(entity) and entity.iri not in ontology.vocabulary.obsolete:
            label = ontology.vocabulary.label(entity.iri)
            return f"Nothing matches well: {label!r} is declared, but no axiom uses it. See describe_concept."
    nearest = " The axioms listed are only the nearest." * has_hits
    return f"Nothing matches well: {ontology.path.name} may not cover this.{nearest}"


def _obsolete(ontology: Ontology, iri: str) -> Obsolete:
    vocabulary = ontology.vocabulary

    def concepts(iris: list[str]) -> list[Concept]:
        return [Views(ontology).concept([*vocabulary.find(each), m.Class(each)][0]) for each in iris]

    return Obsolete(
        concept=concepts([iri])[0],
        replaced_by=concepts(vocabulary.replacements(iri)),
        consider=concepts(vocabulary.considered.get(iri, [])),
    )


def _obsolete_note(obsolete: Obsolete) -> str:
    labels = ", ".join(repr(concept.label) for concept in obsolete.replaced_by or obsolete.consider)
    advice = f"It is replaced by {labels}" if obsolete.replaced_by else f"Consider {labels}"
    return f"{obsolete.concept.label!r} is obsolete. {advice if labels else 'It has no replacement'}."
