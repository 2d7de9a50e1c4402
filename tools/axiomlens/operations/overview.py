"""The `open_ontology` operation."""

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from axiomlens.operations import workspace
from axiomlens.operations.arguments import Offset, OntologyPath
from axiomlens.operations.entity_annotations import annotation_views
from axiomlens.operations.operation import operation
from axiomlens.operations.paging import Deferred
from axiomlens.operations.results import Concept, Result, Sometimes
from axiomlens.operations.views import Views, first_few, shown_path
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.names.summary import summary
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.project.origins import FileRole
from axiomlens.owl.project.project import project_of
from axiomlens.runtime.messages import clipped

_TOP_CLASSES = 12
_HEADER_PROPERTIES, _HEADER_VALUES, _HEADER_TEXT = 25, 3, 160
_KINDS = {
    "object_properties": m.ObjectProperty,
    "data_properties": m.DataProperty,
    "individuals": m.NamedIndividual,
}


class TopClass(Concept):
    descendants: int
    parent: Sometimes[str] = None


class UnreadPart(BaseModel):
    file: str
    line: int | None
    text: str
    reason: str


class ProjectFile(BaseModel):
    file: str
    role: str


class RecentChange(BaseModel, from_attributes=True):
    change_id: str
    state: str
    time: str
    summary: str


class Overview(Result):
    paged = ("unread", "missing_imports", "imports", "files")

    path: str = ""
    format: str = ""
    iri: str | None = None
    version_iri: Sometimes[str] = None
    generated_from: Sometimes[str] = None
    annotations: Sometimes[dict[str, list[str]]] = None
    counts: dict[str, int] = {}
    axiom_types: dict[str, int] = {}
    top_classes: list[TopClass] = []
    conventions: dict[str, str] = {}
    project: Sometimes[str] = None
    files: Sometimes[list[ProjectFile]] = None
    imports: list[str] = []
    missing_imports: list[str] = []
    unread: Sequence[UnreadPart] = []
    recent_changes: list[RecentChange] = []


@operation("open")
def open_ontology(ontology: OntologyPath, offset: Offset = 0) -> Overview:
    """An overview: size, top classes, conventions, the project's files, missing imports, unread parts and the ids of
    recent changes. No other tool needs this call first.
    """
    from axiomlens.edit.history import recent
    from axiomlens.language.encoders import is_at_hand
    from axiomlens.search.engine import prepare

    loaded = workspace.get(ontology)
    prepare(loaded)
    document, project = loaded.root.document, project_of(loaded.path)
    result = Overview(
        path=str(loaded.path),
        format=loaded.root.syntax.shown,
        iri=document.iri,
        version_iri=document.version_iri,
        generated_from=project.origin(loaded.path),
        annotations=_header(loaded) or None,
        counts=_counts(loaded),
        axiom_types=dict(Counter(type(axiom).__name__ for axiom in loaded.logical_axioms).most_common()),
        top_classes=_top_classes(loaded),
        conventions=summary(loaded) | {"new_ids": _id_example(loaded)},
        imports=[str(each.path) for each in loaded.sources[1:]],
        missing_imports=list(loaded.missing_imports),
        recent_changes=[RecentChange.model_validate(each) for each in recent(loaded.path)],
    )
    if len(project.files) > 1:
        files = (
            ProjectFile(file=shown_path(loaded, path), role=project.role(path)) for path in project.files
        )
        result.project = str(project.folder)
        result.files = sorted(files, key=lambda each: list(FileRole).index(FileRole(each.role)))
    result.unread = Deferred(
        [(shown_path(loaded, each.path), part) for each in loaded.sources for part in each.document.unread],
        lambda at: UnreadPart(
            file=at[0], line=at[1].line, text=clipped(at[1].text, 300), reason=at[1].reason
        ),
    )
    if loaded.is_thesaurus:
        result.notes.append("A SKOS thesaurus: concepts count as classes. It can't be reasoned with.")
    if loaded.missing_imports:
        result.notes.append(
            "Imports are never fetched. A person can run `axiomlens imports FILE --fetch`, "
            "or map them in catalog-v001.xml."
        )
    if not is_at_hand():
        result.notes.append(
            "The model for search by meaning is not on this machine yet. Until it can be downloaded, "
            "search goes by words, and all that needs no model works as usual."
        )
    return result


def _header(ontology: Ontology) -> dict[str, list[str]]:
    """The ontology's own annotations, shortened: the first few of each property, other languages last."""
    texts: dict[str, list[str]] = {}
    views = annotation_views(ontology, ontology.root.document.annotations)
    for view in sorted(
        views, key=lambda each: ontology.vocabulary.assertions.is_foreign(each.language or "")
    ):
        text = view.text or ", ".join(part.text for part in view.annotations)
        texts.setdefault(view.property, []).append(clipped(" ".join(text.split()), _HEADER_TEXT))
    return {name: first_few(texts[name], _HEADER_VALUES) for name in list(texts)[:_HEADER_PROPERTIES]}


def _id_example(ontology: Ontology) -> str:
    from axiomlens.edit.id_patterns import Numbered, stated_pattern, usual_pattern

    pattern = stated_pattern(ontology) or usual_pattern(ontology, m.Class, None, ontology.root)
    example = pattern.iri(123 if isinstance(pattern, Numbered) else 0, "new term")
    return f"like {ontology.vocabulary.value_text(example)}"


def _counts(ontology: Ontology) -> dict[str, int]:
    kinds = Counter(type(entity) for entity in ontology.mentions if not is_builtin(entity.iri))
    defined = ontology.vocabulary.definitions
    return {
        "classes": len(ontology.classes),
        "obsolete_classes": len(ontology.classes) - len(ontology.live_classes),
        "classes_with_definition": sum(cls.iri in defined for cls in ontology.live_classes),
        **{name: kinds[kind] for name, kind in _KINDS.items()},
        "logical_axioms": len(ontology.logical_axioms),
    }


def roots(ontology: Ontology) -> list[m.Class]:
    return [cls for cls in ontology.live_classes if not ontology.hierarchy.parents(cls)]


@indexed()
def _top_classes(ontology: Ontology) -> list[TopClass]:
    """The roots and, where they are few, the largest branches below them."""
    hierarchy, label = ontology.hierarchy, ontology.vocabulary.label
    level: dict[m.Class, str | None] = dict.fromkeys(roots(ontology))
    found: dict[m.Class, TopClass] = {}
    while level and len(found) < _TOP_CLASSES:
        sizes = {cls: len(hierarchy.descendants(cls)) if hierarchy.children(cls) else 0 for cls in level}
        largest = sorted(level, key=lambda cls: -sizes[cls])
        # Stray leaves, such as the classes of an import that is missing, must not crowd out the branches.
        chosen = ([cls for cls in largest if sizes[cls]] or largest)[: _TOP_CLASSES - len(found)]
        for cls in chosen:
            found[cls] = TopClass(
                **Views(ontology).concept_fields(cls), descendants=sizes[cls], parent=level[cls]
            )
        level = {c: label(cls.iri) for cls in chosen for c in hierarchy.children(cls) if c not in found}
    return list(found.values())
