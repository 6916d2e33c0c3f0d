import pytest
from PySide6.QtCore import Qt, QTime
from PySide6.QtWidgets import QAbstractButton, QApplication

from dealer_assist.queries.search import hands as paging
from dealer_assist.ui.desk.find import hit_model
from dealer_assist.ui.desk.find.time_picker import RANGE
from dealer_assist.ui.desk.window import DeskWindow
from dealer_assist.ui.widgets.records import RecordTable
from tests.desk_support import desk_beside
from tests.support import deal, play
from tests.ui.desk.driving import FOUR_BOXES, cells, go_to

MINUTE_MS = 60_000


def click(qtbot, page, name):
    """One real click, on whatever is on top at the middle of the button with this name."""
    [wanted] = [b for b in page.findChildren(QAbstractButton) if b.accessibleName() == name]
    QApplication.processEvents()
    window = page.window()
    middle = wanted.mapTo(window, wanted.rect().center())
    qtbot.mouseClick(window.childAt(middle), Qt.MouseButton.LeftButton)


def test_box_four_about_twenty_minutes_ago_takes_two_clicks(qtbot, window, side, clock):
    for minutes_until_the_next in (40, 20):
        play(side.table, hands=FOUR_BOXES)
        clock.now_ms += minutes_until_the_next * MINUTE_MS
    window.resize(1024, 768)
    find = go_to(window, "find")
    assert len(find.model.rows) == 8
    click(qtbot, find, "Last 30 minutes")
    click(qtbot, find, "Box 4")
    assert (cells(find.model, "Round"), cells(find.model, "Box")) == (["2"], ["4"])
    qtbot.mouseClick(find.open, Qt.MouseButton.LeftButton)
    replay = window.page(window.current)
    assert (replay.title.text(), replay.box) == ("Table 1 · round 2", 4)


def test_with_a_time_other_hands_follow_the_matches_and_are_marked(qtbot, window, side):
    for hand in ("2h 5h 9h Jh Kh", "2h 5h 9h Jh Kd", None):
        play(side.table, hands=[hand])
    find = go_to(window, "find")
    find.filters.hand.setCurrentText("Flush")
    assert find.summary.text() == "1 hand matches."
    click(qtbot, find, "Last 10 minutes")
    assert cells(find.model, "Round") == ["1", "3", "2"]
    assert cells(find.model, "Notes") == ["", "Unknown", "Differs"]
    inks = [find.model.index(row, 0).data(Qt.ItemDataRole.ForegroundRole) for row in range(3)]
    assert inks[0] != inks[1] == inks[2]


def test_the_page_says_every_way_in_which_it_read_the_text(qtbot, window, side):
    play(side.table, hands=FOUR_BOXES, players=["As", "Member 1"])
    side.dispute(1, 4)
    find = go_to(window, "find")
    for typed, said in {
        "As": "Read as A♠ in the player's or the dealer's hand or the player As.",
        "1": "Read as round 1, dispute 1 or the player Member 1.",
        "dana": "Read as the dealer Dana.",
        "": "",
    }.items():
        find.text.setText(typed)
        assert (find.reading.text(), bool(find.model.rows)) == (said, True)
    qtbot.keyClicks(find.text, "box 4, about twenty minutes ago")
    assert "Use the filters" in find.reading.text() and find.reading.isVisible()
    assert not find.model.rows and not find.open.isEnabled()


@pytest.mark.parametrize(
    ("least", "most", "complaint"),
    [
        ("lots", "", "is not an amount"),
        ("", "1,000", "thousands separator"),
        ("-30", "", "minus sign"),
        ("50", "20", "larger than the second"),
    ],
)
def test_an_amount_that_cannot_be_read_finds_nothing(window, side, least, most, complaint):
    play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "find")
    find.filters.amount_from.setText(least)
    find.filters.amount_to.setText(most)
    window.desk.refresh()
    assert complaint in find.reading.text() and not find.model.rows
    find.filters.amount_from.setText("20")
    find.filters.amount_to.setText("30,00")
    assert (cells(find.model, "Net paid"), find.reading.text()) == (["−30.00"], "")


def test_a_range_is_in_the_casinos_time(qtbot, window, side, clock):
    for _ in range(3):
        play(side.table)
        clock.now_ms += 60 * MINUTE_MS
    find = go_to(window, "find")
    time = find.filters.time
    time.toggles.buttons[RANGE].click()
    time.first.setTime(QTime(21, 0))
    time.last.setTime(QTime(21, 30))
    assert [began[:10] for began in cells(find.model, "Began")] == ["14 Mar 21:"]
    time.last.setTime(QTime(20, 0))
    assert (find.reading.text(), find.model.rows) == ("The time range ends before it begins.", [])


def test_in_old_training_records_minutes_count_back_from_the_last_round(qtbot, table, clock):
    play(table)
    clock.now_ms += 7 * 24 * 60 * MINUTE_MS
    with desk_beside(table) as side:
        window = DeskWindow(side.station)
        window.show()
        find = go_to(window, "find")
        click(qtbot, find, "Last 10 minutes")
        assert find.model.rows and find.filters.time.since.text() == "Since 14 Mar 19:50"
        window.close()


def test_new_hands_appear_by_themselves_and_the_choice_stays(qtbot, window, side, clock):
    play(side.table)
    find = go_to(window, "find")
    click(qtbot, find, "Last 10 minutes")
    clock.now_ms += 20 * MINUTE_MS
    play(side.table, players=["Newcomer"])
    deal(side.table)
    window.desk.poll()
    assert cells(find.model, "Hand") == ["In play", "Flush", "Flush"]
    assert find.view.current.round.round == 1
    click(qtbot, find, "Any time")
    find.text.setText("newc")
    assert cells(find.model, "Round") == ["2"]


def test_results_come_a_page_at_a_time(qtbot, window, side, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_HANDS", 2)
    for _ in range(5):
        play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "find")
    find.filters.box.buttons[4].click()
    assert cells(find.model, "Round") == ["5", "4"]
    while find.model.canFetchMore():
        find.model.fetchMore()
    assert (cells(find.model, "Round"), find.summary.text()) == (list("54321"), "5 hands match.")


def test_a_slow_search_goes_to_the_background_and_a_newer_one_wins(
    qtbot, window, side, monkeypatch
):
    play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "find")
    monkeypatch.setattr(hit_model, "PATIENCE_SECONDS", -1)
    find.filters.box.buttons[2].click()
    find.filters.box.buttons[4].click()
    assert (find.summary.text(), find.model.rows) == ("Searching…", [])
    qtbot.waitUntil(lambda: not find.model.searching)
    assert cells(find.model, "Box") == ["4"]


def test_find_a_hand_starts_a_new_question(window, side):
    play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "find")
    find.text.setText("Kd")
    find.filters.time.toggles.buttons[RANGE].click()
    find.filters.box.buttons[2].click()
    find.filters.outcome.setCurrentText("Win")
    find.filters.amount_to.setText("1")
    go_to(window, "overview").find_hand.click()
    assert (window.current, find.text.text(), len(find.model.rows)) == ("find", "", 4)


def test_the_page_fits_a_small_screen(window, side):
    play(side.table, hands=FOUR_BOXES, players=["W" * 200])
    window.resize(1024, 768)
    find = go_to(window, "find")
    find.filters.time.toggles.buttons[RANGE].click()
    for typed in ("w", "Kd", ""):
        find.text.setText(typed)
        QApplication.processEvents()
        assert find.minimumSizeHint().width() <= 1024 - window.side_bar.width()
        assert not find.view.horizontalScrollBar().isVisible()
        widths = {c.title: find.view.columnWidth(n) for n, c in enumerate(find.model.columns)}
        assert min(widths["Player"], widths["Notes"]) >= 100
        assert bool(widths["Dealer's cards"]) == (typed == "Kd")


@pytest.mark.parametrize(
    ("title", "text"),
    [("Began", "2026-03-14 21:05"), ("Table", "Table 10"), ("Hand", "Three of a kind")],
)
def test_the_longest_usual_text_fits_its_column(window, title, text):
    table = go_to(window, "find").findChild(RecordTable)
    place = [column.title for column in table.source.columns].index(title)
    margins = 14
    assert table.columnWidth(place) - margins >= table.fontMetrics().horizontalAdvance(text)
