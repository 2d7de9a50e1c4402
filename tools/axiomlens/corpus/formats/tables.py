"""Rows of CSV and records of JSON, however they were saved."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from axiomlens.corpus.formats.archives import MAX_FILE_BYTES
from axiomlens.errors import AxiomlensError

Row = list[str]

_SAMPLE_ROWS = 200
_PREAMBLE_ROWS = 20
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?\s*\n', re.I)  # Excel's.
_SPACE = re.compile(r"[\s\ufeff]*")


def field_name(header: str) -> str:
    """A column's name without the case and punctuation in which its spellings differ."""
    return re.sub(r"[\W_]+", "", header.lower()).removesuffix("s")


def first_of(names: Iterable[str], header: Sequence[str]) -> int | None:
    """The column with the earliest of `names`."""
    fields = [field_name(cell) for cell in header]
    return next((fields.index(name) for name in names if name in fields), None)


def read_rows(text: str, separators: str = "\t;,|", *, comment_out: bool = True) -> list[Row]:
    """The rows that hold something, of one length, split at the separator that most of them agree on.

    A row that starts with `# ` is a comment. Without `comment_out`, that holds only if it fills no other cell.
    """
    csv.field_size_limit(MAX_FILE_BYTES)
    if declared := _SEPARATOR_LINE.match(text):
        separators, text = declared[1], text[declared.end() :]
    separator = max(separators, key=lambda each: _agreement(text[:1_000_000], each))
    if not declared and _agreement(text[:1_000_000], separator) <= 0.5:
        separator = "\x1f"  # One column, whose cells may hold commas.
    reader = _reader(text, separator, strict=True)
    try:
        rows = [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        if "end of data" in str(error):
            raise AxiomlensError("a quoted cell is never closed; look for a stray quotation mark") from error
        # Many programs write a tab-separated file or a list with its quotation marks as they are.
        quoting = csv.QUOTE_NONE if separator in "\t\x1f" else csv.QUOTE_MINIMAL
        rows = [[cell.strip() for cell in row] for row in _reader(text, separator, quoting=quoting)]
    rows = [
        row
        for row in rows
        if any(row) and not (row[0].startswith("# ") and (comment_out or not any(row[1:])))
    ]
    width = max(map(len, rows), default=0)
    if width * len(rows) > max(10 * len(text), 1_000_000):  # Padding the others would fill the memory.
        raise AxiomlensError(f"one row has {width} cells, far more than the others")
    return [row + [""] * (width - len(row)) for row in rows]


def split_header(rows: list[Row], names: Collection[str]) -> tuple[Row, list[Row]]:
    """Find the header, the fullest early row with one of `names`. Titles above it and its repeats are dropped."""
    named = [n for n, row in enumerate(rows[:_PREAMBLE_ROWS]) if first_of(names, row) is not None]
    if not named:
        return [], rows
    number = max(named, key=lambda n: sum(map(bool, rows[n])))
    return rows[number], [row for row in rows[number + 1 :] if row != rows[number]]


def json_values(text: str) -> list[Any]:
    """The value of a JSON file, or each of a JSON Lines file."""
    decoder, values, position = json.JSONDecoder(strict=False), [], 0
    try:
        while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            value, position = decoder.raw_decode(text, position)
            values.append(value)
    except json.JSONDecodeError as error:
        raise AxiomlensError(f"line {error.lineno} is not valid JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise AxiomlensError("the JSON is nested too deeply, or holds too long a number") from error
    return values


def longest_list(value: Any) -> list[Any]:
    """The value itself if it is a list, else the longest list that its objects wrap."""
    found, values = [], [value]
    for each in values:
        if isinstance(each, dict):
            values += each.values()
        elif isinstance(each, list):
            found.append(each)
    return max(found, key=len, default=[])


def _reader(text: str, separator: str, **dialect: Any) -> Iterable[Row]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, **dialect)


def _agreement(text: str, separator: str) -> float:
    """The share of rows that split into the commonest number of cells above one."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(
            len(row) for row in islice(_reader(text, separator), _SAMPLE_ROWS) if "".join(row).strip()
        )
    split = [count for width, count in widths.items() if width > 1]
    return (max(split) + sum(split)) / 2 / widths.total() if split else 0
