"""Amounts as spreadsheets write them: 1,234.50, 1.234,50 €, (10) or 10-."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from babel.numbers import parse_decimal

from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets.files.cells import NumberCell
from dealer_assist.sheets.findings import Place, SheetFindings, quoted
from dealer_assist.sheets.values.convention import Convention
from dealer_assist.sheets.values.currency_signs import is_currency, plain_text, stands_for
from dealer_assist.text import _

_PARTS = re.compile(
    r"(\D*?)(?:([.,]?\d(?:[\d.,' ]*\d)?)(e[+-]?\d{1,2})?(?:[.,]-|[.,]?)(\D*))?", re.ASCII
)
_PLAINER = str.maketrans("−–—’‘`", "---'''", "\u200b\u200e\u200f\ufeff")
_MARKS = {"point": (".", ","), "comma": (",", ".")}
"""Each decimal mark, and the thousands separator that goes with it."""
_Readings = dict[str, Decimal]


class AmountReader:
    """`survey` every amount, then `conclude`, and only then `read`."""

    def __init__(self, currency: Currency, chosen_mark: str | None) -> None:
        self._currency, self._marks = currency, Convention(chosen_mark)
        self._unclear_marks: set[str] = set()
        self.foreign: dict[str, Place] = {}
        """Signs and codes of other currencies, and where each is first used."""
        self.read = lru_cache(maxsize=4096, typed=True)(self._read)

    def survey(self, text: str, place: Place) -> None:
        if text and not text.isdigit() and type(text) is not NumberCell:
            readings, sign = _parse(text, self._currency.code)
            if self._marks.learn(readings, place, text):
                self._unclear_marks.add("comma" if "," in text else "point")
            self.survey_currency(sign, place)

    def survey_currency(self, sign: str, place: Place) -> None:
        if sign and not stands_for(sign, self._currency.code):
            self.foreign.setdefault(sign.upper()[:12], place)

    def conclude(self, findings: SheetFindings, *, comma_separated: bool, exported: bool) -> None:
        marks, decimals = self._marks, self._currency.decimals
        if marks.way or not marks.unclear:
            return
        place, text = marks.unclear
        readings, unclear = _parse(text, self._currency.code)[0], self._unclear_marks
        shown = {mark: f"{value.normalize():f}" for mark, value in readings.items()}
        if exported and decimals == 3 and len(unclear) == 1:
            # An export writes every decimal, and no thousands separator.
            [marks.way] = unclear
        elif comma_separated and decimals < 3 and unclear == {"comma"} and not marks.shown:
            marks.way = "point"
            cause = _(
                "{text} is read as {amount}, as commas also separate the columns. If it has a "
                "decimal comma, write it like 12.50 (or give --decimal comma on the command line)."
            )
            findings.warn(place, cause.format(text=quoted(text), amount=shown["point"]))
        else:
            question = _("{place}: {text} could have decimals or thousands.")
            raise marks.question(question, "decimal", shown)

    def _read(self, text: str) -> int:
        if type(text) is NumberCell:
            return self._currency.minor(Decimal(text))
        readings, chosen = _parse(text, self._currency.code)[0], self._marks.chosen
        if not readings:
            raise Refusal("bad_amount", _("{text} is not an amount.").format(text=quoted(text)))
        if chosen and chosen not in readings:
            cause = _("{text} does not fit the decimal mark that you chose, which is {mark!r}.")
            raise Refusal("bad_amount", cause.format(text=quoted(text), mark=_MARKS[chosen][0]))
        return self._currency.minor(self._marks.pick(readings))


@lru_cache(maxsize=4096)
def _parse(text: str, code: str) -> tuple[_Readings, str]:
    """What `text` means by each decimal mark that fits it, and the currency that it names."""
    parts = _PARTS.fullmatch(plain_text(text).translate(_PLAINER).removeprefix("'"))
    if not parts or len(text) >= 80:
        return {}, ""
    before, digits, power, after = parts.groups("")
    signs, currency = (
        re.sub(r"[^-+()]", "", before + after),
        re.sub(r"[-+(). ]", "", before + after),
    )
    is_money = currency in ("", code.casefold()) or is_currency(currency)
    if not digits and signs == "-" and currency:
        # Excel's Accounting format shows zero as a dash beside the currency's sign.
        digits = "0"
    if not (digits and is_money and signs in ("", "+", "-", "()")):
        return {}, ""
    minus = "-" if signs in ("-", "()") else ""
    numbers = {name: _number(digits, *marks) for name, marks in _MARKS.items()}
    return {name: Decimal(f"{minus}{n}{power}") for name, n in numbers.items() if n}, currency


def _number(digits: str, mark: str, separator: str) -> str | None:
    """In plain digits, if it is a number whose thousands are grouped rightly."""
    gaps = separator if separator in digits else "' "
    english = digits.translate(str.maketrans(mark + gaps, "." + "," * len(gaps)))
    # India groups by two, as in 1,00,000.
    for locale in ("en", "en_IN"):
        with suppress(ValueError, ArithmeticError):
            return f"{parse_decimal(english, locale, strict=True):f}"
    return None
