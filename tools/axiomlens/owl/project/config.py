"""`axiomlens.toml`, in which a project states its conventions. It can name no endpoint and no model."""

import os
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec

from axiomlens.errors import AxiomlensError
from axiomlens.owl.names.properties import StatedConventions
from axiomlens.owl.project.tree import Reader

CONFIG = "axiomlens.toml"
_MOST_BYTES = 1 << 22


class Accepted(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A problem that the project lives with. With no concept, it is every problem of that rule."""

    rule: str
    concept: str = ""
    reason: str = ""


class ProjectConfig(StatedConventions, frozen=True, forbid_unknown_fields=True):
    """The file's content, with a field for each key. Paths are relative to the file, and stay in its folder."""

    editor: str = ""
    id_pattern: str = ""
    own: tuple[Path, ...] = ()  # Files and folders whose role is stated, where the guess would be wrong.
    copies: tuple[Path, ...] = ()
    generated: tuple[Path, ...] = ()
    checks: dict[str, Literal["error", "warn", "info", "off"]] = msgspec.field(default_factory=dict)
    accepted: tuple[Accepted, ...] = ()
    fail_on: Literal["error", "warn", "info", "none"] = "error"
    obo: bool | None = None
    questions: tuple[Path, ...] = ()


def read_config(path: Path, read: Reader) -> ProjectConfig:
    data = read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise AxiomlensError(f"{path} is larger than the limit of {_MOST_BYTES >> 20} MiB.")
    try:
        text = data.decode("utf-8-sig")
        return msgspec.toml.decode(text, type=ProjectConfig, dec_hook=partial(_path_inside, path.parent))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        keys = ", ".join(ProjectConfig.__struct_fields__)
        raise AxiomlensError(
            f"{path} can't be used: {error}. It is UTF-8 TOML with the keys {keys}."
        ) from error


def _path_inside(folder: Path, _: type, given: object) -> Path:
    if not isinstance(given, str):
        raise TypeError("Expected a path in quotes")
    path = Path(os.path.normpath(folder / given.replace("\\", "/")))
    if not (path.is_relative_to(folder) and Path(os.path.realpath(path)).is_relative_to(folder)):
        raise ValueError(f"{given!r} is outside the project")
    return path
