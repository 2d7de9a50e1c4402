import pytest

from axiomlens import settings
from axiomlens.errors import AxiomlensError


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("AXIOMLENS_SETTINGS", str(tmp_path / "settings.toml"))
    return tmp_path / "settings.toml"


def test_a_variable_beats_the_file_which_beats_the_default(file, monkeypatch):
    assert (settings.current().language, settings.current().call_seconds) == ("en", 38)
    file.write_bytes(b'\xef\xbb\xbflanguage = "de"\r\ncall_seconds = 20\r\n')  # As Notepad saves it.
    assert (settings.current().language, settings.current().call_seconds) == ("de", 20)
    monkeypatch.setenv("AXIOMLENS_CALL_SECONDS", " 9.5 ")
    assert (settings.current().language, settings.current().call_seconds) == ("de", 9.5)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("langauge = 'de'", "unknown field `langauge`"),
        ("cache = C:\\x", "line 1"),
        ("cache_gb = -1", "cache_gb"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(file, text, said):
    file.write_text(text)
    with pytest.raises(AxiomlensError, match=rf"settings\.toml can't be used: .*{said}"):
        settings.current()


def test_a_faulty_variable_is_named(monkeypatch):
    monkeypatch.setenv("AXIOMLENS_CACHE_GB", "2,5")
    with pytest.raises(AxiomlensError, match=r"AXIOMLENS_CACHE_GB can't be '2,5'\. Expected a number"):
        settings.current()


def test_secrets_are_not_shown(monkeypatch):
    monkeypatch.setenv("AXIOMLENS_LLM_KEY", "sk-secret")
    assert settings.current().llm_key == "sk-secret" and "secret" not in repr(settings.current())
