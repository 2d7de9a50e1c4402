"""XML catalogs (`catalog-v001.xml`), with which Protégé and ROBOT map import IRIs to local files."""

from collections.abc import Iterable, Iterator
from os.path import realpath
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import url2pathname

from lxml import etree

from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import is_readable, read_bytes
from axiomlens.owl.formats.common.parsing import Interned
from axiomlens.runtime import access

CATALOG = "catalog-v001.xml"


def local_path(reference: str, base: str) -> Path | None:
    """The file on this machine that a URI reference names, if the current call may read it."""
    try:
        parts = urlsplit(urljoin(base, reference))
    except ValueError:
        return None
    if parts.scheme != "file" or parts.netloc not in ("", "localhost") or "\0" in unquote(parts.path):
        return None
    path = Path(url2pathname(parts.path))
    return path if access.current().permits(path) else None


class _Catalog(NamedTuple):
    """Each target is a base and a reference."""

    uris: dict[str, list[tuple[str, str]]]
    rewrites: list[tuple[str, str, str]]  # The start of an IRI and its target, longest first.
    chained: list[tuple[str, str]]


class Catalogs:
    """Reads each catalog once. `read` has every one that was looked for."""

    def __init__(self) -> None:
        self.read: Interned[Path, _Catalog] = Interned(_read)

    def files_for(self, iri: str, start: Path) -> Iterator[Path]:
        """Where the catalog `start`, and those that it chains to, say that `iri` is."""
        pending, seen = [start], {realpath(start)}
        for path in pending:
            catalog = self.read[path]
            rewritten = (
                (base, to + iri[len(old) :]) for old, base, to in catalog.rewrites if iri.startswith(old)
            )
            yield from _paths([*catalog.uris.get(iri, ()), *rewritten])
            for chained in _paths(catalog.chained):
                if (real := realpath(chained)) not in seen:
                    seen.add(real)
                    pending.append(chained)


def _paths(targets: Iterable[tuple[str, str]]) -> Iterator[Path]:
    return filter(None, (local_path(reference.replace("\\", "/"), base) for base, reference in targets))


def _read(path: Path) -> _Catalog:
    catalog = _Catalog({}, [], [])
    if not (is_readable(path) and (data := read_bytes(path).lstrip())):
        return catalog
    try:
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        root = etree.fromstring(data, parser, base_url=path.as_uri())
    except etree.XMLSyntaxError as error:
        raise AxiomlensError(f"{path} is not valid XML: {error.msg}. Mend or remove it.") from error
    for entry in root.iter("{*}uri", "{*}rewriteURI", "{*}nextCatalog"):
        base = entry.base or path.as_uri()
        if target := entry.get("catalog"):
            catalog.chained.append((base, target))
        elif target := entry.get("uri"):
            catalog.uris.setdefault(entry.get("name", ""), []).append((base, target))
        elif start := entry.get("uriStartString"):
            catalog.rewrites.append((start, base, entry.get("rewritePrefix", "")))
    catalog.rewrites.sort(key=lambda rewrite: -len(rewrite[0]))
    return catalog
