"""`axiomlens eval terms`."""

from pathlib import Path
from statistics import fmean

import click

from axiomlens.corpus.domain import domain_of
from axiomlens.runtime.bar import progress_bar
from axiomlens_evals.terms.gold import ACTER, COASTTERM, MENTIONS, comparable, gold, mentions


@click.command("terms")
@click.option("--data", default="../shared/data", show_default=True, type=click.Path(path_type=Path))
@click.option("--pipeline", help="Score this spaCy pipeline instead of the built-in extractor.")
@click.option("--ablate", is_flag=True, help="Refit the cut-offs on ACTER without each kind of evidence.")
@click.option(
    "--train",
    "teacher",
    metavar="PIPELINE",
    help="Rebuild the extractor's data files, with this spaCy tagger.",
)
def command(data: Path, pipeline: str | None, ablate: bool, teacher: str | None) -> None:
    """Score term extraction on ACTER and CoastTerm, and its recall on CRAFT and the NCBI abstracts."""
    with progress_bar():
        if teacher:
            _train(data, teacher)
        elif ablate:
            _ablate(data)
        else:
            _score(data, pipeline)
            _recall(data, pipeline)


def _score(data: Path, pipeline: str | None) -> None:
    click.echo("| Corpus | Gold terms | Forms found | Precision | Recall | F1 |\n" + "|---" * 6 + "|")
    for group, names in (("ACTER", ACTER), ("CoastTerm", COASTTERM)):
        scores = []
        for each in (gold(data, name) for name in names):
            found, *figures = each.score(domain_of(each.texts, None, 1, pipeline).terms)
            scores.append(figures)
            click.echo(f"| {each.name} | {len(each.terms)} | {found} | {_cells(figures)} |")
        click.echo(
            f"| {group}, mean | | | {_cells([fmean(column) for column in zip(*scores, strict=True)])} |"
        )


def _recall(data: Path, pipeline: str | None) -> None:
    click.echo("\n| Corpus | Concepts | Terms found | Recall | In the first 1,000 |\n" + "|---" * 5 + "|")
    for name in MENTIONS:
        concepts = [set(map(comparable, texts)) for texts in mentions(data, name).values()]
        terms = domain_of(data / "corpora" / name / "texts", None, 1, pipeline).terms
        found = ({comparable(form) for term in part for form in term.forms} for part in (terms, terms[:1000]))
        shares = [fmean(not forms.isdisjoint(texts) for texts in concepts) for forms in found]
        click.echo(f"| {name} | {len(concepts)} | {len(terms)} | {_cells(shares)} |")


def _ablate(data: Path) -> None:
    from axiomlens_evals.terms.ablation import ablate

    click.echo(f"| Evidence | Cut-offs | {' | '.join(ACTER)} | Mean | Left out, mean |\n" + "|---" * 7 + "|")
    for fit in ablate([gold(data, name) for name in ACTER]):
        cut_offs = ", ".join(f"{kind} {value}" for kind, value in fit.cut_offs.items())
        click.echo(f"| {fit.name} | {cut_offs} | {_cells([*fit.f1, fmean(fit.f1), fmean(fit.held_out)])} |")


def _train(data: Path, teacher: str) -> None:
    from axiomlens.corpus.terms.lexicon import DATA
    from axiomlens.corpus.terms.pipelines import named_pipeline
    from axiomlens_evals.terms.training import train

    train(data, named_pipeline(teacher))
    click.echo(f"Wrote {DATA}. Now run --ablate, and check scoring.CUT_OFFS against its first row.")


def _cells(figures: list[float]) -> str:
    return " | ".join(f"{figure:.3f}" for figure in figures)
