"""Recorded rounds as a hand sheet with results. Rounds are streamed, never all held."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import astuple
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple, TextIO

from dealer_assist.files import whole_file
from dealer_assist.game.box import Box
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.wagers import FIXED_WAGERS, SIDE_WAGERS
from dealer_assist.journal.calendar import system_clock
from dealer_assist.journal.index import NET_COLUMNS, BoxRow, RoundRow, hand_flags, is_swept
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.cases import Adjustment
from dealer_assist.queries.entries import may_hold_discards
from dealer_assist.queries.records import Records
from dealer_assist.services.export_words import ExportWords
from dealer_assist.services.output_path import check_output
from dealer_assist.sheets.already_recorded.comparing import is_untimed
from dealer_assist.sheets.columns import AMOUNTS, EXPORTED
from dealer_assist.sheets.vocabulary import (
    Word,
)
from dealer_assist.sheets.writing import ExportedBox, write_text, write_workbook
from dealer_assist.statements.adjustments import hand_name
from dealer_assist.statements.checked import CHECKED, CheckedRecords, check_scope
from dealer_assist.statements.days import Days, add_adjustments_of, add_days, floor_remarks
from dealer_assist.statements.gaps import add_gaps, noted_gaps
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.language import current_language, speaking
from dealer_assist.text.phrases import rounds_text

# An open end is not taken from the search tables, which may have lost the first or last day.
_ALL_TIME = Days(date(1970, 1, 2), date(2999, 12, 31))


class Export(NamedTuple):
    rounds: int
    notes: list[str]
    """What was left out or may be lacking, to be told to whoever asked."""
    faults: list[str]
    """What is wrong with the record, in a report's words. Only sound rounds were written."""

    @property
    def summary(self) -> str:
        return rounds_text(self.rounds)


def export_sheet(
    folder: Path,
    path: Path,
    first_day: date | None = None,
    last_day: date | None = None,
    table: str | None = None,
    progress: Progress = no_progress,
    *,
    language: str = "",
) -> Export:
    """CSV, TSV or xlsx, by the suffix of `path`. The file appears whole or not at all.

    `language` is the file's alone. Notes and refusals are in the current one.
    """
    words = ExportWords(language or current_language())
    check_output(path, folder)
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        cause = _("Cannot write {name}: end its name in .csv, .tsv or .xlsx.")
        raise Refusal("bad_format", cause.format(name=path.name))
    with whole_file(path) as scratch, ExitStack() as stack:
        # An output that cannot be written is better found before the long work than after it.
        scratch.touch()
        chosen = stack.enter_context(_selected(folder, first_day, last_day, table, progress, words))
        rounds, currency = chosen.rounds(), chosen.currency
        if suffix == ".xlsx":
            title = words.training_title if chosen.training else words.title
            write_workbook(scratch, rounds, currency, words.language, title)
        else:
            # Without the byte-order mark, Excel takes UTF-8 for the local code page.
            with scratch.open("w", encoding="utf-8-sig", newline="") as file:
                write_text(
                    file, rounds, currency, words.language, "\t" if suffix == ".tsv" else ","
                )
        return chosen.result()


def export_text(
    folder: Path,
    stream: TextIO,
    first_day: date | None = None,
    last_day: date | None = None,
    table: str | None = None,
    progress: Progress = no_progress,
) -> Export:
    words = ExportWords(current_language())
    with _selected(folder, first_day, last_day, table, progress, words) as chosen:
        write_text(stream, chosen.rounds(), chosen.currency, words.language)
        stream.flush()
        return chosen.result()


@contextmanager
def _selected(
    folder: Path,
    first_day: date | None,
    last_day: date | None,
    table: str | None,
    progress: Progress,
    words: ExportWords,
) -> Iterator["_Selection"]:
    ends = first_day or date.min, last_day or date.max
    if ends[0] > ends[1]:
        cause = _("The period ends on {day}, before it begins.")
        raise Refusal("bad_period", cause.format(day=last_day))
    days = Days(*(min(max(day, _ALL_TIME.first), _ALL_TIME.last) for day in ends))
    with Records(folder, salvage=True) as records, records.snapshot(), ExitStack() as stack:
        scope = ReportScope(records, system_clock())
        add_days(scope, table, days)
        add_adjustments_of(scope, days)
        add_gaps(scope, days.span_ms(scope.house.calendar))
        checked = check_scope(scope, progress=progress)
        for rounds in checked.rounds:
            if rounds.rebuilt:
                stack.enter_context(closing(rounds.rebuilt))
        remarks = floor_remarks(records, scope.now_ms, table, silences=False)
        yield _Selection(checked, remarks, words)


class _Selection:
    """The rounds are chosen and checked by the reports' own code, so that their totals agree."""

    def __init__(self, checked: CheckedRecords, remarks: Sequence[str], words: ExportWords) -> None:
        self.currency, self.training = checked.rules.currency, checked.training
        self._checked, self._words = checked, words
        self._name_of = cache(speaking(words.language)(checked.name_of))
        self._tables = [rounds.journal for rounds in checked.rounds]
        hands = [dispute.hand for dispute in checked.disputes.values() if checked.desks_hold]
        self._ruled = {(h.journal, h.round, h.box): checked.ruled(h) for h in hands}
        self._adjustments: dict[tuple[str, int, int], list[Adjustment]] = {}
        """Those posted in the period, until their hand's row takes them."""
        for item in checked.adjustments if checked.desks_hold else ():
            self._adjustments.setdefault(astuple(item.hand), []).append(item)
        self._written = self._stakeless = 0
        gap = _("{table}, noted at {when}: {gap}")
        gaps = [
            gap.format(table=name, when=at, gap=text) for at, name, text, _by in noted_gaps(checked)
        ]
        self._notes = [*remarks, *gaps]

    def result(self) -> Export:
        notes, faults = list(self._notes), self._faults()
        if self._stakeless:
            left_out = ngettext(
                "Left out: {count} void round with no stakes.",
                "Left out: {count} void rounds with no stakes.",
                self._stakeless,
            )
            notes.append(left_out.format(count=count_text(self._stakeless)))
        if not (self._written or faults):
            notes.append(_("There is no play in that period."))
        return Export(self._written, notes, faults)

    def _faults(self) -> list[str]:
        no_rulings = _(
            "The desk's journal fails its check, so `ruled` is left empty. So is `adjustment`."
        )
        verdict = self._checked.verdict([] if self._checked.desks_hold else [no_rulings])
        return [] if verdict.sound else list(verdict.in_full)

    def rounds(self) -> Iterator[list[ExportedBox]]:
        total = sum(rounds.count for rounds in self._checked.rounds)
        progress = self._checked.stage(CHECKED, 1)
        for rounds in self._checked.rounds:
            table, prefix = rounds.journal, self._label_prefix(rounds.journal)
            for row, boxes in rounds.with_boxes():
                if not self._written % 100:
                    progress(self._written, total)
                if row.status == "open":
                    note = _("Round {round} of {table} is unfinished, and is left out.")
                    self._notes.append(note.format(round=row.round, table=table.name))
                elif boxes:
                    self._written += 1
                    yield self._rows(table, prefix, row, boxes)
                else:
                    self._stakeless += 1
        for items in self._adjustments.values():
            yield [self._row_without_hand(item) for item in items]

    def _row_without_hand(self, item: Adjustment) -> ExportedBox:
        """An adjustment counts on its own day, so the period may not hold its hand."""
        with speaking(self._words.language):
            hand = hand_name(self._checked, item.hand)
        return {
            **{column: None if column in AMOUNTS else "" for column in EXPORTED},
            "outcome": self._words.of[Word.ADJUSTMENT],
            "day": item.day,
            "table": self._checked.tables[item.hand.journal].name,
            "currency": self.currency.code,
            "training": self._words.yes(self.training),
            "adjustment": item.amount,
            "adjustment_day": item.day,
            "adjustment_for": hand,
        }

    def _label_prefix(self, table: Journal) -> str:
        """Rows with one label are one round, so labels must differ between tables."""
        first, last = table.identity.first_round, table.last_round()
        overlaps = any(
            other is not table
            and other.name.casefold().split() == table.name.casefold().split()
            and max(first, other.identity.first_round) <= min(last, other.last_round())
            for other in self._tables
        )
        if overlaps:
            return f"{table.name} {table.id[:8]} #"
        return f"{table.name} #" if any(t.name != table.name for t in self._tables) else ""

    def _rows(
        self, table: Journal, prefix: str, row: RoundRow, boxes: list[BoxRow]
    ) -> list[ExportedBox]:
        rules, person = table.rules(row.rules), self._name_of(row.dealer)
        if rules.currency != self.currency:
            cause = _(
                "{table} plays in {theirs} and this machine in {ours}. "
                "Export that table from its own machine."
            ).format(table=table.name, theirs=rules.currency.code, ours=self.currency.code)
            raise Refusal("mixed_currencies", cause)
        began = self._checked.calendar.local(row.began_ms).isoformat(" ", "seconds")
        dealer = row.dealer_cards.split()
        details = {}
        if any(map(_won_side_wager, boxes)) or (
            any(box.exchange for box in boxes) and may_hold_discards(table, row.round)
        ):
            replayed = self._checked.round(table.id, row.round).state
            details = {box.number: box for box in replayed.boxes}
        shared = {
            "round": f"{prefix}{row.round}",
            "dealer": row.dealer_cards if len(dealer) == HAND_SIZE else "",
            "time": row.day if is_untimed(row) else began,
            "dealer_rank": self._words.ranks[row.dealer_hand],
            "day": row.day,
            "table": table.name,
            "shift": row.shift or None,
            "dealer_name": "" if row.digest else person,
            "entered_by": person if row.digest else "",
            "deck": row.deck,
            "up_card": dealer[-1] if dealer else "",
            "rule_set": f"{rules.name} {row.rules[:8]}",
            "currency": self.currency.code,
            "training": self._words.yes(self.training),
            "adjustment": None,
            "adjustment_day": "",
            "adjustment_for": "",
        }
        exported = []
        for box in boxes:
            # The search table's own columns give every wager's stake and net.
            columns = box._asdict() | shared
            _reword(columns, box, details.get(box.box), self._words)
            columns["ruled"] = self._ruled.get((table.id, row.round, box.box))
            columns["flags"] = self._words.flags(hand_flags(row, box))
            if items := self._adjustments.pop((table.id, row.round, box.box), None):
                columns["adjustment"] = sum(item.amount for item in items)
                columns["adjustment_day"] = " ".join(sorted({item.day for item in items}))
            exported.append(columns)
        return exported


def _won_side_wager(box: BoxRow) -> bool:
    """A jackpot prize may be no more than its stake, so any result but the loss of that counts."""
    nets = ((getattr(box, NET_COLUMNS[wager]), getattr(box, wager)) for wager in SIDE_WAGERS)
    return box.outcome != "void" and any(net != -stake for net, stake in nets)


def _reword(columns: ExportedBox, box: BoxRow, detail: Box | None, words: ExportWords) -> None:
    """Where a hand sheet says it otherwise than the search table."""
    # A live side wager is settled without its cards only once they were seen to hold nothing.
    mucked = (
        box.outcome == "no_game"
        and not box.exchange
        and any(getattr(box, wager) for wager in SIDE_WAGERS)
    )
    unseen = words.of[Word.LOST] if is_swept(box) else words.of[Word.MUCKED] if mucked else ""
    claimed = box.exchange and _won_side_wager(box)
    for wager in SIDE_WAGERS:
        stake = columns[wager]
        columns[wager] = words.yes(stake) if wager in FIXED_WAGERS else stake or None
    columns.update(
        blind=words.yes(box.blind),
        discards=" ".join(detail.discards or ()) if detail else "",
        reshuffled=words.yes(detail and detail.reshuffled),
        first_cards=" ".join(detail.first_five or ()) if detail and claimed else "",
        meter=detail.meter if detail and box.outcome != "void" else None,
        decision=words.of[Word.VOID] if box.outcome == "void" else words.decisions[box.decision],
        cards=box.cards or unseen,
        outcome=words.outcomes[box.outcome],
        box_rank=words.ranks[box.hand],
        net=box.computed,
    )
