"""`axiomlens eval naming`."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean

import click

from axiomlens.owl.ontology import Ontology
from axiomlens.quality.groups import SMALLEST, Group
from axiomlens.quality.labels import labelled
from axiomlens.quality.placement.class_index import ClassIndex
from axiomlens.quality.placement.profiles import Profile, words
from axiomlens.search.vectors import embed
from axiomlens.suggest.naming import group_names
from axiomlens_evals.families.ontologies import SCORED, opened

_HIDDEN = 300
_LARGEST = 20


@click.command("naming")
@click.argument("ontologies", nargs=-1)
@click.option("--data", default="../shared/data", show_default=True, type=click.Path(path_type=Path))
def command(ontologies: tuple[str, ...], data: Path) -> None:
    """Hide classes, and draft a name for the children of each.

    ONTOLOGIES are files, or any of ENVO, DOID, Uberon and SWEET, which are the default.
    """
    click.echo("| Ontology | Classes | Same words | Word F1 | Cosine |\n" + "|---" * 5 + "|")
    for name, ontology in opened(data, ontologies or SCORED):
        if pairs := list(drafts(ontology)):
            sets = [(set(words(true)), set(words(draft))) for true, draft in pairs]
            true, drafted = (embed(column) for column in zip(*pairs, strict=True))
            figures = (
                fmean(a == b for a, b in sets),
                fmean(2 * len(a & b) / (len(a) + len(b)) for a, b in sets),
                (true * drafted).sum(axis=1).mean(),
            )
            click.echo(f"| {name} | {len(pairs)} | {' | '.join(f'{each:.2f}' for each in figures)} |")


def drafts(ontology: Ontology) -> Iterator[tuple[str, str]]:
    """Each hidden label with its first draft. Definitions are left out, since they name the parent."""
    classes, rows, vectors = labelled(ontology)
    parents = [[rows[p] for p in ontology.hierarchy.parents(cls) if p in rows] for cls in classes]
    children = [[rows[c] for c in ontology.hierarchy.children(cls) if c in rows] for cls in classes]
    options = [
        n for n, above in enumerate(parents) if len(above) == 1 and SMALLEST <= len(children[n]) <= _LARGEST
    ]
    Random(0).shuffle(options)
    hidden: set[int] = set()
    for n in options:
        if len(hidden) < _HIDDEN and hidden.isdisjoint([*parents[n], *children[n]]):
            hidden.add(n)
    kept = [n for n in range(len(classes)) if n not in hidden]
    place = {n: at for at, n in enumerate(kept)}
    edges = {(place[n], place[parents[p][0] if p in hidden else p]) for n in kept for p in parents[n]}
    labels = [ontology.vocabulary.label(cls.iri) for cls in classes]
    names = vectors[kept]
    index = ClassIndex(
        [classes[n].iri for n in kept], [Profile(labels[n]) for n in kept], sorted(edges), names, names
    )
    for n in sorted(hidden):
        group = Group(place[parents[n][0]], [place[child] for child in children[n]], 0, 0, 0)
        yield labels[n], group_names(ontology, index, group, ())[0].label
