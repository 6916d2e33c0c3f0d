"""How rulings and hands are named on the desk's pages."""

from dealer_assist.game.money import Currency
from dealer_assist.journal.events.cases import HandRef, Ruling
from dealer_assist.text.phrases import hand_place
from dealer_assist.ui.desk.desk import Desk

RULING_NAMES = {ruling: ruling.capitalize() for ruling in Ruling} | {Ruling.UPHOLD: "Uphold result"}
"""A bare "uphold" would be taken to mean the player's claim."""


def movement(amount: int, currency: Currency) -> str:
    if not amount:
        return "No chips move"
    money = f"{currency.column(abs(amount))} {currency.code}"
    return f"Pay the player {money}" if amount > 0 else f"Take {money} back from the player"


def place_of(desk: Desk, hand: HandRef) -> str:
    names = (journal.name for journal in desk.records.journals if journal.id == hand.journal)
    return hand_place(next(names, "A table not held here"), hand.round, hand.box)
