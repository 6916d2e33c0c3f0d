"""A set-up in the making: its zones, and what the camera has measured in each."""

from collections.abc import Iterable

from dealer_assist.camera.fitness import Grade, Measure, measure
from dealer_assist.camera.sights import Health, Sight, ZoneSight
from dealer_assist.camera.zones import Area
from dealer_assist.journal.events.camera import CameraMode, CameraSaved, stored_zones
from dealer_assist.services.camera import zone_faults
from dealer_assist.statements.readings import hand_label
from dealer_assist.text import _


class Survey:
    """A zone keeps its measures when its cards leave, so one hand can be tried in each in turn."""

    def __init__(self, saved: CameraSaved, boxes: int) -> None:
        self._saved, self._boxes = saved, boxes
        self.source, self.one_spot, self.frame = saved.source or "0", saved.one_spot, saved.frame
        self.zones = {box: area for box, area in saved.areas.items() if box in self.hands}
        self.sight = Sight(Health.STARTING)
        self._measured: dict[int | None, ZoneSight] = {}
        self._per_second = 0.0

    @property
    def hands(self) -> list[int | None]:
        return [None] if self.one_spot else [None, *range(1, self._boxes + 1)]

    def name_of(self, box: int | None) -> str:
        return _("Reading spot") if self.one_spot else hand_label(box)

    def use_source(self, source: str) -> None:
        self.source, self.sight, self._measured = source, Sight(Health.STARTING), {}

    def use_one_spot(self, one_spot: bool) -> None:
        self.one_spot, self.zones, self._measured = one_spot, {}, {}

    def draw(self, box: int | None, area: Area | None) -> None:
        self.zones = {key: zone for key, zone in {**self.zones, box: area}.items() if zone}
        self._measured.pop(box, None)

    def see(self, sight: Sight) -> None:
        self.sight = sight
        if any(sight.frame) and sight.frame != self.frame:
            # Zones that were drawn on a picture of another size would lie elsewhere on the table.
            self.frame, self.zones, self._measured = sight.frame, {}, {}
        self._per_second = sight.per_second or self._per_second
        for box, zone in sight.zones.items():
            if box in self.zones and zone.card_width:
                self._measured[box] = zone

    def set_up(self, mode: CameraMode, keep_days: int) -> CameraSaved:
        zones = stored_zones(self.zones)
        return CameraSaved(self.source, mode, self.frame, zones, self.one_spot, keep_days)

    def findings(self) -> list[Measure]:
        """The gravest first. It may be saved if none is unsafe."""
        set_up = self.set_up(self._saved.mode, self._saved.keep_days)
        faults = zone_faults(set_up) if any(self.frame) else []
        unsafe = (self.sight.health.why_no_picture, *faults)
        found = [Measure(Grade.UNSAFE, text) for text in unsafe if text]
        was_measured = self._saved.mode is not CameraMode.OFF and set_up == self._saved
        if unmeasured := self._names(box for box in self.zones if box not in self._measured):
            text = _(
                "Lay five cards face up and still, to measure: {zones}. If they lie there "
                "already, they are too small or too dark to be seen."
            )
            grade = Grade.POOR if was_measured else Grade.UNSAFE
            found.append(Measure(grade, text.format(zones=unmeasured)))
        if self.zones and (
            typed := self._names(b for b in self.hands if b and b not in self.zones)
        ):
            text = _("These have no zone, so their cards will be typed: {boxes}.")
            found.append(Measure(Grade.POOR, text.format(boxes=typed)))
        if self._measured:
            found += measure(self._measured.values(), self._per_second)
        return sorted(found, key=lambda finding: -finding.grade)

    def _names(self, boxes: Iterable[int | None]) -> str:
        return ", ".join(map(self.name_of, sorted(boxes, key=lambda box: box or 0)))
