"""Events as stored bytes: a fixed type name, a version and a JSON payload."""

import re
from typing import Any, get_args

import msgspec

from dealer_assist.game.events import RoundEvent
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import CaseEvent
from dealer_assist.journal.events.floor import FloorEvent
from dealer_assist.journal.events.house import HouseEvent
from dealer_assist.journal.events.shifts import ShiftEvent
from dealer_assist.journal.faults import Damaged, NewerFormat

Event = RoundEvent | HouseEvent | ShiftEvent | CaseEvent | FloorEvent

EVENT_VERSION = 1

# A test pins these names, so renaming a class cannot quietly change the format.
TYPE_NAMES: dict[type, str] = {
    kind: re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower() for kind in get_args(Event)
}
_KINDS = {name: kind for kind, name in TYPE_NAMES.items()}
_encoder = msgspec.json.Encoder()
_decoders: dict[str, msgspec.json.Decoder[Any]] = {}


def encode(event: Event) -> bytes:
    try:
        return _encoder.encode(event)
    except UnicodeEncodeError as error:
        raise Refusal("bad_text", "That text holds a broken character. Type it again.") from error


def decode(type_name: str, version: int, payload: bytes) -> Event:
    decoder = _decoders.get(type_name)
    if decoder is None or version != EVENT_VERSION:
        if type_name not in _KINDS or version != EVENT_VERSION:
            raise NewerFormat(f"an entry of type {type_name!r:.40}, version {version!r:.10}")
        decoder = _decoders[type_name] = msgspec.json.Decoder(_KINDS[type_name])
    try:
        event: Event = decoder.decode(payload)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, TypeError) as error:
        raise Damaged(f"a {type_name} entry cannot be read ({error})") from error
    return event
