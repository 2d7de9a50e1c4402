"""A concept that the ontology may or may not have."""

from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology


class Member(NamedTuple):
    label: str
    cls: m.Class | None = None

    @staticmethod
    def of(ontology: Ontology, cls: m.Class) -> "Member":
        return Member(ontology.vocabulary.label(cls.iri), cls)
