"""Writing rows to a CSV or TSV file in which a spreadsheet finds no formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.saving import output_path
from axiomlens.runtime.context import refuse_if_cancelled
from axiomlens.runtime.files import write_atomically

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?([\d.,]+([eE][+-]?\d+)?%?)?")  # In any locale, or a sign that stands for none.


def table_path(ontologies: Iterable[Ontology], given: str, overwrite: bool) -> Path:
    """The checked destination of a table. Call it before the work, so that a refusal comes at once."""
    if Path(given).suffix.lower() not in _DELIMITERS:
        raise AxiomlensError(f"End {given} in .csv or .tsv: the output is a table.")
    (path,) = {output_path(ontology, given, overwrite) for ontology in ontologies}
    return path


def write_table(
    path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]], comments: Iterable[str] = ()
) -> None:
    """Write a table whole or not at all. `comments` become `#` lines above it, as in SSSOM's header."""
    delimiter = _DELIMITERS.get(path.suffix.lower(), "\t")
    stream = io.StringIO()
    stream.writelines(f"#{line}\r\n" for comment in comments for line in comment.splitlines())
    csv.writer(stream, delimiter=delimiter).writerows(map(_cell, row) for row in (columns, *rows))
    text = stream.getvalue()
    # Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
    encoding = "utf-8-sig" if delimiter == "," and not text.isascii() else "utf-8"
    path.parent.mkdir(parents=True, exist_ok=True)
    refuse_if_cancelled()
    write_atomically(path, text.encode(encoding, "replace"))


def cell_text(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _cell(value: object) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula.

    >>> [_cell(value) for value in ("=1+1", "-3.5", "-3,5", "-", "-E1", "-OH group", None, True)]
    ["'=1+1", '-3.5', '-3,5', '-', "'-E1", "'-OH group", '', 'true']
    """
    text = cell_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
