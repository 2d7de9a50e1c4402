"""Search, evaluate and repair OWL and OBO ontologies.

Each operation is a function of this package, with the name and arguments of its MCP tool:

    import axiomlens
    for axiom in axiomlens.search_axioms("envo.obo", "a reef built by corals").axioms:
        print(axiom.sentence)
"""

import os
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from axiomlens.errors import AxiomlensError as AxiomlensError

if TYPE_CHECKING:
    from axiomlens.operations.catalog import *  # noqa: F403

# Both libraries report on their use unless this is set when they are first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> Any:
    """Worker processes import this package too, and must not pay for the operations."""
    if name == "__all__" or not (name.startswith("_") or find_spec(f"{__name__}.{name}")):
        catalog = import_module("axiomlens.operations.catalog")
        if name == "__all__":
            return ["AxiomlensError", *catalog.__all__]
        if name in catalog.__all__:
            return getattr(catalog, name)
    raise AttributeError(f"module 'axiomlens' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__getattr__("__all__"))
