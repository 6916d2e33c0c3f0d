"""Whatever is pressed, the window neither faults nor traps the dealer."""

from random import Random

import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.game.plan import settled_event
from dealer_assist.journal.events.house import TerminalSaved
from dealer_assist.rule_files import rules_from_text
from dealer_assist.services.configure import save_rules, save_terminal
from dealer_assist.services.station import Credentials
from dealer_assist.text import _
from tests.integrity import outsider
from tests.ui.table.dealers import Touch

LEAVES_THE_WINDOW = {"Settings", "Reports", "Print", "Close the shift"}
OTHER_HOUSES = {
    "no exchange": "exchange_counts = []\nblind_boxes = false\nopen_boxes = 1",
    "common prizes": """boxes = 3
        exchange_counts = [1, 2]
        forced_bet_after = [2]
        bonus_on_exchange = "paid_first"
        bonus_on_loss = "lost"
        bonus_odds.pair = 2
        jackpot = { stake = 1, pair = "1%", ace_king = 5, two_pair = 1 }""",
}


def wander(dealer, rng):
    window, chance = dealer.window, rng.random()
    screen = window.showing
    # The walk may have chosen another language.
    leaving = set(map(_, LEAVES_THE_WINDOW))
    buttons = [b for b in screen.buttons if b.enabled and b.label not in leaving]
    main = [button for button in buttons if "Enter" in button.keys]
    targets = list(dealer.felt_targets())
    if getattr(window.controller.question, "people", None) and chance < 0.9:
        dealer.key("Enter")
    elif screen.barred is not None and chance < 0.85:
        dealer.card(rng.choice([card for card in DECK if card not in screen.barred]))
    elif main and chance < 0.4:
        dealer.press_button(main[0])
    elif targets and chance > 0.96:
        dealer.tap_felt(rng.choice(targets))
    else:
        dealer.press_button(rng.choice(buttons))


@pytest.mark.parametrize(
    ("seed", "rules"),
    [
        *((0, ""), (1, "")),
        *(pytest.param(seed, "", marks=pytest.mark.slow) for seed in range(2, 12)),
        *(pytest.param(n, r, marks=pytest.mark.slow) for n in range(4) for r in OTHER_HOUSES),
    ],
)
def test_random_taps(table, seat, seed, rules):
    rng = Random(seed)
    if rules:
        save_rules(table.station, rules_from_text(OTHER_HOUSES[rules]), Credentials("manager"))
    save_terminal(table.station, TerminalSaved(as_dealt=seed % 2 == 1), Credentials("manager"))
    dealer = seat(table, Touch)
    dealer.stake(1, "10", "1")
    if table.station.house.rules.jackpot:
        dealer.press("Jackpot")
    dealer.press("Same on all boxes")
    for _step in range(600):
        wander(dealer, rng)
        assert not dealer.console.cover.isVisible(), dealer.window.showing.cover
    assert table.recent(99)
    for log in table.recent(99):
        afresh = {b.number: settled_event(log.state.settlement(b.number)) for b in log.state.boxes}
        assert log.state.computed == afresh
    assert outsider.verify_journal(table.station.journal.path)
