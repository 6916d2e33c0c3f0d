import sys

import pytest

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.seals import create_key


@pytest.mark.parametrize(
    ("version", "private"),
    [((3, 11, 9), False), ((3, 11, 10), True), ((3, 12, 3), False), ((3, 12, 4), True)],
)
def test_on_windows_a_key_is_made_only_where_it_is_private(tmp_path, monkeypatch, version, private):
    path = tmp_path / "keys" / "new.key"
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "version_info", version)
        if private:
            create_key(path)
        else:
            with pytest.raises(Refusal, match="other users"):
                create_key(path)
    assert path.exists() == private
