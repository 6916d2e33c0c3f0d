"""What a report or an export must not pass over in silence."""

from contextlib import closing

import pytest

from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.schema import current_format
from dealer_assist.services.approval import Approval
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.support import login, play, run


@pytest.mark.parametrize("fault", ["was changed", "is missing"])
def test_a_disputes_report_checks_its_own_files(live, folder, tmp_path, fault):
    play(live)
    play(live)
    clip = tmp_path / "clip.bin"
    clip.write_bytes(b"video")
    with desk_beside(live) as desk:
        desk.attach(desk.dispute(1), clip)
        desk.dispute(2)
    assert "NOT VERIFIED" not in report(folder, "dispute", number=1)
    [kept] = (path for path in (folder / "attachments").rglob("*") if path.is_file())
    if fault == "is missing":
        kept.unlink()
    else:
        kept.write_bytes(b"other")
    pdf = report(folder, "dispute", number=1)
    assert all("NOT VERIFIED" in page for page in pdf.pages)
    assert f"The file 'clip.bin' of dispute 1 {fault}." in pdf
    players = report(folder, "dispute", number=1, players_copy=True)
    assert "NOT VERIFIED" in players and "clip.bin" not in players.everything()
    assert "NOT VERIFIED" not in report(folder, "dispute", number=2)


@pytest.mark.parametrize("file", ["journal.db", "desk.db"])
def test_a_newer_format_with_a_dispute_asks_for_an_update(live, folder, tmp_path, file):
    play(live)
    with desk_beside(live) as desk:
        desk.dispute()
    live.station.close()
    with closing(sqlite3.connect(folder / file)) as connection:
        connection.execute(f"PRAGMA user_version = {current_format() + 1}")
    pdf = ("-o", tmp_path / "out.pdf")
    for command in (["verify"], ["report", "dispute", *pdf], ["report", "day", *pdf], ["export"]):
        done = run(*command, "--data", folder)
        assert (done.exit_code, "Update the program" in done.output) == (2, True), command
        assert "swapped" not in done.output


def test_an_export_warns_of_entries_that_the_desk_lacks(floor):
    table = floor.table()
    floor.play_and_publish(table, 3)
    floor.files()[1].unlink()
    floor.collect()
    done = run("export", "--data", floor.desk.folder)
    assert done.exit_code == 0 and "Note: Table 1 has a gap" in done.stderr
    floor.publish(table)
    floor.collect()
    assert not run("export", "--data", floor.desk.folder).stderr


def test_an_export_warns_of_rounds_that_were_not_entered(live, folder):
    play(live)
    live.note_gap(3, Approval(login("Sven"), "Power cut"))
    said = run("export", "--data", folder).stderr
    assert "Note: Table 1, noted at 2026-03-14" in said and "Power cut" in said
    assert "Power cut" not in run("export", "--from", "2026-03-15", "--data", folder).stderr
