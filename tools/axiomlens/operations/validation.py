"""Checking arguments as models really write them: a slip with one meaning is mended, any other is named."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from axiomlens.errors import AxiomlensError

_MOST_FAULTS = 5


def checked(model: type[BaseModel], given: Mapping[str, Any]) -> BaseModel:
    """Validate a call's arguments. Null or an empty string for an optional one counts as leaving it out."""
    arguments = {}
    for name, value in given.items():
        field = model.model_fields.get(name)
        if field and not field.is_required() and (value is None or (isinstance(value, str) and not value)):
            continue
        is_flat = field and isinstance(value, str) and _is_list(field.annotation)
        arguments[name] = _as_list(value) if is_flat else value
    try:
        return model.model_validate(arguments)
    except ValidationError as error:
        faults = "; ".join(map(_fault, error.errors()[:_MOST_FAULTS]))
        raise AxiomlensError(
            f"Bad arguments: {faults}. {model.__name__} takes {', '.join(model.model_fields)}."
        ) from error


def _is_list(annotation: Any) -> bool:
    return get_origin(annotation) is list or any(map(_is_list, get_args(annotation)))


def _as_list(text: str) -> list[Any]:
    """Read a string that stands for a list: one item alone, or a list that a client has encoded twice."""
    with suppress(ValueError, RecursionError):
        if isinstance(items := json.loads(text), list):
            return items
    return [text]


def _fault(error: ErrorDetails) -> str:
    name = ".".join(map(str, error["loc"]))[:80]
    said = {"missing": "is missing", "extra_forbidden": "is not an argument"}.get(error["type"])
    return f"`{name}` {said}" if said else f"`{name}`: {error['msg'].removeprefix('Value error, ')}"
