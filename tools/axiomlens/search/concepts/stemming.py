"""The stems of an ontology's names and definitions. A large one's are cached, as they take a quarter of a restart."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import Stemmer
from msgspec import msgpack

from axiomlens.owl.files import digest, digest_of
from axiomlens.owl.stored import place_of
from axiomlens.ranking.ragged import Ragged
from axiomlens.runtime.cache import recall, store
from axiomlens.search import text
from axiomlens.search.concepts import tokens
from axiomlens.search.concepts.tokens import Stems

FEWEST_CACHED = 10_000  # Names.


class Stemmed(NamedTuple):
    stems: Stems
    name_stems: int  # How many of the first ones are in names.
    names: Ragged
    definitions: Ragged


@lru_cache(maxsize=1)
def stemmed(file: Path, names: tuple[str, ...], definitions: tuple[str, ...]) -> Stemmed:
    """The last result stays in memory, since an edit of logical axioms leaves these texts as they were."""
    if len(names) < FEWEST_CACHED:
        return _stem(names, definitions)
    try:
        place = place_of(file, "stems")
        stamp = f"{_code()} {digest(msgpack.encode((names, definitions)))}"
    except (OSError, UnicodeError):
        return _stem(names, definitions)
    if data := recall(place, stamp):
        return _unpacked(data)
    found = _stem(names, definitions)
    with suppress(OSError):
        store(place, stamp, _packed(found))
    return found


def _stem(names: tuple[str, ...], definitions: tuple[str, ...]) -> Stemmed:
    stems = Stems()
    wording = stems.number(names)
    return Stemmed(stems, len(stems), wording, stems.number(definitions))


def _packed(found: Stemmed) -> bytes:
    arrays = [array.astype(np.uint32).tobytes() for array in (*found.names, *found.definitions)]
    return msgpack.encode((found.stems.copy(), found.stems.spellings, found.name_stems, arrays))


def _unpacked(data: bytes) -> Stemmed:
    stems = Stems()
    numbers, stems.spellings, name_stems, packed = msgpack.decode(data)
    stems.update(numbers)
    arrays = [np.frombuffer(each, np.uint32).astype(np.intp) for each in packed]
    return Stemmed(stems, name_stems, Ragged(*arrays[:2]), Ragged(*arrays[2:]))


@cache
def _code() -> str:
    sources = map(Path, (__file__, text.__file__, tokens.__file__))
    return f"{Stemmer.version()} {digest_of(sources)}"
