"""From a path to an ontology with its imports closure."""

from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.owl import stored
from axiomlens.owl.document import Document, Draft, Syntax
from axiomlens.owl.files import Watch, digest, read_bytes
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.common.parsing import Interned, declared_in
from axiomlens.owl.model import AnonymousIndividual, Assertion, Entity, Node, bare
from axiomlens.owl.model.signature import rewrite, walk
from axiomlens.owl.ontology import Ontology, Source
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.memory import collect_soon
from axiomlens.runtime.progress import report


class _Parsed(NamedTuple):
    syntax: Syntax
    draft: Draft
    watch: Watch


def load(path: Path | str, *, imports: bool = True) -> Ontology:
    """Read the file and, unless `imports` is false, every import that can be found offline."""
    with gc_paused():  # The drafts go before the collector starts again, so that it never walks them.
        return _load(Path(path).resolve(), imports)


def _load(root: Path, imports: bool) -> Ontology:
    parsed = {root: _parse(root)}
    missing, watches = list(parsed[root].draft.imports), list[Watch]()
    if imports and missing:
        missing, watches = _add_imports(root, parsed)
    declared = frozenset(
        entity for each in parsed.values() if len(parsed) > 1 for entity in each.draft.declared
    )
    sources: list[Source] = []
    for file, (syntax, draft, watch) in parsed.items():
        with _naming(file):
            document = draft.finish(declared)
        if file != root:
            document = _set_apart(document, f"in{len(sources)}")
        sources.append(Source(file, syntax, watch.digest or "", document))
    return Ontology(sources, missing, [*watches, *(each.watch for each in parsed.values())])


def reload(ontology: Ontology) -> Ontology:
    """The ontology as its files are now. If only the root file has changed, only its changed parts are read."""
    root = ontology.root
    if not any(watch.changed() for watch in ontology.watches if watch.path != root.path):
        watch, data = Watch(root.path), read_bytes(root.path)
        with _naming(root.path):
            syntax = syntaxes.detect(data)
        if syntax is root.syntax:
            after = _reread(ontology, data, watch)
            old, new = root.document, after.root.document
            # Imports are found by the root's name too, and read by what it declares.
            if (old.iri, old.version_iri, old.imports) == (new.iri, new.version_iri, new.imports) and (
                len(ontology.sources) == 1 or declared_in(old.statements) == declared_in(new.statements)
            ):
                return after
    return load(root.path)


def reread(ontology: Ontology, data: bytes) -> Ontology:
    """The ontology as it would be if its root file held `data` (unpacked), with the same imports.

    Once that is so on disk, the result counts as up to date.
    """
    return _reread(ontology, data, Watch(ontology.path))


def _reread(ontology: Ontology, data: bytes, watch: Watch) -> Ontology:
    collect_soon()
    root, *imported = ontology.sources
    declared = {entity for source in imported for entity in declared_in(source.document.statements)}
    with gc_paused(), _naming(root.path):
        document = syntaxes.read(data, root.path.as_uri(), root.syntax, root.document.pieces).finish(declared)
    source = Source(root.path, root.syntax, digest(data), document)
    watch.digest = source.digest
    watches = [*(each for each in ontology.watches if each.path != root.path), watch]
    return Ontology([source, *imported], ontology.missing_imports, watches)


def read_document(
    data: bytes,
    base: str = "urn:axiomlens:document",
    syntax: Syntax | None = None,
    declared: Set[Entity] = frozenset(),
) -> Document:
    """One document from memory, without its imports."""
    return syntaxes.read(data, base, syntax or syntaxes.detect(data)).finish(declared)


def _parse(path: Path) -> _Parsed:
    report(f"reading {path.name}")
    watch = Watch(path)
    data = read_bytes(path)
    watch.digest = digest(data)
    with _naming(path):
        syntax = syntaxes.detect(data)
        parse = partial(syntaxes.read, data, path.as_uri(), syntax)
        draft = stored.draft(path, syntax, watch.digest, len(data), parse)
    return _Parsed(syntax, draft, watch)


def _add_imports(root: Path, parsed: dict[Path, _Parsed]) -> tuple[list[str], list[Watch]]:
    """Extend `parsed` to the imports closure. Returns the IRIs not found, and what else to watch."""
    from axiomlens.owl.project.imports import ImportFinder

    opened = Interned(_parse)
    opened.update(parsed)
    finder = ImportFinder(root, lambda path: opened[path.resolve()].draft.names)
    found: dict[str, Path | None] = {}
    pending = [root]
    for importer in pending:
        for iri in parsed[importer].draft.imports:
            path = found[iri] = found.get(iri) or finder.find(iri, importer)
            if path and path not in parsed:
                parsed[path] = opened[path]
                pending.append(path)
    missing = [iri for iri, path in found.items() if path is None]
    # Once all is found, only a catalog can send an import elsewhere; saving a neighbour must not reload.
    others = (finder.consulted if missing else finder.catalogs) - parsed.keys()
    opened.clear()
    return missing, [Watch(path) for path in others]


def _set_apart(document: Document, suffix: str) -> Document:
    """An anonymous individual belongs to its file, though another file may use the same label."""

    def renamed(node: Node) -> Node | None:
        return AnonymousIndividual(f"{node.id}-{suffix}") if isinstance(node, AnonymousIndividual) else None

    kinds = frozenset(get_args(Assertion))
    facts = (statement for statement in document.statements if type(bare(statement)) in kinds)
    if not any(renamed(node) for fact in facts for node in walk(fact)):
        return document
    return replace(document, statements=[rewrite(statement, renamed) for statement in document.statements])


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except ParseError as error:
        raise AxiomlensError(f"{path}{', ' if error.line else ': '}{str(error).rstrip('.')}.") from error
    except RecursionError as error:
        raise AxiomlensError(f"{path}: its expressions are nested too deeply to read.") from error
