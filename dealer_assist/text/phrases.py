"""Pieces of wording that windows, reports and commands have in common."""

from collections.abc import Iterable
from typing import Literal

from dealer_assist.text.amounts import count_text
from dealer_assist.text.language import _, locale_name, ngettext
from dealer_assist.text.reasons import reason_text


def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    """1, 2 and 3, or with `style`, 1, 2 or 3."""
    from babel.lists import format_list

    return format_list([str(item) for item in items], style, locale_name())


def round_place(table: str, number: int) -> str:
    return _("{table}, round {round}").format(table=table, round=number)


def hand_place(table: str, number: int, box: int) -> str:
    return _("{table}, round {round}, box {box}").format(table=table, round=number, box=box)


def shift_place(table: str, shift: int) -> str:
    return _("{table}, shift {shift}").format(table=table, shift=shift)


def bytes_text(count: int) -> str:
    return ngettext("{count} byte", "{count} bytes", count).format(count=count_text(count))


def rounds_text(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=count_text(count))


def boxes_text(count: int) -> str:
    return ngettext("{count} box", "{count} boxes", count).format(count=count_text(count))


def gap_text(rounds: int | None, reason: str) -> str:
    if rounds is None:
        text = _("An unknown number of rounds went unrecorded (“{reason}”).")
    else:
        text = ngettext(
            "About {count} round went unrecorded (“{reason}”).",
            "About {count} rounds went unrecorded (“{reason}”).",
            rounds,
        )
    return text.format(count=count_text(rounds or 0), reason=reason_text(reason))


def shortened(text: str, longest: int) -> str:
    """At most `longest` characters, of which the last is … if any were left out."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def desk_name(journal_id: str) -> str:
    """Every desk's journal has the same name, so its id tells it from the others."""
    return _("Desk {id}").format(id=journal_id[:6])
