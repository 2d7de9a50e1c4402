"""Setting aside what OWL 2 gives no meaning, so that one mistyped date does not stop every check."""

from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from axiomlens.logic.data.values import has_known_value
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.inquiry import FAILURES
from axiomlens.logic.modules import module
from axiomlens.logic.profile import violations_among
from axiomlens.logic.tableau.reasoner import Tableau
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import walk
from axiomlens.owl.ontology import Ontology, indexed

_SECONDS = 15.0
_MEANINGLESS = ("ill_typed_literal", "datatype_definition", "top_data_property")  # Rules of the profile.


class Checkable(NamedTuple):
    ontology: Ontology
    left_out: int  # Axioms.


def checkable(ontology: Ontology) -> Checkable:
    """The ontology without the axioms about data that no reasoner takes, such as one with an ill-typed literal.

    Literals of datatypes outside OWL 2, such as xsd:date, and rules with built-ins go too if no model is found
    with them. An assertion of a value that goes stays as one of some value.
    """
    return _trimmed(ontology) or Checkable(ontology, 0)


@indexed()
def _trimmed(ontology: Ontology) -> Checkable | None:
    uses = (
        each for entity, each in ontology.mentions.items() if isinstance(entity, m.DataProperty | m.Datatype)
    )
    about_data = list(dict.fromkeys(chain.from_iterable(uses)))
    faults = {each.axiom for each in violations_among(ontology, about_data) if each.rule in _MEANINGLESS}
    odd = {axiom for axiom in about_data if axiom in faults}
    foreign = {axiom for axiom in about_data if any(map(_is_foreign, walk(axiom)))}
    if foreign and not _has_model([axiom for axiom in module(ontology, ()) if axiom not in odd]):
        odd |= foreign
    weaker = [
        m.ClassAssertion(m.DataSomeValuesFrom(axiom.property, m.RDFS_LITERAL), axiom.source)
        for axiom in odd
        if isinstance(axiom, m.DataPropertyAssertion)
    ]
    return Checkable(ontology.changed(weaker, odd), len(odd)) if odd else None


def _is_foreign(part: m.Node) -> bool:
    return type(part) is m.BuiltInAtom or (type(part) is m.Literal and not has_known_value(part))


def _has_model(axioms: list[m.LogicalAxiom]) -> bool:
    with suppress(*FAILURES):
        return bool(Tableau(axioms, Deadline(_SECONDS)).consistent())
    return False
