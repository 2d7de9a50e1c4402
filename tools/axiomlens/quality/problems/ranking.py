"""Which problems are worth an editor's time, and in what order."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.names.conventions import conventions
from axiomlens.owl.names.words import is_opaque, namespace_of
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import home_file, own_classes, own_iris
from axiomlens.quality.problem import Problem, quoted, with_id
from axiomlens.quality.problems.duplicates import has_synonym_type, is_symbol
from axiomlens.quality.rules import RULES

WORTHWHILE = 0.5  # The severity from which a problem is in the default list.
LOGICAL = ("inconsistent", "unsatisfiable", "cycle")
_REPETITION = 0.15  # The seventh further problem of a rule counts for 0.7 of the first.
_MOST_ALIKE = 3  # More findings than this of one chore, or of one obsolete class, are one problem.

# The severity of a rule's findings follows its level, unless it is listed here.
_BY_LEVEL = {"error": 0.7, "warning": 0.56, "info": 0.35}
_BY_RULE = {
    "deprecated_class_reference": 0.84,
    "duplicate_label": 0.78,
    "duplicate_definition": 0.74,
    "missing_label": 0.6,
    "missing_superclass": 0.55,
    "lowercase_definition": 0.5,
    # These are most often meant.
    "equivalent_pair": 0.4,
    "equivalent_class_axiom_no_genus": 0.3,
    "multiple_equivalent_classes": 0.3,
    "multiple_equivalent_class_definitions": 0.4,
}
# Each finding of these rules needs a decision of its own. Those of any other rule are one chore.
_SEPARATE = {
    "duplicate_label", "duplicate_definition", "duplicate_exact_synonym", "misused_obsolete_label",
    "misused_replaced_by",
}  # fmt: skip
_CHORES = {*RULES, "placeholder_definition"} - _SEPARATE
# Where a concept breaks the second rule, that explains its breach of the first.
_CAUSES = {"misused_replaced_by": "live_alternative_id", "duplicate_definition": "placeholder_definition"}
_TOLERATED = 0.4  # The severity of a finding that is likely meant.
# An ontology with more homonyms than this, or obsolete terms with axioms, does not mind them.
_MOST_SLIPS = 10
# Matters of form, which established ontologies leave as they are. They are listed for a draft of so few entities.
_DRAFT = 50
_FORMALITIES = {
    "annotation_whitespace", "duplicate_label_synonym", "duplicate_scoped_synonym", "lowercase_definition",
    "missing_obsolete_label", "missing_ontology_description", "missing_ontology_title", "reserved_vocabulary",
    "undeclared_entity", "undefined_datatype",
}  # fmt: skip
# What these rules miss may well be in an import that was not found.
_NEED_IMPORTS = {
    "missing_label", "missing_subset_declaration", "missing_superclass", "missing_synonymtype_declaration",
}  # fmt: skip
_LICENCE = re.compile(r"licen[cs]e|creative ?commons", re.I)


def ranked(ontology: Ontology, problems: Iterable[Problem]) -> list[Problem]:
    """All of them, worst first. Classes that clash are listed once, and so is an obsolete class in wide use."""
    return _in_order(_distinct(ontology, list(problems)))


def worthwhile(ontology: Ontology, problems: Iterable[Problem]) -> tuple[list[Problem], Counter[str]]:
    """The default list, in which a chore is one problem, and how many of each kind it leaves out."""
    groups: dict[Hashable, list[Problem]] = defaultdict(list)
    left_out = Counter[str]()
    for at, problem in enumerate(_distinct(ontology, list(problems))):
        if problem.severity < WORTHWHILE:
            left_out[problem.kind] += 1
        else:
            is_chore = problem.rule == "inferred_equivalence" or (
                problem.rule in _CHORES and not problem.related
            )
            groups[problem.rule if is_chore else at].append(problem)
    kept = []
    for first, *others in groups.values():
        if len(others) < _MOST_ALIKE:
            kept += [first, *others]
        else:
            kept.append(_folded(ontology, first, others))
            left_out[first.kind] += len(others)
    return _in_order(kept), left_out


def _folded(ontology: Ontology, first: Problem, others: Sequence[Problem]) -> Problem:
    """One problem for a chore. It is the whole ontology's, unless its first finding has a fix to show."""
    concepts = dict.fromkeys(each.concept for each in others if each.concept)
    more = f"This rule has {len(others)} more findings" + f", on {quoted(ontology, concepts)}" * bool(
        concepts
    )
    if first.fix or not first.concept:
        return first._replace(evidence=f"{first.evidence} {more}.")
    evidence = f"{with_id(ontology, first.concept)}: {first.evidence} {more}."
    file = home_file(ontology, first.concept.iri)
    return first._replace(concept=None, evidence=evidence, related=[first.concept, *concepts], file=file)


def rated(ontology: Ontology, some: Iterable[Problem], problems: Iterable[Problem]) -> list[Problem]:
    """Some of the ontology's `problems`, each with its severity, which depends on how common its rule is."""
    times = Counter(each.rule for each in problems)
    return [each._replace(severity=_severity(ontology, each, times[each.rule])) for each in some]


def _distinct(ontology: Ontology, problems: Sequence[Problem]) -> list[Problem]:
    """Each fault once, with its severity."""
    causes = {(each.rule, each.concept) for each in problems if each.rule in _CAUSES.values()}
    kept, seen = [], set[Hashable]()
    uses: dict[m.Entity, list[Problem]] = defaultdict(list)
    for problem in sorted(rated(ontology, problems, problems), key=lambda each: -each.severity):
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
    if problem.related and problem.rule in RULES:
        marks += [(problem.rule, text) for text in _texts(problem)[:1]]
    return marks


def _texts(problem: Problem) -> list[str]:
    values = (each.value for each in problem.axioms if isinstance(each, m.AnnotationAssertion))
    return [each.lexical for each in values if isinstance(each, m.Literal)]


def _severity(ontology: Ontology, problem: Problem, times: int) -> float:
    if problem.rule not in RULES:
        return problem.severity
    if problem.rule in ontology.config.checks:  # The project has said how much it cares.
        return _BY_LEVEL[problem.level]
    if _is_likely_meant(ontology, problem, times):
        return _TOLERATED
    return _BY_RULE.get(problem.rule, _BY_LEVEL[problem.level])


def _is_likely_meant(ontology: Ontology, problem: Problem, times: int) -> bool:
    hierarchy, related = ontology.hierarchy, [m.Class(each.iri) for each in problem.related]
    cls, is_draft = m.Class(problem.concept.iri if problem.concept else ""), len(own_iris(ontology)) <= _DRAFT
    if (problem.rule in _FORMALITIES and not is_draft) or (
        problem.rule in _NEED_IMPORTS and ontology.missing_imports
    ):
        return True
    if problem.rule in _SEPARATE and related and own_iris(ontology).isdisjoint(each.iri for each in related):
        return True  # Two ontologies often use one word for different things.
    match problem.rule:
        case "duplicate_exact_synonym":
            return any(map(is_symbol, _texts(problem))) or has_synonym_type(ontology, problem.axioms)
        case "duplicate_label" if related and related[0] in (
            *hierarchy.parents(cls),
            *hierarchy.children(cls),
        ):
            return namespace_of(cls.iri) != namespace_of(related[0].iri)  # An extension narrows a class so.
        case "duplicate_label" if related:
            return times > _MOST_SLIPS and set(hierarchy.parents(cls)).isdisjoint(
                hierarchy.parents(related[0])
            )
        case "duplicate_definition":
            # A text that many share is a formula, and individuals often are aliases.
            return len(related) >= _MOST_ALIKE or isinstance(problem.concept, m.NamedIndividual)
        case "deprecated_class_reference" | "deprecated_property_reference":
            return not related and times > _MOST_SLIPS
        case "missing_definition" if isinstance(problem.concept, m.AnnotationProperty):
            return True
        case "missing_definition":  # Most classes lack one.
            return not is_draft and 2 * len(ontology.vocabulary.definitions) < len(own_classes(ontology))
        case "missing_label":  # A worded IRI is name enough.
            return not is_draft and not is_opaque(cls.iri) and times > _MOST_SLIPS
        case "missing_ontology_license":
            return bool(_LICENCE.search(repr(ontology.root.document.annotations)))
        case "missing_superclass":  # Every hierarchy has roots, and outside OBO many have no children.
            return bool(hierarchy.children(cls)) or not (is_draft or conventions(ontology).is_obo)
    return False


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
