"""WordNet's nouns, from its database files."""

from pathlib import Path
from typing import NamedTuple

from axiomlens.errors import AxiomlensError


class Synset(NamedTuple):
    names: list[str]  # In lower case.
    hypernyms: list[str]
    gloss: str  # Without its examples.


def nouns(folder: Path) -> dict[str, Synset]:
    if not (folder / "data.noun").is_file():
        raise AxiomlensError(f"{folder} holds no WordNet. Install Debian's wordnet-base, or pass --wordnet.")
    synsets = {}
    for line in (folder / "data.noun").read_text("latin-1").splitlines():
        if not line.startswith(" "):  # The licence is indented.
            head, _, gloss = line.partition("|")
            fields = head.split()
            synsets[fields[0]] = Synset(
                [name.lower().replace("_", " ") for name in fields[4 : 4 + 2 * int(fields[3], 16) : 2]],
                [fields[place + 1] for place, field in enumerate(fields) if field == "@"],
                gloss.partition('"')[0].strip(" ;:"),
            )
    return synsets
