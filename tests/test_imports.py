"""The package's folders are stages, and import one another in one direction only."""

import ast
from collections import defaultdict
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from itertools import pairwise

import pytest

from tests.support import ROOT

SOURCES = ROOT / "py"
HOSTS = {"cli", "browser", "site"}


def modules_imported(file):
    """Imports inside functions, and those for the type checker, count too."""
    package = ".".join(file.parent.relative_to(SOURCES).parts)
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@cache
def imports():
    """By folder or top-level module, the others that it imports, each with a file that does so."""
    graph = defaultdict(dict)
    for file in sorted((SOURCES / "secondlook").rglob("*.py")):
        own = file.relative_to(SOURCES).with_suffix("").parts[1]
        for root, part, *_ in (f"{module}.".split(".") for module in modules_imported(file)):
            if root == "secondlook" and part != own:
                graph[own].setdefault(part, file.relative_to(ROOT))
    return dict(graph)


def test_there_is_no_cycle():
    graph = imports()
    assert "codebook" in graph["calibration"]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = error.args[1]
        pytest.fail("\n".join(f"{graph[b][a]} imports {a}" for a, b in pairwise(cycle)))


def test_the_models_import_nothing_else_of_ours():
    assert "models" not in imports()


def test_no_stage_imports_a_host():
    stages = imports().keys() - HOSTS - {"__main__"}
    assert [imports()[stage][host] for stage in stages for host in HOSTS & imports()[stage].keys()] == []
