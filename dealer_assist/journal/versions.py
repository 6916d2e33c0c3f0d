"""The version of each entry type, and how an older payload becomes today's.

A new field with a default needs nothing here. For any other change, such as a new meaning or a
new value of an enum, add a step to that type's list. Stored entries are never rewritten.
"""

from collections.abc import Callable, Sequence
from typing import Any

Payload = dict[str, Any]

UPGRADES: dict[str, Sequence[Callable[[Payload], Payload]]] = {}
"""By type name. The first step takes version 1 to version 2, and so on."""


def current_version(type_name: str) -> int:
    return 1 + len(UPGRADES.get(type_name, ()))


def upgraded(type_name: str, version: int, payload: Payload) -> Payload:
    for step in UPGRADES[type_name][version - 1 :]:
        payload = step(payload)
    return payload
