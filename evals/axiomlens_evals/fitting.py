"""Fitting a `ranking.network.Network` with PyTorch."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from axiomlens.errors import needs_extra
from axiomlens.ranking.network import Network
from axiomlens.ranking.ragged import Floats

with needs_extra("models", "Training a network"):
    import torch

# The inputs of some examples, a row each, and the loss of the members' outputs for them (members by rows by outputs).
Batch = tuple[Floats, Callable[[Any], Any]]

_RATE, _DECAY = 5e-3, 0.2


def fit_network(
    batch: Callable[[Sequence[int]], Batch],
    examples: int,
    widths: Sequence[int],
    epochs: int,
    step: int,
    members: int = 3,
) -> Network:
    """`widths` are those of the hidden layers and of the output, and `step` is the examples in a batch."""
    sample, _ = batch(torch.randperm(examples)[:2000].tolist())
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.05
    layers = [
        ((torch.randn(members, wide, narrow) * 0.5 / wide**0.5), torch.zeros(members, 1, narrow))
        for wide, narrow in pairwise([len(mean), *widths])
    ]
    parameters = [part.requires_grad_() for layer in layers for part in layer]
    optimizer = torch.optim.AdamW(parameters, weight_decay=_DECAY, fused=True)
    batches = [part for _ in range(epochs) for part in torch.randperm(examples).split(step)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, total_steps=len(batches), pct_start=0.1)
    for chosen in batches:
        inputs, loss = batch(chosen.tolist())
        values = torch.from_numpy((inputs - mean) / spread).expand(members, -1, -1)
        for at, (weight, bias) in enumerate(layers):
            values = torch.baddbmm(bias, values.relu() if at else values, weight)
        optimizer.zero_grad()
        loss(values).backward()
        optimizer.step()
        schedule.step()
    (weight, bias), *rest = [(weight.detach().numpy(), bias.detach().numpy()) for weight, bias in layers]
    weight = weight / spread[:, None]  # The first layer takes the standardizing of its inputs in.
    return Network([(weight, bias - mean[None] @ weight), *rest])
