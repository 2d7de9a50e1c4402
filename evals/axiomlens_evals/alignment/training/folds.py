"""Training the ranker. The model for scoring an ontology is one that has never seen it, in any release."""

import io
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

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

_OWN_SHARE = 0.25  # An ontology is a release of a source if more of its classes than this have its IRIs.


def model_for(ontology: Ontology, data: Path) -> Path:
    """The shipped weights, unless they were trained on this ontology. A model without it is trained once."""
    counts = Counter(
        name for cls in ontology.classes for name, each in SOURCES.items() if each.namespace in cls.iri
    )
    source, count = [*counts.most_common(1), ("", 0)][0]
    if count <= _OWN_SHARE * len(ontology.classes):
        return WEIGHTS
    path = _folder() / f"model-without-{source}.npz"
    if not path.exists():
        train(data, path, unseen=(source,))
    return path


def train(data: Path, path: Path, unseen: tuple[str, ...] = (), without: tuple[str, ...] = ()) -> None:
    """It learns nothing from the sources in `unseen`, nor about their classes where other ontologies import them.

    If the encoder was fine-tuned on one of them, the model goes with the encoder as it was before.
    """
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
    arrays = fitting.fit_ranker(seen, is_kept, without) | fitting.fit_mentions(corpora, without)
    save(path, arrays | {"is_tuned": np.array(set(unseen).isdisjoint(ENCODER_SOURCES))})


def save(path: Path, arrays: dict[str, NDArray[Any]]) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    write_atomically(path, buffer.getvalue())


def _kept(name: str, build: Callable[[], dict[str, NDArray[Any]]]) -> dict[str, NDArray[Any]]:
    path = _folder() / f"{name}.npz"
    if not path.exists():
        save(path, build())
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


def _folder() -> Path:
    """Named after the encoder and the code that the features come from, so that a change makes them anew."""
    folders = (WEIGHTS.parent, WEIGHTS.parent.with_name("mentions"), Path(__file__).parent)
    code = sorted(path for folder in folders for path in folder.glob("*.py"))
    stamp = digest(b"".join(map(Path.read_bytes, [UPDATE, *code])))
    return cache_folder("ranker", f"{get_encoder().identity}-{stamp[:12]}")
