"""From the statements that a user lists to the exact ones that the file gains and loses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats.stored_form import as_held
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology, Source

_RDF = (Syntax.RDFXML, Syntax.TURTLE)


class Change(NamedTuple):
    """`remove` is in the root file and `add` is not."""

    add: Sequence[m.Statement]
    remove: Sequence[m.Statement]


def copies(source: Source, statements: Iterable[m.Statement]) -> dict[m.Axiom, list[m.Statement]]:
    """How a file states each of these axioms: bare, with annotations, or not at all."""
    wanted = set(map(m.bare, statements))
    found: dict[m.Axiom, list[m.Statement]] = defaultdict(list)
    for statement in source.document.statements if wanted else ():
        axiom = statement.axiom if type(statement) is m.Annotated else statement
        if axiom in wanted:
            found[axiom].append(statement)
    return found


def resolve(
    ontology: Ontology,
    add: Sequence[m.Statement],
    remove: Sequence[m.Statement],
    show: Callable[[m.Statement], str] = functional,
) -> tuple[Change, list[str]]:
    """The change, and notes on where it differs from what was asked. `show` words a statement for those."""
    notes: list[str] = []
    held_as = partial(as_held, document=ontology.root.document, syntax=ontology.root.syntax)
    stored = list(map(held_as, add))
    notes += [
        f"This syntax holds {show(asked)} as {' and '.join(map(show, held))}."
        for asked, held in zip(add, stored, strict=True)
        if held != [asked]
    ]
    add = list(dict.fromkeys(each for held in stored for each in held))
    forms = {statement: held_as(statement) for statement in remove}
    stated = copies(ontology.root, [*add, *remove, *(each for held in forms.values() for each in held)])

    doomed: dict[m.Statement, None] = {}
    for statement, held in forms.items():
        found = _matching(stated, statement) or [copy for each in held for copy in _matching(stated, each)]
        holder = next((s for s in ontology.sources[1:] if _matching(copies(s, [statement]), statement)), None)
        if not found:
            raise _not_removable(ontology, statement, holder, show)
        if holder:
            notes.append(f"The import {holder.path} also states {show(statement)}, so it will still hold.")
        doomed.update(dict.fromkeys(found))

    new = []
    for statement in add:
        if statement in doomed:
            del doomed[statement]
        elif any(copy not in doomed for copy in _matching(stated, statement)):
            notes.append(f"Already stated, so not added: {show(statement)}.")
        else:
            new.append(statement)
            # In RDF an annotated axiom is the plain one with a remark on it.
            if ontology.root.syntax in _RDF and m.bare(statement) in stated[m.bare(statement)]:
                doomed[m.bare(statement)] = None
    if ontology.root.syntax in _RDF:
        annotated = {each.axiom for each in new if isinstance(each, m.Annotated)}
        new = [each for each in new if each not in annotated]
    if not (new or doomed):
        reason = " ".join(notes) or "List axioms in `add` or `remove`, and none in both."
        raise AxiomlensError(f"This would change nothing. {reason}")
    return Change([*_missing_declarations(ontology, new), *new], list(doomed)), notes


def logical_effect(ontology: Ontology, change: Change) -> tuple[list[m.LogicalAxiom], list[m.LogicalAxiom]]:
    """The logical axioms that the imports closure gains and loses."""
    add, remove = (
        [a for a in dict.fromkeys(map(m.bare, each)) if isinstance(a, m.LogicalAxiom)] for each in change
    )
    surviving = {
        axiom
        for source in ontology.sources
        for axiom, found in copies(source, remove).items()
        if source is not ontology.root or not set(found) <= set(change.remove)
    }
    return [a for a in add if not ontology.holds(a)], [
        a for a in remove if a not in surviving and a not in add
    ]


def new_entities(ontology: Ontology, statements: Iterable[m.Statement]) -> list[m.Entity]:
    """Those that the imports closure has never heard of."""
    return [
        entity
        for entity in ordered({entity for statement in statements for entity in signature(statement)})
        if not is_builtin(entity.iri) and entity not in ontology.mentions
        if not (isinstance(entity, m.AnnotationProperty) and entity.iri in ontology.vocabulary.by_property)
    ]


def _missing_declarations(ontology: Ontology, add: Sequence[m.Statement]) -> list[m.Statement]:
    """OWL 2 DL wants each entity declared, and RDF can't tell a property's kind otherwise."""
    entities = new_entities(ontology, add)
    if ontology.root.syntax is Syntax.OBO:  # Its tags declare themselves.
        entities = [entity for entity in entities if not isinstance(entity, m.AnnotationProperty)]
    declared = set(map(m.bare, add))
    return [each for each in map(m.Declaration, entities) if each not in declared]


def _matching(stated: dict[m.Axiom, list[m.Statement]], statement: m.Statement) -> list[m.Statement]:
    """A bare axiom stands for all of its copies, and an annotated one for itself."""
    return [copy for copy in stated[m.bare(statement)] if statement in (copy, m.bare(copy))]


def _not_removable(
    ontology: Ontology, statement: m.Statement, holder: Source | None, show: Callable[[m.Statement], str]
) -> AxiomlensError:
    name, axiom = ontology.path.name, m.bare(statement)
    if holder:
        return AxiomlensError(
            f"{show(statement)} is stated in the import {holder.path}, not in {name}. "
            "To remove it, preview the change with that file as the ontology."
        )
    similar = copies(ontology.root, [axiom])[axiom]
    if isinstance(axiom, m.AnnotationAssertion) and not similar:
        others = ontology.vocabulary.by_property.get(axiom.property.iri, ())
        similar = [other for other in others if other.subject == axiom.subject]
    advice = (
        f"It has: {'; '.join(map(functional, similar[:3]))}."
        if similar
        else "describe_concept lists what is stated; if it is inferred, explain finds the axioms to remove."
    )
    return AxiomlensError(f"{name} does not state {show(statement)}, so it can't be removed. {advice}")
