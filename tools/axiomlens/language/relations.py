"""Reading a property's name as a verb ("is part of", "regulates") or as a noun ("has a … as a part")."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from axiomlens.language.english import PREPOSITIONS, base_form, indefinite, is_adjective

_AUXILIARIES = frozenset("is has was does are have were can may must should will had".split())  # fmt: skip
_ADVERBS = frozenset("never only also always often not".split())  # fmt: skip
_DETERMINERS = frozenset("a an the one not".split())  # fmt: skip
_TIMED = re.compile(r"(.+) (at all times|at some time)")
_FINITE = re.compile(r"\w{2,}[^aisu]s|uses|owns")
_NOUNS_IN_S = frozenset("species series news keywords contents details rights".split())  # fmt: skip
_TAKES_NO_ARTICLE = re.compile(r"part|made|built|full|free|.*(?:stream|side|pendent|north|south|east|west)")


class Relation(NamedTuple):
    """`verb` is in the third person singular. `noun` is set when it is "has" and a thing that one has."""

    verb: str
    noun: str | None = None

    def agreeing(self, plural: bool) -> str:
        words = self.verb.split(" ")
        if plural:
            place = _verb_place(words)
            words[place] = base_form(words[place])
        return " ".join(words)

    @property
    def names_its_object(self) -> bool:
        """Whether it ends as "is in taxon" does, so that a bare name follows."""
        words = self.verb.split(" ")
        last = words[-1]
        if self.noun:
            return False
        return len(words) > _verb_place(words) + 1 and not (
            last in PREPOSITIONS or last.endswith(("ly", "ed", "ing"))
        )

    def around_object(self) -> "Relation | None":
        """As a verb and the noun for its object: "is made from" and "grape"."""
        words = self.verb.split(" ")
        verb = _verb_place(words)
        end = max((place for place, word in enumerate(words) if word in PREPOSITIONS), default=verb) + 1
        if (
            not self.names_its_object
            or words[end - 1] in _AUXILIARIES
            or "all" in words[end:]
            or "some" in words[end:]
        ):
            return None
        return Relation(" ".join(words[:end]), " ".join(words[end:]))


@lru_cache(maxsize=4096)
def relation(name: str) -> Relation:
    """
    >>> [relation(name).verb for name in ("part of", "negatively regulates", "member of", "author")]
    ['is part of', 'negatively regulates', 'is a member of', 'has author']
    """
    if timed := _TIMED.fullmatch(name):  # As in BFO 2020.
        plain = relation(timed[1])
        return Relation(f"{timed[2]} {plain.verb}", plain.noun and f"{plain.noun} {timed[2]}")
    words = [word.lower() if word.istitle() else word for word in name.replace("_", " ").split()] or [name]
    text = " ".join(words)
    first = words[_verb_place(words)]
    linked = words[-1] in PREPOSITIONS or first in PREPOSITIONS
    if words[0] == "has" and len(words) > 1 and not PREPOSITIONS.intersection(words[1:2] + words[-2:]):
        noun = " ".join(word for word in words[1:] if word not in ("a", "an"))
        if words[1] == "not" or is_adjective(noun):  # "has not completed"
            return Relation(text)
        return Relation(text) if words[1] == "been" or not noun else Relation(text, noun)
    if words[0] == "is" and words[-1] == "of" and len(words) > 2 and words[1] not in _DETERMINERS:
        return Relation(
            text if _takes_no_article(words[1:]) else f"is {indefinite(text.removeprefix('is '))}"
        )
    if _is_verb(first) or (len(words) == 1 and first.endswith("ed") and not first.endswith("eed")):
        return Relation(text)
    if len(words) > 2 and words[1] == "has" and not PREPOSITIONS.intersection(words):
        return relation(f"has {words[0]} {' '.join(words[2:])}")  # "disease has location"
    if "which" in words or any(map(_is_verb, words[1:-1])):  # "existence starts during"
        return Relation(f'is linked by "{name}" to')
    if words[-1] == "of" and first not in PREPOSITIONS and not _takes_no_article(words):
        return Relation(f"is {indefinite(text)}")
    if linked or (first.endswith(("ed", "made")) and PREPOSITIONS.intersection(words)):
        return Relation(f"is {text}")
    head = next((word for word, after in pairwise(words) if after in PREPOSITIONS), text)
    if "than" in words or is_adjective(head) or head.endswith("stream"):  # No noun: "capable of regulating".
        return Relation(
            f"is {text}" if len(words) > 2 and text.endswith("ing") else f'is linked by "{name}" to'
        )
    return Relation(f"has {text}", text)


def _takes_no_article(words: list[str]) -> bool:
    core = [word for word in words[:-1] if not word.endswith("ly")]
    if not core or PREPOSITIONS.intersection(core) or _TAKES_NO_ARTICLE.fullmatch(core[0]):
        return True
    return is_adjective(core[-1])


def _is_verb(word: str) -> bool:
    return word in _AUXILIARIES or (bool(_FINITE.fullmatch(word)) and word not in _NOUNS_IN_S | PREPOSITIONS)


def _verb_place(words: list[str]) -> int:
    """Where the first word that is not an adverb stands."""
    start = 3 if len(words) > 3 and _TIMED.fullmatch(" ".join(["_", *words[:3]])) else 0
    places = range(start, len(words))
    return next(
        (place for place in places if not (words[place].endswith("ly") or words[place] in _ADVERBS)), 0
    )
