"""An ontology's conventions in a few lines, for people and models to read."""

from collections.abc import Iterable

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import DCTERMS, SKOS, curie
from axiomlens.owl.names import stamps
from axiomlens.owl.names.conventions import Purpose, conventions, label_style
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import is_opaque
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.messages import first_of_many

_MOST_LISTED = 5
_DEFAULTS_PREFIXES = {"dcterms": DCTERMS, "skos": SKOS}  # A file need not declare what it has yet to use.


@indexed()
def summary(ontology: Ontology) -> dict[str, str]:
    """A line for each convention that the ontology has. It starts with the property that an edit writes."""
    rules, properties = conventions(ontology), ontology.vocabulary.properties
    stamped = stamps.stamped(ontology, None, m.Class, ontology.path).keys() - {rules.property_for("label")}
    synonyms = (f"{_name(ontology, prop)} ({scope})" for prop, scope in properties.synonyms.items())
    lines = {
        "labels": _texts(ontology, "label", properties.labels, label_style(ontology, m.Class))
        if rules.is_labelled()
        else "none: terms are named by their IRIs",
        "definitions": _texts(ontology, "definition", properties.definitions),
        "synonyms": first_of_many(synonyms, _MOST_LISTED),
        "identifiers": _names(ontology, properties.having(Role.IDENTIFIER, Role.ALTERNATIVE_ID, Role.XREF)),
        "new_terms_get": _names(ontology, sorted(stamped - set(properties.xrefs))),
        "retirement": _retirement(ontology),
    }
    return {name: line for name, line in lines.items() if line}


def _texts(ontology: Ontology, purpose: Purpose, read: Iterable[str], style: str | None = None) -> str:
    rules = conventions(ontology)
    prop = rules.property_for(purpose)
    value = rules.annotation("", prop, "text").value
    language = f" @{value.language}" if isinstance(value, m.Literal) and value.language else ""
    others = _names(ontology, (each for each in read if each != prop))
    first = _name(ontology, prop) + language + (f", {style}" if style else "")
    return f"{first}; also read: {others}" if others else first


def _retirement(ontology: Ontology) -> str:
    style, vocabulary = conventions(ontology).retirement, ontology.vocabulary
    parts = [f"{_name(ontology, prop.iri)} {vocabulary.value_text(value)}" for prop, value in style.flags]
    if holder := style.holder(m.Class):
        parts.append(f"under {_name(ontology, holder.iri)}")
    if any(style.label_affixes):
        parts.append(f'label "{"…".join(style.label_affixes)}"')
    successor = (
        "an equivalent class"
        if style.replaces_by_equivalence
        else _name(ontology, style.replacement_property)
    )
    return ", ".join([*parts, f"replacement by {successor}"])


def _names(ontology: Ontology, properties: Iterable[str]) -> str:
    return first_of_many((_name(ontology, prop) for prop in properties), _MOST_LISTED)


def _name(ontology: Ontology, iri: str) -> str:
    vocabulary = ontology.vocabulary
    short = vocabulary.curie(iri) or curie(iri, _DEFAULTS_PREFIXES)
    return short if short and not is_opaque(iri) else f"'{vocabulary.label(iri)}'"
