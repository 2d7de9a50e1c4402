"""Small ontologies, written out."""

from axiomlens.owl import model as m
from axiomlens.owl.formats.functional.reader import parse_class_expression, parse_statement
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.safety.drawn import EX, PREFIXES

# `First` can have instances, but only in an infinite model.
ENDLESS = """
    SubClassOf(:First ObjectIntersectionOf(:Number ObjectAllValuesFrom(ObjectInverseOf(:next) owl:Nothing)))
    SubClassOf(:Number ObjectSomeValuesFrom(:next :Number))
    InverseFunctionalObjectProperty(:next)
"""


def axiom(text):
    return parse_statement(text, PREFIXES)


def expression(text):
    return parse_class_expression(text, PREFIXES)


def axioms(text):
    """One in functional syntax on each line."""
    return [axiom(line) for line in text.splitlines() if line.strip()]


def ontology(text):
    return Ontology.of(axioms(text), PREFIXES)


def cls(name):
    return m.Class(f"{EX}{name}")


def names(entities):
    return [local_name(entity.iri) for entity in entities]


def shown(nodes):
    return "\n".join(functional(node, local_name) for node in nodes)


def chain(depth):
    """C0 below C1, and so on."""
    return [m.SubClassOf(cls(f"C{n}"), cls(f"C{n + 1}")) for n in range(depth)]
