"""Which properties hold an ontology's labels, definitions, synonyms and the rest.

A property's role is the one that the project states, or else the one that its name gives, or else its
superproperty's. Its values must fit that role, and they may give a role to a property that has none.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

import msgspec

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import (
    OBO,
    OBO_IN_OWL,
    RDF,
    RDFS,
    SKOS,
    XSD,
    expand_curie,
    is_absolute,
    local_name,
)
from axiomlens.owl.names.assertions import Assertions
from axiomlens.owl.names.roles import OBO_LABELS, Role, Scope, role_named
from axiomlens.owl.names.words import fold, is_opaque, namespace_of
from axiomlens.runtime.iterables import group_by, reach
from axiomlens.runtime.lazy import lazy

# Among properties of one role these come first, and then the most used.
_STANDARD = (
    well_known.LABEL,
    well_known.PREF_LABEL,
    well_known.OBO_DEFINITION,
    SKOS + "definition",
    well_known.COMMENT,
)
_SCOPES: dict[Role, Scope] = {
    Role.EXACT: "exact",
    Role.NARROW: "narrow",
    Role.BROAD: "broad",
    Role.RELATED: "related",
}
_FACT_ROLES = {Role.LABEL, Role.NAME, Role.EXACT, Role.DEFINITION, Role.DEPRECATED, Role.REPLACEMENT}
_CODE = re.compile(r"(?!\d{4}-\d\d-\d\d|\d+\.\d+$|\w+://)(?=.*\d)[\w.:/-]{3,40}")
_FIGURES = re.compile(r"(?s)(?=.*\d)(?!.*[A-Za-z][a-z]{2})(?!.*[A-Z]{4})[\x00-\x7f]+")
_DATE = re.compile(r"\b(?:19|20)\d\d")
_TEXTS = {XSD + "string", XSD + "anyURI", XSD + "token", RDFS + "Literal", RDF + "HTML", RDF + "XMLLiteral"}
_MOST = 0.8  # The share of a property's values that must fit for its use to give it a role.
_WIDESPREAD = 1 / 3  # The share of a namespace's entities that an unnamed kind of definition must cover.
_NAME_WORDS = 8
_PROSE_WORDS = 4


class StatedConventions(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a project's settings file says. A property is given by its IRI, CURIE or label."""

    label_property: str = ""
    definition_property: str = ""
    synonym_property: str = ""
    comment_property: str = ""
    source_property: str = ""
    replacement_property: str = ""
    language: str | None = None  # The tag of new texts. An empty one means no tag.
    stamps: tuple[str, ...] | None = None  # The properties that a new term gets, beside its names.


class Properties:
    """The role of each property in use. An attribute such as `labels` lists one role's, the preferred first."""

    def __init__(
        self, assertions: Assertions, super_properties: Mapping[str, Sequence[str]], stated: StatedConventions
    ) -> None:
        self._assertions = assertions
        self._super_properties = super_properties
        self._names = self._stated_names()
        given = {
            Role.LABEL: stated.label_property,
            Role.DEFINITION: stated.definition_property,
            Role.EXACT: stated.synonym_property,
            Role.COMMENT: stated.comment_property,
            Role.SOURCE: stated.source_property,
            Role.REPLACEMENT: stated.replacement_property,
        }
        self.stated = {role: self.called(name) for role, name in given.items() if name}
        self.roles = self._roles()
        self.labels = self.having(Role.LABEL)
        self.synonyms = {prop: scope for role, scope in _SCOPES.items() for prop in self.having(role)}
        self.comments = self.having(Role.COMMENT, Role.DESCRIPTION)
        self.identifiers = self.having(Role.IDENTIFIER)
        self.alternative_ids = self.having(Role.ALTERNATIVE_ID)
        self.xrefs = self.having(Role.XREF)
        self.sources = self.having(Role.SOURCE)
        self.subsets = self.having(Role.SUBSET)
        self.replacements = self.having(Role.REPLACEMENT)
        self.consider = self.having(Role.CONSIDER)

    def having(self, *roles: Role) -> tuple[str, ...]:
        return tuple(prop for role in roles for prop, own in self.roles.items() if own is role)

    def role(self, prop: str) -> Role | None:
        """The role of a property, even of one that no entity has yet."""
        return self.roles.get(prop) or self._declared_role(prop)

    def called(self, name: str) -> str:
        """The IRI of a property that the settings file names."""
        known = dict.fromkeys([*self._names, *self._assertions.annotations])
        matches = [prop for prop in known if fold(name) in map(fold, self._names_of(prop))]
        if iri := expand_curie(name, self._assertions.prefixes) or ("://" in name and name):
            return iri
        if not matches:
            raise AxiomlensError(
                f"axiomlens.toml names the property {name!r}, which this ontology lacks. Give its full IRI."
            )
        return max(matches, key=lambda prop: len(self._assertions.of(prop)))

    @lazy
    def definitions(self) -> tuple[str, ...]:
        """The properties named as definitions, then those that stand in for them on a tenth as many terms or more."""
        named, subjects = self.having(Role.DEFINITION), self._assertions.subjects
        defined = subjects(named) if self.stand_ins.get(None) else set()
        usual = (
            prop
            for prop in self.stand_ins.get(None, ())
            if 10 * len(subjects([prop]) - defined) >= len(defined)
        )
        return *named, *usual

    @lazy
    def stand_ins(self) -> dict[str | None, list[str]]:
        """The comments, descriptions or other prose that define the terms of each namespace, and of all (None).

        An import keeps its own way: an ontology with `skos:definition` may build on one with `rdfs:comment`.
        """
        assertions = self._assertions
        options = [*self.comments, *(p for p in assertions.annotations if self._is_unnamed_prose(p))]
        described = {  # OBO's comments are never definitions.
            prop: {
                iri
                for iri in assertions.subjects([prop])
                if not iri.startswith(OBO) and assertions.is_entity(iri)
            }
            for prop in options
        }
        if not any(described.values()) or Role.DEFINITION in self.stated:
            return {}
        defined = assertions.subjects(self.having(Role.DEFINITION))
        everything = {entity.iri: None for entity in assertions.entities}
        overall = self._standing_in(set(everything), defined, described, None)
        return {None: overall} | {
            namespace: self._standing_in(set(iris), defined, described, overall)
            for namespace, iris in group_by(everything, namespace_of).items()
        }

    def _standing_in(
        self, iris: set[str], defined: set[str], described: dict[str, set[str]], overall: list[str] | None
    ) -> list[str]:
        """The properties that stand in for definitions among `iris`: each describes more terms than are defined so far.

        A description counts as soon as it is used more in place of definitions than beside them.
        """
        named = iris & defined
        covered, chosen = set(named), []
        descriptions = self.having(Role.DESCRIPTION)
        for prop in sorted(described, key=lambda p: (p not in descriptions, -len(described[p] & iris))):
            gained = (described[prop] & iris) - covered
            is_description = prop in descriptions
            is_usual = (is_description or prop == well_known.COMMENT) if overall is None else prop in overall
            if len(gained) > len(named & described[prop] if is_description else covered) and (
                is_usual or len(gained) >= max(_WIDESPREAD * len(iris), 2)
            ):
                chosen.append(prop)
                covered |= gained
        return chosen

    def _roles(self) -> dict[str, Role]:
        assertions = self._assertions
        found = {prop: self._checked(prop, self._declared_role(prop)) for prop in assertions.annotations}
        for prop in assertions.fact_properties:
            if prop not in found and assertions.of(prop) and (role := self.fact_role(prop)):
                found[prop] = self._checked(prop, role)
        roles = {prop: role for prop, role in found.items() if role}
        self._settle_names(roles, [prop for prop, role in found.items() if not role])
        roles |= {prop: role for role, prop in self.stated.items()}
        first = [*self.stated.values(), *_STANDARD]
        order = sorted(roles, key=lambda p: ((*first, p).index(p), -len(assertions.of(p)), p))
        return {prop: roles[prop] for prop in order}

    def fact_role(self, prop: str) -> Role | None:
        """The role of a data or object property, which only its name can give it."""
        role = self._named_role(prop)
        is_code = role is Role.IDENTIFIER and m.DataProperty(prop) in self._assertions.entities
        return role if is_code or role in _FACT_ROLES else None

    def _declared_role(self, prop: str) -> Role | None:
        """The role that the name of the property gives, or else the name of its nearest superproperty."""
        for each in reach([prop], lambda sub: self._super_properties.get(sub, ())):
            if role := self._named_role(each):
                return Role.NAME if role is Role.LABEL and each != prop else role
        return None

    def _named_role(self, prop: str) -> Role | None:
        if prop == OBO_IN_OWL + "hasSynonym":  # OBO's synonym without a scope.
            return Role.RELATED
        return next(filter(None, map(role_named, self._names_of(prop))), None)

    def _names_of(self, prop: str) -> Iterator[str]:
        if prop in OBO_LABELS:
            yield OBO_LABELS[prop]
        yield local_name(prop)
        yield from self._names.get(prop, ())

    def _stated_names(self) -> dict[str, list[str]]:
        """The labels of properties, under the two standard label properties."""
        assertions = self._assertions
        wanted = {*assertions.annotations, *assertions.fact_properties, *self._super_properties}
        wanted.update(*self._super_properties.values())
        names: dict[str, list[str]] = {}
        for prop in _STANDARD[:2]:
            for each in assertions.annotations.get(prop, ()):
                if each.subject in wanted and type(each.value) is m.Literal:
                    names.setdefault(str(each.subject), []).append(each.value.lexical)
        return names

    def _checked(self, prop: str, role: Role | None) -> Role | None:
        """The role, corrected where the values say otherwise."""
        if role is Role.IDENTIFIER:
            is_amount = "number" in " ".join(self._names_of(prop)).lower() and not self._mostly(
                prop, _is_code
            )
            return role if not is_amount and self._is_distinct(prop, share=0.5) else None
        if role is Role.DEFINITION and prop not in _STANDARD and self._mostly(prop, _is_figures):
            return Role.NOTE  # XLMOD's `stubDefinition` holds masses.
        if role is Role.DATE and not self._mostly(
            prop, lambda v: type(v) is m.Literal and bool(_DATE.search(v.lexical))
        ):
            return Role.NOTE  # EDAM's `created_in` holds a version.
        if role in (None, Role.SOURCE) and prop in self._assertions.annotations and self._is_distinct(prop):
            if role is None and self._mostly(prop, _is_code):
                return Role.XREF
            is_link = self._mostly(prop, lambda v: isinstance(v, str) or is_absolute(_text(v)))
            if is_link and any(fold(name).endswith("reference") for name in self._names_of(prop)):
                return Role.XREF  # As in `wikidataReference`: the same thing, elsewhere.
        return role

    def _settle_names(self, roles: dict[str, Role], unknown: list[str]) -> None:
        """Make labels of the names whose subjects have no other label, and of short texts on numbered IRIs."""
        named = [prop for prop, role in roles.items() if role is Role.NAME]
        short = [prop for prop in unknown if self._mostly(prop, _is_name) and self._is_distinct(prop)]
        if not named and not short:
            return
        labelled = self._assertions.subjects(prop for prop, role in roles.items() if role is Role.LABEL)
        for prop in [*named, *sorted(short, key=lambda prop: -len(self._assertions.of(prop)))]:
            subjects = [str(each.subject) for each in self._assertions.sample(prop)]
            is_named_annotation = prop in named and prop in self._assertions.annotations
            lacking = [i for i in subjects if i not in labelled and (is_named_annotation or is_opaque(i))]
            if len(lacking) > _MOST * len(subjects):
                roles[prop] = Role.LABEL
                labelled |= self._assertions.subjects([prop])
            elif prop in named:
                roles[prop] = Role.EXACT

    def _is_unnamed_prose(self, prop: str) -> bool:
        return (
            self.roles.get(prop) in (None, Role.HOME)  # Older ontologies define with `rdfs:isDefinedBy`.
            and self._mostly(prop, lambda value: len(_text(value).split()) >= _PROSE_WORDS)
            and self._is_distinct(prop)
        )

    def _mostly(self, prop: str, fits: Callable[[object], bool]) -> bool:
        sample = self._assertions.sample(prop)
        return sum(fits(each.value) for each in sample) > _MOST * len(sample)

    def _is_distinct(self, prop: str, share: float = _MOST) -> bool:
        """Whether the values of a property tell entities apart."""
        values = Counter(each.value for each in self._assertions.sample(prop))
        return len(values) >= share * values.total() > 0


def _text(value: object) -> str:
    return (
        value.lexical.strip()
        if isinstance(value, m.Literal) and (value.language or value.datatype in _TEXTS)
        else ""
    )


def _is_code(value: object) -> bool:
    return bool(_CODE.fullmatch(_text(value)))


def _is_figures(value: object) -> bool:
    """Whether it is a number, a code or a formula: a text with digits, and with no word."""
    return isinstance(value, m.Literal) and bool(_FIGURES.fullmatch(value.lexical))


def _is_name(value: object) -> bool:
    text = _text(value)
    return (
        text[:1].isalpha() and len(text.split()) <= _NAME_WORDS and not is_absolute(text) and text[-1] != "."
    )
