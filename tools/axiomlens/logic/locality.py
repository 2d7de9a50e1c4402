"""Syntactic locality: for which signatures an axiom matters.

An axiom is local when it turns into a tautology once every class and property outside the signature is read
as empty (bottom) or as universal (top). `Locality.condition` says when it is not.
"""

from dataclasses import dataclass

from axiomlens.logic.conditions import ALWAYS, NEVER, AllOf, Condition, all_of, any_of, two_of
from axiomlens.logic.simplified import spelled_out
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import XSD, is_builtin

Property = m.ObjectPropertyExpression | m.DataProperty
Term = m.ClassExpression | m.DataRange | Property

_UNIVERSAL = frozenset([*m.TOPS, m.RDFS_LITERAL])
_EMPTY = frozenset(m.BOTTOMS)
_CONSTANT = _UNIVERSAL | _EMPTY
_NAMES = frozenset([m.Class, m.ObjectProperty, m.DataProperty])
_FINITE = ("boolean", "long", "int", "short", "byte", "float", "double", "unsigned")


@dataclass(frozen=True)
class Locality:
    """Bottom or top locality. With `large_domain`, as in the OWL API, a universal property exceeds every cardinality.

    That is false where the axioms bound the number of individuals, so reasoning goes without it.
    """

    top: bool
    large_domain: bool = False

    def condition(self, axiom: m.LogicalAxiom) -> Condition:
        if type(axiom) is m.SubClassOf:  # A short cut for most axioms.
            sub, sup = axiom.sub, axiom.sup
            if type(sub) is m.Class and sub not in _CONSTANT:
                needed = self._not_universal(sup)
                if self.top or needed is NEVER:
                    return needed
                return sub if needed is ALWAYS else AllOf((sub, needed))
        some, not_all = self._not_empty, self._not_universal
        match axiom:
            case m.SubClassOf(sub, sup):
                return all_of((some(sub), not_all(sup)))
            case (
                m.EquivalentClasses(terms)
                | m.EquivalentObjectProperties(terms)
                | m.InverseObjectProperties(terms)
                | m.EquivalentDataProperties(terms)
            ):
                if len(terms) == 1 and type(axiom) is not m.InverseObjectProperties:
                    return NEVER
                return all_of((any_of(map(some, terms)), any_of(map(not_all, terms))))
            case m.DisjointClasses() | m.DisjointObjectProperties() | m.DisjointDataProperties():
                members = [some(term) for term in axiom.operands]
                return members[0] if len(members) == 1 else two_of(members)
            case m.DisjointUnion():
                return any_of(map(self.condition, spelled_out(axiom)))
            case m.SubObjectPropertyOf(m.ObjectPropertyChain(chain), prop):
                return all_of((*map(some, chain), not_all(prop)))
            case m.SubObjectPropertyOf(narrow, wide) | m.SubDataPropertyOf(narrow, wide):
                return all_of((some(narrow), not_all(wide)))  # type: ignore[arg-type]
            case (
                m.ObjectPropertyDomain(restricted, term)
                | m.ObjectPropertyRange(restricted, term)
                | m.DataPropertyDomain(restricted, term)
                | m.DataPropertyRange(restricted, term)
            ):
                return all_of((some(restricted), not_all(term)))
            case m.TransitiveObjectProperty(prop) | m.SymmetricObjectProperty(prop):
                return all_of((some(prop), not_all(prop)))
            case (
                m.FunctionalObjectProperty(limited)
                | m.InverseFunctionalObjectProperty(limited)
                | m.IrreflexiveObjectProperty(limited)
                | m.AsymmetricObjectProperty(limited)
                | m.FunctionalDataProperty(limited)
                | m.NegativeObjectPropertyAssertion(limited)
                | m.NegativeDataPropertyAssertion(limited)
            ):
                return some(limited)
            case (
                m.ClassAssertion(asserted)
                | m.ObjectPropertyAssertion(asserted)
                | m.DataPropertyAssertion(asserted)
                | m.ReflexiveObjectProperty(asserted)
            ):
                return not_all(asserted)
            case m.HasKey(cls, objects, data):
                return all_of((some(cls), *map(some, objects), *map(some, data)))
            case m.DatatypeDefinition(datatype):
                return datatype
            case m.DLSafeRule(body):
                classes = [some(atom.cls) for atom in body if isinstance(atom, m.ClassAtom)]
                links = [atom for atom in body if isinstance(atom, m.ObjectPropertyAtom | m.DataPropertyAtom)]
                return all_of([*classes, *(some(atom.property) for atom in links)])
        return ALWAYS  # Equality and inequality.

    def _not_empty(self, term: Term) -> Condition:
        if type(term) in _NAMES:
            if term in _EMPTY:
                return NEVER
            return ALWAYS if self.top or term in _UNIVERSAL else term  # type: ignore[return-value]
        match term:
            case m.ObjectSomeValuesFrom(prop, filler):
                return all_of((self._not_empty(prop), self._not_empty(filler)))
            case m.ObjectIntersectionOf(operands):
                return all_of(map(self._not_empty, operands))
            case m.ObjectUnionOf(operands):
                return any_of(map(self._not_empty, operands))
            case m.ObjectComplementOf(operand):
                return self._not_universal(operand)
            case (
                m.ObjectInverseOf(used)
                | m.ObjectHasValue(used)
                | m.ObjectHasSelf(used)
                | m.DataHasValue(used)
                | m.DataSomeValuesFrom(used)
            ):
                return self._not_empty(used)
            case m.ObjectAllValuesFrom(prop, filler):
                return any_of((self._not_universal(prop), self._not_empty(filler)))
            case m.DataAllValuesFrom(data_property, values):
                excludes_some = type(values) in (m.Datatype, m.DataOneOf, m.DatatypeRestriction)
                if excludes_some and values != m.RDFS_LITERAL and not _is_defined(values):
                    return self._not_universal(data_property)
            case m.ObjectMinCardinality(count, role, kind) | m.DataMinCardinality(count, role, kind):
                return self._may_have(count, role, kind)
            case m.ObjectMaxCardinality(count, role, kind) | m.DataMaxCardinality(count, role, kind):
                return self._may_lack(count + 1, role, kind)
            case m.ObjectExactCardinality(count, role, kind) | m.DataExactCardinality(count, role, kind):
                return all_of((self._may_have(count, role, kind), self._may_lack(count + 1, role, kind)))
        return ALWAYS

    def _not_universal(self, term: Term) -> Condition:
        if type(term) in _NAMES:
            if term in _UNIVERSAL:
                return NEVER
            return term if self.top and term not in _EMPTY else ALWAYS  # type: ignore[return-value]
        match term:
            case m.ObjectSomeValuesFrom(role, kind) | m.DataSomeValuesFrom(role, kind):
                return self._may_lack(1, role, kind)
            case m.ObjectIntersectionOf(operands):
                return any_of(map(self._not_universal, operands))
            case m.ObjectUnionOf(operands):
                return all_of(map(self._not_universal, operands))
            case m.ObjectComplementOf(operand):
                return self._not_empty(operand)
            case (
                m.ObjectInverseOf(used)
                | m.ObjectHasValue(used)
                | m.ObjectHasSelf(used)
                | m.DataHasValue(used)
            ):
                return self._not_universal(used)
            case m.ObjectAllValuesFrom(role, kind) | m.DataAllValuesFrom(role, kind):
                return all_of((self._not_empty(role), self._not_universal(kind)))
            case m.ObjectMinCardinality(count, role, kind) | m.DataMinCardinality(count, role, kind):
                return self._may_lack(count, role, kind)
            case m.ObjectMaxCardinality(count, role, kind) | m.DataMaxCardinality(count, role, kind):
                return self._may_have(count + 1, role, kind)
            case m.ObjectExactCardinality(count, role, kind) | m.DataExactCardinality(count, role, kind):
                return any_of((self._may_lack(count, role, kind), self._may_have(count + 1, role, kind)))
        return NEVER if term == m.RDFS_LITERAL else ALWAYS

    def _may_have(self, count: int, prop: Property, filler: Term) -> Condition:
        """When something could have `count` values of the property in the filler."""
        return all_of((self._not_empty(prop), self._not_empty(filler))) if count else ALWAYS

    def _may_lack(self, count: int, prop: Property, filler: Term) -> Condition:
        """When something could have fewer than `count` values of the property in the filler."""
        if count == 0:
            return NEVER
        if not self.top and type(prop) is m.ObjectProperty and prop not in _UNIVERSAL:  # A short cut.
            return ALWAYS
        if type(prop) is m.DataProperty:
            plenty = type(filler) is m.Datatype and not _is_defined(filler)
            finite = type(filler) is m.Datatype and filler.iri.removeprefix(XSD).startswith(_FINITE)
            return self._not_universal(prop) if plenty and (count <= 2 or not finite) else ALWAYS
        if count > 1 and not self.large_domain:
            return ALWAYS
        return any_of((self._not_universal(prop), self._not_universal(filler)))


def _is_defined(values: Term) -> bool:
    return type(values) is m.Datatype and not is_builtin(values.iri)


BOTTOM = Locality(top=False)
TOP = Locality(top=True, large_domain=True)
CAUTIOUS_TOP = Locality(top=True)
