"""All that the files say of an entity in annotations, as `describe_concept` shows it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from axiomlens.edit.statements import mentioned
from axiomlens.operations.results import Sometimes
from axiomlens.operations.views import first_few
from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import OBO_IN_OWL, local_name
from axiomlens.owl.names.conventions import conventions
from axiomlens.owl.names.roles import Role, Scope
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.messages import clipped

LONGEST_TEXT = 6_000  # Characters. One annotation must fit a page.
_SHORT_TEXT, _FIRST_FEW = 500, 10
_SHOWN_ELSEWHERE = (Role.LABEL, Role.REPLACEMENT, Role.CONSIDER, Role.DEPRECATED)
_Value = str | m.AnonymousIndividual | m.Literal


class AnnotationView(BaseModel):
    """`text` is a literal, or an IRI as a CURIE. `annotations` are those on this one, or on its value's node."""

    property: str
    text: str
    language: Sometimes[str] = None
    datatype: Sometimes[str] = None
    label: Sometimes[str] = None
    annotations: Annotated[list["AnnotationView"], Field(exclude_if=lambda notes: not notes)] = []


class SynonymView(BaseModel):
    text: str
    scope: Scope
    xrefs: list[str]
    language: Sometimes[str] = None
    property: Sometimes[str] = None  # Where the ontology has several of this scope.
    annotations: Annotated[list[AnnotationView], Field(exclude_if=lambda notes: not notes)] = []


class EntityRecord:
    """`annotations` has the first few plain texts of each property, and `details` all that this leaves out."""

    def __init__(self, ontology: Ontology, iri: str) -> None:
        self._ontology, self._vocabulary = ontology, ontology.vocabulary
        self._conventions = conventions(ontology)
        self.synonyms: list[SynonymView] = []
        self.xrefs: list[str] = []
        self.subsets: list[str] = []
        self.annotations: dict[str, list[str]] = {}
        self.details: list[AnnotationView] = []
        self.definition_language: str | None = None
        self._definitions = self._conventions.definitions_of(iri)
        for statement in dict.fromkeys(ontology.annotations.get(iri, ())):
            note = m.bare(statement)
            assert isinstance(note, m.AnnotationAssertion)
            is_whole = self._is_listed_apart(statement, note)
            view = _view(ontology, m.Annotation(note.property, note.value, m.annotations_of(statement)))
            if not (self._is_listed_briefly(note, view) or is_whole):
                self.details.append(view)
        self.details.sort(key=lambda view: self._vocabulary.assertions.is_foreign(view.language or ""))
        self.annotations = {name: first_few(texts, _FIRST_FEW) for name, texts in self.annotations.items()}
        self.xrefs = list(dict.fromkeys(self.xrefs))

    def _is_listed_briefly(self, note: m.AnnotationAssertion, view: AnnotationView) -> bool:
        """Adds the text to `annotations` if it belongs there, and says whether that leaves nothing out."""
        vocabulary, prop, value = self._vocabulary, note.property.iri, note.value
        is_repeated = isinstance(value, m.Literal) and (
            vocabulary.is_foreign(value) or view.text in (vocabulary.definition(str(note.subject)) or "")
        )
        is_elsewhere = (
            prop in vocabulary.properties.synonyms or vocabulary.properties.role(prop) in _SHOWN_ELSEWHERE
        )
        if is_repeated or is_elsewhere or not view.text or prop == well_known.OBO_ID:
            return False
        texts = self.annotations.setdefault(view.property, [])
        texts.append(clipped(view.text, _SHORT_TEXT))
        return len(texts) <= _FIRST_FEW and view == AnnotationView(property=view.property, text=texts[-1])

    def _is_listed_apart(self, statement: m.Statement, note: m.AnnotationAssertion) -> bool:
        """Files the annotation under synonyms, xrefs or subsets, and says whether that leaves nothing out."""
        vocabulary, prop, notes = self._vocabulary, note.property.iri, m.annotations_of(statement)
        iri, role = str(note.subject), vocabulary.properties.roles.get(prop)
        text, language = _text(self._ontology, note.value)
        others = [each for each in notes if not self._conventions.is_reference(each.property.iri)]
        if scope := vocabulary.properties.synonyms.get(prop):
            is_usual = len(vocabulary.properties.having(Role(scope))) == 1 or prop.startswith(OBO_IN_OWL)
            self.synonyms.append(
                SynonymView(
                    text=text,
                    scope=scope,
                    xrefs=self._conventions.references_of(statement),
                    language=language,
                    property=None if is_usual else vocabulary.label(prop),
                    annotations=annotation_views(self._ontology, others),
                )
            )
            return True
        if statement in self._definitions and text in (vocabulary.definition(iri) or ""):
            self.definition_language = language
            return not others and isinstance(note.value, m.Literal)
        if role is Role.XREF:
            self.xrefs.append(vocabulary.value_text(note.value))
            return not notes and prop == well_known.XREF
        if role is Role.SUBSET:
            self.subsets.append(local_name(note.value) if isinstance(note.value, str) else text)
            return not notes
        is_plain = not notes and not language
        return is_plain and (
            (role is Role.LABEL and text == vocabulary.label(iri))
            or (prop == well_known.OBO_ID and text == vocabulary.curie(iri))
        )


def _text(ontology: Ontology, value: _Value) -> tuple[str, str | None]:
    """A value's text and language. A node stands for its text."""
    vocabulary = ontology.vocabulary
    if texts := [value] if isinstance(value, m.Literal) else vocabulary.assertions.node_texts.get(value):
        return clipped(texts[0].lexical.strip(), LONGEST_TEXT), texts[0].language or None
    return vocabulary.value_text(value), None


def annotation_views(ontology: Ontology, notes: Iterable[m.Annotation]) -> list[AnnotationView]:
    return sorted((_view(ontology, note) for note in notes), key=lambda view: (view.property, view.text))


def _view(ontology: Ontology, note: m.Annotation, is_part: bool = False) -> AnnotationView:
    vocabulary, value = ontology.vocabulary, note.value
    view = AnnotationView(
        property=vocabulary.label(note.property.iri),
        text=vocabulary.value_text(value),
        annotations=annotation_views(ontology, note.annotations),
    )
    if isinstance(value, m.Literal):
        view.text, view.language = _text(ontology, value)
        is_typed = not value.language and value.datatype != m.XSD_STRING
        view.datatype = vocabulary.value_text(value.datatype) if is_typed else None
    elif isinstance(value, str):
        text, _ = _text(ontology, value)
        view.label = vocabulary.labels.get(value) or (text if text != view.text else None)
    elif not is_part:  # Nodes may point at each other.
        parts = annotation_uses(ontology).of_nodes.get(value, ())
        view.annotations += [_view(ontology, m.Annotation(p.property, p.value), is_part=True) for p in parts]
    return view


class AnnotationUses(NamedTuple):
    pointing_at: dict[str, list[m.Statement]]  # The statements that name an IRI outside of logical axioms.
    on_axioms: dict[m.Axiom, list[m.Annotation]]  # The annotations on each logical axiom.
    of_nodes: dict[m.AnonymousIndividual, list[m.AnnotationAssertion]]


@indexed()
def annotation_uses(ontology: Ontology) -> AnnotationUses:
    found = AnnotationUses(defaultdict(list), defaultdict(list), defaultdict(list))
    vocabulary = ontology.vocabulary
    links = {*vocabulary.properties.having(Role.REPLACEMENT, Role.CONSIDER), well_known.SEE_ALSO}
    with gc_paused():
        for statement in ontology.statements():
            axiom = statement
            if type(statement) is m.Annotated:
                axiom = statement.axiom
                for note in statement.annotations:
                    if type(note.value) is str:
                        found.pointing_at[note.value].append(statement)
                if type(axiom) is not m.AnnotationAssertion:
                    found.on_axioms[axiom] += statement.annotations
            if type(axiom) is m.AnnotationAssertion:
                value, subject = axiom.value, axiom.subject
                if type(subject) is m.AnonymousIndividual:
                    found.of_nodes[subject].append(axiom)
                elif type(value) is str:
                    found.pointing_at[value].append(statement)
                elif axiom.property.iri in links and type(value) is m.Literal:
                    found.pointing_at[vocabulary.assertions.target(str(subject), value)].append(statement)
            elif type(axiom) is m.AnnotationPropertyDomain or type(axiom) is m.AnnotationPropertyRange:
                for iri in mentioned(axiom):
                    found.pointing_at[iri].append(statement)
    return found
