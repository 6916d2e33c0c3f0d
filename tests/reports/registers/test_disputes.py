from datetime import date

from dealer_assist.game import commands as do
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.events.cases import HandRef, Ruling
from dealer_assist.queries.records import Records
from dealer_assist.services import disputes
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.reports.registers.workbooks import picked, workbook
from tests.support import login, play, run


def rule(desk, number, ruling=Ruling.UPHOLD, amount=None):
    disputes.rule(desk.station, desk.records, number, ruling, "Seen on video", amount)


def test_a_row_has_real_dates_and_amounts(live, folder, clock):
    play(live)
    with desk_beside(live) as desk:
        desk.dispute(amount=20_50)
        clock.now_ms += 3 * DAY_MS
        rule(desk, 1, Ruling.GOODWILL, 12_34)
        disputes.record_notified(desk.station, desk.records, 1, "007")
    [row] = workbook(folder, "disputes", clock).rows("Disputes")
    assert picked(row, "No.", "Days open", "In dispute", "Adjustment") == [1, 3, 20.5, 12.34]
    assert picked(row, "Hand", "Regulator’s reference") == ["Table 1, round 1, box 1", "007"]
    assert row["Played on"].date() == date(2026, 3, 14)
    # In the casino's own time.
    assert [(row[t].day, row[t].hour) for t in ("Opened", "Ruled")] == [(14, 20), (17, 20)]
    pdf = report(folder, "disputes")
    assert "with goodwill. Seen on video 20.50 +12.34 007" in pdf


def test_a_large_ruling_names_both_people(live, folder):
    play(live)
    with desk_beside(live) as desk:
        terms = (desk.dispute(), Ruling.GOODWILL, "Kind", live.station.house.rules.large_win + 1)
        disputes.rule(desk.station, desk.records, *terms, second=login("Sven"))
    [row] = workbook(folder, "disputes").rows("Disputes")
    assert row["Ruled by"] == "Mara, approved by Sven"


def test_the_period_holds_what_was_open_in_it(live, folder, clock):
    with desk_beside(live) as desk:
        for number in (1, 2, 3, 4):
            play(live)
            desk.dispute(number)
        rule(desk, 1)
        clock.now_ms += 10 * DAY_MS
        rule(desk, 2)
        clock.now_ms += 10 * DAY_MS
        rule(desk, 3)
        desk.dispute(1)
    day = date(2026, 3, 24)
    rows = workbook(folder, "disputes", clock, first_day=day, last_day=day).by_name("Disputes")
    assert {number: row["Days open"] for number, row in rows.items()} == {2: 10, 3: 20, 4: 20}
    assert picked(rows[4], "Ruling", "Regulator’s reference") == ["Still open.", "Must be told"]


def test_it_says_which_ruling_stands(live, folder):
    play(live)
    with desk_beside(live) as desk:
        rule(desk, desk.dispute(), Ruling.GOODWILL, 10_00)
        rule(desk, 1, Ruling.GOODWILL, 15_00)
        rule(desk, desk.dispute())
    first, second = workbook(folder, "disputes").rows("Disputes")
    assert first["Ruling"].endswith("This replaces an earlier ruling. Superseded by dispute 2.")
    assert (second["Ruling"], first["Adjustment"], second["Adjustment"]) == (
        "Computed result upheld.",
        15,
        -15,
    )


def test_users_text_stays_text(live, folder):
    live.do(do.PlaceStakes((do.Stake(1, 10_00),)))
    texts = {"Player": "=1+1", "Claim": "<r><b>2026-03-14</b> & co</r>"}
    with desk_beside(live) as desk:
        desk.dispute(player=texts["Player"], claim=texts["Claim"])
    sheets = workbook(folder, "disputes")
    assert picked(sheets.rows("Disputes")[0], *texts) == list(texts.values())
    assert "f" not in {cell.data_type for row in sheets.book["Disputes"] for cell in row}
    assert all(text in report(folder, "disputes") for text in texts.values())


def test_a_dispute_outlives_its_tables_journal(floor, clock):
    table = floor.table()
    floor.play_and_publish(table)
    floor.collect()
    with Records(floor.desk.folder) as records:
        hand = HandRef(table.station.journal.id, 1, 1)
        disputes.open_dispute(floor.desk, records, hand, player="Ann", claim="A flush")
    floor.copy_of(table).unlink()
    sheets = workbook(floor.desk.folder, "disputes", clock)
    assert sheets.rows("Disputes")[0]["Hand"] == "A missing table, round 1, box 1"
    assert sheets.warning.startswith("Incomplete")


def test_the_files_name_chooses_page_or_workbook(live, folder, tmp_path):
    for name, start in {"a.pdf": b"%PDF", "a.XLSX": b"PK"}.items():
        assert run("report", "disputes", "-o", tmp_path / name, "--data", folder).exit_code == 0
        assert (tmp_path / name).read_bytes().startswith(start)
    refused = run("report", "disputes", "-o", tmp_path / "a.csv", "--data", folder)
    assert (refused.exit_code, (tmp_path / "a.csv").exists()) == (2, False)
    assert ".xlsx for a workbook" in refused.output
