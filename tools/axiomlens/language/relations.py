"""A property's name as a verb ("is part of", "regulates") or as a noun ("has a … as a part").

Each word gets its part of speech, and the name must match one of a few patterns as a whole.
Any other name is quoted as it stands: `is linked by "P96 by mother" to`.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from axiomlens.language.english import (
    PREPOSITIONS,
    base_form,
    dictionary,
    indefinite,
    is_adjective,
    is_only_verb,
    is_participle,
)
from axiomlens.owl.names.words import split_code, words_of

# One letter for each part of speech, so that a regular expression can match a name's grammar:
#   h has   b is   m may   v regulates   i occurred   e located   g regulating   r directly
#   n noun  s nouns   a adjective   o of   t to   p other prepositions   d the   c or   x anything else
_CLOSED = {
    word: tag
    for tag, words in {
        "h": "has had have", "b": "is was are were be been", "m": "can may must should will might could does did",
        "p": " ".join(PREPOSITIONS) + " up down throughout since until",
        "r": "never only also always often not", "d": "a an the one another", "c": "and or", "o": "of", "t": "to",
        "x": "that which who whose where when if all some having being it itself them this",
        "i": "occurred participated died resulted originated happened existed belonged appeared arrived lived "
        "consisted took began came went gave became wrote ran grew fell",
        "s": "news keywords contents details rights",
        "n": "species series",
    }.items()
    for word in words.split()
}  # fmt: skip
_MOST_WORDS = 12
_VERB_ENDING = re.compile(r"\w{3,}(?:ates|[iy][sz]es|ifies)")
_TIMED = re.compile(r"(.+) (at all times|at some time)")  # As in BFO 2020.
_TAKES_NO_ARTICLE = re.compile(r"part|use|full|free|.*(?:stream|side|pendent|north|south|east|west)")
_ABOUT_THE_PROPERTY = ("property", "relation", "relationship")  # "Causal relation" names a kind of link.
_PAIRED = re.compile(r"(?:out|up|on|to|upon|in|for) (?:of|by)|\w+ (?:as|up)|(?:up|out) \w+")

_NOUN = "(?:[rnaeg]|(?<=[na])c)*[ng]"
_LINK = "[pot](?:c?[pot])?"
_MIDDLE = f"(?:{_LINK})?(?:d?(?:[rnaeg]*[nsg]){_LINK})*"  # As in "results in maturation of".
_STATE = f"r*(?:[ea]|g(?=[pot]))(?:c[ea])?r?a?(?=[pot])|r*(?=[pot])|d?{_NOUN}[eg]?(?=[pot])"
_OWNED = re.compile(f"d?{_NOUN}(?:od?{_NOUN})?")
_ACTIVE = re.compile(f"(?P<verb>r*(?:[vi](?:cr*[vi])?|mr?[^bh]|hr?e(?![nag]))r?{_MIDDLE})(?P<noun>{_NOUN})?")
_STATIVE = re.compile(f"(?P<verb>(?:{_STATE})(?=[pot]){_MIDDLE})(?P<noun>{_NOUN})?")


class Relation(NamedTuple):
    """A property as a verb in the third person singular, and perhaps a noun for its object: "has" a "part"."""

    verb: str
    noun: str | None = None

    def agreeing(self, plural: bool) -> str:
        if not plural:
            return self.verb
        words = self.verb.split(" ")
        tags = _tags(words)
        verbs = re.search("[hbmvi](?:cr*v)?", tags)
        places = {verbs.start(), verbs.end() - 1} if verbs else set()
        return " ".join(base_form(word) if at in places else word for at, word in enumerate(words))

    @property
    def is_quoted(self) -> bool:
        return self.verb.startswith("is linked by ") and self.verb.endswith(" to")

    @property
    def is_possession(self) -> bool:
        return self.noun is not None and self.verb.endswith("has")


def quoted(name: str) -> Relation:
    return Relation(f'is linked by "{name}" to')


@lru_cache(maxsize=4096)
def relation(name: str) -> Relation:
    """How a sentence says the property with this name.

    >>> [relation(name).verb for name in ("part of", "negatively regulates", "member-of", "P7 took place at")]
    ['is part of', 'negatively regulates', 'is a member of', 'took place at']
    >>> relation("author"), relation("in taxon")
    (Relation(verb='has', noun='author'), Relation(verb='is in', noun='taxon'))
    """
    if timed := _TIMED.fullmatch(name):
        found = _parsed(timed[1])
        return Relation(f"{timed[2]} {found.verb}", found.noun) if found else quoted(name)
    code, words = split_code(name)
    # CIDOC-CRM's coded names spell out every "is": their "moved to" is active, and "right held by" is elided.
    is_elided = bool(code) and not re.match("r*[hbmvi]", _tags(words.split()[:_MOST_WORDS]))
    return (None if is_elided else _parsed(words)) or quoted(name)


def _parsed(name: str) -> Relation | None:
    if " " not in name:
        name = words_of(name.replace("-", "_"))
    words = [
        word.lower() if word[1:].islower() or word == "A" else word for word in name.replace("_", " ").split()
    ]
    tags = _tags(words[:_MOST_WORDS])
    if len(tags) < len(words) or not words or "x" in tags or _has_stray_preposition(words, tags):
        return None
    if tags.startswith("nh") and _OWNED.fullmatch(tags[2:]):  # "disease has location"
        return Relation("has", " ".join([words[0], *words[2:]]))
    # "has potential involving" is no possession, though "has rigging" is.
    if (
        words[0] == "has"
        and _OWNED.fullmatch(tags[1:])
        and (tags[-1] == "n" or words[-1] in dictionary("noun"))
    ):
        return Relation("has", " ".join(words[1 + (tags[1] == "d") :]))
    if _OWNED.fullmatch(tags) and tags[0] not in "edr":
        return None if words[-1] in _ABOUT_THE_PROPERTY else Relation("has", " ".join(words))
    if be := re.match("(?:[mh]r?)?b", tags):
        end = be.end() + (words[be.end() : be.end() + 1] == ["not"])
        return _stative(" ".join(words[:end]), words[end:], tags[end:])
    if re.fullmatch(f"h{_NOUN}[pt]", tags):  # "has basis in"
        return Relation(f"{words[0]} {indefinite(' '.join(words[1:-1]))} {words[-1]}")
    if found := _ACTIVE.fullmatch(tags):
        if tags[0] == "h" and "by" in words:  # "has derived by descendant" names a thing, and is no perfect.
            return None
        return _split(words, tags, found.end("verb"))
    is_adverbial = tags[0] in "pot" and len(words) > 1 and words[0] not in ("in", "on", "within", "under")
    is_command = tags[:2] in ("np", "nt") and words[0] in dictionary("verb")  # "ship to address"
    is_kind_of_link = tags[0] not in "pot" and not set(words).isdisjoint(_ABOUT_THE_PROPERTY)
    return (
        None
        if is_adverbial or is_command or is_kind_of_link or tags.startswith("en")
        else _stative("is", words, tags)
    )


def _stative(be: str, words: list[str], tags: str) -> Relation | None:
    """What follows a form of "be": "located in", "member of", "in taxon"."""
    if not (found := _STATIVE.fullmatch(tags)):
        return None
    head = re.match(_NOUN + "(?=[eg]?[pot])", tags)
    is_noun = head and (tags[head.end() - 1] == "n" or words[head.end()] in ("for", "of"))
    if head and is_noun and not _takes_no_article(words[: head.end()], words[head.end()]):
        words = [indefinite(" ".join(words[: head.end()])), *words[head.end() :]]
        tags = "n" + tags[head.end() :]
    rest = _split(words, tags, len(tags) - len(found["noun"] or ""))
    return Relation(f"{be} {rest.verb}", rest.noun)


def _split(words: list[str], tags: str, end: int) -> Relation:
    """The verb is the words up to `end`, and the noun for its object is the rest."""
    if re.fullmatch("or?g", tags[end - 1 :]) or (tags[end - 1 :] == "tn" and is_only_verb(words[-1])):
        end = len(words)  # "capable of regulating", "offers to receive"
    verb = words[:end]
    for inner in reversed(list(re.finditer(f"(?<=[vipto]){_NOUN}(?=[pot])", tags[:end]))):
        phrase = verb[inner.start() : inner.end()]
        if tags[inner.end()] == "o" and not _TAKES_NO_ARTICLE.fullmatch(phrase[-1]):
            verb.insert(inner.start(), "the")  # "results in the growth of"
        elif phrase[-1] == "relationship":
            verb[inner.start() : inner.end()] = [indefinite(" ".join(phrase))]
    if tags[:end] == "vr":
        verb.reverse()  # "precedes directly"
    noun = " ".join(words[end:])
    return Relation(" ".join(verb), noun or None)


def _is_comparative(word: str) -> bool:
    is_unlisted = word.endswith("er") and word not in dictionary("noun")
    return is_unlisted and not {word[:-1], word[:-2]}.isdisjoint(dictionary("adj"))


def _takes_no_article(phrase: list[str], following: str) -> bool:
    """Whether a phrase is used without "a". "Relative" is a noun before "of", but an adjective before "to"."""
    core = [word for word in phrase if not word.endswith("ly")] or phrase
    is_also_adjective = core[-1] in dictionary("adj") and following not in ("of", "for")
    return is_also_adjective or (
        len(core) == 1 and following == "of" and bool(_TAKES_NO_ARTICLE.fullmatch(core[0]))
    )


def _has_stray_preposition(words: list[str], tags: str) -> bool:
    """Whether two prepositions meet that make no phrase, as in "interacts with via", whose object goes between."""
    pairs = (
        " ".join(words[at : at + 2]) for at in range(len(words) - 1) if set(tags[at : at + 2]) <= set("pot")
    )
    return not all(map(_PAIRED.fullmatch, pairs))


def _tags(words: list[str]) -> str:
    """A word such as "results" is a verb where one can stand, and a plural anywhere else."""
    tags = ""
    for word in words:
        tag = _tag(word)
        is_verb_place = re.fullmatch("(?:px[nsv])?r*(?:vcr*)?", tags)  # "px…" is "at all times".
        tags += "s" if tag == "v" and not is_verb_place else tag
    return tags


def _tag(word: str) -> str:
    if word in _CLOSED:
        return _CLOSED[word]
    if not re.fullmatch(r"\w[\w/'-]*", word):
        return "x"
    stem = word.rpartition("-")[2]
    if not stem.islower() or not stem.isalpha():
        return "n"
    if stem in PREPOSITIONS or stem in ("less", "more") or _is_comparative(stem):
        return "a"
    if stem.endswith("ly") and stem not in dictionary("noun") and stem not in dictionary("verb"):
        return "r"
    if re.search("[^siu]s$", stem) or stem.endswith("uses"):
        is_verb = base_form(stem) in dictionary("verb") or _VERB_ENDING.fullmatch(stem)
        return "v" if is_verb or base_form(stem) not in dictionary("noun") else "s"
    if is_participle(stem):
        return "e"
    if stem.endswith("ing") and (
        stem not in dictionary("noun") or {stem[:-3], stem[:-3] + "e", stem[:-4]} & dictionary("verb")
    ):
        return "g"
    return "a" if is_adjective(stem) or (stem.endswith("ical") and stem not in dictionary("noun")) else "n"
