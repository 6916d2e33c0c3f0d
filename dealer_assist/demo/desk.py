"""The manager's side of the demo: disputes for the flagged hands, and wrong payments resolved."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from dealer_assist.demo.clock import SimulatedClock
from dealer_assist.game.box import Box
from dealer_assist.journal.events.cases import HandRef, Ruling
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.boxes import flagged_as_disputed
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services import disputes
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.large_decisions import SecondPersonNeeded
from dealer_assist.services.opening import open_desk_station
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text.reasons import UsualReason


class _Story(NamedTuple):
    claim: str
    note: str
    ruling: Ruling
    reason: str


# Not translated: they are stored, as if a manager had typed them.
_STORIES = (
    _Story(
        "The player says that the hand was read wrongly and should have paid more.",
        "Watched the overhead camera with the supervisor. Every card is clear.",
        Ruling.UPHOLD,
        "The video shows the cards as recorded, and the amounts follow the posted rules.",
    ),
    _Story(
        "The player says that they asked to exchange a card and were not heard.",
        "The sound is unclear. A regular guest, with no earlier complaint.",
        Ruling.GOODWILL,
        "The result stands. As the request may have been missed, the house pays one Ante.",
    ),
    _Story(
        "The player says that a card from the next box was mixed into the hand.",
        "The two hands touch on camera before they are opened.",
        Ruling.VOID,
        "The hand cannot be told apart from its neighbour, so it is void.",
    ),
    _Story(
        "The player says that the stake was smaller than the one taken.",
        "Counted the stack on camera: one Ante less was on the layout.",
        Ruling.ADJUST,
        "The video supports the player. One Ante is returned.",
    ),
)


def work_the_desk(folder: Path, clock: SimulatedClock) -> None:
    """Go through the week's cases in order. The last of each kind is left open to try."""
    with Records(folder) as records:
        [table] = records.tables
        clock.now_ms = table.round(1).began_ms
        flagged = flagged_as_disputed(table)
        wrong = [difference.hand for difference in Cases([table]).open_differences()][:-1]
        stories = cycle(_STORIES)
        with open_desk_station(folder, clock) as station:
            station.sign_in_to_training(Permission.RULE)
            records.refresh()
            for hand in sorted({*flagged, *wrong}, key=lambda hand: hand.round):
                log = table.round(hand.round)
                clock.now_ms = max(clock.now_ms, log.entries[-1].at_ms) + 240_000
                if hand in flagged:
                    leave_open = len(flagged) > 1 and hand == flagged[-1]
                    _hear(station, records, clock, hand, log, next(stories), leave_open)
                else:
                    _resolve(station, records, hand, put_right=wrong.index(hand) % 3 != 2)


def _hear(
    station: Station,
    records: Records,
    clock: SimulatedClock,
    hand: HandRef,
    log: RoundLog,
    story: _Story,
    leave_open: bool,
) -> None:
    box = log.state.box(hand.box)
    began = station.house.calendar.local(log.began_ms)
    # Not translated: it is stored.
    number = disputes.open_dispute(
        station,
        records,
        hand,
        player=box.player,
        claim=story.claim,
        amount=3 * box.ante,
        contact="guest@example.com",
        staff=station.house.name_of(log.dealers[0]),
        witnesses=station.house.name_of("supervisor"),
        video=f"Camera 12, from {began:%H:%M:%S}",
    )
    clock.pause(380)
    disputes.add_note(station, records, number, story.note)
    if not leave_open:
        clock.pause(170)
        amount = _amount(story.ruling, box, log)
        _decide(
            partial(disputes.rule, station, records, number, story.ruling, story.reason, amount)
        )


def _amount(ruling: Ruling, box: Box, log: RoundLog) -> int | None:
    adjusted = log.state.computed[box.number].net + box.ante
    return {Ruling.GOODWILL: box.ante, Ruling.ADJUST: adjusted}.get(ruling)


def _resolve(station: Station, records: Records, hand: HandRef, *, put_right: bool) -> None:
    note = UsualReason.AGREED_WITH_PLAYER if put_right else UsualReason.PLAYER_LEFT
    journals = records.journals
    _decide(partial(resolve_difference, station, journals, hand, put_right=put_right, note=note))


def _decide(decide: Callable[..., object]) -> None:
    try:
        decide()
    except SecondPersonNeeded:
        decide(second=Credentials("supervisor"))
