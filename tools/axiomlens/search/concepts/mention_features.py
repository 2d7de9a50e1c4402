"""What tells a concept's name from an ordinary word that is spelt the same."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.lexicon import Kind
from axiomlens.search.concepts.mentions import Fidelity
from axiomlens.search.concepts.name_features import Feature
from axiomlens.search.concepts.query import Query


def mention_features(index: Index, query: Query) -> Iterator[Feature]:
    graph, lexicon, meanings = index
    mentions = query.mentions
    starts, ends, concepts, names, fidelity, nested = np.array(mentions, np.intp).reshape(-1, 6).T
    written = [query.words.written(mention.start, mention.end) for mention in mentions]
    texts = [lexicon.texts[name] for name in names]
    kinds = lexicon.kind[names]
    merit = fidelity.clip(max=Fidelity.INFLECTED) * 2 - kinds
    spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
    rivals, best = Counter(spans), dict[tuple[int, int], int]()
    for span, each in zip(spans, merit.tolist(), strict=True):
        best[span] = max(best.get(span, each), each)

    for kind in Kind:
        yield f"name.{kind.name.lower()}", kinds == kind
    for level in Fidelity:
        yield f"spelling.{level.name.lower()}", fidelity == level
    yield "spelling.acronym", np.array([text.isupper() for text in texts])
    yield "spelling.capitals", np.array([text.isupper() for text in written])
    yield "spelling.same_case", np.array([a[1:3] == b[1:3] for a, b in zip(written, texts, strict=True)])
    yield (
        "spelling.longer",
        np.array([len(a) - len(b) for a, b in zip(written, texts, strict=True)]).clip(-4, 4),
    )
    yield "span.letters", np.log([len(text) for text in written]).clip(max=3)
    yield "span.words", (query.before[ends] - query.before[starts]).clip(max=3)
    yield "span.nested", nested
    yield "span.rivals", np.log([rivals[span] for span in spans])
    yield "span.outdone", np.array([best[span] for span in spans]) > merit
    yield "concept.class", graph.is_class[concepts]
    if meanings and query.vectors is not None:
        yield "cosine.known", np.ones(1)
        yield "cosine.text", meanings.centred(meanings.of(concepts)) @ meanings.centred(query.vectors[0])
