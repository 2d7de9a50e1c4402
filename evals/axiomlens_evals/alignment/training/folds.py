"""The model for scoring an ontology is one that has never seen it, in any release."""

import io
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.encoders import get_encoder
from axiomlens.owl.files import digest_of
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.files import write_atomically
from axiomlens.runtime.folders import cache_folder
from axiomlens.search import text
from axiomlens.search.concepts.network import WEIGHTS
from axiomlens_evals.alignment.training.lessons import SOURCES, Lessons, lessons_from

_NAMESPACES = {
    "envo": "/ENVO_", "doid": "/DOID_", "uberon": "/UBERON_", "cl": "/CL_", "go": "/GO_", "sweet": "sweetontology.net",
    "pizza": "pizza.owl", "wine": "owl-guide", "dcat": "/ns/dcat",
}  # fmt: skip
_AFTER_FEATURES = {
    "arrangement.py",
    "claims.py",
    "forest.py",
    "network.py",
    "preference.py",
    "priors.py",
    "ranking.py",
    "reading.py",
    "reasons.py",
}


def model_for(ontology: Ontology, data: Path) -> Path:
    """The shipped weights, unless they were trained on this ontology. A model without it is trained once."""
    counts = Counter(
        source
        for cls in ontology.classes
        for source, namespace in _NAMESPACES.items()
        if namespace in cls.iri
    )
    source, count = [*counts.most_common(1), ("", 0)][0]
    if 4 * count <= len(ontology.classes):
        return WEIGHTS
    recipe = _stamp(*map(Path(__file__).with_name, ("fitting.py", "boosting.py")))
    path = _folder() / f"{recipe}-without-{source}.npz"
    if not path.exists():
        train(data, path, unseen=(source,))
    return path


def train(data: Path, path: Path, unseen: tuple[str, ...] = (), without: tuple[str, ...] = ()) -> None:
    from axiomlens_evals.alignment.training.fitting import fit

    _save(path, fit(all_lessons(data), unseen, without))


def all_lessons(data: Path) -> dict[str, Lessons]:
    lessons = {}
    for source in SOURCES:
        path = _folder() / f"{source}.npz"
        if not path.exists():
            _save(path, lessons_from(data, source))
        with np.load(path, allow_pickle=False) as arrays:
            lessons[source] = dict(arrays)
    return lessons


def _folder() -> Path:
    """Named after the code that the features come from, so that a change to it makes them anew."""
    code = [path for path in sorted(WEIGHTS.parent.glob("*.py")) if path.name not in _AFTER_FEATURES]
    code += [Path(text.__file__), *map(Path(__file__).with_name, ("exercises.py", "lessons.py"))]
    return cache_folder("ranker", f"{get_encoder().identity}-{_stamp(*code)}")


def _stamp(*files: Path) -> str:
    return digest_of(files)[:12]


def _save(path: Path, arrays: dict[str, NDArray[Any]]) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    write_atomically(path, buffer.getvalue())
