from datetime import date
from enum import StrEnum

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QFocusEvent
from PySide6.QtWidgets import QApplication, QTableView

from dealer_assist.ui.widgets import theme
from dealer_assist.ui.widgets.inputs import Choice, DayField, Form, TextField
from dealer_assist.ui.widgets.labels import StatusLine
from dealer_assist.ui.widgets.layout import column, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable
from tests.ui.forms.support import shown


class Suit(StrEnum):
    HEARTS = "h"
    SPADES = "s"


def test_a_choice_keeps_its_value_as_it_is_when_the_options_change(qtbot):
    choice = shown(qtbot, Choice({Suit.HEARTS: "Hearts", Suit.SPADES: "Spades"}, blank="Any"))
    assert choice.value is None
    choice.choose(Suit.SPADES)
    with qtbot.assertNotEmitted(choice.currentIndexChanged):
        choice.offer({Suit.SPADES: "Black"})
    assert choice.value is Suit.SPADES
    choice.offer({Suit.HEARTS: "Hearts"})
    assert choice.value is None


@pytest.mark.parametrize("palette", [theme.LIGHT, theme.DARK], ids=lambda palette: palette.name)
def test_the_chosen_option_stands_out_when_options_arrive_late(qtbot, palette):
    theme.apply_theme(palette)
    choice = Choice()
    page = shown(qtbot, column(choice))
    choice.offer({1: "Desk", 2: "Table 1"})
    choice.showPopup()
    view = choice.view()
    edge = view.visualRect(view.currentIndex()).adjusted(0, 3, -3, 0).topRight()
    assert view.viewport().grab().toImage().pixelColor(edge) == QColor(palette.accent)
    choice.hidePopup()
    page.close()


def test_a_form_names_each_field_that_has_no_name(qtbot):
    form, low, high = Form(), TextField(), TextField(name="Highest")
    page = shown(qtbot, column(form))
    form.add("Amount", row(low, high))
    assert [field.accessibleName() for field in page.findChildren(TextField)] == [
        "Amount",
        "Highest",
    ]


def test_a_suggested_day_never_replaces_a_chosen_one(qtbot):
    field = shown(qtbot, DayField(date(2026, 3, 1)))
    field.suggest(date(2026, 3, 2))
    assert field.day == date(2026, 3, 2)
    field.day = date(2026, 1, 1)
    field.suggest(date(2026, 3, 3))
    assert field.day == date(2026, 1, 1)


def test_a_warning_counts_as_given_only_while_it_shows(qtbot):
    status = shown(qtbot, StatusLine())
    assert [status.warned("Not saved."), status.warned("Not saved.")] == [False, True]
    status.say("")
    assert not status.warned("Not saved.")


def test_the_current_record_is_marked_and_stays_chosen_as_rows_arrive(qtbot):
    table = shown(qtbot, RecordTable("Names", [RecordColumn("Name", 0, str)]))
    table.show_rows(["Ann", "Bob"])
    arrival = QFocusEvent(QFocusEvent.Type.FocusIn, Qt.FocusReason.TabFocusReason)
    QApplication.sendEvent(table, arrival)
    table.show_rows(["Abel", "Ann", "Bob"])
    assert table.current == "Ann"
    table.show_rows(["Bob"])
    QApplication.sendEvent(table, arrival)
    assert (table.current, table.selectionModel().hasSelection()) == ("Bob", True)


@pytest.mark.parametrize("amount", ["+2,200.00", "−18,500,000.00"])
def test_a_column_of_figures_grows_to_show_them_whole(qtbot, amount):
    columns = [RecordColumn("Net", 40, str, right=True), RecordColumn("By", 40, lambda row: "")]
    table = shown(qtbot, RecordTable("Hands", columns))
    table.show_rows([amount, "+100.00"])
    qtbot.waitUntil(lambda: table.columnWidth(0) > table.fontMetrics().horizontalAdvance(amount))
    assert table.columnWidth(1) == 40


def test_a_column_grows_to_its_heading_and_its_words_but_not_to_any_name(qtbot):
    columns = [RecordColumn("Last round played", 40, lambda row: ""), RecordColumn("By", 40, str)]
    table = shown(qtbot, RecordTable("Hands", columns))
    measure = table.fontMetrics().horizontalAdvance
    table.show_rows(["Result upheld"])
    assert table.columnWidth(0) > measure("Last round played")
    assert table.columnWidth(1) > measure("Result upheld")
    table.show_rows(["W" * 200])
    assert table.columnWidth(1) < 300


def test_the_calendar_shows_a_months_sixth_week(qtbot):
    theme.apply_theme(theme.DARK)
    field = shown(qtbot, DayField(date(2026, 8, 31)))
    qtbot.mouseClick(field, Qt.MouseButton.LeftButton, pos=QPoint(field.width() - 12, 15))
    days = field.calendarWidget().findChild(QTableView)
    assert days.isVisible() and days.currentIndex().row() == 6
    assert days.verticalHeader().length() <= days.viewport().height()
    days.window().close()
