"""What a Manchester file can state, such that the OWL API and Protégé read it too."""

from typing import cast

from msgspec.structs import astuple

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.spelling import check_words
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.clauses import FrameEntry, ManchesterRenderer
from axiomlens.owl.formats.manchester.names import full_name
from axiomlens.owl.formats.manchester.rules import is_built_in
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import OWL, RDFS, XSD
from axiomlens.owl.model.signature import walk

_OF_THE_INVERSE: dict[type, type] = {kind: kind for kind in m.CHARACTERISTICS.values()} | {
    m.FunctionalObjectProperty: m.InverseFunctionalObjectProperty,
    m.InverseFunctionalObjectProperty: m.FunctionalObjectProperty,
    m.ObjectPropertyDomain: m.ObjectPropertyRange,
    m.ObjectPropertyRange: m.ObjectPropertyDomain,
}
_NEVER_ANNOTATED = m.Declaration | m.DatatypeDefinition | m.DLSafeRule
_WITH_VALUE = m.Annotation | m.AnnotationAssertion | m.ObjectHasValue
_NEED_NO_FRAME = {
    m.THING,
    m.NOTHING,
    m.RDFS_LITERAL,
    *(m.AnnotationProperty(RDFS + name) for name in ("label", "comment", "seeAlso", "isDefinedBy")),
    *(m.AnnotationProperty(OWL + name) for name in ("deprecated", "versionInfo")),
}


def needs_frame(entity: m.Entity) -> bool:
    """Whether the OWL API knows the entity only if a frame declares it."""
    return not (entity in _NEED_NO_FRAME or entity.iri.startswith(XSD))


def as_stored(statement: m.Statement) -> m.Statement:
    """The statement or, where a frame has no place for it, an equivalent one that has.

    >>> functional(as_stored(m.FunctionalObjectProperty(m.ObjectInverseOf(m.ObjectProperty("a:r")))))
    'InverseFunctionalObjectProperty(<a:r>)'
    """
    return m.annotated(_equivalent(m.bare(statement)), m.annotations_of(statement))


def _equivalent(axiom: m.Axiom) -> m.Axiom:
    match axiom:
        case m.SubClassOf(sub, sup) if not (isinstance(sub, m.Class) or isinstance(sup, m.Class)):
            return m.EquivalentClasses(frozenset((sub, m.ObjectIntersectionOf(frozenset((sub, sup))))))
        case m.SubObjectPropertyOf(m.ObjectPropertyChain(links), m.ObjectInverseOf(sup)):
            return m.SubObjectPropertyOf(m.ObjectPropertyChain(tuple(map(m.inverse, reversed(links)))), sup)
        case m.SubObjectPropertyOf(m.ObjectInverseOf(sub), sup):
            return m.SubObjectPropertyOf(sub, m.inverse(sup))
        case m.InverseObjectProperties(pair) if all(isinstance(each, m.ObjectInverseOf) for each in pair):
            return m.InverseObjectProperties(frozenset(map(m.inverse, pair)))
    subject, *rest = astuple(axiom)
    if isinstance(subject, m.ObjectInverseOf) and type(axiom) in _OF_THE_INVERSE:
        return cast(m.Axiom, _OF_THE_INVERSE[type(axiom)](subject.property, *rest))
    return axiom


def file_clause(statement: m.Statement, renderer: ManchesterRenderer) -> FrameEntry:
    """The clause of a statement, without its annotations. Its subject has a frame, or is None."""
    check_words(statement)
    for part in walk(statement):  # The IRIs that are no entity's, which `renderer` writes as they are.
        match part:
            case m.Variable(iri) | m.BuiltInAtom(iri) | m.FacetRestriction(iri):
                full_name(iri)
    axiom = m.bare(statement)
    if fault := _fault(statement):
        raise _inexpressible(statement, fault)
    clause = renderer.clause(axiom)
    if clause.subject is None or isinstance(clause.subject, m.Entity | m.AnonymousIndividual):
        return clause
    if isinstance(axiom, m.SubClassOf) and isinstance(axiom.sup, m.Class):
        return FrameEntry(m.Class, axiom.sup, "SuperClassOf:", renderer.text(axiom.sub))
    if type(axiom) in k.NARY and (alone := k.NARY[type(axiom)][1]):
        return FrameEntry(clause.kind, None, alone, f"{renderer.text(clause.subject)}, {clause.text}")
    raise _inexpressible(statement, "an axiom that is about no named entity")


def _fault(statement: m.Statement) -> str | None:
    axiom = m.bare(statement)
    if axiom is not statement and isinstance(axiom, _NEVER_ANNOTATED):
        return "annotations on this kind of axiom"
    if isinstance(axiom, m.HasKey) and not (axiom.object_properties or axiom.data_properties):
        return "a key without properties"
    if any(
        isinstance(part, _WITH_VALUE) and isinstance(part.value, m.AnonymousIndividual)
        for part in walk(statement)
    ):
        return "an anonymous individual as a value"
    if isinstance(axiom, m.DLSafeRule) and not (
        axiom.body and axiom.head and all(map(_is_plain, axiom.body | axiom.head))
    ):
        return "a rule of this form"
    return None


def _is_plain(atom: m.Atom) -> bool:
    if any(isinstance(part, m.AnonymousIndividual) for part in walk(atom)):
        return False
    match atom:
        case m.ObjectPropertyAtom(prop):
            return isinstance(prop, m.ObjectProperty)
        case m.DataRangeAtom(data_range, argument):
            return isinstance(data_range, m.Datatype | m.DatatypeRestriction) and type(argument) is m.Variable
        case m.BuiltInAtom(builtin, arguments):
            return bool(arguments) and is_built_in(builtin, len(arguments))
    return True


def _inexpressible(statement: m.Statement, fault: str) -> AxiomlensError:
    return AxiomlensError(
        f"A Manchester syntax file cannot hold {fault}: {functional(statement)[:500]}. "
        "Save the ontology in another syntax first."
    )
