"""Leaving out of a classification the classes that can be neither unsatisfiable nor equivalent to another.

Where no axiom denies anything, as in SNOMED CT, every class can have instances, so only equivalences are sought.
Equivalent classes have the same bottom module. A class without a definition enters that module only through a
general axiom, or through a chain of classes that each name the next in their own axioms. So two classes can be
equivalent only if such chains lead from both to the same classes without a definition.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from itertools import chain
from typing import TypeAlias, cast

from axiomlens.logic.simplified import PROPERTY_HIERARCHY
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.iterables import reach

# Only this many of the classes reached are compared, the most specific. All would take quadratic time.
_COMPARED = 24

# The classes that each class's own axioms name. Those that general axioms name are under None.
_Named: TypeAlias = Mapping[m.Class | None, Sequence[m.Class]]


def worth_classifying(ontology: Ontology) -> tuple[list[m.Class], list[m.LogicalAxiom]]:
    """The classes, and the axioms that they need."""
    axioms = ontology.logical_axioms
    if any(map(ontology.mentions.get, m.BOTTOMS)) or not all(map(_only_affirms, axioms)):
        return ontology.classes, axioms
    parts = list(map(_subject_and_rest, axioms))
    counts = Counter(subject for subject, _ in parts)
    named: dict[m.Class | None, list[m.Class]] = defaultdict(list, {None: [m.THING]})
    defined = set()
    for axiom, (subject, rest) in zip(axioms, parts, strict=True):
        named[subject] += [each for each in signature(rest) if type(each) is m.Class]
        if subject and type(axiom) is m.EquivalentClasses:
            defined.add(subject)
            if counts[subject] > 1:  # Whatever meets the definition gets the other axioms too.
                named[None].append(subject)
    reached = _reached(ontology.classes, named, defined)
    sharing = Counter(reached.values())
    doubtful = (
        cls for cls in (*named, *ontology.classes) if not (own := reached.get(cls)) or sharing[own] > 1
    )
    needed = reach(doubtful, named.__getitem__)
    kept = [axiom for axiom, (subject, _) in zip(axioms, parts, strict=True) if subject in needed]
    return [cls for cls in ontology.classes if cls in needed], kept


def _subject_and_rest(axiom: m.LogicalAxiom) -> tuple[m.Class | None, m.Node]:
    """The class that the axiom places or defines, and what it says of it. A general axiom has no such class."""
    if type(axiom) is m.SubClassOf and type(axiom.sub) is m.Class:
        return axiom.sub, axiom.sup
    if type(axiom) is m.EquivalentClasses and len(axiom.operands) == 2:
        one, other = axiom.operands
        if (type(one) is m.Class) != (type(other) is m.Class):
            return (one, other) if type(one) is m.Class else (cast(m.Class, other), one)
    return None, axiom


def _reached(
    classes: Sequence[m.Class], named: _Named, defined: Set[m.Class]
) -> dict[m.Class | None, tuple[int, ...]]:
    """For each class, the numbers of the classes without a definition that it leads to, itself included.

    A class that a loop or a general axiom leads to gets no number and no entry.
    """
    users = Counter(chain.from_iterable(named.values()))
    bottom_up = [cls for cls in classes if cls not in users]
    for cls in bottom_up:
        for other in named[cls]:
            users[other] -= 1
            if not users[other]:
                bottom_up.append(other)
    reached: dict[m.Class | None, tuple[int, ...]] = {}
    for number, cls in enumerate(reversed(bottom_up)):
        found = set() if cls in defined else {number}
        for other in named[cls]:
            found.update(reached.get(other, ()))
        reached[cls] = tuple(sorted(found)[-_COMPARED:])
    return reached


def _only_affirms(node: m.Node) -> bool:
    if type(node) is m.Class:
        return True
    if type(node) is m.ObjectSomeValuesFrom:
        return _only_affirms(node.filler)
    if type(node) is m.ObjectIntersectionOf or type(node) is m.EquivalentClasses:
        return all(map(_only_affirms, node.operands))
    match node:
        case m.SubClassOf(sub, sup):
            return _only_affirms(sub) and _only_affirms(sup)
        case m.ObjectPropertyDomain(_, cls) | m.ObjectPropertyRange(_, cls):
            return _only_affirms(cls)
        case m.DataHasValue():  # Only a range or a limit could clash with it.
            return True
    return isinstance(node, PROPERTY_HIERARCHY | m.SubDataPropertyOf | m.ReflexiveObjectProperty)
