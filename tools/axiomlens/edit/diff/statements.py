"""The statements that one version has and the other lacks, file by file."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple, get_args

from axiomlens.edit.header import with_header
from axiomlens.edit.statements import differing
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import walk, without_node_ids
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.parsed import Source
from axiomlens.owl.project.ownership import own_sources
from axiomlens.runtime.iterables import multimap
from axiomlens.runtime.lazy import gc_paused

_ASSERTIONS = frozenset(get_args(m.Assertion))


class FileDifference(NamedTuple):
    """Two versions of one file. The header counts among the statements, which are in file order."""

    before: Source
    after: Source
    removed: list[m.Statement]
    added: list[m.Statement]


def differences(before: Ontology, after: Ontology) -> list[FileDifference]:
    """Of the root, and of each own module that both versions import, whether or not it has changed."""
    earlier = {
        key: source for source in before.sources[1:] for key in (source.document.iri, source.path) if key
    }
    pairs = {before.path: (before.root, after.root)}
    for source in own_sources(after)[1:]:
        if old := earlier.get(source.path) or earlier.get(source.document.iri or ""):
            pairs.setdefault(old.path, (old, source))
    return [difference(*pair) for pair in pairs.values()]


def difference(before: Source, after: Source) -> FileDifference:
    if before.document is after.document:
        return FileDifference(before, after, [], [])
    old, new = with_header(before.document), with_header(after.document)
    with gc_paused():
        removed, added = differing(old, new)
    if any(map(_anonymous, removed)) and any(map(_anonymous, added)):
        old_groups, new_groups = _groups(old), _groups(new)
        old_kept, new_kept = _matched(old_groups, new_groups), _matched(new_groups, old_groups)
        old_rest, new_rest = [s for s in old if s not in old_kept], [s for s in new if s not in new_kept]
        removed, added = differing(old_rest, new_rest)
    return FileDifference(before, after, removed, added)


def _anonymous(statement: m.Statement) -> list[m.AnonymousIndividual]:
    axiom = m.bare(statement)
    if type(statement) is m.AnnotationAssertion:  # The commonest kind is spared the walk.
        return [each for each in (statement.subject, statement.value) if type(each) is m.AnonymousIndividual]
    if type(axiom) not in _ASSERTIONS and type(axiom) is not m.AnnotationAssertion:
        return []
    return [node for node in walk(statement) if type(node) is m.AnonymousIndividual]


_Groups = dict[frozenset[tuple[m.Statement, int]], list[list[m.Statement]]]


def _groups(statements: Iterable[m.Statement]) -> _Groups:
    """The statements that share anonymous individuals, by their shape. A reader makes up those labels anew."""
    using = multimap((node, statement) for statement in statements for node in _anonymous(statement))
    groups: _Groups = defaultdict(list)
    while using:
        group = using.popitem()[1]
        for statement in group:
            group += (each for node in _anonymous(statement) for each in using.pop(node, ()))
        members = list(dict.fromkeys(group))
        groups[frozenset(Counter(map(without_node_ids, members)).items())].append(members)
    return groups


def _matched(groups: _Groups, others: _Groups) -> set[m.Statement]:
    kept = (group for shape, alike in groups.items() for group in alike[: len(others.get(shape, ()))])
    return {statement for group in kept for statement in group}
