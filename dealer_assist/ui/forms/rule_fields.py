"""A field for every rule, which set-up and the rules page lay out as they need."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import HANDS, Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import parse_rules, rules_text
from dealer_assist.game.rules import AnteOnWin, Rules
from dealer_assist.services.rule_changes import (
    AMOUNT_KEYS,
    ANTE_ON_WIN,
    CAP_KEYS,
    RULE_NAMES,
    honestly_named,
)
from dealer_assist.ui.widgets.fields import Choice, Form, named, row, whole_number
from dealer_assist.ui.widgets.parts import label

_Value = TypeVar("_Value")
_COUNT_KEYS = ("boxes", "open_boxes", "bet_multiple")
_WAGERS = {"bet_odds": "Bet", "bonus_odds": "bonus"}
_NAMES = RULE_NAMES | {
    f"{key}.{hand}": f"{hand.label}, {wager}"
    for key, wager in _WAGERS.items()
    for hand in HANDS[1:]
}
_KEY_IN_A_MESSAGE = re.compile(r"\b(\w+_[\w.]*\w|^(?:name|currency|decimals|boxes|chips))\b")
_HINTS = {
    "chips": "Denominations, with spaces between.",
    "large_win": "A box that wins more is approved before it is paid.",
    "exchange_fees": "In Antes, for one to five cards.",
}


class RuleFields(QObject):
    edited = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        keys = [key for key in _NAMES if key not in ("ante_on_win", "exchange_fees")]
        self.edits = {key: QLineEdit() for key in keys}
        self.fees = [QLineEdit() for _ in range(HAND_SIZE)]
        self.ante_on_win = Choice(ANTE_ON_WIN)
        self.ante_on_win.currentIndexChanged.connect(self.edited)
        for edit in (*self.edits.values(), *self.fees):
            edit.textChanged.connect(self.edited)
            edit.setMinimumWidth(36)
        for key in CAP_KEYS:
            self.edits[key].setPlaceholderText("None")

    def form(self, *keys: str) -> Form:
        form = Form()
        fields: dict[str, QWidget] = {**self.edits, "ante_on_win": self.ante_on_win}
        for key in keys:
            field = row(*self.fees) if key == "exchange_fees" else fields[key]
            form.add(RULE_NAMES[key], field, _HINTS.get(key, ""))
        return form

    def pay_tables(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        for column, (key, wager) in enumerate(_WAGERS.items(), start=1):
            heading = label(wager.capitalize(), "muted")
            grid.addWidget(heading, 0, column, Qt.AlignmentFlag.AlignRight)
            for line, hand in enumerate(HANDS[1:], start=1):
                edit = self.edits[f"{key}.{hand}"]
                edit.setAccessibleName(_NAMES[f"{key}.{hand}"])
                edit.setAlignment(Qt.AlignmentFlag.AlignRight)
                edit.setFixedWidth(80)
                edit.setPlaceholderText("loses" if key == "bonus_odds" else "")
                grid.addWidget(edit, line, column)
        for line, hand in enumerate(HANDS[1:], start=1):
            grid.addWidget(label(hand.label), line, 0)
        return grid

    def show_rules(self, rules: Rules) -> None:
        typed = partial(typed_amount, rules.currency)
        texts = {
            "name": rules.name,
            "currency": rules.currency.code,
            "decimals": str(rules.currency.decimals),
            "chips": " ".join(map(typed, rules.chips)),
            **{key: str(getattr(rules, key)) for key in _COUNT_KEYS},
            **{key: typed(getattr(rules, key)) for key in (*AMOUNT_KEYS, *CAP_KEYS)},
            **{f"{k}.{h}": str(getattr(rules, k).get(h, "")) for k in _WAGERS for h in HANDS[1:]},
        }
        self.blockSignals(True)
        for key, text in texts.items():
            self.edits[key].setText(text)
            self.edits[key].setCursorPosition(0)
        for edit, fee in zip(self.fees, rules.exchange_fees, strict=True):
            edit.setText(f"{fee.normalize():f}")
        self.ante_on_win.choose(rules.ante_on_win)
        self.blockSignals(False)
        self.edited.emit()

    def rules(self) -> Rules:
        """What the fields say, checked as a rule file would be; or a refusal naming the field."""
        typed = self._unchecked()
        try:
            return honestly_named(parse_rules(rules_text(typed)))
        except Refusal as refusal:
            message = _KEY_IN_A_MESSAGE.sub(lambda key: _NAMES.get(key[0], key[0]), refusal.message)
            raise Refusal(refusal.code, message.replace(", in quotes", "")) from refusal

    def _unchecked(self) -> Rules:
        decimals = self._read("decimals", whole_number)
        if decimals > 3:
            raise Refusal("bad_rules", "Decimal places: a currency has 0 to 3.")
        currency = Currency(self.edits["currency"].text().strip(), decimals)
        amounts = {key: self._read(key, currency.parse) for key in AMOUNT_KEYS}
        caps = {
            key: self._read(key, currency.parse) if self.edits[key].text().strip() else None
            for key in CAP_KEYS
        }
        return Rules(
            name=self.edits["name"].text().strip(),
            currency=currency,
            ante_on_win=AnteOnWin(self.ante_on_win.chosen),
            exchange_fees=tuple(named("Exchange fees", _fee, edit.text()) for edit in self.fees),
            chips=self._read("chips", partial(_chips, currency)),
            bet_odds=self._odds("bet_odds"),
            bonus_odds=self._odds("bonus_odds"),
            max_bet_payout=caps["max_bet_payout"],
            max_bonus_payout=caps["max_bonus_payout"],
            **{key: self._read(key, whole_number) for key in _COUNT_KEYS},
            **amounts,
        )

    def _odds(self, key: str) -> dict[Hand, int]:
        given = (hand for hand in HANDS[1:] if self.edits[f"{key}.{hand}"].text().strip())
        return {hand: self._read(f"{key}.{hand}", whole_number) for hand in given}

    def _read(self, key: str, parse: Callable[[str], _Value]) -> _Value:
        return named(_NAMES[key], parse, self.edits[key].text())


def typed_amount(currency: Currency, amount: int | None) -> str:
    """As a person would type it, and as `Currency.parse` reads it back."""
    return "" if amount is None else currency.text(amount).replace(",", "")


def _fee(text: str) -> Decimal:
    if not re.fullmatch(r"[0-9]{1,3}([.,][0-9]{1,4})?", text.strip()):
        raise Refusal("bad_rules", f"{text[:24]!r} is not a number of Antes, such as 1 or 1.5.")
    return Decimal(text.strip().replace(",", "."))


def _chips(currency: Currency, text: str) -> tuple[int, ...]:
    return tuple(currency.parse(chip.rstrip(",")) for chip in text.replace(";", " ").split())
