from dataclasses import replace

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QLabel, QMessageBox, QScrollArea

from dealer_assist.journal.events.house import Paper, Role, SignInFailed, TerminalSaved
from dealer_assist.rule_files import house_rules, read_rules, rules_from_text
from dealer_assist.services import configure, opening
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from dealer_assist.ui.forms.house_pages import HouseDialog
from dealer_assist.ui.forms.rules_page import RulesPage
from dealer_assist.ui.forms.settings_page import SettingsPage
from dealer_assist.ui.forms.staff_page import StaffPage
from dealer_assist.ui.preferences import chosen_palette, toggle_theme
from dealer_assist.ui.widgets import theme
from tests.analysis.odds.canned import can_odds
from tests.support import PINS, SETTINGS, login, play
from tests.ui.forms.support import opened, shown, type_pin

EVERYTHING_CHANGED = """
name = "R&D <b>x<y"
currency = "KWD"
decimals = 3
chips = [1000, 2.5, 0.25]
boxes = 5
open_boxes = 1
min_ante = 2.5
max_ante = 1250
min_bonus = 0.125
max_bonus = 20
large_win = 15000
bet_multiple = 3
ante_on_win = "push"
exchange_fees = [1.5, 0, 10, 2, 1]
max_bet_payout = 10000
max_bonus_payout = 20000
[bet_odds]
flush = 6
[bonus_odds]
three_of_a_kind = 8
straight = 0
"""


@pytest.fixture
def desk(live, folder, clock):
    with opening.open_desk_station(folder, clock) as desk:
        desk.sign_in(login("Mara"), Permission.READ)
        yield desk


@pytest.fixture
def house(qtbot, live):
    dialog = shown(qtbot, HouseDialog(live.station))
    assert not dialog.pages
    qtbot.keyClicks(dialog.gate.pad, PINS["Mara"])
    dialog.gate.pad.submit()
    return dialog


@pytest.fixture
def rules(house):
    return house.pages["Rules"]


def test_a_manager_changes_a_limit_at_the_table_and_the_dealer_stays(live, house, rules):
    assert not rules.save_button.isEnabled()
    rules.fields.edits["max_ante"].setText("1000")
    assert rules.changes.text().startswith("Maximum Ante: 500 → 1,000\n")
    rules.save_button.click()
    assert live.station.house.rules == house_rules()
    opened(rules).confirm.click()
    assert "next round" in rules.status.text()
    house.reject()
    assert not house.isVisible() and rules.who is None
    assert play(live).state.rules.max_ante == 100_000
    assert live.station.user.name == "Dana"


def test_every_rule_goes_from_a_file_through_the_form_and_back(rules, tmp_path):
    (tmp_path / "in.toml").write_text(EVERYTHING_CHANGED)
    rules.load_file(tmp_path / "in.toml")
    rules.write_file(tmp_path / "out.toml")
    assert read_rules(tmp_path / "out.toml") == rules_from_text(EVERYTHING_CHANGED)


def test_a_rule_file_that_is_not_unicode_is_loaded_with_a_note(rules, tmp_path):
    (tmp_path / "in.toml").write_bytes('name = "Salón José"'.encode("cp1252"))
    rules.load_file(tmp_path / "in.toml")
    assert rules.fields.rules().name == "Salón José"
    assert "is not Unicode, so it is read as cp1252" in rules.findChild(QMessageBox).text()


def test_a_bad_file_leaves_the_form_as_it_was(rules, tmp_path):
    rules.fields.edits["min_ante"].setText("10")
    (tmp_path / "bad.toml").write_text("max_antee = 5")
    rules.load_file(tmp_path / "bad.toml")
    assert "Did you mean 'max_ante'" in rules.status.text()
    assert rules.fields.rules().min_ante == 1000


@pytest.mark.parametrize(
    ("key", "typed", "message"),
    [
        ("min_ante", "600", "Minimum Ante (600.00) is above Maximum Ante (500.00)."),
        ("max_ante", "1,000", "Maximum Ante: 1,000 is unclear"),
        ("max_ante", "", "Maximum Ante: fill this in."),
        ("min_bonus", "-1", "Minimum bonus must be above zero."),
        ("boxes", "8", "Boxes must be a whole number from 1 to 7"),
        ("decimals", "999999999", "Decimal places"),
        ("currency", "", "Currency: fill this in."),
        ("chips", "100,25,5", "Chips:"),
        ("exchange_fees", "1 2 3", "Exchange fees must list five fees"),
        ("exchange_fees", "1 2 x 2 1", "Exchange fees: 'x' is not a number of Antes"),
        ("bet_odds.flush", "", "Flush, Bet must be a whole number from 1"),
        ("bonus_odds.flush", "7.5", "Flush, bonus: '7.5' is not a whole number."),
    ],
)
def test_a_mistake_names_its_field_and_cannot_be_saved(rules, key, typed, message):
    rules.fields.edits[key].setText(typed)
    assert message in rules.changes.text()
    assert not rules.save_button.isEnabled()


def test_a_refused_save_keeps_what_was_typed(live, rules):
    play(live)
    rules.fields.edits["currency"].setText("USD")
    dialog = rules.ask_to_save()
    dialog.confirm.click()
    assert "already recorded in EUR" in dialog.status.text()
    dialog.reject()
    assert rules.fields.edits["currency"].text() == "USD"


def test_refreshing_follows_the_house_but_keeps_unsaved_typing(live, rules):
    configure.save_rules(live.station, rules_from_text("min_ante = 10"), login("Mara"))
    rules.refresh()
    assert rules.fields.edits["min_ante"].text() == "10"
    rules.fields.edits["max_ante"].setText("900")
    configure.save_rules(live.station, rules_from_text("min_ante = 20"), login("Mara"))
    rules.refresh()
    assert "Minimum Ante: 20 → 10\nMaximum Ante: 500 → 900" in rules.changes.text()


def test_closing_with_unsaved_changes_warns_first(house, rules):
    rules.fields.edits["max_ante"].setText("900")
    house.reject()
    assert house.isVisible() and house.status.text().startswith("Rules: not saved")
    house.reject()
    assert not house.isVisible()


def test_a_manager_at_the_table_is_warned_but_shown_no_figure(qtbot, house, rules):
    rules.fields.edits["max_ante"].setText("1000")
    assert not rules.edge.isVisible()
    can_odds(rules_from_text("bet_odds.pair = 2"), -0.25)
    rules.fields.edits["bet_odds.pair"].setText("2")
    asking = rules.ask_to_save()
    assert "not been worked out" in asking.caution.text()
    qtbot.waitUntil(lambda: rules.edge.complete, timeout=60_000)
    assert asking.caution.text() == "The player would be ahead on the main game."
    assert not any("%" in label.text() for label in house.findChildren(QLabel))
    asking.reject()
    rules.revert()
    assert not rules.edge.isVisible()


def test_the_edge_is_shown_only_to_a_manager_at_the_desk(qtbot, desk):
    at_desk = shown(qtbot, RulesPage(desk))
    at_desk.fields.edits["bonus_odds.straight"].setText("200")
    asking = at_desk.ask_to_save()
    assert "player would be ahead on the bonus, by" in asking.caution.text()
    asking.reject()
    desk.sign_in(login("Audrey"), Permission.READ)
    at_desk.refresh()
    assert not at_desk.edge.isVisible()
    assert not at_desk.save_button.isEnabled()


def test_an_auditor_sees_the_pages_and_can_change_nothing(qtbot, desk):
    desk.sign_in(login("Audrey"), Permission.READ)
    rules, people, settings = (shown(qtbot, p(desk)) for p in (RulesPage, StaffPage, SettingsPage))
    assert not rules.edge.isVisible() and len(people.table.rows) == 5
    for widget in (rules.fields.edits["min_ante"], people.add_button, settings.save_button):
        assert not widget.isEnabled()


def test_adding_and_retiring_someone(qtbot, desk):
    page = shown(qtbot, StaffPage(desk))
    page.add_button.click()
    form = opened(page)
    form.name.setText("<b>Жанна</b> & Co")
    form.role.choose(Role.SUPERVISOR)
    type_pin(form.pin, "8351")
    form.confirm.click()
    assert desk.require(Permission.APPROVE, Credentials("<b>жанна</b> & co", "8351"))
    page.table.choose(0)
    page.change_button.click()
    form = opened(page)
    form.active.setChecked(False)
    form.confirm.click()
    cells = [page.table.source.index(5, place).data() for place in range(3)]
    assert cells == ["<b>Жанна</b> & Co", "Supervisor", "Left"]


def test_a_manager_who_changes_their_own_pin_can_go_on(live, house):
    house.tabs.setCurrentIndex(1)
    people, settings = house.pages["Staff"], house.pages["Settings"]
    people.table.choose(3)
    people.pin_button.click()
    form = opened(people)
    type_pin(form.new_pin, "8351")
    form.confirm.click()
    settings.as_dealt.choose(True)
    settings.save()
    assert people.status.text() == "Mara has a new PIN."
    assert live.station.terminal.as_dealt
    assert live.station.journal.events(SignInFailed) == []


def test_settings_are_saved_together_or_not_at_all(qtbot, desk, tmp_path):
    page = shown(qtbot, SettingsPage(desk))
    page.casino.time_zone.setText("new york")
    page.casino.paper.choose(Paper.LETTER)
    page.notify_above.setText("1200,50")
    page.backup.edit.setText("backups")
    page.save()
    assert "Backup folder: give the full path" in page.status.text()
    assert desk.house.settings == SETTINGS
    page.backup.edit.setText(f'"{tmp_path}"')
    page.save()
    assert desk.house.settings == replace(
        SETTINGS, time_zone="America/New_York", paper=Paper.LETTER, notify_above=120_050
    )
    assert desk.terminal == TerminalSaved(backup_folder=str(tmp_path))
    assert not page.unsaved


def test_a_players_threshold_is_set_and_emptied(qtbot, desk):
    page = shown(qtbot, SettingsPage(desk))
    for typed, stored in {"5000": 5000_00, " ": 0}.items():
        page.player_threshold.setText(typed)
        page.save()
        assert (desk.house.settings.player_threshold, page.unsaved) == (stored, False)


def test_the_theme_is_remembered(qapp, tmp_path):
    theme.apply_theme(chosen_palette(tmp_path))
    toggle_theme(tmp_path)
    assert chosen_palette(tmp_path) is theme.palette() is theme.LIGHT
    toggle_theme(tmp_path / "missing")
    assert theme.palette() is theme.DARK


def test_the_showdown_chip_colours_and_sounds_are_set(qtbot, desk):
    page = shown(qtbot, SettingsPage(desk))
    assert not (page.unsaved or page.lost_alone.chosen or page.from_lowest.chosen)
    page.from_lowest.choose(True)
    page.lost_alone.choose(True)
    page.sounds.choose(False)
    page.chip_colours.buttons[2500].click()
    picker = opened(page, QColorDialog)
    picker.setCurrentColor(QColor("#ffee00"))
    picker.accept()
    page.save()
    assert desk.house.settings == replace(
        SETTINGS,
        showdown_from_lowest=True,
        lost_without_supervisor=True,
        chip_colours=((2500, "#ffee00"),),
    )
    assert not desk.terminal.sounds and not page.unsaved


def test_saving_one_setting_keeps_all_the_others(qtbot, desk):
    colours = ((700, "#010203"), (500, "#0a0b0c"))
    before = replace(
        SETTINGS, showdown_from_lowest=True, lost_without_supervisor=True, chip_colours=colours
    )
    configure.save_settings(desk, before)
    configure.save_terminal(desk, replace(desk.terminal, sounds=False))
    page = shown(qtbot, SettingsPage(desk))
    page.notify_after.setText("9")
    page.as_dealt.choose(True)
    page.save()
    assert desk.house.settings == replace(before, notify_after_days=9)
    assert desk.terminal.as_dealt and not desk.terminal.sounds


@pytest.mark.parametrize("size", [(1004, 708), (780, 1220)])
def test_a_tables_pages_need_no_scrolling_sideways_on_a_small_screen(qtbot, live, size):
    house = shown(qtbot, HouseDialog(live.station))
    house.gate.pad.submitted.emit(login("Mara"))
    house.resize(*size)
    for page in house.pages.values():
        house.tabs.setCurrentWidget(page)
        qtbot.wait(20)
        assert house.size().toTuple() == size
        assert not any(a.horizontalScrollBar().maximum() for a in page.findChildren(QScrollArea))
