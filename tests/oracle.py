"""The OWL API for tests."""

import os

import pytest

from axiomlens_evals import owlapi


def owl_api():
    """The `owlapi` module. Without Java or the jars the test is skipped, or fails under CI=true."""
    if problem := owlapi.unavailable():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(problem)
    return owlapi
