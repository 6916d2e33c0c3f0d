"""Large journals of full-table play for the benchmarks, built once and kept in the temp folder.

Run this file to build them all. Treat a built folder as read-only: copy it before writing.
"""

import shutil
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from dealer_assist.demo.crowd import Crowd
from dealer_assist.demo.dealing import deal_round
from dealer_assist.game import events as ev
from dealer_assist.game.box import Decision
from dealer_assist.game.plan import settled_event
from dealer_assist.game.ranking import qualifies
from dealer_assist.game.round import Round
from dealer_assist.game.settlement import settle
from dealer_assist.journal.events.house import Person, Role, Settings
from dealer_assist.journal.events.shifts import DeckChanged, ShiftClosed, ShiftOpened
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.services import opening

SIZES = (2_500, 25_000, 100_000, 250_000)
CACHE = Path(tempfile.gettempdir()) / "dealer-assist-benchmarks"
ROUNDS_PER_SHIFT = 250
ROUND_MS = 115_200
"""750 rounds a day."""
FIRST_MS = int(datetime(2025, 1, 1, 6, tzinfo=UTC).timestamp() * 1000)
DEALERS = tuple(Person(f"dealer{n:02}", f"Dealer {n}", Role.DEALER) for n in range(1, 13))


def built_folder(rounds):
    """A training data folder with this many rounds, a multiple of `ROUNDS_PER_SHIFT`."""
    folder = CACHE / str(rounds)
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        scratch = Path(tempfile.mkdtemp(dir=CACHE, prefix="unfinished-")) / "data"
        smaller = [int(p.name) for p in CACHE.glob("[0-9]*") if int(p.name) < rounds]
        if smaller:
            shutil.copytree(CACHE / str(max(smaller)), scratch)
        fill(scratch, rounds)
        scratch.rename(folder)
        scratch.parent.rmdir()
    return folder


def fill(folder, rounds, name="Table 1", seed=0):
    """Make a table's journal, or extend one, up to `rounds` rounds."""
    now = [FIRST_MS]
    if not (folder / "journal.db").exists():
        opening.set_up_training(
            folder,
            lambda: now[0],
            table=name,
            settings=Settings("Benchmark Casino", "UTC"),
            staff=(*opening.TRAINING_STAFF, *DEALERS),
        )
    with opening.open_table_station(folder, lambda: now[0]) as station:
        for done in range(station.journal.last_round(), rounds, ROUNDS_PER_SHIFT):
            with station.journal.transaction():
                _play_shift(station, now, done, Random(f"{seed} {done}"))


def _play_shift(station, now, done, rng):
    journal, rules = station.journal, station.house.rules
    shift, crowd = done // ROUNDS_PER_SHIFT + 1, Crowd(rng, rules, full=True)
    now[0] = FIRST_MS + done * ROUND_MS
    day, deck = station.today().isoformat(), f"D-{shift:04}"
    journal.append("supervisor", [ShiftOpened(shift, day), DeckChanged(deck, True, "Supervisor")])
    for number in range(done + 1, done + ROUNDS_PER_SHIFT + 1):
        now[0] = FIRST_MS + (number - 1) * ROUND_MS
        dealer = DEALERS[number // 25 % len(DEALERS)].id
        start = ev.RoundStarted(station.house.rules_fingerprint, day, shift, deck)
        log = RoundLog(number, (), Round(rules))
        for events in _commands(rng, rules, start, crowd.next_stakes()):
            now[0] += 3000
            log = journal.append_to_round(dealer, log, events)
    journal.append("supervisor", [ShiftClosed(shift)])


def _commands(rng, rules, start, stakes):
    """What the table would record for one deal, without the cost of checking it."""
    dealer, boxes = deal_round(rng, stakes)
    commands = [[start, *stakes], [ev.UpCardShown(dealer[-1])]]
    for box in boxes:
        if box.exchange:
            commands.append([ev.Exchanged(box.number, box.exchange)])
        if not box.blind:
            commands.append([ev.Decided(box.number, box.decision)])
    betting = [box for box in boxes if box.decision is Decision.BET]
    if betting:
        commands.append([ev.DealerOpened(dealer)])
    for box in betting:
        if qualifies(dealer) or box.bonus_is_live:
            commands.append([ev.HandShown(box.number, box.cards)])
    results = [settled_event(settle(rules, box, dealer)) for box in boxes]
    commands[-1] += results
    luck = rng.random()
    if luck < 0.002:
        commands.append([ev.PaymentRecorded(results[0].box, results[0].net + 500)])
    elif luck < 0.003:
        commands.append([ev.DisputeFlagged(results[0].box)])
    return [*commands, [ev.RoundPaid()]]


if __name__ == "__main__":
    for size in map(int, sys.argv[1:]) if sys.argv[1:] else SIZES:
        print(built_folder(size), flush=True)
