"""Dictionary forms of English words, from spaCy's lookup tables. spaCy itself is not imported."""

import gzip
import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import msgspec

from axiomlens.owl.names.words import plain

_WORD = re.compile(r"[^\W_]+|[^\s_]")
_NOT_PLURAL = ("ss", "us", "is", "os")
_PLURAL_ENDINGS = (("ies", "y"), ("sses", "ss"), ("xes", "x"), ("shes", "sh"), ("ches", "ch"), ("s", ""))


def lookup_table(name: str) -> Any:
    """One of the English tables in `spacy-lookups-data`."""
    packed = files("spacy_lookups_data").joinpath("data", f"en_{name}.json.gz").read_bytes()
    return msgspec.json.decode(gzip.decompress(packed))


def lemma(word: str) -> str:
    """The lemma of a lower-case word, whatever its part of speech, as spaCy's lookup lemmatizer gives it.

    >>> [lemma(word) for word in ("raining", "mice", "temperatures", "species")]
    ['rain', 'mouse', 'temperature', 'species']
    """
    return _lemmas().get(word, word)


def lemma_key(phrase: str) -> str:
    """What two phrases share when they match exactly after lower-casing and lemmatization."""
    return " ".join(map(lemma, _WORD.findall(plain(phrase).lower())))


@lru_cache(maxsize=1 << 17)
def singular(word: str) -> str:
    """The singular of a lower-case noun. The tables lack most technical words, so those follow the regular rules.

    >>> [singular(word) for word in ("leaves", "larvae", "lipizzaners", "gas", "diabetes", "riding")]
    ['leaf', 'larva', 'lipizzaner', 'gas', 'diabetes', 'riding']
    """
    if irregular := _irregular_plurals().get(word):
        return irregular
    if not word.endswith("s") or len(word) < 4:
        return word
    if known := _lemmas().get(word):
        return known
    if word in _dictionary() or word.endswith(_NOT_PLURAL):
        return word
    return next(word.removesuffix(old) + new for old, new in _PLURAL_ENDINGS if word.endswith(old))


def is_word(word: str) -> bool:
    """Whether a lower-case word is in the dictionary, in any inflection."""
    return word in _lemmas() or singular(word) in _dictionary()


@cache
def _lemmas() -> dict[str, str]:
    return dict(lookup_table("lemma_lookup"))


@cache
def _irregular_plurals() -> dict[str, str]:
    return {plural: singulars[0] for plural, singulars in lookup_table("lemma_exc")["noun"].items()}


@cache
def _dictionary() -> frozenset[str]:
    return frozenset().union(*lookup_table("lemma_index").values())
