"""Telling a card reader's bursts of keys from the dealer's own."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from dealer_assist.ui.table.input.keys import Key

BURST_GAP_MS = 50
# Once two keys match the start of a code, a reader may stumble for this long.
STALL_MS = 250
SUFFIX_MS = 500
DOUBLE_READ_MS = 1500
_SUFFIXES = ("Enter", "Tab")
_LONGEST_BY_HAND = 2


def _longest_run(keys: Sequence[Key]) -> int:
    """Of keys at a reader's speed. Quick fingers roll two together, and then need a moment."""
    longest = run = min(len(keys), 1)
    for before, key in pairwise(keys):
        run = run + 1 if key.at_ms - before.at_ms <= BURST_GAP_MS else 1
        longest = max(longest, run)
    return longest


class CardReader(QObject):
    """With a code map, every character waits until it is known not to be part of a code."""

    pressed = Signal(object)
    """A `Key` that a person pressed."""
    read = Signal(str)
    unknown = Signal(str)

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
        if self._codes and len(key.name) == 1:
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
        held, burst = self._held, self._burst()
        self._held = []
        cards = self._cards_in(burst)
        by_hand = _longest_run(held) <= _LONGEST_BY_HAND - suffixed
        if not cards and (by_hand or self._wants_text()):
            for key in held:
                self.pressed.emit(key)
            return
        if not 0 <= self._held_ms - self._burst_ms < DOUBLE_READ_MS:
            self._last_card = ""
        self._burst_ms = self._held_ms
        if not cards:
            self.unknown.emit(burst)
        for card in cards:
            if card != self._last_card:
                self._last_card = card
                self.read.emit(card)

    def _burst(self) -> str:
        return "".join(key.name for key in self._held).replace(".", ",")

    def _patience_ms(self) -> int:
        return STALL_MS if self._burst() in self._beginnings else BURST_GAP_MS

    def _cards_in(self, burst: str) -> list[str]:
        """A reader with no suffix can run several codes together."""
        cards = []
        while burst:
            code = max(filter(burst.startswith, self._codes), key=len, default="")
            if not code:
                return []
            cards.append(self._codes[code])
            burst = burst.removeprefix(code)
        return cards
