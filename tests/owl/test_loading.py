import gzip
import os
import shutil

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.owl import files
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import load
from axiomlens.owl.project.odk import edit_source
from axiomlens.runtime.access import Access, confined
from tests.served import COAST

WRITABLE = [syntax for syntax in Syntax if syntaxes.is_editable(syntax)]


def ontology(name, *imports, version=""):
    lines = "".join(f"Import(<{iri}>)\n" for iri in imports)
    return f"Ontology(<http://x.org/{name}> {version}\n{lines}SubClassOf(<http://x.org/{name}#A> <http://x.org/B>)\n)"


def catalog(folder, body):
    namespace = "urn:oasis:names:tc:entity:xmlns:xml:catalog"
    (folder / "catalog-v001.xml").write_text(f'<catalog xmlns="{namespace}">{body}</catalog>')


@pytest.mark.parametrize("syntax", WRITABLE)
@pytest.mark.parametrize("name", ["o.owl", "O.OWL", "o", "o.owl.gz", "packed.owl"])
def test_the_syntax_is_told_from_the_content(tmp_path, syntax, name):
    (tmp_path / "o.obo").write_text(
        "ontology: x\n\n[Term]\nid: X:1\nname: récif\nis_a: X:2\n", encoding="utf-8"
    )
    clean = load(tmp_path / "o.obo")
    text = syntaxes.write(clean.root.document, syntax).text
    saved = text.replace("\n", "\r\n").encode("utf-8-sig")
    (tmp_path / name).write_bytes(gzip.compress(saved) if "gz" in name or "packed" in name else saved)
    loaded = load(tmp_path / name)
    assert loaded.root.syntax is syntax is syntaxes.sniff(tmp_path / name)
    assert loaded.logical_axioms == clean.logical_axioms
    assert loaded.vocabulary.label("http://purl.obolibrary.org/obo/X_1") == "récif"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n# only a comment\n", "empty"),
        (b"<!DOCTYPE html>\n<html><body>404</body></html>", "HTML page"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "Git LFS"),
        (gzip.compress(os.urandom(5000))[:900], "cut off"),
        (b'<?xml version="1.0"?><article xmlns="urn:jats"/>', "<article>"),
        (b"Ontology(<http://x.org/o>\nSubClassOf(<a:b>", "line 2"),
        (b"\x89PNG\r\n", "this is not"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_message_with_the_file_and_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.owl").write_bytes(content)
    with pytest.raises(AxiomlensError, match=f"bad.owl.*{cause}"):
        load(tmp_path / "bad.owl")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(files, "MAX_BYTES", 10_000)
    (tmp_path / "big.owl").write_bytes(pack(b" " * 20_000))
    with pytest.raises(AxiomlensError, match="limit"):
        load(tmp_path / "big.owl")


@pytest.mark.parametrize(
    "entry",
    [
        '<uri name="http://x.org/b" uri="far/away/my%20file.txt"/>',
        '<group xml:base="far/"><uri name="http://x.org/b" uri="away/my file.txt"/></group>',
        '<rewriteURI uriStartString="http://x.org/b" rewritePrefix="far/away/my file.txt"/>',
    ],
)
def test_imports_through_a_catalog(tmp_path, entry):
    (tmp_path / "far/away").mkdir(parents=True)
    (tmp_path / "far/away/my file.txt").write_text(ontology("b"))
    (tmp_path / "a.owl").write_text(ontology("a", "http://x.org/b"))
    catalog(tmp_path, entry)
    loaded = load(tmp_path / "a.owl")
    assert (len(loaded.logical_axioms), loaded.missing_imports) == (2, ())


def test_imports_beside_the_file_by_version_iri_and_in_a_circle(tmp_path):
    (tmp_path / "one.owl").write_text(ontology("a", "http://x.org/b/1.0", "http://x.org/gone"))
    (tmp_path / "two.owl").write_text(ontology("b", "http://x.org/a", version="<http://x.org/b/1.0>"))
    (tmp_path / "gone.ttl").write_text(ontology("other"))
    loaded = load(tmp_path / "one.owl")
    assert [source.path.name for source in loaded.sources] == ["one.owl", "two.owl"]
    assert loaded.missing_imports == ("http://x.org/gone",)


def test_a_namesake_with_another_iri_is_not_taken_for_the_import(tmp_path):
    (tmp_path / "a.owl").write_text(ontology("a", "http://y.org/core.owl"))
    (tmp_path / "core.owl").write_text(ontology("unrelated"))
    assert load(tmp_path / "a.owl").missing_imports == ("http://y.org/core.owl",)


def test_a_change_to_an_import_or_its_arrival_is_noticed(tmp_path):
    (tmp_path / "a.owl").write_text(ontology("a", "http://x.org/b"))
    without = load(tmp_path / "a.owl")
    assert not without.is_stale()
    (tmp_path / "b.owl").write_text(ontology("b"))
    assert without.is_stale()
    loaded = load(tmp_path / "a.owl")
    before = (tmp_path / "b.owl").stat()
    (tmp_path / "b.owl").touch()
    assert not loaded.is_stale()
    (tmp_path / "b.owl").write_text(ontology("b").replace("#A", "#Z"))
    os.utime(tmp_path / "b.owl", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert loaded.is_stale()


def test_no_import_leads_outside_the_served_folders(tmp_path):
    inside = tmp_path / "inside"
    inside.mkdir()
    for name in "bcd":
        (tmp_path / f"{name}.owl").write_text(ontology(name))
    imports = ("http://x.org/b", "http://x.org/c", (tmp_path / "d.owl").as_uri())
    (inside / "a.owl").write_text(ontology("a", *imports))
    (inside / "c.owl").symlink_to(tmp_path / "c.owl")
    catalog(inside, '<uri name="http://x.org/b" uri="../b.owl"/>')
    assert load(inside / "a.owl").missing_imports == ()
    with confined(Access((inside.resolve(),))):
        assert load(inside / "a.owl").missing_imports == imports


def test_geofault_has_its_imports_with_or_without_a_catalog(data, tmp_path):
    shutil.copytree(
        data / "geofault", tmp_path / "g", ignore=shutil.ignore_patterns("catalog*"), dirs_exist_ok=True
    )
    for folder in (data / "geofault", tmp_path / "g"):
        assert len(load(folder / "GeoFaultOntology.owl").logical_axioms) == 586  # The OWL API's count.
    alone = load(data / "geofault/GeoFaultOntology.owl", imports=False)
    stated = alone.vocabulary.by_property["http://purl.obolibrary.org/obo/IAO_0000115"]
    assert (len(alone.logical_axioms), len(stated)) == (206, 88)
    assert all(each.value.lexical.strip() in alone.vocabulary.definition(each.subject) for each in stated)


def test_an_odk_release_names_its_source(data):
    source = data / "odk/geocore/src/ontology/geocore-edit.owl"
    for release in ("geocore.owl", "geocore.obo", "geocore-base.owl"):
        assert edit_source(data / "odk/geocore" / release) == source
    assert (
        edit_source(source)
        is edit_source(source.with_name("geocore-idranges.owl"))
        is edit_source(COAST)
        is None
    )


def test_anonymous_individuals_of_two_files_stay_apart(tmp_path):
    (tmp_path / "a.owl").write_text(
        "Ontology(<http://x.org/a> Import(<http://x.org/b>) ClassAssertion(<a:A> _:x))"
    )
    (tmp_path / "b.owl").write_text("Ontology(<http://x.org/b> ClassAssertion(<a:B> _:x))")
    first, second = load(tmp_path / "a.owl").logical_axioms
    assert first.individual != second.individual
