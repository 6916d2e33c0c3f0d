"""docs/evidence.md is the format: the program keeps to it, and it is enough for a stranger."""

import re
from dataclasses import fields, replace
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import pytest
from cryptography.exceptions import InvalidSignature

from dealer_assist.game import commands as do
from dealer_assist.game import events as ev
from dealer_assist.game.box import Decision
from dealer_assist.game.rules import AnteOnWin
from dealer_assist.game.settlement import Outcome
from dealer_assist.integrity.checkpoint import checkpoint_text, parse_checkpoints
from dealer_assist.integrity.evidence.making import evidence_for
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.events import camera as camera_events
from dealer_assist.journal.events import cases as case_events
from dealer_assist.journal.events import closing as closing_events
from dealer_assist.journal.events import house as house_events
from dealer_assist.journal.events import shifts as shift_events
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.rule_files import house_rules
from tests.integrity import outsider
from tests.integrity.tampering import FLUSH, edit, own_key, rebuild
from tests.support import enter, run, training_table

PAGE = (Path(__file__).parents[2] / "docs" / "evidence.md").read_text(encoding="utf-8")


def names_in(kind):
    return [field.name for field in fields(kind)]


def test_every_entry_type_has_the_name_and_fields_on_the_page():
    """Journals already hold these. Add a type, or a last field with a default; change nothing."""
    stated = {}
    for table in re.findall(r"\| Type \| Fields.*?\n\n", PAGE, re.DOTALL):
        for names, listed in re.findall(r"^\| (`.*?`) \|(.*?)\|", table, re.MULTILINE):
            stated |= dict.fromkeys(re.findall(r"\w+", names), re.findall(r"\w+", listed))
    assert {name: names_in(kind) for kind, name in TYPE_NAMES.items()} == stated


@pytest.mark.parametrize(
    ("kind", "stored"),
    [
        (ev.LateEntry, "label digest began_ms"),
        (case_events.HandRef, "journal round box"),
        (house_events.Predecessor, "journal seq hash"),
        (house_events.Person, "id name role pin_hash active"),
        (
            house_events.Settings,
            "casino time_zone day_starts_minute paper notify_above notify_after_days "
            "showdown_from_lowest lost_without_supervisor chip_colours licence appeal logo "
            "gap_above player_threshold",
        ),
        (shift_events.ChipSlip, "number chips loose approver"),
        (Decision, "bet fold"),
        (Outcome, "win lose standoff no_game fold void"),
        (ev.VoidCause, "misdeal exposed_card fouled_deck wrong_count not_dealt other not_recorded"),
        (
            ev.ApprovalKind,
            "outside_limits late_stakes late_decision short_deck void large_win after_payment "
            "undo_approved cards_not_recorded unfinished jackpot",
        ),
        (case_events.Ruling, "uphold adjust void goodwill"),
        (house_events.JournalKind, "table desk"),
        (house_events.Role, "dealer supervisor manager auditor"),
        (house_events.Paper, "A4 Letter"),
        (camera_events.Zone, "box left top width height"),
        (camera_events.CameraMode, "off watch suggest"),
        (camera_events.CardSource, "typed scanned camera"),
        (
            closing_events.TableTotals,
            "journal dealers shifts to_players from_players large_wins chart stint rules",
        ),
        (shift_events.ChipMove, "fill credit drop"),
        (shift_events.ChipCount, "opening_float fill credit drop closing_float"),
    ],
)
def test_what_is_stored_inside_entries_keeps_its_names(kind, stored):
    assert (list(kind) if issubclass(kind, str) else names_in(kind)) == stored.split()


@pytest.mark.parametrize(
    ("field", "kind"),
    [
        ("heads", closing_events.JournalHead),
        ("dealers", closing_events.DealerTotals),
        ("shifts", closing_events.ShiftTotals),
        ("large_wins", closing_events.LargeWinBox),
        ("chart", closing_events.ChartStep),
        ("stint", closing_events.Stint),
    ],
)
def test_the_arrays_of_a_closed_day_are_in_the_order_that_the_manual_gives(field, kind):
    page = (Path(__file__).parents[2] / "docs" / "closing.md").read_text(encoding="utf-8")
    assert f"| `{field}` | {', '.join(kind._fields)} |" in page


def test_the_checkpoint_on_the_page_is_well_formed():
    [example] = re.findall(r"DEALER ASSIST CHECKPOINT[^`]*", PAGE)
    assert parse_checkpoints(example)[0].text == example.strip()


def nets(state):
    return {box: result.net for box, result in state.computed.items()}


def test_a_stranger_can_verify_a_day_of_play(folder):
    assert run("demo", "--rounds", 150, "--data", folder).exit_code == 0
    path = folder / "journal.db"
    theirs = outsider.verify_journal(path)
    with Journal.read(path) as journal:
        assert theirs == {n: nets(journal.round(n).state) for n in range(1, 151)}
        text, seal = checkpoint_text(journal), journal.last_seal().seq
    assert outsider.verify_checkpoint(path, text) == seal
    kinds = {entry["type"] for entry in outsider.read(path)}
    assert {"box_paid", "hand_swept", "dispute_withdrawn"} <= kinds


def test_a_stranger_can_verify_format_1(tmp_path):
    with ZipFile(Path(__file__).parents[1] / "frozen" / "format-1.zip") as frozen:
        frozen.extractall(tmp_path)
    [path] = tmp_path.rglob("journal.db")
    with Journal.read(path) as journal:
        numbers = range(1, journal.last_round() + 1)
        assert outsider.verify_journal(path) == {n: nets(journal.round(n).state) for n in numbers}


def test_a_stranger_can_verify_other_rules(folder, clock):
    changes = {"ante_on_win": AnteOnWin.PUSH, "max_bet_payout": 7000}
    rules = replace(house_rules(), exchange_fees=(Decimal("1.5"),) * 5, **changes)
    table = training_table(folder, clock, rules=rules)
    with table.station:
        table.do(do.PlaceStakes((do.Stake(1, 1001, 100),)))
        enter(table, "3s")
        table.do(do.Exchange(1, 5))
        enter(table, "Qs Qd 8c 6d")
        enter(table, FLUSH)
        table.do(do.Pay())
    assert outsider.verify_journal(folder / "journal.db") == {1: {1: 7000 - 100 - 1501}}


def test_a_stranger_can_verify_evidence(honest):
    with Journal.read(honest / "journal.db") as journal:
        key = key_fingerprint(journal.identity.public_key).replace("-", "").lower()
        assert outsider.verify_evidence(evidence_for(journal, 3, 1)) == ({1: -3000}, key)
        assert outsider.verify_evidence(evidence_for(journal, 7))[0] == {
            1: 11000,
            2: -3000,
            3: -1000,
        }


def test_the_stranger_is_not_fooled(record):
    edit(record, "UPDATE entries SET payload = replace(payload, ':10000', ':9000') WHERE round = 7")
    with pytest.raises(AssertionError):
        outsider.verify_journal(record / "journal.db")
    rebuild(record)
    with pytest.raises(InvalidSignature):
        outsider.verify_journal(record / "journal.db")
    rebuild(record, own_key(record))
    with pytest.raises(AssertionError):
        outsider.verify_journal(record / "journal.db")
