"""Fine-tuning the default encoder with low-rank updates (LoRA; Hu et al., ICLR 2022).

A class's label, one of its synonyms and its definition are drawn together. The other classes of a batch are the
negatives, and many of them are its siblings.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.errors import needs_extra
from axiomlens.language.encoders import get_encoder, models
from axiomlens.language.encoders.onnx import OnnxEncoder
from axiomlens.language.encoders.tuned import INT8_RANGE, TunedEncoder
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.progress import track
from axiomlens.search.text import STOP_WORDS, words
from axiomlens_evals.alignment import datasets
from axiomlens_evals.alignment.training.sources import ENCODER_SOURCES, split_classes

with needs_extra("models", "Training the ranker"):
    import torch
    from torch.nn import functional
    from transformers import AutoModel, AutoTokenizer

_FULL_PRECISION = "sentence-transformers/all-MiniLM-L6-v2"
_RANK = 16
_EPOCHS = 1
_WORD_DIMENSIONS = 192
_RATE = 1.2e-3
_SHARPNESS = 20  # Multiplies cosines before the softmax.
_BATCH = 48  # Classes.
_SIBLINGS = 6  # Classes of one parent that share a batch.
_MOST_CLASSES = 9000  # Of one ontology.
_MOST_TOKENS = 36


class Wordings(NamedTuple):
    """Three ways to say one class. A synonym or definition may be empty."""

    label: str
    synonym: str
    definition: str


def encoder_update(data: Path) -> dict[str, NDArray[Any]]:
    """The arrays that `TunedEncoder` takes."""
    batches = class_batches(data, Random(0), _EPOCHS)
    update = fine_tune(batches)
    return update | {"projection": fit_projection(batches, update["offsets"])}


def class_batches(data: Path, random: Random, epochs: int) -> list[list[Wordings]]:
    """Each batch is from one ontology."""
    batches = []
    for source in ENCODER_SOURCES:
        ontology = datasets.ontology_named(data, source)
        for _ in range(epochs):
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
    definition = (ontology.vocabulary.definition(cls.iri) or "").replace("_", " ")
    return Wordings(label.text, random.choice(synonyms or [""]), definition)


def fine_tune(batches: Sequence[Sequence[Wordings]]) -> dict[str, NDArray[Any]]:
    """The offsets and factors of the update."""
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(_FULL_PRECISION)
    model = AutoModel.from_pretrained(_FULL_PRECISION, add_pooling_layer=False).requires_grad_(False).eval()
    updates = [_Update(layer) for layer in model.encoder.modules() if isinstance(layer, torch.nn.Linear)]
    model.to(torch.bfloat16)

    def encode(texts: list[str]) -> Any:
        """Texts of like length run together, which saves padding."""
        order = np.argsort([len(text) for text in texts])
        sums = []
        for rows in np.array_split(order, 5):
            chunk = [texts[row] for row in rows]
            tokens = tokenizer(
                chunk, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt"
            )
            sums.append((model(**tokens).last_hidden_state * tokens["attention_mask"][..., None]).sum(1))
        return functional.normalize(torch.cat(sums).float())[np.argsort(order)]

    optimiser = torch.optim.AdamW(
        [part for each in updates for part in (each.down, each.up)], _RATE, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=len(batches), pct_start=0.08)
    for batch in track(batches, "fine-tuning the encoder"):
        optimiser.zero_grad()
        contrastive_loss(batch, encode([text for row in batch for text in row if text])).backward()
        optimiser.step()
        schedule.step()
    return dict(_exported(updates))


def fit_projection(batches: Sequence[Sequence[Wordings]], offsets: NDArray[Any]) -> NDArray[np.float16]:
    """The map from the model's token vectors to word vectors, under the same loss on IDF-weighted sums of words."""
    base = get_encoder(models.DEFAULT_MODEL)
    assert isinstance(base, OnnxEncoder)
    plain = TunedEncoder(base, {"offsets": offsets, "projection": np.eye(base.dimensions)})
    texts = [[_content_words(text) for row in batch for text in row if text] for batch in batches]
    counts = Counter(word for batch in texts for text in batch for word in set(text))
    vectors = plain.encode_words(list(counts))
    rarity = 1 - np.log(list(counts.values())) / np.log(_BATCH * len(batches))
    weighted = dict(zip(counts, vectors * rarity[:, None].astype(np.float32), strict=True))
    sums = [
        np.array([sum((weighted[word] for word in text), vectors[0] * 0) for text in batch])
        for batch in texts
    ]
    # It starts from the main axes of the word vectors, less the first, which all words share.
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -_WORD_DIMENSIONS - 1 : -1]
    projection = torch.tensor(axes, requires_grad=True)
    optimiser = torch.optim.Adam([projection], 5e-4)
    for batch, inputs in [*zip(batches, sums, strict=True)] * 2:
        optimiser.zero_grad()
        contrastive_loss(batch, functional.normalize(torch.from_numpy(inputs) @ projection)).backward()
        optimiser.step()
    fitted: NDArray[np.float16] = projection.detach().numpy().astype(np.float16)
    return fitted


def _content_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z]+|\d+", text.lower())[:_MOST_TOKENS] if word not in STOP_WORDS]


def contrastive_loss(batch: Sequence[Wordings], vectors: Any) -> Any:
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
    places = re.finditer(rb"(?:MatMul_\d+|word_embeddings.weight)_quantizedJ[\x80-\xff]+[\x00-\x7f]", graph)
    yield "offsets", np.array([place.end() for place in places])
    for number, update in enumerate(updates):
        yield f"down{number}", update.down.detach().numpy().astype(np.float16)
        yield f"up{number}", (update.up.detach().numpy() / update.steps).astype(np.float16)
