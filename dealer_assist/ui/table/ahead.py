"""Work done while there is time, so that the keys that wait for the disk have less to do."""

import gc
from collections.abc import Iterator, Sequence
from itertools import chain

from PySide6.QtCore import QObject, QTimer

from dealer_assist.ui.felt.tiled import Tiled

# Short of what makes Python collect by itself, which it would mostly do on the busiest keys.
_YOUNG_OBJECTS, _YOUNG_COLLECTIONS = 350, 7


class Ahead(QObject):
    def __init__(self, parent: QObject, widgets: Sequence[Tiled], header: Tiled) -> None:
        super().__init__(parent)
        self._widgets, self._header = widgets, header
        self._pictures: Iterator[object] = iter(())
        self._round = 0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw_some)

    def draw_cards(self, after_ms: int) -> None:
        """Every card, one at a time so that no key waits."""
        self._pictures = chain.from_iterable(widget.draw_ahead() for widget in self._widgets)
        self._timer.start(after_ms)

    def after_light_input(self, round_number: int) -> None:
        """Half a card or a hand records nothing, and has time to spare."""
        if round_number != self._round:
            self._round = round_number
            list(self._header.draw_ahead())
        elif gc.isenabled() and gc.get_count()[0] > _YOUNG_OBJECTS:
            gc.collect(1 if gc.get_count()[1] > _YOUNG_COLLECTIONS else 0)

    def _draw_some(self) -> None:
        if next(self._pictures, None) is not None:
            self._timer.start(0)
