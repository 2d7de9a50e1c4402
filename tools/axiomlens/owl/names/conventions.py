"""How to write a label, definition, synonym, stamp or retirement the way that an ontology's own terms have them.

`like` is the term, or the parent of a new one. The nearest terms that have an annotation set the example.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, get_args

from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.model import well_known
from axiomlens.owl.model.canonical import axiom_id
from axiomlens.owl.model.iris import DCTERMS, OBO, RDF, SKOS, SKOS_XL
from axiomlens.owl.names import peers, references, stamps, value_style
from axiomlens.owl.names.retirement_style import Retirement, RetirementStyle
from axiomlens.owl.names.roles import Role, Scope
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.iterables import commonest, is_majority

Purpose = Literal["label", "definition", "comment", "xref", "subset", Scope]

# What an ontology that has no example gets: an OBO one, and any other.
_DEFAULTS = {
    Role.LABEL: (well_known.LABEL, well_known.LABEL),
    Role.DEFINITION: (well_known.OBO_DEFINITION, SKOS + "definition"),
    Role.COMMENT: (well_known.COMMENT, well_known.COMMENT),
    Role.XREF: (well_known.XREF, well_known.XREF),
    Role.SOURCE: (well_known.XREF, DCTERMS + "source"),
    Role.SUBSET: (well_known.IN_SUBSET, well_known.IN_SUBSET),
    Role.EXACT: (well_known.EXACT_SYNONYM, SKOS + "altLabel"),
    Role.NARROW: (well_known.NARROW_SYNONYM, well_known.NARROW_SYNONYM),
    Role.BROAD: (well_known.BROAD_SYNONYM, well_known.BROAD_SYNONYM),
    Role.RELATED: (well_known.RELATED_SYNONYM, well_known.RELATED_SYNONYM),
}
_PROSE = {Role.LABEL, Role.DEFINITION, Role.DESCRIPTION, Role.COMMENT, *map(Role, get_args(Scope))}
# The values of these are IRIs, unless examples say otherwise.
_LINKS = {Role.SUBSET, Role.REPLACEMENT, Role.SOURCE, Role.HOME}
# These share a role with the general property, but each holds one special kind of value.
_SPECIAL = ("abbrev", "acronym", "symbol", "reference", "match", "same as", "hidden", "misspelling")


def conventions(ontology: Ontology) -> "Conventions":
    """The ontology's conventions. Making this object is cheap, as what it works out is kept with the snapshot."""
    return Conventions(ontology)


class Conventions:
    """Makes the annotations of new and changed terms, in the form that the ontology's other terms have."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._vocabulary = ontology.vocabulary
        self.properties = ontology.vocabulary.properties
        self.is_obo = _is_obo(ontology)
        self.retirement = RetirementStyle(ontology, self.is_obo)

    def label(self, iri: str, text: str, like: m.Entity | None = None) -> m.AnnotationAssertion:
        return self.annotation(iri, self.property_for("label", like), text, like)

    def styled(self, text: str, like: m.Entity | None = None, kind: type[m.Entity] | None = None) -> str:
        """A new label with the capitals and spacing that its siblings' labels have."""
        style = label_style(self._ontology, kind or (type(like) if like else m.Class))
        return value_style.STYLES[style or "lower case"](text)

    def is_labelled(self, like: m.Entity | None = None) -> bool:
        """Whether terms here have labels. Some ontologies name theirs by their IRIs alone."""
        siblings, names = peers.closest(self._ontology, like), self._vocabulary.stated_names
        labelled = sum(any(name.kind == "label" for name in names.get(each.iri, ())) for each in siblings)
        return 2 * labelled >= len(siblings)

    def definition(
        self, iri: str, text: str, xrefs: Iterable[str] = (), like: m.Entity | None = None
    ) -> list[m.Statement]:
        """A definition, with its references on it, beside it or on its node, as the ontology has them."""
        prop = self.property_for("definition", like)
        examples = self._examples([prop], like)
        if is_majority(not isinstance(each.value, m.Literal) for each in examples):
            return self._definition_node(iri, prop, text, xrefs)
        definition = self.annotation(iri, prop, text, like)
        if source := self.source_beside:
            return [definition, *(self.annotation(iri, source, xref) for xref in xrefs)]
        return [m.annotated(definition, self.references(xrefs))]

    def _definition_node(self, iri: str, prop: str, text: str, xrefs: Iterable[str]) -> list[m.Statement]:
        assertions = self._vocabulary.assertions
        nodes = {each.value for each in assertions.of(prop)}
        holders = (RDF + "value", well_known.COMMENT, DCTERMS + "description", well_known.LABEL)
        holder = max(holders, key=lambda option: sum(each.subject in nodes for each in assertions.of(option)))
        plain = m.AnnotationAssertion(m.AnnotationProperty(prop), iri, m.Literal(text))
        node = m.AnonymousIndividual("definition" + axiom_id(plain))
        value = value_style.prose(self._vocabulary, text, [each for _, each in assertions.texts(prop)])
        return [
            m.AnnotationAssertion(plain.property, iri, node),
            m.AnnotationAssertion(m.AnnotationProperty(holder), node, value),
            *(m.AnnotationAssertion(each.property, node, each.value) for each in self.references(xrefs)),
        ]

    def synonym(
        self,
        iri: str,
        text: str,
        scope: Scope = "exact",
        xrefs: Iterable[str] = (),
        like: m.Entity | None = None,
    ) -> m.Statement:
        synonym = self.annotation(iri, self.property_for(scope, like), text, like)
        return m.annotated(synonym, self.references(xrefs))

    def annotation(
        self, iri: str, prop: str, text: str, like: m.Entity | None = None
    ) -> m.AnnotationAssertion:
        """An annotation whose value is an IRI, or a tagged or typed text, as the other values of `prop` are."""
        like = like or next(iter(peers.numbered_near(self._ontology, iri, -peers.ENOUGH)), None)
        values = [
            each.value for each in self._examples([prop], like) or self._vocabulary.assertions.sample(prop)
        ]
        role = self.properties.role(prop)
        if role in _PROSE and sum(map(self._is_readable, values)) < peers.ENOUGH:
            texts = [*self.properties.labels, *self.properties.definitions]
            values += [each.value for each in self._examples(texts, like)]
        return m.AnnotationAssertion(m.AnnotationProperty(prop), iri, self._value(text, values, role))

    def _is_readable(self, value: object) -> bool:
        return isinstance(value, m.Literal) and not self._vocabulary.is_foreign(value)

    def _value(self, text: str, examples: Sequence[object], role: Role | None) -> str | m.Literal:
        texts = [each for each in examples if isinstance(each, m.Literal)]
        if role in _PROSE or 2 * sum(bool(each.language) for each in texts) > len(examples):
            return value_style.prose(self._vocabulary, text, texts)
        is_link = 2 * len(texts) < len(examples) if examples else role in _LINKS
        iris = [each for each in examples if isinstance(each, str)]
        link = value_style.link(self._vocabulary, text, iris) if is_link else None
        return link or value_style.literal(text, texts)

    def property_for(self, purpose: Purpose, like: m.Entity | None = None) -> str:
        role = Role(purpose)
        if stated := self.properties.stated.get(role):
            return stated
        options = [prop for prop in self.properties.having(role) if self._is_general(prop)]
        default = _DEFAULTS[role][not self.is_obo]
        if role is Role.DEFINITION:
            options += _defining_comments(self._ontology, like)
        elif role is Role.COMMENT and (defining := _defining_comments(self._ontology, like)):
            options = [prop for prop in options if prop not in defining]
            default = SKOS + "note" if default in defining else default
        elif role is Role.LABEL and self._ontology.is_thesaurus:
            default = well_known.PREF_LABEL
        if self.is_obo and default in options:
            return default
        used = [each.property.iri for each in self._examples(options, like)]
        chosen = max(options, key=used.count) if used else default
        return chosen.replace(SKOS_XL, SKOS)  # A plain label says what a SKOS-XL one does, and needs no node.

    def _is_general(self, prop: str) -> bool:
        name = self._vocabulary.label(prop).lower()
        is_special = any(word in name for word in _SPECIAL) and "cross" not in name
        is_special |= name in ("name", "title") and prop not in self.properties.labels
        return prop in self._vocabulary.by_property and not is_special

    def _examples(self, properties: Sequence[str], like: m.Entity | None) -> list[m.AnnotationAssertion]:
        return peers.examples(self._ontology, tuple(properties), like)

    def definitions_of(self, iri: str) -> list[m.Statement]:
        return references.definitions_of(self._ontology, iri)

    def references(self, xrefs: Iterable[str]) -> frozenset[m.Annotation]:
        """The annotations that give a statement these references."""
        if not (xrefs := list(xrefs)):
            return frozenset()
        citations = references.citations(self._ontology)
        used = commonest((each.property.iri for each in citations), None)
        prop = self.properties.stated.get(Role.SOURCE) or used or _DEFAULTS[Role.SOURCE][not self.is_obo]
        examples = [each.value for each in citations if each.property.iri == prop]
        values = (self._value(xref, examples, Role.XREF if self.is_obo else Role.SOURCE) for xref in xrefs)
        return frozenset(m.Annotation(m.AnnotationProperty(prop), value) for value in values)

    def references_of(self, statement: m.Statement) -> list[str]:
        return references.references_of(self._ontology, statement)

    def definition_xrefs(self, iri: str) -> list[str]:
        return references.definition_xrefs(self._ontology, iri)

    def is_reference(self, prop: str) -> bool:
        return references.is_reference(self._ontology, prop)

    @property
    def source_beside(self) -> str | None:
        return references.source_beside(self._ontology)

    def stamps(
        self,
        entity: m.Entity,
        parent: m.Entity | None,
        editor: str = "",
        label: str = "",
        file: Path | None = None,
        definition: str = "",
    ) -> list[m.Statement]:
        """What a new term in `file` gets beside its declaration, label, definition and parent."""
        found = list(stamps.stamps(self._ontology, entity, parent, editor, label, file))
        copies = stamps.definition_copies(self._ontology, parent, type(entity)) if definition else []
        found += [self.annotation(entity.iri, prop, definition, parent) for prop in copies]
        own = self.property_for("label", parent), self.property_for("definition", parent)
        return [
            each for each in found if type(each) is not m.AnnotationAssertion or each.property.iri not in own
        ]

    def retire(
        self,
        entity: m.Entity,
        replacement: m.Entity | None = None,
        merged: bool = False,
        stated: Sequence[m.Statement] | None = None,
    ) -> Retirement:
        """What marks a term as retired. The caller rewires its logical axioms, and moves a merged term's names.

        `stated` gives the term's annotations, where earlier edits of a change have altered them.
        """
        stated = self._ontology.annotations.get(entity.iri, ()) if stated is None else stated
        return self.retirement.retire(entity, replacement, merged, stated)


@indexed()
def label_style(ontology: Ontology, kind: type[m.Entity]) -> str | None:
    """The style of the labels of a whole kind of entity, since one family may be all proper names."""
    labels = ontology.vocabulary.labels
    return value_style.label_style(
        [labels[each.iri] for each in peers.everyone(ontology, kind) if each.iri in labels]
    )


@indexed()
def _defining_comments(ontology: Ontology, like: m.Entity | None) -> list[str]:
    """The comments and descriptions that hold the definitions of the terms around `like`."""
    vocabulary = ontology.vocabulary
    found = (
        prop for term in peers.closest(ontology, like) for prop in vocabulary.defining_properties(term.iri)
    )
    named = vocabulary.properties.having(Role.DEFINITION)
    return [] if _is_obo(ontology) else [prop for prop in dict.fromkeys(found) if prop not in named]


def _is_obo(ontology: Ontology) -> bool:
    return ontology.root.syntax is Syntax.OBO or (ontology.root.document.iri or "").startswith(OBO)
