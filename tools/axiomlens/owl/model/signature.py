"""Walking the parts of a node."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec.structs import astuple

from axiomlens.owl.model import AnonymousIndividual, Entity, Node

N = TypeVar("N", bound=Node)

_BLANK = AnonymousIndividual("")


def walk(node: Node) -> Iterator[Node]:
    """`node` and every node inside it."""
    pending: list[Any] = [node]
    while pending:
        part = pending.pop()
        if isinstance(part, Node):
            yield part
            pending += astuple(part)
        elif isinstance(part, frozenset | tuple):
            pending += part


def signature(*nodes: Node) -> set[Entity]:
    """The entities in the nodes. The IRIs in an annotation and a literal's datatype are not entities."""
    found: set[Entity] = set()
    pending: list[Any] = list(nodes)
    for part in pending:  # `walk` without its generator: this runs for every axiom at load time.
        if isinstance(part, Entity):
            found.add(part)
        elif isinstance(part, Node):
            pending += astuple(part)
        elif isinstance(part, (frozenset, tuple)):
            pending += part
    return found


def rewrite(node: N, replace: Callable[[Node], Node | None]) -> N:
    """A copy of `node` in which each part that `replace` returns a node for is that node."""

    def visit(part: Any) -> Any:
        if isinstance(part, Node):
            new = replace(part)
            return type(part)(*map(visit, astuple(part))) if new is None else new
        return type(part)(map(visit, part)) if isinstance(part, frozenset | tuple) else part

    rewritten: N = visit(node)
    return rewritten


def without_node_ids(node: N) -> N:
    """A copy in which all anonymous individuals are alike, since a reader makes up their ids."""
    return rewrite(node, lambda part: _BLANK if type(part) is AnonymousIndividual else None)


def substituted(node: N, old: Node, new: Node) -> N:
    return rewrite(node, lambda part: new if part == old else None)
