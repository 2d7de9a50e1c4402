"""Which entity a statement is written beside, and in what order, as Protégé lays out a file."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any, Generic, TypeVar

from msgspec.structs import astuple

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.parsing import declared_in
from axiomlens.owl.model.canonical import file_order, iri_order, type_rank
from axiomlens.runtime.iterables import group_by

T = TypeVar("T")

# The sections of a file, in order, with their titles.
SECTIONS: dict[type[m.Entity], str] = {
    m.AnnotationProperty: "Annotation Properties",
    m.Datatype: "Datatypes",
    m.ObjectProperty: "Object Properties",
    m.DataProperty: "Data Properties",
    m.Class: "Classes",
    m.NamedIndividual: "Named Individuals",
}

_GENERAL_WHEN_MANY = m.Disjointness | m.DifferentIndividuals


def home(statement: m.Statement) -> m.Entity | str | None:
    """The entity that a statement is about: an IRI for an annotation assertion, None for a general axiom.

    >>> home(m.SubClassOf(m.Class("a:x"), m.Class("a:y")))
    Class(iri='a:x')
    """
    axiom = m.bare(statement)
    subject: Any = astuple(axiom)[0]
    if isinstance(axiom, m.AnnotationAssertion):
        return axiom.subject if isinstance(axiom.subject, str) else None
    if isinstance(axiom, m.ClassAssertion):
        subject = axiom.individual
    elif isinstance(axiom, m.PropertyAssertion):
        subject = axiom.source
    elif isinstance(axiom, m.SubObjectPropertyOf) and isinstance(subject, m.ObjectPropertyChain):
        subject = axiom.sup
    elif isinstance(subject, frozenset) and not (len(subject) > 2 and isinstance(axiom, _GENERAL_WHEN_MANY)):
        named = [member for member in subject if isinstance(member, m.Entity)]
        subject = min(named, key=lambda entity: entity.iri, default=None)
    return subject if isinstance(subject, m.Entity) else None


def home_iri(statement: m.Statement) -> str | None:
    found = home(statement)
    return found.iri if isinstance(found, m.Entity) else found


class IriOrder(Generic[T]):
    """Parts of a file, sorted by their IRIs."""

    def __init__(self, pairs: Iterable[tuple[str, T]]) -> None:
        self._pairs = sorted(((iri_order(iri), each) for iri, each in pairs), key=itemgetter(0))

    def before(self, iri: str) -> T | None:
        """What an IRI follows: the first part, if the IRI comes before them all."""
        place = bisect_right(self._pairs, iri_order(iri), key=itemgetter(0))
        return self._pairs[max(place - 1, 0)][1] if self._pairs else None


def neighbours(statements: Sequence[m.Statement], new: Iterable[m.Entity]) -> dict[m.Entity, str | None]:
    """For each entity, the IRI of the other declared one of its kind that it follows."""
    entities = set(new)
    declared = [each for each in declared_in(statements) if each not in entities] if entities else []
    orders = {
        kind: IriOrder((each.iri, each.iri) for each in declared if type(each) is kind)
        for kind in set(map(type, entities))
    }
    return {entity: orders[type(entity)].before(entity.iri) for entity in entities}


def rank(statement: m.Statement) -> int:
    """The place of a statement's kind among the statements about one entity."""
    return type_rank(m.bare(statement))


def in_order(statements: Iterable[m.Statement]) -> list[m.Statement]:
    """The statements about one entity, in the order to write them."""
    return sorted(statements, key=file_order)


def by_entity(
    statements: Iterable[m.Statement],
) -> tuple[dict[m.Entity, list[m.Statement]], list[m.Statement]]:
    """The statements about each entity, section by section and by IRI, and then the general ones.

    An annotation assertion goes with the first entity that has its subject's IRI.
    """
    homes = group_by(statements, home)
    sections = list(SECTIONS)
    entities = [entity for entity in homes if isinstance(entity, m.Entity)]
    entities.sort(key=lambda entity: (sections.index(type(entity)), entity.iri))
    grouped = {entity: in_order(homes.pop(entity) + homes.pop(entity.iri, [])) for entity in entities}
    return grouped, in_order(statement for rest in homes.values() for statement in rest)


def declarations_apart(
    statements: Iterable[m.Statement],
) -> tuple[list[m.Statement], dict[m.Entity, list[m.Statement]], list[m.Statement]]:
    """The declarations, the other statements about each entity that has some, and the general ones."""
    grouped, general = by_entity(statements)
    declarations: list[m.Statement] = []
    others: dict[m.Entity, list[m.Statement]] = {}
    for entity, group in grouped.items():
        for statement in group:
            is_declaration = isinstance(m.bare(statement), m.Declaration)
            (declarations if is_declaration else others.setdefault(entity, [])).append(statement)
    return declarations, others, general
