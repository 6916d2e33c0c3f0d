"""Rounds that a camera saw, for the tests of their record. None of this needs the camera extra."""

from io import BytesIO

from PIL import Image, ImageDraw

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.game.round import next_step
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.events.camera import CameraMode, CameraSaved, CardSource, Zone
from dealer_assist.journal.readings import readings
from dealer_assist.services.camera import save_camera
from dealer_assist.services.pictures import notes_due, remove_deleted
from dealer_assist.services.readings import Reading
from dealer_assist.services.station import Credentials
from tests.support import enter, login

DEALER, FLUSH, PAIR = "Qs Qd 8c 6d 3s", "2h 5h 9h Jh Kh", "4c 4d 7s Tc As"
ZONES = (Zone(None, 700, 0, 500, 300), Zone(1, 0, 600, 500, 300), Zone(2, 500, 600, 500, 300))
WATCHING = CameraSaved("0", CameraMode.WATCH, (1920, 1080), ZONES)


def with_camera(table):
    manager = Credentials("manager") if table.station.training else login("Mara")
    save_camera(table.station, WATCHING, manager)
    return table


def use_for_days(table, clock, days):
    """The table records something on each of them."""
    for _day in range(days):
        clock.now_ms += DAY_MS
        table.announce_stop()


def jpeg(text):
    picture, file = Image.new("RGB", (160, 80), "darkgreen"), BytesIO()
    ImageDraw.Draw(picture).text((10, 30), text)
    picture.save(file, "JPEG")
    return file.getvalue()


def seen(offered, watch_only=False):
    source = CardSource.TYPED if watch_only else CardSource.CAMERA
    return Reading(source, cards(offered), watch_only, jpeg(offered))


def deal_seen(table, hands=(FLUSH,), offered=None, dealer=DEALER, watch_only=False):
    """Up to payment. `offered` gives, by box, what the camera saw if not what is entered."""
    entered = {None: dealer, **dict(enumerate(hands, start=1))}
    table.do(do.PlaceStakes(tuple(do.Stake(box, 1000) for box in entered if box)))
    enter(table, dealer[-2:])
    table.do(do.RestBet() if hands[1:] else do.Decide(1, Decision.BET))
    while (step := next_step(table.log.state)).cards_wanted:
        reading = seen({**entered, **(offered or {})}[step.box], watch_only)
        table.do(do.EnterCards(cards(entered[step.box])[: step.cards_wanted]), reading=reading)


def play_seen(table, *arguments, **options):
    """Gives the hashes of the round's pictures by box. None is the dealer's."""
    deal_seen(table, *arguments, **options)
    return {reading.read.box: reading.read.picture for reading in readings(table.do(do.Pay()))}


def tidy_pictures(station):
    """All that a `PictureKeeper` does, at once."""
    if notes := notes_due(station.folder, station.today(), station.clock()):
        station.journal.append("", notes)
    remove_deleted(station.folder)
