"""Bytes into text."""

from axiomlens.corpus.formats.archives import unpacked
from axiomlens.errors import AxiomlensError

_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How its new and its old formats begin.


def decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def plain_text(data: bytes) -> str:
    """The text of a file that may be gzipped. A binary one, such as a picture with the wrong name, is an error."""
    if data.startswith(_OFFICE):
        raise AxiomlensError("it is an Office file, so save it as CSV or text")
    text = decode(unpacked(data))
    if text.count("\0", 0, 4000) > 2:
        raise AxiomlensError("it is not text; save it as UTF-8")
    return text
