"""Anonymous individuals that an RDF file writes without a label, such as a creator in `[ ]`.

Such a node is known only by its triples, so a change that touches one of them restates them all.
"""

import re
from itertools import count

from msgspec.structs import astuple

from axiomlens.edit.plan import ChangePlan
from axiomlens.edit.statements import Stated
from axiomlens.owl import model as m
from axiomlens.owl.formats.rdf.graph import MADE_LABEL
from axiomlens.owl.model.signature import rewrite, walk

# In each of these, the subject is the second field.
_DESCRIBING = m.AnnotationAssertion | m.ClassAssertion | m.ObjectPropertyAssertion | m.DataPropertyAssertion


def restate_unlabelled(plan: ChangePlan) -> None:
    """Each node that the plan touches gets a label, or goes with the last annotation that had it as a value."""
    touched = [each for each in [*plan.removed, *plan.added] if plan.scope.source(each.path).syntax.is_rdf]
    done: set[m.AnonymousIndividual] = set()
    for stated in touched:
        for node in _unlabelled(stated):
            if node not in done:
                done.update(_restate(plan, node, stated))


def _restate(plan: ChangePlan, node: m.AnonymousIndividual, touched: Stated) -> list[m.AnonymousIndividual]:
    """Returns the node and those that are linked to it, which are restated with it."""
    nodes, linked = [node], dict[Stated, None]()
    for each in nodes:
        for stated in plan.mentioning(each.id):
            if stated.path == touched.path or stated in plan.added:
                linked[stated] = None
                nodes += [other for other in _unlabelled(stated) if other not in nodes]
    uses = [each for each in linked if not _is_description(each)]
    labelled: dict[m.Node, m.Node] = {each: _labelled(plan, each) for each in nodes}
    for stated in linked:
        plan.remove(stated)
        if uses or touched.value != node:
            paths = [each.path for each in uses] if uses and stated not in uses else [stated.path]
            for path in dict.fromkeys(paths):
                plan.add(path, rewrite(stated.statement, labelled.get))
    return nodes


def _unlabelled(stated: Stated) -> list[m.AnonymousIndividual]:
    nodes = (each for each in walk(stated.statement) if isinstance(each, m.AnonymousIndividual))
    return [each for each in dict.fromkeys(nodes) if re.fullmatch(MADE_LABEL, each.id)]


def _is_description(stated: Stated) -> bool:
    """Whether a statement's subject is anonymous."""
    return isinstance(stated.axiom, _DESCRIBING) and isinstance(
        astuple(stated.axiom)[1], m.AnonymousIndividual
    )


def _labelled(plan: ChangePlan, node: m.AnonymousIndividual) -> m.AnonymousIndividual:
    labels = (f"n{node.id[1:].replace('-', 'x')}{attempt or ''}" for attempt in count())
    return m.AnonymousIndividual(next(each for each in labels if not plan.mentioning(each)))
