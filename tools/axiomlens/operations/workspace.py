"""The ontologies that this process has loaded, kept up to date with their files and within a memory bound."""

import threading
from collections import OrderedDict
from pathlib import Path

from axiomlens.operations.locating import ontology_file
from axiomlens.owl.loading import load, reload
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime import access, context
from axiomlens.runtime.memory import collect_soon

MAX_STATEMENTS = 2_000_000  # Three times GO's. The ontology in use stays, whatever its size.
MAX_ONTOLOGIES = 256  # An edit is checked in every root that imports it, and a project can have a hundred.

# What an import resolves to depends on the served folders, so they are part of the key.
_Key = tuple[Path, tuple[Path, ...]]
_loaded: OrderedDict[_Key, Ontology] = OrderedDict()
_loading: dict[_Key, threading.Lock] = {}
_lock = threading.Lock()


def get(given: str | Path) -> Ontology:
    """The ontology as its files are now. The same object comes back until one of them changes."""
    path = ontology_file(given)
    with _loading.setdefault(_key(path), threading.Lock()):
        ontology = _loaded.get(_key(path))
        if ontology is None or ontology.is_stale():
            ontology = load(path) if ontology is None else reload(ontology)
        put(ontology)
    context.depends_on(*ontology.watches)
    return ontology


def put(ontology: Ontology) -> None:
    """Hold a snapshot, such as the one that an edit has just written, and let the least recently used go."""
    with _lock:
        if _loaded.get(_key(ontology.path), ontology) is not ontology:
            collect_soon()
        _loaded[_key(ontology.path)] = ontology
        _loaded.move_to_end(_key(ontology.path))
        while len(_loaded) > 1 and (
            len(_loaded) > MAX_ONTOLOGIES or sum(map(_size, _loaded.values())) > MAX_STATEMENTS
        ):
            _loaded.popitem(last=False)
            collect_soon()


def _key(path: Path) -> _Key:
    return path, access.current().folders


def _size(ontology: Ontology) -> int:
    return sum(len(source.document.statements) for source in ontology.sources)
