"""Learning the weights of the evidence: a candidate counts as a term if ontologies or annotators name it."""

from collections.abc import Collection, Iterable

import numpy as np

from axiomlens.corpus.terms import scoring
from axiomlens.corpus.terms.merging import Candidates
from axiomlens.corpus.terms.variants import variant_key

_NEWTON_STEPS = 10


def train_weights(corpora: Iterable[Candidates], names: Collection[str]) -> scoring.Weights:
    keys = set(map(variant_key, names))
    tables, labels = [], []
    for candidates in corpora:
        tables.append(scoring.evidence(candidates))
        named = [variant_key(form) in keys for form in candidates.forms]
        labels.append(np.logical_or.reduceat(named, candidates.starts[:-1]))
    columns = {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
    is_word = columns.pop("is_word") > 0
    inputs, wanted = np.column_stack(list(columns.values())).astype(float), np.concatenate(labels)
    weights = {}
    for kind, rows in (("phrase", ~is_word), ("word", is_word)):
        fitted = np.zeros(len(columns))
        for _ in range(_NEWTON_STEPS):  # Of a logistic regression with a light ridge.
            chance = 1 / (1 + np.exp(-inputs[rows] @ fitted))
            curvature = (inputs[rows].T * chance * (1 - chance)) @ inputs[rows] + np.eye(len(fitted))
            fitted += np.linalg.solve(curvature, inputs[rows].T @ (wanted[rows] - chance) - fitted)
        weights[kind] = dict(zip(columns, fitted.round(2).tolist(), strict=True))
    return weights
