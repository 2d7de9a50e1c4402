"""Recognising the files that an Ontology Development Kit build, or one laid out like it, generates."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from axiomlens.owl.files import read_bytes
from axiomlens.runtime.disk import entries, is_readable, per_version

_EDIT_FILE = re.compile(r"(?i)(.+)-edit\.(?:owl|obo|ofn)")
_RELEASES = (
    "", "-base", "-baselite", "-full", "-simple", "-basic", "-plus", "-merged",
    "-non-classified", "-simple-non-classified", "-international",
)  # fmt: skip
_MOST_BYTES = 256 << 10  # A larger project file is not parsed: YAML takes seconds for each megabyte.
_TABLES = (".tsv", ".csv")


def file_stem(name: str) -> str:
    """A file's name in lower case, without any of its extensions."""
    return name.lower().partition(".")[0]


def is_edit_file(path: Path) -> bool:
    return _EDIT_FILE.fullmatch(path.name) is not None


@per_version
def _edit_files(folder: Path) -> dict[str, Path]:
    """The `-edit` files in a folder, by ontology id."""
    matches = (_EDIT_FILE.fullmatch(entry.name) for entry in entries(folder))
    return {found[1].lower(): folder / found[0] for found in matches if found}


def edit_files(folder: Path) -> dict[str, Path]:
    """The `-edit` files, by ontology id, of the build whose own folder or whose repository this is."""
    found = _edit_files(folder) or _edit_files(folder / "src" / "ontology")
    return {name: path for name, path in found.items() if is_readable(path)}


def edit_source(path: Path) -> Path | None:
    """The `-edit` file that `path` is a release of, such as `ID.owl` or `ID-base.obo`."""
    stem = file_stem(path.name)
    sources = edit_files(path.parent).items()
    return next((file for name, file in sources if stem in (name + end for end in _RELEASES)), None)


def generated_from(path: Path) -> str | None:
    """What the build makes this file from, if it makes it."""
    if source := edit_source(path):
        return str(source)
    kind, build = path.parent.name, path.parent.parent
    if kind == "patterns" and path.name in ("definitions.owl", "pattern.owl"):
        return f"the patterns and tables in {path.parent}" if edit_files(build / "ontology") else None
    if kind not in ("imports", "subsets", "tmp", "reports", "modules", "components"):
        return None
    source = next(iter(edit_files(build).values()), None)
    if source is None:
        return None
    if kind == "imports":
        terms = path.with_name(f"{file_stem(path.name).removesuffix('_import')}_terms.txt")
        is_extract = file_stem(path.name).endswith("_import")
        return f"the ontology that it is extracted from, by the list in {terms}" if is_extract else None
    return _component_source(path, source) if kind in ("modules", "components") else str(source)


def _component_source(path: Path, edit_file: Path) -> str | None:
    """What a component is made from: a table, a download or a rule of the build. None if people edit it."""
    build, stem = edit_file.parent, file_stem(path.name)
    folders = (path.parent, build / "templates", build.parent / "templates")
    tables = (folder / f"{stem}{extension}" for folder in folders for extension in _TABLES)
    if table := next(filter(is_readable, tables), None):
        return f"the template {table}"
    name = edit_file.name[: edit_file.name.lower().index("-edit.")]
    project_file, makefile = build / f"{name}-odk.yaml", build / f"{name}.Makefile"
    if is_readable(project_file) and (source := _listed_source(project_file, path.name)):
        return source
    if is_readable(makefile) and path.name in _targets(makefile):
        return f"its rule in {makefile}"
    if path.parent.name == "modules" or "generated" in stem:
        return f"a template or a rule of the build in {build}"
    return None


def _listed_source(project_file: Path, name: str) -> str | None:
    """What the ODK's project file makes a component from.

    If that file can't be used, any component that it names may be generated, and an edit to it would be lost.
    """
    if (made := _made_components(project_file)) is not None:
        return made.get(name)
    is_named = name.encode() in read_bytes(project_file, _MOST_BYTES)
    return f"a source in {project_file}, which is too large or not valid YAML" if is_named else None


@per_version
def _made_components(project_file: Path) -> dict[str, str] | None:
    """The source of each generated component, by file name. None if the project file can't be used."""
    import yaml

    with suppress(yaml.YAMLError, RecursionError, TypeError, AttributeError, ValueError):
        if len(data := read_bytes(project_file, _MOST_BYTES + 1)) <= _MOST_BYTES:
            products = (yaml.safe_load(data).get("components") or {}).get("products") or ()
            return {each.get("filename"): made for each in products if (made := _source(each, project_file))}
    return None


def _source(product: dict[str, Any], project_file: Path) -> str | None:
    if isinstance(source := product.get("source"), str):
        return source
    if product.get("use_template") or product.get("use_mappings"):
        listed = product.get("templates") or product.get("mappings") or []
        names = ", ".join(name for name in listed if isinstance(name, str))
        return f"the tables that {project_file} names" + (f": {names}" if names else "")
    return None


@per_version
def _targets(makefile: Path) -> set[str]:
    """The names of the files for which a Makefile has a rule with a recipe."""
    return set(re.findall(r"(?m)^[^\s#:=]*/([^\s/:=]+)[ \t]*:.*\n\t", makefile.read_text("utf-8", "replace")))
