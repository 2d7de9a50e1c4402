"""The examples of today's manual and of the released one.

Those that name `coast.omn` run in order, and must print the lines shown below them, among others. There `…` stands for
any text. Other commands must at least parse.
"""

import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from axiomlens_server.cli import cli
from axiomlens_server.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "tests" / "released_examples.md"]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def commands(block):
    """The arguments of each axiomlens command, with the lines that a console block shows it to print."""
    for step in re.split(
        r"^(?=\$ )" if block.startswith("$ ") else r"(?<=\n)", block.replace("\\\n", " "), flags=re.M
    ):
        line, _, shown = step.partition("\n")
        if found := re.match(r"(?:\$ )?(?:\w+=\S+ )*axiomlens (.*)", line):
            yield shlex.split(re.split(r" [|>] | &$", found[1])[0], comments=True), shown


def assert_prints(output, shown):
    printed = iter(output.splitlines())
    for line in filter(str.strip, shown.splitlines()):
        pattern = ".*".join(map(re.escape, line.strip().split("…")))
        assert any(re.fullmatch(pattern, each.strip()) for each in printed), f"{line!r} is not in:\n{output}"


def assert_parses(arguments):
    command, context = cli, click.Context(cli)
    while isinstance(command, click.Group) and arguments and not arguments[0].startswith("-"):
        command, arguments = command.get_command(context, arguments[0]), arguments[1:]
        assert command is not None
    known = {"--help"}.union(*(parameter.opts + parameter.secondary_opts for parameter in command.params))
    assert {word.partition("=")[0] for word in arguments if re.match(r"--?[a-z]", word)} <= known


@each_page
def test_examples(page, coast, monkeypatch, capsys):
    monkeypatch.chdir(coast.parent)
    change_id = printed = ""
    for language, block in blocks(page):
        if language == "python" and "coast.omn" in block:
            exec(block, {})
            printed = capsys.readouterr().out
        elif language == "text" and printed:
            assert_prints(printed, block)
        if language != "python":
            printed = ""
        for arguments, shown in commands(block) if language in ("sh", "bash", "console") else ():
            assert_parses(arguments)
            if "coast.omn" in arguments and "--save" not in arguments:
                result = CliRunner().invoke(cli, [word.replace("CHANGE_ID", change_id) for word in arguments])
                assert result.exit_code == 0, result.output
                assert_prints(result.output, shown)
                change_id = next(iter(re.findall(r"change.id\W+(\w+)", result.stdout)), change_id)


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_tool_reference_is_current():
    assert (ROOT / "docs" / "tools.md").read_text(encoding="utf-8") == reference()
