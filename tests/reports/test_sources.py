"""In a journal too large to check whole, a report still checks all that it prints from."""

import shutil
from datetime import UTC, date, datetime

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity import verify as integrity
from dealer_assist.journal import walk
from dealer_assist.journal.events.cases import DifferenceResolved, HandRef, Ruling
from dealer_assist.journal.events.house import ProgramStopped
from dealer_assist.journal.events.shifts import ChipMove, ChipsMoved, ShiftClosed, ShiftOpened
from dealer_assist.journal.index import RoundRow
from dealer_assist.queries.records import Records
from dealer_assist.services import disputes, opening, pins
from dealer_assist.services.approval import Approval
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.request import ReportKind
from dealer_assist.services.station import Credentials
from dealer_assist.statements import checked as checking
from dealer_assist.statements import exceptions
from dealer_assist.statements.checked import OutsideScope, check_scope
from dealer_assist.statements.scope import ReportScope
from tests.desk_support import desk_beside
from tests.integrity.tampering import check_folder, edit, rebuild
from tests.reports.reading import report
from tests.reports.test_damage import MARK
from tests.support import FakeClock, live_table, login, play

FIRST_DAY, SECOND_DAY = date(2026, 3, 14), date(2026, 3, 15)
HAND, DISPUTE = ("round", {"number": 2}), ("dispute", {})
SHIFT, SIGN = ("shift", {"number": 2}), ("sign", {})
DAY, NEXT_DAY = ("day", {"first_day": FIRST_DAY}), ("day", {"first_day": SECOND_DAY})
EXCEPTIONS = ("exceptions", {"first_day": FIRST_DAY, "last_day": FIRST_DAY})
NEXT_EXCEPTIONS = ("exceptions", {"first_day": SECOND_DAY})
EVERY = [HAND, DISPUTE, SHIFT, SIGN, DAY, NEXT_DAY, EXCEPTIONS, NEXT_EXCEPTIONS, ("protection", {})]


@pytest.fixture(scope="module")
def two_days(tmp_path_factory):
    """Shift 2 has rounds 1 to 3, and 4 to 6 the next day, when round 1 is corrected."""
    folder, clock = tmp_path_factory.mktemp("two-days") / "data", FakeClock()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pins, "SCRYPT_COST", 16)
        table = live_table(folder, clock)
        station = table.station
        with pytest.raises(Refusal):
            station.require(Permission.DEAL, Credentials("Dirk", "1357"))
        station.record(ShiftClosed(1, None))
        station.record(ShiftOpened(2, FIRST_DAY.isoformat(), 777_700))
        station.record(ChipsMoved(2, ChipMove.FILL, 55_500))
        for _ in range(3):
            play(table)
        with desk_beside(table) as desk:
            number = desk.dispute(2)
            disputes.rule(desk.station, desk.records, number, Ruling.GOODWILL, "Kind", 500)
            desk.station.record(ProgramStopped())
        clock.set(datetime(2026, 3, 15, 18, tzinfo=UTC))
        for _ in range(3):
            play(table)
        table.do(do.ReplaceCard(1, "Kh", "Kd"), Approval(login("Sven"), "Camera"), 1)
        hand = HandRef(station.journal.id, 2, 1)
        station.record(DifferenceResolved(hand, 100, -100, "Took it back", "2026-03-15", ""))
        station.record(ShiftClosed(2, 888_800))
        station.record(ProgramStopped())
        station.close()
    return folder


@pytest.fixture(autouse=True)
def _large(two_days, folder, monkeypatch):
    monkeypatch.setattr(integrity, "WHOLE_CHECK_ENTRIES", 0)
    shutil.copytree(two_days, folder)


def marked(folder, wanted):
    return [MARK in report(folder, kind, **fields) for kind, fields in wanted]


def replacing(old, new):
    return f"UPDATE entries SET payload = replace(payload, '{old}', '{new}')"


def removing(kind):
    """The entry and its seal."""
    own = f"(SELECT seq FROM entries WHERE type = '{kind}')"
    return f"DELETE FROM entries WHERE seq IN {own} OR seq - 1 IN {own}"


def listing_a_round(number):
    """In the search tables alone, as a flagged copy of round 5."""
    columns = ", ".join("1" if name == "flags" else name for name in RoundRow._fields[1:])
    return f"INSERT INTO rounds SELECT {number}, {columns} FROM rounds WHERE round = 5"


def test_an_honest_record_is_not_marked(folder):
    assert not any(marked(folder, EVERY))


@pytest.mark.parametrize(
    ("change", "printing_it"),
    [
        (replacing("777700", "1"), [SHIFT, DAY]),
        (replacing("888800", "1"), [SHIFT, DAY]),
        (replacing("55500", "1"), [SHIFT, DAY]),
        (removing("chips_moved"), [SHIFT, DAY]),
        (removing("shift_closed"), [SHIFT, DAY]),
        (replacing("Dana", "Someone"), [HAND, DISPUTE, SHIFT, NEXT_DAY, ("protection", {})]),
        (replacing("Sven", "Someone"), [NEXT_EXCEPTIONS, ("round", {"number": 1})]),
        (replacing("Audrey", "Someone"), [EXCEPTIONS]),
        (replacing("Europe/Riga", "Asia/Tokyo"), EVERY),
        (replacing("Table 1", "Table 9"), EVERY),
        (replacing("flush = 5", "flush = 4"), [SIGN]),
        (replacing("Took it back", "Never"), [HAND, DISPUTE, NEXT_DAY, NEXT_EXCEPTIONS]),
        (removing("difference_resolved"), [NEXT_DAY, NEXT_EXCEPTIONS]),
        (removing("sign_in_failed"), [EXCEPTIONS]),
        ("UPDATE entries SET at_ms = 0 WHERE type = 'sign_in_failed'", [EXCEPTIONS]),
        (replacing("2026-03-14", "2026-03-01") + " WHERE round = 2", [NEXT_DAY]),
        (replacing("Camera", "Whim"), [NEXT_EXCEPTIONS]),
        ("UPDATE rounds SET flags = 0 WHERE round = 1", [NEXT_EXCEPTIONS]),
        ("UPDATE boxes SET paid = 0 WHERE round = 5", [DAY]),
        ("DELETE FROM rounds WHERE day = '2026-03-14'", [DAY]),
        (listing_a_round(99), [NEXT_DAY, NEXT_EXCEPTIONS, SHIFT]),
        (listing_a_round(-1), [NEXT_DAY, NEXT_EXCEPTIONS, SHIFT]),
        (listing_a_round(2**63 - 1), [NEXT_DAY, NEXT_EXCEPTIONS, SHIFT]),
    ],
)
def test_a_change_marks_each_report_that_would_print_it(folder, change, printing_it):
    edit(folder, change)
    assert all(marked(folder, printing_it))


def test_a_name_is_checked_through_its_seal(folder):
    edit(folder, replacing("Dana", "Someone"))
    rebuild(folder)
    assert all(marked(folder, [HAND]))


def test_an_entry_with_no_seal_after_it_is_not_trusted(folder):
    closed = "SELECT max(seq) FROM entries WHERE type = 'shift_closed'"
    edit(folder, f"DELETE FROM entries WHERE seq > ({closed})")
    assert all(marked(folder, [SHIFT]))


def test_a_hand_checks_nothing_that_it_does_not_print_from(folder):
    edit(folder, replacing("Audrey", "Someone"), replacing("777700", "1"), replacing("Camera", "x"))
    assert not any(marked(folder, [HAND]))


@pytest.fixture
def records(folder):
    with Records(folder, salvage=True) as records:
        yield records


def test_a_statement_can_read_only_what_was_checked(records):
    table, scope = records.tables[0], ReportScope(records, 0)
    ids = {name: person for person, name in records.people.items()}
    scope.add_one_round(table, 2)
    checked = check_scope(scope)
    assert checked.name_of(ids["Dana"]) == "Dana"
    assert checked.round(table.id, 2).number == 2
    assert checked.cases_of(HandRef(table.id, 2, 1)).resolutions
    outside = [
        lambda: checked.name_of(ids["Audrey"]),
        lambda: checked.round(table.id, 3),
        lambda: checked.evidence(table.id, 3, None),
        lambda: checked.cases_of(HandRef(table.id, 3, 1)),
        lambda: checked.day_of(HandRef(table.id, 3, 1)),
        lambda: checked.entries((ShiftOpened,)),
        lambda: checked.adjustments,
    ]
    for read in outside:
        with pytest.raises(OutsideScope):
            read()
    assert not checked.rounds


def test_adding_to_a_scope_after_its_check_opens_nothing(records):
    table, scope = records.tables[0], ReportScope(records, 0)
    scope.add_one_round(table, 2)
    checked = check_scope(scope)
    scope.add_one_round(table, 3)
    with pytest.raises(OutsideScope):
        checked.round(table.id, 3)


def test_a_forgotten_source_stops_the_report(folder, monkeypatch):
    monkeypatch.setattr(exceptions, "add_house_log", lambda *arguments: None)
    with pytest.raises(OutsideScope):
        report(folder, "exceptions")


@pytest.mark.parametrize("kind", [kind for kind in ReportKind if kind != "dealer-sheet"])
def test_each_report_is_verified_once_and_by_one_route(folder, monkeypatch, kind):
    scopes, seals, is_signed = [], [], walk.is_signed
    monkeypatch.setattr(checking, "verify", lambda *a: scopes.append(a[0]) or integrity.verify(*a))
    monkeypatch.setattr(walk, "is_signed", lambda *a: seals.append(a[1]) or is_signed(*a))
    report(folder, kind)
    checkpoints = 2 if kind is ReportKind.SHIFT else 0
    assert (len(scopes), len(seals)) == (1, len(set(seals)) + checkpoints)


def record_a_full_check(folder):
    with opening.open_desk_station(folder, FakeClock()) as desk, Records(folder) as records:
        desk.record(*check_folder(records.folder).checked)


@pytest.mark.parametrize("checked_in_full", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM entries WHERE type IN ('dispute_opened', 'dispute_ruled')",
        removing("dispute_ruled"),
        "UPDATE entries SET type = 'program_stopped' WHERE type LIKE 'dispute%'",
    ],
)
def test_a_removed_ruling_marks_every_report(folder, change, checked_in_full):
    if checked_in_full:
        record_a_full_check(folder)
    edit(folder, change, file="desk.db")
    assert all(marked(folder, [HAND, SHIFT, DAY, NEXT_DAY, EXCEPTIONS]))


@pytest.mark.parametrize("checked_in_full", [False, True])
def test_the_desks_later_seals_do_not_excuse_a_rebuilt_chain(folder, checked_in_full):
    if checked_in_full:
        record_a_full_check(folder)
    edit(folder, removing("dispute_ruled"), file="desk.db")
    rebuild(folder, file="desk.db")
    with opening.open_desk_station(folder, FakeClock()) as desk:
        desk.record(ProgramStopped())
    assert all(marked(folder, [HAND]))


def test_seals_that_a_clean_check_vouches_for_are_not_verified_again(folder, monkeypatch):
    with Records(folder) as records:
        desk_key = records.own[1].identity.public_key

    def seals_of_the_desk():
        keys.clear()
        assert not any(marked(folder, [HAND]))
        return keys.count(desk_key)

    keys, is_signed = [], walk.is_signed
    monkeypatch.setattr(walk, "is_signed", lambda *a: keys.append(a[0]) or is_signed(*a))
    before = seals_of_the_desk()
    record_a_full_check(folder)
    assert 0 < seals_of_the_desk() < before
