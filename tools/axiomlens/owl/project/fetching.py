"""Downloading missing imports. Only `axiomlens imports --fetch` does that: no tool and no loader does."""

import ipaddress
import re
import socket
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple
from urllib import request
from urllib.parse import quote, urldefrag, urljoin, urlsplit

from axiomlens.errors import AxiomlensError
from axiomlens.owl import files
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.project.catalog import CATALOG, with_entry
from axiomlens.owl.project.project import project_of
from axiomlens.runtime.disk import entries
from axiomlens.runtime.files import write_atomically
from axiomlens.runtime.progress import report

FOLDER = "external"  # Files there count as copies, so they are not edited.
MOST_FILES = 500
_MOST_REDIRECTS = 10
_SECONDS = 30  # A download fails once the server has been silent this long.
_HEADERS = {
    "Accept": "application/rdf+xml, text/turtle;q=0.9, application/owl+xml;q=0.8, application/ld+json;q=0.5, */*;q=0.1",
    "User-Agent": "axiomlens",
}
_RESERVED = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)")  # Windows allows no file of these names.


class Fetched(NamedTuple):
    iri: str
    file: Path | None = None
    error: str | None = None


def fetch_imports(root: Path) -> Iterator[Fetched]:
    """Save each missing import, and those that it lacks in turn, and list it in the catalog beside `root`."""
    tried, public = set[str](), set[Path]()
    while pending := [each for each in _missing(root).items() if each[0] not in tried]:
        for iri, importer in pending:
            if len(tried) == MOST_FILES:
                raise AxiomlensError(
                    f"{MOST_FILES} imports were tried, which is the limit. Run it again for more."
                )
            tried.add(iri)
            report(f"fetching {iri}")
            try:
                data, is_public = _download(iri, importer in public)
                file = _save(root, iri, data)
            except AxiomlensError as error:
                yield Fetched(iri, error=str(error))
            else:
                public.update([file] if is_public else [])
                yield Fetched(iri, file)


def _missing(root: Path) -> dict[str, Path]:
    project = project_of(root)
    links = project.finder.links(root, project.import_iris)
    return {iri: file for file, imports in links.items() for iri, found in imports.items() if found is None}


def _download(url: str, is_public: bool) -> tuple[bytes, bool]:
    """The reply's body, and whether the internet had a say in where it came from."""
    # It has no handler for files or FTP, and follows no redirect by itself.
    opener = request.OpenerDirector()
    for handler in (request.ProxyHandler(), request.HTTPHandler(), request.HTTPSHandler()):
        opener.add_handler(handler)
    try:
        for _ in range(_MOST_REDIRECTS + 1):
            url = quote(urldefrag(url).url, safe="%/:?&=@[]!$'()*+,;~")
            is_public = _checked(url, is_public)
            with opener.open(request.Request(url, headers=_HEADERS), timeout=_SECONDS) as reply:
                if reply.status == 200:
                    return _body(reply), is_public
                if reply.status not in (301, 302, 303, 307, 308) or "Location" not in reply.headers:
                    raise AxiomlensError(f"the server answered {reply.status} {reply.reason:.80}")
                url = urljoin(url, reply.headers["Location"])
    except (OSError, HTTPException, ValueError) as error:
        raise AxiomlensError(f"the download failed ({getattr(error, 'reason', None) or error!r})") from error
    raise AxiomlensError(f"it was redirected more than {_MOST_REDIRECTS} times")


def _checked(url: str, is_public: bool) -> bool:
    """Whether the address is public. What comes from the internet may not lead into this network."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise AxiomlensError(f"{url:.200} is not an http or https address")
    addresses = _addresses(parts.hostname)
    is_private = not all(address.is_global for address in addresses)
    if any(address.is_link_local for address in addresses) or (is_public and is_private):
        raise AxiomlensError(f"it leads to the private address {parts.hostname}")
    return not is_private


def _addresses(host: str) -> list[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    with suppress(OSError):  # Behind a proxy, names may not resolve here.
        return [ipaddress.ip_address(found[4][0]) for found in socket.getaddrinfo(host, None)]
    return []


def _body(reply: HTTPResponse) -> bytes:
    body = bytearray()
    while (reply.length or 0) + len(body) <= files.MAX_BYTES:
        if not (part := reply.read(1 << 20)):
            if reply.length:
                raise AxiomlensError("the reply was cut off")
            return bytes(body)
        body += part
    raise AxiomlensError(f"it is larger than the limit of {files.MAX_BYTES >> 30} GiB")


def _save(root: Path, iri: str, data: bytes) -> Path:
    """Save a download and list it in the catalog. Nothing is written unless all of it reads as an ontology."""
    data = files.unpacked(Path(_stem(iri)), data)
    try:
        syntax = syntaxes.detect(data)
        document = syntaxes.read(data, iri, syntax).finish(frozenset())
    except (AxiomlensError, RecursionError) as error:
        raise AxiomlensError(f"the reply is no ontology: {error}") from error
    if not (document.iri or document.statements):
        raise AxiomlensError("the reply is no ontology: it states nothing")
    file, catalog = _new_file(root.parent / FOLDER, iri, syntax), root.with_name(CATALOG)
    try:
        listed = with_entry(catalog, catalog.read_bytes() if catalog.exists() else b"", iri, file)
        file.parent.mkdir(exist_ok=True)
        write_atomically(file, data)
        write_atomically(catalog.resolve(), listed)
    except OSError as error:
        raise AxiomlensError(f"it can't be saved in {file.parent}: {error.strerror}") from error
    return file


def _new_file(folder: Path, iri: str, syntax: Syntax) -> Path:
    extension = next((ending for ending, each in syntaxes.EXTENSIONS.items() if each is syntax), ".json")
    taken = {entry.name.lower() for entry in entries(folder)}
    names = (f"{_stem(iri)}{number}{extension}" for number in chain([""], map("-{}".format, count(2))))
    return folder / next(name for name in names if name.lower() not in taken)


def _stem(iri: str) -> str:
    name = re.sub(r"(?i)(?:\.[a-z]+)+$", "", local_name(iri))
    stem = re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-")[:60]
    return stem if stem and not _RESERVED.fullmatch(stem) else "import"
