"""A term of a domain."""

from msgspec import Struct


class Term(Struct, frozen=True):
    term: str
    forms: tuple[str, ...]  # The spellings seen, abbreviations included.
    documents: int | None = None  # A term list may not say.
    score: float = 0.0
    example: str | None = None
    source: str | None = None  # The document that `example` quotes.
    is_noun: bool = True  # False for an adjective, and for the front of a longer term.
    abbreviations: tuple[str, ...] = ()  # Those of `forms` that the corpus defines as short for it.
