"""An operation is one typed function. The MCP tool, the subcommand and the LangChain tool derive from it."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

from axiomlens.edit import transaction
from axiomlens.errors import AxiomlensError
from axiomlens.operations.paging import page
from axiomlens.operations.results import Result
from axiomlens.operations.validation import checked
from axiomlens.owl import stored
from axiomlens.runtime.bar import progress_bar
from axiomlens.runtime.lazy import lazy

P = ParamSpec("P")
R = TypeVar("R", bound=Result)


@dataclass(frozen=True)
class Operation:
    function: Callable[..., Result]
    command: str
    read_only: bool
    destructive: bool

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return "\n\n".join(
            " ".join(part.split()) for part in (inspect.getdoc(self.function) or "").split("\n\n")
        )

    @lazy
    def arguments(self) -> type[BaseModel]:
        hints = get_type_hints(self.function, include_extras=True)
        fields: dict[str, Any] = {
            name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
            for name, parameter in inspect.signature(self.function).parameters.items()
        }
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)  # An id can be all digits.
        return create_model(self.name, __config__=config, **fields)

    @property
    def result(self) -> type[Result]:
        model: type[Result] = get_type_hints(self.function)["return"]
        return model

    def run(self, arguments: Mapping[str, Any], for_model: bool = False, keep_parsed: bool = True) -> Result:
        """Check the arguments and do the work. A result for a model or a screen is cut to size unless it set `k`.

        Without `keep_parsed`, it is left to the caller to cache the files that were parsed.
        """
        values = checked(self.arguments, arguments)
        with suppress(OSError):  # Reading works without a data folder, and an edit would name the fault.
            transaction.recover()
        try:
            result = self.function(**dict(values))
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise AxiomlensError(f"{place}{error.strerror or error}.") from error
        budget = result.budget if for_model and "k" not in values.model_fields_set else None
        result = page(result, getattr(values, "offset", 0), budget)
        if keep_parsed:
            stored.keep_parsed()
        return result


def operation(
    command: str, *, read_only: bool = True, destructive: bool = False
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Make a function an operation. Its docstring tells a model when to use it and what to call next.

    Every operation must be safe to repeat, since that is how a client picks up long work.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        definition = Operation(function, command, read_only, destructive)

        @wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> R:
            with progress_bar():
                return definition.run(inspect.signature(function).bind(*args, **kwargs).arguments)  # type: ignore[return-value]

        call.operation = definition  # type: ignore[attr-defined]
        return call

    return decorate


def definition_of(tool: object) -> Operation:
    """The definition behind a function that `operation` has decorated."""
    definition: Operation = vars(tool)["operation"]
    return definition
