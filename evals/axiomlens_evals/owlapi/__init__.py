"""The OWL API, ELK and HermiT as independent oracles and as peers in benchmarks."""

from axiomlens_evals.owlapi.java import OwlApiError, command, import_arguments, run, unavailable
from axiomlens_evals.owlapi.reading import logical_axioms, read, read_each

__all__ = [
    "OwlApiError", "command", "import_arguments", "logical_axioms", "read", "read_each", "run", "unavailable",
]  # fmt: skip
