"""Class expressions as noun phrases and verb phrases.

Nesting stays unambiguous by one rule: an inner phrase with a clause or a list of its own stands in
parentheses, unless it is a single clause at the very end of what encloses it.
"""

from typing import assert_never

from axiomlens.language import english
from axiomlens.language.english import indefinite, series
from axiomlens.language.relations import Relation, relation
from axiomlens.language.values import range_words, value_words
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
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._names: dict[m.Entity, str] = {}

    def name(self, entity: m.Entity | m.AnonymousIndividual) -> str:
        if isinstance(entity, m.AnonymousIndividual):
            return f"the unnamed individual {entity.id}"
        if entity not in self._names:
            self._names[entity] = self._spell(entity)
        return self._names[entity]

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
        return relation(self.name(prop))

    def noun(self, expression: m.ClassExpression, plural: bool = False, last: bool = True) -> str:
        """With no determiner: "pizza that has a base"."""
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
        return (english.plural(noun) if plural else noun) + (f" that {clauses}" if clauses else "")

    def one(self, expression: m.ClassExpression, last: bool = True) -> str:
        """With its article: "a pizza that has a base"."""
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
        """With its verb: "is a pizza", "has a base"."""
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
            case (
                m.ObjectMinCardinality(count, prop, filler)
                | m.ObjectMaxCardinality(count, prop, filler)
                | m.ObjectExactCardinality(count, prop, filler)
            ):
                return self._counted(f"{_BOUNDS[type(expression)]} {count}", prop, filler, plural, last)
            case m.DataHasValue(data, literal):
                return f"{self.relation(data).agreeing(plural)} {value_words(literal)}"
            case m.DataSomeValuesFrom(data, values):
                return self._data("", data, values, plural, last)
            case m.DataAllValuesFrom(data, values):
                other = range_words(values, self.name, not last)
                return f"{self._data('no', data, m.RDFS_LITERAL, plural, last)} other than {other}"
            case (
                m.DataMinCardinality(count, data, values)
                | m.DataMaxCardinality(count, data, values)
                | m.DataExactCardinality(count, data, values)
            ):
                return self._data(f"{_BOUNDS[type(expression)]} {count}", data, values, plural, last)
            case _:
                assert_never(expression)

    def link(
        self, prop: m.ObjectPropertyExpression, target: str, plural: bool = False, many: bool = False
    ) -> str:
        """The verb phrase that relates a subject to `target`. `many` says that the target is a plural."""
        if isinstance(prop, m.ObjectInverseOf):
            forward = self.relation(prop.property)
            if forward.noun:
                return (
                    f"are {_several(forward.noun)} of {target}"
                    if plural
                    else f"is {indefinite(forward.noun)} of {target}"
                )
            return f"{'are things' if plural else 'is something'} that {target} {forward.agreeing(many)}"
        words = self.relation(prop)
        if words.noun:
            return _as_noun(_have(plural), target, words.noun, many)
        return f"{words.agreeing(plural)} {target}"

    def _clauses(self, parts: list[m.ClassExpression], plural: bool, last: bool) -> str:
        if len(parts) == 1:
            return self.predicate(parts[0], plural, last)
        return series(
            [self._clause(part, plural, last and place == len(parts)) for place, part in enumerate(parts, 1)]
        )

    def _clause(self, expression: m.ClassExpression, plural: bool, last: bool) -> str:
        """One of several predicates."""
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

    def _owned(self, prop: m.ObjectPropertyExpression) -> str | None:
        """The noun of a property that reads as "has a …"."""
        return self.relation(prop).noun if isinstance(prop, m.ObjectProperty) else None

    def _some(
        self, prop: m.ObjectPropertyExpression, filler: m.ClassExpression, plural: bool, last: bool
    ) -> str:
        if noun := self._owned(prop):
            if noun == "role group" and not isinstance(conjuncts(filler)[0], m.Class):  # SNOMED CT's bracket.
                return f"({self.predicate(filler, plural)})"
            if filler == m.THING:
                return f"{_have(plural)} {indefinite(noun)}"
            if not isinstance(filler, m.Class):
                return f"{_have(plural)} {indefinite(noun)} that is {self._inner(filler, last)}"
        if isinstance(prop, m.ObjectInverseOf):
            return self.link(prop, self._inner(filler, last=False), plural)
        if isinstance(filler, m.Class) and self.relation(prop).names_its_object:
            return self.link(prop, self.name(filler), plural)
        return self.link(prop, self._inner(filler, last), plural)

    def _only(
        self, prop: m.ObjectPropertyExpression, filler: m.ClassExpression, plural: bool, last: bool
    ) -> str:
        if filler == m.NOTHING:
            return self._quantified(prop, "nothing", plural, many=False)
        target = self._inner(filler, last and self._ends_in_object(prop), plural=True)
        return self._quantified(prop, f"only {target}", plural, many=True)

    def _ends_in_object(self, prop: m.ObjectPropertyExpression) -> bool:
        return isinstance(prop, m.ObjectProperty) and not (
            self._owned(prop) or self.relation(prop).around_object()
        )

    def _quantified(self, prop: m.ObjectPropertyExpression, target: str, plural: bool, many: bool) -> str:
        """A quantifier can't follow a noun, so "is made from grape" becomes "is made from … as grapes"."""
        if isinstance(prop, m.ObjectProperty) and (words := self.relation(prop).around_object()):
            return _as_noun(words.agreeing(plural), target, words.noun or "", many)
        return self.link(prop, target, plural, many)

    def _counted(
        self,
        count: str,
        prop: m.ObjectPropertyExpression,
        filler: m.ClassExpression,
        plural: bool,
        last: bool,
    ) -> str:
        many = _is_many(count)
        if noun := self._owned(prop):
            counted = f"{_have(plural)} {count} {_several(noun) if many else noun}"
            if filler == m.THING:
                return counted
            return f"{counted} that {'are' if many else 'is'} {self._inner(filler, last, many)}"
        if isinstance(filler, m.Class):
            return self._quantified(prop, f"{count} {self.noun(filler, many)}", plural, many)
        target = f"{count} {self.noun(filler, many)}"
        bare = last and _is_one_clause(filler) and self._ends_in_object(prop)
        return self._quantified(prop, target if bare else f"({target})", plural, many)

    def _data(self, count: str, prop: m.DataProperty, values: m.DataRange, plural: bool, last: bool) -> str:
        words, many = self.relation(prop), _is_many(count)
        noun = words.noun or f'"{self.name(prop)}" value'
        text = f"{_have(plural)} {count or english.article(noun)} {_several(noun) if many else noun}"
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


def _is_many(count: str) -> bool:
    return count not in ("", "no") and not count.endswith(" 1")


def _have(plural: bool) -> str:
    return "have" if plural else "has"


def _as_noun(verb: str, target: str, noun: str, many: bool) -> str:
    return f"{verb} {target} as {_several(noun) if many else indefinite(noun)}"


def _several(noun: str) -> str:
    several = english.plural(noun)
    return noun if several.startswith("instances of ") else several
