"""Each test plays a later release that adds something, and reads across the change both ways."""

import json
import sys
import zipfile
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import NamedTuple

import pytest

from dealer_assist.game import rule_keys, rule_text
from dealer_assist.game.rule_text import fingerprint, parse_rules, rules_text
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import STAKED_WAGERS
from dealer_assist.journal import codec, index, schema, versions
from dealer_assist.journal.events.house import RulesSaved
from dealer_assist.journal.events.shifts import DeckChanged
from dealer_assist.journal.faults import Damaged, NewerFormat
from dealer_assist.journal.reader import Journal, stored_rules
from dealer_assist.journal.writer import JournalWriter
from dealer_assist.queries.boxes import box_column, boxes_where
from dealer_assist.rule_files import house_rules
from tests.integrity.tampering import edit, own_key, rebuild
from tests.support import play, run, training_table

FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.fixture
def released(tmp_path):
    """A table's folder as release 1 left it, in mid-round."""
    with zipfile.ZipFile(FROZEN / "format-1-floor.zip") as zipped:
        zipped.extractall(tmp_path)
    return tmp_path / "table"


def append(folder, *events):
    with JournalWriter(folder / "journal.db", lambda: (2_000_000_000_000, 0)) as journal:
        journal.append("", events)


def assert_verifies(folder):
    result = run("verify", "--data", folder)
    assert result.exit_code == 0, result.output


def assert_wants_an_update(*command):
    result = run(*command)
    assert (result.exit_code, "Update the program" in result.stderr) == (2, True), result.output


def become(patch, type_name, kind):
    patch.setitem(codec.EVENT_TYPES, type_name, kind)
    patch.setitem(codec.TYPE_NAMES, kind, type_name)


@dataclass(frozen=True)
class ColouredDeck(DeckChanged):
    colour: str = "red"


def test_a_new_field_has_its_default_in_old_entries_and_stops_an_old_program(released):
    with pytest.MonkeyPatch.context() as later:
        become(later, "deck_changed", ColouredDeck)
        append(released, ColouredDeck("D-2", True, "Sven", colour="blue"))
        with Journal.read(released / "journal.db") as journal:
            assert [deck.colour for deck in journal.events(ColouredDeck)] == ["red", "blue"]
        assert_verifies(released)
    assert_wants_an_update("verify", "--data", released)


@dataclass(frozen=True)
class WitnessedDeck:
    deck: str
    spread: str
    witnesses: tuple[str, ...]


def several_witnesses(payload):
    payload["witnesses"] = [payload.pop("witness")]
    return payload


def spread_in_words(payload):
    payload["spread"] = "in order" if payload.pop("spread_checked") else "unchecked"
    return payload


def test_old_versions_are_upgraded_in_memory_and_stay_as_stored(released):
    with pytest.MonkeyPatch.context() as later:
        become(later, "deck_changed", WitnessedDeck)
        later.setitem(versions.UPGRADES, "deck_changed", [several_witnesses, spread_in_words])
        second = b'{"deck":"D-9","spread_checked":false,"witnesses":[]}'
        assert codec.decode("deck_changed", 2, second) == WitnessedDeck("D-9", "unchecked", ())
        append(released, WitnessedDeck("D-2", "by machine", ("Sven", "Mara")))
        with Journal.read(released / "journal.db") as journal:
            assert journal.events(WitnessedDeck) == [
                WitnessedDeck("D-1", "in order", ("Sven",)),
                WitnessedDeck("D-2", "by machine", ("Sven", "Mara")),
            ]
            assert [row.version for row in journal.rows("type = 'deck_changed'")] == [1, 3]
            assert {row.version for row in journal.rows("type = 'sealed'")} == {1}
        assert_verifies(released)
        with pytest.raises(Damaged):
            codec.decode("deck_changed", 1, b"{}")
    assert_wants_an_update("verify", "--data", released)


def test_an_unknown_wager_is_never_dropped(table, folder, tmp_path):
    play(table)
    table.station.close()
    more = """replace(payload, '"fee":0', '"fee":0,"insurance":500')"""
    edit(folder, f"UPDATE entries SET payload = {more} WHERE type = 'box_settled'")
    assert run("verify", "--data", folder).exit_code == 1
    rebuild(folder, own_key(folder))
    for command in (["verify"], ["export"], ["report", "round", 1, "-o", tmp_path / "r.pdf"]):
        assert_wants_an_update(*command, "--data", folder)


def test_an_unknown_field_is_found_at_any_depth():
    person = {"id": "a", "name": "Ann", "role": "dealer", "pin_hash": "", "active": True}
    saved = {"person": person, "revision": 1, "by": "a"}
    assert codec.decode("person_saved", 1, json.dumps(saved).encode()).person.name == "Ann"
    person["language"] = "ru"
    with pytest.raises(NewerFormat, match="language"):
        codec.decode("person_saved", 1, json.dumps(saved).encode())


@dataclass(frozen=True, kw_only=True)
class RulesWithDecks(Rules):
    decks: int = field(default=1)


def add_rule_key(patch):
    patch.setattr(rule_text, "Rules", RulesWithDecks)
    patch.setitem(rule_keys.RULE_KEYS, "decks", rule_keys.whole_number(1, 8))
    patch.setattr(rule_text, "KEYS", (*rule_text.KEYS, "decks"))


@pytest.fixture
def forget_rules():
    stored_rules.cache_clear()
    yield stored_rules.cache_clear
    stored_rules.cache_clear()


def test_a_new_rule_key_leaves_old_texts_and_their_fingerprints(released, forget_rules):
    with Journal.read(released / "journal.db") as journal:
        text, pinned = journal.last(RulesSaved).text, journal.round(1).start.rules
    with pytest.MonkeyPatch.context() as later:
        add_rule_key(later)
        rules = parse_rules(text)
        assert (rules.decks, rules_text(rules), fingerprint(text)) == (1, text, pinned)
        changed = rules_text(replace(rules, decks=2))
        assert (parse_rules(changed).decks, "decks = 2\n" in changed) == (2, True)
        assert rule_text.rule_values(rules)["decks"] == "1"
        assert_verifies(released)


def test_a_rule_key_from_a_later_release_means_update_the_program(folder, clock, forget_rules):
    house = {field.name: getattr(house_rules(), field.name) for field in fields(Rules)}
    with pytest.MonkeyPatch.context() as later:
        add_rule_key(later)
        table = training_table(folder, clock, rules=RulesWithDecks(**house, decks=2))
        play(table)
        table.station.close()
        assert_verifies(folder)
    forget_rules()
    assert_wants_an_update("verify", "--data", folder)
    assert_wants_an_update("export", "--data", folder)


def add_column(patch):
    columns = [*index.BoxRow.__annotations__.items(), ("tip", int)]
    wider = NamedTuple("BoxRow", columns)
    wider.__new__.__defaults__ = (*index.BoxRow._field_defaults.values(), 0)
    for module in list(sys.modules.values()):
        if vars(module).get("BoxRow") is index.BoxRow and module is not index:
            patch.setattr(module, "BoxRow", wider)
    patch.setattr(index, "BoxRow", wider)
    statement = "ALTER TABLE boxes ADD COLUMN tip INTEGER NOT NULL DEFAULT 0"
    patch.setattr(schema, "FORMATS", [*schema.FORMATS, [statement]])


def test_a_new_column_is_read_as_its_default_until_a_writer_migrates_the_file(released):
    def tips():
        with Journal.read(released / "journal.db") as journal:
            return box_column(journal, "tip"), {box.tip for box in boxes_where(journal, "1")}

    with pytest.MonkeyPatch.context() as later:
        add_column(later)
        assert tips() == ("0", {0})
        assert_verifies(released)
        append(released, DeckChanged("D-2", True, "Sven"))
        assert tips() == ("tip", {0})
        assert_verifies(released)
    assert_wants_an_update("verify", "--data", released)


def test_every_wager_has_its_columns(table):
    stored = table.station.journal.columns_of("boxes")
    assert list(stored) == list(index.BoxRow._fields)
    assert {*STAKED_WAGERS, *index.NET_COLUMNS.values()} <= set(index.BoxRow._fields)
