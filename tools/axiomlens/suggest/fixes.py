"""Repairs for a class's editorial problems: its names, its definition and its annotations."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from axiomlens.edit.schema import Edit
from axiomlens.owl import model as m
from axiomlens.owl.names.words import is_opaque
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.problem import WORTHWHILE, Problem, quoted, texts_of
from axiomlens.quality.problems import detect
from axiomlens.quality.problems.duplicates import are_siblings, rescoping, sign_of_sameness, speaks_of
from axiomlens.quality.problems.ranking import worthwhile
from axiomlens.quality.problems.severity import rated
from axiomlens.quality.problems.structure import is_defined
from axiomlens.suggest.repair import RANKS, Repair

_KINDS = (
    "label definition synonym spelling annotation duplicate redundant obsolete_use structure profile".split()
)
_SHARED_TEXTS = ("duplicate_definition", "duplicate_exact_synonym")


def problems_of(ontology: Ontology, cls: m.Entity) -> list[Problem]:
    """The class's problems that need no reasoner, worst first. A clash of two classes is a problem of both."""
    found = detect(ontology, _KINDS)
    own = [e for e in found if e.concept == cls or (e.kind == "duplicate" and cls in e.related)]
    return sorted(rated(ontology, own, found), key=lambda each: -each.severity)


def open_faults(ontology: Ontology, entity: m.Entity) -> list[Problem]:
    """The entity's problems in the default list that come with no fix. A shared text is a fault of each holder."""
    return [
        each
        for each in _listed(ontology)
        if each.concept and not each.fix
        # A name that is used as two kinds of entity has its fault under either.
        if each.concept.iri == entity.iri or (each.rule in _SHARED_TEXTS and entity in each.related)
    ]


def is_bare(ontology: Ontology, entity: m.Entity) -> bool:
    """Whether the name is only ever used. It may then be a slip, which a label or a parent would entrench."""
    cls = m.Class(entity.iri)
    is_described = (
        entity.iri in ontology.annotations or ontology.hierarchy.parents(cls) or is_defined(ontology, cls)
    )
    return not is_described and entity not in ontology.declared


@indexed()
def _listed(ontology: Ontology) -> list[Problem]:
    return worthwhile(ontology, detect(ontology, _KINDS))[0]


def editorial_repairs(
    ontology: Ontology, cls: m.Entity, problems: Sequence[Problem], definition: str | None, only_sure: bool
) -> Iterator[Repair]:
    """`only_sure` leaves out minor fixes, and those that would hide a fault by rewording its text."""
    vocabulary, label = ontology.vocabulary, ontology.vocabulary.label(cls.iri)
    at_fault = {axiom for each in open_faults(ontology, cls) for axiom in each.axioms}
    for problem in problems:
        is_listed = problem.severity >= WORTHWHILE
        hides = problem.fix and not at_fault.isdisjoint(problem.axioms)
        if (not is_listed and problem.kind == "spelling") or (only_sure and (hides or not is_listed)):
            continue
        is_firm = is_listed or problem.kind == "duplicate"
        rank, evidence = RANKS["fix" if is_firm else "minor fix"], problem.evidence
        if problem.concept and problem.concept != cls:
            evidence = f"{quoted(ontology, [problem.concept])}: {evidence}"
        if problem.rule == "synonym_is_label":
            yield from _synonym_removal(ontology, problem, evidence, is_sure=not only_sure)
        if problem.fix and not (problem.rule == "deprecated_class_reference" and problem.related):
            # See `replacing`.
            yield Repair(_kind(problem.fix.edits), rank, problem.fix.summary, evidence, problem.fix.edits)
        elif problem.rule == "duplicate_exact_synonym" and is_listed:
            yield from _loosenings(ontology, cls, problem)
        elif problem.rule == "missing_label" and not (is_opaque(cls.iri) or is_bare(ontology, cls)):
            edit = Edit(action="rename", concept=cls.iri, text=label)
            yield Repair("annotate", rank, f"Label it '{label}'", evidence, [edit])
    is_wanted = cls.iri not in vocabulary.definitions or any(each.kind == "definition" for each in problems)
    if definition and is_wanted and cls in own_classes(ontology):
        edit = Edit(action="define", concept=cls.iri, text=definition)
        evidence = next((each.evidence for each in problems if each.kind == "definition"), "It has none.")
        yield Repair(
            "annotate", RANKS["given definition"], f"Give '{label}' this definition", evidence, [edit]
        )


def _kind(edits: Sequence[Edit]) -> str:
    if all(each.action == "remove" or (each.action == "synonym" and not each.text) for each in edits):
        return "remove"
    return "move" if edits[0].action == "move" else "annotate"


def _synonym_removal(ontology: Ontology, problem: Problem, evidence: str, is_sure: bool) -> Iterator[Repair]:
    """A synonym that names a sibling was mostly copied along with it."""
    assert problem.concept
    is_sure = is_sure and not sign_of_sameness(ontology, problem.concept, problem.related[0])
    if are_siblings(ontology, problem.concept, problem.related[0]):
        for text in texts_of(problem)[:1]:
            edit = Edit(action="synonym", concept=problem.concept.iri, old=text.strip())
            yield Repair(
                "remove", RANKS["fix"], f"Remove the synonym '{text}'", evidence, [edit], is_sure=is_sure
            )


def _loosenings(ontology: Ontology, entity: m.Entity, problem: Problem) -> Iterator[Repair]:
    """A shared synonym stays exact for the term whose own words it has."""
    text = texts_of(problem)[0].strip()
    for holder, other in permutations([entity, problem.related[0]]):
        if speaks_of(ontology, text, other, holder):
            summary, edits = rescoping(holder, text, "related")
            summary += f" of {quoted(ontology, [holder])}"
            yield Repair("annotate", RANKS["fix"], summary, problem.evidence, edits)
