import json
from statistics import fmean

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from axiomlens.corpus.domain import default_min_documents, domain_of
from axiomlens.corpus.terms import merging
from axiomlens.corpus.terms.candidates import tally
from axiomlens.corpus.terms.tagger import TOKEN
from axiomlens.corpus.terms.variants import variant_key
from axiomlens.errors import AxiomlensError
from axiomlens.language.abbreviations import definitions
from axiomlens_evals.terms.gold import ACTER, gold
from axiomlens_server.commands.terms import command
from tests.papers import PAPERS, write_papers


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    return write_papers(tmp_path_factory.mktemp("papers"))


def by_name(corpus, min_documents=1):
    return {term.term: term for term in domain_of(corpus, min_documents=min_documents).terms}


def test_variants_and_abbreviations_are_one_term(papers):
    terms = by_name(papers)
    assert set(terms["salt marsh"].forms) == {"Salt marshes", "salt marsh", "salt-marsh"}
    temperature = terms["sea surface temperature"]
    assert set(temperature.forms) == {"sea surface temperature", "Sea surface temperatures", "SST"}
    assert temperature.documents == 3
    assert not terms.keys() & {"SST", "Maria Johnson", "study", "previous study"}


def test_each_example_quotes_its_source(papers):
    for term in by_name(papers).values():
        assert term.example in PAPERS[term.source]
        assert any(form in term.example for form in term.forms)


def test_min_documents_only_filters(papers):
    assert by_name(papers, 3) == {name: term for name, term in by_name(papers).items() if term.documents >= 3}
    with pytest.raises(AxiomlensError, match="Lower `min_documents`"):
        domain_of(papers, min_documents=4)


def test_min_documents_grows_to_the_papers_ten():
    assert [default_min_documents(count) for count in (1, 15, 100, 10_000)] == [1, 1, 3, 10]


def test_an_abbreviation_means_what_its_own_document_says(tmp_path):
    (tmp_path / "a.txt").write_text("The carbonic anhydrase (CA) is an enzyme. We blocked CA in the kidney.")
    (tmp_path / "b.txt").write_text("The cerebral artery (CA) is a vessel. We blocked CA in the brain.")
    (tmp_path / "c.txt").write_text("We blocked CA in the liver.")
    terms = by_name(tmp_path)
    assert terms["carbonic anhydrase"].documents == terms["cerebral artery"].documents == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the heat shock transcription factor (HSF) binds", [("HSF", "heat shock transcription factor")]),
        ("by ACE (angiotensin-converting enzyme; EC 3)", [("ACE", "angiotensin-converting enzyme")]),
        ("of quantitative trait loci (QTLs)", [("QTLs", "quantitative trait loci")]),
        ("the proteolipid protein gene (PLP)", [("PLP", "proteolipid protein")]),
        ("a target of Sonic hedgehog (Shh)", [("Shh", "Sonic hedgehog")]),
        ("bought from Sigma (sigmoid magnets)", []),
        ("skin from adult mice of (A-C) three ages", []),
        ("bought from a supplier (USA) and stored (frozen)", []),
    ],
)
def test_abbreviations(text, expected):
    tokens = TOKEN.findall(text)
    assert [(short, " ".join(tokens[start:end])) for short, start, end in definitions(tokens)] == expected


def test_two_letters_defined_once_mean_nothing_elsewhere(tmp_path):
    (tmp_path / "a.txt").write_text(
        "The plasma membrane (PM) and the bovine serum albumin (BSA) were stained."
    )
    (tmp_path / "b.txt").write_text("We fed the mice with BSA until the late PM.")
    terms = by_name(tmp_path)
    assert (terms["plasma membrane"].documents, terms["bovine serum albumin"].documents) == (1, 2)


def test_units_addresses_and_notices_hold_no_candidates():
    text = "We gave 5 mmol and 2 μg/ml of insulin to 12 mice. Write to ravi.k@mud.org. Licensee MDPI, Basel."
    forms = set(tally(text).forms.split("\n"))
    assert {"insulin", "mice"} <= forms
    assert not forms & {"mmol", "μg", "ml", "ravi", "MDPI", "Basel"}


def test_the_front_of_a_longer_term_is_no_noun(tmp_path):
    text = "We studied hereditary breast and ovarian cancer in a family. " * 9
    (tmp_path / "a.txt").write_text(text + "We grew the embryonic stem cells in a dish. " * 9)
    nouns = {name for name, term in by_name(tmp_path).items() if term.is_noun}
    assert {"ovarian cancer", "embryonic stem cells"} <= nouns
    assert not nouns & {"hereditary breast", "embryonic stem"}


def test_spellings_that_differ_in_meaning_stay_apart():
    assert variant_key("Tumour cells") == variant_key("tumor-cell")
    assert len({variant_key(form) for form in ("AIDS", "aid", "ground", "grind", "species", "specie")}) == 6


def test_adding_up_in_parts_gives_the_same(monkeypatch):
    tallies = [tally(text) for text in PAPERS.values()]
    whole = merging.merge(tallies.__iter__, 1)
    monkeypatch.setattr(merging, "_PENDING_ROWS", 1)
    parts = merging.merge(tallies.__iter__, 1)
    assert parts.forms == whole.forms
    assert all((parts.counts[name] == column).all() for name, column in whole.counts.items())


@given(st.lists(st.sampled_from([*"()-.\n 7éİß", "of ", "reef", "RF", "in situ", "Figure 2"])).map("".join))
def test_every_candidate_is_in_its_text(text):
    assert all(form in " ".join(text.split()) for form in tally(text).forms.split("\n"))


@pytest.mark.parametrize("text", ["1 2 3", "海岸の湿地", "reef"])
def test_a_corpus_with_next_to_no_words_gives_terms_or_a_message(tmp_path, text):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    try:
        assert list(by_name(tmp_path)) == [text]
    except AxiomlensError as error:
        assert "English" in str(error)


def test_the_commands_json_is_a_term_list(papers, tmp_path):
    printed = CliRunner().invoke(command, [str(papers), "--min-documents", "3", "--json"]).stdout
    terms = json.loads(printed)["terms"]
    assert {"term", "forms", "documents", "score"} <= terms[0].keys()
    (tmp_path / "terms.json").write_text(printed)
    assert [term.term for term in domain_of(terms=tmp_path / "terms.json").terms] == [
        t["term"] for t in terms
    ]


def test_f1_on_acter(data):
    golds = [gold(data, name) for name in ACTER]
    assert fmean(each.score(domain_of(each.texts, min_documents=1).terms).f1 for each in golds) >= 0.40
