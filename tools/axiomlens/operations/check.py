"""Checking ontology files for CI: the problems that need no model, and the competency questions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.inputs import parse_axiom
from axiomlens.operations.locating import ontology_file
from axiomlens.operations.problems import ProblemView, problem_view, reasoning_limits
from axiomlens.operations.results import Result, Sometimes
from axiomlens.operations.views import caveats
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.config import CONFIG
from axiomlens.owl.project.id_ranges import is_id_range_file
from axiomlens.owl.project.origins import FileRole
from axiomlens.owl.project.ownership import file_of
from axiomlens.owl.project.project import project_of, projects_of
from axiomlens.owl.project.revisions import load_revision
from axiomlens.quality import questions
from axiomlens.quality.lines import Lines
from axiomlens.quality.problem import LOGICAL, Level, Problem
from axiomlens.quality.problems import CERTAIN, DETECTORS, RULE_NAMES
from axiomlens.quality.regressions import certain_problems, new_problems
from axiomlens.quality.rules import RULES, findings
from axiomlens.quality.rules.policy import LEVELS, configured, refuse_unknown_rules
from axiomlens.runtime import access

_RANKS: dict[Level, int] = {"error": 0, "warning": 1, "info": 2}


class CheckedProblem(NamedTuple):
    ontology: Ontology
    problem: Problem
    file: Path
    fails: bool  # Whether its level is one that the check fails at.


class CheckReport(NamedTuple):
    """`problems` has the worst level first."""

    roots: list[Path]
    problems: list[CheckedProblem]
    errors: list[str]  # Why a file could not be checked.
    questions: int
    notes: list[str]

    @property
    def passed(self) -> bool:
        return not self.errors and not any(each.fails for each in self.problems)


class CheckedView(ProblemView):
    line: Sometimes[int] = None


class Checked(Result):
    passed: bool = False
    ontologies: list[str] = []
    errors: list[str] = []
    questions: int = 0
    levels: dict[str, int] = {}
    counts: dict[str, int] = {}
    problems: list[CheckedView] = []


class CheckOptions(NamedTuple):
    fail_on: str | None = None  # Without it, the project's settings decide.
    since: str | None = None
    questions: Sequence[str] = ()
    all_entities: bool = False


def known_rules() -> dict[str, Level]:
    """The default level of each rule that is checked."""
    levels = {name: rule.level for name, rule in (RULES | DETECTORS).items() if rule.kind in CERTAIN}
    return levels | {questions.FAILED: "error", questions.UNDECIDED: "error"}


def check(given: Sequence[str], options: CheckOptions) -> CheckReport:
    """Check these files and folders. A file that can't be read fails the check and does not stop it."""
    places = [access.readable(each) for each in options.questions]
    roots = _roots(list(map(ontology_file, given)))
    if not roots and any(Path(each).is_dir() for each in given):
        raise AxiomlensError(f"There is no ontology in {', '.join(given)}. Name the files to check.")
    problems: dict[object, CheckedProblem] = {}
    errors, notes, asked = list[str](), list[str](), set[object]()
    for root, files in roots.items():
        try:
            ontology = workspace.get(root)
            refuse_unknown_rules(ontology, {*RULE_NAMES, *known_rules()})
            own_questions = questions.questions_for(ontology, places)
            unmet = questions.unmet(ontology, own_questions, partial(parse_axiom, ontology))
            found = [*_problems(ontology, files, options, notes), *configured(ontology, unmet)]
        except AxiomlensError as error:
            errors.append(str(error))
            continue
        asked.update(own_questions)
        notes += [
            f"{root.name}: {note}" for note in (*reasoning_limits(ontology, CERTAIN), *caveats(ontology))
        ]
        threshold = LEVELS.get(options.fail_on or ontology.config.fail_on)
        for each in found:
            fails = threshold is not None and _RANKS[each.level] <= _RANKS[threshold]
            file = _file(ontology, each)
            # Two roots may import the same module.
            key = each.rule, each.concept, each.term, each.evidence, *each.axioms, file
            problems.setdefault(key, CheckedProblem(ontology, each, file, fails))
    in_order = sorted(problems.values(), key=lambda each: (_RANKS[each.problem.level], each.problem.rule))
    return CheckReport(list(roots), in_order, list(dict.fromkeys(errors)), len(asked), notes)


def lines_of(problems: Iterable[CheckedProblem]) -> list[int | None]:
    """The line of each in its file, where that can be told."""
    lines = cache(Lines)
    return [lines(each.file).of(each.ontology, each.problem) for each in problems]


def as_result(report: CheckReport) -> Checked:
    return Checked(
        passed=report.passed,
        ontologies=list(map(str, report.roots)),
        errors=report.errors,
        questions=report.questions,
        levels=Counter(each.problem.level for each in report.problems),
        counts=Counter(each.problem.rule for each in report.problems),
        problems=[
            CheckedView(**dict(problem_view(each.ontology, each.problem)), line=line)
            for each, line in zip(report.problems, lines_of(report.problems), strict=True)
        ],
        notes=report.notes,
    )


def _roots(paths: Iterable[Path]) -> dict[Path, set[Path]]:
    """The ontologies to load, each with the files whose problems were asked for.

    A module is checked within the roots that import it, since alone it may lack its labels or hide a clash.
    """
    files = [file for path in paths for file in _files_meant(path) if not is_id_range_file(file)]
    roots: dict[Path, set[Path]] = {}
    for file, project in projects_of(files).items():
        for root in [file] if project.role(file) is FileRole.ROOT else project.roots_importing([file]):
            roots.setdefault(root, set()).update(project.closure(file))
    return roots


def _files_meant(path: Path) -> Iterator[Path]:
    """A folder stands for the own files in it. So does a file of settings or questions, as pre-commit passes."""
    is_setting = path.name == CONFIG or path.name.endswith(questions.SUFFIX)
    if not (is_setting or path.is_dir()):
        yield path
        return
    folder = path.parent if is_setting else path
    project = project_of(folder / CONFIG)
    own = [file for file in project.files if project.is_own(file) and not project.ignores(file)]
    inside = [file for file in own if file.is_relative_to(folder)]
    yield from inside or (own if is_setting else ())


def _problems(ontology: Ontology, files: set[Path], options: CheckOptions, notes: list[str]) -> list[Problem]:
    """A contradiction counts wherever it shows, and so does any problem that is new."""
    if options.since:
        try:
            return new_problems(load_revision(ontology.path, options.since, ontology), ontology)
        except AxiomlensError as error:
            if error.__cause__ is None:  # There is no such revision.
                raise
            notes.append(f"Every problem counts as new, as the earlier version can't be read. {error}")
    found = certain_problems(ontology)
    if options.all_entities:
        others = [each for each in found if each.rule not in RULES]
        found = others + configured(ontology, findings(ontology, all_entities=True))
    if ontology.path in files:
        return found
    return [each for each in found if each.kind in LOGICAL or _file(ontology, each) in files]


def _file(ontology: Ontology, problem: Problem) -> Path:
    subject = problem.concept if problem.kind in LOGICAL else next(iter(problem.axioms), problem.concept)
    return problem.file or (subject and file_of(ontology, subject)) or ontology.path
