"""Fitting the weights that order missing terms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from axiomlens.errors import needs_extra
from axiomlens.quality.gaps import VETTED
from axiomlens.quality.gaps.features import features
from axiomlens.quality.gaps.rivals import rivals
from axiomlens.ranking.features import Features
from axiomlens_evals.gaps.lists import TermList

with needs_extra("evals", "Fitting the order of missing terms"):
    from sklearn.linear_model import LogisticRegression


class Examples(NamedTuple):
    table: Features
    to_add: list[bool]

    @classmethod
    def of(cls, listed: TermList) -> "Examples":
        terms = [term for term in listed.unnamed()[:VETTED] if term.term.lower() in listed.verdicts]
        table = features(listed.ontology, listed.domain, terms, rivals(listed.ontology, terms))
        return cls(table, [listed.verdicts[term.term.lower()] == "add" for term in terms])


def fit(examples: Sequence[Examples]) -> dict[str, float]:
    """A logistic regression on standardised features. Its constant orders nothing, and is left out."""
    inputs = np.vstack([each.table.values for each in examples])
    spread = inputs.std(axis=0, dtype=float)
    model = LogisticRegression(C=0.1).fit(inputs / spread, np.concatenate([each.to_add for each in examples]))
    return dict(zip(examples[0].table.names, (model.coef_[0] / spread).round(2).tolist(), strict=True))
