from random import Random

import pytest
from pypdf import PdfReader

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Paper, Settings
from dealer_assist.practice.score_page import drill_tables, write_scores
from dealer_assist.practice.scores import ScoreBook, Try
from dealer_assist.practice.setting import read_setting
from dealer_assist.practice.topics import CaseKind, RoundPart

DAY_MS, NOW_MS = 86_400_000, 1_790_000_000_000


def call(trainee, right, took_ms):
    return Try(trainee, NOW_MS, "House sheet", CaseKind.KICKERS, right, took_ms)


def test_scores_are_kept_by_trainee_and_kind(tmp_path):
    ScoreBook(tmp_path).add(call("Ann", True, 4000), call("Bo", False, 1), call("ann", True, 5100))
    ScoreBook(tmp_path).add(call("Ann", False, 300))
    book = ScoreBook(tmp_path)
    assert book.trainees == ["Ann", "Bo"]
    _rounds, calls = drill_tables([CaseKind.FEE], book.tries_of("ANN"))
    assert calls.rows == (
        ("Close kickers", "2 of 3", "66", "2 of 3", "4.6 s"),
        ("Exchanges and fees", "–", "–", "–", "–"),
    )


def test_a_torn_line_spoils_no_other_and_is_counted(tmp_path):
    book = ScoreBook(tmp_path)
    book.add(call("Ann", True, 1), call("Ann", True, 2))
    book.path.write_bytes(book.path.read_bytes()[:-9] + b"\xff")
    book.add(call("Ann", True, 3))
    book = ScoreBook(tmp_path)
    assert ([each.took_ms for each in book.tries_of("Ann")], book.unreadable) == ([1, 3], 1)


def test_a_score_that_cannot_be_saved_says_so(tmp_path):
    book = ScoreBook(tmp_path)
    book.path.parent.write_text("in the way")
    with pytest.raises(Refusal, match="This score was not saved"):
        book.add(call("Ann", True, 1))


@pytest.mark.parametrize("paper", Paper)
def test_months_of_scores_print_on_one_page(tmp_path, paper):
    rng, name = Random(1), "<b>Жанна</b> " + "W" * 67
    tries = [
        Try(name, NOW_MS + day * DAY_MS, f"Rules {day}", topic, rng.random() < 0.8, 5000)
        for day in range(90)
        for topic in (*CaseKind, *RoundPart)
    ]
    setting = read_setting(tmp_path)._replace(settings=Settings("Casino", "UTC", paper=paper))
    write_scores(setting, list(CaseKind), tries, tmp_path / "scores.pdf")
    [page] = PdfReader(tmp_path / "scores.pdf").pages
    text = " ".join(page.extract_text().split())
    right = sum(each.right for each in tries if each.topic == CaseKind.FEE)
    assert f"Exchanges and fees {right} of 90" in text
    for words in ("PRACTICE: NOT A RECORD OF PLAY", "<b>Жанна</b>"):
        assert words in text
