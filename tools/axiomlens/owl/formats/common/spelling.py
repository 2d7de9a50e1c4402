"""Writing IRIs and other words, in the way that functional syntax, Manchester syntax and OWL/XML share."""

import re
from collections.abc import Callable, Iterable, Iterator

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch
from axiomlens.owl.formats.common.lexical import LANGUAGE
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import OBO, OBO_IN_OWL, STANDARD_PREFIXES, Prefixes, is_absolute
from axiomlens.owl.model.signature import walk

_PREFIX = re.compile(r"(?:[^\W\d_][\w-]*)?")
_LOCAL = re.compile(r"\w(?:[\w.-]*[\w-])?")
_LANGUAGE_TAG = re.compile(LANGUAGE)
_NODE_ID = re.compile(r"[\w.:-]+")
_UNWRITABLE = re.compile(r'[<>"\r\n]')


def prefixes_to_write(document: Document) -> Prefixes:
    """The document's prefixes that can be written, the standard ones, and OBO's for an OBO ontology."""
    prefixes = {
        n: iri for n, iri in document.prefixes.items() if _is_writable_prefix(n, iri)
    } | STANDARD_PREFIXES
    if (document.iri or "").startswith(OBO):
        prefixes = {"obo": OBO, "oboInOwl": OBO_IN_OWL} | prefixes
    return Prefixes(sorted(prefixes.items()))


def abbreviations(iri: str, prefixes: Prefixes) -> Iterator[tuple[str, str]]:
    """Each prefix that can shorten the IRI, with the rest, shortest rest first."""
    return (split for split in prefixes.splits(iri) if _LOCAL.fullmatch(split[1]))


def check_words(node: m.Node) -> None:
    """Refuse a language tag or a node id that XML allows, but that these syntaxes have no way to quote."""
    for part in walk(node):
        if isinstance(part, m.Literal) and part.language and not _LANGUAGE_TAG.fullmatch("@" + part.language):
            raise AxiomlensError(f"{part.language!r} is not a language tag. Use one such as 'en' or 'pt-BR'.")
        if isinstance(part, m.AnonymousIndividual) and not _NODE_ID.fullmatch(part.id):
            raise AxiomlensError(f"{part.id!r} cannot name an anonymous individual. Use letters and digits.")


def bracketed(iri: str) -> str:
    if found := _UNWRITABLE.search(iri):
        raise AxiomlensError(f"An IRI cannot hold {found[0]!r}, as {iri!r} does. Percent-encode it.")
    return f"<{iri}>"


def checked_text(node: m.Node, iri: Callable[[str], str] = bracketed) -> str:
    """Functional syntax that reads back as `node`. Raises if there is none."""
    check_words(node)
    return functional(node, iri)


def prefixed(iri: str, prefixes: Prefixes) -> str:
    return next((":".join(split) for split in abbreviations(iri, prefixes)), None) or bracketed(iri)


def write_each(
    statements: Iterable[m.Statement], write: Callable[[m.Statement], str], omitted: list[m.Statement]
) -> list[str]:
    """The text of each statement that can be written. The others join `omitted`."""
    texts = []
    for statement in statements:
        try:
            texts.append(write(statement))
        except AxiomlensError:
            omitted.append(statement)
    return texts


def missing_prefixes(document: Document, patch: Patch) -> dict[str, str]:
    """The prefixes that a patch asks for and the file lacks, both by name and by namespace."""
    declared = set(document.prefixes.values())
    missing = {
        n: iri for n, iri in patch.prefixes.items() if n not in document.prefixes and iri not in declared
    }
    for name, iri in missing.items():
        if not _is_writable_prefix(name, iri):
            raise AxiomlensError(f"{name!r} can't be declared as a prefix for {iri!r}.")
    return missing


def _is_writable_prefix(name: str, iri: str) -> bool:
    return bool(_PREFIX.fullmatch(name)) and is_absolute(iri) and not re.search(r'[\s<>"]', iri)
