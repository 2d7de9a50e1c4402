"""The running text of a Word document."""

import io
import zipfile
from typing import Any

from axiomlens.corpus.formats import prose
from axiomlens.corpus.formats.archives import ZIP_ERRORS, member_bytes
from axiomlens.corpus.formats.markup import parse_xml
from axiomlens.errors import AxiomlensError

_MARKS = {"p": "\n", "br": " ", "tab": " ", "noBreakHyphen": "-"}


def word_text(data: bytes) -> str:
    """A Word file's paragraphs and tables, with tracked changes accepted, and no footnotes or comments."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            root: Any = parse_xml(member_bytes(archive, archive.getinfo("word/document.xml")))
    except (KeyError, OSError, *ZIP_ERRORS) as error:
        raise AxiomlensError("the Word file is damaged or needs a password") from error
    for repeat in list(root.iter("Fallback", "moveFrom")):
        repeat.clear()
    text = "".join(_MARKS.get(node.tag) or node.text or "" for node in root.iter("t", *_MARKS))
    return "\n".join(prose.without_references([line.strip() for line in text.split("\n")]))
