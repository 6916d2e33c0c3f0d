import csv
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import RulesSaved
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Cancelled
from dealer_assist.rule_files import house_rules, rules_from_text
from dealer_assist.services import configure, opening
from dealer_assist.services.importing import import_sheet, plan_from_desk, record_from_desk
from dealer_assist.services.permissions import Permission
from dealer_assist.services.table import Table
from dealer_assist.sheets.already_recorded.comparing import PaperRound
from dealer_assist.sheets.moments import Moment
from dealer_assist.sheets.options import Options, Unclear
from tests.sheets import samples
from tests.sheets.samples import FOLD, POWER_CUT, WIN, WORKED_HANDS, exported, grid, refused, save
from tests.support import PINS, login, play, run


@pytest.fixture
def station(live):
    live.station.sign_in(login("Sven"), Permission.IMPORT)
    return live.station


@pytest.fixture
def record(station, tmp_path):
    return lambda *rows, **options: import_sheet(
        station, save(tmp_path, *rows), options=Options(**options)
    )


def test_rounds_are_numbered_on_and_marked_as_entered_later(live, station, folder):
    play(live)
    done = import_sheet(station, POWER_CUT)
    assert done.summary == "Recorded 5 rounds as rounds 2 to 6 of Table 1."
    log = station.journal.round(5)
    assert (log.start.late.label, log.start.day) == ("4", "2025-11-14")
    assert log.began_ms == datetime(2025, 11, 14, 21, 57, tzinfo=UTC).timestamp() * 1000
    assert (log.state.computed[3].net, log.state.paid(3)) == (24500, 14500)
    assert log.dealers == (station.user.id,)
    assert run("verify", "--data", folder).exit_code == 0


def test_the_round_that_a_power_cut_left_open_stays_open(live, station, folder):
    live.do(do.PlaceStakes((do.Stake(1, 1000),)))
    assert import_sheet(station, POWER_CUT).added == range(2, 7)
    reopened = Table(station)
    reopened.do(do.Abandon())
    assert (reopened.log.number, play(reopened).number) == (1, 7)
    assert run("verify", "--data", folder).exit_code == 0


def test_a_bad_row_or_a_cancel_stores_nothing(station, record):
    def cancel_late(done, total):
        if done > 0.9 * total:
            raise Cancelled

    head = station.journal.head()
    with pytest.raises(Refusal, match="Row 3"):
        record(WIN, FOLD | {"round": 2, "ante": 0})
    with pytest.raises(Cancelled):
        import_sheet(station, WORKED_HANDS, rules_from_text("bet_multiple = 3"), cancel_late)
    assert station.journal.head() == head


def test_a_killed_import_stores_nothing_and_can_be_run_again(folder):
    opening.set_up_training(folder)
    script = (
        "import os, sys, pathlib\n"
        "from dealer_assist.services import importing as i\n"
        "station = i.open_for_import(pathlib.Path(sys.argv[1]))\n"
        "station.sign_in_to_training(i.Permission.IMPORT)\n"
        "die = lambda done, total: done > 90 and os._exit(9)\n"
        "i.import_sheet(station, pathlib.Path(sys.argv[2]), None, die)\n"
    )
    assert subprocess.run([sys.executable, "-c", script, folder, WORKED_HANDS]).returncode == 9
    assert exported(folder) == []
    assert "Recorded 23 rounds" in run("import", WORKED_HANDS, "--data", folder).stdout


def test_the_same_rounds_in_another_form_add_nothing(station, tmp_path):
    import_sheet(station, POWER_CUT)
    head = station.journal.head()
    _, _, header, *rows = csv.reader(POWER_CUT.read_text(encoding="utf-8").splitlines())
    respelt = [
        [row[0].zfill(3), row[1].replace("2025-11-14", "14.11.2025"), *map(str.upper, row[2:])]
        for row in reversed(rows)
    ]
    path = samples.save_workbook(tmp_path, Hands=[header, *respelt])
    for again in (POWER_CUT, path):
        done = import_sheet(station, again)
        assert done.summary == "Nothing was added. 5 rounds were already recorded."
        assert not any("round" in warning for warning in done.warnings)
    assert station.journal.head() == head


def test_the_stored_digest_never_changes():
    first = next(iter(samples.read(POWER_CUT).rounds))
    assert PaperRound(first, Moment(None)).digest == "6c91db95f7e54c45b6be875ee3befcf0"


def test_an_overlapping_sheet_adds_only_what_is_new(record):
    record(WIN, FOLD | {"round": 2})
    done = record(FOLD | {"round": 2}, FOLD | {"round": 3})
    assert (done.added, done.already_there) == (range(3, 4), 1)
    assert any("Row 2: Left out" in warning for warning in done.warnings)


@pytest.mark.parametrize(
    ("first", "second", "added"),
    [
        (WIN, WIN | {"cards": "2h 5h 9h Jh Ah"}, 1),
        (WIN, WIN | {"ante": 20}, 1),
        (WIN, WIN | {"round": 2}, 1),
        (WIN | {"time": "2026-03-01"}, WIN | {"time": "2026-03-02"}, 1),
        (FOLD | {"time": "2026-03-01 20:00"}, FOLD | {"time": "2026-03-01 21:00"}, 1),
        (FOLD | {"time": "2026-03-01"}, FOLD, 1),
        (FOLD | {"player": "Ann"}, FOLD | {"player": "Bo"}, 1),
        (WIN | {"time": "2026-03-01 20:00:45"}, WIN | {"time": "01.03.2026 20:00"}, 0),
        (WIN, WIN | {"time": "2026-03-01 20:00"}, 0),
        (WIN | {"time": "2026-03-01 20:00"}, WIN | {"cards": "Kh Jh 9h 5h 2h"}, 0),
    ],
)
def test_practice_sheets_may_repeat_their_hands(folder, tmp_path, first, second, added):
    for row in (first, second):
        assert run("import", save(tmp_path, row), "--training", "--data", folder).exit_code == 0
    assert len(exported(folder)) == 1 + added


OTHER = {"cards": "2c 2d 7h 8s Tc", "dealer": "As Ad 4c 5d 9s"}
AT_EIGHT = {"time": "2026-03-01 20:00"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (WIN, WIN | OTHER),
        (WIN | AT_EIGHT, WIN | AT_EIGHT | OTHER),
        (WIN | AT_EIGHT, WIN | AT_EIGHT | {"cards": OTHER["cards"]}),
        (WIN, WIN | {"round": 2, "box": 2}),
        (FOLD | AT_EIGHT, FOLD | {"time": "2026-03-01 20:05"}),
        (FOLD | {"player": "Ann"}, FOLD | {"player": "Bo"}),
    ],
)
def test_a_label_a_time_or_one_hand_does_not_make_two_rounds_one(record, first, second):
    record(first)
    assert record(second).added == range(2, 3)


@pytest.mark.parametrize("time", [{}, AT_EIGHT])
@pytest.mark.parametrize(
    ("mended", "told"),
    [
        ({"ante": 20}, "other stakes, decisions or cards"),
        ({"cards": "2h 5h 9h Jh Ah"}, "other stakes, decisions or cards"),
        ({"dealer": "Qs Qd 8c 6d 4s"}, "other stakes, decisions or cards"),
        ({"box": 2}, "other stakes, decisions or cards"),
        ({"time": "2026-01-03 20:00"}, "the gaming day 2026-03-"),
    ],
)
def test_a_mended_sheet_does_not_double_its_round(record, time, mended, told):
    record(WIN | time)
    done = record(WIN | time | mended)
    assert not done.added
    assert f"round 1 of Table 1, which is recorded with {told}" in done.warnings[0]


ILZE = FOLD | AT_EIGHT | {"player": "Ilze"}
NO_GAME = {"decision": "bet", "dealer": "2s 4d 9c 7d 3s"}


@pytest.mark.parametrize(
    ("first", "mended", "told"),
    [
        (ILZE, {"ante": 25}, "other stakes"),
        (FOLD | AT_EIGHT, {"ante": 25}, "other stakes"),
        (ILZE, {"box": 2}, "other stakes"),
        (ILZE, {"decision": "void"}, "other stakes"),
        (ILZE, WIN, "other stakes"),
        (ILZE | NO_GAME, {"dealer": "2s 4d 9c 7d 3h"}, "other stakes"),
        (ILZE, {"player": "Ilse"}, "another player"),
    ],
)
def test_a_mended_round_with_no_hand_is_known_by_its_label_and_minute(record, first, mended, told):
    record(first, first | {"round": 2})
    done = record(first | mended, first | {"round": 2})
    assert (len(done.added), done.already_there) == (0, 2)
    [warning] = done.warnings
    assert f"Row 2: This is round 1 of Table 1, which is recorded with {told}" in warning


def test_a_mended_practice_round_with_no_hand_is_known_too(folder, tmp_path):
    for row in (ILZE, ILZE | {"ante": 25}):
        done = run("import", save(tmp_path, row), "--training", "--data", folder)
    assert "correct the round at the table" in done.stderr
    assert [row["ante"] for row in exported(folder)] == ["10.00"]


@pytest.mark.parametrize("time", [{}, {"time": "2026-03-01"}, AT_EIGHT])
@pytest.mark.parametrize("mended", [{"ante": 25}, {"time": "2026-03-02 21:00"}])
def test_a_mended_round_with_no_hand_is_known_by_its_neighbours(record, time, mended):
    before, known, after = FOLD | time, WIN | time | {"round": 2}, FOLD | time | {"round": 3}
    record(before, known, after)
    done = record(before | mended, known, after | mended, FOLD | {"round": 4, "box": 5})
    assert (done.added, done.already_there) == (range(4, 5), 3)
    # A round with no time takes the gaming day of the one above it.
    moved = 3 if "time" in mended and not time else 2
    assert sum("correct the round at the table" in warning for warning in done.warnings) == moved


def test_a_round_at_another_time_with_other_stakes_is_new_wherever_it_stands(record):
    known, second = WIN | AT_EIGHT, FOLD | AT_EIGHT | {"round": 2}
    record(known, second)
    assert record(known, second | {"ante": 50, "time": "2026-03-01 23:30"}).added == range(3, 4)


def test_a_paper_round_is_not_taken_for_the_one_dealt_next_at_the_table(live, record):
    play(live)
    play(live, hands=(None,))
    paper = WIN | {"round": 2, "ante": 50, "cards": "As Ad Ac 7d 7c", "dealer": "4h 4d 8s 9c Jd"}
    assert record(WIN, paper).added == range(3, 4)


@pytest.mark.parametrize(
    "other",
    [
        {"ante": 25, "time": "2026-03-01 20:01"},
        {"ante": 25, "time": "2026-03-02 20:00"},
        {"ante": 25, "player": "Bo"},
        {"box": 2, "player": ""},
    ],
)
def test_a_label_does_not_make_two_rounds_with_no_hand_one(record, other):
    record(ILZE)
    done = record(ILZE | other)
    assert (done.added, done.warnings) == (range(2, 3), [])


def test_a_recorded_round_stands_for_only_one_of_a_sheets(station, record, tmp_path):
    record(ILZE)
    pages = {"A": grid(ILZE | {"ante": 25}, ILZE | {"round": 2}), "B": grid(ILZE)}
    done = import_sheet(station, samples.save_workbook(tmp_path, **pages))
    assert (done.added, done.warnings) == (range(2, 4), [])


@pytest.mark.parametrize(
    ("first", "second"), [(ILZE, ILZE | {"round": 2}), (FOLD, FOLD | {"ante": 25})]
)
def test_a_weak_likeness_is_recorded_and_pointed_out(record, first, second):
    record(first)
    done = record(second)
    assert done.added == range(2, 3)
    assert "Row 2: Recorded as new, though it is much like round 1" in done.warnings[-1]


def test_a_renumbered_sheet_adds_nothing(record):
    record(WIN)
    assert not record(WIN | {"round": 31}).added


def test_a_mended_practice_sheet_is_known_by_its_label_and_time(folder, tmp_path):
    for row in (WIN | AT_EIGHT, WIN | AT_EIGHT | {"ante": 20}):
        done = run("import", save(tmp_path, row), "--training", "--data", folder)
    assert "Nothing was added" in done.stdout


def test_a_round_with_no_time_is_still_known_on_another_day(record, clock):
    record(FOLD)
    clock.set(datetime(2026, 3, 20, tzinfo=UTC))
    assert not record(FOLD).added


def test_a_changed_payment_is_pointed_out_and_not_recorded(record):
    record(WIN)
    done = record(WIN | {"paid": 50})
    assert not done.added
    assert "round 1 of Table 1, which is recorded with another amount paid" in done.warnings[0]


def test_a_copied_worksheet_counts_once(station, tmp_path):
    path = samples.save_workbook(tmp_path, Hands=grid(WIN), Copy=grid(WIN))
    assert len(import_sheet(station, path).added) == 1


@pytest.mark.parametrize("time", ["2026-03-14 20:00", "2026-03-14 19:53", "2026-03-14", ""])
@pytest.mark.parametrize("slip", [{}, {"bonus": 5}, {"cards": "2h 5h 9h Jh Qh"}])
def test_a_paper_copy_of_a_round_that_the_table_recorded_adds_nothing(live, record, time, slip):
    play(live)
    assert not record(WIN | {"round": "paper 9", "time": time} | slip).added


@pytest.mark.parametrize("name", ["own.csv", "own.xlsx"])
def test_a_tables_own_export_adds_nothing(live, station, record, folder, tmp_path, name):
    play(live)
    play(live, hands=(None,))
    record(FOLD | {"round": "a"}, FOLD | {"round": "b", "time": "2026-03-01"})
    run("export", "--data", folder, "-o", tmp_path / name)
    done = import_sheet(station, tmp_path / name)
    assert (len(done.added), done.already_there) == (0, 4)


def test_rounds_from_before_a_restore_are_still_known(folder, tmp_path):
    run("import", POWER_CUT, "--training", "--data", folder)
    assert run("backup", tmp_path / "backup", "--data", folder).exit_code == 0
    restored = tmp_path / "restored"
    assert run("restore", tmp_path / "backup", "--data", restored).exit_code == 0
    assert "Nothing was added" in run("import", POWER_CUT, "--data", restored).stdout
    assert list((restored / "floor").glob("*.db"))
    run("import", save(tmp_path, WIN), "--data", restored)
    assert {row["round"] for row in exported(restored)} == set("123456")


def test_the_rules_in_force_apply_and_a_sheets_own_never_come_into_force(station, record, tmp_path):
    push = rules_from_text('ante_on_win = "push"')
    configure.save_rules(station, push, login("Mara"))
    record(WIN)
    another = WIN | {"round": 2, "box": 2}
    import_sheet(station, save(tmp_path, another), rules_from_text("bet_multiple = 3"))
    assert [station.journal.round(n).state.computed[n].net for n in (1, 2)] == [10000, 16000]
    assert station.journal.last(RulesSaved).revision == 0
    assert station.house.load(station.journal).rules == push
    assert not import_sheet(station, save(tmp_path, WIN), house_rules()).added


def test_another_currency_is_refused(station, record, tmp_path):
    with pytest.raises(Refusal, match="rules are in USD"):
        import_sheet(station, POWER_CUT, rules_from_text('currency = "USD"'))
    for row in (WIN | {"ante": "$10"}, WIN | {"currency": "GBP"}):
        with pytest.raises(Refusal, match="cannot mix currencies"):
            record(row)


@pytest.mark.parametrize(
    ("time", "options", "day", "utc"),
    [
        ("2026-03-02 05:59", {}, "2026-03-01", "2026-03-02 03:59"),
        ("2026-03-02 06:00", {}, "2026-03-02", "2026-03-02 04:00"),
        ("2026-03-02T04:30Z", {}, "2026-03-02", "2026-03-02 04:30"),
        ("2026-03-02", {}, "2026-03-02", None),
        ("", {}, "2026-03-14", None),
        ("", {"day": datetime(2026, 3, 1, tzinfo=UTC).date()}, "2026-03-01", None),
        (
            "02:10",
            {"day": datetime(2026, 3, 1, tzinfo=UTC).date()},
            "2026-03-01",
            "2026-03-02 00:10",
        ),
        ("2025-10-26 03:30", {"repeated_hour": "first"}, "2025-10-25", "2025-10-26 00:30"),
        ("2025-10-26 03:30", {"repeated_hour": "second"}, "2025-10-25", "2025-10-26 01:30"),
    ],
)
def test_the_gaming_day_follows_the_casinos_clock(station, record, time, options, day, utc):
    record(WIN | {"time": time}, **options)
    start = station.journal.round(1).start
    assert start.day == day
    assert start.late.began_ms == (utc and datetime.fromisoformat(f"{utc}Z").timestamp() * 1000)


def test_the_order_of_the_rows_settles_the_repeated_hour(station, record):
    times = ("02:50", "03:20", "03:50", "03:10", "04:05")
    record(*(FOLD | {"round": time, "time": f"2025-10-26 {time}"} for time in times))
    began = [station.journal.round(number).began_ms // 60_000 for number in range(1, 6)]
    assert [minute - began[0] for minute in began] == [0, 30, 60, 80, 135]


@pytest.mark.parametrize(
    ("time", "flag"),
    [("2025-10-26 03:30", "--repeated-hour"), ("01/02/2026", "--dates"), ("19:05", "--day")],
)
def test_an_unclear_time_asks_a_question_that_can_be_answered(station, tmp_path, time, flag):
    path = save(tmp_path, WIN | {"time": time})
    with pytest.raises(Unclear, match=f"Row 2: .* Give {flag} ") as asked:
        import_sheet(station, path)
    options = asked.value.answered(Options(), next(iter(asked.value.readings)))
    assert import_sheet(station, path, options=options).added == range(1, 2)


@pytest.mark.parametrize(
    ("time", "cause"),
    [("2025-03-30 03:30", "never came"), ("2026-03-14 21:00", "future"), ("2026-03-15", "future")],
)
def test_an_impossible_time_is_refused(record, time, cause):
    with pytest.raises(Refusal, match=f"Row 2: .*{cause}"):
        record(WIN | {"time": time})


def test_a_dealer_may_not_import(live):
    with pytest.raises(Refusal, match="may not record hand sheets"):
        import_sheet(live.station, POWER_CUT)


def test_the_desk_imports_as_its_user_once_the_table_is_closed(live, folder, clock):
    with opening.open_desk_station(folder, clock) as desk:
        desk.sign_in(login("Audrey"), Permission.READ)
        with pytest.raises(Refusal, match="may not"):
            plan_from_desk(desk, POWER_CUT)
        manager = desk.sign_in(login("Mara"), Permission.READ)
        with pytest.raises(Refusal, match="The table's window is open"):
            plan_from_desk(desk, POWER_CUT)
        live.station.close()
        assert record_from_desk(desk, plan_from_desk(desk, POWER_CUT)).added == range(1, 6)
    with Journal.read(folder / "journal.db") as journal:
        assert journal.round(1).dealers == (manager.id,)


def test_a_training_journal_is_made_only_for_a_good_sheet(folder, tmp_path):
    assert "--training" in refused("import", POWER_CUT, "--data", folder)
    for bad in (WIN | {"ante": 0}, WIN | {"time": "01/02/2026"}):
        refused("import", save(tmp_path, bad), "--training", "--data", folder)
    assert not folder.exists()
    assert run("import", POWER_CUT, "--training", "--data", folder).exit_code == 0
    assert "round 6" in run("import", save(tmp_path, WIN), "--data", folder).stdout


def test_a_live_journal_needs_a_person_and_takes_no_training(live, folder, tmp_path):
    live.station.close()
    assert "are live" in refused("import", POWER_CUT, "--training", "--data", folder)
    assert "must sign in" in refused("import", POWER_CUT, "--data", folder)
    run("import", POWER_CUT, "--training", "--data", tmp_path / "practice")
    run("export", "--data", tmp_path / "practice", "-o", tmp_path / "practice.xlsx")

    def as_sven(path, pin=PINS["Sven"]):
        return run(
            "import", path, "--data", folder, "--user", "Sven", env={"DEALER_ASSIST_PIN": pin}
        )

    assert "exported from training" in as_sven(tmp_path / "practice.xlsx").stderr
    assert as_sven(POWER_CUT, "0000").exit_code == 2
    assert exported(folder) == []
    assert as_sven(POWER_CUT).exit_code == 0
    assert {row["entered_by"] for row in exported(folder)} == {"Sven"}
