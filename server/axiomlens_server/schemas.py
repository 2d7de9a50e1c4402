"""JSON Schemas for tools, without the parts that cost a model tokens and tell it nothing."""

from typing import Any, Literal

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from axiomlens.operations.operation import Operation

_FAR_LIMITS = ("maxLength", "maxItems")  # No model comes near them, and the error states them.
_SAID_BY_NAME = ("syntax", "offset")  # In most tools, and the server's instructions cover them.


class _Lean(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def generate_inner(self, schema: Any) -> dict[str, Any]:
        generated = super().generate_inner(schema)
        is_idle = generated.get("default") in (None, [], {}) or self.mode == "serialization"
        dropped = ("title", *_FAR_LIMITS, *["default"] * is_idle)
        return {key: value for key, value in generated.items() if key not in dropped}

    def model_schema(self, schema: Any) -> dict[str, Any]:
        return {key: value for key, value in super().model_schema(schema).items() if key != "title"}

    def nullable_schema(self, schema: Any) -> dict[str, Any]:
        """An optional argument is just left out. Some clients can't send one that has no plain `type`."""
        if self.mode == "validation":
            return self.generate_inner(schema["schema"])
        return super().nullable_schema(schema)


def json_schema(
    model: type[BaseModel], mode: Literal["validation", "serialization"] = "validation"
) -> dict[str, Any]:
    return model.model_json_schema(schema_generator=_Lean, mode=mode)


def tool_schema(operation: Operation) -> dict[str, Any]:
    """The schema of an operation's arguments, kept short since a model pays for it in every prompt."""
    schema = json_schema(operation.arguments)
    for name, field in schema["properties"].items():
        if name in _SAID_BY_NAME:
            schema["properties"][name] = {key: field[key] for key in ("type", "enum") if key in field}
    return schema
