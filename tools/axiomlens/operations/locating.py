"""The ontology files that a user may mean."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PureWindowsPath

from axiomlens.errors import AxiomlensError
from axiomlens.owl.formats.syntaxes import sniff
from axiomlens.runtime import access
from axiomlens.runtime.disk import files_under

DEPTH = 8
_MOST_LOOKED_AT = 20_000
_MOST_OFFERED = 3


def files_in(*folders: Path, depth: int = DEPTH) -> Iterator[Path]:
    return (path.resolve() for folder in folders for path in files_under(folder, depth))


def ontology_file(given: str | Path) -> Path:
    """The file that `given` names. If there is none, the error offers the ontologies with a name like it."""
    path = access.current().locate(given)
    if not os.path.exists(path) and (alike := _named_like(str(given), path.parent)):  # noqa: PTH110 (never raises)
        raise AxiomlensError(f"{given} does not exist. Did you mean {' or '.join(alike)}?")
    return access.readable(given)


def _named_like(given: str, parent: Path) -> list[str]:
    from rapidfuzz import fuzz, process, utils

    folders = access.current().folders
    files = dict.fromkeys(
        islice(files_in(*folders) if folders else files_in(parent, depth=0), _MOST_LOOKED_AT)
    )
    matches = process.extract(
        PureWindowsPath(given).name.partition(".")[0],  # Which reads both kinds of slash.
        {path: path.name.partition(".")[0] for path in files},
        scorer=fuzz.WRatio,
        processor=utils.default_process,
        score_cutoff=75,
        limit=50,
    )
    return list(islice((str(path) for _, _, path in matches if sniff(path)), _MOST_OFFERED))
