"""What is stored or sent is the same in any language, and is worded for whoever reads it."""

import gzip
import json
import re

import pytest

from dealer_assist.data_folder import NOTES
from dealer_assist.floor.backup import back_up
from dealer_assist.floor.findings import all_findings
from dealer_assist.floor.manifest import read_backup
from dealer_assist.floor.restore import restore
from dealer_assist.game import commands as do
from dealer_assist.game.events import VoidCause
from dealer_assist.integrity import wording
from dealer_assist.integrity.checkpoint import checkpoint_text
from dealer_assist.integrity.evidence.making import evidence_for
from dealer_assist.integrity.scope import HandEvidence, WholeFolder
from dealer_assist.integrity.verify import verify
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.events.floor import FindingReviewed
from dealer_assist.queries.records import Records
from dealer_assist.rule_files import house_rules
from dealer_assist.services import counts, opening
from dealer_assist.services.approval import Approval
from dealer_assist.services.floor.tables import review_finding
from dealer_assist.statements.chip_matters import large_gaps
from dealer_assist.text.language import ENGLISH, speaking, use_language
from dealer_assist.text.reasons import UsualReason
from tests.floor.rulings_support import Manager
from tests.floor_support import contents, edit_payload
from tests.support import PINS, SETTINGS, counted, deal, login, play
from tests.text.pseudo import english_in, is_translated


def russian_words_in(root):
    """In the name or the content of any file. A segment's payloads are those of its journal."""
    texts = []
    for path in root.rglob("*"):
        texts.append(str(path.relative_to(root)))
        if path.suffix == ".db":
            texts.append(str(contents(path)))
        elif path.suffix == ".gz":
            texts.append(gzip.decompress(path.read_bytes()).decode())
        elif path.is_file() and path.suffix not in (".db-wal", ".db-shm"):
            texts.append(path.read_text(encoding="utf-8"))
    return set(re.findall("[а-яё]+", " ".join(texts), re.IGNORECASE))


def findings_at(floor):
    with Records(floor.desk.folder) as records:
        return all_findings(records, floor.clock())


def second_desk(floor):
    folder = floor.root / "second desk"
    answers = opening.SetUp(SETTINGS, house_rules(), None, "Mara", PINS["Mara"])
    opening.set_up(folder, answers, floor.clock)
    return Manager.at(folder, floor.clock, floor.closing)


def refused_table(floor):
    table = floor.table("Table 2", rounds=2)
    table.station.close()
    edit_payload(table.station.journal.path)
    floor.collect(table.station.folder)
    return table


def test_a_floor_that_is_run_in_russian_stores_only_the_russian_that_was_typed(russian, floor):
    table, manager = floor.table(), Manager(floor.desk)
    journal, sven = table.station.journal, login("Sven")
    play(table, players=["Анна"])
    table.do(do.ReplaceCard(1, "Kh", "Kd"), Approval(sven, UsualReason.ENTERED_WRONGLY), 1)
    deal(table)
    table.do(do.VoidRound(next(iter(VoidCause))), Approval(sven, UsualReason.DAMAGED_CARD))
    table.do(do.Pay())
    table.shifts.close()
    floor.publish(table)
    second_desk(floor).publish(floor.share)
    floor.collect()
    manager.void(HandRef(journal.id, 1, 1))
    manager.publish(floor.share)
    assert floor.notice().decided
    damaged = refused_table(floor)
    [refused] = floor.findings()
    review_finding(floor.desk, refused, "Проверено")
    sound = back_up(floor.desk.folder, floor.root / "vault")
    spoilt = back_up(damaged.station.folder, floor.root / "vault")
    evidence, checkpoint = evidence_for(journal, 1), checkpoint_text(journal)
    (floor.root / "given.txt").write_text(evidence.decode() + checkpoint, encoding="utf-8")

    assert is_translated(refused.text) and is_translated(spoilt.manifest.faults[0])
    assert russian_words_in(floor.root) == {"Анна", "Проверено"}
    use_language(ENGLISH)
    assert "its hash does not match" in read_backup(spoilt.path).manifest.faults[0]
    assert verify(HandEvidence(evidence)).ok
    for folder in (table.station.folder, floor.desk.folder, sound.path):
        result = verify(WholeFolder(folder, checkpoint))
        assert wording.headline(result).startswith("Record verified")


@pytest.mark.parametrize(("first", "then"), [("ru", ENGLISH), (ENGLISH, "ru")])
def test_a_finding_reads_in_the_next_persons_language_and_stays_reviewed(floor, first, then):
    with speaking(first):
        table = refused_table(floor)
        review_finding(floor.desk, floor.findings()[0], "Seen")
    with speaking(then):
        assert not floor.collect(table.station.folder).changed
        [finding] = findings_at(floor)
    assert (finding.review, is_translated(finding.text)) == ("Seen", then == "ru")
    [review] = floor.desk.journal.events(FindingReviewed)
    assert review.text == findings_at(floor)[0].text
    assert review.text.startswith("Records offered for Table 2 were refused. Entry ")


def test_a_review_of_the_chips_is_stored_in_english(russian, floor):
    table = floor.table()
    table.shifts.close()
    table.shifts.open(counted(10_000_00), login("Sven"))
    table.shifts.close(counted(9_000_00), 0, login("Sven"))
    floor.collect(table.station.folder)
    [matter] = large_gaps(table.station.journal, table.station.house)
    counts.review_chips(floor.desk, matter, "Seen")
    [review] = floor.desk.journal.events(FindingReviewed)
    assert is_translated(matter.text)
    assert review.text == "Table 1, shift 2: The chips are 1,000 short of the logged play."


def test_what_release_1_noted_of_refused_entries_still_reads(floor):
    note = {"journal": "ab" * 16, "name": "Table 9", "first_seq": 4, "last_seq": 9, "tip": "00"}
    (floor.desk.folder / NOTES).mkdir(parents=True)
    (floor.desk.folder / NOTES / "refused.json").write_text(
        json.dumps({**note, "fault": "entry 4 is missing"}), encoding="utf-8"
    )
    [finding] = floor.findings()
    assert finding.key == f"refused:refused-{'ab' * 16}-4:00"
    assert finding.text == "Records offered for Table 9 were refused. Entry 4 is missing."


def test_the_floor_speaks_no_english(foreign, floor, clock):
    table = floor.table()
    floor.play_and_publish(table, 3)
    floor.files()[1].unlink()
    second_desk(floor).publish(floor.share)
    said = floor.collect(accept=False).summary(brief=True)
    said += [finding.text for finding in floor.findings()]
    twin = floor.twin(table)
    play(table)
    play(twin)
    said += floor.collect(table.station.folder, twin.station.folder).summary()
    damaged = refused_table(floor)
    clock.now_ms += 2 * 60 * 60 * 1000
    assert set(floor.troubles()) >= {"two_histories", "refused", "silent"}
    said += [finding.text for finding in floor.findings()]
    said += restore(table.station.folder, floor.root / "new").summary
    said += restore(floor.desk.folder, floor.root / "new desk").summary
    said += restore(damaged.station.folder, floor.root / "other").summary
    said.append(wording.detail(verify(WholeFolder(floor.desk.folder))))
    assert english_in(" ".join(said), "Table") == []
