"""Token vectors whose sums stand in for the encoder, so that an ontology is indexed without running it.

Each token starts as the encoder's vector for that token alone. It then moves so that the IDF-weighted sum of a text's
words comes near the encoder's vector for the text.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from axiomlens.errors import needs_extra
from axiomlens.ranking.ragged import Ragged
from axiomlens.runtime.progress import track
from axiomlens.search.text import STOP_WORDS
from axiomlens_evals.alignment.training.encoder import Bert
from axiomlens_evals.alignment.training.fitting import Arrays

with needs_extra("models", "Training the ranker"):
    import torch
    from torch.nn import functional

_DIMENSIONS = 192
_WHITENING = 0.25  # Each main axis is divided by this power of its variance.
_RATE, _EPOCHS, _BATCH = 0.005, 2, 768
_STEPS = 3  # Stored steps to a standard deviation. Finer ones rank no better, and compress worse.
_UNUSED = re.compile(r"\[\w+\]")  # The vocabulary's placeholders.


def fit_tokens(model: Bert, texts: Sequence[str]) -> Arrays:
    """The `tokens`, `mean` and `projection` that `TunedEncoder` takes."""
    torch.manual_seed(0)
    tokenizer = model.tokenizer
    (start, end), size = tokenizer.encode("").ids, tokenizer.get_vocab_size()
    is_used = torch.tensor(
        [not _UNUSED.fullmatch(tokenizer.id_to_token(token) or "") for token in range(size)]
    )
    with torch.no_grad():
        alone = model.encode([[start, token, end] for token in range(size)]).cpu()
        targets = model.encode(model.tokenized(texts)).cpu()
    mean = alone[is_used].mean(0)
    variances, axes = (each[..., -_DIMENSIONS:] for each in torch.linalg.eigh(alone[is_used].T.cov()))
    projection = axes * (variances / variances.mean()) ** -_WHITENING
    table = ((alone - mean) @ projection * is_used[:, None]).requires_grad_()
    targets = functional.normalize((targets - mean) @ projection)

    split = [
        [w for w in dict.fromkeys(re.findall(r"[a-z]+|\d+", text.lower())) if w not in STOP_WORDS]
        for text in texts
    ]
    counts = Counter(chain(*split))
    numbers = {word: number for number, word in enumerate(counts)}
    rarity = torch.tensor(1 - np.log([*counts.values()]) / np.log(len(texts))).float()
    words = _ragged([[numbers[word] for word in text] for text in split])
    tokens = _ragged([each.ids for each in tokenizer.encode_batch_fast([*counts], add_special_tokens=False)])

    batches = [rows for _ in range(_EPOCHS) for rows in torch.randperm(len(texts)).split(_BATCH)]
    optimiser = torch.optim.Adam([table], _RATE, eps=1e-5, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=len(batches), pct_start=0.08)
    for rows in track(batches, "fitting token vectors"):
        own = words.take(rows.numpy())
        distinct, places = np.unique(own.values, return_inverse=True)
        sums = _sums(Ragged(own.bounds, places), _sums(tokens.take(distinct), table), rarity[own.values])
        optimiser.zero_grad()
        (1 - (sums * targets[rows]).sum(1)).mean().backward()
        optimiser.step()
        schedule.step()
    steps = (table * _STEPS / table.std()).detach().round().clamp(-127, 127)
    return {"tokens": steps.numpy().astype(np.int8), "mean": mean.numpy(), "projection": projection.numpy()}


def _ragged(rows: Sequence[Sequence[int]]) -> Ragged:
    return Ragged.sized([*map(len, rows)], [*chain(*rows)])


def _sums(rows: Ragged, vectors: Any, weights: Any = None) -> Any:
    """A unit vector for each row."""
    values, starts = torch.from_numpy(rows.values), torch.from_numpy(rows.bounds[:-1])
    return functional.normalize(
        functional.embedding_bag(values, vectors, starts, mode="sum", per_sample_weights=weights)
    )
