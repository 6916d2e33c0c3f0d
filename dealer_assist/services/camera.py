"""Saving a camera's set-up."""

from itertools import combinations

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.camera import CameraMode, CameraSaved
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _

MOST_DAYS_KEPT = 3650


def camera_of(station: Station) -> CameraSaved:
    return station.journal.last(CameraSaved) or CameraSaved()


def save_camera(station: Station, camera: CameraSaved, who: Credentials | None = None) -> None:
    manager = station.require_manager(who)
    if not 1 <= camera.keep_days <= MOST_DAYS_KEPT:
        message = _("Keep pictures for between 1 and {most} days.").format(most=MOST_DAYS_KEPT)
        raise Refusal("bad_camera", message)
    if camera.mode is not CameraMode.OFF and (faults := zone_faults(camera)):
        raise Refusal("bad_camera", faults[0])
    if camera.mode is CameraMode.SUGGEST and not may_suggest(station, camera.source):
        raise Refusal("new_camera", _("A new camera starts in watch-only mode."))
    station.record(camera, by=manager)


def may_suggest(station: Station, source: str) -> bool:
    """Only a camera that has watched at this table. Nothing is at stake in training."""
    tried = (saved for saved in station.journal.events(CameraSaved) if saved.source == source)
    return station.training or any(saved.mode is CameraMode.WATCH for saved in tried)


def zone_faults(camera: CameraSaved) -> list[str]:
    """What makes the zones unsafe, whatever the camera sees in them."""
    boxes = [zone.box for zone in camera.zones]
    if camera.one_spot and boxes != [None]:
        return [_("Draw the reading spot.")]
    faults = []
    if None not in boxes:
        faults.append(_("Draw the dealer's zone."))
    if len(set(boxes)) < len(boxes):
        faults.append(_("A hand can have only one zone."))
    if not all(zone.area.lies_within(*camera.frame) for zone in camera.zones):
        faults.append(_("A zone lies outside the picture. Draw it again."))
    for first, second in combinations(sorted(camera.zones, key=lambda zone: zone.box or 0), 2):
        if first.area.overlaps(second.area):
            message = (
                _("The dealer's zone overlaps that of box {second}. Draw them apart.")
                if first.box is None
                else _("The zones of boxes {first} and {second} overlap. Draw them apart.")
            )
            faults.append(message.format(first=first.box, second=second.box))
    return faults
