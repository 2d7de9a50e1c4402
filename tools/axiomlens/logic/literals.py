"""Setting aside the literals that OWL 2 gives no value, so that one typo does not stop every check."""

from contextlib import suppress
from typing import NamedTuple

from axiomlens.logic.data.values import is_ill_typed, is_standard
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.inquiry import FAILURES
from axiomlens.logic.modules import module
from axiomlens.logic.tableau.reasoner import Tableau
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import walk
from axiomlens.owl.ontology import Ontology, indexed

_SECONDS = 15.0


class Checkable(NamedTuple):
    ontology: Ontology
    left_out: int  # Axioms.


def checkable(ontology: Ontology) -> Checkable:
    """The ontology without its ill-typed literals.

    Those of datatypes outside OWL 2, such as xsd:date, go too if it has no model with them. An assertion of
    such a value stays as one of some value.
    """
    return _trimmed(ontology) or Checkable(ontology, 0)


@indexed()
def _trimmed(ontology: Ontology) -> Checkable | None:
    uses = (axioms for entity, axioms in ontology.mentions.items() if type(entity) is m.DataProperty)
    literals = {
        (axiom, part)
        for axioms in uses
        for axiom in axioms
        for part in walk(axiom)
        if type(part) is m.Literal
    }
    odd = {axiom for axiom, literal in literals if is_ill_typed(literal)}
    foreign = {axiom for axiom, literal in literals if not is_standard(literal.datatype)}
    if foreign and not _has_model([axiom for axiom in module(ontology, ()) if axiom not in odd]):
        odd |= foreign
    weaker = [
        m.ClassAssertion(m.DataSomeValuesFrom(axiom.property, m.RDFS_LITERAL), axiom.source)
        for axiom in odd
        if isinstance(axiom, m.DataPropertyAssertion)
    ]
    return Checkable(ontology.changed(weaker, odd), len(odd)) if odd else None


def _has_model(axioms: list[m.LogicalAxiom]) -> bool:
    with suppress(*FAILURES):
        return bool(Tableau(axioms, Deadline(_SECONDS)).consistent())
    return False
