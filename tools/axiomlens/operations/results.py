"""What the results of all operations share."""

from typing import Any, ClassVar, Literal

from pydantic import BaseModel


class Concept(BaseModel):
    iri: str
    label: str


class AxiomView(BaseModel):
    id: str
    sentence: str
    owl: str


class Result(BaseModel):
    """Every field of a subclass needs a default: a call that is still working returns with none of them.

    `paged` names the lists that `offset` moves through and that an MCP result may cut, the main one first.
    An operation returns them from their start, and sets `total` only if it knows of more than it returns.
    """

    paged: ClassVar[tuple[str, ...]] = ()

    status: Literal["done", "working"] = "done"
    progress: str | None = None
    notes: list[str] = []
    total: int | None = None
    totals: dict[str, int] | None = None
    next_offset: int | None = None

    def to_json(self) -> dict[str, Any]:
        """As every interface sends it: the shared fields only where they say something, and last."""
        own = self.model_dump(mode="json")
        shared = {name: own.pop(name) for name in Result.model_fields}
        return {"status": self.status} | own | {k: v for k, v in shared.items() if v not in (None, [])}
