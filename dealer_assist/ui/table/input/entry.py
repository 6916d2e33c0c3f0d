"""Cards and amounts as they are keyed in, before they are recorded."""

from collections.abc import Callable, Mapping
from functools import partial

from dealer_assist.game.cards import RANKS, SUITS, Card, Cards, card_label
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _
from dealer_assist.text.amounts import count_text, decimal_point
from dealer_assist.ui.table.input.keys import Key, Named
from dealer_assist.ui.table.screen import Button, PaneTable

# With 1 as the ace, typing "10" still gives a ten: a second rank replaces the first.
RANK_KEYS = {**{r: r for r in RANKS}, "0": "T", "/": "J", "*": "Q", "-": "K", "1": "A"}
SUIT_KEYS = {**{s.upper(): s for s in SUITS}, **{str(n): s for n, s in enumerate(SUITS, start=1)}}
_LONGEST_AMOUNT = 12
_THOUSAND = "000"


def card_keys() -> list[PaneTable]:
    """Which keys give each rank and suit. It takes the top of the right pane."""
    ranks = (
        (_("Rank, then suit"), "2–9", "10", "J", "Q", "K", "A"),
        (_("Keyboard"), "2–9", "T", "J", "Q", "K", "A"),
        (_("Numeric pad"), "2–9", "0", "/", "*", "−", "1"),
    )
    suits = (tuple("♠♥♦♣"), tuple("SHDC"), tuple("1234"))
    return [PaneTable((0, 0, 14, 2), ranks), PaneTable((14, 0, 6, 2), suits, label_columns=0)]


def card_keys_in_one_row(row: int) -> list[PaneTable]:
    """Without the keyboard's, which are the cards' own letters."""
    return [
        table._replace(cells=(table.cells[0], row, table.cells[2], 1), rows=table.rows[::2])
        for table in card_keys()
    ]


class CardEntry:
    """A hand that is partly entered."""

    def __init__(self, barred: Mapping[Card, Refusal], cards: Cards = ()) -> None:
        self._barred = barred
        self.cards = tuple(card for card in cards if card not in barred)
        self.rank = ""

    @property
    def unavailable(self) -> tuple[Card, ...]:
        return (*self._barred, *self.cards)

    def key(self, key: Key, take: Callable[[Card], None]) -> bool:
        if self.rank and key.name in SUIT_KEYS:
            take(Card(self.rank + SUIT_KEYS[key.name]))
        elif key.name in RANK_KEYS:
            self.rank = RANK_KEYS[key.name]
        elif key.name in SUIT_KEYS:
            raise Refusal("rank_first", _("Type the rank first, then the suit."))
        else:
            return False
        return True

    def add(self, card: Card) -> None:
        self.rank = ""
        if refusal := self._barred.get(card):
            raise Refusal(refusal.code, refusal.message)
        if card in self.cards:
            message = _("{card} is already in this hand.")
            raise Refusal("card_out", message.format(card=card_label(card)))
        self.cards += (card,)

    def remove(self, card: Card) -> None:
        self.cards = tuple(other for other in self.cards if other != card)

    def take_back(self) -> bool:
        """Remove the last thing entered, and say whether there was one."""
        if self.rank:
            self.rank = ""
        elif self.cards:
            self.cards = self.cards[:-1]
        else:
            return False
        return True


def amount_after(typed: str, key: str, currency: Currency) -> str | None:
    """The amount being typed after one more key, or None if the key is not for it.

    The pad's point is also its only way to erase, so a second one clears the amount.
    """
    _whole, point, decimals = typed.partition(".")
    if key == _THOUSAND and (point or not typed.strip("0")):
        return None
    if key.isascii() and key.isdigit():
        full = len(typed + key) > _LONGEST_AMOUNT or (point and len(decimals) >= currency.decimals)
        return typed if full else (typed if typed != "0" else "") + key
    if key in (".", ",") and typed and currency.decimals and not point:
        return typed + "."
    if typed and key in (".", Named.BACK):
        return typed[:-1] if key == Named.BACK else ""
    return None


def as_shown(typed: str) -> str:
    """In the language's own style, with thousands apart so that a zero too many is seen."""
    whole, point, decimals = typed.partition(".")
    return whole and count_text(int(whole)) + (point and decimal_point()) + decimals


def digit_buttons(press: Callable[[str], object]) -> list[Button]:
    """They fill the first half of the left pane."""
    digits = [
        Button((place % 3 * 2, place // 3, 2, 1), digit, partial(press, digit))
        for place, digit in enumerate((*"7894561230", _THOUSAND))
    ]
    point = Button((4, 3, 1, 1), decimal_point(), partial(press, ","), name=_("Decimal point"))
    return [*digits, point, Button((5, 3, 1, 1), "⌫", partial(press, Named.BACK), name=_("Erase"))]
