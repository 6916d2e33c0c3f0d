"""Working the desk's window as a manager would."""

from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton

MARKUP = 'R&D <b>x<y <img src="x"/> Жанна'
FOUR_BOXES = (None, None, None, "2h 5h 9h Jh Kd")


def dialog_of(window):
    [dialog] = [dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()]
    return dialog


def press(parent, text):
    [button] = [button for button in parent.findChildren(QPushButton) if button.text() == text]
    button.click()


def go_to(window, name):
    window.desk.poll()
    window.side_bar.pages[name].click()
    return window.page(name)


def fresh_overview(qtbot, window):
    page = go_to(window, "overview")
    qtbot.waitUntil(lambda: not page.adding_up)
    return page


def choose_file(monkeypatch, path):
    for way in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, way, lambda *_: (str(path), ""))


def cells(model, title):
    column = [column.title for column in model.columns].index(title)
    return [model.index(row, column).data() for row in range(model.rowCount())]
