"""Recognising the release files that an Ontology Development Kit build generates."""

from pathlib import Path

from axiomlens.runtime import access


def edit_source(path: Path) -> Path | None:
    """The `-edit` file that `path` is generated from, or None if it is not an ODK release.

    The ODK writes `ID.owl`, `ID-base.obo` and their like beside `src/ontology/ID-edit.owl` and at the
    repository's root.
    """
    stem = path.name.lower().partition(".")[0]
    for folder in (path.parent, path.parent / "src" / "ontology"):
        for source in sorted(folder.glob("*-edit.*")):
            name = source.name.lower().partition("-edit.")[0]
            variant = stem.removeprefix(name)
            generated = stem.startswith(name) and variant in _VARIANTS
            if (
                generated
                and source.suffix.lower() in (".owl", ".obo", ".ofn")
                and access.current().permits(source)
            ):
                return source
    return None


_VARIANTS = (
    "", "-base", "-baselite", "-full", "-simple", "-basic", "-plus", "-merged",
    "-non-classified", "-simple-non-classified", "-international",
)  # fmt: skip
