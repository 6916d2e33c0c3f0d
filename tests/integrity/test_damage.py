"""Damaged files give findings, and their sound part can still be read. Checking writes nothing."""

import multiprocessing
import os
import shutil
import subprocess
import sys
from random import Random

import pytest
from pypdf import PdfReader

from dealer_assist.game.commands import Pay
from dealer_assist.integrity import checks, workers
from dealer_assist.journal import connection
from dealer_assist.journal.chain import Row
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.house import CardCodesLoaded
from dealer_assist.journal.faults import Damaged, NewerFormat
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.salvage import salvaged_copy
from dealer_assist.progress import Cancelled
from tests.integrity.tampering import check_folder, contents, edit, first_finding, seq_of
from tests.support import deal, play, run

PAGE = 4096


def spoil(folder, change):
    path = folder / "journal.db"
    path.write_bytes(change(path.read_bytes()))


def drop_entries(folder):
    with sqlite3.connect(folder / "journal.db") as db:
        db.execute("DROP TABLE entries")
    db.close()


DAMAGE = {
    "empty": lambda folder: spoil(folder, lambda data: b""),
    "header only": lambda folder: spoil(folder, lambda data: data[:100]),
    "half": lambda folder: spoil(folder, lambda data: data[: len(data) // 2]),
    "one page short": lambda folder: spoil(folder, lambda data: data[:-PAGE]),
    "one byte short": lambda folder: spoil(folder, lambda data: data[:-1]),
    "garbage": lambda folder: spoil(folder, lambda data: Random(1).randbytes(len(data))),
    "no header": lambda folder: spoil(folder, lambda data: bytes(PAGE) + data[PAGE:]),
    "no table": drop_entries,
    "no entries": lambda folder: edit(folder, "DELETE FROM entries"),
    "no first entry": lambda folder: edit(folder, "DELETE FROM entries WHERE seq = 1"),
    "no settings": lambda folder: edit(folder, "UPDATE entries SET payload = '' WHERE seq = 2"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_gives_findings_and_changes_nothing(record, name):
    DAMAGE[name](record)
    before = contents(record)
    result = run("verify", "--data", record)
    assert result.exit_code == 1
    assert result.stdout.startswith("NOT VERIFIED")
    assert run("checkpoint", "--data", record).exit_code in (0, 2)
    assert contents(record) == before


@pytest.mark.parametrize("command", ["verify", "checkpoint"])
def test_no_journal_is_bad_input_and_makes_none(folder, command):
    result = run(command, "--data", folder)
    assert (result.exit_code, folder.exists()) == (2, False)
    assert "no records" in result.stderr


def test_a_truncated_file_is_located_and_its_sound_part_printed(record, tmp_path):
    DAMAGE["one page short"](record)
    with pytest.raises(Damaged):
        Journal.read(record / "journal.db")
    with Journal.read(record / "journal.db", salvage=True) as journal:
        assert journal.damage
        assert journal.round(2).state.paid(1) == 11000
        assert journal.value("SELECT paid FROM boxes WHERE round = 2 AND box = 1") == 11000
        last = journal.head().seq
    assert first_finding(record).seq == last + 1
    assert run("report", "round", 2, "-o", tmp_path / "2.pdf", "--data", record).exit_code == 0
    text = " ".join(PdfReader(tmp_path / "2.pdf").pages[0].extract_text().split())
    assert all(words in text for words in ("NOT VERIFIED", "Round 2 is in the sound part", "110"))


def test_salvage_finds_every_entry_without_the_pages_that_lead_to_them(table):
    play(table, players=["Жанна"])
    table.station.record(CardCodesLoaded({f"code{n}": "As" for n in range(2000)}))
    journal = table.station.journal
    rows, path = list(journal.rows("1")), journal.path
    root = journal.value("SELECT rootpage FROM sqlite_master WHERE name = 'entries'")
    table.station.close()
    spoil(path.parent, lambda data: data[: (root - 1) * PAGE] + bytes(PAGE) + data[root * PAGE :])
    with Journal(path, salvaged_copy(path)) as copy:
        assert list(copy.rows("1")) == rows


def test_one_spoilt_name_does_not_hide_the_hands(record, tmp_path):
    edit(record, f"UPDATE entries SET payload = '' WHERE seq = {seq_of(record, 'person_saved')}")
    assert run("report", "round", 2, "-o", tmp_path / "2.pdf", "--data", record).exit_code == 0
    assert "NOT VERIFIED" in PdfReader(tmp_path / "2.pdf").pages[0].extract_text()


@pytest.mark.parametrize("change", ["type = 'x'", "version = 2", "actor = x'80'", "at_ms = ''"])
def test_reading_an_edited_entry_says_damaged_not_newer(record, change):
    edit(record, f"UPDATE entries SET {change} WHERE round = 7 AND type = 'decided'")
    with Journal.read(record / "journal.db") as journal, pytest.raises(Damaged):
        journal.round(7)


@pytest.mark.parametrize("value", ["''", "x''"])
def test_an_empty_round_cannot_stand_in_for_null(record, value):
    seq = seq_of(record, "sealed")
    edit(record, f"UPDATE entries SET round = {value} WHERE seq = {seq}")
    assert first_finding(record).seq == seq


def test_a_read_only_folder(record, monkeypatch):
    before = contents(record)
    # Permissions do not bind an administrator, so the answer is given for them as well.
    monkeypatch.setattr(connection.os, "access", lambda _, mode: mode != os.W_OK)
    (record / "journal.db").chmod(0o444)
    record.chmod(0o555)
    try:
        assert run("verify", "--data", record).exit_code == 0
    finally:
        record.chmod(0o755)
        (record / "journal.db").chmod(0o644)
    assert contents(record) == before


@pytest.mark.parametrize("files", [("", "-wal", "-shm"), ("", "-wal")])
def test_what_a_crash_left_is_read_whole_and_left_alone(table, tmp_path, files):
    play(table)
    deal(table)
    crashed = tmp_path / "crashed"
    crashed.mkdir()
    for suffix in files:
        shutil.copy(table.station.folder / f"journal.db{suffix}", crashed)
    before = contents(crashed)
    result = run("verify", "--data", crashed)
    assert result.exit_code == 0
    assert "2 rounds replayed" in result.stdout
    assert "will be sealed with the round" in result.stdout
    assert run("checkpoint", "--data", crashed).exit_code == 0
    assert contents(crashed) == before


def test_verifying_while_the_table_writes(table):
    folder = table.station.folder
    command = [sys.executable, "-m", "dealer_assist", "verify", "--data", os.fspath(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as verifier:
        for _ in range(300):
            if verifier.poll() is None:
                play(table)
        output, _ = verifier.communicate()
    assert verifier.returncode == 0, output


def test_a_round_that_ends_during_the_check(table, monkeypatch):
    play(table)
    deal(table)
    monkeypatch.setattr(checks, "SPAN_ENTRIES", 5)

    def play_on(done, total):
        table.do(Pay())
        deal(table)

    assert check_folder(table.station.folder, play_on).ok


@pytest.mark.parametrize("shared_from", [1, 10**9], ids=["in processes", "alone"])
def test_a_check_can_be_cancelled(record, monkeypatch, shared_from):
    monkeypatch.setattr(workers, "SHARED_FROM_ENTRIES", shared_from)

    def cancel(done, total):
        raise Cancelled

    before = contents(record)
    with pytest.raises(Cancelled):
        check_folder(record, cancel)
    assert not multiprocessing.active_children()
    assert contents(record) == before


def stored(path):
    with Journal.read(path) as journal:
        tables = [list(journal.query(f"SELECT * FROM {name}")) for name in ("rounds", "boxes")]
        return list(journal.rows("1")), tables


def fuzz_bytes(honest, tmp_path, seeds):
    original, truth = (honest / "journal.db").read_bytes(), stored(honest / "journal.db")
    faulty = 0
    for seed in seeds:
        rng, data, path = Random(seed), bytearray(original), tmp_path / str(seed) / "journal.db"
        path.parent.mkdir()
        page = rng.randrange(0, len(data), PAGE)
        for _ in range(rng.choice([1, 1, 5, 200])):
            data[page + rng.randrange(rng.choice([120, PAGE]))] = rng.randrange(256)
        path.write_bytes(data[: rng.randrange(len(data))] if seed % 8 == 0 else data)
        try:
            integrity = check_folder(path.parent)
        except NewerFormat:
            assert data[60:64] != original[60:64], seed
            continue
        assert not integrity.ok or stored(path) == truth, seed
        faulty += not integrity.ok
        path.unlink()
    assert faulty > len(seeds) / 2


def fuzz_values(honest, tmp_path, seeds):
    values = ["0", "-1", "1e300", "''", "'x'", "x''", "x'80'", "CAST(x'80' AS TEXT)", 2**63 - 1]
    truth = stored(honest / "journal.db")
    for seed in seeds:
        rng = Random(seed)
        shutil.copy(honest / "journal.db", tmp_path)
        seq = rng.choice([1, len(truth[0]), *(rng.randint(1, len(truth[0])) for _ in range(4))])
        change = f"{rng.choice(Row._fields[1:])} = {rng.choice(values)}"
        edit(tmp_path, f"UPDATE entries SET {change} WHERE seq = {seq}")
        integrity = check_folder(tmp_path)
        if integrity.ok:
            assert stored(tmp_path / "journal.db") == truth, seed
        else:
            assert integrity.findings[0].seq == seq, seed


@pytest.mark.parametrize("fuzz", [fuzz_bytes, fuzz_values])
@pytest.mark.parametrize("count", [80, pytest.param(1500, marks=pytest.mark.slow)])
def test_random_damage_is_found_or_changed_nothing(honest, tmp_path, fuzz, count):
    fuzz(honest, tmp_path, range(count))
