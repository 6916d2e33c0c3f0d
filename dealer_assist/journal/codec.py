"""Events as stored bytes: a fixed type name, a version and a JSON payload."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

import msgspec

from dealer_assist.game.events import RoundEvent
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.camera import CameraEvent
from dealer_assist.journal.events.cases import CaseEvent
from dealer_assist.journal.events.closing import DayClosed
from dealer_assist.journal.events.floor import FloorEvent
from dealer_assist.journal.events.house import HouseEvent
from dealer_assist.journal.events.shifts import ShiftEvent
from dealer_assist.journal.faults import Damaged, NewerFormat
from dealer_assist.journal.versions import current_version, upgraded
from dealer_assist.text import _

Event = RoundEvent | HouseEvent | ShiftEvent | CaseEvent | FloorEvent | CameraEvent | DayClosed

# A test pins these names, so renaming a class cannot quietly change the format.
TYPE_NAMES: dict[type, str] = {
    kind: re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower() for kind in get_args(Event)
}
EVENT_TYPES = {name: kind for kind, name in TYPE_NAMES.items()}

_encoder = msgspec.json.Encoder()
_UNREADABLE = (ValueError, RecursionError, TypeError, LookupError, msgspec.DecodeError)


def encode(event: Event) -> tuple[str, int, bytes]:
    """The event's type name, version and payload."""
    type_name = TYPE_NAMES[type(event)]
    try:
        return type_name, current_version(type_name), _encoder.encode(event)
    except UnicodeEncodeError as error:
        raise Refusal(
            "bad_text", _("That text holds a broken character. Type it again.")
        ) from error


def decode(type_name: str, version: int, payload: bytes) -> Event:
    """Raises `NewerFormat` for a type, version or field that this program does not know."""
    kind, current = EVENT_TYPES.get(type_name), current_version(type_name)
    if kind is None or (version != current and version not in range(1, current)):
        raise NewerFormat(
            _("an entry of type {type}, version {number}").format(
                type=f"{type_name!r:.40}", number=f"{version!r:.10}"
            )
        )
    try:
        if version != current:
            payload = _encoder.encode(upgraded(type_name, version, msgspec.json.decode(payload)))
        event: Event = _decoder(kind).decode(payload)
        # Nearly every payload comes back byte for byte, which shows that nothing was dropped.
        if (kept := _encoder.encode(event)) != payload:
            for field in _dropped(msgspec.json.decode(payload), msgspec.json.decode(kept)):
                raise NewerFormat(
                    _("an entry of type {type} with the field {field}").format(
                        type=f"{type_name!r}", field=f"{field!r:.40}"
                    )
                )
    except _UNREADABLE as error:
        raise Damaged(
            _("An entry of type {type} cannot be read ({error}).").format(
                type=type_name, error=error
            )
        ) from error
    return event


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def _dropped(stored: object, kept: object) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(kept, dict):
        for field, value in stored.items():
            yield from _dropped(value, kept[field]) if field in kept else (field,)
    elif isinstance(stored, list) and isinstance(kept, list):
        for item, kept_item in zip(stored, kept, strict=True):
            yield from _dropped(item, kept_item)
