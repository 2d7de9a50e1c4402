"""Putting a previewed change in words, for `preview_change`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from axiomlens.edit import offers
from axiomlens.edit.change import Change, Listed
from axiomlens.edit.header import is_of_header
from axiomlens.edit.preview import Preview, preview
from axiomlens.edit.schema import Edit
from axiomlens.edit.statements import Stated, subject_of
from axiomlens.errors import AxiomlensError
from axiomlens.language.verbalizer import verbalizer
from axiomlens.logic.queries import query
from axiomlens.operations.change_results import DefinitionOffer, Previewed, StatementView, shortened
from axiomlens.operations.paging import Deferred
from axiomlens.operations.rescoring import rescored
from axiomlens.operations.results import Concept
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.signature import rewrite
from axiomlens.owl.names.words import fold
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime import access
from axiomlens.runtime.messages import clipped

_MOST_OUTSIDE, _MOST_CAUSES, _MOST_NOTES, _MOST_PLACED = 3, 20, 20, 20
_SUMMARY_CHARACTERS = 150


class _ChangeViews(Views):
    """Takes each file from the plan, which spares indexing the files of a snapshot that is only being tried."""

    def __init__(self, change: Change, ontology: Ontology, syntax: str = "manchester") -> None:
        super().__init__(ontology, syntax)
        self._change = change

    def _file(self, subject: m.Entity | m.Statement) -> str | None:
        plan = self._change.plan
        if len(self._ontology.sources) == 1:
            return None
        if isinstance(subject, m.Entity):
            path = plan.home(subject)
        else:
            stated = [*plan.copies(subject), *plan.originally_about(subject_of(subject))]
            path = next((each.path for each in stated if each.axiom == subject), None)
        return plan.scope.shown(path) if path else None


def previewed(change: Change, syntax: str, full_diff: bool) -> Previewed:
    found = preview(change, partial(_summary, change))
    before, after = found.versions[0]
    effects = found.consequences
    views, old_views = _ChangeViews(change, after, syntax), _ChangeViews(change, before, syntax)
    result = Previewed(
        change_id=found.change_id,
        refused_because=found.objections,
        diff=found.diff if full_diff else shortened(found.diff),
        consistent=effects.consistent,
        outside_logic=[views.axiom(axiom) for axiom in effects.outside[:_MOST_OUTSIDE] if effects.only_in_el],
    )
    if effects.broken_in:
        broken = Views(effects.broken_in, syntax)
        result.contradiction = [broken.axiom(each) for each in effects.contradiction()[:_MOST_CAUSES]] or None
    afters, befores = [each.after for each in found.versions], [each.before for each in found.versions]
    result.changes = Deferred(change.steps, partial(_in_words, before, after))
    result.created = Deferred(list(change.created), lambda each: _concept(change, afters, each))
    result.added = Deferred(_ranked(change.plan.added), partial(_statement, change, afters, syntax))
    result.removed = Deferred(_ranked(change.plan.removed), partial(_statement, change, befores, syntax))
    result.newly_unsatisfiable = Deferred(
        effects.newly_unsatisfiable, lambda e: Views(e.ontology).concept(e.cls)
    )
    result.newly_satisfiable = Deferred(effects.newly_satisfiable, views.concept)
    gained, lost = _apart_from_new_ids(change, effects.gained, effects.lost)
    gained = _worth_listing(after, gained, found.new_entities)
    result.gained, result.lost = Deferred(gained, views.axiom), Deferred(lost, old_views.axiom)
    if offered := _offers(change, after):
        result.offers = Deferred(offered, partial(_offer, after.changed(each.axiom for each in offered)))
    warnings = list(dict.fromkeys([*_similar(change, before), *change.notes, *_unnamed(change, found)]))
    if len(warnings) > _MOST_NOTES:
        warnings[_MOST_NOTES:] = [f"{len(warnings) - _MOST_NOTES} more notes on the edits are left out."]
    result.notes = [*warnings, *caveats(after), *effects.notes]
    if effects.gained_total > len(effects.gained) or effects.lost_total > len(effects.lost):
        result.notes.append(
            f"In all, {effects.gained_total} entailments are gained and {effects.lost_total} lost."
        )
    try:
        edited = [each.axiom for each in [*change.plan.removed, *change.plan.added]]
        result.scores = rescored(views, before, after, edited)
    except AxiomlensError as error:  # Editing does not depend on the encoder.
        result.notes.append(f"No family scores: {error}")
    if "\n+owl-axioms:" in found.diff:
        result.notes.append(
            "OBO has no tag for a part of this change, so that goes in the header's `owl-axioms`."
        )
    if access.current().read_only:
        result.notes.append("This server is read-only, so it will not apply the change.")
    return result


def _in_words(before: Ontology, after: Ontology, step: str | Listed) -> str:
    if isinstance(step, str):
        return f"{step}."
    first, *rest = sorted(map(m.bare, step.statements), key=_rank)
    is_relabelled = isinstance(first, m.AnnotationAssertion) and first.subject in before.vocabulary.labels
    sentence = verbalizer(after if step.is_added and not is_relabelled else before).sentence(first)
    more = f" ({len(rest) + 1} statements in all)" if rest else ""
    return f"{'Add' if step.is_added else 'Remove'}{more}: {sentence}"


def _summary(change: Change, after: Ontology) -> str:
    """For the history: the first edit in words or, for listed axioms, the first that is added and removed."""
    if worded := [step for step in change.steps if isinstance(step, str)]:
        more = f", and {len(change.steps) - 1} more edit(s)" if len(change.steps) > 1 else ""
        return clipped(worded[0], _SUMMARY_CHARACTERS) + more
    parts = []
    for verb, ontology, stated in (
        ("add", after, change.plan.added),
        ("remove", change.scope.ontology, change.plan.removed),
    ):
        if axioms := list(dict.fromkeys(each.axiom for each in _ranked(stated))):
            more = f" and {len(axioms) - 1} more" if len(axioms) > 1 else ""
            parts.append(f"{verb} {Views(ontology).owl(axioms[0])[:_SUMMARY_CHARACTERS]}{more}")
    return "; ".join(parts)


def _rank(axiom: m.Axiom) -> int:
    return 0 if isinstance(axiom, m.LogicalAxiom) else 2 if isinstance(axiom, m.Declaration) else 1


def _ranked(stated: Iterable[Stated]) -> list[Stated]:
    """Logical axioms first and declarations last."""
    return sorted(stated, key=lambda each: _rank(each.axiom))


def _statement(change: Change, ontologies: Sequence[Ontology], syntax: str, stated: Stated) -> StatementView:
    holder = next((each for each in ontologies if stated.path in each.layout.links), ontologies[0])
    views, axiom, file = _ChangeViews(change, holder, syntax), stated.axiom, change.scope.shown(stated.path)
    view = StatementView(**views.fields(axiom))
    view.file = None if len(holder.sources) == 1 and stated.path == change.scope.path else file
    view.annotations = [views.owl(each) for each in ordered(stated.annotations)] or None
    if isinstance(axiom, m.AnnotationAssertion) and is_of_header(axiom):
        view.owl = views.owl(m.Annotation(axiom.property, axiom.value))
        view.sentence = f"The header of {file} has {view.owl}."
    return view


def _concept(change: Change, ontologies: Sequence[Ontology], entity: m.Entity) -> Concept:
    """A new term has an `id` even where it has no CURIE, and the label that the edit gave it."""
    holder = next((each for each in ontologies if entity in each.mentions), ontologies[0])
    fields = _ChangeViews(change, holder).concept_fields(entity)
    return Concept(**fields | {"id": fields["id"] or entity.iri, "label": change.near.label(entity.iri)})


def _similar(change: Change, before: Ontology) -> Iterator[str]:
    for new, existing in offers.similar_concepts(before, list(change.created.values())):
        label, *others = before.vocabulary.names(existing.iri)
        kinds = [name.kind for name in others if fold(name.text) == fold(new.label)]
        by = f", which has it among its names ({kinds[0]})" if kinds else ""
        yield (
            f"{new.label!r} may mean the same as the existing {label.text!r} ({change.id(existing.iri)}){by}. "
            "If it does, use that concept, perhaps with `synonym`, and create none."
        )


def _offers(change: Change, after: Ontology) -> list[offers.OfferedDefinition]:
    """For each new class that the change gives no logical definition itself."""
    found = filter(None, (offers.offered_definition(after, each) for each in change.created.values()))
    said = ((offer, change.plan.about(offer.cls.iri)) for offer in found)
    return [offer for offer, stated in said if not any(type(e.axiom) is m.EquivalentClasses for e in stated)]


def _offer(defined: Ontology, offer: offers.OfferedDefinition) -> DefinitionOffer:
    """`defined` is the changed ontology with the offered definitions."""
    views, (definition,) = Views(defined), offer.axiom.operands - {offer.cls}
    answer = query(defined, offer.cls)
    return DefinitionOffer(
        concept=views.concept(offer.cls),
        edit=Edit(action="add", text=f"{views.owl(offer.cls)} EquivalentTo {views.owl(definition)}"),
        like=[defined.vocabulary.label(each.iri) for each in offer.examples[:3]],
        parents=[views.concept(each) for each in answer.parents],
        children=[
            views.concept(each) for each in answer.direct_subclasses[:_MOST_PLACED] if each != offer.cls
        ],
        equivalent_to=[views.concept(each) for each in answer.equivalents if each != offer.cls] or None,
    )


def _unnamed(change: Change, found: Preview) -> Iterator[str]:
    """A mistyped IRI would otherwise pass as a new entity, or as the subject of an annotation."""
    afters = [each.after for each in found.versions]
    labelling = afters[0].vocabulary.properties.labels
    for entity in found.new_entities:
        if entity.iri not in change.new_names.labels and not change.plan.annotations(entity.iri, labelling):
            yield f"<{entity.iri}> is new and has no label."
    for iri in (each.subject for each in change.added_as_text if each.prop and each.subject):
        if not any(each.entities_of(iri) for each in afters):
            yield f"<{iri}> is annotated, but names no entity."


def _apart_from_new_ids(
    change: Change, gained: list[m.SubClassOf], lost: list[m.SubClassOf]
) -> tuple[list[m.SubClassOf], list[m.SubClassOf]]:
    """What holds of a class under its old id and then under its new one is neither gained nor lost."""
    moved = ((old, new) for old, new in change.new_names.successors.items() if new not in ("", old))
    new_ids: dict[m.Node, m.Node] = {m.Class(old): m.Class(new) for old, new in moved}
    if not new_ids:
        return gained, lost
    renamed = {each: rewrite(each, new_ids.get) for each in lost}
    kept = set(renamed.values()).intersection(gained)
    return [each for each in gained if each not in kept], [each for each in lost if renamed[each] not in kept]


def _worth_listing(
    after: Ontology, gained: list[m.SubClassOf], new: Sequence[m.Entity]
) -> list[m.SubClassOf]:
    """That a new class is below its parent's stated ancestors goes without saying."""
    hierarchy = after.hierarchy
    plain = {
        cls: set(hierarchy.ancestors(*hierarchy.parents(cls))) for cls in new if isinstance(cls, m.Class)
    }
    return [each for each in gained if each.sub not in plain or each.sup not in plain[each.sub]]
