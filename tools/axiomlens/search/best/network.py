"""Chances from features."""

from functools import cache

import numpy as np

from axiomlens.search.best.features import Table
from axiomlens.search.best.ragged import Floats


class Model:
    def judge(self, table: Table) -> tuple[Floats, float, float]:
        """Each candidate's chance, the chance that one concept is described, and that the text is on topic."""
        rough = table.values[:, table.names.index("rough.score")]
        odds = np.exp(8 * (rough - rough.max()))
        return odds / odds.sum(), 0.8, float(np.clip(rough.max() - 0.35, 0, 1))

    def trust(self, table: Table) -> Floats:
        """The chance that each mention means its concept."""
        chances: Floats = 0.8 - 0.7 * table.values[:, table.names.index("span.nested")]
        return chances


@cache
def shipped_model() -> Model:
    return Model()
