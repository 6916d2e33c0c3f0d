"""Telling a card reader's bursts of keys from the dealer's own."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from dealer_assist.text import _
from dealer_assist.ui.table.input.keys import Key, Named

BURST_GAP_MS = 50
# Once two keys match the start of a code, a reader may stumble for this long.
STALL_MS = 250
SUFFIX_MS = 500
DOUBLE_READ_MS = 1500
_SUFFIXES = (Named.ENTER, Named.TAB)
_LONGEST_BY_HAND = 2


def _longest_run(keys: Sequence[Key]) -> int:
    """Of keys at a reader's speed. Quick fingers roll two together, and then need a moment."""
    longest = run = min(len(keys), 1)
    for before, key in pairwise(keys):
        run = run + 1 if key.at_ms - before.at_ms <= BURST_GAP_MS else 1
        longest = max(longest, run)
    return longest


def _as_barcode(keys: list[Key]) -> list[Key]:
    """A deck's number is digits, whatever letters the layout has in its top row."""
    if all(key.by_place.isdigit() for key in keys):
        return [key._replace(name=key.by_place, text=key.by_place) for key in keys]
    return keys


def _unknown(readings: Sequence[str]) -> str:
    code = max(readings, key=lambda text: sum(c.isascii() and c.isalnum() for c in text))
    return _("The reader sent {code}, which is not in the code map.").format(code=code[:40])


def _two_meanings(typed: str, by_place: str) -> str:
    message = _("The reader sent {typed} or {by_place}. Switch the keyboard layout to US English.")
    return message.format(typed=typed[:40], by_place=by_place[:40])


class CardReader(QObject):
    """With a code map, every character waits until it is known not to be part of a code."""

    pressed = Signal(object)
    """A `Key` that a person pressed."""
    read = Signal(str)
    refused = Signal(str)
    """Why a burst entered no card."""

    def __init__(self, parent: QObject, wants_text: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._wants_text = wants_text
        self._codes: Mapping[str, str] = {}
        self._beginnings: set[str] = set()
        self._held: list[Key] = []
        self._held_ms = 0
        self._last_card, self._burst_ms = "", -DOUBLE_READ_MS
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.release)

    def set_codes(self, codes: Mapping[str, str]) -> None:
        # The main keyboard's point and comma share one name.
        self._codes = {code.replace(".", ","): card for code, card in codes.items()}
        self._beginnings = {code[:n] for code in self._codes for n in range(2, len(code))}

    def feed(self, key: Key, *, repeated: bool = False) -> None:
        at_ms = key.at_ms
        if self._held and at_ms - self._held_ms > self._patience_ms():
            self.release()
        # Inside a burst, the system may take a code's doubled character for a held key.
        if repeated and not self._held:
            return
        if self._codes and (len(key.name) == 1 or key.by_place):
            self._held.append(key)
            self._held_ms = at_ms
            self._timer.start(self._patience_ms())
            return
        self.release(suffixed=key.name in _SUFFIXES)
        if key.name not in _SUFFIXES or not 0 <= at_ms - self._burst_ms < SUFFIX_MS:
            self.pressed.emit(key)

    def release(self, *, suffixed: bool = False) -> None:
        """The burst is over: it was cards, an unknown code, or a person after all."""
        self._timer.stop()
        held, readings = self._held, self._readings()
        self._held = []
        meanings = {cards for cards in map(self._cards_in, readings) if cards}
        by_hand = _longest_run(held) <= _LONGEST_BY_HAND - suffixed
        # A numeric pad's 000 key is as quick as a reader.
        by_hand |= not meanings and readings[0] in ("00", "000")
        if len(meanings) != 1 and (by_hand or self._wants_text()):
            for key in held if by_hand else _as_barcode(held):
                self.pressed.emit(key)
            return
        if not 0 <= self._held_ms - self._burst_ms < DOUBLE_READ_MS:
            self._last_card = ""
        self._burst_ms = self._held_ms
        if len(meanings) != 1:
            self.refused.emit(_two_meanings(*readings) if meanings else _unknown(readings))
            return
        for card in meanings.pop():
            if card != self._last_card:
                self._last_card = card
                self.read.emit(card)

    def _readings(self) -> tuple[str, str]:
        """A reader is set either to this machine's layout, or to a US keyboard."""
        typed = "".join(key.name for key in self._held)
        by_place = "".join(key.by_place or key.name for key in self._held)
        return typed.replace(".", ","), by_place.replace(".", ",")

    def _patience_ms(self) -> int:
        return BURST_GAP_MS if self._beginnings.isdisjoint(self._readings()) else STALL_MS

    def _cards_in(self, burst: str) -> tuple[str, ...]:
        """A reader with no suffix can run several codes together."""
        cards = []
        while burst:
            code = max(filter(burst.startswith, self._codes), key=len, default="")
            if not code:
                return ()
            cards.append(self._codes[code])
            burst = burst.removeprefix(code)
        return tuple(cards)
