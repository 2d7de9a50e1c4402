"""The edits that a curator makes, as plain data: the input of a change, and the result of a diff or a repair."""

import re
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from axiomlens.owl import model as m
from axiomlens.owl.names.roles import Scope

Action = Literal[
    "create",
    "rename",
    "define",
    "synonym",
    "annotate",
    "move",
    "obsolete",
    "merge",
    "delete",
    "change_id",
    "import",
    "start",
    "add",
    "remove",
]
Kind = Literal["class", "object_property", "data_property", "annotation_property", "individual"]
KINDS: dict[Kind, type[m.Entity]] = {
    "class": m.Class,
    "object_property": m.ObjectProperty,
    "data_property": m.DataProperty,
    "annotation_property": m.AnnotationProperty,
    "individual": m.NamedIndividual,
}

MAX_TEXT = 100_000
MAX_XREFS = 1000
MAX_EDITS = 20_000  # In one change.
_SPACED_ID = re.compile(r"^([A-Za-z][\w.]*:)\s+(\S*\d\S*)$")

# For each action: the fields that it needs, and those that it may have. Any edit may have `file`.
FIELDS: dict[Action, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "create": (("concept",), ("target", "text", "xrefs", "id", "kind", "language", "stamps")),
    "rename": (("concept", "text"), ("old", "language")),
    "define": (("concept",), ("text", "old", "xrefs", "language")),
    "synonym": (("concept",), ("text", "old", "scope", "xrefs", "type", "language")),
    "annotate": (("property",), ("concept", "text", "old", "xrefs", "language")),
    "move": (("concept", "target"), ("old",)),
    "obsolete": (("concept",), ("target", "text")),
    "merge": (("concept", "target"), ()),
    "delete": (("concept",), ()),
    "change_id": (("concept", "id"), ()),
    "import": ((), ("text", "old")),
    "start": (("id",), ()),
    "add": (("text",), ()),
    "remove": (("text",), ()),
}
# These actions need at least one of these fields.
_ONE_OF: dict[Action, tuple[str, ...]] = {
    "define": ("text", "old", "xrefs"),
    "synonym": ("text", "old"),
    "annotate": ("text", "old"),
    "import": ("text", "old"),
}


def _takes(action: Action) -> str:
    needed, optional = FIELDS[action]
    return f"{action} takes {', '.join([*needed, *(f'{name}?' for name in optional)])}"


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def tidied_xref(xref: str) -> str:
    """`PMID: 3` would be read back as `PMID:`."""
    return _SPACED_ID.sub(r"\1\2", xref.strip())


def _tidied(xrefs: list[str]) -> list[str]:
    return [tidied_xref(each) for each in xrefs if each.strip()]


T = TypeVar("T")
_Optional = Annotated[T | None, Field(exclude_if=lambda value: value is None)]
_Text = Annotated[str, Field(max_length=MAX_TEXT)]


class Edit(BaseModel):
    # The actions are described once, on the argument of `preview_change`: a docstring here would be sent too.
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    action: Annotated[Action, BeforeValidator(_lowered)]
    concept: _Optional[_Text] = None
    target: _Optional[_Text] = None
    property: _Optional[_Text] = None
    text: _Optional[_Text] = None
    old: _Optional[_Text] = None
    scope: _Optional[Annotated[Scope, BeforeValidator(_lowered)]] = None
    xrefs: _Optional[
        Annotated[list[_Text], Field(max_length=MAX_XREFS), BeforeValidator(_listed), AfterValidator(_tidied)]
    ] = None
    id: _Optional[_Text] = None
    kind: _Optional[Kind] = None
    type: _Optional[_Text] = None
    language: _Optional[_Text] = None
    stamps: _Optional[bool] = None
    file: _Optional[_Text] = None

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """Some clients fill every optional field with an empty string."""
        if not isinstance(given, dict):
            return given
        action, unknown = (
            _lowered(given.get("action")),
            [name for name in given if name not in cls.model_fields],
        )
        if unknown and action in get_args(Action):
            raise ValueError(f"`{str(unknown[0])[:80]}` is no field of an edit ({_takes(action)})")
        return {name: value for name, value in given.items() if not isinstance(value, str) or value.strip()}

    @model_validator(mode="after")
    def _has_its_fields(self) -> Self:
        needed, optional = FIELDS[self.action]
        given = {name for name, value in self if value is not None} - {"action", "file"}
        takes = _takes(self.action)
        if missing := [name for name in needed if name not in given]:
            raise ValueError(f"`{missing[0]}` is missing ({takes})")
        if stray := sorted(name for name in given - {*needed, *optional} if getattr(self, name)):
            raise ValueError(f"`{stray[0]}` has no meaning here ({takes})")
        if self.action in _ONE_OF and given.isdisjoint(_ONE_OF[self.action]):
            raise ValueError(f"{self.action} needs {' or '.join(f'`{n}`' for n in _ONE_OF[self.action])}")
        return self
