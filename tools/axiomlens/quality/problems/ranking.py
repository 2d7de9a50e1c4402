"""The order of problems, and the default list, in which each fault stands once."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import home_file
from axiomlens.quality.problem import LOGICAL, WORTHWHILE, Problem, quoted, texts_of, with_id
from axiomlens.quality.problems.severity import rated
from axiomlens.quality.rules import RULES
from axiomlens.runtime.iterables import group_by

_REPETITION = 0.15  # The seventh further problem of a rule counts for 0.7 of the first.
_MOST_ALIKE = 3  # More findings than this of one chore, or of one obsolete class, are one problem.
# Each finding of these rules needs a decision of its own. Those of any other rule are one chore.
_SEPARATE = {"misused_obsolete_label", "misused_replaced_by"}
_CHORES = {*RULES, "placeholder_definition", "wrong_article"} - _SEPARATE
# Where a concept breaks the second rule, that explains its breach of the first.
_CAUSES = {
    "misused_replaced_by": "live_alternative_id", "duplicate_definition": "placeholder_definition",
    "lowercase_definition": "placeholder_definition", "missing_label": "undeclared_entity",
    "missing_definition": "undeclared_entity", "missing_superclass": "undeclared_entity",
}  # fmt: skip


def ranked(ontology: Ontology, problems: Iterable[Problem]) -> list[Problem]:
    """All of them, worst first. Classes that clash are listed once, and so is an obsolete class in wide use."""
    return _in_order(_distinct(ontology, list(problems)))


def worthwhile(ontology: Ontology, problems: Iterable[Problem]) -> tuple[list[Problem], Counter[str]]:
    """The default list, in which a chore is one problem, and how many of each kind it leaves out."""
    distinct, kept = _distinct(ontology, list(problems)), []
    for first, *others in group_by((e for e in distinct if e.severity >= WORTHWHILE), _task).values():
        if others and first.term:
            kept.append(_repeated(ontology, first, others))
        elif len(others) >= _MOST_ALIKE:
            kept.append(_folded(ontology, first, others))
        else:
            kept += [first, *others]
    return _in_order(kept), Counter(each.kind for each in distinct) - Counter(each.kind for each in kept)


def _task(problem: Problem) -> Hashable:
    """What the findings share that an editor would mend in one go."""
    if problem.rule == "inferred_equivalence" or (problem.rule in _CHORES and not problem.related):
        return problem.rule
    return (problem.rule, problem.term) if problem.term else id(problem)


def _repeated(ontology: Ontology, first: Problem, others: Sequence[Problem]) -> Problem:
    """One problem for a word that is misspelt in several texts, with the edits for them all."""
    concepts = list(dict.fromkeys(each.concept for each in others if each.concept))
    evidence = f"{first.evidence} The same slip is in {len(others)} more, on {quoted(ontology, concepts)}."
    edits = [edit for each in (first, *others) if each.fix for edit in each.fix.edits]
    fix = first.fix and first.fix._replace(summary=f"Correct {len(edits)} text(s)", edits=edits)
    return first._replace(evidence=evidence, related=concepts, fix=fix)


def _folded(ontology: Ontology, first: Problem, others: Sequence[Problem]) -> Problem:
    """One problem for a chore. It is the whole ontology's, unless its first finding has a fix to show."""
    concepts = dict.fromkeys(each.concept for each in others if each.concept)
    where = f", on {quoted(ontology, concepts)}" if concepts else ""
    evidence = f"{first.evidence} It stands for {len(others)} more findings of this rule{where}."
    if first.fix or not first.concept:
        return first._replace(evidence=evidence)
    return first._replace(
        concept=None,
        evidence=f"{with_id(ontology, first.concept)}: {evidence}",
        related=[first.concept, *concepts],
        file=home_file(ontology, first.concept.iri),
    )


def _distinct(ontology: Ontology, problems: Sequence[Problem]) -> list[Problem]:
    """Each fault once, with its severity."""
    problems = sorted(rated(ontology, problems, problems), key=lambda each: -each.severity)
    causes = {
        (e.rule, e.concept) for e in problems if e.rule in _CAUSES.values() and e.severity >= WORTHWHILE
    }
    kept, seen = [], set[Hashable]()
    uses: dict[m.Entity, list[Problem]] = defaultdict(list)
    for problem in problems:
        marks = _marks(problem)
        if problem.rule.startswith("deprecated_") and problem.related:
            uses[problem.related[0]].append(problem)
        elif seen.isdisjoint(marks) and (_CAUSES.get(problem.rule), problem.concept) not in causes:
            kept.append(problem)
        seen.update(marks)
    return [*kept, *(each for old, found in uses.items() for each in _uses(ontology, old, found))]


def _marks(problem: Problem) -> list[Hashable]:
    """What other reports of the same clash share with this one: its entities, or its text."""
    if not problem.rule.startswith("duplicate_") and problem.kind != "duplicate":
        return []
    marks: list[Hashable] = [frozenset((problem.concept, *(problem.related or problem.axioms)))]
    if problem.related:
        marks += [(problem.kind == "definition", text) for text in texts_of(problem)[:1]]
    return marks


def _uses(ontology: Ontology, old: m.Entity, found: list[Problem]) -> list[Problem]:
    users = list(dict.fromkeys(each.concept for each in found if each.concept))
    if len(users) <= _MOST_ALIKE:
        return found
    evidence = f"It is obsolete, but {quoted(ontology, users)} use it."
    if new := ontology.vocabulary.replacements(old.iri):
        evidence += f" It is replaced by {quoted(ontology, map(m.Class, new))}."
    axioms = [axiom for each in found for axiom in each.axioms]
    return [found[0]._replace(concept=old, evidence=evidence, axioms=axioms, related=users, fix=None)]


def _in_order(problems: Iterable[Problem]) -> list[Problem]:
    """Logical faults come first. Below them each further problem of a rule counts for less, to vary the top."""
    earlier = Counter[str]()
    kept = []
    for problem in sorted(problems, key=lambda each: -each.severity):
        fading = 1 if problem.kind in LOGICAL else (1 + _REPETITION * earlier[problem.rule]) ** -0.5
        kept.append(problem._replace(severity=problem.severity * fading))
        earlier[problem.rule] += 1
    return sorted(kept, key=lambda each: (each.kind not in LOGICAL, -each.severity))
