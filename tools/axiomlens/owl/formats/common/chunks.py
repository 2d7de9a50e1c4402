"""Dividing a file's text into chunks, so that after an edit only the changed ones are parsed again."""

from collections.abc import Sequence
from typing import Any

from axiomlens.owl.document import Chunk
from axiomlens.owl.files import digest

SIZE = 1 << 18  # A chunk ends once it has this many characters.
HEAD = 200


class Chunker:
    """Collects a text's chunks, and reuses those of an earlier version whose text and `context` are the same.

    `context` is all that a chunk's meaning depends on besides its text, such as the file's prefixes.
    """

    def __init__(self, text: str, context: object, earlier: Sequence[Chunk]) -> None:
        self.found: list[Chunk] = []
        self._text = text
        self._context = digest(ascii(context).encode())
        self._earlier = {chunk.head: chunk for chunk in earlier if chunk.digest}

    def known(self, start: int) -> Chunk | None:
        """The chunk of the earlier version whose text now stands here."""
        if chunk := self._earlier.get(self._text[start : start + HEAD]):
            end = start + chunk.end - chunk.start
            if self._digest(start, end) == chunk.digest:
                return chunk._replace(start=start, end=end)
            del self._earlier[chunk.head]
        return None

    def is_complete(self, start: int, end: int) -> bool:
        """Whether a new chunk should end here: it is long enough, or a known one seems to follow."""
        return end - start >= SIZE or (bool(self._earlier) and self._text[end : end + HEAD] in self._earlier)

    def add(self, start: int, end: int, content: tuple[list[Any], ...], is_reusable: bool) -> None:
        head = self._text[start : start + HEAD]
        self.found.append(Chunk(start, end, head, self._digest(start, end) if is_reusable else "", content))

    def _digest(self, start: int, end: int) -> str:
        return digest((self._context + self._text[start:end]).encode())
