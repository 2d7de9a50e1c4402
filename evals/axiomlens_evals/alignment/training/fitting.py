"""Fitting the ranker's four networks to arrays of features."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.errors import needs_extra
from axiomlens.ranking.network import Network, softmax
from axiomlens.ranking.ragged import Floats, Ragged
from axiomlens.search.concepts.ranker import TextVerdict, judge_inputs
from axiomlens_evals.fitting import Batch, fit_network

with needs_extra("models", "Training the ranker"):
    import torch

Arrays = dict[str, NDArray[Any]]

_DROPPED = 0.1  # The share of inputs that each example is trained without.


class CandidateLists(NamedTuple):
    """For each example, the rows of its candidates in `inputs` and `is_right`."""

    rows: Ragged
    inputs: Floats
    is_right: Floats

    @classmethod
    def of(cls, lists: Sequence[tuple[Floats, Floats]]) -> "CandidateLists":
        inputs, is_right = (np.concatenate(each, dtype=np.float16) for each in zip(*lists, strict=True))
        return cls(Ragged.sized([len(each) for each, _ in lists], np.arange(len(inputs))), inputs, is_right)

    def arrays(self, name: str, features: list[str]) -> Arrays:
        parts = {
            "sizes": self.rows.sizes,
            "inputs": self.inputs,
            "is_right": self.is_right,
            "names": features,
        }
        return {f"{name}.{part}": np.asarray(values) for part, values in parts.items()}

    @classmethod
    def named(cls, name: str, sources: Sequence[Arrays], columns: NDArray[np.bool_]) -> "CandidateLists":
        sizes, inputs, is_right = (
            np.concatenate([each[f"{name}.{part}"] for each in sources])
            for part in ("sizes", "inputs", "is_right")
        )
        inputs = inputs if columns.all() else inputs.compress(np.tile(columns, 2), axis=1)
        return cls(Ragged.sized(sizes, np.arange(len(inputs))), inputs, is_right)


def fit_ranker(
    sources: Sequence[Arrays], is_kept: NDArray[np.bool_], without: tuple[str, ...] = ()
) -> Arrays:
    """`is_kept` marks the examples to learn from, and `without` has the starts of features' names to leave out."""
    torch.manual_seed(0)
    weights, verdicts = (np.concatenate([each[key] for each in sources]) for key in ("weight", "verdict"))
    weights = weights * is_kept
    arrays: Arrays = {}
    for name, members in (("by_words", 1), ("by_meaning", 3)):
        names = sources[0][f"{name}.names"]
        columns = np.array([not each.startswith(without) for each in names.tolist()])
        lists = CandidateLists.named(name, sources, columns)
        network = Network(fit_ranking(lists, weights, members).layers, names[columns].tolist())
        arrays |= network.arrays(name)
    return arrays | _fit_judge(lists, network, verdicts, weights).arrays("judge")


def fit_ranking(lists: CandidateLists, weights: Floats, members: int) -> Network:
    """The right candidates of an example should take all of the softmax over its candidates."""
    usable = np.flatnonzero((lists.rows.max(lists.is_right) > 0) & (weights > 0) & (lists.rows.sizes > 1))
    means, random = lists.inputs[::20].mean(axis=0, dtype=np.float32), np.random.default_rng(0)

    def batch(chosen: Sequence[int]) -> Batch:
        rows = lists.rows.take(usable[chosen])
        owners, is_right = torch.from_numpy(rows.owners), torch.from_numpy(lists.is_right[rows.values])
        dropped = np.tile(random.random((len(chosen), len(means) // 2)) < _DROPPED, 2)[rows.owners]

        def loss(outputs: Any) -> Any:
            odds, zeros = outputs[..., 0].clamp(-40, 40).exp(), torch.zeros(members, len(chosen))
            right, total = (zeros.index_add(1, owners, each).log() for each in (odds * is_right, odds))
            return ((total - right) * torch.from_numpy(weights[usable[chosen]])).mean(1).sum()

        return np.where(dropped, means, torch.from_numpy(lists.inputs[rows.values]).float().numpy()), loss

    return fit_network(batch, len(usable), (64, 32, 1), 5, 48, members)


def _fit_judge(lists: CandidateLists, ranking: Network, verdicts: NDArray[Any], weights: Floats) -> Network:
    kept, inputs, truths = np.flatnonzero(weights), [], []
    for example in kept.tolist():
        rows = lists.rows.row(example)
        values = lists.inputs[rows].astype(np.float32)
        shares = softmax(ranking(values))
        inputs.append(judge_inputs(values[:, : len(ranking.features)], shares))
        is_wrong = verdicts[example] == TextVerdict.RIGHT and not lists.is_right[rows[shares.argmax()]]
        truths.append(TextVerdict.OTHER if is_wrong else verdicts[example])
    table, truth, weight = np.array(inputs), torch.tensor(np.array(truths)), torch.from_numpy(weights[kept])

    def batch(chosen: Sequence[int]) -> Batch:
        def loss(outputs: Any) -> Any:
            return (
                -(outputs.log_softmax(2)[:, torch.arange(len(chosen)), truth[chosen]] * weight[chosen])
                .mean(1)
                .sum()
            )

        return table[chosen], loss

    return Network(fit_network(batch, len(kept), (48, len(TextVerdict)), 6, 128).layers, ranking.features)


def fit_mentions(corpora: Sequence[Arrays], without: tuple[str, ...] = ()) -> Arrays:
    """Each corpus counts the same."""
    torch.manual_seed(0)
    columns = [not name.startswith(without) for name in corpora[0]["names"].tolist()]
    table = np.concatenate([each["inputs"][:, columns] for each in corpora], dtype=np.float32)
    truth = torch.from_numpy(np.concatenate([each["is_marked"] for each in corpora])).float()
    shares = [np.full(len(each["inputs"]), 1 / each["is_marked"].sum()) for each in corpora]
    weight, random = torch.from_numpy(np.concatenate(shares) * len(table) / 20), np.random.default_rng(0)
    means = table.mean(axis=0)

    def batch(chosen: Sequence[int]) -> Batch:
        def loss(outputs: Any) -> Any:
            signed = outputs[..., 0] * (1 - 2 * truth[chosen])
            return (torch.nn.functional.softplus(signed) * weight[chosen]).mean(1).sum()

        return np.where(random.random((len(chosen), len(means))) < _DROPPED, means, table[chosen]), loss

    network = fit_network(batch, len(table), (24, 1), 4, 512)
    return Network(network.layers, corpora[0]["names"][columns].tolist()).arrays("mentions")
