"""The table's pace: inputs for a round, and the time from key to repainted screen.

Inputs are counted for the reference round, the busy round, and ten shuffled rounds with changing
stakes. Every timed round is freshly shuffled, and every key counts, those of the first round too.
After each, the floor is sampled once: a bare durable commit and a bare repaint of a window of the
same size. Set QT_QPA_PLATFORM to measure on a real display.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import mean

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from dealer_assist.camera.extra import camera_installed
from dealer_assist.game.cards import DECK
from dealer_assist.game.ranking import Hand, hand_of, qualifies, strength
from dealer_assist.game.round import Stage, next_step
from dealer_assist.journal.connection import connect_to_write
from dealer_assist.services import opening
from dealer_assist.services.table import Table
from dealer_assist.ui.widgets.theme import DARK, apply_theme
from tests.benchmarks.journals import built_folder
from tests.ui.table import cameras
from tests.ui.table.dealers import Keyboard, Touch

TIMED_ROUNDS, SHUFFLED_ROUNDS = 100, 10
ANTES = (5, 10, 15, 25, 50)
TARGETS = {"taps": 40, "busy_taps": 40, "camera_taps": 18, "keys": 70, "ratio": 10}


class Floor:
    def __init__(self, folder, size):
        self.connection = connect_to_write(folder / "floor.db")
        self.connection.execute("CREATE TABLE entries (payload)")
        self.window = QWidget()
        self.window.resize(size)
        self.window.show()
        self.samples = []

    def sample(self):
        start = time.perf_counter()
        self.connection.execute("INSERT INTO entries VALUES (?)", ["x" * 100])
        self.window.update()
        QApplication.processEvents()
        self.samples.append(time.perf_counter() - start)


class TimedKeyboard(Keyboard):
    floor = None

    def act(self, send):
        start = time.perf_counter()
        super().act(send)
        QApplication.processEvents()
        if self.floor:
            self.samples.append(time.perf_counter() - start)
            self.floor.sample()


def shuffled_round(rng):
    """Any arrangement of the reference round, with no win large enough to need a supervisor."""
    while True:
        cards = rng.sample(DECK, 40)
        dealer, *hands = (tuple(cards[n : n + 5]) for n in range(0, 40, 5))
        rare = (Hand.FOUR_OF_A_KIND, Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)
        if qualifies(dealer) and not any(hand_of(strength(hand)) in rare for hand in hands):
            plan = rng.sample([*rng.choices((1, 2, 3, 4), k=3), "Fold", "Fold", "Bet", "Bet"], 7)
            return plan, (dealer[4], " ".join(dealer[:4]), *map(" ".join, hands))


def seated(dealer, rng):
    """Put stakes on all seven boxes."""
    QTest.qWaitForWindowExposed(dealer.window)
    for box in range(1, 8):
        dealer.stake(box, str(rng.choice(ANTES)), str(rng.choice((0, 1, 5))))
    return dealer


def choice_for(hand, deck, rng):
    """A plain player's choice, and the hand that it ends with."""
    if qualifies(hand):
        return "Bet", hand
    if rng.random() < 0.5:
        return "Fold", hand
    hand = (*hand[:4], deck.pop())
    return (1, "Bet" if qualifies(hand) else "Fold"), hand


def ordinary_round(dealer, rng):
    """Six boxes and a fair deck. Each Ante changes two times in three. Returns the inputs."""
    before, deck = dealer.inputs, rng.sample(DECK, len(DECK))
    for box in dealer.window.showing.felt.state.boxes:
        if rng.random() < 2 / 3:
            dealer.restake(box.number, rng.choice([a for a in ANTES if a * 100 != box.ante]))
    own, *dealt = (tuple(deck.pop() for _ in range(5)) for _ in range(7))
    plan, hands = zip(*(choice_for(hand, deck, rng) for hand in dealt), strict=True)
    dealer.press("Deal")
    dealer.cards(own[0])
    dealer.decide(plan)
    if next_step(dealer.state).stage is Stage.DEALER:
        dealer.cards(" ".join(own[1:]))
    while (step := next_step(dealer.state)).stage is Stage.SHOWDOWN:
        hand = hands[step.box - 1]
        if qualifies(own) or hand_of(strength(hand)) in dealer.state.rules.bonus_odds:
            dealer.cards(" ".join(hand))
        else:
            dealer.press("No bonus hand")
        assert next_step(dealer.state) != step, dealer.remark
    dealer.press("Paid")
    return dealer.inputs - before


def counts_for(kind, folder):
    """The busy round's inputs, and the mean of shuffled rounds with three bonus stakes."""
    opening.set_up_training(folder)
    with opening.open_table_station(folder) as station:
        dealer, rng = kind(Table(station)), Random(2)
        QTest.qWaitForWindowExposed(dealer.window)
        dealer.before_busy_round()
        busy = dealer.busy_round()
        for box in (2, 4, 6):
            dealer.stake(box, "10", "1")
        dealer.select_box(1)
        shuffled = [ordinary_round(dealer, rng) for _ in range(SHUFFLED_ROUNDS)]
        dealer.window.close()
    return busy, round(mean(shuffled), 1)


def camera_taps(folder):
    """The busy round, read from generated video by the camera's own process."""
    from dealer_assist.camera.footage import table_zones

    opening.set_up_training(folder)
    with opening.open_table_station(folder) as station:
        dealer = Touch(Table(station))
        QTest.qWaitForWindowExposed(dealer.window)
        dealer.before_busy_round()
        camera = cameras.FilmedCamera(dealer, [cameras.busy_showings()], table_zones(7), folder)
        taps = cameras.busy_round(dealer, camera.turn_up)
        dealer.window.close()
    return taps


def p99_ms(samples):
    return round(sorted(samples)[int(len(samples) * 0.99)] * 1000, 3)


def measure(folder):
    rng = Random(1)
    with opening.open_table_station(folder) as station:
        table = Table(station)
        keyboard = seated(TimedKeyboard(table), rng)
        keyboard.samples, keyboard.floor = [], Floor(folder, keyboard.window.size())
        # Let the window start its background work, as it would have long before the first deal.
        QTest.qWait(1000)
        first = table.next_number
        keys = max(keyboard.reference_round(*shuffled_round(rng)) for _ in range(TIMED_ROUNDS))
        keyboard.window.close()
        keyboard.floor.connection.close()
        touch = Touch(table)
        taps = max(touch.reference_round(*shuffled_round(rng)) for _ in range(5))
        touch.window.close()
        assert not table.in_round and table.next_number == first + TIMED_ROUNDS + 5
    return {
        "taps": taps,
        "keys": keys,
        "p99_ms": p99_ms(keyboard.samples),
        "floor_p99_ms": p99_ms(keyboard.floor.samples),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--rounds", type=int, default=0, help="start with this many in the journal")
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    apply_theme(DARK)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "data")
        if options.rounds:
            shutil.copytree(built_folder(options.rounds), folder)
            # Or the first commits would wait for the copy to reach the disk.
            with (folder / "journal.db").open("rb+") as copy:
                os.fsync(copy.fileno())
        else:
            opening.set_up_training(folder)
        result = measure(folder)
        for name, kind in (("taps", Touch), ("keys", Keyboard)):
            result[f"busy_{name}"], result[f"mean_{name}"] = counts_for(kind, Path(scratch, name))
        if camera_installed():
            result["camera_taps"] = camera_taps(Path(scratch, "camera"))
    application.shutdown()
    if options.json:
        print(json.dumps(result))
        return
    print(f"Reference round by touch: {result['taps']} taps (target {TARGETS['taps']})")
    print(f"Reference round by keyboard: {result['keys']} keys (target {TARGETS['keys']})")
    print(
        f"Busy round: {result['busy_taps']} taps (target {TARGETS['busy_taps']}) "
        f"or {result['busy_keys']} keys"
    )
    if taps := result.get("camera_taps"):
        print(f"Busy round with the camera: {taps} taps (target {TARGETS['camera_taps']})")
    print(f"Mean of ten shuffled rounds: {result['mean_taps']} taps or {result['mean_keys']} keys")
    print(
        f"Key to screen, p99: {result['p99_ms']} ms, floor {result['floor_p99_ms']} ms, "
        f"{result['p99_ms'] / result['floor_p99_ms']:.2f} times (target {TARGETS['ratio']})"
    )


if __name__ == "__main__":
    main()
