"""Classes that share a name: as variants of one label, or as one's label and another's exact synonym."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations

from axiomlens.corpus.terms.variants import is_abbreviation, variant_key
from axiomlens.edit.commands import Edit, Scope
from axiomlens.language.english import PREPOSITIONS
from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.ontology import Ontology, indexed, reads_vocabulary
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.labels import is_comparable
from axiomlens.quality.problem import Fix, Problem, stating, with_id
from axiomlens.quality.problems.structure import stated_equivalents
from axiomlens.runtime.iterables import group_by
from axiomlens.runtime.lazy import gc_paused

# Words, and the signs that can tell names apart, as in "iron(2+)", "iron(2-)", "5′" or "../".
_TOKEN = re.compile(r"[^\W_]+|(?<=\d)-(?![^\W_])|[^\w\s,()'’-]|(?<=\d)'")
_LETTERS = re.compile(r"[^\W\d_]{4}")
_POSSESSIVE = re.compile(r"(?<=[^\W\d])['’]s\b")
_SHORTEST_WORD = 3  # Letters. A shorter token is a symbol, whose case and whose bounds matter.
_MOST_NAMESAKES = 6  # A name that more classes share is a broad one, whatever it is marked as.
# Labels that are variants are a fault most often among siblings, and least where definitions tell them apart.
# Two ontologies often use one word for different things, so a clash with a copied class counts for little.
_SEVERITY = {
    "siblings": 0.8, "synonym": 0.66, "recased": 0.6, "undefined": 0.55, "defined": 0.45, "loose": 0.4, "copied": 0.2,
}  # fmt: skip


def recased_labels(ontology: Ontology) -> Iterator[Problem]:
    return (each for each in _variants(ontology) if each.kind == "label")


def variant_labels(ontology: Ontology) -> Iterator[Problem]:
    return (each for each in _variants(ontology) if each.kind == "duplicate")


@indexed()
def _variants(ontology: Ontology) -> list[Problem]:
    groups = (classes[:_MOST_NAMESAKES] for classes in _by_spelling(ontology).values())
    found = (_variant(ontology, *pair) for classes in groups for pair in combinations(classes, 2))
    return list(filter(None, found))


def _variant(ontology: Ontology, earlier: m.Class, later: m.Class) -> Problem | None:
    vocabulary, own, parents = ontology.vocabulary, own_classes(ontology), ontology.hierarchy.parents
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
    evidence = f"It may be the same as {with_id(ontology, other)}: their labels are variants of one name"
    if is_stated and one.lower() == two.lower():
        if one[1:] == two[1:] and {one, two} == {local_name(each.iri) for each in pair}:
            return None  # By custom, `offer` is a property and `Offer` its class.
        kind, case = "label", "recased"
        evidence = f"Its label differs only in case from that of {with_id(ontology, other)}"
    if set(parents(cls)) & set(parents(other)):
        case, evidence = "siblings", f"{evidence}, and they have a parent in common"
    elif one == two:  # One local name in two namespaces, which are there to allow that.
        case = "loose"
    return Problem(kind, _SEVERITY[case if other in own else "copied"], cls, f"{evidence}.", related=[other])


def synonym_clashes(ontology: Ontology) -> Iterator[Problem]:
    """Exact synonyms that are another class's label. Most were copied along with a term, or are too broad."""
    vocabulary, own, labelled = ontology.vocabulary, own_classes(ontology), _by_spelling(ontology)
    for cls in own:
        for text, kind in vocabulary.stated_names.get(cls.iri, ()):
            named = labelled.get(spelling(text), ()) if kind == "exact" and not is_symbol(text) else ()
            for other in named[:1] if cls not in named else ():
                if are_variants(text, vocabulary.label(other.iri)) and other not in stated_equivalents(
                    ontology, cls
                ):
                    yield _clash(ontology, cls, text, other)


def _clash(ontology: Ontology, cls: m.Class, text: str, other: m.Class) -> Problem:
    """Between siblings the synonym was copied by mistake. Elsewhere it may be fair, but it is not exact."""
    hierarchy, stated = ontology.hierarchy, stating(ontology, cls, text)
    are_siblings = not set(hierarchy.parents(cls)).isdisjoint(hierarchy.parents(other))
    relative = "its sibling " if are_siblings else ""
    scope: Scope = "related"
    if other in hierarchy.ancestors(cls):
        relative, scope = "its ancestor ", "broad"
    elif cls in hierarchy.ancestors(other):
        relative, scope = "its descendant ", "narrow"
    is_scoped = any(each.property.iri == well_known.EXACT_SYNONYM for each in stated)
    fix = Fix(f"Remove the synonym '{text}'", [Edit(action="synonym", concept=cls.iri, old=text)])
    if is_scoped and not are_siblings:
        edit = Edit(action="synonym", concept=cls.iri, old=text, text=text, scope=scope)
        fix = Fix(f"Make '{text}' a {scope} synonym", [edit])
    # A plural is often a fair name for a group, as "lungs" is for 'pair of lungs'.
    is_plural = text.endswith("s") and not ontology.vocabulary.label(other.iri).endswith("s")
    is_firm = (are_siblings or (is_scoped and not is_plural)) and not has_synonym_type(ontology, stated)
    case = "synonym" if is_firm else "loose"
    severity = _SEVERITY[case if other in own_classes(ontology) else "copied"]
    evidence = f"Its exact synonym '{text}' also names {relative}{with_id(ontology, other)}."
    return Problem("duplicate", severity, cls, evidence, stated, [other], fix=fix)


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


@indexed(reads_vocabulary)
def _by_spelling(ontology: Ontology) -> dict[str, list[m.Class]]:
    classes = (cls for cls in ontology.classes if is_comparable(ontology, cls))
    with gc_paused():
        return dict(group_by(classes, lambda cls: spelling(ontology.vocabulary.label(cls.iri))))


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
        token.isupper() and len(token) < 5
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
