"""How often the camera agreed with the record, abstained or differed."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from dealer_assist.game.cards import Cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.wording import Verdict
from dealer_assist.journal.readings import (
    Agreement,
    RecordedReading,
    agreement,
    readings,
    recorded_hand,
)
from dealer_assist.queries.readings import rounds_with_readings
from dealer_assist.statements.checked import CHECKED, CheckedRecords
from dealer_assist.statements.days import add_days, chosen_days
from dealer_assist.statements.readings import is_up_card
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text

HANDS_FOR_A_TRIAL = 300
"""With no misread in this many, the true rate is below one in a hundred, 95 times in 100."""
MOST_LISTED = 500
_USEFUL_SHARE = 0.8


class SeenHand(NamedTuple):
    journal: str
    table: str
    round: int
    reading: RecordedReading
    recorded: Cards
    agreement: Agreement


@dataclass
class Tally:
    """Of the hands seen in one mode."""

    counts: Counter[Agreement] = field(default_factory=Counter)
    latest: dict[Agreement, list[SeenHand]] = field(
        default_factory=lambda: {kind: [] for kind in Agreement}
    )
    """Newest first."""

    def add(self, hand: SeenHand) -> None:
        self.counts[hand.agreement] += 1
        listed = self.latest[hand.agreement]
        listed.append(hand)
        if len(listed) > 2 * MOST_LISTED:
            self.trim()

    def trim(self) -> None:
        for listed in self.latest.values():
            listed.sort(key=lambda hand: hand.reading.entry.at_ms, reverse=True)
            del listed[MOST_LISTED:]


class CameraTrial(NamedTuple):
    watched: Tally
    suggested: Tally
    """These prove less, since a dealer who confirms a suggestion may not look."""
    verdict: Verdict


def camera_scope(scope: ReportScope, table: str | None, first: date, last: date) -> None:
    add_days(scope, table, chosen_days(scope, table, first, last))


def camera_trial(checked: CheckedRecords) -> CameraTrial:
    watched, suggested, progress = Tally(), Tally(), checked.stage(CHECKED, 1)
    wanted = [(part.journal, n) for part in checked.rounds for n in rounds_with_readings(part)]
    for done, (table, number) in enumerate(wanted):
        progress(done, len(wanted))
        # The verdict tells of a round that cannot be read.
        with suppress(Refusal):
            log = checked.round(table.id, number)
            for reading in readings(log):
                found = agreement(reading, log.state)
                # An up card is no hand, and must not fill a trial. A misread one still counts.
                if found and (found is Agreement.DIFFERED or not is_up_card(reading)):
                    cards = recorded_hand(log.state, reading.read.box)
                    hand = SeenHand(table.id, table.name, number, reading, cards, found)
                    (watched if reading.read.watch_only else suggested).add(hand)
    watched.trim()
    suggested.trim()
    return CameraTrial(watched, suggested, checked.verdict())


def advice(watched: Tally) -> tuple[bool, str]:
    """Whether the trial speaks for letting the camera suggest, and why."""
    hands, differed = watched.counts.total(), watched.counts[Agreement.DIFFERED]
    if differed:
        return False, ngettext(
            "The camera differed on {count} hand. Look at its picture: if the camera was wrong, "
            "mend the set-up and begin the trial again.",
            "The camera differed on {count} hands. Look at each picture: if the camera was "
            "wrong, mend the set-up and begin the trial again.",
            differed,
        ).format(count=count_text(differed))
    if watched.counts[Agreement.AGREED] < _USEFUL_SHARE * hands:
        return False, _(
            "The camera often left cards blank, so it would save little typing. The pictures "
            "may show why: poor light, or cards that cover each other's corners."
        )
    if watched.counts[Agreement.AGREED] < HANDS_FOR_A_TRIAL:
        text = _("Let the camera watch until it has agreed on at least {least} hands.")
        return False, text.format(least=HANDS_FOR_A_TRIAL)
    return True, _("The camera never differed. A manager can let it suggest, in its set-up.")
