"""From a path to an ontology with its imports closure."""

from collections.abc import Collection, Mapping, Set
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.model import Entity
from axiomlens.owl.ontology import Layout, Ontology
from axiomlens.owl.parsed import Declared, FileSummary, ParsedFile, Source, parse
from axiomlens.owl.project.project import Project
from axiomlens.owl.project.tree import Tree
from axiomlens.runtime.disk import Stamp, looked_at, stamp_of
from axiomlens.runtime.iterables import group_by
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.memory import collect_soon


def load(path: Path | str, *, imports: bool = True) -> Ontology:
    """Read the file and, unless `imports` is false, every import that can be found offline."""
    return load_from(Tree(), Path(path).resolve(), imports=imports)


def reload(ontology: Ontology) -> Ontology:
    """The ontology as its files are now. Only what has changed is read, and indexes are carried over."""
    return load_from(Tree(), ontology.path, ontology)


def load_edited(root: Path, contents: Mapping[Path, bytes], earlier: Ontology | None = None) -> Ontology:
    """The ontology as it would be if these files, new ones too, had these unpacked contents.

    Once they have, the result counts as up to date. It takes over what it can of the indexes of `earlier`.
    """
    collect_soon()
    return load_from(Tree(contents), root, earlier)


def read_document(
    data: bytes,
    base: str = "urn:axiomlens:document",
    syntax: Syntax | None = None,
    declared: Set[Entity] = frozenset(),
) -> Document:
    """One document from memory, without its imports."""
    return syntaxes.read(data, base, syntax or syntaxes.detect(data)).finish(declared)


def load_from(tree: Tree, root: Path, earlier: Ontology | None = None, *, imports: bool = True) -> Ontology:
    """The ontology whose root file is `root`, with every file read through `tree`."""
    before = {source.path: source for source in earlier.sources} if earlier else {}
    if earlier and earlier.root.document.chunks:  # It may be a version that is kept under another name.
        before.setdefault(root, earlier.root)
    project, files = Project(root, tree), dict[Path, ParsedFile]()

    def imports_of(path: Path) -> tuple[str, ...]:
        files[path] = parse(path, tree.content(path), before.get(path))
        return files[path].summary.imports if imports else ()

    with gc_paused():  # Large drafts go before the collector starts again, so that it never walks them.
        links = project.finder.links(root, imports_of)
        declared = _declared(files.values()) if len(files) > 1 else {}
        sources = []
        for place, file in enumerate(files.values()):
            document = file.imported_document(declared, place) if place else file.document(declared)
            sources.append(Source(file.path, file.syntax, file.digest, document, file))
    summaries = {path: file.summary for path, file in files.items()}
    layout = Layout(links, project.origins(summaries), project.config)
    missing = layout.missing(files) if imports else summaries[root].imports
    watches = [file.watch for file in files.values()]
    ontology = Ontology(sources, missing, [*watches, _LayoutWatch(summaries, layout)], layout)
    return ontology.following(earlier) if earlier else ontology


def _declared(files: Collection[ParsedFile]) -> Declared:
    return group_by(frozenset[Entity]().union(*(file.summary.declared for file in files)), attrgetter("iri"))


class _LayoutWatch:
    """Looks for the imports and the settings again, since catalogs, links and neighbours can all move them."""

    def __init__(self, files: Mapping[Path, FileSummary], layout: Layout) -> None:
        self._files, self._layout, self._language = files, layout, settings.current().language
        self._seen: dict[Path, Stamp] = {}  # The files and folders that the last search looked at.

    def changed(self) -> bool:
        if settings.current().language != self._language:
            return True
        if self._seen and all(
            then.is_settled and stamp_of(path) == then for path, then in self._seen.items()
        ):
            return False
        root, known = next(iter(self._files)), self._layout.links
        project = Project(root, Tree())
        with looked_at() as seen, suppress(AxiomlensError):  # Loading again will tell what is wrong.
            links = project.finder.links(root, lambda path: known.get(path, ()))
            if Layout(links, project.origins(self._files), project.config) == self._layout:
                self._seen = seen
                return False
        return True
