"""The difference between two versions of a file: to show, to apply, and to take back."""

from collections.abc import Iterator, Sequence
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


# Lines i1:i2 of the old version become lines j1:j2 of the new one.
_Step = tuple[int, int, int, int]


class Difference:
    """In time that grows with the file's size, where `difflib` would take minutes on a large ontology."""

    def __init__(self, old: bytes, new: bytes) -> None:
        self._versions = old, new
        self._start, tail = _same_ends(old, new)
        self._first_line = old.count(b"\n", 0, self._start) + 1
        self._old, self._new = (
            each[self._start : len(each) - tail].splitlines(keepends=True) for each in (old, new)
        )
        self._groups: list[list[_Step]] = []
        for op in Levenshtein.opcodes(_keys(self._old), _keys(self._new), score_hint=64):
            if op.tag != "equal":
                self._add((op.src_start, op.src_end, op.dest_start, op.dest_end))

    def _add(self, step: _Step) -> None:
        last = self._groups[-1][-1] if self._groups else None
        if last is None or step[0] - last[1] > 2 * CONTEXT:
            self._groups.append([step])
        elif step[0] == last[1]:
            self._groups[-1][-1] = (last[0], step[1], last[2], step[3])
        else:
            self._groups[-1].append(step)

    def _bounds(self, group: list[_Step]) -> _Step:
        above, below = min(CONTEXT, group[0][0]), min(CONTEXT, len(self._old) - group[-1][1])
        return group[0][0] - above, group[-1][1] + below, group[0][2] - above, group[-1][3] + below

    def hunks(self) -> list[Hunk]:
        starts = list(accumulate(map(len, self._old), initial=self._start))
        return [
            Hunk(starts[i1], b"".join(self._old[i1:i2]), b"".join(self._new[j1:j2]))
            for i1, i2, j1, j2 in map(self._bounds, self._groups)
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
            done, end, first, last = self._bounds(group)
            lines.append(
                f"@@ -{done + self._first_line},{end - done} +{first + self._first_line},{last - first} @@"
            )
            for i1, i2, j1, j2 in group:
                lines += _marked(" ", self._old[done:i1])
                lines += [*_marked("-", self._old[i1:i2]), *_marked("+", self._new[j1:j2])]
                done = i2
            lines += _marked(" ", self._old[done:end])
        return "\n".join([*lines, ""])


def patched(data: bytes, hunks: Sequence[Hunk]) -> bytes:
    """The new version, from the very version that the hunks were taken from."""
    pieces, done = [], 0
    for hunk in hunks:
        pieces += [data[done : hunk.start], hunk.new]
        done = hunk.start + len(hunk.old)
    return b"".join([*pieces, data[done:]])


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


def _keys(lines: list[bytes]) -> list[int]:
    return list(map(hash, lines))


def _marked(mark: str, lines: list[bytes]) -> Iterator[str]:
    return (mark + line.decode(errors="replace").rstrip("\r\n") for line in lines)
