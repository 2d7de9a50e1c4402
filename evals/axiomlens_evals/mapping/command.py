"""`axiomlens eval mapping`."""

from pathlib import Path

import click

_SYSTEMS = ("axiomlens", "nearest-name", "nearest-definition", "stems", "text2term", "gilda")
_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_MENTIONS = ("mentions:craft-cl", "mentions:craft-uberon", "mentions:ncbi")


@click.command("mapping")
@click.argument("names", metavar="[SET]...", nargs=-1)
@click.option(
    "--system", "systems", multiple=True, type=click.Choice(_SYSTEMS), help="[default: all that can run]"
)
@click.option(
    "--data", default="../shared/data", show_default=True, type=click.Path(file_okay=False, path_type=Path)
)
@click.option("--wordnet", default="/usr/share/wordnet", show_default=True, type=Path, help="For glosses.")
@click.option(
    "--queries", type=click.IntRange(1), help="For each set.  [default: 1000 phrases, 300 descriptions]"
)
@click.option("--weights", type=_EXISTING_FILE, help="A model from `eval alignment train`.")
@click.option("--peers", type=_EXISTING_FILE, help="A Python that has text2term and gilda.")
def command(
    names: tuple[str, ...],
    systems: tuple[str, ...],
    data: Path,
    wordnet: Path,
    queries: int | None,
    weights: Path | None,
    peers: Path | None,
) -> None:
    """Score find_concepts and annotate_text against human labels, beside baselines.

    A SET is melo, habitats, ncbi, craft-cl, craft-uberon, metasra:ONTOLOGY, synonyms:FILE, glosses:FILE,
    definitions:FILE:FILE, or mentions: with ncbi, craft-cl or craft-uberon. With none, the standard ones are run.
    """
    from axiomlens.owl.ontology import Ontology
    from axiomlens.runtime.bar import progress_bar
    from axiomlens.search.concepts.ranker import RankerModel
    from axiomlens_evals.alignment import datasets
    from axiomlens_evals.alignment.report import table
    from axiomlens_evals.alignment.training.folds import model_for
    from axiomlens_evals.mapping import corpora, phrases, scoring
    from axiomlens_evals.mapping.baselines import PEERS

    if not peers and set(systems) & set(PEERS):
        raise click.UsageError("text2term and gilda need --peers.")
    systems = systems or tuple(system for system in _SYSTEMS if peers or system not in PEERS)
    rows: dict[tuple[str, ...], list[list[str]]] = {}
    with progress_bar():
        for name in names or (*phrases.PHRASES, *phrases.DESCRIPTIONS, *_MENTIONS):
            corpus = name.removeprefix("mentions:")
            if is_mentions := corpus != name and corpus in corpora.CORPORA:
                ontology = datasets.ontology_named(data, corpora.CORPORA[corpus][0])
                texts = corpora.marked_texts(data, corpus, "test", ontology)[:queries]
                size, origins = len(texts), list[Ontology]()
            else:
                count = queries or (300 if name.startswith(("glosses", "definitions")) else 1000)
                _, ontology, answers, origins = asked = phrases.phrase_set(name, data, wordnet, count)
                size = len(answers)
            for system in (each for each in systems if not is_mentions or each in (scoring.OURS, "stems")):
                is_ours = system == scoring.OURS
                model = (
                    RankerModel.load(*model_for(data, ontology, *origins, weights=weights))
                    if is_ours
                    else None
                )
                scores = (
                    scoring.score_mentions(system, ontology, texts, model)
                    if is_mentions
                    else scoring.score_phrases(system, asked, model, peers)
                )
                figures = ["" if figure is None else f"{figure:.3f}" for figure in scores]
                rows.setdefault(scores._fields, []).append([name, str(size), system, *figures])
    for columns, own in rows.items():
        headers = ["set", "texts", "system", *(column.replace("_", " ") for column in columns)]
        click.echo("\n".join([*table(headers, own), ""]))
