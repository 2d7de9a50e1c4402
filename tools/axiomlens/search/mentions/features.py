"""What tells the mention of a concept from other words that look like its name."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from axiomlens.language.encoders import unit
from axiomlens.owl.names.words import fold
from axiomlens.ranking.features import Feature
from axiomlens.ranking.ragged import Floats, Ints
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.lexicon import NameKind
from axiomlens.search.concepts.spans import Fidelity, Words, fidelity_of
from axiomlens.search.concepts.tokens import STOP
from axiomlens.search.mentions.candidates import MentionCandidates, is_omitted

_CONTEXT = 12  # Words on each side.
_COSINES = ("run", "around", "text", "before", "after", "parents", "field", "around_field", "around_form")
_JOINING = ("_and", "_or")
_ARTICLES = ("_the", "_a", "_of", "_in")


def mention_features(index: Index, words: Words, found: MentionCandidates) -> Iterator[Feature]:
    graph, lexicon, _ = index
    concepts, kinds, sizes = lexicon.concept[found.name], lexicon.kind[found.name], found.end - found.start
    spelling = dict(_spelling(index, words, found))
    yield from spelling.items()
    is_plain = (found.gap_size == 0) & (found.swap == 0) & ~found.is_shortened
    is_exact = is_plain & (spelling["spelling.inflected"] | found.is_abbreviated)
    stems, name = np.array([*words.stems, ""]), lexicon.words.take(found.name)
    is_stop, is_joining = np.char.startswith(stems, STOP), np.isin(stems, _JOINING)
    last = lexicon.weight[name.values[name.bounds[1:] - 1]]
    yield "run.plain", is_plain
    yield "run.abbreviated", found.is_abbreviated
    yield "run.shortened", found.is_shortened
    yield "run.claim", found.claim
    yield from _omissions(index, words, found)
    yield "run.swap", found.swap
    yield "run.gap", found.gap_size
    yield "run.joined", _count(is_joining, found.start, found.end) > 0
    # "mitral and aortic valves" has "mitral valve" if the words after "and" are a name too.
    width = len(stems)
    is_name = np.isin(found.gap_start * width + found.end, (found.start * width + found.end)[is_exact])
    yield "run.conjunct", (found.gap_size > 0) & is_joining[found.gap_start - 1] & is_name
    yield "run.extra_words", (sizes - found.gap_size - lexicon.wording.sizes_of(found.name)).clip(-2, 3)
    yield "run.stop_words", _count(is_stop, found.start, found.end).clip(max=3)
    yield "run.after_article", np.isin(stems, _ARTICLES)[found.start - 1]
    yield "run.after_stop_word", is_stop[found.start - 1]
    yield "run.before_stop_word", is_stop[found.end]
    yield "name.label", kinds == NameKind.LABEL
    yield "name.loose", kinds == NameKind.LOOSE
    yield "name.words", name.sizes.clip(max=4)
    yield "name.rarest", name.max(lexicon.weight[name.values])
    yield "name.last", last
    yield "name.in_label", _shared_with_label(index, found.name)
    yield "concept.names", np.log(lexicon.names.sizes_of(concepts).clip(max=20))
    yield "concept.children", np.log1p(graph.children.sizes_of(concepts).clip(max=20))
    yield "concept.is_top", graph.parents.take(concepts).then(graph.parents).sizes == 0

    # A name counts for more where the text has surer uses of the concept, or of its neighbours.
    is_sure = is_exact & (kinds < NameKind.LOOSE)
    uses = np.bincount(concepts[is_sure], minlength=len(graph.entities))
    labelled = np.bincount(concepts[is_sure & (kinds == NameKind.LABEL)], minlength=len(uses))
    yield "text.uses", np.log1p((uses[concepts] - is_sure).clip(max=8))
    _, form, repeats = np.unique(found.name * 16 + found.omitted, return_inverse=True, return_counts=True)
    yield "text.repeats", np.log(repeats[form].clip(max=30))
    yield "text.length", np.log(min(len(words.stems), 3000))
    yield "ontology.synonyms", np.log(len(lexicon.texts) / len(lexicon.labels))
    yield "text.label", labelled[concepts] > 0
    for relation, links in {
        "parents": graph.parents,
        "children": graph.children,
        "fillers": graph.fillers,
    }.items():
        neighbours = links.take(concepts, 20)
        yield f"text.{relation}", neighbours.max(uses[neighbours.values] > 0)

    yield from _meaning(index, words, found)
    merit = 2 * is_exact + is_plain + spelling["spelling.letters"] - kinds / 3
    yield from _rivals(found, concepts, merit, is_exact, is_plain)


def _omissions(index: Index, words: Words, found: MentionCandidates) -> Iterator[Feature]:
    """A name loses little with words that are common in the ontology, or that the text has elsewhere."""
    name, width = index.lexicon.words.take(found.name), len(words.stems) + 1
    is_lost, weights = is_omitted(name, found.omitted), index.lexicon.weight[name.values]
    places = np.append(np.sort(words.numbers * width + np.arange(width - 1)), np.iinfo(np.intp).max)
    at = name.values * width + found.start[name.owners]

    def uses(reach: int) -> Ints:
        first, last = (at - reach).clip(name.values * width), (at + reach).clip(max=(name.values + 1) * width)
        return np.searchsorted(places, last) - np.searchsorted(places, first)

    yield "omitted.first", found.omitted & 1
    yield "omitted.last", found.omitted >> (name.sizes - 1).clip(max=8)
    yield "omitted.words", name.sum(is_lost)
    yield "omitted.weight", name.max(weights * is_lost)
    yield "omitted.kept_weight", name.max(weights * ~is_lost)
    yield "omitted.not_near", name.max(is_lost & (uses(_CONTEXT) == 0))
    yield "omitted.not_in_text", name.max(is_lost / (1 + uses(width)))


def _spelling(index: Index, words: Words, found: MentionCandidates) -> Iterator[tuple[str, NDArray[Any]]]:
    text, lexicon = words.text, index.lexicon
    runs = list(zip(found.start.tolist(), found.end.tolist(), found.name.tolist(), strict=True))
    written = [words.written(start, end) for start, end, _ in runs]
    names = [lexicon.texts[run[2]] for run in runs]
    is_stemmed = _count(lexicon.codes[words.numbers], found.start, found.end) == _name_codes(
        index, found.name
    )
    pairs = {(each, run[2]): run for each, run, same in zip(written, runs, is_stemmed, strict=True) if same}
    fidelities = {pair: fidelity_of(words, *run, lexicon) for pair, run in pairs.items()}
    fidelity = np.array(
        [fidelities.get((each, run[2])) or 0 for each, run in zip(written, runs, strict=True)]
    )
    before, after = (
        np.array([text[at : at + 1] for at in places])
        for places in np.array(words.spans)[[found.start, found.end - 1], [[0], [1]]] - [[1], [0]]
    )
    yield "spelling.stemmed", is_stemmed
    yield "spelling.in_order", fidelity >= Fidelity.DERIVED
    yield "spelling.inflected", fidelity >= Fidelity.INFLECTED
    yield "spelling.verbatim", fidelity >= Fidelity.VERBATIM
    yield "spelling.letters", process.cpdist(written, names, scorer=fuzz.ratio, processor=fold) / 100
    lengths = np.array([*map(len, written)])
    yield "spelling.length", np.log(lengths.clip(max=20))
    yield "spelling.longer", (lengths - [*map(len, names)]).clip(-4, 4)
    yield (
        "spelling.adjective",
        np.array([each.endswith(("al", "ic", "ar", "ous", "ary")) for each in written]),
    )
    yield "spelling.verb", np.array([each.endswith(("ed", "ing", "ly")) for each in written])
    for feature, marks in {"comma": ",", "opens": "(", "closes": ")", "line": "\n"}.items():
        extra = [each.count(marks) > name.count(marks) for each, name in zip(written, names, strict=True)]
        yield f"spelling.{feature}", np.array(extra)
    capitals = [np.array([each[1:2].isupper() for each in texts]) for texts in (written, names)]
    yield "spelling.capitals", capitals[0]
    yield "spelling.other_case", capitals[0] != capitals[1]
    yield "spelling.hyphen_before", before == "-"
    yield "spelling.hyphen_after", after == "-"
    yield "spelling.ends_clause", np.isin(after, list(".,;:)"))


def _name_codes(index: Index, names: Ints) -> NDArray[np.uint64]:
    wording = index.lexicon.wording.take(names)
    return wording.sum(index.lexicon.codes[wording.values])


def _shared_with_label(index: Index, names: Ints) -> Floats:
    """The share of each name's words that its concept's label has."""
    lexicon, size = index.lexicon, len(index.lexicon.stems)
    own, label = lexicon.words.take(names), lexicon.words.take(lexicon.concept[names])
    return own.mean(np.isin(own.owners * size + own.values, label.owners * size + label.values))


def _meaning(index: Index, words: Words, found: MentionCandidates) -> Iterator[Feature]:
    """The cosines of the concept to the run, to the words around it and to the text. Without vectors, they are 0."""
    _, lexicon, meanings = index
    yield "cosine.known", meanings is not None
    if not meanings:
        yield from ((f"cosine.{name}", 0) for name in _COSINES)
        return
    written = [words.text[start:end].lower() for start, end in words.spans]
    spellings, each = np.unique(written, return_inverse=True)
    is_content = [not stem.startswith(STOP) for stem in words.stems]
    weights = np.where(words.numbers >= 0, lexicon.weight[words.numbers], 0.5) * is_content
    vectors = meanings.encoder.encode_words(spellings.tolist())[each] * weights[:, None].astype(np.float32)
    sums = np.vstack([np.zeros_like(vectors[:1]), vectors.cumsum(axis=0)])
    concepts, run = meanings.concepts[lexicon.concept[found.name]], sums[found.end] - sums[found.start]
    around = (
        sums[(found.end + _CONTEXT).clip(max=len(vectors))] - sums[(found.start - _CONTEXT).clip(0)] - run
    )
    yield "cosine.run", np.vecdot(concepts, unit(run))
    yield "cosine.around", np.vecdot(concepts, unit(around))
    yield "cosine.text", concepts @ unit(sums[-1])
    yield "cosine.before", np.vecdot(concepts, unit(sums[found.start] - sums[(found.start - 2).clip(0)]))
    yield (
        "cosine.after",
        np.vecdot(concepts, unit(sums[(found.end + 2).clip(max=len(vectors))] - sums[found.end])),
    )
    named, place = np.unique(lexicon.concept[found.name], return_inverse=True)
    parents = index.graph.parents.take(named, 2).then(index.graph.parents, 2)
    yield "cosine.parents", np.vecdot(unit(parents.sum(meanings.concepts[parents.values]))[place], unit(run))
    field = unit(meanings.concepts[:: len(meanings.concepts) // 2000 + 1].sum(axis=0))
    yield "cosine.field", unit(run) @ field
    yield "cosine.around_field", unit(around) @ field
    _, form = np.unique(found.name * 16 + found.omitted, return_inverse=True)
    yield (
        "cosine.around_form",
        (np.bincount(form, np.vecdot(concepts, unit(around))) / np.bincount(form))[form],
    )


def _rivals(
    found: MentionCandidates, concepts: Ints, merit: Floats, *levels: NDArray[np.bool_]
) -> Iterator[Feature]:
    """Other concepts for the same run, and runs that hold this one or lie inside it."""
    width = found.end.max() + 1
    _, run = np.unique(found.start * width + found.end, return_inverse=True)
    best = np.full(len(run), -np.inf)
    np.maximum.at(best, run, merit)
    near_best = np.unique((run * (concepts.max() + 1) + concepts)[merit > best[run] - 0.2]) // (
        concepts.max() + 1
    )
    yield "rivals.behind", (best[run] - merit).clip(max=2)
    yield "rivals.count", np.log(np.bincount(near_best)[run])
    for name, level in zip(("exact", "plain", "any"), (*levels, ~found.is_shortened), strict=True):
        reach = np.zeros(width + 1, np.intp)  # The furthest end of such a run that starts at each place.
        np.maximum.at(reach, found.start[level] + 1, found.end[level])
        earlier = np.maximum.accumulate(reach)[found.start]
        yield f"rivals.inside_{name}", (earlier >= found.end) | (reach[found.start + 1] > found.end)
        yield f"rivals.crosses_{name}", (earlier > found.start) & (earlier < found.end)


def _count(each: NDArray[Any], start: Ints, end: Ints) -> Ints:
    """The sum of `each` over every run."""
    sums = np.cumsum(each)
    totals: Ints = sums[end - 1] - sums[start] + each[start]
    return totals
