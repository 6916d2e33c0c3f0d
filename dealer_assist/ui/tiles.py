"""Widgets made of painted tiles, which scale with the window and repaint only what changed.

A face is an immutable description that can paint itself. Equal faces share one picture, drawn at
the screen's own resolution, so most repaints are a few copies. A large arrangement that keeps
coming back, such as the stakes, is merged into one picture too.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache, partial, reduce
from itertools import chain, repeat, zip_longest
from math import ceil
from typing import NamedTuple, Protocol

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from dealer_assist.ui.recent import Recent
from dealer_assist.ui.theme import FONT_FAMILY, palette

Area = tuple[float, float, float, float]
"""Left, top, width and height, in design units: pixels on a 1366 × 768 screen."""

LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
CENTRE = Qt.AlignmentFlag.AlignCenter.value
_WRAP = Qt.TextFlag.TextWordWrap.value
_SMALLEST_TEXT = 9
_KEPT_AREA = 1_500_000
_FEW_TILES = 5
_LARGE_SHARE = 0.4


class Face(Hashable, Protocol):
    def paint(self, pen: "Pen", width: float, height: float) -> None: ...


class Tile(NamedTuple):
    area: Area
    face: Face
    target: Hashable = None
    """What a tap on it means, if anything."""


class Layout(NamedTuple):
    """A group of tiles."""

    facts: Hashable
    """All that they depend on."""
    tiles: Callable[[], Iterable[Tile]]
    recurs: bool = True
    """Whether it is worth keeping for another round."""


@lru_cache(maxsize=128)
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(FONT_FAMILY)
    font.setPixelSize(size)
    font.setBold(bold)
    # Hinting would fit the letters to design units, not to the screen's pixels.
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=1024)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return _font(size, bold)[1].horizontalAdvance(text)


def _fits(text: str, size: int, bold: bool, width: float, height: float) -> bool:
    metrics = _font(size, bold)[1]
    if "\n" not in text:
        # Laying a paragraph out costs as much as drawing it, and most fit with room to spare.
        words = [text_width(f"{word} ", size, bold) for word in text.split(" ")]
        if sum(words) <= height // ceil(metrics.height()) * (width - max(words)):
            return True
    return metrics.boundingRect(QRectF(0, 0, width, height), _WRAP, text).height() <= height


@lru_cache(maxsize=256)
def tint(colour: str, opacity: float = 1) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


class Pen:
    """The few strokes that faces are made of. Text is always plain, and shrinks to fit."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter
        self.colours = palette()

    def box(
        self,
        area: Area,
        fill: QColor | None,
        edge: QColor | None = None,
        radius: float = 6,
        line: float = 1,
    ) -> None:
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        self.painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(edge, line))
        inset = line / 2
        rect = QRectF(*area).adjusted(inset, inset, -inset, -inset)
        self.painter.drawRoundedRect(rect, radius, radius)

    def text(
        self, area: Area, text: str, size: int, colour: str, align: int = CENTRE, bold: bool = False
    ) -> None:
        font, metrics = _font(size, bold)
        if (wanted := text_width(text, size, bold)) > area[2]:
            fitted = max(int(size * area[2] / wanted), size * 2 // 3, _SMALLEST_TEXT)
            font, metrics = _font(fitted, bold)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area[2] + 1)
        self._write(area, text, font, colour, align | Qt.TextFlag.TextSingleLine.value)

    def figure(self, area: Area, text: str, size: int, colour: str, bold: bool = True) -> None:
        """At the right, and never cut short: an amount must be whole, however small."""
        while size > 1 and text_width(text, size, bold) > area[2]:
            size -= 1
        self._write(area, text, _font(size, bold)[0], colour, RIGHT)

    def paragraph(
        self, area: Area, text: str, size: int, colour: str, align: int = LEFT, bold: bool = False
    ) -> None:
        while size > _SMALLEST_TEXT and not _fits(text, size, bold, *area[2:]):
            size -= 1
        self._write(area, text, _font(size, bold)[0], colour, align | _WRAP)

    def _write(self, area: Area, text: str, font: QFont, colour: str, flags: int) -> None:
        self.painter.setFont(font)
        self.painter.setPen(tint(colour))
        self.painter.drawText(QRectF(*area), flags, text)


class Words(NamedTuple):
    text: str
    size: int
    colour: str
    """The name of one of the palette's colours."""
    align: int = CENTRE
    bold: bool = False
    wrap: bool = False

    def paint(self, pen: Pen, width: float, height: float) -> None:
        write = pen.paragraph if self.wrap else pen.text
        colour = getattr(pen.colours, self.colour)
        write((0, 0, width, height), self.text, self.size, colour, self.align, self.bold)


class _Group:
    """Tiles that are laid out together, each with its place and its picture."""

    def __init__(self, facts: Hashable, placed: dict[Tile, tuple[QRect, QPixmap]]) -> None:
        self.facts, self.placed = facts, placed
        self.tiles = frozenset(placed)
        self.areas = [tile.area for tile in placed]
        self.seen = False

    @cached_property
    def bounds(self) -> QRect:
        return reduce(QRect.united, (rect for rect, _ in self.placed.values()), QRect())


_NOTHING = _Group(None, {})


class Tiled(QWidget):
    """Subclasses give `design_size` and `tiles`, and call `refresh` when what they show changes."""

    OPAQUE = True
    """Whether tiles lie side by side on the plain window, and so need no blending."""
    KEPT_LAYOUTS = 40

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._scale = 1.0
        self._look = (palette(), self.devicePixelRatioF())
        self._pictures: Recent[Hashable, QPixmap] = Recent(_KEPT_AREA)
        self._rects: dict[Area, QRect] = {}
        self._unsettled = True
        """A window may change size again before it is seen, so its tiles wait for the paint."""
        self._forget_layouts()

    def _forget_layouts(self) -> None:
        self._groups: Recent[Hashable, _Group] = Recent(self.KEPT_LAYOUTS)
        self._merged: Recent[_Group, QPixmap] = Recent(_KEPT_AREA)
        self._showing: list[_Group] = []
        self.update()

    def design_size(self) -> tuple[float, float]:
        """The least room that the tiles need. A widget of another shape gives them more."""
        raise NotImplementedError

    def tiles(self, width: float, height: float) -> Iterable[Tile]:
        """Back to front."""
        raise NotImplementedError

    def layouts(self, width: float, height: float) -> Iterable[Layout]:
        """The tiles in groups that do not overlap, so that a change in one costs only that one."""
        tiles = tuple(self.tiles(width, height))
        return [Layout(tiles, lambda: tiles)]

    def likely_tiles(self, width: float, height: float) -> Iterable[Tile]:
        """Those worth drawing before they are wanted. Only their sizes and faces matter."""
        return ()

    def draw_ahead(self) -> Iterator[QPixmap]:
        """One picture a step, so that the caller can stop for a key."""
        self._place()
        tiles = self.likely_tiles(self.width() / self._scale, self.height() / self._scale)
        return map(self._picture, tiles)

    def tapped(self, target: Hashable) -> None:
        """A tile with a target was pressed."""

    def paint_background(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, tint(palette().window))

    @property
    def shown(self) -> dict[Tile, QRect]:
        """What is on screen, and where."""
        if self._unsettled:
            self._place()
        return {tile: rect for group in self._showing for tile, (rect, _) in group.placed.items()}

    def refresh(self) -> None:
        if not self._unsettled:
            self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rects, self._unsettled = {}, True
        self._forget_layouts()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._unsettled or self._look != (palette(), self.devicePixelRatioF()):
            self._place()
        region = rest = event.region()
        groups = [group for group in self._showing if region.intersects(group.bounds)]
        for group in groups:
            rest = rest.subtracted(QRegion(group.bounds))
        with QPainter(self) as painter:
            # Through any clip but one rectangle, Qt hands large copies to other threads, and waits.
            for rect in rest:  # type: ignore[attr-defined]
                painter.setClipRect(rect)
                self.paint_background(painter, rect)
            for group in groups:
                painter.setClipRect(group.bounds)
                if merged := self._merged.peek(group):
                    painter.drawPixmap(group.bounds.topLeft(), merged)
                else:
                    self._paint_group(painter, group, region.intersects)

    def _paint_group(
        self, painter: QPainter, group: _Group, wanted: Callable[[QRect], bool]
    ) -> None:
        self.paint_background(painter, group.bounds)
        draw = painter.drawPixmap
        for rect, picture in group.placed.values():
            if wanted(rect):
                draw(rect.topLeft(), picture)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        point = event.position().toPoint()
        for tile, rect in reversed(self.shown.items()):
            if tile.target is not None and rect.contains(point):
                self.tapped(tile.target)
                return

    def _place(self) -> None:
        self._unsettled = False
        least_width, least_height = self.design_size()
        width, height = max(self.width(), 1), max(self.height(), 1)
        scale = min(width / least_width, height / least_height)
        look = (palette(), self.devicePixelRatioF())
        if (scale, look) != (self._scale, self._look):
            self._scale, self._look, self._pictures = scale, look, Recent(_KEPT_AREA)
            self._rects = {}
            self._forget_layouts()
        before = self._showing
        layouts = self.layouts(width / scale, height / scale)
        self._showing = now = list(map(self._group, layouts, chain(before, repeat(_NOTHING))))
        pairs = zip_longest(before, now, fillvalue=_NOTHING)
        replaced = [new for old, new in pairs if new is not old and self._mark_changes(old, new)]
        if replaced:
            self._merge(replaced)

    def _group(self, layout: Layout, before: _Group) -> _Group:
        if layout.facts == before.facts:
            return before
        if layout.recurs:
            return self._groups.get(layout.facts, partial(self._lay_out, layout, before))
        return self._lay_out(layout, before)

    def _lay_out(self, layout: Layout, before: _Group) -> _Group:
        known = before.placed.get
        placed = {t: known(t) or (self._rect(t.area), self._picture(t)) for t in layout.tiles()}
        group = _Group(layout.facts, placed)
        if group.areas == before.areas:
            group.bounds = before.bounds
        return group

    def _mark_changes(self, old: _Group, new: _Group) -> bool:
        """Whether so much changed that all of the group is to be painted."""
        changed = old.tiles ^ new.tiles
        if len(changed) > max(len(new.tiles) // 2, _FEW_TILES):
            self.update(old.bounds)
            self.update(new.bounds)
            return True
        self.update(reduce(QRect.united, (self._rect(tile.area) for tile in changed), QRect()))
        return False

    def _merge(self, groups: list[_Group]) -> None:
        areas = [group.bounds.width() * group.bounds.height() for group in groups]
        # At a fractional ratio, a merged picture's tiles would land between pixels.
        if sum(areas) < _LARGE_SHARE * self.width() * self.height() or self._look[1] % 1:
            return
        for group, area in zip(groups, areas, strict=True):
            if group.seen:
                draw, weight = partial(self._draw_merged, group), area / self._scale**2
                self._merged.get(group, draw, weight)
            group.seen = bool(area)

    def _draw_merged(self, group: _Group) -> QPixmap:
        picture = QPixmap(group.bounds.size() * self._look[1])
        picture.setDevicePixelRatio(self._look[1])
        with QPainter(picture) as painter:
            painter.translate(-group.bounds.topLeft())
            self._paint_group(painter, group, group.bounds.intersects)
        return picture

    def _rect(self, area: Area) -> QRect:
        rect = self._rects.get(area)
        if rect is None:
            rect = self._rects[area] = QRect(*(round(length * self._scale) for length in area))
        return rect

    def _picture(self, tile: Tile) -> QPixmap:
        (_, _, width, height), face, _ = tile
        draw = partial(self._draw, face, width, height)
        return self._pictures.get((type(face), face, width, height), draw, width * height)

    def _draw(self, face: Face, width: float, height: float) -> QPixmap:
        colours, ratio = self._look
        across, down = (max(int(round(n * self._scale) * ratio), 1) for n in (width, height))
        picture = QPixmap(across, down)
        picture.fill(tint(colours.window, 1 if self.OPAQUE else 0))
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._scale * ratio, self._scale * ratio)
            face.paint(Pen(painter), width, height)
        picture.setDevicePixelRatio(ratio)
        return picture
