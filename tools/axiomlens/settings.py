"""Every setting. Each comes from its `AXIOMLENS_` variable or, failing that, from the user's TOML file."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs

from axiomlens.errors import AxiomlensError
from axiomlens.toml_files import MOST_BYTES, decode_toml

_Positive = Annotated[float, msgspec.Meta(gt=0, le=1e9)]
LOCAL_CHROMA = ("auto", "embedded", "off")


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The user's settings. The field `llm_url` is the key `llm_url` in the file, and `AXIOMLENS_LLM_URL`."""

    cache: str = ""  # The folder for what can be rebuilt.
    cache_gb: Annotated[float, msgspec.Meta(ge=0, le=1e9)] = 5.0
    data: str = ""  # The folder for edit history and adapted models.
    language: str = "en"
    editor: str = ""  # Whose id range new terms are numbered from.
    encoder: str = ""
    pipeline: str = ""
    hermit: bool = True  # Whether HermiT, if installed, is asked where the default reasoners can't tell.
    call_seconds: Annotated[float, msgspec.Meta(ge=1, le=3600)] = 38.0  # How long an MCP call may take.
    llm_url: str = ""
    llm_model: str = ""
    llm_key: str = ""
    llm_seconds: _Positive = 60.0
    token: str = ""
    chroma: str = "auto"  # One of `LOCAL_CHROMA`, or a server's URL.
    cluster: str = ""

    def __post_init__(self) -> None:
        if self.chroma.lower() not in LOCAL_CHROMA and not self.chroma.startswith(("http://", "https://")):
            raise AxiomlensError(
                f"The setting chroma (AXIOMLENS_CHROMA) must be {', '.join(LOCAL_CHROMA)} or a URL such as "
                "http://localhost:8000."
            )
        for name, folder in (("cache", self.cache), ("data", self.data)):
            if any(character < " " for character in folder):
                raise AxiomlensError(
                    f"The setting {name} has a control character: {folder[:200]!r}. "
                    "In the settings file, put a path with backslashes in single quotes."
                )

    def __repr__(self) -> str:
        """Shows no values, since two of them are secrets."""
        return "Settings(...)"


def current() -> Settings:
    """The settings as they are now: a changed file counts from the next call on."""
    given = tuple(
        (name, value)
        for name in Settings.__struct_fields__
        if (value := os.environ.get(variable(name), "").strip())
    )
    file = user_file()
    try:
        with file.open("rb") as stream:
            saved = stream.read(min(os.fstat(stream.fileno()).st_size, MOST_BYTES) + 1)
    except (FileNotFoundError, NotADirectoryError):
        saved = b""
    except OSError as error:
        raise AxiomlensError(f"The settings file {file} can't be read: {error.strerror}.") from error
    return _merged(file, saved, given)


def variable(name: str) -> str:
    return f"AXIOMLENS_{name.upper()}"


def variables_set() -> list[str]:
    """The names of all `AXIOMLENS_` variables in the environment, misspelt ones included."""
    return sorted(
        name for name, value in os.environ.items() if name.startswith(variable("")) and value.strip()
    )


def user_file() -> Path:
    """`settings.toml` in the platform's configuration folder, unless `AXIOMLENS_SETTINGS` names another."""
    named = os.environ.get("AXIOMLENS_SETTINGS", "").strip()
    return (
        Path(named).expanduser()
        if named
        else platformdirs.user_config_path("axiomlens", False) / "settings.toml"
    )


def openai_endpoint() -> tuple[str, str]:
    """The URL and the key that OpenAI's own tools use. Neither is consent to send anything."""
    return os.environ.get("OPENAI_BASE_URL", "").strip(), os.environ.get("OPENAI_API_KEY", "").strip()


@lru_cache(maxsize=1)
def _merged(file: Path, saved: bytes, given: tuple[tuple[str, str], ...]) -> Settings:
    settings = decode_toml(file, saved, Settings) if saved else Settings()
    for name, value in given:
        try:
            settings = msgspec.convert(
                msgspec.structs.asdict(settings) | {name: value}, Settings, strict=False
            )
        except msgspec.ValidationError as error:
            cause = (
                str(error)
                .partition(" - at ")[0]
                .replace("`float`", "a number")
                .replace("`bool`", "true or false")
                .partition(", got")[0]
            )
            raise AxiomlensError(f"{variable(name)} can't be {value!r}. {cause}.") from error
    return settings
