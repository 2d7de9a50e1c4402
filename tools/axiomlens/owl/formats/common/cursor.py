"""A place in a stream of tokens, and the errors that point to it."""

import re
from typing import NoReturn

from axiomlens.errors import ParseError
from axiomlens.owl.document import Unread
from axiomlens.owl.formats.common.parsing import MAX_NESTING, TOO_DEEP, LineCounter
from axiomlens.owl.formats.common.splice import has_crlf
from axiomlens.runtime.messages import clipped


class Cursor:
    """Reads tokens, each group 1 of `pattern`, which must match anywhere. `token` is the next, and "" at the end."""

    def __init__(self, text: str, pattern: re.Pattern[str]) -> None:
        self.text = text
        self.crlf = has_crlf(text)
        self.depth = 0
        self.unread: list[Unread] = []
        self._lines = LineCounter(text)
        self._pattern = pattern
        self.seek(0)

    def seek(self, position: int) -> None:
        self._next = self._pattern.finditer(self.text, position).__next__
        self.found = self._next()
        self.token = self.found[1]

    def advance(self) -> str:
        """Return the token and move past it."""
        token = self.token
        if token:
            self.found = found = self._next()
            self.token = found[1]
        return token

    @property
    def start(self) -> int:
        """Where the next token starts."""
        return self.found.start(1)

    @property
    def end(self) -> int:
        """Where the token before it ends."""
        return self.found.start()

    def accept(self, token: str) -> bool:
        """Move past the token if it is this one."""
        if self.token != token or not token:
            return False
        self.found = found = self._next()
        self.token = found[1]
        return True

    def descend(self) -> None:
        if self.depth > MAX_NESTING:
            self.refuse(TOO_DEEP)
        self.depth += 1

    def expect(self, token: str) -> None:
        if self.token != token:
            self.fail(repr(token) if token else "the end of the text")
        self.advance()

    def note_unread(self, start: int, reason: str, matters: bool = True) -> None:
        """List what was passed since `start`."""
        self.unread.append(
            Unread(clipped(self.text[start : self.end]), reason, self._lines.at(start), matters)
        )

    def fail(self, expected: str) -> NoReturn:
        if self.token == '"':
            self.refuse("a string starts here and never ends")
        if not self.token:
            self.refuse(f"the text is cut off: expected {expected}")
        self.refuse(f"expected {expected}, but found {clipped(self.token)!r}")

    def refuse(self, cause: str, position: int | None = None) -> NoReturn:
        if position is None:
            position = self.start if self.token else self.end
        raise ParseError(cause, self._lines.at(position))
