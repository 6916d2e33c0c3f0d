import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication

from dealer_assist.demo.dealing import Deal
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import card_label, parse_cards
from dealer_assist.game.explanation import explain
from dealer_assist.game.payment import unapproved_wins
from dealer_assist.game.round import Stage, next_step
from dealer_assist.game.settlement import Outcome
from dealer_assist.practice.calls import Call, right_calls
from dealer_assist.practice.scores import ScoreBook
from dealer_assist.practice.topics import RoundPart
from dealer_assist.rule_files import ready_rules, rules_from_text
from dealer_assist.services.typed_text import typed_amount
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.preview.window import PdfPreview
from tests.ui.table.dealers import METHODS, K, Keyboard, Touch, accessible_name

WINNERS = {Outcome.WIN: "Player", Outcome.LOSE: "Dealer", Outcome.STANDOFF: "Standoff"}


def seen(dealer):
    felt = dealer.window.showing.felt
    return dealer.window.drill.seen(felt.marks if felt else Marks())


def approve(dealer):
    dealer.approve(who=dealer.table.station.house.name_of("supervisor"))


def enter_stakes(dealer):
    on_table = {box.number: box for box in seen(dealer).boxes}
    for number in range(1, dealer.window.session.rules.boxes + 1):
        box, kept = on_table.get(number), dealer.window.showing.felt.state.find_box(number)
        if box and kept and (box.stakes, box.blind) == (kept.stakes, kept.blind):
            continue
        if kept and kept.ante:
            dealer.select_box(number)
            dealer.press("Clear box")
        if box:
            dealer.stake(number, str(box.ante // 100), box.bonus and str(box.bonus // 100))
            dealer.press(*["Blind"] * box.blind, *["Jackpot"] * bool(box.jackpot))
    dealer.press("Deal")


def enter_round(dealer, misread=lambda cards: cards):
    """Enters only what Practice shows on its table."""
    enter_stakes(dealer)
    while dealer.window.drill.deal:
        view, step = seen(dealer), next_step(dealer.state)
        box = next(
            (b for b in view.boxes if b.number == dealer.window.showing.felt.marks.box), None
        )
        if step.stage is Stage.DECISIONS:
            if box.exchange and not dealer.state.box(box.number).exchange:
                if box.first_cards:
                    dealer.press("Claim")
                    dealer.cards(" ".join(box.shown))
                dealer.press(f"Buy {box.exchange}")
                if dealer.window.controller.question:
                    approve(dealer)
            else:
                dealer.press({Decision.BET: "Bet", Decision.FOLD: "Fold"}[box.decision])
        elif step.stage is Stage.METER:
            [meter] = [box.meter for box in view.boxes if box.number == step.box]
            dealer.press("Read the meter")
            dealer.amount(str(meter // 100))
            dealer.press("Done")
            approve(dealer)
        elif step.stage is Stage.UP_CARD:
            dealer.cards(" ".join(view.dealer))
        elif step.stage is Stage.DEALER:
            dealer.cards(" ".join(misread(view.dealer[:4])))
        elif dealer.window.showing.takes_cards:
            assert card_label(box.shown[0]) in accessible_name(dealer.window.on_the_table)
            dealer.cards(" ".join(box.shown))
        elif unapproved_wins(dealer.state):
            dealer.press("Approve")
            approve(dealer)
        else:
            dealer.press("Paid")


def case_on_screen(dealer):
    return dealer.window.session.picture.args[0]


def call_hand(dealer, overpay=0):
    for call, right in right_calls(case_on_screen(dealer)).items():
        if call is Call.QUALIFIES:
            dealer.press("Qualifies" if right else "No game")
        elif call is Call.WINNER:
            dealer.press(WINNERS[right])
        else:
            whole, _point, part = typed_amount(
                right + overpay * (call is Call.PAY), dealer.window.session.rules.currency
            ).partition(".")
            dealer.amount(f"{whole}.{part}" if part else whole)
            dealer.press("Done")


def marks(folder, trainee="Guest"):
    return [(each.topic, each.right) for each in ScoreBook(folder).tries_of(trainee)]


@pytest.mark.parametrize("kind", METHODS)
def test_both_drills_by_each_input_alone(trainee, folder, kind):
    dealer = trainee(kind)
    dealer.press("Deal a round", "Guest")
    before = dealer.inputs
    enter_round(dealer)
    assert dealer.prompt == f"A clean round, in {(dealer.inputs - before) * dealer.pause:.1f} s"
    dealer.press("Next round", "Menu", "Stop", "Call it")
    call_hand(dealer)
    assert dealer.remark.startswith("That hand was right")
    assert {right for _topic, right in marks(folder)} == {True}
    assert [topic for topic, _right in marks(folder)].count(RoundPart.WHOLE) == 1
    assert [path.name for path in folder.rglob("*")] == ["practice", "scores.jsonl"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ready_rules())
def test_both_drills_under_each_ready_rule_set(trainee, name):
    dealer = trainee()
    dealer.press("Rules", name, "Deal a round")
    assert "Table sign" not in dealer.remark
    dealer.press("Guest")
    for _ in range(2):
        enter_round(dealer)
        assert dealer.prompt.startswith("A clean round")
        assert dealer.state.rules == ready_rules()[name]
        dealer.press("Next round")
    dealer.press("Menu", "Stop", "Call it")
    for _ in range(10):
        call_hand(dealer)
    assert dealer.prompt.startswith("You called 10 of 10 right")


def test_a_misread_card_is_a_slip(trainee, folder):
    dealer = trainee()
    dealer.press("Deal a round", "Guest")
    deal = dealer.window.drill.deal
    out = {*deal.dealer, *(card for box in deal.boxes for card in box.cards)}
    wrong = next(card for suit in "shdc" if (card := deal.dealer[0][0] + suit) not in out)
    enter_round(dealer, lambda cards: (wrong, *cards[1:]))
    slip = f"The dealer held {card_label(deal.dealer[0])}, and you entered {card_label(wrong)}."
    assert slip in dealer.text_on(dealer.console.left)
    assert [topic for topic, right in marks(folder) if not right] == ["round", "dealer"]


def test_a_wrong_call_shows_the_settlements_explanation_with_the_clock_stopped(trainee, folder):
    dealer = trainee()
    dealer.press("Call it", "Guest")
    case = case_on_screen(dealer)
    assert "Settlement" not in dealer.text_on(dealer.console.felt)
    call_hand(dealer, overpay=5_00)
    assert dealer.prompt.startswith("You pay")
    assert explain(case.rules, case.box, case.dealer) in dealer.text_on(dealer.console.left)
    assert dealer.window.session.elapsed_ms is None
    assert marks(folder) == [(case.kind, False)]


def test_a_round_left_half_way_is_not_scored_and_the_next_starts_empty(trainee, folder):
    dealer = trainee(Touch)
    dealer.press("Deal a round", "Guest")
    enter_stakes(dealer)
    dealer.card(seen(dealer).dealer[0])
    dealer.tap_at(dealer.buttons_on(dealer.window.bar)["Stop"].center())
    dealer.press("Deal a round")
    assert (dealer.prompt, marks(folder)) == ("Enter the stakes", [])
    enter_round(dealer)
    assert dealer.prompt.startswith("A clean round")


def test_beside_a_live_table_it_takes_the_rules_and_touches_nothing(live, trainee, folder):
    head = live.station.journal.head()
    dealer = trainee(Keyboard)
    assert dealer.window.session.rules == live.station.house.rules
    assert not dealer.button("Rules").enabled
    dealer.press("Deal a round", "Guest")
    dealer.send_key(K.Key_F8)
    enter_round(dealer)
    dealer.press("Next round", "Menu")
    assert not {"Reports", "Settings"} & {button.label for button in dealer.window.showing.buttons}
    assert live.station.journal.head() == head
    assert not dealer.table.station.folder.is_relative_to(folder)


def test_a_claim_and_the_meter_are_shown_when_they_are_needed(trainee):
    rules = 'bonus_on_exchange = "paid_first"\n[jackpot]\nstake = 1\nstraight_flush = "10%"'
    dealer = trainee(rules=rules_from_text(rules))
    dealer.press("Deal a round", "Guest")
    hearts, clubs = parse_cards("5h 6h 7h 8h 9h"), parse_cards("2c 3c 4c 5c 6c")
    winner = Box(1, 10_00, 1_00, decision=Decision.BET, dealt=clubs, jackpot=1_00, meter=9000_00)
    claimer = winner._replace(number=2, dealt=hearts, first_cards=hearts, meter=8000_00)
    claimer = claimer._replace(exchange=1, discards=("5h",), drawn=("Kh",))
    dealer.window.drill.deal = Deal(parse_cards("Qs Qd 8c 6d 3s"), (winner, claimer))
    enter_round(dealer)
    assert dealer.prompt.startswith("A clean round")
    assert [box.meter for box in dealer.state.boxes] == [9000_00, 8000_00]


def test_the_scores_open_in_the_preview(qtbot, trainee):
    dealer = trainee()
    assert not dealer.button("Print scores").enabled
    dealer.press("Call it", "Type it")
    dealer.write("Ilze Ozola")
    call_hand(dealer)
    dealer.press("Stop", "Print scores")
    windows = QApplication.topLevelWidgets()
    [preview] = [w for w in windows if isinstance(w, PdfPreview) and w.isVisible()]
    qtbot.waitUntil(preview.bar.isHidden, timeout=60_000)
    text = PdfReader(preview.path).pages[0].extract_text()
    assert "Ilze Ozola" in text and "1 of 1" in text
