"""The `find_concepts` operation."""

import re
from collections.abc import Sequence
from functools import cache, partial
from typing import Annotated

from pydantic import Field

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import FilePath, Offset, Overwrite, Texts
from axiomlens.operations.mapping_files import is_sssom, read_column, write_mapped, write_sssom
from axiomlens.operations.mapping_results import MappedConcept, PhraseMatch, described
from axiomlens.operations.operation import operation
from axiomlens.operations.results import Result, Sometimes
from axiomlens.operations.tables import table_path
from axiomlens.operations.views import caveats
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology, indexed

MAX_PHRASES = 100_000
MAX_PHRASE = 2000  # Characters.
_MOST_CONCEPTS = 40  # The shortlist of a phrase.
# What spreadsheets, R and sample archives put where there is no value. "Na" is left alone, as it is sodium.
_NO_VALUE = re.compile(
    r"#?n/a|n\.\s?[ad]\.?|(?-i:NA|na|NaN|nan)|null|none|nil|tbd|unknown|unspecified|no data|restricted access"
    r"|missing(?::.*)?|not (?:applicable|available|collected|determined|known|provided|recorded|reported|specified)",
    re.IGNORECASE,
)

Under = Annotated[Texts | None, Field(description="Keep to these concepts and their descendants")]


class MappedPhrases(Result):
    paged = ("matches",)

    matches: list[PhraseMatch] = []
    confident: Sometimes[int] = None  # How many of all the matches are.
    output: Sometimes[str] = None


@operation("map", read_only=False, destructive=True)
def find_concepts(
    ontology: Annotated[FilePath | list[FilePath], Field(description="One file path or several")],
    texts: Annotated[list[str] | None, Field(max_length=MAX_PHRASES)] = None,
    table: Annotated[FilePath | None, Field(description="CSV or TSV file, in place of `texts`")] = None,
    column: Annotated[str | None, Field(description="Its header, unless it is a plain list")] = None,
    under: Under = None,
    k: Annotated[int, Field(ge=1, le=_MOST_CONCEPTS)] = 5,
    output: Annotated[
        FilePath | None, Field(description="New .csv or .tsv (columns added), or .sssom.tsv")
    ] = None,
    overwrite: Overwrite = False,
    offset: Offset = 0,
) -> MappedPhrases:
    """Map phrases or descriptions in anyone's words to concepts. `confident` matches are right about 9 in 10;
    for the others, choose by the definitions. For running text, use annotate_text.
    """
    if (texts is None) == (table is None):
        raise AxiomlensError("Give either `texts`, or `table` with the `column` that holds them.")
    paths = ontology if isinstance(ontology, list) else [ontology]
    if not paths:
        raise AxiomlensError("Give `ontology`: the path of a file, or a list of paths.")
    header, rows, place = read_column(table, column) if table else (["text"], [[t] for t in texts or ()], 0)
    phrases = [row[place] for row in rows]
    _check_size(phrases)
    ontologies = list(dict.fromkeys(map(workspace.get, paths)))
    destination = table_path(ontologies, output, overwrite) if output and not offset else None

    result, found = MappedPhrases(), {text: list[MappedConcept]() for text in phrases}
    for each, roots in zip(ontologies, roots_in(ontologies, under), strict=True):
        concepts, notes = _concepts(each, tuple(found), roots, k)
        for merged, own in zip(found.values(), concepts, strict=True):
            merged += own
        result.notes += [note for note in (*notes, *caveats(each)) if note not in result.notes]
    matches = {text: _match(text, concepts, k) for text, concepts in found.items()}
    result.matches = [matches[text] for text in phrases]
    result.confident = sum(match.confident for match in result.matches)
    if destination:
        if is_sssom(destination):
            write_sssom(destination, list(matches.values()))
        else:
            write_mapped(destination, header, rows, result.matches)
        result.output = str(destination)
    return result


def roots_in(ontologies: Sequence[Ontology], under: list[str] | None) -> list[tuple[m.Entity, ...] | None]:
    """For each ontology, those of the concepts that it has. A name that none has is an error."""
    if not under:
        return [None] * len(ontologies)
    roots: list[list[m.Entity]] = [[] for _ in ontologies]
    for name in under:
        holders = [place for place, ontology in enumerate(ontologies) if ontology.vocabulary.find(name)]
        for place in holders or [0]:
            roots[place].append(ontologies[place].vocabulary.resolve(name))
    return list(map(tuple, roots))


def _check_size(phrases: list[str]) -> None:
    if len(phrases) > MAX_PHRASES:
        raise AxiomlensError(
            f"The table has {len(phrases):,} rows, past the limit of {MAX_PHRASES:,}. Split it."
        )
    for number, phrase in enumerate(phrases, 1):
        if len(phrase) > MAX_PHRASE:
            raise AxiomlensError(
                f"Text {number} ({phrase[:40]!r}…) is past the limit of {MAX_PHRASE:,} characters. "
                "annotate_text finds the concepts in running text."
            )


def _concepts(
    ontology: Ontology, texts: tuple[str, ...], roots: tuple[m.Entity, ...] | None, k: int
) -> tuple[list[list[MappedConcept]], list[str]]:
    """The last request's answer is kept, since each further page of a result asks for it again."""
    from axiomlens.search.concepts import Matcher

    matcher, kept = Matcher(ontology), _last_answer(ontology)
    key = texts, roots, k, matcher.index.meanings and matcher.index.meanings.encoder
    if (concepts := kept.get(key)) is None:
        allowed = matcher.allowed() if roots is None else matcher.under(roots)
        fields = cache(partial(described, ontology))
        concepts = [
            [
                MappedConcept(**fields(entity), score=round(score, 3), matched=name)
                for entity, score, name in hits
            ]
            for hits, _ in matcher.match(texts, k, [allowed] * len(texts))
        ]
        kept.clear()
        kept[key] = concepts
    return concepts, matcher.notes


@indexed()
def _last_answer(ontology: Ontology) -> dict[object, list[list[MappedConcept]]]:
    return {}


def _match(text: str, concepts: list[MappedConcept], k: int) -> PhraseMatch:
    """A concept that several of the ontologies have counts once."""
    from axiomlens.search.concepts.matching import CONFIDENT

    if _NO_VALUE.fullmatch(said := text.strip()):  # It means only a concept that has this very name.
        spelling = str.lower if len(said) > 2 else str
        concepts = [concept for concept in concepts if spelling(concept.matched) == spelling(said)]
    distinct: dict[str, MappedConcept] = {}
    for concept in sorted(concepts, key=lambda each: -each.score):
        distinct.setdefault(concept.iri, concept)
    best = list(distinct.values())[:k]
    return PhraseMatch(text=text, confident=bool(best) and best[0].score >= CONFIDENT, concepts=best)
