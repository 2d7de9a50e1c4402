"""What the results of all operations share."""

import json
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import BaseModel, Field

T = TypeVar("T")

# A field that applies to some results only, and is left out of the others.
Sometimes = Annotated[T | None, Field(exclude_if=lambda value: value is None)]


class Concept(BaseModel):
    """`id` is its CURIE, if it has one. `file` is the one that describes it, where an ontology has several."""

    id: str | None = None
    iri: str
    label: str
    file: Sometimes[str] = None


class AxiomView(BaseModel):
    id: str
    sentence: str
    owl: str
    file: Sometimes[str] = None


class Result(BaseModel):
    """Every field of a subclass needs a default: a call that is still working returns with none of them.

    `paged` names the lists that `offset` moves through and that an MCP result may cut, the main one first.
    An operation returns them from their start, and sets `total` only if it knows of more than it returns.
    """

    paged: ClassVar[tuple[str, ...]] = ()
    is_counted: ClassVar[bool] = True  # False for a ranking, which is as long as was asked for.
    # Characters of JSON. The text and the structured copy together then stay under about 8,000 tokens.
    budget: ClassVar[int] = 13_000

    status: Literal["done", "working"] = "done"
    progress: Sometimes[str] = None
    notes: list[str] = Field(default=[], exclude_if=lambda notes: not notes)
    total: Sometimes[int] = None
    totals: Sometimes[dict[str, int]] = None
    next_offset: Sometimes[int] = None

    def to_json(self) -> dict[str, Any]:
        """As every interface sends it: the answer first, then the remarks on it."""
        fields = self.model_dump(mode="json")
        remarks = {
            name: fields.pop(name) for name in Result.model_fields if name in fields and name != "status"
        }
        return fields | remarks

    def to_text(self) -> str:
        """Compact JSON for a model. A file name that is not Unicode gets question marks."""
        text = json.dumps(self.to_json(), ensure_ascii=False, separators=(",", ":"))
        return text.encode(errors="replace").decode()
