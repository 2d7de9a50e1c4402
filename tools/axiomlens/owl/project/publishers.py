"""Who controls an IRI. That tells an ontology's own names from those that it reuses."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from axiomlens.owl.model.iris import is_builtin

# On these hosts each publisher has a path of its own.
_SHARED_HOSTS = (
    r"purl\.obolibrary\.org/obo/[a-z]+|(?:purl\.org/net|purl\.org|w3id\.org|(?:raw\.)?github\w*\.com)/[\w-]+"
)
_PUBLISHER = re.compile(rf"https?://(?:www\.)?(?:({_SHARED_HOSTS})|([^/#:]+))")
_GENERIC_DOMAINS = ("ac", "co", "com", "edu", "gov", "org", "net", "github", "gitlab")
_PLACEHOLDER = "semanticweb.org"  # Protégé's default says nothing about who publishes.
_WELL_KNOWN = (  # Those whose vocabularies other ontologies commonly reuse.
    "purl.obolibrary.org/", "purl.org/dc", "purl.org/vocab", "w3.org", "xmlns.com", "schema.org", "opengis.net",
    "ontologydesignpatterns.org", "omg.org", "qudt.org", "geneontology.org", "orcid.org", "dbpedia.org",
    "wikidata.org", "geonames.org", "creativecommons.org", "ifomis.org",
)  # fmt: skip


@lru_cache(1 << 14)
def publisher(iri: str) -> str:
    """Who controls an IRI: its domain or, on a shared host, its path there. Empty if the IRI does not tell.

    >>> publisher("https://spec.example.co.uk/a"), publisher("http://purl.obolibrary.org/obo/GO_1")
    ('example.co.uk', 'purl.obolibrary.org/obo/go')
    """
    if not (found := _PUBLISHER.match(iri.lower())):
        return ""
    if found[1]:
        return found[1]
    labels = found[2].split(".")
    domain = ".".join(labels[-3 if len(labels) > 2 and labels[-2] in _GENERIC_DOMAINS else -2 :])
    return "" if domain == _PLACEHOLDER else domain


def publisher_of_entity(iri: str) -> str:
    """As `publisher`, but quick for the many IRIs of one namespace."""
    cut = max(iri.rfind("#"), iri.rfind("/"), iri.rfind("_"))
    return publisher(iri[: cut + 1])


def publishers_of(iris: Iterable[str]) -> Counter[str]:
    return Counter(publisher_of_entity(iri) for iri in iris if not is_builtin(iri))


def is_well_known(name: str) -> bool:
    return name.startswith(_WELL_KNOWN)
