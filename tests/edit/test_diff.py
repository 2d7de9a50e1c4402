import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from axiomlens import apply_change, compare_ontologies, preview_change
from axiomlens.edit.diff.statements import differences
from axiomlens.edit.header import is_of_header
from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import load, read_document
from axiomlens.owl.model.canonical import functional
from axiomlens_server.commands.diff import command
from tests.oracle import owl_api
from tests.owl.project.layouts import commit, needs_git, turtle, write
from tests.served import served

POTS = """format-version: 1.2
subsetdef: slim "Slim"
ontology: k

[Term]
id: K:1
name: vessel

[Term]
id: K:2
name: pot
def: "A deep vessel." [PMID:1]
synonym: "cauldron" NARROW [PMID:2]
is_a: K:1 ! vessel

[Term]
id: K:3
name: pan
comment: Shallow.
xref: W:1
is_a: K:1 ! vessel
"""
PAN = POTS[POTS.index("[Term]\nid: K:3") :]
# What a curator replaces in the text, and the edits that say so.
CHANGES = {
    "rename": ("name: pot", "name: deep pot", [{"action": "rename", "concept": "K:2", "text": "deep pot"}]),
    "define": ("A deep", "A tall", [{"action": "define", "concept": "K:2", "text": "A tall vessel."}]),
    "cite": (
        "[PMID:1]",
        "[PMID:1, PMID:3]",
        [{"action": "define", "concept": "K:2", "xrefs": ["PMID:1", "PMID:3"]}],
    ),
    "reword": (
        "cauldron",
        "caldron",
        [{"action": "synonym", "concept": "K:2", "text": "caldron", "old": "cauldron"}],
    ),
    "reword wholly": (
        "cauldron",
        "stew kettle",
        [{"action": "synonym", "concept": "K:2", "text": "stew kettle", "old": "cauldron"}],
    ),
    "comment": (
        "comment: Shallow.\n",
        "",
        [{"action": "annotate", "concept": "K:3", "property": "comment", "old": "Shallow."}],
    ),
    "subset": ("xref:", "subset: slim\nxref:", ["annotate"]),
    "move": (
        "W:1\nis_a: K:1",
        "W:1\nis_a: K:2",
        [{"action": "move", "concept": "K:3", "target": "K:2", "old": "K:1"}],
    ),
    "create": (
        PAN,
        PAN + '\n[Term]\nid: K:4\nname: wok\ndef: "A round pan." [PMID:4]\nis_a: K:3\n',
        ["create"],
    ),
    "delete": (PAN, "", [{"action": "delete", "concept": "K:3"}]),
    "change_id": ("K:1", "K:9", [{"action": "change_id", "concept": "K:1", "id": "K:9"}]),
    "obsolete": (
        PAN,
        "[Term]\nid: K:3\nname: obsolete pan\ncomment: Shallow.\nxref: W:1\nis_obsolete: true\nreplaced_by: K:2\n",
        ["obsolete"],
    ),
    "axiom": ("xref:", "disjoint_from: K:2\nxref:", ["add"]),
}


def versions(folder, old, new, syntax=None):
    for name, text in (("old", old), ("new", new)):
        converted = syntaxes.write(read_document(text.encode()), syntax).text if syntax else text
        write(folder, {f"{name}/k.owl": converted})
    return folder / "old/k.owl", folder / "new/k.owl"


@pytest.mark.parametrize("syntax", [None, Syntax.FUNCTIONAL, Syntax.TURTLE])
@pytest.mark.parametrize("name", CHANGES)
def test_a_change_is_the_edit_that_a_curator_would_name(tmp_path, name, syntax):
    found, replacement, expected = CHANGES[name]
    old, new = versions(tmp_path, POTS, POTS.replace(found, replacement), syntax)
    edits = compare_ontologies(new, old).edits
    if syntax is None:
        assert [
            edit.action if isinstance(expected[0], str) else edit.model_dump() for edit in edits
        ] == expected
    assert (expected[0] if isinstance(expected[0], str) else expected[0]["action"]) in [
        e.action for e in edits
    ]
    apply_change(old, preview_change(old, edits=edits).change_id, force=True)
    assert not compare_ontologies(new, old).edits


@pytest.mark.parametrize(
    ("was", "now"), [("", "alt_id: K:8\n"), ("alt_id: K:8\n", ""), ("alt_id: K:8\n", "alt_id: K:9\n")]
)
def test_an_alt_id_line_is_one_edit(tmp_path, was, now):
    old, new = versions(tmp_path, *(POTS.replace("name: pot\n", f"name: pot\n{line}") for line in (was, now)))
    (only,) = compare_ontologies(new, old).edits
    assert (only.action, only.concept) == ("annotate", "K:2")
    apply_change(old, preview_change(old, edits=[only]).change_id)
    assert not compare_ontologies(new, old).edits


def test_an_alternative_id_goes_with_its_stub_in_owl(tmp_path):
    merged = POTS.replace("name: pan\n", "name: pan\nalt_id: K:7\n")
    both = merged.replace("name: pot\n", "name: pot\nalt_id: K:8\n")
    old, new = versions(tmp_path, both, merged, Syntax.FUNCTIONAL)
    (only,) = compare_ontologies(new, old).edits
    assert only.action == "delete"
    apply_change(old, preview_change(old, edits=[only]).change_id)
    assert not compare_ontologies(new, old).edits


def test_the_last_use_of_a_usual_property_is_not_hidden_in_its_deletion(tmp_path):
    without = POTS.replace('synonym: "cauldron" NARROW [PMID:2]\n', "")
    old, new = versions(tmp_path, POTS, without, Syntax.FUNCTIONAL)
    assert compare_ontologies(new, old).edits[0].old == "cauldron"


def test_only_the_faults_that_a_change_brings_are_reported(tmp_path):
    """Most classes lie beyond the change's reach, and one of those is unsatisfiable already."""
    rest = " ".join(f":C{n} a owl:Class ; rdfs:subClassOf :Tool ." for n in range(20))
    base = f"""{rest} :Pot owl:disjointWith :Pan . :Old rdfs:subClassOf :Pot, :Pan . :Wok rdfs:subClassOf :Pan .
        :Mini rdfs:subClassOf :Wok . :Lid rdfs:subClassOf :Cap .
        :Top owl:equivalentClass [ owl:intersectionOf (:Cap :Round) ] ; rdfs:subClassOf :Lid ."""
    added = " :Wok rdfs:subClassOf :Pot . :Lid rdfs:subClassOf :Round ."
    old, new = versions(tmp_path, turtle("k", base), turtle("k", base + added))
    review = compare_ontologies(new, old)
    assert sorted(each.label for each in review.newly_unsatisfiable) == ["mini", "wok"]
    empty, same = (each for each in review.problems if each.kind in ("unsatisfiable", "cycle"))
    assert (empty.rule, empty.concept.label) == ("unsatisfiable", "wok")
    assert same.rule == "inferred_equivalence" and "'lid'" in same.evidence and "'top'" in same.evidence


def test_a_later_page_follows_a_change_to_the_earlier_version(tmp_path):
    renamed = POTS.replace("name: p", "name: big p")
    old, new = versions(tmp_path, POTS, renamed)
    assert [each.text for each in compare_ontologies(new, old, offset=1).edits] == ["big pan"]
    old.write_text(renamed)
    assert not compare_ontologies(new, old, offset=1).edits


@pytest.mark.parametrize("syntax", list(filter(syntaxes.is_editable, Syntax)))
def test_another_syntax_is_no_change(tmp_path, syntax):
    old, _ = versions(tmp_path, POTS, POTS)
    assert not compare_ontologies(versions(tmp_path / "other", POTS, POTS, syntax)[1], old).edits


def test_blank_nodes_are_compared_by_what_is_said_of_them(tmp_path):
    facts = [":a :by [ :name 'x' ; :age 1 ] .", ":b :by [ :name 'y' ; :age 2 ] ."]
    old, new = versions(tmp_path, turtle("k", " ".join(facts)), turtle("k", " ".join(facts[::-1])))
    assert not compare_ontologies(new, old).edits
    new.write_text(
        turtle("k", " ".join(facts).replace("'x'", "'z'").replace("'y'", "'x'").replace("'z'", "'y'"))
    )
    assert compare_ontologies(new, old).edits


@needs_git
def test_a_review_of_a_project_since_its_last_commit(tmp_path):
    base = ':Pot a owl:Class ; rdfs:label "pot" . :Pan a owl:Class ; rdfs:label "pan" . :Tool a owl:Class .'
    main = turtle(
        "main",
        ":Wok a owl:Class ; rdfs:subClassOf :Pan . :Both a owl:Class ; rdfs:subClassOf :Pan, :Pot .",
        ["base"],
    )
    commit(write(tmp_path, {"main.ttl": main, "base.ttl": turtle("base", base)}))
    added = " :Pan rdfs:subClassOf :Tool ; owl:disjointWith :Pot ."
    write(tmp_path, {"base.ttl": turtle("base", base.replace('"pot"', '"pan"') + added)})
    with served(tmp_path) as client:
        review = client.call("compare_ontologies", ontology="main.ttl")
        assert sorted(edit["action"] for edit in review["edits"]) == ["add", "move", "rename"]
        assert [each["iri"][-4:] for each in review["newly_unsatisfiable"]] == ["Both"]
        assert "Wok SubClassOf Tool" in [each["owl"] for each in review["gained"]]
        assert "duplicate_label" in [each["rule"] for each in review["problems"]]
        commit(tmp_path)
        assert not client.call("compare_ontologies", ontology="main.ttl")["edits"]
        assert client.call("compare_ontologies", ontology="main.ttl", revision="HEAD~1") == review


@needs_git
def test_a_new_file_is_started(tmp_path):
    write(commit(tmp_path), {"k.obo": POTS})
    actions = [edit.action for edit in compare_ontologies(tmp_path / "k.obo").edits]
    assert (actions[0], actions.count("create")) == ("start", 3)


def test_too_many_differences_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("axiomlens.edit.diff.edits.MAX_STATEMENTS", 3)
    with pytest.raises(AxiomlensError, match="the limit is 3"):
        compare_ontologies(*versions(tmp_path, POTS, POTS.replace(PAN, "")))


def test_two_earlier_versions_are_refused(tmp_path):
    with pytest.raises(AxiomlensError, match="not both"):
        compare_ontologies(*versions(tmp_path, POTS, POTS), revision="main")


def test_text_in_a_markdown_review_stays_text(tmp_path):
    label = "`` <img src=x> [a](b) @someone **c** `\n\n# d | \x1b[2J"
    old, new = versions(
        tmp_path, *(turtle("k", f':A a owl:Class ; rdfs:label """{text}""" .') for text in ("a", label))
    )
    review = (
        CliRunner()
        .invoke(command, [str(new), "--other", str(old), "--markdown"], catch_exceptions=False)
        .stdout
    )
    inline = [child for token in MarkdownIt().parse(review) for child in token.children or ()]
    assert any("<img src=x> [a](b) @someone" in each.content for each in inline if each.type == "code_inline")
    outside = "".join(each.content for each in inline if each.type != "code_inline")
    assert not set("<@[#|") & set(outside) and "\x1b" not in review


def test_a_long_review_fits_in_a_comment(tmp_path):
    many = "".join(f"\n[Term]\nid: K:{n}\nname: {'long name ' * 30}{n}\nis_a: K:2\n" for n in range(10, 200))
    old, new = versions(tmp_path, POTS, POTS + many)
    review = CliRunner().invoke(command, [str(new), "--other", str(old), "--markdown"]).stdout
    assert len(review) < 65_536 and "Edits by concept (190)" in review and " more, which" in review


def test_the_differences_are_robots(data):
    folder = data / "conformance/robot/diff"
    (file,) = differences(load(folder / "edit.owl"), load(folder / "release.owl"))
    lines = (
        (folder / "release-diff.txt")
        .read_text()
        .replace("rdfs:label", "<http://www.w3.org/2000/01/rdf-schema#label>")
    )
    expected = {line for line in lines.splitlines() if line[:1] in ("+", "-") and "OntologyID" not in line}
    assert {
        f"{sign} {functional(s)}"
        for sign, side in (("+", file.added), ("-", file.removed))
        for s in side
        if not is_of_header(s)
    } == expected
    edits = compare_ontologies(folder / "release.owl", folder / "edit.owl").edits
    assert [edit.action for edit in edits] == ["change_id", "create"]


def test_the_differences_are_the_owl_apis(tmp_path):
    changed = POTS
    for name in ("create", "rename", "cite", "reword", "move", "subset", "axiom"):
        changed = changed.replace(*CHANGES[name][:2])
    paths = versions(tmp_path, POTS, changed)
    old, new = (set(document.statements) for document in owl_api().read(paths))
    (file,) = differences(*map(load, paths))
    assert (set(file.removed), set(file.added)) == (old - new, new - old)


def test_a_class_from_a_new_import_is_not_declared_and_removed(tmp_path):
    def saved(name, iri, body):
        (tmp_path / name).write_text(f"Prefix(:=<http://x.org/k#>)\nOntology(<http://x.org/{iri}>\n{body}\n)")
        return str(tmp_path / name)

    saved("base.ofn", "base", "Declaration(Class(:Vessel))")
    old = saved("old.ofn", "pots", "Declaration(Class(:Pot))")
    new = saved(
        "new.ofn", "pots", "Import(<http://x.org/base>) Declaration(Class(:Pot)) SubClassOf(:Pot :Vessel)"
    )
    edits = compare_ontologies(new, other=old).edits
    assert edits[0].action == "import"
    assert "remove" not in [edit.action for edit in edits]
