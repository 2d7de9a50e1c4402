"""A training run that can be killed at any time, and goes on from its last checkpoint."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

import msgspec
from filelock import FileLock, Timeout

from axiomlens.errors import AxiomlensError
from axiomlens.language.adapted_model import FORMAT, Record, record_in
from axiomlens.runtime import access
from axiomlens.runtime.files import write_atomically
from axiomlens.runtime.progress import report

T = TypeVar("T")

CHECKPOINT_SECONDS = 120.0
_CHECKPOINT, _LOCK = "checkpoint", ".lock"


class Trainer(Protocol):
    device: str

    def step(self, number: int) -> float:
        """Learn from the batch of this number, and return its loss."""

    def state(self) -> bytes: ...

    def restore(self, state: bytes) -> None: ...

    def save(self, folder: Path) -> None: ...


class Outcome(NamedTuple):
    folder: Path
    resumed_at: int
    losses: list[float]  # Of the steps of this run. Empty if the model was finished before.
    device: str


def train(output: str | Path, settings: dict[str, Any], start: Callable[[], Trainer]) -> Outcome:
    """Train a model, or resume its training. `settings` holds `steps` and all else that it depends on."""
    folder, steps = access.writable(output), settings["steps"]
    if _is_finished(folder, settings):
        return Outcome(folder, steps, [], "")
    trainer = start()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / _LOCK, blocking=False):
            if _is_finished(folder, settings):
                return Outcome(folder, steps, [], "")
            Record(FORMAT, settings).save(folder)
            first, losses, saved_at = _resume(trainer, folder / _CHECKPOINT), [], time.monotonic()
            for number in range(first, steps):
                report("training", number, steps)
                losses.append(trainer.step(number))
                if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                    write_atomically(
                        folder / _CHECKPOINT, msgspec.msgpack.encode((number + 1, trainer.state()))
                    )
                    saved_at = time.monotonic()
            trainer.save(folder)
            Record(FORMAT, settings, finished=True).save(folder)
            (folder / _CHECKPOINT).unlink(missing_ok=True)
    except Timeout as error:
        raise AxiomlensError(f"Another `axiomlens adapt` is training in {folder}. Let it finish.") from error
    return Outcome(folder, first, losses, trainer.device)


def sample(examples: Iterable[T], most: int) -> list[T]:
    """A shuffled sample that is the same in every run, so that a resumed one sees the same batches."""
    random = Random(0)
    kept: list[T] = []
    for number, example in enumerate(examples):
        if number < most:
            kept.append(example)
        elif (place := random.randrange(number + 1)) < most:
            kept[place] = example
    random.shuffle(kept)
    return kept


def batch_of(examples: list[T], number: int, size: int) -> list[T]:
    size = min(size, len(examples))
    return [examples[place % len(examples)] for place in range(number * size, (number + 1) * size)]


def _is_finished(folder: Path, settings: dict[str, Any]) -> bool:
    """Whether the folder holds this model, fully trained. A folder with anything else in it is an error."""
    record = record_in(folder)
    if record is None:
        if folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
            raise AxiomlensError(f"{folder} is not empty. Name a new folder for the model.")
        return False
    if changed := [
        name for name in settings | record.settings if settings.get(name) != record.settings.get(name)
    ]:
        raise AxiomlensError(
            f"{folder} holds a model trained with other settings ({', '.join(changed)}). "
            "Repeat the first command to resume it, or name a new folder."
        )
    return record.finished


def _resume(trainer: Trainer, checkpoint: Path) -> int:
    if not checkpoint.is_file():
        return 0
    try:
        step, state = msgspec.msgpack.decode(checkpoint.read_bytes(), type=tuple[int, bytes])
    except msgspec.MsgspecError:  # Damaged, so the run starts again.
        return 0
    trainer.restore(state)
    return step
