"""What the columns and fields of a term list are called, and the counts in them."""

import re

Entry = tuple[str, int | None]  # A term, and the documents that it is in.

# Each in order of preference.
TERMS = tuple(
    "term conceptname preferredterm termname preflabel preferredlabel concept keyword "
    "phrase keyphrase word name label text".split()
)
COUNTS = tuple(
    "document occurrencesinpaper paper doc df documentfrequency documentcount "
    "count frequency freq occurrence".split()
)
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[.,' ]\d{3})+|\d{1,15})(?:[.,]0{1,2})?")


def count_in(cell: str) -> int | None:
    """The whole number in a cell. A separator before three digits groups thousands."""
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?\d\d?", cell):
        return round(float(cell))
    whole = _WHOLE_NUMBER.fullmatch(" ".join(cell.split()))
    return int(re.sub(r"\D", "", whole[1])) if whole else None
