"""How an OWL/XML file's IRI attributes and elements stand for IRIs."""

from urllib.parse import urljoin

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.owl.model.iris import is_absolute
from axiomlens.runtime.messages import clipped


def resolve(base: str, reference: str) -> str:
    """The absolute IRI. Protégé shortens one by cutting the base off its front, so the base is put back.

    >>> resolve("http://example.org/pizza", "/Base")
    'http://example.org/pizza/Base'
    """
    if is_absolute(reference):
        return reference
    if reference.startswith(("./", "../")) or (base.startswith("file:") and reference[:1] != "#"):
        try:
            return urljoin(base, reference)
        except ValueError:
            raise ParseError(f"xml:base is not an IRI: {clipped(base)!r}") from None
    return (base.partition("#")[0] if reference.startswith("#") else base) + reference


def checked(iri: str) -> str:
    """The IRI, provided that it would read back as itself."""
    if not is_absolute(iri) or iri != iri.strip():
        raise AxiomlensError(f"OWL/XML needs an absolute IRI, and not {clipped(iri)!r}.")
    return iri
