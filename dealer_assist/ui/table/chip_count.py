"""Counting chips by denomination, with a running total."""

from functools import partial

from dealer_assist.game.money import Currency
from dealer_assist.game.rules import Rules
from dealer_assist.services.shifts import CountedChips
from dealer_assist.text import _
from dealer_assist.text.amounts import count_text, decimal_point
from dealer_assist.ui.table.input.entry import amount_after, as_shown
from dealer_assist.ui.table.input.keys import Key, Named
from dealer_assist.ui.table.screen import (
    STEP_KEYS,
    Button,
    PaneItem,
    PaneText,
    Screen,
    TableQuestion,
    primary,
)

_ACROSS, _PLACES = 3, 9
_LOOSE = 0
_MOST_DIGITS = 5
_WHOLE = Currency("", 0)


class AskChips(TableQuestion):
    """Answers with `CountedChips` that have no slip yet, or with None if the count is skipped."""

    def __init__(self, prompt: str, rules: Rules, *, optional: bool = False) -> None:
        super().__init__()
        self._prompt, self._currency, self._optional = prompt, rules.currency, optional
        self._chips = [*sorted(set(rules.chips), reverse=True), _LOOSE]
        self._typed = dict.fromkeys(self._chips, "")
        self._place, self._replaces = 0, True

    def screen(self) -> Screen:
        currency, counted = self._currency, self._counted()
        total = _("Total: {amount} {currency}").format(
            amount=currency.text(counted.total), currency=currency.code
        )
        if self._optional and not any(self._typed.values()):
            done = primary(_("Skip"), partial(self.answer, None), _("not counted"))
        else:
            is_enough = self._optional or counted.total > 0
            done = primary(_("Done"), partial(self.answer, counted), enabled=is_enough)
        left: list[PaneItem] = [
            *self._chip_buttons(counted),
            PaneText((0, 3, 12, 1), total, 26, True),
        ]
        right: list[PaneItem] = [
            *self._pad(),
            Button((12, 0, 8, 1), _("Next chip"), partial(self.key, Key("+")), ("+",)),
            Button((12, 1, 8, 1), _("Cancel"), self.cancel, (Named.ESC, "/")),
            done,
        ]
        hint = _("Choose a chip with a tap, + or −, and type how many there are.")
        if self._chips[self._place] == _LOOSE:
            hint = _("Type what the coins and any other chips are worth in all.")
        return Screen(self._prompt, hint, left, right)

    def key(self, key: Key) -> bool:
        if key.name in STEP_KEYS:
            self._choose(self._place + STEP_KEYS[key.name])
            return True
        chip = self._chips[self._place]
        before = "" if self._replaces and key.name.isdigit() else self._typed[chip]
        typed = amount_after(before, key.name, self._currency if chip == _LOOSE else _WHOLE)
        if typed is not None and len(typed.partition(".")[0]) <= _MOST_DIGITS + (chip == _LOOSE):
            self._typed[chip], self._replaces = typed, False
        return typed is not None

    def _choose(self, place: int) -> None:
        self._place, self._replaces = place % len(self._chips), True

    def _counted(self) -> CountedChips:
        chips = {chip: int(typed) for chip, typed in self._typed.items() if typed and chip}
        return CountedChips("", chips, self._currency.parse(self._typed[_LOOSE] or "0"))

    def _chip_buttons(self, counted: CountedChips) -> list[Button]:
        money, count = self._currency.text, len(self._chips)
        page = _PLACES - (count > _PLACES)
        first = self._place - self._place % page
        cells = [(n % _ACROSS * 4, n // _ACROSS, 4, 1) for n in range(_PLACES)]
        buttons = []
        for cell, place in zip(cells, range(first, min(first + page, count)), strict=False):
            chip = self._chips[place]
            if chip == _LOOSE:
                label, note = _("Coins and other"), as_shown(self._typed[chip])
            else:
                many = counted.chips.get(chip, 0)
                label, note = money(chip), ""
                if self._typed[chip]:
                    label, note = f"{count_text(many)} × {label}", money(many * chip)
            choose, is_chosen = partial(self._choose, place), place == self._place
            buttons.append(
                Button(cell, label, choose, note=note or "–", chosen=is_chosen, chip=chip)
            )
        if count > _PLACES:
            following = partial(self._choose, min(first + page, count))
            buttons.append(Button(cells[-1], _("More chips…"), following))
        return buttons

    def _pad(self) -> list[Button]:
        keys = [*((digit, digit, "") for digit in "7894561230")]
        keys += [(decimal_point(), ",", _("Decimal point")), ("⌫", Named.BACK, _("Erase"))]
        return [
            Button((place % 3 * 4, place // 3, 4, 1), label, partial(self.key, Key(key)), name=name)
            for place, (label, key, name) in enumerate(keys)
        ]
