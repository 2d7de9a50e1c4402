"""Reading SWRL rules from triples."""

from axiomlens.owl import model as m
from axiomlens.owl.formats.rdf.expressions import ExpressionReader, data_property, iri, literal
from axiomlens.owl.formats.rdf.terms import SWRL, TYPE, Term, UnmappedError


def read_rule(node: str, read: ExpressionReader) -> m.DLSafeRule:
    body, head = (
        frozenset(read.members(read.graph.value(node, SWRL + part), lambda atom: _atom(atom, read)))
        for part in ("body", "head")
    )
    return m.DLSafeRule(body, head)


def _atom(node: Term, read: ExpressionReader) -> m.Atom:
    graph = read.graph

    def part(name: str) -> Term:
        return graph.value(node, SWRL + name)

    def individual(name: str) -> m.Individual | m.Variable:
        term = part(name)
        return m.Variable(iri(term)) if graph.has_type(term, SWRL + "Variable") else read.individual(term)

    def data(term: Term) -> m.Literal | m.Variable:
        return literal(term) if isinstance(term, m.Literal) else m.Variable(iri(term))

    kinds = [kind.removeprefix(SWRL) for kind in graph.values(node, TYPE) if isinstance(kind, str)]
    atom: m.Atom
    if "ClassAtom" in kinds:
        atom = m.ClassAtom(read.class_expression(part("classPredicate")), individual("argument1"))
    elif "DataRangeAtom" in kinds:
        atom = m.DataRangeAtom(read.data_range(part("dataRange")), data(part("argument1")))
    elif "IndividualPropertyAtom" in kinds:
        link = read.object_property(part("propertyPredicate"))
        atom = m.ObjectPropertyAtom(link, individual("argument1"), individual("argument2"))
    elif "DatavaluedPropertyAtom" in kinds:
        attribute = data_property(part("propertyPredicate"))
        atom = m.DataPropertyAtom(attribute, individual("argument1"), data(part("argument2")))
    elif "BuiltinAtom" in kinds:
        atom = m.BuiltInAtom(iri(part("builtin")), tuple(read.members(part("arguments"), data)))
    elif "SameIndividualAtom" in kinds:
        atom = m.SameIndividualAtom(individual("argument1"), individual("argument2"))
    elif "DifferentIndividualsAtom" in kinds:
        atom = m.DifferentIndividualsAtom(individual("argument1"), individual("argument2"))
    else:
        raise UnmappedError("an atom of the rule has no SWRL type")
    read.used.add(node)
    return atom
