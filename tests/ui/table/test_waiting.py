import os

import pytest

from dealer_assist.services import station


@pytest.mark.skipif(os.name == "nt", reason="Windows holds on to open files.")
def test_play_stops_while_the_data_folder_is_gone(typist, folder, tmp_path):
    typist.to_payment()
    moved = folder.rename(tmp_path / "moved")
    typist.press("Paid")
    cover = typist.text_on(typist.console.cover)
    assert "PLAY STOPPED" in cover and "deleted, moved or replaced" in cover
    moved.rename(folder)
    typist.press("Try again")
    assert typist.state.paid(1) == 11000


def test_the_window_says_that_it_is_checking_a_pin(live, seat, monkeypatch):
    live.station.sign_out()
    typist, shown, matches = seat(live), [], station.matches

    def watched(*pin_and_hash):
        shown.append(typist.text_on(typist.console))
        return matches(*pin_and_hash)

    monkeypatch.setattr(station, "matches", watched)
    for key in (*"0007", "Enter"):
        typist.key(key)
    assert "Checking the PIN…" in shown[0]
    after = typist.text_on(typist.console)
    assert "Checking the PIN…" not in after and "Wrong PIN." in after
