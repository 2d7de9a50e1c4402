"""How likely an editor is to act on a breach of a release rule. A detector rates its own findings."""

import re
from collections import Counter
from collections.abc import Iterable

from axiomlens.owl import model as m
from axiomlens.owl.names.conventions import conventions
from axiomlens.owl.names.words import is_opaque, namespace_of
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes, own_iris
from axiomlens.quality.placement.profiles import words
from axiomlens.quality.problem import LIKELY_MEANT, Problem, texts_of
from axiomlens.quality.problems.duplicates import (
    are_in_line,
    are_siblings,
    has_synonym_type,
    is_symbol,
    speaks_of,
    telling_words,
)
from axiomlens.quality.rules import RULES

# The severity follows the rule's level, unless it is listed here. The order is that of how often the curators of six
# projects went on to mend such findings: uses of obsolete terms always, shared labels and definitions about half.
_BY_LEVEL = {"error": 0.7, "warning": 0.56, "info": 0.35}
_BY_RULE = {
    "deprecated_class_reference": 0.84,
    "duplicate_label": 0.78,
    "undeclared_entity": 0.7,
    "duplicate_definition": 0.7,
    "missing_label": 0.6,
    "multiple_definitions": 0.56,
    "missing_superclass": 0.55,
    "lowercase_definition": 0.5,
    "missing_ontology_license": 0.56,
    "equivalent_pair": LIKELY_MEANT,
    "equivalent_class_axiom_no_genus": 0.3,
    "multiple_equivalent_classes": 0.3,
    "multiple_equivalent_class_definitions": LIKELY_MEANT,
}
_PASTED = 0.8  # The severity of a shared definition that speaks of the other term.
_MOST_SLIPS = 10  # An ontology with more findings of a doubtful sort does not mind them.
_FORMULA = 3  # A definition that so many others share is a formula.
# Matters of form, which established ontologies leave as they are. They are listed for a draft of so few entities.
_DRAFT = 50
_FORMALITIES = {
    "annotation_whitespace", "duplicate_label_synonym", "duplicate_scoped_synonym", "lowercase_definition",
    "missing_obsolete_label", "missing_ontology_description", "missing_ontology_title", "reserved_vocabulary",
    "undefined_datatype",
}  # fmt: skip
# What these rules miss may well be in an import that was not found.
_NEED_IMPORTS = {
    "missing_label", "missing_subset_declaration", "missing_superclass", "missing_synonymtype_declaration",
}  # fmt: skip
_LICENCE = re.compile(r"licen[cs]e|creative ?commons", re.I)


def rated(ontology: Ontology, some: Iterable[Problem], problems: Iterable[Problem]) -> list[Problem]:
    """Some of the ontology's `problems`, each with its severity, which depends on how common its rule is."""
    times = Counter(each.rule for each in problems)
    return [
        each._replace(severity=_severity(ontology, each, times[each.rule] > _MOST_SLIPS))
        if each.rule in RULES
        else each
        for each in some
    ]


def _severity(ontology: Ontology, problem: Problem, is_common: bool) -> float:
    if problem.rule in ontology.config.checks:  # The project has said how much it cares.
        return _BY_LEVEL[problem.level]
    if problem.rule == "duplicate_definition" and _is_pasted(ontology, problem):
        return _PASTED
    is_clash = problem.rule.startswith("duplicate_") and problem.related
    if (_is_fair_clash if is_clash else _is_likely_meant)(ontology, problem, is_common):
        return LIKELY_MEANT
    return _BY_RULE.get(problem.rule, _BY_LEVEL[problem.level])


def _is_pasted(ontology: Ontology, problem: Problem) -> bool:
    """Whether the definition has the word that sets the other term apart, and lacks this term's own."""
    one, two, text = problem.concept, problem.related[0], texts_of(problem)[0]
    assert one
    return (
        not _is_fair_clash(ontology, problem, is_common=False)
        and bool(telling_words(ontology, one, two))
        and speaks_of(ontology, text, two, one)
    )


def _is_fair_clash(ontology: Ontology, problem: Problem, is_common: bool) -> bool:
    """Whether terms may well share this label, definition or synonym on purpose."""
    one, two, text = problem.concept, problem.related[0], texts_of(problem)[0]
    assert one
    if own_iris(ontology).isdisjoint(each.iri for each in problem.related):
        return True  # Two ontologies often use one word for different things.
    if problem.rule == "duplicate_label":  # Namespaces are there to allow homonyms.
        is_apart = namespace_of(one.iri) != namespace_of(two.iri)
        return (is_apart or is_common) and not are_siblings(ontology, one, two)
    if problem.rule == "duplicate_exact_synonym":
        is_inherited = any(are_in_line(ontology, one, each) for each in problem.related)
        return is_common or is_inherited or is_symbol(text) or has_synonym_type(ontology, problem.axioms)
    is_part = text.strip() != ontology.vocabulary.definitions.get(one.iri)  # Or a translation.
    if is_common or is_part or len(problem.related) >= _FORMULA or type(one) is not type(two):
        return True
    own, theirs, used = telling_words(ontology, one, two), telling_words(ontology, two, one), set(words(text))
    # Individuals often are aliases, and so are properties such as 'model date' and 'vehicle model date'.
    is_alias = isinstance(one, m.NamedIndividual) or not (isinstance(one, m.Class) or (own and theirs))
    return is_alias or bool(own and theirs and own | theirs <= used)  # One text may define both.


def _is_likely_meant(ontology: Ontology, problem: Problem, is_common: bool) -> bool:
    concept, is_draft = problem.concept, len(own_iris(ontology)) <= _DRAFT
    iri = concept.iri if concept else ""
    match problem.rule:
        case rule if rule in _FORMALITIES:
            return not is_draft
        case rule if rule in _NEED_IMPORTS and ontology.missing_imports:
            return True
        case "deprecated_class_reference" | "deprecated_property_reference":
            return is_common and not problem.related  # Obsolete terms keep their axioms here.
        case "undeclared_entity":  # A name that is only ever used is likely misspelt, or left over.
            return not is_draft and iri in ontology.annotations
        case "missing_definition" if is_draft:
            return isinstance(concept, m.AnnotationProperty)
        case "missing_definition":
            is_mostly_undefined = 2 * len(ontology.vocabulary.definitions) < len(own_classes(ontology))
            return is_mostly_undefined or isinstance(concept, m.AnnotationProperty) or _is_root(ontology, iri)
        case "missing_label" if isinstance(concept, m.NamedIndividual):
            return not is_draft
        case "missing_label":  # A worded IRI is name enough, and so is any where none has a label.
            return not is_draft and (not ontology.vocabulary.labels or (is_common and not is_opaque(iri)))
        case "missing_ontology_license":
            return bool(_LICENCE.search(repr(ontology.root.document.annotations)))
        case "missing_superclass":  # Every hierarchy has roots, and outside OBO many have no children.
            is_expected = is_draft or conventions(ontology).is_obo
            return _is_root(ontology, iri) or not is_expected
    return False


def _is_root(ontology: Ontology, iri: str) -> bool:
    """Whether other classes hang from this one, as its children or its parts, and it hangs from none."""
    cls = m.Class(iri)
    links = [each for each in ontology.mentions.get(cls, ()) if isinstance(each, m.SubClassOf)]
    return bool(links or ontology.hierarchy.children(cls)) and all(each.sub != cls for each in links)
