"""XML catalogs (`catalog-v001.xml`), with which Protégé and ROBOT map import IRIs to local files."""

import os
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from axiomlens.errors import AxiomlensError
from axiomlens.owl.project.tree import Reader, Tree
from axiomlens.runtime.messages import clipped

CATALOG = "catalog-v001.xml"
_MOST_BYTES = 4 << 20

_EMPTY = b"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<catalog prefer="public" xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
</catalog>
"""
_OPENING = re.compile(rb"(?s)(?:<!--.*?-->|<(?![\w.-]*:?catalog\b)|[^<])*+<([\w.-]+:|)catalog\b[^>]*?(/?)>")


def local_path(reference: str, base: str) -> Path | None:
    """The path that a URI reference names, if it is on this machine or on the network share of `base`."""
    try:
        parts = urlsplit(urljoin(base, reference.replace("\\", "/")))
    except ValueError:
        return None
    if parts.scheme != "file" or "\0" in unquote(parts.path):
        return None
    host = "" if parts.netloc == "localhost" else parts.netloc
    location = f"//{host}{parts.path}" if host else parts.path
    # Even a look at another host's share would sign in there.
    if unquote(location).replace("\\", "/").startswith("//") and not _is_on_share_of(location, base):
        return None
    return _path(location)


def _is_on_share_of(location: str, base: str) -> bool:
    host = urlsplit(base).netloc.lower()
    return bool(host) and location.lower().startswith(f"//{host}/")


def _path(location: str) -> Path:
    from urllib.request import url2pathname  # It takes 20 ms to import.

    return Path(url2pathname(location))


class Catalog(NamedTuple):
    uris: dict[str, list[Path]]
    rewrites: list[tuple[str, str, str]]  # The start of an IRI, a base and a prefix. The longest is first.
    chained: list[Path]

    def paths_for(self, iri: str) -> Iterator[Path]:
        yield from self.uris.get(iri, ())
        for start, base, prefix in self.rewrites:
            if iri.startswith(start) and (path := local_path(prefix + iri[len(start) :], base)):
                yield path

    def reaches(self, folder: Path) -> bool:
        """Whether it sends any import into this folder."""
        rewritten = filter(None, (local_path(prefix, base) for _, base, prefix in self.rewrites))
        return any(path.parent == folder for paths in self.uris.values() for path in paths) or any(
            map(folder.is_relative_to, rewritten)
        )


def catalog_chain(start: Path, tree: Tree) -> list[Catalog]:
    """The catalog at `start`, if there is one, and those that it chains to."""
    pending, found = [start], dict[Path, Catalog]()
    for path in pending:
        if (real := tree.file_at(path)) and real not in found:
            found[real] = tree.derived(_read, path if os.path.islink(path) else real)  # noqa: PTH114
            pending += found[real].chained
    return list(found.values())


def with_entry(path: Path, data: bytes, iri: str, file: Path) -> bytes:
    """The text of the catalog at `path` with one more entry. It comes first, where other tools prefer it."""
    data = data if data.strip() else _EMPTY
    if opening := _OPENING.match(data):
        prefix, newline = opening[1], b"\r\n" if b"\r\n" in data else b"\n"
        fields = f'uri name="{escape(iri)}" uri="{quote(file.relative_to(path.parent).as_posix())}"/>'
        entry = newline + b"    <" + prefix + fields.encode("ascii", "xmlcharrefreplace")
        closing = newline + b"</" + prefix + b"catalog>" if opening[2] else b""
        edited = data[: opening.start(2)] + b">" + entry + closing + data[opening.end() :]
        if file in _read(path, lambda _: edited).paths_for(iri):
            return edited
    raise AxiomlensError(f"{path} can't be added to. Save it as UTF-8, with no xml:base on its root element.")


def _read(path: Path, read: Reader) -> Catalog:
    from lxml import etree

    catalog = Catalog({}, [], [])
    if len(data := read(_MOST_BYTES + 1)) > _MOST_BYTES:
        raise AxiomlensError(f"{path} is larger than the limit of {_MOST_BYTES >> 20} MiB for a catalog.")
    if not (data := data.lstrip()):
        return catalog
    try:
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        root = etree.fromstring(data, parser, base_url=path.as_uri())
    except etree.XMLSyntaxError as error:
        raise AxiomlensError(f"{path} is not valid XML: {clipped(error.msg)}. Mend or remove it.") from error
    for entry in root.iter("{*}uri", "{*}rewriteURI", "{*}nextCatalog"):
        base = entry.base or path.as_uri()
        try:
            host = urlsplit(base).netloc
        except ValueError as error:
            raise AxiomlensError(
                f"{path}: the xml:base {clipped(base)!r} is no IRI. Mend or remove it."
            ) from error
        if host not in ("", "localhost", urlsplit(path.as_uri()).netloc):
            continue
        if start := entry.get("uriStartString"):
            catalog.rewrites.append((start, base, entry.get("rewritePrefix", "")))
        elif (target := entry.get("catalog")) and (chained := local_path(target, base)):
            catalog.chained.append(chained)
        elif (target := entry.get("uri")) and (file := local_path(target, base)):
            catalog.uris.setdefault(entry.get("name", ""), []).append(file)
    catalog.rewrites.sort(key=lambda rewrite: -len(rewrite[0]))
    return catalog
