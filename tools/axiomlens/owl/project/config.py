"""`axiomlens.toml`, in which a project states its conventions. It can name no endpoint and no model."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from axiomlens.owl.names.properties import StatedConventions
from axiomlens.owl.project.tree import Reader
from axiomlens.toml_files import MOST_BYTES, decode_toml

CONFIG = "axiomlens.toml"
_Paths = Annotated[tuple[Path, ...], msgspec.Meta(max_length=1_000)]


class Accepted(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A problem that the project lives with. With no concept, it is every problem of that rule."""

    rule: str
    concept: str = ""
    reason: str = ""


class ProjectConfig(StatedConventions, frozen=True, forbid_unknown_fields=True):
    """The file's content, with a field for each key. Paths are relative to the file, and stay in its folder."""

    editor: str = ""
    id_pattern: str = ""
    own: _Paths = ()  # Files and folders whose role is stated, where the guess would be wrong.
    copies: _Paths = ()
    generated: _Paths = ()
    checks: dict[str, Literal["error", "warn", "info", "off"]] = msgspec.field(default_factory=dict)
    accepted: tuple[Accepted, ...] = ()
    fail_on: Literal["error", "warn", "info", "none"] = "error"
    obo: bool | None = None
    questions: _Paths = ()


def read_config(path: Path, read: Reader) -> ProjectConfig:
    return decode_toml(path, read(MOST_BYTES + 1), ProjectConfig, partial(_path_inside, path.parent))


def _path_inside(folder: Path, _: type, given: object) -> Path:
    if not isinstance(given, str):
        raise TypeError("Expected a path in quotes")
    path = Path(os.path.normpath(folder / given.replace("\\", "/")))
    if not (path.is_relative_to(folder) and Path(os.path.realpath(path)).is_relative_to(folder)):
        raise ValueError(f"{given!r} is outside the project")
    return path
