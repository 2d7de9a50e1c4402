"""A corpus: the distinct documents of a folder, an archive or a file."""

import hashlib
import string
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from axiomlens.corpus import formats
from axiomlens.corpus.files import File, files_of
from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import digest, suffix_of
from axiomlens.runtime import access
from axiomlens.runtime.executor import LIGHT_SECONDS, spread
from axiomlens.runtime.iterables import multimap
from axiomlens.runtime.messages import first_of_many
from axiomlens.runtime.progress import track
from axiomlens.runtime.store import Store, code_version

_BYTES_A_SECOND = 8_000_000
_LAYOUT = (string.whitespace + string.punctuation).encode()
_ARCHIVES = (".zip", ".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz")
_NAMED_IN_NOTES = 10
# The code that what is cached depends on.
_CODE = ("corpus", "language/abbreviations.py", "language/english.py", "language/lemmas.py")


class CorpusDocument(Struct, array_like=True):
    name: str
    text: str
    digest: str
    wording: str  # A digest that ignores case, spacing and punctuation, to tell duplicates.


class _Content(Struct, array_like=True):
    documents: list[CorpusDocument] = []
    fault: str = ""


class Skipped(NamedTuple):
    name: str
    cause: str


def left_out(skipped: Sequence[tuple[str, str]]) -> list[str]:
    """Notes on the files that were not read, by cause."""
    by_cause = multimap((cause, name) for name, cause in skipped)
    notes = [
        f"Left out {first_of_many(names, _NAMED_IN_NOTES)}: {cause}." for cause, names in by_cause.items()
    ][:_NAMED_IN_NOTES]
    if len(by_cause) > _NAMED_IN_NOTES:
        notes.append(f"In all, {len(skipped)} files were left out; `axiomlens terms --json` lists them.")
    return notes


class Corpus:
    """The distinct documents at a path. It holds no text: each iteration streams them from the cache."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = Store("corpora", path, code_version(*_CODE))
        self.skipped: list[Skipped] = []
        self.duplicates = 0
        self.digests: list[str] = []
        self.lengths: list[int] = []
        self._kept: list[tuple[File, list[int]]] = []
        self._crashed: dict[str, _Content] = {}

        files = []
        for file in files_of(path, lambda name, cause: self.skipped.append(Skipped(name, cause))):
            if suffix_of(file.name) in formats.SUFFIXES:
                files.append(file)
            elif suffix_of(file.name) in _ARCHIVES:
                self.skipped.append(Skipped(file.name, "it is an archive that must be unpacked first"))
            else:
                self.skipped.append(Skipped(file.name, f"it is not {formats.NAMES}"))
        new = [file for file in files if not self.store.holds(_key(file))]
        for _ in track(self._convert(new), "reading", len(new)):
            pass
        self.fingerprint = self._choose(files)

    @property
    def documents(self) -> int:
        return len(self.digests)

    @property
    def notes(self) -> list[str]:
        notes = left_out(self.skipped)
        if self.duplicates:
            notes.append(f"{self.duplicates} duplicate document(s) counted once.")
        return notes

    def __iter__(self) -> Iterator[CorpusDocument]:
        for file, numbers in self._kept:
            documents = self._content(file).documents
            if len(documents) <= numbers[-1]:
                raise AxiomlensError(f"{file.name} changed while the corpus was being read. Run this again.")
            yield from (documents[number] for number in numbers)

    def texts(self) -> Iterator[tuple[str, str]]:
        """The name and text of each document, a paragraph a line."""
        return ((document.name, document.text) for document in self)

    def _choose(self, files: list[File]) -> str:
        """Keep the first copy of each document. Returns a digest of what was kept."""
        seen, fingerprint = set(), hashlib.sha256()
        for file in files:
            content, numbers = self._content(file), []
            if content.fault:
                self.skipped.append(Skipped(file.name, content.fault))
            for number, document in enumerate(content.documents):
                if document.wording not in seen:
                    seen.add(document.wording)
                    numbers.append(number)
                    self.digests.append(document.digest)
                    self.lengths.append(len(document.text))
                    fingerprint.update(f"{document.name} {document.digest}".encode())
            self.duplicates += len(content.documents) - len(numbers)
            if numbers:
                self._kept.append((file, numbers))
        return fingerprint.hexdigest()

    def _content(self, file: File) -> _Content:
        known = self._crashed.get(file.name) or self.store.get(_key(file), _Content)
        return known or next(self._convert([file]))

    def _convert(self, files: Sequence[File]) -> Iterator[_Content]:
        fatal = _Content(fault="it crashed the reader")
        contents = spread(_converted, map(_loaded, files), list(map(_seconds, files)), lambda _: fatal)
        for file, content in zip(files, contents, strict=True):
            if content is fatal:  # Perhaps for lack of memory, so the next call tries again.
                self._crashed[file.name] = content
            else:
                self.store.put(_key(file), content)
            yield content


def read_corpus(given: str | Path) -> Corpus:
    corpus = Corpus(access.readable(given))
    if not corpus.documents:
        advice = f"Give a folder, zip or file of {formats.NAMES}."
        raise AxiomlensError(
            " ".join([f"{given} holds no document that can be read.", *corpus.notes, advice])
        )
    return corpus


def _key(file: File) -> str:
    return f"file {file.name} {file.stamp}"


def _seconds(file: File) -> float:
    """A rough time to read the file. A PDF counts as slow, so that it goes to a worker, which may crash."""
    if suffix_of(file.name) == ".pdf":
        return LIGHT_SECONDS
    return file.size * (10 if file.name.lower().endswith((".gz", ".docx")) else 1) / _BYTES_A_SECOND


def _loaded(file: File) -> tuple[str, bytes | AxiomlensError]:
    """A file's name and bytes, for a worker. Those of a cluster may not see the file."""
    try:
        return file.name, file.read()
    except AxiomlensError as error:
        return file.name, error


def _converted(file: tuple[str, bytes | AxiomlensError]) -> _Content:
    name, data = file
    if isinstance(data, AxiomlensError):
        return _Content(fault=str(data))
    try:
        texts = formats.documents_in(name, data)
    except AxiomlensError as error:
        return _Content(fault=str(error))
    return _Content([_document(name, text) for name, text in texts])


def _document(name: str, text: str) -> CorpusDocument:
    data = text.encode()
    # An adapted model's record rests on the first digest, so its length must stay.
    return CorpusDocument(name, text, digest(data)[:32], digest(data.lower().translate(None, _LAYOUT)))
