import shutil
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from dealer_assist.journal.connection import connect_to_read, connect_to_write, file_uri


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\pit 1\journal.db"), "file:////nas/pit%201/journal.db"),
        (PureWindowsPath(r"C:\Data\journal.db"), "file:///C:/Data/journal.db"),
        (PurePosixPath("/data/journal.db"), "file:///data/journal.db"),
    ],
)
def test_a_uri_never_names_a_host(path, uri):
    assert file_uri(path) == uri


def test_a_file_is_read_whatever_its_path_holds(tmp_path):
    path = tmp_path / "Стол #1 100%25.db"
    with closing(connect_to_write(path)) as connection:
        connection.execute("PRAGMA user_version = 7")
    with closing(connect_to_read(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchall() == [(7,)]


def test_storage_that_windows_wrongly_calls_writable_is_only_read(tmp_path, monkeypatch):
    (disc := tmp_path / "disc").mkdir()
    with closing(connect_to_write(tmp_path / "journal.db")) as connection:
        connection.execute("PRAGMA user_version = 7")
        for name in ("journal.db", "journal.db-wal"):
            shutil.copy(tmp_path / name, disc)

    def write_protected(path, mode):
        raise PermissionError(13, "The media is write protected")

    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(Path, "open", write_protected)
        with closing(connect_to_read(disc / "journal.db")) as connection:
            assert connection.execute("PRAGMA user_version").fetchall() == [(7,)]
            assert sorted(path.name for path in disc.iterdir()) == ["journal.db", "journal.db-wal"]


def test_reading_keeps_a_last_byte_that_windows_takes_for_the_end_of_text(tmp_path):
    path = tmp_path / "journal.db"
    with closing(connect_to_write(path)) as connection:
        connection.execute("CREATE TABLE hashes AS SELECT x'ff1a'")
    before = path.read_bytes()
    assert before.endswith(b"\x1a")
    connect_to_read(path).close()
    assert path.read_bytes() == before
