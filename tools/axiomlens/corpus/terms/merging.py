"""Adding up the documents' tallies. Spellings go by their hashes until the rare ones are dropped."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.corpus.terms.candidates import COUNTS, ROW, Tally

Table = dict[str, NDArray[Any]]  # Columns of one length.

_SUMMED = (*COUNTS, "documents")
_PENDING_ROWS = 500_000


class Candidates(NamedTuple):
    """Each is a run of rows in `forms`, its commonest spelling first."""

    forms: list[str]
    starts: NDArray[np.intp]  # Of each candidate's run, then the end of the last.
    counts: Table  # Of each candidate: `COUNTS` and `documents`.
    sightings: (
        Table  # Of each form: the `document` that uses it most, its `place` there, if an `abbreviation`.
    )
    tokens: int


def merge(tallies: Callable[[], Iterable[Tally]], min_documents: int) -> Candidates:
    """`tallies` is read three times, so that only numbers for the distinct spellings stay in memory.

    Only phrases are dropped for being in too few documents: all the words together say what the topic is.
    """
    meanings, tokens = _survey(tallies())
    table = _add_up(_rows(number, tally, meanings) for number, tally in enumerate(tallies()))
    starts = _run_starts(table["key"])
    frequent = np.add.reduceat(table["documents"], starts) >= min_documents
    frequent |= np.logical_or.reduceat(table["is_word"], starts)
    table = _take(table, np.repeat(frequent, np.diff(starts, append=len(table["key"]))))
    table = _take(table, np.lexsort((-table["occurrences"], table["abbreviation"], table["key"])))
    starts = _run_starts(table["key"])
    counts = {name: np.add.reduceat(table[name], starts) for name in _SUMMED}
    return Candidates(
        _spellings(table, tallies()), np.append(starts, len(table["key"])), counts, table, tokens
    )


def _survey(tallies: Iterable[Tally]) -> tuple[dict[int, int], int]:
    """What each abbreviation means where a document leaves it undefined: what most definitions say."""
    defined: dict[int, Counter[int]] = defaultdict(Counter)
    tokens = 0
    for tally in tallies:
        tokens += tally.tokens
        for short, long in tally.abbreviations:
            defined[short][long] += 1
    commonest = {short: longs.most_common(1)[0] for short, longs in defined.items()}
    return {short: long for short, (long, n) in commonest.items() if 2 * n > defined[short].total()}, tokens


def _rows(number: int, tally: Tally, meanings: dict[int, int]) -> Table:
    rows = np.frombuffer(tally.rows, ROW)
    table = {name: rows[name].copy() for name in ("form", "key", "is_word", *COUNTS, "place")}
    own, forms = dict(tally.abbreviations), rows["form"].tolist()
    shorts = (own.keys() & forms) | (meanings.keys() & forms)
    places = [place for place, form in enumerate(forms) if form in shorts] if shorts else []
    table["key"][places] = np.array([own.get(forms[n]) or meanings[forms[n]] for n in places], np.uint64)
    table["abbreviation"] = np.zeros(len(rows), bool)
    table["abbreviation"][places] = True
    table["capital"][places] = 0
    table["documents"] = np.zeros(len(rows), np.int32)
    table["documents"][np.unique(table["key"], return_index=True)[1]] = 1
    table["document"] = np.full(len(rows), number, np.int32)
    table["line"] = np.arange(len(rows), dtype=np.int32)
    table["best"] = np.minimum(rows["alone"], 100).astype(np.int8)
    return table


def _add_up(tables: Iterator[Table]) -> Table:
    """Pending rows are folded in once they outnumber the total's, which keeps the time near linear."""
    held, size = [next(tables)], 0
    for table in tables:
        held.append(table)
        size += len(table["key"])
        if size > max(_PENDING_ROWS, len(held[0]["key"])):
            held, size = [_fold(held)], 0
    return _fold(held)


def _fold(tables: list[Table]) -> Table:
    """One row for each spelling of each key, sorted by key, with the sighting that is best to quote."""
    table = {name: np.concatenate([each.pop(name) for each in tables]) for name in list(tables[0])}
    order = np.lexsort((-table["best"], table["form"], table["key"]))
    starts = _run_starts(table["key"][order], table["form"][order])
    return {
        name: np.add.reduceat(column[order], starts, dtype=np.int32)
        if name in _SUMMED
        else column[order[starts]]
        for name, column in table.items()
    }


def _spellings(table: Table, tallies: Iterable[Tally]) -> list[str]:
    forms = np.empty(len(table["key"]), object)
    order = np.argsort(table["document"], kind="stable")
    documents = table["document"][order]
    for number, tally in enumerate(tallies):
        rows = order[slice(*documents.searchsorted(np.array([number, number + 1], np.int32)))]
        if len(rows):
            forms[rows] = np.array(tally.forms.split("\n"), object)[table["line"][rows]]
    spellings: list[str] = forms.tolist()
    return spellings


def _run_starts(*columns: NDArray[Any]) -> NDArray[np.intp]:
    changes = np.ones(len(columns[0]), bool)
    changes[1:] = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return np.flatnonzero(changes)


def _take(table: Table, rows: NDArray[Any]) -> Table:
    return {name: column[rows] for name, column in table.items()}
