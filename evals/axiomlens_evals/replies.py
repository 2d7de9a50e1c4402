"""An LLM's replies, kept so that a benchmark asks each prompt once, here or on another machine."""

import json
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.search.llm import Endpoint


class Replies:
    """Pass `ask` to `rerank`. Every file here is JSON Lines of `{"prompt": ..., "reply": ...}`.

    With no endpoint, a prompt that has no reply is noted in `unanswered`, for `export`.
    """

    def __init__(self, path: Path, endpoint: Endpoint | None = None) -> None:
        self.unanswered: dict[str, None] = {}
        self._path = path
        self._endpoint = endpoint
        self._known = _read(path, strict=False) if path.exists() else {}

    def ask(self, prompt: str) -> str:
        if prompt not in self._known:
            self.unanswered[prompt] = None
            if self._endpoint is None:
                raise AxiomlensError("No reply to this prompt has been imported.")
            self._keep({prompt: self._endpoint.ask(prompt)})
        return self._known[prompt]

    def export(self, path: Path) -> int:
        """Write the unanswered prompts, each with a null `reply` to fill in. Returns how many."""
        path.write_text("".join(_line(prompt, None) for prompt in self.unanswered), encoding="utf-8")
        return len(self.unanswered)

    def load(self, path: Path) -> int:
        """Take in an exported file with its replies filled in. Returns how many it has."""
        replies = _read(path, strict=True)
        self._keep({prompt: reply for prompt, reply in replies.items() if self._known.get(prompt) != reply})
        return len(replies)

    def _keep(self, replies: dict[str, str]) -> None:
        self._known |= replies
        for prompt in replies:
            self.unanswered.pop(prompt, None)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("a", encoding="utf-8") as stream:  # The new line ends one that a kill cut off.
            stream.write("\n" + "".join(_line(*pair) for pair in replies.items()))


def _line(prompt: str, reply: str | None) -> str:
    return json.dumps({"prompt": prompt, "reply": reply}) + "\n"


def _read(path: Path, strict: bool) -> dict[str, str]:
    replies = {}
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            if line.strip() and (record := json.loads(line))["reply"] is not None:
                replies[record["prompt"]] = str(record["reply"])
        except (ValueError, KeyError, TypeError) as error:
            if strict:
                raise AxiomlensError(
                    f'{path}, line {number}: expected {{"prompt": ..., "reply": ...}}, as in the exported file.'
                ) from error
    return replies
