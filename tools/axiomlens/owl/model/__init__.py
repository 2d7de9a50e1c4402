"""The OWL 2 model: axioms, IRIs, signatures and the canonical form. Import it as `m` for the axiom types."""

from axiomlens.owl.model.axioms import *  # noqa: F403
