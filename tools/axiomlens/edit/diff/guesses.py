"""The edits that may explain some differing statements. Each guess lists its wordings, the plainest first."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from pydantic import ValidationError

from axiomlens.edit.annotation_properties import HAS_SYNONYM_TYPE
from axiomlens.edit.diff.remaining import Effect, Remaining
from axiomlens.edit.header import IMPORTS, THIS_ONTOLOGY
from axiomlens.edit.schema import KINDS, MAX_TEXT, MAX_XREFS, Action, Edit
from axiomlens.edit.statements import Stated
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import curie, local_name
from axiomlens.owl.names.conventions import conventions
from axiomlens.owl.names.roles import Role
from axiomlens.owl.ontology import Ontology

_KINDS = {kind: name for name, kind in KINDS.items()}
_PROPERTY_NAMES = {Role.COMMENT: "comment", Role.XREF: "xref", Role.SUBSET: "subset"}
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_ALIKE = 60  # Of 100. Below this, two texts are different ones, and not one that was reworded.
_MOST_COMPARED = 10_000  # Pairs of texts of one concept.


class Guess(NamedTuple):
    wordings: Iterator[Edit]
    explains: Effect


def parent_link(axiom: m.Axiom) -> tuple[m.Entity, m.Entity] | None:
    """The child and the parent, if the axiom says no more than that."""
    match axiom:
        case m.ClassAssertion(m.Entity() as parent, m.Entity() as child):
            return child, parent
    if isinstance(axiom, m.Inclusion) and isinstance(axiom.sub, m.Entity) and isinstance(axiom.sup, m.Entity):
        return axiom.sub, axiom.sup
    return None


def edit(action: Action, **fields: Any) -> Edit:
    return Edit(action=action, **fields)


def _with_options(action: Action, needed: dict[str, Any], **optional: Any) -> Iterator[Edit]:
    """The edit with each choice of the optional fields that have a value, the fewest first."""
    given = [name for name, value in optional.items() if value is not None]
    for count in range(len(given) + 1):
        for names in combinations(given, count):
            with suppress(ValidationError):  # The action can't say this.
                yield edit(action, **needed | {name: optional[name] for name in names})


class Guesser:
    def __init__(self, before: Ontology, after: Ontology, remaining: Remaining) -> None:
        self._before, self._after, self._remaining = before, after, remaining

    def id(self, iri: str) -> str:
        """A CURIE if the earlier version, to which the edits apply, reads it as this IRI."""
        vocabulary = self._before.vocabulary
        short = curie(iri, vocabulary.prefixes)
        return short if short and len(short.split()) == 1 and vocabulary.expand_curie(short) == iri else iri

    def raw(self, action: Action, statements: Sequence[Stated]) -> Edit:
        lines = (functional(each.statement, self._abbreviated) for each in statements)
        return Edit.model_construct(action=action, text="\n".join(lines))

    def _abbreviated(self, iri: str) -> str:
        splits = self._before.vocabulary.prefixes.splits(iri)
        plain = (f"{name}:{rest}" for name, rest in splits if _PLAIN_NAME.fullmatch(rest))
        return next(plain, f"<{iri}>")

    def creations(self, entity: m.Entity) -> Iterator[Edit]:
        """With each of its first parents, and with or without its definition."""
        stated = self._remaining.to_add.about(entity.iri)
        label = next(iter(self._texts(stated, "rename")), None)
        links = filter(None, (parent_link(each.axiom) for each in stated))
        parents = [parent for child, parent in links if child == entity]
        fields: dict[str, Any] = {"id": self.id(entity.iri), "stamps": False}
        fields["concept"] = label.text if label else local_name(entity.iri)
        language = label.language if label else ""
        definitions = self._texts(stated, "define")[:1]
        defined = [{"text": each.text, "xrefs": self._xrefs(each) or None} for each in definitions]
        kind = _KINDS.get(type(entity))
        for parent in [*parents[:2], None] if kind else ():
            is_implied = type(parent) is type(entity) or (parent is None and kind == "class")
            place = {"target": parent and self.id(parent.iri), "kind": None if is_implied else kind}
            for definition in [*defined, {}]:
                yield from _with_options("create", fields | place | definition, language=language or None)

    def _texts(self, statements: Sequence[Stated], action: Action) -> list[Stated]:
        """The labels or the definitions among some statements, those in the user's language first."""
        texts = {each: each.value for each in statements if type(each.value) is m.Literal}
        found = [each for each in texts if self._is_editable(each) and self._action(each) == action]
        return sorted(found, key=lambda each: self._after.vocabulary.is_foreign(texts[each]))

    def replacements(self, iri: str) -> Iterator[Guess]:
        """Edits that put one statement in the place of another."""
        removed, added = self._remaining.to_remove.about(iri), self._remaining.to_add.about(iri)
        groups: dict[Hashable, tuple[list[Stated], list[Stated]]] = defaultdict(lambda: ([], []))
        for side, statements in enumerate((removed, added) if removed and added else ()):
            for stated in statements:
                groups[self._group(stated)][side].append(stated)
        groups.pop(None, None)
        for old, new in (pair for olds, news in groups.values() for pair in self._pairs(olds, news)):
            yield Guess(self._wordings(iri, old, new), Effect([new], [old]))

    def single_changes(self, iri: str) -> Iterator[Guess]:
        """Edits that add or remove one statement."""
        for old in filter(self._group, self._remaining.to_remove.about(iri)):
            yield Guess(self._wordings(iri, old, None), Effect(removed=[old]))
        for new in filter(self._group, self._remaining.to_add.about(iri)):
            yield Guess(self._wordings(iri, None, new), Effect(added=[new]))

    def _group(self, stated: Stated) -> Hashable:
        """Statements can replace each other within a group. None if no action but `add` and `remove` fits."""
        if not stated.prop:
            return (stated.path, type(stated.axiom)) if parent_link(stated.axiom) else None
        if not self._is_editable(stated):
            return None
        return stated.path, "synonym" if self._action(stated) == "synonym" else stated.prop, stated.language

    @staticmethod
    def _is_editable(stated: Stated) -> bool:
        return (
            bool(stated.text.strip())
            and len(stated.text) <= MAX_TEXT
            and len(stated.annotations) <= MAX_XREFS
        )

    def _action(self, stated: Stated) -> Action:
        prop, vocabulary = stated.prop, self._after.vocabulary
        if stated.subject == THIS_ONTOLOGY:
            return "import" if prop == IMPORTS.iri else "annotate"
        if prop in vocabulary.properties.labels:
            return "rename"
        if self._scope(prop):
            return "synonym"
        return "define" if prop in vocabulary.defining_properties(stated.subject) else "annotate"

    def _scope(self, prop: str) -> str | None:
        scopes = (each.vocabulary.properties.synonyms.get(prop) for each in (self._after, self._before))
        return next(filter(None, scopes), None)

    def _pairs(self, olds: list[Stated], news: list[Stated]) -> Iterator[tuple[Stated, Stated]]:
        """A parent, a label or another lone value is simply replaced. Other texts pair up by likeness.

        Two synonyms with the same references or type count as alike, however they are worded.
        """
        from rapidfuzz.fuzz import ratio

        if not (olds and news):
            return
        if not olds[0].prop:
            yield from zip(olds, news, strict=False)
            return
        role = self._after.vocabulary.properties.role(olds[0].prop)
        is_synonym = self._action(olds[0]) == "synonym"
        is_list = is_synonym or role in (Role.XREF, Role.SUBSET)
        least = 0 if len(olds) == len(news) == 1 and not is_list else _ALIKE
        olds = olds[: _MOST_COMPARED // len(news)]
        scored = [(ratio(o.text, n.text), o, n) for o in olds for n in news]
        paired = set[Stated]()
        for score, old, new in sorted(scored, key=lambda each: -each[0]):
            is_cited_alike = is_synonym and old.annotations and old.annotations == new.annotations
            if (score >= least or is_cited_alike) and paired.isdisjoint((old, new)):
                paired.update((old, new))
                yield old, new

    def _wordings(self, iri: str, old: Stated | None, new: Stated | None) -> Iterator[Edit]:
        stated = new or old
        assert stated is not None
        prop, concept = stated.prop, None if iri == THIS_ONTOLOGY else self.id(iri)
        if not prop:
            old_link, new_link = (each and parent_link(each.axiom) for each in (old, new))
            if new_link:
                replaced = old_link and self.id(old_link[1].iri)
                yield edit("move", concept=concept, target=self.id(new_link[1].iri), old=replaced)
            return
        action, text, old_text = self._action(stated), new and self._value(new), old and self._value(old)
        if action == "import":
            yield edit(action, text=new and new.text, old=old and old.text)
            return
        xrefs = new and self._xrefs(new)
        if xrefs == (self._xrefs(old) if old else []):
            xrefs = None
        language = stated.language or None
        fields = {"concept": concept, "text": text, "old": old_text, "xrefs": xrefs}
        if action == "rename" and new and xrefs is None:
            yield from _with_options(action, fields | {"old": None}, language=language, old=old_text)
        elif action == "define":
            plain = fields | {"old": None, "text": None if text == old_text else text} if new else fields
            yield from _with_options(action, plain, language=language, old=new and old_text)
        elif action == "synonym":
            scope = self._scope(prop)
            is_kept = not new or (old and scope == self._scope(old.prop))
            types = [each.value for each in stated.annotations if each.property == HAS_SYNONYM_TYPE]
            kind = self.id(types[0]) if new and types and isinstance(types[0], str) else None
            for given in dict.fromkeys([None if is_kept else scope, scope]):
                yield from _with_options(action, fields | {"scope": given, "type": kind}, language=language)
        role = self._after.vocabulary.properties.role(prop)
        for name in filter(None, (role and _PROPERTY_NAMES.get(role), self.id(prop))):
            yield from _with_options("annotate", fields | {"property": name}, language=language)
        exact = {name: self._exact(each) for name, each in (("text", new), ("old", old)) if each}
        yield from _with_options("annotate", fields | exact | {"property": self.id(prop)})

    def _exact(self, stated: Stated) -> str:
        """The value in a form that no convention changes."""
        value = stated.value
        if type(value) is not m.Literal:
            return f"<{value}>"
        return functional(value, self._abbreviated) + "^^xsd:string" * (value.datatype == m.XSD_STRING)

    def _value(self, stated: Stated) -> str:
        is_named = isinstance(stated.value, str) and stated.subject != THIS_ONTOLOGY
        return self.id(stated.text) if is_named else stated.text

    def _xrefs(self, stated: Stated) -> list[str]:
        return conventions(self._after).references_of(stated.statement) if stated.annotations else []
