"""Which spellings are one term: case, hyphens, plurals and British spelling make no difference."""

from collections.abc import Sequence
from functools import cache, lru_cache

from axiomlens.language.lemmas import lookup_table, singular


def variant_key(form: str) -> str:
    """
    >>> {variant_key(form) for form in ("Tumour cells", "tumor-cell", "tumor cell")}
    {'tumorcell'}
    """
    return "".join(map(_word_key, form.split()))


def headword(forms: Sequence[str]) -> str:
    """The spelling to name a term by: the first of `forms`, in lower case and the singular if seen so.

    >>> headword(["Stem cells", "stem cells", "Stem cell", "stem cell"])
    'stem cell'
    """
    first = forms[0]
    if len(forms) == 1:
        return first
    start, space, last = first.lower().rpartition(" ")
    for wanted in (start + space + singular(last), first.lower()):
        if seen := [form for form in forms if form.lower() == wanted]:
            return wanted if wanted in seen and seen[0] in (wanted.capitalize(), wanted.title()) else seen[0]
    return first


@lru_cache(maxsize=1 << 17)
def _word_key(word: str) -> str:
    return "".join(_american().get(part, part) for part in map(plain_word, word.split("-")))


@lru_cache(maxsize=1 << 17)
def plain_word(word: str) -> str:
    """In lower case and the singular. An abbreviation has a plural only in a small `s`: AIDS is not aid."""
    if word[:-1].isupper() and 2 < len(word) <= 6:
        return word.removesuffix("s").lower()
    return singular(word.lower())


@cache
def _american() -> dict[str, str]:
    """spaCy's table of spellings, less its slang."""
    table = lookup_table("lexeme_norm")
    return {word: usual for word, usual in table.items() if len(word) > 3 and word[0] == usual[0]}
