"""Faults in the shape of the hierarchy: loops, needless links, and links to obsolete classes."""

from collections import defaultdict
from collections.abc import Iterator

from axiomlens.logic.classification import classify
from axiomlens.logic.entailment import explain
from axiomlens.logic.justifications import justify
from axiomlens.logic.modules import close_by, has_assertions
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.vocabulary import ALTERNATIVE_ID
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.project.ownership import imported_axioms, own_classes, parent_axioms
from axiomlens.quality.problem import Problem, quoted

_MOST_EXPLAINED, _MOST_BEYOND_EL = 30, 3
_MOST_USERS = 3  # Of one obsolete class. More are one problem, of that class.


@indexed()
def loops(ontology: Ontology) -> list[list[m.Class]]:
    """The sets of classes that are each stated to be below all the others."""
    hierarchy = ontology.hierarchy
    # Take away the classes that have no children left. What stays is on a loop, or above one.
    left = {parent: len(children) for parent, children in hierarchy.families.items()}
    gone = [cls for cls in ontology.classes if cls not in left]
    for cls in gone:
        for parent in hierarchy.parents(cls):
            left[parent] -= 1
            if not left[parent]:
                gone.append(parent)
    inner = [(cls, parent) for cls, count in left.items() if count for parent in hierarchy.parents(cls)]
    if not inner:
        return []
    import networkx

    return sorted(
        (
            ordered(loop)
            for loop in networkx.strongly_connected_components(networkx.DiGraph(inner))
            if len(loop) > 1
        ),
        key=lambda loop: loop[0].iri,
    )


def loop_axioms(ontology: Ontology, loop: list[m.Class]) -> list[m.LogicalAxiom]:
    members = set(loop)
    about = dict.fromkeys(axiom for cls in loop for axiom in ontology.mentions[cls])
    return [axiom for axiom in about if any(members.issuperset(link) for link in told_superclasses(axiom))]


def cycles(ontology: Ontology) -> Iterator[Problem]:
    looped = {cls for loop in loops(ontology) for cls in loop}
    for loop in loops(ontology):
        evidence = f"{quoted(ontology, loop)} are below each other in a circle, which makes them one class."
        yield Problem("cycle", 0.9, loop[0], evidence, loop_axioms(ontology, loop), loop[1:])
    if ontology.is_thesaurus or (classification := classify(ontology)).consistent is False:
        return
    explained = 0
    for equivalents in classification.equivalences:
        named = [cls for cls in ordered(equivalents) if not is_builtin(cls.iri)]
        own = [cls for cls in named if cls in own_classes(ontology)]
        if not own or looped.intersection(named):
            continue
        stated = stated_equivalents(ontology, own[0])
        if others := [cls for cls in named if cls not in stated]:
            both = m.EquivalentClasses(frozenset((own[0], others[0])))
            explained += 1
            found = justify(ontology, both, 1, among=close_by) if explained <= _MOST_EXPLAINED else []
            if not found and explained <= _MOST_EXPLAINED and has_assertions(ontology):
                found = justify(ontology, both, 1)
            if not found and explained <= _MOST_BEYOND_EL:
                found = explain(ontology, both, 1, seconds=2).justifications
            evidence = (
                f"{quoted(ontology, [own[0], *others])} are equivalent by inference, which no axiom says."
            )
            yield Problem("cycle", 0.85, own[0], evidence, found[0] if found else [], others)


def stated_equivalents(ontology: Ontology, cls: m.Class) -> list[m.Class]:
    found = [cls]
    for each in found:
        for axiom in ontology.mentions[each]:
            if type(axiom) is m.EquivalentClasses and each in axiom.operands:
                found += [other for other in axiom.operands if type(other) is m.Class and other not in found]
    return found


def implied_links(ontology: Ontology, cls: m.Class) -> Iterator[tuple[m.SubClassOf, m.Class]]:
    """Each stated parent that is also an ancestor of another, with that other parent."""
    hierarchy = ontology.hierarchy
    parents = hierarchy.parents(cls)
    if len(parents) < 2:
        return
    above = {parent: set(hierarchy.ancestors(parent)) for parent in parents}
    for parent in parents:
        axiom = m.SubClassOf(cls, parent)
        closer = (p for p in parents if parent in above[p] and cls not in above[p] and p not in above[parent])
        if (through := next(closer, None)) and parent_axioms(ontology, cls, parent) == [axiom]:
            yield axiom, through


def redundant_parents(ontology: Ontology) -> Iterator[Problem]:
    for cls in own_classes(ontology):
        for axiom, through in implied_links(ontology, cls):
            assert isinstance(axiom.sup, m.Class)
            evidence = (
                f"Its parent {quoted(ontology, [through])} is already below {quoted(ontology, [axiom.sup])}."
            )
            yield Problem("redundant", 0.35, cls, evidence, [axiom], [axiom.sup])


def obsolete_in(ontology: Ontology, axiom: m.LogicalAxiom) -> list[m.Entity]:
    return ordered(each for each in signature(axiom) if each.iri in ontology.vocabulary.obsolete)


def id_claims(ontology: Ontology, cls: m.Class) -> list[m.AnnotationAssertion]:
    """Where another term lists a named class's id as an alternative id, which in OBO retires the class."""
    vocabulary = ontology.vocabulary
    if cls.iri not in vocabulary.labels or vocabulary.label(cls.iri).lower().startswith("obsolete"):
        return []
    return _alternative_ids(ontology).get(cls.iri, [])


@indexed()
def _alternative_ids(ontology: Ontology) -> dict[str | None, list[m.AnnotationAssertion]]:
    found = defaultdict(list)
    for each in ontology.vocabulary.by_property.get(ALTERNATIVE_ID, ()):
        if isinstance(each.value, m.Literal):
            found[ontology.vocabulary.expand_curie(each.value.lexical)].append(each)
    return dict(found)


def obsolete_uses(ontology: Ontology) -> Iterator[Problem]:
    vocabulary = ontology.vocabulary
    for old in ontology.classes:
        claims = id_claims(ontology, old)
        if not claims and old.iri not in vocabulary.obsolete:
            continue
        uses: dict[m.Class, list[m.LogicalAxiom]] = defaultdict(list)
        for axiom in (each for each in ontology.mentions[old] if each not in imported_axioms(ontology)):
            subject = home(axiom)
            uses[subject if isinstance(subject, m.Class) else old].append(axiom)
        own = uses.pop(old, [])
        users = [cls for cls in uses if cls.iri not in vocabulary.obsolete]
        evidence = f"{quoted(ontology, [old])} is obsolete but still in use. {_advice(ontology, old)}"
        if claims and (own or users):
            claimant = quoted(ontology, [m.Class(str(claims[0].subject))])
            evidence = (
                f"It is in use, yet {claimant} lists its id as an alternative id, which marks it obsolete."
            )
            yield Problem("obsolete_use", 0.84, old, evidence, claims, users)
        elif len(users) > _MOST_USERS:
            evidence += f" {len(users)} classes use it."
            yield Problem("obsolete_use", 0.84, old, evidence, [a for cls in users for a in uses[cls]], users)
        elif users:
            yield from (Problem("obsolete_use", 0.82, cls, evidence, uses[cls], [old]) for cls in users)
        elif live := [each for each in own if _reaches_live(ontology, each)]:
            yield Problem("obsolete_use", 0.4, old, evidence, live)


def _advice(ontology: Ontology, old: m.Class) -> str:
    if new := ontology.vocabulary.replacements(old.iri):
        return f"It is replaced by {quoted(ontology, map(m.Class, new))}."
    if options := ontology.vocabulary.considered.get(old.iri):
        return f"It says to consider {quoted(ontology, map(m.Class, options))}."
    return "It names no replacement."


def _reaches_live(ontology: Ontology, axiom: m.LogicalAxiom) -> bool:
    """Filing an obsolete class under a class such as "Obsolete Class" is a convention, and no use of it."""
    vocabulary = ontology.vocabulary
    return any(
        each.iri not in vocabulary.obsolete
        and not is_builtin(each.iri)
        and not any(
            word in vocabulary.label(each.iri).lower() for word in ("obsolete", "deprecated", "retired")
        )
        for each in signature(axiom)
    )
