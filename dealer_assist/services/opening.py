"""First use, and opening this machine's table or desk."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from tzlocal import get_localzone_name

from dealer_assist.data_folder import DESK_JOURNAL, TABLE_JOURNAL, own_journals
from dealer_assist.floor.succession import carry_on_if_restored
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.journal.calendar import Calendar, Clock, system_clock
from dealer_assist.journal.codec import Event
from dealer_assist.journal.events import house as ev
from dealer_assist.journal.events.house import JournalKind, Person, Role, Settings
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import DESK_NAME, Journal
from dealer_assist.journal.writer import create_journal
from dealer_assist.rule_files import house_rules
from dealer_assist.services.configure import checked_rule_text, checked_settings
from dealer_assist.services.staff import new_person, recovery_code
from dealer_assist.services.station import Station
from dealer_assist.services.typed_text import required
from dealer_assist.text import N_, _
from dealer_assist.text.language import languages, speaking

_TRAINING_TABLE = N_("Training table")
TRAINING_STAFF = (
    Person("trainee", N_("Trainee"), Role.DEALER),
    Person("supervisor", N_("Training supervisor"), Role.SUPERVISOR),
    Person("manager", N_("Training manager"), Role.MANAGER),
)


@dataclass(frozen=True, slots=True)
class SetUp:
    settings: Settings
    rules: Rules
    table: str | None
    """The table's name, or None for a machine that is only a desk."""
    manager: str
    pin: str = field(repr=False)
    terminal: ev.TerminalSaved = field(default_factory=ev.TerminalSaved)


def set_up(folder: Path, answers: SetUp, clock: Clock = system_clock) -> str:
    """Begin live records, and return the recovery code, which is shown only this once."""
    check_unused(folder)
    manager = new_person(answers.manager, Role.MANAGER, answers.pin)
    now_ms = clock()
    code, code_saved = recovery_code(now_ms, manager)
    events = _house_events(answers.settings, answers.rules, (manager,), manager.id, now_ms)
    events += [code_saved, answers.terminal]
    table = None if answers.table is None else required(answers.table, _("Enter the table's name."))
    begin_journal(folder, table, events, now_ms, training=False, actor=manager.id)
    return code


def set_up_training(
    folder: Path,
    clock: Clock = system_clock,
    *,
    table: str = "",
    settings: Settings | None = None,
    rules: Rules | None = None,
    staff: tuple[Person, ...] = (),
) -> None:
    """The made-up names are given in the current language, and then stay, as typed ones do."""
    check_unused(folder)
    settings = settings or Settings(_("Training casino"), machine_time_zone())
    staff = staff or tuple(replace(person, name=_(person.name)) for person in TRAINING_STAFF)
    now_ms = clock()
    events = _house_events(settings, rules or house_rules(), staff, "", now_ms)
    begin_journal(folder, table or _(_TRAINING_TABLE), events, now_ms, training=True)


def is_made_up_name(table: str) -> bool:
    """Whether `set_up_training` would give it, in any language."""
    for code in languages():
        with speaking(code):
            if table == _(_TRAINING_TABLE):
                return True
    return False


def begin_journal(
    folder: Path,
    table: str | None,
    events: list[Event],
    now_ms: int,
    *,
    training: bool,
    actor: str = "",
) -> None:
    """That of the table with this name or, if `table` is None, the desk's."""
    if table is None:
        path, kind, name = folder / DESK_JOURNAL, JournalKind.DESK, DESK_NAME
    else:
        path, kind, name = folder / TABLE_JOURNAL, JournalKind.TABLE, table
    house = House(event for event in events if isinstance(event, ev.SharedEvent))
    moment = house.calendar.moment(now_ms)
    create_journal(path, kind, name, events, training=training, moment=moment, actor=actor)


def open_table_station(folder: Path, clock: Clock = system_clock) -> Station:
    return _open(folder / TABLE_JOURNAL, clock)


def open_desk_station(folder: Path, clock: Clock = system_clock) -> Station:
    """On a table's machine, the desk's own journal is made on first use, with the table's staff."""
    path = folder / DESK_JOURNAL
    # Until a restored table carries on, its later rounds would be collected as a second history.
    # If it cannot, its own window says why.
    with suppress(Refusal):
        carry_on_if_restored(folder / TABLE_JOURNAL, clock)
    if not path.exists():
        with Journal.read(folder / TABLE_JOURNAL) as table:
            house, training = House.load(table), table.identity.training
            terminal = table.last(ev.TerminalSaved) or ev.TerminalSaved()
        begin_journal(folder, None, [*house.events, terminal], clock(), training=training)
    return _open(path, clock)


def is_training(folder: Path) -> bool | None:
    """None if the folder holds no records yet."""
    for path in own_journals(folder):
        with Journal.read(path) as journal:
            return journal.identity.training
    return None


def machine_time_zone() -> str:
    try:
        name = get_localzone_name() or "UTC"
        Calendar(Settings("", name))
    except (LookupError, ValueError, OSError, Refusal):
        return "UTC"
    return name


def _open(path: Path, clock: Clock) -> Station:
    carry_on_if_restored(path, clock)
    station = Station(path, clock)
    try:
        station.sync_house()
    except Refusal:
        station.close()
        raise
    return station


def check_unused(folder: Path) -> None:
    if own_journals(folder):
        text = _("{folder} already holds records. Choose an empty folder.")
        raise Refusal("journal_exists", text.format(folder=folder))


def _house_events(
    settings: Settings, rules: Rules, staff: tuple[Person, ...], by: str, now_ms: int
) -> list[Event]:
    return [
        ev.SettingsSaved(checked_settings(settings), now_ms, by),
        ev.RulesSaved(checked_rule_text(rules), now_ms, by),
        *(ev.PersonSaved(person, now_ms, by) for person in staff),
    ]
