"""The window in which a manager aims the camera, draws its zones and chooses what it may do."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect, QTimer
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from dealer_assist.camera.extra import camera_installed, how_to_add_camera
from dealer_assist.camera.fitness import Grade
from dealer_assist.camera.sights import Health, Sight
from dealer_assist.camera.zones import Area
from dealer_assist.game.cards import cards_label
from dealer_assist.journal.events.camera import CameraMode, CameraSaved
from dealer_assist.services.camera import MOST_DAYS_KEPT, camera_of, may_suggest, save_camera
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.text import _, pgettext
from dealer_assist.ui.camera.link import CameraLink
from dealer_assist.ui.camera.survey import Survey
from dealer_assist.ui.camera.zone_editor import ZoneEditor
from dealer_assist.ui.forms.sign_in import SignInDialog
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import Dialog, message_box
from dealer_assist.ui.widgets.inputs import Choice, Form, PathField, file_kinds
from dealer_assist.ui.widgets.labels import Label, StatusLine
from dealer_assist.ui.widgets.layout import (
    STRETCH,
    Columns,
    column,
    row,
    scrolling,
    size_within_screen,
)

_CAMERAS = 4
_VIDEO = "video"
# New zones need a new process, which should not start for every step of an arrow key.
_SETTLE_MS = 500
_MOST_FINDINGS = 7
_LOOKS = {Grade.GOOD: ("✓", "good"), Grade.POOR: ("!", "warning"), Grade.UNSAFE: ("✗", "error")}


def camera_set_up(station: Station, parent: QWidget | None) -> QDialog:
    if camera_installed():
        return CameraSetUp(station, parent)
    return message_box(parent, _("Camera"), how_to_add_camera())


class CameraSetUp(Dialog):
    """Anyone may look. Saving asks for a manager."""

    def __init__(self, station: Station, parent: QWidget | None = None) -> None:
        title = _("Camera at {table}").format(table=station.journal.name)
        super().__init__(parent, title, training=station.training)
        self._station, saved = station, camera_of(station)
        self.survey = Survey(saved, station.house.rules.boxes)
        self.chosen: int | None = None
        self.link: CameraLink | None = None
        self.editor, self.status = ZoneEditor(), StatusLine()
        self.hands = {
            box: button("", partial(self._choose, box), "small")
            for box in (None, *range(1, station.house.rules.boxes + 1))
        }
        self.findings = [Label(wrap=True) for line in range(_MOST_FINDINGS)]
        self.remove = button(_("Remove zone"), partial(self._draw, None, False), "small")
        self.save = button(_("Save…"), self._ask_manager, "primary")
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self._look)
        self._lay_out(self._form(saved))
        self.editor.drawn.connect(self._draw)
        self.finished.connect(self._stop_looking)
        self._offer_modes(saved.mode if saved.source else CameraMode.WATCH)
        self._look()
        self._show()

    def _form(self, saved: CameraSaved) -> Form:
        self._fields = form = Form()
        cameras = {str(n): _("Camera {number}").format(number=n + 1) for n in range(_CAMERAS)}
        self.source = form.add(_("Source"), Choice({**cameras, _VIDEO: _("A video file")}))
        videos = file_kinds(_("Videos"), "mp4", "avi", "mkv", "mov", or_any=True)
        self.video = form.add(_("Video"), PathField(_("Video"), videos))
        layouts = {False: _("A zone for each hand"), True: _("One reading spot")}
        self.one_spot = form.add(_("Cards lie in"), Choice(layouts))
        self.mode = form.add(_("Mode"), Choice[CameraMode]())
        self.keep_days = form.add(_("Days to keep pictures"), QSpinBox())
        self.keep_days.setRange(1, MOST_DAYS_KEPT)
        self.keep_days.setValue(saved.keep_days)
        is_camera = self.survey.source in cameras
        self.source.choose(self.survey.source if is_camera else _VIDEO)
        self.video.edit.setText("" if is_camera else saved.source)
        self.one_spot.choose(saved.one_spot)
        self.source.fit_options()
        self.one_spot.fit_options()
        self.source.currentIndexChanged.connect(self._source_changed)
        self.video.edit.textChanged.connect(self._source_changed)
        self.one_spot.currentIndexChanged.connect(self._layout_changed)
        return form

    def _lay_out(self, form: Form) -> None:
        for hand in self.hands.values():
            hand.setCheckable(True)
        hint = _(
            "Choose a hand, and drag across the picture where its cards will lie. The arrow keys "
            "move its zone, and with Shift they resize it. Keep faces out of the zones."
        )
        picture = column(
            (self.editor, 1),
            row(*self.hands.values(), STRETCH, self.remove, gap=4),
            Label(hint, "hint", wrap=True),
            gap=6,
        )
        side = column(form, (scrolling(column(*self.findings, STRETCH, gap=8)), 1))
        self.fill(
            (Columns((picture, 7), (side, 3)), 1),
            row((self.status, 1), button(_("Cancel"), self.reject), self.save),
        )
        size_within_screen(self, 1300, 740)

    def _offer_modes(self, wanted: CameraMode) -> None:
        modes = {CameraMode.WATCH: _("Watch only")}
        if may_suggest(self._station, self.survey.source):
            modes[CameraMode.SUGGEST] = _("Suggest the cards")
        self.mode.offer({**modes, CameraMode.OFF: pgettext("camera", "Off")})
        self.mode.choose(wanted)
        self.mode.fit_options()

    def _source_changed(self) -> None:
        video = self.video.path and str(Path(self.video.path).absolute())
        self.survey.use_source(video if self.source.value == _VIDEO else self.source.chosen)
        self.editor.show_jpeg(None)
        self._offer_modes(self.mode.chosen)
        self._look_soon()

    def _layout_changed(self) -> None:
        self.survey.use_one_spot(self.one_spot.chosen)
        self.chosen = None
        self._look_soon()

    def _choose(self, box: int | None) -> None:
        self.chosen = box
        self.editor.setFocus()
        self._show()

    def _draw(self, area: Area | None, dragged: bool) -> None:
        survey = self.survey
        survey.draw(self.chosen, area)
        if dragged:
            self.chosen = next((b for b in survey.hands if b not in survey.zones), self.chosen)
        self._look_soon()

    def _look_soon(self) -> None:
        """What the old process still says is about the old zones."""
        self._stop_looking()
        self._settling.start()
        self.status.say("")
        self._show()

    def _look(self) -> None:
        self.link = CameraLink(self, self.survey.source, self.survey.zones, preview=True)
        self.link.seen.connect(self._see)

    def _stop_looking(self) -> None:
        self._settling.stop()
        if link := self.link:
            self.link = None
            link.stop()
            link.deleteLater()

    def _see(self, sight: Sight) -> None:
        self.survey.see(sight)
        if sight.preview or sight.health is Health.LOST:
            self.editor.show_jpeg(sight.preview)
        self._show()

    def _show(self) -> None:
        survey = self.survey
        self._fields.setRowVisible(self.video, self.source.value == _VIDEO)
        for box, hand in self.hands.items():
            hand.setText(survey.name_of(box))
            hand.setVisible(box in survey.hands)
            hand.setChecked(box == self.chosen)
        self.remove.setEnabled(self.chosen in survey.zones)
        read = {box: zone.cards for box, zone in survey.sight.zones.items()} if self.link else {}
        captions = {b: (survey.name_of(b), cards_label(read.get(b, ()))) for b in survey.zones}
        findings = survey.findings()
        self.editor.camera_frame = QRect(0, 0, *survey.frame)
        self.editor.when_empty = findings[0].text if findings else ""
        self.editor.show_zones(survey.zones, captions, self.chosen)
        for place, line in enumerate(self.findings):
            line.setVisible(place < len(findings))
            if place < len(findings):
                mark, role = _LOOKS[findings[place].grade]
                line.say(f"{mark} {findings[place].text}", role)

    def _ask_manager(self) -> None:
        set_up = self.survey.set_up(self.mode.chosen, self.keep_days.value())
        unsafe = [found.text for found in self.survey.findings() if found.grade is Grade.UNSAFE]
        if unsafe and set_up.mode is not CameraMode.OFF:
            self.status.say(_("This set-up is not saved. {why}").format(why=unsafe[0]), "error")
            return
        self.gate = SignInDialog(self._station, Permission.MANAGE, self, step_in=True)
        self.gate.accepted.connect(partial(self._save, set_up))
        self.gate.open()

    def _save(self, set_up: CameraSaved) -> None:
        who, self.gate.credentials = self.gate.credentials, None
        if self.status.attempt(lambda: save_camera(self._station, set_up, who)):
            self.accept()
