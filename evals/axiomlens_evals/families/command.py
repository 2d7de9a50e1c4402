"""`axiomlens eval families`."""

from pathlib import Path

import click

from axiomlens_evals.families.ontologies import SCORED, TRAINING, opened


@click.command("families")
@click.argument("ontologies", nargs=-1)
@click.option("--data", default="../shared/data", show_default=True, type=click.Path(path_type=Path))
@click.option(
    "--classes", default=300, show_default=True, type=click.IntRange(1), help="Classes to take out."
)
@click.option("--seed", default=0, show_default=True)
@click.option("--train", is_flag=True, help="Retrain the placement model and replace its weights instead.")
@click.option(
    "--calibrate", is_flag=True, help="Refit the scores of places instead, as is due after --train."
)
def command(
    ontologies: tuple[str, ...], data: Path, classes: int, seed: int, train: bool, calibrate: bool
) -> None:
    """Score `belongs` on real and fake pairs, and correlate CSS, PSS and PDA.

    ONTOLOGIES are files, or any of ENVO, DOID, Uberon and SWEET, which are the default.
    """
    import numpy as np
    from scipy.stats import spearmanr

    from axiomlens.quality.families import survey
    from axiomlens_evals.families.pairs import measure

    if train or calibrate:
        (_train if train else _calibrate)(data, seed)
        return
    click.echo(
        "| Ontology | Wrong parents | Pairs | `belongs` F1 | Eq. 7 | Cosines |\n|---|---|---|---|---|---|"
    )
    correlations = []
    for name, ontology in opened(data, ontologies or SCORED):
        for kind, pairs, belongs, eq7, cosines in measure(ontology, classes, seed):
            click.echo(f"| {name} | {kind} | {pairs} | {belongs} | {eq7:.3f} | {cosines:.3f} |")
        if len(table := np.array(list(survey(ontology).families.values()))) > 2:
            rho = np.asarray(spearmanr(table).statistic)
            cells = (*table.mean(axis=0), rho[0, 1], rho[0, 2], rho[1, 2])
            correlations.append(f"| {name} | {len(table)} | {' | '.join(f'{cell:.3f}' for cell in cells)} |")
    click.echo("\n| Ontology | Families | CSS | PSS | PDA | ρ CSS, PSS | ρ CSS, PDA | ρ PSS, PDA |")
    click.echo("\n".join(["|---" * 8 + "|", *correlations]))


def _train(data: Path, seed: int) -> None:
    import numpy as np

    from axiomlens.owl.loading import load
    from axiomlens.quality.placement.networks import WEIGHTS
    from axiomlens.quality.placement.placer import class_index
    from axiomlens_evals.families.training import train
    from axiomlens_evals.families.training_examples import PlacementExample, examples

    random = np.random.default_rng(seed)
    learned: list[PlacementExample] = []
    for file, count in TRAINING.items():
        click.echo(f"Taking classes out of {file}", err=True)
        learned += examples(class_index(load(data / file)), count, random)
    train(learned).save(WEIGHTS)
    click.echo(f"Trained on {len(learned)} classes and wrote {WEIGHTS}")


def _calibrate(data: Path, seed: int) -> None:
    from axiomlens.quality.placement.networks import WEIGHTS, networks
    from axiomlens_evals.families.calibration import calibrate

    networks()._replace(calibrator=calibrate(data, seed)).save(WEIGHTS)
    click.echo(f"Wrote {WEIGHTS}")
