"""Definitions that say nothing, and those that put a class where the hierarchy does not."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from axiomlens.edit.schema import Edit
from axiomlens.logic.deadline import Deadline
from axiomlens.owl import model as m
from axiomlens.owl.names.words import words_of
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes, parent_axioms
from axiomlens.quality.placement.class_index import head
from axiomlens.quality.placement.profiles import words
from axiomlens.quality.problem import Fix, Problem, quoted, stating
from axiomlens.quality.problems.structure import REASONER_SECONDS, follows

_PLACEHOLDER = re.compile(
    r"\W*(?:todo\b.*|to do(?: ?[:-].*)?|fixme\b.*|tb[acd]|to be (?:defined|done|added)|n/?a|none|def|x+|)\W*",
    re.I,
)
_GENUS = re.compile(r"(?:An?|Any) (.{1,120}?),? (?:that|which) ")
# A genus is taken at its word where at least this many classes, and this share of those that are defined by
# it, are below it. Others, such as "A device that", are often meant in the everyday sense.
_FEWEST, _USUAL = 3, 0.75
_SEVERITY = {"placeholder": 0.8, "genus with a fix": 0.62, "genus": 0.4}


def placeholders(ontology: Ontology) -> Iterator[Problem]:
    for cls in own_classes(ontology):
        if (text := ontology.vocabulary.definitions.get(cls.iri)) and _PLACEHOLDER.fullmatch(text):
            if words(text) == ("none",) and "none" in words(words_of(ontology.vocabulary.label(cls.iri))):
                continue  # That is what the value means.
            if any(name == text.rstrip(".") for name, _ in ontology.vocabulary.names(cls.iri)):
                continue  # It is the term's symbol, as "Na" or "%" is.
            stated = stating(ontology, cls, text)
            evidence = f'Its definition is only a placeholder: "{text}"'
            yield Problem("definition", _SEVERITY["placeholder"], cls, evidence, stated)


def genus_mismatches(ontology: Ontology) -> Iterator[Problem]:
    """Classes that are defined as "A reef that…", and are not below 'reef'."""
    deadline = Deadline(REASONER_SECONDS)
    for genus, openings in _by_genus(ontology).items():
        below = {genus, *ontology.hierarchy.descendants(genus)}
        outside = [
            cls for cls in openings if cls not in below and not follows(ontology, cls, genus, deadline)
        ]
        others = len(openings.keys() - {genus, *outside})
        for cls in outside:
            name, parents = quoted(ontology, [genus]), quoted(ontology, ontology.hierarchy.parents(cls))
            evidence = f'Its definition opens "{openings[cls]}", but it is not stated to be below {name}.'
            evidence += f" It is under {parents}." if parents else ""
            evidence += f" {others} other classes that are defined so are below {name}." if others > 1 else ""
            is_usual = others >= max(_FEWEST, _USUAL * len(openings))
            fix = _genus_fix(ontology, cls, genus) if is_usual else None
            severity = _SEVERITY["genus with a fix" if fix else "genus"]
            yield Problem("definition", severity, cls, evidence, related=[genus], fix=fix)


def _genus_fix(ontology: Ontology, cls: m.Class, genus: m.Class) -> Fix | None:
    """A move down to the genus, where the class's label bears it out and it narrows one of the class's parents."""
    hierarchy, label = ontology.hierarchy, ontology.vocabulary.label
    above, own, theirs = hierarchy.ancestors(genus), words(label(cls.iri)), words(label(genus.iri))
    narrowed = [
        each for each in hierarchy.parents(cls) if each in above and parent_axioms(ontology, cls, each)
    ]
    if not narrowed or cls in above or head(theirs) != head(own):
        return None
    summary = f"Move it from {quoted(ontology, narrowed[:1])} down to {quoted(ontology, [genus])}"
    return Fix(summary, [Edit(action="move", concept=cls.iri, target=genus.iri, old=narrowed[0].iri)])


def _by_genus(ontology: Ontology) -> dict[m.Class, dict[m.Class, str]]:
    """For each class, those whose definitions open with its label, each with that opening."""
    vocabulary = ontology.vocabulary
    labelled = {vocabulary.label(cls.iri).lower(): cls for cls in ontology.live_classes}
    times = Counter(vocabulary.label(cls.iri).lower() for cls in ontology.live_classes)
    found: dict[m.Class, dict[m.Class, str]] = defaultdict(dict)
    for cls in own_classes(ontology):
        opening = _GENUS.match(vocabulary.definitions.get(cls.iri, ""))
        if opening and times[name := opening[1].lower()] == 1:
            found[labelled[name]][cls] = opening[0].strip()
    return found
