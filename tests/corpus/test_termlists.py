import gzip

import pytest

from axiomlens.corpus import termlists
from axiomlens.corpus.domain import domain_of
from axiomlens.errors import AxiomlensError

TERMS = ["salt marsh", "1,2-dichloroethane", "névé"]


def listed(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return domain_of(terms=tmp_path / name, **options).terms


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "salt marsh\n1,2-dichloroethane\nnévé"),
        ("a.txt", "# Mine\r\n\r\n salt\xa0marsh \r\n1,2-dichloroethane\r\nnévé\r\n".encode("utf-16")),
        ("a.txt", "Terms:\n- salt marsh\n- 1,2-dichloroethane\n- névé\n"),
        ("a.txt", "salt marsh, 1,2-dichloroethane, névé\n"),
        ("a.txt", "Coasts\n======\n\nKeywords\nsalt marsh\n1,2-dichloroethane\nnévé\n"),
        ("a.txt", "['salt marsh', '1,2-dichloroethane', 'névé']"),
        ("a.txt", '"salt marsh",\n"1,2-dichloroethane",\n"névé"\n'),
        ("a.txt", "salt marsh; 1,2-dichloroethane;\nnévé;\n"),
        ("a.txt", "salt marsh - A wet place.\n1,2-dichloroethane - A solvent\nnévé - Old snow\n"),
        ("a.txt", "  1 névé\n 12 salt marsh\n  3 1,2-dichloroethane\n"),
        ("a.txt", "1 salt marsh\n2 1,2-dichloroethane\n3 névé\n"),
        ("a.txt", "névé (1)\nsalt marsh (SM) (12)\n1,2-dichloroethane (3)\n"),
        ("a.md", "# Mine\n- **salt marsh**: wet land\n- **1,2-dichloroethane:** a solvent\n- **névé**\n"),
        (
            "a.md",
            "| Term | Use |\n|:--|---|\n| **salt marsh** | |\n| 1,2-dichloroethane | x |\n| névé | y |\n",
        ),
        ("a.csv", ',0\n0,salt marsh\n1,"1,2-dichloroethane"\n2,névé\n'),
        ("a.csv", "Mine;\n;\nBegriff;Definition\nsalt marsh;wet\n1,2-dichloroethane;toxic\nnévé;cold\n"),
        ("a.csv", "Terme;English term\npré salé;salt marsh\nDCE;1,2-dichloroethane\nnévé;névé\n"),
        (
            "a.txt",
            "score  documents  term\n9.1  3  salt marsh  (SM)\n2.0  2  1,2-dichloroethane\n1.0  1  névé",
        ),
        ("a.tsv", "salt marsh\tSpecific term\n1,2-dichloroethane\tName\nnévé\tSpecific term\n"),
        ("a", "salt marsh\tSpecific\n1,2-dichloroethane\tCommon\nnévé\tCommon\n"),
        ("a.csv", "salt marsh\n1,2-dichloroethane\nnévé\n"),
        ("a.csv", 'Term\nsalt marsh\n"1,2-dichloroethane"\nnévé\n'),
        ("a.CSV", "Glossary;;\n;;\nID;Label;Note\nX1;salt marsh;wet\nX2;1,2-dichloroethane;\nX3;névé;cold\n"),
        ("a.csv", "Begriff;Anzahl\nsalt marsh;3\n1,2-dichloroethane;2\nnévé;1\n"),
        ("a.csv", "```csv\nterm;count\nsalt marsh;1.2E+03\n1,2-dichloroethane;2\nnévé;1\nTotal;1203\n```\n"),
        ("a.csv", "term;note\nsalt marsh;槽藩扒冠\n1,2-dichloroethane;\nnévé;\n"),
        ("a.json", '["salt marsh", "1,2-dichloroethane", "névé"]'),
        ("a.json", '{"salt marsh": 3, "1,2-dichloroethane": 2, "névé": 1}'),
        ("a.json", '{"name": "Mine", "terms": ["salt marsh", "1,2-dichloroethane", "névé"]}'),
        (
            "a.json.gz",
            gzip.compress('[{"Name": "salt marsh"}, {"name": "1,2-dichloroethane"}, "névé"]'.encode()),
        ),
        ("a.jsonl", '{"term": "salt marsh"}\n{"term": "1,2-dichloroethane"}\n{"term": "névé"}\n'),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 10 else "",
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, name, content):
    assert [term.term for term in listed(tmp_path, name, content)] == TERMS


def test_counts_order_and_filter_the_terms(tmp_path):
    terms = listed(tmp_path, "a.csv", 'term,documents\ndune,2\nreef,"1,200"\nspit,1\n', min_documents=2)
    assert [(term.term, term.documents) for term in terms] == [("reef", 1200), ("dune", 2)]


def test_a_terms_own_comma_colon_or_number_stays(tmp_path):
    terms = ["anemia, hemolytic", "leukemia, myeloid", "type 2", "3 prime end", "ratio 3:1"]
    assert [term.term for term in listed(tmp_path, "a.txt", "\n".join(terms))] == terms


@pytest.mark.parametrize(
    ("corpus", "count"), [("acter/corp", 927), ("acter/equi", 1155), ("coastterm/human", 4400)]
)
def test_published_lists_are_read_whole(data, corpus, count):
    terms = domain_of(terms=data / "corpora" / corpus / "terms.tsv").terms
    assert len({term.term for term in terms}) == pytest.approx(count, rel=0.005)


def test_a_term_that_could_head_a_column_is_kept(tmp_path):
    assert [term.term for term in listed(tmp_path, "a.txt", "word\nterm\ntext\n")] == ["word", "term", "text"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "\n\n", "no terms"),
        ("a.csv", "term,documents\n", "no terms"),
        ("a.csv", "documents\n12\n3\n", "numbers"),
        ("a.rtf", "{\\rtf1 dune\\par}", "formatted"),
        ("a.obo", "format-version: 1.2\n", "ontology"),
        ("a.txt", bytes(range(256)) * 4, "not text"),
        ("a.xlsx", b"PK\x03\x04", "save it as CSV"),
        ("a.json", '[{"x": 1}]', "has no `term`"),
        ("a.json", '["dune", ', "not valid JSON"),
        ("a.txt", "dune\n" + "running text " * 40, "corpus"),
    ],
)
def test_a_bad_list_says_why(tmp_path, name, content, cause):
    with pytest.raises(AxiomlensError, match=cause):
        listed(tmp_path, name, content)


@pytest.mark.parametrize(("limit", "cause"), [("MAX_TERMS", "2 terms"), ("MAX_CHARACTERS", "2 characters")])
def test_a_list_past_a_limit_is_refused(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(termlists, limit, 2)
    with pytest.raises(AxiomlensError, match=f"limit of {cause}"):
        listed(tmp_path, "a.txt", "dune\nreef\nspit\n")


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("term,documents\ndune,#N/A\nreef,3\n", "come last: dune."),
        ("documents,definition\n3,A hill of sand\n2,A ridge of coral\n", "read from column 2"),
    ],
)
def test_a_doubtful_reading_is_noted(tmp_path, content, note):
    (tmp_path / "a.csv").write_text(content)
    assert note in domain_of(terms=tmp_path / "a.csv").notes[0]
