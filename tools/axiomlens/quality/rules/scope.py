"""What the rules look at: the project's own entities, their annotations, and which conventions apply."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import OBO, is_builtin, local_name
from axiomlens.owl.names.conventions import conventions
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.origins import FileRole
from axiomlens.owl.project.ownership import imported_axioms, own_iris, own_sources
from axiomlens.owl.project.project import project_of
from axiomlens.quality.problem import Fix, with_id
from axiomlens.runtime.iterables import group_by, multimap
from axiomlens.runtime.lazy import lazy
from axiomlens.runtime.messages import first_of_many

_MOST_NAMED = 3
_KINDS = (m.Class, m.ObjectProperty, m.DataProperty, m.AnnotationProperty, m.Datatype, m.NamedIndividual)


class Finding(NamedTuple):
    """One breach of a rule. `concept` is None for the ontology as a whole."""

    concept: m.Entity | None
    evidence: str
    axioms: Sequence[m.Axiom] = ()
    related: Sequence[m.Entity] = ()
    fix: Fix | None = None


class TextAnnotation(NamedTuple):
    """An annotation of an entity whose value is a literal."""

    entity: m.Entity
    text: str
    language: str
    axiom: m.AnnotationAssertion


class RuleScope:
    """With `all_entities`, entities of other ontologies are checked too, as ROBOT does without `--base-iri`."""

    def __init__(self, ontology: Ontology, all_entities: bool) -> None:
        self.ontology = ontology
        self.vocabulary = ontology.vocabulary
        self.properties = ontology.vocabulary.properties
        self.obsolete = ontology.vocabulary.obsolete
        self._all_entities = all_entities
        self._texts: dict[str, list[TextAnnotation]] = {}
        self._own_texts: dict[tuple[str, ...], list[TextAnnotation]] = {}

    @lazy
    def everything(self) -> dict[str, m.Entity]:
        """Every entity of the closure by its IRI. A punned IRI stands for its class or property."""
        by_kind = group_by(self.ontology.mentions, type)
        return {entity.iri: entity for kind in reversed(_KINDS) for entity in by_kind[kind]}

    @lazy
    def entities(self) -> dict[str, m.Entity]:
        """Those that are checked, obsolete ones included."""
        chosen = self.everything.keys() if self._all_entities else own_iris(self.ontology)
        return {iri: each for iri, each in self.everything.items() if iri in chosen and not is_builtin(iri)}

    @lazy
    def live(self) -> list[m.Entity]:
        return [entity for iri, entity in self.entities.items() if iri not in self.obsolete]

    @lazy
    def is_obo(self) -> bool:
        """Whether it is an OBO file or has an OBO IRI, or most of its terms have OBO ids or OBO definitions."""
        if (stated := self.ontology.config.obo) is not None:
            return stated
        if conventions(self.ontology).is_obo:
            return True
        defined = {each.entity.iri for each in self.texts([well_known.OBO_DEFINITION])}
        typical = sum(iri.startswith(OBO) or iri in defined for iri in self.entities)
        return 2 * typical > len(self.entities)

    @lazy
    def labels(self) -> dict[m.Entity, list[TextAnnotation]]:
        """The labels of each checked entity that has any, under every label property."""
        return dict(group_by(self.texts(self.properties.labels), attrgetter("entity")))

    @lazy
    def declared_names(self) -> dict[type, dict[m.Entity, str]]:
        """For each kind, the local names of the checked entities that are declared."""
        kinds = group_by((each for each in self.live if each in self.ontology.declared), type)
        return {kind: {each: local_name(each.iri) for each in some} for kind, some in kinds.items()}

    @lazy
    def equivalents(self) -> dict[m.Class, list[tuple[m.ClassExpression, m.EquivalentClasses]]]:
        """What each checked, live class is stated to be equivalent to, and by which axiom."""
        found: dict[m.Class, list[tuple[m.ClassExpression, m.EquivalentClasses]]] = defaultdict(list)
        for axiom in self.ontology.logical_axioms:
            if type(axiom) is m.EquivalentClasses:
                for cls in ordered(each for each in axiom.operands if type(each) is m.Class):
                    if cls.iri in self.entities and cls.iri not in self.obsolete:
                        others = axiom.operands - {cls}
                        found[cls] += [
                            (other, axiom) for other in (ordered(others) if len(others) > 1 else others)
                        ]
        return dict(found)

    @lazy
    def is_root(self) -> bool:
        """Whether the file is an ontology in its own right, and not a module that another imports."""
        return project_of(self.ontology.path).role(self.ontology.path) is not FileRole.MODULE

    @lazy
    def own_statements(self) -> list[m.Statement]:
        return [each for source in own_sources(self.ontology) for each in source.document.statements]

    @lazy
    def annotated(self) -> dict[m.Axiom, list[m.Annotated]]:
        """The statements of the own files that annotate each axiom."""
        return dict(multimap((each.axiom, each) for each in self.own_statements if type(each) is m.Annotated))

    def is_described(self, entity: m.Entity) -> bool:
        """Whether it is a term that should have a label and a definition, and not a bare name or a tag."""
        if entity in self.labels:
            return entity.iri not in self._tags
        if entity.iri.startswith(self.ontology.missing_imports):
            return False
        if type(entity) is m.AnnotationProperty:
            return entity.iri in self.ontology.annotations and entity.iri not in self._tags
        if entity.iri in self.ontology.annotations or (
            type(entity) is m.Class and self.ontology.hierarchy.parents(entity)
        ):
            return True
        # A name that is only used may be described by an import that is missing.
        return bool(self.ontology.mentions.get(entity)) and not self.ontology.missing_imports

    @lazy
    def _tags(self) -> set[str]:
        below = self.vocabulary.sub_properties
        return {*below(well_known.SUBSET_PROPERTY), *below(well_known.SYNONYM_TYPE_PROPERTY)}

    def is_editable(self, axiom: m.Axiom) -> bool:
        """Whether own files alone state it."""
        return axiom not in imported_axioms(self.ontology)

    def assertions(self, properties: Iterable[str]) -> Iterator[tuple[m.Entity, m.AnnotationAssertion]]:
        """The annotations of the checked entities, each once."""
        for prop in properties:
            for axiom in dict.fromkeys(self.vocabulary.by_property.get(prop, ())):
                if entity := self.entities.get(axiom.subject):  # type: ignore[arg-type]
                    yield entity, axiom

    def texts(self, properties: Iterable[str]) -> list[TextAnnotation]:
        """The literal annotations of the checked entities."""
        if (key := tuple(properties)) not in self._own_texts:
            self._own_texts[key] = [each for each in self.all_texts(key) if each.entity.iri in self.entities]
        return self._own_texts[key]

    def all_texts(self, properties: Iterable[str]) -> Iterator[TextAnnotation]:
        """The literal annotations of every entity of the closure."""
        for prop in properties:
            if prop not in self._texts:
                self._texts[prop] = [
                    TextAnnotation(entity, value.lexical, value.language, axiom)
                    for axiom in dict.fromkeys(self.vocabulary.by_property.get(prop, ()))
                    if type(value := axiom.value) is m.Literal
                    and (entity := self.everything.get(axiom.subject))  # type: ignore[arg-type]
                ]
            yield from self._texts[prop]

    def language_of(self, annotation: TextAnnotation) -> str:
        """OBO ontologies tag English text only now and then."""
        return annotation.language or ("en" if self.is_obo else "")

    def id(self, iri: str) -> str:
        return self.vocabulary.curie(iri) or iri

    def listed(self, entities: Sequence[m.Entity], total: int = 0) -> str:
        """The first few with their ids, and how many more there are of them, or of `total`."""
        named = (with_id(self.ontology, each) for each in entities[:_MOST_NAMED])
        return first_of_many(named, _MOST_NAMED, total or len(entities))


def cited(text: str, width: int = 120) -> str:
    r"""The text in quotes, with line breaks and tabs made visible, and cut in the middle if it is long.

    >>> cited("a\tb "), cited("0123456789", 6)
    ('"a\\tb "', '"012…789"')
    """
    short = text if len(text) <= width else f"{text[: width // 2]}…{text[-(width // 2) :]}"
    return '"' + short.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t") + '"'
