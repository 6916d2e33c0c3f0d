"""The pause after a try, for reading how it went."""

from functools import partial

from dealer_assist.text import _
from dealer_assist.ui.table.screen import WHOLE_LEFT, Felt, PaneText, Screen, TableQuestion, primary

_NO_ROUND = Felt(None)


class Review(TableQuestion):
    """The trainee goes on, or else backs out of the drill."""

    def __init__(self, prompt: str, text: str, go_on: str, felt: Felt = _NO_ROUND) -> None:
        super().__init__()
        right = [self.cancel_button(_("Stop")), primary(go_on, partial(self.answer, True))]
        self._screen = Screen(prompt, "", [PaneText(WHOLE_LEFT, text, 19)], right, felt)

    def screen(self) -> Screen:
        return self._screen
