"""Ranking a long list of texts. The work is mostly in Python, so further cores take further processes."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from axiomlens.language.encoders import Vectors
from axiomlens.language.encoders.tuned import TunedEncoder
from axiomlens.runtime.executor import cores, spread
from axiomlens.runtime.lazy import picklable_copy
from axiomlens.runtime.processes import ProcessPool
from axiomlens.runtime.progress import report
from axiomlens.search.concepts.index import Index, WordVectors, word_encoder
from axiomlens.search.concepts.names_first import Asked, rank_names_first
from axiomlens.search.concepts.ranker import Ranked, RankerModel

_BATCH = 64
_TEXTS_PER_WORKER = 1000  # Fewer would not repay its start.
_WORKERS_BYTES = 1.5e9  # What all the workers may take together.
_WORKER_BYTES, _CONCEPT_BYTES = 250e6, 3000  # What one takes, roughly, and what its copy of the index adds.

_held: tuple[Index, RankerModel]  # In a worker.


def rank_in_bulk(
    index: Index, model: RankerModel, texts: Iterator[Asked], count: int, encode: bool
) -> Iterator[Ranked]:
    """`rank_names_first` for `count` texts, in their order. They never go to a cluster."""
    batches = _batches(texts, count)
    fitting = int(_WORKERS_BYTES / (_WORKER_BYTES + _CONCEPT_BYTES * len(index.lexicon.labels)))
    workers, meanings = min(cores(), count // _TEXTS_PER_WORKER, fitting), index.meanings
    # Another encoder may be far too large to load in each worker.
    if workers < 2 or not meanings or not isinstance(meanings.encoder, TunedEncoder):
        return chain.from_iterable(_rank(index, model, encode, batch) for batch in batches)
    plain = Index(index.graph.links_only(), picklable_copy(index.lexicon), None)
    pool = ProcessPool(workers, setup=partial(_hold, plain, meanings.words, meanings.concepts, model))
    return chain.from_iterable(spread(partial(_rank_held, encode), batches, pool=pool))


def _batches(texts: Iterator[Asked], count: int) -> Iterator[list[Asked]]:
    for start in range(0, count, _BATCH):
        report("matching", start, count)
        yield list(islice(texts, _BATCH))


def _hold(index: Index, words: Vectors, concepts: Vectors, model: RankerModel) -> None:
    global _held
    _held = index._replace(meanings=WordVectors(word_encoder(model.update), words, concepts)), model


def _rank_held(encode: bool, batch: list[Asked]) -> list[Ranked]:
    return _rank(*_held, encode, batch)


def _rank(index: Index, model: RankerModel, encode: bool, batch: list[Asked]) -> list[Ranked]:
    return [ranked for _, ranked in rank_names_first(index, model, batch, encode)]
