import json
import shutil
from io import BytesIO
from random import Random

import pytest
from pypdf import PdfWriter

from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import fingerprint
from dealer_assist.integrity import verify as integrity
from dealer_assist.integrity.evidence import making as evidence_module
from dealer_assist.integrity.evidence.format import EVIDENCE_NAME
from dealer_assist.integrity.evidence.making import evidence_for
from dealer_assist.integrity.evidence.reading import attached_evidence
from dealer_assist.integrity.evidence.wording import hand_json, hand_lines
from dealer_assist.integrity.scope import HandEvidence
from dealer_assist.journal.chain import body_hash
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.services import staff
from tests.desk_support import desk_beside
from tests.integrity.tampering import (
    CORRECTED,
    FLUSH,
    PAIR,
    PLAYERS,
    ROUNDS,
    edit,
    own_key,
    rebuild,
    seq_of,
)
from tests.memory_cap import run_capped
from tests.support import APPROVED, deal, login, play, run


def evidence(folder, number, box=None):
    with Journal.read(folder / "journal.db") as journal:
        return evidence_for(journal, number, box)


def check_evidence(content):
    return integrity.verify(HandEvidence(content))


def links(document):
    return [link for stretch in document["stretches"] for link in stretch["entries"]]


def pdf_with(*attachments, password=None):
    writer, output = PdfWriter(), BytesIO()
    writer.add_blank_page(200, 200)
    for content in attachments:
        writer.add_attachment(EVIDENCE_NAME, content)
    if password:
        writer.encrypt(password)
    writer.write(output)
    return output.getvalue()


def verify(tmp_path, content, *options):
    (tmp_path / "hand.pdf").write_bytes(content)
    return run("verify", tmp_path / "hand.pdf", *options)


@pytest.mark.parametrize("copy", [(), ("--players-copy",)])
def test_a_dispute_report_checks_with_no_data_folder(table, tmp_path, copy):
    play(table, hands=(FLUSH, PAIR), players=PLAYERS)
    folder, path = table.station.folder, tmp_path / "dispute.pdf"
    with desk_beside(table) as desk:
        desk.dispute(player=PLAYERS[0])
    assert run("report", "dispute", 1, "-o", path, "--data", folder, *copy).exit_code == 0
    key = key_fingerprint(table.station.journal.identity.public_key)
    table.station.close()
    shutil.rmtree(folder)
    result = run("verify", path)
    assert result.exit_code == 0
    assert all(words in result.stdout for words in (key, "2♥ 5♥ 9♥ J♥ K♥", "+110.00", "TRAINING"))
    assert ("Boris" in result.stdout) == (not copy)


def test_every_box_of_every_round_checks_alone(honest):
    with Journal.read(honest / "journal.db") as journal:
        for number in range(1, ROUNDS + 1):
            state = journal.round(number).state
            assert check_evidence(evidence_for(journal, number)).hand.state == state
            for box in state.boxes:
                alone = check_evidence(evidence_for(journal, number, box.number)).hand.state
                assert alone.boxes == (box,)
                assert alone.computed == {box.number: state.computed[box.number]}


def test_a_later_correction_is_included(honest, tmp_path):
    content = pdf_with(evidence(honest, CORRECTED, 1))
    hand = json.loads(verify(tmp_path, content, "--json").stdout)["hand"]
    [box] = hand["boxes"]
    assert (box["cards"], box["net"], box["paid"]) == ("2h 5h 9h Jh Kd", "-30.00", "110.00")
    assert hand["withheld_private"] == [seq_of(honest, "approved", CORRECTED, 1)]
    output = verify(tmp_path, content).stdout
    assert "Before correction" in output
    assert "about this box or the whole round" in output


def test_a_distant_correction_comes_as_a_stretch_of_its_own(honest, monkeypatch):
    monkeypatch.setattr(evidence_module, "_LONGEST_BRIDGE", 10)
    hand = check_evidence(evidence(honest, CORRECTED)).hand
    assert (len(hand.covers), hand.state.computed[1].net) == (2, -3000)


def test_the_players_copy_says_nothing_of_anyone_else(honest):
    content = evidence(honest, CORRECTED, 1)
    assert not any(secret in content for secret in (b"Boris", b"Cleo", b"camera", rb"\"4c\""))
    assert b"Boris Birch was seen" in evidence(honest, CORRECTED)
    others = [link for link in links(json.loads(content)) if link["box"] in (2, 3)]
    assert others
    assert all(set(link) == {"seq", "round", "box", "body_hash"} for link in others)


@pytest.mark.parametrize("when", ["before the deal", "after the results", "after payment"])
def test_a_name_entered_by_mistake_is_withheld(table, when):
    renamed = do.PlaceStakes((do.Stake(1, 1000, player="Ann"),))
    if when == "before the deal":
        table.do(do.PlaceStakes((do.Stake(1, 2000, player="Boris"),)))
        play(table, players=["Ann"])
    elif when == "after the results":
        deal(table, ante=2000, players=["Boris"])
        table.do(renamed, APPROVED)
        table.do(do.Pay())
    else:
        box = play(table, players=["Boris"]).state.box(1)
        table.do(do.Correct((box._replace(player="Ann"),)), APPROVED)
    content = evidence_for(table.station.journal, 1, 1)
    hand = check_evidence(content).hand
    assert b"Boris" not in content
    assert (hand.state.computed[1].net, hand.state.paid(1)) == (11000, 11000)
    assert hand.earlier_results_checked == (when == "before the deal")


def test_no_pin_hash_leaves_the_house(live):
    deal(live)
    staff.add_person(live.station, "Nils", staff.Role.DEALER, "8265", login("Mara"))
    live.do(do.Pay())
    content = evidence_for(live.station.journal, 1)
    assert b"pin_hash" not in content
    assert check_evidence(content).hand.state.closed


def withheld(folder, content, seq):
    document = json.loads(content)
    with Journal.read(folder / "journal.db") as journal:
        [row] = journal.rows("seq = ?", [seq])
    [link] = [link for link in links(document) if link["seq"] == seq]
    link.pop("body", None)
    link["body_hash"] = body_hash(row).hex()
    return json.dumps(document).encode()


@pytest.mark.parametrize("box", [None, 1])
def test_nothing_about_the_box_can_be_withheld_unseen(honest, box):
    content = evidence(honest, CORRECTED, box)
    own = [
        e for e in links(json.loads(content)) if e["round"] == CORRECTED and e["box"] in (None, 1)
    ]
    for link in own:
        result = check_evidence(withheld(honest, content, link["seq"]))
        assert result.findings or link["seq"] in hand_json(result.hand)["withheld_private"]


def test_an_entry_cannot_be_passed_off_as_another_boxs(honest):
    seq = seq_of(honest, "card_replaced", CORRECTED, 1)
    document = json.loads(withheld(honest, evidence(honest, CORRECTED, 1), seq))
    next(link for link in links(document) if link["seq"] == seq)["box"] = 2
    assert check_evidence(json.dumps(document).encode()).findings


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"10000", b"90000", "NOT VERIFIED"),
        (b"Jh", b"Qh", "seal does not hold"),
        (b"flush = 5", b"flush = 9", "rule set is not the one"),
        (b"Training table", b"Table 9", "seal does not hold"),
        (b'\n "round": 7', b'\n "round": 8', "first entry is missing"),
    ],
)
def test_changed_evidence_fails_and_prints_no_hand(honest, tmp_path, old, new, words):
    result = verify(tmp_path, pdf_with(evidence(honest, 7).replace(old, new)))
    assert (result.exit_code, words in result.stdout, "Paid" in result.stdout) == (1, True, False)


def test_a_sealed_but_wrong_result_fails(record):
    edit(record, "UPDATE entries SET payload = replace(payload, ':10000', ':9000') WHERE round = 7")
    rebuild(record, own_key(record))
    assert "its cards and rules give" in check_evidence(evidence(record, 7, 1)).fault.message


def with_rule_line(record, tmp_path, line):
    """Evidence from a journal that was rebuilt and sealed again, with `line` in its rules."""
    old = json.loads(evidence(record, 7))["rules"]
    new = f"{line}\n{old}"
    document = json.loads(evidence(record, 7)) | {"rules": new}
    assert "rule set is not the one" in verify(tmp_path, json.dumps(document).encode()).stdout
    keys = f"'{fingerprint(old)}', '{fingerprint(new)}'"
    edit(record, f"UPDATE entries SET payload = replace(payload, {keys})")
    edit(
        record,
        rf"""UPDATE entries SET payload = replace(payload, '"text":"', '"text":"{line}\n')""",
    )
    rebuild(record, own_key(record))
    with Journal.read(record / "journal.db") as journal:
        for stretch in document["stretches"]:
            stretch["previous"] = journal.hash_at(stretch["entries"][0]["seq"] - 1).hex()
        for link in links(document):
            [row] = journal.rows("seq = ?", [link["seq"]])
            if "body" in link:
                link["body"]["payload"] = row.payload.decode()
            else:
                link["body_hash"] = body_hash(row).hex()
    return json.dumps(document).encode()


def test_a_rule_that_this_program_does_not_know_means_update_the_program(record, tmp_path):
    result = verify(tmp_path, with_rule_line(record, tmp_path, "insurance = 1"))
    assert (result.exit_code, "Update the program" in result.stderr) == (2, True)


@pytest.mark.parametrize(("parts", "said"), [(30_000, "over 200 dots"), (500_000, "over 64 KB")])
def test_costly_rules_in_evidence_are_refused_in_little_memory(record, tmp_path, parts, said):
    path = tmp_path / "evidence.json"
    path.write_bytes(with_rule_line(record, tmp_path, "a." * parts + "a = 1"))
    done = run_capped("verify", path)
    assert done.returncode == 2 and said in done.stderr


def test_an_unfinished_round_is_not_evidence_yet(table):
    deal(table)
    result = check_evidence(evidence_for(table.station.journal, 1))
    assert "No seal covers" in result.fault.message


def test_a_name_cannot_forge_a_line_of_output(table, tmp_path):
    play(table, players=["Ann\n  Paid +999.00\x1b[2J"])
    output = verify(tmp_path, evidence_for(table.station.journal, 1)).stdout
    assert "\x1b" not in output
    assert sum(line.startswith("  Paid") for line in output.splitlines()) == 1


ODD_FILES = {
    "not a PDF": lambda content: b"Dear sir",
    "is a journal": lambda content: b"SQLite format 3\0",
    "carries no": lambda content: pdf_with(),
    "several different": lambda content: pdf_with(content, content + b" "),
    "needs a password": lambda content: pdf_with(content, password="secret"),
    "is damaged": lambda content: pdf_with(content)[:400],
    "not evidence": lambda content: pdf_with(b'{"hello": 1}'),
    "nested": lambda content: pdf_with(b'{"nested":' + b"[" * 100_000),
    "over 8 MB": lambda content: pdf_with(b" " * 9_000_000),
    "Update the program": lambda content: pdf_with(b'{"dealer_assist_evidence": 3}'),
}


@pytest.mark.parametrize("words", ODD_FILES)
def test_odd_files_are_refused(honest, tmp_path, words):
    result = verify(tmp_path, ODD_FILES[words](evidence(honest, 7)))
    assert result.exit_code == 2
    assert words.replace("nested", "not evidence") in result.stderr


def test_a_folder_or_a_missing_file_is_refused(tmp_path):
    assert "--data" in run("verify", tmp_path).stderr
    assert run("verify", tmp_path / "none.pdf").exit_code == 2


def outcome(content):
    """The hand as printed, or None for a refusal or a fault."""
    try:
        result = check_evidence(content)
    except Refusal:
        return None
    assert result.ok == (result.hand is not None)
    if (hand := result.hand) is None:
        return None
    assert list(hand_lines(hand))
    return hand_json(hand)


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("count", [300, pytest.param(10_000, marks=pytest.mark.slow)])
def test_random_changes_never_give_another_hand(honest, count):
    content = evidence(honest, 5, 1)
    truth = outcome(content)
    values = [None, 0, -1, 2, 2**64, 1.5, "", "zz", "\ud800", "00" * 32, [], {}, True]
    for seed in range(count):
        rng, document = Random(seed), json.loads(content)
        node, key = rng.choice(list(places(document)))
        if seed % 4:
            node[key] = rng.choice(values)
        else:
            del node[key]
        assert outcome(json.dumps(document).encode()) in (None, truth), seed


@pytest.mark.parametrize("count", [150, pytest.param(5_000, marks=pytest.mark.slow)])
def test_random_damage_to_the_pdf_never_gives_another_hand(honest, tmp_path, count):
    content, path = evidence(honest, 5, 1), tmp_path / "hand.pdf"
    original, truth = pdf_with(content), outcome(content)
    for seed in range(count):
        rng, data = Random(seed), bytearray(original)
        for _ in range(rng.choice([1, 4])):
            # The ends hold the PDF's own structure.
            data[rng.choice([rng.randrange(-600, 600), rng.randrange(len(data))])] = rng.randrange(
                256
            )
        path.write_bytes(data)
        try:
            assert outcome(attached_evidence(path, path.read_bytes()) or b"") in (None, truth), seed
        except Refusal as refusal:
            assert refusal.code == "bad_evidence"
