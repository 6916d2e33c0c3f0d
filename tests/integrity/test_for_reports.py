"""What a report is told about its rounds."""

import multiprocessing
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from dealer_assist.integrity import verify as integrity
from dealer_assist.integrity import wording, workers
from dealer_assist.integrity.scope import JournalParts, Part
from dealer_assist.journal import walk
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.records import Records
from dealer_assist.services import opening
from tests.integrity.tampering import (
    CORRECTED,
    ROUNDS,
    check_folder,
    cut_after,
    edit,
    head_of,
    rebuild,
    seq_of,
)
from tests.support import FakeClock, deal, play


@pytest.fixture
def large(monkeypatch):
    """Any journal counts as too large to check whole."""
    monkeypatch.setattr(integrity, "WHOLE_CHECK_ENTRIES", 0)


def check(folder, first, last=None):
    rounds = range(first, (first if last is None else last) + 1)
    with Records(folder, salvage=True) as records:
        result = integrity.verify(JournalParts(records, {records.own[0]: Part(rounds)}))
    verdict = wording.report_verdict(result, [], with_findings=True)
    return SimpleNamespace(
        ok=verdict.sound,
        headline=verdict.headline,
        detail=verdict.lines[0],
        findings=result.findings,
        checked=result.checked,
    )


def spoil_round(folder, number, kind="up_card_shown"):
    edit(folder, f"UPDATE entries SET at_ms = 0 WHERE round = {number} AND type = '{kind}'")


def record_a_full_check(folder):
    with opening.open_desk_station(folder, FakeClock()) as desk, Records(folder) as records:
        desk.record(*check_folder(records.folder).checked)


def test_a_small_journal_is_checked_whole(record):
    assert "The whole journal was checked" in check(record, 2).detail
    spoil_round(record, 9)
    assert not check(record, 2).ok
    assert check(record, 2).headline.endswith("(round 9). Round 2 is in the sound part.")
    assert check(record, 8, 10).headline.endswith("Rounds 8 to 10 cannot be relied on.")


def test_a_large_journal_says_what_was_not_checked(record, large):
    spoil_round(record, 9)
    result = check(record, 2)
    assert (result.ok, result.checked) == (True, ())
    assert result.headline.startswith("Round 2 verified")
    assert "1 round replayed" in result.detail
    assert "The rest of the journal was not checked, and no full check" in result.detail


def test_only_the_asked_for_entries_are_read(record, large, monkeypatch):
    seen, follows = [], walk.follows
    monkeypatch.setattr(walk, "follows", lambda *args: seen.append(args[1]) or follows(*args))
    assert check(record, CORRECTED).ok
    assert {row.round for row in seen} == {CORRECTED}
    assert "card_replaced" in {row.type for row in seen}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET at_ms = 0 WHERE round = 3 AND type = 'round_started'",
        "UPDATE entries SET at_ms = 0 WHERE type = 'card_replaced'",
        "UPDATE entries SET payload = replace(payload, 'flush = 5', 'flush = 4') WHERE seq < 9",
        "DELETE FROM entries WHERE round = 3 AND type = 'sealed'",
        "DELETE FROM entries WHERE round = 3 AND seq > 150",
        "DELETE FROM entries WHERE round = 3",
        "UPDATE boxes SET computed = 0 WHERE round = 3",
    ],
)
def test_the_asked_for_rounds_are_always_checked(record, large, statement):
    edit(record, statement)
    for first, last in ((3, 3), (1, 12)):
        result = check(record, first, last)
        assert not result.ok
        assert result.headline.endswith("cannot be relied on.")


def test_their_seals_are_checked(record, large):
    spoil_round(record, 7)
    rebuild(record)
    assert check(record, 7).findings[0].seq == seq_of(record, "sealed", 7)


def test_the_last_full_check_is_cited(record, large):
    record_a_full_check(record)
    assert "found no fault. Also checked" in check(record, 2).detail
    spoil_round(record, 9)
    record_a_full_check(record)
    result = check(record, 2)
    assert not result.ok
    assert result.detail.endswith("FOUND 1 FAULT.")


def test_a_tail_cut_since_the_last_full_check_shows(record, large):
    record_a_full_check(record)
    cut_after(record, 2)
    assert "The tail was cut" in check(record, 2).detail


def test_no_rounds(record, large):
    assert check(record, 1, 0).ok
    spoil_round(record, 7)
    rebuild(record)
    assert not check(record, 1, 0).ok


def test_an_unfinished_round_is_not_called_sealed(table, large):
    play(table)
    deal(table)
    result = check(table.station.folder, 1, 2)
    assert result.ok
    assert result.headline.endswith("Round 2 is unfinished, so not sealed.")


@pytest.mark.parametrize("whole_up_to", [0, 10**6])
def test_small_checks_add_up_to_one_worth_sharing(record, monkeypatch, whole_up_to):
    spoil_round(record, 7)
    monkeypatch.setattr(integrity, "WHOLE_CHECK_ENTRIES", whole_up_to)
    monkeypatch.setattr(workers, "SHARED_FROM_ENTRIES", head_of(record) * 3)
    monkeypatch.setattr(workers.os, "cpu_count", lambda: 2)

    def check_copies(count):
        children = []
        with Records(record) as records, ExitStack() as stack:
            copies = [stack.enter_context(Journal.read(records.own[0].path)) for _ in range(count)]
            scope = JournalParts(records, {copy: Part(range(1, ROUNDS + 1)) for copy in copies})
            result = integrity.verify(
                scope, lambda *_: children.extend(multiprocessing.active_children())
            )
        return result, bool(children)

    (alone, alone_in_processes), (shared, in_processes) = check_copies(1), check_copies(4)
    assert (alone_in_processes, in_processes) == (False, True)
    assert shared.journals == alone.journals * 4
    assert shared.findings == alone.findings * 4 != []
