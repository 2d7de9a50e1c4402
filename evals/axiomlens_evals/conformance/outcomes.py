"""An answer beside the one that a conformance case expects."""

from collections.abc import Iterable
from typing import NamedTuple


class Outcome(NamedTuple):
    group: str
    name: str
    expected: bool
    answer: bool | None

    @property
    def is_wrong(self) -> bool:
        return self.answer not in (None, self.expected)


def all_hold(answers: Iterable[bool | None]) -> bool | None:
    """Three-valued "and", which stops at the first False."""
    verdict: bool | None = True
    for answer in answers:
        if answer is False:
            return False
        verdict = verdict and answer
    return verdict
