"""Where a definition's references are: on its statement, on its node, or beside it on the term."""

from collections.abc import Sequence

from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.model import well_known
from axiomlens.owl.names import peers
from axiomlens.owl.names.roles import Role
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.iterables import commonest


def stating(ontology: Ontology, iri: str, properties: Sequence[str]) -> list[m.Statement]:
    """An entity's annotations with any of these properties, with their own annotations."""
    stated = ((statement, m.bare(statement)) for statement in ontology.annotations.get(iri, ()))
    return [
        s for s, note in stated if type(note) is m.AnnotationAssertion and note.property.iri in properties
    ]


def definitions_of(ontology: Ontology, iri: str) -> list[m.Statement]:
    """The statements of an entity's definition in every language, under the first property that it has."""
    options = (stating(ontology, iri, [prop]) for prop in ontology.vocabulary.defining_properties(iri))
    return next(filter(None, options), [])


def is_reference(ontology: Ontology, prop: str) -> bool:
    return (
        ontology.vocabulary.properties.role(prop) in (Role.XREF, Role.SOURCE) or prop == well_known.SEE_ALSO
    )


def references_of(ontology: Ontology, statement: m.Statement) -> list[str]:
    cited = (each.value for each in m.annotations_of(statement) if is_reference(ontology, each.property.iri))
    return sorted(filter(None, map(ontology.vocabulary.value_text, cited)))


def definition_xrefs(ontology: Ontology, iri: str) -> list[str]:
    vocabulary, definitions = ontology.vocabulary, definitions_of(ontology, iri)
    found = [xref for statement in definitions for xref in references_of(ontology, statement)]
    values = {each.value for each in m.annotation_assertions(definitions)}
    nodes = {value for value in values if not isinstance(value, m.Literal)}
    for prop in vocabulary.properties.sources if definitions else ():
        cited = [each for each in vocabulary.assertions.of(prop) if each.subject in nodes] if nodes else []
        beside = [each for each in peers.annotations(ontology, [m.Entity(iri)]) if each.property.iri == prop]
        if beside and ("definition" in vocabulary.label(prop).lower() or prop == source_beside(ontology)):
            cited += beside
        found += [vocabulary.value_text(each.value) for each in cited]
    return list(filter(None, dict.fromkeys(found)))


@indexed()
def citations(ontology: Ontology) -> list[m.Annotation]:
    """A sample of the references on the statements of the own terms' definitions."""
    statements = (
        each for term in peers.everyone(ontology, m.Entity) for each in definitions_of(ontology, term.iri)
    )
    notes = (note for statement in statements for note in m.annotations_of(statement))
    return sorted((note for note in notes if _cites_any_work(ontology, note.property.iri)), key=repr)


@indexed()
def source_beside(ontology: Ontology) -> str | None:
    """The property, if any, with which the term itself cites its definition's source, as IAO's does."""
    properties = ontology.vocabulary.properties
    if ontology.root.syntax is Syntax.OBO:
        return None
    used = [each.property.iri for each in peers.annotations(ontology, peers.everyone(ontology, m.Entity))]
    stated = properties.stated.get(Role.SOURCE)
    allowed = [stated] if stated else [prop for prop in properties.sources if _cites_any_work(ontology, prop)]
    beside = [prop for prop in used if prop in allowed]
    return commonest(beside, None) if len(beside) > len(citations(ontology)) else None


def _cites_any_work(ontology: Ontology, prop: str) -> bool:
    """Whether it can cite any work, unlike a property such as `wikipediaReference`."""
    name = ontology.vocabulary.label(prop).lower()
    return is_reference(ontology, prop) and ("cross" in name or not name[1:].endswith("reference"))
