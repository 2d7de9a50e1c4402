import gzip
import io
import json
import zipfile

import pytest

from axiomlens.corpus.formats import documents_in
from axiomlens.errors import AxiomlensError
from tests.papers import pdf_of

ONE = "The façade of a salt marsh traps sediment at high tide."
TWO = "A coral reef shelters the lagoon from waves, storms and surges."


def texts(name, content):
    return [
        text for _, text in documents_in(name, content if isinstance(content, bytes) else content.encode())
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert texts("a.TXT", f"{ONE}{line_end * 2}{TWO}{line_end}".encode(encoding)) == [f"{ONE}\n{TWO}"]


def test_wrapped_lines_split_words_and_ligatures_are_mended():
    wrapped = (
        "Tides\n\nThe tidal ﬂat lies below the marsh, where the sedi-\nment settles in a slow and very well-\n"
        "ordered way that depends on the ﬂow of the\nNorth Sea.\n"
    )
    assert texts("a.txt.gz", gzip.compress(wrapped.encode())) == [
        "Tides\nThe tidal flat lies below the marsh, where the sediment settles in a slow and very well-ordered "
        "way that depends on the flow of the North Sea."
    ]


def test_a_reference_list_goes_and_the_appendix_after_it_stays():
    back = "Acknowledgements\nWe thank you.\n7. References\nLee A (2001) Mud.\nKim B (1999) Sand."
    paper = f"{ONE}\n{back}\nAppendix\n{TWO}"
    assert texts("a.txt", paper) == [f"{ONE}\nAppendix\n{TWO}"]


def test_references_in_a_table_of_contents_take_nothing_with_them():
    assert texts("a.txt", f"Contents\nReferences\n{ONE}\n{TWO}")[0].endswith(f"{ONE}\n{TWO}")


def test_markdown_leaves_out_code_links_and_front_matter():
    page = "---\ntitle: x\n---\n# Tides\nA *salt*\n[marsh](a.html).\n```\ncode\n```\n"
    page += "## References\n- Mud\n## Notes\nEnd."
    assert texts("a.md", page) == ["Tides\nA salt marsh.\nNotes\nEnd."]


def test_html_leaves_out_scripts_and_navigation():
    page = (
        "<html><head><title>Site</title><style>p{}</style></head><body><nav>Home</nav><h1>Tides</h1>"
        "<p>CO<sub>2</sub> in a <b>salt</b>\nmarsh<!-- note --> &amp; reef<script>x=1</script>.</p>"
        '<ol class="references"><li>Mud</li></ol><footer>Contact</footer>'
    )
    assert texts("a.html", page) == ["Tides\nCO2 in a salt marsh & reef."]


def test_jats_keeps_title_abstract_and_body_and_reads_no_other_file(tmp_path):
    (tmp_path / "other.txt").write_text("elsewhere")
    article = f"""<?xml version="1.0"?>
    <!DOCTYPE article SYSTEM "JATS.dtd" [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>
    <article><front><article-meta><title-group><article-title>Tides</article-title></title-group>
    <contrib><surname>Lee</surname></contrib><abstract><p>A <italic>salt</italic> marsh.</p></abstract>
    </article-meta></front><body><sec><title>Mud</title><p>&alpha;-quartz<xref ref-type="bibr">Kim</xref> sinks.</p>
    <p>&other;</p></sec></body><back><ref-list><ref><article-title>Sand</article-title></ref></ref-list></back></article>"""
    assert texts("a.nxml", article) == ["Tides\nA salt marsh.\nMud\nα-quartz sinks.\n&other;"]


def test_half_a_surrogate_pair_in_an_id_is_dropped():
    record = '{"id": "a\\ud800", "text": "one two three four"}\n'
    assert documents_in("x.jsonl", 2 * record.encode())[0][0] == "x.jsonl#a"


def test_word_joins_runs_and_leaves_out_deleted_text():
    body = (
        "<w:p><w:r><w:t>A sa</w:t></w:r><w:r><w:t>lt</w:t><w:tab/></w:r><w:del><w:r><w:delText>mud</w:delText></w:r>"
        "</w:del><w:r><w:instrText>ADDIN</w:instrText><w:t>marsh.</w:t></w:r></w:p><w:p><w:r><w:t>Reefs</w:t></w:r></w:p>"
    )
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>'
        )
    assert texts("a.docx", packed.getvalue()) == ["A salt marsh.\nReefs"]


def test_pdf_columns_are_read_in_turn_without_running_heads():
    left = [
        "Journal of Mud 1",
        "",
        "The marsh lies behind a dune, where the sedi-",
        "ment settles at high tide and the",
    ]
    right = ["seagrass grows in the lagoon."]
    last = ["Journal of Mud 2", "Storms end it.", "References", "Lee A 2001 Sand."]
    assert texts("a.pdf", pdf_of([left, right], [last])) == [
        "The marsh lies behind a dune, where the sediment settles at high tide and the seagrass grows in the "
        "lagoon.\nStorms end it."
    ]


@pytest.mark.parametrize(
    ("file", "kept", "left_out"),
    [
        (
            "de-marchis-2016-electrical-stimulation",
            "Depending on the shape, size and",
            ["Quandt", "Page 3 of 9"],
        ),
        (
            "douglas-2014-ace-inhibitors",
            "basis for N-domain-selective inhibition",
            ["Redelinghuys", "ﬁ", "paid for"],
        ),
        ("webb-2017-vespa", "protein coding DNA sequences are available", ["Blankenberg", "Zerbino", "2/16"]),
    ],
)
def test_real_pdfs(data, file, kept, left_out):
    (text,) = texts("paper.pdf", (data / "pdfs" / f"{file}.pdf").read_bytes())
    assert kept in text
    assert [part for part in left_out if part in text] == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'id,Title,Abstract\n1,Mud,{ONE}\n2,Reefs,"{TWO}"\n'),
        ("a.csv", f"My export\n\nID;TITLE;ABSTRACT\r\n1;Mud;{ONE}\r\n;;\r\n2;Reefs;{TWO}\r\n"),
        ("a.csv", f"sep=|\nTitle|Year|Zusammenfassung\nMud|1|{ONE}\nReefs|2|{TWO}\n"),
        ("a.tsv", f"TI\tAB\nMud\t{ONE}\nReefs\t{TWO}\n"),
        (
            "a.jsonl",
            f'{{"title": "Mud", "abstract": "{ONE}"}}\n\n{{"Title": "Reefs", "text": "<p>{TWO}</p>"}}\n',
        ),
        (
            "a.json",
            json.dumps({"hits": [{"title": "Mud", "abstract": ONE}, {"title": ["Reefs"], "abstract": TWO}]}),
        ),
    ],
)
def test_each_record_is_a_document(name, content):
    assert texts(name, content) == [f"Mud\n{ONE}", f"Reefs\n{TWO}"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b" \n", "no text"),
        ("a.txt", bytes(range(256)) * 4, "not text"),
        ("a.pdf", b"%PDF-1.4 cut off", "damaged"),
        ("a.pdf", pdf_of([[]]), "OCR"),
        ("a.xml", b"<article><body>", "broken"),
        ("a.xml", b"<catalog/>", "no JATS"),
        ("a.csv", b"id,year\n1,2001\n", "running text"),
        ("a.csv", b'id,abstract\n1,"never closed\n2,and so on\n', "never closed"),
        ("a.csv", b"a,b\n" * 5000 + b"c," * 5000, "far more"),
        ("a.docx", b"PK", "damaged"),
        ("a.jsonl", b'{"text": "one two three four"}\n{"text": ', "line 2"),
        ("a.json", b"[" * 100_000, "nested"),
        ("a.txt.gz", gzip.compress(b"mud " * 99)[:-9], "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_says_why(name, content, cause):
    with pytest.raises(AxiomlensError, match=cause):
        documents_in(name, content)


def test_a_pdf_keeps_characters_beyond_the_basic_plane():
    glyphs = b"/Helvetica/Encoding<</Differences[88/u1D6FC/u20BB7]>>>>"
    pdf = pdf_of([["The X wave is written Y on the last line."]]).replace(b"/Helvetica>>", glyphs)
    assert texts("a.pdf", pdf) == ["The \U0001d6fc wave is written \U00020bb7 on the last line."]
