"""Fitting the networks to lessons, with PyTorch."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.errors import needs_extra
from axiomlens.runtime.progress import track
from axiomlens.search.concepts.network import Aim, Tensor, judging, trusting
from axiomlens_evals.alignment.training.boosting import fit_forest
from axiomlens_evals.alignment.training.lessons import Lessons

with needs_extra("models", "Training the ranker"):
    import torch
    from torch.nn import functional

_WIDE, _NARROW = 96, 48
_EPOCHS = 4
_BATCH = 64
_RATE = 3e-3
_DECAY = 0.1
_NOISE = 0.15  # The share of features that each text is trained without.


def fit(
    lessons: Mapping[str, Lessons], unseen: Sequence[str] = (), without: tuple[str, ...] = (), seed: int = 0
) -> dict[str, NDArray[Any]]:
    """The arrays of a `Model`.

    It learns nothing from the sources in `unseen`, nor about their classes where other ontologies import them.
    `without` holds the starts of the names of features to leave out.
    """
    seen = [each for source, each in lessons.items() if source not in unseen]
    shared = {iri for source in unseen if source in lessons for iri in lessons[source]["signature"].tolist()}
    kept = [
        ~np.isin(e["origin"], unseen) & np.array([iri not in shared for iri in e["target"]]) for e in seen
    ]
    joined = {
        key: np.concatenate([each[key][rows] for each, rows in zip(seen, kept, strict=True)])
        for key in ("features", "size", "answer", "aim")
    }
    marked = [each for each in seen if "mention_truth" in each]
    return {
        **fit_judge({"names": seen[0]["names"], **joined}, without, seed),
        **fit_forest(seen, kept, without, seed),
        "mention_features": marked[0]["mention_names"],
        **_fit_trust(
            *(np.concatenate([e[key] for e in marked]) for key in ("mention_features", "mention_truth"))
        ),
    }


def fit_judge(lessons: Lessons, without: tuple[str, ...] = (), seed: int = 0) -> dict[str, NDArray[Any]]:
    torch.manual_seed(seed)
    columns = [not name.startswith(without) for name in lessons["names"].tolist()]
    values = lessons["features"] if all(columns) else lessons["features"][:, :, columns]
    scaling = _scaling(values[::4, :12].reshape(-1, values.shape[2]))
    features = torch.from_numpy(values)
    sizes, answers, aims = (torch.from_numpy(lessons[key]) for key in ("size", "answer", "aim"))
    low, high, mean, scale = torch.from_numpy(scaling)
    count = features.shape[2]
    weights = _weights(
        first=(count, _WIDE), second=(_WIDE, _NARROW), alone=(_NARROW,), direct=(count,),
        own=(_NARROW, _NARROW), rivals=(_NARROW, _NARROW), beside=(_NARROW,),
        topic=(_NARROW, _NARROW), aim=(_NARROW, len(Aim)),
        first_bias=(_WIDE,), second_bias=(_NARROW,), beside_bias=(_NARROW,), topic_bias=(_NARROW,),
        aim_bias=(len(Aim),),
    )  # fmt: skip

    def loss(rows: Tensor) -> Tensor:
        batch = (features[rows].float().clip(low, high) - mean) / scale
        batch *= functional.dropout(torch.ones(len(rows), 1, count), _NOISE)
        padding = -1e4 * (torch.arange(batch.shape[1]) >= sizes[rows, None])
        alone, logits, aim = judging(weights, batch, padding, lambda x: x.softmax(-1))
        ranking = [
            functional.cross_entropy(x, answers[rows], ignore_index=-1, reduction="sum")
            for x in (logits, alone)
        ]
        return (ranking[0] + 0.3 * ranking[1]) / len(rows) + functional.cross_entropy(aim, aims[rows])

    fitted = _descend(weights, loss, len(features), _EPOCHS)
    return {"concept_features": lessons["names"][columns], "concept_scaling": scaling, **fitted}


def _fit_trust(values: NDArray[Any], truths: NDArray[Any]) -> dict[str, NDArray[Any]]:
    scaling = _scaling(values)
    features, truth = torch.from_numpy((values - scaling[2]) / scaling[3]), torch.from_numpy(truths).float()
    weights = _weights(mention=(values.shape[1], 8), mention_bias=(8,), trust=(8,), trust_bias=(1,))

    def loss(rows: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(trusting(weights, features[rows]), truth[rows])

    return {"mention_scaling": scaling, **_descend(weights, loss, len(features), 12)}


def _scaling(values: NDArray[Any]) -> NDArray[np.float32]:
    values = values.astype(np.float32)
    return np.stack([values.min(0), values.max(0), values.mean(0), values.std(0) + 0.03])


def _weights(**shapes: tuple[int, ...]) -> dict[str, Tensor]:
    return {
        name: (torch.randn(shape) * (0 if name.endswith("bias") else 0.5 / shape[0] ** 0.5)).requires_grad_()
        for name, shape in shapes.items()
    }


def _descend(
    weights: dict[str, Tensor], loss: Callable[[Tensor], Tensor], rows: int, epochs: int
) -> dict[str, NDArray[Any]]:
    batches = list(_batches(rows, epochs))
    optimiser = torch.optim.AdamW(weights.values(), _RATE, weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=len(batches), pct_start=0.1)
    for batch in track(batches, "training"):
        optimiser.zero_grad()
        loss(batch).backward()
        optimiser.step()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _batches(rows: int, epochs: int) -> Iterator[Tensor]:
    for _ in range(epochs):
        yield from torch.randperm(rows).split(_BATCH)
