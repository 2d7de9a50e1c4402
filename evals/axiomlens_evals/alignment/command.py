"""`axiomlens eval alignment`."""

from pathlib import Path

import click

_data = click.option(
    "--data",
    default="../shared/data",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of public ontologies and corpora.",
)
_FILE = click.Path(dir_okay=False, path_type=Path)
_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("alignment")
def command() -> None:
    """Score search on the benchmarks of Chen et al. (ECAI 2024), or train its ranker."""


@command.command()
@click.argument("names", metavar="[BENCHMARK]...", nargs=-1)
@click.option(
    "--system",
    "systems",
    multiple=True,
    default=("sbert", "best"),
    show_default=True,
    help="best, best-words, keyword, names, tfidf, word2vec, bert, sbert, sapbert, or an encoder's Hub name or folder. "
    "Put oag+ before it for the atomic graph, and +llm after it for LLM reranking. May be repeated.",
)
@_data
@click.option(
    "--output",
    default="alignment-results",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
)
@click.option("--wordnet", default="/usr/share/wordnet", show_default=True, type=Path, help="For glosses.")
@click.option("--queries", type=click.IntRange(1), help="At most this many for each benchmark.")
@click.option("--seed", default=0, show_default=True, type=click.IntRange(0))
@click.option("--weights", type=_EXISTING_FILE, help="A model from `train`, for best.")
@click.option("--llm", help="The model for +llm.  [default: AXIOMLENS_LLM_MODEL]")
@click.option(
    "--export-prompts", type=_FILE, help="Ask no LLM, and write the prompts that lack a reply here."
)
@click.option("--import-replies", type=_EXISTING_FILE, help="Ask no LLM, and use this filled-in export.")
def run(
    names: tuple[str, ...],
    systems: tuple[str, ...],
    data: Path,
    output: Path,
    wordnet: Path,
    queries: int | None,
    seed: int,
    weights: Path | None,
    llm: str | None,
    export_prompts: Path | None,
    import_replies: Path | None,
) -> None:
    """Score systems, and write results.json and results.md.

    A BENCHMARK is paper, passages, definitions:FILE, glosses:FILE or claims:FILE. With none, the standard ten
    are run. The same command goes on from what is already in the output folder.
    """
    from urllib.parse import quote

    import msgspec

    from axiomlens.runtime.bar import progress_bar
    from axiomlens.search.llm import Endpoint
    from axiomlens_evals.alignment.report import markdown, summarise
    from axiomlens_evals.alignment.scoring import Run
    from axiomlens_evals.alignment.suite import STANDARD, benchmarks
    from axiomlens_evals.alignment.systems import base_of
    from axiomlens_evals.replies import Replies

    for system in systems:
        base_of(system)
    asks = any(system.endswith("+llm") for system in systems) and not (export_prompts or import_replies)
    endpoint = Endpoint.configured(llm) if asks else None
    llm = endpoint.model if endpoint else llm or "imported replies"
    output.mkdir(parents=True, exist_ok=True)
    replies = Replies(output / "replies" / f"{quote(llm, safe='')}.jsonl", endpoint)
    if import_replies:
        replies.load(import_replies)
    scorer = Run(data, output, replies, llm, seed, weights)
    with progress_bar():
        results = [
            scorer.score(benchmark, system)
            for name in names or STANDARD
            for benchmark in benchmarks(name, data, wordnet, queries, seed)
            for system in systems
        ]
    summaries = summarise(results, seed)
    (output / "results.json").write_bytes(msgspec.json.format(msgspec.json.encode(summaries)))
    (output / "results.md").write_text(markdown(summaries), encoding="utf-8")
    click.echo(markdown(summaries))
    if export_prompts:
        click.echo(f"Wrote {replies.export(export_prompts)} prompts to {export_prompts}.")


@command.command()
@click.argument("output", type=_FILE)
@_data
@click.option("--unseen", multiple=True, help="An ontology to leave out, such as doid. May be repeated.")
@click.option(
    "--without", multiple=True, help="Leave out the features whose names start so. May be repeated."
)
def train(output: Path, data: Path, unseen: tuple[str, ...], without: tuple[str, ...]) -> None:
    """Train the ranker's networks, and write them to OUTPUT.

    The shipped ones are tools/axiomlens/search/concepts/weights.npz.
    """
    from axiomlens.runtime.bar import progress_bar
    from axiomlens_evals.alignment.training import folds

    with progress_bar():
        folds.train(data, output, unseen, without)
    click.echo(f"Wrote {output}.")


@command.command()
@click.argument("output", type=_FILE)
@_data
def tune(output: Path, data: Path) -> None:
    """Fine-tune the ranker's encoder, and write the update to OUTPUT. Run `train` after it.

    The shipped one is tools/axiomlens/language/encoders/update.npz.
    """
    from axiomlens.runtime.bar import progress_bar
    from axiomlens_evals.alignment.training import folds

    with progress_bar():
        folds.tune(data, output)
    click.echo(f"Wrote {output}.")


@command.command()
@click.argument("ontologies", metavar="[ONTOLOGY]...", nargs=-1)
@_data
@click.option("--queries", default=100, show_default=True, type=click.IntRange(1), help="Of each kind.")
def calibration(ontologies: tuple[str, ...], data: Path, queries: int) -> None:
    """Measure how often best says that nothing matches, and how far its chances can be trusted."""
    from axiomlens.runtime.bar import progress_bar
    from axiomlens_evals.alignment.calibration import COLUMNS, measure
    from axiomlens_evals.alignment.report import table

    with progress_bar():
        rows = [
            [name, *(f"{share:.0%}" for share in measure(name, data, queries))]
            for name in ontologies or ("geofault", "envo", "doid", "uberon", "cl", "go")
        ]
    click.echo("\n".join(table(["ontology", *COLUMNS], rows)))
