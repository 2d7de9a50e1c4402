"""Edits from a JSON file or a table of new terms."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from axiomlens.edit.edit_files import read_edits
from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Syntax
from axiomlens_server.cli import cli
from tests.edit.editing import saved

TABLE = """New terms, March;;;;;
Label;Parent;Definition;Synonyms;References;Asked by
oyster knife;short knife;"A knife; it opens shells.";shucker|1,2-blade;ISBN:1, ISBN:2;a cook

short knife;knife (K:0002) | tool;;;;
"""


def test_a_table_becomes_terms_in_one_change(tmp_path):
    path = saved(tmp_path / "k.obo", "+Class K:0001 tool\n+Class K:0002 knife", Syntax.OBO)
    (tmp_path / "terms.csv").write_bytes(TABLE.replace("\n", "\r\n").encode("utf-16"))
    run = CliRunner().invoke(cli, ["preview", str(path), "--edits", str(tmp_path / "terms.csv"), "--json"])
    preview = json.loads(run.stdout)
    assert preview["notes"][0] == "These columns were not read: Asked by."
    CliRunner().invoke(cli, ["apply", str(path), preview["change_id"]])
    assert path.read_text().split("[Term]\n")[3:] == [
        "id: K:0003\nname: short knife\nis_a: K:0001 ! tool\nis_a: K:0002 ! knife\n\n",
        'id: K:0004\nname: oyster knife\ndef: "A knife; it opens shells." [ISBN:1, ISBN:2]\n'
        'synonym: "1,2-blade" EXACT []\nsynonym: "shucker" EXACT []\nis_a: K:0003 ! short knife\n',
    ]


@pytest.mark.parametrize("form", ["[{0}, {0}]", '{{"edits": [{0}, {0}], "gained": [1, 2, 3]}}', "{0}\n{0}\n"])
def test_json_as_a_list_a_diffs_result_or_lines(form):
    edits, _ = read_edits("edits", form.format('{"action": "delete", "concept": "x", "text": null}').encode())
    assert [each.model_dump() for each in edits] == [{"action": "delete", "concept": "x"}] * 2


@pytest.mark.parametrize(
    "text",
    [
        "```csv\nlabel,parent\nwok,pan\n```\n",
        "| label | parent |\n|---|:--|\n| wok | pan |\n",
        '```json\n[{"action": "create", "concept": "wok", "target": "pan"}]\n```',
    ],
)
def test_markdown_around_the_edits_makes_no_terms(text):
    edits, _ = read_edits("edits", text.encode())
    assert [each.model_dump() for each in edits] == [{"action": "create", "concept": "wok", "target": "pan"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", "no column is named `label`"),
        ("label,parent\n,knife\n", "row 1 below the header has no label"),
        ("label,parent\nfork\x1b[0m,tool\n", "control character"),
        ("label,parent\na,b\nb,a\n", "each below the other"),
        ("label,parent\n" + "".join(f"t{n},knife\n" for n in range(1001)), "1,001 terms"),
        ('[{"action": "delete"}]', "edit 1: `concept` is missing"),
        ('[{"action": "delete",', "not valid JSON"),
        (
            "label,definition,parent\nwok,A pan, round,pot\ncup,A cup.,pot\n",
            "row 1 .* more cells than the header",
        ),
        ("label,synonyms\nwok," + "|".join(map(str, range(1001))), "1,001 values"),
        (
            "label,xrefs\n" + "".join(f"t{n},{';'.join(f'A:{k}' for k in range(20))}\n" for n in range(1000)),
            "20,000",
        ),
        ("PK\x03\x04", "Save it as CSV"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_read_names_the_cause(text, message):
    with pytest.raises(AxiomlensError, match=message):
        read_edits("terms", text.encode())


@given(
    st.lists(
        st.sampled_from([*"\"',;|\n\t[]{}:( ", "label", "parent", "id", "K:1", "x", '"action"', '"add"'])
    )
)
def test_any_text_gives_edits_or_a_plain_error(parts):
    for start in ("", "label,parent,synonyms,references\n"):
        try:
            assert read_edits("terms", (start + "".join(parts)).encode())[0]
        except AxiomlensError as error:
            assert str(error).startswith("terms")
