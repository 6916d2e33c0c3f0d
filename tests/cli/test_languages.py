import json

import pytest

from dealer_assist.cli import program, windows
from dealer_assist.text.language import current_language
from dealer_assist.ui.app import App
from tests.reports.reading import Pdf
from tests.support import play, run
from tests.test_docs import COMMANDS
from tests.text.pseudo import english_in, is_translated


def test_the_command_line_is_english_unless_asked(russian, folder, monkeypatch):
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    assert not is_translated(run("verify", "--data", folder).output)
    assert current_language() == "ru"


@pytest.mark.parametrize(
    "line",
    [
        "--language ru report day --help",
        "report --language RU day --help",
        "report day --help --language=ru",
        "--language en report day --language ru --help",
    ],
)
def test_it_may_stand_anywhere_and_lasts_for_one_command(line):
    result = run(*line.split())
    assert result.exit_code == 0 and "Показать эту справку" in result.output
    assert not is_translated(run("report", "day", "--help").output)


@pytest.mark.parametrize("line", ["--language xx verify", "verify --language xx"])
def test_an_unknown_code_lists_those_that_are_shipped(line):
    result = run(*line.split())
    assert result.exit_code == 2 and "'xx' is not one of 'en', 'ru'" in result.stderr


def test_all_help_is_translated(foreign):
    typed = " ".join(
        f"{' '.join(path)} {' '.join(' '.join(one.opts) for one in command.params)}"
        for path, command in COMMANDS.items()
    )
    names = (
        "Oasis Poker Excel TOML xlsx postgresql PGPASSWORD latin russian dmy mdy ymd point comma"
    )
    columns = "round box ante decision cards dealer bonus player blind exchange discards paid time"
    allowed = f"{typed} {program.name} {names} {columns} jackpot meter first second letter"
    for path in [(), *COMMANDS]:
        words = english_in(run(*path, "--help", "--language", foreign).stdout, allowed)
        assert [word for word in words if not word.isupper()] == [], path


@pytest.mark.parametrize(
    "line",
    ["report round", "report round 1", "report day --from 1 -o a", "demo --rounds 0", "export -o"],
)
def test_a_usage_error_follows_and_keeps_its_status(line):
    english, russian = run(*line.split()), run("--language", "ru", *line.split())
    assert english.exit_code == russian.exit_code == 2
    assert russian.stderr.splitlines()[-1].startswith("Ошибка: ")
    words = english_in(russian.stderr, f"{line} program help output")
    assert [word for word in words if not word.isupper()] == []


def test_only_the_sentences_of_json_follow(table, folder):
    play(table)
    english = json.loads(run("verify", "--json", "--data", folder).stdout)
    russian = json.loads(run("verify", "--json", "--data", folder, "--language", "ru").stdout)
    assert is_translated(russian["headline"])
    assert {**russian, "headline": english["headline"]} == english


def test_a_report_follows(table, folder, tmp_path):
    result = run("report", "sign", "-o", tmp_path / "a.pdf", "--data", folder, "--language", "ru")
    assert result.stdout.startswith("Создан файл") and "Роял-флеш" in Pdf(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("line", "given"), [("table", ""), ("desk --language ru", "ru"), ("--language en", "en")]
)
def test_a_window_is_told_only_a_language_that_was_given(monkeypatch, folder, line, given):
    told = []
    monkeypatch.setattr(windows, "check_qt", lambda: None)
    monkeypatch.setattr(App, "__init__", lambda app, folder, language: told.append(language))
    monkeypatch.setattr(App, "run", lambda app, start: None)
    run(*line.split(), "--data", folder)
    assert told == [given]
