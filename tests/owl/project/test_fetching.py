import gzip
import ipaddress
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from axiomlens.errors import AxiomlensError
from axiomlens.owl import files
from axiomlens.owl.loading import load
from axiomlens.owl.project import fetching
from axiomlens.owl.project.catalog import with_entry
from axiomlens.owl.project.project import project_of
from axiomlens_server.commands.imports import command
from tests.owl.project.layouts import catalog, turtle, write


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, headers, body = self.server.replies.get(self.path, (404, {}, b"<html>gone</html>"))
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.replies, server.asked = f"http://127.0.0.1:{server.server_port}", {}, []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def run(path, *options):
    result = CliRunner().invoke(command, [str(path), "--json", *options], catch_exceptions=False)
    return result.exit_code, json.loads(result.stdout)["imports"]


def test_imports_are_fetched_only_when_asked_and_then_found_offline(site, tmp_path):
    first = turtle("a", ":A a owl:Class .", ["b/core?v=1&f=2"], site.url).encode()
    site.replies |= {
        "/a/core": (303, {"Location": "../files/a.ttl"}, b""),
        "/files/a.ttl": (200, {}, first),
        "/b/core?v=1&f=2": (200, {}, gzip.compress(b"Ontology(<urn:b> Declaration(Class(<urn:B>)))")),
    }
    kept = "<!-- <catalog> -->\r\n" + catalog(unused="nothing.ttl")
    write(tmp_path, {"main.ttl": turtle("main", imports=[f"{site.url}/a/core"])})
    (tmp_path / "catalog-v001.xml").write_bytes(kept.encode())
    assert run(tmp_path / "main.ttl")[1][0]["file"] is None and not site.asked
    code, rows = run(tmp_path / "main.ttl", "--fetch")
    assert (code, [row["fetched"] for row in rows]) == (0, [True, True])
    site.asked.clear()
    assert run(tmp_path / "main.ttl", "--fetch")[0] == 0 and not site.asked
    ontology = load(tmp_path / "main.ttl")
    assert (len(ontology.classes), ontology.missing_imports) == (2, ())
    assert ontology.sources[1].path.read_bytes() == first
    assert project_of(ontology.path).role(ontology.sources[1].path) == "copy"
    assert (tmp_path / "catalog-v001.xml").read_bytes().endswith(kept.partition('catalog">')[2].encode())


OBO = b"format-version: 1.2\n\n[Term]\nid: K:1\n"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, {}, b"<html>gone</html>"), "answered 404"),
        ((200, {}, b"<!DOCTYPE html><html><body>Sign in</body></html>"), "HTML page"),
        ((200, {}, b"error: try again later\n"), "no ontology"),
        ((200, {}, b""), "empty"),
        ((200, {"Content-Length": 900}, OBO), "cut off"),
        ((200, {"Content-Length": None, "Transfer-Encoding": "chunked"}, b"ff\r\n" + OBO), "download failed"),
        ((200, {"Content-Length": None}, turtle("a", ":A a owl:Class .").encode()[:-8]), "no ontology"),
        ((200, {}, OBO + b" " * 2000), "limit"),
        ((302, {"Location": "/a"}, b""), "redirected more than"),
        ((302, {"Location": "file:///main.ttl"}, b""), "not an http"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_reply_is_named_and_leaves_no_file(site, tmp_path, monkeypatch, reply, cause):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    site.replies["/a"] = reply
    write(tmp_path, {"main.ttl": turtle("main", imports=[f"{site.url}/a"])})
    code, (row,) = run(tmp_path / "main.ttl", "--fetch")
    assert code == 1 and cause in row["error"]
    assert [path.name for path in tmp_path.iterdir()] == ["main.ttl"]


def test_a_public_host_cannot_lead_into_the_local_network(site, tmp_path, monkeypatch):
    """The loopback server plays the public host under one of its two names."""
    kinds = {"127.0.0.1": "192.0.32.10", "localhost": "127.0.0.1"}
    monkeypatch.setattr(fetching, "_addresses", lambda host: [ipaddress.ip_address(kinds[host])])
    inner = f"http://localhost:{site.server_port}/inner"
    site.replies |= {
        "/a": (302, {"Location": inner}, b""),
        "/b": (200, {}, turtle("b", imports=[inner]).encode()),
    }
    write(tmp_path, {"main.ttl": turtle("main", imports=[f"{site.url}/a", f"{site.url}/b"])})
    errors = [row["error"] for row in run(tmp_path / "main.ttl", "--fetch")[1] if row["error"]]
    assert errors == ["it leads to the private address localhost"] * 2
    assert "/inner" not in site.asked


def test_an_entry_goes_into_any_catalog_that_can_take_it(tmp_path):
    path, file = tmp_path / "catalog-v001.xml", tmp_path / "external" / "a b.owl"
    prefixed = b'<c:catalog xmlns:c="urn:oasis:names:tc:entity:xmlns:xml:catalog"/>'
    assert b'<c:uri name="urn:&#233;&quot;" uri="external/a%20b.owl"/>\n</c:catalog>' in with_entry(
        path, prefixed, 'urn:é"', file
    )
    with pytest.raises(AxiomlensError, match="can't be added to"):
        with_entry(path, b'<catalog xml:base="elsewhere/"></catalog>', "urn:a", file)
