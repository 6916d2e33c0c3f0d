"""A training round from generated video, for someone who has no camera."""

import random
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPixmap

from dealer_assist.camera.cued_video import Cue, round_frames
from dealer_assist.camera.extra import require_camera
from dealer_assist.camera.sights import Sight
from dealer_assist.camera.zones import Area, Zones
from dealer_assist.game import commands as do
from dealer_assist.game.cards import DECK, HAND_SIZE, Cards
from dealer_assist.game.ranking import qualifies
from dealer_assist.game.round import Stage
from dealer_assist.game.wagers import Wager
from dealer_assist.journal.events.camera import CameraMode, CameraSaved, stored_zones
from dealer_assist.text import _
from dealer_assist.ui.felt.view import RoundView
from dealer_assist.ui.table.camera import TableCamera
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows.approvals import record
from dealer_assist.ui.table.screen import Flow
from dealer_assist.ui.widgets.labels import Label

_FRAME = (1280, 640)
_ZONES: Zones = {
    None: Area(450, 30, 380, 270),
    1: Area(40, 320, 380, 270),
    2: Area(450, 340, 380, 270),
    3: Area(860, 320, 380, 270),
}


class CameraDemo:
    def __init__(self, controller: TableController, camera: TableCamera) -> None:
        self._controller, self._table = controller, controller.table
        self._camera = camera
        self.is_allowed = controller.table.station.training
        self.hands: list[tuple[int | None, Cards]] = []
        """In the order in which the video turns them up. It is empty while none plays."""
        self._folder: TemporaryDirectory[str] | None = None
        self._cue: Cue | None = None
        self._turned = 0

    def show_over(self, felt: RoundView) -> None:
        self._felt = felt
        self.picture = Label("")
        self.picture.setParent(felt)
        self.picture.setAccessibleName(_("Generated video of the table"))
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.picture.setStyleSheet("background-color: black")
        self.picture.hide()

    @property
    def is_offered(self) -> bool:
        table, controller = self._table, self._controller
        is_busy = self._camera.is_on or table.in_round or controller.question or controller.stoppage
        return self.is_allowed and not is_busy and bool(table.station.user)

    def play(self) -> Flow[None]:
        require_camera()
        rules = self._table.station.house.rules
        # The video is shown over the boxes that stay empty.
        boxes = range(1, min(max(rules.boxes // 2, 1), len(_ZONES) - 1) + 1)
        stakes = tuple(do.Stake(box, rules.limits[Wager.ANTE][0]) for box in boxes)
        yield from record(self._table, do.PlaceStakes(stakes))
        assert self._table.log is not None
        self.hands = _deal([box.number for box in self._table.log.state.showdown_order])
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self._cue, self._turned = Cue(Path(self._folder.name, "cue")), 0
        zones = stored_zones(_ZONES)
        frames = partial(round_frames, self.hands, _ZONES, _FRAME, self._cue)
        self._camera.use(CameraSaved("", CameraMode.SUGGEST, _FRAME, zones), frames, preview=True)
        assert self._camera.link is not None
        self._camera.link.seen.connect(self._show)
        self._controller.tell(
            _("A generated video deals this round. Confirm what the camera reads.")
        )

    def stop_if_over(self) -> None:
        if self.hands and not (self._table.in_round and self._camera.is_on):
            self.stop()

    def stop(self) -> None:
        if self._folder:
            self._camera.stop()
            self.picture.hide()
            self._folder.cleanup()
            self.hands, self._folder, self._cue = [], None, None

    def _show(self, sight: Sight) -> None:
        # The first card waits until the camera has seen that the table is clear.
        if self._cue and (self._turned or len(sight.zones) == len(_ZONES)):
            self._turned = self._hands_due()
            self._cue.set(self._turned)
        frame, place = QPixmap(), self._free_place()
        if frame.loadFromData(sight.preview) and not place.isEmpty():
            fit, smooth = (
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            self.picture.setGeometry(place)
            self.picture.setPixmap(frame.scaled(place.size(), fit, smooth))
            self.picture.show()
            self.picture.raise_()

    def _hands_due(self) -> int:
        stage, box, _wanted = self._camera.tracker.step
        order = [zone for zone, _cards in self.hands]
        if stage is Stage.SHOWDOWN and box in order:
            return order.index(box) + 1
        return {Stage.UP_CARD: 1, Stage.DEALER: 2}.get(stage, self._turned)

    def _free_place(self) -> QRect:
        """The empty boxes of the felt's last line."""
        state, place = self._felt.state, QRect()
        if state:
            last = self._felt.boxes[state.rules.boxes]
            for number in range(max(zone or 0 for zone, _cards in self.hands), state.rules.boxes):
                if (box := self._felt.boxes[number + 1]).y() == last.y():
                    place = place.united(box.geometry())
        return place


def _deal(boxes: list[int]) -> list[tuple[int | None, Cards]]:
    """The dealer always qualifies, or no hand would be turned up."""
    while True:
        cards = iter(random.sample(DECK, len(DECK)))
        dealer, *hands = zip(*[cards] * HAND_SIZE, strict=False)
        if qualifies(dealer):
            return [(None, dealer[:1]), (None, dealer), *zip(boxes, hands, strict=False)]
