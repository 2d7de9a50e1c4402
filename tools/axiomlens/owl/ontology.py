"""A snapshot of an ontology with its imports closure. It never changes: an edit makes a new one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from itertools import count, filterfalse
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeAlias, TypeVar, get_args

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.files import digest
from axiomlens.owl.hierarchy import Hierarchy
from axiomlens.owl.model.canonical import axiom_id
from axiomlens.owl.model.iris import STANDARD_PREFIXES, is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.vocabulary import Vocabulary
from axiomlens.owl.parsed import Source
from axiomlens.owl.project.config import ProjectConfig
from axiomlens.owl.project.origins import FileOrigin
from axiomlens.runtime.context import Watched
from axiomlens.runtime.iterables import reach
from axiomlens.runtime.lazy import Memo, gc_paused, lazy

T = TypeVar("T")
P = ParamSpec("P")

LOGICAL_TYPES = frozenset(get_args(m.LogicalAxiom))

_Mentions: TypeAlias = dict[m.Entity, list[m.LogicalAxiom]]


class Layout(NamedTuple):
    """What a snapshot's project says about its files."""

    links: Mapping[Path, Mapping[str, Path | None]] = {}  # Each file's imports, and where each one is.
    origins: Mapping[Path, FileOrigin] = {}  # The imported files that are copies or generated.
    config: ProjectConfig = ProjectConfig()

    def missing(self, files: Iterable[Path]) -> list[str]:
        """The imports of these files that were not found."""
        imports = (pair for file in files for pair in self.links.get(file, {}).items())
        return list(dict.fromkeys(iri for iri, path in imports if path is None))


class Delta(NamedTuple):
    """How a snapshot differs from the one before it. The axioms that both hold are in the same order."""

    added: list[m.LogicalAxiom]
    removed: list[m.LogicalAxiom]
    keeps_vocabulary: bool  # The entities and their annotations are the same.


# Says what an index reads. It is given an earlier snapshot's index, the new snapshot and their difference, and
# returns the index as it is now, or None if the difference touches what it reads and it must be built anew.
Reads: TypeAlias = Callable[[Any, "Ontology", Delta], object]


class _Grouped(NamedTuple):
    """The statements of a closure, by kind."""

    logical: dict[m.LogicalAxiom, int]  # With their places.
    declared: dict[m.Entity, None]
    by_property: dict[str, list[m.AnnotationAssertion]]
    super_properties: dict[str, list[str]]  # Of annotation properties.


class Ontology:
    """The statements of a file and its imports, with indexes that are built on first use. Lists are in file order."""

    def __init__(
        self,
        sources: Sequence[Source],
        missing_imports: Iterable[str] = (),
        watches: Iterable[Watched] = (),
        layout: Layout | None = None,
    ) -> None:
        self.sources = tuple(sources)
        self.root = self.sources[0]
        self.path = self.root.path
        self.missing_imports = tuple(missing_imports)
        self.watches = tuple(watches)
        self.layout = layout or Layout()
        self.config = self.layout.config
        self._indexes = Memo()
        self._carried: dict[Hashable, tuple[Any, Reads]] = {}

    @classmethod
    def of(cls, statements: Iterable[m.Statement], prefixes: dict[str, str] | None = None) -> "Ontology":
        """An ontology that has no file."""
        document = Document(list(dict.fromkeys(statements)), prefixes=prefixes or {})
        return cls([Source(Path("ontology"), Syntax.FUNCTIONAL, "", document)])

    def changed(self, add: Iterable[m.Statement] = (), remove: Iterable[m.Statement] = ()) -> "Ontology":
        """A what-if copy. A bare axiom in `remove` takes its annotated copies along, in imports too."""
        gone, new = set(remove), dict.fromkeys(add)
        sources = []
        for source in self.sources:
            kept = source.document.statements
            if gone:
                kept = [s for s in kept if s not in gone and m.bare(s) not in gone]
            if source is self.root:
                stated = set(filter(new.__contains__, kept))
                kept = [*kept, *filterfalse(stated.__contains__, new)]
            sources.append(source._replace(digest="", document=replace(source.document, statements=kept)))
        return Ontology(sources, self.missing_imports, layout=self.layout).following(self)

    def closure_of(self, path: Path) -> "Ontology":
        """The snapshot of one of the files here, with just the files that it imports."""
        reached = reach([path], lambda file: filter(None, self.layout.links.get(file, {}).values()))
        sources = {source.path: source for source in self.sources}
        origins = {file: origin for file, origin in self.layout.origins.items() if file != path}
        layout = self.layout._replace(origins=origins)
        return Ontology([sources[file] for file in reached], layout.missing(reached), layout=layout)

    def following(self, earlier: "Ontology") -> "Ontology":
        """This new snapshot, with what it can take over of the indexes that an earlier version has built.

        That costs a pass over the statements and work in proportion to the difference. `earlier` is not kept.
        """
        built = vars(earlier)
        if "mentions" not in built:
            return self
        with gc_paused():
            old, new = earlier._grouped.logical, self._grouped.logical
            if list(filter(new.__contains__, old)) != list(filter(old.__contains__, new)):
                return self
            added = list(filterfalse(old.__contains__, new))
            removed = list(filterfalse(new.__contains__, old))
            own = vars(self)
            own["mentions"] = self._edited_mentions(earlier.mentions, added, removed)
            if "hierarchy" in built:
                own["hierarchy"] = earlier.hierarchy.edited([*added, *removed], self.mentions)
            if keeps_vocabulary := "vocabulary" in built and self._has_vocabulary_of(
                earlier, [*added, *removed]
            ):
                own["vocabulary"] = earlier.vocabulary
            delta = Delta(added, removed, keeps_vocabulary)
            for key, (value, reads) in list(earlier._carried.items()):
                if (carried := reads(value, self, delta)) is not None:
                    self._index(key, lambda: carried, reads)
        return self

    def _index(self, key: Hashable, build: Callable[[], T], reads: Reads) -> T:
        value = self._indexes.get(key, build)
        if reads is not reads_everything:
            self._carried[key] = value, reads
        return value

    def is_stale(self) -> bool:
        return any(watch.changed() for watch in self.watches)

    def statements(self) -> Iterator[m.Statement]:
        for source in self.sources:
            yield from source.document.statements

    @lazy
    def fingerprint(self) -> str:
        """A digest of the content of the whole closure."""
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
                "Search, mapping, queries, edits, coverage and family scores work on it."
            )

    @lazy
    def _grouped(self) -> _Grouped:
        logical: dict[m.LogicalAxiom, None] = {}
        declared: dict[m.Entity, None] = {}
        by_property: dict[str, list[m.AnnotationAssertion]] = defaultdict(list)
        above: dict[str, list[str]] = defaultdict(list)
        for source in self.sources:
            for statement in source.document.statements:
                axiom = statement.axiom if type(statement) is m.Annotated else statement
                if type(axiom) is m.AnnotationAssertion:
                    by_property[axiom.property.iri].append(axiom)
                elif type(axiom) is m.Declaration:
                    declared[axiom.entity] = None
                elif type(axiom) in LOGICAL_TYPES:
                    logical[axiom] = None  # type: ignore[index]
                elif type(axiom) is m.SubAnnotationPropertyOf:
                    above[axiom.sub.iri].append(axiom.sup.iri)
        return _Grouped(dict(zip(logical, count())), declared, dict(by_property), dict(above))

    @lazy
    def logical_axioms(self) -> list[m.LogicalAxiom]:
        """Each logical axiom once, without its annotations."""
        return list(self._grouped.logical)

    def holds(self, axiom: m.Axiom) -> bool:
        """Whether the closure states this logical axiom."""
        return axiom in self._grouped.logical

    def entities_of(self, iri: str) -> list[m.Entity]:
        """The entities that have this IRI: several where it is punned."""
        return [kind(iri) for kind in m.ENTITY_KINDS if kind(iri) in self.mentions]

    @property
    def places(self) -> Mapping[m.LogicalAxiom, int]:
        """Where each of `logical_axioms` is among them."""
        return self._grouped.logical

    @property
    def declared(self) -> Iterable[m.Entity]:
        return self._grouped.declared.keys()

    @lazy
    def mentions(self) -> _Mentions:
        """The logical axioms that each entity occurs in. Its keys are the whole signature."""
        with gc_paused():
            return self._in_order(_by_entity(self.logical_axioms))

    def _edited_mentions(
        self, earlier: _Mentions, added: Sequence[m.LogicalAxiom], removed: Sequence[m.LogicalAxiom]
    ) -> _Mentions:
        index, gained, places = dict(earlier), _by_entity(added), self.places
        for entity in {*gained, *_by_entity(removed)}:
            kept = filter(places.__contains__, earlier.get(entity, ()))
            index[entity] = sorted([*kept, *gained.get(entity, ())], key=places.__getitem__)
        return self._in_order(index)

    def _in_order(self, uses: _Mentions) -> _Mentions:
        """The declared entities, then any other that is in use."""
        index = {entity: uses.get(entity) or [] for entity in self.declared}
        undeclared = sorted(filterfalse(index.__contains__, uses), key=repr)
        index.update((entity, uses[entity]) for entity in undeclared if uses[entity])
        return index

    def _has_vocabulary_of(self, other: "Ontology", edited: Sequence[m.LogicalAxiom]) -> bool:
        """Whether all that a vocabulary reads is unchanged: annotations, prefixes, settings, entities, some axioms."""
        return (
            not any(map(other.vocabulary.rests_on, edited))
            and self._grouped.by_property == other._grouped.by_property
            and self._grouped.super_properties == other._grouped.super_properties
            and (self.prefixes, self.config) == (other.prefixes, other.config)
            and self.layout.origins == other.layout.origins
            and settings.current().language.lower() == other.vocabulary.language
            and list(self.mentions) == list(other.mentions)
            and list(map(bool, self.mentions.values())) == list(map(bool, other.mentions.values()))
        )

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
        grouped = self._grouped
        return Vocabulary(
            self.mentions, grouped.by_property, self.prefixes, grouped.super_properties, self.config
        )

    @lazy
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.logical_axioms)


def _by_entity(axioms: Iterable[m.LogicalAxiom]) -> _Mentions:
    index: _Mentions = defaultdict(list)
    for axiom in axioms:
        for entity in signature(axiom):
            index[entity].append(axiom)
    return index


def reads_everything(value: object, _: Ontology, delta: Delta) -> None:
    """Marks an index that every snapshot builds for itself."""


def reads_vocabulary(value: object, _: Ontology, delta: Delta) -> object:
    """Marks an index that rests on names and annotations alone, and so outlives an edit of logical axioms."""
    return value if delta.keeps_vocabulary else None


def indexed(
    reads: Reads = reads_everything,
) -> Callable[[Callable[Concatenate[Ontology, P], T]], Callable[Concatenate[Ontology, P], T]]:
    """The one way to keep a result with a snapshot: built once for each set of further, hashable arguments."""

    def decorate(build: Callable[Concatenate[Ontology, P], T]) -> Callable[Concatenate[Ontology, P], T]:
        @wraps(build)
        def kept(ontology: Ontology, /, *args: P.args, **kwargs: P.kwargs) -> T:
            key = build, *args, *kwargs.items()
            return ontology._index(key, lambda: build(ontology, *args, **kwargs), reads)

        return kept

    return decorate
