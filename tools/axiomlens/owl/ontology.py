"""A snapshot of an ontology with its imports closure. It never changes: an edit makes a new one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import NamedTuple, TypeVar, get_args

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.canonical import axiom_id
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.files import Watch, digest
from axiomlens.owl.hierarchy import Hierarchy
from axiomlens.owl.iris import STANDARD_PREFIXES, is_builtin
from axiomlens.owl.signature import signature
from axiomlens.owl.vocabulary import Vocabulary
from axiomlens.runtime.lazy import Memo, gc_paused, lazy
from axiomlens.runtime.memory import collect_soon

T = TypeVar("T")

LOGICAL_TYPES = frozenset(get_args(m.LogicalAxiom))


class Source(NamedTuple):
    path: Path
    syntax: Syntax
    digest: str  # Of the unpacked bytes.
    document: Document


class _Parts(NamedTuple):
    logical: dict[m.LogicalAxiom, None]
    declared: dict[m.Entity, None]
    by_property: dict[str, list[m.AnnotationAssertion]]


class Ontology:
    """Indexes are built on first use. Every list is in file order, the root file first."""

    def __init__(
        self, sources: Sequence[Source], missing_imports: Iterable[str] = (), watches: Iterable[Watch] = ()
    ) -> None:
        self.sources = tuple(sources)
        self.root = self.sources[0]
        self.path = self.root.path
        self.missing_imports = tuple(missing_imports)
        self.watches = tuple(watches)
        self.memo = Memo()

    @classmethod
    def of(cls, statements: Iterable[m.Statement], prefixes: dict[str, str] | None = None) -> "Ontology":
        """An ontology that has no file."""
        document = Document(list(dict.fromkeys(statements)), prefixes=prefixes or {})
        return cls([Source(Path("ontology"), Syntax.FUNCTIONAL, "", document)])

    def changed(self, add: Iterable[m.Statement] = (), remove: Iterable[m.Statement] = ()) -> "Ontology":
        """A what-if copy. A bare axiom in `remove` takes its annotated copies along, in imports too."""
        collect_soon()
        gone = set(remove)
        sources = []
        for source in self.sources:
            kept = [s for s in source.document.statements if s not in gone and m.bare(s) not in gone]
            if source is self.root:
                kept = list(dict.fromkeys([*kept, *add]))
            sources.append(source._replace(digest="", document=replace(source.document, statements=kept)))
        return Ontology(sources, self.missing_imports)

    def is_stale(self) -> bool:
        return any(watch.changed() for watch in self.watches)

    def statements(self) -> Iterator[m.Statement]:
        for source in self.sources:
            yield from source.document.statements

    @lazy
    def fingerprint(self) -> str:
        """Names the content of the whole closure."""
        parts = (s.digest or "".join(map(axiom_id, s.document.statements)) for s in self.sources)
        return digest(" ".join(parts).encode())

    @lazy
    def prefixes(self) -> dict[str, str]:
        merged: dict[str, str] = dict(STANDARD_PREFIXES)
        for source in reversed(self.sources):
            merged.update(source.document.prefixes)
        return merged

    @property
    def is_thesaurus(self) -> bool:
        return self.root.document.thesaurus

    def refuse_thesaurus(self, operation: str) -> None:
        if self.is_thesaurus:
            raise AxiomlensError(
                f"{self.path.name} is a SKOS thesaurus, and {operation} needs OWL axioms. "
                "Search, coverage and family scores work on it."
            )

    @lazy
    def _parts(self) -> _Parts:
        logical: dict[m.LogicalAxiom, None] = {}
        declared: dict[m.Entity, None] = {}
        by_property: dict[str, list[m.AnnotationAssertion]] = defaultdict(list)
        for source in self.sources:
            for statement in source.document.statements:
                axiom = statement.axiom if type(statement) is m.Annotated else statement
                if type(axiom) is m.AnnotationAssertion:
                    by_property[axiom.property.iri].append(axiom)
                elif type(axiom) is m.Declaration:
                    declared[axiom.entity] = None
                elif type(axiom) in LOGICAL_TYPES:
                    logical[axiom] = None  # type: ignore[index]
        return _Parts(logical, declared, dict(by_property))

    @lazy
    def logical_axioms(self) -> list[m.LogicalAxiom]:
        """Each once, without annotations."""
        return list(self._parts.logical)

    def holds(self, axiom: m.Axiom) -> bool:
        """Whether the closure states this logical axiom."""
        return axiom in self._parts.logical

    @property
    def declared(self) -> Iterable[m.Entity]:
        return self._parts.declared.keys()

    @lazy
    def mentions(self) -> dict[m.Entity, list[m.LogicalAxiom]]:
        """The logical axioms that each entity occurs in. Its keys are the whole signature."""
        index: dict[m.Entity, list[m.LogicalAxiom]] = defaultdict(list)
        with gc_paused():
            index.update((entity, []) for entity in self.declared)
            declared = len(index)
            for axiom in self.logical_axioms:
                for entity in signature(axiom):
                    index[entity].append(axiom)
            entries = list(index.items())
        return dict(entries[:declared] + sorted(entries[declared:], key=lambda entry: repr(entry[0])))

    @lazy
    def classes(self) -> list[m.Class]:
        """Named classes, obsolete ones included, without owl:Thing and owl:Nothing."""
        return [e for e in self.mentions if type(e) is m.Class and not is_builtin(e.iri)]

    @lazy
    def live_classes(self) -> list[m.Class]:
        obsolete = self.vocabulary.obsolete
        return [cls for cls in self.classes if cls.iri not in obsolete]

    @lazy
    def annotations(self) -> dict[str, list[m.Statement]]:
        """The annotation assertions about each IRI, with their own annotations."""
        index: dict[str, list[m.Statement]] = defaultdict(list)
        with gc_paused():
            for statement in self.statements():
                axiom = statement.axiom if type(statement) is m.Annotated else statement
                if type(axiom) is m.AnnotationAssertion and isinstance(axiom.subject, str):
                    index[axiom.subject].append(statement)
        return dict(index)

    @lazy
    def by_id(self) -> dict[str, m.LogicalAxiom]:
        return {axiom_id(axiom): axiom for axiom in self.logical_axioms}

    @lazy
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.mentions, self._parts.by_property, self.prefixes)

    @lazy
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.logical_axioms)


def per_ontology(build: Callable[[Ontology], T]) -> Callable[[Ontology], T]:
    """Keep what `build` returns with the snapshot. For more arguments, call `ontology.memo.get`."""
    key: Hashable = build

    @wraps(build)
    def cached(ontology: Ontology) -> T:
        return ontology.memo.get(key, lambda: build(ontology))

    return cached
