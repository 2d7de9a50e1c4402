"""The stems of an ontology's names and definitions. A large one's are cached, as they take a quarter of a restart."""

import os
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import Stemmer
from msgspec import msgpack

from axiomlens.owl.files import digest
from axiomlens.runtime.cache import recall, store
from axiomlens.runtime.folders import cache_folder
from axiomlens.search import text
from axiomlens.search.best import tokens
from axiomlens.search.best.ragged import Ragged
from axiomlens.search.best.tokens import Stems

FEWEST_CACHED = 10_000  # Names.


class Stemmed(NamedTuple):
    stems: Stems
    name_stems: int  # How many of the first ones are in names.
    names: Ragged
    definitions: Ragged


@lru_cache(maxsize=1)
def stemmed(file: Path, names: tuple[str, ...], definitions: tuple[str, ...]) -> Stemmed:
    """The last result stays in memory, since an edit of logical axioms leaves these texts as they were."""
    place, stamp = None, ""
    with suppress(OSError, UnicodeError):
        if len(names) >= FEWEST_CACHED:
            stamp = f"{_code()} {digest(msgpack.encode((names, definitions)))}"
            place = cache_folder("parsed") / f"{digest(os.fsencode(file))[:24]}.stems"
    if place and (data := recall(place, stamp)):
        return _unpacked(data)
    stems = Stems()
    wording = stems.number(names)
    found = Stemmed(stems, len(stems), wording, stems.number(definitions))
    if place:
        with suppress(OSError):
            store(place, stamp, _packed(found))
    return found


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
    sources = (Path(file).read_bytes() for file in (__file__, text.__file__, tokens.__file__))
    return f"{Stemmer.version()} {digest(b''.join(sources))}"
