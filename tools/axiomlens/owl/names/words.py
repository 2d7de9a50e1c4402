"""Plain words from identifiers, and the one way to normalise a name."""

import re
import unicodedata

from axiomlens.owl.model.iris import OBO, local_name

_SEAM = re.compile(r"(?<=[^\W\d_][^\W\dA-Z_])(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z](?:[a-z]{3}|[a-z]{2}[A-Z]))")
_OPAQUE = re.compile(r"(?:[A-Z_]*|[^\W\d]{0,7})[_:-]?\d+|.*\d{4,}.*|[0-9a-f-]{16,}")
_NAMESPACE = re.compile(r"^[A-Za-z]\w*:(?=[^\W\d])")
_IDENTIFIER = re.compile(
    r"[A-Za-z][a-z]+(?:[A-Z][a-z]{2,}|Of|To|By|In|On|At)+|[A-Za-z][\w-]*_[\w-]+"
    r"|(?=.*[A-Z][a-z]{4})(?=.+[A-Z])[A-Za-z]{2}[A-Za-z\d]{6,}"  # With an acronym, as in `SICoherentUnit`.
)
_CODED = re.compile(r"([A-Z]{1,3}\d+(?:\.\d+)?[a-z]?)[ _](\D.*)")
_ACCENT = re.compile("[\u0300-\u036f\u00ad]")
_GREEK_LETTER = re.compile("(?<![Α-Ωα-ω])[Α-ΡΣ-Ωα-ω](?![Α-Ωα-ω])")
_SEPARATOR = re.compile(r"[\s_'’]+|[-‐–](?=\w)")
_CAPITALISED = re.compile(r"[A-Z][a-z]{2,}")


def is_identifier(label: str) -> bool:
    """Whether a label is written as code is: `hasPart`, `part_of`, `CheeseTopping`, but not `mRNA`."""
    return bool(_IDENTIFIER.fullmatch(label))


def is_opaque(iri: str) -> bool:
    """Whether the local name is a number or code, such as `ENVO_00000150`, rather than words."""
    return bool(_OPAQUE.fullmatch(local_name(iri)))


def words_of(identifier: str, keep_case: bool = False) -> str:
    """An identifier as words with spaces between them.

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


def namespace_of(iri: str) -> str:
    """What the IRIs of one ontology share. An OBO ontology's includes its id prefix.

    >>> namespace_of("http://x.org/a#Pot"), namespace_of("http://purl.obolibrary.org/obo/GO_0005634")
    ('http://x.org/a#', 'http://purl.obolibrary.org/obo/GO_')
    """
    if iri.startswith(OBO) and "#" not in iri:
        return iri[: iri.rfind("_") + 1] or OBO
    return iri[: (max(iri.rfind("#"), iri.rfind("/")) + 1) or iri.rfind(":") + 1]


def split_code(label: str) -> tuple[str, str]:
    """The code that opens a label, if any, and the rest.

    >>> split_code("P48i is identifier of"), split_code("E2 Pot"), split_code("pot")
    (('P48i', 'is identifier of'), ('E2', 'Pot'), ('', 'pot'))
    """
    found = _CODED.fullmatch(label)
    return (found[1], found[2]) if found else ("", label)


def plain(text: str) -> str:
    """The text without accents, and with lone Greek letters spelt out. Case and punctuation stay.

    >>> plain("Ménière’s TNFα β-cell")
    'Meniere’s TNF alpha beta-cell'
    """
    if text.isascii():
        return text
    return _GREEK_LETTER.sub(_spelt, _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def _spelt(letter: re.Match[str]) -> str:
    name = unicodedata.name(letter[0]).split()[-1].lower().replace("lamda", "lambda")
    before, after = letter.string[: letter.start()][-1:], letter.string[letter.end() : letter.end() + 1]
    return " " * before.isalnum() + name + " " * after.isalnum()


def fold(name: str) -> str:
    """The key that spellings of one name share: no case, accents, spaces, hyphens or apostrophes.

    >>> fold("Crohn's Disease") == fold("crohns-disease")
    True
    """
    return _SEPARATOR.sub("", plain(name).casefold())


def fold_keeping_case(name: str) -> str:
    """As `fold`, but with the capitals that can tell names apart. A long word's first capital tells nothing.

    >>> [fold_keeping_case(name) for name in ("mS", "Mg", "Heart Valve", "POTS")]
    ['mS', 'Mg', 'heartvalve', 'POTS']
    """
    return _SEPARATOR.sub("", _CAPITALISED.sub(lambda word: word[0].lower(), plain(name)))
