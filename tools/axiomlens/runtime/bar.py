"""A progress bar on standard error, for the command line and the library."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from axiomlens.runtime import context
from axiomlens.runtime.progress import Listener, Progress, listening

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

QUIET_SECONDS = 0.5


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show the progress of work that lasts, if a person is watching and no one else listens.

    Print nothing meanwhile: a terminal would put it on the bar's line.
    """
    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    with ExitStack() as stack:
        if watched and not context.current().on_progress:
            stack.enter_context(listening(_drawer(stack)))
        yield


def _drawer(stack: ExitStack) -> Listener:
    start = time.monotonic()
    bar: Bar | None = None

    def draw(progress: Progress) -> None:
        nonlocal bar
        if time.monotonic() - start < QUIET_SECONDS:
            return
        bar = bar or stack.enter_context(_new_bar())
        if not bar.tasks or bar.tasks[0].description != progress.stage:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(progress.stage, total=progress.total)
        bar.update(bar.task_ids[0], completed=progress.done, total=progress.total)

    return draw


def _new_bar() -> "Bar":
    from rich import console, progress

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
