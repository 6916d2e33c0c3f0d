"""Each way of changing a journal is found, and located."""

import json

import pytest

from dealer_assist.integrity import checks, workers
from dealer_assist.integrity.result import MOST_FINDINGS, Kind
from dealer_assist.journal.chain import Row
from dealer_assist.journal.connection import sqlite3
from tests.integrity.tampering import (
    CORRECTED,
    ROUNDS,
    UNDONE,
    check_folder,
    edit,
    first_finding,
    head_of,
    own_key,
    rebuild,
    seq_of,
)
from tests.support import run


def test_an_honest_record_verifies_without_its_key(record):
    for key in (record / "keys").iterdir():
        key.unlink()
    result = run("verify", "--data", record, "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["ok"], answer["findings"]) == (0, True, [])
    [journal] = answer["journals"]
    assert (journal["rounds"], journal["witnessed_seq"]) == (ROUNDS, None)
    assert journal["entries"] == journal["sealed_seq"] == head_of(record)
    assert "Not witnessed" in run("verify", "--data", record).stdout


@pytest.mark.parametrize(
    "change",
    [
        "payload = replace(payload, 'Kh', 'Ah')",
        "payload = payload || ' '",
        "at_ms = at_ms + 1",
        "offset_min = 0",
        "actor = 'manager'",
        "type = 'hand_dealt'",
        "type = 'from_the_future'",
        "version = 2",
        "part = part + 1",
        "box = 2",
        "round = 2",
        "round = NULL",
        "nonce = zeroblob(16)",
        "hash = zeroblob(32)",
        "at_ms = 'noon'",
        "at_ms = 1.5",
        "round = 'seven'",
        "box = 1000",
        "nonce = 'text'",
        "hash = 'text'",
        "hash = 7",
        "actor = x'00ff'",
        "actor = CAST(x'ff' AS TEXT)",
        "type = CAST(x'c328' AS TEXT)",
        "payload = CAST(x'ff' AS TEXT)",
    ],
)
def test_an_edited_column_is_located(record, change):
    seq = seq_of(record, "hand_shown", 7, 1)
    edit(record, f"UPDATE entries SET {change} WHERE seq = {seq}")
    finding = first_finding(record)
    assert (finding.kind, finding.seq, finding.round) == (Kind.CHAIN, seq, 7)


@pytest.mark.parametrize("rounds", ["1", "7", "7, 8", str(ROUNDS)])
def test_a_round_removed_whole_is_the_one_named(record, rounds):
    first = int(rounds.split(",")[0])
    seq = seq_of(record, "round_started", first)
    edit(record, f"DELETE FROM entries WHERE round IN ({rounds})")
    finding = first_finding(record)
    assert (finding.kind, finding.seq, finding.round) == (Kind.CHAIN, seq, first)


def test_a_removed_command_is_not_blamed_on_the_round_after_it(record):
    seq = seq_of(record, "round_started", 1)
    command = f"SELECT max(seq) FROM entries WHERE seq < {seq} AND part = 0"
    edit(record, f"DELETE FROM entries WHERE seq >= ({command}) AND seq < {seq}")
    assert first_finding(record).round is None


@pytest.mark.parametrize("then", [[], [0], [1], [1, 0]])
def test_a_clock_entry_cannot_stand_in_for_a_seal(record, then):
    """A clock entry is left unsealed, and the table's next seal would vouch for all before it."""
    added = [(0, "person_saved", "(SELECT payload FROM entries WHERE type = 'person_saved')")]
    added += [(part, "clock_went_back", """'{"from_ms":2,"to_ms":1}'""") for part in then]
    head = head_of(record)
    for seq, (part, kind, payload) in enumerate(added, start=head + 1):
        values = f"{seq}, NULL, NULL, 1, 0, {part}, '', '{kind}', 1, x'00', {payload}, x'00'"
        edit(record, f"INSERT INTO entries VALUES ({values})")
    rebuild(record)
    finding = first_finding(record)
    assert finding.kind is Kind.SEAL
    assert finding.seq > head


def test_the_command_names_the_entry_and_its_round(record):
    seq = seq_of(record, "box_settled", 7, 1)
    edit(record, f"UPDATE entries SET payload = replace(payload, '10000', '1') WHERE seq = {seq}")
    result = run("verify", "--data", record)
    assert result.exit_code == 1
    assert f"1 fault in the record, at Training table, entry {seq} (round 7)" in result.stdout
    [finding] = json.loads(run("verify", "--data", record, "--json").stdout)["findings"]
    assert (finding["kind"], finding["seq"], finding["round"]) == ("chain", seq, 7)


@pytest.mark.parametrize("column", ["round", "box"])
def test_zero_cannot_stand_in_for_null(record, column):
    """The two hash alike."""
    seq = seq_of(record, "deck_changed")
    edit(record, f"UPDATE entries SET {column} = 0 WHERE seq = {seq}")
    assert first_finding(record).seq == seq


@pytest.mark.parametrize("kind", ["round_started", "up_card_shown", "round_paid", "sealed"])
def test_a_removed_entry(record, kind):
    seq = seq_of(record, kind, 7)
    edit(record, f"DELETE FROM entries WHERE seq = {seq}")
    assert first_finding(record)[:4] == (Kind.CHAIN, "This entry is missing.", seq, 7)


@pytest.mark.parametrize("where", [-5, 0, "next", 2**63 - 1])
def test_an_added_entry(record, where):
    head = head_of(record)
    seq, columns = head + 1 if where == "next" else where, ", ".join(Row._fields[1:])
    edit(record, f"INSERT INTO entries SELECT {seq}, {columns} FROM entries WHERE seq = 40")
    assert first_finding(record).seq == min(seq, head + 1)


def test_an_entry_pushed_in_among_the_others(record):
    seq, columns = seq_of(record, "round_paid", 7), ", ".join(Row._fields[1:])
    edit(
        record,
        f"UPDATE entries SET seq = -seq - 1 WHERE seq >= {seq}",
        "UPDATE entries SET seq = -seq WHERE seq < 0",
        f"INSERT INTO entries SELECT {seq}, {columns} FROM entries WHERE seq = {seq - 1}",
    )
    integrity = check_folder(record)
    assert integrity.findings[0][2:4] == (seq, 7)
    assert len(integrity.findings) == MOST_FINDINGS < integrity.faults


def test_two_entries_moved(record):
    seq = seq_of(record, "decided", 7, 1)
    moves = ((seq, 0), (seq + 1, seq), (0, seq + 1))
    edit(record, *(f"UPDATE entries SET seq = {new} WHERE seq = {old}" for old, new in moves))
    assert first_finding(record)[2:4] == (seq, 7)


def test_a_chain_rebuilt_without_the_key_fails_at_the_next_seal(record):
    seq = seq_of(record, "up_card_shown", 7)
    edit(record, f"UPDATE entries SET actor = 'manager' WHERE seq = {seq}")
    rebuild(record)
    finding = first_finding(record)
    assert (finding.kind, finding.seq, finding.round) == (Kind.SEAL, seq_of(record, "sealed", 7), 7)
    assert f"sealed through entry {seq_of(record, 'sealed', 6)}." in check_folder(record).detail


@pytest.mark.parametrize("last", ["round = 12 AND type = 'round_paid'", "type = 'shift_closed'"])
def test_dropping_the_last_seal_does_not_free_what_it_covered(record, last):
    edit(record, f"DELETE FROM entries WHERE seq > (SELECT seq FROM entries WHERE {last})")
    finding = first_finding(record)
    assert (finding.kind, finding.seq) == (Kind.SEAL, head_of(record))


def test_a_correction_must_be_sealed_too(record):
    edit(record, "DELETE FROM entries WHERE seq > (SELECT max(seq) - 3 FROM entries)")
    assert first_finding(record)[2:4] == (head_of(record), CORRECTED)


def test_a_forger_cannot_pass_rounds_off_as_unfinished(record):
    edit(record, "DELETE FROM entries WHERE round > 10 AND type IN ('round_paid', 'sealed')")
    rebuild(record, own_key(record))
    assert "Round 11 was never finished" in first_finding(record).message


@pytest.mark.parametrize(
    ("number", "box", "old", "new", "words"),
    [
        (7, 1, '"bet":10000', '"bet":9000', "Bet +90,"),
        (7, 2, '"lose"', '"standoff"', "shown as standoff"),
        (CORRECTED, 1, '"bet":10000', '"bet":2000', "give win (Ante +10, Bet +100"),
        (UNDONE, 2, '"ante":-1000', '"ante":0', "Box 2 was shown as"),
    ],
    ids=["amount", "outcome", "before a correction", "later undone"],
)
def test_a_wrong_result_is_found_even_under_a_good_seal(record, number, box, old, new, words):
    seq = seq_of(record, "box_settled", number, box)
    edit(
        record, f"UPDATE entries SET payload = replace(payload, '{old}', '{new}') WHERE seq = {seq}"
    )
    rebuild(record, own_key(record))
    finding = first_finding(record)
    assert (finding.kind, finding.seq, finding.round) == (Kind.REPLAY, seq, number)
    assert words in finding.message


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("SET payload = replace(payload, '4c', 'Qs') WHERE round = 7", "Q♠ is already in the"),
        ("SET payload = replace(payload, '4c', 'Zz') WHERE round = 7", "not a card"),
        ("SET payload = replace(payload, '\"8c\",', '') WHERE round = 7", "must be 5 cards"),
        ("SET box = 2 WHERE round = 7 AND type = 'hand_shown'", "column disagrees"),
        ("SET round = NULL WHERE round = 7 AND type = 'up_card_shown'", "column disagrees"),
        ("SET round = 70 WHERE round = 7", "Round 7 should have come next"),
        ("SET payload = '[]' WHERE round = 7 AND type = 'decided'", "makes no sense"),
        ("SET payload = replace(payload, 'flush = 5', 'flush = 4')", "rule set is missing"),
    ],
)
def test_impossible_entries_are_found_even_under_a_good_seal(record, statement, words):
    edit(record, f"UPDATE entries {statement}")
    rebuild(record, own_key(record))
    assert words in first_finding(record).message


def test_a_round_paid_without_a_result(record):
    edit(record, f"DELETE FROM entries WHERE seq = {seq_of(record, 'box_settled', 12, 3)}")
    rebuild(record, own_key(record))
    assert first_finding(record).message == "The round is paid, but box 3 has no result."


@pytest.mark.parametrize(
    ("statement", "number", "words"),
    [
        ("UPDATE boxes SET paid = 1 WHERE round = 7 AND box = 2", 7, "'paid' for box 2 is 1,"),
        ("UPDATE boxes SET player = CAST(x'ff' AS TEXT) WHERE round = 7", 7, "'player'"),
        ("UPDATE rounds SET day = '2020-01-01' WHERE round = 7", 7, "'day'"),
        ("UPDATE rounds SET flags = 0", CORRECTED, "'flags'"),
        ("DELETE FROM boxes WHERE round = 7 AND box = 3", 7, "lacks a row"),
        ("DELETE FROM rounds WHERE round = 7", 7, "lacks a row"),
        ("UPDATE boxes SET round = 7, box = 4 WHERE round = 8 AND box = 1", 7, "a row too many"),
        ("UPDATE boxes SET round = 99 WHERE round = 12 AND box = 1", 99, "has no entries"),
        ("UPDATE rounds SET round = 99 WHERE round = 12", 99, "has no entries"),
        ("DROP TABLE boxes", None, "'boxes' is missing"),
        ("ALTER TABLE rounds DROP COLUMN paid_ms", None, "redefined"),
    ],
)
def test_an_edited_search_table(record, statement, number, words):
    edit(record, statement)
    findings = check_folder(record).findings
    assert {finding.kind for finding in findings} == {Kind.SEARCH}
    assert any(finding.round == number and words in finding.message for finding in findings)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("DROP TRIGGER entries_never_go", "entries_never_go"),
        ("CREATE TRIGGER mute BEFORE INSERT ON boxes BEGIN SELECT RAISE(IGNORE); END", "'mute'"),
        (
            # An index that leaves out the correction, dressed as the true one.
            "DROP INDEX entries_by_round;"
            "CREATE INDEX entries_by_round ON entries (round) WHERE type != 'card_replaced';"
            "PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = 'CREATE INDEX entries_by_round ON entries (round) "
            "WHERE round IS NOT NULL' WHERE name = 'entries_by_round'",
            "entries_by_round",
        ),
    ],
)
def test_changed_triggers_and_false_indexes(record, script, words):
    db = sqlite3.connect(record / "journal.db")
    db.executescript(script)
    db.close()
    assert any(words in finding.message for finding in check_folder(record).findings)


@pytest.mark.parametrize("change", ["type = 'side_bet_placed'", "version = 2"])
def test_a_newer_entry_means_update_the_program(record, change):
    edit(record, f"UPDATE entries SET {change} WHERE round = 7 AND type = 'up_card_shown'")
    rebuild(record, own_key(record))
    result = run("verify", "--data", record)
    assert result.exit_code == 2
    assert "Update the program" in result.stderr


def test_a_newer_entry_is_no_cover_for_a_forgery(record):
    edit(record, "UPDATE entries SET version = 2 WHERE round = 7 AND type = 'up_card_shown'")
    rebuild(record)
    assert first_finding(record).kind is Kind.SEAL


def test_a_newer_file_means_update_the_program(record):
    edit(record, "PRAGMA user_version = 3")
    result = run("verify", "--data", record)
    assert (result.exit_code, "Update the program" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "change",
    ["version = 2", "type = 'x'", "payload = replace(payload, '\"format\":2', '\"format\":3')"],
)
def test_an_edited_first_entry_is_not_taken_for_a_newer_one(record, change):
    edit(record, f"UPDATE entries SET {change} WHERE seq = 1")
    assert first_finding(record).seq == 1


@pytest.mark.parametrize("size", [1, 7])
def test_how_the_work_is_divided_changes_nothing(record, monkeypatch, size):
    monkeypatch.setattr(checks, "SPAN_ENTRIES", size)
    assert check_folder(record).ok
    seq = seq_of(record, "decided", 7, 2)
    edit(
        record,
        f"UPDATE entries SET at_ms = 0 WHERE seq = {seq}",
        "DELETE FROM rounds WHERE round = 3",
    )
    assert [finding[2:4] for finding in check_folder(record).findings] == [(seq, 7), (None, 3)]


def test_other_processes_find_the_same(record, monkeypatch):
    edit(
        record, "UPDATE entries SET at_ms = 0 WHERE seq = 90", "DELETE FROM rounds WHERE round = 3"
    )
    alone = check_folder(record)
    monkeypatch.setattr(checks, "SPAN_ENTRIES", 20)
    monkeypatch.setattr(workers, "SHARED_FROM_ENTRIES", 1)
    shared = check_folder(record)
    assert shared[:5] == alone[:5]
    assert shared.faults == 2
