"""The difference between two versions of a file: to show, to apply, and to take back."""

from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher
from itertools import accumulate

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from axiomlens.owl.formats.common.splice import line_after, line_start

CONTEXT = 3  # Lines
_CHUNK = 1 << 14


class Hunk(Struct, frozen=True):
    """`old`, which starts at byte `start` of the old version, becomes `new`. Both include their context."""

    start: int
    old: bytes
    new: bytes


class _LineMatcher(SequenceMatcher[bytes]):
    """Finds the equal lines with RapidFuzz, where `difflib` itself would take minutes on a large ontology."""

    def __init__(self, old: list[bytes], new: list[bytes]) -> None:
        super().__init__(a=[], b=[])
        self._steps = Levenshtein.opcodes(list(map(hash, old)), list(map(hash, new)), score_hint=64)

    def get_matching_blocks(self) -> list[Match]:
        return [Match(each.a, each.b, each.size) for each in self._steps.as_matching_blocks()]


class Difference:
    def __init__(self, old: bytes, new: bytes) -> None:
        self._versions = old, new
        self._start, tail = _same_ends(old, new)
        self._first_line = old.count(b"\n", 0, self._start) + 1
        self._old, self._new = (
            each[self._start : len(each) - tail].splitlines(keepends=True) for each in (old, new)
        )
        self._groups = list(_LineMatcher(self._old, self._new).get_grouped_opcodes(CONTEXT))

    def hunks(self) -> list[Hunk]:
        starts = list(accumulate(map(len, self._old), initial=self._start))
        return [
            Hunk(starts[i1], b"".join(self._old[i1:i2]), b"".join(self._new[j1:j2]))
            for i1, i2, j1, j2 in map(_bounds, self._groups)
        ]

    def unified(self, name: str) -> str:
        r"""As `diff -u` shows it.

        >>> Difference(b"a\nb\n", b"a\nc\n").unified("f").splitlines()
        ['--- a/f', '+++ b/f', '@@ -1,2 +1,2 @@', ' a', '-b', '+c']
        """
        old, new = map(_as_utf8, self._versions)
        if (old, new) != self._versions:  # XML in another encoding
            return Difference(old, new)._unified(name)
        return self._unified(name)

    def _unified(self, name: str) -> str:
        lines = [f"--- a/{name}", f"+++ b/{name}"]
        for group in self._groups:
            i1, i2, j1, j2 = _bounds(group)
            lines.append(f"@@ -{i1 + self._first_line},{i2 - i1} +{j1 + self._first_line},{j2 - j1} @@")
            for tag, i1, i2, j1, j2 in group:
                lines += _marked(" " if tag == "equal" else "-", self._old[i1:i2])
                lines += () if tag == "equal" else _marked("+", self._new[j1:j2])
        return "\n".join([*lines, ""])


def _bounds(group: Sequence[tuple[str, int, int, int, int]]) -> tuple[int, int, int, int]:
    """The first and last line of a group of opcodes, in the old version and in the new one."""
    return group[0][1], group[-1][2], group[0][3], group[-1][4]


def patched(data: bytes, hunks: Sequence[Hunk]) -> bytes:
    """The new version, from the very version that the hunks were taken from."""
    pieces, done, view = list[bytes | memoryview](), 0, memoryview(data)
    for hunk in hunks:
        pieces += [view[done : hunk.start], hunk.new]
        done = hunk.start + len(hunk.old)
    return b"".join([*pieces, view[done:]])


def reversed_hunks(hunks: Sequence[Hunk]) -> list[Hunk]:
    """Those that lead from the new version back to the old one."""
    shifts = accumulate((len(hunk.new) - len(hunk.old) for hunk in hunks), initial=0)
    return [Hunk(hunk.start + shift, hunk.new, hunk.old) for hunk, shift in zip(hunks, shifts, strict=False)]


def relocated(data: bytes, hunks: Sequence[Hunk]) -> list[Hunk] | None:
    """The hunks for a version that has changed elsewhere, or None unless each has one clear place in it."""
    found, done = [], 0
    for hunk in hunks:
        start = data.find(hunk.old)
        if start < done or data.find(hunk.old, start + 1) >= 0:
            return None
        found.append(Hunk(start, hunk.old, hunk.new))
        done = start + len(hunk.old)
    return found


def _as_utf8(data: bytes) -> bytes:
    """Only XML may be in another encoding, and then it starts with a declaration or is UTF-16."""
    if b"<?xml" not in data[:8] and b"\0" not in data[:8]:
        return data
    from axiomlens.owl.formats.common.xml import XmlText

    return XmlText.of(data).utf8


def _same_ends(old: bytes, new: bytes) -> tuple[int, int]:
    """The lengths of a head and a tail that both versions share: whole lines, clear of any context."""
    head, tail, shorter = 0, 0, min(len(old), len(new))
    while head + _CHUNK <= shorter and old[head : head + _CHUNK] == new[head : head + _CHUNK]:
        head += _CHUNK
    while head + tail + _CHUNK <= shorter and old.endswith(
        new[-tail - _CHUNK : len(new) - tail], 0, len(old) - tail
    ):
        tail += _CHUNK
    end = len(old) - tail
    for _ in range(CONTEXT + 1):
        head, end = line_start(old, max(head - 1, 0)), line_after(old, end)
    return head, len(old) - end


def _marked(mark: str, lines: list[bytes]) -> Iterator[str]:
    return (mark + line.decode(errors="replace").rstrip("\r\n") for line in lines)
