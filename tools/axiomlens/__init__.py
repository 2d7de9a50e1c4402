"""Search, evaluate and repair OWL and OBO ontologies.

Each operation is a function of this package, with the name and arguments of its MCP tool:

    import axiomlens
    for axiom in axiomlens.search_axioms("envo.obo", "a reef built by corals").axioms:
        print(axiom.sentence)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from axiomlens.errors import AxiomlensError

if TYPE_CHECKING:
    from axiomlens.operations.catalog import *  # noqa: F403

__all__ = [
    "AxiomlensError", "apply_change", "corpus_terms",
    "describe_concept", "domain_coverage", "expand_atomic_neighbours",
    "explain", "extract_module", "find_ontologies", "find_problems", "open_ontology", "preview_change",
    "score_concept_family", "search_axioms", "suggest_repairs", "undo_change", "verbalize",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Worker processes import this package too, and must not pay for the operations."""
    if name in __all__:
        return getattr(import_module("axiomlens.operations.catalog"), name)
    raise AttributeError(f"module 'axiomlens' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
