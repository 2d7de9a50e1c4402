"""Names and queries as sequences of stems. Stop words stay, since they are part of a name's wording."""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count

from axiomlens.ranking.ragged import Ragged
from axiomlens.search.text import words

STOP = "_"  # Starts the stem of a stop word.
TOKEN = re.compile(r"[^\W_][\w\u0300-\u036f\u00ad]*?(?:['’][sS])?(?![^\W_]|[\u0300-\u036f\u00ad])")

_BLOCK = 4096
_SEAM = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])")
_ROMAN = ("ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ORDINAL = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBERS = {word: str(n) for n, word in [*enumerate(_ROMAN, 2), *enumerate(_ORDINAL, 1)]} | {"an": STOP + "a"}
_SINGULARS = {
    "children": "child", "people": "person", "men": "man", "women": "woman", "teeth": "tooth", "feet": "foot",
    "mice": "mouse", "leaves": "leaf", "calves": "calf", "viscera": "viscus", "foramina": "foramen",
    "phalanges": "phalanx", "meninges": "meninx", "cortices": "cortex", "matrices": "matrix", "testes": "testis",
}  # fmt: skip


@lru_cache(maxsize=1 << 16)
def stems(token: str) -> tuple[str, ...]:
    """
    >>> stems("IL2"), stems("MeatToppings"), stems("of"), stems("III")
    (('il', '2'), ('meat', 'top'), ('_of',), ('3',))
    """
    if number := _NUMBERS.get(token.lower()):
        return (number,)
    token = _SINGULARS.get(token.lower(), token)
    return tuple(stem for part in _SEAM.split(token) for stem in words(part) or [STOP + part.lower()])


class Stems(dict[str, int]):
    """Numbers each stem when it first meets it."""

    def __init__(self) -> None:
        self.spellings: list[str] = []

    def number(self, texts: Sequence[str]) -> Ragged:
        """The stems of each text. The work is done once for each distinct run between spaces."""
        places: dict[str, int] = defaultdict(count().__next__)
        sizes, runs = list[int](), array("q")
        for start in range(0, len(texts), _BLOCK):
            split = list(map(str.split, texts[start : start + _BLOCK]))
            sizes += map(len, split)
            runs.extend(map(places.__getitem__, chain.from_iterable(split)))
        numbered = [
            [self._number(stem, token) for token in TOKEN.findall(run) for stem in stems(token)]
            for run in places
        ]
        by_run = Ragged.sized(list(map(len, numbered)), list(chain.from_iterable(numbered)))
        return Ragged.sized(sizes, runs).then(by_run)

    def _number(self, stem: str, token: str) -> int:
        if stem not in self:
            self[stem] = len(self)
            self.spellings.append(token.lower() if token.isalpha() and len(stems(token)) == 1 else stem)
        return self[stem]
