"""Marking an outline with what goes, and with the place of each new description."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set

from axiomlens.owl import model as m
from axiomlens.owl.document import Document
from axiomlens.owl.formats.common import layout
from axiomlens.owl.formats.rdf.descriptions import Description, Pair
from axiomlens.owl.formats.rdf.kinds import BUILTIN_ANNOTATION_PROPERTIES
from axiomlens.owl.formats.rdf.outline import Block, RdfOutline, SubjectSpan, TripleSpan
from axiomlens.owl.formats.rdf.terms import DECLARATIONS, TYPE, Triple, is_blank
from axiomlens.owl.model.iris import is_builtin


def place(
    file: RdfOutline,
    document: Document,
    removed: Set[Triple],
    additions: Mapping[str | None, list[Description]],
) -> None:
    """`additions` holds the descriptions to write beside each entity."""
    named = [
        d.subject for listed in additions.values() for d in listed if d.subject and not is_blank(d.subject)
    ]
    file.load([*filter(None, additions), *named, *_described_within(file, removed)])
    described = {node.subject for node in file.live_nodes() if node.facts}
    unplaced = {
        home: _entity(listed[0]) for home, listed in additions.items() if home and home not in described
    }
    followed = layout.neighbours(document.statements, unplaced.values())
    neighbours: dict[str | None, str | None] = {home: followed[entity] for home, entity in unplaced.items()}
    file.load(filter(None, neighbours.values()))
    file.load_samples()
    for fact in _all_facts(file):
        fact.is_removed = fact.triple in removed
    nodes: dict[str, list[tuple[Block, SubjectSpan]]] = defaultdict(list)
    for block in file.in_order():
        for node in (node for top in block.nodes for node in top.live()):
            nodes[node.subject].append((block, node))
    stated = {triple for block in file.blocks.values() for triple in block.triples} - removed
    for home, descriptions in sorted(additions.items(), key=lambda item: item[0] or ""):
        new = []
        for subject, pairs in descriptions:
            pairs = [p for p in pairs if not isinstance(p[1], str | m.Literal) or (subject, *p) not in stated]
            stated |= {(subject, p, v) for p, v in pairs if subject and isinstance(v, str | m.Literal)}
            hosts = [node for block, node in nodes.get(subject or "", ()) if file.can_extend(node, block)]
            if pairs := [pair for pair in pairs if not _insert(pair, hosts, file)]:
                new.append(Description(subject, pairs))
        beside = nodes.get(neighbours.get(home) or home or "") if home else None
        if not file.spans:
            file.ending += new
        elif new:
            _block_to_follow(file, beside or [], new[0]).followers += new


def _facts_in(nodes: Iterable[SubjectSpan]) -> list[TripleSpan]:
    """At any depth."""
    facts = [fact for node in nodes for fact in node.facts]
    for fact in facts:
        facts += (inner for node in fact.nodes for inner in node.facts)
    return facts


def _all_facts(file: RdfOutline) -> list[TripleSpan]:
    return _facts_in(node for block in file.blocks.values() for node in block.nodes)


def _described_within(file: RdfOutline, removed: Set[Triple]) -> set[str]:
    """The subjects of descriptions nested in text that goes: the file may say the same elsewhere."""
    nested = _facts_in(node for fact in _all_facts(file) if fact.triple in removed for node in fact.nodes)
    return {fact.triple[0] for fact in nested if not is_blank(fact.triple[0])}


def _entity(description: Description) -> m.Entity:
    """What it declares. Anything else is placed as a class is."""
    kinds = (DECLARATIONS.get(v) for p, v in description.pairs if p == TYPE and isinstance(v, str))
    return next(filter(None, kinds), m.Class)(description.subject or "")


def _insert(pair: Pair, hosts: list[SubjectSpan], file: RdfOutline) -> bool:
    """Put a new value in place of a removed one, or after the facts that are most like it."""
    predicate, value = pair
    is_nested = not isinstance(value, str | m.Literal) or is_blank(value)
    same = [fact for node in hosts for fact in file.separate_facts(node) if fact.triple[1] == predicate]
    if same:
        best = max(reversed(same), key=lambda fact: (fact.is_removed, is_blank(fact.triple[2]) == is_nested))
        if best.is_removed:
            best.is_removed, best.replacement = False, value
        else:
            best.followers.append(pair)
        return True
    hosts = [node for node in hosts if not (node.facts and all(fact.is_removed for fact in node.facts))]
    if not hosts:
        return False
    host = max(hosts, key=lambda node: len(node.facts))
    kept = [fact for fact in file.separate_facts(host) if not fact.is_removed]
    earlier = [fact for fact in kept if _is_logical(fact.triple[1])] if _is_logical(predicate) else kept
    (earlier[-1].followers if earlier else host.leaders).append(pair)
    return True


def _is_logical(predicate: str) -> bool:
    return is_builtin(predicate) and predicate not in BUILTIN_ANNOTATION_PROPERTIES


def _block_to_follow(file: RdfOutline, beside: list[tuple[Block, SubjectSpan]], new: Description) -> Block:
    """The entity's fullest block or the last of its owl:Axiom blocks after that; else the file's last."""
    if not beside:
        return file.blocks[len(file.spans) - 1]

    def merit(pair: tuple[Block, SubjectSpan]) -> tuple[bool, int, int]:
        block, node = pair
        return any(f.triple[1] == new.pairs[0][0] for f in node.facts), len(node.facts), block.start

    block, node = max(beside, key=merit)
    number = file.spans.index((block.start, block.end))
    while (following := file.blocks.get(number + 1)) and not block.is_emptied():
        is_same = following.subject == node.subject and new.subject != node.subject
        if not (is_same or is_blank(following.subject)):
            break
        number += 1
    return file.blocks[number]
