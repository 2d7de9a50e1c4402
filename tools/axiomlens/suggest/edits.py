"""The edits that repairs are made of."""

from axiomlens.edit.schema import Edit
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import conjuncts
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import parent_axioms
from axiomlens.quality.problem import exchange


def move(child: m.Class, old: m.Class, new: str) -> Edit:
    """`new` is an IRI, or the label that an earlier edit creates."""
    return Edit(action="move", concept=child.iri, old=old.iri, target=new)


def unlink(ontology: Ontology, child: m.Class, parent: m.Class) -> list[Edit]:
    """Cut a class from one parent. An axiom that says more than this link is put back without it."""
    remove = parent_axioms(ontology, child, parent)
    rest = [part for axiom in remove for part in conjuncts(axiom.sup) if part != parent]
    return exchange(remove, [m.SubClassOf(child, part) for part in rest])
