"""Class expressions as noun phrases and verb phrases.

Nesting stays unambiguous by one rule: an inner phrase with a clause or a list of its own stands in
parentheses, unless it is a single clause at the very end of what encloses it.
"""

from collections.abc import Collection
from typing import assert_never

from axiomlens.language import english
from axiomlens.language.data_values import range_words, value_words
from axiomlens.language.english import indefinite, series
from axiomlens.language.relations import Relation, quoted, relation
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import conjuncts
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import is_builtin, local_name
from axiomlens.owl.names.vocabulary import Vocabulary
from axiomlens.owl.names.words import iri_words, is_identifier, is_opaque, words_of

_BOUNDS: dict[type, str] = {
    m.ObjectMinCardinality: "at least", m.ObjectMaxCardinality: "at most", m.ObjectExactCardinality: "exactly",
    m.DataMinCardinality: "at least", m.DataMaxCardinality: "at most", m.DataExactCardinality: "exactly",
}  # fmt: skip


class Phrases:
    """Words for the entities and expressions of one ontology. The `namesakes` are told apart by their ids."""

    def __init__(self, vocabulary: Vocabulary, namesakes: Collection[m.Node] = ()) -> None:
        self._namesakes = namesakes
        self._vocabulary = vocabulary
        self._names: dict[m.Entity, str] = {}
        self._bearers: dict[tuple[type, str], m.Entity] = {}
        self.has_met_namesakes = False

    def name(self, entity: m.Entity | m.AnonymousIndividual) -> str:
        if isinstance(entity, m.AnonymousIndividual):
            self.has_met_namesakes = True
            return (
                f"the unnamed individual {entity.id}"
                if entity in self._namesakes
                else "an unnamed individual"
            )
        if entity not in self._names:
            name = self._spell(entity)
            if self._bearers.setdefault((type(entity), name.lower()), entity) != entity:
                self.has_met_namesakes = True
            self._names[entity] = name + self._id(entity)
        return self._names[entity]

    def quoted(self, entity: m.Entity) -> str:
        suffix = self._id(entity)
        return f'"{self.name(entity).removesuffix(suffix)}"{suffix}'

    def _id(self, entity: m.Entity) -> str:
        return f" ({self._vocabulary.curie(entity.iri) or entity.iri})" if entity in self._namesakes else ""

    def _spell(self, entity: m.Entity) -> str:
        proper = isinstance(entity, m.NamedIndividual)
        label = None if is_builtin(entity.iri) else self._vocabulary.labels.get(entity.iri)
        if label is None:
            if is_opaque(entity.iri):
                return self._vocabulary.curie(entity.iri) or local_name(entity.iri)
            return iri_words(entity.iri, keep_case=proper)
        return words_of(label, keep_case=proper) if is_identifier(label) else label

    def relation(self, prop: m.ObjectProperty | m.DataProperty | m.AnnotationProperty) -> Relation:
        if prop == m.TOP_OBJECT_PROPERTY:
            return Relation("is related to")
        if prop.iri not in self._vocabulary.labels and is_opaque(prop.iri):
            return Relation(f"is linked by {self.name(prop)} to")
        if prop in self._namesakes:
            return Relation(f"is linked by {self.quoted(prop)} to")
        return relation(self.name(prop))

    def value(self, prop: m.DataProperty, text: str, plural: bool = False) -> str:
        """The verb phrase that gives a subject a data value."""
        words = self.relation(prop)
        if words.is_possession:
            return f"{words.agreeing(plural)} {words.noun} {text}"
        if words.noun or words.is_quoted:
            return f"{_have(plural)} the {self.quoted(prop)} value {text}"
        return f"{words.agreeing(plural)} {text}"

    def noun(self, expression: m.ClassExpression, plural: bool = False, last: bool = True) -> str:
        """A noun phrase with no determiner: "pizza that has a base"."""
        parts = conjuncts(expression)
        head = (
            parts[0]
            if isinstance(parts[0], m.Class) and not english.is_adjective(self.name(parts[0]))
            else None
        )
        if isinstance(expression, m.Class) and not (plural and head is None):
            return english.plural(self.name(expression)) if plural else self.name(expression)
        noun = self.name(head or m.THING)
        clauses = self._clauses(parts[1:] if head else parts, plural, last)
        if len(parts) == 1 + bool(head):  # "an event that a plan is based on"
            clauses = clauses.removeprefix("are things that " if plural else "is something that ")
        return (english.plural(noun) if plural else noun) + (f" that {clauses}" if clauses else "")

    def one(self, expression: m.ClassExpression, last: bool = True) -> str:
        """A noun phrase with its article: "a pizza that has a base"."""
        match expression:
            case m.ObjectUnionOf(operands) if len(operands) > 1:
                return "either " + series([self._inner(o, last=False) for o in ordered(operands)], "or")
            case m.ObjectOneOf(members):
                names = series([self.name(member) for member in ordered(members)], "or")
                return f"one of {names}" if len(members) > 1 else names
        noun = self.noun(expression, last=last)
        if noun == "thing" or noun.startswith("thing that "):
            return "some" + noun
        return noun if expression == m.NOTHING else indefinite(noun)

    def predicate(self, expression: m.ClassExpression, plural: bool = False, last: bool = True) -> str:
        """A verb phrase: "is a pizza", "has a base"."""
        be = "are" if plural else "is"
        match expression:
            case m.Class():
                if english.is_adjective(self.name(expression)) or expression == m.NOTHING:
                    return f"{be} {self.name(expression)}"
                return f"{be} {self.noun(expression, True) if plural else indefinite(self.name(expression))}"
            case m.ObjectIntersectionOf():
                parts = conjuncts(expression)
                if isinstance(parts[0], m.Class) and not plural:
                    return f"is {self.one(expression, last)}"
                return self._clauses(parts, plural, last)
            case m.ObjectUnionOf(operands):
                if all(isinstance(o, m.Class) for o in operands) and len(operands) > 1:
                    names = [self.predicate(o, plural).partition(" ")[2] for o in ordered(operands)]
                    return f"{be} either {series(names, 'or')}"
                options = [self._clause(o, plural, last=False) for o in ordered(operands)]
                return f"either {series(options, 'or')}" if len(options) > 1 else options[0]
            case m.ObjectOneOf():
                return f"{be} {self.one(expression)}"
            case m.ObjectComplementOf(operand):
                return self._negation(operand, plural, last)
            case m.ObjectSomeValuesFrom(prop, filler):
                return self._some(prop, filler, plural, last)
            case m.ObjectAllValuesFrom(prop, filler):
                return self._only(prop, filler, plural, last)
            case m.ObjectHasValue(prop, value):
                return self.link(prop, self.name(value), plural)
            case m.ObjectHasSelf(prop):
                return self.link(prop, "themselves" if plural else "itself", plural)
            case m.ObjectMinCardinality() | m.ObjectMaxCardinality() | m.ObjectExactCardinality():
                return self._counted(_bound(expression), expression.property, expression.filler, plural, last)
            case m.DataHasValue(data, literal):
                return self.value(data, value_words(literal), plural)
            case m.DataSomeValuesFrom(data, values):
                return self._data("", data, values, plural, last)
            case m.DataAllValuesFrom(data, values):
                other = range_words(values, self.name, not last)
                return f"{self._data('no', data, m.RDFS_LITERAL, plural, last)} other than {other}"
            case m.DataMinCardinality() | m.DataMaxCardinality() | m.DataExactCardinality():
                return self._data(_bound(expression), expression.property, expression.filler, plural, last)
            case _:
                assert_never(expression)

    def link(
        self, prop: m.ObjectPropertyExpression, target: str, plural: bool = False, many: bool = False
    ) -> str:
        """The verb phrase that relates a subject to `target`. `many` says that the target is a plural."""
        if isinstance(prop, m.ObjectInverseOf):
            forward = self.relation(prop.property)
            if forward.noun and forward.verb == "has":
                owned = f"are {_several(forward.noun)}" if plural else f"is {indefinite(forward.noun)}"
                return f"{owned} of {target}"
            if forward.noun or forward.is_quoted:
                return f"{quoted('inverse of ' + self.name(prop.property)).agreeing(plural)} {target}"
            return f"{'are things' if plural else 'is something'} that {target} {forward.agreeing(many)}"
        words = self.relation(prop)
        verb = words.agreeing(plural)
        if words.noun and words.is_possession:
            return f"{verb} {target} as {_several(words.noun) if many else indefinite(words.noun)}"
        is_name = words.noun and target not in ("itself", "themselves", "an unnamed individual")
        return f"{verb} the {words.noun} {target}" if is_name else f"{verb} {target}"

    def _clauses(self, parts: list[m.ClassExpression], plural: bool, last: bool) -> str:
        if len(parts) == 1:
            return self.predicate(parts[0], plural, last)
        return series(
            [self._clause(part, plural, last and place == len(parts)) for place, part in enumerate(parts, 1)]
        )

    def _clause(self, expression: m.ClassExpression, plural: bool, last: bool) -> str:
        """A verb phrase in a list of them."""
        text = self.predicate(expression, plural, last)
        listed = isinstance(expression, m.ObjectIntersectionOf | m.ObjectUnionOf)
        return f"({text})" if listed else text

    def _inner(self, expression: m.ClassExpression, last: bool, plural: bool = False) -> str:
        """A noun phrase inside another phrase."""
        if isinstance(expression, m.Class):
            name = self.name(expression)
            if english.is_adjective(name):
                return f"{name} things" if plural else f"something {name}"
            if english.is_uncountable(name):
                return name
            return self.noun(expression, True) if plural else self.one(expression)
        if plural and isinstance(expression, m.ObjectUnionOf):
            text = series([self._inner(o, False, True) for o in ordered(expression.operands)], "or")
        elif plural and not isinstance(expression, m.ObjectOneOf):
            text = self.noun(expression, True)
        else:
            text = self.one(expression).removeprefix("one of " if plural else "")
        return text if last and _is_one_clause(expression) else f"({text})"

    def _with_noun(self, prop: m.ObjectPropertyExpression) -> Relation | None:
        """The property's words, if they say what its object is: "has" a "part", "is made from" a "grape"."""
        return words if isinstance(prop, m.ObjectProperty) and (words := self.relation(prop)).noun else None

    def _some(
        self, prop: m.ObjectPropertyExpression, filler: m.ClassExpression, plural: bool, last: bool
    ) -> str:
        if not (words := self._with_noun(prop)):
            return self.link(prop, self._inner(filler, last and isinstance(prop, m.ObjectProperty)), plural)
        # In SNOMED CT a role group only brackets other restrictions.
        if words.noun == "role group" and not isinstance(conjuncts(filler)[0], m.Class):
            return f"({self.predicate(filler, plural)})"
        if isinstance(filler, m.Class) and filler != m.THING:
            if words.is_possession:
                return self.link(prop, self._inner(filler, last), plural)
            if not self._repeats(words, filler):
                return self.link(prop, self.quoted(filler), plural)
        return self._described("", words, filler, plural, last)

    def _only(
        self, prop: m.ObjectPropertyExpression, filler: m.ClassExpression, plural: bool, last: bool
    ) -> str:
        words = self._with_noun(prop)
        if filler == m.NOTHING:
            return (
                self._described("no", words, m.THING, plural, last)
                if words
                else self.link(prop, "nothing", plural)
            )
        if words and not words.is_possession:
            target = self._inner(filler, last, plural=True)
            kept = "only" if self._repeats(words, filler) else f"no {words.noun} other than"
            return f"{words.agreeing(plural)} {kept} {target}"
        target = self._inner(filler, last and isinstance(prop, m.ObjectProperty) and not words, plural=True)
        return self.link(prop, f"only {target}", plural, many=True)

    def _counted(
        self,
        count: str,
        prop: m.ObjectPropertyExpression,
        filler: m.ClassExpression,
        plural: bool,
        last: bool,
    ) -> str:
        if words := self._with_noun(prop):
            return self._described(count, words, filler, plural, last)
        many = _is_many(count)
        target = f"{count} {self.noun(filler, many)}"
        is_bare = isinstance(filler, m.Class) or (
            last and _is_one_clause(filler) and isinstance(prop, m.ObjectProperty)
        )
        return self.link(prop, target if is_bare else f"({target})", plural, many)

    def _described(
        self, count: str, words: Relation, filler: m.ClassExpression, plural: bool, last: bool
    ) -> str:
        """The verb, so many of its noun, and what they are: "has at least 2 parts that are crests"."""
        assert words.noun
        verb, many = words.agreeing(plural), _is_many(count)
        if not words.is_possession and self._repeats(words, filler):
            return f"{verb} {_amount(count, self.noun(filler))}"
        text = f"{verb} {_amount(count, words.noun)}"
        if filler == m.THING or (
            isinstance(filler, m.Class) and self.name(filler).lower() == words.noun.lower()
        ):
            return text
        if last and _is_one_clause(filler) and not isinstance(conjuncts(filler)[0], m.Class):
            return f"{text} that {self.predicate(filler, many)}"
        return f"{text} that {'are' if many else 'is'} {self._inner(filler, last, many)}"

    def _repeats(self, words: Relation, filler: m.ClassExpression) -> bool:
        """Whether the class's name ends in the property's noun, which then needn't be said."""
        noun = (words.noun or "").rpartition(" ")[2].lower()
        return isinstance(filler, m.Class) and self.name(filler).lower().rpartition(" ")[2] == noun

    def _data(self, count: str, prop: m.DataProperty, values: m.DataRange, plural: bool, last: bool) -> str:
        words, many = self.relation(prop), _is_many(count)
        noun = words.noun if words.noun and words.is_possession else f"{self.quoted(prop)} value"
        text = f"{_have(plural)} {_amount(count, noun)}"
        if values == m.RDFS_LITERAL:
            return text
        return f"{text} that {'are each' if many else 'is'} {range_words(values, self.name, not last)}"

    def _negation(self, operand: m.ClassExpression, plural: bool, last: bool) -> str:
        if isinstance(operand, m.ObjectSomeValuesFrom):
            return self._counted("no", operand.property, operand.filler, plural, last).replace(
                " no thing", " nothing"
            )
        if isinstance(operand, m.Class):
            verb, _, rest = self.predicate(operand, plural).partition(" ")
            return f"{verb} not {rest}"
        return f"{'are' if plural else 'is'} not {self._inner(operand, last, plural)}"


def _is_one_clause(expression: m.ClassExpression) -> bool:
    parts = conjuncts(expression)
    clauses = parts[1:] if isinstance(parts[0], m.Class) else parts
    return len(clauses) <= 1 and not any(isinstance(clause, m.ObjectUnionOf) for clause in clauses)


def _bound(restriction: m.ObjectCardinality | m.DataCardinality) -> str:
    bound = f"{_BOUNDS[type(restriction)]} {restriction.cardinality}"
    return "any number of" if bound == "at least 0" else bound


def _is_many(count: str) -> bool:
    return count not in ("", "no") and not count.endswith(" 1")


def _have(plural: bool) -> str:
    return "have" if plural else "has"


def _amount(count: str, noun: str) -> str:
    return f"{count} {_several(noun) if _is_many(count) else noun}" if count else indefinite(noun)


def _several(noun: str) -> str:
    several = english.plural(noun)
    return noun if several.startswith("instances of ") else several
