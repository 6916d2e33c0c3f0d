"""How a round's hands were read, in words and pictures, and what befell the camera."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dealer_assist.game.cards import cards_label
from dealer_assist.game.events import UpCardShown
from dealer_assist.integrity.pictures import Fate, PictureLedger
from dealer_assist.journal.events.camera import (
    CameraMode,
    CameraSaved,
    CardSource,
    HandRead,
    PicturesDeleted,
    PicturesLost,
)
from dealer_assist.journal.events.house import JournalOpened
from dealer_assist.journal.readings import Override, RecordedReading, readings
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text


class HandPicture(NamedTuple):
    reading: RecordedReading
    fate: Fate
    jpeg: bytes | None
    """Given only if it matches its hash."""

    @property
    def title(self) -> str:
        name = reading_label(self.reading)
        return _("{hand}, undone").format(hand=name) if self.reading.undone else name

    @property
    def caption(self) -> str:
        read = self.reading.read
        return reading_text(read) or offer_text(read)


def hand_label(box: int | None) -> str:
    return _("Dealer") if box is None else _("Box {box}").format(box=box)


def is_up_card(reading: RecordedReading) -> bool:
    return type(reading.of) is UpCardShown


def reading_label(reading: RecordedReading) -> str:
    return _("Up card") if is_up_card(reading) else hand_label(reading.read.box)


def picture_of(ledger: PictureLedger, number: int, reading: RecordedReading) -> HandPicture:
    jpeg = ledger.files.read(reading.read.picture)
    fate = Fate.KEPT if jpeg else ledger.fate(number, reading.read.picture)
    return HandPicture(reading, fate, jpeg)


def pictures_of(
    ledger: PictureLedger, log: RoundLog, only_box: int | None = None
) -> Iterator[HandPicture]:
    """The dealer's come first. An undone one may show another player's cards by mistake."""
    for reading in sorted(readings(log), key=lambda reading: reading.read.box or 0):
        is_theirs = reading.read.box in (None, only_box) and not reading.undone
        if reading.read.picture and (only_box is None or is_theirs):
            yield picture_of(ledger, log.number, reading)


def reading_text(read: HandRead) -> str:
    """Nothing need be said of a hand that was simply typed."""
    if read.overridden and not read.watch_only:
        text = _("The camera offered {offered}, and the dealer overrode {overridden}.")
        return text.format(
            offered=cards_label(read.offered), overridden=cards_label(read.overridden)
        )
    return {
        CardSource.TYPED: "",
        CardSource.SCANNED: _("The cards were scanned."),
        CardSource.CAMERA: _("The camera read the cards."),
    }[read.source]


def offer_text(read: HandRead) -> str:
    if not read.offered:
        return _("The camera was sure of no card.")
    if read.watch_only:
        text = _("The camera saw {cards}, and only watched.")
    else:
        text = _("The camera offered {cards}.")
    return text.format(cards=cards_label(read.offered))


def override_text(override: Override) -> str:
    read, boxes = override.reading.read, override.boxes
    if read.box is None:
        told = _("The camera saw {offered} in the dealer's hand, and {recorded} was recorded.")
    elif override.recorded:
        told = _("The camera saw {offered} at box {box}, and {recorded} was recorded.")
    else:
        told = _("The camera saw {offered} at box {box}, and no cards were recorded.")
    changed = ngettext(
        "That changes the result of box {boxes}.",
        "That changes the results of boxes {boxes}.",
        len(boxes),
    )
    return f"{told} {changed}".format(
        offered=cards_label(read.offered),
        recorded=cards_label(override.recorded),
        box=read.box,
        boxes=", ".join(map(str, boxes)),
    )


def camera_log_text(
    event: CameraSaved | PicturesLost | PicturesDeleted, tables: Mapping[str, JournalOpened]
) -> str:
    match event:
        case CameraSaved(mode=mode, keep_days=days):
            told = {
                CameraMode.OFF: _("The camera was turned off."),
                CameraMode.WATCH: _("The camera was set to watch only."),
                CameraMode.SUGGEST: _("The camera was set to suggest the cards."),
            }[mode]
            kept = ngettext("Pictures are kept {days} day.", "Pictures are kept {days} days.", days)
            return f"{told} {kept.format(days=days)}"
        case PicturesLost(pictures):
            return ngettext(
                "The table stopped before {count} picture had reached its disk.",
                "The table stopped before {count} pictures had reached its disk.",
                len(pictures),
            ).format(count=len(pictures))
        case PicturesDeleted(journal, upto, _spared, count):
            return ngettext(
                "{count} picture of {table} was deleted for its age, up to round {round}.",
                "{count} pictures of {table} were deleted for their age, up to round {round}.",
                count,
            ).format(
                count=count_text(count),
                table=tables[journal].name if journal in tables else journal[:8],
                round=upto,
            )
