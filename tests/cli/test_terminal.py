import io
import sys

import pytest

from dealer_assist.cli.terminal import clean_output, data_output
from tests.support import PINS, live_table, play, run

NAME = "T\x1b]0;owned\x07\x1b[2J\x9b1\u202e"
SHOWN = r"T\x1b]0;owned\x07\x1b[2J\x9b1\u202e"


@pytest.fixture
def named(folder, clock):
    table = live_table(folder, clock, NAME)
    with table.station:
        play(table)
    return folder


def test_no_command_passes_a_names_escape_codes_on(named, tmp_path):
    vault, manager = tmp_path / "vault", ("--accept", "--user", "Mara")
    for arguments in (
        ("backup", vault, "--data", named),
        ("restore", vault, "--data", tmp_path / "new"),
        ("collect", named, "--data", tmp_path / "desk", *manager),
        ("export", "--table", "none such", "--data", named),
        ("verify", "--data", named),
        ("verify", tmp_path / NAME),
    ):
        output = run(*arguments, color=True, env={"DEALER_ASSIST_PIN": PINS["Mara"]}).output
        assert SHOWN in output, arguments
        assert not any(code in output for code in ("\x1b]", "\x1b[2J", "\x07", "\x9b", "\u202e"))


def test_a_verdict_keeps_its_colour(named):
    assert run("verify", "--data", named, color=True).stdout.startswith("\x1b[32m")


def test_a_redirected_export_is_exact(named, tmp_path):
    run("export", "--data", named, "-o", tmp_path / "saved.csv")
    piped = run("export", "--data", named).stdout
    assert NAME in piped and piped == (tmp_path / "saved.csv").read_text(encoding="utf-8-sig")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_data_on_a_terminal_is_cleaned_and_ordinary_text_is_kept(monkeypatch):
    ordinary, terminal = "Ёлкин\t王 10♥ 1\u00a0000 می\u200cرود\n", Terminal()
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setattr(sys, "stderr", terminal)
    clean_output()
    data_output().writelines([ordinary, NAME])
    print("\r", file=sys.stderr)
    assert terminal.getvalue() == f"{ordinary}{SHOWN}\\r\n"
