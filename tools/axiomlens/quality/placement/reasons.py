"""Why a concept fits under a class, in words that an editor can check against the file."""

import re

import numpy as np

from axiomlens.quality.placement.context import PlacementContext
from axiomlens.ranking.top import largest


def reasons(context: PlacementContext, parent: int) -> list[str]:
    """Clauses, the strongest first. There is always one."""
    index, own, found = context.index, context.query.profile, []
    name = index.profiles[parent].label
    if opens_with(context, parent):
        found.append(f"its definition opens with '{name}'")
    elif re.search(_whole(name), own.definition or "", re.I):
        found.append(f"its definition mentions '{name}'")
    if place := re.search(_whole(name), own.label, re.I):
        found.append(f"its label {'ends in' if place.end() == len(own.label) else 'contains'} '{name}'")
    if children := nearest_children(context, parent):
        found.append(f"the children with the closest labels are {' and '.join(children)}")
    return found or [f"its label has cosine {context.query.name @ index.names[parent]:.2f} to '{name}'"]


def opens_with(context: PlacementContext, parent: int) -> bool:
    """Whether the concept's definition starts with that class's label, after any article."""
    name, definition = context.index.profiles[parent].label, context.query.profile.definition
    return bool(re.match(rf"(?:(?:an?|any|the) )?{_whole(name)}", definition or "", re.I))


def nearest_children(context: PlacementContext, parent: int, count: int = 2) -> list[str]:
    """The children whose labels are closest to the concept's, each with the cosine."""
    index, children = context.index, context.children(np.array([parent])).values
    cosines = index.names[children] @ context.query.name
    return [f"'{index.profiles[children[at]].label}' ({cosines[at]:.2f})" for at in largest(cosines, count)]


def _whole(name: str) -> str:
    return rf"(?<![\w-]){re.escape(name)}(?![\w-])"
