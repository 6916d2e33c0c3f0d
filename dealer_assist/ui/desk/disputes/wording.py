"""How rulings and hands are named on the desk's pages."""

from dealer_assist.game.money import Currency
from dealer_assist.journal.events.cases import HandRef, Ruling
from dealer_assist.text import _, pgettext
from dealer_assist.text.phrases import hand_place
from dealer_assist.ui.desk.desk import Desk


def ruling_name(ruling: Ruling) -> str:
    return {
        # A bare "uphold" would be taken to mean the player's claim.
        Ruling.UPHOLD: pgettext("ruling to choose", "Uphold result"),
        Ruling.ADJUST: pgettext("ruling to choose", "Adjust"),
        Ruling.VOID: pgettext("ruling to choose", "Void"),
        Ruling.GOODWILL: pgettext("ruling to choose", "Goodwill"),
    }[ruling]


def movement(amount: int, currency: Currency) -> str:
    if not amount:
        return _("No chips move")
    if amount > 0:
        said = _("Pay the player {amount} {currency}")
    else:
        said = _("Take {amount} {currency} back from the player")
    return said.format(amount=currency.column(abs(amount)), currency=currency.code)


def place_of(desk: Desk, hand: HandRef) -> str:
    names = (journal.name for journal in desk.records.journals if journal.id == hand.journal)
    return hand_place(next(names, _("A table not held here")), hand.round, hand.box)
