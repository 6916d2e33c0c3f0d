"""Lists of records as tables, described by their columns."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from dealer_assist.game.cards import Card, card_label
from dealer_assist.ui.widgets.labels import plain_tooltip
from dealer_assist.ui.widgets.theme import FONT_FAMILY, colour, palette

_Row = TypeVar("_Row")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
_RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
_CARD_PITCH = 28
_LONGEST_CELL = 400
_PADDING = 4
_CELL_MARGINS = 16
_ROWS_MEASURED = 60
_WIDEST_COLUMN = 220


class RecordColumn(NamedTuple, Generic[_Row]):
    title: str
    width: int
    """The least: it grows to fit its heading and its rows. 0 takes whatever room is left."""
    text: Callable[[_Row], str]
    right: bool = False
    """For figures. The column grows to show them whole."""
    colour: Callable[[_Row], str] | None = None
    """The name of one of the palette's colours."""
    cards: Callable[[_Row], str] | None = None
    """Cards to draw in place of the text, when there are any."""
    struck: Callable[[_Row], bool] | None = None


class RecordModel(QAbstractTableModel, Generic[_Row]):
    def __init__(self, columns: Sequence[RecordColumn[_Row]]) -> None:
        super().__init__()
        self.columns = columns
        self.rows: list[_Row] = []

    def set_rows(self, rows: Sequence[_Row]) -> None:
        self.beginResetModel()
        self.rows = list(rows)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            return _RIGHT if self.columns[section].right else _LEFT
        return self.columns[section].title if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        row, column = self.rows[index.row()], self.columns[index.column()]
        if role == _Role.DisplayRole:
            return column.text(row)
        if role == _Role.TextAlignmentRole:
            return _RIGHT if column.right else _LEFT
        if role == _Role.ForegroundRole and column.colour:
            return colour(column.colour(row) or "text")
        if role == _Role.FontRole and column.struck and column.struck(row):
            font = QFont()
            font.setStrikeOut(True)
            return font
        return plain_tooltip(column.text(row)) if role == _Role.ToolTipRole else None


class _QuickCells(QStyledItemDelegate):
    """Paints a cell in one step. Qt's own way asks the model seven questions for each."""

    too_narrow = Signal(int, int)
    """A column of figures, and the width that one of them needs."""

    def __init__(self, view: QTableView, model: RecordModel[Any]) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self.too_narrow.connect(self._widen, Qt.ConnectionType.QueuedConnection)

    def _widen(self, place: int, width: int) -> None:
        """An amount that is cut short reads as another amount."""
        self._view.setColumnWidth(place, max(width, self._view.columnWidth(place)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._model.rows[index.row()], self._model.columns[index.column()]
        rect, ink = option.rect, (column.colour and column.colour(row)) or "text"
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, colour("felt"))
            ink = "on_felt"
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colour("raised"))
        room = rect.adjusted(7, 0, -7, 0)
        if cards := column.cards and column.cards(row).split():
            left, top = room.x(), room.center().y() - 10
            ratio = painter.device().devicePixelRatioF()
            for place, card in enumerate(cards):
                painter.drawPixmap(left + place * _CARD_PITCH, top, _small_card(card, ratio))
        elif text := " ".join(column.text(row)[:_LONGEST_CELL].split()):
            painter.setPen(colour(ink))
            metrics = painter.fontMetrics()
            fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, _RIGHT if column.right else _LEFT, fitted)
            if column.right and fitted != text:
                lacking = metrics.horizontalAdvance(text) + 1 - room.width()
                self.too_narrow.emit(index.column(), rect.width() + lacking)


class _WrappedCells(QStyledItemDelegate):
    """Qt wraps a cell for its height without the style sheet's padding, and may be a line short."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        padded = QStyleOptionViewItem(option)
        padded.rect = option.rect.adjusted(_PADDING, 0, -_PADDING, 0)
        return super().sizeHint(padded, index)


def _small_card(card: str, ratio: float) -> QPixmap:
    key, picture = f"card-{card}-{ratio}-{palette().name}", QPixmap()
    if not QPixmapCache.find(key, picture):
        face, font = QRectF(0, 0, _CARD_PITCH - 2, 22), QFont(FONT_FAMILY)
        font.setPixelSize(12)
        font.setBold(True)
        font.setStretch(75 if len(card_label(Card(card))) > 2 else 100)
        picture = QPixmap((face.size() * ratio).toSize())
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("border"))
            painter.setBrush(colour("card"))
            painter.drawRoundedRect(face.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
            painter.setFont(font)
            painter.setPen(colour("card_red" if card[1] in "hd" else "card_black"))
            painter.drawText(face, Qt.AlignmentFlag.AlignCenter, card_label(Card(card)))
        QPixmapCache.insert(key, picture)
    return picture


class RecordTable(QTableView, Generic[_Row]):
    opened = Signal(object)
    """By Enter or a double click."""
    chosen = Signal()

    def __init__(
        self,
        name: str,
        columns: Sequence[RecordColumn[_Row]] | RecordModel[_Row],
        *,
        when_empty: str = "",
        row_height: int = 32,
        wrap: bool = False,
    ) -> None:
        """Give a model in place of `columns` if the rows are fetched a few at a time."""
        super().__init__()
        self.source = model = columns if isinstance(columns, RecordModel) else RecordModel(columns)
        self._when_empty = when_empty
        self.setModel(model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setWordWrap(wrap)
        self.setItemDelegate(_WrappedCells(self) if wrap else _QuickCells(self, model))
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        for place, column in enumerate(model.columns):
            if column.width:
                header.resizeSection(place, column.width)
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        if wrap:
            self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
            self.verticalHeader().setMinimumSectionSize(26)
            self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.widths = [column.width for column in model.columns]
        """What each column needs, even while it is hidden."""
        model.modelReset.connect(self._fit_columns)
        self._fit_columns()
        self.doubleClicked.connect(self.open_current)
        self.selectionModel().currentRowChanged.connect(self.chosen)

    @property
    def rows(self) -> list[_Row]:
        return self.source.rows

    @property
    def current(self) -> _Row | None:
        index = self.currentIndex()
        return self.source.rows[index.row()] if index.isValid() else None

    def show_rows(
        self, rows: Sequence[_Row], key: Callable[[_Row], object] = lambda row: row
    ) -> None:
        """New rows move neither the scroll bar nor the selection, which follows its `key`."""
        if list(rows) == self.rows:
            # Resetting would swallow a click that has begun.
            self.viewport().update()
            return
        chosen, scrolled = self.current, self.verticalScrollBar().value()
        self.source.set_rows(rows)
        if chosen is not None and key(chosen) in (keys := list(map(key, rows))):
            self.choose(keys.index(key(chosen)))
        self.verticalScrollBar().setValue(scrolled)

    def choose(self, place: int) -> None:
        if self.rows:
            self.setCurrentIndex(self.source.index(max(min(place, len(self.rows) - 1), 0), 0))

    def open_current(self) -> None:
        if (row := self.current) is not None:
            self.opened.emit(row)

    def say_when_empty(self, text: str) -> None:
        self._when_empty = text
        self.viewport().update()

    def _fit_columns(self) -> None:
        """None shrinks again, so that the columns stay still from one list to the next."""
        self.ensurePolished()
        header, measure = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        for place, column in enumerate(self.source.columns):
            if column.width:
                rows = [] if column.cards else self.rows[:_ROWS_MEASURED]
                texts = {column.text(row)[:_LONGEST_CELL] for row in rows}
                widest = min(max(map(measure, texts), default=0) + _CELL_MARGINS, _WIDEST_COLUMN)
                heading = header.sectionSizeFromContents(place).width()
                self.widths[place] = max(self.widths[place], heading, widest)
                self.setColumnWidth(place, max(self.columnWidth(place), self.widths[place]))

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt makes the first row current without marking it, and a button would act on it unseen.
        super().focusInEvent(event)
        if self.currentIndex().isValid() and not self.selectionModel().hasSelection():
            self.selectRow(self.currentIndex().row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.source.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(
                    self.viewport().rect().adjusted(24, 0, -24, 0), flags, self._when_empty
                )
