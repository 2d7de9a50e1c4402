"""Classes that share a name: as variants of one label, or as one's label and another's exact synonym."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations
from typing import NamedTuple

from axiomlens.corpus.terms.variants import is_abbreviation, variant_key
from axiomlens.edit.schema import Edit
from axiomlens.language.english import PREPOSITIONS
from axiomlens.language.lemmas import is_word
from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.names.roles import Scope
from axiomlens.owl.names.words import words_of
from axiomlens.owl.ontology import Ontology, indexed, reads_vocabulary
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.keyed import Keyed
from axiomlens.quality.labels import is_comparable
from axiomlens.quality.placement.profiles import words
from axiomlens.quality.problem import LIKELY_MEANT, Fix, Problem, stated_equivalents, stating, with_id
from axiomlens.runtime.iterables import group_by
from axiomlens.runtime.lazy import gc_paused

# Words, and the signs that can tell names apart, as in "iron(2+)", "iron(2-)", "Rh-", "10^-3", "5′" or "../".
_TOKEN = re.compile(r"[^\W_]+|(?<=\d)-(?![^\W_])|-(?=\)|$)|(?<![\w)\]])-(?=\d)|[^\w\s,()-]")
_LETTERS = re.compile(r"[^\W\d_]{4}")
_POSSESSIVE = re.compile(r"(?<=[^\W\d])['’]s\b|(?<=s)['’](?!\w)")
_PLURAL = re.compile(r"(?:[^s'’]s|ae)\b")
_SHORTEST_WORD = 3  # Letters. A shorter token is a symbol, whose case and whose bounds matter.
_LONGEST_SYMBOL = 4  # Letters. A longer word in capitals is mostly a matter of style.
_MOST_NAMESAKES = 6  # A name that more classes share is a broad one, whatever it is marked as.
# Labels that are variants are a fault most often among siblings, and least where definitions tell them apart.
# Two ontologies often use one word for different things, so a clash with a copied class counts for little.
_SEVERITY = {
    "siblings": 0.8, "synonym": 0.66, "recased": 0.6, "undefined": 0.55, "defined": 0.45, "loose": LIKELY_MEANT,
    "copied": 0.2,
}  # fmt: skip


def recased_labels(ontology: Ontology) -> Iterator[Problem]:
    return (each for each in _variants(ontology) if each.kind == "label")


def variant_labels(ontology: Ontology) -> Iterator[Problem]:
    return (each for each in _variants(ontology) if each.kind == "duplicate")


@indexed()
def _variants(ontology: Ontology) -> list[Problem]:
    groups = _by_spelling(ontology).shared
    found = (_variant(ontology, *pair) for classes in groups for pair in combinations(classes, 2))
    return list(filter(None, found))


def _variant(ontology: Ontology, earlier: m.Class, later: m.Class) -> Problem | None:
    vocabulary, own = ontology.vocabulary, own_classes(ontology)
    cls, other = pair = (later, earlier) if later in own else (earlier, later)
    one, two = vocabulary.label(cls.iri), vocabulary.label(other.iri)
    is_stated = all(each.iri in vocabulary.labels for each in pair)
    if (
        cls not in own
        or (is_stated and one == two)
        or not are_variants(one, two)
        or _are_related(ontology, *pair)
    ):
        return None  # The very same label is for the rule `duplicate_label` to report.
    kind, case = "duplicate", "defined" if all(e.iri in vocabulary.definitions for e in pair) else "undefined"
    likeness = "the same" if one == two else "variants of each other"
    evidence = f"It may be the same as {with_id(ontology, other)}: their names are {likeness}"
    if is_stated and one.lower() == two.lower():
        if one[1:] == two[1:] and {one, two} == {local_name(each.iri) for each in pair}:
            return None  # By custom, `offer` is a property and `Offer` its class.
        kind, case = "label", "recased"
        evidence = f"Its label differs only in case from that of {with_id(ontology, other)}"
    if are_siblings(ontology, cls, other):
        case, evidence = "siblings", f"{evidence}, and they have a parent in common"
    elif one == two:  # One local name in two namespaces, which are there to allow that.
        case = "loose"
    is_english = any(all(map(is_word, name.lower().split())) for name in (one, two))
    if differ_in_number(one, two) and (
        case != "siblings" or vocabulary.definitions.get(cls.iri) or not is_english
    ):
        case = "loose"  # A plural often names a list or a group, and a last "s" may be part of a code.
    return Problem(kind, _SEVERITY[case if other in own else "copied"], cls, f"{evidence}.", related=[other])


def synonym_clashes(ontology: Ontology) -> Iterator[Problem]:
    """Exact synonyms that are another class's label. Most were copied along with a term, or are too broad."""
    vocabulary, own, labelled = ontology.vocabulary, own_classes(ontology), _by_spelling(ontology).classes
    for cls in own:
        for text, kind in vocabulary.stated_names.get(cls.iri, ()):
            named = labelled.get(spelling(text)) if kind == "exact" and not is_symbol(text) else ()
            for other in named[:1] if cls not in named else ():
                is_meant = other in stated_equivalents(ontology, cls)
                if are_variants(text, vocabulary.label(other.iri)) and not is_meant:
                    yield _clash(ontology, cls, text, other)


def _clash(ontology: Ontology, cls: m.Class, text: str, other: m.Class) -> Problem:
    """The two may be one class, or the synonym a slip. A looser scope is offered unless they look like one."""
    hierarchy, stated = ontology.hierarchy, stating(ontology, cls, text)
    relative = "its sibling " if are_siblings(ontology, cls, other) else ""
    scope: Scope = "related"
    if other in hierarchy.ancestors(cls):
        relative, scope = "its ancestor ", "broad"
    elif cls in hierarchy.ancestors(other):
        relative, scope = "its descendant ", "narrow"
    # Only OBO's property says that a synonym is exact.
    is_scoped = any(each.property.iri == well_known.EXACT_SYNONYM for each in stated)
    label = ontology.vocabulary.label(other.iri)
    # A plural is often a fair name for a group, as "lungs" is for 'pair of lungs'.
    # Separate trees, such as of processes and of their results, fairly use one name.
    is_near = not {cls, *hierarchy.ancestors(cls)}.isdisjoint({other, *hierarchy.ancestors(other)})
    is_firm = are_siblings(ontology, cls, other) or (
        is_scoped and is_near and not differ_in_number(text, label)
    )
    is_firm = is_firm and not has_synonym_type(ontology, stated)
    severity = _SEVERITY[
        "copied" if other not in own_classes(ontology) else "synonym" if is_firm else "loose"
    ]
    evidence = (
        f"Its {'exact synonym' if is_scoped else 'synonym'} '{text}' is "
        f"{'the name' if text == label else 'a variant of the name'} of {relative}{with_id(ontology, other)}."
    )
    sameness = sign_of_sameness(ontology, cls, other)
    fix = rescoping(cls, text, scope) if is_scoped and not sameness else None
    return Problem("duplicate", severity, cls, evidence + sameness, stated, [other], fix=fix)


def sign_of_sameness(ontology: Ontology, cls: m.Entity, other: m.Entity) -> str:
    """A sentence to add to the evidence where the synonym may well be true, and the two classes one."""
    vocabulary = ontology.vocabulary
    theirs = (text for text, kind in vocabulary.stated_names.get(other.iri, ()) if kind == "exact")
    if vocabulary.label(cls.iri) in theirs:
        return " That class has this one's name as a synonym in turn, so they may be one."
    definition = vocabulary.definitions.get(cls.iri)
    if definition and definition == vocabulary.definitions.get(other.iri):
        return " They are described in the same words, so they may be one."
    if are_siblings(ontology, cls, other) and not all(_is_described(ontology, each) for each in (cls, other)):
        return " They may be one: at least one has no definition beyond its name."
    return ""


def _is_described(ontology: Ontology, cls: m.Entity) -> bool:
    vocabulary = ontology.vocabulary
    return bool({*words(vocabulary.definition(cls.iri) or "")} - {*words(vocabulary.label(cls.iri))})


def is_called_as(ontology: Ontology, one: m.Entity, two: m.Entity) -> bool:
    """Whether the label of either is, in some spelling, a name of the other."""
    vocabulary = ontology.vocabulary
    return any(
        spelling(name) == spelling(vocabulary.label(first.iri))
        for first, second in ((one, two), (two, one))
        for name, kind in vocabulary.names(second.iri)
        if kind in ("label", "exact")
    )


def rescoping(entity: m.Entity, synonym: str, scope: Scope) -> Fix:
    edit = Edit(action="synonym", concept=entity.iri, old=synonym, text=synonym, scope=scope)
    return Fix(f"Make '{synonym}' a {scope} synonym", [edit])


def are_siblings(ontology: Ontology, one: m.Entity, two: m.Entity) -> bool:
    parents = ontology.hierarchy.parents
    return not set(parents(m.Class(one.iri))).isdisjoint(parents(m.Class(two.iri)))


def are_in_line(ontology: Ontology, one: m.Entity, two: m.Entity) -> bool:
    """Whether one is a class below the other."""
    first, second, ancestors = m.Class(one.iri), m.Class(two.iri), ontology.hierarchy.ancestors
    return first in ancestors(second) or second in ancestors(first)


def telling_words(ontology: Ontology, entity: m.Entity, other: m.Entity) -> set[str]:
    """The stems in the entity's label that the other's lacks."""
    own, theirs = (words(words_of(ontology.vocabulary.label(each.iri))) for each in (entity, other))
    return set(own).difference(theirs, PREPOSITIONS)


def speaks_of(ontology: Ontology, text: str, entity: m.Entity, other: m.Entity) -> bool:
    """Whether a text has a word that sets the entity apart from the other, and none that sets the other apart."""
    used = set(words(text))
    return bool(used & telling_words(ontology, entity, other)) and not used & telling_words(
        ontology, other, entity
    )


def differ_in_number(one: str, two: str) -> bool:
    """Whether of two variants one has more words that end as plurals do.

    >>> differ_in_number("acoustics", "Acoustic"), differ_in_number("bone cysts", "cysts of bone")
    (True, False)
    """
    return len(_PLURAL.findall(one)) != len(_PLURAL.findall(two))


def is_symbol(name: str) -> bool:
    """Whether a synonym is an abbreviation, a symbol or a code, which several concepts may fairly have.

    >>> [is_symbol(name) for name in ("rad", "mRNA", "10^[-3]", "ISO:tide", "grit")]
    [True, True, True, True, False]
    """
    return name.isupper() or is_abbreviation(name) or ":" in name or not _LETTERS.search(name)


def has_synonym_type(ontology: Ontology, synonyms: Sequence[m.Axiom]) -> bool:
    """Whether one of them records what some source calls the concept, which is not the editor's to change."""
    subjects = (str(each.subject) for each in synonyms if isinstance(each, m.AnnotationAssertion))
    stated = (
        each
        for iri in subjects
        for each in ontology.annotations.get(iri, ())
        if isinstance(each, m.Annotated)
    )
    notes = (note for each in stated if each.axiom in synonyms for note in each.annotations)
    return any(note.property.iri == well_known.HAS_SYNONYM_TYPE for note in notes)


def _are_related(ontology: Ontology, one: m.Class, two: m.Class) -> bool:
    """An axiom that relates the two shows that their editor knew of both."""
    return not set(ontology.mentions[one]).isdisjoint(ontology.mentions[two])


class _Spellings(NamedTuple):
    classes: Keyed[m.Class]
    shared: list[list[m.Class]]  # The classes of each spelling that several have.


@indexed(reads_vocabulary)
def _by_spelling(ontology: Ontology) -> _Spellings:
    classes = (cls for cls in ontology.classes if is_comparable(ontology, cls))
    with gc_paused():
        groups = group_by(classes, lambda cls: spelling(ontology.vocabulary.label(cls.iri)))
        shared = [group[:_MOST_NAMESAKES] for group in groups.values() if len(group) > 1]
        return _Spellings(Keyed((key, cls) for key, group in groups.items() for cls in group), shared)


def spelling(name: str) -> str:
    """What variants of one name share: not case, spacing, number, British spelling or "x of y" for "y x".

    >>> spelling("Tumours of the bone") == spelling("bone tumor") != spelling("bone tumor 2")
    True
    """
    return "".join(map(_spelled, _tokens(name))) or name


def are_variants(one: str, two: str) -> bool:
    """Whether two names of one `spelling` differ only where words, and not symbols, are joined or capitalised.

    >>> are_variants("salt marsh", "Saltmarsh"), are_variants("ABC_DE", "AB_CDE"), are_variants("mS", "ms")
    (True, False, False)
    """
    first, second = _tokens(one), _tokens(two)
    symbols = [[each for each in tokens if _is_symbol(each)] for tokens in (first, second)]
    bounds = sorted(
        (set(accumulate(len(_spelled(each)) for each in tokens)) for tokens in (first, second)), key=len
    )
    if one.isupper() != two.isupper() and " " in one:  # All in capitals is a style, and no symbol.
        return bounds[0] <= bounds[1]
    return symbols[0] == symbols[1] and bounds[0] <= bounds[1]


def _is_symbol(token: str) -> bool:
    return (len(token) < _SHORTEST_WORD and token.lower() not in PREPOSITIONS) or (
        token[1:] != token[1:].lower() and len(token) <= _LONGEST_SYMBOL
    )


def _tokens(name: str) -> list[str]:
    tokens = [each for each in _TOKEN.findall(_POSSESSIVE.sub("", name)) if each not in ("the", "The")]
    if tokens.count("of") == 1:
        at = tokens.index("of")
        return tokens[at + 1 :] + tokens[:at]
    return tokens


@lru_cache(maxsize=1 << 16)
def _spelled(token: str) -> str:
    return variant_key(token) if token.isalpha() else f" {token.lower()} "
