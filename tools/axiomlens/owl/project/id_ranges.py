"""The `-idranges.owl` file, by which an OBO ontology gives each editor their own ids."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.model.iris import OBO, XSD
from axiomlens.owl.names.words import fold
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime import access

_DIGITS, _OWNER, _PREFIX = (f"{OBO}IAO_0000{number}" for number in (596, 597, 599))


class IdRange(NamedTuple):
    file: str
    owner: str
    prefix: str
    digits: int
    numbers: range


def id_range(ontology: Ontology) -> IdRange | None:
    """The range of the editor that `AXIOMLENS_EDITOR` names, or else the first. None without such a file."""
    file = _file(ontology.path)
    if file is None:
        return None
    ranges = sorted(_ranges(file), key=lambda each: each.numbers.start)
    if not ranges:
        raise AxiomlensError(f"{file} gives no id prefix with a range of numbers. Mend it, or move it away.")
    editor = settings.current().editor
    if not editor:
        return ranges[0]
    if own := [each for each in ranges if fold(each.owner) == fold(editor)]:
        return own[-1]
    owners = ", ".join(dict.fromkeys(each.owner for each in ranges))
    raise AxiomlensError(f"{file.name} has no range for AXIOMLENS_EDITOR={editor!r}. It has: {owners}.")


def _file(path: Path) -> Path | None:
    stem = path.name.lower().partition(".")[0]
    for folder in (path.parent, path.parent / "src" / "ontology"):
        for file in sorted(folder.glob("*-idranges.owl"), key=lambda each: -len(each.name)):
            name = file.name.lower().removesuffix("-idranges.owl")
            if (stem == name or stem.startswith(f"{name}-")) and access.current().permits(file):
                return file
    return None


def _ranges(file: Path) -> Iterator[IdRange]:
    policy = load(file, imports=False)
    header = {each.property.iri: _text(each.value) for each in policy.root.document.annotations}
    owners = {each.subject: _text(each.value) for each in policy.vocabulary.by_property.get(_OWNER, ())}
    digits = header.get(_DIGITS, "")
    for axiom in policy.logical_axioms if _PREFIX in header else ():
        match axiom:
            case m.DatatypeDefinition(datatype, m.DatatypeRestriction(_, facets)):
                bounds = {
                    f.facet.removeprefix(XSD): int(f.value.lexical)
                    for f in facets
                    if f.value.lexical.isdecimal()
                }
                start = bounds.get("minInclusive", bounds.get("minExclusive", -1) + 1)
                stop = bounds.get("maxExclusive", bounds.get("maxInclusive", -1) + 1)
                owner = owners.get(datatype.iri, datatype.iri)
                yield IdRange(
                    file.name,
                    owner,
                    header[_PREFIX],
                    int(digits) if digits.isdecimal() else 7,
                    range(start, stop),
                )


def _text(value: object) -> str:
    return value.lexical.strip() if isinstance(value, m.Literal) else str(value)
