"""A user's own list of terms: text, Markdown, CSV or JSON."""

import re
from pathlib import Path

from axiomlens.corpus.files import text_of_file
from axiomlens.corpus.formats import prose, tables
from axiomlens.corpus.term import Term
from axiomlens.corpus.termlists.fields import TERMS, Entry
from axiomlens.corpus.termlists.from_json import json_entries
from axiomlens.corpus.termlists.from_lines import line_entries
from axiomlens.corpus.termlists.from_table import table_entries
from axiomlens.corpus.terms.variants import is_abbreviation
from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import suffix_of
from axiomlens.runtime import access
from axiomlens.runtime.messages import first_of_many

MAX_TERMS, MAX_CHARACTERS = 500_000, 64_000_000
_LONGEST_TERM = 300
_FENCE = re.compile(r"^```\w*[ \r]*$", re.M)  # Around a list that was copied from a chat.
_JSON = re.compile(r'\s*(\{\s*"|\[\s*["{\[])')
_OTHER_FORMAT = re.compile(r"\s*(%PDF-|\{\\rtf|<[?!a-zA-Z]|format-version:|@prefix |Prefix[:(])")
_GAP = re.compile(" {2,}")
_BRACKETED = re.compile(r"(.+) \((\S+)\)")


def read_terms(given: str | Path) -> tuple[list[Term], list[str]]:
    """The terms, those in most documents first if the file says, and notes on how it was read."""
    path = access.readable(given)
    try:
        if len(text := text_of_file(path)) > MAX_CHARACTERS:
            raise AxiomlensError(f"it is past the limit of {MAX_CHARACTERS:,} characters")
        entries, notes = _entries(_FENCE.sub("", text), suffix_of(path.name))
        if len(entries) > MAX_TERMS:
            raise AxiomlensError(f"it is past the limit of {MAX_TERMS:,} terms")
        names = [(name, count) for raw, count in entries if (name := " ".join(prose.tidy(raw).split()))]
        if long := next((name for name, _ in names if len(name) > _LONGEST_TERM), None):
            raise AxiomlensError(f"{long[:40]!r}… is too long for a term. Running text goes in `corpus`")
        terms = [_term(name, count) for name, count in names if any(map(str.isalpha, name))]
        if 2 * len(terms) <= len(names):
            raise AxiomlensError("it holds numbers in place of terms" if names else "it holds no terms")
    except AxiomlensError as error:
        raise AxiomlensError(
            f"{given} can't be read as a term list: {error}. Give a term a line, a CSV with a `term` column, "
            "or a JSON list."
        ) from error
    if 0 < len(uncounted := [term.term for term in terms if term.documents is None]) < len(terms):
        notes.append(
            f"These have no whole number as their count, and come last: {first_of_many(uncounted, 5)}."
        )
    return sorted(terms, key=lambda term: -(term.documents or 0)), notes


def _entries(text: str, suffix: str) -> tuple[list[Entry], list[str]]:
    if suffix in (".json", ".jsonl") or _JSON.match(text):
        return json_entries(text), []
    if _OTHER_FORMAT.match(text):
        raise AxiomlensError("it is a formatted document or an ontology")
    lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
    if 2 * len(ruled := [line.strip("|") for line in lines if line.startswith("|")]) > len(lines):
        cells = (line.replace("**", "").replace("`", "") for line in ruled if line.strip("-:| "))
        return table_entries(tables.read_rows("\n".join(cells), "|"))
    if lines and tables.first_of(["term"], _GAP.split(lines[0])):  # As `axiomlens terms` prints it.
        return table_entries(tables.read_rows("\n".join(_GAP.sub("\t", line) for line in lines), "\t"))
    if suffix in (".csv", ".tsv") or _looks_like_a_table(lines):
        rows = tables.read_rows(text)
        if len(rows) != 1 or tables.first_of(["term"], rows[0]) is not None:
            return table_entries(rows)
        if len(rows[0]) > 1:  # Typed on one line.
            return [(cell, None) for cell in rows[0]], []
    return line_entries(lines), []


def _looks_like_a_table(lines: list[str]) -> bool:
    """Whether a term list has columns. Commas alone don't tell, since terms hold them too."""
    split = (cells for line in lines[:1] if len(cells := re.split(r"[,;]", line.rstrip(",;"))) > 1)
    return any("\t" in line for line in lines[:5]) or any(
        tables.first_of(TERMS, c) is not None for c in split
    )


def _term(name: str, documents: int | None) -> Term:
    """A term from its entry, with any abbreviation split off, as in "sea surface temperature (SST)"."""
    if (found := _BRACKETED.fullmatch(name)) and is_abbreviation(found[2]):
        return Term(found[1], (found[1], name, found[2]), documents, abbreviations=(found[2],))
    return Term(name, (name,), documents)
