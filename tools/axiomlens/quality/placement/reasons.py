"""Why a concept fits under a class, in words that an editor can check."""

import numpy as np

from axiomlens.quality.placement.class_index import OPENING
from axiomlens.quality.placement.context import Context


def reasons(context: Context, parent: int) -> list[str]:
    """Clauses, the strongest first. There is always one."""
    index, found = context.index, []
    name = index.profiles[parent].label
    in_definition = [each.start for each in context.in_definition if each.row == parent]
    in_label = [each.end for each in context.in_label if each.row == parent]
    if in_definition:
        found.append(f"its definition {'opens with' if in_definition[0] < OPENING else 'mentions'} '{name}'")
    if in_label:
        found.append(f"its label {'ends in' if len(context.wording.label) in in_label else 'holds'} '{name}'")
    elif parent in context.generalized:
        found.append(f"'{name}' is its label with a broader concept put in")
    if siblings := nearest_children(context, parent):
        found.append(f"the children most like it are {' and '.join(siblings)}")
    return found or [f"its name has cosine {context.query.name @ index.names[parent]:.2f} to '{name}'"]


def nearest_children(context: Context, parent: int, count: int = 2) -> list[str]:
    """Each with the cosine of the two labels."""
    index = context.index
    children = index.children.row(parent)
    children = children[context.visible[children]]
    nearest = children[np.argsort(-context.similarities[-1, children], kind="stable")[:count]]
    return [
        f"'{index.profiles[each].label}' ({context.query.name @ index.names[each]:.2f})" for each in nearest
    ]
