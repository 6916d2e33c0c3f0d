"""The line at the top: the table, the round, who deals, and anything that needs attention."""

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from dealer_assist.services.table import Table
from dealer_assist.text import _, ngettext
from dealer_assist.text.phrases import shortened
from dealer_assist.ui.felt.pen import RIGHT
from dealer_assist.ui.felt.touch import TouchButton
from dealer_assist.ui.table.console.scaling import FittedLabel, fill_its_place
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, lay_out, row

_LONGEST_FACT = 23
_FLOOR_ROOM = 160


class TableHeader(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Table, round and dealer"))
        fill_its_place(self)
        self._name, self._training = Label("", "table"), Label(_("TRAINING"), "training")
        self._round, self._dealer, self._shift, self._deck = (Label("", "fact") for _n in range(4))
        self._floor = FittedLabel(12, "muted", RIGHT)
        self._camera = Label("", "camera")
        self.differences, self.camera_demo = TouchButton(), TouchButton()
        self.camera_demo.setObjectName("demo")
        self.camera_demo.setText(_("See the camera work (F8)"))
        for button in (self.differences, self.camera_demo):
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        facts = (self._round, self._dealer, self._shift, self._deck)
        self._facts = row(self._name, self._training, *facts, STRETCH, gap=0)
        self._facts.setAccessibleName(_("Table, round and dealer"))
        self._warnings = row(
            (self._floor, 1), self._camera, self.camera_demo, self.differences, gap=0
        )
        self._warnings.setAccessibleName(_("Floor and open differences"))
        self._lines = lay_out(self, self._facts, (self._warnings, 1), margins=(8, 0), gap=0)
        # Names are clipped before a warning is.
        for label in (self._name, self._dealer, self._deck):
            label.setMinimumWidth(1)

    def use_two_lines(self, two: bool) -> None:
        way = QBoxLayout.Direction
        self._lines.setDirection(way.TopToBottom if two else way.LeftToRight)
        self._lines.setStretch(0, int(two))

    def show_table(self, table: Table) -> None:
        station, (number, shift, deck) = table.station, _round_shift_and_deck(table)
        self._training.setVisible(station.training)
        self._round.say(_("Round {number}").format(number=number))
        self._shift.say(_("Shift {number}").format(number=shift) if shift else _("No shift open"))
        for label, text in (
            (self._name, station.journal.name),
            (self._dealer, station.user.name if station.user else _("Nobody signed in")),
            (self._deck, _("Deck {deck}").format(deck=deck) if deck else _("No deck")),
        ):
            label.say(shortened(text, _LONGEST_FACT))
            label.setAccessibleName(text)

    def show_floor(self, status: str, *, healthy: bool) -> None:
        self._floor.setMinimumWidth(_FLOOR_ROOM if status else 0)
        self._floor.bold = not healthy
        self._floor.say(status, "muted" if healthy else "warning")

    def show_camera(self, status: str, healthy: bool, *, offers_demo: bool) -> None:
        self._camera.say(status, "camera" if healthy else "camera_fault")
        self._camera.setVisible(bool(status))
        self.camera_demo.setVisible(offers_demo)

    def show_differences(self, count: int) -> None:
        text = ngettext("{count} OPEN DIFFERENCE", "{count} OPEN DIFFERENCES", count)
        self.differences.setText(text.format(count=count))
        self.differences.setVisible(count > 0)


def _round_shift_and_deck(table: Table) -> tuple[int, int | None, str | None]:
    """An open round knows all three, so nothing is read while its journal may be failing."""
    if table.log and table.in_round:
        return table.log.number, table.log.start.shift, table.log.start.deck
    shift, deck = table.shifts.current, table.shifts.deck
    return table.next_number, shift.shift if shift else None, deck.deck if deck else None
