"""Plain words from identifiers."""

import re
import unicodedata

from axiomlens.owl.model.iris import local_name

_SEAM = re.compile(r"(?<=[^\W\d_][^\W\dA-Z_])(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z][a-z]{3})")
_OPAQUE = re.compile(r"(?:[A-Z_]*|[^\W\d]{0,7})[_:-]?\d+|.*\d{4,}.*|[0-9a-f-]{16,}")
_NAMESPACE = re.compile(r"^[A-Za-z]\w*:(?=[^\W\d])")
_IDENTIFIER = re.compile(r"[A-Za-z][a-z]+(?:[A-Z][a-z]{2,}|Of|To|By|In|On|At)+|[A-Za-z][\w-]*_[\w-]+")


def is_identifier(label: str) -> bool:
    """Whether a label is written as code is: `hasPart`, `part_of`, `CheeseTopping`, but not `mRNA`."""
    return bool(_IDENTIFIER.fullmatch(label))


def is_opaque(iri: str) -> bool:
    """Whether the local name is a number or code, such as `ENVO_00000150`, rather than words."""
    return bool(_OPAQUE.fullmatch(local_name(iri)))


def words_of(identifier: str, keep_case: bool = False) -> str:
    """
    >>> [words_of(name) for name in ("hasPart", "part_of", "GeoFault:relay", "DNARepair", "mRNA")]
    ['has part', 'part of', 'relay', 'DNA repair', 'mRNA']
    """
    words = _SEAM.sub(" ", _NAMESPACE.sub("", identifier)).replace("_", " ").split()
    return " ".join(w.lower() if w[1:].islower() and not keep_case else w for w in words) or identifier


def iri_words(iri: str, keep_case: bool = False) -> str:
    """Plain words for an entity with no label, less the ontology's name if the local name repeats it."""
    name = local_name(iri)
    if is_opaque(iri):
        return name
    prefix, _, rest = _NAMESPACE.sub("", name).partition("_")
    repeats = rest and is_identifier(prefix) and prefix.lower() == local_name(iri.removesuffix(name)).lower()
    return words_of(rest if repeats else name, keep_case)


def fold(name: str) -> str:
    """What spellings of one name share: no case, no accents, no spaces, hyphens or apostrophes."""
    if not name.isascii():
        name = "".join(c for c in unicodedata.normalize("NFKD", name) if not "\u0300" <= c <= "\u036f")
    return re.sub(r"[\s_'’]+|[-‐–](?=\w)", "", name.casefold())
