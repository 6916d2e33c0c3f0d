"""A long list that is kept compressed, so that a year's sheet fits in a terminal's memory."""

import pickle
import zlib
from collections.abc import Iterator
from typing import Generic, TypeVar

_Item = TypeVar("_Item")
_ITEMS_A_BLOCK = 500


class Spool(Generic[_Item]):
    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._latest: list[_Item] = []

    def append(self, item: _Item) -> None:
        self._latest.append(item)
        if len(self._latest) == _ITEMS_A_BLOCK:
            self._blocks.append(zlib.compress(pickle.dumps(self._latest), 1))
            self._latest = []

    def __len__(self) -> int:
        return len(self._blocks) * _ITEMS_A_BLOCK + len(self._latest)

    def __iter__(self) -> Iterator[_Item]:
        for block in self._blocks:
            yield from pickle.loads(zlib.decompress(block))
        yield from self._latest
