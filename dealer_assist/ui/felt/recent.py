"""A cache for things of unequal size."""

from collections.abc import Callable
from typing import Generic, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Recent(Generic[_Key, _Value]):
    """A cache that keeps what was used lately, up to about twice `room` in weight."""

    def __init__(self, room: float) -> None:
        self._room, self._weight = room, 0.0
        self._new: dict[_Key, _Value] = {}
        self._old: dict[_Key, _Value] = {}

    def peek(self, key: _Key) -> _Value | None:
        return self._new.get(key, self._old.get(key))

    def get(self, key: _Key, make: Callable[[], _Value], weight: float = 1) -> _Value:
        value = self._new.get(key)
        if value is None:
            value = self._old[key] if key in self._old else make()
            if self._weight > self._room:
                self._new, self._old, self._weight = {}, self._new, 0
            self._new[key] = value
            self._weight += weight
        return value
