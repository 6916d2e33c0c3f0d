"""The table with its camera on: from cards lying still to their result on the screen.

The camera's own process watches generated 1080p video of seven boxes, at 30 frames a second. Each
hand's delay is compared with one reading of a whole frame. Then the key benchmark runs while the
video plays on. The frames are drawn, so a real camera's own lag and decoding are not counted.
"""

import argparse
import json
import multiprocessing
import os
import re
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from dealer_assist.camera.cued_video import held_frames
from dealer_assist.camera.footage import Footage, table_zones
from dealer_assist.camera.reader import CornerReader

FPS, ZONES = 30, table_zones(7)
TARGETS = {"delay_ratio": 3, "process_mb": 400, "key_ratio": 10}


def timed_frames(notes, rounds, zones, size, fps, cue):
    """Notes when each hand comes to rest. The monotonic clock is the same in every process."""
    footage = Footage(rounds, zones, size, fps)
    stills = {spell.still.start for spells in footage.spells for spell in spells}
    draw = footage.frame

    def frame(number):
        image = draw(number)
        if number in stills:
            stills.remove(number)
            (notes / str(number)).write_text(str(time.monotonic()))
        return image

    footage.frame = frame
    return held_frames(footage, cue.get)


def endless_frames(rounds):
    footage = Footage(rounds, ZONES, fps=FPS)
    for number in count():
        due = time.monotonic() + 1 / FPS
        yield footage.frame(number % len(footage))
        time.sleep(max(due - time.monotonic(), 0))


def whole_frame_seconds(footage):
    reader, frame, samples = CornerReader(), footage.frame(footage.still_at(0, 2)), []
    for _ in range(7):
        start = time.perf_counter()
        reader.corners(frame)
        samples.append(time.perf_counter() - start)
    return median(samples)


def peak_mb():
    """Of the largest child process, which is the camera's. It needs Linux."""
    reports = (Path(f"/proc/{p.pid}/status").read_text() for p in multiprocessing.active_children())
    return max(int(re.search(r"VmHWM:\s*(\d+)", report)[1]) for report in reports) // 1024


def measure(scratch, filmed_rounds, typed_rounds):
    # The camera's process imports this file too, and must not be charged for Qt.
    from PySide6.QtWidgets import QApplication

    from dealer_assist.game.round import Stage, next_step
    from dealer_assist.services import opening
    from dealer_assist.services.table import Table
    from dealer_assist.ui.widgets.theme import DARK, apply_theme
    from tests.benchmarks import table as keys
    from tests.ui.table import cameras

    application, rng = QApplication([]), Random(1)
    apply_theme(DARK)
    deals = [keys.shuffled_round(rng)[1] for _ in range(filmed_rounds)]
    rounds = [cameras.showings(up, hidden, hands, seconds=1) for up, hidden, *hands in deals]
    opening.set_up_training(scratch / "data")
    with opening.open_table_station(scratch / "data") as station:
        dealer, delays = keys.seated(keys.TimedKeyboard(Table(station)), rng), []
        timed = partial(timed_frames, scratch)
        camera = cameras.FilmedCamera(dealer, rounds, ZONES, scratch, fps=FPS, frames=timed)
        for up_card, *_others in deals:
            dealer.press("Deal")
            dealer.cards(up_card)
            dealer.press("The rest bet")
            del camera.spells[0]
            while dealer.table.in_round:
                note = scratch / str(camera.spells[0].still.start)
                camera.turn_up()
                application.processEvents()
                shown_at = time.monotonic()
                assert cameras.wait_until(lambda note=note: note.exists() and note.read_text())
                delays.append(shown_at - float(note.read_text()))
                is_box = next_step(dealer.state).stage is Stage.SHOWDOWN
                dealer.press("Confirm, paid" if is_box else "Confirm")
        memory, link = peak_mb(), dealer.window.camera
        link.use(link.saved, partial(endless_frames, rounds))
        assert cameras.wait_until(lambda: link.link.sight.zones)
        dealer.samples, dealer.floor = [], keys.Floor(scratch, dealer.window.size())
        for _ in range(typed_rounds):
            dealer.reference_round(*keys.shuffled_round(rng))
        assert link.link.sight.frame == camera.footage.size
        memory = max(memory, peak_mb())
        dealer.window.close()
        dealer.floor.connection.close()
    application.shutdown()
    whole = whole_frame_seconds(camera.footage)
    key_ms, floor_ms = keys.p99_ms(dealer.samples), keys.p99_ms(dealer.floor.samples)
    return {
        "hands": len(delays),
        "median_delay_ms": round(median(delays) * 1000),
        "worst_delay_ms": round(max(delays) * 1000),
        "whole_frame_ms": round(whole * 1000),
        "delay_ratio": round(max(delays) / whole, 2),
        "process_mb": memory,
        "p99_ms": key_ms,
        "floor_p99_ms": floor_ms,
        "key_ratio": round(key_ms / floor_ms, 2),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--filmed", type=int, default=3, help="rounds that the camera reads")
    parser.add_argument("--typed", type=int, default=100, help="rounds typed while it watches")
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        result = measure(Path(scratch), options.filmed, options.typed)
    if options.json:
        print(json.dumps(result))
        return
    for name, value in result.items():
        print(f"{name}: {value}" + (f" (target {TARGETS[name]})" if name in TARGETS else ""))


if __name__ == "__main__":
    main()
