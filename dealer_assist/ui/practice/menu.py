"""The table's menu, with only what concerns the round. Its options keep their usual numbers."""

from collections.abc import Callable
from functools import partial

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _
from dealer_assist.ui.table.flows.menu import TableMenu, pick
from dealer_assist.ui.table.questions import Option, buttons_without_pad_key
from dealer_assist.ui.table.screen import Flow, Screen


class PracticeMenu(TableMenu):
    """No report, setting or other window is on it, so a practice round can go nowhere."""

    stop: Callable[[], object]

    def main(self, step: Screen) -> Flow[None]:
        here, dealt = buttons_without_pad_key(step), self._table.in_round
        options = [
            Option(_("Flag a dispute"), self.dispute, "", dealt),
            Option(_("Last hands"), self.last_hands, "", False),
            Option(_("This step"), partial(self._step, here), "", bool(here)),
            Option(_("Change an entry"), lambda: self._entries(self._latest()), "", dealt),
            Option(_("Irregularity"), lambda: self._irregular(self._latest()), "", dealt),
            Option(_("Stop"), self._stop, _("This round is not scored.")),
        ]
        yield from pick(_("Menu"), options)

    def last_hands(self) -> Flow[None]:
        raise Refusal("practice", _("Practice keeps no hands."))

    def _stop(self) -> Flow[None]:
        yield self.stop
