"""Competency questions: statements that must or must not follow, and queries that must find nothing."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from textwrap import shorten
from typing import Annotated, NamedTuple, cast

import msgspec

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.words import namespace_of
from axiomlens.owl.ontology import LOGICAL_TYPES, Ontology
from axiomlens.owl.project.ownership import own_iris, own_sources
from axiomlens.quality.problem import Problem
from axiomlens.runtime.disk import is_readable
from axiomlens.runtime.messages import clipped
from axiomlens.toml_files import decode_toml

FAILED, UNDECIDED = "failed_question", "undecided_question"
SUFFIX = "questions.toml"
_QUERY_SUFFIXES = (".rq", ".sparql")
_MOST_BYTES = 1 << 20
_MOST_QUESTIONS = 1000  # In one file. Each may take the reasoner or a query its whole time limit.
_LONGEST_PATH = 1000
_MOST_ROWS_SHOWN = 3
_MISSING = "some imports are missing"


class CompetencyQuestion(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A field's name is its key in the file."""

    name: str = ""
    follows: str = ""
    does_not_follow: str = ""
    empty: str = ""
    inferred: bool = False

    def __post_init__(self) -> None:
        if sum(bool(each.strip()) for each in (self.follows, self.does_not_follow, self.empty)) != 1:
            raise ValueError("A question has one of `follows`, `does_not_follow` and `empty`")

    @property
    def title(self) -> str:
        return clipped(self.name) or shorten(self.follows or self.does_not_follow or self.empty, 120)


class QuestionFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    question: Annotated[tuple[CompetencyQuestion, ...], msgspec.Meta(max_length=_MOST_QUESTIONS)]
    # Relative to the file. Without it, the questions are for every ontology that finds them.
    ontology: Annotated[str, msgspec.Meta(max_length=_LONGEST_PATH, pattern=r"^[^\x00]*$")] = ""


class _Failure(NamedTuple):
    rule: str
    evidence: str
    axioms: list[m.LogicalAxiom] | tuple[()] = ()


def questions_for(ontology: Ontology, places: Iterable[Path] = ()) -> list[tuple[Path, CompetencyQuestion]]:
    """Those beside its own files, those that the project's settings name, and those in these files or folders."""
    own = [source.path for source in own_sources(ontology)]
    beside = [path.with_name(f"{path.name.partition('.')[0]}.{SUFFIX}") for path in own]
    files = list(filter(is_readable, [*beside, ontology.path.with_name(SUFFIX)]))
    for place in (*ontology.config.questions, *places):
        files += _files_at(place)
    found = []
    for file in dict.fromkeys(files):
        read = _read(file)
        meant = (file.parent / read.ontology).resolve()
        if read.ontology and not is_readable(meant):
            raise AxiomlensError(f"{file} is for the ontology {read.ontology}, which does not exist.")
        if not read.ontology or meant in own:
            found += [(file, question) for question in read.question]
    return found


def _files_at(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place]
    endings = (SUFFIX, *_QUERY_SUFFIXES)
    if files := [each for each in sorted(place.iterdir()) if each.name.lower().endswith(endings)]:
        return files
    raise AxiomlensError(f"{place} holds no questions: no file's name there ends in {', '.join(endings)}.")


def _read(file: Path) -> QuestionFile:
    """A SPARQL file is one query that must find nothing."""
    if not is_readable(file) or file.stat().st_size > _MOST_BYTES:
        raise AxiomlensError(f"{file} is not a file of questions of at most {_MOST_BYTES >> 20} MiB.")
    if file.suffix.lower() not in _QUERY_SUFFIXES:
        return decode_toml(file, file.read_bytes(), QuestionFile)
    try:
        return QuestionFile((CompetencyQuestion(file.stem, empty=file.read_text("utf-8-sig")),))
    except ValueError as error:
        raise AxiomlensError(f"{file} can't be used: it is not a SPARQL query in UTF-8.") from error


def unmet(
    ontology: Ontology, questions: Iterable[tuple[Path, CompetencyQuestion]], parse: Callable[[str], m.Axiom]
) -> Iterator[Problem]:
    """A problem for each question that is not known to hold. `parse` reads a statement as a user writes it."""
    for file, question in questions:
        try:
            if question.empty.strip():
                failure = _query(ontology, question)
            else:
                must_follow = bool(question.follows.strip())
                statement = parse(question.follows if must_follow else question.does_not_follow)
                failure = _entailment(ontology, statement, must_follow)
        except AxiomlensError as error:
            failure = _Failure(FAILED, str(error))
        if failure:
            rule, evidence, axioms = failure
            yield Problem("question", 1, None, evidence, axioms, (), question.title, rule, "error", file)


def _entailment(ontology: Ontology, statement: m.Axiom, must_follow: bool) -> _Failure | None:
    from axiomlens.logic.entailment import consistency, explain

    ontology.refuse_thesaurus("a question on what follows")
    if type(statement) not in LOGICAL_TYPES:
        return _Failure(FAILED, "This is not a logical axiom. Ask about annotations with `empty`.")
    if unknown := sorted(
        e.iri for e in signature(statement) if e not in ontology.mentions and not is_builtin(e.iri)
    ):
        return _Failure(FAILED, f"The ontology has no {unknown[0]}.")
    if consistency(ontology) is False:
        return _undecided("the ontology is inconsistent, so anything follows")
    found = explain(ontology, cast(m.LogicalAxiom, statement), 0 if must_follow else 1)
    if found.entailed is None:
        return _undecided(str(found.reason))
    if found.entailed:
        why = found.justifications[0] if found.justifications else []
        return None if must_follow else _Failure(FAILED, "This follows, and it must not.", why)
    if must_follow:
        return _Failure(
            FAILED, "This does not follow" + f", and {_MISSING}" * bool(ontology.missing_imports) + "."
        )
    return _undecided(_MISSING) if ontology.missing_imports else None


def _query(ontology: Ontology, question: CompetencyQuestion) -> _Failure | None:
    from axiomlens.logic.sparql.engine import run_query

    found, is_partial, shortfall = run_query(
        ontology.path, lambda: ontology, question.empty, question.inferred
    )
    if found.answer:
        return _Failure(FAILED, "The query is true, and it must be false.")
    if found.rows:
        shown = (
            " ".join(
                ontology.vocabulary.curie(str(cell)) or str(cell)[:120] for cell in row if cell is not None
            )
            for row in found.rows[:_MOST_ROWS_SHOWN]
        )
        more = "; …" * (len(found.rows) > _MOST_ROWS_SHOWN)
        return _Failure(
            FAILED, f"The query must find nothing, and has {len(found.rows)} row(s): {'; '.join(shown)}{more}"
        )
    own = set(map(namespace_of, own_iris(ontology))) if found.absent else set()
    if misspelt := [name for name, iri in found.absent.items() if namespace_of(iri) in own]:
        return _undecided(f"the ontology has no {misspelt[0]}, so the query could find nothing")
    reason = "an import or part of a file could not be read" if is_partial else shortfall
    return _undecided(reason) if reason else None


def _undecided(reason: str) -> _Failure:
    return _Failure(UNDECIDED, f"It can't be told: {reason}.")
