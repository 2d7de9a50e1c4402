"""The edits that repair a finding. There is none for a statement that a copy or a generated file holds."""

from axiomlens.edit.schema import Edit
from axiomlens.owl import model as m
from axiomlens.quality.problem import Fix, exchange
from axiomlens.quality.rules.scope import RuleScope, TextAnnotation


def removing(scope: RuleScope, summary: str, axiom: m.Axiom) -> Fix | None:
    return Fix(summary, exchange([axiom])) if scope.is_editable(axiom) else None


def replacing(scope: RuleScope, summary: str, old: m.Axiom, new: m.Axiom) -> Fix | None:
    """The new axiom takes over the old one's annotations."""
    if not scope.is_editable(old):
        return None
    annotated = [m.Annotated(new, each.annotations) for each in scope.annotated.get(old, ())]
    return Fix(summary, exchange([old], annotated or [new]))


def rewording(scope: RuleScope, summary: str, old: TextAnnotation, text: str) -> Fix | None:
    """The annotation keeps its language, datatype and references. Comments that repeat a label follow it."""
    axiom = old.axiom
    assert isinstance(axiom.value, m.Literal)
    if not text:
        return removing(scope, "Remove the empty annotation.", axiom)
    if scope.labels.get(old.entity) == [old] and scope.is_editable(axiom):
        return Fix(summary, [Edit(action="rename", concept=old.entity.iri, text=text)])
    value = m.Literal(text, axiom.value.datatype, axiom.value.language)
    return replacing(scope, summary, axiom, m.AnnotationAssertion(axiom.property, axiom.subject, value))
