"""Bytes into text."""

import gzip
import io
import re
import zlib

from axiomlens.errors import AxiomlensError

MAX_FILE_BYTES = 256 << 20  # Unpacked.
TOO_LARGE = f"it holds more than the limit of {MAX_FILE_BYTES >> 20} MiB a file; split it"
_CONTROL = re.compile("[\0-\x08]")


def unpacked(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise AxiomlensError("the gzip file is cut off or damaged") from error
    if len(data) > MAX_FILE_BYTES:
        raise AxiomlensError(TOO_LARGE)
    return data


def decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if len(_CONTROL.findall(text, 0, 4000)) > 2 + min(len(text), 4000) / 100:
        raise AxiomlensError("it is not text in a known encoding; save it as UTF-8")
    return text
