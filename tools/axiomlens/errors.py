"""Errors that are the user's to fix. Every interface shows their text and no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class AxiomlensError(Exception):
    """Names the cause and the next step."""


class ParseError(AxiomlensError):
    """Text that breaks its syntax. The caller that knows the file adds its name."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.cause = cause
        self.line = line


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Wrap the imports of an optional dependency, so that its absence says what to install."""
    try:
        yield
    except ImportError as error:
        raise AxiomlensError(
            f"{feature} needs the [{extra}] extra ({error}). "
            f'In the axiomlens checkout, run: pip install ".[{extra}]"'
        ) from error
