"""The record that `axiomlens adapt` keeps in the folder of a model that it trains."""

from pathlib import Path
from typing import Any

import msgspec

from axiomlens.errors import AxiomlensError
from axiomlens.runtime.files import write_atomically

FORMAT = 1
RECORD = "axiomlens-model.json"


class Record(msgspec.Struct):
    format: int
    settings: dict[str, Any] = {}  # A run is resumed only with the same ones.
    finished: bool = False

    def save(self, folder: Path) -> None:
        write_atomically(folder / RECORD, msgspec.json.format(msgspec.json.encode(self)))


def record_in(folder: Path) -> Record | None:
    if not (folder / RECORD).is_file():
        return None
    try:
        record = msgspec.json.decode((folder / RECORD).read_bytes(), type=Record)
    except msgspec.MsgspecError as error:
        raise AxiomlensError(
            f"{folder / RECORD} is damaged. Adapt the model again, into a new folder."
        ) from error
    if record.format != FORMAT:
        raise AxiomlensError(
            f"{folder} holds a model of format {record.format}, and this axiomlens reads format {FORMAT}. "
            "Upgrade axiomlens, or adapt the model again into a new folder."
        )
    return record


def check_usable(folder: Path) -> None:
    """Refuse a model that `axiomlens adapt` left unfinished, or saved in another format. Any other passes."""
    if (record := record_in(folder)) and not record.finished:
        raise AxiomlensError(f"The model in {folder} is half trained. Run the same `axiomlens adapt` again.")
