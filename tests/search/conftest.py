import pytest


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache of this test's own."""
    monkeypatch.setenv("AXIOMLENS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
