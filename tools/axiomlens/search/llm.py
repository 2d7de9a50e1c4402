"""The OpenAI-compatible endpoint that the user has configured. Nothing calls it unasked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from axiomlens import settings
from axiomlens.errors import AxiomlensError, needs_extra
from axiomlens.runtime.jobs import Job

if TYPE_CHECKING:
    from openai import OpenAI

T = TypeVar("T")

_OPENAI = "https://api.openai.com/v1"
_HOW = (
    "Set AXIOMLENS_LLM_MODEL to the model's name, with AXIOMLENS_LLM_KEY for OpenAI or AXIOMLENS_LLM_URL for any "
    "compatible server."
)


@dataclass(frozen=True)
class Endpoint:
    model: str
    url: str
    key: str = field(repr=False)
    seconds: float

    @classmethod
    def configured(cls, model: str | None = None) -> "Endpoint":
        """Only a model or a URL given to axiomlens itself is consent. OpenAI's variables then fill in the rest."""
        own = settings.current()
        name = model or own.llm_model
        openai_url, openai_key = settings.openai_endpoint()
        url = own.llm_url or openai_url or _OPENAI
        is_keys_own = url.rstrip("/") == (openai_url or _OPENAI).rstrip("/")  # It goes to no other server.
        key = own.llm_key or (openai_key if is_keys_own else "")
        if not (name or own.llm_url) or (url == _OPENAI and not key):
            raise AxiomlensError(f"No LLM is configured. {_HOW}")
        endpoint = cls(name, url, key or "none", own.llm_seconds)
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
                # Reasoning models refuse any. A proxy may name it in the message alone, with no `param`.
                if "temperature" not in str(getattr(error, "body", "")):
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
            return (
                "The LLM endpoint can't be reached. Check AXIOMLENS_LLM_URL, and that its server is running."
            )
        if isinstance(error, openai.AuthenticationError):
            return "The LLM endpoint refused the key. Check AXIOMLENS_LLM_KEY."
        if isinstance(error, openai.RateLimitError):
            return "The LLM endpoint's rate limit or quota was reached. Try again later."
        if isinstance(error, openai.APIStatusError):
            said = error.body.get("message", "") if isinstance(error.body, dict) else ""
            said = str(said).replace(self.key, "…") if self.key != "none" else str(said)
            return f"The LLM endpoint answered {error.status_code}: {said[:200].rstrip('.') or 'no reason given'}."
        return (
            f"The LLM's answer was not in OpenAI's format ({type(error).__name__}). Check AXIOMLENS_LLM_URL."
        )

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
