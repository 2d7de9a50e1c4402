"""What the network is told about a query and each candidate concept."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from axiomlens.ranking.ragged import Floats, Ints, Ragged, distinct
from axiomlens.search.concepts.evidence import Evidence
from axiomlens.search.concepts.lexicon import Kind
from axiomlens.search.concepts.meanings import unit
from axiomlens.search.concepts.mentions import Fidelity, Mention
from axiomlens.search.concepts.name_features import Feature, name_features
from axiomlens.search.concepts.query import Query

_RELATIVE = frozenset({"_that", "_which", "_whose", "_who", "_where", "_in", "_with", "_of"})
_COPULA = frozenset({"_is", "_are", "refer", "mean"})


class Table(NamedTuple):
    names: list[str]
    values: Floats  # A row for each candidate.

    @classmethod
    def of(cls, features: Iterator[Feature], rows: int) -> "Table":
        columns = dict(features)
        values = np.empty((rows, len(columns)), np.float32)
        for column, each in enumerate(columns.values()):
            values[:, column] = each
        return cls(list(columns), values)

    def joined(self, rows: Ints, more: Iterator[Feature]) -> "Table":
        """These rows, with more features of them."""
        other = Table.of(more, len(rows))
        return Table(self.names + other.names, np.hstack([self.values[rows], other.values]))

    def select(self, names: list[str]) -> Floats:
        """These columns, with zeros for those that need vectors when there are none."""
        places = {name: place for place, name in enumerate(self.names)}
        return np.pad(self.values, ((0, 0), (0, 1)))[:, [places.get(name, -1) for name in names]]


def concept_features(evidence: Evidence, concepts: Ints, rough: Floats) -> Iterator[Feature]:
    graph = evidence.index.graph
    parents = graph.parents.take(concepts, 8)
    grandparents = parents.then(graph.parents, 4)
    higher = grandparents.then(graph.parents, 2)
    related = {
        "parents": parents,
        "grandparents": grandparents,
        "higher": higher,
        "fillers": graph.fillers.take(concepts, 12),
        "inherited": parents.then(graph.fillers, 4),
        "children": graph.children.take(concepts, 8),
        "holders": graph.holders.take(concepts, 6),
    }
    yield "rough.score", rough
    yield "rough.behind", rough[0] - rough
    yield from name_features(evidence, concepts)
    yield from _mentioned(evidence, concepts, related)
    yield from _neighbours(evidence, concepts, related)
    yield from _cosines(evidence, concepts, related)
    yield from _definitions(evidence, concepts)
    yield from _query(evidence)


def _mentioned(evidence: Evidence, concepts: Ints, related: dict[str, Ragged]) -> Iterator[Feature]:
    """A description tends to name its subject's parent first, and its subject only before "is" or a colon."""
    query = evidence.query
    rows: dict[int, list[float]] = {}
    for mention in query.mentions:
        row = _mention_row(query, mention, evidence.index.lexicon.kind[mention.name])
        rows[mention.concept] = max(rows.get(mention.concept, row), row)
    mentioned = np.array(sorted(rows), np.intp)
    table = np.array([*(rows[concept] for concept in mentioned.tolist()), [0] * len(_MENTION)], np.float32)

    def of(some: Ints) -> Floats:
        places = np.searchsorted(mentioned, some)
        return table[np.where(np.append(mentioned, -1)[places] == some, places, -1)]

    yield from zip((f"mention.{name}" for name in _MENTION), of(concepts).T, strict=True)
    for relation, neighbours in related.items():
        each = of(neighbours.values)
        strongest = neighbours.max(each)
        for name in ("outer", "opens", "share"):
            yield f"mention.{relation}.{name}", strongest[:, _MENTION.index(name)]
        if relation in ("parents", "fillers"):
            yield f"mention.{relation}.mean", neighbours.mean(each[:, 0])
            yield f"mention.{relation}.nested", strongest[:, _MENTION.index("any")]
    yield "mention.query.opens", table[:, _MENTION.index("opens")].max()
    yield "mention.query.share", table[:, _MENTION.index("share")].max()


_MENTION = (
    "outer",
    "share",
    "early",
    "opens",
    "any",
    "label",
    "loose",
    "faithful",
    "relative",
    "copula",
    "colon",
    "article",
)


def _mention_row(query: Query, mention: Mention, kind: int) -> list[float]:
    words, outer = query.words, not mention.nested
    before = query.before[mention.start]
    following = words.stems[mention.end] if mention.end < len(words.stems) else ""
    rest = words.text[words.spans[mention.end - 1][1] :].lstrip()
    return [
        outer,
        (query.before[mention.end] - before) / max(query.before[-1], 1),
        1 / (1 + before / 3),
        outer and before == 0,
        True,
        kind == Kind.LABEL,
        kind >= Kind.LOOSE,
        mention.fidelity / Fidelity.VERBATIM,
        following in _RELATIVE,
        following in _COPULA,
        rest.startswith((":", "- ", "–", "—", "=")),
        mention.start > 0 and words.stems[mention.start - 1] in ("_a", "_any"),
    ]


def _neighbours(evidence: Evidence, concepts: Ints, related: dict[str, Ragged]) -> Iterator[Feature]:
    graph = evidence.index.graph
    own = known = evidence.named[concepts]
    yield "near.own.cover", evidence.cover[concepts]
    yield "near.own.explains", evidence.explained(own)
    for relation, neighbours in related.items():
        cover, around = evidence.cover[neighbours.values], evidence.around(neighbours)
        yield f"near.{relation}.count", np.log1p(neighbours.sizes)
        yield f"near.{relation}.best", neighbours.max(cover)
        yield f"near.{relation}.mean", neighbours.mean(cover)
        yield f"near.{relation}.explains", evidence.explained(around)
        yield f"near.{relation}.adds", evidence.explained(around & ~known)
        known = known | around
    yield "near.all.explains", evidence.explained(known)
    # A name is a poor match beside a longer one that the text also has.
    outdone = ((own[:, None] & ~own) == 0) & (own[:, None] != own)
    yield "near.outdone", (outdone * evidence.cover[concepts]).max(axis=1)
    parents = related["parents"]
    yield "near.parents.worst", parents.min(evidence.cover[parents.values])
    yield "near.own.adds", evidence.explained(own & ~evidence.around(parents))
    yield "kind.siblings", np.log1p(parents.min(graph.children.sizes_of(parents.values)))
    yield "kind.axioms", np.log1p(graph.occurrences.sizes_of(concepts))
    yield "kind.class", graph.is_class[concepts]
    yield "kind.property", graph.is_property[concepts]
    first = graph.occurrences.take(concepts, 1)
    yield "kind.defined", first.max(graph.role[first.values] == 0)


def _cosines(evidence: Evidence, concepts: Ints, related: dict[str, Ragged]) -> Iterator[Feature]:
    meanings, vectors = evidence.index.meanings, evidence.query.vectors
    if not meanings or vectors is None:
        return
    related = {
        relation: related[relation]
        for relation in ("parents", "grandparents", "fillers", "children", "holders")
    }
    everyone = distinct(np.concatenate([concepts, *(each.values for each in related.values())]))
    labels, asked = meanings.centred(meanings.of(everyone)), meanings.centred(vectors)
    cosines = labels @ asked.T
    own_rows = np.searchsorted(everyone, concepts)
    own = labels[own_rows]
    yield "cosine.known", np.ones(1)
    yield "cosine.whole", cosines[own_rows, 0]
    yield "cosine.opening", cosines[own_rows, 1]
    whitened = meanings.whitened(meanings.of(concepts)) @ meanings.whitened(vectors).T
    yield "cosine.whitened.whole", whitened[:, 0]
    yield "cosine.whitened.opening", whitened[:, 1]
    local = own.mean(axis=0)
    yield "cosine.local", unit(own - local) @ unit(asked[0] - local)
    yield "cosine.typical", own @ local
    context = own.copy()
    for relation, neighbours in related.items():
        rows = np.searchsorted(everyone, neighbours.values)
        yield f"cosine.{relation}.best", neighbours.max(cosines[rows, 0])
        yield f"cosine.{relation}.mean", neighbours.mean(cosines[rows, 0])
        if relation in ("parents", "fillers", "children"):
            averaging = np.zeros((len(concepts), len(everyone)), np.float32)
            averaging[neighbours.owners, rows] = 1
            mean = unit(averaging @ labels)
            alike = np.einsum("ij,ij->i", own, mean)
            context += 0.6 * mean
            yield f"cosine.{relation}.opening", neighbours.max(cosines[rows, 1])
            yield f"cosine.{relation}.alike", alike
            yield f"cosine.{relation}.beyond", unit(own - alike[:, None] * mean) @ asked[0]
            yield f"cosine.{relation}.context", unit(context) @ asked[0]


def _definitions(evidence: Evidence, concepts: Ints) -> Iterator[Feature]:
    mass = evidence.index.lexicon.definition_mass[concepts]
    defined = evidence.defined[concepts]
    yield "definition.exists", mass > 0
    yield "definition.cover", evidence.defining[concepts] / (mass + 1e-3)
    yield "definition.explains", evidence.explained(defined)
    yield "definition.adds", evidence.explained(defined & ~evidence.named[concepts])
    yield "definition.cosine", evidence.definition_cosine(concepts)


def _query(evidence: Evidence) -> Iterator[Feature]:
    query = evidence.query
    yield "query.length", np.log1p(query.before[-1:])
    yield "query.in_names", query.weights[query.in_names].sum(keepdims=True) / evidence.total
    yield "query.sentences", np.log1p([query.words.text.count(". ")])
    yield "query.head", query.before[[query.head]] / max(query.before[-1], 1)
    yield "query.relative", np.array([bool({"_that", "_which", "_whose"} & {*query.words.stems})])
    yield "query.article", np.array([query.words.stems[:1] in (["_a"], ["_any"], ["_the"])])
    spans = {(each.start, each.end) for each in query.mentions if not each.nested}
    longest = sorted((query.before[end] - query.before[start] for start, end in spans), reverse=True)
    yield "query.names", np.log1p([len(longest)])
    yield "query.second_name", np.log1p([sum(longest[1:2])])
    yield "query.beyond_two_names", np.log1p([max(query.before[-1] - sum(longest[:2]), 0)])
    yield "query.concepts", np.log10([len(evidence.cover)])
