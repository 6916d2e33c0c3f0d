"""The table's camera: it follows the saved set-up, and says when the screen must change."""

from PySide6.QtCore import QObject, Signal

from dealer_assist.camera.extra import camera_installed
from dealer_assist.camera.offers import OfferTracker
from dealer_assist.camera.process import FrameSource
from dealer_assist.camera.sights import Health, Sight
from dealer_assist.journal.events.camera import CameraMode, CameraSaved
from dealer_assist.text import _
from dealer_assist.ui.camera.link import CameraLink


class TableCamera(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.saved = CameraSaved()
        self.link: CameraLink | None = None
        self.tracker = OfferTracker(one_spot=False)
        self._sight = Sight(Health.STARTING)

    @property
    def is_on(self) -> bool:
        return self.saved.mode is not CameraMode.OFF

    @property
    def suggests(self) -> bool:
        return self.saved.mode is CameraMode.SUGGEST

    @property
    def status(self) -> tuple[str, bool]:
        """A few words for the header, and whether all is well."""
        if not self.is_on:
            return "", True
        if self.link is None:
            return _("Camera extra not installed"), False
        if self._is_resized:
            return _("Camera needs a new set-up"), False
        health = self._sight.health
        if health is Health.GOOD and not self.suggests:
            return _("Camera watching"), True
        return health.label, health in (Health.STARTING, Health.GOOD)

    def use(self, saved: CameraSaved, source: FrameSource = "", *, preview: bool = False) -> None:
        """`source` takes the place of the saved one."""
        if saved == self.saved and not source:
            return
        if self.link:
            self.link.stop()
            self.link.deleteLater()
        self.saved, self.link, self._sight = saved, None, Sight(Health.STARTING)
        self.tracker = OfferTracker(one_spot=saved.one_spot)
        if self.is_on and camera_installed():
            self.link = CameraLink(self, source or saved.source, saved.areas, preview=preview)
            self.link.seen.connect(self.see)

    def stop(self) -> None:
        self.use(CameraSaved())

    def see(self, sight: Sight) -> None:
        before, self._sight = self._on_screen, sight
        self.tracker.see({} if self._is_resized else sight.zones)
        if self._on_screen != before:
            self.changed.emit()

    @property
    def _is_resized(self) -> bool:
        """The zones were drawn on a picture of another size, so they lie in the wrong places."""
        return self._sight.frame not in (self.saved.frame, (0, 0))

    @property
    def _on_screen(self) -> object:
        offer = self.tracker.hand if self.suggests else None
        return self.status, offer and (offer.cards, offer.hindrance)
