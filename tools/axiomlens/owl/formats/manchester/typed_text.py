"""One axiom or class expression in Manchester syntax with labels, as people and models type it."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.owl import model as m
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.axiom_forms import (
    Form,
    Mismatch,
    NameFinder,
    NameTable,
    SentenceParser,
    axiom_forms,
)
from axiomlens.owl.formats.manchester.segmentation import USE_QUOTES, Segmentation, TypedText
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.messages import clipped

MAX_LENGTH = 200_000
_MOST_LOOSE_TOKENS = 150  # In a longer text, names of several words need their quotes.
_EXAMPLE = "An axiom reads like: 'coral reef' SubClassOf 'part of' some ocean."


def parse_axiom(text: str, ontology: Ontology, names: NameFinder | None = None) -> m.Statement:
    """The axiom that a text states. It is annotated only if the text has `Annotations:` on the axiom.

    `names` finds what each name means, in place of the ontology's vocabulary.
    """
    statement: m.Statement = _TextParser(text, ontology, axiom_forms, names).result()
    return statement


def parse_frames(text: str, ontology: Ontology, names: NameFinder | None = None) -> list[m.Statement]:
    """All that whole frames state, such as `Class: A SubClassOf: B, C`, with the declarations of their subjects."""
    return list(_TextParser(text, ontology, lambda _: [SentenceParser.frames], names).result())


def parse_class_expression(text: str, ontology: Ontology) -> m.ClassExpression:
    expression: m.ClassExpression = _TextParser(
        text, ontology, lambda _: [SentenceParser.description]
    ).result()
    return expression


class _TextParser:
    """Parses typed text. Valid Manchester syntax has its standard meaning, and other text must have just one."""

    def __init__(
        self,
        text: str,
        ontology: Ontology,
        forms: Callable[[Segmentation], list[Form]],
        finder: NameFinder | None = None,
    ) -> None:
        if len(text) > MAX_LENGTH:
            raise ParseError(f"an axiom may have {MAX_LENGTH:,} characters, and this has {len(text):,}")
        self.text = _trimmed(text)
        self.ontology = ontology
        self.forms = forms
        self.names = NameTable(ontology.vocabulary, finder)
        self.typed = TypedText(self.text, ontology.prefixes, self.names.kinds)
        if not self.typed.tokens:
            raise ParseError("the text is empty")

    def result(self) -> Any:
        tried = [self.typed.strict()]
        if not isinstance(strict := self._parse(tried[0]), Mismatch):
            return strict
        if len(self.typed.tokens) <= _MOST_LOOSE_TOKENS:
            meanings = self._meanings()
            if len(meanings) == 1:
                return next(iter(meanings))
            if meanings:
                choices = "; ".join(each.text for each in list(meanings.values())[:4])
                raise ParseError(f"this can be read in more than one way: {choices}. {USE_QUOTES}")
            tried.append(self.typed.likeliest())
        return self._explain(tried)

    def _meanings(self) -> dict[Any, Segmentation]:
        meanings: dict[Any, Segmentation] = {}
        for segmentation in self.typed.segmentations():
            if not isinstance(meaning := self._parse(segmentation), Mismatch):
                meanings.setdefault(meaning, segmentation)
        return meanings

    def _parse(self, segmentation: Segmentation) -> Any:
        """The meaning, or the `Mismatch` that came furthest. Of several meanings, one that the ontology states wins."""
        furthest = Mismatch(0, "expected an axiom")
        for loose in (False, True):
            found, failures = [], []
            for form in self.forms(segmentation):
                try:
                    found.append(SentenceParser(segmentation, self.names, loose).whole(form))
                except Mismatch as failure:  # Its traceback would keep the ontology alive in a cycle.
                    failures.append(failure.with_traceback(None))
            if found:
                return found[0] if len(found) == 1 else max(found, key=self.ontology.holds)
            furthest = max(failures, key=lambda failure: failure.position, default=furthest)
        return furthest

    def _explain(self, segmentations: Iterable[Segmentation]) -> NoReturn:
        """Report the failure that came furthest into the text."""
        failures = []
        for segmentation in segmentations:
            failure = self._parse(segmentation)
            token = segmentation.at(failure.position)
            at_end = failure.position >= len(segmentation.text)
            reach = len(self.text) if at_end else token.end if failure.name else token.start
            failures.append((reach, failure, segmentation, token))
        reach, cause, segmentation, token = max(failures, key=lambda each: (each[0], not each[1].name))
        has_keyword = any(
            each.text in k.HEADINGS or each.text in m.CHARACTERISTICS for each in segmentation.tokens
        )
        hint = f" {_EXAMPLE}" if self.forms is axiom_forms and not has_keyword else ""
        if cause.name:
            try:
                self.names.finder.resolve(cause.name, cause.kind)
            except AxiomlensError as error:
                raise AxiomlensError(f"{error}{hint}") from None
        found = repr(clipped(self.text[token.start : token.end]))
        place = "at the end" if reach == len(self.text) else f"at {found} (character {token.start + 1})"
        raise ParseError(f"{place}: {cause.cause or 'this name does not fit'}")


def _trimmed(text: str) -> str:
    """The text without the backticks or the full stop that surround an axiom in prose."""
    text = text.strip().removesuffix(".")
    return text.strip("`").strip() if "`" not in text.strip("`") else text
