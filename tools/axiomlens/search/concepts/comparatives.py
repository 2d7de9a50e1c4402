"""Comparisons with the norm, put as ontologies name them.

In "smaller than normal", the word "normal" says what the thing is not. Left in, it would match 'normal size'.
"""

import re

from axiomlens.language.lemmas import lemma, singular

_MOST_WORDS = 8  # A longer text is a description, and definitions do say "than normal".
_NORM = r"[ -](?:normal|usual|typical|average|expected)\b"
_THAN_NORM = re.compile(rf"[ -]than{_NORM}", re.IGNORECASE)
_BEYOND_NORM = re.compile(rf"\b(above|below){_NORM}", re.IGNORECASE)
_COMPARATIVE = re.compile(r"\b(?:more|less|[a-z]+er)\b", re.IGNORECASE)
_DIRECTIONS = {"less": "decreased", "below": "decreased", "fewer": "decreased number of"} | dict.fromkeys(
    ("more", "greater", "above"), "increased"
)


def without_norm(text: str) -> str:
    """The phrase with its comparative in the plain degree, or as a direction, and without the norm.

    >>> [without_norm(text) for text in ("larger-than-usual liver", "more teeth than normal", "other than normal")]
    ['large liver', 'increased number of teeth', 'other than normal']
    """
    if len(text.split(maxsplit=_MOST_WORDS)) > _MOST_WORDS:
        return text
    text = _BEYOND_NORM.sub(lambda found: _plain(found[1]), text)
    norm = _THAN_NORM.search(text)
    before, after = (text[: norm.start()], text[norm.end() :]) if norm else ("", "")
    comparatives = [word for word in _COMPARATIVE.findall(before) if _plain(word) != word.lower()]
    if len(comparatives) == 1:  # In "larger lower jaw", the words don't tell which one compares.
        word, last = comparatives[0], before.split()[-1].lower()
        is_counted = word.lower() == "more" and singular(last) != last
        before = re.sub(rf"\b{word}\b", _plain(word) + " number of" * is_counted, before)
    return before + after if comparatives else text


def _plain(word: str) -> str:
    """The direction or the regular plain degree of a comparative. Any other word is only put in lower case."""
    word = word.lower()
    return _DIRECTIONS.get(word) or (lemma(word) if word.startswith(lemma(word)[:-1]) else word)
