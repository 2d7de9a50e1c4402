"""Find, map, edit and review OWL and OBO ontologies.

Each operation is a function of this package, with the name and arguments of its MCP tool. `api.py` lists
them, with the types of their results.

    import axiomlens
    for axiom in axiomlens.search_axioms("envo.obo", "a reef built by corals").axioms:
        print(axiom.sentence)
"""

import os
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from axiomlens.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        """Load the API on first use. Worker processes import this package too, and must not pay for it."""
        if name == "__all__" or not (name.startswith("_") or find_spec(f"{__name__}.{name}")):
            api = import_module("axiomlens.api")
            if name in ("__all__", *api.__all__):
                return getattr(api, name)
        raise AttributeError(f"module 'axiomlens' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__getattr__("__all__"))


# Both libraries report on their use unless this is set when they are first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
