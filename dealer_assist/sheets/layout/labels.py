"""Which rows are one round. A label may start again on another worksheet, table or day."""

import unicodedata
from datetime import date, datetime, time

from dealer_assist.sheets.columns import Cells
from dealer_assist.sheets.values.times import likeliest
from dealer_assist.sheets.values.words import with_words

_NUMBERED = r"(?:#|no\.?|<ROUND>)?0*(\d{1,15})(?:[.,]0*|\))?"
_LOOKALIKES = str.maketrans("авекмнорстх", "abekmhopctx")
_NIGHT_ENDS_HOUR = 8


def label_key(label: str) -> int | str:
    """1, 01, 1. and #1 are one label."""
    text = "".join(unicodedata.normalize("NFKC", label).casefold().split())
    number = with_words(_NUMBERED).fullmatch(text)
    return int(number[1]) if number else text.translate(_LOOKALIKES)


class RoundNumbers:
    def __init__(self) -> None:
        self.lengths: list[int] = []
        """How many rows each round has."""
        self._latest: dict[str, tuple[int, date | None, int | None, bool]] = {}
        """For each label, its latest round's number, day and hour, and whether a row told them."""
        self._day: date | None = None
        self._labels_repeat = False

    def of(self, page: int, cells: Cells) -> int:
        """The round of the next row, counted from 0."""
        key = f"{page}:{cells['table'].casefold()}:{label_key(cells['round'])}"
        # An export never repeats a label.
        when, dated = (None, None) if cells["rule_set"] else _time_and_date(cells)
        hour = when.hour if isinstance(when, datetime | time) else None
        self._day = day = dated or self._day
        is_told = bool(when or dated)
        number, day_then, hour_then, was_told = self._latest.get(key, (-1, None, None, False))
        if day == day_then:
            # One date holds the end of a night's play and the start of the next.
            was_night = hour_then is not None and hour_then < _NIGHT_ENDS_HOUR
            begins_again = was_night and 1 < (hour or 0) - (hour_then or 0) < 23
        else:
            # A row with no time may lie far from its round, and a round may run over midnight.
            is_sure = day_then is not None and (self._labels_repeat or (is_told and was_told))
            may_run_on = number == len(self.lengths) - 1 or not self._labels_repeat
            runs_on = may_run_on and {hour, hour_then} == {23, 0}
            if day and day_then and hour is None and number == len(self.lengths) - 1:
                runs_on = (day - day_then).days == 1 and hour_then in (23, *range(_NIGHT_ENDS_HOUR))
            begins_again = is_sure and not runs_on
        self._labels_repeat |= begins_again
        if number < 0 or begins_again:
            number, hour_then, was_told = len(self.lengths), None, False
            self.lengths.append(0)
        if is_told or not was_told:
            self._latest[key] = (number, day, hour_then if hour is None else hour, is_told)
        self.lengths[number] += 1
        return number


def _time_and_date(cells: Cells) -> tuple[date | time | None, date | None]:
    when = likeliest(cells["time"])
    for value in (when, likeliest(cells["date"]), likeliest(cells["day"])):
        if isinstance(value, date):
            return when, value.date() if isinstance(value, datetime) else value
    return when, None
