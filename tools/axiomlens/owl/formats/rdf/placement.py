"""Marking an outline with what goes, and with the place of each new description."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Set
from itertools import groupby
from typing import Any, TypeAlias

from axiomlens.owl import model as m
from axiomlens.owl.document import Document
from axiomlens.owl.formats.common import layout
from axiomlens.owl.formats.rdf.descriptions import NodeDescription, Pair, Value, pairs_within
from axiomlens.owl.formats.rdf.idioms import RdfIdioms
from axiomlens.owl.formats.rdf.ordering import FileOrder
from axiomlens.owl.formats.rdf.outline import Block, RdfOutline, SubjectSpan, TripleSpan, nodes_within
from axiomlens.owl.formats.rdf.terms import DECLARATIONS, TYPE, Triple, is_blank
from axiomlens.owl.model.canonical import iri_order
from axiomlens.runtime.iterables import group_by

_MOST_SORTED = 200  # Values of one predicate. Among more, a new one goes last.

# The descriptions to write beside each entity.
Additions: TypeAlias = dict[str | None, list[NodeDescription]]


def place(file: RdfOutline, document: Document, removed: Set[Triple], additions: Additions) -> None:
    new = [description for listed in additions.values() for description in listed]
    named = [subject for subject, _ in new if subject and not is_blank(subject)]
    file.load([*filter(None, additions), *named, *_described_within(file, removed)])
    described = {node.subject for node in file.live_nodes() if node.facts}
    unplaced = {
        home: _entity(listed[0]) for home, listed in additions.items() if home and home not in described
    }
    followed = layout.neighbours(document.statements, unplaced.values())
    neighbours: dict[str | None, str | None] = {home: followed[entity] for home, entity in unplaced.items()}
    file.load(filter(None, neighbours.values()))
    file.load_examples(
        value if name == TYPE and isinstance(value, str) else name for name, value in pairs_within(new)
    )
    idioms = RdfIdioms(file.triples(), file.content, new)
    order = FileOrder(file.all_nodes(), file.short_name)
    for fact in (fact for node in file.all_nodes() for fact in node.facts):
        fact.is_removed = fact.triple in removed
    live = ((block, node) for block in file.in_order() for top in block.nodes for node in top.live())
    nodes = group_by(live, lambda pair: pair[1].subject)
    stated = set(file.triples()) - removed
    for home, descriptions in sorted(additions.items(), key=lambda item: iri_order(item[0] or "")):
        blocks = []
        for subject, pairs in idioms.applied(descriptions):
            pairs = [p for p in pairs if not isinstance(p[1], str | m.Literal) or (subject, *p) not in stated]
            stated |= {(subject, p, v) for p, v in pairs if subject and isinstance(v, str | m.Literal)}
            hosts = [node for block, node in nodes.get(subject or "", ()) if file.can_extend(node, block)]
            if pairs := [pair for pair in order.sorted(pairs) if not _insert(pair, hosts, file, order)]:
                blocks.append(NodeDescription(subject, pairs))
        beside = nodes.get(neighbours.get(home) or home or "") if home else None
        if not file.spans:
            file.opening += blocks
        elif blocks:
            _block_to_follow(file, beside or [], blocks[0]).followers += blocks


def _described_within(file: RdfOutline, removed: Set[Triple]) -> set[str]:
    """The subjects of descriptions nested in text that goes: the file may say the same elsewhere."""
    facts = (fact for node in file.all_nodes() for fact in node.facts if fact.triple in removed)
    nested = nodes_within(node for fact in facts for node in fact.nodes)
    return {node.subject for node in nested if node.facts and not is_blank(node.subject)}


def _entity(description: NodeDescription) -> m.Entity:
    """The entity that a description declares. One that declares nothing is placed as a class is."""
    kinds = (DECLARATIONS.get(v) for p, v in description.pairs if p == TYPE and isinstance(v, str))
    return next(filter(None, kinds), m.Class)(description.subject or "")


def _insert(pair: Pair, hosts: list[SubjectSpan], file: RdfOutline, order: FileOrder) -> bool:
    """Put a new pair among the values of its predicate, or else where the file would have that predicate."""
    if same := [fact for node in hosts for fact in file.separate_facts(node) if fact.triple[1] == pair[0]]:
        _insert_value(pair, same, order.value_key(pair[0]))
        return True
    hosts = [node for node in hosts if not node.facts or any(not fact.is_removed for fact in node.facts)]
    if not hosts:
        return False
    host = max(hosts, key=lambda node: len(node.facts))
    kept = [fact for fact in file.separate_facts(host) if not fact.is_removed]
    lasts = [list(run)[-1] for _, run in groupby(kept, lambda fact: fact.triple[1])]
    place = order.place(pair[0], [fact.triple[1] for fact in lasts])
    (lasts[place - 1].followers if place else host.leaders).append(pair)
    return True


def _insert_value(pair: Pair, same: list[TripleSpan], key: Callable[[Value], Any] | None) -> None:
    """Put a value in place of a removed one, or after those most like it. Sorted values stay sorted."""
    value = pair[1]
    is_nested = not isinstance(value, str | m.Literal) or is_blank(value)
    kept = [fact for fact in same if not fact.is_removed]
    keys = [key(fact.value()) for fact in kept] if key and len(kept) <= _MOST_SORTED else []
    if key and keys and keys == sorted(keys):
        place = bisect_right(keys, key(value))
        bounds = [-1, *(number for number, fact in enumerate(same) if not fact.is_removed), len(same)]
        same = same[bounds[place] + 1 : bounds[place + 1]]  # The removed ones at that place.
        if not same:
            (kept[place - 1].followers if place else kept[0].leaders).append(pair)
            return
    best = max(reversed(same), key=lambda fact: (fact.is_removed, is_blank(fact.triple[2]) == is_nested))
    if best.is_removed:
        best.is_removed, best.replacement = False, value
    else:
        best.followers.append(pair)


def _block_to_follow(
    file: RdfOutline, beside: list[tuple[Block, SubjectSpan]], new: NodeDescription
) -> Block:
    """The entity's fullest block or the last of its owl:Axiom blocks after that; else the file's last."""
    if not beside:
        return file.blocks[len(file.spans) - 1]

    def merit(pair: tuple[Block, SubjectSpan]) -> tuple[bool, int, int]:
        block, node = pair
        return any(f.triple[1] == new.pairs[0][0] for f in node.facts), len(node.facts), block.start

    block, node = max(beside, key=merit)
    number = bisect_left(file.spans, (block.start, block.end))
    while (following := file.blocks.get(number + 1)) and not block.is_emptied():
        is_same = following.subject == node.subject and new.subject != node.subject
        if not (is_same or is_blank(following.subject)):
            break
        number += 1
    return file.blocks[number]
