from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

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
