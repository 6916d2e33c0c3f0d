"""Telling a doubled key or tap from a second, meant one."""

from collections.abc import Callable

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _
from dealer_assist.ui.table.input.keys import Key

Stopwatch = Callable[[], float]
"""Gives seconds, and never goes back."""

CONFIRM_SECONDS = 0.5
DOUBLE_TAP_SECONDS = 0.25
DOUBLE_KEY_SECONDS = 0.15
TAP = Key("tap")
"""Stands for a tap anywhere."""
_NEVER = float("-inf")


class DoubleGuard:
    def __init__(self, stopwatch: Stopwatch) -> None:
        self.now = stopwatch
        self._input_at = self._confirmed_at = _NEVER
        self._moved_on_by: Key | None = None
        self._confirming = False

    def note_input(self, moved_on_by: Key | None) -> None:
        """Call once each input is handled, with its key or `TAP` if it brought up something new."""
        self._input_at, self._moved_on_by = self.now(), moved_on_by
        # Counted from now, since a doubled Enter may be waiting behind a slow write or PIN check.
        if self._confirming:
            self._confirmed_at, self._confirming = self._input_at, False

    def note_new_offer(self) -> None:
        """The camera has changed what the big button does, perhaps under a finger on its way."""
        self._confirmed_at = self.now()

    def is_double(self, source: Key) -> bool:
        """The second half of a double would land on whatever the first half brought up."""
        first = self._moved_on_by
        if first is None or source.name != first.name:
            return False
        if source is TAP:
            return self.now() - self._input_at < DOUBLE_TAP_SECONDS
        # By the keys' own times: two meant presses may have queued behind a slow write.
        return 0 <= source.at_ms - first.at_ms < DOUBLE_KEY_SECONDS * 1000

    def confirm(self, *, moves_chips: bool) -> None:
        """Refuse one too soon after the last, or, if chips move, too soon after any input."""
        self._confirming = True
        since = max(self._confirmed_at, self._input_at if moves_chips else _NEVER)
        if self.now() - since < CONFIRM_SECONDS:
            message = _("That came too quickly to count. Press again if you mean it.")
            raise Refusal("too_soon", message)
