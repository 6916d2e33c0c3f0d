"""Closing a day, and all that reopens it."""

import json
import shutil
from dataclasses import replace

import pytest

from dealer_assist.floor.backup import back_up
from dealer_assist.floor.restore import restore
from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity import verify as integrity
from dealer_assist.journal.events.cases import HandRef, Ruling
from dealer_assist.journal.events.closing import DayClosed
from dealer_assist.journal.events.house import Role
from dealer_assist.services import disputes, staff
from dealer_assist.services.closing import check_days, close_days
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.floor.joining import join_floor, read_floor
from tests.closing_support import FIRST, SECOND, THIRD, close, next_day, states
from tests.desk_support import desk_beside
from tests.floor.rulings_support import Manager, verdict
from tests.floor_support import floor_fixture  # noqa: F401
from tests.integrity.tampering import cut_after, edit
from tests.reports.reading import report
from tests.server_support import served_fixture  # noqa: F401
from tests.support import APPROVED, PINS, deal, login, play, run

BOTH_CLOSED = {14: "closed", 15: "closed"}


@pytest.fixture
def played(table, clock):
    """One round on each of two finished days, in a shift that is never counted or closed."""
    for _ in range(2):
        play(table)
        next_day(clock)
    return table


@pytest.fixture
def side(played):
    with desk_beside(played) as side:
        yield side


def test_close_seals_finished_days_up_to_the_one_named(played, folder):
    first = run("close", FIRST, "--data", folder)
    assert first.exit_code == 0 and states(folder) == {14: "closed"}
    assert first.output.splitlines() == [
        "Closed 2026-03-14: 1 round, house result −110.00 as paid. Unresolved: 1.",
        "  - Shift 1 at Training table is not closed.",
    ]
    assert "Closed 2026-03-15: 1 round" in run("close", "--data", folder).output
    again = run("close", "2999-01-01", "--data", folder)
    assert again.exit_code == 0 and "No finished" in again.output and "not over" in again.output
    assert "The totals of 2 closed days were worked out again." in verdict(folder)[1]


def test_close_needs_records_and_a_free_desk(side, folder, tmp_path):
    assert "There are no records" in run("close", "--data", tmp_path / "nothing").output
    assert not (tmp_path / "nothing").exists()
    assert "open elsewhere" in run("close", "--data", folder).output


@pytest.mark.parametrize(("name", "status"), [("Mara", 0), ("Sven", 2), ("Audrey", 2)])
def test_only_a_manager_closes_a_live_day(live, folder, name, status):
    play(live)
    assert run("close", "--data", folder).exit_code == 2
    pin = {"DEALER_ASSIST_PIN": PINS[name]}
    assert run("close", "--user", name, "--data", folder, env=pin).exit_code == status
    assert bool(states(folder)) == (status == 0)


def test_a_day_that_is_not_over_stays_open(side, folder):
    play(side.table)
    with pytest.raises(Refusal, match="is not over"):
        close(side.station, THIRD)
    close(side.station)
    assert states(folder) == BOTH_CLOSED


def test_what_is_unresolved_is_listed_under_its_hands_day(table, clock):
    with desk_beside(table) as side:
        side.pay_wrongly(12000)
        next_day(clock)
        play(table)
        side.dispute(1)
        deal(table)
        next_day(clock)
        first, second = (day.unresolved for day in close(side.station).ready)
    assert [text.split(":")[0] for text in first[1:]] == ["Open dispute", "Wrong payment"]
    assert second == ["Round 3 at Training table is unfinished, and is in no total."]


def test_finishing_a_round_reopens_its_day(table, clock, folder):
    deal(table)
    next_day(clock)
    with desk_beside(table) as side:
        close(side.station)
    assert states(folder) == {14: "closed"}
    table.do(do.Pay())
    assert states(folder) == {14: "changed"}


def test_a_correction_reopens_its_day_until_it_is_closed_again(side, folder, clock):
    close(side.station)
    side.table.do(do.VoidBox(1), APPROVED, 1)
    assert states(folder) == {14: "changed", 15: "closed"}
    play(side.table)
    next_day(clock)
    close(side.station, THIRD)
    assert states(folder) == {14: "changed", 15: "closed", 16: "closed"}
    status, said = verdict(folder)
    assert status == 0 and "Note: 2026-03-14 is reopened" in said
    [again] = close(side.station).ready
    assert again.totals.computed == 0 and set(states(folder).values()) == {"closed"}
    assert verdict(folder)[0] == 0 and len(side.station.journal.events(DayClosed)) == 4


def test_a_correction_during_the_check_is_not_missed(side, folder, clock):
    checked = check_days(folder, [FIRST, SECOND], clock())
    side.table.do(do.VoidBox(1), APPROVED, 2)
    close_days(side.station, checked.ready)
    assert states(folder) == {14: "closed", 15: "changed"}


def test_the_search_tables_cannot_hide_a_correction(side, folder):
    close(side.station)
    side.table.do(do.VoidBox(1), APPROVED, 1)
    edit(folder, "DELETE FROM rounds WHERE round = 1")
    assert states(folder)[14] == "changed"


def test_later_play_flags_and_rulings_leave_a_day_closed(side, folder):
    close(side.station)
    play(side.table)
    side.table.do(do.FlagDispute(1), None, 1)
    disputes.rule(side.station, side.records, side.dispute(1), Ruling.VOID, "Misdealt")
    assert states(folder) == BOTH_CLOSED and verdict(folder)[0] == 0


def test_a_shift_reopens_the_day_that_it_opened_on(side, folder):
    close(side.station)
    side.table.shifts.add_drop(5000)
    assert states(folder) == {14: "changed", 15: "closed"}
    close(side.station)
    play(side.table)
    assert states(folder) == {14: "changed", 15: "closed"}


def test_an_imported_sheet_reopens_its_day(played, folder, tmp_path):
    played.station.close()
    run("close", "--data", folder)
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(
        "round,time,box,ante,decision,cards,dealer\n"
        "1,2026-03-15 21:00,1,10,bet,2h 5h 9h Jh Kh,Qs Qd 8c 6d 3s\n"
    )
    assert run("import", sheet, "--data", folder).exit_code == 0
    assert states(folder) == {14: "closed", 15: "changed"}
    assert "Closed 2026-03-15: 2 rounds" in run("close", "--data", folder).output
    assert verdict(folder)[0] == 0


def test_a_damaged_day_is_not_closed_and_the_others_are(table, clock, folder, monkeypatch):
    monkeypatch.setattr(integrity, "WHOLE_CHECK_ENTRIES", 0)
    table.shifts.close()
    for _ in range(2):
        table.shifts.open()
        for _ in range(3):
            play(table)
        table.shifts.close()
        next_day(clock)
    edit(folder, "UPDATE boxes SET paid = 5 WHERE round = 2")
    result = run("close", "--data", folder)
    assert result.exit_code == 1 and "2026-03-14 cannot be closed" in result.output
    assert states(folder) == {15: "closed"}


def test_verify_finds_false_totals_under_a_true_seal(side, folder, clock):
    [day] = check_days(folder, [FIRST], clock()).ready
    [totals] = day.entry.tables
    false = replace(totals, dealers=(totals.dealers[0]._replace(paid=0),))
    side.station.record(replace(day.entry, tables=(false,)))
    answer = json.loads(run("verify", "--json", "--data", folder).output)
    assert not answer["ok"] and "are not what its rounds" in answer["findings"][0]["message"]
    close(side.station, FIRST)
    assert verdict(folder)[0] == 0


def test_a_table_cannot_close_its_own_day(side, folder, clock):
    [day] = check_days(folder, [FIRST], clock()).ready
    side.table.station.record(day.entry)
    assert states(folder) == {}


def test_a_journal_cut_short_after_closing_is_a_fault(played, folder):
    played.station.close()
    run("close", "--data", folder)
    cut_after(folder, 1)
    assert states(folder) == {14: "replaced", 15: "replaced"}
    assert verdict(folder)[0] == 1 and "INCOMPLETE RECORD" in report(folder, "period")
    assert run("close", "--data", folder).exit_code == 1
    assert states(folder) == {14: "replaced", 15: "replaced"}


def test_a_month_that_lacks_sealed_records_is_not_printed_as_whole(played, folder):
    played.station.close()
    run("close", "--data", folder)
    assert "Month to date" in report(folder, "day", first_day=THIRD)
    cut_after(folder, 1)
    pdf = report(folder, "day", first_day=THIRD)
    assert "Month to date" not in pdf and "is not the one that was sealed" in pdf


def test_a_restored_machine_keeps_its_closed_days(side, folder, tmp_path, clock):
    close(side.station, FIRST)
    deal(side.table)
    close(side.station)
    backup, new = back_up(folder, tmp_path / "backups").path, tmp_path / "new"
    assert restore(backup, new).sound
    assert "Closed 2026-03-15" not in run("close", SECOND, "--data", new).output
    assert states(new) == BOTH_CLOSED and verdict(new)[0] == 0
    assert report(new, "period").amounts("As paid", "Totals by wager") == [-22000]


def test_a_late_table_reopens_only_the_days_that_it_played_on(floor, clock):
    early, late = floor.table("Table 1", rounds=1), floor.table("Table 2", rounds=1)
    next_day(clock)
    floor.play_and_publish(early)
    next_day(clock)
    floor.collect()
    close(floor.desk)
    floor.publish(late)
    floor.collect()
    assert states(floor.desk.folder) == {14: "late_table", 15: "closed"}
    [again] = close(floor.desk).ready
    assert again.totals.rounds == 2 and states(floor.desk.folder) == BOTH_CLOSED
    assert verdict(floor.desk.folder)[0] == 0


def test_a_payment_put_right_that_arrives_late_reopens_the_day_of_its_posting(floor, clock):
    table = floor.table()
    deal(table)
    table.do(do.RecordPayment(1, 9000))
    table.do(do.Pay())
    next_day(clock)
    floor.play_and_publish(table)
    floor.collect()
    station = table.station
    hand, sven = HandRef(station.journal.id, 1, 1), login("Sven")
    resolve_difference(station, station.journals, hand, put_right=True, note="Paid", who=sven)
    next_day(clock)
    close(floor.desk)
    floor.publish(table)
    floor.collect()
    assert states(floor.desk.folder) == {14: "closed", 15: "adjusted"}


def test_only_the_desk_that_rules_closes_and_the_other_uses_its_totals(floor, clock):
    staff.add_person(floor.desk, "Dana", Role.DEALER, PINS["Dana"])
    floor.use_share(floor.desk)
    floor.notice()
    for folder, name in (("table", "Table 7"), ("second", None)):
        join_floor(floor.root / folder, read_floor(floor.share), name, login("Mara"), clock)
    main, table = Manager(floor.desk), floor.reopen(floor.root / "table")
    second = Manager.at(floor.root / "second", clock, floor.closing)
    table.shifts.open()
    table.shifts.change_deck("D-1")
    floor.play_and_publish(table)
    second.collect(floor.share)
    floor.play_and_publish(table)
    next_day(clock)
    main.collect(floor.share)
    with pytest.raises(Refusal, match="only reads"):
        close(second.station)
    assert "Close days there" in run("close", "--data", table.station.folder).output
    assert not (table.station.folder / "desk.db").exists()
    close(main.station)
    main.publish(floor.share)
    stick = shutil.copytree(floor.share, floor.root / "stick")
    shutil.rmtree(stick / "tables" / table.station.journal.id)
    second.collect(stick)
    assert states(second.folder) == {14: "behind"} and verdict(second.folder)[0] == 0
    second.collect(floor.share)
    assert states(second.folder) == {14: "closed"}


def test_two_desks_on_a_server_may_both_close_a_day(served, clock):
    table = served.table(rounds=1)
    served.use_server(table.station)
    served.send(table.station)
    desks = [Manager(served.desk), Manager(served.second_desk())]
    next_day(clock)
    for desk in desks:
        desk.collect(served.address)
        assert close(desk.station).ready
    for desk in desks:
        served.send(desk.station)
    for desk in desks:
        desk.collect(served.address)
        assert states(desk.folder) == {14: "closed"}
        assert report(desk.folder, "period").amounts("As paid", "Totals by wager") == [-11000]
