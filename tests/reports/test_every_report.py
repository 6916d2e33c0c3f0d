from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from dealer_assist.game.ranking import Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import AnteOnWin
from dealer_assist.journal.events.house import Paper
from dealer_assist.progress import Cancelled
from dealer_assist.rule_files import house_rules
from dealer_assist.services import configure, opening
from dealer_assist.services.reports.printing import write_report
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.services.station import Credentials
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.support import SETTINGS, play


@pytest.mark.parametrize("kind", [kind for kind in ReportKind if kind != "dealer-sheet"])
def test_every_report_says_what_it_is(table, folder, kind):
    play(table)
    with desk_beside(table) as desk:
        desk.dispute()
    pdf = report(folder, kind)
    rule_set = f"House sheet ({table.station.house.rules_fingerprint[:8]})"
    for expected in ("Example Casino", "Table Training table", "Period", "Europe/Riga", "EUR"):
        assert expected in pdf
    for expected in ("Author Test Author", rule_set, "'s side: + is won by the"):
        assert expected in pdf
    assert "verified" in pdf.section("Integrity", "Currency").lower()
    assert "NOT VERIFIED" not in pdf
    for number, page in enumerate(pdf.pages, start=1):
        assert f"Page {number} of {len(pdf.pages)}" in page
        assert "TRAINING" in page
    assert [round(side) for side in pdf.reader.pages[0].mediabox[2:]] == [595, 842]


@pytest.mark.parametrize("kind", ["shift", "day", "period", "exceptions", "protection"])
def test_it_says_when_there_was_no_play(live, folder, kind):
    pdf = report(folder, kind, paper=Paper.LETTER)
    assert "There was no play" in pdf
    assert "TRAINING" not in pdf
    assert list(pdf.reader.pages[0].mediabox[2:]) == [612, 792]


def test_a_desk_with_no_tables_yet_still_reports(folder, clock):
    opening.set_up(folder, opening.SetUp(SETTINGS, house_rules(), None, "Mara", "7291"), clock)
    for kind in ("day", "period", "exceptions", "sign"):
        assert "No table’s records are here" in report(folder, kind)
    for kind in ("round", "shift"):
        with pytest.raises(Refusal, match="records have been collected"):
            report(folder, kind)


def test_a_long_listing_repeats_its_titles_on_each_page(table, folder):
    with table.station.journal.transaction():
        for _ in range(100):
            play(table, hands=(None,))
    pages = report(folder, "day").pages
    assert len(pages) == 3
    assert all("Round Began Dealer" in page and "TRAINING" in page for page in pages[1:])
    assert "Page 3 of 3" in pages[2]


def test_the_sign_comes_from_the_rules_in_force(table, folder):
    rules = table.station.house.rules
    changed = replace(
        rules,
        max_ante=1500_00,
        ante_on_win=AnteOnWin.PUSH,
        max_bet_payout=10_000_00,
        max_bonus_payout=20_000_00,
        exchange_fees=tuple(map(Decimal, ("1.5", "2", "3", "2", "0"))),
        bet_odds={**rules.bet_odds, Hand.FULL_HOUSE: 8},
    )
    configure.save_rules(table.station, changed, Credentials("manager"))
    pdf = report(folder, "sign", paper=Paper.LETTER)
    for expected in ("5 – 1,500", "Full house 8 to 1 100 to 1", "Pair 1 to 1 —", "Returned unpaid"):
        assert expected in pdf
    for expected in ("1 card 1.5 Antes", "5 cards Free", "Bet pays at most 10,000"):
        assert expected in pdf
    assert len(pdf.pages) == 1


def test_cancelling_at_any_point_leaves_the_old_file_and_nothing_else(table, folder):
    play(table)
    path, request = folder.parent / "day.pdf", ReportRequest(ReportKind.DAY)
    seen = []
    write_report(folder, request, path, "A", lambda done, total: seen.append(done / total))
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == (0, 1)
    path.write_bytes(b"old")
    for stop_at in range(len(seen)):
        calls = iter(range(len(seen)))

        def progress(done, total, calls=calls, stop_at=stop_at):
            if next(calls) == stop_at:
                raise Cancelled

        with pytest.raises(Cancelled):
            write_report(folder, request, path, "A", progress)
        assert path.read_bytes() == b"old"
        assert sorted(item.name for item in folder.parent.iterdir()) == ["data", "day.pdf"]


def test_a_request_names_itself_and_a_safe_file():
    day = ReportRequest(ReportKind.DAY, "../VIP: 1", first_day=date(2026, 3, 14))
    assert (day.title, day.file_name) == ("Day report, 2026-03-14", "vip-1-day-2026-03-14.pdf")
    copy = ReportRequest(ReportKind.DISPUTE, "ab" * 16, 7, players_copy=True)
    assert (copy.title, copy.file_name) == (
        "Dispute 7, player's copy",
        "dispute-7-players-copy.pdf",
    )
