"""Draft names for a group of siblings."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.groups import Group
from axiomlens.quality.member import Member
from axiomlens.quality.placement.atlas import LINKING, Atlas, head
from axiomlens.quality.placement.placer import class_at
from axiomlens.quality.placement.profiles import words
from axiomlens.quality.placement.sparse import row, top
from axiomlens.search.text import STOP_WORDS
from axiomlens.search.vectors import embed

_NAMES = 2
_MOST_MEMBERS = 0.7


def group_names(ontology: Ontology, atlas: Atlas, group: Group, terms: Sequence[str]) -> list[Member]:
    """A sibling whose label most members hold, or else the words they share, or else nearby labels and terms.

    PDA can rank these but not find them: it is as high for a name that is equally unlike every member.
    """
    parent = atlas.profiles[group.parent].label
    held = [set(atlas.wordings[each].label) for each in group.members]

    def is_new(name: str) -> bool:
        """Neither taken, nor as broad as the parent, nor as narrow as a member."""
        own = set(words(name))
        return not (
            ontology.vocabulary.find(name, m.Class)
            or own <= set(words(parent))
            or any(map(own.issuperset, held))
        )

    names = [
        Member(atlas.profiles[each].label, class_at(atlas, each))
        for each in row(atlas.children, group.parent).tolist()
        if not (own := set(atlas.wordings[each].label)) <= set(words(parent))
        if sum(own < label for label in held) > _MOST_MEMBERS * (len(held) - 1)
    ]
    shared = _shared_words([atlas.profiles[each].label for each in group.members])
    names += [Member(shared)] if not names and is_new(shared) else []
    if names and not terms:
        return names

    meaning = (atlas.names[group.members] + atlas.texts[group.members]) / 2
    centre = meaning.mean(axis=0)
    hints = [terms[at] for at in top(embed(terms, stage="embedding terms") @ centre, 10)] if terms else []
    hints += [] if names else [atlas.profiles[each].label for each in top(atlas.names @ centre, 60)]
    noun = next((word for word in parent.split() if words(word) == (head(words(parent)),)), parent)
    heads = {head(atlas.wordings[each].label) for each in (group.parent, *group.members)}
    drafts = [
        hint if head(words(hint)) in heads else f"{hint} {noun}"
        for hint in hints
        if len(hint.split()) < 3 and noun not in hint.split()[:-1]
    ]
    drafts = list(filter(is_new, dict.fromkeys(drafts))) or [
        f"{atlas.profiles[group.members[0]].label}-like {noun}"
    ]
    closeness = meaning @ embed(drafts).T
    return [
        *names,
        *(Member(drafts[at]) for at in top(closeness.mean(axis=0) - closeness.std(axis=0), _NAMES)),
    ]


def _shared_words(labels: Sequence[str]) -> str:
    """
    >>> _shared_words(["amount of lead in lake water", "amount of zinc in lake water"])
    'amount in lake water'
    """
    times = Counter(word for label in labels for word in set(label.split()))
    kept = max(
        ([word for word in label.split() if times[word] > _MOST_MEMBERS * len(labels)] for label in labels),
        key=len,
    )
    while kept and kept[-1] in STOP_WORDS:
        kept.pop()
    # Where a word was dropped, two prepositions or a word and its twin may meet.
    return " ".join(
        word
        for word, after in pairwise([*kept, ""])
        if word != after and not LINKING.issuperset((word, after))
    )
