"""One sentence for each check: what it found, or that there is too little play to say."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from dealer_assist.analysis.protection.dealer_hands import QUALIFYING
from dealer_assist.analysis.protection.findings import (
    FEWEST_ROUNDS,
    ProtectionCheck,
    ProtectionFinding,
)
from dealer_assist.analysis.protection.peeking import FEWEST_DECISIONS
from dealer_assist.analysis.protection.short_deck import FEWEST_DECK_ROUNDS
from dealer_assist.analysis.protection.watch import Watch
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text


class CheckStatus(Enum):
    REVIEW = auto()
    CLEAR = auto()
    TOO_LITTLE = auto()

    @property
    def label(self) -> str:
        return {
            CheckStatus.REVIEW: _("Review"),
            CheckStatus.CLEAR: _("No alert"),
            CheckStatus.TOO_LITTLE: _("Too little play"),
        }[self]


class CheckSummary(NamedTuple):
    check: ProtectionCheck
    status: CheckStatus
    sentence: str


def check_summaries(watch: Watch, findings: Sequence[ProtectionFinding]) -> list[CheckSummary]:
    found = {finding.check for finding in findings}
    summaries = {
        ProtectionCheck.RESULT: _result,
        ProtectionCheck.DEALER_HANDS: _dealer_hands,
        ProtectionCheck.BONUS: _bonus,
        ProtectionCheck.SHORT_DECK: _decks,
        ProtectionCheck.PEEKING: _players,
        ProtectionCheck.FAVOURS: _dealers,
    }
    results = []
    for check, summary in summaries.items():
        enough, sentence = summary(watch)
        status = CheckStatus.CLEAR if enough else CheckStatus.TOO_LITTLE
        if check in found:
            status, sentence = CheckStatus.REVIEW, f"See above. {sentence}"
        results.append(CheckSummary(check, status, sentence))
    return results


def without_findings(results: Sequence[CheckSummary]) -> str:
    """What the absence of any finding is worth."""
    unjudged = sum(result.status is CheckStatus.TOO_LITTLE for result in results)
    if unjudged == len(results):
        return "There is too little play in this period for any check to judge."
    if unjudged:
        return (
            f"No alert, but there is too little play for {unjudged} of the {len(results)} checks."
        )
    return "Nothing in this period calls for a review."


def _result(watch: Watch) -> tuple[bool, str]:
    result = watch.whole.result
    if not any(figures.result.can_be_judged for figures in watch.subjects.values()):
        return False, f"It takes {FEWEST_ROUNDS} rounds at one table to judge its result."
    sentence = (
        _("Without the jackpot, the house’s result is {result}.")
        if watch.whole.jackpot.stakes
        else _("The house’s result is {result}.")
    )
    return True, sentence.format(result=result.words(watch.currency))


def _dealer_hands(watch: Watch) -> tuple[bool, str]:
    opened = watch.whole.hands.opened
    if opened < FEWEST_ROUNDS:
        return False, f"It takes {FEWEST_ROUNDS} dealer’s hands to judge; the count is {opened}."
    gauge = watch.whole.hands.gauge(QUALIFYING)
    return True, (
        f"The dealer qualified in {gauge.seen / opened:.1%} of {opened:,} hands; "
        f"with those up cards the exact figure is {gauge.expected / opened:.1%}."
    )


def _bonus(watch: Watch) -> tuple[bool, str]:
    bonus, jackpot = watch.whole.bonus, watch.whole.jackpot
    played = (bonus, jackpot) if jackpot.stakes else (bonus,)
    enough = any(hits.gauge.expected >= 1 for hits in played)
    return enough, " ".join(hits.summary for hits in played)


def _decks(watch: Watch) -> tuple[bool, str]:
    long_enough = sum(len(deck.rounds) >= FEWEST_DECK_ROUNDS for deck in watch.decks.values())
    return long_enough > 0, (
        f"Decks dealt long enough for a missing card to show ({FEWEST_DECK_ROUNDS} rounds): "
        f"{long_enough:,} of {len(watch.decks):,}.{_swept(watch)}"
    )


def _swept(watch: Watch) -> str:
    sentence = ngettext(
        "The cards of {count} lost hand were not recorded, so it can take longer.",
        "The cards of {count} lost hands were not recorded, so it can take longer.",
        watch.swept,
    )
    return f" {sentence.format(count=count_text(watch.swept))}" if watch.swept else ""


def _players(watch: Watch) -> tuple[bool, str]:
    long_enough = sum(player.decisions >= FEWEST_DECISIONS for player in watch.players.values())
    return long_enough > 0, (
        f"Named players with {FEWEST_DECISIONS} rounds or more: {long_enough:,} of "
        f"{len(watch.players):,}. Subtle peeking takes far more to show."
    )


def _dealers(watch: Watch) -> tuple[bool, str]:
    slips = sum(dealer.slips for dealer in watch.dealers.values())
    enough = any(dealer.rounds >= FEWEST_ROUNDS for dealer in watch.dealers.values())
    if not enough:
        return False, f"It takes {FEWEST_ROUNDS} rounds from one dealer to judge."
    return bool(watch.players), f"Overpayments and late edits that helped a player: {slips:,}."
