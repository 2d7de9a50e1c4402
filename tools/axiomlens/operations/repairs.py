"""The `suggest_repairs` operation."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field

from axiomlens.operations import workspace
from axiomlens.operations.arguments import AxiomSyntax, FilePath, K, Offset, OntologyPath, Text, Texts
from axiomlens.operations.definition import operation
from axiomlens.operations.names import Named, member, named
from axiomlens.operations.results import Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import full_iri, functional
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology

if TYPE_CHECKING:
    from axiomlens.suggest.repair import Repair

_MOST_TERMS = 3000


class RepairView(BaseModel):
    summary: str
    kind: str
    parent: Concept | None
    score: Sometimes[float] = None
    evidence: str
    add: list[str]
    remove: list[str]


class Repairs(Result):
    paged = ("repairs",)

    concept: Named | None = None
    quotes: Sometimes[list[str]] = None
    repairs: list[RepairView] = []


@operation("suggest")
def suggest_repairs(
    ontology: OntologyPath,
    concept: Annotated[Text, Field(description="A class, or the name of a concept to add")],
    definition: Annotated[
        Text | None, Field(description="Its definition; it places a new one much better")
    ] = None,
    corpus: Annotated[FilePath | None, Field(description="Documents to draw names and quotes from")] = None,
    candidates: Annotated[Texts | None, Field(description="Names to try for a group of its children")] = None,
    k: K = 8,
    syntax: AxiomSyntax = "manchester",
    offset: Offset = 0,
) -> Repairs:
    """Propose edits for one concept, best first: move it, group its children under a new class, merge it
    with a duplicate, replace what is obsolete, or remove the axioms behind a contradiction or loop. A concept
    that the ontology lacks gets places to add it. They are alternatives, and none makes a class unsatisfiable.
    Next: pass one's `add` and `remove` to preview_change as they are.
    """
    from axiomlens.language.encoders import get_encoder
    from axiomlens.quality.placement.placer import calibration_notes
    from axiomlens.suggest import suggest

    loaded = workspace.get(ontology)
    loaded.refuse_thesaurus("suggesting repairs")
    subject = member(loaded, concept, keep_obsolete=True)
    names = list(dict.fromkeys(member(loaded, name) for name in candidates or ()))
    terms, notes = _terms(corpus) if corpus and subject.cls and not names else ([], [])
    found, remarks = suggest(loaded, subject, (definition or "").strip() or None, names, terms)
    repairs = list(islice(found, offset + k))
    if not repairs:
        remarks.append(
            f"Found no safe repair for '{subject.label}'. You can write your own for preview_change."
        )
    if names and all(each.kind != "group" for each in repairs):
        remarks.append("`candidates` were not used: they name a group, which needs a family of five or more.")
    if not names and any(each.kind == "group" for each in repairs):
        remarks.append(
            "The names of groups are drafts. Pass better ones as `candidates` to rank them by PDA."
        )
    if subject.cls is None:
        remarks += _look_alikes(loaded, subject.label)
    result = Repairs(
        concept=named(subject, loaded), repairs=[_view(loaded, syntax, each) for each in repairs]
    )
    if corpus:
        _add_quotes(result, corpus, subject.label, repairs)
    result.notes = [*remarks, *notes, *calibration_notes(get_encoder()), *caveats(loaded)]
    return result


def _terms(corpus: str) -> tuple[list[str], list[str]]:
    from axiomlens.corpus.domain import domain_of

    domain = domain_of(corpus)
    return [term.term for term in domain.terms[:_MOST_TERMS] if term.is_noun], domain.notes


def _look_alikes(ontology: Ontology, label: str) -> list[str]:
    """A typing slip looks just like a new concept."""
    from rapidfuzz.fuzz import ratio

    from axiomlens.quality.problem import with_id

    vocabulary = ontology.vocabulary
    near = [*vocabulary.find(label, m.Class)]
    near += [
        c
        for c in vocabulary.lookup.nearest(label, m.Class, 3)
        if ratio(label.lower(), vocabulary.label(c.iri).lower()) > 85
    ]
    hint = (
        f" Check that it is not {' or '.join(with_id(ontology, c) for c in list(dict.fromkeys(near))[:3])}."
        if near
        else ""
    )
    return [f"No class is called '{label}', so these add it.{hint}"]


def _add_quotes(result: Repairs, corpus: str, label: str, repairs: "Sequence[Repair]") -> None:
    """Sentences on the concept, and for each repair one that also names its parent."""
    from axiomlens.corpus.quotes import find_quotes
    from axiomlens.corpus.reading import read_corpus
    from axiomlens.language.lemmas import lemma_key

    group_names = [each.parent_label for each in repairs if each.parent_label]
    quotes = find_quotes(read_corpus(corpus), [label, *group_names], limit=30)
    result.quotes = [f'"{quote.text}" ({quote.source})' for quote in quotes[label][:2]]
    for repair, view in zip(repairs, result.repairs, strict=True):
        if view.parent:
            key = lemma_key(view.parent.label)
            both = [
                quote for quote in quotes[label] if key in lemma_key(quote.text).replace(lemma_key(label), "")
            ]
            for quote in (quotes[repair.parent_label] if repair.parent_label else both)[:1]:
                view.evidence += f' In the corpus: "{quote.text}" ({quote.source})'


def _view(ontology: Ontology, syntax: str, repair: "Repair") -> RepairView:
    views = Views(ontology, syntax)
    parent = views.concept(repair.parent) if repair.parent else None
    if parent and repair.parent_label:
        parent.label = repair.parent_label

    def short(iri: str) -> str:
        vocabulary = ontology.vocabulary
        default = ontology.prefixes.get("")
        curie = vocabulary.curie(iri) or (default and ":" + iri.removeprefix(default))
        is_plain = (
            curie and curie.replace(":", "_", 1).isidentifier() and vocabulary.expand_curie(curie) == iri
        )
        return curie if curie and is_plain and syntax == "manchester" else full_iri(iri)

    def written(axiom: m.Axiom) -> str:
        is_known = isinstance(axiom, m.LogicalAxiom) and signature(axiom) <= ontology.mentions.keys()
        return views.owl(axiom) if is_known else functional(axiom, short)

    add, remove = ([written(axiom) for axiom in axioms] for axioms in (repair.add, repair.remove))
    summary = repair.summary
    if repair.kind == "mend":
        summary += ": " + " ".join(views.axiom(axiom).sentence for axiom in repair.remove)
    score = None if repair.score is None else round(repair.score, 3)
    return RepairView(
        summary=summary,
        kind=repair.kind,
        parent=parent,
        score=score,
        evidence=repair.evidence,
        add=add,
        remove=remove,
    )
