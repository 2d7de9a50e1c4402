import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import msgpack

from axiomlens.operations import workspace
from axiomlens.owl import model as m
from axiomlens.owl import parsed as parsed_files
from axiomlens.owl import stored
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.model import columns
from tests.owl import strategies

ROOT = """@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
:root a owl:Ontology ; owl:imports :part .
:rex a owl:NamedIndividual ; :likes :bone .
"""
CATALOG = """<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
<uri name="http://example.org/part" uri="part.ttl"/></catalog>"""
PART = "@prefix owl: <http://www.w3.org/2002/07/owl#> . <http://example.org/part> a owl:Ontology .\n"


@given(st.lists(strategies.statements, max_size=6))
def test_columns_give_back_what_they_were_given(statements):
    data = msgpack.encode(columns.pack(statements))
    assert columns.unpack(msgpack.decode(data, type=columns.Column)) == statements


@pytest.fixture
def restart(tmp_path, monkeypatch):
    """Opens the ontology as a new process would. Gives it, with the names of the files that were parsed."""
    monkeypatch.setenv("AXIOMLENS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(stored, "SMALLEST", 0)
    (tmp_path / "root.ttl").write_text(ROOT)
    (tmp_path / "part.ttl").write_text(PART + "<http://example.org/likes> a owl:ObjectProperty .")
    (tmp_path / "catalog-v001.xml").write_text(CATALOG)
    read = syntaxes.read

    def restart():
        parsed = set()
        monkeypatch.setattr(syntaxes, "read", lambda *given: parsed.add(given[1][-8:]) or read(*given))
        monkeypatch.setattr(workspace, "_loaded", type(workspace._loaded)())
        parsed_files._on_disk.clear()
        parsed_files._versions.clear()
        ontology = workspace.get(tmp_path / "root.ttl")
        stored.keep_parsed()
        return ontology, parsed

    return restart


def test_a_restart_parses_nothing(restart):
    (first, _), (second, parsed) = restart(), restart()
    assert not parsed
    assert [vars(each.document) for each in second.sources] == [vars(each.document) for each in first.sources]


def test_an_import_that_changes_a_statements_meaning_is_noticed(restart, tmp_path):
    assert [type(axiom) for axiom in restart()[0].logical_axioms] == [m.ObjectPropertyAssertion]
    (tmp_path / "part.ttl").write_text(PART + "<http://example.org/likes> a owl:AnnotationProperty .")
    assert not restart()[0].logical_axioms


def test_a_damaged_copy_is_replaced(restart, tmp_path):
    expected = restart()[0].logical_axioms
    for path in tmp_path.glob("cache/parsed/*"):
        path.write_bytes(path.read_bytes().replace(b"example", b"exbmple"))
    ontology, parsed = restart()
    assert (ontology.logical_axioms, parsed) == (expected, {"root.ttl", "part.ttl"})
    assert not restart()[1]


def test_a_new_class_in_the_root_does_not_make_a_large_import_be_parsed_again(restart, tmp_path):
    restart()
    (tmp_path / "root.ttl").write_text(ROOT + ":Dog a owl:Class .")
    assert restart()[1] == {"root.ttl"}
