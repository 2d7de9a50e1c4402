"""Fitting the forest that ranks the finalists, with LightGBM."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from axiomlens.errors import needs_extra
from axiomlens.ranking.forest import Forest, with_shortfalls
from axiomlens_evals.alignment.training.lessons import Lessons

_TREES = 400
_SETTINGS = {
    "learning_rate": 0.07, "num_leaves": 24, "max_depth": 8, "feature_fraction": 0.12, "max_bin": 31,
    "min_data_in_leaf": 100, "lambda_l2": 10, "use_missing": False, "deterministic": True,
    "force_col_wise": True, "verbose": -1,
}  # fmt: skip


def fit_forest(
    seen: Sequence[Lessons], kept: Sequence[NDArray[np.bool_]], without: tuple[str, ...], seed: int
) -> dict[str, NDArray[Any]]:
    """`kept` says which exercises of each source may be learnt from."""
    with needs_extra("evals", "Training the ranker"):
        import lightgbm

    names = seen[0]["finalist_names"]
    columns = [not name.startswith(without) for name in names.tolist()]
    tables, truths = [], []
    for each, usable in zip(seen, kept, strict=True):
        rows = usable[each["finalist_exercise"]]
        tables.append(with_shortfalls(each["finalist_features"][rows][:, :, columns].astype(np.float32)))
        truths.append((each["finalist_places"] == each["answer"][each["finalist_exercise"], None])[rows])
    truth = np.concatenate(truths)

    def slopes(logits: NDArray[Any], _: object) -> tuple[NDArray[Any], NDArray[Any]]:
        """Of the cross-entropy among each exercise's finalists."""
        chances = softmax(logits.reshape(truth.shape), axis=1)
        return (chances - truth).ravel(), (chances * (1 - chances)).ravel()

    data = lightgbm.Dataset([table.reshape(-1, table.shape[2]) for table in tables], truth.ravel())
    booster = lightgbm.train({**_SETTINGS, "objective": slopes, "seed": seed}, data, _TREES)
    forest = flattened(booster.dump_model()["tree_info"])
    return {
        "encoder": seen[0]["encoder"],
        "finalist_features": names[columns],
        **{f"forest_{part}": array for part, array in forest._asdict().items()},
    }


def flattened(trees: list[dict[str, Any]]) -> Forest:
    nodes, children = [tree["tree_structure"] for tree in trees], []
    for number, node in enumerate(nodes):  # The list grows as it is read.
        is_leaf = "leaf_value" in node
        children.append((number, number) if is_leaf else (len(nodes), len(nodes) + 1))
        nodes += [] if is_leaf else [node["left_child"], node["right_child"]]

    def each(key: str, kind: type) -> NDArray[Any]:
        return np.array([node.get(key, 0) for node in nodes], kind)

    return Forest(
        np.arange(len(trees)),
        each("split_feature", np.int16),
        each("threshold", np.float32),
        np.array(children, np.int32),
        each("leaf_value", np.float32),
    )
