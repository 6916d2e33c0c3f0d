"""The dealer's sheet: a round and its mishaps, as docs/dealer.md has them. It reads no journal."""

from datetime import UTC, datetime
from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.integrity.wording import Verdict
from dealer_assist.statements.heading import Heading
from dealer_assist.text import _
from dealer_assist.text.dates import moment_text

_Rows = list[tuple[str, str, str]]
# Not translated: these are printed on the keys.
_UNDO_KEY, _PAD_UNDO_KEY = "Backspace", "Del"


class DealerSheet(NamedTuple):
    heading: Heading
    opening: str
    steps: list[str]
    remarks: list[str]
    keys: _Rows
    """A task, its keys on a keyboard, and those on a numeric pad."""
    mishaps: _Rows
    """What happened, what to do, and whether it takes a supervisor."""
    menu_note: str


def dealer_sheet(author: str, now_ms: int) -> DealerSheet:
    heading = Heading(
        title=_("Dealer's sheet"),
        casino=_("Oasis Poker"),
        table="",
        period="",
        time_zone="",
        currency=Currency("", 0),
        author=author,
        printed=moment_text(datetime.fromtimestamp(now_ms / 1000, UTC).astimezone()),
        rule_sets="",
        side="",
        training=False,
        verdict=Verdict(sound=True, is_whole=True, headline="", lines=(), in_full=()),
    )
    return DealerSheet(
        heading,
        _(
            "Follow the large prompt under the felt. Every button shows its keys, and the big "
            "button is Enter."
        ),
        _steps(),
        _remarks(),
        _keys(),
        _mishaps(),
        _("“Menu 4 1” means: open the menu, press 4, then press 1."),
    )


def _steps() -> list[str]:
    return [
        _(
            "Check the stakes. Each box keeps its stakes from the last round, shown in grey. To "
            "change an Ante, tap one of the box's recent Antes, or choose the box and type the "
            "amount."
        ),
        _("Cut at least five cards, and press “Deal”."),
        _(
            "Enter your up card. Tap it, or type its rank and then its suit: Q H is the queen of "
            "hearts."
        ),
        _(
            "Enter each box's decision: fold, bet, or buy cards. For a fold or an exchange, take "
            "what the screen says. When everyone left is betting, press “The rest bet”. Boxes that "
            "bought cards bet too."
        ),
        _("Enter your other four cards."),
        _(
            "Settle one box at a time. Enter the hand that is asked for, PAY or TAKE as shown, and "
            "sweep it. Starting the next hand marks the box as paid. If you have no game and a box "
            "has no bonus hand, press “No bonus hand”."
        ),
        _("After the last box, press “Paid”."),
    ]


def _remarks() -> list[str]:
    return [
        _(
            "A player with two boxes decides the first before looking at the second. Any further "
            "boxes are blind."
        ),
        _(
            "Jackpot. Press “Jackpot” on each box that stakes on it. The mark stays until you take "
            "it off."
        ),
        _(
            "A bonus paid before an exchange. Press “Claim” in place of “Buy”, and enter the five "
            "cards."
        ),
        _(
            "Camera. Check the cards that appear, pay or take, and press “Confirm, paid”. Tap a "
            "wrong or blank card to change it. You can always type the hand instead."
        ),
        _(
            "Chips and the shift are under Menu 7, as is a new dealer or deck. For a float, fill "
            "or credit, type how many of each chip, with + between. Then give the slip's number, "
            "and call a supervisor."
        ),
    ]


def _keys() -> _Rows:
    shown = _("+ 3, then the number shown")
    return [
        (_("Choose a box"), "←  →", "/  *"),
        (_("Use a recent Ante, or stake on the jackpot"), "F1–F7,  Y", shown),
        (_("Go from the Ante to the Bonus"), "↓", "-"),
        (_("Name the player, or make a box blind"), "P,  N", shown),
        (_("Stake all boxes alike, or clear a box"), "=,  Z", shown),
        (_("Enter a rank: 2 to 9, 10, J, Q, K, A"), "2–9  T  J  Q  K  A", "2–9  0  /  *  -  1"),
        (_("Enter a suit: ♠ ♥ ♦ ♣"), "S  H  D  C", "1  2  3  4"),
        (_("Fold, bet, or buy one to five cards"), "F  B  1–5", "0  9  1–5"),
        (_("Claim a bonus before buying"), "W", "-"),
        (_("Undo, until the box is paid"), _UNDO_KEY, _PAD_UNDO_KEY),
        (_("Flag a dispute, or withdraw the flag"), "X", "+ 1"),
        (_("Replay, print or correct the last hands"), "R", "+ 2"),
        (_("Open the menu, and go back"), "M,  Esc", "+"),
    ]


def _mishaps() -> _Rows:
    yes, once_paid = _("Yes"), _("Once the box is paid")
    menu = _("Menu {keys}").format
    return [
        (_("You entered the wrong card"), _("Tap it on the felt, or Menu 4 1"), once_paid),
        (
            _("You swapped two cards, or entered the wrong card as a discard"),
            menu(keys="4 6"),
            once_paid,
        ),
        (_("You entered the wrong stake"), menu(keys="4 2"), _("After the deal")),
        (
            _("You entered the wrong decision"),
            _("Undo, or Menu 4 3"),
            _("After you open your hand"),
        ),
        (
            _("You paid a different amount"),
            _("P, or Menu 4 5"),
            _("Only later, to resolve it with Menu 6"),
        ),
        (
            _("You swept a losing hand before entering it"),
            _("“Lost, cards not recorded”, L. A bonus or jackpot hand needs its cards"),
            _("Yes, unless the house lets dealers do it"),
        ),
        (_("Rounds were not entered"), menu(keys="7 9"), yes),
        (
            _("A misdeal, an exposed card, a fouled deck, or a box with too many or too few cards"),
            _("Menu 5, then RETURN what is shown"),
            yes,
        ),
        (_("You voided by mistake"), _("Undo. Once the round is closed, Menu 5 9"), yes),
        (
            _("A stake is outside the limits, or too few cards are left to exchange"),
            _("Enter it as it is, and take no fee yet"),
            yes,
        ),
        (
            _("A box shows WAIT, or wins the jackpot"),
            _("Press the big button, and pay afterwards"),
            yes,
        ),
        (
            _("The screen shows PLAY STOPPED"),
            _("Stop dealing. It resumes by itself once the cause is cured"),
            _("Call one"),
        ),
        (
            _("A crash or a power cut"),
            _(
                "Start again and sign in. The round is still there. If you were typing a hand, "
                "type it again"
            ),
            _("No"),
        ),
    ]
