from dealer_assist.game import commands as do
from dealer_assist.journal.events.house import Role
from dealer_assist.queries.search import finding as search
from dealer_assist.services import staff
from dealer_assist.services.station import Credentials
from dealer_assist.ui.desk.find import hit_model
from tests.support import deal, enter, login, play
from tests.ui.desk.driving import FOUR_BOXES, cells, dialog_of, go_to


def test_new_hands_appear_by_themselves_and_the_choice_stays(window, side):
    play(side.table)
    find = go_to(window, "Find")
    play(side.table, players=["Newcomer"])
    deal(side.table)
    window.desk.poll()
    assert cells(find.model, "Hand") == ["In play", "Flush", "Flush"]
    assert find.view.current.round.round == 1
    find.line.setText("newc")
    assert cells(find.model, "Round") == ["2"]


def test_results_come_a_page_at_a_time_and_filters_outrank_words(window, side, monkeypatch):
    monkeypatch.setattr(search, "PAGE_ROUNDS", 2)
    for _ in range(5):
        play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "Find")
    find.line.setText("box 1")
    find.filters.choices["box"].setCurrentText("Box 4")
    find.filters.entries["amount"].setText("lots")
    assert find.reading == ["Box 4", "Not understood: lots"]
    assert cells(find.model, "Round") == ["5", "4"]
    while find.model.canFetchMore():
        find.model.fetchMore()
    assert cells(find.model, "Round") == list("54321")


def test_a_slow_search_goes_to_the_background_and_a_newer_one_wins(
    qtbot, window, side, monkeypatch
):
    play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "Find")
    monkeypatch.setattr(hit_model, "PATIENCE_SECONDS", -1)
    monkeypatch.setattr(search, "_STEPS_BETWEEN_CHECKS", 1)
    find.line.setText("box 2")
    find.line.setText("box 4")
    assert (find.summary.text(), find.model.rows) == ("Searching…", [])
    qtbot.waitUntil(lambda: not find.model.searching)
    assert cells(find.model, "Box") == ["4"]


def test_replay_steps_through_undone_entries_and_what_if_stores_nothing(qtbot, window, side):
    side.table.do(do.PlaceStakes((do.Stake(1, 1000),)))
    enter(side.table, "4s")
    side.table.do(do.Undo())
    enter(side.table, "3s")
    side.table.do(do.RestBet())
    enter(side.table, "Qs Qd 8c 6d")
    enter(side.table, "2h 5h 9h Jh Kd")
    side.table.do(do.Pay())
    heads = [journal.head() for journal in side.records.journals]
    window.show_hand(side.hand().journal, 1)
    page, up_cards = window.page("Replay"), []
    page.replay.buttons["|◀ Start"].click()
    for _ in range(4):
        up_cards.append(page.felt.state.up_card)
        page.replay.buttons["Step ▶"].click()
    assert up_cards == [None, "4s", None, "3s"]
    assert cells(page.replay.steps, "Entry")[1] == "The up card is 4♠. (undone)"
    page.what_if.click()
    dialog = dialog_of(window)
    dialog.choose_slot(4)
    qtbot.keyClicks(dialog.typed, "kh")
    assert [s.figures["Net"].value.text() for s in (dialog.left, dialog.right)] == ["−30", "+110"]
    assert dialog.difference.text() == "The player would be 140 EUR better off."
    assert [journal.head() for journal in side.records.journals] == heads


def test_find_a_hand_starts_a_new_question(window, side):
    play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "Find")
    find.line.setText("flush")
    find.filters.choices["box"].setCurrentText("Box 2")
    go_to(window, "Overview").find_hand.click()
    assert (window.current, find.line.text(), len(find.model.rows)) == ("Find", "", 4)


def test_replay_has_room_for_the_dealers_whole_name(window, side):
    name = "Marco Bellini-Rossi"
    staff.add_person(side.table.station, name, Role.DEALER, "8264", login("Mara"))
    side.table.change_dealer(Credentials(name, "8264"))
    play(side.table)
    view = go_to(window, "Replay").replay.view
    assert name in cells(view.source, "By")
    assert view.columnWidth(1) >= view.fontMetrics().horizontalAdvance(name) + 16
