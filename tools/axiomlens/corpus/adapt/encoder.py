"""Continuing an encoder's pre-training on a corpus.

It learns to tell each sentence's successor from those of the others in its batch, by the cosine of their mean
vectors, which is how the tools use it. A model with a masked-word head, such as BERT, also restores masked words.
"""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from axiomlens.corpus.adapt import run
from axiomlens.corpus.documents import Corpus, read_corpus
from axiomlens.corpus.quotes import sentences
from axiomlens.errors import AxiomlensError, needs_extra
from axiomlens.language.encoders import models

DEFAULT_BASE = "sentence-transformers/all-MiniLM-L6-v2"  # What the default encoder was exported from.

_MOST_PAIRS = 2_000_000
_FEWEST_PAIRS = 8
_FEWEST_WORDS = 5
_TOKENS = 64  # Sentences are cut to this many tokens in training.
_WINDOW = 256  # The saved model reads this many tokens of a text.
_SCALE = 20.0  # Cosines are multiplied by this in the loss, as in sentence-transformers.


def adapt_encoder(
    corpus: str | Path,
    output: str | Path,
    base: str = DEFAULT_BASE,
    steps: int = 1000,
    batch_size: int = 32,
    learning_rate: float = 2e-5,
) -> run.Outcome:
    documents = read_corpus(corpus)
    settings = {"kind": "encoder", "corpus": documents.fingerprint, "base": base}
    numbers = {"steps": steps, "batch_size": batch_size, "learning_rate": learning_rate}

    def start() -> run.Trainer:
        pairs = run.sample(_pairs(documents), min(steps * batch_size, _MOST_PAIRS))
        if len(pairs) < min(_FEWEST_PAIRS, steps * batch_size):
            raise AxiomlensError(
                f"{corpus} holds only {len(pairs)} pairs of sentences. Give a larger corpus."
            )
        return _EncoderTrainer(base, pairs, steps, batch_size, learning_rate)

    return run.train(output, {**settings, **numbers}, start)


def _pairs(corpus: Corpus) -> Iterator[tuple[str, str]]:
    for _, text in corpus.texts():
        yield from pairwise(each for each in sentences(text) if each.count(" ") + 1 >= _FEWEST_WORDS)


class _EncoderTrainer:
    def __init__(self, base: str, pairs: list[tuple[str, str]], steps: int, size: int, rate: float) -> None:
        with needs_extra("models", "Adapting an encoder"):
            import torch
            import transformers

        self._pairs, self._steps, self._size, self._rate = pairs, steps, size, rate
        folder = models.locate(base)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        safely = {"local_files_only": True, "trust_remote_code": False}
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
            self._model, loading = transformers.AutoModelForMaskedLM.from_pretrained(
                folder, use_safetensors=True, output_loading_info=True, **safely
            )
        except (OSError, ValueError) as error:
            raise AxiomlensError(
                f"{base} can't be trained: it must be a BERT-like Transformers model with safetensors weights "
                f"({str(error)[:200]})."
            ) from error
        has_head = not loading["missing_keys"]
        self._mask = transformers.DataCollatorForLanguageModeling(self._tokenizer) if has_head else None
        self.device = str(torch.accelerator.current_accelerator(check_available=True) or "cpu")
        self._model.to(self.device).train()
        self._trained = self._model if has_head else self._model.base_model
        self._optimizer = torch.optim.AdamW(self._trained.parameters(), rate, fused=True)

    def step(self, number: int) -> float:
        import torch

        torch.manual_seed(number)
        warm_up = self._steps / 10
        rate = self._rate * min((number + 1) / warm_up, (self._steps - number) / (self._steps - warm_up), 1)
        self._optimizer.param_groups[0]["lr"] = rate
        firsts, seconds = zip(*run.batch_of(self._pairs, number, self._size), strict=True)
        cosines = self._vectors(firsts) @ self._vectors(seconds).T
        loss = torch.nn.functional.cross_entropy(
            _SCALE * cosines, torch.arange(len(firsts), device=self.device)
        )
        if self._mask:
            masked = self._mask(
                [self._tokenizer(text, truncation=True, max_length=_TOKENS) for text in firsts]
            )
            if (masked["labels"] >= 0).any():
                loss = loss + self._model(**masked.to(self.device)).loss
        self._optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._trained.parameters(), 1.0)
        self._optimizer.step()
        return float(loss.detach())

    def _vectors(self, texts: tuple[str, ...]) -> Any:
        import torch

        tokens = self._tokenizer(
            list(texts), padding=True, truncation=True, max_length=_TOKENS, return_tensors="pt"
        )
        states = self._model.base_model(**tokens.to(self.device)).last_hidden_state
        return torch.nn.functional.normalize((states * tokens["attention_mask"][..., None]).sum(1))

    def state(self) -> bytes:
        from safetensors.torch import save

        tensors = {f"{row} weights": each for row, each in enumerate(self._trained.parameters())}
        for row, moments in self._optimizer.state_dict()["state"].items():
            tensors |= {f"{row} {name}": each for name, each in moments.items()}
        return bytes(save({name: each.detach().cpu().contiguous() for name, each in tensors.items()}))

    def restore(self, state: bytes) -> None:
        from safetensors.torch import load

        by_row: dict[int, dict[str, Any]] = {}
        for key, tensor in load(state).items():
            number, name = key.split()
            by_row.setdefault(int(number), {})[name] = tensor
        for row, parameter in enumerate(self._trained.parameters()):
            parameter.data.copy_(by_row[row].pop("weights"))
        moments = {row: own for row, own in by_row.items() if own}
        self._optimizer.load_state_dict({**self._optimizer.state_dict(), "state": moments})

    def save(self, folder: Path) -> None:
        """Save the encoder as a plain Transformers model, which the tools use with mean pooling."""
        self._trained.save_pretrained(folder)
        self._tokenizer.model_max_length = min(self._tokenizer.model_max_length, _WINDOW)
        self._tokenizer.save_pretrained(folder)
