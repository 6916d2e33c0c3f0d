"""The XML parts of an xlsx file, read in bounded time and memory whatever they hold."""

from collections.abc import Iterable, Iterator
from typing import IO, Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from openpyxl.xml.functions import iterparse

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets.limits import MB
from dealer_assist.text import _

# An honest workbook unpacks to 10 or 20 times its size, and has a tag for each byte at most.
_MOST_SWELLING, _ALWAYS_SAFE_BYTES, _LARGEST_UNPACKED_BYTES = 100, 5 * MB, 6000 * MB
_MOST_TAGS_A_BYTE, _MOST_TAGS_HELD = 3, 100_000
_LARGEST_ROW_BYTES, _DEEPEST, _TAGS_TO_OPEN_A_PART = 2 * MB, 20, 200


def too_full() -> Refusal:
    cause = _("This workbook holds far more than a hand sheet of its size can. Save it as CSV.")
    return Refusal("sheet_too_large", cause)


class Package(ZipFile):
    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        """openpyxl asks here for each part that it holds whole, such as the styles."""
        with self.open(name) as part:
            xml = part.read(_ALWAYS_SAFE_BYTES + 1)
        if len(xml) > _ALWAYS_SAFE_BYTES or xml.count(b"<") > _MOST_TAGS_HELD:
            raise too_full()
        return xml

    def survey(self, parts: Iterable[str], packed: int) -> set[str]:
        """Refuses too much, quicker than by parsing it. Gives the parts that merge cells."""
        room = min(max(_ALWAYS_SAFE_BYTES, _MOST_SWELLING * packed), _LARGEST_UNPACKED_BYTES)
        tags, merging = _MOST_TAGS_HELD + _MOST_TAGS_A_BYTE * packed, set()
        for name in parts:
            tags -= _TAGS_TO_OPEN_A_PART
            with self.open(name) as part:
                while block := part.read(MB):
                    room, tags = room - len(block), tags - block.count(b"<") + block.count(b"</")
                    if min(room, tags) < 0:
                        raise too_full()
                    if b"mergeCell" in block:
                        merging.add(name)
        return merging

    def elements(self, name: str, tags: tuple[str, ...], within: str = "") -> Iterator[Element]:
        """One at a time, each forgotten before the next, until the tag `within` closes."""
        with self.open(name) as part:
            source, around = _Metered(part), []
            for event, element in iterparse(source, ("start", "end")):
                if event == "start":
                    around.append(element)
                    if len(around) > _DEEPEST:
                        raise too_full()
                elif around.pop().tag in tags:
                    yield element
                    source.held = 0
                    for outer in around:
                        outer.clear()
                elif element.tag == within:
                    return


class _Metered:
    def __init__(self, part: IO[bytes]) -> None:
        self._part, self.held = part, 0

    def read(self, size: int = MB) -> bytes:
        self.held += size
        if self.held > _LARGEST_ROW_BYTES:
            raise too_full()
        return self._part.read(size)
