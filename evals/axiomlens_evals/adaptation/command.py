"""`axiomlens eval adaptation`."""

import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from axiomlens.corpus.adapt.encoder import DEFAULT_BASE, adapt_encoder
from axiomlens.corpus.adapt.labels import NameMatcher, users_sentences
from axiomlens.corpus.adapt.recogniser import adapt_recogniser
from axiomlens.corpus.documents import read_corpus
from axiomlens.corpus.terms.pipelines import named_pipeline
from axiomlens.language.encoders import get_encoder
from axiomlens.operations import workspace
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime import access
from axiomlens.runtime.bar import progress_bar
from axiomlens_evals.adaptation.measures import linking_tasks, reciprocal_ranks, span_scores
from axiomlens_evals.alignment.passages import Passage, craft_paragraphs
from axiomlens_evals.stats import mean


@click.command("adaptation")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--data", default="../shared/data", show_default=True, type=click.Path(path_type=Path))
@click.option("--encoder-steps", default=80, show_default=True, type=click.IntRange(1))
@click.option("--ner-steps", default=200, show_default=True, type=click.IntRange(1))
def command(folder: Path, data: Path, encoder_steps: int, ner_steps: int) -> None:
    """Adapt models on CRAFT's training articles, keeping them in FOLDER, and score them on its test articles."""
    craft, texts = access.readable(data / "corpora" / "craft"), folder / "texts"
    texts.mkdir(parents=True, exist_ok=True)
    for line in (craft / "splits.tsv").read_text("utf-8").splitlines():
        if "train" in (cells := line.split("\t")):
            shutil.copyfile(craft / "texts" / f"{cells[0]}.txt", texts / f"{cells[0]}.txt")
    with progress_bar():
        uberon, passages = (
            workspace.get(data / "uberon/uberon.obo.gz"),
            list(craft_paragraphs(craft, "test", "UBERON")),
        )
        _recognisers(folder, texts, craft / "annotations" / "UBERON.tsv", ner_steps, uberon, passages)
        adapted = adapt_encoder(texts, folder / "encoder", steps=encoder_steps)
        _encoders(adapted.folder, uberon, passages)


def _recognisers(
    folder: Path, texts: Path, spans: Path, steps: int, uberon: Ontology, passages: list[Passage]
) -> None:
    def row(name: str, find: Callable[[str], Iterable[tuple[int, int]]]) -> None:
        click.echo(f"| {name} | {' | '.join(f'{score:.3f}' for score in span_scores(find, passages))} |")

    def entities(model: Path) -> Callable[[str], Iterable[tuple[int, int]]]:
        pipeline = named_pipeline(str(model)).load()
        return lambda text: ((entity.start_char, entity.end_char) for entity in pipeline(text).ents)

    matcher = NameMatcher(uberon)
    click.echo("| Uberon mentions found by | Precision | Recall | F1 |\n|---|---|---|---|")
    row("matching its names", lambda text: (mark[:2] for mark in matcher.marks(text)))
    matched = matcher.marked(text for _, text in read_corpus(texts).texts())
    for name, sentences in (("matches", matched), ("spans", users_sentences(texts, spans))):
        row(
            f"NER trained on {name}", entities(adapt_recogniser(sentences, folder / name, steps=steps).folder)
        )


def _encoders(adapted: Path, uberon: Ontology, passages: list[Passage]) -> None:
    click.echo("\n| Mean reciprocal rank | Queries | Before | After | Change |\n|---|---|---|---|---|")
    for name, labels, queries in linking_tasks(uberon, passages):
        before, after = (
            reciprocal_ranks(get_encoder(each), labels, queries) for each in (DEFAULT_BASE, str(adapted))
        )
        change = mean(after - before)
        click.echo(f"| {name} | {len(queries)} | {before.mean():.3f} | {after.mean():.3f} | {change} |")
