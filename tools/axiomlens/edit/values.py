"""The values of annotation assertions: matching the one that a user means, and changing it."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from axiomlens.edit.statements import Stated
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.names.conventions import Conventions
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.vocabulary import Vocabulary
from axiomlens.runtime.messages import clipped, first_of_many

_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,8}(?:-[A-Za-z0-9]{1,8})*")
_LITERAL = re.compile(rf'"((?:[^"\\]|\\.)*)"(?:\^\^(\S+)|@({_LANGUAGE_TAG.pattern}))', re.DOTALL)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_SHOWN = 80  # Characters of a text in a sentence.


def assertion(statement: m.Statement) -> m.AnnotationAssertion:
    axiom = m.bare(statement)
    assert isinstance(axiom, m.AnnotationAssertion)
    return axiom


def language_of(statement: m.Statement) -> str:
    value = assertion(statement).value
    return value.language if isinstance(value, m.Literal) else ""


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def quoted(text: str) -> str:
    return f'"{clipped(text, _SHOWN)}"'


def written_literal(text: str, vocabulary: Vocabulary) -> m.Literal | None:
    """The literal that a text such as `"7"^^xsd:integer` or `"Topf"@de` spells out."""
    if not (found := _LITERAL.fullmatch(text.strip())):
        return None
    name = found[2]
    datatype = name and (name[1:-1] if name.startswith("<") else vocabulary.expand_curie(name))
    lexical = re.sub(r"\\([\\\"])", r"\1", found[1])
    return m.literal(lexical, datatype, found[3]) if datatype or found[3] else None


def altered(statement: m.Statement, **fields: object) -> m.Statement:
    """An annotation assertion with another property, subject or value, and with the annotations that it had."""
    return m.annotated(replace(assertion(statement), **fields), m.annotations_of(statement))


def with_text(statement: m.Statement, text: str) -> m.Statement:
    """With another text in the same language or datatype."""
    value = assertion(statement).value
    return altered(
        statement, value=replace(value, lexical=text) if type(value) is m.Literal else m.Literal(text)
    )


def with_annotation(
    statement: m.Statement, prop: m.AnnotationProperty, value: str | m.Literal
) -> m.Statement:
    """With this annotation in place of any that has its property."""
    kept = (each for each in m.annotations_of(statement) if each.property != prop)
    return m.Annotated(m.bare(statement), frozenset([*kept, m.Annotation(prop, value)]))


def in_language(statement: m.Statement, language: str | None) -> m.Statement:
    if language is None or not isinstance(value := assertion(statement).value, m.Literal):
        return statement
    if not _LANGUAGE_TAG.fullmatch(language := language.strip().removeprefix("@")):
        raise AxiomlensError(f"{language!r} is no language tag. Give one such as en or pt-BR.")
    return altered(statement, value=m.literal(value.lexical, language=language))


def with_references(statement: m.Statement, xrefs: Sequence[str] | None, style: Conventions) -> m.Statement:
    """With exactly these references, if any are given. One that it has already keeps its own annotations."""
    if xrefs is None:
        return statement
    wanted, citing = set(xrefs), {each.property for each in style.references(["-"])}
    cited = {  # Other annotations, such as OBO's qualifier `source`, are no references here.
        each: style.references_of(m.Annotated(m.bare(statement), frozenset([each])))
        for each in m.annotations_of(statement)
        if each.property in citing or style.properties.role(each.property.iri) is Role.XREF
    }
    dropped = {each for each, texts in cited.items() if not wanted.issuperset(texts)}
    new = style.references(sorted(wanted.difference(*cited.values())))
    return m.annotated(m.bare(statement), m.annotations_of(statement) - dropped | new)


def speaking(found: list[Stated], language: str | None, vocabulary: Vocabulary) -> list[Stated]:
    """Those in a language, or else in the user's. A text with no tag counts as being in the user's."""
    own = vocabulary.language.partition("-")[0]
    tag = (language or own).lower().removeprefix("@")
    same = [each for each in found if each.language == tag]
    if language and (same or tag != own):
        return same
    return [each for each in found if each.language.partition("-")[0] in (tag, "")]


def matching(found: list[Stated], text: str, vocabulary: Vocabulary) -> list[Stated]:
    """Those whose value is `text`: exactly or, failing that, apart from spacing, and then from case."""
    if literal := written_literal(text, vocabulary):
        return [each for each in found if each.value == literal]

    def spellings(stated: Stated) -> list[str]:
        if not isinstance(value := stated.value, str):
            return [stated.text]
        return [value, f"<{value}>", vocabulary.value_text(value), local_name(value), vocabulary.label(value)]

    keys: list[Callable[[str], str]] = [str, one_line, lambda each: one_line(each).casefold()]
    options = ([each for each in found if key(text) in map(key, spellings(each))] for key in keys)
    return next(filter(None, options), [])


def listed(found: Sequence[Stated]) -> str:
    """Their values, for an error."""
    return first_of_many((quoted(each.text) + (each.language and f"@{each.language}") for each in found), 12)
