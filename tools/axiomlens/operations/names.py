"""Names that may be of a class or of something new."""

import re

from pydantic import BaseModel

from axiomlens.errors import AxiomlensError
from axiomlens.operations.inputs import resolve_class
from axiomlens.owl import model as m
from axiomlens.owl.names.words import fold
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.member import Member

MAX_NAME = 1000
_IDENTIFIER = re.compile(r"<?\w+://\S+|[A-Za-z]\w*[:_]\d{3,}")


class Named(BaseModel):
    iri: str | None  # None for a name that the ontology lacks.
    label: str


def named(concept: Member) -> Named:
    return Named(iri=concept.cls.iri if concept.cls else None, label=concept.label)


def member(ontology: Ontology, name: str, keep_obsolete: bool = False) -> Member:
    """The class that has this name or id, or else a new concept.

    An unknown id is a mistake. A broad, narrow or related synonym names another concept than its class.
    """
    name = " ".join(name.split())
    if not any(map(str.isalnum, name)) or len(name) > MAX_NAME:
        raise AxiomlensError(f"{name[:80]!r} is not a name. Give a label of up to {MAX_NAME} characters.")
    vocabulary, key = ontology.vocabulary, fold(name)

    def is_meant(iri: str) -> bool:
        kinds = {each.kind for each in vocabulary.names(iri) if fold(each.text) == key}
        is_exact = not kinds or bool(kinds & {"label", "exact"})
        return is_exact and (keep_obsolete or iri not in vocabulary.obsolete)

    if _IDENTIFIER.fullmatch(name) or any(is_meant(each.iri) for each in vocabulary.find(name, m.Class)):
        return Member.of(ontology, resolve_class(ontology, name))
    return Member(name[1:-1] if name[0] == name[-1] and name[0] in "'\"" else name)
