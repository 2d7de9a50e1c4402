"""Which spellings are one term: case, hyphens, plurals and British spelling make no difference."""

from collections.abc import Sequence
from functools import cache, lru_cache

from axiomlens.language.lemmas import lookup_table, singular


def variant_key(form: str) -> str:
    """What all spellings of one term share.

    >>> {variant_key(form) for form in ("Tumour cells", "tumor-cell", "tumor cell")}
    {'tumorcell'}
    """
    return "".join(map(_word_key, form.split()))


def headword(forms: Sequence[str], is_name: bool = False) -> str:
    """The spelling to name a term by: the first of `forms`, in the singular and in lower case if seen so.

    >>> headword(["Stem cells", "stem cells", "Stem cell"]), headword(["Wilms tumor", "wilms tumor"], True)
    ('stem cell', 'Wilms tumor')
    """
    if len(forms) == 1:
        return forms[0]
    start, space, last = forms[0].lower().rpartition(" ")
    name = next((form for form in forms if form.lower() == start + space + singular(last)), forms[0])
    is_plain = all(word[1:] == word[1:].lower() for word in name.split())
    return name.lower() if is_plain and not is_name and any(map(str.islower, forms)) else name


def is_abbreviation(form: str) -> bool:
    """Whether a form is written as an abbreviation.

    >>> [is_abbreviation(form) for form in ("SST", "QTLs", "mRNA", "Rain", "CORAL REEF", "PRECIPITATION")]
    [True, True, True, False, False, False]
    """
    return len(form) <= 6 and " " not in form and form[1:] != form[1:].lower()


@lru_cache(maxsize=1 << 17)
def _word_key(word: str) -> str:
    return "".join(_american().get(part, part) for part in map(plain_word, word.split("-")))


@lru_cache(maxsize=1 << 17)
def plain_word(word: str) -> str:
    """A word in lower case and the singular. An abbreviation's plural needs a small `s`: AIDS is not aid."""
    if word[:-1].isupper() and 2 < len(word) <= 6:
        return word.removesuffix("s").lower()
    return singular(word.lower())


@cache
def _american() -> dict[str, str]:
    """The American spelling of each British word, from spaCy's table less its slang."""
    table = lookup_table("lexeme_norm")
    return {word: usual for word, usual in table.items() if len(word) > 3 and word[0] == usual[0]}
