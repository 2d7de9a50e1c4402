"""Slips in what is typed: a misspelt property, an undeclared subset or synonym type, a forbidden character."""

from collections.abc import Iterator
from urllib.parse import quote

from msgspec.structs import astuple
from rapidfuzz.distance import OSA

from axiomlens.edit import annotation_properties as known
from axiomlens.edit.editorial.proposal import Proposal
from axiomlens.edit.header import STRUCTURAL, THIS_ONTOLOGY
from axiomlens.edit.parents import parents
from axiomlens.edit.statements import Stated
from axiomlens.edit.values import CONTROL, quoted
from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import NOT_IN_IRI, OBO, OBO_IN_OWL, is_builtin, local_name
from axiomlens.owl.model.signature import signature, walk
from axiomlens.owl.names.words import fold, is_opaque, namespace_of

_SHORTEST_NAME = 5  # Shorter names often differ in one letter on purpose.


def misspelt_properties(proposal: Proposal) -> Iterator[str]:
    """A new property that a usual vocabulary lacks, or that has no label and is all but named like another."""
    for entity in ordered({entity for each in proposal.plan.added for entity in signature(each.statement)}):
        is_annotation = isinstance(entity, m.AnnotationProperty)
        is_logical = isinstance(entity, m.ObjectProperty | m.DataProperty) and not is_builtin(entity.iri)
        if not (is_annotation or is_logical) or _is_known(proposal, entity):
            continue
        name, namespace = proposal.id(entity.iri), namespace_of(entity.iri)
        if is_annotation and namespace in known.VOCABULARIES:
            if meant := known.nearest_property(proposal.roots[0], local_name(entity.iri)):
                yield f"the property {name} is not in its vocabulary, and looks misspelt. Use {proposal.id(meant)}"
            elif namespace != OBO_IN_OWL:  # Any tag or qualifier of an OBO file goes in that one.
                yield f"the property {name} is not in its vocabulary. Check its spelling"
        elif not proposal.labels(proposal.plan.about(entity.iri)) and (meant := _near_miss(proposal, entity)):
            yield f"the property {name} is new, and looks misspelt. Use {proposal.id(meant)}, or `create` it"


def _is_known(proposal: Proposal, entity: m.Entity) -> bool:
    is_usual = entity.iri in known.WELL_KNOWN or entity in STRUCTURAL
    is_here = any(
        entity in root.mentions or entity.iri in root.vocabulary.by_property for root in proposal.roots
    )
    return is_usual or is_here or _was_used(proposal, entity.iri)


def _was_used(proposal: Proposal, iri: str) -> bool:
    return any(proposal.plan.originally_mentioning(iri))


def _near_miss(proposal: Proposal, entity: m.Entity) -> str | None:
    name, ontology = local_name(entity.iri).lower(), proposal.roots[0]
    if len(name) < _SHORTEST_NAME or is_opaque(entity.iri):
        return None
    logical = (each.iri for each in ontology.mentions if isinstance(each, m.ObjectProperty | m.DataProperty))
    options = [*known.annotation_properties(ontology), *logical]
    names = ((iri, text) for iri in options for text in (local_name(iri), ontology.vocabulary.label(iri)))
    is_obo_shorthand = entity.iri.startswith(OBO)  # It stands for a relation of any namespace.
    near = (pair for pair in names if is_obo_shorthand or namespace_of(pair[0]) == namespace_of(entity.iri))
    return next((iri for iri, text in near if OSA.distance(fold(text), fold(name)) <= 1), None)


def control_characters(proposal: Proposal) -> Iterator[str]:
    """XML can't hold these, and git takes a file with a NUL for binary."""
    carried = {found for each in proposal.plan.removed for found in _control_characters(each)}
    for new in proposal.plan.added:
        owner = "the ontology" if new.subject in ("", THIS_ONTOLOGY) else proposal.id(new.subject)
        for found in sorted(_control_characters(new) - carried):
            yield f"it gives {owner} a text with the control character {found!r}. Delete that"


def _control_characters(stated: Stated) -> set[str]:
    texts = (each.lexical for each in walk(stated.statement) if isinstance(each, m.Literal))
    return {found for text in texts for found in CONTROL.findall(text)}


def invalid_iris(proposal: Proposal) -> Iterator[str]:
    """The readers here put up with these, but other tools would refuse the file."""
    for new in proposal.plan.added:
        parts = (
            part for node in walk(new.statement) if type(node) is not m.Literal for part in astuple(node)
        )
        for iri in (part for part in parts if isinstance(part, str)):
            if (found := NOT_IN_IRI.search(iri)) and not _was_used(proposal, iri):
                yield f"the IRI {iri[:200]!r} holds {found[0]!r}, which none may. Write that as {quote(found[0])}"


def undeclared_subsets(proposal: Proposal) -> Iterator[str]:
    in_use = proposal.vocabulary.by_property.get(well_known.IN_SUBSET, ())
    for new in proposal.new_annotations:
        if new.prop == well_known.IN_SUBSET and isinstance(new.value, str):
            yield from _undeclared(proposal, "subset", known.SUBSET_PROPERTY, new.value)
        elif new.prop == well_known.IN_SUBSET and not any(each.value == new.value for each in in_use):
            yield f"it gives the subset {quoted(new.text)} as a text. Use `annotate` with the property subset"
        for each in new.annotations:
            if each.property == known.HAS_SYNONYM_TYPE and isinstance(each.value, str):
                yield from _undeclared(proposal, "synonym type", known.SYNONYM_TYPE_PROPERTY, each.value)


def _undeclared(proposal: Proposal, what: str, group: m.AnnotationProperty, iri: str) -> Iterator[str]:
    if group not in parents(proposal.plan, m.AnnotationProperty(iri)) and not _was_used(proposal, iri):
        declared = ", ".join(map(local_name, proposal.vocabulary.sub_properties(group.iri)[:20]))
        start = f"Use one of {declared}, or declare" if declared else "Declare"
        yield (
            f"the {what} {local_name(iri)} is not declared. "
            f"{start} it with the action add: SubAnnotationPropertyOf(<{iri}> <{group.iri}>)"
        )
