"""Names that may be of a class or of something new."""

import re

from pydantic import BaseModel

from axiomlens.errors import AxiomlensError
from axiomlens.operations.inputs import resolve_class
from axiomlens.operations.results import Sometimes
from axiomlens.operations.views import Views
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.member import Member

MAX_NAME = 1000
_IDENTIFIER = re.compile(r"<?\w+://\S+|[A-Za-z]\w*[:_]\d{3,}")


class Named(BaseModel):
    """A `Concept`, or a name that the ontology lacks, which has no `iri`."""

    id: str | None = None
    iri: str | None
    label: str
    file: Sometimes[str] = None


def named(concept: Member, ontology: Ontology) -> Named:
    fields = Views(ontology).concept_fields(concept.cls) if concept.cls else {"iri": None}
    return Named(**fields | {"label": concept.label})


def member(ontology: Ontology, name: str, keep_obsolete: bool = False) -> Member:
    """The class that has this name or id, or else a new concept.

    An unknown id is a mistake. A broad, narrow or related synonym names another concept than its class.
    """
    name = " ".join(name.split())
    if not any(map(str.isalnum, name)) or len(name) > MAX_NAME:
        raise AxiomlensError(f"{name[:80]!r} is not a name. Give a label of up to {MAX_NAME} characters.")
    vocabulary = ontology.vocabulary
    found = vocabulary.find(name, m.Class, strict=True)
    if _IDENTIFIER.fullmatch(name) or any(
        keep_obsolete or cls.iri not in vocabulary.obsolete for cls in found
    ):
        return Member.of(ontology, resolve_class(ontology, name))
    return Member(name[1:-1] if name[0] == name[-1] and name[0] in "'\"" else name)
