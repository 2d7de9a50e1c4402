"""Adding up the documents' tallies. Spellings go by their hashes until the rare ones are dropped."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.corpus.terms.candidates import COUNTS, FULL_VOTE, ROW, Tally

Table = dict[str, NDArray[Any]]  # Columns of one length.

_SUMMED = (*COUNTS, "documents")
_FOLDS: dict[str, np.ufunc] = {**dict.fromkeys(_SUMMED, np.add), "sighting": np.minimum}
_PENDING_ROWS = 500_000
_BITS = 28  # A sighting packs its document's number, and its row there, into this many bits each.
_MASK = (1 << _BITS) - 1


class Candidates(NamedTuple):
    """A corpus's candidate terms. Each is a run of rows in `forms`, its commonest spelling first."""

    forms: list[str]
    starts: NDArray[np.intp]  # Of each candidate's run, then the end of the last.
    counts: Table  # Of each candidate: `COUNTS` and `documents`.
    # Of each form: the `document` that uses it most, its `place` there, if an `abbreviation`.
    sightings: Table
    tokens: int


def merge(tallies: Callable[[], Iterable[Tally]], min_documents: int) -> Candidates:
    """Add up the documents' tallies. They are read three times, so that only numbers stay in memory.

    Only phrases are dropped for being in too few documents: all the words together say what the topic is.
    """
    meanings, tokens = _survey(tallies())
    table = _add_up(_rows(number, tally, meanings) for number, tally in enumerate(tallies()))
    order = table["key"].argsort()
    starts = _run_starts(table["key"][order])
    frequent = np.add.reduceat(table["documents"][order], starts) >= min_documents
    frequent |= np.logical_or.reduceat(table["is_word"][order], starts)
    table = _take(table, order[np.repeat(frequent, np.diff(starts, append=len(order)))])
    table = _take(
        table, np.lexsort((table["form"], -table["occurrences"], table["abbreviation"], table["key"]))
    )
    starts = _run_starts(table["key"])
    counts = {name: np.add.reduceat(table[name], starts) for name in _SUMMED}
    forms = _look_up(table, tallies())
    return Candidates(forms, np.append(starts, len(forms)), counts, table, tokens)


class _Meanings(NamedTuple):
    shorts: NDArray[np.uint64]  # Sorted.
    longs: NDArray[np.uint64]

    @classmethod
    def of(cls, meanings: dict[int, int]) -> "_Meanings":
        return cls(*np.array(sorted(meanings.items()), np.uint64).reshape(-1, 2).T.copy())

    def apply(self, table: Table) -> None:
        """Give each short form the key of its long one. `table` is sorted by form."""
        places = table["form"].searchsorted(self.shorts)
        held = places < len(table["form"])
        held[held] = table["form"][places[held]] == self.shorts[held]
        table["key"][places[held]] = self.longs[held]
        table["abbreviation"][places[held]] = True
        table["capital"][places[held]] = 0


def _survey(tallies: Iterable[Tally]) -> tuple[_Meanings, int]:
    """The meaning that most definitions give each abbreviation, and the number of tokens in the corpus."""
    defined: dict[int, Counter[int]] = defaultdict(Counter)
    tokens = 0
    for tally in tallies:
        tokens += tally.tokens
        for short, long, vote in tally.abbreviations:
            defined[short][long] += vote
    usual = {
        short: long
        for short, longs in defined.items()
        for long, votes in longs.items()
        if 2 * votes > longs.total() and votes >= FULL_VOTE
    }
    return _Meanings.of(usual), tokens


def _rows(number: int, tally: Tally, meanings: _Meanings) -> Table:
    rows = np.frombuffer(tally.rows, ROW)
    table = {name: rows[name].copy() for name in ("form", "key", "is_word", *COUNTS)}
    table["abbreviation"] = np.zeros(len(rows), bool)
    meanings.apply(table)
    _Meanings.of({short: long for short, long, _ in tally.abbreviations}).apply(table)
    order = table["key"].argsort()
    table["documents"] = np.zeros(len(rows), np.int32)
    table["documents"][order[_run_starts(table["key"][order])]] = 1
    # One number packs how seldom the form stands alone here, the document and the row. The least is quoted.
    alone = np.minimum(rows["alone"], 100).astype(np.int64)
    table["sighting"] = (100 - alone) << 2 * _BITS | number << _BITS | np.arange(len(rows))
    return table


def _add_up(tables: Iterator[Table]) -> Table:
    """Sum the tallies. Pending rows are folded in once they outnumber the total's, so time stays near linear."""
    held, size = [next(tables)], 0
    for table in tables:
        held.append(table)
        size += len(table["key"])
        if size > max(_PENDING_ROWS, len(held[0]["key"])):
            held, size = [_fold(held)], 0
    return _fold(held)


def _fold(tables: list[Table]) -> Table:
    """One row for each spelling of each key, with the sighting that is best to quote."""
    table = {name: np.concatenate([each.pop(name) for each in tables]) for name in list(tables[0])}
    pairs = 2 * table["key"] + table["form"]  # A hash of both: one sort is far quicker than two.
    order = pairs.argsort()
    starts = _run_starts(pairs[order])
    return {
        name: _FOLDS[name].reduceat(column[order], starts, dtype=column.dtype)
        if name in _FOLDS
        else column[order[starts]]
        for name, column in table.items()
    }


def _look_up(table: Table, tallies: Iterable[Tally]) -> list[str]:
    """The spelling of each row. Its sighting gains a `document` and a `place`."""
    sightings = table.pop("sighting")
    table["document"], lines = sightings >> _BITS & _MASK, sightings & _MASK
    table["place"] = np.empty(len(lines), np.int32)
    forms = np.empty(len(lines), object)
    order = table["document"].argsort()
    documents = table["document"][order]
    for number, tally in enumerate(tallies):
        rows = order[slice(*documents.searchsorted([number, number + 1]))]
        if len(rows):
            spelt = tally.forms.split("\n")
            forms[rows] = [spelt[line] for line in lines[rows].tolist()]
            table["place"][rows] = np.frombuffer(tally.rows, ROW)["place"][lines[rows]]
    spellings: list[str] = forms.tolist()
    return spellings


def _run_starts(column: NDArray[Any]) -> NDArray[np.intp]:
    changes = np.ones(len(column), bool)
    changes[1:] = column[1:] != column[:-1]
    return np.flatnonzero(changes)


def _take(table: Table, rows: NDArray[Any]) -> Table:
    return {name: column[rows] for name, column in table.items()}
