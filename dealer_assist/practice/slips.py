"""Where a round as it was entered differs from the round that was dealt."""

from collections.abc import Iterator
from typing import NamedTuple

from dealer_assist.demo.dealing import Deal
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import Cards, cards_label
from dealer_assist.game.round import Round
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import settle
from dealer_assist.practice.topics import RoundPart
from dealer_assist.text import _, ngettext


class Slip(NamedTuple):
    part: RoundPart
    text: str


def find_slips(deal: Deal, entered: Round) -> list[Slip]:
    """Only what still stood when the round was paid, in the order of play."""
    slips = list(_dealer_slips(deal, entered))
    dealt = {box.number: box for box in deal.boxes}
    for number in sorted({*dealt, *(box.number for box in entered.boxes)}):
        truth, box = dealt.get(number), entered.find_box(number)
        if truth and box:
            slips += _box_slips(entered.rules, truth, box)
        elif truth:
            text = _("Box {box} was in play, and you left it out.")
            slips.append(Slip(RoundPart.STAKES, text.format(box=number)))
        else:
            text = _("Box {box} was empty, and you entered stakes for it.")
            slips.append(Slip(RoundPart.STAKES, text.format(box=number)))
        slips += _payment_slips(deal, entered, number, truth)
    return sorted(slips, key=lambda slip: list(RoundPart).index(slip.part))


def parts_tried(entered: Round) -> list[RoundPart]:
    """A round in which no hand had to be opened says nothing of how well hands are entered."""
    opened = any(box.is_opened or box.first_cards for box in entered.boxes)
    return [part for part in RoundPart if opened or part is not RoundPart.HANDS]


def _dealer_slips(deal: Deal, entered: Round) -> Iterator[Slip]:
    if entered.up_card and entered.up_card != deal.dealer[-1]:
        text = _("The up card was {right}, and you entered {wrong}.")
        yield _card_slip(RoundPart.DEALER, text, deal.dealer[-1:], (entered.up_card,))
    if entered.dealer and set(entered.dealer[:-1]) != set(deal.dealer[:-1]):
        text = _("The dealer held {right}, and you entered {wrong}.")
        yield _card_slip(RoundPart.DEALER, text, deal.dealer[:-1], entered.dealer[:-1])


def _card_slip(part: RoundPart, text: str, right: Cards, wrong: Cards, box: int = 0) -> Slip:
    """It names only the cards that differ."""
    missed = cards_label(card for card in right if card not in wrong)
    instead = cards_label(card for card in wrong if card not in right)
    return Slip(part, text.format(box=box, right=missed, wrong=instead))


def _box_slips(rules: Rules, truth: Box, box: Box) -> Iterator[Slip]:
    money, number = rules.currency.text, box.number
    for wager, right in truth.stakes.items():
        if (wrong := box.stakes[wager]) != right:
            text = _("Box {box}'s {wager} was {right}, and you entered {wrong}.").format(
                box=number, wager=wager.label, right=money(right), wrong=money(wrong)
            )
            yield Slip(RoundPart.STAKES, text)
    if box.blind != truth.blind:
        text = (
            _("Box {box} was blind, and you entered it as open.")
            if truth.blind
            else _("Box {box} was open, and you entered it as blind.")
        )
        yield Slip(RoundPart.STAKES, text.format(box=number))
    if box.void:
        text = _("Nothing was wrong at box {box}, and you made it void.")
        yield Slip(RoundPart.DECISIONS, text.format(box=number))
        return
    yield from _decision_slips(truth, box)
    if truth.first_cards and not box.first_cards:
        text = _("Box {box} showed a winning hand before its exchange, and you left that out.")
        yield Slip(RoundPart.HANDS, text.format(box=number))
    elif box.first_cards and set(box.first_cards) != set(truth.dealt or ()):
        text = _("Box {box} was dealt {right}, and you entered {wrong}.")
        yield _card_slip(RoundPart.HANDS, text, truth.dealt or (), box.first_cards, number)
    if box.shown and set(box.shown) != set(truth.cards or ()):
        text = _("Box {box} held {right}, and you entered {wrong}.")
        yield _card_slip(RoundPart.HANDS, text, truth.cards or (), box.shown, number)


def _decision_slips(truth: Box, box: Box) -> Iterator[Slip]:
    if box.exchange != truth.exchange:
        text = ngettext(
            "Box {box} exchanged {right} card, and you entered {wrong}.",
            "Box {box} exchanged {right} cards, and you entered {wrong}.",
            truth.exchange,
        )
        text = text.format(box=box.number, right=truth.exchange, wrong=box.exchange)
        yield Slip(RoundPart.DECISIONS, text)
    if box.decision is not truth.decision:
        text = (
            _("Box {box} folded, and you entered a bet.")
            if truth.decision is Decision.FOLD
            else _("Box {box} bet, and you entered a fold.")
        )
        yield Slip(RoundPart.DECISIONS, text.format(box=box.number))


def _payment_slips(deal: Deal, entered: Round, number: int, truth: Box | None) -> Iterator[Slip]:
    box = entered.find_box(number)
    due = settle(entered.rules, truth, deal.dealer).net if truth else 0
    if box and (paid := entered.paid(number) or 0) != due:
        money = entered.rules.currency.text
        text = _("The player's net at box {box} should be {right}, and you settled {wrong}.")
        yield Slip(
            RoundPart.PAYMENT,
            text.format(box=number, right=money(due, signed=True), wrong=money(paid, signed=True)),
        )
