"""How a Manchester file spells each entity."""

import re

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.spelling import abbreviations, bracketed
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.segmentation import keyword_for
from axiomlens.owl.model.iris import Prefixes, is_absolute

_SIMPLE = re.compile(r"[^\W\d][\w-]*")
# The OWL API takes these for keywords, in any letter case.
_RESERVED = {
    word.lower() for word in (*"inv onlysome true false nan infinity".split(), *k.FACETS, *k.SHORT_NAMES)
}


def full_name(iri: str) -> str:
    if not is_absolute(iri) or re.search(r"\s", iri):
        raise AxiomlensError(f"Manchester syntax needs an absolute IRI without white space, and not {iri!r}.")
    return bracketed(iri)


def short_name(entity: m.Entity, prefixes: Prefixes) -> str:
    """The name with a prefix if it can have one. The OWL API reads an IRI that is no entity only in full."""
    for prefix, local in abbreviations(entity.iri, prefixes) if type(entity) is not m.Entity else ():
        if prefix and f"{prefix}:" not in k.HEADINGS:
            return f"{prefix}:{local}"
        if (
            not prefix
            and _SIMPLE.fullmatch(local)
            and not keyword_for(local)
            and local.lower() not in _RESERVED
        ):
            return local
    return full_name(entity.iri)
