import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
import reportlab
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.game import commands as do
from dealer_assist.game.events import VoidCause
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.journal.events.house import Person, Role, TerminalSaved
from dealer_assist.services import configure, disputes, opening
from dealer_assist.services.approval import Approval
from dealer_assist.services.station import Credentials
from dealer_assist_reports.right_to_left import as_drawn
from dealer_assist_reports.text import BODY, Typeface
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.support import SETTINGS, deal, play, training_table

AWKWARD = ["Жанна Łęcka", "R&D <b>x<y", '<img src="/no/such.png"/>', "(a\\b) %s {0}", "W" * 200]
LONG_NOTE = " ".join(f"w{n:03}" for n in range(1000))
TYPEFACE = Typeface()
RIGHT_TO_LEFT = st.text(st.characters(min_codepoint=0x5D0, max_codepoint=0x6FF) | st.just(" "))


@given(st.text(max_size=300) | RIGHT_TO_LEFT.map(lambda text: text * 9), st.integers(60, 500))
def test_wrapping_loses_nothing_and_stays_within_the_width(text, width):
    lines = TYPEFACE.wrap(text, BODY, width)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(TYPEFACE.width(line, BODY) <= width + 0.001 for line in lines)


def test_a_long_word_of_joined_letters_stays_within_the_width():
    assert max(TYPEFACE.width(line, BODY) for line in TYPEFACE.wrap("كه" * 99, BODY, 99)) <= 99


def test_line_breaks_and_runs_of_spaces_are_kept():
    assert TYPEFACE.wrap("a   b\r\n\n  c", BODY, 200) == ["a   b", "", "  c"]


def test_awkward_text_prints_as_typed_in_every_report(folder, clock):
    staff = (Person("trainee", AWKWARD[1], Role.DEALER), *opening.TRAINING_STAFF[1:])
    settings = replace(SETTINGS, casino=AWKWARD[2] + " " + "Grand " * 8)
    table = training_table(folder, clock, table=AWKWARD[0], settings=settings, staff=staff)
    with table.station, desk_beside(table) as desk:
        play(table, hands=("2h 5h 9h Jh Kh", None, None, None, None), players=AWKWARD)
        table.do(do.VoidBox(2), Approval(Credentials("supervisor"), AWKWARD[2]))
        number = desk.dispute(player=AWKWARD[0], claim=" ".join(AWKWARD))
        disputes.rule(desk.station, desk.records, number, Ruling.GOODWILL, AWKWARD[3], 500)
    for kind in ("round", "dispute", "shift", "day", "period", "exceptions", "sign"):
        pdf = report(folder, kind)
        expected = AWKWARD if kind in ("round", "dispute") else [AWKWARD[0], AWKWARD[2]]
        assert [text for text in expected if text not in pdf] == [], kind
        assert not any(page.images for page in pdf.reader.pages)
        assert "[U+" not in pdf


def test_a_long_note_runs_over_pages_without_losing_a_word(table, folder):
    with desk_beside(table) as desk:
        deal(table)
        reason = Approval(Credentials("supervisor"), LONG_NOTE * 4)
        table.do(do.VoidRound(VoidCause.OTHER), reason)
        table.do(do.Pay())
        number = desk.dispute(claim=LONG_NOTE)
        disputes.add_note(desk.station, desk.records, number, "ж" * 5000)
    for kind, times in (("round", 4), ("exceptions", 4), ("dispute", 5)):
        pdf = report(folder, kind)
        assert {pdf.text.count(word) for word in LONG_NOTE.split()} == {times}, kind
    assert pdf.text.count("ж") == 5000


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("דנה לוי", "יול הנד"),
        ("علي", "\ufef2\ufee0\ufecb"),
        ("Box 4, דנה לוי: +20.00 −5.00", "Box 4, יול הנד: +20.00 −5.00"),
        ("Boxes: 1 דנה, 2 לוי", "Boxes: 1 הנד, 2 יול"),
        ("דנה was paid 20", "הנד was paid 20"),
        ("היה לי (flush) בתא 14", "14 אתב (flush) יל היה"),
    ],
)
def test_arabic_and_hebrew_read_from_the_right_and_move_no_amount(typed, drawn):
    assert as_drawn(typed) == drawn


def test_arabic_and_hebrew_names_read_back_from_a_report(table, folder):
    names = ["עדי", "عبد الله"]
    play(table, hands=("2h 5h 9h Jh Kh", None, None), players=[*names, "علی\u200cرضا"])
    text = unicodedata.normalize("NFKC", report(folder, "round").text)
    assert [name for name in names if name not in text] == [] and "[U+" not in text


def test_a_character_that_no_font_has_is_shown_by_its_code(table, folder):
    play(table, players=["王 A\u202eB😀"])
    pdf = report(folder, "round")
    assert "[U+738B] A[U+202E]B[U+1F600]" in pdf
    assert "stands for a character that the fonts lack" in pdf


def test_the_extra_font_supplies_what_the_usual_one_lacks(table, folder, monkeypatch):
    monkeypatch.delitem(TYPEFACE.regular.face.charToGlyph, ord("Ç"))
    play(table, players=["Çelik"])
    assert "[U+00C7]elik" in report(folder, "round")
    vera = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
    configure.save_terminal(
        table.station, TerminalSaved(extra_font=str(vera)), Credentials("manager")
    )
    assert "Çelik" in report(folder, "round")


@pytest.mark.parametrize("content", [None, b"", b"not a font" * 50])
def test_an_unusable_extra_font_does_not_stop_a_report(table, folder, content):
    font = folder.parent / "extra.ttf"
    if content is not None:
        font.write_bytes(content)
    table.station.record(TerminalSaved(extra_font=str(font)))
    play(table, players=["王"])
    assert "extra.ttf is not a usable TrueType file" in report(folder, "round")
