"""`axiomlens adapt`."""

import shlex
from statistics import fmean

import click

from axiomlens.corpus.adapt.run import Outcome
from axiomlens.runtime.bar import progress_bar

_steps = click.option(
    "--steps", default=1000, show_default=True, type=click.IntRange(1), help="Batches to learn from."
)
_batch_size = click.option("--batch-size", default=32, show_default=True, type=click.IntRange(2))


@click.group("adapt")
def command() -> None:
    """Train an encoder or an entity recogniser on your corpus. The same command again resumes it."""


@command.command("encoder")
@click.argument("corpus")
@click.argument("output")
@click.option("--base", help="A Hugging Face model or a folder.  [default: all-MiniLM-L6-v2]")
@_steps
@_batch_size
@click.option("--learning-rate", default=2e-5, show_default=True, type=click.FloatRange(0, 1, min_open=True))
def encoder(
    corpus: str, output: str, base: str | None, steps: int, batch_size: int, learning_rate: float
) -> None:
    """Continue an encoder's pre-training on CORPUS, and save it in the new folder OUTPUT."""
    from axiomlens.corpus.adapt.encoder import DEFAULT_BASE, adapt_encoder

    with progress_bar():
        outcome = adapt_encoder(corpus, output, base or DEFAULT_BASE, steps, batch_size, learning_rate)
    _announce(outcome, "AXIOMLENS_ENCODER")


@command.command("ner")
@click.argument("corpus")
@click.argument("output")
@click.option("--ontology", help="Learn from where this ontology's labels and exact synonyms occur.")
@click.option("--spans", help="Learn from this table of `document`, `start`, `end` and perhaps `label`.")
@click.option("--base", help="A spaCy pipeline whose tagger to keep, so that nouns count as terms too.")
@_steps
@_batch_size
def ner(
    corpus: str,
    output: str,
    ontology: str | None,
    spans: str | None,
    base: str | None,
    steps: int,
    batch_size: int,
) -> None:
    """Train a spaCy entity recogniser on CORPUS, and save it in the new folder OUTPUT.

    With neither --ontology nor --spans, CORPUS is JSON Lines with a `text` and its `spans` in each record.
    """
    from axiomlens.corpus.adapt.labels import NameMatcher, users_sentences
    from axiomlens.corpus.adapt.recogniser import adapt_recogniser
    from axiomlens.corpus.documents import read_corpus
    from axiomlens.operations import workspace

    if ontology and spans:
        raise click.UsageError("Give --ontology or --spans, not both.")
    if not (ontology or spans or ".json" in corpus.lower()):
        raise click.UsageError("Say what to learn from: --ontology or --spans.")
    with progress_bar():
        if ontology:
            sentences = NameMatcher(workspace.get(ontology)).marked(
                text for _, text in read_corpus(corpus).texts()
            )
        else:
            sentences = users_sentences(corpus, spans or corpus)
        outcome = adapt_recogniser(sentences, output, base, steps, batch_size)
    _announce(outcome, "AXIOMLENS_PIPELINE")


def _announce(outcome: Outcome, variable: str) -> None:
    if losses := outcome.losses:
        resumed = f"Resumed after step {outcome.resumed_at}. " if outcome.resumed_at else ""
        tenth = max(1, len(losses) // 10)
        change = f"from {fmean(losses[:tenth]):.2f} to {fmean(losses[-tenth:]):.2f}"
        click.echo(f"{resumed}Trained {len(losses)} steps on {outcome.device}; the loss went {change}.")
    else:
        click.echo("This model is already trained.")
    click.echo(f"To use it in every tool, set {variable}={shlex.quote(str(outcome.folder))}")
