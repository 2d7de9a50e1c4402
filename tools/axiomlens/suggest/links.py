"""Cutting a class from one of its parents."""

from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import conjuncts
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import parent_axioms


def unlink(ontology: Ontology, child: m.Class, parent: m.Class) -> tuple[list[m.Axiom], list[m.Axiom]]:
    """What to add and remove. An axiom that says more than this link is put back without it."""
    remove = parent_axioms(ontology, child, parent)
    rest = [part for axiom in remove for part in conjuncts(axiom.sup) if part != parent]
    return [m.SubClassOf(child, part) for part in rest], [*remove]
