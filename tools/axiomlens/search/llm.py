"""The OpenAI-compatible endpoint that the user has configured. Nothing calls it unasked."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from axiomlens.errors import AxiomlensError, needs_extra
from axiomlens.runtime.jobs import Job

if TYPE_CHECKING:
    from openai import OpenAI

T = TypeVar("T")

_SECONDS = 60.0
_OPENAI = "https://api.openai.com/v1"
_HOW = (
    "Set AXIOMLENS_LLM_MODEL to the model's name, with OPENAI_API_KEY for OpenAI or OPENAI_BASE_URL for any "
    "compatible server."
)


@dataclass(frozen=True)
class Endpoint:
    model: str
    url: str
    key: str = field(repr=False)
    seconds: float = _SECONDS

    @classmethod
    def configured(cls, model: str | None = None) -> "Endpoint":
        """A key that happens to be in the environment is no consent to send text: a model or URL must be too."""
        name, url, key, seconds = (
            os.environ.get(variable, "").strip()
            for variable in (
                "AXIOMLENS_LLM_MODEL",
                "OPENAI_BASE_URL",
                "OPENAI_API_KEY",
                "AXIOMLENS_LLM_SECONDS",
            )
        )
        if not url and not (key and (model or name)):
            raise AxiomlensError(f"No LLM is configured. {_HOW}")
        if seconds and not (seconds.replace(".", "", 1).isdecimal() and float(seconds)):
            raise AxiomlensError("AXIOMLENS_LLM_SECONDS must be a number above 0.")
        endpoint = cls(model or name, url or _OPENAI, key or "none", float(seconds or _SECONDS))
        return endpoint if endpoint.model else replace(endpoint, model=endpoint._only_model())

    def ask(self, prompt: str) -> str:
        """The reply's text. Every failure is an `AxiomlensError` that says what happened."""

        def complete(client: "OpenAI") -> str:
            create = partial(
                client.chat.completions.create,
                model=self.model,
                messages=[{"role": "user", "content": prompt}],
            )
            try:
                completion = create(temperature=0)
            except Exception as error:
                if getattr(error, "param", None) != "temperature":  # Reasoning models refuse any.
                    raise
                completion = create()
            message = completion.choices[0].message
            return message.content or message.refusal or ""

        return self._call(complete)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Put a client's errors in plain words. It raises its own, httpx's and, for odd replies, plain ones."""
        try:
            yield
        except Exception as error:
            raise AxiomlensError(self._explain(error)) from None

    def _explain(self, error: Exception) -> str:
        """Servers quote a wrong key, so it is struck out."""
        import openai

        if isinstance(error, TimeoutError | openai.APITimeoutError):
            return f"The LLM gave no answer within {self.seconds:g} s. AXIOMLENS_LLM_SECONDS sets that limit."
        if isinstance(error, openai.APIConnectionError):
            return "The LLM endpoint can't be reached. Check OPENAI_BASE_URL, and that its server is running."
        if isinstance(error, openai.AuthenticationError):
            return "The LLM endpoint refused the key. Check OPENAI_API_KEY."
        if isinstance(error, openai.RateLimitError):
            return "The LLM endpoint's rate limit or quota was reached. Try again later."
        if isinstance(error, openai.APIStatusError):
            said = error.body.get("message", "") if isinstance(error.body, dict) else ""
            said = str(said).replace(self.key, "…") if self.key != "none" else str(said)
            return f"The LLM endpoint answered {error.status_code}: {said[:200].rstrip('.') or 'no reason given'}."
        return f"The LLM endpoint's answer was not in OpenAI's format ({type(error).__name__}). Check OPENAI_BASE_URL."

    def _only_model(self) -> str:
        try:
            names = self._call(lambda client: [model.id for model in client.models.list()])
        except AxiomlensError as error:
            raise AxiomlensError(f"{error} AXIOMLENS_LLM_MODEL is not set.") from None
        if len(names) != 1:
            raise AxiomlensError(
                f"Set AXIOMLENS_LLM_MODEL. The endpoint offers: {', '.join(names[:10]) or 'none'}."
            )
        return names[0]

    def _call(self, request: Callable[["OpenAI"], T]) -> T:
        """The client's own time limit is for each read and each retry, so the whole runs on a thread.

        Closing the client keeps it from sending the text again once no one waits.
        """
        with needs_extra("llm", "Calling an LLM"):
            from openai import OpenAI

        with (
            self.explained(),
            OpenAI(base_url=self.url, api_key=self.key, timeout=self.seconds, max_retries=1) as client,
        ):
            job = Job(lambda: request(client), "asking the LLM")
            if not job.wait(self.seconds):
                raise TimeoutError
            return job.result()
