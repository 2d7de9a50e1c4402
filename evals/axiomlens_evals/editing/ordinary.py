"""Edits of the kinds that curators make most, on classes that are drawn at random."""

import random
from collections.abc import Callable, Iterator

from axiomlens.edit.commands import Edit
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes, parent_axioms

# Makes the edits of one change to a class, or none if the class does not lend itself to it.
Maker = Callable[[Ontology, m.Class], list[Edit]]


def changes(ontology: Ontology, seed: int) -> Iterator[list[Edit]]:
    """Twenty changes, no two of them to the same class or to a class and its parent or sibling."""
    classes = sorted(own_classes(ontology), key=lambda each: each.iri)
    random.Random(seed).shuffle(classes)
    used: set[m.Class] = set()
    for make in MIX:
        for maker in (make, _synonym):  # A project may have no class that suits, as one with no restrictions.
            options = ((cls, maker(ontology, cls)) for cls in classes if cls not in used)
            if found := next((option for option in options if option[1]), None):
                parents = ontology.hierarchy.parents(found[0])
                used |= {found[0], *parents, *_siblings(ontology, found[0])[:1]}
                yield found[1]
                break


def _create(ontology: Ontology, cls: m.Class) -> list[Edit]:
    label = f"provisional {ontology.vocabulary.label(cls.iri)}"
    return [
        Edit(action="create", concept=label, target=cls.iri, text="One that is not final.", xrefs=["PMID:1"]),
        Edit(action="synonym", concept=label, text=f"draft {label}"),
    ]


def _rename(ontology: Ontology, cls: m.Class) -> list[Edit]:
    return [Edit(action="rename", concept=cls.iri, text=f"{ontology.vocabulary.label(cls.iri)} proper")]


def _define(ontology: Ontology, cls: m.Class) -> list[Edit]:
    return [Edit(action="define", concept=cls.iri, text='A reworded, "clearer" definition.')]


def _synonym(ontology: Ontology, cls: m.Class) -> list[Edit]:
    return [Edit(action="synonym", concept=cls.iri, text=f"so-called {ontology.vocabulary.label(cls.iri)}")]


def _comment(ontology: Ontology, cls: m.Class) -> list[Edit]:
    return [Edit(action="annotate", concept=cls.iri, property="comment", text="To be discussed.")]


def _xref(ontology: Ontology, cls: m.Class) -> list[Edit]:
    return [Edit(action="annotate", concept=cls.iri, property="xref", text="https://example.org/Q42")]


def _move_up(ontology: Ontology, cls: m.Class) -> list[Edit]:
    parents = ontology.hierarchy.parents
    links = [(old, new) for old in parents(cls) if parent_axioms(ontology, cls, old) for new in parents(old)]
    return [Edit(action="move", concept=cls.iri, old=old.iri, target=new.iri) for old, new in links[:1]]


def _group(ontology: Ontology, cls: m.Class) -> list[Edit]:
    """A new class between a parent and two of its children."""
    parents, members = ontology.hierarchy.parents(cls), [cls, *_siblings(ontology, cls)[:1]]
    if len(members) < 2 or not all(parent_axioms(ontology, each, parents[0]) for each in members):
        return []
    label = f"{ontology.vocabulary.label(cls.iri)} or the like"
    moves = [Edit(action="move", concept=each.iri, old=parents[0].iri, target=label) for each in members]
    return [Edit(action="create", concept=label, target=parents[0].iri), *moves]


def _restrict(ontology: Ontology, cls: m.Class) -> list[Edit]:
    """It gets an existential restriction that a sibling has."""
    axioms = (axiom for each in _siblings(ontology, cls)[:1] for axiom in ontology.mentions[each])
    stated = (each for each in axioms if isinstance(each, m.SubClassOf) and isinstance(each.sub, m.Class))
    new = [m.SubClassOf(cls, each.sup) for each in stated if isinstance(each.sup, m.ObjectSomeValuesFrom)]
    return [Edit(action="add", text=functional(each)) for each in new if not ontology.holds(each)][:1]


def _obsolete(ontology: Ontology, cls: m.Class) -> list[Edit]:
    parents = ontology.hierarchy.parents(cls)
    return [Edit(action="obsolete", concept=cls.iri, target=each.iri) for each in parents[:1]]


def _merge(ontology: Ontology, cls: m.Class) -> list[Edit]:
    """A leaf that says nothing but its parent is a needless distinction."""
    parents = ontology.hierarchy.parents(cls) if len(ontology.mentions[cls]) == 1 else []
    return [Edit(action="merge", concept=cls.iri, target=each.iri) for each in parents]


def _siblings(ontology: Ontology, cls: m.Class) -> list[m.Class]:
    children = (
        each for parent in ontology.hierarchy.parents(cls)[:1] for each in ontology.hierarchy.children(parent)
    )
    return [each for each in children if each != cls and each in own_classes(ontology)]


# Definitions, new terms, comments, parents, synonyms and labels are most of what curators change.
MIX: list[Maker] = [
    *[_define] * 3, *[_create] * 4, *[_synonym] * 2, *[_rename] * 2, _comment, _xref,
    *[_move_up] * 2, _group, *[_restrict] * 2, _obsolete, _merge,
]  # fmt: skip
