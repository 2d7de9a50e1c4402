import json
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from mcp import StdioServerParameters

from axiomlens_evals.client import connect
from axiomlens_prompts import PROMPTS, fill, skill
from axiomlens_server.cli import cli
from axiomlens_server.clients import CLIENTS

WINDOWS = [r"C:\Users\Zoë O'Neil\Scripts\axiomlens.exe", "serve", r"D:\$terms & 🐚"]


def run(*words):
    return CliRunner().invoke(cli, list(map(str, words)))


def test_the_printed_configuration_starts_a_server_from_any_folder(coast, monkeypatch):
    monkeypatch.chdir(coast.parent)
    server = json.loads(run("setup", "claude-desktop", ".").stdout)["mcpServers"]["axiomlens"]
    assert Path(server["command"]).is_absolute()
    with connect(StdioServerParameters(**server, cwd=coast.anchor)) as session:
        assert [Path(each["path"]).name for each in session.call("find_ontologies")["ontologies"]] == [
            "coast.omn"
        ]


def test_paths_stay_text_in_each_clients_language(tmp_path):
    server = {"command": WINDOWS[0], "args": WINDOWS[1:]}
    assert tomllib.loads(CLIENTS["codex"].write(WINDOWS, True)) == {"mcp_servers": {"axiomlens": server}}
    assert json.loads(CLIENTS["vscode"].write(WINDOWS, True)) == {
        "servers": {"axiomlens": server | {"type": "stdio"}}
    }
    assert shlex.split(CLIENTS["claude-code"].write(WINDOWS, False))[4:] == ["--", *WINDOWS]
    assert (
        CLIENTS["claude-code"]
        .write(WINDOWS, True)
        .endswith(r"'--' 'C:\Users\Zoë O''Neil\Scripts\axiomlens.exe' 'serve' 'D:\$terms & 🐚'")
    )


@pytest.mark.parametrize(("platform", "place"), [("darwin", "Application Support"), ("win32", "%APPDATA%")])
def test_the_place_is_that_of_the_platform(platform, place, tmp_path, monkeypatch):
    from axiomlens_server.commands import setup

    monkeypatch.setattr(setup, "sys", type("sys", (), {"platform": platform, "executable": sys.executable}))
    assert place in run("setup", "claude-desktop", tmp_path).stderr


def test_doctor_passes_a_sound_install_and_notes_a_misspelt_variable(coast, monkeypatch):
    monkeypatch.setenv("AXIOMLENS_LANGAUGE", "de")
    result = run("doctor", coast.parent)
    assert result.exit_code == 0, result.output
    for said in ("AXIOMLENS_LANGAUGE is not a setting", "all-MiniLM-L6-v2 runs", "holds 1 ontology"):
        assert said in result.stdout


def test_doctor_lists_every_fault_with_its_remedy(coast, monkeypatch):
    monkeypatch.setenv("AXIOMLENS_DATA", str(coast))
    monkeypatch.setenv("AXIOMLENS_ENCODER", str(coast.parent))
    result = run("doctor", coast.parent / "absent")
    faults = [line for line in result.stdout.splitlines() if line.startswith("fault")]
    assert result.exit_code == 1 and [line.split()[1] for line in faults] == ["history", "model", "folder"]
    assert "Set AXIOMLENS_DATA" in faults[0]


def test_the_skill_holds_every_prompt_and_the_shipped_copy_is_current():
    assert all(fill(name) in skill() for name in PROMPTS)
    shipped = Path(__file__).parents[2] / "skills" / "axiomlens" / "SKILL.md"
    assert shipped.read_text(encoding="utf-8") == skill()


def test_an_edited_skill_is_not_overwritten_unasked(tmp_path):
    file = tmp_path / "axiomlens" / "SKILL.md"
    assert run("skill", tmp_path).exit_code == 0 and file.read_text().startswith("---\nname: axiomlens\n")
    file.write_text("mine")
    assert run("skill", tmp_path).exit_code == 1 and file.read_text() == "mine"
