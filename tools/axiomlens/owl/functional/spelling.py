"""Writing IRIs and other words, in the way that functional syntax, Manchester syntax and OWL/XML share."""

import re
from collections.abc import Iterator, Mapping

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document
from axiomlens.owl.functional.lexical import LANGUAGE
from axiomlens.owl.iris import OBO, OBO_IN_OWL, STANDARD_PREFIXES, is_absolute
from axiomlens.owl.signature import walk

_PREFIX = re.compile(r"(?:[^\W\d_][\w-]*)?")
_LOCAL = re.compile(r"\w(?:[\w.-]*[\w-])?")
_LANGUAGE_TAG = re.compile(LANGUAGE)
_NODE_ID = re.compile(r"[\w.:-]+")
_UNWRITABLE = re.compile(r'[<>"\r\n]')


def prefixes_to_write(document: Document) -> dict[str, str]:
    """Those of the document that these syntaxes allow, the standard ones, and OBO's for an OBO ontology."""
    own = {
        name: iri for name, iri in document.prefixes.items() if is_absolute(iri) and _PREFIX.fullmatch(name)
    }
    prefixes = {name: iri for name, iri in own.items() if not re.search(r'[\s<>"]', iri)} | STANDARD_PREFIXES
    if (document.iri or "").startswith(OBO):
        prefixes = {"obo": OBO, "oboInOwl": OBO_IN_OWL} | prefixes
    return dict(sorted(prefixes.items()))


def abbreviations(iri: str, prefixes: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each prefix that can shorten the IRI, with the rest, shortest rest first.

    >>> list(abbreviations("http://x.org/a#b", {"x": "http://x.org/", "": "http://x.org/a#"}))
    [('', 'b')]
    """
    splits = ((name, iri[len(base) :]) for name, base in prefixes.items() if iri.startswith(base))
    return iter(
        sorted((split for split in splits if _LOCAL.fullmatch(split[1])), key=lambda split: len(split[1]))
    )


def check_words(node: m.Node) -> None:
    """XML allows language tags and node ids that these syntaxes have no way to quote."""
    for part in walk(node):
        if isinstance(part, m.Literal) and part.language and not _LANGUAGE_TAG.fullmatch("@" + part.language):
            raise AxiomlensError(f"{part.language!r} is not a language tag. Use one such as 'en' or 'pt-BR'.")
        if isinstance(part, m.AnonymousIndividual) and not _NODE_ID.fullmatch(part.id):
            raise AxiomlensError(f"{part.id!r} cannot name an anonymous individual. Use letters and digits.")


def bracketed(iri: str) -> str:
    if found := _UNWRITABLE.search(iri):
        raise AxiomlensError(f"An IRI cannot hold {found[0]!r}, as {iri!r} does. Percent-encode it.")
    return f"<{iri}>"


def prefixed(iri: str, prefixes: Mapping[str, str]) -> str:
    return next((":".join(split) for split in abbreviations(iri, prefixes)), None) or bracketed(iri)


def prefixes_in_use(body: str, prefixes: Mapping[str, str]) -> dict[str, str]:
    """Without those that a file declares but passes over, writing their IRIs in full."""

    def is_used(name: str) -> bool:
        return re.search(rf"[(^ ]{re.escape(name)}:\w", body) is not None

    return {name: iri for name, iri in prefixes.items() if f"<{iri}" not in body or is_used(name)}
