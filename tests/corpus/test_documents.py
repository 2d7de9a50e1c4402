import gzip
import zipfile

import pytest

from axiomlens.corpus import files, formats
from axiomlens.corpus.documents import read_corpus
from axiomlens.corpus.quotes import find_quotes, sentence_at
from axiomlens.errors import AxiomlensError
from axiomlens.runtime.access import Access, confined
from axiomlens.runtime.folders import cache_folder
from tests.papers import PAPERS, pdf_of, write_papers


@pytest.fixture
def papers(tmp_path):
    return write_papers(tmp_path / "papers")


def test_a_zip_reads_as_its_folder(papers, tmp_path):
    with zipfile.ZipFile(tmp_path / "papers.ZIP", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in PAPERS.items():
            archive.writestr(name, text)
        archive.writestr("__MACOSX/._reef.txt", b"\0\5\26")
        archive.writestr("Thumbs.db", b"")
    (papers / "~$reef.docx").write_bytes(b"")
    assert read_corpus(papers).notes == []
    corpus = read_corpus(tmp_path / "papers.ZIP")
    assert list(corpus.texts()) == list(read_corpus(papers).texts())
    assert (corpus.documents, corpus.notes) == (3, [])


def test_bad_files_are_named_duplicates_count_once_and_the_rest_goes_on(papers):
    (papers / "more").mkdir()
    (papers / "more" / "copy.md").write_text(PAPERS["reef.txt"].upper())
    (papers / "more" / "good.pdf").write_bytes(pdf_of([["Dunes move inland."]]))
    (papers / "cut.pdf").write_bytes(b"%PDF-1.7")
    (papers / "cut.zip").write_bytes(b"PK")
    (papers / "photo.png").write_bytes(b"")
    corpus = read_corpus(papers)
    assert [name for name, _ in corpus.texts()] == ["beach.txt", "marsh.txt", "reef.txt", "more/good.pdf"]
    assert {name for name, _ in corpus.skipped} == {"cut.pdf", "cut.zip", "photo.png"}
    assert "Left out cut.pdf: the PDF is damaged." in corpus.notes
    assert corpus.duplicates == 1


def test_a_corpus_with_nothing_to_read_is_an_error(tmp_path):
    (tmp_path / "a.docx").write_bytes(b"PK")
    with pytest.raises(AxiomlensError, match=r"no document.*a\.docx"):
        read_corpus(tmp_path)


def test_only_a_changed_file_is_read_again(papers, monkeypatch):
    read_corpus(papers)
    converted, convert = [], formats.documents_in
    monkeypatch.setattr(
        formats, "documents_in", lambda name, data: converted.append(name) or convert(name, data)
    )
    (papers / "reef.txt").write_text(PAPERS["reef.txt"].replace("Coral", "Rocky"))
    assert dict(read_corpus(papers).texts())["reef.txt"].startswith("Rocky reefs")
    assert converted == ["reef.txt"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"junk" * 999, lambda data: data[:5000], lambda data: data.replace(b"lagoon", b"saloon")],
)
def test_a_damaged_cache_costs_only_time(papers, damage, monkeypatch, tmp_path):
    monkeypatch.setenv("AXIOMLENS_CACHE", str(tmp_path / "cache"))
    before = list(read_corpus(papers).texts())
    (database,) = cache_folder("corpora").iterdir()
    database.write_bytes(damage(database.read_bytes()))
    assert list(read_corpus(papers).texts()) == before


def test_links_do_not_lead_out_of_the_served_folders(papers, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "diary.txt").write_text("Private words.")
    (papers / "file.txt").symlink_to(tmp_path / "private" / "diary.txt")
    (papers / "folder").symlink_to(tmp_path / "private")
    with confined(Access((papers.resolve(),))):
        corpus = read_corpus(papers)
        assert "Private" not in str(list(corpus.texts()))
        assert corpus.notes == ["Left out file.txt, folder: it is a link that leaves the served folders."]
        with pytest.raises(AxiomlensError, match="outside the served folders"):
            read_corpus(papers / "folder")


def test_a_member_past_the_limit_is_refused_unread(papers, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1000)
    with zipfile.ZipFile(papers / "more.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("large.txt", "mud " * 1000)
    ((name, cause),) = read_corpus(papers).skipped
    assert name == "more.zip/large.txt"
    assert "limit" in cause


def test_a_member_whose_size_can_not_be_bounded_is_refused(papers):
    with zipfile.ZipFile(papers / "more.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "mud", zipfile.ZIP_BZIP2)
        archive.writestr("b.txt.gz", gzip.compress(b"mud " * 1_000_000))
        archive.writestr("c.txt.gz", gzip.compress(b"Mud settles."))
    assert [name for name, _ in read_corpus(papers).skipped] == ["more.zip/a.txt", "more.zip/b.txt.gz"]


def test_quotes_are_whole_sentences_in_any_inflection(papers):
    found = find_quotes(read_corpus(papers), ["Coral Reef", "coast a salt", "glacier"], limit=2)
    assert found["Coral Reef"] == [
        ("Sea surface temperatures rose over the coral reef, and the tidal flat dried.", "beach.txt"),
        ("Coral reefs bleach when the SST is high.", "reef.txt"),
    ]
    assert found["coast a salt"] == found["glacier"] == []


def test_a_long_sentence_is_cut_at_words():
    text = "sand " * 100 + "reef " + "silt " * 100
    assert sentence_at(text, text.index("reef"), 12) == "…sand sand reef silt…"
