import json
import os
import sys
import threading

import pytest
from mcp import MCPError

import axiomlens
from axiomlens.corpus.documents import read_corpus
from axiomlens.operations import workspace
from axiomlens.operations.catalog import OPERATIONS
from axiomlens.operations.operation import operation
from axiomlens.operations.results import Result
from axiomlens.runtime import access
from axiomlens.runtime.progress import report
from axiomlens_evals.client import ToolFailed, connect, launch
from tests.served import COAST, served

WRITERS = {
    "extract_module",
    "domain_coverage",
    "apply_change",
    "undo_change",
    "find_concepts",
    "annotate_text",
    "query_ontology",
}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_session_over_stdio(coast, mode):
    (coast.parent / "page.owl").write_text("<html><body>Not found</body></html>")
    with connect(launch(coast.parent, env={"LC_ALL": "C"}), mode=mode) as session:
        with pytest.raises(ToolFailed, match=r"page\.owl: this is an HTML page"):
            session.call("open_ontology", ontology="page.owl")
        [listed] = session.call("find_ontologies")["ontologies"]
        found = session.call(
            "search_axioms", ontology=listed["path"], text="a ring of coral around a lagoon", k=3
        )
    assert "Every atoll surrounds a lagoon." in [axiom["sentence"] for axiom in found["axioms"]]


def test_every_operation_is_a_tool_and_a_function(tmp_path):
    with served(tmp_path) as session:
        tools = session.portal.call(session.client.list_tools).tools
    assert {tool.name for tool in tools} == set(filter(str.islower, axiomlens.__all__)) - {"corpus_terms"}
    assert {tool.name for tool in tools if not tool.annotations.read_only_hint} == WRITERS
    assert all(getattr(axiomlens, tool.name).__name__ == tool.name and tool.description for tool in tools)


def test_text_and_structured_content_are_each_complete(coast):
    arguments = {"ontology": coast.name, "concept": "atoll"}
    with served(coast.parent) as session:
        result = session.portal.call(session.client.call_tool, "describe_concept", arguments)
    assert json.loads(result.content[0].text) == result.structured_content
    assert result.structured_content == axiomlens.describe_concept(coast, "atoll").to_json()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": "reef", "k": 0}, "`k`: .*greater than or equal to 1"),
        ({"text": "reef", "k": 10**6}, "`k`: .*less than or equal to 200"),
        ({"text": "reef " * 30_000}, "at most 100000 characters"),
        ({"query": "reef"}, "`text` is missing; `query` is not an argument.*takes ontology, text"),
        ({"text": "reef", "ontology": "absent.owl"}, "absent.owl does not exist"),
        ({"text": "reef", "ontology": '"data\\\\Coast.owl"'}, r"Did you mean \S+coast.omn\?"),
        ({"text": "reef", "ontology": "a long text " * 1000}, "^.{,100} is not a file path"),
        ({"text": "reef", "ontology": ["a.owl", "b.owl"]}, "`ontology`: it takes the path of one file"),
        ({"text": "reef", "ontology": "."}, "is not a file"),
        ({"text": "reef", "ontology": "https://example.org/o.owl"}, "nothing is fetched"),
    ],
)
def test_errors_reach_the_model(coast, arguments, message):
    with served(coast.parent) as session, pytest.raises(ToolFailed, match=message):
        session.call("search_axioms", **{"ontology": coast.name} | arguments)


@pytest.mark.parametrize(
    ("tool", "careless", "clean"),
    [
        (
            "verbalize",
            {"axioms": '["atoll SubClassOf reef"]', "syntax": None},
            {"axioms": ["atoll SubClassOf reef"]},
        ),
        ("verbalize", {"axioms": "Every atoll is a reef."}, {"axioms": ["atoll SubClassOf reef"]}),
        (
            "explain",
            {"statement": "Is an atoll a kind of coral reef?"},
            {"statement": "atoll SubClassOf 'coral reef'"},
        ),
        ("find_problems", {"kinds": "label", "k": "2", "corpus": ""}, {"kinds": ["label"], "k": 2}),
        ("extract_module", {"concepts": "atoll", "output": ""}, {"concepts": ["atoll"]}),
        ("search_axioms", {"text": 42, "method": "keyword"}, {"text": "42", "method": "keyword"}),
    ],
)
def test_a_slip_with_one_meaning_costs_no_call(coast, tool, careless, clean):
    with served(coast.parent) as session:
        assert session.call(tool, ontology=coast, **careless) == session.call(tool, ontology=coast, **clean)


def test_every_argument_has_a_plain_type(tmp_path):
    with served(tmp_path) as session:
        tools = session.portal.call(session.client.list_tools).tools
    fields = {
        (tool.name, name): field for tool in tools for name, field in tool.input_schema["properties"].items()
    }
    assert [key for key, field in fields.items() if "type" not in field] == [("find_concepts", "ontology")]
    assert [each["type"] for each in fields["find_concepts", "ontology"]["anyOf"]] == ["string", "array"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name")
def test_a_file_name_that_is_not_unicode_spoils_no_listing(coast):
    (coast.parent / os.fsdecode(b"k\xfcste.omn")).write_bytes(coast.read_bytes())
    with connect(launch(coast.parent)) as session:
        paths = [each["path"] for each in session.call("find_ontologies")["ontologies"]]
    assert paths == [str(coast), str(coast.with_name("k?ste.omn"))]


def test_no_path_leads_outside_the_served_folders(coast):
    inside = coast.parent / "inside"
    inside.mkdir()
    (inside / "link.omn").symlink_to(coast)
    (inside / "up").symlink_to(coast.parent)
    with served(inside) as session:
        for path in (str(coast), coast.as_uri(), "../coast.omn", "link.omn", "up/coast.omn", "../absent.omn"):
            with pytest.raises(ToolFailed, match="outside the served folders"):
                session.call("open_ontology", ontology=path)
        assert session.call("find_ontologies")["ontologies"] == []


def test_a_long_list_is_cut_and_continues(tmp_path):
    terms = "".join(f"\n[Term]\nid: X:{n}\nname: kind {n}\nis_a: X:0\n" for n in range(1, 301))
    (tmp_path / "wide.obo").write_text("ontology: x\n\n[Term]\nid: X:0\nname: root\n" + terms)
    labels, offset = [], 0
    with served(tmp_path) as session:
        while offset is not None:
            piece = session.call("describe_concept", ontology="wide.obo", concept="root", offset=offset)
            assert len(json.dumps(piece)) < 16_000
            assert piece["total"] == 300
            labels += [child["label"] for child in piece["children"]]
            offset = piece.get("next_offset")
    assert labels == [f"kind {n}" for n in range(1, 301)]


class Counted(Result):
    axioms: int = 0
    words: int = 0


@pytest.fixture
def slow(monkeypatch):
    """A tool that works until `slow.finish` is set."""

    @operation("slow")
    def slow(ontology: str, terms: str | None = None, corpus: str | None = None) -> Counted:
        loaded = workspace.get(ontology)
        words = len(access.readable(terms).read_text().split()) if terms else 0
        words += sum(len(text.split()) for _, text in read_corpus(corpus).texts()) if corpus else 0
        slow.runs += 1
        report("counting", 1, 4)
        slow.finish.wait(60)
        return Counted(axioms=len(loaded.logical_axioms), words=words)

    slow.runs, slow.finish = 0, threading.Event()
    monkeypatch.setitem(OPERATIONS, "slow", slow.operation)
    return slow


def wait_until_counting(session, coast, **more):
    while session.once("slow", ontology=coast, **more)["progress"] != "counting: 25%":
        pass


def test_long_work_reports_progress_goes_on_and_is_picked_up(coast, slow):
    messages = []

    async def listen(progress, total, message):
        messages.append(message)

    with served(coast.parent, call_seconds=0.3) as session:
        wait_until_counting(session, coast)
        call = session.client.call_tool
        session.portal.call(lambda: call("slow", {"ontology": str(coast)}, progress_callback=listen))
        slow.finish.set()
        assert session.call("slow", ontology=coast)["axioms"] > 0
    assert set(messages) == {"counting: 25%"}
    assert slow.runs == 1


def test_work_on_an_older_file_is_not_picked_up(coast, slow):
    with served(coast.parent, call_seconds=0.3) as session:
        wait_until_counting(session, coast)
        coast.write_text("Ontology(SubClassOf(<a:x> <a:y>))")
        slow.finish.set()
        assert session.call("slow", ontology=coast)["axioms"] == 1


def test_work_on_older_terms_is_not_picked_up(coast, slow):
    (terms := coast.with_name("terms.txt")).write_text("reef")
    with served(coast.parent, call_seconds=0.3) as session:
        wait_until_counting(session, coast, terms=terms)
        terms.write_text("reef atoll")
        slow.finish.set()
        assert session.call("slow", ontology=coast, terms=terms)["words"] == 2


@pytest.mark.parametrize(
    ("corpus", "written", "words"), [("a/b/c.txt", "c", 2), ("a", "c", 2), ("a", "new", 3)]
)
def test_work_on_an_older_corpus_is_not_picked_up(coast, slow, corpus, written, words):
    (folder := coast.parent / "a" / "b").mkdir(parents=True)
    (folder / "c.txt").write_text("reef")
    with served(coast.parent, call_seconds=0.3) as session:
        wait_until_counting(session, coast, corpus=corpus)
        (folder / f"{written}.txt").write_text("reef atoll")
        slow.finish.set()
        assert session.call("slow", ontology=coast, corpus=corpus)["words"] == words


def test_a_cancelled_call_is_picked_up(coast, slow):
    with served(coast.parent) as session:
        pending = session.portal.start_task_soon(session.client.call_tool, "slow", {"ontology": str(coast)})
        while not slow.runs:
            slow.finish.wait(0.01)
        pending.cancel()
        assert session.call("verbalize", ontology=coast, axioms=["atoll SubClassOf reef"])["axioms"]
        slow.finish.set()
        assert session.call("slow", ontology=coast)["axioms"] > 0


def test_prompts(tmp_path):
    with served(tmp_path) as session:
        prompts = session.portal.call(session.client.list_prompts).prompts
        filled = session.portal.call(
            session.client.get_prompt, "find_axioms", {"ontology": "o.owl", "text": "$x"}
        )
        with pytest.raises(MCPError, match="needs: text"):
            session.portal.call(session.client.get_prompt, "find_axioms", {"ontology": "o.owl"})
    names = {
        "map_terms",
        "resolve_ticket",
        "review_change",
        "find_axioms",
        "review_ontology",
        "repair_ontology",
        "choose_ontology",
        "model_from_text",
    }
    assert {prompt.name for prompt in prompts} == names
    assert '"$x"' in filled.messages[0].content.text


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("query_ontology", {"sparql": "SELECT * { ?s ?p ?o }", "output": "out.csv"}),
        ("extract_module", {"concepts": ["atoll"], "output": "out.ttl"}),
        ("domain_coverage", {"terms": "terms.txt", "output": "out.ttl"}),
        ("find_concepts", {"texts": ["atoll", "dune"], "output": "out.csv"}),
        ("annotate_text", {"text": "An atoll and a dune.", "output": "out.csv"}),
    ],
)
def test_the_next_page_of_a_call_that_wrote_a_file_is_not_refused(tmp_path, tool, arguments):
    (tmp_path / "coast.omn").write_bytes(COAST.read_bytes())
    (tmp_path / "terms.txt").write_text("atoll\nfjord\nskerry\n")
    with served(tmp_path) as session:
        assert session.call(tool, ontology="coast.omn", **arguments)["output"]
        assert "output" not in session.call(tool, ontology="coast.omn", offset=1, **arguments)
