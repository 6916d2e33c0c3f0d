"""Dealers at a window in another language. Tests still name its buttons in English."""

import re
from functools import cache

import pytest

from dealer_assist.text import _, pgettext
from dealer_assist.text.language import language_name, languages
from dealer_assist.ui.felt.pen import wrapping_font
from dealer_assist.ui.table.console.scaling import FittedLabel
from tests.support import PINS
from tests.text.pseudo import PSEUDO
from tests.ui.table.dealers import Cyrillic
from tests.ui.text_check import text_faults
from tools.languages.catalogues import read_catalogue

_NUMBER = re.compile(r"\{\w+\}|\d+")
# The names in the tests' house, and of the fault that they cause.
_DATA = f"{' '.join(PINS)} Table ValueError"

in_both_languages = pytest.mark.parametrize(
    "foreign", [PSEUDO, pytest.param("ru", marks=pytest.mark.slow)], indirect=True
)


def _outline(text):
    return _NUMBER.sub("#", text)


@cache
def _messages():
    found = {}
    for message in read_catalogue("ru"):
        if not message.pluralizable:
            found.setdefault(_outline(message.id), []).append((message.context, message.id))
    return found


class Foreigner(Cyrillic):
    """Types under a Russian layout."""

    def button(self, label):
        messages = _messages().get(_outline(label), ())
        words = {
            _outline(pgettext(context, text) if context else _(text)) for context, text in messages
        }
        for button in self.window.showing.buttons:
            same_numbers = _NUMBER.findall(button.label) == _NUMBER.findall(label)
            if same_numbers and _outline(button.label) in words:
                return button
        return super().button(label)


class Proofreader(Foreigner):
    """Reads each screen once, and notes what is in English or cut short."""

    def __init__(self, table):
        super().__init__(table)
        self.faults, self._read = set(), set()

    def act(self, send):
        self.read()
        super().act(send)
        self.read()

    def read(self):
        labels = tuple(button.label for button in self.window.showing.buttons)
        screen = _outline(f"{self.prompt} {self.remark} {labels}")
        if screen not in self._read:
            self._read.add(screen)
            self.faults.update(faults_of(self.window))


def faults_of(window):
    names = " ".join(map(language_name, languages()))
    faults = text_faults(window, f"{_DATA} {names}")
    for label in window.findChildren(FittedLabel):
        text, room, font = label.accessibleName(), label.contentsRect(), label.font()
        if text and label.isVisible():
            fits = wrapping_font(text, font.pixelSize(), label.bold, room.width(), room.height())
            if label.text() != text or (label.wordWrap() and not fits):
                faults.append(f"Cut short: {text}")
    return faults
