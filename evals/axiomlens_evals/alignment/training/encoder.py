"""Fine-tuning the default encoder with low-rank updates (LoRA; Hu et al., ICLR 2022).

A class's label, one of its synonyms and its definition are drawn together. The other classes of a batch are the
negatives, and many of them are its siblings.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from axiomlens.errors import needs_extra
from axiomlens.language.encoders import models
from axiomlens.language.encoders.tuned import INT8_RANGE
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.progress import track
from axiomlens.search.text import words
from axiomlens_evals.alignment import datasets
from axiomlens_evals.alignment.training.sources import split_classes

with needs_extra("models", "Training the ranker"):
    import torch
    from torch.nn import functional
    from transformers import AutoModel

_FULL_PRECISION = "sentence-transformers/all-MiniLM-L6-v2"
_RANK = 16
_EPOCHS = 2
_RATE = 1.2e-3
_SHARPNESS = 20  # Multiplies cosines before the softmax.
_BATCH = 96  # Classes.
_SIBLINGS = 6  # Classes of one parent that share a batch.
_MOST_CLASSES = 9000  # Of one ontology.
_MOST_TOKENS = 36
_RUN_TOKENS = 1024  # That go through the model together.
_MASKED = 0.35  # The chance that a definition loses a word of its label, which would give the answer away.


class Wordings(NamedTuple):
    """Three ways to say one class. A synonym or definition may be empty."""

    label: str
    synonym: str
    definition: str


class Bert:
    """The default encoder in PyTorch, with an update to each of its linear layers that starts at nothing."""

    def __init__(self) -> None:
        torch.manual_seed(0)
        self.tokenizer = Tokenizer.from_file(str(models.locate(models.DEFAULT_MODEL) / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(_MOST_TOKENS)
        self._model = (
            AutoModel.from_pretrained(_FULL_PRECISION, add_pooling_layer=False).requires_grad_(False).eval()
        )
        self.updates = [
            _Update(each) for each in self._model.encoder.modules() if isinstance(each, torch.nn.Linear)
        ]
        self._model.to(torch.bfloat16)

    def tokenized(self, texts: Sequence[str]) -> list[list[int]]:
        return [each.ids for each in self.tokenizer.encode_batch_fast(list(texts))]

    def encode(self, texts: Sequence[list[int]]) -> Any:
        """A unit vector for each list of tokens. Those of like length run together, which saves padding."""
        order, sums = np.argsort([*map(len, texts)]), []
        for rows in np.array_split(order, sum(map(len, texts)) // _RUN_TOKENS + 1):
            ids = torch.nn.utils.rnn.pad_sequence(
                [torch.tensor(texts[row]) for row in rows], batch_first=True
            )
            sums.append((self._model(ids, ids > 0).last_hidden_state * (ids > 0)[..., None]).sum(1))
        return functional.normalize(torch.cat(sums).float())[np.argsort(order)]


def class_batches(data: Path, sources: Sequence[str]) -> list[list[Wordings]]:
    """Each batch is from one ontology."""
    batches, random = [], Random(0)
    for source in sources:
        ontology = datasets.ontology_named(data, source)
        for _ in range(_EPOCHS):
            rows = [row for group in _sibling_groups(ontology, random) for row in group]
            batches += [rows[start : start + _BATCH] for start in range(0, len(rows) - _BATCH, _BATCH)]
    random.shuffle(batches)
    return batches


def _sibling_groups(ontology: Ontology, random: Random) -> list[list[Wordings]]:
    """Classes with short labels are preferred: people ask for those, and long labels repeat their definitions."""
    label = ontology.vocabulary.label
    classes = split_classes(ontology)[1]
    classes.sort(key=lambda cls: random.expovariate(1) * len(label(cls.iri).split()) ** 3)
    by_parent: dict[m.Class | None, list[Wordings]] = {}
    usable = [(cls, row) for cls in classes if any((row := _wordings(ontology, cls, random))[1:])]
    for cls, row in usable[:_MOST_CLASSES]:
        by_parent.setdefault(random.choice([*ontology.hierarchy.parents(cls)] or [None]), []).append(row)
    groups = [
        rows[at : at + _SIBLINGS] for rows in by_parent.values() for at in range(0, len(rows), _SIBLINGS)
    ]
    random.shuffle(groups)
    return groups


def _wordings(ontology: Ontology, cls: m.Class, random: Random) -> Wordings:
    """A synonym that only reorders the label's words teaches nothing."""
    label, *others = ontology.vocabulary.names(cls.iri)
    synonyms = [
        text
        for text, kind in others
        if kind in ("exact", "related") and not text.isupper() and {*words(text)} != {*words(label.text)}
    ]
    own, definition = (
        set(words(label.text)),
        (ontology.vocabulary.definition(cls.iri) or "").replace("_", " ").split(),
    )
    kept = (
        word for word in definition[:_MOST_TOKENS] if random.random() > _MASKED or own.isdisjoint(words(word))
    )
    return Wordings(label.text, random.choice(synonyms or [""]), " ".join(kept))


def fine_tune(model: Bert, batches: Sequence[Sequence[Wordings]]) -> dict[str, NDArray[Any]]:
    """The offsets and factors of the update."""
    optimiser = torch.optim.AdamW(
        [part for each in model.updates for part in (each.down, each.up)], _RATE, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=len(batches), pct_start=0.08)
    for batch in track(batches, "fine-tuning the encoder"):
        optimiser.zero_grad()
        texts = model.tokenized([text for row in batch for text in row if text])
        _contrastive_loss(batch, model.encode(texts)).backward()
        optimiser.step()
        schedule.step()
    return dict(_exported(model.updates))


def _contrastive_loss(batch: Sequence[Wordings], vectors: Any) -> Any:
    """Each text should be nearest, among the batch's texts of each other kind, to that of its own class."""
    owners, kinds = torch.tensor([(at, k) for at, row in enumerate(batch) for k in range(3) if row[k]]).T
    loss = 0
    for asked, sought in ((1, 0), (2, 0), (0, 2), (1, 2)):
        is_own = owners[kinds == asked, None] == owners[kinds == sought]
        logits = _SHARPNESS * vectors[kinds == asked] @ vectors[kinds == sought].T
        loss -= logits.log_softmax(1)[is_own].sum()
    return loss / len(batch)


class _Update:
    """Adds `inputs @ down @ up` to the output of a frozen linear layer."""

    def __init__(self, layer: Any) -> None:
        self.steps = (
            layer.weight.abs().amax(1).numpy() / INT8_RANGE
        )  # What one int8 step is, for each output.
        self.down = (torch.randn(layer.in_features, _RANK) / layer.in_features**0.5).requires_grad_()
        self.up = torch.zeros(_RANK, layer.out_features, requires_grad=True)
        layer.register_forward_hook(
            lambda _, inputs, output: output + inputs[0] @ self.down.bfloat16() @ self.up.bfloat16()
        )


def _exported(updates: list[_Update]) -> Iterator[tuple[str, NDArray[Any]]]:
    """The ONNX file holds the matrices in the layers' order, each right after its name and its length."""
    graph = (models.locate(models.DEFAULT_MODEL) / models.GRAPHS[0]).read_bytes()
    places = re.finditer(rb"MatMul_\d+_quantizedJ[\x80-\xff]+[\x00-\x7f]", graph)
    yield "offsets", np.array([place.end() for place in places])
    for number, update in enumerate(updates):
        yield f"down{number}", update.down.detach().numpy().astype(np.float16)
        yield f"up{number}", (update.up.detach().numpy() / update.steps).astype(np.float16)
