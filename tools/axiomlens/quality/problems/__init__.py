"""Finding what is wrong with an ontology. `ranking` picks what is worth an editor's time.

To add a detector, write a function from an ontology to `Problem`s, and list it in `DETECTORS`.
"""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from axiomlens.language.encoders import Encoder
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.quality.problem import Level, Problem
from axiomlens.quality.problems import (
    contradictions,
    definitions,
    duplicates,
    misplaced,
    spelling,
    splits,
    structure,
)
from axiomlens.quality.rules import RULES, findings
from axiomlens.quality.rules.policy import configured
from axiomlens.runtime.progress import report


class Detector(NamedTuple):
    kind: str
    level: Level
    find: Callable[..., Iterable[Problem]]
    needs_encoder: bool = False
    classifies: bool = False  # If so, `find` also takes the only classes to look at, or None.


# By the name of the rule. The release checks are in `rules.RULES`.
DETECTORS = {
    "inconsistent": Detector("inconsistent", "error", contradictions.inconsistency, classifies=True),
    "unsatisfiable": Detector("unsatisfiable", "error", contradictions.unsatisfiable, classifies=True),
    "subclass_loop": Detector("cycle", "error", structure.cycles),
    "inferred_equivalence": Detector("cycle", "warning", structure.inferred_equivalences, classifies=True),
    "live_alternative_id": Detector("obsolete_use", "error", structure.live_alternative_ids),
    "redundant_parent": Detector("redundant", "info", structure.redundant_parents),
    "placeholder_definition": Detector("definition", "warning", definitions.placeholders),
    "recased_label": Detector("label", "warning", duplicates.recased_labels),
    "misspelling": Detector("spelling", "info", spelling.misspellings),
    "doubled_word": Detector("spelling", "info", spelling.doubled_words),
    "wrong_article": Detector("spelling", "info", spelling.wrong_articles),
    "variant_label": Detector("duplicate", "info", duplicates.variant_labels),
    "synonym_is_label": Detector("duplicate", "info", duplicates.synonym_clashes),
    "genus_mismatch": Detector("definition", "info", definitions.genus_mismatches),
    "misplaced": Detector("misplaced", "info", misplaced.misplaced, needs_encoder=True),
    "split": Detector("split", "info", splits.splits, needs_encoder=True),
}
RULE_NAMES = (*DETECTORS, *RULES, "missing_term")
_GUESSED = ("spelling", "duplicate", "misplaced", "split")
# The kinds whose problems are facts about the file. None needs a model.
CERTAIN = frozenset(each.kind for each in (DETECTORS | RULES).values()).difference(_GUESSED)


def detect(ontology: Ontology, kinds: Collection[str], encoder: Encoder | None = None) -> list[Problem]:
    """Every problem of these kinds, unranked. Without the configured `encoder`, those that need none."""
    return by_rules(
        ontology, [name for name, each in (RULES | DETECTORS).items() if each.kind in kinds], encoder
    )


def by_rules(
    ontology: Ontology,
    rules: Collection[str],
    encoder: Encoder | None = None,
    among: frozenset[m.Class] | None = None,
) -> list[Problem]:
    """As `detect`, by the names of rules. With `among`, only those classes are classified."""
    found = findings(ontology, rules)
    for name, (kind, _, _, needs_encoder, classifies) in DETECTORS.items():
        if name in rules and (encoder or not needs_encoder) and ontology.config.checks.get(name) != "off":
            report(f"looking for problems of kind {kind}")
            found += _detected(
                ontology, name, encoder if needs_encoder else None, among if classifies else None
            )
    return configured(ontology, found)


@indexed()
def _detected(
    ontology: Ontology, rule: str, _: Encoder | None, among: frozenset[m.Class] | None
) -> list[Problem]:
    detector = DETECTORS[rule]
    found = detector.find(ontology, among) if detector.classifies else detector.find(ontology)
    return [each._replace(rule=rule, level=detector.level) for each in found]
