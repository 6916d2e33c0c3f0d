"""Telling a doubled key or tap from a second, meant one."""

from collections.abc import Callable

from dealer_assist.game.refusal import Refusal

Stopwatch = Callable[[], float]
"""Gives seconds, and never goes back."""

CONFIRM_SECONDS = 0.5
DOUBLE_TAP_SECONDS = 0.25
DOUBLE_KEY_SECONDS = 0.15
TAP = "tap"
_NEVER = float("-inf")


class SlipGuard:
    def __init__(self, stopwatch: Stopwatch) -> None:
        self.now = stopwatch
        self._input_at = self._confirmed_at = _NEVER
        self._moved_on_by = ""

    def note_input(self, moved_on_by: str = "") -> None:
        """Call after each input, with its key or `TAP` if it changed the targets."""
        self._input_at, self._moved_on_by = self.now(), moved_on_by

    def is_echo(self, source: str) -> bool:
        """The second half of a double would land on whatever the first half brought up."""
        within = DOUBLE_TAP_SECONDS if source == TAP else DOUBLE_KEY_SECONDS
        return source == self._moved_on_by and self.now() - self._input_at < within

    def note_confirmation(self) -> None:
        self._confirmed_at = self.now()

    def check_confirmation(self, *, moves_chips: bool = False) -> None:
        """Refuse one too soon after the last, or, if chips move, too soon after any input."""
        since = max(self._confirmed_at, self._input_at if moves_chips else _NEVER)
        if self.now() - since < CONFIRM_SECONDS:
            raise Refusal("too_soon", "That came too quickly to count. Press again if you mean it.")
