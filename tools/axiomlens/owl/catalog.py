"""XML catalogs (`catalog-v001.xml`), with which Protégé and ROBOT map import IRIs to local files."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

from lxml import etree

from axiomlens.errors import AxiomlensError
from axiomlens.runtime import access

CATALOG = "catalog-v001.xml"


def local_path(uri: str) -> Path | None:
    """The file on this machine that `uri` names, if the current call may read it."""
    parts = urlsplit(uri)
    if parts.scheme != "file" or parts.netloc not in ("", "localhost") or "%00" in parts.path:
        return None
    path = Path(url2pathname(parts.path))
    return path if access.current().permits(path) else None


def mapped_files(catalog: Path, iri: str, seen: set[Path]) -> Iterator[Path]:
    """Where `catalog`, and those that it chains to, say that `iri` is. They are added to `seen`."""
    if catalog in seen or not access.current().permits(catalog):
        return
    seen.add(catalog)
    if not catalog.is_file():
        return
    try:
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        root = etree.fromstring(catalog.read_bytes(), parser, base_url=catalog.as_uri())
    except etree.XMLSyntaxError as error:
        raise AxiomlensError(f"{catalog} is not valid XML: {error.msg}. Mend or remove it.") from error
    for entry in root.iter("{*}uri", "{*}rewriteURI", "{*}nextCatalog"):
        base, start = entry.base or catalog.as_uri(), entry.get("uriStartString")
        if target := entry.get("catalog"):
            if chained := local_path(urljoin(base, target)):
                yield from mapped_files(chained, iri, seen)
            continue
        if entry.get("name") == iri:
            target = entry.get("uri")
        elif start and iri.startswith(start):
            target = entry.get("rewritePrefix", "") + iri[len(start) :]
        if target and (path := local_path(urljoin(base, target.replace("\\", "/")))):
            yield path
