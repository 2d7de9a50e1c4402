"""The ways in which an ontology lies outside OWL 2 DL.

These are the typing constraints, the reserved vocabulary and the global restrictions of the W3C's structural
specification. Rules, and the literals in annotations, are not looked at.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from axiomlens.logic.data.values import is_ill_typed, is_standard
from axiomlens.logic.el.roles import Property
from axiomlens.logic.simplified import PROPERTY_HIERARCHY, spelled_out
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import BUILT_IN_ANNOTATIONS, is_builtin
from axiomlens.owl.model.signature import signature, walk
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.iterables import multimap, reach

_BUILT_IN = {*m.TOPS, *m.BOTTOMS, *map(m.AnnotationProperty, BUILT_IN_ANNOTATIONS)}
_KINDS: dict[type, str] = {
    m.Class: "a class",
    m.Datatype: "a datatype",
    m.ObjectProperty: "an object property",
    m.DataProperty: "a data property",
    m.AnnotationProperty: "an annotation property",
    m.NamedIndividual: "an individual",
}
_EXCLUSIVE_KINDS = ((m.Class, m.Datatype), (m.ObjectProperty, m.DataProperty, m.AnnotationProperty))
_CHARACTERISTICS = (
    m.FunctionalObjectProperty
    | m.InverseFunctionalObjectProperty
    | m.IrreflexiveObjectProperty
    | m.AsymmetricObjectProperty
)
_FOR_NAMED_ONLY = (
    m.SameIndividual | m.DifferentIndividuals | m.NegativeAssertion | m.ObjectOneOf | m.ObjectHasValue
)


class Violation(NamedTuple):
    rule: str
    axiom: m.Axiom
    entity: m.Entity | None
    message: str  # A clause that names the entity.


@indexed()
def violations(ontology: Ontology) -> list[Violation]:
    """How the ontology breaks OWL 2 DL. Where an import is missing, no entity counts as undeclared or undefined."""
    return list(_Checker(ontology).check(ontology.logical_axioms, ontology.mentions))


def violations_among(ontology: Ontology, axioms: Sequence[m.LogicalAxiom]) -> list[Violation]:
    """The violations that lie in some of the ontology's axioms."""
    return list(_Checker(ontology).check(axioms, ()))


def new_violations(before: Ontology, after: Ontology, added: Sequence[m.LogicalAxiom]) -> list[Violation]:
    """The violations after a change, of the rules that the ontology kept before it."""
    redeclared = set(before.declared).symmetric_difference(after.declared)
    entities = [each for each in redeclared.union(*map(signature, added)) if each in after.mentions]
    checker = _Checker(after)
    reaches_all = any(isinstance(axiom, PROPERTY_HIERARCHY | m.DatatypeDefinition) for axiom in added) or any(
        _Checker(before).definitions.keys() - checker.definitions.keys()
    )
    found = list(checker.check(after.logical_axioms if reaches_all else added, sorted(entities, key=repr)))
    broken = {each.rule for each in violations(before)} if found else set()
    return [each for each in found if each.rule not in broken]


class _Checker:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology

    def check(self, axioms: Sequence[m.LogicalAxiom], entities: Iterable[m.Entity]) -> Iterator[Violation]:
        for entity in entities:
            if entity not in _BUILT_IN:
                uses = self._ontology.mentions[entity]
                for rule, message in self._of_entity(entity):
                    yield self._violation(rule, uses[0] if uses else m.Declaration(entity), entity, message)
        for axiom in axioms:
            if not _is_plain(axiom) and type(axiom) is not m.DLSafeRule:
                for rule, subject, message in dict.fromkeys(self._of_axiom(axiom)):
                    yield self._violation(rule, axiom, subject, message)
        yield from self._blank_cycles(axioms)

    def _violation(self, rule: str, axiom: m.Axiom, entity: m.Entity | None, message: str) -> Violation:
        name = f"{self._ontology.vocabulary.label(entity.iri)!r} " if entity else ""
        return Violation(rule, axiom, entity, name + message)

    def _of_entity(self, entity: m.Entity) -> Iterator[tuple[str, str]]:
        ontology, kind = self._ontology, type(entity)
        if is_builtin(entity.iri):
            if kind is not m.Datatype:
                yield "reserved_vocabulary", f"is reserved by RDF or OWL, but is used as {_KINDS[kind]}"
        elif kind is not m.NamedIndividual and not ontology.missing_imports and not self._is_declared(entity):
            yield "undeclared_entity", f"is used as {_KINDS[kind]}, but is not declared as one"
        for other in (other for kinds in _EXCLUSIVE_KINDS if kind in kinds for other in kinds):
            if other is not kind and other(entity.iri) in ontology.mentions:
                yield "illegal_punning", f"is both {_KINDS[kind]} and {_KINDS[other]}"

    def _of_axiom(self, axiom: m.LogicalAxiom) -> Iterator[tuple[str, m.Entity | None, str]]:
        for part in walk(axiom):
            for prop, use in _needing_simple(part):
                if prop in self._non_simple:
                    cause = "is transitive or implied by a chain, or has such a subproperty"
                    yield "non_simple_property", _named(prop), f"{cause}, so it can't be {use}"
            if isinstance(part, _FOR_NAMED_ONLY) and m.AnonymousIndividual in map(type, walk(part)):
                fault = f"an anonymous individual can't be in {type(part).__name__}"
                yield "anonymous_individual", None, fault
            if isinstance(part, m.Literal | m.Datatype | m.DatatypeRestriction):
                yield from self._of_data(part)
        match axiom:
            case m.SubObjectPropertyOf(m.ObjectPropertyChain(chain), head):
                if any(self._is_below(head, step) for step in _ordered_steps(chain, head)):
                    yield "irregular_chain", _named(head), "is implied by a chain that itself rests on it"
            case m.DatatypeDefinition(datatype):
                inner = reach(self._defined_by(datatype), self._defined_by)
                if is_builtin(datatype.iri) or len(self.definitions[datatype]) > 1 or datatype in inner:
                    yield "datatype_definition", datatype, "is built in, defined twice or defined by itself"
        is_below_top = isinstance(axiom, m.SubDataPropertyOf) and axiom.sub != m.TOP_DATA_PROPERTY
        if not is_below_top and m.TOP_DATA_PROPERTY in signature(axiom):
            yield "top_data_property", m.TOP_DATA_PROPERTY, "can only be a superproperty"

    def _of_data(
        self, part: m.Literal | m.Datatype | m.DatatypeRestriction
    ) -> Iterator[tuple[str, m.Entity, str]]:
        if isinstance(part, m.Datatype):
            datatype = part
        else:
            datatype = m.Datatype(part.datatype) if isinstance(part, m.Literal) else part.datatype
        if is_standard(datatype.iri):
            if isinstance(part, m.Literal) and is_ill_typed(part):
                yield "ill_typed_literal", datatype, f'has no value "{part.lexical[:40]}"'
        elif datatype in self.definitions:
            if part is not datatype:
                yield "datatype_definition", datatype, "is defined, so it can have no literals or facets"
        elif is_builtin(datatype.iri) or not self._ontology.missing_imports:
            yield "undefined_datatype", datatype, "is neither a datatype of OWL 2 nor defined"

    def _blank_cycles(self, axioms: Sequence[m.LogicalAxiom]) -> Iterator[Violation]:
        """The links between anonymous individuals must form a forest."""
        if not any(map(_links_blanks, axioms)):
            return
        from networkx.utils import UnionFind

        trees: UnionFind[m.Individual] = UnionFind()
        for axiom in self._ontology.logical_axioms:
            if isinstance(axiom, m.ObjectPropertyAssertion) and _links_blanks(axiom):
                if trees[axiom.source] == trees[axiom.target]:
                    yield Violation("anonymous_individual", axiom, None, "anonymous individuals form a cycle")
                trees.union(axiom.source, axiom.target)

    def _is_declared(self, entity: m.Entity) -> bool:
        return entity in self._ontology.declared or entity in self._declared_by_type

    @cached_property
    def _declared_by_type(self) -> set[Property]:
        """The object properties that RDF declares by calling them transitive, symmetric or inverse functional."""
        declaring = m.TransitiveObjectProperty | m.SymmetricObjectProperty | m.InverseFunctionalObjectProperty
        documents = (source.document for source in self._ontology.sources if source.syntax.is_rdf)
        axioms = (m.bare(each) for document in documents for each in document.statements)
        return {axiom.property for axiom in axioms if isinstance(axiom, declaring)}

    @cached_property
    def definitions(self) -> dict[m.Datatype, list[m.DataRange]]:
        axioms = self._ontology.logical_axioms
        return dict(multimap((a.datatype, a.range) for a in axioms if type(a) is m.DatatypeDefinition))

    def _defined_by(self, datatype: m.Datatype) -> list[m.Datatype]:
        parts = (part for values in self.definitions.get(datatype, ()) for part in walk(values))
        return [part for part in parts if isinstance(part, m.Datatype)]

    @cached_property
    def _inclusions(self) -> list[tuple[Sequence[Property], Property]]:
        stated = (axiom for axiom in self._ontology.logical_axioms if isinstance(axiom, PROPERTY_HIERARCHY))
        basic = (
            each for axiom in stated for each in spelled_out(axiom) if type(each) is m.SubObjectPropertyOf
        )
        return [(getattr(each.sub, "properties", [each.sub]), each.sup) for each in basic]

    @cached_property
    def _non_simple(self) -> Collection[Property]:
        composite = [head for chain, head in self._inclusions if len(chain) > 1]
        composite += [m.TOP_OBJECT_PROPERTY, m.BOTTOM_OBJECT_PROPERTY]
        return reach([*composite, *map(m.inverse, composite)], self._wider.__getitem__)

    @cached_property
    def _later(self) -> dict[Property, list[Property]]:
        """From each property to those that chains put after it."""
        steps = ((step, head) for chain, head in self._inclusions for step in _ordered_steps(chain, head))
        return _edges((step, end) for step, head in steps for end in (head, m.inverse(head)))

    @cached_property
    def _wider(self) -> dict[Property, list[Property]]:
        return _edges((chain[0], head) for chain, head in self._inclusions if len(chain) == 1)

    def _is_below(self, head: Property, step: Property) -> bool:
        """Whether no strict order can put `step` before `head`: the head leads back to it, or is included in it."""
        later = reach([head, m.inverse(head)], self._later.__getitem__)
        return step in reach(later, self._wider.__getitem__)


def _is_plain(node: m.Node) -> bool:
    """A quick test that most axioms of large ontologies pass: there is nothing in them to restrict."""
    if type(node) is m.Class:
        return True
    if type(node) is m.SubClassOf:
        return _is_plain(node.sub) and _is_plain(node.sup)
    if type(node) is m.ObjectSomeValuesFrom:
        return _is_plain(node.filler)
    return isinstance(node, m.ObjectIntersectionOf | m.EquivalentClasses) and all(
        map(_is_plain, node.operands)
    )


def _edges(pairs: Iterable[tuple[Property, Property]]) -> dict[Property, list[Property]]:
    """A graph with an edge for each pair of properties, and one between their inverses."""
    return multimap(
        edge for one, other in pairs for edge in ((one, other), (m.inverse(one), m.inverse(other)))
    )


def _ordered_steps(chain: Sequence[Property], head: Property) -> Sequence[Property]:
    """The steps of a chain that must come before its head in the order of properties."""
    if len(chain) < 2 or head == m.TOP_OBJECT_PROPERTY or list(chain) == [head, head]:
        return ()
    return chain[1:] if chain[0] == head else chain[:-1] if chain[-1] == head else chain


def _needing_simple(part: m.Node) -> list[tuple[Property, str]]:
    if isinstance(part, m.ObjectCardinality):
        return [(part.property, "in a cardinality restriction")]
    if isinstance(part, m.ObjectHasSelf):
        return [(part.property, "in a Self restriction")]
    if isinstance(part, _CHARACTERISTICS):
        return [(part.property, f"in {type(part).__name__}")]
    if isinstance(part, m.DisjointObjectProperties):
        return [(prop, "disjoint with another") for prop in part.operands]
    return []


def _named(prop: Property) -> m.ObjectProperty:
    return prop.property if isinstance(prop, m.ObjectInverseOf) else prop


def _links_blanks(axiom: m.LogicalAxiom) -> bool:
    return (
        type(axiom) is m.ObjectPropertyAssertion
        and type(axiom.source) is type(axiom.target) is m.AnonymousIndividual
    )
