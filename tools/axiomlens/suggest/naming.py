"""Draft names for a group of siblings. Each is built from what is true of the members, or else lists them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from axiomlens.language.english import PREPOSITIONS, is_adjective, series
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.groups import Group
from axiomlens.quality.member import Member
from axiomlens.quality.placement.class_index import ClassIndex, head
from axiomlens.quality.placement.profiles import words
from axiomlens.search.text import STOP_WORDS

_MOST_MEMBERS = 0.7  # The share of a group that a name must be true of.
_LISTED = 4  # Members that a name may list.
_CORPUS_NAMES = 2
_LONGEST_LISTING = 60  # Characters.
_WIDEST_KIND = 400  # Descendants. A wider class, such as "anatomical structure", says nothing.
_FILLERS = ("the", "and", "or")
_LOOSE_TYPE = re.compile(r"^(?:sub)?type (?=[a-z]{3})|,? (?:sub)?type$")  # Left without its number.
_NEGATED = re.compile(r"\b(?:non|not|anti)[- ](\w+)", re.I)


def group_names(ontology: Ontology, index: ClassIndex, group: Group, terms: Sequence[str]) -> list[Member]:
    """PDA can rank these but not find them: it is as high for a name that is equally unlike every member."""
    parent = index.profiles[group.parent].label
    labels = [index.profiles[each].label for each in group.members]
    held = list(map(_stems, labels))

    def is_new(name: str) -> bool:
        """Whether a name is neither taken, nor as broad as the parent, nor a member's words in another order."""
        own = _stems(name)
        taken = any(cls.iri in index.rows for cls in ontology.vocabulary.find(name, m.Class))
        return not (taken or own <= _stems(parent) or own in held)

    names = list(_siblings(index, group, parent, labels))
    if not names:
        drafts = (_shared_words(labels, parent), _by_common_kind(index, labels, parent))
        names = [Member(draft) for draft in drafts if is_new(draft)][:1]
    others = (
        t for t in _corpus_names(index, group, terms) if all(_stems(t) != _stems(n.label) for n in names)
    )
    names += [Member(term) for term in others if is_new(term)][:_CORPUS_NAMES]
    return names or [Member(_listing(index, group, parent))]


def _siblings(index: ClassIndex, group: Group, parent: str, labels: Sequence[str]) -> Iterator[Member]:
    """The siblings whose label most members extend."""
    stems = list(map(_stems, labels))
    for each in index.children.row(group.parent).tolist():
        own = _stems(label := index.profiles[each].label)
        is_extended = sum(own < other for other in stems) > _MOST_MEMBERS * (len(stems) - 1)
        if is_extended and not own <= _stems(parent) and own.isdisjoint(_negated(labels)):
            yield Member(label, index.class_at(each))


def _shared_words(labels: Sequence[str], parent: str) -> str:
    """A name made of the words that most labels have.

    >>> _shared_words(["amount of lead in lake water", "amount of zinc in lake water"], "amount")
    'amount in lake water'
    >>> _shared_words(["convective cell", "deep convective system"], "storm")
    'convective storm'
    """
    shared = _shared(labels)
    name = Counter(_reduced(label, shared) for label in labels if shared <= _stems(label)).most_common(1)
    if not name or not name[0][0]:
        return ""
    text = _LOOSE_TYPE.sub("", name[0][0])
    if text.partition(" ")[0] in PREPOSITIONS:
        return f"{parent} {text}"
    if any(head(words(label)) in words(text) for label in (parent, *labels)) and not is_adjective(text):
        return text
    return " ".join([*(word for word in text.split() if _stem(word) not in _stems(parent)), parent])


def _by_common_kind(index: ClassIndex, labels: Sequence[str], parent: str) -> str:
    """Where the labels differ by the names of classes, their lowest common ancestor takes that place."""
    shared = _shared(labels) | _stems(parent)
    lineages: Counter[int] = Counter()
    templates: Counter[tuple[str, str]] = Counter()
    for label in labels:
        parts = label.split()
        places = [at for at, word in enumerate(parts) if word not in STOP_WORDS and _stem(word) not in shared]
        if places and len(places) < len(parts):
            start, end = places[0], places[-1] + 1
            if named := index.called.get(words(" ".join(parts[start:end]))):
                lineages.update(index.lineage.row(named[0]).tolist())
                templates[" ".join(parts[:start]), " ".join(parts[end:])] += 1
    above = [kind for kind, members in lineages.items() if members > _MOST_MEMBERS * len(labels)]
    if not above:
        return ""
    before, after = templates.most_common(1)[0][0]
    lowest = min(above, key=lambda kind: len(index.branch.row(kind)))
    kind = index.profiles[lowest].label
    if len(index.branch.row(lowest)) > _WIDEST_KIND or _stems(kind) & _stems(f"{before} {after}"):
        return ""
    return f"{before} {kind} {after}".strip()


def _corpus_names(index: ClassIndex, group: Group, terms: Sequence[str]) -> list[str]:
    """Terms for the same kind of thing, whose other words most members have in their names or definitions."""
    wordings = [index.wordings[each] for each in group.members]
    heads = {head(each.label) for each in (index.wordings[group.parent], *wordings)}
    said = [set(each.label).union(each.definition, *each.synonyms) | heads for each in wordings]
    return [
        term
        for term in terms
        if head(own := words(term)) in heads
        and sum(each.issuperset(own) for each in said) > _MOST_MEMBERS * len(said)
    ]


def _listing(index: ClassIndex, group: Group, parent: str) -> str:
    """A plain stand-in, such as "igneous, metamorphic or sedimentary rock", for the user to improve on."""
    vectors = index.names[group.members]
    labels = [index.profiles[group.members[at]].label for at in np.argsort(-vectors @ vectors.mean(axis=0))]
    if len(labels) <= _LISTED and len(name := _alternatives(sorted(labels))) <= _LONGEST_LISTING:
        return name
    return f"{labels[0]} or related {parent if parent.count(' ') < 2 else _noun_phrase(parent)[-1]}"


def _noun_phrase(label: str) -> list[str]:
    """A label's words up to the head noun."""
    parts = label.split(" (")[0].split(", ")[0].split() or [label]
    return parts[: next((at for at, word in enumerate(parts) if at and word in PREPOSITIONS), None)]


def _alternatives(labels: Sequence[str]) -> str:
    """The labels as "a, b or c", saying once the words that all start or end with."""
    parts = [label.split() for label in labels]
    spare = range(min(map(len, parts)))
    start = next(n for n in spare if n == spare[-1] or len({each[n] for each in parts}) > 1)
    end = next(n for n in spare if start + n == spare[-1] or len({each[-1 - n] for each in parts}) > 1)
    options = series([" ".join(each[start : len(each) - end]) for each in parts], "or")
    return " ".join([*parts[0][:start], options, *parts[0][len(parts[0]) - end :]])


def _shared(labels: Sequence[str]) -> set[str]:
    times = Counter(stem for label in labels for stem in _stems(label))
    return {stem for stem, count in times.items() if count > _MOST_MEMBERS * len(labels)} - _negated(labels)


def _reduced(label: str, shared: set[str]) -> str:
    """A label's shared words, each run after the last preposition before it."""
    kept: list[str] = []
    link = ""
    for word in label.split():
        if word in PREPOSITIONS:
            link = word
        elif word in _FILLERS:
            link = link or (word if kept and f"{kept[-1]} {word} " in label else "")
        elif _stem(word) in shared and _stem(word) not in map(_stem, kept):
            kept += [link, word] if link else [word]
            link = ""
        elif link in _FILLERS:
            link = ""
    return " ".join(kept).strip(",")


def _negated(labels: Sequence[str]) -> set[str]:
    """A "non-striated muscle" is no striated muscle."""
    denied = [{_stem(word) for word in _NEGATED.findall(label)} for label in labels]
    return set().union(*denied) - set.intersection(*denied)


def _stems(label: str) -> set[str]:
    return {_stem(word) for word in label.split() if word not in PREPOSITIONS and word not in _FILLERS}


def _stem(word: str) -> str:
    """A word with a hyphen or a digit stays whole."""
    word = word.lower().strip(",")
    return "".join(words(word)) if word.isalpha() else word
