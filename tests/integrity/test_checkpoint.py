import json
import shutil
import textwrap
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.checkpoint import checkpoint_of, checkpoint_text, parse_checkpoints
from dealer_assist.journal.reader import Journal
from tests.desk_support import desk_beside
from tests.integrity.tampering import (
    check_folder,
    contents,
    cut_after,
    edit,
    first_finding,
    head_of,
    own_key,
    rebuild,
    seq_of,
)
from tests.support import deal, play, run


@pytest.fixture
def text(honest):
    with Journal.read(honest / "journal.db") as journal:
        return checkpoint_text(journal)


def verify(folder, content, *options):
    path = folder.parent / "checkpoint.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return run("verify", "--data", folder, "--checkpoint", path, *options)


def test_it_is_short_and_needs_no_key(record, text):
    shutil.rmtree(record / "keys")
    before = contents(record)
    assert run("checkpoint", "--data", record).stdout == text + "\n"
    assert contents(record) == before
    assert len(text) < 320
    assert max(map(len, text.splitlines())) <= 52


def test_it_says_how_far_the_record_is_witnessed(table):
    play(table)
    folder, sealed = table.station.folder, table.station.journal.head().seq
    deal(table)
    text = run("checkpoint", "--data", folder).stdout
    [journal] = json.loads(verify(folder, text, "--json").stdout)["journals"]
    assert journal["witnessed_seq"] == sealed < journal["entries"]
    assert f"Witnessed through entry {sealed} by the checkpoint. 7" in verify(folder, text).stdout


def test_an_earlier_checkpoint_can_be_printed_later(record):
    seal = seq_of(record, "sealed", 7)
    with Journal.read(record / "journal.db") as journal:
        point = checkpoint_of(journal, seal + 3)
    assert (point.seq, point.round) == (seal, 7)
    assert check_folder(record, checkpoint=point.text).journals[0].witness.seq == seal


def test_a_cut_tail(record, text):
    cut_after(record, 2)
    assert check_folder(record).ok
    finding = first_finding(record, text)
    assert finding.seq == head_of(record) + 1
    assert "The tail was cut" in finding.message
    assert "(round 2)" in finding.message
    assert verify(record, text).exit_code == 1


@pytest.mark.parametrize(("own", "words"), [(True, "chain was rebuilt"), (False, "another key")])
def test_a_rebuilt_chain(record, text, own, words):
    edit(record, "UPDATE entries SET actor = 'manager' WHERE round = 7 AND type = 'decided'")
    rebuild(record, own_key(record) if own else Ed25519PrivateKey.generate())
    assert check_folder(record).ok
    assert words in first_finding(record, text).message
    assert "No part of it is vouched for." in verify(record, text).stdout


def test_a_shift_report_serves_as_a_checkpoint(record, tmp_path):
    path = tmp_path / "shift.pdf"
    assert run("report", "shift", 1, "-o", path, "--data", record).exit_code == 0
    assert "by the checkpoint" in verify(record, path.read_bytes()).stdout
    cut_after(record, 2)
    assert "The tail was cut" in verify(record, path.read_bytes()).stdout


def test_a_swapped_journal(table, text):
    play(table)
    assert "swapped" in first_finding(table.station.folder, text).message


def test_the_desk_has_a_checkpoint_too(table):
    play(table)
    folder = table.station.folder
    with desk_beside(table) as desk:
        desk.dispute()
    text = run("checkpoint", "--data", folder).stdout
    assert len(parse_checkpoints(text)) == 2
    assert verify(folder, text).exit_code == 0
    edit(
        folder, "DELETE FROM entries WHERE seq > (SELECT max(seq) - 2 FROM entries)", file="desk.db"
    )
    assert first_finding(folder, text).journal == "Desk"
    with pytest.raises(Refusal, match="first line"):
        parse_checkpoints("DEALR".join(text.rsplit("DEALER", 1)))


def test_no_checkpoint_is_made_from_a_false_seal(record):
    edit(record, "UPDATE entries SET actor = 'manager' WHERE seq = 50")
    rebuild(record)
    result = run("checkpoint", "--data", record)
    assert (result.exit_code, result.stdout) == (2, "")


COPIES = {
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "code page": lambda text: f"Café, 3 €\n{text.replace(' ', chr(160))}".encode("cp1252"),
    "one line": lambda text: " ".join(text.split()),
    "rewrapped": lambda text: "\n".join(textwrap.wrap("".join(text.split()), 17)),
    "from a terminal": lambda text: text.replace("\n", "\x1b[0m\n\x1b[1;32m"),
    "lower case": str.lower,
    "look-alikes": lambda text: text.replace("0", "O").replace("1", "l").replace("A", "А"),
    "dashes": lambda text: text.replace(" ", "-"),
    "in a letter": lambda text: (
        "Your Dealer Assist checkpoint:\n" + textwrap.indent(text, "> ") + "\nRegards"
    ),
}


@pytest.mark.parametrize("name", COPIES)
def test_it_survives_being_copied(record, text, name):
    result = verify(record, COPIES[name](text))
    assert result.exit_code == 0
    assert "by the checkpoint" in result.stdout


def test_a_slip_is_located_and_not_blamed_on_the_journal(record, text):
    lines = text.splitlines()
    lines[4] = ("X" if lines[4][0] != "X" else "Y") + lines[4][1:]
    result = verify(record, "\n".join(lines))
    assert result.exit_code == 2
    assert "look at line 3 of its code" in result.stderr


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "no checkpoint here"),
        (b"%PDF-1.4", "cannot be read as a PDF"),
        (b"A" * 2_000_000, "too large"),
        (b"DEALER ASSIST CHECKPOINT 2 ENTRY 5 CODE", "Update the program"),
    ],
    ids=["empty", "pdf", "huge", "newer"],
)
def test_other_files_are_refused(record, content, words):
    result = verify(record, content)
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_a_missing_file_is_refused(record):
    assert run("verify", "--data", record, "--checkpoint", record / "none").exit_code == 2


def test_random_slips_are_refused_or_harmless(text):
    truth, refused = parse_checkpoints(text), 0
    for seed in range(1500):
        rng, letters = Random(seed), list(text)
        for _ in range(rng.choice([1, 1, 3])):
            at = rng.randrange(len(letters))
            letters[at : at + rng.randint(0, 2)] = rng.choices("AZ09 \n\0é٣Ж", k=rng.randint(0, 2))
        try:
            assert parse_checkpoints("".join(letters)) == truth, seed
        except Refusal:
            refused += 1
    assert refused > 1000
