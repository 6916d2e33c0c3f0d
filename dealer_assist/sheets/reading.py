"""Reading a whole hand sheet. It comes back fit to settle, or is refused with every bad row."""

import re
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

from dealer_assist.game.rules import Rules
from dealer_assist.progress import Progress, no_progress
from dealer_assist.sheets import limits
from dealer_assist.sheets.boxes import RowReader, SheetRow
from dealer_assist.sheets.columns import READ, WRITTEN_AMOUNTS, Cells, unused_columns
from dealer_assist.sheets.files.opening import open_file, sheet_file
from dealer_assist.sheets.findings import Place, SheetFindings, quoted
from dealer_assist.sheets.layout.body import SheetBody
from dealer_assist.sheets.layout.header import header_fit
from dealer_assist.sheets.layout.labels import RoundNumbers
from dealer_assist.sheets.options import NO_OPTIONS, Options, Unclear
from dealer_assist.sheets.rounds import SheetRound, assemble
from dealer_assist.sheets.spool import Spool
from dealer_assist.sheets.values.amounts import AmountReader
from dealer_assist.sheets.values.cards import HandReader
from dealer_assist.sheets.values.times import TimeReader
from dealer_assist.sheets.values.words import is_yes, read_name
from dealer_assist.text import _, ngettext

_SEPARATORS = ",;\t|"
LONGEST_LABEL = 200
_ROWS_A_REPORT = 2000
_CARD_CELLS = itemgetter("cards", "dealer", "discards", "first_cards")
_WHOLE_WITH_POINT = re.compile(r"\d+\.0")


@dataclass(frozen=True, slots=True)
class Sheet:
    rules: Rules
    rounds: Spool[SheetRound]
    """In the order of their first rows."""
    findings: SheetFindings
    doubts: tuple[Unclear, ...]
    """About dates. They change no amount, but must be cleared up before recording."""
    training: bool
    """Whether it was exported from a training journal."""
    other_currency: str | None
    """A sentence, if the sheet names a currency that is not the rules'."""


def read_sheet(
    path: Path, rules: Rules, options: Options = NO_OPTIONS, progress: Progress = no_progress
) -> Sheet:
    findings = SheetFindings()
    survey = _Survey(rules, options, findings)
    with open_file(path) as content:
        file = sheet_file(content, path.name, _SEPARATORS, header_fit, options.encoding)
        for note in file.notes:
            findings.note(note)
        body = SheetBody(file, findings, unused_columns(rules))
        for count, (place, cells) in enumerate(body.rows()):
            survey.take(place, cells)
            if not count % _ROWS_A_REPORT:
                progress(count, 3 * file.row_count if file.row_count > count else 0)
    for sign, place in body.currencies.items():
        survey.amounts.survey_currency(sign, place)
    commas = file.separator == ","
    survey.amounts.conclude(findings, comma_separated=commas, exported=survey.exported)
    survey.cards.conclude(findings)
    doubts = tuple(filter(None, [survey.times.doubt()]))
    rounds: Spool[SheetRound] = Spool()
    for rows in survey.rows_by_round(progress):
        if (sheet_round := assemble(rows, rules, findings)).boxes:
            rounds.append(sheet_round)
    findings.refuse_if_faulty()
    if not rounds:
        findings.note(_("The sheet has a header and no rounds."))
    cause = _("{place}: The sheet has amounts in {sign}, and the rules are in {currency}.")
    foreign = (
        cause.format(place=place, sign=quoted(sign), currency=rules.currency.code)
        for sign, place in survey.amounts.foreign.items()
    )
    return Sheet(rules, rounds, findings, doubts, survey.training, next(foreign, None))


class _Survey:
    """A first look at every row: how the sheet writes things, and how long each round is."""

    def __init__(self, rules: Rules, options: Options, findings: SheetFindings) -> None:
        self.amounts = AmountReader(rules.currency, options.decimal)
        self.times = TimeReader(options.dates)
        self.cards = HandReader(options.cards)
        self.training = self.exported = False
        self._rules, self._findings = rules, findings
        self._rows: Spool[tuple[int, tuple[int, int, str], tuple[str, ...]]] = Spool()
        self._numbers = RoundNumbers()

    def take(self, place: Place, cells: Cells) -> None:
        if len(self._rows) >= limits.MOST_ROWS:
            raise limits.too_many_rows()
        label = read_name(cells["round"])
        cells["round"] = label[:-2] if _WHOLE_WITH_POINT.fullmatch(label) else label
        if not label:
            cause = _("{column} is missing: a round's first row needs its label.")
            name = self._findings.column_name(place, "round")
            self._findings.fault(place, cause.format(column=name))
            return
        if len(label) > LONGEST_LABEL:
            cause = ngettext(
                "A round's label has at most {count} character.",
                "A round's label has at most {count} characters.",
                LONGEST_LABEL,
            )
            self._findings.fault(place, cause.format(count=LONGEST_LABEL))
            return
        for column in WRITTEN_AMOUNTS:
            self.amounts.survey(cells[column], place)
        self.amounts.survey_currency(cells["currency"], place)
        for column in ("time", "date", "day") if not cells["rule_set"] else ("time",):
            self.times.survey(cells[column], place)
        for text in filter(None, _CARD_CELLS(cells)):
            self.cards.survey(text, place)
        self.exported |= bool(cells["rule_set"])
        self.training |= is_yes(cells["training"])
        number = self._numbers.of(place.page, cells)
        self._rows.append((number, (place.page, place.row, place.worksheet), tuple(cells.values())))

    def rows_by_round(self, progress: Progress) -> Iterator[list[SheetRow]]:
        """Only rounds that still wait for a row, and those begun after them, are held unpacked."""
        reader = RowReader(self._rules, self.amounts, self.times, self.cards, self._findings)
        total, lengths = len(self._rows), self._numbers.lengths
        waiting: OrderedDict[int, list[SheetRow]] = OrderedDict()
        for count, (key, where, texts) in enumerate(self._rows):
            place, cells = Place._make(where), dict(zip(READ, texts, strict=True))
            waiting.setdefault(key, []).append(reader.read(place, cells))
            lengths[key] -= 1
            while waiting and not lengths[next(iter(waiting))]:
                yield waiting.popitem(last=False)[1]
            if not count % _ROWS_A_REPORT:
                progress(total + 2 * count, 3 * total)
