"""A file's text as pieces that read alike wherever they stand, so that after an edit few are read again."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from axiomlens.owl.files import digest

SIZE = 1 << 18  # Characters.
_HEAD = 200


class Piece(NamedTuple):
    """A run of whole statements or stanzas. `content` is the reader's own: lists of nodes and plain data."""

    start: int
    end: int
    head: str
    digest: str  # Empty if `content` is not all that the text says.
    content: tuple[list[Any], ...]


class Pieces:
    """`context` is all that a piece's meaning depends on besides its text, such as the file's prefixes."""

    def __init__(self, text: str, context: object, earlier: Sequence[Piece]) -> None:
        self.found: list[Piece] = []
        self._text = text
        self._context = digest(ascii(context).encode())
        self._earlier = {piece.head: piece for piece in earlier if piece.digest}

    def known(self, start: int) -> Piece | None:
        """The piece of the earlier version whose text now stands here."""
        if piece := self._earlier.get(self._text[start : start + _HEAD]):
            end = start + piece.end - piece.start
            if self._digest(start, end) == piece.digest:
                return piece._replace(start=start, end=end)
            del self._earlier[piece.head]
        return None

    def is_complete(self, start: int, end: int) -> bool:
        """Whether a new piece should end here: it is long enough, or a known one seems to follow."""
        return end - start >= SIZE or (bool(self._earlier) and self._text[end : end + _HEAD] in self._earlier)

    def add(self, start: int, end: int, content: tuple[list[Any], ...], is_reusable: bool) -> None:
        head = self._text[start : start + _HEAD]
        self.found.append(Piece(start, end, head, self._digest(start, end) if is_reusable else "", content))

    def _digest(self, start: int, end: int) -> str:
        return digest((self._context + self._text[start:end]).encode())
