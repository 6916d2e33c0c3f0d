"""How the hands of a round were read, and what stands of that after undos and corrections."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from dealer_assist.game import events as ev
from dealer_assist.game.cards import HAND_SIZE, Card, Cards
from dealer_assist.game.history import replay, undone_entries
from dealer_assist.game.plan import settled_event
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.settlement import settle
from dealer_assist.journal.chain import Entry
from dealer_assist.journal.events.camera import HandRead
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.text import _


class RecordedReading(NamedTuple):
    entry: Entry
    read: HandRead
    of: object
    """The event that entered the cards."""
    undone: bool


def cards_entered(event: object) -> Cards | None:
    """None for an event that is not about seeing cards. A mucked or swept hand has none."""
    match event:
        case ev.UpCardShown(card):
            return (card,)
        case ev.DealerOpened() | ev.HandShown() | ev.HandDealt() | ev.Discarded() | ev.Drawn():
            return event.cards
        case ev.HandClaimed(cards=cards):
            return cards
        case ev.HandMucked() | ev.HandSwept():
            return ()
    return None


def readings(log: RoundLog) -> list[RecordedReading]:
    """An undo of the cards takes their reading back too, though it stays on record."""
    undone = undone_entries(log.entries)
    return [
        RecordedReading(entry, entry.event, before.event, before.seq in undone)
        for before, entry in zip(log.entries, log.entries[1:], strict=False)
        if type(entry.event) is HandRead
    ]


class Agreement(Enum):
    AGREED = auto()
    ABSTAINED = auto()
    """It left at least one card blank, and was wrong about none."""
    DIFFERED = auto()

    @property
    def label(self) -> str:
        return {
            Agreement.AGREED: _("Agreed"),
            Agreement.ABSTAINED: _("Abstained"),
            Agreement.DIFFERED: _("Differed"),
        }[self]


def agreement(reading: RecordedReading, state: Round) -> Agreement | None:
    """With the hand as it now stands, so that a slip which was mended is not the camera's.

    None if no camera looked, or there are no cards to compare.
    """
    read, entered = reading.read, cards_entered(reading.of)
    if reading.undone or not entered or not (read.offered or read.picture or read.watch_only):
        return None
    if not (held := _held(state, read.box)):
        return None
    if not set(read.offered) <= held:
        return Agreement.DIFFERED
    offered = set(read.offered)
    if type(reading.of) is ev.DealerOpened:
        # It was entered earlier, so the camera need not offer it again.
        offered.add(state.dealer_cards[-1])
    return Agreement.AGREED if len(offered) >= len(entered) else Agreement.ABSTAINED


def _held(state: Round, number: int | None) -> set[Card]:
    if number is None:
        return set(state.dealer_cards)
    box = state.find_box(number)
    seen = (box.cards or box.dealt, box.discards, box.first_cards) if box else ()
    return {card for cards in seen for card in cards or ()}


def recorded_hand(state: Round, number: int | None) -> Cards:
    if number is None:
        return state.dealer_cards
    box = state.find_box(number)
    return (box.cards or ()) if box else ()


class Override(NamedTuple):
    reading: RecordedReading
    recorded: Cards
    """The hand as it was paid. It is empty if it was swept or mucked."""
    boxes: list[int]
    """Those whose result would have been another with the camera's cards."""


def overrides_that_matter(log: RoundLog) -> list[Override]:
    """Each hand's last offer against the cards that were paid on, however they came to differ."""
    if not any(type(entry.event) is HandRead for entry in log.entries) or not log.payment:
        return []
    offers = (r for r in readings(log) if r.read.offered and not r.read.watch_only)
    state, paid_at = log.state, log.entries.index(log.payment)
    if log.entries[paid_at + 2 :]:
        state = replay(state.rules, log.entries[: paid_at + 1])
    found = []
    for number, reading in {offer.read.box: offer for offer in offers}.items():
        recorded = recorded_hand(state, number)
        hands = _camera_hands(reading.read.offered, recorded, _held(state, number))
        if boxes := sorted({n for hand in hands for n in _changed_by(state, number, hand)}):
            found.append(Override(reading, recorded, boxes))
    return found


def _camera_hands(offered: Cards, recorded: Cards, held: set[Card]) -> Iterator[Cards]:
    """Where the camera left blanks, its cards may stand for any of those that it did not offer."""
    unused = [card for card in offered if card not in held]
    agreed = [card for card in recorded if card in offered]
    others = [card for card in recorded if card not in offered]
    if unused and (blanks := HAND_SIZE - len(agreed) - len(unused)) >= 0:
        yield from ((*agreed, *unused, *rest) for rest in combinations(others, blanks))


def _changed_by(state: Round, number: int | None, hand: Cards) -> Iterator[int]:
    for box in state.boxes:
        if number in (None, box.number):
            seen = box if number is None else box._replace(shown=hand, mucked=False, lost=False)
            try:
                result = settle(state.rules, seen, hand if number is None else state.dealer)
            except Refusal:
                # The camera's dealer qualifies, against a hand that was never opened.
                yield box.number
            else:
                if settled_event(result) != state.computed.get(box.number):
                    yield box.number
