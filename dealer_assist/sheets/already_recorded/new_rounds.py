"""Which of a sheet's rounds an import would add. Nothing is written here."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import starmap

from dealer_assist.progress import Progress
from dealer_assist.queries.records import Records
from dealer_assist.sheets.already_recorded.comparing import PaperRound, RecordedRound
from dealer_assist.sheets.already_recorded.mended import MendedRounds
from dealer_assist.sheets.already_recorded.unchanged import find_unchanged
from dealer_assist.sheets.moments import Moment
from dealer_assist.sheets.reading import Sheet
from dealer_assist.text import _


def which_are_new(
    records: Records,
    here: str,
    today: date,
    sheet: Sheet,
    moments: Sequence[Moment],
    progress: Progress,
) -> list[bool]:
    """One answer for each round. `here` names the table that the sheet is going into."""
    for path in records.unreadable:
        cause = _("{file} cannot be read, so its rounds were not compared.")
        sheet.findings.note(cause.format(file=path.name))

    def papers(done_before: int) -> Iterator[tuple[int, PaperRound]]:
        for index, paper in enumerate(map(PaperRound, sheet.rounds, moments)):
            progress(done_before + index, 2 * len(moments))
            yield index, paper

    tables, calendar = records.tables, records.house.calendar
    ours = [table for table in tables if table.name == here]
    mended = MendedRounds(ours, today, training=records.training)
    first_page, doubtful, is_new = dict[tuple[str, Moment], int](), [], []
    for index, paper in papers(0):
        if found := find_unchanged(tables, here, calendar, paper) or mended.by_hand(paper):
            mended.claim(index, paper, found)
            _warn_if_told_differently(sheet, found, paper)
        # A workbook may hold a copy of its own worksheet.
        page = paper.round.place.page
        is_copy = first_page.setdefault((paper.digest, paper.moment), page) != page
        is_new.append(not found and not is_copy)
        if not is_new[-1] and paper.moment.began_ms is None and not paper.has_cards:
            doubtful.append(paper.round.place)
    if any(is_new) and any(table.last_round() for table in ours):
        _leave_out_by_label(mended, sheet, papers(len(moments)), is_new)
    for place in doubtful if any(is_new) else ():
        cause = _(
            "Left out: a round with this label, these stakes and no cards is already recorded. "
            "If this is another, give it a time and import the sheet again."
        )
        sheet.findings.warn(place, cause)
    return is_new


def _leave_out_by_label(
    mended: MendedRounds, sheet: Sheet, papers: Iterator[tuple[int, PaperRound]], is_new: list[bool]
) -> None:
    """A second look, once it is known which recorded rounds the sheet's others account for."""
    cardless = []
    for index, paper in papers:
        if is_new[index] and (found := mended.by_label(index, paper)):
            is_new[index] = False
            _warn_if_told_differently(sheet, found, paper)
        elif is_new[index] and not paper.has_cards:
            cardless.append((paper.round, paper.moment))
    for paper in starmap(PaperRound, cardless):
        if twin := mended.possible_twin(paper):
            cause = _(
                "Recorded as new, though it is much like round {round} of {table}. "
                "If they are the same round, void one at the table."
            ).format(round=twin.row.round, table=twin.table.name)
            sheet.findings.warn(paper.round.place, cause)


def _warn_if_told_differently(sheet: Sheet, found: RecordedRound, paper: PaperRound) -> None:
    if difference := found.difference(paper):
        advice = _("An import changes nothing: correct the round at the table.")
        sheet.findings.warn(paper.round.place, f"{difference} {advice}")
