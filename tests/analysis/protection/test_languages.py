import pickle
from functools import cache

from dealer_assist.analysis.protection.findings import ProtectionCheck
from dealer_assist.analysis.protection.summaries import check_summaries, without_findings
from dealer_assist.game.ranking import qualifies
from dealer_assist.text.language import speaking
from tests.analysis.protection import play
from tests.analysis.protection.test_watch import played, watched, with_bonus_win
from tests.text.pseudo import english_in

NAMES = f"Table Dealer {play.SUSPECT}"


@cache
def crooked_rounds():
    rounds = played(600, pack=play.without("7s", "7h", "7d", "7c", "As"), overpays=0.1)
    return [
        with_bonus_win(seen, 10**6) if seen.number % 5 == 0 else seen
        for seen in rounds
        if len(seen.dealer_cards) == 5 and not qualifies(seen.dealer_cards)
    ]


def every_finding(watch):
    """Peeking takes too long to show, so a player's findings are made whatever the evidence."""
    return [*watch.findings(), *(t.finding() for t in watch.players[play.SUSPECT.lower()].tests())]


def test_findings_are_the_same_in_any_language_and_worded_when_shown(foreign):
    with speaking("en"):
        sent = pickle.dumps(every_finding(watched(crooked_rounds())))
    findings, watch = pickle.loads(sent), watched(crooked_rounds())
    assert findings == every_finding(watch)
    assert {finding.check for finding in findings} == set(ProtectionCheck)
    too_little = check_summaries(watched(played(5)), [])
    texts = [
        *(f"{f.check.label} {f.sentence} {f.measure} {f.hands_title}" for f in findings),
        *(hands.text for finding in findings for hands in finding.hands),
        *(subject.heading for subject in watch.subjects),
        *(f"{s.status.label} {s.sentence}" for s in check_summaries(watch, findings) + too_little),
        without_findings(too_little),
    ]
    assert english_in(" ".join(texts), NAMES) == []
