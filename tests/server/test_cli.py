import json
import os
import subprocess
import sys
from unittest.mock import MagicMock

import click
import pytest
from click.testing import CliRunner

import axiomlens
from axiomlens.owl import stored
from axiomlens.runtime import bar
from axiomlens_evals.client import AXIOMLENS
from axiomlens_server.cli import cli


def run(*arguments, **options):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)


def test_demo_finds_the_atoll():
    assert "Every atoll surrounds a lagoon." in run("demo").stdout


def test_json_is_the_library_result(coast):
    printed = run("search", coast, "-", "-k", 3, "--method", "keyword", "--json", input="tidal flat")
    assert json.loads(printed.stdout) == axiomlens.search_axioms(coast, "tidal flat", 3, "keyword").to_json()


def test_a_tool_name_works_as_a_subcommand(coast):
    assert "inferred parents:\n  - coral reef" in run("describe_concept", coast, "atoll").stdout


@pytest.mark.parametrize("command", ["open", "check", "imports"])
def test_the_progress_bar_is_gone_before_anything_is_printed(coast, monkeypatch, command):
    def new_bar():
        shown = MagicMock()
        shown.__exit__.side_effect = lambda *_: events.append("bar gone")
        return shown

    events = []
    monkeypatch.setitem(sys.modules, "ipykernel", None)  # Counts as a person who is watching.
    monkeypatch.setattr(bar, "QUIET_SECONDS", 0)
    monkeypatch.setattr(bar, "_new_bar", new_bar)
    monkeypatch.setattr(click, "echo", lambda *_, **__: events.append("line"))
    run(command, coast)
    assert events[:2] == ["bar gone", "line"]


def test_the_answer_does_not_wait_for_the_cache(coast, monkeypatch):
    monkeypatch.setattr(stored, "keep_parsed", lambda: click.echo("cached"))
    lines = run("describe", coast, "atoll").stdout.splitlines()
    assert len(lines) > 1 and lines.index("cached") == len(lines) - 1


def test_help_lists_every_subcommand():
    listed = run("--help").stdout
    assert all(f"\n  {name} " in listed for name in ("search", "apply", "serve", "terms", "report", "eval"))


def test_bad_input_is_one_message(coast):
    result = run("describe", coast, "atol")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: Nothing is called 'atol'. Nearest: atoll")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("place", ["home", "root"])
def test_serve_asks_for_a_folder_in_the_home_or_root_folder(tmp_path, monkeypatch, place):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path if place == "home" else tmp_path.anchor)
    assert "Name a folder" in run("serve").stderr


def test_http_always_wants_a_token(tmp_path):
    assert "AXIOMLENS_TOKEN" in run("serve", "--http", tmp_path, env={"AXIOMLENS_TOKEN": None}).stderr


def test_labels_stay_text_under_the_c_locale(tmp_path):
    (tmp_path / "o.obo").write_text("[Term]\nid: X:1\nname: récif \x1b[2J\nis_a: X:2\n", encoding="utf-8")
    command = [*AXIOMLENS, "verbalize", tmp_path / "o.obo", "X:1 SubClassOf X:2"]
    printed = subprocess.run(
        command, env=os.environ | {"LC_ALL": "C"}, capture_output=True, check=True
    ).stdout
    assert "Every récif [2J is" in printed.decode()


def test_the_server_starts_without_the_heavy_libraries():
    code = "import sys, axiomlens_server.mcp_server; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"numpy", "scipy", "chromadb", "onnxruntime", "spacy", "networkx", "torch"}.intersection(
        loaded
    )


def test_onnx_runtime_keeps_no_device_id(coast, tmp_path):
    """Its telemetry would save one in the home folder."""
    from huggingface_hub.constants import HF_HUB_CACHE

    (home := tmp_path / "home").mkdir()
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    env = kept | {"HOME": str(home), "HF_HUB_CACHE": HF_HUB_CACHE}
    subprocess.run([*AXIOMLENS, "search", coast, "atoll"], env=env, capture_output=True, check=True)
    assert not list(home.rglob("*onnxruntime*"))


@pytest.mark.parametrize(("command", "option"), [("map", "--texts"), ("annotate", "--text")])
def test_a_text_is_an_option_as_in_every_tool_or_else_an_argument(command, option, coast):
    named, bare = (
        CliRunner().invoke(cli, [command, str(coast), *flag, "salt marshes"]) for flag in ([option], [])
    )
    assert named.stdout == bare.stdout and "SaltMarsh" in named.stdout
