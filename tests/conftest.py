import os
import shutil
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The folder of real ontologies and corpora."""
    if not DATA.is_dir():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{DATA} is absent")
    return DATA


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keep the tests' caches and edit history away from the user's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AXIOMLENS_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("AXIOMLENS_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("AXIOMLENS_SETTINGS", str(tmp_path_factory.mktemp("settings") / "settings.toml"))
        patch.setenv("AXIOMLENS_HERMIT", "false")  # Tests see a default install unless they ask for more.
        yield


@pytest.fixture
def coast(tmp_path):
    """A copy of the example ontology, alone in a folder."""
    return Path(shutil.copy(files("axiomlens_server") / "example" / "coast.omn", tmp_path))
