from pathlib import Path

import pytest

from axiomlens import find_ontologies
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import load, load_edited, read_document
from axiomlens.owl.project import ownership
from axiomlens.owl.project.catalog import local_path
from axiomlens.owl.project.headers import read_header
from axiomlens.owl.project.project import project_of
from axiomlens.owl.project.revisions import load_revision
from axiomlens.runtime.access import Access, confined
from tests.owl.project.layouts import catalog, commit, git, names, needs_git, turtle, unpacked, write

TERMS = "http://kitchen.org/terms#"
KITCHEN = {
    "all.ttl": turtle("all", imports=["pots", "tools"]),
    "parts/pots/pots.ttl": turtle(
        "pots", ':Pot a owl:Class ; rdfs:label "pot" ; rdfs:subClassOf :Thing .', ["base"]
    ),
    "parts/tools.ttl": turtle("tools", ":Spoon a owl:Class ; rdfs:subClassOf :Thing .", ["base"]),
    "core/first.ttl": turtle("base", ':Thing a owl:Class ; rdfs:label "thing" .'),
    "shop.ttl": turtle("shop", ":Pot a owl:Class ; rdfs:subClassOf :Ware .", ["pots"]),
}


def roles(folder):
    listed = find_ontologies(folder=folder).ontologies
    return {each.path.removeprefix(str(folder))[1:].replace("\\", "/"): each.role for each in listed}


@needs_git
def test_a_work_tree_is_the_project_less_what_git_ignores(tmp_path):
    write(tmp_path, KITCHEN | {".gitignore": "build/\n*.old.ttl\n", "a.old.ttl": turtle("old")})
    write(commit(tmp_path), {"build/all.ttl": turtle("built", imports=["base"])})
    base = tmp_path / "core/first.ttl"
    project = project_of(base)
    assert project.folder == tmp_path
    assert names(project.files) == ["all.ttl", "first.ttl", "pots.ttl", "shop.ttl", "tools.ttl"]
    assert names(project.importers(base)) == ["all.ttl", "pots.ttl", "shop.ttl", "tools.ttl"]
    assert names(project.roots_importing([base])) == ["all.ttl", "shop.ttl"]
    assert names(project.roots_importing([tmp_path / "parts/tools.ttl"])) == ["all.ttl"]
    assert list(roles(tmp_path).items())[:2] == [("all.ttl", "root"), ("shop.ttl", "root")]
    (tmp_path / ".gitignore").write_text("shop.ttl\n")  # Git ignores no file that it tracks.
    assert {"shop.ttl", "a.old.ttl"} <= set(names(project_of(base).files))


@pytest.mark.parametrize("has_git", [True, False])
def test_a_work_tree_needs_no_git(tmp_path, monkeypatch, has_git):
    (write(tmp_path, KITCHEN) / ".git").mkdir()
    if not has_git:
        monkeypatch.setenv("PATH", "")
    assert names(s.path for s in load(tmp_path / "parts/pots/pots.ttl").sources) == ["first.ttl", "pots.ttl"]


def test_the_highest_catalog_that_reaches_a_file_marks_its_project(tmp_path):
    write(tmp_path, {"catalog-v001.xml": catalog(other="elsewhere/x.ttl")})
    top = write(tmp_path / "top", KITCHEN | {"catalog-v001.xml": catalog(pots="parts/pots/pots.ttl")})
    pots = top / "parts/pots/pots.ttl"
    assert project_of(pots).folder == project_of(pots.with_name("new.ttl")).folder == top
    assert not load(pots).missing_imports
    assert project_of(top / "core/first.ttl").folder == top / "core"
    with confined(Access((top / "parts",))):
        assert project_of(pots).folder == pots.parent
        assert load(pots).missing_imports == ("http://kitchen.org/base",)


@needs_git
def test_a_server_sees_no_part_of_a_work_tree_outside_its_folders(tmp_path):
    commit(write(tmp_path, KITCHEN | {"axiomlens.toml": "not = toml ="}))
    with confined(Access((tmp_path / "parts",))):
        assert names(project_of(tmp_path / "parts/tools.ttl").files) == ["pots.ttl", "tools.ttl"]
        assert load(tmp_path / "parts/tools.ttl").missing_imports


def test_any_catalog_of_the_project_beats_a_file_with_that_iri(tmp_path):
    files = {"other/catalog-v001.xml": catalog(base="chosen.ttl"), "other/chosen.ttl": turtle("renamed")}
    (write(tmp_path, KITCHEN | files) / ".git").mkdir()
    assert load(tmp_path / "parts/tools.ttl").sources[1].path.name == "chosen.ttl"


def test_a_circle_of_imports_has_one_root(tmp_path):
    write(tmp_path, {f"{a}.ttl": turtle(a, imports=[b]) for a, b in ("ab", "bc", "cb")})
    assert names(project_of(tmp_path / "c.ttl").roots_importing([tmp_path / "c.ttl"])) == ["a.ttl"]
    (tmp_path / "a.ttl").unlink()
    assert sorted(roles(tmp_path).values()) == ["module", "root"]


@needs_git
def test_a_repository_cannot_make_git_run_its_programs(tmp_path):
    commit(write(tmp_path, KITCHEN | {".gitattributes": "*.ttl filter=x diff=x\n"}))
    program = f"echo > '{tmp_path.as_posix()}/ran' #"
    for key in ("core.fsmonitor", "core.pager", "filter.x.clean", "filter.x.smudge", "diff.x.textconv"):
        git(tmp_path, "config", key, program)
    write(tmp_path, {"shop.ttl": turtle("shop")})
    assert len(roles(tmp_path)) == len(KITCHEN)
    assert len(load_revision(tmp_path / "shop.ttl", "HEAD").sources) == 3
    assert not (tmp_path / "ran").exists()


def test_the_roles_of_an_odk_build(tmp_path):
    parts = ["hand", "table", "listed", "ruled"]
    imports = [*parts, "go"]
    files = {f"src/ontology/components/{name}.owl": turtle(name) for name in parts}
    files |= {
        "src/ontology/k-edit.owl": turtle("k", imports=imports),
        "src/ontology/imports/go_import.owl": turtle("go"),
        "src/ontology/subsets/slim.owl": turtle("k"),
        "src/ontology/k-odk.yaml": "components:\n  products:\n    - filename: listed.owl\n      use_template: true\n",
        "src/ontology/k.Makefile": "$(COMPONENTSDIR)/ruled.owl: x.sparql\n\trobot query\n",
        "src/templates/table.tsv": "ID\n",
        "k.owl": turtle("k"),
        "uses.ttl": turtle("uses", imports=["k"]),
    }
    (write(tmp_path, files) / ".git").mkdir()
    found = {name.rpartition("/")[2]: role for name, role in roles(tmp_path).items()}
    generated = ["k.owl", "slim.owl", "go_import.owl", "table.owl", "listed.owl", "ruled.owl"]
    expected = {"k-edit.owl": "root", "uses.ttl": "root", "hand.owl": "module"}
    assert found == expected | dict.fromkeys(generated, "generated")
    project = project_of(tmp_path / "k.owl")
    assert project.origin(tmp_path / "src/ontology/components/table.owl").endswith("table.tsv")
    assert project.origin(tmp_path / "k.owl").endswith("k-edit.owl")
    assert names(project.imports(tmp_path / "uses.ttl")) == ["k-edit.owl"]


def test_a_release_is_generated_only_if_its_source_is_there(tmp_path):
    files = {"dist/a.ttl": turtle("a"), "src/deep/source.ttl": turtle("a"), "releases/b.ttl": turtle("b")}
    (write(tmp_path, files | {"c.ttl": turtle("c", imports=["a"])}) / ".git").mkdir()
    expected = {"c.ttl": "root", "releases/b.ttl": "root", "src/deep/source.ttl": "module"}
    assert roles(tmp_path) == expected | {"dist/a.ttl": "generated"}


def test_a_copy_is_told_by_its_publisher_and_the_settings_can_overrule_that(tmp_path):
    renamed = "".join(f"<http://upper.org/u#C{n}> a owl:Class .\n" for n in range(12))
    files = {
        "main.ttl": turtle("main", ":Pot a owl:Class .", ["part", "upper", "http://people.net/people"]),
        "part.ttl": turtle("part", ":Lid a owl:Class . <http://people.net/terms#Person> a owl:Class ."),
        "upper.ttl": turtle("upper", renamed),
        "people.ttl": turtle("people", ":Person a owl:Class .", host="http://people.net"),
        "examples/x.ttl": turtle("x", ":X a owl:Class .", ["http://kitchen.org/main"], "http://example.org"),
    }
    (write(tmp_path, files) / ".git").mkdir()
    expected = {"main.ttl": "root", "examples/x.ttl": "root", "part.ttl": "module"}
    assert roles(tmp_path) == expected | {"upper.ttl": "copy", "people.ttl": "copy"}
    ontology = load(tmp_path / "main.ttl")
    assert set(ownership.own_classes(ontology)) == {m.Class(TERMS + "Pot"), m.Class(TERMS + "Lid")}
    write(tmp_path, {"axiomlens.toml": 'own = ["people.ttl"]\ngenerated = ["part.ttl"]\n'})
    assert ontology.is_stale()
    assert names(s.path for s in ownership.own_sources(load(tmp_path / "main.ttl"))) == [
        "main.ttl",
        "people.ttl",
    ]
    assert roles(tmp_path)["part.ttl"] == "generated"


@pytest.mark.parametrize("stub", ["", '<http://xmlns.com/foaf/0.1/Agent> a owl:Class ; rdfs:label "agent" .'])
def test_a_reused_class_is_not_the_projects_own(tmp_path, stub):
    body = (
        f':Cook a owl:Class ; rdfs:label "cook" ; rdfs:subClassOf <http://xmlns.com/foaf/0.1/Agent> . {stub}'
    )
    ontology = load(write(tmp_path, {"a.ttl": turtle("a", body)}) / "a.ttl")
    assert list(ownership.own_classes(ontology)) == [m.Class(TERMS + "Cook")]


def test_an_entity_is_at_home_where_it_is_defined(tmp_path):
    (write(tmp_path, KITCHEN) / ".git").mkdir()
    shop, pot = load(tmp_path / "shop.ttl"), m.Class(TERMS + "Pot")
    assert ownership.home_file(shop, pot.iri).name == "pots.ttl"
    assert names(ownership.files_stating(shop, m.Declaration(pot))) == ["pots.ttl", "shop.ttl"]
    assert ownership.file_of(shop, m.SubClassOf(pot, m.Class(TERMS + "Ware"))).name == "shop.ttl"
    assert names(s.path for s in shop.closure_of(shop.sources[1].path).sources) == ["first.ttl", "pots.ttl"]


def test_an_edit_to_several_files_is_loaded_before_it_is_written(tmp_path):
    (write(tmp_path, KITCHEN) / ".git").mkdir()
    before, shop = load(tmp_path / "all.ttl"), load(tmp_path / "shop.ttl")
    assert before.sources[1].document is shop.sources[1].document
    texts = {
        "parts/tools.ttl": turtle("tools", imports=["new"]),
        "new.ttl": turtle("new", ":New a owl:Class ."),
    }
    after = load_edited(before.path, {tmp_path / name: text.encode() for name, text in texts.items()}, before)
    assert {cls.iri.removeprefix(TERMS) for cls in after.classes} == {"Pot", "Thing", "New"}
    assert after.sources[1].document is before.sources[1].document
    assert after.is_stale() and not before.is_stale()
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode())
    assert before.is_stale() and not after.is_stale()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('llm_url = "http://localhost"', "unknown field `llm_url`"),
        ('questions = ["../secret"]', "outside the project"),
        ('own = ["/etc"]', "outside the project"),
        ("editor = 3", "Expected `str`"),
        ("editor", "TOML"),
    ],
)
def test_settings_hold_conventions_only(tmp_path, text, cause):
    write(tmp_path, {"a.ttl": turtle("a"), "axiomlens.toml": text})
    with pytest.raises(AxiomlensError, match=f"axiomlens.toml.*{cause}"):
        load(tmp_path / "a.ttl")


@pytest.mark.parametrize("syntax", list(filter(syntaxes.is_editable, Syntax)))
def test_a_header_is_read_from_a_file_whose_end_is_damaged(tmp_path, syntax):
    text = "ontology: k\ndata-version: 1\nimport: http://x.org/b\n\n[Term]\nid: K:2\nis_a: K:1\n"
    document = read_document(text.encode())
    data = syntaxes.write(document, syntax).text.encode() + b"\n<<<<<<< a\n(\n>>>>>>> b\n"
    header = read_header(tmp_path / "k", lambda size: data[:size])
    assert (header.names, header.imports) == ((document.iri, document.version_iri), ("http://x.org/b",))


def test_a_catalog_on_a_network_share_reaches_that_share_alone():
    base = "file://server/share/k/catalog-v001.xml"
    assert local_path("imports\\a b.owl", base).as_posix().endswith("/server/share/k/imports/a b.owl")
    for reference in ("file://other/share/a.owl", "\\\\other\\share\\a.owl", "file:////other/share/a.owl"):
        for start in (base, "file:///k/catalog-v001.xml"):
            assert not (local_path(reference, start) or Path()).as_posix().startswith("//other")


@needs_git
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("soma", {"owl/DUL.owl": "copy", "owl/SOMA-OBJ.owl": "module", "owl/SOMA-HOME.owl": "root"}),
        ("eco", {"src/ontology/eco-edit.owl": "root", "src/ontology/modules/obi_logic.owl": "generated"}),
        ("ssn", {"ssn/rdf/ontology/core/sosa-common.ttl": "module"}),
        ("emmo", {"emax.ttl": "root", "perspectives/holistic.ttl": "module"}),
    ],
)
def test_real_projects(data, tmp_path, name, expected):
    found = {
        path.removeprefix(f"{name}/"): role for path, role in roles(unpacked(data, name, tmp_path)).items()
    }
    assert expected.items() <= found.items()
    assert list(found.values()).count("copy") == (name == "soma")
    if name != "ssn":  # Its examples import ontologies that are not in the repository.
        listed = find_ontologies(folder=tmp_path).ontologies
        assert not [iri for each in listed for iri in each.imports if iri.startswith("http")]
