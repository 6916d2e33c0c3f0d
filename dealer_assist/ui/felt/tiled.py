"""Widgets made of painted tiles, which scale with the window and repaint only what changed.

Pictures are drawn at the screen's own resolution and kept, so most repaints are a few copies. A
large arrangement that keeps coming back, such as the stakes, is merged into one picture too.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import partial, reduce
from itertools import chain, repeat, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from dealer_assist.ui.felt.recent import Recent
from dealer_assist.ui.felt.tiles import Area, Face, Pen, Tile, tint
from dealer_assist.ui.widgets.theme import palette

_KEPT_AREA = 1_500_000
_KEPT_BOUNDS = 500
_FEW_TILES = 5
_LARGE_SHARE = 0.4


class Layout(NamedTuple):
    """A group of tiles."""

    facts: Hashable
    """All that they depend on."""
    tiles: Callable[[], Iterable[Tile]]
    recurs: bool = True
    """Whether it is worth keeping for another round."""


class _Bounds:
    """A group's rectangle in each form that painting needs, since every call into Qt is dear."""

    def __init__(self, rect: QRect) -> None:
        self.rect, self.region, self.corner = rect, QRegion(rect), rect.topLeft()
        self.pixels = rect.width() * rect.height()


class _Group:
    """Tiles that are laid out together, each with its place and its picture."""

    def __init__(
        self, facts: Hashable, placed: dict[Tile, tuple[QRect, QPixmap]], bounds: _Bounds
    ) -> None:
        self.facts, self.placed, self.bounds = facts, placed, bounds
        self.tiles = frozenset(placed)
        self.seen = False


_NOTHING = _Group(None, {}, _Bounds(QRect()))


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
        self._known_bounds: Recent[object, _Bounds] = Recent(_KEPT_BOUNDS)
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
        touches = region.intersects
        # Through any clip but one rectangle, Qt hands large copies to other threads, and waits.
        with QPainter(self) as painter:
            for group in self._showing:
                bounds = group.bounds
                if touches(bounds.rect):
                    rest = rest.subtracted(bounds.region)
                    painter.setClipRect(bounds.rect)
                    if (merged := self._merged.peek(group)) is None:
                        self._paint_group(painter, group, touches)
                    else:
                        painter.drawPixmap(bounds.corner, merged)
            for rect in rest:  # type: ignore[attr-defined]
                painter.setClipRect(rect)
                self.paint_background(painter, rect)

    def _paint_group(
        self, painter: QPainter, group: _Group, wanted: Callable[[QRect], bool]
    ) -> None:
        self.paint_background(painter, group.bounds.rect)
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
        return _Group(layout.facts, placed, self._bounds(tuple(tile.area for tile in placed)))

    def _mark_changes(self, old: _Group, new: _Group) -> bool:
        """Whether so much changed that all of the group is to be painted."""
        changed = old.tiles ^ new.tiles
        if len(changed) <= max(len(new.tiles) // 2, _FEW_TILES):
            self.update(self._bounds(frozenset(tile.area for tile in changed)).rect)
            return False
        for bounds in {old.bounds, new.bounds}:
            self.update(bounds.rect)
        return True

    def _bounds(self, areas: Collection[Area]) -> _Bounds:
        def united() -> _Bounds:
            rect = reduce(QRect.united, map(self._rect, areas), QRect())
            return self._known_bounds.get(rect.getRect(), partial(_Bounds, rect))

        return self._known_bounds.get(areas, united)

    def _merge(self, groups: list[_Group]) -> None:
        share = sum(group.bounds.pixels for group in groups) / max(self.width() * self.height(), 1)
        # At a fractional ratio, a merged picture's tiles would land between pixels.
        if share < _LARGE_SHARE or self._look[1] % 1:
            return
        for group in groups:
            if group.seen:
                weight = group.bounds.pixels / self._scale**2
                self._merged.get(group, partial(self._draw_merged, group), weight)
            group.seen = bool(group.placed)

    def _draw_merged(self, group: _Group) -> QPixmap:
        rect = group.bounds.rect
        picture = QPixmap(rect.size() * self._look[1])
        picture.setDevicePixelRatio(self._look[1])
        with QPainter(picture) as painter:
            painter.translate(-rect.topLeft())
            self._paint_group(painter, group, rect.intersects)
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
