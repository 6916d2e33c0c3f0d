"""What is listed about each hand that was found."""

from collections.abc import Callable, Sequence
from functools import partial

from dealer_assist.game.cards import Card, cards_label
from dealer_assist.game.ranking import Hand
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import Flag, hand_flags
from dealer_assist.queries.search.conditions import Match
from dealer_assist.queries.search.hands import Hit
from dealer_assist.queries.search.meanings import Meanings
from dealer_assist.statements.flags import flag_labels
from dealer_assist.text import _, pgettext
from dealer_assist.text.dates import recent_moment_text, sortable_moment_text
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.widgets.records import RecordColumn

# Places in `hit_columns`.
_TABLE, _HAND, _NET, _DEALERS_CARDS, _DEALER = 1, 6, 7, 8, 9
_LEAST_STRETCHED = 104
_YEAR_OBVIOUS_MS = 180 * DAY_MS


def hit_columns(desk: Desk) -> list[RecordColumn[Hit]]:
    plain = partial(RecordColumn[Hit], colour=lambda h: "" if h.match is Match.EXACT else "muted")
    return [
        plain(_("Began"), 132, partial(_began, desk)),
        plain(_("Table"), 72, lambda hit: hit.table),
        plain(_("Round"), 64, lambda hit: str(hit.round.round), right=True),
        plain(_("Box"), 40, lambda hit: str(hit.box.box) if hit.box else "", right=True),
        plain(_("Player"), 0, lambda hit: hit.box.player if hit.box else ""),
        _cards(_("Cards"), lambda hit: hit.box.cards if hit.box else "", _("Not shown")),
        plain(pgettext("kind of hand", "Hand"), 114, _hand),
        plain(_("Net paid"), 78, _net, right=True),
        _cards(_("Dealer's cards"), lambda hit: hit.round.dealer_cards, ""),
        plain(_("Dealer"), 104, lambda hit: desk.records.name_of(hit.round.dealer)),
        RecordColumn(_("Notes"), 0, partial(_notes, desk), colour=lambda hit: "warning"),
    ]


def columns_to_hide(
    widths: Sequence[int], room: int, meanings: Meanings | None, *, one_table: bool
) -> set[int]:
    """The least needed give way to the player and the notes. What the text may match stays."""
    may_go = {
        _DEALER: not (meanings and meanings.dealers),
        _DEALERS_CARDS: not (meanings and meanings.cards),
        _TABLE: one_table,
        _HAND: bool(meanings and meanings.cards),
        _NET: bool(meanings and meanings.cards),
    }
    hidden, needed = set(), sum(width or _LEAST_STRETCHED for width in widths)
    for place in filter(may_go.get, may_go):
        if needed > room:
            hidden.add(place)
            needed -= widths[place]
    return hidden


def _began(desk: Desk, hit: Hit) -> str:
    moment = desk.records.house.calendar.local(hit.round.began_ms)
    if desk.station.clock() - hit.round.began_ms < _YEAR_OBVIOUS_MS:
        return recent_moment_text(moment, seconds=True)
    return sortable_moment_text(moment)


def _cards(title: str, cards: Callable[[Hit], str], unseen: str) -> RecordColumn[Hit]:
    def text(hit: Hit) -> str:
        return cards_label(map(Card, cards(hit).split())) or (unseen if hit.box else "")

    return RecordColumn(title, 150, text, colour=lambda hit: "muted", cards=cards)


def _hand(hit: Hit) -> str:
    if hit.box is None:
        return _("In play") if hit.round.status == "open" else pgettext("hand found", "Void")
    if hit.box.outcome == Outcome.FOLD:
        return _("Folded")
    return Hand(hit.box.hand).label if hit.box.hand else Outcome(hit.box.outcome).label


def _net(hit: Hit) -> str:
    return hit.currency.column(hit.box.paid, signed=True) if hit.box else ""


def _notes(desk: Desk, hit: Hit) -> str:
    """How it departs from the search, its disputes, and then its flags."""
    marks = {Match.UNKNOWN: [_("Unknown")], Match.DIFFERENT: [_("Differs")]}
    flags, disputes = hit.round.flags, []
    if hit.box:
        flags = hand_flags(hit.round, hit.box)
        at_desk = desk.cases.disputes_of(HandRef(hit.journal, hit.round.round, hit.box.box))
        disputes = [_("Dispute {number}").format(number=dispute.number) for dispute in at_desk]
    if not disputes and hit.round.flags & Flag.DISPUTED:
        disputes = [_("Flagged") if flags & Flag.DISPUTED else _("Round flagged")]
    shown = flags & ~(Flag.DISPUTED | Flag.APPROVED)
    labels = [label for flag, label in flag_labels().items() if shown & flag]
    return ", ".join([*marks.get(hit.match, []), *disputes, *labels])
