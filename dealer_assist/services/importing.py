"""Recording a hand sheet in a table's journal: all of it or none. A plan comes first."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from dealer_assist.data_folder import TABLE_JOURNAL
from dealer_assist.game.events import LateEntry, RoundStarted, UpCardShown
from dealer_assist.game.irregular import entered_later
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.rule_text import fingerprint
from dealer_assist.game.rules import Rules
from dealer_assist.journal.calendar import Calendar, Clock, system_clock
from dealer_assist.journal.codec import Event
from dealer_assist.journal.events.house import Person, RulesSaved, Settings
from dealer_assist.journal.faults import InUse
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.progress import Progress, no_progress, stage
from dealer_assist.queries.records import Records
from dealer_assist.rule_files import house_rules
from dealer_assist.services.configure import checked_rule_text
from dealer_assist.services.opening import machine_time_zone, open_table_station, set_up_training
from dealer_assist.services.permissions import Permission, check_permission
from dealer_assist.services.station import Station
from dealer_assist.sheets.already_recorded.comparing import PaperRound
from dealer_assist.sheets.already_recorded.new_rounds import which_are_new
from dealer_assist.sheets.moments import WATCH_ERROR_MS, Moment, moments_of
from dealer_assist.sheets.options import NO_OPTIONS, Options
from dealer_assist.sheets.reading import Sheet, read_sheet
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text

_MUST_STILL_HOLD = ("table", "moments", "days", "is_new")


class ImportPlan(NamedTuple):
    """All that an import would write. It holds the sheet as it was read, and not its file."""

    table: str
    sheet: Sheet
    options: Options
    moments: list[Moment]
    is_new: list[bool]
    today: date
    warnings: list[str]

    @property
    def days(self) -> list[date]:
        """Each round's gaming day."""
        return [moment.day or self.today for moment in self.moments]


class Imported(NamedTuple):
    table: str
    added: range
    """The numbers that the new rounds were given."""
    already_there: int
    warnings: list[str]

    @property
    def summary(self) -> str:
        text, added, known = _("Nothing was added."), self.added, self.already_there
        if len(added) == 1:
            text = _("Recorded 1 round as round {first} of {table}.")
        elif added:
            text = ngettext(
                "Recorded {count} round as rounds {first} to {last} of {table}.",
                "Recorded {count} rounds as rounds {first} to {last} of {table}.",
                len(added),
            )
        count = count_text(len(added))
        text = text.format(count=count, first=added.start, last=added.stop - 1, table=self.table)
        there = ngettext(
            "{count} round was already recorded.", "{count} rounds were already recorded.", known
        )
        return f"{text} {there.format(count=count_text(known))}" if known else text


def open_for_import(folder: Path, clock: Clock = system_clock) -> Station:
    if not (folder / TABLE_JOURNAL).is_file():
        raise Refusal(
            "no_table",
            _(
                "This machine has no table of its own. Import the sheet on the table's machine, "
                "and the desk will collect its rounds."
            ),
        )
    try:
        return open_table_station(folder, clock)
    except InUse as error:
        raise Refusal(
            error.code,
            _(
                "The table's window is open, or another import is running. "
                "Close it between rounds, then import the sheet again."
            ),
        ) from error


def import_sheet(
    station: Station,
    path: Path,
    rules: Rules | None = None,
    progress: Progress = no_progress,
    options: Options = NO_OPTIONS,
) -> Imported:
    """As the person signed in to a table's station. Without `rules`, those in force apply."""
    person = station.require(Permission.IMPORT)
    plan = _read_and_plan(station, path, rules, options, stage(progress, 0, 0.4))
    return _record(station, person, plan, stage(progress, 0.4, 1))


def check_desk_can_import(desk: Station) -> None:
    """Refuses whatever no choice of sheet would mend."""
    with _table_beside(desk):
        pass


def plan_from_desk(
    desk: Station,
    path: Path,
    rules: Rules | None = None,
    options: Options = NO_OPTIONS,
    progress: Progress = no_progress,
) -> ImportPlan:
    """For this machine's table. It records no round, and is safe in a background job."""
    with _table_beside(desk) as (station, _person):
        return _read_and_plan(station, path, rules, options, progress)


def record_from_desk(
    desk: Station, shown: ImportPlan, progress: Progress = no_progress
) -> Imported:
    """Exactly what was `shown`, or nothing. The table was free to play since, so it is compared."""
    with _table_beside(desk) as (station, person):
        _check_currency(station, shown.sheet.rules)
        now = _plan(station, shown.sheet, shown.options, stage(progress, 0, 0.2))
        if any(getattr(now, part) != getattr(shown, part) for part in _MUST_STILL_HOLD):
            cause = _(
                "The records or the gaming day changed after the sheet was shown, so nothing was "
                "recorded. Import the sheet again."
            )
            raise Refusal("plan_out_of_date", cause)
        return _record(station, person, shown, stage(progress, 0.2, 1))


def import_as_training(
    folder: Path,
    path: Path,
    rules: Rules | None = None,
    progress: Progress = no_progress,
    options: Options = NO_OPTIONS,
    clock: Clock = system_clock,
) -> Imported:
    """Into a new training journal, which is made only once the sheet is known to be good."""
    calendar = Calendar(Settings("", machine_time_zone()))
    sheet = read_sheet(path, rules or house_rules(), options, stage(progress, 0, 0.3))
    moments = _checked(sheet, calendar, clock(), options, training=True)
    set_up_training(folder, clock, rules=sheet.rules)
    with open_for_import(folder, clock) as station:
        person = station.sign_in_to_training(Permission.IMPORT)
        plan = _compared(station, sheet, options, moments, stage(progress, 0.3, 0.4))
        return _record(station, person, plan, stage(progress, 0.4, 1))


@contextmanager
def _table_beside(desk: Station) -> Iterator[tuple[Station, Person]]:
    """This machine's table, and the desk's user as that table knows them."""
    user = desk.require(Permission.IMPORT)
    with open_for_import(desk.folder, desk.clock) as station:
        if station.training != desk.training:
            raise Refusal("mixed", _("Training and live records never mix."))
        person = station.find_person(user.id)
        check_permission(person, Permission.IMPORT)
        yield station, person


def _read_and_plan(
    station: Station, path: Path, rules: Rules | None, options: Options, progress: Progress
) -> ImportPlan:
    rules = rules or station.house.rules
    _check_currency(station, rules)
    sheet = read_sheet(path, rules, options, stage(progress, 0, 0.75))
    return _plan(station, sheet, options, stage(progress, 0.75, 1))


def _check_currency(station: Station, rules: Rules) -> None:
    theirs, ours = rules.currency, station.house.rules.currency
    if theirs != ours:
        cause = ngettext(
            "Those rules are in {theirs} with {count} decimal, and this table's records are in "
            "{ours} with {decimals}. Give the rule file the same currency and decimals.",
            "Those rules are in {theirs} with {count} decimals, and this table's records are in "
            "{ours} with {decimals}. Give the rule file the same currency and decimals.",
            theirs.decimals,
        ).format(theirs=theirs.code, count=theirs.decimals, ours=ours.code, decimals=ours.decimals)
        raise Refusal("other_currency", cause)


def _plan(station: Station, sheet: Sheet, options: Options, progress: Progress) -> ImportPlan:
    calendar, training = station.house.calendar, station.training
    moments = _checked(sheet, calendar, station.clock(), options, training=training)
    return _compared(station, sheet, options, moments, progress)


def _compared(
    station: Station, sheet: Sheet, options: Options, moments: list[Moment], progress: Progress
) -> ImportPlan:
    table, today = station.journal.name, station.today()
    with Records(station.folder) as records:
        is_new = which_are_new(records, table, today, sheet, moments, progress)
    if any(new and moment.day is None for moment, new in zip(moments, is_new, strict=True)):
        note = _("Rounds with no time are put on today's gaming day, {day}.")
        sheet.findings.note(note.format(day=today))
    return ImportPlan(table, sheet, options, moments, is_new, today, sheet.findings.warnings)


def _checked(
    sheet: Sheet, calendar: Calendar, now_ms: int, options: Options, *, training: bool
) -> list[Moment]:
    """What settling could let pass, and the record cannot."""
    if sheet.training and not training:
        raise Refusal(
            "training_sheet",
            _("This sheet was exported from training, and these records are live."),
        )
    if sheet.other_currency:
        if not training or any(sheet_round.exported_from for sheet_round in sheet.rounds):
            why = _("Totals cannot mix currencies.")
            raise Refusal("other_currency", f"{sheet.other_currency} {why}")
        sheet.findings.note(sheet.other_currency)
    for doubt in sheet.doubts:
        raise doubt
    today, latest_ms = calendar.gaming_day(now_ms), now_ms + WATCH_ERROR_MS
    moments = moments_of(sheet, calendar, today, options)
    future = [
        began_ms > latest_ms if began_ms else day is not None and day > today
        for day, began_ms in moments
    ]
    object_to = sheet.findings.warn if training else sheet.findings.fault
    for sheet_round, is_future in zip(sheet.rounds, future, strict=True) if any(future) else ():
        if is_future:
            cause = _("Its time is in the future: the gaming day is {day}.")
            object_to(sheet_round.place, cause.format(day=today))
    sheet.findings.refuse_if_faulty()
    return moments


def _record(station: Station, person: Person, plan: ImportPlan, progress: Progress) -> Imported:
    journal, sheet, is_new = station.journal, plan.sheet, plan.is_new
    same_rules = sheet.rules == station.house.rules
    rule_text = station.house.rule_text if same_rules else checked_rule_text(sheet.rules)
    rule_set = fingerprint(rule_text)
    with journal.transaction():
        first = journal.last_round() + 1
        added = range(first, first + sum(is_new))
        if added and journal.find_rule_text(rule_set) is None:
            journal.append(person.id, [RulesSaved(rule_text, 0, person.id)])
        new = compress(map(PaperRound, sheet.rounds, plan.moments), is_new)
        for number, paper in zip(added, new, strict=True):
            progress(number - first, len(added))
            events = _events(sheet.rules, rule_set, paper, plan.today)
            journal.append_to_round(person.id, RoundLog(number, (), Round(sheet.rules)), events)
    return Imported(journal.name, added, len(is_new) - len(added), plan.warnings)


def _events(rules: Rules, rule_set: str, paper: PaperRound, today: date) -> list[Event]:
    sheet_round, moment = paper.round, paper.moment
    late = LateEntry(sheet_round.label, paper.digest, moment.began_ms)
    boxes = sorted(item.box for item in sheet_round.boxes)
    paid = {box.number: net for _place, box, net in sheet_round.boxes if net is not None}
    up_card_alone = sheet_round.dealer_cards if len(sheet_round.dealer_cards) == 1 else ()
    return [
        RoundStarted(rule_set, str(moment.day or today), late=late),
        *map(UpCardShown, up_card_alone),
        *entered_later(rules, boxes, sheet_round.dealer, paid),
    ]
