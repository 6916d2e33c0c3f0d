"""Whether a set of facts could have happened, however it was entered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, Card, Cards
from dealer_assist.game.deck import (
    DEALERS_HAND,
    CardPlace,
    Pile,
    already_out,
    check_count,
    places,
)
from dealer_assist.game.money import LARGEST_AMOUNT
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Wager
from dealer_assist.text import _, ngettext

LONGEST_PLAYER_NAME = 200


class Problem(NamedTuple):
    box: int | None
    """None is the dealer."""
    refusal: Refusal


def check_facts(rules: Rules, boxes: Sequence[Box], dealer: Cards) -> None:
    """Refuse impossible facts. `dealer` is whichever of the dealer's cards are known."""
    for problem in problems(rules, boxes, dealer):
        raise problem.refusal


def problems(rules: Rules, boxes: Sequence[Box], dealer: Cards) -> Iterator[Problem]:
    """Each box's first impossibility, then each card that is in two places."""
    sound: dict[int, Box] = {}
    for box in boxes:
        try:
            if box.number in sound:
                message = _("Box {box} is in the round twice.")
                raise Refusal("box_twice", message.format(box=box.number))
            _check_play(rules, box)
            _check_cards(box)
            sound[box.number] = box
        except Refusal as refusal:
            yield Problem(box.number, refusal)
    try:
        check_count(dealer, len(dealer), DEALERS_HAND)
    except Refusal as refusal:
        yield Problem(None, refusal)
        dealer = ()
    seen: dict[Card, CardPlace] = {}
    for card, number, place in places(sound.values(), dealer):
        if card in seen:
            yield Problem(number, already_out(card, seen[card]))
        seen.setdefault(card, place)
    for box in sound.values():
        # A reshuffle frees cards for later draws only: the dealer's were dealt before it.
        for card in (*(box.first_five or ()), *(box.discards or ())) if box.reshuffled else ():
            if card in dealer:
                place = CardPlace(Pile.FIRST_FIVE, box.number)
                yield Problem(box.number, already_out(card, place))
                break


def surplus_open_boxes(rules: Rules, boxes: Sequence[Box]) -> list[Box]:
    """Open boxes beyond what one player may hold. Boxes with no player named are not counted."""
    held: Counter[str] = Counter()
    surplus = []
    for box in boxes:
        if box.player and not box.blind:
            held[box.player.casefold()] += 1
            if held[box.player.casefold()] > rules.open_boxes:
                surplus.append(box)
    return surplus


def _check_play(rules: Rules, box: Box) -> None:
    if not 1 <= box.number <= rules.boxes:
        message = _("There is no box {box}: use 1 to {last}.")
        raise Refusal("no_such_box", message.format(box=box.number, last=rules.boxes))
    if box.ante <= 0:
        raise Refusal("bad_stake", _("Box {box}'s Ante must be positive.").format(box=box.number))
    for wager, stake in box.stakes.items():
        if stake < 0:
            message = (
                _("Box {box}'s bonus stake must be positive, or left out.")
                if wager is Wager.BONUS
                else _("Box {box}'s jackpot stake must be positive, or left out.")
            )
            raise Refusal("bad_stake", message.format(box=box.number))
        if stake > LARGEST_AMOUNT:
            raise Refusal("bad_stake", _("Box {box}'s stake is too large.").format(box=box.number))
    if box.jackpot or box.meter is not None:
        _check_jackpot(rules, box)
    if len(box.player) > LONGEST_PLAYER_NAME:
        message = ngettext(
            "A player's name has at most {count} character.",
            "A player's name has at most {count} characters.",
            LONGEST_PLAYER_NAME,
        )
        raise Refusal("bad_name", message.format(count=LONGEST_PLAYER_NAME))
    if not 0 <= box.exchange <= HAND_SIZE:
        message = _("Box {box} can exchange 0 to 5 cards, not {count}.")
        raise Refusal("bad_exchange", message.format(box=box.number, count=box.exchange))
    if box.blind and not rules.blind_boxes:
        message = _("Box {box} cannot play blind: these rules have no blind boxes.")
        raise Refusal("blind_box", message.format(box=box.number))
    if box.blind and (box.exchange or box.decision is Decision.FOLD):
        message = _("Box {box} is blind, so it cannot fold or exchange.")
        raise Refusal("blind_box", message.format(box=box.number))
    if box.exchange:
        check_exchange(rules, box.number, box.exchange)
    if box.decision is Decision.FOLD and rules.forces_bet(box.exchange):
        message = (
            _("Box {box} exchanged five cards, so it must bet and cannot fold.")
            if box.exchange == HAND_SIZE
            else ngettext(
                "Box {box} exchanged {count} card, so it must bet and cannot fold.",
                "Box {box} exchanged {count} cards, so it must bet and cannot fold.",
                box.exchange,
            )
        )
        raise Refusal("must_bet", message.format(box=box.number, count=box.exchange))


def _check_jackpot(rules: Rules, box: Box) -> None:
    stake = rules.fixed_stakes.get(Wager.JACKPOT, 0)
    if box.jackpot not in (0, stake):
        message = (
            _("Box {box}'s jackpot stake must be {stake}, or left out.")
            if stake
            else _("Box {box} cannot stake on a jackpot: these rules have none.")
        )
        raise Refusal("bad_stake", message.format(box=box.number, stake=rules.currency.text(stake)))
    if box.meter is not None and not 0 < box.meter <= LARGEST_AMOUNT:
        message = _("The jackpot meter's reading must be above zero, and at most {most}.")
        raise Refusal("bad_meter", message.format(most=rules.currency.text(LARGEST_AMOUNT)))


def check_exchange(rules: Rules, number: int, count: int) -> None:
    if count in rules.exchange_counts:
        return
    message = (
        ngettext(
            "Box {box} cannot exchange {count} card: these rules allow only {allowed}.",
            "Box {box} cannot exchange {count} cards: these rules allow only {allowed}.",
            count,
        )
        if rules.exchange_counts
        else _("Box {box} cannot exchange: these rules have no exchange.")
    )
    allowed = ", ".join(map(str, rules.exchange_counts))
    raise Refusal("bad_exchange", message.format(box=number, count=count, allowed=allowed))


def _check_cards(box: Box) -> None:
    for cards, wanted, pile in (
        (box.shown, HAND_SIZE, Pile.HAND),
        (box.dealt, HAND_SIZE, Pile.HAND),
        (box.first_cards, HAND_SIZE, Pile.FIRST_FIVE),
        (box.discards, box.exchange, Pile.DISCARDS),
        (box.drawn, box.exchange, Pile.REPLACEMENTS),
    ):
        if cards:
            check_count(cards, wanted, CardPlace(pile, box.number))
    if not box.first_five:
        return
    dealt = set(box.first_five)
    if not dealt.issuperset(box.first_cards or ()):
        message = _("Box {box} can claim only on the five cards that it was dealt.")
        raise Refusal("not_in_hand", message.format(box=box.number))
    if not dealt.issuperset(box.discards or ()):
        message = _("Box {box} can discard only cards it was dealt.")
        raise Refusal("not_in_hand", message.format(box=box.number))
    kept = dealt.difference(box.discards or ()).intersection(box.shown or ())
    if box.shown and len(kept) != HAND_SIZE - box.exchange:
        message = _("Box {box} must still hold {count} of its first five cards.")
        raise Refusal("not_in_hand", message.format(box=box.number, count=HAND_SIZE - box.exchange))
