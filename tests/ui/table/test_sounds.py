import logging
from dataclasses import replace
from threading import Event

import miniaudio
import numpy as np
import pytest

from dealer_assist.services.configure import save_terminal
from dealer_assist.ui.table.sounds import SAMPLE_RATE, Sound, Speaker
from tests.support import login
from tests.ui.table.dealers import HANDS, HIDDEN, UP_CARD

TAKEN, REFUSED, RESULT = Sound.CARD_TAKEN, Sound.REFUSED, Sound.RESULT


@pytest.fixture
def played(monkeypatch):
    sounds = []
    monkeypatch.setattr(Speaker, "play", lambda _speaker, sound: sounds.append(sound))
    return sounds


@pytest.fixture
def device(monkeypatch):
    """Stands in for the sound card."""

    class Device:
        started, closed = Event(), Event()

        def __init__(self, **_options):
            pass

        def __enter__(self):
            return self

        def __exit__(self, *_error):
            self.closed.set()

        def start(self, stream):
            Device.stream = stream
            self.started.set()

    monkeypatch.setattr(miniaudio, "PlaybackDevice", Device)
    return Device


def test_the_sounds_are_short_and_apart_in_pitch():
    pitches = []
    for sound in (REFUSED, RESULT, TAKEN):
        samples = np.array(sound.samples())
        assert len(samples) < 0.3 * SAMPLE_RATE and samples[0] == samples[-1] == 0
        pitches.append(np.abs(np.fft.rfft(samples)).argmax() * SAMPLE_RATE / len(samples))
    assert pitches == pytest.approx([247, 1109, 1320], abs=20)


def test_each_card_is_heard_as_taken_refused_or_a_result(played, dealer):
    dealer.deal()
    dealer.press("The rest bet")
    assert played == [TAKEN]
    dealer.cards(UP_CARD)
    dealer.cards(HIDDEN)
    dealer.press("Undo")
    assert played == [TAKEN, REFUSED, *[TAKEN] * 4]
    played.clear()
    dealer.cards(f"{HIDDEN[-2:]} {HANDS[0]}")
    assert played == [*[TAKEN] * 5, RESULT]


def test_a_sound_reaches_the_device_and_cuts_off_the_one_before(device, typist):
    assert device.started.wait(30)
    assert not device.stream.send(441)
    typist.key("A")
    assert device.stream.send(441) == REFUSED.samples()[:441]
    typist.deal()
    assert device.stream.send(441) + device.stream.send(9999) == TAKEN.samples()
    assert not device.stream.send(441)


def test_turning_them_off_lets_go_of_the_device(device, typist):
    assert device.started.wait(30)
    station = typist.table.station
    save_terminal(station, replace(station.terminal, sounds=False), login("Mara"))
    typist.deal()
    assert device.closed.wait(30)


@pytest.mark.parametrize("hangs", [False, True])
def test_a_missing_or_hung_device_costs_the_dealer_nothing(live, seat, monkeypatch, caplog, hangs):
    asked, over = Event(), Event()

    def no_device(**_options):
        asked.set()
        over.wait(60 if hangs else 0)
        raise miniaudio.MiniaudioError("cannot init context")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", no_device)
    dealer = seat(live)
    assert asked.wait(30)
    dealer.to_payment()
    over.set()
    assert dealer.state.computed[1].net > 0
    dealer.window.close()
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]
