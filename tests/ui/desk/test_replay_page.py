from dealer_assist.game import commands as do
from dealer_assist.journal.events.house import Role
from dealer_assist.services import staff
from dealer_assist.services.station import Credentials
from tests.support import enter, login, play
from tests.ui.desk.driving import cells, dialog_of, go_to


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
    page, up_cards = window.page("replay"), []
    page.entries.start.click()
    for _ in range(4):
        up_cards.append(page.felt.state.up_card)
        page.entries.step.click()
    assert up_cards == [None, "4s", None, "3s"]
    assert cells(page.entries.view.source, "Entry")[1] == "The up card is 4♠. (undone)"
    page.what_if.click()
    dialog = dialog_of(window)
    dialog.choose_slot(4)
    qtbot.keyClicks(dialog.typed, "kh")
    assert [s.net.value.text() for s in (dialog.left, dialog.right)] == ["−30", "+110"]
    assert dialog.difference.text() == "The player would be 140 EUR better off."
    assert [journal.head() for journal in side.records.journals] == heads


def test_replay_has_room_for_the_dealers_whole_name(window, side):
    name = "Marco Bellini-Rossi"
    staff.add_person(side.table.station, name, Role.DEALER, "8264", login("Mara"))
    side.table.change_dealer(Credentials(name, "8264"))
    play(side.table)
    view = go_to(window, "replay").entries.view
    assert name in cells(view.source, "By")
    assert view.columnWidth(1) >= view.fontMetrics().horizontalAdvance(name) + 16
