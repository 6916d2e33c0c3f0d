"""Habits of the source that import-linter cannot see. docs/architecture.md gives the reasons."""

import ast
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(package.parent).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for package in (ROOT / "dealer_assist", ROOT / "reports" / "dealer_assist_reports")
    for path in package.rglob("*.py")
}
SQL = re.compile(r"\b(SELECT\b.*\bFROM|INSERT INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA)\b", re.DOTALL)


def outside(*packages):
    homes = tuple(f"dealer_assist/{package}/" for package in packages)
    for name, tree in SOURCES.items():
        if not name.startswith(homes):
            yield from ((name, node) for node in ast.walk(tree))


def test_no_two_public_classes_share_a_name():
    classes = (node for tree in SOURCES.values() for node in tree.body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_sql_stays_in_its_packages():
    nodes = outside("journal", "queries", "integrity", "floor/server")
    texts = ((name, node.value) for name, node in nodes if isinstance(node, ast.Constant))
    assert [name for name, text in texts if SQL.search(str(text))] == []


def test_threads_and_processes_start_in_one_place():
    starters = {
        "Thread",
        "QThread",
        "Popen",
        "Process",
        "ThreadPoolExecutor",
        "ProcessPoolExecutor",
    }
    calls = ((name, node.func) for name, node in outside("background") if type(node) is ast.Call)
    assert [name for name, call in calls if ast.unparse(call).split(".")[-1] in starters] == []
