"""Training a spaCy pipeline to recognise a domain's entities."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

import msgspec

from axiomlens.corpus.adapt import run
from axiomlens.corpus.adapt.labels import Marked
from axiomlens.corpus.terms.pipelines import load_pipeline, named_pipeline
from axiomlens.errors import AxiomlensError

_MOST_SENTENCES = 1_000_000
_DROPOUT = 0.2
_MOST_MISALIGNED = 0.3  # Beyond this share, the offsets were counted on another text.


def adapt_recogniser(
    sentences: Iterable[Marked],
    output: str | Path,
    base: str | None = None,
    steps: int = 1000,
    batch_size: int = 32,
) -> run.Outcome:
    """Train an entity recogniser. It keeps the tagger of the pipeline `base`, and so finds nouns too."""
    examples = run.sample(sentences, min(steps * batch_size, _MOST_SENTENCES))
    marks = [(text, start, end) for text, own in examples for start, end, _ in own]
    if not marks:
        raise AxiomlensError(
            "No entity is marked in the corpus. Give --spans, or an --ontology whose labels occur in it."
        )
    inside_words = sum(
        any(0 < n < len(text) and text[n - 1 : n + 1].isalpha() for n in ends) for text, *ends in marks
    )
    if inside_words > _MOST_MISALIGNED * len(marks):
        raise AxiomlensError(
            f"{inside_words} of {len(marks)} spans start or end inside a word. Offsets count characters from 0, "
            "in the file as it is: check whether its line ends or encoding changed after it was labelled."
        )
    digest = hashlib.sha256(msgspec.json.encode(examples)).hexdigest()
    settings = {"kind": "ner", "examples": digest, "base": base, "steps": steps, "batch_size": batch_size}
    return run.train(output, settings, lambda: _RecogniserTrainer(examples, base, batch_size))


class _RecogniserTrainer:
    """Trains a recogniser. A checkpoint leaves out the optimizer's averages, which a few steps restore."""

    def __init__(self, examples: list[Marked], base: str | None, size: int) -> None:
        import spacy
        from thinc.api import fix_random_seed, prefer_gpu

        self._examples, self._size = examples, size
        self.device = "gpu" if prefer_gpu() else "cpu"
        fix_random_seed(0)
        self._pipeline = load_pipeline(named_pipeline(base).source, ["ner"]) if base else spacy.blank("en")
        self._recogniser = cast(Any, self._pipeline.add_pipe("ner"))
        for label in sorted({label for example in examples for _, _, label in example.marks}):
            self._recogniser.add_label(label)
        self._recogniser.initialize(lambda: self._batch(0), nlp=self._pipeline)
        self._optimizer = self._pipeline.create_optimizer()  # type: ignore[no-untyped-call]

    def step(self, number: int) -> float:
        losses = self._recogniser.update(self._batch(number), drop=_DROPOUT, sgd=self._optimizer)
        return float(losses["ner"]) / self._size

    def _batch(self, number: int) -> list[Any]:
        from spacy.training import Example
        from spacy.util import filter_spans

        batch = []
        for text, marks in run.batch_of(self._examples, number, self._size):
            wanted = self._pipeline.make_doc(text)
            spans = (
                wanted.char_span(start, end, label, alignment_mode="expand") for start, end, label in marks
            )
            wanted.set_ents(filter_spans(filter(None, spans)))
            batch.append(Example(self._pipeline.make_doc(text), wanted))
        return batch

    def state(self) -> bytes:
        return bytes(self._recogniser.to_bytes(exclude=["vocab"]))

    def restore(self, state: bytes) -> None:
        self._recogniser.from_bytes(state, exclude=["vocab"])

    def save(self, folder: Path) -> None:
        self._pipeline.to_disk(folder)
