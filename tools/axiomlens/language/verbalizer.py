"""Axioms as English sentences, on the patterns of Chen et al. (ECAI 2024), Table 1."""

from collections import Counter
from collections.abc import Collection
from typing import assert_never

from msgspec.structs import astuple

from axiomlens.language.data_values import range_words, value_words
from axiomlens.language.english import as_sentence, every, indefinite, series
from axiomlens.language.phrases import Phrases
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.vocabulary import Vocabulary
from axiomlens.owl.names.words import words_of
from axiomlens.owl.ontology import Ontology, indexed

_Property = m.ObjectPropertyExpression | m.DataProperty | m.AnnotationProperty
_Term = m.Individual | m.Literal | m.Variable | str


class Verbalizer:
    """Puts one ontology's axioms into English. It does not hold the ontology, as a cycle would keep that in memory."""

    def __init__(
        self, vocabulary: Vocabulary, is_thesaurus: bool, namesakes: Collection[m.Node] = ()
    ) -> None:
        self._vocabulary, self._is_thesaurus, self._namesakes = vocabulary, is_thesaurus, namesakes
        self._phrases = Phrases(vocabulary, namesakes)
        self.name = self._phrases.name

    def sentence(self, axiom: m.Axiom) -> str:
        words = self._words(axiom)
        exact = self._telling_apart(axiom)
        return as_sentence(exact._words(axiom) if exact else words)

    def phrase(self, expression: m.ClassExpression) -> str:
        """A noun phrase with its article."""
        words = self._phrases.one(expression)
        exact = self._telling_apart(expression)
        return exact._phrases.one(expression) if exact else words

    def _telling_apart(self, node: m.Node) -> "Verbalizer | None":
        """A verbalizer that adds ids, if two things of one kind in a node that was just worded have one name."""
        if not self._phrases.has_met_namesakes:
            return None
        things: set[m.Entity | m.AnonymousIndividual] = set(signature(node))
        if isinstance(node, m.Assertion):
            parts = (
                each for part in astuple(node) for each in (part if isinstance(part, frozenset) else [part])
            )
            things.update(each for each in parts if isinstance(each, m.AnonymousIndividual))
        keys = {thing: (type(thing), self.name(thing).lower()) for thing in things}
        if len(set(keys.values())) == len(keys):
            return None
        counts = Counter(keys.values())
        return Verbalizer(
            self._vocabulary, self._is_thesaurus, {t for t, key in keys.items() if counts[key] > 1}
        )

    def _words(self, axiom: m.Axiom) -> str:
        if isinstance(axiom, m.ClassAxiom | m.HasKey | m.DatatypeDefinition):
            return self._class_axiom(axiom)
        if isinstance(axiom, m.ObjectPropertyAxiom | m.DataPropertyAxiom):
            return self._property_axiom(axiom)
        if isinstance(axiom, m.Assertion):
            return self._assertion(axiom)
        if isinstance(axiom, m.DLSafeRule):
            body, head = (
                series([self._atom(atom) for atom in ordered(part)]) for part in (axiom.body, axiom.head)
            )
            return f"if {body or 'anything holds'}, then {head or 'there is a contradiction'}"
        return self._note(axiom)

    def _inclusion(self, sub: m.ClassExpression, sup: m.ClassExpression) -> str:
        say = self._phrases
        match sub, sup:
            case m.Class(), m.Class() if self._is_thesaurus:
                return f"{self.name(sub)} is narrower than {self.name(sup)}"
            case m.ObjectSomeValuesFrom(prop, m.THING), m.Class() if sup != m.NOTHING:
                return self._role_of(sup, "domain", prop)
            case m.THING, m.ObjectAllValuesFrom(prop, filler):
                return self._role_of(filler, "range", prop)
            case m.ObjectIntersectionOf(operands), m.NOTHING if len(operands) == 2:
                return self._disjoint(operands)
            case _, m.NOTHING:
                return f"nothing can be {say.one(sub)}"
        subject = say.noun(sub, last=False)
        each = (
            "every" + subject if subject == "thing" or subject.startswith("thing that ") else every(subject)
        )
        if isinstance(sup, m.Class):
            return f"{each} is {indefinite(self.name(sup))}"
        said = say.predicate(sup)
        if not isinstance(sub, m.Class):  # "also" marks where the subject's own clauses end.
            said = f"is also {said[3:]}" if said.startswith("is ") else f"also {said}"
        return f"{each} {said}"

    def _class_axiom(self, axiom: m.ClassAxiom | m.HasKey | m.DatatypeDefinition) -> str:
        say = self._phrases
        match axiom:
            case m.SubClassOf(sub, sup):
                return self._inclusion(sub, sup)
            case m.EquivalentClasses(operands):
                first, *others = sorted(ordered(operands), key=lambda o: o in (m.THING, m.NOTHING))
                if others and all(each in self._namesakes for each in operands):
                    return (
                        f"the classes {series([say.noun(each) for each in ordered(operands)])} are equivalent"
                    )
                meanings = [say.one(other) for other in others or [first]]
                return f"{say.one(first, last=False)} is defined as {'; and equally as '.join(meanings)}"
            case m.DisjointClasses(operands):
                return self._disjoint(operands)
            case m.DisjointUnion(cls, operands):
                return f"{say.one(cls)} is defined as {say.one(m.ObjectUnionOf(operands))}, and these are disjoint"
            case m.HasKey(cls, objects, data):
                keys = [self._property(key) for key in [*ordered(objects), *ordered(data)]]
                return f"every named {say.noun(cls, last=False)} is identified by {series(keys) or 'nothing'}"
            case m.DatatypeDefinition(datatype, values):
                return f"the datatype {self.name(datatype)} is defined as {range_words(values, self.name)}"
            case _:
                assert_never(axiom)

    def _property_axiom(self, axiom: m.ObjectPropertyAxiom | m.DataPropertyAxiom) -> str:
        match axiom:
            case m.SubObjectPropertyOf(m.ObjectPropertyChain(chain), sup):
                names = "XYZ" if len(chain) == 2 else [f"X{place}" for place in range(1, len(chain) + 2)]
                steps = [
                    self._step(source, step, target)
                    for source, step, target in zip(names, chain, names[1:], strict=False)
                ]
                return f"if {series(steps)}, then {self._step(names[0], sup, names[-1])}"
            case m.SubObjectPropertyOf(m.ObjectProperty() | m.ObjectInverseOf() as sub, sup):
                return f"if {self._step('X', sub, 'Y')}, then {self._step('X', sup, 'Y')}"
            case m.SubDataPropertyOf(narrow, wide):
                return f"every value of {self._property(narrow)} is also a value of {self._property(wide)}"
            case m.EquivalentObjectProperties() | m.EquivalentDataProperties():
                return f"the properties {self._properties(axiom.operands)} are equivalent"
            case m.DisjointObjectProperties() | m.DisjointDataProperties():
                return f"the properties {self._properties(axiom.operands)} are disjoint"
            case m.InverseObjectProperties(operands) if len(operands) == 1:
                return f"the property {self._property(next(iter(operands)))} is its own inverse"
            case m.InverseObjectProperties(operands):
                return f"the properties {self._properties(operands)} are inverses of each other"
            case m.ObjectPropertyDomain() | m.DataPropertyDomain():
                return self._role_of(axiom.domain, "domain", axiom.property)
            case m.ObjectPropertyRange(prop, filler):
                return self._role_of(filler, "range", prop)
            case m.DataPropertyRange(data, values):
                words = (
                    self.name(values) if isinstance(values, m.Datatype) else range_words(values, self.name)
                )
                return f"{words} is the range of the property {self._property(data)}"
            case m.FunctionalDataProperty(data):
                return f"the property {self._property(data)} is functional: nothing has more than one value for it"
        return self._characteristic(axiom)

    def _step(self, source: str, prop: m.ObjectPropertyExpression, target: str) -> str:
        """Between variables, an inverse is said by swapping them."""
        if isinstance(prop, m.ObjectInverseOf):
            return f"{target} {self._phrases.link(prop.property, source)}"
        return f"{source} {self._phrases.link(prop, target)}"

    def _characteristic(self, axiom: m.Axiom) -> str:
        prop: m.ObjectPropertyExpression = axiom.property  # type: ignore[union-attr, assignment]
        x, y, z, itself = (self._phrases.link(prop, target) for target in ("X", "Y", "Z", "itself"))
        meanings: dict[type, str] = {
            m.FunctionalObjectProperty: f"functional: if X {y} and X {z}, then Y and Z are the same",
            m.InverseFunctionalObjectProperty: f"inverse functional: if X {z} and Y {z}, then X and Y are the same",
            m.ReflexiveObjectProperty: f"reflexive: everything {itself}",
            m.IrreflexiveObjectProperty: f"irreflexive: nothing {itself}",
            m.SymmetricObjectProperty: f"symmetric: if X {y}, then Y {x}",
            m.AsymmetricObjectProperty: f"asymmetric: if X {y}, then it is false that Y {x}",
            m.TransitiveObjectProperty: f"transitive: if X {y} and Y {z}, then X {z}",
        }
        return f"the property {self._property(prop)} is {meanings[type(axiom)]}"

    def _assertion(self, axiom: m.Assertion) -> str:
        match axiom:
            case m.SameIndividual(members) | m.DifferentIndividuals(members):
                names = [self.name(member) for member in ordered(members)]
                verdict = (
                    "the same individual" if isinstance(axiom, m.SameIndividual) else "different individuals"
                )
                return f"{series(names * 2 if len(names) == 1 else names)} are {verdict}"
            case m.ClassAssertion(m.Class(iri), m.NamedIndividual(same) as individual) if iri == same:
                return f"the individual {self.name(individual)} is an instance of the class of the same name"
            case m.ClassAssertion(cls, individual):
                return f"{self.name(individual)} {self._phrases.predicate(cls)}"
            case m.ObjectPropertyAssertion() | m.DataPropertyAssertion():
                return self._fact(axiom.property, axiom.source, axiom.target)
            case m.NegativeObjectPropertyAssertion() | m.NegativeDataPropertyAssertion():
                return f"it is false that {self._fact(axiom.property, axiom.source, axiom.target)}"
            case _:
                assert_never(axiom)

    def _atom(self, atom: m.Atom) -> str:
        match atom:
            case m.ClassAtom(cls, argument):
                return f"{self._term(argument)} {self._phrases.predicate(cls, last=False)}"
            case m.DataRangeAtom(values, value):
                return f"{self._term(value)} is {range_words(values, self.name, nested=True)}"
            case m.ObjectPropertyAtom() | m.DataPropertyAtom():
                return self._fact(atom.property, atom.source, atom.target)
            case m.BuiltInAtom(builtin, arguments):
                return (
                    f'"{words_of(local_name(builtin))}" holds for ({", ".join(map(self._term, arguments))})'
                )
            case m.SameIndividualAtom(source, target):
                return f"{self._term(source)} is the same as {self._term(target)}"
            case m.DifferentIndividualsAtom(source, target):
                return f"{self._term(source)} is different from {self._term(target)}"
            case _:
                assert_never(atom)

    def _note(self, axiom: m.NonLogicalAxiom) -> str:
        match axiom:
            case m.Declaration(entity):
                return f"{self.name(entity)} is {indefinite(words_of(type(entity).__name__))}"
            case m.AnnotationAssertion(prop, subject, str() as cls) if (
                role := self._vocabulary.properties.role(prop.iri)
            ) in (Role.DOMAIN, Role.RANGE):
                return f'{self._term(cls)} is one {role} of the property "{self._term(subject)}"'
            case m.AnnotationAssertion(prop, subject, value):
                return f"{self._term(subject)} has the {self._property(prop)} annotation {self._term(value)}"
            case m.SubAnnotationPropertyOf(sub, sup):
                return f"every {self._property(sub)} annotation is also a {self._property(sup)} annotation"
            case m.AnnotationPropertyDomain(prop, iri) | m.AnnotationPropertyRange(prop, iri):
                return self._role_of(
                    m.Class(iri), type(axiom).__name__.removeprefix("AnnotationProperty").lower(), prop
                )
            case _:
                assert_never(axiom)

    def _fact(self, prop: m.ObjectPropertyExpression | m.DataProperty, source: _Term, target: _Term) -> str:
        if isinstance(prop, m.DataProperty):
            return f"{self._term(source)} {self._phrases.value(prop, self._term(target))}"
        return f"{self._term(source)} {self._phrases.link(prop, self._term(target))}"

    def _term(self, term: _Term) -> str:
        if isinstance(term, m.Variable):
            return "?" + local_name(term.iri)
        if isinstance(term, m.Literal):
            return value_words(term)
        return self.name(m.Class(term) if isinstance(term, str) else term)

    def _role_of(self, cls: m.ClassExpression, role: str, prop: _Property) -> str:
        if isinstance(cls, m.Class):
            return f"{self.name(cls)} is the {role} of the property {self._property(prop)}"
        return (
            f"everything in the {role} of the property {self._property(prop)} {self._phrases.predicate(cls)}"
        )

    def _disjoint(self, classes: Collection[m.ClassExpression]) -> str:
        names = [
            self.name(c) if isinstance(c, m.Class) else f"({self._phrases.one(c)})" for c in ordered(classes)
        ]
        lead = "the classes " * names[0].startswith("(")
        if len(names) == 1:
            return f"{names[0]} is disjoint with itself"
        return f"{lead}{series(names)} are {'pairwise ' * (len(names) > 2)}disjoint"

    def _property(self, prop: _Property) -> str:
        if isinstance(prop, m.ObjectInverseOf):
            return f'"inverse of {self.name(prop.property)}"'
        return self._phrases.quoted(prop)

    def _properties(self, properties: Collection[_Property]) -> str:
        names = [self._property(prop) for prop in ordered(properties)]
        return series(names * 2 if len(names) == 1 else names)


@indexed()
def verbalizer(ontology: Ontology) -> Verbalizer:
    return Verbalizer(ontology.vocabulary, ontology.is_thesaurus)
