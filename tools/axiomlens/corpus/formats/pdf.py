"""The text of a PDF. PDFium gives it in the order it was typeset, which follows the columns."""

import re
import sys
import threading
from collections import Counter
from contextlib import closing
from typing import Any

from axiomlens.corpus.formats import prose
from axiomlens.errors import AxiomlensError

_MARGIN_LINES = 5
_LINE_END_HYPHEN = re.compile("[\ufffe\x02]")  # PDFium's marks, after which it leaves the line break out.
_NUMBER = re.compile(r"\d+\s*|\s+")
_one_at_a_time = threading.Lock()  # PDFium is not thread-safe, and a Dask worker has threads.


def pdf_text(data: bytes) -> str:
    import pypdfium2

    try:
        with _one_at_a_time, closing(pypdfium2.PdfDocument(data)) as document:
            pages = [_page_text(page.get_textpage()) for page in document]
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower()
        raise AxiomlensError("the PDF needs a password" if locked else "the PDF is damaged") from error
    lines = [prose.tidy(_LINE_END_HYPHEN.sub("-\n", page)).split("\n") for page in pages]
    return prose.unwrap("\n".join(_without_running_heads(lines)))


def _page_text(page: Any) -> str:
    """A page's text. `get_text_range` drops characters past U+FFFF, and `get_text_bounded` cuts such a page short."""
    from pypdfium2.raw import FPDFText_GetUnicode

    text: str = page.get_text_range()
    if len(text) >= page.count_chars():
        return text
    codes = (FPDFText_GetUnicode(page, place) for place in range(page.count_chars()))
    halves = "".join(chr(code) for code in codes if code <= sys.maxunicode)  # Some come as surrogate pairs.
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """Drop the lines at the top or bottom that many pages share, page numbers aside."""
    margins = [
        {_NUMBER.sub("", line) for line in page[:_MARGIN_LINES] + page[-_MARGIN_LINES:]} for page in pages
    ]
    counts = Counter(line for margin in margins for line in margin)
    running = {line for line, count in counts.items() if count >= max(2, min(len(pages) / 4, 10))}
    return [
        line
        for page in pages
        for number, line in enumerate(page)
        if _MARGIN_LINES <= number < len(page) - _MARGIN_LINES or _NUMBER.sub("", line) not in running
    ]
