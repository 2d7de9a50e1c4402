"""The manual's examples. Those that name `coast.omn` run, in order; other commands must at least parse."""

import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from axiomlens_server.cli import cli
from axiomlens_server.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def commands(block):
    for line in block.replace("\\\n", " ").splitlines():
        if found := re.match(r"(?:\$ )?(?:\w+=\S+ )*axiomlens (.*)", line):
            yield shlex.split(re.split(r" [|>] | &$", found[1])[0], comments=True)


def assert_parses(arguments):
    command, context = cli, click.Context(cli)
    while isinstance(command, click.Group) and arguments and not arguments[0].startswith("-"):
        command, arguments = command.get_command(context, arguments[0]), arguments[1:]
        assert command is not None
    known = {"--help"}.union(*(parameter.opts + parameter.secondary_opts for parameter in command.params))
    assert {word.partition("=")[0] for word in arguments if re.match(r"--?[a-z]", word)} <= known


@each_page
def test_examples(page, coast, monkeypatch):
    monkeypatch.chdir(coast.parent)
    change_id = ""
    for language, block in blocks(page):
        if language == "python" and "coast.omn" in block:
            exec(block, {})
        for arguments in commands(block) if language in ("sh", "bash", "console") else ():
            assert_parses(arguments)
            if "coast.omn" in arguments and "--save" not in arguments:
                result = CliRunner().invoke(cli, [word.replace("CHANGE_ID", change_id) for word in arguments])
                assert result.exit_code == 0, result.output
                change_id = next(iter(re.findall(r"change.id\W+(\w+)", result.stdout)), change_id)


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_tool_reference_is_current():
    assert (ROOT / "docs" / "tools.md").read_text(encoding="utf-8") == reference()
