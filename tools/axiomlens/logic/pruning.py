"""Leaving out of a classification the classes that can be neither unsatisfiable nor equivalent to another."""

from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology


def worth_classifying(ontology: Ontology) -> tuple[list[m.Class], list[m.LogicalAxiom]]:
    """The classes, and the axioms that they need.

    Where no axiom denies anything, as in SNOMED CT, every class can have instances. One that is only ever the
    subject of SubClassOf is then above no other class, and nothing else rests on its axioms.
    """
    mentions = ontology.mentions
    if any(map(mentions.get, m.BOTTOMS)) or not all(map(_only_affirms, ontology.logical_axioms)):
        return ontology.classes, ontology.logical_axioms
    uses: dict[m.Entity, int] = {cls: len(mentions[cls]) for cls in ontology.classes}
    for axiom in ontology.logical_axioms:
        if type(axiom) is m.SubClassOf and axiom.sub in uses:
            uses[axiom.sub] -= 1
    idle = [cls for cls, count in uses.items() if not count]
    dropped = set()
    for cls in idle:
        for axiom in mentions[cls]:
            if type(axiom) is m.SubClassOf and axiom.sub == cls:
                dropped.add(axiom)
                for other in signature(axiom.sup):
                    if other in uses and other != cls:
                        uses[other] -= 1
                        if not uses[other]:
                            idle.append(other)
    return [cls for cls in ontology.classes if uses[cls]], [
        axiom for axiom in ontology.logical_axioms if axiom not in dropped
    ]


def _only_affirms(node: m.Node) -> bool:
    if type(node) is m.Class:
        return True
    if type(node) is m.ObjectSomeValuesFrom:
        return _only_affirms(node.filler)
    if type(node) is m.ObjectIntersectionOf or type(node) is m.EquivalentClasses:
        return all(map(_only_affirms, node.operands))
    match node:
        case m.SubClassOf(sub, sup):
            return _only_affirms(sub) and _only_affirms(sup)
        case m.ObjectPropertyDomain(_, cls) | m.ObjectPropertyRange(_, cls):
            return _only_affirms(cls)
        case m.DataHasValue():  # Only a range or a limit could clash with it.
            return True
    return isinstance(
        node,
        m.SubObjectPropertyOf
        | m.SubDataPropertyOf
        | m.EquivalentObjectProperties
        | m.InverseObjectProperties
        | m.TransitiveObjectProperty
        | m.SymmetricObjectProperty
        | m.ReflexiveObjectProperty,
    )
