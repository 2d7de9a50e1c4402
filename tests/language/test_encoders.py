import shutil
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import numpy as np
import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.language.encoders import DEFAULT_ENCODER, get_encoder, models

TEXTS = ["heart", "Every coral reef is part of an ocean.", "", "Ménière's disease", "word " * 400, "liver"]


@pytest.fixture
def folder(tmp_path):
    """The default model, as someone without a network would have it."""
    source = models.locate(DEFAULT_ENCODER)
    shutil.copy(source / "tokenizer.json", tmp_path)
    shutil.copy(source / "onnx" / "model_quantized.onnx", tmp_path)
    return tmp_path


@pytest.fixture
def no_hub(monkeypatch):
    get_encoder()

    def refuse(*_, **__):
        raise ConnectionError

    for name in ("hf_hub_download", "snapshot_download"):
        monkeypatch.setattr(huggingface_hub, name, refuse)


def test_int8_vectors_agree_with_sentence_transformers():
    pytest.importorskip("sentence_transformers")
    reference = get_encoder("sentence-transformers/all-MiniLM-L6-v2")
    assert ((get_encoder().encode(TEXTS) * reference.encode(TEXTS)).sum(axis=1) > 0.97).all()
    assert reference.identity != get_encoder().identity
    assert reference.encode([]).shape == (0, 384)


def test_vectors_are_unit_rows_in_the_order_given_from_any_thread():
    encoder = get_encoder()
    together = encoder.encode([*TEXTS, "lone \ud800"])
    with ThreadPoolExecutor(4) as threads:
        alone = np.concatenate(list(threads.map(encoder.encode, ([text] for text in TEXTS))))
    assert together.dtype == np.float32 and encoder.encode([]).shape == (0, 384)
    np.testing.assert_allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)
    assert ((together[:-1] * alone).sum(axis=1) > 0.98).all()


def test_a_downloaded_model_or_a_folder_needs_no_network(no_hub, folder, monkeypatch):
    default = get_encoder()
    monkeypatch.setenv("AXIOMLENS_ENCODER", str(folder))
    assert (get_encoder().name, get_encoder().identity) == (str(folder), default.identity)


def test_a_failed_download_says_what_to_do(no_hub, tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(AxiomlensError, match=r"could not be downloaded.*hf download.*AXIOMLENS_ENCODER"):
        get_encoder()


@pytest.mark.parametrize(
    "damage", [lambda data: data[:9999], lambda data: data[: 9**7] + bytes(99) + data[9**7 + 99 :]]
)
def test_a_damaged_download_is_fetched_again(damage, tmp_path, monkeypatch):
    sound, identity = models.locate(DEFAULT_ENCODER), get_encoder().identity
    copy = shutil.copytree(sound, tmp_path / sound.relative_to(sound.parents[2]))
    graph = copy / "onnx" / "model_quantized.onnx"
    graph.write_bytes(damage(graph.read_bytes()))

    def fetch(_, file, revision, token, force_download):
        assert force_download and token is False
        return shutil.copy(sound / file, copy / file)

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fetch)
    assert get_encoder().identity == identity


def test_a_folder_without_a_sound_model_is_an_error(folder):
    (folder / "model_quantized.onnx").write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(AxiomlensError, match="can't be loaded"):
        get_encoder(str(folder))
    (folder / "model_quantized.onnx").rename(folder / "pytorch_model.bin")
    with pytest.raises(AxiomlensError, match=r"holds no encoder.*safetensors"):
        get_encoder(str(folder))
    with pytest.raises(AxiomlensError, match="neither a folder nor"):
        get_encoder(str(folder / "absent"))
