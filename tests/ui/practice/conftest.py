from contextlib import ExitStack
from random import Random

import pytest

from dealer_assist.practice.setting import practice_table, read_setting
from dealer_assist.ui.practice.window import PracticeWindow
from tests.ui.table import dealers
from tests.ui.table.conftest import no_sound_card, seat  # noqa: F401


@pytest.fixture
def tables():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def trainee(folder, tables, seat, monkeypatch):  # noqa: F811
    """Opens Practice on the data folder, for one kind of dealer."""

    def begin(kind=dealers.Keyboard, rules=None, seed=1):
        setting = read_setting(folder)
        setting = setting._replace(rules=rules or setting.rules)
        monkeypatch.setattr(
            dealers,
            "TableWindow",
            lambda table, stopwatch: PracticeWindow(setting, table, Random(seed), stopwatch),
        )
        return seat(tables.enter_context(practice_table(setting)), kind)

    return begin
