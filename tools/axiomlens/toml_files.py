"""Reading the TOML files that users write, within limits and with one form of error."""

import re
from collections.abc import Callable
from pathlib import Path
from textwrap import shorten
from typing import Any, TypeVar

import msgspec

from axiomlens.errors import AxiomlensError

S = TypeVar("S", bound=msgspec.Struct)

MOST_BYTES = 4 << 20
_MOST_KEY_PARTS = 100  # The parser's time and memory grow with the square of a dotted key's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\."""
_LONG_KEY = re.compile(rf"(?m)(?:^|[\[{{,])(?:{_KEY_PART}){{{_MOST_KEY_PARTS}}}")


def decode_toml(path: Path, data: bytes, kind: type[S], dec_hook: Callable[..., Any] | None = None) -> S:
    """The record that the file at `path` holds. `data` need not go past the first byte over the limit."""
    if len(data) > MOST_BYTES:
        raise AxiomlensError(f"{path} is larger than the limit of {MOST_BYTES >> 20} MiB.")
    try:
        text = data.decode("utf-8-sig")
        if _LONG_KEY.search(text):
            raise ValueError(f"a dotted key has more than {_MOST_KEY_PARTS} parts")
        return msgspec.toml.decode(text, type=kind, strict=False, dec_hook=dec_hook)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        cause, keys = shorten(str(error), 300, placeholder="…"), ", ".join(kind.__struct_fields__)
        raise AxiomlensError(
            f"{path} can't be used: {cause}. It is UTF-8 TOML with the keys {keys}."
        ) from error
