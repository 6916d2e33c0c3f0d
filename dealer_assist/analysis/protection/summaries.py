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
from dealer_assist.analysis.protection.house_result import result_blanks
from dealer_assist.analysis.protection.peeking import FEWEST_DECISIONS
from dealer_assist.analysis.protection.short_deck import FEWEST_DECK_ROUNDS
from dealer_assist.analysis.protection.watch import Watch
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.amounts import count_text, percent_text


class CheckStatus(Enum):
    REVIEW = auto()
    CLEAR = auto()
    TOO_LITTLE = auto()

    @property
    def label(self) -> str:
        return {
            CheckStatus.REVIEW: pgettext("status of a check", "Review"),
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
            status, sentence = CheckStatus.REVIEW, " ".join([_("See above."), sentence])
        results.append(CheckSummary(check, status, sentence))
    return results


def without_findings(results: Sequence[CheckSummary]) -> str:
    """What the absence of any finding is worth."""
    unjudged = sum(result.status is CheckStatus.TOO_LITTLE for result in results)
    if unjudged == len(results):
        return _("There is too little play in this period for any check to judge.")
    if unjudged:
        return ngettext(
            "No alert, but there is too little play for {unjudged} of the {count} check.",
            "No alert, but there is too little play for {unjudged} of the {count} checks.",
            len(results),
        ).format(unjudged=unjudged, count=len(results))
    return _("Nothing in this period calls for a review.")


def _result(watch: Watch) -> tuple[bool, str]:
    result = watch.whole.result
    if not any(figures.result.can_be_judged for figures in watch.subjects.values()):
        return False, ngettext(
            "It takes {count} round at one table to judge its result.",
            "It takes {count} rounds at one table to judge its result.",
            FEWEST_ROUNDS,
        ).format(count=FEWEST_ROUNDS)
    sentence = (
        ngettext(
            "Without the jackpot, the house’s result is {result} over {count} round "
            "(usual range {low} to {high}).",
            "Without the jackpot, the house’s result is {result} over {count} rounds "
            "(usual range {low} to {high}).",
            result.rounds,
        )
        if watch.whole.jackpot.stakes
        else ngettext(
            "The house’s result is {result} over {count} round (usual range {low} to {high}).",
            "The house’s result is {result} over {count} rounds (usual range {low} to {high}).",
            result.rounds,
        )
    )
    return True, sentence.format(**result_blanks(result.gauge, result.rounds, watch.currency))


def _dealer_hands(watch: Watch) -> tuple[bool, str]:
    opened = watch.whole.hands.opened
    if opened < FEWEST_ROUNDS:
        return False, ngettext(
            "It takes {count} dealer’s hand to judge; the count is {opened}.",
            "It takes {count} dealer’s hands to judge; the count is {opened}.",
            FEWEST_ROUNDS,
        ).format(count=FEWEST_ROUNDS, opened=opened)
    gauge = watch.whole.hands.gauge(QUALIFYING)
    seen, exact = (percent_text(count / opened, 1) for count in (gauge.seen, gauge.expected))
    return True, ngettext(
        "The dealer qualified in {seen} of {count} hand; "
        "with those up cards the exact figure is {exact}.",
        "The dealer qualified in {seen} of {count} hands; "
        "with those up cards the exact figure is {exact}.",
        opened,
    ).format(seen=seen, count=count_text(opened), exact=exact)


def _bonus(watch: Watch) -> tuple[bool, str]:
    bonus, jackpot = watch.whole.bonus, watch.whole.jackpot
    played = (bonus, jackpot) if jackpot.stakes else (bonus,)
    enough = any(hits.gauge.expected >= 1 for hits in played)
    return enough, " ".join(hits.summary for hits in played)


def _decks(watch: Watch) -> tuple[bool, str]:
    long_enough = sum(len(deck.rounds) >= FEWEST_DECK_ROUNDS for deck in watch.decks.values())
    sentence = ngettext(
        "Decks dealt long enough for a missing card to show ({count} round): {some} of {all}.",
        "Decks dealt long enough for a missing card to show ({count} rounds): {some} of {all}.",
        FEWEST_DECK_ROUNDS,
    ).format(
        count=FEWEST_DECK_ROUNDS, some=count_text(long_enough), all=count_text(len(watch.decks))
    )
    return long_enough > 0, sentence + _swept(watch)


def _swept(watch: Watch) -> str:
    sentence = ngettext(
        "The cards of {count} lost hand were not recorded, so it can take longer.",
        "The cards of {count} lost hands were not recorded, so it can take longer.",
        watch.swept,
    )
    return f" {sentence.format(count=count_text(watch.swept))}" if watch.swept else ""


def _players(watch: Watch) -> tuple[bool, str]:
    long_enough = sum(player.decisions >= FEWEST_DECISIONS for player in watch.players.values())
    return long_enough > 0, ngettext(
        "Named players with {count} round or more: {some} of {all}. "
        "Subtle peeking takes far more to show.",
        "Named players with {count} rounds or more: {some} of {all}. "
        "Subtle peeking takes far more to show.",
        FEWEST_DECISIONS,
    ).format(
        count=FEWEST_DECISIONS, some=count_text(long_enough), all=count_text(len(watch.players))
    )


def _dealers(watch: Watch) -> tuple[bool, str]:
    slips = sum(dealer.slips for dealer in watch.dealers.values())
    enough = any(dealer.rounds >= FEWEST_ROUNDS for dealer in watch.dealers.values())
    if not enough:
        return False, ngettext(
            "It takes {count} round from one dealer to judge.",
            "It takes {count} rounds from one dealer to judge.",
            FEWEST_ROUNDS,
        ).format(count=FEWEST_ROUNDS)
    sentence = _("Overpayments and late edits that helped a player: {count}.")
    return bool(watch.players), sentence.format(count=count_text(slips))
