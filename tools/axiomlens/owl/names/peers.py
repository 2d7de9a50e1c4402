"""The terms whose example a new or changed term follows."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from axiomlens.owl import model as m
from axiomlens.owl.names.roles import Role
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.project.ownership import own_entities, own_iris
from axiomlens.runtime.iterables import group_by, spaced_sample

T = TypeVar("T", bound=Hashable)

ENOUGH = 3  # Fewer examples than this may be an accident.
_SAMPLE = 300
_NEWEST = 20
_NUMBERED = re.compile(r"(.*\D)(\d{4,12})")


@indexed()
def neighbourhoods(
    ontology: Ontology, like: m.Entity | None, kind: type[m.Entity] | None = None, file: Path | None = None
) -> list[list[m.Entity]]:
    """Ever wider samples of the own live terms: below `like`, around it, numbered just before it, in `file`, all.

    Where `file` has terms of this kind, the narrow samples keep to it.
    """
    kind = kind or (type(like) if like else m.Class)
    in_file = _in_file(ontology, kind, file) if file and len(ontology.sources) > 1 else {}
    local = in_file or own_terms(ontology, kind)
    below = children(ontology, like) if like else []
    beside = (
        [*(c for above in parents(ontology, like) for c in children(ontology, above)), like] if like else []
    )
    narrow = (
        spread([each for each in dict.fromkeys(terms) if each in local]) for terms in (below, below + beside)
    )
    numbered = [each for each in numbered_near(ontology, like.iri, -_NEWEST) if each in local] if like else []
    return [*narrow, numbered, spread(list(in_file)), everyone(ontology, kind)]


def numbered_near(ontology: Ontology, iri: str, count: int) -> list[m.Entity]:
    """The own terms with the `count` numbers after this IRI's, or with those up to it if `count` is negative."""
    if not (found := _NUMBERED.fullmatch(iri)):
        return []
    number, width = int(found[2]), len(found[2])
    steps = range(1, count + 1) if count > 0 else range(0, count, -1)
    iris = (f"{found[1]}{number + step:0{width}}" for step in steps)
    own = own_entities(ontology)
    return [kind(each) for each in iris for kind in m.ENTITY_KINDS if kind(each) in own]


@indexed()
def newest(ontology: Ontology, kind: type[m.Entity]) -> list[m.Entity]:
    """The own terms with the latest dates, if the ontology dates many of its terms and has not given that up."""
    vocabulary, own = ontology.vocabulary, own_terms(ontology, kind)
    dates: dict[m.Entity, str] = {}
    for prop in vocabulary.properties.having(Role.DATE):
        for iri, date in vocabulary.assertions.texts(prop):
            if (term := kind(iri)) in own and date.lexical[:4].isdecimal():
                # Its creation, not a later change.
                dates[term] = min(date.lexical, dates.get(term, date.lexical))
    if len(dates) < max(ENOUGH, len(own) / 10):
        return []
    latest = sorted(dates, key=dates.__getitem__, reverse=True)[:_NEWEST]
    later = {each for term in latest for each in numbered_near(ontology, term.iri, _NEWEST)}
    return [] if len(later - dates.keys()) > len(later) / 2 else latest


@indexed()
def everyone(ontology: Ontology, kind: type[m.Entity]) -> list[m.Entity]:
    """A sample of the own terms of a kind or, if there are none, of any kind."""
    return spread(list(own_terms(ontology, kind) or own_entities(ontology)))


def closest(
    ontology: Ontology, like: m.Entity | None, kind: type[m.Entity] | None = None, file: Path | None = None
) -> list[m.Entity]:
    """The narrowest of the `neighbourhoods` that has several terms, or failing that the narrowest that has one."""
    options = neighbourhoods(ontology, like, kind, file)
    return next((each for each in options if len(each) > 1), next(filter(None, options), []))


@indexed()
def examples(
    ontology: Ontology, properties: tuple[str, ...], like: m.Entity | None
) -> list[m.AnnotationAssertion]:
    """The assertions with any of these properties in the narrowest of the `neighbourhoods` that has enough of them."""
    found: list[m.AnnotationAssertion] = []
    for terms in neighbourhoods(ontology, like):
        used = by_property(ontology, tuple(terms))
        found = [each for prop in properties for each in used.get(prop, ())]
        if len({each.subject for each in found}) >= ENOUGH:
            break
    stated = (each for prop in properties for each in ontology.vocabulary.assertions.sample(prop))
    return found or [each for each in stated if each.subject in own_iris(ontology)]


@indexed()
def by_property(ontology: Ontology, entities: tuple[m.Entity, ...]) -> dict[str, list[m.AnnotationAssertion]]:
    """The annotations of a neighbourhood, which many terms share."""
    return dict(group_by(annotations(ontology, entities), lambda each: each.property.iri))


def annotations(ontology: Ontology, entities: Iterable[m.Entity]) -> Iterator[m.AnnotationAssertion]:
    for entity in entities:
        yield from m.annotation_assertions(ontology.annotations.get(entity.iri, ()))


def majority(items: Iterable[T], total: int) -> T | None:
    """The item that occurs in more than half of `total` cases, if one does."""
    return next((item for item, count in Counter(items).most_common(1) if 2 * count > total), None)


def spread(items: Sequence[T]) -> list[T]:
    return spaced_sample(items, _SAMPLE)


def children(ontology: Ontology, parent: m.Entity) -> list[m.Entity]:
    """An entity's subclasses or subproperties, and its instances."""
    if isinstance(parent, m.AnnotationProperty):
        return list(map(m.AnnotationProperty, ontology.vocabulary.sub_properties(parent.iri)))
    uses = ontology.mentions.get(parent, ())
    below: list[m.Node] = [a.individual for a in uses if type(a) is m.ClassAssertion and a.cls == parent]
    if isinstance(parent, m.Class):
        below += ontology.hierarchy.children(parent)
    else:
        below += [a.sub for a in uses if isinstance(a, m.Inclusion) and a.sup == parent]
    return [each for each in below if isinstance(each, m.Entity)]


def parents(ontology: Ontology, child: m.Entity) -> list[m.Entity]:
    """An entity's stated superclasses or superproperties, or an individual's classes."""
    if isinstance(child, m.AnnotationProperty):
        return list(map(m.AnnotationProperty, ontology.vocabulary.super_properties.get(child.iri, ())))
    uses = ontology.mentions.get(child, ())
    above: list[m.Node] = [a.cls for a in uses if type(a) is m.ClassAssertion and a.individual == child]
    above += [a.sup for a in uses if isinstance(a, m.Inclusion) and a.sub == child]
    return [each for each in above if isinstance(each, m.Entity)]


@indexed()
def own_terms(ontology: Ontology, kind: type[m.Entity]) -> dict[m.Entity, None]:
    """The live entities of one kind that the ontology's own files describe."""
    return {each: None for each in own_entities(ontology) if isinstance(each, kind)}


@indexed()
def _in_file(ontology: Ontology, kind: type[m.Entity], file: Path) -> dict[m.Entity, None]:
    stated = (s for source in ontology.sources if source.path == file for s in source.document.statements)
    described = {axiom.subject for axiom in m.annotation_assertions(stated)}
    return {each: None for each in own_terms(ontology, kind) if each.iri in described}
