"""The rules of the source that import-linter's layers do not hold."""

import ast
import graphlib
import re
from pathlib import Path

import grimp

from tatami_maker.boards.registry import BOARDS

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "tatami_maker"
SOURCES = {
    path.relative_to(PACKAGE).as_posix(): path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")
}
GRAPH = grimp.build_graph(
    "tatami_maker", cache_dir=None
)  # With the imports inside functions, and those for types.


def test_no_modules_import_each_other_in_a_circle():
    imports = {module: GRAPH.find_modules_directly_imported_by(module) for module in GRAPH.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(SOURCES)


def test_nothing_outside_a_board_imports_it():
    for name in BOARDS:
        package = f"tatami_maker.boards.{name}"
        assert GRAPH.find_downstream_modules(package, as_package=True) == set()


def test_nothing_compares_with_a_boards_name():
    for name, text in SOURCES.items():
        for test in (
            node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Compare | ast.MatchValue)
        ):
            assert not BOARDS.keys() & {getattr(node, "value", None) for node in ast.walk(test)}, name


def test_every_flag_is_declared_as_an_option():
    assert [name for name, text in SOURCES.items() if re.search(r"click\.[oO]ption\b", text)] == [
        "cli/declared.py"
    ]


def test_a_package_exports_only_what_the_manual_shows():
    manual = set(
        re.findall(r"\w+", " ".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md")))
    )
    for name, text in SOURCES.items():
        for listed in re.findall(r"^__all__ = (\[.*?\])", text, re.DOTALL | re.MULTILINE):
            assert set(ast.literal_eval(listed)) - manual == set(), name
