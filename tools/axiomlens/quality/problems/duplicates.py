"""Pairs of classes that seem to be one concept."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise

import numpy as np
from rapidfuzz.distance import OSA

from axiomlens.corpus.terms.variants import variant_key
from axiomlens.language.encoders import Encoder, get_encoder
from axiomlens.owl import model as m
from axiomlens.owl.names.words import fold
from axiomlens.owl.ontology import Ontology, indexed, reads_vocabulary
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.placement.class_index import ClassIndex
from axiomlens.quality.placement.placer import class_index
from axiomlens.quality.problem import Problem, with_id
from axiomlens.ranking.ragged import Ints
from axiomlens.runtime.lazy import gc_paused

_Pair = tuple[int, int, float, str]  # Two rows of the index, a severity, and what they share.

_TOKEN = re.compile(r"[^\W_]+|[+'′*]|(?<=\d)-(?![^\W_])")  # Signs tell ions and primed positions apart.
_CLOSE = 0.72
_MOST_NAMESAKES = 6  # A name that more classes share is a broad synonym, whatever it is marked as.


@indexed(reads_vocabulary)
def _namesakes(ontology: Ontology, encoder: Encoder) -> list[_Pair]:
    return list(_by_name(class_index(ontology, encoder)))


def duplicates(ontology: Ontology, of: m.Class | None = None) -> Iterator[Problem]:
    """All pairs, or those that one class is in."""
    index, own = class_index(ontology), own_classes(ontology)
    pairs = _namesakes(ontology, get_encoder())
    if of is None:
        pairs = [*pairs, *_by_likeness(index, index.families)]
    elif (at := index.rows.get(of.iri)) is None:
        return
    else:
        pairs = [pair for pair in (*pairs, *_by_likeness(index, index.parents.row(at))) if at in pair[:2]]
    seen = set()
    for one, two, severity, shared in sorted(pairs, key=lambda pair: -pair[2]):
        if (pair := (min(one, two), max(one, two))) in seen:
            continue
        seen.add(pair)
        first, second = sorted((index.class_at(each) for each in reversed(pair)), key=lambda c: c not in own)
        if first in own and not _are_told_apart(ontology, first, second):
            evidence = f"It may be the same as {with_id(ontology, second)}: {shared}"
            if set(ontology.hierarchy.parents(first)) & set(ontology.hierarchy.parents(second)):
                severity, evidence = severity + 0.06, f"{evidence}, and they have a parent in common"
            severity -= 0.1 * (second not in own)  # Ontologies often use one word for different things.
            yield Problem("duplicate", severity, first, f"{evidence}.", related=[second])


def _are_told_apart(ontology: Ontology, one: m.Class, two: m.Class) -> bool:
    """An axiom that relates the two shows that their editor knew of both."""
    return not set(ontology.mentions[one]).isdisjoint(ontology.mentions[two])


def spelling(name: str) -> str:
    """What variants of one name share: not case, spacing, number, British spelling or "x of y" for "y x".

    >>> spelling("Tumours of the bone") == spelling("bone tumor") != spelling("bone tumor 2")
    True
    """
    tokens = _TOKEN.findall(name)
    if "the" in name.lower():
        tokens = [token for token in tokens if token.lower() != "the"]
    if tokens.count("of") == 1:
        at = tokens.index("of")
        tokens = tokens[at + 1 :] + tokens[:at]
    return "".join(map(_spelled, tokens)) or name


@lru_cache(maxsize=1 << 16)
def _spelled(token: str) -> str:
    return variant_key(token) if token.isalpha() else f" {token.lower()} "


def _by_name(index: ClassIndex) -> Iterator[_Pair]:
    labelled: dict[str, list[int]] = defaultdict(list)
    with gc_paused():
        for at, profile in enumerate(index.profiles):
            labelled[spelling(profile.label)].append(at)
    for rows in labelled.values():
        for one, two in combinations(rows, 2) if len(rows) <= _MOST_NAMESAKES else pairwise(rows):
            if not _symbols_differ(index.profiles[one].label, index.profiles[two].label):
                severity = 0.5 + 0.2 * _agreement(index, one, two)
                yield one, two, severity, "their labels are variants of one name"
    for at, profile in enumerate(index.profiles):
        for synonym in profile.synonyms:
            for other in (
                labelled.get(spelling(synonym), ())[:_MOST_NAMESAKES] if not synonym.isupper() else ()
            ):
                if other != at:
                    shared = f"'{profile.label}' has the exact synonym '{synonym}'"
                    yield at, other, 0.32 + 0.28 * _agreement(index, at, other), shared


def _symbols_differ(one: str, two: str) -> bool:
    """Spacing matters between short runs of capitals: a "V DJ cluster" is no "VDJ cluster"."""
    first, second = ([t for t in _TOKEN.findall(name) if t.isupper() and len(t) < 5] for name in (one, two))
    return first != second and "".join(first) == "".join(second)


def _agreement(index: ClassIndex, one: int, two: int) -> float:
    """From 0 for definitions that differ to 1 for the same; a half if either has none."""
    if not (index.defined[one] and index.defined[two]):
        return 0.5
    return float(np.clip((index.texts[one] @ index.texts[two] - 0.6) / 0.35, 0, 1))


def _by_likeness(index: ClassIndex, parents: Ints) -> Iterator[_Pair]:
    """Siblings that differ by a slip of the keyboard, or whose definitions say the same.

    Close labels alone show nothing, since an encoder puts opposites as close as synonyms.
    """
    nearest = index.nearest_siblings if parents is index.families else index.nearest_in(parents)
    vocabulary = index.label_words
    close = nearest.likeness > _CLOSE
    uses = vocabulary.classes.sizes
    for one, two in zip(index.children.values[close].tolist(), nearest.sibling[close].tolist(), strict=True):
        first, second = index.wordings[one], index.wordings[two]
        differing = sorted(set(first.label) ^ set(second.label))
        if not differing or not all(len(word) > 2 and word.isalpha() for word in differing):
            continue
        texts = {fold(index.profiles[each].definition or "").rstrip(".") for each in (one, two)}
        if len(texts) == 1 and all(texts):
            yield one, two, 0.5, "their labels are close and their definitions are the same"
        elif len(differing) == 2 and _is_slip(*differing) and min(uses[vocabulary.known(differing)]) == 1:
            yield one, two, 0.3 + 0.1 * _agreement(index, one, two), "their labels differ by one letter"


def _is_slip(one: str, two: str) -> bool:
    """Not at the start of a word, where one letter makes "typical" "atypical"."""
    return min(len(one), len(two)) > 4 and one[:2] == two[:2] and OSA.distance(one, two) == 1
