import json

from dealer_assist.integrity import wording
from dealer_assist.integrity.checkpoint import checkpoint_text, read_checkpoint_file
from dealer_assist.integrity.evidence.making import evidence_for
from dealer_assist.integrity.evidence.wording import hand_lines
from dealer_assist.integrity.scope import HandEvidence
from dealer_assist.integrity.verify import verify
from dealer_assist.journal.reader import Journal
from tests.integrity.tampering import PLAYERS, check_folder, cut_after, edit
from tests.support import run
from tests.text.pseudo import english_in, is_translated

# A finding names search tables and their columns as the file does.
DATA = f"Training table {' '.join(PLAYERS)} rounds boxes cards flags paid"


def spoil(record):
    edit(
        record,
        "UPDATE entries SET payload = '[]' WHERE round = 4 AND type = 'decided'",
        "UPDATE boxes SET paid = 1 WHERE round = 6",
        "DELETE FROM entries WHERE round = 8 AND type = 'decided'",
    )


def test_a_check_speaks_no_english(record, foreign):
    with Journal.read(record / "journal.db") as journal:
        checkpoint, evidence = checkpoint_text(journal), evidence_for(journal, 3, only_box=1)
    said = [*hand_lines(verify(HandEvidence(evidence)).hand)]
    said += wording.quoted(verify(HandEvidence(evidence.replace(b"Kd", b"Ks"))))
    sound = check_folder(record, checkpoint=checkpoint)
    spoil(record)
    cut_after(record, 10)
    spoilt = check_folder(record, checkpoint=checkpoint)
    assert {finding.kind for finding in spoilt.findings} >= {"chain", "search", "witness"}
    for result in (sound, spoilt):
        said += [result.headline, result.detail, *map(str, result.findings)]
        said += wording.report_verdict(result, [], with_findings=True).in_full
    assert english_in(" ".join(said), DATA) == []


def test_only_the_sentences_of_the_json_change_with_the_language(record):
    spoil(record)
    english, russian = (
        json.loads(run("verify", "--json", "--data", record, "--language", code).stdout)
        for code in ("en", "ru")
    )
    for answer, is_russian in ((english, False), (russian, True)):
        sentences = [answer.pop("headline"), *(f.pop("message") for f in answer["findings"])]
        assert {is_translated(sentence) for sentence in sentences} == {is_russian}
    assert english == russian


def test_russian_reports_verify_in_english(record, tmp_path):
    shift, hand = tmp_path / "shift.pdf", tmp_path / "hand.pdf"
    for subject, path in ((["shift", 1], shift), (["round", 3], hand)):
        run("report", *subject, "-o", path, "--data", record, "--language", "ru")
        assert is_translated(read_checkpoint_file(path))
    assert "by the checkpoint" in run("verify", "--data", record, "--checkpoint", shift).stdout
    assert run("verify", hand).stdout.startswith("Evidence verified")
