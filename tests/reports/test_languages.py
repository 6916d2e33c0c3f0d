"""Every report in another language: all of it translated, and all of it legible."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial
from itertools import combinations
from typing import get_args

import pytest

from dealer_assist.demo.crowd import PLAYERS
from dealer_assist.demo.week import STAFF, make_demo
from dealer_assist.game import commands as do
from dealer_assist.game.events import VoidCause
from dealer_assist.journal.events.cases import CaseEvent, Ruling
from dealer_assist.journal.events.house import Paper
from dealer_assist.practice.score_page import write_scores
from dealer_assist.practice.scores import Try
from dealer_assist.practice.setting import read_setting
from dealer_assist.practice.topics import CaseKind, RoundPart
from dealer_assist.queries.records import Records
from dealer_assist.rule_files import house_rules, ready_rules
from dealer_assist.services import configure, disputes
from dealer_assist.services.approval import Approval
from dealer_assist.services.reports.request import ReportKind
from dealer_assist.services.station import Credentials
from dealer_assist.statements.blank_form import form_columns
from dealer_assist.text.reasons import UsualReason, reason_text
from dealer_assist_reports.page import MARGIN
from dealer_assist_reports.text import Typeface
from tests.analysis.protection.faulty_table import FAVOURITE, deal_faulty_rounds, use_rough_odds
from tests.camera_support import play_seen
from tests.desk_support import desk_beside
from tests.reports.reading import Pdf, report
from tests.reports.registers.workbooks import workbook
from tests.support import FakeClock, deal, login, play
from tests.text.pseudo import english_in

NAMES = " ".join([*PLAYERS, *(person.name for person in STAFF), "Test Author Demo Casino Oasis"])
# The signer's mark, a checkpoint and a command are read by the program.
READ_BY_THE_PROGRAM = "SIGNER DEALER ASSIST CHECKPOINT BESIDE THE verify"
CHECKPOINT_CODE = r"\b[0-9A-Z]{4,5}\b"
SMALLEST_TYPE = 4.8


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo") / "data"
    make_demo(folder, 200, 1, clock=FakeClock())
    return folder


@pytest.fixture(scope="module")
def untyped(demo):
    """Takes out the sentences that the demo's people typed, and leaves the same words elsewhere."""
    with Records(demo) as records:
        [table], cases = records.tables, get_args(CaseEvent)
        entries = [entry for journal in records.journals for entry in journal.entries(*cases)]
        entries += [
            entry for n in range(table.last_round()) for entry in table.round(n + 1).entries
        ]
    fields = ("reason", "note", "claim", "text", "video", "contact")
    typed = {getattr(e.event, name, "") for e in entries for name in fields} - {"", *UsualReason}
    return partial(re.compile("|".join(map(re.escape, typed))).sub, "")


@pytest.fixture
def faults_of(monkeypatch):
    """Watches the text as it is set, since a PDF does not say where a line ends."""
    drawn, broken, write, wrap = {}, [], Typeface.write, Typeface.wrap

    def watched_write(typeface, canvas, lines):
        lines = list(lines)
        drawn.setdefault((canvas, canvas.getPageNumber()), []).extend(
            (text, x, x + typeface.width(text, style), y, style.size) for x, y, text, style in lines
        )
        write(typeface, canvas, lines)

    def watched_wrap(typeface, text, style, width):
        lines = wrap(typeface, text, style, width)
        if " ".join(lines).split() != text.split():
            broken.append(lines)
        return lines

    def faults(pdf, names="", untyped=str):
        final, _last_page = list(drawn)[-1]
        text = untyped(f"{pdf.text} {pdf.reader.metadata.title} {pdf.reader.metadata.subject}")
        text = re.sub(CHECKPOINT_CODE, "", text)
        found = english_in(text, f"{NAMES} {READ_BY_THE_PROGRAM} {names}")
        for number, page in enumerate(pdf.reader.pages, start=1):
            lines, edge = drawn[final, number], page.mediabox.width - MARGIN + 0.1
            texts = {line[0] for line in lines}
            found += [("broken", parts) for parts in broken if texts.issuperset(parts)]
            for text, left, right, _y, size in lines:
                if text.endswith("…") or left < MARGIN or right > edge or size < SMALLEST_TYPE:
                    found.append(("cut or too small", text))
            found += [("overlap", a[0], b[0]) for a, b in combinations(lines, 2) if overlap(a, b)]
        return found

    monkeypatch.setattr(Typeface, "write", watched_write)
    monkeypatch.setattr(Typeface, "wrap", watched_wrap)
    return faults


def overlap(one, other):
    return one[1] < other[2] and other[1] < one[2] and abs(one[3] - other[3]) < SMALLEST_TYPE


@pytest.mark.slow
@pytest.mark.parametrize("kind", ReportKind)
def test_each_report_is_whole_and_legible(demo, untyped, foreign, faults_of, monkeypatch, kind):
    use_rough_odds(monkeypatch)
    pdf = report(demo, kind)
    assert faults_of(pdf, "Backspace", untyped) == []
    assert pdf.reader.root_object["/Lang"] == foreign


@pytest.mark.slow
@pytest.mark.parametrize("kind", [kind for kind in ReportKind if kind.is_register])
def test_each_workbook_is_whole(demo, untyped, foreign, kind):
    book = workbook(demo, kind).book
    cells = [cell for sheet in book for row in sheet.values for cell in row]
    text = " ".join([*book.sheetnames, *(cell for cell in cells if isinstance(cell, str))])
    assert english_in(untyped(text), NAMES) == []


@pytest.mark.slow
@pytest.mark.parametrize("paper", Paper)
def test_a_hand_and_a_players_copy_keep_to_one_page(demo, untyped, foreign, faults_of, paper):
    for kind, fields in (("round", {}), ("dispute", {"number": 1, "players_copy": True})):
        pdf = report(demo, kind, paper=paper, **fields)
        assert (len(pdf.pages), faults_of(pdf, untyped=untyped)) == (1, [])


def test_every_sign_keeps_to_one_page(table, folder, foreign, faults_of):
    for rules in ready_rules().values():
        capped = replace(rules, max_bet_payout=100_000_00, max_bonus_payout=200_000_00)
        configure.save_rules(table.station, capped, Credentials("manager"))
        pdf = report(folder, "sign", paper=Paper.LETTER)
        assert (len(pdf.pages), faults_of(pdf, "Example Training table")) == (1, [])


def test_a_trainees_scores_keep_to_one_page(tmp_path, foreign, faults_of):
    tries = [
        Try("Жанна", FakeClock()() + day * 86_400_000, "Оазис", topic, True, 5000)
        for day in range(12)
        for topic in (*CaseKind, *RoundPart)
    ]
    write_scores(read_setting(tmp_path), list(CaseKind), tries, tmp_path / "scores.pdf")
    pdf = Pdf(tmp_path / "scores.pdf")
    assert (len(pdf.pages), faults_of(pdf)) == (1, [])


def test_changes_to_the_house_and_usual_reasons_are_told_in_the_readers_words(
    live, folder, foreign, faults_of
):
    deal(live)
    live.do(do.VoidRound(VoidCause.MISDEAL), Approval(login("Sven"), UsualReason.DEALERS_ERROR))
    house = live.station.house
    settings = replace(house.settings, day_starts_minute=420, notify_above=1, licence="7")
    configure.save_settings(live.station, settings, login("Mara"))
    configure.save_rules(live.station, replace(house.rules, blind_boxes=False), login("Mara"))
    pdf = report(folder, "exceptions")
    assert reason_text(UsualReason.DEALERS_ERROR) in pdf
    assert faults_of(pdf, "Example Table Dana Sven Mara Dirk Audrey") == []


def test_a_players_copy_masks_names_and_not_usual_reasons(table, folder, russian):
    with desk_beside(table) as desk:
        hands = ("2h 5h 9h Jh Kh", "Ac Ad 4c 7d Tc")
        desk.pay_wrongly(9000, hands=hands, players=("Анна", "Player Иванов"))
        desk.dispute(player="Анна", claim="Спросите у Иванова")
        reason = UsualReason.AGREED_WITH_PLAYER
        disputes.rule(desk.station, desk.records, 1, Ruling.UPHOLD, reason, None)
    pdf = report(folder, "dispute", number=1, players_copy=True)
    assert "Спросите у [другой игрок]" in pdf and "Иванов" not in pdf.everything()
    assert reason_text(reason) in pdf


@pytest.mark.slow
def test_findings_and_their_gauges_are_legible(table, folder, foreign, faults_of, monkeypatch):
    use_rough_odds(monkeypatch)
    deal_faulty_rounds(table)
    pdf = report(folder, "protection")
    assert FAVOURITE in pdf
    assert faults_of(pdf, f"Example Training table Trainee {FAVOURITE}") == []


def test_the_cameras_pictures_have_legible_captions(table, folder, foreign, faults_of):
    play_seen(table)
    pdf = report(folder, "round")
    assert pdf.reader.pages[0].images
    assert faults_of(pdf, "Example Training table Trainee") == []


def test_a_charts_days_cannot_be_read_with_the_month_first(demo, russian):
    assert re.search(r"\d\d мар\. \d\d:\d\d", report(demo, "period").text)


def test_the_blank_forms_examples_have_the_readers_decimal_mark(russian):
    examples = {column.name: column.example for column in form_columns(house_rules())}
    assert (examples["ante"], examples["paid"]) == (("5,00", "5,00"), ("", "-5,00"))


def test_a_listed_rounds_day_and_time_keep_to_one_line(table, folder, clock, russian):
    for day in (27, 28):
        clock.set(datetime(2026, 11, day, 18, tzinfo=UTC))
        play(table)
    days = {"first_day": date(2026, 11, 27), "last_day": date(2026, 11, 28)}
    text = report(folder, "period", every_round=True, **days).reader.pages[-1].extract_text()
    assert "28 нояб. 20:00" in text and "нояб.\n" not in text
