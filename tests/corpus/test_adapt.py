import json
import shutil

import pytest
from click.testing import CliRunner

from axiomlens.corpus.adapt import encoder, recogniser, run
from axiomlens.corpus.adapt.labels import Marked, NameMatcher, users_sentences
from axiomlens.corpus.domain import domain_of
from axiomlens.errors import AxiomlensError
from axiomlens.language.adapted_model import RECORD
from axiomlens.language.encoders import get_encoder
from axiomlens.owl.loading import load
from axiomlens.runtime.access import Access, confined
from axiomlens_server.commands.adapt import command
from tests.papers import PAPERS, write_papers
from tests.served import COAST


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    return write_papers(tmp_path_factory.mktemp("papers"))


@pytest.fixture(scope="module")
def trained(papers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "coast"
    result = CliRunner().invoke(
        command, ["ner", str(papers), str(folder), "--ontology", str(COAST), "--steps", "40"]
    )
    assert f"AXIOMLENS_PIPELINE={folder}" in result.output
    return folder


@pytest.fixture(scope="module")
def tiny_bert(tmp_path_factory):
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("bert")
    words = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *sorted(set(" ".join(PAPERS.values()).lower().split())),
    ]
    transformers.BertTokenizer({word: n for n, word in enumerate(words)}).save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 16}
    transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(
        folder
    )
    return str(folder)


def killed_at(step, trainer, monkeypatch, work):
    original = trainer.step

    def dying(self, number):
        if number == step:
            raise KeyboardInterrupt
        return original(self, number)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run, "CHECKPOINT_SECONDS", 0)
        patch.setattr(trainer, "step", dying)
        work()


def test_a_resumed_encoder_equals_one_trained_at_a_stretch(papers, tiny_bert, tmp_path, monkeypatch):
    def adapt(name):
        return encoder.adapt_encoder(
            papers, tmp_path / name, tiny_bert, steps=20, batch_size=4, learning_rate=0.01
        )

    monkeypatch.setattr(encoder, "_FEWEST_PAIRS", 2)
    whole = adapt("whole")
    assert sum(whole.losses[-5:]) < sum(whole.losses[:5])
    killed_at(7, encoder._EncoderTrainer, monkeypatch, lambda: adapt("resumed"))
    with pytest.raises(AxiomlensError, match="half trained"):
        get_encoder(str(tmp_path / "resumed"))
    resumed = adapt("resumed")
    assert (resumed.resumed_at, resumed.losses) == (7, pytest.approx(whole.losses[7:]))
    monkeypatch.setenv("AXIOMLENS_ENCODER", str(resumed.folder))
    assert get_encoder().encode(["salt marsh"]).shape == (1, 16)


def test_a_recogniser_resumes_and_refuses_other_settings(tmp_path, monkeypatch):
    def adapt(steps=4):
        return recogniser.adapt_recogniser(
            [Marked("A reef grows.", [(2, 6, "FORM")])], tmp_path / "m", steps=steps
        )

    killed_at(3, recogniser._RecogniserTrainer, monkeypatch, adapt)
    with pytest.raises(AxiomlensError, match=r"other settings \(steps\)"):
        adapt(5)
    assert [(done.resumed_at, len(done.losses)) for done in (adapt(), adapt())] == [(3, 1), (4, 0)]
    assert not (tmp_path / "m" / "checkpoint").exists()
    (tmp_path / "m" / RECORD).write_text('{"format": 99}')
    with pytest.raises(AxiomlensError, match="format 99"):
        adapt()


def test_a_folder_with_other_files_is_left_alone(papers):
    with pytest.raises(AxiomlensError, match="not empty"):
        recogniser.adapt_recogniser([Marked("A reef.", [(2, 6, "FORM")])], papers)


def test_the_trained_pipeline_finds_the_terms(papers, trained, monkeypatch):
    terms = {term.term for term in domain_of(papers, pipeline=str(trained)).terms}
    assert {"coral reef", "salt marsh", "lagoon"} <= terms
    assert "storm surge" not in terms
    monkeypatch.setenv("AXIOMLENS_PIPELINE", str(trained))
    with confined(Access((papers,))):
        assert {term.term for term in domain_of(papers).terms} == terms


def test_a_servers_client_can_name_no_folder_and_no_other_package(papers, trained):
    for name in (str(trained), "json"):
        with (
            confined(Access((papers, trained))),
            pytest.raises(AxiomlensError, match="not an installed spaCy"),
        ):
            domain_of(papers, pipeline=name)
    with pytest.raises(AxiomlensError, match="neither an installed"):
        domain_of(papers, pipeline="json")


def test_a_folder_whose_configuration_could_run_code_is_refused(papers, trained, tmp_path):
    config = shutil.copytree(trained, tmp_path / "copy") / "config.cfg"
    config.write_text(config.read_text().replace('factory = "ner"', 'source = "this"'))
    with pytest.raises(AxiomlensError, match="`source`, which can run code"):
        domain_of(papers, pipeline=str(config.parent))


def test_a_pipelines_tagger_gives_noun_phrases(tmp_path):
    import spacy

    pipeline = spacy.blank("en")
    tags = pipeline.add_pipe("attribute_ruler")
    for word, tag in {"tidal": "JJ", "flats": "NNS"}.items():
        tags.add([[{"LOWER": word}]], {"TAG": tag})
    pipeline.add_pipe("entity_ruler").add_patterns(
        [{"label": "LOC", "pattern": "the Wadden Sea"}, {"label": "DATE", "pattern": "May"}]
    )
    pipeline.to_disk(tmp_path / "rules")
    (tmp_path / "a.txt").write_text("In May.\nWe saw tidal flats in the Wadden Sea.")
    terms = domain_of(tmp_path / "a.txt", pipeline=str(tmp_path / "rules")).terms
    assert {term.term for term in terms} == {"tidal flats", "flats", "Wadden Sea"}


def test_names_are_matched_longest_first_in_any_spelling():
    text = "Coral-reefs lie near the tidal flat."
    assert [text[start:end] for start, end, _ in NameMatcher(load(COAST)).marks(text)] == [
        "Coral-reefs",
        "tidal flat",
    ]


def test_spans_come_from_a_table_or_from_json_lines(tmp_path):
    text = "Mud.\r\nA reef grows."
    (tmp_path / "7.txt").write_bytes(text.encode())
    (tmp_path / "spans.csv").write_text("Document;Start;End;Label\n7;8;12;FORM\n")
    records = [{"spans": [{"start": 8, "end": 12, "label": "FORM"}]}, {"label": [[8, 12, "FORM"]]}]
    (tmp_path / "spans.jsonl").write_text("\n".join(json.dumps({"text": text, **each}) for each in records))
    for name, copies in (("spans.csv", 1), ("spans.jsonl", 2)):
        marked = [each for each in users_sentences(tmp_path, tmp_path / name) if each.marks]
        assert marked == [("A reef grows.", [(2, 6, "FORM")])] * copies
    for end in ("99", "9" * 5000):
        (tmp_path / "spans.csv").write_text(f"document,start,end\n7,8,{end}\n")
        with pytest.raises(AxiomlensError, match="no span of its 19 characters"):
            list(users_sentences(tmp_path, tmp_path / "spans.csv"))


def test_shifted_offsets_are_refused(tmp_path):
    with pytest.raises(AxiomlensError, match="inside a word"):
        recogniser.adapt_recogniser([Marked("A coral reef.", [(3, 8, "FORM")])], tmp_path / "m")
