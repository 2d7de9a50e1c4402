"""What a project's `axiomlens.toml` says about its problems: the levels of rules, and what it accepts."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from axiomlens.errors import AxiomlensError
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.config import CONFIG
from axiomlens.quality.problem import Level, Problem

LEVELS: dict[str, Level] = {"error": "error", "warn": "warning", "warning": "warning", "info": "info"}


def configured(ontology: Ontology, problems: Iterable[Problem]) -> list[Problem]:
    """The problems at the project's levels, without those that it has turned off or accepted.

    Accepting a clash for one concept, such as a shared label, accepts it for the other too.
    """
    levels, accepted = ontology.config.checks, _accepted(ontology)
    kept = []
    for problem in problems:
        if (level := levels.get(problem.rule)) == "off":
            continue
        if names := accepted.get(problem.rule):
            entities = [problem.concept, *problem.related[: len(problem.related) == 1]]
            if not names.isdisjoint(["", problem.term, *(each.iri for each in entities if each)]):
                continue
        kept.append(problem._replace(level=LEVELS[level]) if level else problem)
    return kept


def _accepted(ontology: Ontology) -> dict[str, set[str]]:
    """For each rule, the names as they are written and the IRIs that they stand for. An empty name is all."""
    vocabulary, found = ontology.vocabulary, defaultdict(set)
    for entry in ontology.config.accepted:
        name = entry.concept.strip()
        found[entry.rule].update([name, vocabulary.expand_curie(name) or name])
        if name:
            found[entry.rule].update(entity.iri for entity in vocabulary.find(name, strict=True))
    return found


def refuse_unknown_rules(ontology: Ontology, known: Collection[str]) -> None:
    """A misspelt rule would otherwise be turned off, or raised to an error, with no effect and no word."""
    config = ontology.config
    for name in (*config.checks, *(entry.rule for entry in config.accepted)):
        if name not in known:
            alike = get_close_matches(name, known, 1)
            hint = f"Did you mean {alike[0]}?" if alike else "`axiomlens check --rules` lists them."
            raise AxiomlensError(f"{CONFIG} names the rule {name[:80]!r}, and there is none. {hint}")
