"""A term list as people type or paste it: bullets, a glossary, counted lines or terms parted by commas."""

import re
from itertools import pairwise

from axiomlens.corpus.termlists.fields import Entry, count_in
from axiomlens.runtime.iterables import is_majority

_RULE = re.compile(r"[-=_*]{3,}")
_BULLET = re.compile(r"(?:[-*+•·]|\d+[.)])\s+")
_TITLE = re.compile(r"terms?|keywords|concepts|glossary|vocabulary", re.I)
_SEPARATOR = re.compile(r";|,(?!\d)")
# A layout holds for a list if most of its lines have it.
_LAYOUTS = (
    re.compile(r"(?P<count>\d+)\s+(?P<term>\S.*)"),
    re.compile(r"(?P<term>.*?\S)(?: \(|[,;:] ?)(?P<count>\d+)\)?"),
    re.compile(r"(?P<term>.*?\S)(?::\**| [-–—=]) \S+ \S.*"),
)
_WRAPPING = ' \t*`"“”,;'


def line_entries(lines: list[str]) -> list[Entry]:
    """The entries of a plain term list, from its stripped, non-empty lines."""
    lines = [
        line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
        for line, below in pairwise([*lines, ""])
        if not (_RULE.fullmatch(line) or below.startswith("===") or line.rstrip("*").endswith(":"))
    ]
    if lines and _TITLE.fullmatch(lines[0]):
        del lines[0]
    for layout in _LAYOUTS:
        found = [layout.fullmatch(line) for line in lines]
        if len(lines) > 1 and is_majority(found):
            parts = [
                each.groupdict() if each else {"term": line} for each, line in zip(found, lines, strict=True)
            ]
            counts = [count_in(part.get("count", "")) for part in parts]
            is_numbering = counts == list(range(1, len(lines) + 1))
            return [
                (_bare(part["term"]), None if is_numbering else count)
                for part, count in zip(parts, counts, strict=True)
            ]
    if _are_runs(lines):
        lines = [term for line in lines for term in _SEPARATOR.split(line)]
    return [(_bare(line), None) for line in lines]


def _are_runs(lines: list[str]) -> bool:
    """Whether each line lists several terms. One comma may be a term's own, as in "anemia, hemolytic"."""
    runs = (";" in line or len(_SEPARATOR.findall(line.rstrip(","))) > 1 for line in lines)
    return len(lines) == 1 or is_majority(runs)


def _bare(term: str) -> str:
    """A line without the marks of Markdown, or of a list in a program."""
    term = term.strip(_WRAPPING)
    quoted = re.fullmatch(r"\[?'(.*)'\]?", term)
    return quoted[1] if quoted else term
