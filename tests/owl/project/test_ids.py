import pytest

import axiomlens
from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import load, read_document
from axiomlens.owl.model.iris import OBO
from axiomlens.owl.project.id_ranges import editor_ranges, id_ranges
from axiomlens.owl.project.ids import UsedIds
from tests.owl.project.layouts import commit, git, needs_git, turtle, unpacked, write

RANGES = """# Kept by hand.
Prefix: idrange: <http://purl.obolibrary.org/obo/k/idrange/>
Prefix: allocatedto: <http://purl.obolibrary.org/obo/IAO_0000597>
Prefix: iddigits: <http://purl.obolibrary.org/obo/IAO_0000596>
Ontology: <http://purl.obolibrary.org/obo/k/k-idranges.owl>
  Annotations: iddigits: 5
AnnotationProperty: allocatedto:
AnnotationProperty: iddigits:
Datatype: idrange:1
  Annotations: allocatedto: "Première Éditrice"
  EquivalentTo: xsd:integer[> 0 , <= 99]
Datatype: idrange:2
  Annotations: allocatedto: "Second Editor (second@example.org)"
  EquivalentTo: xsd:integer[>= 100, < 200]
"""


@pytest.fixture
def ranged(tmp_path):
    return write(tmp_path, {"k-edit.obo": "ontology: k\n\n[Term]\nid: K:00001\n", "k-idranges.owl": RANGES})


def test_a_file_of_ranges_is_not_listed_as_an_ontology(ranged):
    assert [each.path for each in axiomlens.find_ontologies(folder=ranged).ontologies] == [
        str(ranged / "k-edit.obo")
    ]


def test_ids_count_wherever_the_project_has_them(tmp_path):
    files = {
        "k.obo": "format-version: 1.2\n\n[Term]\nid: K:001\nxref: OK:777\n",
        "old.obo": "format-version: 1.2\n\n[Term]\nid: K:002\nalt_id: K:009\n",
        "more/b.ttl": turtle("b", f"@prefix obo: <{OBO}> . obo:K_005 a owl:Class . :K_006 a owl:Class ."),
        "conflict.ttl": turtle("c", f"<<<<<<< a\n<{OBO}K_007> a owl:Class .\n>>>>>>> b"),
    }
    ids = UsedIds(load(write(tmp_path, files) / "k.obo"))
    assert {1, 2, 5, 7, 9} <= ids.numbers(OBO + "K_") < set(range(10))
    for _ in range(3):  # Many questions switch it to an index.
        found = {n: file.name for n in range(10) if (file := ids.file_using(f"{OBO}K_00{n}"))}
        assert found == {2: "old.obo", 5: "b.ttl", 7: "conflict.ttl", 9: "old.obo"}


def test_a_bare_number_is_an_id_only_in_its_namespace(tmp_path):
    files = {"a.ttl": turtle("a", ":1 a owl:Class ."), "b.ttl": turtle("b", ':4 rdfs:comment "At 12:30" .')}
    assert UsedIds(load(write(tmp_path, files) / "a.ttl")).numbers("http://kitchen.org/terms#") == {1, 4}


@pytest.mark.parametrize("syntax", [None, Syntax.FUNCTIONAL, Syntax.RDFXML])
def test_ranges_are_read_in_any_syntax(ranged, syntax):
    if syntax:
        write(ranged, {"k-idranges.owl": syntaxes.write(read_document(RANGES.encode()), syntax).text})
    found = id_ranges(load(ranged / "k-edit.obo"))
    assert [each[2:] for each in found] == [(OBO + "K_", 5, range(1, 100)), (OBO + "K_", 5, range(100, 200))]


@needs_git
def test_the_editor_is_the_argument_then_a_setting_then_the_git_user(ranged, monkeypatch):
    def start(editor=None):
        return editor_ranges(load(ranged / "k-edit.obo"), editor)[0].numbers.start

    git(commit(ranged), "config", "user.name", "Editor")
    with pytest.raises(AxiomlensError, match="Première Éditrice; Second Editor"):
        start()
    git(ranged, "config", "user.email", "second@example.org")
    assert start() == 100
    monkeypatch.setenv("AXIOMLENS_EDITOR", "premiere editrice")
    assert start() == 1
    write(ranged, {"axiomlens.toml": 'editor = "Second Editor"'})
    assert (start(), start("Première")) == (100, 1)
    with pytest.raises(AxiomlensError, match="no range for the editor 'Third'"):
        start("Third")


@needs_git
def test_real_ranges(data, tmp_path):
    ro = next(unpacked(data, "ro", tmp_path).rglob("components/core.owl"))
    assert [each.numbers for each in editor_ranges(load(ro), "Melissa Haendel")] == [range(3001, 3301)]
    eco = next(unpacked(data, "eco", tmp_path).rglob("eco-edit.owl"))
    expected = [range(1830, 3001), range(1501, 1601)]
    assert [each.numbers for each in editor_ranges(load(eco, imports=False), "James Munro")] == expected
