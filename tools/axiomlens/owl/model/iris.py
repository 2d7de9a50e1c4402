"""Well-known namespaces, and the short forms of an IRI."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from urllib.parse import unquote

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
SWRLB = "http://www.w3.org/2003/11/swrlb#"
SHACL = "http://www.w3.org/ns/shacl#"
XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"
DCTERMS = "http://purl.org/dc/terms/"
DC = "http://purl.org/dc/elements/1.1/"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"

STANDARD_PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD}
FAMILIAR_PREFIXES = STANDARD_PREFIXES | {
    "obo": OBO,
    "oboInOwl": OBO_IN_OWL,
    "skos": SKOS,
    "dc": DC,
    "dcterms": DCTERMS,
}

BUILT_IN_ANNOTATIONS = [RDFS + name for name in "label comment seeAlso isDefinedBy".split()] + [
    OWL + name
    for name in "deprecated versionInfo priorVersion backwardCompatibleWith incompatibleWith".split()
]

NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')  # By the Turtle grammar's IRIREF.
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")
_OBO_CURIE = re.compile(r"[A-Za-z]\w*:[A-Z]{0,2}\d\w*")
_OBO_ID = re.compile(re.escape(OBO) + r"([A-Za-z]\w*?)_([^_/#]+)")


class Prefixes(dict[str, str]):
    """Namespaces by prefix name. Do not change one after its first use."""

    def splits(self, iri: str) -> Iterator[tuple[str, str]]:
        """Each prefix whose namespace starts the IRI, with the rest, shortest rest first.

        >>> list(Prefixes(x="http://x.org/", a="http://x.org/a#").splits("http://x.org/a#b"))
        [('a', 'b'), ('x', 'a#b')]
        """
        for length, names in self._by_length:
            if length <= len(iri):
                for name in names.get(iri[:length], ()):
                    yield name, iri[length:]

    @cached_property
    def _by_length(self) -> list[tuple[int, dict[str, list[str]]]]:
        index: dict[int, dict[str, list[str]]] = {}
        for name, namespace in self.items():
            index.setdefault(len(namespace), {}).setdefault(namespace, []).append(name)
        return sorted(index.items(), reverse=True)


def is_absolute(iri: str) -> bool:
    return _SCHEME.match(iri) is not None


def is_builtin(iri: str) -> bool:
    return iri.startswith((OWL, RDF, RDFS, XSD))


def local_name(iri: str) -> str:
    """What follows the namespace.

    >>> local_name("http://example.org/faults#GeoFault:relay")
    'GeoFault:relay'
    """
    trimmed = iri.rstrip("/#")
    start = max(trimmed.rfind("#"), trimmed.rfind("/"))
    return unquote(trimmed[(start if start >= 0 else trimmed.rfind(":")) + 1 :]) or iri


def curie(iri: str, prefixes: Mapping[str, str]) -> str | None:
    """The id that people quote, by the OBO convention or the longest named prefix.

    >>> curie("http://purl.obolibrary.org/obo/ENVO_00000150", {})
    'ENVO:00000150'
    """
    if found := _OBO_ID.fullmatch(iri):
        return f"{found[1]}:{found[2]}"
    splits = (prefixes if isinstance(prefixes, Prefixes) else Prefixes(prefixes)).splits(iri)
    best = max(((-len(rest), name, rest) for name, rest in splits if name), default=None)
    return best and f"{best[1]}:{best[2]}"


def expand_curie(text: str, prefixes: Mapping[str, str]) -> str | None:
    """The IRI for a CURIE with a declared or familiar prefix, or for an OBO id.

    >>> expand_curie("ENVO:00000150", {})
    'http://purl.obolibrary.org/obo/ENVO_00000150'
    """
    prefix, colon, rest = text.partition(":")
    if not colon or rest.startswith("//") or len(text.split()) != 1:
        return None
    if base := prefixes.get(prefix) or FAMILIAR_PREFIXES.get(prefix):
        return base + rest
    return f"{OBO}{prefix}_{rest}" if _OBO_CURIE.fullmatch(text) else None
