"""Cameras for the real window: one that is told what it sees, and one that watches a video."""

import time
from functools import partial

from PySide6.QtTest import QTest

from dealer_assist.camera.cued_video import Cue, held_frames
from dealer_assist.camera.sights import Health, Sight, ZoneSight
from dealer_assist.camera.zones import FULL_HD
from dealer_assist.game.cards import parse_cards
from dealer_assist.game.round import Stage, next_step
from dealer_assist.journal.events.camera import CameraMode, CameraSaved, HandRead, stored_zones
from tests.ui.table import dealers
from tests.ui.table.dealers import BUSY, BUSY_ANTES

BUSY_CARDS = ("4h", *dealers.BUSY_CARDS[1:])
"""Its up card is not that of the round before, which the camera would take for a leftover."""
PLACES = (None, *range(1, 8))


def lying(cards="", doubtful=0, card_width=86):
    return ZoneSight(parse_cards(cards), doubtful, f"picture of {cards}".encode(), card_width)


def set_up_for(zones, frame=FULL_HD, mode=CameraMode.SUGGEST, source="no such video"):
    drawn = stored_zones(zones)
    return CameraSaved(str(source), mode, frame, drawn, one_spot=len(zones) == 1)


def hands_read(table):
    return [entry.event for entry in table.log.entries if isinstance(entry.event, HandRead)]


def wait_until(condition, seconds=60):
    """Say whether it came true."""
    end = time.monotonic() + seconds
    while not condition() and time.monotonic() < end:
        QTest.qWait(5)
        # Unlike Qt's wait, this lets the thread that hears the camera's process run.
        time.sleep(0.001)
    return bool(condition())


class ToldCamera:
    """It has no process. Every zone starts empty."""

    def __init__(self, dealer, mode=CameraMode.SUGGEST, places=PLACES):
        self.camera = dealer.window.camera
        self.camera.use(set_up_for(dict.fromkeys(places, (0, 0, 9, 9)), mode=mode))
        self.camera.link.stop()
        self.zones = dict.fromkeys(places, lying())
        self.camera.see(Sight(Health.GOOD, dict(self.zones), FULL_HD))

    def sees(self, place, cards="", doubtful=0):
        self.zones[place] = lying(cards, doubtful)
        self.camera.see(Sight(Health.GOOD, dict(self.zones), FULL_HD))

    def fails(self, health):
        self.camera.see(Sight(health))


def _film_frames(rounds, zones, size, fps, cue):
    from dealer_assist.camera.footage import Footage

    return held_frames(Footage(rounds, zones, size, fps), cue.get)


class FilmedCamera:
    """The real process, on generated video that runs only as far as it is asked to."""

    def __init__(self, dealer, rounds, zones, folder, size=FULL_HD, fps=30, frames=_film_frames):
        from dealer_assist.camera.footage import Footage

        self.dealer, self.camera = dealer, dealer.window.camera
        self.footage, self.cue = Footage(rounds, zones, size, fps), Cue(folder / "cue")
        self.spells = [spell for spells in self.footage.spells for spell in spells]
        source = partial(frames, rounds, zones, size, fps, self.cue)
        self.camera.use(set_up_for(zones, size), source)
        assert wait_until(lambda: len(self.camera.link.sight.zones) == len(zones))

    def turn_up(self):
        """Play on until the next hand lies still, and its cards are offered."""
        self.cue.set(self.spells.pop(0).still.start)
        assert wait_until(lambda: self.dealer.window.showing.offered), self.dealer.remark


def showings(up_card, hidden, hands, one_spot=False, mishaps=None, seconds=0.1, **timing):
    """One round. `hands` is in table order, with "" for a box that folds."""
    from dealer_assist.camera.footage import Showing

    turned = [(None, up_card), (None, f"{hidden} {up_card}")]
    turned += [(box, hand) for box, hand in reversed(list(enumerate(hands, start=1))) if hand]
    return [
        Showing(
            None if one_spot else box,
            parse_cards(cards),
            (mishaps or {}).get(box),
            seconds,
            **timing,
        )
        for box, cards in turned
    ]


def busy_showings():
    return showings(*BUSY_CARDS[:2], BUSY_CARDS[2:])


def busy_round(dealer, turn_up):
    """`turn_up` has the camera offer the next hand. Returns the number of inputs."""
    before = dealer.inputs
    for box, ante in BUSY_ANTES.items():
        dealer.restake(box, ante)
    dealer.press("Deal")
    while dealer.table.in_round:
        if (stage := next_step(dealer.state).stage) is Stage.DECISIONS:
            dealer.decide(BUSY)
        else:
            turn_up()
            dealer.press("Confirm, paid" if stage is Stage.SHOWDOWN else "Confirm")
    return dealer.inputs - before
