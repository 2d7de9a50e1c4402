"""Fitting the placement model's two networks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from axiomlens.errors import needs_extra
from axiomlens.quality.placement.networks import Networks, judge_inputs, networks
from axiomlens.ranking.features import Features
from axiomlens.ranking.network import Network, softmax
from axiomlens_evals.families.training_examples import PlacementExample
from axiomlens_evals.fitting import Batch, fit_network

with needs_extra("models", "Training the placement model"):
    import torch

MEMBERS = 3
# What the judge's odds assume: three pairs in five are right, and a third of the wrong ones are near misses.
_RIGHT, _RANDOM, _COUSIN = 1.5, 0.65, 0.35


def train(examples: Sequence[PlacementExample]) -> Networks:
    torch.manual_seed(0)
    ranker = train_ranker(examples)
    return networks()._replace(ranker=ranker, judge=train_judge(examples, ranker))


def train_ranker(examples: Sequence[PlacementExample], epochs: int = 6) -> Network:
    def batch(chosen: Sequence[int]) -> Batch:
        tables, is_parent, _, stands_for, *_ = zip(*(examples[at] for at in chosen), strict=True)
        owner = torch.tensor(np.repeat(np.arange(len(chosen)), [len(table.values) for table in tables]))
        right, counts = (
            torch.tensor(np.concatenate(is_parent)),
            torch.tensor(np.concatenate(stands_for)).float(),
        )

        def loss(outputs: Any) -> Any:
            """Each parent against all the classes that are not parents."""
            scores = outputs[..., 0]
            odds = scores.clamp(-30, 30).exp() * counts * ~right
            rivals = torch.zeros(MEMBERS, len(chosen)).index_add(1, owner, odds)[:, owner[right]]
            each = torch.nn.functional.softplus((rivals + 1e-12).log() - scores[:, right])
            return (each / owner[right].bincount()[owner[right]]).sum() / len(chosen)

        return np.concatenate([table.values for table in tables], dtype=np.float32), loss

    return fit_network(batch, len(examples), (48, 24, 1), epochs, 32, MEMBERS)._replace(
        features=examples[0].table.names
    )


def train_judge(examples: Sequence[PlacementExample], ranker: Network, epochs: int = 8) -> Network:
    tables = [table for example in examples for table in _asked_inputs(example, ranker)]
    inputs = np.concatenate([table.values for table in tables], dtype=np.float32)
    kinds = torch.tensor([kind for example in examples for kind in range(len(example.kin))])
    weights = torch.tensor([_RIGHT, _RANDOM, _COUSIN])[kinds] * len(examples) / kinds.bincount()[kinds]

    def batch(chosen: Sequence[int]) -> Batch:
        right = (kinds[chosen] == 0).float().expand(MEMBERS, -1)
        entropy = torch.nn.functional.binary_cross_entropy_with_logits
        return inputs[chosen], lambda outputs: entropy(outputs[..., 0], right, weights[chosen])

    return fit_network(batch, len(inputs), (24, 1), epochs, 128, MEMBERS)._replace(features=tables[0].names)


def _asked_inputs(example: PlacementExample, ranker: Network) -> list[Features]:
    """The judge's inputs as in use, where the candidates are the shortlist and the one class asked about."""
    scores = ranker.score(example.table)
    return [
        judge_inputs(example.table, softmax(np.where(example.listed | kin[0], scores, -np.inf)), kin[None])
        for kin in example.kin
    ]
