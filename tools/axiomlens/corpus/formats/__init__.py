"""From a file's bytes to the running text of its documents."""

from collections.abc import Callable

from axiomlens.corpus.formats import markup, pdf, prose, records, word
from axiomlens.corpus.formats.archives import unpacked
from axiomlens.corpus.formats.decoding import plain_text
from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import suffix_of

_SINGLE: dict[str, Callable[[bytes], str]] = {
    **dict.fromkeys(("", ".txt", ".text"), lambda data: prose.unwrap(plain_text(data))),
    **dict.fromkeys((".md", ".markdown"), markup.markdown_text),
    **dict.fromkeys((".html", ".htm", ".xhtml"), markup.html_text),
    ".docx": word.word_text,
    ".pdf": pdf.pdf_text,
}
_SEVERAL: dict[str, Callable[[bytes], list[tuple[str, str]]]] = {
    **dict.fromkeys((".xml", ".nxml", ".jats"), markup.xml_articles),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), records.json_documents),
    **dict.fromkeys((".csv", ".tsv"), records.table_documents),
}
SUFFIXES = _SINGLE.keys() | _SEVERAL.keys()
NAMES = "text, Markdown, HTML, JATS XML, PDF, Word, JSON Lines or CSV"


def documents_in(name: str, data: bytes) -> list[tuple[str, str]]:
    """The name and text of each document in a file, a paragraph a line, without reference lists."""
    data = unpacked(data)
    suffix = ".pdf" if data.startswith(b"%PDF-") else suffix_of(name)
    found = _SEVERAL[suffix](data) if suffix in _SEVERAL else [("", _SINGLE[suffix](data))]
    texts = [
        (f"{name}#{prose.tidy(part)}" if len(found) > 1 else name, prose.tidy(text)) for part, text in found
    ]
    if not any(text for _, text in texts):
        raise AxiomlensError("it holds no text" + (" (a scan needs OCR first)" if suffix == ".pdf" else ""))
    return [(name, text) for name, text in texts if text]
