"""Whether each native reasoner works on this machine."""

from collections.abc import Callable

from axiomlens.errors import AxiomlensError
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.countermodels import refuted
from axiomlens.logic.dl.reasoners import Hermit, Rustdl
from axiomlens.logic.inquiry import FAILURES, describe_failure
from axiomlens.logic.simplified import FRESH
from axiomlens.owl import model as m

_SECONDS = 30.0


def status() -> dict[str, str | None]:
    """For each reasoner, None if it answers a trivial question, or else why it does not."""
    goal = m.SubClassOf(m.Class(FRESH + "narrow"), m.Class(FRESH + "wide"))
    trials: dict[str, Callable[[Deadline], object]] = {
        "rustdl": lambda deadline: Rustdl().proves([goal], goal, deadline),
        "clingo": lambda deadline: refuted([], [goal], deadline),
        "HermiT": lambda deadline: Hermit().proves([goal], goal, deadline),
    }
    found: dict[str, str | None] = {}
    for name, trial in trials.items():
        try:
            found[name] = None if trial(Deadline(_SECONDS)) else f"{name} gave a wrong answer"
        except AxiomlensError as error:
            found[name] = str(error)
        except FAILURES as error:
            found[name] = describe_failure(error, name)
    return found
