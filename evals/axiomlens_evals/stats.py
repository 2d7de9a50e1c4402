"""Bootstrap intervals. They are seeded, so the same figures give the same interval."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

_RESAMPLES = 2000


class Estimate(NamedTuple):
    """A figure with its 95% percentile interval."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        spec = spec or ".3f"
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def bootstrap(statistic: Callable[..., float], *columns: ArrayLike, seed: int = 0) -> Estimate:
    """`statistic(*columns)` with its interval. Columns hold one figure per case and are resampled together."""
    arrays = [np.asarray(column) for column in columns]
    cases = len(arrays[0])
    generator = np.random.default_rng(seed)
    draws = (generator.integers(cases, size=cases) for _ in range(_RESAMPLES))
    low, high = np.nanpercentile([statistic(*(a[draw] for a in arrays)) for draw in draws], [2.5, 97.5])
    return Estimate(float(statistic(*arrays)), float(low), float(high))


def mean(values: ArrayLike, seed: int = 0) -> Estimate:
    """
    >>> f"{mean([1, 1, 1]):.1f}"
    '1.0 (1.0 to 1.0)'
    """
    return bootstrap(np.mean, values, seed=seed)


def ratio(numerators: ArrayLike, denominators: ArrayLike, seed: int = 0) -> Estimate:
    """The ratio of two sums over the same cases."""
    return bootstrap(_ratio_of_sums, numerators, denominators, seed=seed)


def _ratio_of_sums(numerators: NDArray[np.float64], denominators: NDArray[np.float64]) -> float:
    total = denominators.sum()
    return float(numerators.sum() / total) if total else float("nan")
