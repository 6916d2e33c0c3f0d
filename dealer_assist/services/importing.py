"""Recording a hand sheet in a table's journal: all of it or none."""

from collections.abc import Sequence
from datetime import date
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
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.records import Records
from dealer_assist.rule_files import house_rules
from dealer_assist.services.configure import checked_rule_text
from dealer_assist.services.opening import machine_time_zone, open_table_station, set_up_training
from dealer_assist.services.permissions import Permission, check_permission
from dealer_assist.services.station import Station
from dealer_assist.sheets import duplicates
from dealer_assist.sheets.lookalikes import Lookalikes
from dealer_assist.sheets.moments import WATCH_ERROR_MS, Moment, moments_of
from dealer_assist.sheets.namesakes import Namesakes
from dealer_assist.sheets.options import NO_OPTIONS, Options
from dealer_assist.sheets.reading import Sheet, read_sheet
from dealer_assist.sheets.results import counted
from dealer_assist.sheets.rounds import SheetRound


class Imported(NamedTuple):
    table: str
    added: range
    """The numbers that the new rounds were given."""
    already_there: int
    warnings: list[str]

    @property
    def summary(self) -> str:
        added, known = self.added, self.already_there
        if added:
            numbers = f"rounds {added[0]} to {added[-1]}" if len(added) > 1 else f"round {added[0]}"
            text = f"Recorded {counted(len(added), 'round')} as {numbers} of {self.table}."
        else:
            text = "Nothing was added."
        was = "was" if known == 1 else "were"
        return f"{text} {counted(known, 'round')} {was} already recorded." if known else text


def open_for_import(folder: Path, clock: Clock = system_clock) -> Station:
    if not (folder / TABLE_JOURNAL).is_file():
        raise Refusal(
            "no_table",
            "This machine has no table of its own. Import the sheet on the table's machine, "
            "and the desk will collect its rounds.",
        )
    try:
        return open_table_station(folder, clock)
    except InUse as error:
        raise Refusal(
            error.code,
            "The table's window is open, or another import is running. "
            "Close it between rounds, then import the sheet again.",
        ) from error


def import_sheet(
    station: Station,
    path: Path,
    rules: Rules | None = None,
    progress: Progress = no_progress,
    options: Options = NO_OPTIONS,
) -> Imported:
    """As the person signed in to a table's station. Without `rules`, those in force apply."""
    return _import(station, station.require(Permission.IMPORT), path, rules, progress, options)


def import_from_desk(
    desk: Station,
    path: Path,
    rules: Rules | None = None,
    progress: Progress = no_progress,
    options: Options = NO_OPTIONS,
) -> Imported:
    """Into this machine's table, as the desk's user. Safe in a background job."""
    user = desk.require(Permission.IMPORT)
    with open_for_import(desk.folder, desk.clock) as station:
        if station.training != desk.training:
            raise Refusal("mixed", "Training and live records never mix.")
        person = station.find_person(user.id)
        check_permission(person, Permission.IMPORT)
        return _import(station, person, path, rules, progress, options)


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
    sheet = read_sheet(path, rules or house_rules(), options, _part(progress, 0, 30))
    moments = _checked(sheet, calendar, clock(), options, training=True)
    set_up_training(folder, clock, rules=sheet.rules)
    with open_for_import(folder, clock) as station:
        person = station.sign_in_to_training(Permission.IMPORT)
        return _record(station, person, sheet, moments, progress)


def _import(
    station: Station,
    person: Person,
    path: Path,
    rules: Rules | None,
    progress: Progress,
    options: Options,
) -> Imported:
    house = station.house
    ours = house.rules.currency
    if rules and rules.currency != ours:
        raise Refusal(
            "other_currency",
            f"Those rules are in {rules.currency.code} with {rules.currency.decimals} decimals, "
            f"and this table's records are in {ours.code} with {ours.decimals}. "
            "Give the rule file the same currency and decimals.",
        )
    sheet = read_sheet(path, rules or house.rules, options, _part(progress, 0, 30))
    moments = _checked(sheet, house.calendar, station.clock(), options, training=station.training)
    return _record(station, person, sheet, moments, progress)


def _part(progress: Progress, start: int, end: int) -> Progress:
    """Report one stage as the percentages from `start` to `end` of the whole."""
    return lambda done, total: progress(start + (end - start) * done // max(total, done, 1), 100)


def _checked(
    sheet: Sheet, calendar: Calendar, now_ms: int, options: Options, *, training: bool
) -> list[Moment]:
    """What settling could let pass, and the record cannot."""
    if sheet.training and not training:
        raise Refusal(
            "training_sheet", "This sheet was exported from training, and these records are live."
        )
    if sheet.other_currency:
        if not training or any(sheet_round.exported_from for sheet_round in sheet.rounds):
            raise Refusal("other_currency", f"{sheet.other_currency} Totals cannot mix currencies.")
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
            object_to(sheet_round.place, f"Its time is in the future: the gaming day is {today}.")
    sheet.findings.refuse_if_faulty()
    return moments


def _record(
    station: Station, person: Person, sheet: Sheet, moments: Sequence[Moment], progress: Progress
) -> Imported:
    journal, today = station.journal, station.today()
    with Records(station.folder) as records:
        for path in records.unreadable:
            sheet.findings.note(f"{path.name} cannot be read, so its rounds were not compared.")
        is_new = _which_are_new(records, journal.name, today, sheet, moments, progress)
    same_rules = sheet.rules == station.house.rules
    rule_text = station.house.rule_text if same_rules else checked_rule_text(sheet.rules)
    rule_set, report = fingerprint(rule_text), _part(progress, 40, 100)
    with journal.transaction():
        first = journal.last_round() + 1
        added = range(first, first + sum(is_new))
        if added and journal.find_rule_text(rule_set) is None:
            journal.append(person.id, [RulesSaved(rule_text, 0, person.id)])
        rounds = zip(sheet.rounds, moments, is_new, strict=True)
        new = ((sheet_round, moment) for sheet_round, moment, wanted in rounds if wanted)
        for number, (sheet_round, moment) in zip(added, new, strict=True):
            report(number - first, len(added))
            if moment.day is None:
                sheet.findings.note(f"Rounds with no time are put on today's gaming day, {today}.")
            events = _events(sheet.rules, rule_set, sheet_round, moment, today)
            journal.append_to_round(person.id, RoundLog(number, (), Round(sheet.rules)), events)
    return Imported(journal.name, added, len(is_new) - len(added), sheet.findings.warnings)


def _which_are_new(
    records: Records,
    here: str,
    today: date,
    sheet: Sheet,
    moments: Sequence[Moment],
    progress: Progress,
) -> list[bool]:
    report, on_page = _part(progress, 30, 38), dict[tuple[str, Moment], int]()
    tables, calendar = records.tables, records.house.calendar
    ours = [table for table in tables if table.name == here]
    lookalikes = Lookalikes(ours, today, training=records.training)
    namesakes = Namesakes(ours, today, training=records.training)
    doubtful, is_new = [], []
    for index, (sheet_round, moment) in enumerate(zip(sheet.rounds, moments, strict=True)):
        report(index, len(moments))
        found = duplicates.find_recorded(tables, here, calendar, sheet_round, moment)
        found = found or lookalikes.find(sheet_round, moment)
        # A workbook may hold a copy of its own worksheet.
        page = sheet_round.place.page
        is_copy = on_page.setdefault((duplicates.digest_of(sheet_round), moment), page) != page
        if found:
            namesakes.claim(index, sheet_round, moment, found)
            _warn_if_told_differently(sheet, found, sheet_round, moment)
        is_new.append(not found and not is_copy)
        if not is_new[-1] and moment.began_ms is None and not duplicates.has_cards(sheet_round):
            doubtful.append(sheet_round.place)
    if any(is_new) and any(table.last_round() for table in ours):
        _leave_out_mended(namesakes, sheet, moments, is_new, _part(progress, 38, 40))
    for place in doubtful if any(is_new) else ():
        sheet.findings.warn(
            place,
            "Left out: a round with this label, these stakes and no cards is already recorded. "
            "If this is another, give it a time and import the sheet again.",
        )
    return is_new


def _leave_out_mended(
    namesakes: Namesakes,
    sheet: Sheet,
    moments: Sequence[Moment],
    is_new: list[bool],
    report: Progress,
) -> None:
    """A second look, once it is known which recorded rounds the sheet's others account for."""
    cardless = []
    for index, (sheet_round, moment) in enumerate(zip(sheet.rounds, moments, strict=True)):
        report(index, len(moments))
        if not is_new[index]:
            continue
        if found := namesakes.find(index, sheet_round, moment):
            is_new[index] = False
            _warn_if_told_differently(sheet, found, sheet_round, moment)
        elif not duplicates.has_cards(sheet_round):
            cardless.append((sheet_round, moment))
    for sheet_round, moment in cardless:
        if twin := namesakes.possible_twin(sheet_round, moment):
            sheet.findings.warn(
                sheet_round.place,
                f"Recorded as new, though it is much like round {twin.row.round} of "
                f"{twin.table.name}. If they are the same round, void one at the table.",
            )


def _warn_if_told_differently(
    sheet: Sheet, found: duplicates.Recorded, sheet_round: SheetRound, moment: Moment
) -> None:
    if difference := duplicates.difference(found, sheet_round, moment):
        sheet.findings.warn(
            sheet_round.place,
            f"This is round {found.row.round} of {found.table.name}, which is recorded with "
            f"{difference}. An import changes nothing: correct the round at the table.",
        )


def _events(
    rules: Rules, rule_set: str, sheet_round: SheetRound, moment: Moment, today: date
) -> list[Event]:
    late = LateEntry(sheet_round.label, duplicates.digest_of(sheet_round), moment.began_ms)
    boxes = sorted(item.box for item in sheet_round.boxes)
    paid = {box.number: net for _, box, net in sheet_round.boxes if net is not None}
    up_card_alone = sheet_round.dealer_cards if len(sheet_round.dealer_cards) == 1 else ()
    return [
        RoundStarted(rule_set, str(moment.day or today), late=late),
        *map(UpCardShown, up_card_alone),
        *entered_later(rules, boxes, sheet_round.dealer, paid),
    ]
