"""An operation is one typed function. The MCP tool, the subcommand and the LangChain tool derive from it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from axiomlens.errors import AxiomlensError
from axiomlens.operations.paging import page
from axiomlens.operations.results import Result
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
        return create_model(self.name, __config__=ConfigDict(extra="forbid"), **fields)

    @property
    def result(self) -> type[Result]:
        model: type[Result] = get_type_hints(self.function)["return"]
        return model

    def run(self, arguments: Mapping[str, Any], for_model: bool = False) -> Result:
        """Check the arguments and do the work. A result for a model or a screen is cut to size unless it set `k`."""
        try:
            checked = dict(self.arguments.model_validate(arguments))
        except ValidationError as error:
            raise AxiomlensError(self._explain(error)) from error
        try:
            result = self.function(**checked)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise AxiomlensError(f"{place}{error.strerror or error}.") from error
        budget = result.budget if for_model and "k" not in arguments else None
        return page(result, checked.get("offset", 0), budget)

    def _explain(self, error: ValidationError) -> str:
        faults = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:5])
        return f"Bad arguments: {faults}. {self.name} takes {', '.join(self.arguments.model_fields)}."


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
