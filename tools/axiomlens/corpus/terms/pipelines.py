"""Finding terms with a spaCy pipeline, as Zaitoun et al. do: its entities, and its nouns if it has a tagger."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from axiomlens import settings
from axiomlens.corpus.terms.candidates import WHOLE, Span, content_tags, spans_of_tags
from axiomlens.corpus.terms.tagger import PENN_TAGS
from axiomlens.errors import AxiomlensError
from axiomlens.language.adapted_model import check_usable
from axiomlens.runtime import access

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_UNIVERSAL_TAGS = {"NOUN": "N", "PROPN": "N", "ADJ": "A"}
_NUMERIC_ENTITIES = ("CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME")
# These import a module by name, call any hook, or wrap a stored PyTorch or TensorFlow program.
_ACTIVE = frozenset(("source", "@callbacks", "@layers", "@readers"))
_UNUSED = ["parser", "senter", "lemmatizer", "textcat", "textcat_multilabel"]


class Pipeline(NamedTuple):
    source: str  # An installed package, or a folder.
    version: str

    def load(self) -> "Language":
        return _load(self)

    def spans(self, text: str, tokens: Sequence[str], starts: Sequence[int]) -> Iterator[Span]:
        """The terms that the pipeline finds, as spans of our own tokens."""
        tags, offset = ["x"] * len(tokens), 0
        entities: set[tuple[int, int]] = set()
        for line in self.load().pipe(text.split("\n"), batch_size=32):
            for word in line:
                place = bisect_left(starts, offset + word.idx + 1) - 1
                tags[place] = PENN_TAGS.get(word.tag_) or _UNIVERSAL_TAGS.get(word.pos_, "x")
            entities.update(_entities(line, offset, tokens, starts))
            offset += len(line.text) + 1
        yield from ((start, end, WHOLE) for start, end in sorted(entities))
        for start, end, role in spans_of_tags(content_tags(tokens, "".join(tags))):
            if (role == WHOLE or (end - start == 1 and tags[start] == "N")) and (start, end) not in entities:
                yield start, end, role


def find_pipeline(given: str | None) -> Pipeline | None:
    """The pipeline that the caller names, else `AXIOMLENS_PIPELINE`, else none.

    A folder's configuration can call any function that spaCy has registered, with any path. So a server's
    client may name only an installed pipeline, and folders are left to whoever starts the server.
    """
    if given and access.current().folders and given not in (installed := _installed()):
        raise AxiomlensError(
            f"{given} is not an installed spaCy pipeline (installed: {', '.join(installed) or 'none'}). "
            "A server loads a pipeline from a folder only if it is started with AXIOMLENS_PIPELINE set to it."
        )
    name = given or settings.current().pipeline
    return named_pipeline(name) if name else None


def named_pipeline(name: str) -> Pipeline:
    if name in (installed := _installed()):
        return Pipeline(name, installed[name])
    root = Path(name).expanduser()
    check_usable(root)
    configs = [*root.glob("config.cfg"), *root.glob("*/config.cfg")]
    if not configs:
        raise AxiomlensError(
            f"{name} is neither an installed spaCy pipeline nor a folder that holds one. "
            "To get one: python -m spacy download en_core_web_sm"
        )
    folder = configs[0].parent.resolve()
    return Pipeline(str(folder), str(max(path.stat().st_mtime_ns for path in folder.rglob("*"))))


def _installed() -> dict[str, str]:
    """The version of each package that declares itself a pipeline. spaCy alone would import any package."""
    return {
        point.name: point.dist.version if point.dist else "" for point in entry_points(group="spacy_models")
    }


def _entities(
    line: "Doc", offset: int, tokens: Sequence[str], starts: Sequence[int]
) -> Iterator[tuple[int, int]]:
    for entity in line.ents:
        start, end = (bisect_left(starts, offset + place) for place in (entity.start_char, entity.end_char))
        start += start < end and tokens[start].lower() in ("the", "a", "an")
        words = tokens[start:end]
        if words and all(word[0].isalnum() for word in words) and entity.label_ not in _NUMERIC_ENTITIES:
            yield start, end


def load_pipeline(source: str, exclude: Sequence[str]) -> "Language":
    import spacy

    try:
        if (config := Path(source) / "config.cfg").is_absolute():
            _check_inert(spacy.util.load_config(config, interpolate=True))
        return spacy.load(source, exclude=exclude)
    except Exception as error:  # Its components raise what they like.
        cause = " ".join(str(error).split())[:300]
        raise AxiomlensError(f"spaCy can't load {source}: {cause}") from error


def _check_inert(config: Mapping[str, Any]) -> None:
    """Refuse a pipeline folder whose configuration would make spaCy run code that the folder brings."""
    sections = [config["nlp"], config["components"]]
    for section in sections:
        if found := _ACTIVE.intersection(section):
            raise ValueError(
                f"its config.cfg uses `{min(found)}`, which can run code. If you trust it, install it as a package."
            )
        sections += [value for value in section.values() if isinstance(value, Mapping)]


@lru_cache(maxsize=1)
def _load(pipeline: Pipeline) -> "Language":
    return load_pipeline(pipeline.source, _UNUSED)
