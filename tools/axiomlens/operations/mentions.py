"""The `annotate_text` operation."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated

from pydantic import Field

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import FilePath, Offset, OntologyPath, Overwrite, Text
from axiomlens.operations.mapping import Under, roots_in
from axiomlens.operations.operation import operation
from axiomlens.operations.results import Concept, Result, Sometimes
from axiomlens.operations.tables import table_path, write_table
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.files import suffix_of
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime import access
from axiomlens.runtime.progress import track

MAX_CORPUS_BYTES = 200_000_000
_PLAIN = ("", ".txt", ".text", ".md", ".markdown")
_COLUMNS = ("document", "start", "end", "text", "id", "iri", "label", "score")


class ConceptMention(Concept):
    document: Sometimes[str] = None
    start: int  # In characters from 0.
    end: int  # Excluded.
    text: str
    score: float


class AnnotatedText(Result):
    paged = ("mentions",)

    mentions: list[ConceptMention] = []
    output: Sometimes[str] = None


class Annotator:
    """Finds the classes and individuals of one ontology in texts."""

    def __init__(self, ontology: Ontology, under: list[str] | None = None) -> None:
        from axiomlens.search.concepts import Matcher

        (roots,) = roots_in([ontology], under)
        self.matcher = matcher = Matcher(ontology)
        self._allowed = (
            matcher.allowed((m.Class, m.NamedIndividual)) if roots is None else matcher.under(roots)
        )
        self._fields = cache(Views(ontology).concept_fields)

    def mentions(self, text: str, document: str | None = None) -> list[ConceptMention]:
        from axiomlens.search.mentions.annotator import mentions_in

        entities = self.matcher.index.graph.entities
        return [
            ConceptMention(
                **self._fields(entities[concept]),
                document=document,
                start=start,
                end=end,
                text=text[start:end],
                score=round(chance, 3),
            )
            for start, end, concept, _, chance in mentions_in(self.matcher, text, self._allowed)
        ]


@operation("annotate", read_only=False, destructive=True)
def annotate_text(
    ontology: OntologyPath,
    text: Text | None = None,
    corpus: Annotated[FilePath | None, Field(description="Folder, zip or file, in place of `text`")] = None,
    under: Under = None,
    output: Annotated[FilePath | None, Field(description="New .csv or .tsv file for all mentions")] = None,
    overwrite: Overwrite = False,
    offset: Offset = 0,
) -> AnnotatedText:
    """Find where running text mentions concepts, with character offsets."""
    if (text is None) == (corpus is None):
        raise AxiomlensError("Give either `text`, or `corpus`: a folder, zip or file of texts.")
    loaded, result = workspace.get(ontology), AnnotatedText()
    destination = table_path([loaded], output, overwrite) if output and not offset else None
    documents = [(None, text or "")] if corpus is None else _documents(corpus, result.notes)
    annotator = Annotator(loaded, under)
    result.mentions = [
        mention for name, content in documents for mention in annotator.mentions(content, name)
    ]
    result.notes += [*annotator.matcher.notes, *caveats(loaded)]
    if destination:
        columns = _COLUMNS[corpus is None :]
        write_table(
            destination, columns, ([getattr(each, name) for name in columns] for each in result.mentions)
        )
        result.output = str(destination)
    return result


def _documents(given: str, notes: list[str]) -> Iterator[tuple[str, str]]:
    """The name and text of each document. A plain file's text is left as it is, so that offsets count in the file."""
    from axiomlens.corpus.documents import Corpus, left_out
    from axiomlens.corpus.files import files_of
    from axiomlens.corpus.formats.decoding import plain_text

    path, skipped, count = access.readable(given), list[tuple[str, str]](), 0
    files = list(files_of(path, lambda name, cause: skipped.append((name, cause))))
    if sum(file.size for file in files) > MAX_CORPUS_BYTES:
        raise AxiomlensError(
            f"{given} is past the limit of {MAX_CORPUS_BYTES // 10**6} MB. Annotate it in parts."
        )
    plain = {file.name: file for file in files if suffix_of(file.name) in _PLAIN}
    for name, file in track(plain.items(), "annotating"):
        try:
            text = plain_text(file.read())
        except AxiomlensError as error:
            skipped.append((name, str(error)))
        else:
            count += 1
            yield name, text
    if len(plain) < len(files):
        corpus = Corpus(path)
        skipped += [each for each in corpus.skipped if each.name not in plain and each not in skipped]
        for name, text in track(corpus.texts(), "annotating", corpus.documents):
            if name not in plain:
                count += 1
                yield name, text
        notes.append("In files that are not plain text, offsets count in the text that was taken from them.")
        if corpus.duplicates:
            notes.append(
                f"{corpus.duplicates} document(s) repeat another, and only plain text is annotated twice."
            )
    notes += left_out(skipped)
    if not count:
        raise AxiomlensError(" ".join([f"{given} holds no document that can be read.", *left_out(skipped)]))
