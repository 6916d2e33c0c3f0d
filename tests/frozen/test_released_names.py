"""The names that release 1 had in `game` and `cli` stay importable where they were."""

from importlib import import_module
from pathlib import Path

import pytest

LINES = Path(__file__).with_name("release-1-names.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split()[0])
def test_a_module_keeps_its_names(line):
    module, *names = line.split()
    assert [name for name in names if not hasattr(import_module(module), name)] == []
