import getpass
import hashlib
import subprocess
import sys

import pytest

from dealer_assist.data_folder import MACHINE_CERTIFICATE
from dealer_assist.journal.events.house import ReportPrinted, SignInFailed
from dealer_assist.journal.reader import Journal
from dealer_assist.services import opening
from dealer_assist.services.reports.printing import log_printing
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from tests.desk_support import desk_beside
from tests.reports.reading import Pdf
from tests.support import PINS, live_table, play, run


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


@pytest.fixture
def closed(folder, clock):
    """A live table with one round, whose window is closed."""
    table = live_table(folder, clock)
    with table.station:
        play(table)
    return folder


def day(folder, out, *options, pin=None):
    env = {"DEALER_ASSIST_PIN": pin}
    return run("report", "day", "--data", folder, "-o", out, *options, env=env)


def logged(path, kind=ReportPrinted):
    with Journal.read(path) as journal:
        return journal.events(kind)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("round 1", "Round 1"),
        ("dispute 1 --players-copy", "Dispute 1, player’s copy"),
        ("shift", "Shift 1"),
        ("day", "Gaming day 2026-03-14"),
        ("day 2026-03-20 --paper letter", "There was no play"),
        ("period --from 2026-03-10 --to 2026-03-16 --rounds", "Every round"),
        ("exceptions --from 2026-03-13 --to 2026-03-14", "2 gaming days"),
        ("exceptions 2026-03-13", "Gaming day 2026-03-13"),
        ("protection", "Game protection"),
        ("sign", "Royal flush"),
    ],
)
def test_each_report_prints_with_no_pin_while_the_table_plays(
    live, folder, out, arguments, expected
):
    play(live)
    with desk_beside(live) as desk:
        desk.dispute()
    result = run("report", *arguments.split(), "--data", folder, "-o", out)
    assert (result.exit_code, result.stderr) == (0, "")
    assert expected in Pdf(out)


def test_without_a_user_nothing_is_written_to_the_records(closed, out):
    before = contents(closed)
    assert day(closed, out).exit_code == 0
    after = contents(closed)
    assert after.pop(closed / MACHINE_CERTIFICATE) and after == before
    assert f"{getpass.getuser()} (not signed in)" in Pdf(out)


def test_a_user_who_may_write_is_logged_at_the_desk_if_it_is_free(closed, out, clock):
    assert day(closed, out, "--user", "sven", pin=PINS["Sven"]).stderr == ""
    [printed] = logged(closed / "journal.db")
    assert (printed.report, printed.sha256) == ("day", hashlib.sha256(out.read_bytes()).hexdigest())
    assert "Author Sven Time zone" in Pdf(out)
    assert not (closed / "desk.db").exists()
    with opening.open_desk_station(closed, clock):
        day(closed, out, "--user", "Sven", pin=PINS["Sven"])
    day(closed, out, "--user", "Sven", pin=PINS["Sven"])
    assert [len(logged(closed / name)) for name in ("journal.db", "desk.db")] == [2, 1]


@pytest.mark.parametrize(
    ("user", "pin", "why", "author"),
    [
        ("Audrey", PINS["Audrey"], "may not write", "Author Audrey Time zone"),
        ("Sven", None, "No PIN", "Sven (not signed in)"),
    ],
)
def test_it_says_why_a_printing_is_not_logged(closed, out, user, pin, why, author):
    result = day(closed, out, "--user", user, pin=pin)
    assert result.exit_code == 0
    assert "not logged" in result.stderr
    assert why in result.stderr
    assert author in Pdf(out)
    assert logged(closed / "journal.db") == []


def test_a_busy_journal_does_not_stop_the_report(live, folder, out):
    result = day(folder, out, "--user", "Sven", pin=PINS["Sven"])
    assert result.exit_code == 0
    assert "not logged" in result.stderr
    assert "Sven (not signed in)" in Pdf(out)


def test_a_wrong_pin_is_refused_and_logged(closed, out):
    assert day(closed, out, "--user", "Sven", pin="0000").exit_code == 2
    assert len(logged(closed / "journal.db", SignInFailed)) == 1
    assert not out.exists()


def test_an_auditor_at_the_desk_logs_nothing(live, out):
    out.write_bytes(b"%PDF")
    with desk_beside(live) as desk:
        desk.become("Audrey")
        assert not log_printing(desk.station, ReportRequest(ReportKind.DAY), out)
        assert desk.station.journal.events(ReportPrinted) == []


def test_the_output_may_not_be_a_journal_or_a_key(closed, tmp_path):
    [key] = (closed / "keys").iterdir()
    disguised = tmp_path / "copy.pdf"
    disguised.write_bytes((closed / "journal.db").read_bytes())
    before = contents(tmp_path)
    names = ("journal.db", "journal.db-wal", "desk.db", "keys/../journal.db", "keys/x.pdf")
    for target in (key, disguised, closed, *(closed / name for name in names)):
        assert day(closed, target).exit_code == 2, target
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("round 9", "There is no round 9"),
        ("exceptions 2026-03-14 --to 2026-03-15", "either DAY"),
        ("round x", "not a valid integer"),
        ("day 14.3.2026", "YYYY-MM-DD"),
        ("day --table Nine", "The tables are: Table 1"),
        ("day --paper A3", "A3"),
        ("day --user Nobody", "Nobody on the staff"),
        ("shift 99999999999999999999999", "There is no shift"),
    ],
)
def test_bad_input_is_refused_with_its_cause(closed, out, arguments, cause):
    result = run("report", *arguments.split(), "--data", closed, "-o", out)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert not out.exists()


def test_a_missing_folder_is_refused_and_not_created(closed, tmp_path, out):
    assert "no records" in day(tmp_path / "none", out, "--user", "Sven").stderr
    assert "Cannot write" in day(closed, tmp_path / "none" / "out.pdf").stderr
    assert not (tmp_path / "none").exists()


def test_logging_a_printing_does_not_load_the_pdf_library():
    script = (
        "import sys, dealer_assist.cli.report, dealer_assist.services.reports.printing;"
        "sys.exit('reportlab' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_dispute_report_loads_nothing_that_adds_up_play(live, folder, out):
    play(live)
    with desk_beside(live) as desk:
        desk.dispute()
    script = (
        "import sys; from dealer_assist.cli import program;"
        "program(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, "report", "dispute", "--data", folder, "-o", out]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "dealer_assist.statements.dispute" in loaded
    assert not loaded & {"numpy", "dealer_assist.analysis", "dealer_assist.queries.totals"}


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("\u202e王小明", "such as [U+738B], because its fonts lack them"),
        ("Ann 😀", "such as [U+1F600]. They are invisible marks or rare signs"),
        ("Işık Ёлкин", ""),
    ],
)
def test_a_name_printed_as_codes_gives_a_warning(table, out, name, said):
    play(table, players=[name])
    done = run("report", "round", 1, "--data", table.station.folder, "-o", out)
    assert (done.exit_code, done.stdout) == (0, f"Wrote {out}\n")
    assert said in done.stderr and "Extra font" in done.stderr if said else not done.stderr
