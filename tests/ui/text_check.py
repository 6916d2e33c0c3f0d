"""Finds a window's text that is still in English, or is cut short. Use the `foreign` fixture."""

import re
from contextlib import ExitStack
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QTextEdit,
    QWidget,
)

from dealer_assist.ui.widgets.labels import ElidedLabel
from tests.text.pseudo import english_in, is_translated

SCREEN = (1366, 768)
_FIELD_MARGINS, _ARROW = 18, 20


def text_faults(window, data=""):
    """`window` must be showing. `data` holds the names and notes that people typed."""
    # A new size travels up one layout at a time.
    for _layout in range(4):
        QApplication.processEvents()
    painted, cut = _paint(window)
    widgets = [w for w in (window, *window.findChildren(QWidget)) if w.isVisible()]
    texts = {*painted, *(text for widget in widgets for text in _texts(widget))}
    cut += [text for widget in widgets for text in _cut_short(widget) if is_translated(text)]
    faults = [f"English: {text}" for text in texts if english_in(_plain(text), data)]
    faults += [f"Cut short: {text}" for text in cut]
    if any(isinstance(w, QScrollArea) and w.horizontalScrollBar().isVisible() for w in widgets):
        faults.append(f"Scrolls sideways: {window.windowTitle()}")
    if window.width() > SCREEN[0] or window.height() > SCREEN[1]:
        faults.append(f"Larger than the screen: {window.width()} by {window.height()}")
    return sorted(set(faults))


def _plain(text):
    return re.sub(r"<[^>]*>|&\w+;", " ", text)


def _paint(window):
    """What our own painting writes, and what of that loses translated words."""
    painted, cut = [], []

    def drawing(draw):
        def draw_text(painter, *arguments):
            painted.extend(argument for argument in arguments if isinstance(argument, str))
            return draw(painter, *arguments)

        return draw_text

    def eliding(elide):
        def elided_text(metrics, text, *arguments):
            shown = elide(metrics, text, *arguments)
            if shown != text and is_translated(text[len(shown) - 1 :]):
                cut.append(text)
            # Half of a name would pass for an English word.
            return text

        return elided_text

    with ExitStack() as stack:
        stack.enter_context(patch.object(QPainter, "drawText", drawing(QPainter.drawText)))
        for metrics in (QFontMetrics, QFontMetricsF):
            stack.enter_context(patch.object(metrics, "elidedText", eliding(metrics.elidedText)))
        window.grab()
    return painted, cut


def _texts(widget):
    yield from (widget.windowTitle(), widget.toolTip(), widget.accessibleName())
    if isinstance(widget, QLabel | QAbstractButton):
        yield widget.text()
    if isinstance(widget, QLineEdit | QPlainTextEdit | QTextEdit):
        yield widget.placeholderText()
    if isinstance(widget, QPlainTextEdit | QTextEdit):
        yield from widget.toPlainText().splitlines()
    if isinstance(widget, QComboBox):
        yield widget.currentText()
    if isinstance(widget, QHeaderView):
        yield from (title for _place, title in _titles(widget))


def _titles(header):
    for place in range(header.count()):
        title = header.model().headerData(place, header.orientation(), Qt.ItemDataRole.DisplayRole)
        if isinstance(title, str) and not header.isSectionHidden(place):
            yield place, title


def _cut_short(widget):
    if isinstance(widget, QLabel) and not isinstance(widget, ElidedLabel):
        if widget.wordWrap():
            fits = widget.heightForWidth(widget.width()) <= widget.height()
        else:
            fits = widget.sizeHint().width() <= widget.width()
        if not fits:
            yield widget.text()
    elif isinstance(widget, QAbstractButton) and widget.sizeHint().width() > widget.width():
        yield widget.text()
    elif isinstance(widget, QLineEdit) and not widget.text():
        yield from _if_wider(widget, widget.placeholderText(), _FIELD_MARGINS)
    elif isinstance(widget, QComboBox):
        yield from _if_wider(widget, widget.currentText(), _FIELD_MARGINS + _ARROW)
    elif isinstance(widget, QHeaderView):
        for place, title in _titles(widget):
            if widget.sectionSizeFromContents(place).width() > widget.sectionSize(place):
                yield title


def _if_wider(field, text, margins):
    if field.fontMetrics().horizontalAdvance(text) > field.width() - margins:
        yield text
