"""A jackpot at the desk: finding its wins, and supposing one."""

from dealer_assist.game import commands as do
from dealer_assist.journal.index import Flag
from dealer_assist.rule_files import ready_rules
from dealer_assist.services.approval import Approval
from dealer_assist.services.configure import save_rules
from dealer_assist.ui.desk.find.filter_panel import FilterPanel
from dealer_assist.ui.desk.replay.what_if import WhatIfDialog
from tests.support import enter, login


def offer_jackpot(table):
    save_rules(table.station, ready_rules()["Progressive jackpot"], login("Mara"))


def test_only_a_house_with_a_jackpot_can_search_for_its_wins(window, live):
    panel = FilterPanel(window.desk)
    panel.flag.choose(Flag.JACKPOT_WIN)
    assert panel.flag.value is None
    offer_jackpot(live)
    panel.refresh()
    panel.flag.choose(Flag.JACKPOT_WIN)
    assert panel.flag.value is Flag.JACKPOT_WIN


def test_a_supposed_share_asks_for_the_meter(qtbot, window, live):
    offer_jackpot(live)
    live.do(do.PlaceStakes((do.Stake(1, 1000, jackpot=100),)))
    enter(live, "3s")
    live.do(do.RestBet())
    enter(live, "Qs Qd 8c 6d")
    enter(live, "5h 6h 7h 8h Kh")
    live.do(do.Pay(), Approval(login("Sven"), ""))
    dialog = WhatIfDialog(window, window.desk, live.log, 1)
    dialog.choose_slot(4)
    qtbot.keyClicks(dialog.typed, "9h")
    assert "the meter's reading is needed" in dialog.right.verdict.text()
    qtbot.keyClicks(dialog.meter, "20000")
    assert dialog.difference.text() == "The player would be 2,850 EUR better off."
