"""Replacing parts of a file while every other byte, its encoding, byte-order mark and line ends stay."""

import codecs
from collections.abc import Iterable
from typing import NamedTuple

from axiomlens.errors import AxiomlensError

_LONG_LINE = 2000


class Splice(NamedTuple):
    """Put `text` in place of `start:end`. Each line feed in it becomes the file's own line end."""

    start: int
    end: int
    text: str = ""


def insertion(position: int, text: str) -> Splice:
    return Splice(position, position, text)


def removal(content: str | bytes, start: int, end: int) -> Splice:
    """Remove `start:end`, and its lines if nothing else stands on them."""
    first, after = line_start(content, start), line_after(content, end)
    if content[first:start].strip() or content[end:after].strip():
        return Splice(start, end)
    return Splice(first, after)


def line_start(content: str | bytes, position: int) -> int:
    return (
        content.rfind("\n", 0, position) if isinstance(content, str) else content.rfind(b"\n", 0, position)
    ) + 1


def line_after(content: str | bytes, position: int) -> int:
    """The start of the next line, or the end of the content."""
    found = content.find("\n", position) if isinstance(content, str) else content.find(b"\n", position)
    return found + 1 if found >= 0 else len(content)


def blank_start(content: str | bytes, position: int) -> int:
    """The start of the white space that ends at `position`."""
    while position and content[position - 1 : position].isspace():
        position -= 1
    return position


def indent_at(content: str | bytes, position: int) -> str:
    """The white space that opens the line of `position`. None far into a line, which may be the whole file."""
    before = content[max(position - _LONG_LINE, 0) : position]
    start = line_start(before, len(before))
    head = before[start:] if start or position <= _LONG_LINE else before[:0]
    blanks = head[: len(head) - len(head.lstrip())]
    return blanks if isinstance(blanks, str) else blanks.decode()


def past_bom(utf8: bytes) -> int:
    return len(codecs.BOM_UTF8) if utf8.startswith(codecs.BOM_UTF8) else 0


def has_crlf(content: str | bytes) -> bool:
    """Whether lines end in CRLF. Then a CRLF inside a string is a line end too, and no part of the value."""
    after = line_after(content, 0)
    return content[max(after - 2, 0) : after] == ("\r\n" if isinstance(content, str) else b"\r\n")


def splice_bytes(utf8: bytes, edits: Iterable[Splice]) -> bytes:
    """Apply edits whose positions count bytes.

    Insertions at one place keep their order. Removals may overlap, and an insertion may lie inside one.
    """
    newline, view = "\r\n" if has_crlf(utf8) else "\n", memoryview(utf8)
    parts: list[bytes | memoryview] = []
    done = 0
    for start, end, text in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if text and start < min(done, end):
            raise AxiomlensError("Two parts of this change rewrite the same text. Apply them one at a time.")
        parts += (view[done:start], text.replace("\n", newline).encode())
        done = max(done, end)
    return b"".join([*parts, view[done:]])


def splice_text(data: bytes, edits: Iterable[Splice]) -> bytes:
    r"""Apply edits whose positions count the characters of `data.decode("utf-8-sig")`.

    >>> splice_text(b"a\r\nc\r\n", [insertion(3, "b\n")])
    b'a\r\nb\r\nc\r\n'
    """
    listed, offsets = list(edits), {}
    done, offset = 0, past_bom(data)
    for position in sorted({position for edit in listed for position in (edit.start, edit.end)}):
        while done < position and offset < len(data):  # A little at a time, as the file may be large.
            most = min(position - done, 1 << 20)
            passed = data[offset : offset + most + 3].decode(errors="ignore")[:most]
            done, offset = done + len(passed), offset + len(passed.encode())
        offsets[position] = offset
    return splice_bytes(data, (Splice(offsets[start], offsets[end], text) for start, end, text in listed))
