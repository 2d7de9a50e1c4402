import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from axiomlens.operations.check import known_rules
from axiomlens.owl.formats.syntaxes import syntax_for
from axiomlens.owl.loading import load
from axiomlens.owl.saving import Output
from axiomlens_server.cli import cli
from tests.quality.examples import obo

ROOT = Path(__file__).resolve().parents[2]
HEAD = """@prefix : <http://kitchen.org/k#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


def term(name, parent="Vessel", label=None):
    texts = f'rdfs:label "{label or name.lower()}"; skos:definition "A thing called {name} here."'
    return f":{name} a owl:Class; {texts}; rdfs:subClassOf {f':{parent}' if parent else 'owl:Thing'} .\n"


def append(name, text):
    with Path(name).open("a", encoding="utf-8") as stream:
        stream.write(text)


def git(*arguments):
    subprocess.run(
        ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments],
        check=True,
        capture_output=True,
    )


def check(*arguments):
    done = CliRunner().invoke(cli, ["check", *arguments], catch_exceptions=False)
    return done.exit_code, done.output


def problems(*arguments):
    found = json.loads(check(*arguments, "--json")[1])["problems"]
    return sorted((each["rule"], each["concept"]["label"]) for each in found)


@pytest.fixture(autouse=True)
def kitchen(tmp_path, monkeypatch):
    """A clean project of a root and one module, with no model to be had."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AXIOMLENS_ENCODER", str(tmp_path / "no-such-model"))
    append(
        "base.ttl",
        f"{HEAD}<http://kitchen.org/base> a owl:Ontology .\n{term('Vessel', None)}{term('Pot')}{term('Pan')}",
    )
    header = "<http://kitchen.org/all> a owl:Ontology; owl:imports <http://kitchen.org/base> .\n"
    append("all.ttl", HEAD + header + term("Wok", "Pot") + ":Wok rdfs:subClassOf :Pan .\n")
    git("init")


def test_the_level_decides_the_exit_code():
    assert check() == (0, "Passed: 0 error(s), 0 warning(s), 0 info in all.ttl.\n")
    append("base.ttl", ':Pot rdfs:comment "Deep. " .\n')
    assert [check("all.ttl", *more)[0] for more in ([], ["--fail-on", "WARN"], ["--fail-on", "info"])] == [
        0,
        1,
        1,
    ]
    append("base.ttl", term("Jug", label="jug "))
    code, output = check("all.ttl")
    assert code == 1
    assert output.startswith("base.ttl:8: error [label_whitespace] 'jug'")
    assert check("all.ttl", "--fail-on", "none")[0] == 0


@pytest.mark.parametrize("suffix", ["ttl", "owl", "owx", "ofn", "omn", "obo"])
def test_each_problem_has_its_line_in_every_syntax(suffix):
    stanzas = (
        'id: XO:1\nname: vessel\ndef: "A container." []',
        'id: XO:2\nname: jug\ndef: "lipped, and \\"tall\\" <too>." []\nis_a: XO:1',
        "id: XO:12\nname: pan\nis_a: XO:1",
    )
    path = Path(f"pots.{suffix}").resolve()
    Output(path, syntax_for(path)).save(load(obo(Path.cwd(), *stanzas)).root.document)
    lines = path.read_text().splitlines()
    found = json.loads(check(path.name, "--json")[1])["problems"]
    shown = {each["rule"]: lines[each["line"] - 1] for each in found if each.get("line")}
    assert "lipped" in shown["lowercase_definition"]
    assert re.search(r"XO[:_]12|<Declaration>", shown["missing_definition"])


def test_a_module_is_checked_within_its_root():
    append("all.ttl", term("Jug", label="jug "))
    append("base.ttl", ":Pot owl:disjointWith :Pan .\n")
    assert problems("base.ttl") == [("unsatisfiable", "wok")]
    assert problems("base.ttl", "all.ttl") == [("label_whitespace", "jug"), ("unsatisfiable", "wok")]


def test_a_broken_file_fails_and_the_others_are_still_checked():
    append("other.ttl", HEAD + ":A a owl:Class ; .. \n")
    append("all.ttl", term("Jug", label="jug "))
    code, output = check("other.ttl", "all.ttl", "--fail-on", "none")
    assert code == 1
    assert re.search(r"error: .*other\.ttl, line 3", output)
    assert "[label_whitespace]" in output


def test_since_reports_only_what_is_new():
    append("base.ttl", term("Jug", label="jug ") + ':Pan rdfs:label "skillet", "frypan" .\n')
    git("add", ".")
    git("commit", "-m", "First")
    Path("base.ttl").write_text(Path("base.ttl").read_text().replace(', "frypan"', ""))
    assert (check("base.ttl")[0], check("base.ttl", "--since", "HEAD")[0]) == (1, 0)
    append("all.ttl", term("Mug", label="mug "))
    assert problems("all.ttl", "--since", "HEAD") == [("label_whitespace", "mug")]
    code, output = check("all.ttl", "--since", "nowhere")
    assert code == 1
    assert "nowhere" in output


def test_the_commit_that_mends_a_broken_file_passes():
    whole = Path("base.ttl").read_text()
    append("base.ttl", ":Jug a")
    git("add", ".")
    git("commit", "-m", "Broken")
    Path("base.ttl").write_text(whole)
    code, output = check("base.ttl", "--since", "HEAD")
    assert code == 0
    assert "the earlier version can't be read" in output


@pytest.mark.parametrize(
    ("setting", "last"), [('fail_on = "WARN"', "none"), ('checks.missing_label = "ERROR"', "off")]
)
def test_a_wrong_level_is_told_the_right_ones(setting, last):
    append("axiomlens.toml", setting)
    assert f'Write one of "error", "warn", "info", "{last}".' in check()[1]


def test_settings_accept_problems_and_refuse_a_misspelt_rule():
    append("base.ttl", term("Jug", label="jug ") + term("Mug", label="mug "))
    append("axiomlens.toml", '[[accepted]]\nrule = "label_whitespace"\nconcept = "jug"\n')
    assert problems("axiomlens.toml") == [("label_whitespace", "mug")]
    append("axiomlens.toml", '[checks]\nlabel_whitespace = "info"\n')
    assert check()[0] == 0
    append("axiomlens.toml", 'missing_defintion = "off"\n')
    code, output = check()
    assert code == 1
    assert "Did you mean missing_definition?" in output


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ('follows = "wok SubClassOf vessel"', "Passed"),
        ('does_not_follow = "pot SubClassOf pan"', "Passed"),
        ('empty = "SELECT ?c { ?c rdfs:subClassOf :Wok }"', "Passed"),
        ('follows = "pot SubClassOf pan"', "This does not follow."),
        ('does_not_follow = "wok SubClassOf vessel"', "This follows, and it must not."),
        ('does_not_follow = "wok SubClassOf ketle"', "ketle"),
        ('does_not_follow = "SubClassOf(:Wok :Ketle)"', "The ontology has no http://kitchen.org/k#Ketle"),
        ('empty = "SELECT ?c { ?c rdfs:subClassOf :Pan }"', "has 1 row(s): http://kitchen.org/k#Wok"),
        ('empty = "ASK { :Wok rdfs:subClassOf :Pan }"', "must be false"),
        ('empty = "SELECT ?c { ?c rdfs:subClassOf :Wock }"', "the ontology has no :Wock"),
        ('empty = "SELECT ?c { ?c owl:deprecated true }"', "Passed"),
        ('empty = "SELECT ?c { ?c"', "line 1"),
        ('folows = "wok SubClassOf vessel"', "unknown field `folows`"),
        ('name = "nothing asked"', "A question has one of"),
    ],
)
def test_competency_questions(question, said):
    append("all.questions.toml", f"[[question]]\n{question}\n")
    code, output = check("all.ttl")
    assert said in output
    assert code == (said != "Passed")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[[question]]\nfollows = "wok SubClassOf pot"\n' * 1001, "length <= 1000"),
        ('ontology = "all\\u0000.ttl"\nquestion = []', "at `$.ontology`"),
        ("a." * 100_000 + "a = 1", "a dotted key"),
        ("#" * (2 << 20), "at most 1 MiB"),
    ],
    ids=["many", "null", "dotted", "large"],
)
def test_a_file_of_questions_past_a_limit_is_refused(text, said):
    append("all.questions.toml", text)
    code, output = check("all.ttl")
    assert code == 1 and said in output


def test_what_cannot_be_told_is_never_a_pass():
    Path("sparql").mkdir()
    append("sparql/no-children.rq", "SELECT ?c { ?c rdfs:subClassOf :Wok }")
    append(
        "sparql/more.questions.toml", '[[question]]\nname = "apart"\ndoes_not_follow = "pot SubClassOf pan"\n'
    )
    append("axiomlens.toml", 'questions = ["sparql"]\n')
    assert check() == (0, "Passed: 0 error(s), 0 warning(s), 0 info in all.ttl, with 2 question(s).\n")
    append("all.ttl", "<http://kitchen.org/all> owl:imports <http://elsewhere.org/gone> .\n")
    assert problems() == [("undecided_question", "apart"), ("undecided_question", "no-children")]


def test_the_hook_passes_ontologies_and_settings():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    names = [
        "src/x-edit.obo",
        "a.questions.toml",
        "axiomlens.toml",
        "pyproject.toml",
        "catalog-v001.xml",
        "x-idranges.owl",
    ]
    passed = [
        name for name in names if re.search(hook["files"], name) and not re.search(hook["exclude"], name)
    ]
    assert passed == names[:3]


def test_the_manual_lists_every_rule_at_its_level():
    rows = re.findall(
        r"(?m)^\| (`.*?) \| (error|warning|info) \|", (ROOT / "docs/checking.md").read_text("utf-8")
    )
    assert {name: level for names, level in rows for name in re.findall(r"`(\w+)`", names)} == known_rules()
