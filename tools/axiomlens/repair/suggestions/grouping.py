"""Gathering similar siblings under an intermediate class, whose name is chosen by PDA."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.words import fold
from axiomlens.quality.families import Scores, scores
from axiomlens.quality.groups import DISTINCT, Group, groups
from axiomlens.quality.member import Member
from axiomlens.quality.ownership import parent_axioms
from axiomlens.quality.placement.atlas import Atlas
from axiomlens.quality.placement.placer import atlas_of, class_at
from axiomlens.quality.placement.sparse import row, top
from axiomlens.quality.problems.problem import quoted
from axiomlens.repair.suggestions.links import unlink
from axiomlens.repair.suggestions.minting import mint
from axiomlens.repair.suggestions.repair import Repair
from axiomlens.repair.suggestions.wording import introduction
from axiomlens.search.text import STOP_WORDS
from axiomlens.search.vectors import embed

_NAMES = 3
_WORD = re.compile(r"[^\W_][\w'’-]*")


def groupings(
    ontology: Ontology, cls: m.Class, candidates: Sequence[Member], terms: Sequence[str]
) -> Iterator[Repair]:
    """Of the class's children or, if they form no group, of the class with its siblings."""
    atlas = atlas_of(ontology)
    if (own := atlas.rows.get(cls.iri)) is None:
        return
    below = groups(atlas, own)
    beside = [
        g for parent in row(atlas.parents, own).tolist() for g in groups(atlas, parent) if own in g.members
    ]
    found = below or beside
    for place, group in enumerate(found):
        if group.strength < DISTINCT and (place or not (below or candidates)):
            continue
        names = candidates or _names(ontology, atlas, group, terms)
        vectors = embed([name.label for name in names])
        scored = [
            (s, name)
            for name, v in zip(names, vectors, strict=True)
            if (s := scores(v, atlas.names[group.members]))
        ]
        if not candidates:  # PDA is as high for a name that is equally unlike every member.
            scored = sorted(scored, key=lambda each: -each[0].pss)[:_NAMES]
        rank = (0.78 if candidates else 0.45 if below else 0.2) - 0.05 * place
        for measures, name in sorted(scored, key=lambda each: -each[0].pda):
            yield from _grouping(ontology, atlas, group, name, measures, rank)


def _grouping(
    ontology: Ontology, atlas: Atlas, group: Group, name: Member, measures: Scores, rank: float
) -> Iterator[Repair]:
    parent = class_at(atlas, group.parent)
    members = [cls for each in group.members if (cls := class_at(atlas, each)) != name.cls]
    add: list[m.Axiom] = []
    about_id = ""
    if name.cls is None:
        middle, about_id = mint(ontology, name.label, parent)
        add += introduction(ontology, middle, parent, name.label)
    elif (middle := name.cls) in (
        parent,
        *ontology.hierarchy.ancestors(parent),
        *ontology.hierarchy.descendants(*members),
    ):
        return
    elif parent not in ontology.hierarchy.ancestors(middle):
        add.append(m.SubClassOf(middle, parent))
        about_id = (
            f"It is elsewhere in the ontology, and would gain {quoted(ontology, [parent])} as a parent."
        )
    remove: list[m.Axiom] = []
    for member in members:
        kept, cut = unlink(ontology, member, parent)
        add += [m.SubClassOf(member, middle), *kept]
        remove += cut
    if not any(parent_axioms(ontology, member, parent) for member in members):
        return
    kind = "the existing class" if name.cls else "a new class"
    summary = f"Group {quoted(ontology, members, 8)} under {kind} '{name.label}', below {quoted(ontology, [parent])}"
    evidence = (
        f"{group.evidence} Under this name: PDA {measures.pda:.3f}, PSS {measures.pss:.3f}, "
        f"CSS {measures.css:.3f}. {about_id}"
    )
    yield Repair("group", rank, summary, evidence.strip(), add, remove, middle, name.label, measures.pda)


def _names(ontology: Ontology, atlas: Atlas, group: Group, terms: Sequence[str]) -> list[Member]:
    """From the members' wording, the corpus, and classes below the parent that could hold them."""
    profiles = [atlas.profiles[each] for each in group.members]
    parent, centre = atlas.profiles[group.parent].label, atlas.names[group.members].mean(axis=0)
    others = np.setdiff1d(row(atlas.children, group.parent), group.members)[:200].tolist()
    phrases = _shared_phrases(
        [each.label for each in profiles], [atlas.profiles[each].label for each in others]
    )
    texts = [each.definition or "" for each in profiles]
    phrases += _shared_phrases(texts, [atlas.profiles[each].definition or "" for each in others])
    if terms:
        phrases += [terms[at] for at in top(embed(terms, stage="embedding terms") @ centre, 10)]
    head = parent.split()[-1]
    phrases += [f"{phrase} {head}" for phrase in phrases if head not in phrase and len(phrase.split()) < 3]
    vocabulary = ontology.vocabulary
    new = {fold(p): Member(p) for p in phrases if not vocabulary.find(p, m.Class)}
    names = list(new.values()) or [Member(f"{profiles[0].label}-like {parent}")]
    for each in np.union1d(others, group.members).astype(int).tolist():
        words = set(atlas.wordings[each].label)
        if 2 * sum(words < set(atlas.wordings[member].label) for member in group.members) > len(
            group.members
        ):
            names.append(Member(atlas.profiles[each].label, class_at(atlas, each)))
    return names


def _shared_phrases(inside: Sequence[str], outside: Sequence[str]) -> list[str]:
    """Those that mark the texts inside off from those outside, the most telling first."""
    held, elsewhere = (Counter(p for text in texts for p in _phrases(text)) for texts in (inside, outside))
    telling = {
        phrase: times / len(inside) - elsewhere[phrase] / len(outside) + 0.02 * len(phrase.split())
        for phrase, times in held.items()
        if times > 1
    }
    return [phrase for phrase in sorted(telling, key=lambda p: -telling[p])[:8] if telling[phrase] > 0.3]


def _phrases(text: str) -> list[str]:
    found = []
    for clause in re.split(r"[,.;:()]", text[:600]):
        words = [
            word.lower() if word[1:].islower() and word.lower() in STOP_WORDS else word
            for word in _WORD.findall(clause)
        ]
        for start in range(len(words)):
            for run in (words[start:end] for end in range(start + 1, min(start + 5, len(words)) + 1)):
                if not {run[0].lower(), run[-1].lower()} & STOP_WORDS and set(run) & STOP_WORDS <= {
                    "of",
                    "to",
                }:
                    found.append(" ".join(run))
    return list(dict.fromkeys(found))
