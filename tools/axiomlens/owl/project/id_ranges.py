"""The `-idranges.owl` file, by which an OBO ontology gives each editor their own ids.

People write these files by hand, in a Manchester syntax that parsers reject, so the reading here is lenient.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Syntax
from axiomlens.owl.files import read_bytes
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.common.parsing import decode
from axiomlens.owl.loading import load
from axiomlens.owl.model.iris import OBO
from axiomlens.owl.names.words import fold
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project import git
from axiomlens.owl.project.odk import file_stem
from axiomlens.owl.project.project import project_of
from axiomlens.runtime.disk import entries, is_readable
from axiomlens.runtime.messages import clipped

_MOST_BYTES = 1 << 20
_FILE = re.compile(r"(?i)(.+)-idranges\.(?:owl|omn)")
_COMMENT = re.compile(r"(?m)^[ \t]*#.*")
_FRAME = re.compile(r"(?im)^[ \t]*Datatype:")
_DIGITS, _OWNER, _PREFIX = (
    re.compile(rf'(?:{name}:|IAO[_:]0000{number}>?)\s*("[^"\n]*"|\d+)')
    for name, number in (("iddigits", 596), ("allocatedto", 597), ("idprefix", 599))
)
_INTERVAL = re.compile(r"\[([^\[\]]*)\]")
_BOUND = re.compile(r'([<>]=?)\s*"?(\d{1,30})')
_GROUPED_DIGITS = re.compile(r"\d[,._'\s]\d")  # As in 1,000, which would be read as 1.


class IdRange(NamedTuple):
    file: str
    owner: str
    prefix: str
    digits: int
    numbers: range


def is_id_range_file(path: Path) -> bool:
    return _FILE.fullmatch(path.name) is not None


def editor_ranges(ontology: Ontology, editor: str | None = None) -> list[IdRange]:
    """The editor's ranges, the latest first. The list is empty if the project has no ranges.

    The editor is the one given, or else the project's setting, the user's, or the git user who owns a range.
    """
    ranges = id_ranges(ontology)
    if not ranges:
        return []
    named = (editor or "").strip() or ontology.config.editor or settings.current().editor
    if own := _owned(ranges, [named] if named else git.user(ontology.path.parent), is_given=bool(named)):
        return own[::-1]
    owners = clipped("; ".join(dict.fromkeys(each.owner for each in ranges)), 4_000)
    cause = f"has no range for the editor {named!r}" if named else "gives each editor a range of ids"
    raise AxiomlensError(
        f"{ranges[0].file} {cause}. Ask who is editing, and give one of its owners as `editor`: {owners}."
    )


def id_ranges(ontology: Ontology) -> list[IdRange]:
    """Everyone's ranges, in the file's order."""
    file = _file(ontology.path)
    if file is None:
        return []
    if not (ranges := list(_read(file))):
        raise AxiomlensError(f"{file} gives no range of numbers. Mend it, or move it away.")
    return ranges


def _owned(ranges: list[IdRange], names: Iterable[str], is_given: bool) -> list[IdRange]:
    """The ranges of an editor with any of these names. An owner may add a remark, an address or an ORCID.

    A first or last name is enough if the user gave it, and only one owner has it.
    """
    wanted = {key for name in names for key in _keys(name)}
    if own := [each for each in ranges if fold(each.owner) in wanted]:
        return own
    own = [each for each in ranges if not wanted.isdisjoint(_keys(each.owner))]
    if not own and is_given:
        own = [each for each in ranges if not wanted.isdisjoint(map(fold, each.owner.split()))]
        return own if len({each.owner for each in own}) == 1 else []
    return own


def _keys(name: str) -> set[str]:
    return {fold(name), *(fold(part) for part in re.split(r"[,;()<>]|https?://orcid\.org/", name))} - {""}


def _file(path: Path) -> Path | None:
    """The file that is named after this ontology, or else the only one of the build that it belongs to."""
    stem, top = file_stem(path.name), project_of(path).folder
    above = [folder for folder in path.parents if folder.is_relative_to(top)]
    for folder in (each for at in above for each in (at, at / "src" / "ontology")):
        matches = filter(None, (_FILE.fullmatch(entry.name) for entry in entries(folder)))
        files = {found[1].lower(): folder / found[0] for found in matches if is_readable(folder / found[0])}
        for name in sorted(files, key=len, reverse=True):
            if stem == name or stem.startswith(f"{name}-"):
                return files[name]
        if len(files) == 1 and _is_part_of_build(path, folder, *files):
            return next(iter(files.values()))
    return None


def _is_part_of_build(path: Path, folder: Path, name: str) -> bool:
    """Whether a file that is named after the id ranges, and lies beside them, imports `path`."""
    importers = project_of(path).importers(path)
    return any(each.parent == folder and each.name.lower().startswith(name) for each in importers)


def _read(file: Path) -> Iterator[IdRange]:
    if len(data := read_bytes(file, _MOST_BYTES + 1)) > _MOST_BYTES:
        raise AxiomlensError(f"{file} is larger than the limit of {_MOST_BYTES >> 20} MiB for id ranges.")
    try:
        is_manchester = syntaxes.detect(data) is Syntax.MANCHESTER
        text = decode(data) if is_manchester else ""
    except AxiomlensError as error:
        raise AxiomlensError(f"{file}: {error}") from error
    text = text or syntaxes.write(load(file, imports=False).root.document, Syntax.MANCHESTER).text
    header, *frames = _FRAME.split(_COMMENT.sub("", text.replace("\r", "\n")))
    prefix = _value(_PREFIX, header) or f"{OBO}{file.name.rpartition('-')[0].upper()}_"
    digits = _value(_DIGITS, header)
    for frame in frames:
        owner = _value(_OWNER, frame) or " ".join(frame.split()[:1])
        for interval in _INTERVAL.findall(frame):
            if _GROUPED_DIGITS.search(interval):
                raise AxiomlensError(f"{file}: write the numbers in [{clipped(interval)}] as plain digits.")
            bounds = {sign: int(number) for sign, number in _BOUND.findall(interval)}
            start, stop = bounds.get(">=", bounds.get(">", -1) + 1), bounds.get("<", bounds.get("<=", -1) + 1)
            if start < stop:
                width = min(int(digits[:9]), 30) if digits.isdecimal() else 7
                yield IdRange(file.name, owner, prefix, width, range(start, stop))


def _value(annotation: re.Pattern[str], text: str) -> str:
    return found[1].strip('"').strip() if (found := annotation.search(text)) else ""
