"""A manager's changes to rules and settings. They apply from the next round."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from zoneinfo import available_timezones

from dealer_assist.files import whole_file
from dealer_assist.floor.server.address import is_like_address, server_address
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import parse_rules, rules_text
from dealer_assist.game.rules import Rules
from dealer_assist.journal.calendar import Calendar
from dealer_assist.journal.events.floor import TableRulesSet
from dealer_assist.journal.events.house import RulesSaved, Settings, SettingsSaved, TerminalSaved
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_rules import set_for_tables, tables_apart
from dealer_assist.services.letterhead import LARGEST_LOGO_BYTES
from dealer_assist.services.output_path import check_output
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.typed_text import optional, required
from dealer_assist.text import _

_LONGEST_APPEAL = 400
_TRUETYPE_SIGNATURES = (b"\0\1\0\0", b"true", b"ttcf")


def checked_rule_text(rules: Rules) -> str:
    """Rules made in a form pass the same checks as rules from a file."""
    return rules_text(parse_rules(rules_text(rules)))


def checked_settings(settings: Settings) -> Settings:
    Calendar(settings)
    if settings.notify_above < 0 or settings.notify_after_days < 0:
        raise Refusal("bad_settings", _("The regulator's thresholds cannot be negative."))
    if settings.gap_above < 0:
        raise Refusal("bad_settings", _("The gap in the chips cannot be negative."))
    if settings.player_threshold < 0:
        raise Refusal("bad_settings", _("A player's daily threshold cannot be negative."))
    if not all(re.fullmatch("#[0-9a-fA-F]{6}", colour) for chip, colour in settings.chip_colours):
        raise Refusal("bad_settings", _("Give each chip's colour as #rrggbb."))
    if len(settings.logo) > LARGEST_LOGO_BYTES:
        raise Refusal("bad_logo", _("The logo is too large. Choose its picture again."))
    return replace(
        settings,
        casino=required(settings.casino, _("Enter the casino's name.")),
        licence=optional(settings.licence),
        appeal=optional(settings.appeal, _LONGEST_APPEAL),
    )


def in_currency(settings: Settings, old: Currency, new: Currency) -> Settings:
    """Amounts are stored in the smallest unit, so other decimals would change their worth."""
    colours = tuple(
        (chip * new.unit // old.unit, colour)
        for chip, colour in settings.chip_colours
        if chip * new.unit % old.unit == 0
    )
    return replace(
        settings,
        notify_above=settings.notify_above * new.unit // old.unit,
        gap_above=settings.gap_above * new.unit // old.unit,
        player_threshold=settings.player_threshold * new.unit // old.unit,
        chip_colours=colours,
    )


@cache
def time_zones() -> list[str]:
    # Not translated: these are names of files that are no zones.
    return sorted(available_timezones() - {"localtime", "Factory"})


def time_zone_meant(typed: str) -> str:
    """Takes any letter case, or a city that only one zone is named for."""
    wanted = typed.casefold().replace(" ", "_")
    exact = [zone for zone in time_zones() if zone.casefold() == wanted]
    found = exact or [zone for zone in time_zones() if zone.casefold().endswith(f"/{wanted}")]
    return found[0] if len(found) == 1 else typed


def write_rule_file(station: Station, rules: Rules, path: Path) -> None:
    check_output(path, station.folder)
    with whole_file(path) as scratch:
        scratch.write_text(rules_text(rules), encoding="utf-8")


def save_rules(station: Station, rules: Rules, who: Credentials | None = None) -> None:
    manager = station.require_manager(who)
    text, currency = checked_rule_text(rules), station.house.rules.currency
    if text == station.house.rule_text:
        raise Refusal("no_change", _("These are already the rules in force."))
    if rules.currency != currency and _has_play(station):
        message = _(
            "Rounds are already recorded in {currency}, and totals cannot mix currencies. "
            "Set up a new data folder for another currency."
        )
        raise Refusal("currency_fixed", message.format(currency=currency.code))
    revision, settings = station.house.next_revision(station.clock()), station.house.settings
    rescaled = in_currency(settings, currency, rules.currency)
    also = [SettingsSaved(rescaled, revision, manager.id)] if rescaled != settings else []
    station.record(RulesSaved(text, revision, manager.id), *also, by=manager)


def save_table_rules(
    station: Station, table: str, rules: Rules, who: Credentials | None = None
) -> None:
    """At the desk. The table takes them whole when it next hears from the desk."""
    manager, text = station.require_manager(who), checked_rule_text(rules)
    house = station.house
    if rules.currency != house.rules.currency:
        message = _("Every table counts in the desk's currency, with the same decimal places.")
        raise Refusal("currency_fixed", message)
    with Records(station.folder) as records:
        if table not in tables_apart(records):
            message = _("{table} is not an accepted table on a machine of its own.")
            raise Refusal("no_such_table", message.format(table=table))
        last = set_for_tables(records.journals).get(table)
    revision = max(station.clock(), last.revision + 1 if last else 0)
    saved = house.rules_saved
    event = TableRulesSet(table, text, revision, manager.id, saved.text, saved.revision)
    station.record(event, by=manager)


def save_settings(station: Station, settings: Settings, who: Credentials | None = None) -> None:
    manager = station.require_manager(who)
    revision = station.house.next_revision(station.clock())
    station.record(SettingsSaved(checked_settings(settings), revision, manager.id), by=manager)


def save_terminal(
    station: Station, terminal: TerminalSaved, who: Credentials | None = None
) -> None:
    """`terminal.server` may hold a login, which goes beside the keys and not into the journal."""
    manager = station.require_manager(who)
    check_terminal(terminal, station.terminal)
    if terminal.server:
        address = server_address(terminal.server)
        address.keep_login(station.folder)
        terminal = replace(terminal, server=str(address))
    revision = max(station.clock(), station.terminal.revision + 1)
    station.record(replace(terminal, revision=revision), by=manager)


def check_terminal(terminal: TerminalSaved, before: TerminalSaved) -> None:
    """The folders need not be there: a share may be down, or a stick unplugged."""
    for what, path in (
        (_("Share folder"), terminal.share_folder),
        (_("Backup folder"), terminal.backup_folder),
        (_("Extra font"), terminal.extra_font),
    ):
        check_not_address(path)
        if path and ("\0" in path or not Path(path).is_absolute()):
            message = _("{field}: give the full path, not {path!r}.")
            raise Refusal("bad_settings", message.format(field=what, path=path[:80]))
    if terminal.server:
        server_address(terminal.server)
    if terminal.extra_font not in ("", before.extra_font):
        _check_font(Path(terminal.extra_font))


def check_not_address(path: str) -> None:
    """A refusal of it as a path would quote its password."""
    if is_like_address(path):
        message = _("Enter a server's address in Settings, under Floor server.")
        raise Refusal("bad_settings", message)


def _check_font(path: Path) -> None:
    try:
        with path.open("rb") as file:
            signature = file.read(4)
    except OSError as error:
        message = _("Cannot read the font {path}: {cause}.").format(path=path, cause=error.strerror)
        raise Refusal("bad_font", message) from error
    if signature not in _TRUETYPE_SIGNATURES:
        message = _("{file} is not a TrueType font, which reports need.")
        raise Refusal("bad_font", message.format(file=path.name))


def _has_play(station: Station) -> bool:
    with Records(station.folder) as records:
        # A journal that cannot be read may well hold rounds.
        return bool(records.unreadable) or any(table.last_round() for table in records.tables)
