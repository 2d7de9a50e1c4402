"""What a concept can demand of the element that it labels, beyond implying other concepts."""

from typing import NamedTuple, TypeAlias

from axiomlens.owl import model as m

Concept: TypeAlias = int
Role: TypeAlias = int  # An object or data property. Its inverse is `role ^ 1`.

TOP, BOTTOM = 0, 1


class Only(NamedTuple):
    role: Role
    filler: Concept


class AtLeast(NamedTuple):
    number: int
    role: Role
    filler: Concept


class AtMost(NamedTuple):
    number: int
    role: Role
    counted: Concept


class Either(NamedTuple):
    options: list[Concept]


class Nominal(NamedTuple):
    individual: m.Individual


class LinkTo(NamedTuple):
    role: Role
    individual: m.Individual | None  # None for the node itself.


class OnlyValues(NamedTuple):
    role: Role
    values: m.DataRange


class AtLeastValues(NamedTuple):
    number: int
    role: Role
    values: m.DataRange


class AtMostValues(NamedTuple):
    number: int
    role: Role
    values: m.DataRange


class HasLiteral(NamedTuple):
    role: Role
    literal: m.Literal


Demand: TypeAlias = (
    Only
    | AtLeast
    | AtMost
    | Either
    | Nominal
    | LinkTo
    | OnlyValues
    | AtLeastValues
    | AtMostValues
    | HasLiteral
)
