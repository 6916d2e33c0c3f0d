"""What Practice takes from this machine, and the throwaway table at which it deals."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dealer_assist.data_folder import own_journals
from dealer_assist.game.rules import Rules
from dealer_assist.journal.events.house import RulesSaved, Settings, TerminalSaved
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal
from dealer_assist.rule_files import house_rules
from dealer_assist.services import opening
from dealer_assist.services.approval import Approval
from dealer_assist.services.configure import checked_rule_text
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table

_UNSEEN = "practice"
"""Whatever the throwaway journal must have a name for."""


class PracticeSetting(NamedTuple):
    folder: Path
    """The data folder, which keeps the scores."""
    rules: Rules
    settings: Settings
    terminal: TerminalSaved = TerminalSaved()
    has_house: bool = False
    """The machine is set up for real play, so its rules are the ones to learn."""


def read_setting(folder: Path) -> PracticeSetting:
    """It only reads, so a table or desk may be open beside it."""
    for path in own_journals(folder):
        with Journal.read(path) as journal:
            house, saved = House.load(journal), journal.last(TerminalSaved) or TerminalSaved()
            is_live = not journal.identity.training
        # Nothing that could lead to a share or a backup is copied.
        terminal = TerminalSaved(extra_font=saved.extra_font, sounds=saved.sounds)
        return PracticeSetting(folder, house.rules, house.settings, terminal, is_live)
    settings = Settings("Dealer Assist", opening.machine_time_zone())
    return PracticeSetting(folder, house_rules(), settings)


@contextmanager
def practice_table(setting: PracticeSetting) -> Iterator[Table]:
    """The real screen needs a journal. This one is outside the data folder, and is then deleted."""
    with TemporaryDirectory(prefix="dealer-assist-practice-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        opening.set_up_training(
            scratch, table=_UNSEEN, settings=setting.settings, rules=setting.rules
        )
        with opening.open_table_station(scratch) as station:
            station.record(setting.terminal)
            yield Table(station)


def use_rules(table: Table, rules: Rules) -> None:
    station = table.station
    revision = station.house.next_revision(station.clock())
    station.record(RulesSaved(checked_rule_text(rules), revision, ""))


def clear_table(table: Table, *, keep_stakes: bool = False) -> None:
    """Be ready to deal, whatever the last round was left as. A new shift has no stakes."""
    if table.in_round:
        table.note_gap(0, Approval(Credentials("supervisor"), _UNSEEN))
    if not keep_stakes:
        table.shifts.close()
        table.shifts.open()
    if table.readiness():
        table.shifts.change_deck(_UNSEEN)
