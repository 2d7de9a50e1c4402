"""What the ranker's networks are told about a query and each candidate concept, short of encoding either."""

from collections.abc import Iterator

import numpy as np
from rapidfuzz import fuzz, process, utils
from rapidfuzz.distance import JaroWinkler, LCSseq

from axiomlens.language.encoders import unit
from axiomlens.ranking.features import Feature, Features
from axiomlens.ranking.ragged import Floats, Ints, Ragged
from axiomlens.search.concepts.index import Index, text_weights
from axiomlens.search.concepts.lexicon import NameKind
from axiomlens.search.concepts.query import Query
from axiomlens.search.concepts.shortlist import Shortlist
from axiomlens.search.concepts.spans import ExactMention, Fidelity
from axiomlens.search.text import STOP_WORDS

_SENSES = ("same", "akin", "like")  # One stem; spelt alike or equivalent; near as vectors.
_NEGATIONS = ("no", "not", "non", "without", "absent", "absenc", "lack", "loss", "negat", "unabl")
_MOST_NAMES = 48
_MENTION = ("outer", "share", "opens", "early", "faithful", "label", "loose", "relative", "defined")
_RELATIVE = frozenset({"_that", "_which", "_whose", "_who", "_where", "_in", "_with", "_of"})
_COPULA = frozenset({"_is", "_are", "refer", "mean"})


class Comparison:
    """A query beside the names, definitions and neighbours' labels of its shortlist, word by word."""

    def __init__(self, index: Index, query: Query, shortlist: Shortlist) -> None:
        graph, lexicon, meanings = self.index = index
        self.query, self.concepts = query, shortlist.concepts
        self.names = lexicon.names.take(self.concepts, _MOST_NAMES)
        parents = graph.parents.take(self.concepts, 4)
        self._related = {
            "parents": parents,
            "grandparents": parents.then(graph.parents, 2),
            "fillers": graph.fillers.take(self.concepts, 6),
            "children": graph.children.take(self.concepts, 4),
        }
        self._words = lexicon.words.take(self.names.values, 24)
        self._fields = {relation: each.then(lexicon.words, 8) for relation, each in self._related.items()}
        self._fields["definition"] = lexicon.defining.take(self.concepts, 32)

        is_used = np.zeros(len(lexicon.stems), bool)
        for field in (self._words, *self._fields.values()):
            is_used[field.values] = True
        self._stems = np.flatnonzero(is_used)
        self._row = np.empty(len(is_used), np.intp)  # Of each of those stems.
        self._row[self._stems] = np.arange(len(self._stems))
        self._matches = self._word_matches()
        self._found = self._matches.max(axis=2, initial=0)
        # How far the query calls each stem to mind, even where it has no such word.
        self._evoked = meanings.words[self._stems] @ query.reading if meanings else self._found[0] * 0
        self._shares = query.weights / (query.weights.sum() + 1e-6)
        self.merits: Floats  # How well each of `names` matches. `_name_features` sets this and the next.
        self.best_names: Ints  # For each concept.
        self.table = Features.of(self._features(shortlist), len(self.concepts))

    def _word_matches(self) -> Floats:
        """Senses by the candidates' stems by the query's terms, each from 0 to 1."""
        (_, lexicon, meanings), query, stems = self.index, self.query, self._stems
        same = stems[:, None] == query.terms
        spellings = list(map(lexicon.stems.spellings.__getitem__, stems.tolist()))
        spelt = process.cdist(query.spellings, spellings, scorer=JaroWinkler.similarity, score_cutoff=0.8).T
        akin = np.maximum(np.maximum(same, spelt * 4.5 - 3.6), lexicon.equivalents.table(stems, query.terms))
        like = np.maximum(akin, meanings.words[stems] @ query.term_vectors.T) if meanings else akin
        return np.stack([same, akin, like], dtype=np.float32)

    def _features(self, shortlist: Shortlist) -> Iterator[Feature]:
        yield "shortlist.score", shortlist.scores
        yield "shortlist.cosine", shortlist.cosines
        explained = self._words.max(self._matches[:, self._row[self._words.values]], 1)
        yield from self._name_features(explained)
        yield from self._field_features(self.names.max(explained, 1))
        yield from self._mention_features()
        yield from _concept_features(self.index, self.concepts, self._related["parents"])
        yield from _query_features(self.index, self.query)

    def _name_features(self, explained: Floats) -> Iterator[Feature]:
        """How the label matches the query, and the same for the name that matches best."""
        lexicon, query, names, words = self.index.lexicon, self.query, self.names, self._words
        rows, weights, places = self._row[words.values], lexicon.weight[words.values], words.places
        same, akin, like = found = self._found[:, rows]
        head = query.places < query.head
        in_head, in_body = (self._matches[2][:, part].max(axis=1, initial=0)[rows] for part in (head, ~head))
        noun = self._matches[2][:, np.flatnonzero(head)[-1:]].max(axis=1, initial=0)[rows]
        opposed = lexicon.contrasts.table(self._stems, query.terms).max(axis=1, initial=0)[rows]
        # A word that the parents' labels lack is what sets a concept apart from its siblings.
        inherited, parents = np.zeros((len(self.concepts), len(self._stems)), bool), self._fields["parents"]
        inherited[parents.owners, self._row[parents.values]] = True
        own = weights * ~inherited[names.owners[words.owners], rows]
        negations = [lexicon.stems[stem] for stem in _NEGATIONS if stem in lexicon.stems]
        texts = list(map(lexicon.texts.__getitem__, names.values.tolist()))
        letters = process.cdist([query.plain], texts, scorer=fuzz.ratio, processor=utils.default_process)[0]

        by_name = {"letters": letters / 100, "length": np.log1p(words.sizes)}
        for quantity, values in {
            "cover": words.mean(found, weights),
            "own": words.mean(found, own + 0.01),
            "missing": np.log1p(words.sum(weights * (1 - found).clip(0), 1)),
            "explains": explained @ self._shares,
            "unexplained": ((1 - explained) * query.weights).max(axis=2, initial=0),
        }.items():
            by_name |= {f"{quantity}.{sense}": each for sense, each in zip(_SENSES, values, strict=True)}
        peaks = {
            "worst": weights * (1 - like),
            "rarest": weights * same,
            "unevoked": weights * (1 - same) * (1 - self._evoked[rows]),
            "evoked": (1 - same) * self._evoked[rows],
            "first": like * (places == 0),
            "last": like * (places == words.sizes[words.owners] - 1),
            "noun": noun,
            "number": lexicon.is_number[words.values] * (1 - same),
            "opposed": opposed * (1 - akin),
            "negated": (words.values[:, None] == negations).any(axis=1),
        }
        by_name |= zip(peaks, words.max(np.array([*peaks.values()], np.float32), 1), strict=True)
        by_name |= zip(("head", "body"), words.mean(np.array([in_head, in_body]), weights), strict=True)
        by_name["adjacent"] = _adjacent(query, words, len(lexicon.stems))
        by_name["loose"] = lexicon.kind[names.values] >= NameKind.LOOSE

        by_name["sum"], by_name["reading"] = self._cosines(words)
        by_name["initials"], by_name["spells"] = self._abbreviated(texts)

        self.merits = by_name["cover.like"] + 2 * by_name["explains.like"] + by_name["letters"] / 4
        self.merits += by_name["reading"] + by_name["initials"]
        labels = names.bounds[:-1]
        best = np.lexsort((-self.merits, names.owners))[labels]
        self.best_names = names.values[best]
        table = np.array([*by_name.values()], np.float32)
        for which, chosen in (("label", labels), ("name", best)):
            yield from zip((f"{which}.{feature}" for feature in by_name), table[:, chosen], strict=True)
        yield "name.is_label", best == labels
        yield "names.reading", names.max(by_name["reading"])
        yield "names.mean.reading", names.mean(by_name["reading"])
        yield "names.mean.cover", names.mean(by_name["cover.like"])
        yield "names.mean.explains", names.mean(by_name["explains.like"])

    def _cosines(self, texts: Ragged) -> Floats:
        """Of each text's sum of word vectors: to the query's sum, and to the encoder's reading of the query."""
        _, lexicon, meanings = self.index
        if not meanings:
            return np.zeros((2, len(texts.sizes)), np.float32)
        sums = unit(text_weights(lexicon, texts) @ meanings.words)
        cosines: Floats = np.array([self.query.vector, self.query.reading]) @ sums.T
        return cosines

    def _abbreviated(self, names: list[str]) -> Floats:
        """How like an acronym in the query each name's initials are, and whether the name has its letters in order."""
        found = np.zeros((2, len(names)), np.float32)
        for acronym in self.query.acronyms[:2] if not self.query.is_description else ():
            words = [utils.default_process(name).split() for name in names]
            initials = ["".join(word[0] for word in each if word not in STOP_WORDS) for each in words]
            alike = process.cdist([acronym], initials, scorer=LCSseq.normalized_similarity)[0]
            held = process.cdist([acronym], names, scorer=LCSseq.similarity, processor=str.lower)[0]
            opens = np.array([acronym[0] in each for each in initials])
            found = np.maximum(found, [alike, opens & (held == len(acronym))], dtype=np.float32)
        return found

    def _field_features(self, by_names: Floats) -> Iterator[Feature]:
        """How much of the query each field explains, what it adds to the names, and how much of it the query has."""
        query, weight, known = self.query, self.index.lexicon.weight, by_names[1:]
        early = self._shares / (1 + query.before[query.places])
        early /= early.sum() + 1e-6
        tables = {"names.explains": by_names[1:] @ self._shares, "names.early": by_names[1:] @ early}
        for name, field in self._fields.items():
            rows = self._row[field.values]
            explained = field.max(self._matches[1:, rows], 1)
            tables[f"{name}.explains"], tables[f"{name}.early"] = explained @ self._shares, explained @ early
            tables[f"{name}.adds"] = (explained - by_names[1:]).clip(0) @ self._shares
            tables[f"{name}.cover"] = field.mean(self._found[1:, rows], weight[field.values])
            yield f"{name}.evoked", field.mean(self._evoked[rows], weight[field.values])
            known = known if name == "children" else np.maximum(known, explained)
        yield from zip(
            ("definition.sum", "definition.reading"), self._cosines(self._fields["definition"]), strict=True
        )
        # A term that few candidates match tells more than one that they all do.
        telling = query.weights * (known[1].max(axis=0) - known[1].mean(axis=0))
        telling /= telling.sum() + 1e-3
        tables |= {"all.explains": known @ self._shares, "all.telling": known @ telling}
        tables |= {"names.telling": by_names[1:] @ telling}
        tables["all.overlooked"] = ((known.max(axis=1)[:, None] - known) * query.weights).max(
            axis=2, initial=0
        )
        for name, table in tables.items():
            yield from zip((f"{name}.{sense}" for sense in _SENSES[1:]), table, strict=True)

    def _mention_features(self) -> Iterator[Feature]:
        """Where the query names the concept or its neighbours. A description tends to name the parent first."""
        rows: dict[int, list[float]] = {}
        for mention in self.query.mentions:
            row = _mention_row(self.query, mention, self.index.lexicon.kind[mention.name])
            rows[mention.concept] = max(rows.get(mention.concept, row), row)
        mentioned = np.array([*sorted(rows), len(self.index.lexicon.labels)])
        table = np.array(
            [rows.get(concept, [0] * len(_MENTION)) for concept in mentioned.tolist()], np.float32
        ).T

        def of(concepts: Ints) -> Floats:
            places = np.searchsorted(mentioned, concepts)
            return table[:, np.where(mentioned[places] == concepts, places, -1)]

        yield from zip((f"mention.{name}" for name in _MENTION), of(self.concepts), strict=True)
        for relation, each in {**self._related, "query": None}.items():
            strongest = each.max(of(each.values)[:3], 1) if each else table[:3].max(axis=1)
            yield from zip((f"mention.{relation}.{name}" for name in _MENTION[:3]), strongest, strict=True)


def _mention_row(query: Query, mention: ExactMention, kind: int) -> list[float]:
    """A value for each of `_MENTION`."""
    words, outer, before = query.words, not mention.nested, query.before[mention.start]
    following = words.stems[mention.end] if mention.end < len(words.stems) else ""
    rest = words.text[words.spans[mention.end - 1][1] :].lstrip()
    return [
        outer,
        query.share(mention.start, mention.end),
        outer and before == 0,
        1 / (1 + before / 3),
        mention.fidelity / Fidelity.VERBATIM,
        kind == NameKind.LABEL,
        kind >= NameKind.LOOSE,
        following in _RELATIVE,
        following in _COPULA or rest.startswith((":", "- ", "–", "—", "=")),
    ]


def _adjacent(query: Query, names: Ragged, size: int) -> Floats:
    """The share of each name's neighbouring words that are neighbours in the query too."""
    text = query.words.numbers[query.content]
    asked = np.sort(np.append((text[:-1] + 1) * (size + 1) + text[1:] + 1, (size + 1) ** 2))
    pairs = (np.roll(names.values, 1) + 1) * (size + 1) + names.values + 1
    is_asked = (asked[np.searchsorted(asked, pairs)] == pairs) & (names.places > 0)
    shares: Floats = names.sum(is_asked) / np.maximum(names.sizes - 1, 1)
    return shares


def _concept_features(index: Index, concepts: Ints, parents: Ragged) -> Iterator[Feature]:
    """What tells a well-known concept from an obscure one."""
    graph, lexicon, _ = index
    for name, sizes in {
        "names": lexicon.names.sizes_of(concepts),
        "definition": lexicon.defining.sizes_of(concepts) > 0,
        "children": graph.children.sizes_of(concepts),
        "holders": graph.holders.sizes_of(concepts),
        "fillers": graph.fillers.sizes_of(concepts),
        "parents": parents.sizes,
        "siblings": parents.min(graph.children.sizes_of(parents.values)),
    }.items():
        yield f"concept.{name}", np.log1p(np.minimum(sizes, 50))
    label = lexicon.words.take(concepts, 8)
    yield "concept.rarest_word", label.max(lexicon.weight[label.values])
    yield "concept.is_property", graph.is_property[concepts]


def _query_features(index: Index, query: Query) -> Iterator[Feature]:
    stems = query.words.stems
    spans = {(each.start, each.end) for each in query.mentions if not each.nested}
    longest = sorted((query.before[end] - query.before[start] for start, end in spans), reverse=True)
    yield "query.has_vectors", index.meanings is not None
    yield "query.is_description", query.is_description
    yield "query.is_read", query.is_read
    yield "query.acronym", len(query.acronyms) / max(query.length, len(query.acronyms), 1)
    yield "query.length", np.log1p(query.length)
    yield "query.in_names", query.weights[query.in_names].sum() / (query.weights.sum() + 1e-6)
    yield "query.sentences", np.log1p(query.words.text.count(". "))
    yield "query.head", query.share(0, query.head)
    yield "query.relative", not {"_that", "_which", "_whose"}.isdisjoint(stems)
    yield "query.article", stems[:1] in (["_a"], ["_any"], ["_the"])
    yield "query.negated", any(stem in _NEGATIONS for stem in stems)
    yield "query.names", np.log1p(len(longest))
    yield "query.second_name", np.log1p(sum(longest[1:2]))
    yield "query.beyond_two_names", np.log1p(max(query.length - sum(longest[:2]), 0))
