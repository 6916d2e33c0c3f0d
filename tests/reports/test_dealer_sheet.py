import re
from pathlib import Path

import pytest

from dealer_assist.journal.events.house import Paper
from dealer_assist.statements.dealer_sheet import dealer_sheet
from tests.reports.reading import report
from tests.text.pseudo import english_in

MANUAL = Path(__file__).parents[2] / "docs" / "dealer.md"


def bare(text):
    return re.sub(r"[\s`|,“”\"]|\*\*", "", text)


def test_it_says_what_the_manual_says():
    sheet, manual = dealer_sheet("", 0), bare(MANUAL.read_text(encoding="utf-8"))
    rows = map("".join, (*sheet.keys, *sheet.mishaps))
    texts = [sheet.opening, *sheet.steps, *sheet.remarks, *rows, sheet.menu_note]
    assert [text for text in texts if bare(text) not in manual] == []


def test_it_leaves_out_no_step_key_or_mishap_of_the_manuals():
    sheet, manual = dealer_sheet("", 0), MANUAL.read_text(encoding="utf-8")
    assert len(re.findall(r"^\d+\. ", manual, re.MULTILINE)) == len(sheet.steps)
    headings = 2
    assert manual.count("\n| ") - headings == len(sheet.keys) + len(sheet.mishaps)


def test_it_needs_no_records_and_makes_none(folder):
    pdf = report(folder, "dealer-sheet")
    assert len(pdf.pages) == 1 and "Enter your up card." in pdf and "A crash or a power cut" in pdf
    assert [round(side) for side in pdf.reader.pages[0].mediabox[2:]] == [595, 842]
    assert not folder.exists()


@pytest.mark.parametrize("paper", Paper)
def test_it_is_one_page_in_any_language(folder, foreign, paper):
    pdf = report(folder, "dealer-sheet", paper=paper)
    assert len(pdf.pages) == 1
    assert english_in(pdf.text, "Oasis Poker Backspace SIGNER NONE") == []
