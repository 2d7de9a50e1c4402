"""Teaching the small tagger to copy a spaCy pipeline's tags on CRAFT and the NCBI abstracts."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.corpus.terms import tagger
from axiomlens.errors import needs_extra

_WORD_SIZE, _HIDDEN_SIZE = 24, 64
_EPOCHS, _BATCH = 4, 1024
_DROPOUT = 0.15  # Of whole features, so that the tagger copes with the unseen words of other domains.

Tagged = tuple[str, list[tuple[int, int, str]]]  # A line, with each token's start, end and Penn tag.


def train_tagger(lines: Iterable[Tagged]) -> dict[str, NDArray[Any]]:
    with needs_extra("models", "Training the tagger"):
        import torch
        from torch.nn import functional

    tokens, tags = aligned(lines)
    features, windows = map(torch.from_numpy, tagger.encode(tokens))
    wanted = torch.tensor([tagger.TAGS.index(tag) for tag in tags])
    torch.manual_seed(0)
    weights = {
        "features": torch.zeros(tagger.BUCKETS, _WORD_SIZE),
        "hidden": torch.randn(tagger.WINDOW, _WORD_SIZE, _HIDDEN_SIZE) / 10,
        "hidden_bias": torch.full((_HIDDEN_SIZE,), 0.1),
        "output": torch.randn(_HIDDEN_SIZE, len(tagger.TAGS)) / 10,
        "output_bias": torch.zeros(len(tagger.TAGS)),
    }
    optimizer = torch.optim.AdamW(
        [each.requires_grad_() for each in weights.values()], 0.01, weight_decay=0.05
    )
    batches = [rows for _ in range(_EPOCHS) for rows in torch.randperm(len(tokens)).split(_BATCH)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, len(batches))
    for rows in batches:
        chosen = features[windows[rows]].flatten(0, 1)
        kept = functional.dropout(torch.ones(chosen.shape), _DROPOUT)
        words = functional.embedding_bag(chosen, weights["features"], mode="sum", per_sample_weights=kept)
        hidden = words.view(len(rows), -1) @ weights["hidden"].flatten(0, 1) + weights["hidden_bias"]
        scores = hidden.relu() @ weights["output"] + weights["output_bias"]
        optimizer.zero_grad()
        functional.cross_entropy(scores, wanted[rows]).backward()
        optimizer.step()
        schedule.step()
    return {name: each.detach().numpy().astype(np.float16) for name, each in weights.items()}


def aligned(lines: Iterable[Tagged]) -> tuple[list[str], list[str]]:
    """Our tokens with spaCy's tags. A hyphenated word takes that of its last part."""
    tokens, tags = [], []
    for line, theirs in lines:
        starting = {start: tag for start, _, tag in theirs}
        ending = {end: tag for _, end, tag in theirs}
        for token in tagger.TOKEN.finditer(line + "\n"):
            tokens.append(token[0])
            tags.append(tagger.PENN_TAGS.get(ending.get(token.end()) or starting.get(token.start(), ""), "x"))
    return tokens, tags
