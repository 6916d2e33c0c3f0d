from dataclasses import replace

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import TerminalSaved
from dealer_assist.rule_files import house_rules, rules_from_text
from dealer_assist.services import configure, opening
from dealer_assist.services.rule_changes import honestly_named, rule_changes
from dealer_assist_reports import FONT_FOLDER
from tests.support import SETTINGS, deal, login, play

MARA = login("Mara")
RICH_FLUSH = rules_from_text("[bet_odds]\nflush = 6")
DOLLARS = replace(house_rules(), currency=Currency("USD", 2))


@pytest.fixture
def desk(live, folder, clock):
    with opening.open_desk_station(folder, clock) as desk:
        yield desk


def test_a_change_at_the_desk_applies_at_the_table_from_the_next_round(live, desk):
    deal(live)
    configure.save_rules(desk, RICH_FLUSH, MARA)
    configure.save_terminal(desk, TerminalSaved(as_dealt=True), MARA)
    live.station.sync_house()
    paid = live.do(do.Pay()).state
    assert (paid.rules, paid.as_dealt) == (house_rules(), False)
    begun = live.do(do.PlaceStakes((do.Stake(1, 1000, 0, ""),))).state
    assert (begun.rules, begun.as_dealt) == (RICH_FLUSH, True)


@pytest.mark.parametrize(("decimals", "threshold"), [(0, 500), (3, 500_000)])
def test_other_decimals_keep_the_regulators_threshold_at_its_worth(live, decimals, threshold):
    rules = replace(house_rules(), currency=Currency("XTS", decimals))
    configure.save_rules(live.station, rules, MARA)
    assert live.station.house.settings.notify_above == threshold


def test_the_latest_settings_win_in_both_windows_and_then_rest(live, desk, tmp_path):
    table = live.station
    configure.save_terminal(desk, TerminalSaved(as_dealt=True), MARA)
    configure.save_terminal(table, TerminalSaved(share_folder=str(tmp_path)), MARA)
    configure.save_settings(table, replace(SETTINGS, casino="Renamed"), MARA)
    heads = []
    for _ in range(2):
        desk.sync_house()
        table.sync_house()
        heads.append((desk.journal.head(), table.journal.head()))
    assert desk.terminal == table.terminal == TerminalSaved(share_folder=str(tmp_path))
    assert desk.house.settings.casino == "Renamed"
    assert heads[0] == heads[1]


@pytest.mark.parametrize(
    ("save", "value"),
    [
        (configure.save_rules, RICH_FLUSH),
        (configure.save_settings, SETTINGS),
        (configure.save_terminal, TerminalSaved()),
    ],
)
@pytest.mark.parametrize("who", [None, login("Sven"), login("Audrey")])
def test_only_a_manager_configures(live, save, value, who):
    with pytest.raises(Refusal, match="may not change staff, rules or settings"):
        save(live.station, value, who)


def test_the_currency_is_fixed_by_the_first_round(live, desk):
    configure.save_rules(desk, DOLLARS, MARA)
    play(live)
    for other in (house_rules(), replace(DOLLARS, currency=Currency("USD", 0))):
        with pytest.raises(Refusal, match="already recorded in USD"):
            configure.save_rules(desk, other, MARA)


@pytest.mark.parametrize(
    ("save", "value", "message"),
    [
        (configure.save_rules, house_rules(), "already the rules"),
        (configure.save_rules, replace(house_rules(), min_ante=10**6), "above max_ante"),
        (configure.save_settings, replace(SETTINGS, casino=" "), "casino's name"),
        (configure.save_settings, replace(SETTINGS, time_zone="Mars/Base"), "not a time zone"),
        (configure.save_settings, replace(SETTINGS, day_starts_minute=1440), "23:59"),
        (configure.save_settings, replace(SETTINGS, notify_above=-1), "negative"),
        (configure.save_terminal, TerminalSaved(share_folder="share"), "full path"),
        (configure.save_terminal, TerminalSaved(extra_font=__file__), "not a TrueType"),
        (configure.save_terminal, TerminalSaved(extra_font=__file__ + "x"), "Cannot read"),
    ],
)
def test_a_bad_value_is_refused_and_records_nothing(live, save, value, message):
    head = live.station.journal.head()
    with pytest.raises(Refusal, match=message):
        save(live.station, value, MARA)
    assert live.station.journal.head() == head


def test_a_real_font_is_accepted(live):
    font = str(FONT_FOLDER / "DejaVuSans.ttf")
    configure.save_terminal(live.station, TerminalSaved(extra_font=font), MARA)
    assert live.station.terminal.extra_font == font


def test_changes_are_listed_in_a_managers_words():
    after = rules_from_text(
        'name = "House sheet"\nante_on_win = "push"\nmax_bet_payout = 10000\n'
        "exchange_fees = [1.5, 2, 3, 2, 1]\n[bonus_odds]\nstraight = 0"
    )
    assert rule_changes(house_rules(), honestly_named(after)) == [
        ("Ante on a win", "Paid 1:1", "Returned unpaid"),
        ("Exchange fees", "1 · 2 · 3 · 2 · 1", "1.5 · 2 · 3 · 2 · 1"),
        ("Maximum Bet payout", "none", "10,000"),
        ("Straight, bonus", "50:1", "loses"),
        ("Name of the rule set", "House sheet", "House sheet, amended"),
    ]
    assert honestly_named(house_rules()) == house_rules()


def test_chip_colours_are_checked_and_follow_a_change_of_decimals():
    settings = replace(SETTINGS, chip_colours=((50, "#000000"), (500, "#ff0000")))
    in_yen = configure.in_currency(settings, Currency("EUR", 2), Currency("JPY", 0))
    assert in_yen.chip_colours == ((5, "#ff0000"),)
    with pytest.raises(Refusal, match="#rrggbb"):
        configure.checked_settings(replace(SETTINGS, chip_colours=((500, "red; x"),)))
