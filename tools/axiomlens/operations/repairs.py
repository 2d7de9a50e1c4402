"""The `suggest_repairs` operation."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field

from axiomlens.edit.schema import Edit
from axiomlens.operations import workspace
from axiomlens.operations.arguments import AxiomSyntax, FilePath, K, Offset, OntologyPath, Text, Texts
from axiomlens.operations.names import Named, member, named
from axiomlens.operations.operation import operation
from axiomlens.operations.results import Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import full_iri, functional
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology

if TYPE_CHECKING:
    from axiomlens.suggest.repair import Repair, RepairEffect

_MOST_TERMS = 3000  # Of a corpus, as names for a group.
_MOST_ALIKE = 3  # Classes that a new name may be a slip for.
_SENTENCES, _SHOWN = 30, 2  # To look through for one that also names a parent, and to quote.
_LIKELY = 0.5  # A place's score.


class RepairView(BaseModel):
    summary: str
    kind: str
    parent: Concept | None
    score: Sometimes[float] = None
    evidence: str
    edits: list[Edit]
    add: list[str]  # With `remove`: the statements that `edits` come to.
    remove: list[str]


class Repairs(Result):
    paged = ("repairs", "choices")

    concept: Named | None = None
    quotes: Sometimes[list[str]] = None
    repairs: list[RepairView] = []
    choices: Sometimes[list[RepairView]] = None  # Ways to end a fault, none of which is known to be right.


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
    editor: Annotated[Text | None, Field(description="As in preview_change")] = None,
) -> Repairs:
    """Propose edits for one concept, best first: move it, group its children under a new class, merge it
    with a duplicate, fix its names, or remove the axioms behind a contradiction or loop. A concept
    that the ontology lacks gets places to add it. They are alternatives, and checked by a reasoner.
    Those under `choices` need an editor's decision.
    Next: pass one's `edits` to preview_change.
    """
    from axiomlens.quality.placement.placer import calibration_notes
    from axiomlens.suggest import suggest, suggest_for_other

    loaded = workspace.get(ontology)
    loaded.refuse_thesaurus("suggesting repairs")
    remarks: list[str] = []
    entities = loaded.vocabulary.find(concept, strict=True) if ":" in concept else []
    if entities and not any(isinstance(each, m.Class) for each in entities):
        result, _ = _drawn(
            loaded, suggest_for_other(loaded, entities[0], remarks, editor), offset + k, syntax
        )
        result.concept = Named(**Views(loaded).concept_fields(entities[0]))
        remarks.append("It is no class, so only its names and annotations are repaired.")
        result.notes = [*remarks, *caveats(loaded)]
        return result
    subject = member(loaded, concept, keep_obsolete=True)
    names = list(dict.fromkeys(member(loaded, name) for name in candidates or ()))
    terms, notes = _terms(corpus) if corpus and subject.cls and not names else ([], [])
    found = suggest(loaded, subject, remarks, (definition or "").strip() or None, names, terms, editor)
    result, repairs = _drawn(loaded, found, offset + k, syntax)
    result.concept = named(subject, loaded)
    if result.choices:
        remarks.append(
            "Nothing shows which of `choices` is right, if any. Judge them by the field, or ask the editor."
        )
    elif not repairs:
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
        if repairs and (repairs[0].score or 0) < _LIKELY:
            remarks.append(
                "No place is likely, so don't just take the first."
                + " A `definition` helps." * (not definition)
            )
    if corpus:
        _add_quotes(result, corpus, subject.label, repairs)
    result.notes = [*dict.fromkeys(remarks), *notes, *calibration_notes(), *caveats(loaded)]
    return result


def _drawn(
    ontology: Ontology, found: "Iterable[tuple[Repair, RepairEffect]]", most: int, syntax: str
) -> "tuple[Repairs, list[Repair]]":
    """A result with up to so many repairs and choices, and those repairs. Each is checked as it is drawn."""
    result, repairs, choices = Repairs(), [], list[RepairView]()
    for repair, effect in found:
        if repair.is_sure:
            repairs.append(repair)
        (result.repairs if repair.is_sure else choices).append(_view(ontology, syntax, repair, effect))
        if len(repairs) == most:
            break
    result.choices = choices[:most] or None
    return result, repairs


def _terms(corpus: str) -> tuple[list[str], list[str]]:
    from axiomlens.corpus.domain import domain_of

    domain = domain_of(corpus)
    return [term.term for term in domain.terms[:_MOST_TERMS] if term.is_noun], domain.notes


def _look_alikes(ontology: Ontology, label: str) -> list[str]:
    """A note on the classes that a new name may be a slip for."""
    from rapidfuzz.fuzz import ratio

    from axiomlens.quality.problem import TYPING_SLIP, with_id

    vocabulary = ontology.vocabulary
    nearest = vocabulary.lookup.nearest(label, m.Class, _MOST_ALIKE)
    slips = (cls for cls in nearest if ratio(label.lower(), vocabulary.label(cls.iri).lower()) > TYPING_SLIP)
    names = [with_id(ontology, cls) for cls in dict.fromkeys([*vocabulary.find(label, m.Class), *slips])]
    hint = f" Check that it is not {' or '.join(names[:_MOST_ALIKE])}." if names else ""
    return [f"No class is called '{label}', so these add it.{hint}"]


def _add_quotes(result: Repairs, corpus: str, label: str, repairs: "Sequence[Repair]") -> None:
    """Add sentences on the concept, and for each repair one that also names its parent."""
    from axiomlens.corpus.documents import read_corpus
    from axiomlens.corpus.quotes import find_quotes
    from axiomlens.language.lemmas import lemma_key

    group_names = [each.new_parent for each in repairs if each.new_parent]
    quotes = find_quotes(read_corpus(corpus), [label, *group_names], limit=_SENTENCES)
    result.quotes = [f'"{quote.text}" ({quote.source})' for quote in quotes[label][:_SHOWN]]
    for repair, view in zip(repairs, result.repairs, strict=True):
        if view.parent:
            key = lemma_key(view.parent.label)
            both = [
                quote for quote in quotes[label] if key in lemma_key(quote.text).replace(lemma_key(label), "")
            ]
            for quote in (quotes[repair.new_parent] if repair.new_parent else both)[:1]:
                view.evidence += f' In the corpus: "{quote.text}" ({quote.source})'


def _view(ontology: Ontology, syntax: str, repair: "Repair", effect: "RepairEffect") -> RepairView:
    views = Views(ontology, syntax)
    parent = views.concept(repair.parent) if repair.parent else None
    if repair.new_parent:
        parent = views.concept(effect.created[0]).model_copy(update={"label": repair.new_parent})

    def short(iri: str) -> str:
        vocabulary = ontology.vocabulary
        default = ontology.prefixes.get("")
        curie = vocabulary.curie(iri) or (default and ":" + iri.removeprefix(default))
        is_plain = (
            curie and curie.replace(":", "_", 1).isidentifier() and vocabulary.expand_curie(curie) == iri
        )
        return curie if curie and is_plain and syntax == "manchester" else full_iri(iri)

    def written(statement: m.Statement) -> str:
        is_known = isinstance(statement, m.LogicalAxiom) and signature(statement) <= ontology.mentions.keys()
        return views.owl(statement) if is_known else functional(statement, short)

    restated = set(map(m.bare, effect.add))  # Removing a bare axiom takes its annotations along.
    return RepairView(
        summary=repair.summary,
        kind=repair.kind,
        parent=parent,
        score=repair.score and round(repair.score, 3),
        evidence=repair.evidence,
        edits=list(repair.edits),
        add=list(map(written, effect.add)),
        remove=[written(each if m.bare(each) in restated else m.bare(each)) for each in effect.remove],
    )
