"""Which files, entities and axioms are a snapshot's own to change, and which file holds each."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.formats.common.parsing import declared_in
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.model.iris import is_builtin, local_name
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.parsed import Source
from axiomlens.owl.project.publishers import is_well_known, publisher, publisher_of_entity, publishers_of

_SMALL_SHARE, _LARGE_SHARE = 0.05, 0.25  # A publisher's share of the entities that the own files describe.


def own_sources(ontology: Ontology) -> list[Source]:
    """The root file and the modules that it imports, without copies and generated files."""
    return [source for source in ontology.sources if source.path not in ontology.layout.origins]


def _own_first(ontology: Ontology) -> list[Source]:
    return sorted(ontology.sources, key=lambda source: source.path in ontology.layout.origins)


@indexed()
def imported_axioms(ontology: Ontology) -> set[m.Axiom]:
    """The axioms of copies and generated files, which no edit can remove."""
    others = (source for source in ontology.sources if source.path in ontology.layout.origins)
    return {m.bare(each) for source in others for each in source.document.statements}


def files_stating(ontology: Ontology, statement: m.Statement) -> list[Path]:
    """The files that hold this axiom, with any annotations on it. Own files come first."""
    return _files_by_axiom(ontology).get(m.bare(statement), [])


@indexed()
def _files_by_axiom(ontology: Ontology) -> dict[m.Axiom, list[Path]]:
    files: dict[m.Axiom, list[Path]] = {}
    for source in _own_first(ontology):
        alone, axioms = [source.path], dict.fromkeys(map(m.bare, source.document.statements))
        shared = {axiom: files[axiom] + alone for axiom in files.keys() & axioms.keys()}
        files |= dict.fromkeys(axioms, alone) | shared
    return files


def home_file(ontology: Ontology, iri: str) -> Path | None:
    """The file that defines an entity: the one that says most in words, then in axioms. Own files win ties."""
    return _homes(ontology).get(iri) if len(ontology.sources) > 1 else ontology.path


@indexed()
def _homes(ontology: Ontology) -> dict[str, Path]:
    """The home file of each IRI. An own entity's is an own file, however often a generated file repeats it."""
    ranked: dict[str, tuple[tuple[bool, int, int], Path]] = {}
    own, outside = own_iris(ontology), ontology.layout.origins
    for source in _own_first(ontology):
        for iri, (words, axioms) in _said(source).items():
            rank = (iri in own) != (source.path in outside) and words + axioms > 0, words, axioms
            if iri not in ranked or rank > ranked[iri][0]:
                ranked[iri] = rank, source.path
    return {iri: path for iri, (_, path) in ranked.items()}


def _said(source: Source) -> dict[str, list[int]]:
    """How many annotations and logical axioms a file has about each entity that it describes or declares."""
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for axiom in map(m.bare, source.document.statements):
        if type(axiom) is m.AnnotationAssertion:
            if type(axiom.subject) is str:
                counts[axiom.subject][0] += 1
        elif iri := home_iri(axiom):
            counts[iri][1] += type(axiom) is not m.Declaration
    return counts


def file_of(ontology: Ontology, subject: m.Entity | m.Statement) -> Path | None:
    """The file to name beside an entity or an axiom. None if the ontology has just one."""
    if len(ontology.sources) == 1:
        return None
    if isinstance(subject, m.Entity):
        return home_file(ontology, subject.iri)
    return next(iter(files_stating(ontology, subject)), None)


@indexed()
def own_iris(ontology: Ontology) -> set[str]:
    """The entities, obsolete ones too, that this ontology has named itself.

    One that only a copy describes is not among them, nor one that bears another publisher's name.
    """
    iris = [e.iri for e in ontology.mentions if not is_builtin(e.iri)]
    described = _described(own_sources(ontology))
    copies = [source for source in ontology.sources if source.path in ontology.layout.origins]
    declared = {entity.iri for source in copies for entity in declared_in(source.document.statements)}
    outside = _described(copies) | (declared - described)
    main = [e.iri for e in ontology.mentions if e.iri in described and type(e) is not m.AnnotationProperty]
    publishers = _own_publishers(ontology, publishers_of(set(main) - outside or set(iris) - outside))
    named = (iri for iri in iris if (each := publisher_of_entity(iri)) in publishers or not each)
    own = {iri for iri in named if iri not in outside or (iri in described and publisher_of_entity(iri))}
    if ontology.missing_imports:  # A bare name from another namespace is likely one of theirs.
        namespaces = set(map(_namespace, own & described or own))
        return {iri for iri in own if iri in described or _namespace(iri) in namespaces}
    return own


def _described(sources: Iterable[Source]) -> set[str]:
    """What these files annotate or give a superclass."""
    found = set[str]()
    for statement in (statement for source in sources for statement in source.document.statements):
        axiom = statement.axiom if type(statement) is m.Annotated else statement
        if type(axiom) is m.AnnotationAssertion:
            if type(axiom.subject) is str:
                found.add(axiom.subject)
        elif type(axiom) is m.SubClassOf and type(axiom.sub) is m.Class:
            found.add(axiom.sub.iri)
    return found


def _own_publishers(ontology: Ontology, counts: Counter[str]) -> set[str]:
    """The publisher of the ontology's IRI or else of most entities, and any little-known one that has many."""
    named, total = publisher(ontology.root.document.iri or ""), counts.total()
    if named and counts[named] and (is_well_known(named) or counts[named] >= _SMALL_SHARE * total):
        first = named
    else:
        first = max(counts, key=lambda each: (counts[each], not is_well_known(each), each), default="")
    return {first, *(p for p in counts if not is_well_known(p) and counts[p] >= _LARGE_SHARE * total)}


def _namespace(iri: str) -> str:
    return iri.removesuffix(local_name(iri))


@indexed()
def own_entities(ontology: Ontology) -> dict[m.Entity, None]:
    """The live entities of any kind among `own_iris`."""
    own, obsolete = own_iris(ontology), ontology.vocabulary.obsolete
    return {e: None for e in ontology.mentions if e.iri in own and e.iri not in obsolete}


@indexed()
def own_classes(ontology: Ontology) -> dict[m.Class, None]:
    """The live classes among `own_iris`."""
    return {entity: None for entity in own_entities(ontology) if type(entity) is m.Class}


def parent_axioms(ontology: Ontology, child: m.Class, parent: m.Class) -> list[m.SubClassOf]:
    """The axioms that state this link, or none if a logical definition or a copy would keep it anyway."""
    stating = [
        each for each in ontology.mentions.get(child, ()) if (child, parent) in told_superclasses(each)
    ]
    plain = [each for each in stating if type(each) is m.SubClassOf and each not in imported_axioms(ontology)]
    return plain if len(plain) == len(stating) else []
