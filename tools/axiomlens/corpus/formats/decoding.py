"""Bytes into text."""

import gzip
import io
import zlib

from axiomlens.errors import AxiomlensError

MAX_FILE_BYTES = 256 << 20  # Unpacked.
TOO_LARGE = f"it holds more than the limit of {MAX_FILE_BYTES >> 20} MiB a file; split it"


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
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None or "\0" in (text := str(match)):
        raise AxiomlensError("it is not text in a known encoding; save it as UTF-8")
    return text
