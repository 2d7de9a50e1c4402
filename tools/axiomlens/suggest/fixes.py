"""Repairs for a class's editorial problems: its names, its definition and its annotations."""

from collections.abc import Iterator, Sequence

from axiomlens.edit.commands import Edit
from axiomlens.owl import model as m
from axiomlens.owl.names.words import is_opaque
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.problem import Problem, quoted
from axiomlens.quality.problems import detect
from axiomlens.quality.problems.ranking import WORTHWHILE, rated, worthwhile
from axiomlens.search.vectors import embed
from axiomlens.suggest.repair import RANKS, Repair

_KINDS = tuple(
    "label definition synonym spelling annotation duplicate redundant obsolete_use structure".split()
)
_CLEARLY = 0.1  # By this much of a cosine, one label is nearer to a synonym than another.


def problems_of(ontology: Ontology, cls: m.Class) -> list[Problem]:
    """The class's problems that need no reasoner, worst first. A clash of two classes is a problem of both."""
    found = detect(ontology, _KINDS)
    own = [e for e in found if e.concept == cls or (e.kind == "duplicate" and cls in e.related)]
    return sorted(rated(ontology, own, found), key=lambda each: -each.severity)


def open_faults(ontology: Ontology, cls: m.Class) -> list[Problem]:
    """The class's problems in the default list that only an editor can mend."""
    return [
        each
        for each in _listed(ontology)
        if each.concept == cls and not each.fix and each.kind != "obsolete_use"
    ]


@indexed()
def _listed(ontology: Ontology) -> list[Problem]:
    return worthwhile(ontology, detect(ontology, _KINDS))[0]


def editorial_repairs(
    ontology: Ontology, cls: m.Class, problems: Sequence[Problem], definition: str | None
) -> Iterator[Repair]:
    vocabulary, label = ontology.vocabulary, ontology.vocabulary.label(cls.iri)
    for problem in problems:
        is_firm = problem.severity >= WORTHWHILE or problem.kind == "duplicate"
        rank, evidence = RANKS["fix" if is_firm else "minor fix"], problem.evidence
        if problem.concept and problem.concept != cls:
            evidence = f"{quoted(ontology, [problem.concept])}: {evidence}"
        if problem.fix and not (problem.rule == "deprecated_class_reference" and problem.related):
            # See `replacing`.
            yield Repair(_kind(problem.fix.edits), rank, problem.fix.summary, evidence, problem.fix.edits)
        elif problem.rule == "duplicate_exact_synonym" and problem.severity >= WORTHWHILE:
            yield from _synonym_removals(ontology, cls, problem, rank)
        elif problem.rule == "missing_label" and not is_opaque(cls.iri):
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


def _synonym_removals(ontology: Ontology, cls: m.Class, problem: Problem, rank: float) -> Iterator[Repair]:
    """Take a shared synonym from the classes whose labels are clearly less like it than another's."""
    (assertion, *_), holders = problem.axioms, [cls, *problem.related]
    assert isinstance(assertion, m.AnnotationAssertion)
    text = ontology.vocabulary.value_text(assertion.value)
    synonym, *labels = embed([text, *(ontology.vocabulary.label(each.iri) for each in holders)])
    cosines = [float(label @ synonym) for label in labels]
    for holder in (
        each for each, cosine in zip(holders, cosines, strict=True) if cosine < max(cosines) - _CLEARLY
    ):
        edit = Edit(action="synonym", concept=holder.iri, old=text)
        summary = f"Remove the synonym '{text}' from {quoted(ontology, [holder])}"
        yield Repair("remove", rank, summary, problem.evidence, [edit])
