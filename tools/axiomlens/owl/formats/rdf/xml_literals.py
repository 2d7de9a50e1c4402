"""The content of a `parseType="Literal"` element, in the canonical form that makes equal markup equal."""

from typing import Any
from xml.etree.ElementTree import C14NWriterTarget

from axiomlens.errors import ParseError
from axiomlens.owl.formats.common.parsing import MAX_NESTING, TOO_DEEP
from axiomlens.owl.model.iris import XML_NAMESPACE


class XmlLiteral:
    """Collects one literal. `bindings` is the parser's own list of the prefixes and namespaces in scope."""

    def __init__(self, bindings: list[tuple[str, str]]) -> None:
        self._bindings = bindings
        self._depth = 0
        self._parts: list[str] = []
        self._target: Any = C14NWriterTarget(self._parts.append)
        self._target.start("_", {})  # The writer drops text that no element holds.

    def text(self, text: str) -> None:
        self._target.data(text)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise ParseError(TOO_DEEP)
        for prefix, namespace in dict(self._bindings).items():
            self._target.start_ns(prefix, namespace)
        self._target.start(self._split(name), {self._split(key): value for key, value in attributes.items()})

    def end(self, name: str) -> None:
        self._depth -= 1
        self._target.end(self._split(name))

    def finish(self) -> str:
        self._target.end("_")
        return "".join(self._parts).removeprefix("<_>").removesuffix("</_>")

    def _split(self, name: str) -> str:
        """A name as `{namespace}local`, from the one IRI that expat joins the two into."""
        known = [XML_NAMESPACE, *dict(self._bindings).values()]
        namespace = max(
            (each for each in known if name.startswith(each) and name != each), key=len, default=""
        )
        return f"{{{namespace}}}{name[len(namespace) :]}" if namespace else name
