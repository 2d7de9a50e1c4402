"""Edits of the kinds that curators make most, on classes and object properties that are drawn at random."""

import random
from collections.abc import Callable, Iterator

from axiomlens.edit.parents import link, parents_in
from axiomlens.edit.schema import Edit
from axiomlens.edit.statements import Stated
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.names import peers
from axiomlens.owl.names.conventions import conventions
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_entities

# Makes the edits of one change to a term, or none if the term does not lend itself to it.
Maker = Callable[[Ontology, m.Entity], list[Edit]]


def changes(ontology: Ontology, seed: int) -> Iterator[list[Edit]]:
    """Twenty changes, no two of them to the same term, or to a term and its parent or sibling."""
    terms = sorted(
        (each for each in own_entities(ontology) if isinstance(each, m.Class | m.ObjectProperty)),
        key=lambda each: each.iri,
    )
    random.Random(seed).shuffle(terms)
    used: set[m.Entity] = set()
    for make in MIX:
        for maker in (make, _synonym):  # A project may have no term that suits, as one with no restrictions.
            options = ((term, maker(ontology, term)) for term in terms if term not in used)
            if found := next((option for option in options if option[1]), None):
                parents = _parents(ontology, found[0])
                used |= {found[0], *parents, *_siblings(ontology, found[0])[:1]}
                yield found[1]
                break


def _create(ontology: Ontology, term: m.Entity) -> list[Edit]:
    label = f"provisional {ontology.vocabulary.label(term.iri)}"
    return [
        Edit(
            action="create", concept=label, target=term.iri, text="One that is not final.", xrefs=["PMID:1"]
        ),
        Edit(action="synonym", concept=label, text=f"draft {label}"),
    ]


def _rename(ontology: Ontology, term: m.Entity) -> list[Edit]:
    return [Edit(action="rename", concept=term.iri, text=f"{ontology.vocabulary.label(term.iri)} proper")]


def _define(ontology: Ontology, term: m.Entity) -> list[Edit]:
    """Where comments are the definitions, a term may have several, and the first is meant."""
    stated = [Stated(ontology.path, each).text for each in conventions(ontology).definitions_of(term.iri)]
    old = stated[0] if len(stated) > 1 else None
    return [Edit(action="define", concept=term.iri, old=old, text='A reworded, "clearer" definition.')]


def _synonym(ontology: Ontology, term: m.Entity) -> list[Edit]:
    return [Edit(action="synonym", concept=term.iri, text=f"so-called {ontology.vocabulary.label(term.iri)}")]


def _comment(ontology: Ontology, term: m.Entity) -> list[Edit]:
    return [Edit(action="annotate", concept=term.iri, property="comment", text="To be discussed.")]


def _xref(ontology: Ontology, term: m.Entity) -> list[Edit]:
    return [Edit(action="annotate", concept=term.iri, property="xref", text="https://example.org/Q42")]


def _move_up(ontology: Ontology, term: m.Entity) -> list[Edit]:
    stated = (each for each in _parents(ontology, term) if ontology.holds(link(term, each)))
    links = [(old, new) for old in stated for new in _parents(ontology, old)]
    return [Edit(action="move", concept=term.iri, old=old.iri, target=new.iri) for old, new in links[:1]]


def _group(ontology: Ontology, term: m.Entity) -> list[Edit]:
    """A new term between a parent and two of its children."""
    parents, members = _parents(ontology, term), [term, *_siblings(ontology, term)[:1]]
    if len(members) < 2 or not all(ontology.holds(link(each, parents[0])) for each in members):
        return []
    label = f"{ontology.vocabulary.label(term.iri)} or the like"
    moves = [Edit(action="move", concept=each.iri, old=parents[0].iri, target=label) for each in members]
    return [Edit(action="create", concept=label, target=parents[0].iri), *moves]


def _restrict(ontology: Ontology, term: m.Entity) -> list[Edit]:
    """A class gets an existential restriction that a sibling has."""
    if not isinstance(term, m.Class):
        return []
    axioms = (axiom for each in _siblings(ontology, term)[:1] for axiom in ontology.mentions[each])
    stated = (each for each in axioms if isinstance(each, m.SubClassOf) and isinstance(each.sub, m.Class))
    new = [m.SubClassOf(term, each.sup) for each in stated if isinstance(each.sup, m.ObjectSomeValuesFrom)]
    return [Edit(action="add", text=functional(each)) for each in new if not ontology.holds(each)][:1]


def _obsolete(ontology: Ontology, term: m.Entity) -> list[Edit]:
    parents = _parents(ontology, term)
    return [Edit(action="obsolete", concept=term.iri, target=each.iri) for each in parents[:1]]


def _merge(ontology: Ontology, term: m.Entity) -> list[Edit]:
    """A leaf that says nothing but its parent is a needless distinction."""
    parents = _parents(ontology, term) if len(ontology.mentions[term]) == 1 else []
    return [Edit(action="merge", concept=term.iri, target=each.iri) for each in parents]


def _parents(ontology: Ontology, term: m.Entity) -> list[m.Entity]:
    found = (parent for axiom in ontology.mentions[term] for parent in parents_in(axiom, term))
    return [each for each in dict.fromkeys(found) if not is_builtin(each.iri)]


def _siblings(ontology: Ontology, term: m.Entity) -> list[m.Entity]:
    children = (each for parent in _parents(ontology, term)[:1] for each in peers.children(ontology, parent))
    return [
        each
        for each in children
        if each != term and type(each) is type(term) and each in own_entities(ontology)
    ]


# Definitions, new terms, comments, parents, synonyms and labels are most of what curators change.
MIX: list[Maker] = [
    *[_define] * 3, *[_create] * 4, *[_synonym] * 2, *[_rename] * 2, _comment, _xref,
    *[_move_up] * 2, _group, *[_restrict] * 2, _obsolete, _merge,
]  # fmt: skip
