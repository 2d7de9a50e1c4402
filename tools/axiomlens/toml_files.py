"""Reading the TOML files that users write, within limits and with one form of error."""

import re
from collections.abc import Callable
from pathlib import Path
from textwrap import shorten
from typing import Any, TypeVar, get_args, get_type_hints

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
        cause = shorten(str(error), 300, placeholder="…")
        advice = f"It is UTF-8 TOML with the keys {', '.join(kind.__struct_fields__)}"
        if key := re.match(r"Invalid enum value .* - at `\$\.(\w+)", str(error)):
            advice = f"Write one of {', '.join(_choices(get_type_hints(kind)[key[1]]))}"
        raise AxiomlensError(f"{path} can't be used: {cause}. {advice}.") from error


def _choices(hint: object) -> list[str]:
    """The words that the literals in a type allow."""
    return (
        [f'"{hint}"']
        if isinstance(hint, str)
        else [word for each in get_args(hint) for word in _choices(each)]
    )
