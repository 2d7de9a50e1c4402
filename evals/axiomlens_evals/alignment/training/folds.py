"""Training the ranker. The model for scoring an ontology is one that has never seen it, in any release."""

import io
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.encoders import get_encoder
from axiomlens.language.encoders.tuned import UPDATE
from axiomlens.owl.files import digest
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.files import write_atomically
from axiomlens.runtime.folders import cache_folder
from axiomlens.search.concepts.index import word_encoder
from axiomlens.search.concepts.ranker import WEIGHTS
from axiomlens_evals.alignment.training.sources import ENCODER_SOURCES, SOURCES
from axiomlens_evals.mapping.corpora import CORPORA

_LIFE_SCIENCES = ("doid", "uberon", "go", "cl")  # They overlap, so one encoder is tuned without them all.
_MOST_TEXTS = 90_000  # That the token vectors are fitted on.
_OWN_SHARE = 0.25  # An ontology is a release of a source if more of its classes than this have its IRIs.


class ModelFiles(NamedTuple):
    weights: Path = WEIGHTS
    update: Path = UPDATE


def model_for(data: Path, *ontologies: Ontology, weights: Path | None = None) -> ModelFiles:
    """A model that has seen none of these: the shipped one if it can be. Any other is trained once.

    With `weights`, only the encoder is chosen.
    """
    unseen, update = tuple(sorted({source for each in ontologies if (source := _source_of(each))})), UPDATE
    if unseen and not weights:
        weights = _folder() / f"model-without-{'-'.join(unseen)}.npz"
        if not weights.exists():
            train(data, weights, unseen)
    if set(unseen) & set(_LIFE_SCIENCES):
        update = cache_folder("ranker") / f"encoder-{_stamp('encoder.py', 'tokens.py')}.npz"
        if not update.exists():
            tune(data, update, _LIFE_SCIENCES)
    return ModelFiles(weights or WEIGHTS, update)


def _source_of(ontology: Ontology) -> str:
    """The training source that the ontology is a release of, if any."""
    counts = Counter(
        name for cls in ontology.classes for name, each in SOURCES.items() if each.namespace in cls.iri
    )
    source, count = [*counts.most_common(1), ("", 0)][0]
    return source if count > _OWN_SHARE * len(ontology.classes) else ""


def tune(data: Path, path: Path, unseen: tuple[str, ...] = ()) -> None:
    """Fine-tune the encoder, and fit the token vectors to it."""
    from axiomlens_evals.alignment.training import encoder, tokens  # These import PyTorch.

    model = encoder.Bert()
    batches = encoder.class_batches(data, [source for source in ENCODER_SOURCES if source not in unseen])
    update = encoder.fine_tune(model, batches)
    texts = dict.fromkeys(text for batch in batches for row in batch for text in row if text)
    save(path, update | tokens.fit_tokens(model, list(texts)[:_MOST_TEXTS]), np.savez_compressed)


def train(data: Path, path: Path, unseen: tuple[str, ...] = (), without: tuple[str, ...] = ()) -> None:
    """It learns nothing from the sources in `unseen`, nor about their classes where other ontologies import them."""
    from axiomlens_evals.alignment.training import fitting, tables  # These import PyTorch.

    encoder = word_encoder()
    sources = {name: _kept(name, partial(tables.ranking_arrays, data, name, encoder)) for name in SOURCES}
    shared = {iri for name in unseen for iri in sources[name]["signature"].tolist()}
    seen = [arrays for name, arrays in sources.items() if name not in unseen]
    origins, targets = (np.concatenate([arrays[key] for arrays in seen]) for key in ("origin", "target"))
    is_kept = ~np.isin(origins, unseen) & np.array([iri not in shared for iri in targets.tolist()])
    corpora = [
        _kept(corpus, partial(tables.mention_arrays, data, corpus, encoder))
        for corpus, (ontology, _) in CORPORA.items()
        if not ontology.startswith(unseen)
    ]
    save(path, fitting.fit_ranker(seen, is_kept, without) | fitting.fit_mentions(corpora, without))


def save(path: Path, arrays: dict[str, NDArray[Any]], write: Callable[..., None] = np.savez) -> None:
    buffer = io.BytesIO()
    write(buffer, allow_pickle=False, **arrays)
    write_atomically(path, buffer.getvalue())


def _kept(name: str, build: Callable[[], dict[str, NDArray[Any]]]) -> dict[str, NDArray[Any]]:
    path = _folder() / f"{name}.npz"
    if not path.exists():
        save(path, build())
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


def _stamp(*names: str) -> str:
    return digest(b"".join(Path(__file__).with_name(name).read_bytes() for name in names))[:12]


def _folder() -> Path:
    """Named after the encoder and the code that the features come from, so that a change makes them anew."""
    folders = (WEIGHTS.parent, WEIGHTS.parent.with_name("mentions"), Path(__file__).parent)
    code = sorted(path for folder in folders for path in folder.glob("*.py"))
    stamp = digest(b"".join(map(Path.read_bytes, [UPDATE, *code])))
    return cache_folder("ranker", f"{get_encoder().identity}-{stamp[:12]}")
