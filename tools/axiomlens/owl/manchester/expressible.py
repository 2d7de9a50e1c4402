"""What a Manchester file can state, such that the OWL API and Protégé read it too."""

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.canonical import functional
from axiomlens.owl.functional.spelling import check_words
from axiomlens.owl.manchester import keywords as k
from axiomlens.owl.manchester.clauses import Clause, Renderer
from axiomlens.owl.manchester.rules import is_built_in
from axiomlens.owl.signature import walk

_NEVER_ANNOTATED = m.Declaration | m.DatatypeDefinition | m.DLSafeRule
_WITH_VALUE = m.Annotation | m.AnnotationAssertion | m.ObjectHasValue


def file_clause(statement: m.Statement, renderer: Renderer) -> Clause:
    """The clause of a statement, without its annotations. Its subject has a frame, or is None."""
    check_words(statement)
    axiom = m.bare(statement)
    if fault := _fault(statement):
        raise _inexpressible(statement, fault)
    clause = renderer.clause(axiom)
    if clause.subject is None or isinstance(clause.subject, m.Entity | m.AnonymousIndividual):
        return clause
    if isinstance(axiom, m.SubClassOf) and isinstance(axiom.sup, m.Class):
        return Clause(m.Class, axiom.sup, "SuperClassOf:", renderer.text(axiom.sub))
    if type(axiom) in k.NARY and (alone := k.NARY[type(axiom)][1]):
        return Clause(clause.kind, None, alone, f"{renderer.text(clause.subject)}, {clause.text}")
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
        case m.DataRangeAtom(data_range):
            return isinstance(data_range, m.Datatype | m.DatatypeRestriction)
        case m.BuiltInAtom(builtin, arguments):
            return bool(arguments) and is_built_in(builtin, len(arguments))
    return True


def _inexpressible(statement: m.Statement, fault: str) -> AxiomlensError:
    return AxiomlensError(
        f"A Manchester syntax file cannot hold {fault}: {functional(statement)[:500]}. "
        "Save the ontology in another syntax first."
    )
