"""Amounts as spreadsheets write them: 1,234.50, 1.234,50 €, (10) or 10-."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets.currency_signs import is_currency, stands_for
from dealer_assist.sheets.findings import Findings, Place, quoted
from dealer_assist.sheets.options import Unclear


class Number(str):
    """A workbook's numeric cell. Its point is a decimal point, whatever the typed cells use."""

    __slots__ = ()


_PARTS = re.compile(r"(\D*?)([.,]?\d(?:[\d.,' ]*\d)?(?:e[+-]?\d{1,2})?)([.,]-|[.,]?)(\D*)")
_PLAINER = str.maketrans("−–—’‘`", "---'''", "\u200b\u200e\u200f\ufeff")


def _notation(mark: str, other: str) -> re.Pattern[str]:
    # Groups of two are India's, as in 1,00,000.
    grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{other}' ])(?:\d{{2,3}}(?P=gap))*\d{{3}}"
    return re.compile(rf"({grouped}|\d*)(?:[{mark}](?P<part>\d+))?(?P<power>e[+-]?\d+)?", re.ASCII)


_NOTATIONS = {"point": _notation(".", ","), "comma": _notation(",", ".")}


class _Written(NamedTuple):
    readings: dict[str, Decimal]
    """By decimal mark. Empty if the text is no amount."""
    currency: str

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1


@lru_cache(maxsize=4096)
def _written(text: str, code: str) -> _Written:
    plain = unicodedata.normalize("NFKC", text[:80]).translate(_PLAINER).casefold()
    parts = _PARTS.fullmatch(plain.removeprefix("'")) if len(text) < 80 else None
    if not parts:
        return _accounting_zero(plain, code)
    before, digits, _, after = parts.groups()
    signs = "".join(re.findall(r"[-+()]", f"{before}{after}"))
    currency = re.sub(r"[-+(). ]", "", f"{before}{after}")
    is_money = currency in ("", code.casefold()) or is_currency(currency)
    if not is_money or signs not in ("", "+", "-", "()"):
        return _Written({}, "")
    readings = {}
    for mark, notation in _NOTATIONS.items():
        if found := notation.fullmatch(digits):
            whole = re.sub(r"\D", "", found[1])
            minus = "-" if signs in ("-", "()") else ""
            readings[mark] = Decimal(f"{minus}0{whole}.{found['part'] or 0}{found['power'] or ''}")
    return _Written(readings, currency)


def _accounting_zero(plain: str, code: str) -> _Written:
    """Excel's Accounting format shows zero as a dash beside the currency's sign."""
    currency = re.sub(r"[-. ]", "", plain)
    if plain.count("-") == 1 and (currency == code.casefold() or is_currency(currency)):
        return _Written(dict.fromkeys(_NOTATIONS, Decimal(0)), currency)
    return _Written({}, "")


class Amounts:
    """Shown every amount first, because 12,50 in one row says what 1.250 means in another."""

    def __init__(self, currency: Currency, chosen_mark: str | None) -> None:
        self._currency = currency
        self._chosen = self._mark = chosen_mark
        self._marks_seen: set[str] = set()
        self._ambiguous: dict[bool, tuple[Place, str]] = {}
        """The first with a comma, and the first without."""
        self.foreign: dict[str, Place] = {}
        """Signs and codes of other currencies, and where each is first used."""
        self.read = lru_cache(maxsize=4096, typed=True)(self._read)

    def survey(self, text: str, place: Place) -> None:
        if not text or text.isdigit() or type(text) is Number:
            return
        written = _written(text, self._currency.code)
        if len(written.readings) == 1:
            self._marks_seen.update(written.readings)
        elif written.is_ambiguous:
            self._ambiguous.setdefault("," in text, (place, text))
        if written.currency:
            self.survey_currency(written.currency, place)

    def survey_currency(self, sign: str, place: Place) -> None:
        if not stands_for(sign, self._currency.code):
            self.foreign.setdefault(sign.upper()[:12], place)

    def conclude(self, findings: Findings, *, comma_separated: bool, exported: bool) -> None:
        if self._mark or not self._ambiguous:
            return
        place, text = min(self._ambiguous.values())
        readings = _written(text, self._currency.code).readings
        only_commas = list(self._ambiguous) == [True] and not self._marks_seen
        if len(self._marks_seen) == 1:
            [self._mark] = self._marks_seen
        elif exported and self._currency.decimals == 3 and len(self._ambiguous) == 1:
            # An export writes every decimal, and no thousands separator.
            self._mark = "comma" if "," in text else "point"
        elif comma_separated and only_commas and self._currency.decimals < 3:
            self._mark = "point"
            findings.warn(
                place,
                f"{quoted(text)} is read as {readings['point'].normalize():f}, as commas also "
                "separate the columns. If it has a decimal comma, give --decimal comma.",
            )
        else:
            raise Unclear(
                f"{place}: {quoted(text)} could have decimals or thousands.",
                "decimal",
                {mark: f"{value.normalize():f}" for mark, value in readings.items()},
            )

    def _read(self, text: str) -> int:
        if type(text) is Number:
            return self._currency.minor(Decimal(text))
        readings = _written(text, self._currency.code).readings
        if not readings:
            raise Refusal("bad_amount", f"{quoted(text)} is not an amount.")
        if self._chosen and self._chosen not in readings:
            raise Refusal("bad_amount", f"{quoted(text)} does not fit --decimal {self._chosen}.")
        return self._currency.minor(readings.get(self._mark or "", next(iter(readings.values()))))
