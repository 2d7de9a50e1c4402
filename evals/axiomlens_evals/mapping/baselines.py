"""Simple ways from a text to classes, and two published tools."""

import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from axiomlens.errors import AxiomlensError
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.ranking.top import largest
from axiomlens.search.text import words
from axiomlens.search.vectors import embed

DEPTH = 10
PEERS = ("text2term", "gilda")
_LONGEST_NAME = 10  # Words.

Rankings = list[list[str]]  # For each text, IRIs from the likeliest down.
Found = tuple[int, int, str]  # The start and end of a mention, and its IRI.


def nearest_name(ontology: Ontology, texts: Sequence[str]) -> Rankings:
    """By the cosine of the default encoder's vectors to each label and synonym."""
    return _nearest([(iri, text) for iri, names in _names(ontology).items() for text in names], texts)


def nearest_definition(ontology: Ontology, texts: Sequence[str]) -> Rankings:
    """The same for "label: definition"."""
    label, definition = ontology.vocabulary.label, ontology.vocabulary.definition
    entries = [(iri, ": ".join(filter(None, [label(iri), definition(iri)]))) for iri in _names(ontology)]
    return _nearest(entries, texts)


def _nearest(entries: list[tuple[str, str]], texts: Sequence[str]) -> Rankings:
    vectors = embed([text for _, text in entries]).T
    # Cached vectors are rounded alike, so a label ties with an equal synonym; the earlier entry wins.
    nearest = (largest(query @ vectors, 20 * DEPTH) for query in embed(texts))
    return [
        [*dict.fromkeys(entries[row][0] for row in rows)][:DEPTH] for rows in map(np.ndarray.tolist, nearest)
    ]


def same_stems(ontology: Ontology, texts: Sequence[str]) -> Rankings:
    """The classes with a name that has just the text's stems, in any order."""
    return [_dictionary(ontology).get(frozenset(words(text)), []) for text in texts]


def stem_mentions(ontology: Ontology, text: str) -> Iterator[Found]:
    """The longest runs of words that have just the stems of a name, from left to right."""
    dictionary, tokens = _dictionary(ontology), list(re.finditer(r"\w+", text))
    stems, start = [words(token[0]) for token in tokens], 0
    while start < len(tokens):
        ends = range(min(start + _LONGEST_NAME, len(tokens)), start, -1) if stems[start] else ()
        for end in ends:
            if stems[end - 1] and (iris := dictionary.get(frozenset().union(*stems[start:end]))):
                yield tokens[start].start(), tokens[end - 1].end(), iris[0]
                start = end - 1
                break
        start += 1


def peer(name: str, python: Path, ontology: Ontology, texts: Sequence[str]) -> tuple[Rankings, float]:
    """The rankings of one of `PEERS`, and its seconds. It is handed the classes' names, so it fetches nothing."""
    request = json.dumps({"terms": _names(ontology), "texts": texts, "depth": DEPTH})
    script = Path(__file__).with_name("peer.py")
    ended = subprocess.run([python, "-I", script, name], input=request, capture_output=True, text=True)
    if ended.returncode:
        raise AxiomlensError(f"{name} failed under {python}: {ended.stderr[-500:]}")
    rankings, seconds = json.loads(ended.stdout.splitlines()[-1])
    return rankings, seconds


@indexed()
def _dictionary(ontology: Ontology) -> dict[frozenset[str], list[str]]:
    """Classes that have the stems in their label come first."""
    found: dict[frozenset[str], list[str]] = {}
    for part in (slice(1), slice(1, None)):
        for iri, names in _names(ontology).items():
            for name in names[part]:
                found.setdefault(frozenset(words(name)), []).append(iri)
    found.pop(frozenset(), None)
    return found


@indexed()
def _names(ontology: Ontology) -> dict[str, list[str]]:
    return {
        cls.iri: [name.text for name in ontology.vocabulary.names(cls.iri)] for cls in ontology.live_classes
    }
