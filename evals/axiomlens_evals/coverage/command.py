"""`axiomlens eval coverage`."""

from collections.abc import Iterable
from pathlib import Path

import click

from axiomlens.runtime.bar import progress_bar

_PATH = click.Path(exists=True, path_type=Path)
_EARTH = {"SWEET": "sweet/sweet.owl.gz", "ENVO": "envo/envo-2021-05-14.obo.gz"}
_LIFE = {"Uberon": "uberon/uberon.obo.gz", "GO": "large/go.obo.gz"}


@click.command("coverage")
@click.option("--data", default="../shared/data", show_default=True, type=click.Path(path_type=Path))
@click.option("--omit", type=_PATH, help="The OMIT ontology, for the paper's third row.")
@click.option("--corpus", type=_PATH, help="Compare with the baseline on your own corpus instead.")
@click.option("--ontology", "own", type=_PATH, multiple=True, help="An ontology for --corpus. Repeatable.")
@click.option("--experts", type=_PATH, help="An expert's list of terms, for --corpus.")
@click.option("--min-documents", type=click.IntRange(1), help="Documents that an extracted term must be in.")
@click.option("--wordnet", default="/usr/share/wordnet", show_default=True, type=click.Path(path_type=Path))
@click.option(
    "--words", default=15_000, show_default=True, type=click.IntRange(1), help="For each LSA cluster."
)
def command(
    data: Path,
    omit: Path | None,
    corpus: Path | None,
    own: tuple[Path, ...],
    experts: Path | None,
    min_documents: int | None,
    wordnet: Path,
    words: int,
) -> None:
    """Replay the published coverage table, the LSA and WordNet baseline, and the check of an expert's terms."""
    from axiomlens_evals.coverage import tables

    def compare(name: str, texts: Path, ontologies: dict[str, Path], listed: Path | None) -> None:
        domains = tables.both_domains(texts, wordnet, words, min_documents)
        _print(f"{name}: against LSA and WordNet", tables.against_baseline(ontologies, domains))
        if listed:
            _print(f"{name}: against a list of terms", tables.against_experts(ontologies, domains, listed))

    if (own or experts) and not corpus:
        raise click.UsageError("--ontology and --experts go with --corpus.")
    with progress_bar():
        if corpus:
            compare(corpus.name, corpus, {path.name: path for path in own}, experts)
            return
        earth, life = ({name: data / file for name, file in files.items()} for files in (_EARTH, _LIFE))
        replayed = tables.replay(
            earth | ({"OMIT": omit} if omit else {}), data / "oceanography/concepts.json.gz"
        )
        _print("The authors' terms, with their figures in brackets", replayed)
        coast = data / "corpora/coastterm/human"
        compare("CoastTerm", coast / "texts", earth, coast / "terms.tsv")
        compare("CRAFT", data / "corpora/craft/texts", life, None)


def _print(title: str, rows: Iterable[str]) -> None:
    click.echo("\n".join([f"### {title}\n", *rows, ""]))
