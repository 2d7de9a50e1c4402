"""The little English morphology that sentences about labels need."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from axiomlens.language.lemmas import lookup_table

PREPOSITIONS = frozenset(
    "about above across after against along alongside among around as at before behind below beneath between by during "
    "for from in inside into near of off on onto out outside over than through to toward towards under upon "
    "via with within without".split()
)  # fmt: skip

_AFTER_HEAD = re.compile(f"(?i) (?:{'|'.join(sorted(PREPOSITIONS))}|that|per|used)(?= |$)")
_MASS_NOUNS = frozenset(
    "ash cheese clay energy fat fish food gas grass gravel ice land lava magma material matter meat milk mud oil "
    "pain peat rain sand sediment silt skin snow soil tissue waste water wood".split()
)  # fmt: skip
_NEVER_COUNTED = frozenset(
    "air blood data dust equipment evidence firmware furniture hardware information knowledge malware metadata "
    "mucus oxygen sewage software traffic urine vegetation".split()
)  # fmt: skip
_LATIN_PLURALS = frozenset("algae archaea bacteria criteria fungi larvae phenomena".split())  # fmt: skip
_UNCOUNTABLE_ENDING = re.compile(r"[a-z]{2,}(?:[^aiosu\W]s|rrhea|emia|itis|osis|algia)")
_MOSTLY_ADJECTIVES = frozenset(
    "hot cold mild warm cool dry wet red white green blue black frozen arid sweet young old".split()
)  # fmt: skip
_PLURAL = re.compile(r"(?!species|series|means|news)\w{2,}[^aciosu]s")
_ADJECTIVE_ENDING = re.compile(r"\w+(?:ous|less|ful)|\w{2,}[^eh]ed")
_IRREGULAR = {"child": "children", "person": "people", "man": "men", "woman": "women", "leaf": "leaves",
              "foot": "feet", "tooth": "teeth", "mouse": "mice", "wife": "wives", "sheep": "sheep"}  # fmt: skip
_VOWEL_SOUND = re.compile(
    r"(?i:hour|honest|hono|heir|yttr|un(?:id|im|in|[aeou])|"
    r"(?!e[uw]|on(?:ce|e\b)|u[^aeiou\W][aeiou]|ubiq)[aeiouàáâäéèêíîóôöαεηιω])"
)
_SPELLED_OUT = re.compile(
    r"[A-Za-z](?:\b|[\d_])|[a-z]?[A-Z]{2,3}(?![A-Za-z])|[a-z][A-Z]|[B-DF-HJ-NP-TV-Z]{3}"
)
_NUMBER_WITH_VOWEL = re.compile(r"8|1[18](?!\d)")


def article(noun: str) -> str:
    """The indefinite article, by the sound that a noun starts with.

    >>> [article(noun) for noun in ("ocean", "uterus", "mRNA", "hour", "X chromosome", "ulcer", "reef")]
    ['an', 'a', 'an', 'an', 'an', 'an', 'a']
    """
    noun = noun.lstrip("\"'([")
    if _SPELLED_OUT.match(noun):
        return "an" if noun[0].upper() in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(noun) or _NUMBER_WITH_VOWEL.match(noun) else "a"


@lru_cache(maxsize=1 << 16)
def indefinite(noun: str) -> str:
    """The noun with its indefinite article, if it takes one.

    >>> [indefinite(noun) for noun in ("atoll", "genetic evidence", "corporate bylaws", "navigating")]
    ['an atoll', 'genetic evidence', 'an instance of corporate bylaws', 'an instance of navigating']
    """
    if _head(noun) in _NEVER_COUNTED:
        return noun
    noun = _countable(noun)
    return f"{article(noun)} {noun}"


@lru_cache(maxsize=1 << 16)
def every(noun: str) -> str:
    return f"all {noun}" if _head(noun) in _NEVER_COUNTED else f"every {_countable(noun)}"


def _countable(noun: str) -> str:
    """The noun, or "instance of" it if it can't follow "a": a plural, an adjective, a verb, "per second"."""
    head, (first, _, rest), nouns = _head(noun), noun.lower().partition(" "), dictionary("noun")
    is_phrase = first in ("per", "has", "is") or (is_only_verb(first) and first not in dictionary("adj"))
    if is_phrase if rest else is_adjective(first):
        return f'instance of "{noun}"'
    is_plural = (
        bool(_PLURAL.fullmatch(head)) and base_form(head) in nouns and (bool(rest) or head not in nouns)
    )
    is_gerund = not rest and head.endswith("ing") and head not in nouns
    return f"instance of {noun}" if is_plural or is_gerund else noun


def is_only_verb(word: str) -> bool:
    return word in dictionary("verb") and word not in dictionary("noun")


def is_participle(word: str) -> bool:
    """Whether a word is a past participle.

    >>> [is_participle(word) for word in ("located", "shown", "made", "speed", "seabed", "ground")]
    [True, True, True, False, False, False]
    """
    if word.endswith("ed"):
        stems = {word[:-1], word[:-2], word.removesuffix("ied") + "y"}
        is_regular = len(word) > 4 and not stems.isdisjoint(dictionary("verb"))
        return is_regular or word not in dictionary("noun")
    return word in _irregular_verb_forms() and (
        word not in dictionary("noun") or word in ("bound", "given", "found", "left")
    )


@cache
def _irregular_verb_forms() -> frozenset[str]:
    return frozenset(form for form in lookup_table("lemma_exc")["verb"] if not form.endswith(("ing", "s")))


def is_adjective(name: str) -> bool:
    """Whether a name is an adjective, and no noun.

    >>> [is_adjective(name) for name in ("cohesive", "smeared", "hot", "seabed", "quadruped", "acid")]
    [True, True, True, False, False, False]
    """
    if " " in name or name in _MOSTLY_ADJECTIVES:
        return name in _MOSTLY_ADJECTIVES
    return (name in dictionary("adj") or bool(_ADJECTIVE_ENDING.fullmatch(name))) and name not in dictionary(
        "noun"
    )


@cache
def dictionary(part_of_speech: str) -> frozenset[str]:
    """WordNet's `noun`, `verb`, `adj` or `adv` entries."""
    return frozenset(lookup_table("lemma_index")[part_of_speech])


def is_uncountable(noun: str) -> bool:
    """Whether the noun goes without an article: a mass noun, or a plural."""
    head = _head(noun)
    return (
        head in _MASS_NOUNS
        or head in _NEVER_COUNTED
        or head in _LATIN_PLURALS
        or bool(_UNCOUNTABLE_ENDING.fullmatch(head))
    )


def plural(noun: str) -> str:
    """The plural of a noun phrase. One that regular rules would mangle becomes "instances of …".

    >>> [plural(noun) for noun in ("body of water", "nucleus", "type 2", "process")]
    ['bodies of water', 'instances of nucleus', 'instances of type 2', 'processes']
    """
    before, head, after = _split(noun)
    if re.fullmatch(r"\w+ or ", before) and "instances of" not in (
        both := f"{plural(before[:-4])} or {plural(head)}"
    ):
        return both + after
    if head in _IRREGULAR:
        return before + _IRREGULAR[head] + after
    if (
        is_uncountable(noun)
        or re.search(" (?:or|and) ", before)
        or not re.fullmatch(r"[A-Za-z][a-z-]{2,}", head)
        or re.search("(?:[^s]s|um)$", head)
    ):
        return f"instances of {noun}"
    if re.search("[^aeiou]y$", head):
        return f"{before}{head[:-1]}ies{after}"
    return before + head + ("es" if head.endswith(("s", "x", "z", "ch", "sh")) else "s") + after


def base_form(verb: str) -> str:
    """The plural of a verb in the third person singular."""
    if irregular := {"is": "are", "has": "have", "was": "were", "does": "do"}.get(verb):
        return irregular
    if re.search("..ies$", verb):
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("sses", "shes", "ches", "xes", "oes")) else verb.removesuffix("s")


def series(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def as_sentence(text: str) -> str:
    """The text with a full stop and, unless that would change a name such as "mRNA", a capital."""
    return (text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text) + "."


@lru_cache(maxsize=1 << 16)
def _head(noun: str) -> str:
    return _split(noun)[1].lower()


def _split(noun: str) -> tuple[str, str, str]:
    """The head word of a noun phrase, with what stands before and after it."""
    end = found.start() if (found := _AFTER_HEAD.search(noun)) else len(noun)
    before, space, head = noun[:end].rpartition(" ")
    return before + space, head, noun[end:]
