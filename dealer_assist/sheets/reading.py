"""Reading a whole hand sheet. It comes back fit to settle, or is refused with every bad row."""

import re
from collections import Counter, OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dealer_assist.game.rules import Rules
from dealer_assist.progress import Progress, no_progress
from dealer_assist.sheets import limits
from dealer_assist.sheets.amounts import Amounts
from dealer_assist.sheets.columns import Cells
from dealer_assist.sheets.findings import Findings, Place, quoted
from dealer_assist.sheets.grid import Grid, open_sheet
from dealer_assist.sheets.options import NO_OPTIONS, Options, Unclear
from dealer_assist.sheets.rounds import SheetRound, assemble
from dealer_assist.sheets.rows import Row, RowReader
from dealer_assist.sheets.spool import Spool
from dealer_assist.sheets.times import Times
from dealer_assist.sheets.words import read_name

LONGEST_LABEL = 200
_ROWS_A_REPORT = 2000
_MOST_NAMES = 2000
_WHOLE_WITH_POINT = re.compile(r"\d+\.0")


@dataclass(frozen=True, slots=True)
class Sheet:
    rules: Rules
    rounds: Spool[SheetRound]
    """In the order of their first rows."""
    findings: Findings
    doubts: tuple[Unclear, ...]
    """About names and dates: they change no amount, but must be cleared up before recording."""
    training: bool
    """Whether it was exported from a training journal."""
    other_currency: str | None
    """A sentence, if the sheet names a currency that is not the rules'."""


def read_sheet(
    path: Path, rules: Rules, options: Options = NO_OPTIONS, progress: Progress = no_progress
) -> Sheet:
    findings = Findings()
    survey = _Survey(rules, options, findings)
    with open_sheet(path) as file:
        grid = Grid(file, options.encoding, findings)
        for count, (place, cells) in enumerate(grid.rows()):
            survey.take(place, cells)
            if not count % _ROWS_A_REPORT:
                progress(count, 3 * grid.row_count if grid.row_count > count else 0)
    for sign, place in grid.currencies.items():
        survey.amounts.survey_currency(sign, place)
    text = grid.text
    commas = text is not None and text.separator == ","
    survey.amounts.conclude(findings, comma_separated=commas, exported=survey.exported)
    spelling = text.doubt_about(survey.names.items()) if text else None
    if text and text.is_guessed and survey.names and not spelling:
        findings.note(
            f"The file is not UTF-8. It is read as {text.encoding}, which gives "
            f"{quoted(next(iter(survey.names)))}; --encoding chooses another code page."
        )
    doubts = tuple(doubt for doubt in (spelling, survey.times.conclude()) if doubt)
    rounds: Spool[SheetRound] = Spool()
    for rows in survey.rows_by_round(progress):
        rounds.append(assemble(rows, rules, findings))
    findings.refuse_if_faulty()
    if not rounds:
        findings.note("The sheet has a header and no rounds.")
    foreign = (
        f"{place}: The sheet has amounts in {quoted(sign)}, and the rules are in "
        f"{rules.currency.code}."
        for sign, place in survey.amounts.foreign.items()
    )
    return Sheet(rules, rounds, findings, doubts, survey.training, next(foreign, None))


class _Survey:
    """A first look at every row: how the sheet writes things, and how long each round is."""

    def __init__(self, rules: Rules, options: Options, findings: Findings) -> None:
        self.amounts = Amounts(rules.currency, options.decimal)
        self.times = Times(options.dates)
        self.names: dict[str, Place] = {}
        """Those that a code page could change."""
        self.training = self.exported = False
        self._findings = findings
        self._rows: Spool[tuple[tuple[int, int, str], str, tuple[str, ...]]] = Spool()
        self._lengths: Counter[str] = Counter()
        self._labels_are_floats = True

    def take(self, place: Place, cells: Cells) -> None:
        if len(self._rows) >= limits.MOST_ROWS:
            raise limits.too_large("it has too many rows")
        label = read_name(cells.round)
        if not label:
            self._findings.fault(place, "Round is missing: each row needs its own round's label.")
            return
        if len(label) > LONGEST_LABEL:
            self._findings.fault(place, f"A round's label has at most {LONGEST_LABEL} characters.")
            return
        for amount in (cells.ante, cells.bonus, cells.paid):
            self.amounts.survey(amount, place)
        if cells.currency:
            self.amounts.survey_currency(cells.currency, place)
        self.times.survey(cells.time, place)
        self.times.survey(cells.date, place)
        for name in (cells.round, cells.player):
            if not name.isascii() and len(self.names) < _MOST_NAMES:
                self.names.setdefault(name, place)
        self.exported |= bool(cells.rule_set)
        self.training |= cells.training.casefold() in ("yes", "true", "1")
        self._labels_are_floats = self._labels_are_floats and bool(
            _WHOLE_WITH_POINT.fullmatch(label)
        )
        self._lengths[_round_key(place.page, label)] += 1
        self._rows.append(((place.page, place.row, place.worksheet), label, tuple(cells)))

    def rows_by_round(self, progress: Progress) -> Iterator[list[Row]]:
        """Only rounds that still wait for a row, and those begun after them, are held unpacked."""
        reader, total = RowReader(self.amounts, self.times, self._findings), len(self._rows)
        waiting: OrderedDict[str, list[Row]] = OrderedDict()
        for count, (where, label, cells) in enumerate(self._rows):
            key = _round_key(where[0], label)
            label = label.removesuffix(".0") if self._labels_are_floats else label
            row = reader.read(Place._make(where), label, Cells._make(cells))
            waiting.setdefault(key, []).append(row)
            self._lengths[key] -= 1
            while waiting and not self._lengths[next(iter(waiting))]:
                yield waiting.popitem(last=False)[1]
            if not count % _ROWS_A_REPORT:
                progress(total + 2 * count, 3 * total)


def _round_key(page: int, label: str) -> str:
    """Each worksheet has labels of its own: Monday's round 1 is not Tuesday's."""
    return f"{page}:{label.casefold()}"
