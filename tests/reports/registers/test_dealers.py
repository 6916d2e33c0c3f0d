from pytest import approx, mark

from dealer_assist.game import commands as do
from dealer_assist.integrity import verify
from dealer_assist.services.importing import import_sheet
from dealer_assist.services.permissions import Permission
from tests.closing_support import close, next_day
from tests.desk_support import desk_beside
from tests.integrity.tampering import edit
from tests.reports.reading import report
from tests.reports.registers.workbooks import picked, workbook
from tests.support import deal, login, play

FULL_TABLE = (None,) * 7
COUNTS = ("Rounds", "Hands", "Wrong payments", "Wrong payments per 1,000", "Remark")


def pay_wrongly(table, relief=None):
    deal(table)
    if relief:
        table.change_dealer(login(relief))
    table.do(do.RecordPayment(1, 120_00))
    table.do(do.Pay())


def test_a_few_rounds_condemn_nobody(live, folder):
    pay_wrongly(live)
    row = workbook(folder, "dealers").by_name("Dealers")["Dana"]
    assert picked(row, *COUNTS, "Overpaid") == [1, 1, 1, None, "Too little play", 10]
    assert "Too little play" in report(folder, "dealers")


def test_with_enough_play_there_are_rates_and_a_dealer_can_stand_out(live, folder):
    for dealer, mistakes in {"Dana": 1, "Dirk": 40}.items():
        live.change_dealer(login(dealer))
        with live.station.journal.transaction():
            for _ in range(72):
                play(live, hands=FULL_TABLE)
            for _ in range(mistakes):
                pay_wrongly(live)
    rows = workbook(folder, "dealers").by_name("Dealers")
    assert {name: picked(row, *COUNTS) for name, row in rows.items()} == {
        "Dana": [73, 505, 1, approx(1000 / 505), "Nothing unusual"],
        "Dirk": [112, 544, 40, approx(40_000 / 544), "Many wrong payments."],
        "All dealers": [185, 1049, 41, approx(41_000 / 1049), None],
    }


def test_a_mistake_in_a_shared_round_is_against_neither_even_once_closed(live, folder, clock):
    pay_wrongly(live, relief="Dirk")
    pay_wrongly(live)
    before = workbook(folder, "dealers").rows("Dealers")
    assert [picked(row, "Dealer", "Rounds", "Wrong payments") for row in before] == [
        ["Dana", 1, 0],
        ["Dirk", 1, 1],
        ["Relieved in mid-round", None, 1],
        ["All dealers", 2, 2],
    ]
    next_day(clock)
    with desk_beside(live) as desk:
        close(desk.station)
    after = workbook(folder, "dealers")
    assert after.rows("Dealers") == before
    assert "sealed totals" in after.about


@mark.parametrize(
    "change",
    [
        "UPDATE rounds SET flags = 0",
        "UPDATE rounds SET day = '2020-01-01' WHERE round = 1",
        "UPDATE boxes SET paid = computed",
        "DELETE FROM entries WHERE type = 'dealer_changed'",
    ],
)
def test_a_shared_round_of_a_closed_day_cannot_be_hidden(live, folder, clock, monkeypatch, change):
    monkeypatch.setattr(verify, "WHOLE_CHECK_ENTRIES", 0)
    pay_wrongly(live, relief="Dirk")
    play(live)
    days = dict.fromkeys(("first_day", "last_day"), live.station.today())
    next_day(clock)
    with desk_beside(live) as desk:
        close(desk.station)
    assert "DAMAGED OR INCOMPLETE" not in report(folder, "dealers", **days)
    edit(folder, change)
    assert "DAMAGED OR INCOMPLETE" in report(folder, "dealers", **days)


def test_a_round_entered_later_belongs_to_no_dealer(table, folder, tmp_path):
    play(table)
    sheet = tmp_path / "paper.csv"
    sheet.write_text("round,box,ante,decision,cards,dealer\n1,1,10,fold,,Qs Qd 8c 6d 3s\n")
    table.station.sign_in_to_training(Permission.IMPORT)
    import_sheet(table.station, sheet)
    sheets = workbook(folder, "dealers")
    assert [row["Rounds"] for row in sheets.rows("Dealers")] == [1, 1]
    assert "1 round was entered later" in sheets.about


def test_a_dealer_at_two_tables_has_one_row(floor):
    for name in ("North", "South"):
        floor.play_and_publish(floor.table(name))
    floor.collect()
    rows = workbook(floor.desk.folder, "dealers").rows("Dealers")
    assert [picked(row, "Dealer", "Rounds") for row in rows] == [["Dana", 2], ["All dealers", 2]]
