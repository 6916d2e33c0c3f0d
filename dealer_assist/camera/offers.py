"""Which cards the camera may offer for the hand that is wanted. It uses no picture and no clock."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from dealer_assist.camera.corners import SMALLEST_CARD
from dealer_assist.camera.sights import ZoneSight
from dealer_assist.game.cards import Card, Cards
from dealer_assist.game.round import Round, Stage, Step, barred_cards

StillZones = Mapping[int | None, ZoneSight]

_READ_STAGES = (Stage.DEAL, Stage.UP_CARD, Stage.DEALER, Stage.SHOWDOWN)


class Hindrance(Enum):
    TOO_MANY = auto()
    LEFT_OVER = auto()
    """The cards may belong to an earlier hand."""
    ALREADY_OUT = auto()
    """A card that lies there is recorded elsewhere. The others are offered."""
    TOO_SMALL = auto()
    CHANGED = auto()
    """Other cards lie there than the whole hand that was offered."""


class Offer(NamedTuple):
    cards: Cards = ()
    """Never more than are wanted."""
    hindrance: Hindrance | None = None
    seen: ZoneSight = ZoneSight()


class HandOffer:
    """What is offered for one hand. Once it is whole, only the dealer can exchange it for another.

    So it also outlasts a passing arm, a lost camera and the sweeping of its cards.
    """

    def __init__(self, wanted: int) -> None:
        self._wanted = wanted
        self.typed: Cards = ()
        """What the dealer has entered of this hand."""
        self._latest = self._held = self.fullest = Offer()
        self._struck: set[Card] = set()
        self._is_whole = self._is_kept = self.is_dismissed = False

    @property
    def hindrance(self) -> Hindrance | None:
        return None if self.is_dismissed else self._held.hindrance

    @property
    def cards(self) -> Cards:
        """Those that are on offer and were not struck out."""
        if self.is_dismissed or self.hindrance is Hindrance.TOO_MANY:
            return ()
        return tuple(card for card in self._held.cards if card not in self._struck)

    @property
    def hand(self) -> Cards:
        """The offered and the typed cards together. Where they are too many, typing wins."""
        both = tuple(dict.fromkeys((*self.cards, *self.typed)))
        return both if len(both) <= self._wanted else self.typed

    @property
    def has_news(self) -> bool:
        """Whether there is anything to tell the dealer."""
        return bool(self.cards or self.hindrance or self.is_dismissed)

    @property
    def can_confirm(self) -> bool:
        return len(self.hand) == self._wanted and self.hindrance is not Hindrance.CHANGED

    @property
    def can_read_again(self) -> bool:
        return self._is_whole or self.can_confirm or self.is_dismissed

    @property
    def for_record(self) -> Offer:
        """What the dealer was shown, with any card that the camera made out later."""
        grew = set(self._held.cards) <= set(self.fullest.cards)
        return self._held if self._is_whole and not grew else self.fullest

    def see(self, fresh: Offer | None) -> None:
        """None while the zone moves or cannot be seen."""
        self._is_whole = self._is_whole or self.can_confirm
        self._latest = fresh or Offer()
        swept = self.fullest.seen.cards and not self._latest.seen.cards
        if not swept and not set(self._latest.cards) < set(self._offered_alone(fresh)):
            self.fullest = self._latest
        if not self._is_whole:
            self._held = self._latest if fresh or self._held.hindrance else self._held
        elif fresh and not self._is_kept:
            self._held = self._held._replace(hindrance=self._against_held(fresh))

    def strike(self, card: Card) -> None:
        """The dealer says that the camera has this card wrong."""
        self._is_whole = self._is_whole or self.can_confirm
        self._struck.add(card)

    def dismiss(self) -> None:
        self._is_whole = self._is_whole or self.can_confirm
        self.is_dismissed = True

    def keep(self) -> None:
        """The dealer says that the hand first offered was the right one."""
        self._held, self._is_kept = self._held._replace(hindrance=None), True

    def read_again(self) -> None:
        self._held = self.fullest = self._latest
        self._struck.clear()
        self._is_whole = self._is_kept = self.is_dismissed = False

    def _offered_alone(self, fresh: Offer | None) -> Cards:
        """A card too many overturns an earlier reading, though it leaves nothing to offer."""
        return () if fresh and fresh.hindrance is Hindrance.TOO_MANY else self.fullest.cards

    def _against_held(self, fresh: Offer) -> Hindrance | None:
        held, lying = set(self._held.cards), set(fresh.cards)
        if fresh.hindrance is Hindrance.TOO_MANY or held <= lying:
            return fresh.hindrance
        return Hindrance.CHANGED if lying - held else self._held.hindrance


class OfferTracker:
    """Follows both the round and the zones, so that no hand is offered another's cards."""

    def __init__(self, *, one_spot: bool) -> None:
        self._one_spot = one_spot
        self._zones: StillZones = {}
        self._round: tuple[int, Round] | None = None
        self.step = Step(Stage.STAKES)
        self._emptied: set[int | None] = set()
        """The zones that were seen without cards since their last hand."""
        self._last_seen: dict[int | None, set[Card]] = {}
        self._old: dict[int | None, set[Card]] = {}
        """Each zone's last hand. An arm that rests on it must not make it pass for a new one."""
        self.hand: HandOffer | None = None
        """None while no hand that a camera can read is wanted."""

    def follow(self, number: int, state: Round, step: Step) -> None:
        """`state` is that of round `number`, which may be over."""
        before, last = self._round, self.step
        if before and before[0] == number and before[1] is state and step == last:
            return
        self._round, self.step = (number, state), step
        was_open = before is None or not before[1].closed
        is_another = before is not None and before[0] != number
        if was_open and (state.closed or is_another):
            self._end_hands(state if state.closed else None)
        elif self._one_spot and self.hand and last.box and last.box != step.box:
            box = state.find_box(last.box)
            if not (box and (box.cards or box.dealt)):
                self._end_hands(None)
        # A correction may give an offered card to another hand.
        is_taken = self.hand and any(card in barred_cards(state, step) for card in self.hand.cards)
        if is_another or step != last or is_taken:
            self.hand = HandOffer(step.cards_wanted) if step.stage in _READ_STAGES else None
        self.see(self._zones)

    def see(self, zones: StillZones) -> None:
        self._zones = zones
        for zone, seen in zones.items():
            if not seen.cards:
                self._emptied.add(zone)
            elif not self._last_seen.get(zone, set()).issuperset(seen.cards):
                self._last_seen[zone] = set(seen.cards)
        if self.hand and self._round:
            zone = None if self._one_spot else self.step.box
            self.hand.see(self._judge(self._round[1], zone) if zone in zones else None)

    def _end_hands(self, recorded: Round | None) -> None:
        self._emptied.clear()
        self._old = {zone: set(cards) for zone, cards in self._last_seen.items()}
        if recorded:
            hands = {box.number: box.cards for box in recorded.boxes}
            for zone, cards in ((None, recorded.dealer_cards), *hands.items()):
                self._old.setdefault(zone, set()).update(cards or ())

    def _judge(self, state: Round, zone: int | None) -> Offer:
        step, seen = self.step, self._zones[zone]
        up_card = state.dealer_cards if step.stage is Stage.DEALER else ()
        lying = [card for card in seen.cards if card not in up_card]
        barred = barred_cards(state, step)
        cards = tuple(card for card in lying if card not in barred)
        any_out = len(cards) < len(lying)
        is_old = zone not in self._emptied or self._old.get(zone, set()).issuperset(lying)
        if (lying and is_old) or (any_out and self._one_spot):
            # Its picture would show another player's hand.
            return Offer((), Hindrance.LEFT_OVER)
        # The reader leaves such cards in doubt, so `lying` may be empty.
        if 0 < seen.card_width < SMALLEST_CARD:
            return Offer((), Hindrance.TOO_SMALL, seen)
        if len(lying) + bool(seen.doubtful) > step.cards_wanted:
            return Offer((), Hindrance.TOO_MANY, seen)
        return Offer(cards, Hindrance.ALREADY_OUT if any_out else None, seen)
