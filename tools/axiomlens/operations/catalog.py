"""Every operation, in the order in which a model should meet them."""

from importlib import import_module
from importlib.util import find_spec

from axiomlens.operations.definition import Operation
from axiomlens.operations.terms import corpus_terms as corpus_terms

OPERATIONS: dict[str, Operation] = {}
_MODULES = (
    "find overview search expand verbalize describe explain module coverage family problems repairs changes"
)
for _module in _MODULES.split():
    if find_spec(f"axiomlens.operations.{_module}"):
        for _value in list(vars(import_module(f"axiomlens.operations.{_module}")).values()):
            if isinstance(_found := getattr(_value, "operation", None), Operation):
                OPERATIONS[_found.name] = _found
                globals()[_found.name] = _value
