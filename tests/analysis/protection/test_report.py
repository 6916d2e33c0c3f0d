from dealer_assist.analysis.protection.findings import ProtectionCheck
from dealer_assist.analysis.protection.summaries import CheckStatus, CheckSummary, without_findings
from tests.analysis.protection.faulty_table import FAVOURITE, deal_faulty_rounds, use_rough_odds
from tests.reports.reading import Pdf
from tests.support import play, run


def printed(folder, tmp_path):
    assert run("report", "protection", "-o", tmp_path / "p.pdf", "--data", folder).exit_code == 0
    return Pdf(tmp_path / "p.pdf")


def test_planted_faults_reach_the_page(table, folder, tmp_path, monkeypatch):
    use_rough_odds(monkeypatch)
    deal_faulty_rounds(table)
    pdf = printed(folder, tmp_path)
    assert "nobody saw the A♠ in 130 rounds" in pdf
    assert "Dealt from it: Training table, rounds 1–130" in pdf
    assert f"14 went to {FAVOURITE}" in pdf
    assert "never an accusation" in pdf
    assert "Real players do worse than best play" in pdf


def test_it_says_when_there_is_no_play_or_too_little(table, folder, tmp_path):
    assert "There was no play" in printed(folder, tmp_path)
    play(table)
    pdf = printed(folder, tmp_path)
    assert "Too little play" in pdf
    assert "too little play in this period for any check to judge" in pdf
    assert "calls for a review" not in pdf


def test_no_alert_reassures_only_as_far_as_the_checks_could_judge():
    clear = CheckSummary(ProtectionCheck.RESULT, CheckStatus.CLEAR, "")
    unjudged = CheckSummary(ProtectionCheck.BONUS, CheckStatus.TOO_LITTLE, "")
    assert without_findings([clear, clear]) == "Nothing in this period calls for a review."
    assert without_findings([clear, unjudged]).endswith("too little play for 1 of the 2 checks.")
