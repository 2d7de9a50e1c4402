"""Fitting the placement model's two networks."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from axiomlens.errors import needs_extra
from axiomlens.quality.placement.networks import Networks, judge_inputs, networks
from axiomlens.ranking.features import Features
from axiomlens.ranking.network import Network, softmax
from axiomlens.ranking.ragged import Floats
from axiomlens_evals.families.training_examples import PlacementExample

with needs_extra("models", "Training the placement model"):
    import torch

# The inputs of some examples, and the loss of the outputs for them.
Batch = tuple[Floats, Callable[[Any], Any]]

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

        def loss(scores: Any) -> Any:
            """Each parent against all the classes that are not parents."""
            odds = scores.clamp(-30, 30).exp() * counts * ~right
            rivals = torch.zeros(MEMBERS, len(chosen)).index_add(1, owner, odds)[:, owner[right]]
            each = torch.nn.functional.softplus((rivals + 1e-12).log() - scores[:, right])
            return (each / owner[right].bincount()[owner[right]]).sum() / len(chosen)

        return np.concatenate([table.values for table in tables], dtype=np.float32), loss

    return _fit(batch, len(examples), (48, 24), epochs, 32)._replace(features=examples[0].table.names)


def train_judge(examples: Sequence[PlacementExample], ranker: Network, epochs: int = 8) -> Network:
    tables = [table for example in examples for table in _asked_inputs(example, ranker)]
    inputs = np.concatenate([table.values for table in tables], dtype=np.float32)
    kinds = torch.tensor([kind for example in examples for kind in range(len(example.kin))])
    weights = torch.tensor([_RIGHT, _RANDOM, _COUSIN])[kinds] * len(examples) / kinds.bincount()[kinds]

    def batch(chosen: Sequence[int]) -> Batch:
        right = (kinds[chosen] == 0).float().expand(MEMBERS, -1)
        entropy = torch.nn.functional.binary_cross_entropy_with_logits
        return inputs[chosen], lambda scores: entropy(scores, right, weights[chosen])

    return _fit(batch, len(inputs), (24,), epochs, 128)._replace(features=tables[0].names)


def _asked_inputs(example: PlacementExample, ranker: Network) -> list[Features]:
    """The judge's inputs as in use, where the candidates are the shortlist and the one class asked about."""
    scores = ranker.score(example.table)
    return [
        judge_inputs(example.table, softmax(np.where(example.listed | kin[0], scores, -np.inf)), kin[None])
        for kin in example.kin
    ]


def _fit(
    batch: Callable[[Sequence[int]], Batch], examples: int, hidden: Sequence[int], epochs: int, step: int
) -> Network:
    sample, _ = batch(torch.randperm(examples)[:2000].tolist())
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.05
    layers = [
        ((torch.randn(MEMBERS, wide, narrow) * 0.5 / wide**0.5), torch.zeros(MEMBERS, 1, narrow))
        for wide, narrow in pairwise([len(mean), *hidden, 1])
    ]
    optimizer = torch.optim.AdamW(
        [part.requires_grad_() for layer in layers for part in layer], weight_decay=0.2
    )
    batches = [part for _ in range(epochs) for part in torch.randperm(examples).split(step)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, total_steps=len(batches), pct_start=0.1)
    for chosen in batches:
        inputs, loss = batch(chosen.tolist())
        values = torch.tensor((inputs - mean) / spread)
        for at, (weight, bias) in enumerate(layers):
            values = (values.relu() if at else values) @ weight + bias
        optimizer.zero_grad()
        loss(values[..., 0]).backward()
        optimizer.step()
        schedule.step()
    (weight, bias), *rest = [(weight.detach().numpy(), bias.detach().numpy()) for weight, bias in layers]
    weight = weight / spread[:, None]  # The first layer takes the standardizing of its inputs in.
    return Network([(weight, bias - mean[None] @ weight), *rest])
