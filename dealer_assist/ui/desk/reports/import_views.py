"""The parts of the import's window: what would be recorded, a question, and two choices."""

import codecs
from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from dealer_assist.game.wagers import WAGERS
from dealer_assist.rule_files import rules_name
from dealer_assist.services.import_preview import ImportPreview, PreviewRound
from dealer_assist.sheets.options import Unclear
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.dates import day_text, recent_moment_text
from dealer_assist.text.phrases import rounds_text, shortened
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.page_parts import FigureCard
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.inputs import Choice, DayField, reading_area
from dealer_assist.ui.widgets.labels import ElidedLabel, Label
from dealer_assist.ui.widgets.layout import STRETCH, column, lay_out, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable

_DAYS_NAMED = 4
_NAMES_SHOWN = 30


class PlanView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.summary, self.days = Label("", "heading", wrap=True), Label(wrap=True)
        self.terms = Label("", "hint", wrap=True)
        self.nets = {wager: FigureCard(wager.label, small=True) for wager in WAGERS}
        self.net = FigureCard(_("Players' net"), small=True)
        figures = row(*((card, 1) for card in (*self.nets.values(), self.net)), gap=6)
        self.rounds = RecordTable(_("The sheet's rounds"), self._columns(), row_height=28)
        self.warnings_title = Label()
        self.warnings = reading_area(_("Warnings"))
        parts = self.summary, self.days, figures, self.terms, (self.rounds, 3), self.warnings_title
        lay_out(self, *parts, (self.warnings, 2), gap=6)

    def show_preview(self, preview: ImportPreview, warnings: list[str]) -> None:
        plan, money = preview.plan, self._desk.currency
        self.summary.say(_summary(preview))
        self.days.say(_days(preview))
        for wager, card in self.nets.items():
            card.setVisible(wager in plan.sheet.rules.wagers)
            card.show_figure(money.column(preview.nets[wager], signed=True))
        self.net.show_figure(money.column(preview.nets.total(), signed=True))
        terms = _(
            "The totals are of the new rounds, in {currency}, from the player's side. "
            "They are settled by the rule set “{rules}”."
        )
        self.terms.say(terms.format(currency=money.code, rules=rules_name(plan.sheet.rules.name)))
        self.rounds.show_rows(preview.rounds)
        over = _("{place}: The sheet says that the box was paid {amount} too much.")
        under = _("{place}: The sheet says that the box was paid {amount} too little.")
        told = warnings + [
            (over if gap > 0 else under).format(place=place, amount=money.text(abs(gap)))
            for place, gap in preview.wrong_payments
        ]
        self.warnings.setPlainText("\n".join(told))
        self.warnings.setVisible(bool(told))
        if told:
            title = ngettext(
                "Read {count} warning first.", "Read {count} warnings first.", len(told)
            )
            self.warnings_title.say(title.format(count=count_text(len(told))), "warning")
        else:
            self.warnings_title.say(_("There are no warnings."), "good")

    def _columns(self) -> list[RecordColumn[PreviewRound]]:
        desk = self._desk

        def began(each: PreviewRound) -> str:
            return "" if each.began_ms is None else recent_moment_text(desk.local(each.began_ms))

        def dealer(each: PreviewRound) -> str:
            return " ".join(each.dealer_cards)

        def net(each: PreviewRound) -> str:
            return desk.currency.column(each.net, signed=True)

        return [
            RecordColumn(_("Round"), 0, lambda each: each.label),
            RecordColumn(_("Gaming day"), 90, lambda each: day_text(each.day)),
            RecordColumn(_("Began"), 90, began),
            RecordColumn(_("Boxes"), 65, lambda each: str(each.boxes), right=True),
            RecordColumn(_("Dealer"), 160, dealer, cards=dealer),
            RecordColumn(_("Players' net"), 110, net, right=True),
            RecordColumn(
                _("Status"),
                90,
                lambda each: pgettext("round", "New") if each.is_new else _("Already recorded"),
                colour=lambda each: "good" if each.is_new else "muted",
            ),
        ]


def _summary(preview: ImportPreview) -> str:
    new = preview.days.total()
    known = len(preview.rounds) - new
    text = _("There is nothing to record.")
    if new:
        text = ngettext(
            "{count} round will be added to {table}, for good.",
            "{count} rounds will be added to {table}, for good.",
            new,
        ).format(count=count_text(new), table=preview.plan.table)
    there = ngettext(
        "{count} round is already recorded.", "{count} rounds are already recorded.", known
    )
    return f"{text} {there.format(count=count_text(known))}" if known else text


def _days(preview: ImportPreview) -> str:
    days = sorted(preview.days)
    if len(days) > _DAYS_NAMED:
        return ngettext(
            "They fall on {count} gaming day, from {first} to {last}.",
            "They fall on {count} gaming days, from {first} to {last}.",
            len(days),
        ).format(count=count_text(len(days)), first=day_text(days[0]), last=day_text(days[-1]))
    text = _("The gaming day of {day} gains {rounds}.")
    return " ".join(
        text.format(day=day_text(day), rounds=rounds_text(preview.days[day])) for day in days
    )


class QuestionView(QWidget):
    """How a value that can be read in several ways was meant: a button for each."""

    def __init__(self) -> None:
        super().__init__()
        self.text, self._choices = Label("", "heading", wrap=True), column()
        self.answers: dict[str, QPushButton] = {}
        hint = _("How was it meant? The answer goes for the whole sheet.")
        self._layout = lay_out(self, self.text, Label(hint, "muted"), self._choices, STRETCH)

    def ask(self, unclear: Unclear, answered: Callable[[str], object]) -> None:
        self.text.say(unclear.question)
        self.answers = {
            key: button(reading, partial(answered, key))
            for key, reading in unclear.readings.items()
        }
        earlier, self._choices = self._choices, row(column(*self.answers.values()), STRETCH)
        self._layout.replaceWidget(earlier, self._choices)
        earlier.hide()
        earlier.deleteLater()


class DayRow(QWidget):
    def __init__(self, desk: Desk, chosen: Callable[[date], object]) -> None:
        super().__init__()
        name = _("Gaming day of rounds with no date")
        self.field = DayField(desk.station.today(), name=name)
        self.use = button(_("Use this day"), lambda: chosen(self.field.day))
        lay_out(self, Label(name), self.field, self.use, STRETCH, across=True)


class EncodingRow(QWidget):
    """For a file that does not say which alphabet it is in. Only a person can tell by the names."""

    def __init__(self, chosen: Callable[[str], object]) -> None:
        super().__init__()
        self.names, self.choice = ElidedLabel(), Choice[str](name=_("Encoding"))
        self.choice.setMinimumWidth(340)
        self.choice.activated.connect(lambda: chosen(self.choice.chosen))
        advice = _("The file does not name its encoding. If names look wrong, choose another.")
        asking = row((Label(advice, "warning", wrap=True), 1), self.choice)
        lay_out(self, asking, self.names, gap=4)

    def show_names(self, names: list[str], encoding: str) -> None:
        encoding = codecs.lookup(encoding).name
        text = _("The names were read as: {names}").format(names=", ".join(names[:_NAMES_SHOWN]))
        self.names.say(text)
        self.names.setVisible(bool(names))
        sample = shortened(names[0], 20).encode(encoding, "replace") if names else b""
        self.choice.offer(
            {
                each: " · ".join(filter(None, (sample.decode(each, "replace"), title)))
                for each, title in ({encoding: encoding} | _code_pages()).items()
            }
        )
        self.choice.choose(encoding)


def _code_pages() -> dict[str, str]:
    """Those in which Windows saves a plain CSV file."""
    return {
        "cp1252": _("Western European"),
        "cp1250": _("Central European"),
        "cp1257": _("Baltic"),
        "cp1251": _("Cyrillic"),
        "cp1253": _("Greek"),
        "cp1254": _("Turkish"),
        "cp1255": _("Hebrew"),
        "cp1256": _("Arabic"),
        "cp1258": _("Vietnamese"),
        "cp874": _("Thai"),
        "gb18030": _("Simplified Chinese"),
        "cp950": _("Traditional Chinese"),
        "cp932": _("Japanese"),
        "cp949": _("Korean"),
    }
