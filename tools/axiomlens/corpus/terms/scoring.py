"""How much each candidate looks like a term of the corpus's domain.

A logistic model for phrases and one for single words weigh the evidence. Both learnt from which candidates
of CRAFT and the NCBI abstracts are ontology names or annotated mentions.
"""

import json
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.corpus.terms.lexicon import DATA, lexicon
from axiomlens.corpus.terms.merging import Candidates
from axiomlens.corpus.terms.variants import plain_word
from axiomlens.language.encoders.protocol import unit
from axiomlens.ranking.top import largest

Column = NDArray[Any]
Evidence = dict[str, Column]
Weights = dict[str, dict[str, float]]  # For "phrase" and for "word", the weight of each kind of evidence.

# In log odds. A little below those that suit ACTER best, since abstracts are denser in terms than its texts.
CUT_OFFS = {"phrase": -2.2, "word": -1.4}

_MOST_OCCURRENCES = 30  # Past this, a stock phrase would pass on its frequency alone.
_HEAD_SHARE = 0.18  # A modifier ends a noun phrase up to this often, by the tagger's mistakes.
_UNKNOWN_TOPIC = 0.5  # A word that the lexicon lacks is likely technical.
_SALIENT_WORDS, _NEAREST_WORDS = 100, 5
_SAME_WORD = 0.7  # No cosine counts for more, or a salient word would vouch for itself.


def evidence(candidates: Candidates) -> Evidence:
    counts = candidates.counts
    names = [candidates.forms[start] for start in candidates.starts[:-1].tolist()]
    spelt = np.frombuffer("\n".join(names).encode() + b"\n", np.uint8)
    starts = np.append(0, np.flatnonzero(spelt == ord("\n"))[:-1] + 1)
    spaces = np.add.reduceat(spelt == ord(" "), starts, dtype=np.int32)
    is_word = spaces == 0

    vocabulary, words, sizes = _words_of(names)
    firsts = np.cumsum(sizes) - sizes
    occurrences, capitals = (
        np.bincount(words, np.repeat(counts[name] * is_word, sizes)) for name in ("occurrences", "capital")
    )
    specificity = _specificity(vocabulary, occurrences, capitals, candidates.tokens)

    # Headings and first words say nothing of case, but for unknown words and runs of capitals: a byline's.
    capital = counts["capital"].copy()
    for row in np.flatnonzero(capital + counts["small"] == 0).tolist():
        capital[row] = names[row].istitle() if spaces[row] else names[row].lower() not in lexicon().row
    is_abbreviated = np.logical_or.reduceat(candidates.sightings["abbreviation"], candidates.starts[:-1])
    found = {
        "is_word": is_word,
        "frequency": np.log(np.minimum(counts["occurrences"], _MOST_OCCURRENCES)),
        "stands_alone": np.log1p(np.minimum(counts["alone"], _MOST_OCCURRENCES)),
        "specificity": np.minimum.reduceat(specificity[words], firsts),
        "is_name": capital / (capital + counts["small"] + 0.3),
        "is_abbreviated": is_abbreviated & (counts["small"] > counts["capital"]),
        "has_of": [" of " in name for name in names],
        "has_digit": np.logical_or.reduceat((spelt >= ord("0")) & (spelt <= ord("9")), starts),
        "is_long": spaces > 2,
        "constant": np.ones(len(names)),
    }
    return {name: np.asarray(column, np.float32) for name, column in found.items()}


def margins(found: Evidence, weights: Weights | None = None, cut_offs: dict[str, float] = CUT_OFFS) -> Column:
    """Log odds above the cut-off: a term has a positive margin."""
    of_kind = {
        kind: sum(weight * found[name] for name, weight in own.items()) - cut_offs[kind]
        for kind, own in (weights or shipped_weights()).items()
    }
    return np.where(found["is_word"], of_kind["word"], of_kind["phrase"])


def is_noun(candidates: Candidates) -> Column:
    """Whether each candidate is a noun: no adjective, nor the front of a longer term, as "embryonic stem" is."""
    found: Column = candidates.counts["head"] > _HEAD_SHARE * candidates.counts["occurrences"]
    return found


def importance(candidates: Candidates, margin: Column) -> Column:
    """The margin, smoothed to stay positive, times a logarithm of how widely and how often the term is used.

    It is halved for what is no noun.
    """
    counts = candidates.counts
    use = 1 + (np.log(counts["documents"]) + np.log(counts["occurrences"])) / 2
    weighted: Column = np.logaddexp(0, 4 * margin) / 4 * use * np.where(is_noun(candidates), 1, 0.5)
    return weighted


@cache
def shipped_weights() -> Weights:
    weights: Weights = json.loads((DATA / "weights.json").read_bytes())
    return weights


def _words_of(names: list[str]) -> tuple[list[str], Column, Column]:
    """The distinct plain words, those of all names end to end as rows of them, and how many each name has."""
    text = "\n".join(names).replace("-", " ").replace(" of ", " ").replace("\n", " \n ")
    written = [*text.split(" "), "\n"]
    vocabulary = {"\n": -1}
    rows = {
        word: vocabulary.setdefault(plain_word(word), len(vocabulary) - 1) for word in dict.fromkeys(written)
    }
    words = np.fromiter(map(rows.__getitem__, written), np.intp, len(written))
    return list(vocabulary)[1:], words[words >= 0], np.diff(np.flatnonzero(words < 0), prepend=-1) - 1


def _specificity(words: list[str], occurrences: Column, capitals: Column, tokens: int) -> Column:
    """A word is specific to the domain if it is close in meaning to the corpus's salient words, more frequent
    than in general English, and of the kind that ontology labels are made of.
    """
    known, frequencies = lexicon(), occurrences + 1
    rows = known.rows(words)
    label_odds = known.label_odds[rows].astype(float).mean(axis=1)
    keyness = np.log(frequencies / tokens) - np.maximum(
        known.frequencies[rows], known.formal_frequencies[rows]
    )
    salience = np.maximum(keyness - 2, 0) * np.log(frequencies) ** 3 * np.exp(1.5 * label_odds)
    salience *= 1 - capitals / frequencies

    topic = np.full(len(words), _UNKNOWN_TOPIC)
    has_vector = known.vectors[rows].any(axis=1)
    if occurrences[has_vector].any():
        vectors = known.vectors[rows[has_vector]].astype(float)
        topic[has_vector] = _topicality(unit(vectors), salience[has_vector], occurrences[has_vector] > 0)
    total: Column = topic + 0.35 * np.clip(keyness, 0, 6) + 0.7 * label_odds
    return total


def _topicality(vectors: Column, salience: Column, in_use: NDArray[np.bool_]) -> Column:
    """Closeness to the salient words as a whole, and to the nearest few, in standard deviations."""

    def standardised(values: Column) -> Column:
        scaled: Column = (values - values[in_use].mean()) / (values[in_use].std() + 1e-9)
        return scaled

    vectors = unit(vectors - vectors[in_use].mean(axis=0))
    salient = largest(salience, min(_SALIENT_WORDS, int(np.count_nonzero(salience)) or 1))
    cosines = np.minimum(vectors @ vectors[salient].T, _SAME_WORD)
    to_nearest = np.sort(cosines, axis=1)[:, -_NEAREST_WORDS:].mean(axis=1)
    return standardised(standardised(vectors @ (salience @ vectors)) + standardised(to_nearest))
