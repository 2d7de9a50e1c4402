import json
import shutil

import pytest
from click.testing import CliRunner

from axiomlens.operations.catalog import OPERATIONS
from axiomlens_prompts import INSTRUCTIONS
from axiomlens_server.cli import cli
from tests.search.scripted_llm import calls, scripted_llm
from tests.served import COAST

pytest.importorskip("langchain_openai")

from axiomlens_server.langchain_tools import tools

SEARCH = ("search_axioms", {"ontology": "coast.omn", "text": "oyster bed", "method": "keyword"})
PREVIEW = ("preview_change", {"ontology": "coast.omn", "add": ["beach SubClassOf 'adjacent to' some sea"]})


@pytest.fixture
def coast(tmp_path):
    return tmp_path / shutil.copy(COAST, tmp_path)


def chat(coast, typed, *options):
    return CliRunner().invoke(cli, ["chat", str(coast.parent), *options], input=typed)


def last(request):
    return request["messages"][-1]["content"]


def apply_the_preview(request):
    return calls(
        ("apply_change", {"ontology": "coast.omn", "change_id": json.loads(last(request))["change_id"]})
    )


def test_each_operation_is_a_confined_tool_that_writes_nothing_unasked(coast):
    by_name = {tool.name: tool for tool in tools(coast.parent)}
    assert by_name.keys() == OPERATIONS.keys()
    assert "oyster reef" in json.loads(by_name["search_axioms"].invoke(SEARCH[1]))["axioms"][0]["owl"]
    assert "outside the served folders" in by_name["search_axioms"].invoke(
        SEARCH[1] | {"ontology": str(COAST)}
    )
    assert "Bad arguments: `k`" in by_name["search_axioms"].invoke(SEARCH[1] | {"k": 0})
    module = {"ontology": "coast.omn", "concepts": ["beach"]}
    assert json.loads(by_name["extract_module"].invoke(module))["axioms"]
    assert "did not allow" in by_name["extract_module"].invoke(module | {"output": "part.ofn"})
    assert list(coast.parent.iterdir()) == [coast]


def test_the_agent_searches_answers_and_remembers(coast, monkeypatch):
    with scripted_llm(monkeypatch, calls(SEARCH), "It is a \x1b[2Jreef.", "Yes.") as requests:
        result = chat(coast, "What is an oyster bed?\nSure?\n/new\nHello\n")
    assert result.exit_code == 0 and "It is a [2Jreef.\n" in result.stdout
    assert {tool["function"]["name"] for tool in requests[0]["tools"]} == OPERATIONS.keys()
    assert INSTRUCTIONS in requests[0]["messages"][0]["content"]
    assert "An oyster reef is defined as" in last(requests[1])
    assert [len(request["messages"]) for request in requests] == [2, 4, 6, 2]


@pytest.mark.parametrize(
    ("answer", "options", "is_written"),
    [("y\n", [], True), ("\n", [], False), ("", [], False), ("y\n", ["--read-only"], False)],
)
def test_a_write_needs_the_users_yes(coast, monkeypatch, answer, options, is_written):
    with scripted_llm(monkeypatch, calls(PREVIEW), apply_the_preview, "Done.") as requests:
        result = chat(coast, answer, "--ask", "Put beaches by the sea", *options)
    assert result.exit_code == 0
    assert (coast.read_bytes() != COAST.read_bytes()) == is_written
    assert ("did not allow" in last(requests[2])) != is_written
    assert ("adjacentTo some Sea" in result.stdout) != bool(options)  # The diff comes with the question.


def test_the_chat_outlives_a_failing_endpoint_and_an_endless_agent(coast, monkeypatch):
    monkeypatch.setattr("axiomlens_server.agent.MOST_ROUNDS", 2)
    script = [(400, {"error": {"message": "Too long"}}), (200, b"<html>"), calls(("no_such_tool", {}))]
    with scripted_llm(monkeypatch, *script) as requests:
        result = chat(coast, "one\ntwo\nthree\nfour\n")
    assert result.exit_code == 0
    assert "answered 400: Too long" in result.stderr and "not in OpenAI's format" in result.stderr
    assert result.stderr.count("Stopped after 2 rounds") == 2
    roles = [message["role"] for message in requests[-1]["messages"]]
    assert roles.count("assistant") == roles.count("tool")


def test_the_chat_goes_on_after_a_tool_call_that_is_not_json(coast, monkeypatch):
    garbled = calls(SEARCH)
    garbled["tool_calls"][0]["function"]["arguments"] = "ontology=coast.omn"
    with scripted_llm(monkeypatch, garbled, "Second answer.", "Third answer.") as requests:
        result = chat(coast, "one\ntwo\nthree\n")
    assert "can't be read" in result.stderr
    assert [result.stdout.count(f"{nth} answer.") for nth in ("Second", "Third")] == [1, 1]
    assert [message["role"] for message in requests[1]["messages"]][1:] == [
        "user",
        "assistant",
        "tool",
        "user",
    ]


def test_chat_says_how_to_configure_it(coast, monkeypatch):
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    result = chat(coast, "")
    assert result.exit_code == 1 and "AXIOMLENS_LLM_MODEL" in result.stderr


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"finish_reason": "length"}, "cut off at the model's length limit"),
        ({"finish_reason": "content_filter"}, "content filter"),
        ({"prompt_tokens": 1024}, "read only 1,024 tokens"),
    ],
)
def test_a_cut_reply_or_prompt_is_reported_and_its_calls_are_not_made(coast, monkeypatch, fault, said):
    with scripted_llm(monkeypatch, calls(SEARCH) | fault) as requests:
        result = chat(coast, "", "--ask", "What is an oyster bed?")
    assert result.exit_code == 1 and said in result.stderr and len(requests) == 1
