"""Triples, indexed for reading OWL out of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.parsing import Unreadable
from axiomlens.owl.formats.rdf.terms import (
    FIRST,
    NIL,
    REST,
    TYPE,
    Term,
    Triple,
    is_blank,
    is_unlabelled,
    show,
)
from axiomlens.runtime.iterables import group_by

MADE_LABEL = r"b[0-9a-f]{12}(-\d+)?"

_MOST_CELLS = 500_000
_FEW = 50  # Triples about one node, which are searched one by one.


class TripleGraph:
    """Triples by subject (`about`) and by predicate (`using`), and subjects by type (`instances`)."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self.about: dict[str, list[Triple]] = defaultdict(list)
        self.using: dict[str, list[Triple]] = defaultdict(list)
        for triple in triples:
            self.about[triple[0]].append(triple)
            self.using[triple[1]].append(triple)
        self.about, self.using = dict(self.about), dict(self.using)
        self.cells_read = 0
        self._crowded: dict[Term, dict[str, list[Triple]]] = {}
        self.instances: dict[Term, dict[str, None]] = {}
        for subject, _, kind in self.using.get(TYPE, ()):
            self.instances.setdefault(kind, {})[subject] = None

    def values(self, subject: Term, predicate: str) -> list[Term]:
        triples = self.about.get(subject, ()) if isinstance(subject, str) else ()
        if len(triples) > _FEW:
            if subject not in self._crowded:
                self._crowded[subject] = group_by(triples, lambda triple: triple[1])
            triples = self._crowded[subject].get(predicate, ())
        found = [value for _, other, value in triples if other == predicate]
        return found if len(found) < 2 else list(dict.fromkeys(found))

    def value(self, subject: Term, predicate: str) -> Term:
        """The one value that the mapping requires."""
        found = self.values(subject, predicate)
        if len(found) != 1:
            node = "an unnamed node" if is_blank(subject) else show(subject)
            raise Unreadable(f"{node} needs one {show(predicate)} and has {len(found)}")
        return found[0]

    def has_type(self, subject: Term, kind: str) -> bool:
        return subject in self.instances.get(kind, ())

    def cells(self, head: Term) -> dict[Term, Term]:
        """Each cell of an RDF list, with its member."""
        cells: dict[Term, Term] = {}
        while head != NIL and (not cells or is_blank(head) or head in self.about):  # Or a misspelt rdf:nil.
            if head in cells:
                raise Unreadable("the list runs in a circle")
            cells[head] = self.value(head, FIRST)
            head = self.value(head, REST)
        self.cells_read += len(cells)
        if self.cells_read > max(_MOST_CELLS, 10 * len(self.about)):
            raise ParseError(
                f"its RDF lists share their tails, and unfold to more than {_MOST_CELLS:,} members"
            )
        return cells

    def anonymous(self, node: str) -> m.AnonymousIndividual:
        return m.AnonymousIndividual(self._made_labels[node] if is_unlabelled(node) else node[2:])

    @cached_property
    def _made_labels(self) -> dict[str, str]:
        """A label for each unlabelled node, made from its neighbours so that edits elsewhere keep it."""
        links: dict[str, list[str]] = defaultdict(list)
        for subject, triples in self.about.items():
            for _, predicate, value in triples:
                if is_blank(subject) and is_unlabelled(subject):
                    links[subject].append(f"{predicate} {_stable(value)}")
                if isinstance(value, str) and is_blank(value) and is_unlabelled(value):
                    links[value].append(f"{_stable(subject)} {predicate}")
        labels = {}
        seen: Counter[str] = Counter()
        for node, texts in links.items():
            digest = blake2b("\n".join(sorted(texts)).encode(), digest_size=6).hexdigest()
            labels[node] = f"b{digest}-{seen[digest]}" if seen[digest] else f"b{digest}"
            seen[digest] += 1
        return labels


def _stable(term: Term) -> str:
    if isinstance(term, m.Literal):
        return f"{term.lexical!r} {term.datatype} {term.language}"
    return "[]" if is_unlabelled(term) else term
