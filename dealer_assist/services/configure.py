"""A manager's changes to rules and settings. They apply from the next round."""

from dataclasses import replace

from dealer_assist.audit.records import Records
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import parse_rules, rules_text
from dealer_assist.game.rules import Rules
from dealer_assist.journal.calendar import Calendar
from dealer_assist.journal.house_events import RulesSaved, Settings, SettingsSaved, TerminalSaved
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.text import required


def checked_rule_text(rules: Rules) -> str:
    """Rules made in a form pass the same checks as rules from a file."""
    return rules_text(parse_rules(rules_text(rules)))


def checked_settings(settings: Settings) -> Settings:
    Calendar(settings)
    if settings.notify_above < 0 or settings.notify_after_days < 0:
        raise Refusal("bad_settings", "The regulator's thresholds cannot be negative.")
    return replace(settings, casino=required(settings.casino, "the casino's name"))


def save_rules(station: Station, rules: Rules, who: Credentials | None = None) -> None:
    manager = station.require(Permission.MANAGE, who)
    station.sync_house()
    text, currency = checked_rule_text(rules), station.house.rules.currency
    if text == station.house.rule_text:
        raise Refusal("no_change", "These are already the rules in force.")
    if rules.currency != currency and _has_play(station):
        raise Refusal(
            "currency_fixed",
            f"Rounds are already recorded in {currency.code}, and totals cannot mix currencies. "
            "Set up a new data folder for another currency.",
        )
    revision = station.house.next_revision(station.clock())
    station.record(RulesSaved(text, revision, manager.id), by=manager)


def save_settings(station: Station, settings: Settings, who: Credentials | None = None) -> None:
    manager = station.require(Permission.MANAGE, who)
    station.sync_house()
    revision = station.house.next_revision(station.clock())
    station.record(SettingsSaved(checked_settings(settings), revision, manager.id), by=manager)


def save_terminal(
    station: Station, terminal: TerminalSaved, who: Credentials | None = None
) -> None:
    station.record(terminal, by=station.require(Permission.MANAGE, who))


def _has_play(station: Station) -> bool:
    with Records(station.folder) as records:
        return any(table.last_round() for table in records.tables)
