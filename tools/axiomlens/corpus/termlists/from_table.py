"""A term list in the rows of a table."""

import re

from axiomlens.corpus.formats import tables
from axiomlens.corpus.termlists.fields import COUNTS, TERMS, Entry, count_in
from axiomlens.runtime.iterables import is_majority

_LOOKED_AT, _TITLE_ROWS = 20, 4  # Rows that tell the layout, and how far down a header may be.
_NUMBER = re.compile(r"[-+]?\d[\d.,' ]*%?")
_IDENTIFIER = re.compile(r"[A-Za-z]*[_:-]?\d+|\S+://\S+")
_TERM_COLUMN = re.compile(r"\w+ terms?|terms?[ _]\(?\w{2,7}\)?", re.I)  # "English term", "term (en)"
_LATER_COLUMNS = ("definition", "description", "synonym", "note", "comment", *COUNTS)


def table_entries(rows: list[tables.Row]) -> tuple[list[Entry], list[str]]:
    """The entries of a table of terms, with notes on how it was read."""
    header, rows = _split_header(rows)
    if not rows:
        return [], []
    columns = list(zip(*rows, strict=True))
    name, count = tables.first_of(TERMS, header), tables.first_of(COUNTS, header)
    notes = []
    if name is None:
        worded = [n for n, cells in enumerate(columns) if _holds_words(cells)]
        name = next(
            (n for n, cell in enumerate(header) if _TERM_COLUMN.fullmatch(cell)), min(worded, default=0)
        )
        if len(worded) > 1 or (header and tables.first_of(_LATER_COLUMNS, [header[name]]) is not None):
            notes.append(f"No column is named `term`, so terms were read from column {name + 1}.")
    if count is not None and tables.field_name(rows[-1][name]) in ("total", "grandtotal"):
        rows.pop()
    return [(row[name], None if count is None else count_in(row[count])) for row in rows], notes


def _split_header(rows: list[tables.Row]) -> tuple[tables.Row, list[tables.Row]]:
    """The header and the rows below it. A list may have no header, so one must look unlike those rows.

    `text` and `concept` can be terms, so below the first row only `term` marks a header.
    """
    wide = [n for n, row in enumerate(rows[:_LOOKED_AT]) if sum(map(bool, row)) > 1]
    if not wide:
        for number, row in enumerate(rows[:_TITLE_ROWS]):
            if tables.first_of(["term"] if number else TERMS, row) is not None:
                return row, rows[number + 1 :]
        return [], rows
    for number, row in enumerate(rows[: wide[0] + _TITLE_ROWS]):
        below = rows[number + 1 : number + 1 + _LOOKED_AT]
        numeric = [n for n in range(len(row)) if below and all(_NUMBER.fullmatch(each[n]) for each in below)]
        if number in wide and not any(map(_NUMBER.fullmatch, row)):
            is_named = (
                _is_header(row, below) if number == wide[0] else tables.first_of(TERMS[:2], row) is not None
            )
            if is_named or any(row[n] for n in numeric):
                return row, [each for each in rows[number + 1 :] if each != row]
    return [], rows


def _is_header(row: tables.Row, below: list[tables.Row]) -> bool:
    """Whether a row is a header. A cell that recurs in its column is a value, such as "specific term"."""
    cells = [
        "" if any(each != row and each[n] == cell for each in below) else cell for n, cell in enumerate(row)
    ]
    return (
        tables.first_of((*TERMS, "id"), cells) is not None
        or tables.first_of(_LATER_COLUMNS, cells[1:]) is not None
        or any(map(_TERM_COLUMN.fullmatch, cells))
    )


def _holds_words(cells: tuple[str, ...]) -> bool:
    return is_majority(
        cell and not (_NUMBER.fullmatch(cell) or _IDENTIFIER.fullmatch(cell)) for cell in cells
    )
