import ast
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT


def imports_of(path):
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {
        submodule if (ROOT / f"{submodule.replace('.', '/')}.py").exists() else node.module
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for submodule in (f"{node.module}.{alias.name}" for alias in node.names)
    }


IMPORTS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): imports_of(path)
    for package in ("api", "training", "detector")
    for path in (ROOT / package).rglob("*.py")
}


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("detector", {"api", "training", "benchmarks", "flask", "sqlalchemy", "sklearn", "click"}),
        ("training", {"api", "benchmarks", "flask", "click"}),
        ("api", {"benchmarks", "tests"}),
    ],
)
def test_packages_import_only_downwards(package, forbidden):
    used = {
        name.split(".")[0]
        for module, names in IMPORTS.items()
        if module.startswith(package)
        for name in names
    }
    assert "detector" in used and not used & forbidden


def test_there_are_no_import_cycles():
    order = list(TopologicalSorter(IMPORTS).static_order())
    assert order.index("detector.report") < order.index("detector.engine")
