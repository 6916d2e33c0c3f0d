"""Pieces of wording that several statements have in common."""

from collections.abc import Iterable

from dealer_assist.game.events import BoxSettled
from dealer_assist.game.money import Currency
from dealer_assist.text import _
from dealer_assist.text.reasons import reason_text


def box_results(results: Iterable[BoxSettled], currency: Currency) -> str:
    text = _("box {box}: {net}")
    return ", ".join(text.format(box=r.box, net=currency.text(r.net, signed=True)) for r in results)


def with_reason(label: str, stored: str) -> str:
    """A name or a label, followed by the reason if one was given."""
    if not stored:
        return label
    return _("{label} (“{reason}”)").format(label=label, reason=reason_text(stored))
