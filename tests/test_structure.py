"""What keeps the library easy to find one's way in."""

import ast
import re
from pathlib import Path
from typing import get_args

import networkx as nx
from pydantic import BaseModel

import axiomlens
from axiomlens.operations.catalog import OPERATIONS

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(file.relative_to(ROOT / folder).with_suffix("").parts).removesuffix(".__init__"): file
    for folder in ("tools", "server", "prompts", "evals")
    for file in (ROOT / folder).rglob("*.py")
}


def imports_of(file):
    """Wherever they stand: in a function or under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{each.name}" for each in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def test_no_modules_import_each_other_in_a_circle():
    edges = [
        (name, other) for name, file in MODULES.items() for other in imports_of(file) if other in MODULES
    ]
    assert len(edges) > len(MODULES)
    assert [group for group in nx.strongly_connected_components(nx.DiGraph(edges)) if len(group) > 1] == []


def test_each_path_in_the_map_of_the_code_exists():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`(\w+/[\w/]*(?:\.py)?)`", page)
    assert len(paths) > 40
    assert [p for p in paths if not ((ROOT / p).exists() or (ROOT / "tools/axiomlens" / p).exists())] == []


def models_in(result):
    pending, found = [result], set()
    while pending:
        pending += get_args(each := pending.pop())
        if isinstance(each, type) and issubclass(each, BaseModel) and each not in found:
            found.add(each)
            pending += (field.annotation for field in each.model_fields.values())
    return found


def test_the_package_exports_each_tool_and_every_type_in_its_result():
    exported = {name: getattr(axiomlens, name) for name in axiomlens.__all__}
    for name, operation in OPERATIONS.items():
        assert exported[name].operation is operation
        assert [
            model for model in models_in(operation.result) if exported.get(model.__name__) is not model
        ] == []
