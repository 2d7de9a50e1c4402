"""Argument types that several operations share, with their limits and their descriptions for a model."""

import os
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

MAX_K = 200
MAX_TEXT = 100_000
MAX_ITEMS = 1000


def _path_as_text(value: Any) -> Any:
    if isinstance(value, list):
        raise ValueError("it takes the path of one file or folder")
    return os.fspath(value) if isinstance(value, os.PathLike) else value


FilePath = Annotated[str, BeforeValidator(_path_as_text)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Texts = Annotated[list[Text], Field(max_length=MAX_ITEMS)]

OntologyPath = Annotated[FilePath, Field(description="File path")]
Axioms = Annotated[
    Texts,
    Field(description="Ids, or Manchester ('coral reef' SubClassOf reef) or functional syntax"),
]
AxiomSyntax = Annotated[
    Literal["manchester", "functional"], Field(description="How `owl` is written: with labels, or full IRIs")
]
K = Annotated[int, Field(ge=1, le=MAX_K, description="How many to return")]
Offset = Annotated[
    int, Field(ge=0, le=10_000_000, description="`next_offset` of a cut result, to continue it")
]
OutputPath = Annotated[
    FilePath | None,
    Field(description="New file to write; .owl, .ttl, .owx, .ofn, .omn or .obo sets its syntax"),
]
Overwrite = Annotated[bool, Field(description="Replace `output` if it exists")]
