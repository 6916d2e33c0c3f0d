"""Reports, `verify` and `restore` agree about journals that are gone, and about two histories."""

from contextlib import closing
from itertools import permutations

import pytest

from dealer_assist.floor.backup import back_up
from dealer_assist.floor.restore import restore
from dealer_assist.integrity.checkpoint import parse_checkpoints, read_checkpoint_file
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.journal.seals import create_key, key_path
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services import disputes, opening
from dealer_assist.services.floor.following import accept_desk
from dealer_assist.services.floor.tables import review_finding
from dealer_assist.statements.attention import needs_attention
from dealer_assist_reports import results
from tests.desk_support import desk_beside
from tests.integrity.tampering import check_folder, edit
from tests.reports.reading import report
from tests.reports.test_damage import MARK
from tests.support import PINS, login, play, run

ON_DAYS = ("day", "period", "exceptions", "protection")
STRAY = "holds the key of journal"


@pytest.fixture
def ruled(table, folder):
    play(table)
    table.shifts.close()
    with desk_beside(table) as desk:
        disputes.rule(desk.station, desk.records, desk.dispute(), Ruling.GOODWILL, "Kind", 500)
    table.station.close()
    return folder


def verify_against(pdf, folder):
    return run("verify", "--checkpoint", pdf.path, "--data", folder)


def test_the_shift_report_witnesses_rulings(ruled, monkeypatch):
    coded, qr_code = [], results.qr_code
    monkeypatch.setattr(results, "qr_code", lambda *a: coded.append(a[1]) or qr_code(*a))
    shift = report(ruled, "shift")
    printed = parse_checkpoints(read_checkpoint_file(shift.path))
    assert [point.text for point in printed] == coded
    checked = check_folder(ruled, checkpoint="\n".join(coded))
    assert [r.witness.seq == r.head_seq for r in checked.journals] == [True, True]

    ruling = "SELECT seq FROM entries WHERE type = 'dispute_ruled'"
    edit(ruled, f"DELETE FROM entries WHERE seq >= ({ruling})", file="desk.db")
    cut = verify_against(shift, ruled)
    assert (cut.exit_code, "The tail was cut" in cut.output) == (1, True)
    (ruled / "desk.db").unlink()
    key_path(ruled / "desk.db", printed[1].journal).unlink()
    assert verify_against(shift, ruled).exit_code == 1


@pytest.mark.parametrize("follows", [True, False])
def test_a_shift_report_from_one_machine_checks_the_table_on_another(floor, follows):
    table = floor.table(rounds=1)
    opening.open_desk_station(table.station.folder, floor.clock).close()
    if follows:
        accept_desk(table.station, floor.notice(), login("Mara"))
    floor.publish(table)
    floor.collect()
    for printed_at, checked_at in permutations((floor.desk.folder, table.station.folder)):
        checked = verify_against(report(printed_at, "shift"), checked_at)
        assert (checked.exit_code, "check it at the desk" in checked.output) == (0, True)


def test_a_desk_that_was_replaced_fails_its_own_shift_report(floor):
    table = floor.table(rounds=1)
    floor.publish(table)
    floor.collect()
    shift, other = report(floor.desk.folder, "shift"), floor.root / "other"
    assert (
        run(
            "collect",
            floor.share,
            "--accept",
            "--user",
            "Mara",
            "--data",
            other,
            env={"DEALER_ASSIST_PIN": PINS["Mara"]},
        ).exit_code
        == 0
    )
    assert run("verify", "--data", other).exit_code == 0
    assert verify_against(shift, other).exit_code == 1


def test_a_backup_older_than_a_checkpoint_says_so(ruled, tmp_path, clock):
    backup = back_up(ruled, tmp_path / "vault")
    with opening.open_desk_station(ruled, clock) as desk:
        desk.record(*check_folder(ruled).checked)
    assert "may only be older" in verify_against(report(ruled, "shift"), backup.path).output


def test_a_key_without_its_journal_is_noted_everywhere(ruled):
    assert not check_folder(ruled).notes
    (ruled / "desk.db").unlink()
    checked = check_folder(ruled)
    assert checked.ok
    assert [STRAY in note for note in checked.notes] == [True]
    for kind in ("round", "shift", *ON_DAYS):
        pdf = report(ruled, kind)
        assert "A journal may be missing" in pdf
        assert STRAY in pdf


def test_a_key_left_by_a_crash_can_be_reviewed(floor):
    create_key(key_path(floor.desk.journal.path, "ab" * 16))
    assert "There was no play" not in report(floor.desk.folder, "day")
    [finding] = floor.findings()
    review_finding(floor.desk, finding, "Set-up was cut short.")
    assert "There was no play" in report(floor.desk.folder, "day")


def test_a_restored_terminal_has_no_stray_key(floor):
    back_up(floor.table(rounds=1).station.folder, floor.root / "vault")
    restore(floor.root / "vault", floor.root / "new")
    floor.reopen(floor.root / "new")
    assert not check_folder(floor.root / "new").notes
    assert "missing" not in report(floor.root / "new", "day")


def test_an_accepted_table_that_is_gone_is_named(floor):
    kept, lost = floor.table("Table 1", 1), floor.table("Table 10", 1)
    for table in (kept, lost):
        floor.publish(table)
    floor.collect()
    floor.copy_of(lost).unlink()
    folder = floor.desk.folder
    for kind in ON_DAYS:
        pdf = report(folder, kind)
        assert MARK in pdf
        assert "accepted as Table 10, is missing" in pdf
    assert MARK not in report(folder, "day", table="Table 1")
    with Records(folder) as records:
        day = records.house.calendar.gaming_day(floor.clock())
        [matter] = needs_attention(records, Cases(records.journals), day, floor.clock())
    assert "Table 10" in matter.text
    review_finding(floor.desk, floor.findings()[0], "Lost with the disk.")
    assert (MARK in report(folder, "day"), check_folder(folder).ok) == (True, False)
    floor.collect()
    assert (MARK in report(folder, "day"), check_folder(folder).ok) == (False, True)


def test_a_lost_journal_beside_a_desk_is_not_called_no_play(ruled):
    (ruled / "journal.db").unlink()
    for kind in ON_DAYS:
        pdf = report(ruled, kind)
        assert MARK in pdf
        assert "own table has no journal.db" in pdf
        assert "There was no play" not in pdf


def test_a_full_check_remembers_a_table_that_nothing_else_cites(table, folder, clock):
    with closing(opening.open_desk_station(folder, clock)) as desk, Records(folder) as records:
        desk.record(*check_folder(records.folder).checked)
    table.station.close()
    (folder / "journal.db").unlink()
    assert (MARK in report(folder, "day"), check_folder(folder).ok) == (True, False)


def test_two_histories_fail_that_tables_reports_until_reviewed(floor):
    table, other = floor.table(rounds=1), floor.table("Table 2", 1)
    twin = floor.twin(table)
    play(table)
    play(twin, ante=2000)
    for source in (table, other, twin):
        floor.collect(source.station.folder)
    folder = floor.desk.folder
    assert not check_folder(folder).ok
    for kind in ("round", "shift", *ON_DAYS):
        pdf = report(folder, kind, table=None if kind in ON_DAYS else "Table 1")
        assert "NOT VERIFIED: Table 1 has two histories" in pdf
        assert MARK in pdf
    assert "Integrity Table 2 verified" in report(folder, "day", table="Table 2")
    review_finding(floor.desk, floor.findings()[0], "A copied terminal.")
    day = report(folder, "day")
    assert (MARK in day, check_folder(folder).ok) == (False, True)
    assert "Reviewed: A copied terminal." in day


def test_restore_does_not_call_two_histories_verified(floor):
    old = floor.table(rounds=1)
    back_up(old.station.folder, floor.root / "vault")
    restore(floor.root / "vault", floor.root / "new")
    new = floor.reopen(floor.root / "new")
    new.shifts.open()
    new.shifts.change_deck("D-2")
    for table in (old, new):
        play(table)
        floor.collect(table.station.folder)
    restored = restore(floor.desk.folder, floor.root / "again", "Table 1")
    assert (restored.sound, check_folder(floor.root / "again").ok) == (False, False)
    assert "two histories for round 2" in " ".join(restored.summary)
    assert "The records verify" not in " ".join(restored.summary)
