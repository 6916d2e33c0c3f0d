"""Telling a doubled key or tap from a second, meant one."""

import time
from collections.abc import Callable

from dealer_assist.game.refusal import Refusal

Stopwatch = Callable[[], float]
"""Gives seconds, and never goes back."""

CONFIRM_SECONDS = 0.5
DOUBLE_TAP_SECONDS = 0.25
_NEVER = float("-inf")


class SlipGuard:
    def __init__(self, stopwatch: Stopwatch = time.monotonic) -> None:
        self.now = stopwatch
        self._input_at = self._confirmed_at = self._tap_changed_at = _NEVER

    def note_input(self) -> None:
        """Call once an input has had its effect."""
        self._input_at = self.now()

    def note_tap_that_changed_targets(self) -> None:
        self._tap_changed_at = self.now()

    @property
    def tap_is_an_echo(self) -> bool:
        """The second half of a double tap would land on whatever the first half brought up."""
        return self.now() - self._tap_changed_at < DOUBLE_TAP_SECONDS

    def note_confirmation(self) -> None:
        self._confirmed_at = self.now()

    def check_confirmation(self, *, moves_chips: bool = False) -> None:
        """Refuse one too soon after the last, or, if chips move, too soon after any input."""
        since = max(self._confirmed_at, self._input_at if moves_chips else _NEVER)
        if self.now() - since < CONFIRM_SECONDS:
            raise TooSoon


class TooSoon(Refusal):
    def __init__(self) -> None:
        super().__init__("too_soon", "That came too quickly to count. Press again if you mean it.")
