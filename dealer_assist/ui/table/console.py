"""The painted parts around the felt: the header, the prompt and the two panes of buttons."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dealer_assist.ui.felt.faces import Badge, paint_chip
from dealer_assist.ui.felt.tiled import Layout, Tiled
from dealer_assist.ui.felt.tiles import LEFT, RIGHT, Face, Pen, Tile, Words, text_width, tint
from dealer_assist.ui.table.screen import PRIMARY, ROWS, Button, Notice

HEADER_HEIGHT, PROMPT_HEIGHT, PANE_HEIGHT = 38, 56, 208
_LOOK = attrgetter("cells", "label", "note", "keys", "enabled", "chosen", "chip")
_KEY_SIGNS = {"Back": "⌫", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "-": "−", ".": "Del"}


class ButtonFace(NamedTuple):
    label: str
    note: str
    keys: tuple[str, ...]
    enabled: bool
    filled: bool
    chip: str

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours = pen.colours
        fill, edge, ink, faint = colours.raised, colours.border, colours.text, colours.muted
        if not self.enabled:
            fill, edge, ink, faint = colours.window, colours.raised, colours.border, colours.border
        elif self.filled:
            fill, edge, ink, faint = (colours.accent,) * 2 + (colours.on_accent,) * 2
        pen.box((2, 2, width - 4, height - 4), tint(fill), tint(edge), 7)
        caps = [_KEY_SIGNS.get(key, key) for key in self.keys[:2]]
        if height > 80:
            pen.text((8, 14, width - 16, 34), self.label, 23, ink, bold=True)
            pen.text((8, 47, width - 16, 20), self.note, 13, faint)
            self._caps(pen, caps, (width + self._room(caps)) / 2, height - 32, faint)
            return
        self._caps(pen, caps, width - 6, (height - 19) / 2, faint)
        room = width - 16 - self._room(caps)
        if self.chip:
            paint_chip(pen, 14, (height - 30) / 2, 30, self.chip)
        if not caps:
            pen.text((6, 0, width - 12, height), self.label, 19, ink, bold=True)
        elif self.note:
            pen.text((10, 6, room, 22), self.label, 15, ink, LEFT, bold=True)
            pen.text((10, 27, room, 18), self.note, 13, faint, LEFT)
        else:
            pen.paragraph((10, 4, room, height - 8), self.label, 15, ink, bold=True)

    @staticmethod
    def _room(caps: list[str]) -> float:
        return sum(max(text_width(cap, 11) + 7, 16) + 2 for cap in caps)

    def _caps(self, pen: Pen, caps: list[str], right: float, top: float, ink: str) -> None:
        for cap in reversed(caps):
            right -= (room := self._room([cap]))
            pen.box((right, top, room - 2, 19), None, tint(ink, 0.7), 4)
            pen.text((right, top, room - 2, 19), cap, 11, ink)


class Keypad(Tiled):
    pressed = Signal(object)
    """A `Button`."""

    def __init__(self, parent: QWidget, cells: int) -> None:
        super().__init__(parent)
        self._cells = cells
        self._items: Sequence[Button | Notice] = ()

    def show_items(self, items: Sequence[Button | Notice]) -> None:
        if items != self._items:
            self._items = items
            self.refresh()

    def design_size(self) -> tuple[float, float]:
        return self._cells * 56, PANE_HEIGHT

    def layouts(self, width: float, height: float) -> list[Layout]:
        facts = tuple(item if isinstance(item, Notice) else _LOOK(item) for item in self._items)
        recurs = not any(isinstance(item[1], Sentence) for item in self._items[:1])
        return [Layout(facts, partial(self.tiles, width, height), recurs)]

    def tiles(self, width: float, height: float) -> Iterator[Tile]:
        across, down = width / self._cells, height / ROWS
        for item in self._items:
            left, top, wide, high = item.cells
            area = (left * across, top * down, wide * across, high * down)
            if isinstance(item, Notice):
                yield Tile(area, item.face)
            else:
                filled = item.chosen or item.cells == PRIMARY
                face = ButtonFace(item.label, item.note, item.keys, item.enabled, filled, item.chip)
                yield Tile(area, face, item.cells)

    def tapped(self, target: Hashable) -> None:
        self.pressed.emit(next(item for item in self._items if item.cells == target))


class Prompt(Tiled):
    """What comes next and, beneath it, a reminder or what just happened."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.prompt = self.remark = ""
        self._colour = "muted"

    def say(self, prompt: str, remark: str, colour: str) -> None:
        if (prompt, remark, colour) != (self.prompt, self.remark, self._colour):
            self.prompt, self.remark, self._colour = prompt, remark, colour
            self.refresh()

    def design_size(self) -> tuple[float, float]:
        return 1, PROMPT_HEIGHT

    def tiles(self, width: float, height: float) -> Iterator[Tile]:
        loud = self._colour != "muted"
        remark = f"✕ {self.remark}" if self._colour == "bad" else self.remark
        for top, high, words in (
            (3, 29, Words(self.prompt, 22, "text", LEFT, bold=True)),
            (32, 22, Words(remark, 16 if loud else 15, self._colour, LEFT, loud)),
        ):
            wide = min(text_width(words.text, words.size, words.bold) + 8, width - 20)
            yield Tile((10, top, wide, high), words)


class Status(NamedTuple):
    table: str = ""
    training: bool = False
    round: int = 0
    facts: tuple[str, ...] = ()
    differences: int = 0
    floor: str = ""
    floor_healthy: bool = True


class Header(Tiled):
    differences_tapped = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.status = Status()

    def show_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self.refresh()

    def design_size(self) -> tuple[float, float]:
        return 1, HEADER_HEIGHT

    def tiles(self, width: float, height: float) -> Iterator[Tile]:
        return self._tiles(self.status, width, height)

    def likely_tiles(self, width: float, height: float) -> Iterator[Tile]:
        return self._tiles(self.status._replace(round=self.status.round + 1), width, height)

    def _tiles(self, status: Status, width: float, height: float) -> Iterator[Tile]:
        left, right = 10.0, width - 8
        wide = min(text_width(status.table, 17, True) + 16, 260)
        yield Tile((left, 0, wide, height), Words(status.table, 17, "accent", LEFT, bold=True))
        left += wide
        if status.training:
            yield Tile((left, 7, 104, height - 14), Badge("TRAINING", "warning", 14))
            left += 118
        if count := status.differences:
            right -= 210
            words = f"{count} OPEN DIFFERENCE{'S' if count > 1 else ''}"
            yield Tile((right, 5, 210, height - 10), Badge(words, "bad", 14), "differences")
        if status.floor:
            wide = min(text_width(status.floor, 12) + 8, 340)
            right -= wide + 8
            colour = "muted" if status.floor_healthy else "warning"
            yield Tile((right, 0, wide, height), Words(status.floor, 12, colour, RIGHT))
        facts = (f"Round {status.round}", *status.facts)
        widths = [min(text_width(fact, 15) + 26, 240) for fact in facts]
        squeeze = min((right - left) / max(sum(widths), 1), 1)
        for fact, wide in zip(facts, widths, strict=True):
            yield Tile((left, 0, (wide - 20) * squeeze, height), Words(fact, 15, "text", LEFT))
            left += wide * squeeze

    def tapped(self, target: Hashable) -> None:
        self.differences_tapped.emit()


class Cover(Tiled):
    """Hides the felt while play is stopped."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.title = self.message = ""

    def say(self, title: str, message: str) -> None:
        self.title, self.message = title, message
        self.refresh()

    def design_size(self) -> tuple[float, float]:
        return 1000, 384

    def tiles(self, width: float, height: float) -> Iterator[Tile]:
        left, top = width / 2 - 460, height / 2 - 140
        yield Tile((left, top, 920, 84), Badge(self.title, "bad", 42))
        yield Tile((left, top + 100, 920, 170), Words(self.message, 26, "text", wrap=True))


class Note(NamedTuple):
    """A paragraph in a pane."""

    text: str
    size: int = 15

    def paint(self, pen: Pen, width: float, height: float) -> None:
        pen.box((2, 2, width - 4, height - 4), tint(pen.colours.panel), None, 7)
        pen.paragraph((14, 6, width - 28, height - 12), self.text, self.size, pen.colours.text)


class Amount(NamedTuple):
    text: str

    def paint(self, pen: Pen, width: float, height: float) -> None:
        pen.box((2, 2, width - 4, height - 4), tint(pen.colours.panel), None, 7)
        pen.text((14, 0, width - 28, height), self.text, 44, pen.colours.text, bold=True)


class Legend(NamedTuple):
    """A small table in a pane. Its first row and first column are headings."""

    rows: tuple[tuple[str, ...], ...]
    size: int = 15

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours = pen.colours
        pen.box((2, 2, width - 4, height - 4), tint(colours.panel), None, 7)
        columns = list(zip(*self.rows, strict=True))
        wanted = [max(text_width(c, self.size, True) for c in column) + 6 for column in columns]
        left, down = 14.0, (height - 12) / len(self.rows)
        for across, (column, room) in enumerate(zip(columns, wanted, strict=True)):
            room *= (width - 28) / sum(wanted)
            for place, cell in enumerate(column):
                area, body = (left, 6 + place * down, room, down), bool(place and across)
                ink = colours.text if place else colours.muted
                pen.text(area, cell, self.size, ink, RIGHT if across else LEFT, bold=body)
            left += room


class Sentence(NamedTuple):
    box: int
    text: str

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours = pen.colours
        pen.box((2, 0.5, width - 4, height - 1), tint(colours.panel), None, 4)
        pen.text((6, 0, 24, height), str(self.box), 15, colours.accent, bold=True)
        size = 12 if height < 36 else 15
        pen.paragraph((34, 0, width - 42, height), self.text, size, colours.text)


def sentences(faces: Sequence[Face]) -> list[Notice]:
    """One above the other, in the left pane."""
    high = min(ROWS / max(len(faces), 1), 1)
    return [Notice((0, place * high, 13, high), face) for place, face in enumerate(faces)]
