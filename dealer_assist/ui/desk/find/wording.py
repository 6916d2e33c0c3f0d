"""What the Find page says about a search."""

from collections import Counter
from collections.abc import Collection, Sequence

from dealer_assist.game.cards import cards_label
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.typed_cards import UNCLEAR_RANK, parse_typed_cards
from dealer_assist.queries.search.conditions import Match
from dealer_assist.queries.search.filters import HandFilters
from dealer_assist.queries.search.hands import Hit
from dealer_assist.queries.search.meanings import Meanings
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.phrases import listed, shortened

_NAMES_LISTED = 3
_LONGEST_NAME = 30


def how_it_was_read(meanings: Meanings) -> str:
    if meanings.is_nothing:
        return unclear_card(meanings.text) or _(
            "That matches no name, round, dispute or cards. Use the filters for the rest."
        )
    readings = []
    if meanings.round:
        readings.append(pgettext("read as", "round {number}").format(number=meanings.round))
    if meanings.dispute:
        readings.append(pgettext("read as", "dispute {number}").format(number=meanings.dispute))
    if meanings.cards:
        held = _("{cards} in the player's or the dealer's hand")
        readings.append(held.format(cards=cards_label(meanings.cards)))
    if len(meanings.players) > _NAMES_LISTED:
        count = len(meanings.players)
        many = ngettext("part of {count} player's name", "part of {count} players' names", count)
        readings.append(many.format(count=count))
    else:
        readings += _each(pgettext("read as", "the player {name}"), meanings.players)
    readings += _each(pgettext("read as", "the dealer {name}"), meanings.dealers)
    readings += _each(pgettext("read as", "the deck {name}"), meanings.decks)
    return _("Read as {readings}.").format(readings=listed(readings, "or"))


def unclear_card(text: str) -> str:
    """Empty, unless the text has a card that could be either of two."""
    try:
        parse_typed_cards(text)
    except Refusal as refusal:
        return refusal.message if refusal.code == UNCLEAR_RANK else ""
    return ""


def _each(phrase: str, names: Collection[str]) -> list[str]:
    return [phrase.format(name=shortened(name, _LONGEST_NAME)) for name in sorted(names)]


def how_many(hits: Sequence[Hit], *, more: bool) -> str:
    counts = Counter(hit.match for hit in hits)
    exact, others = counts[Match.EXACT], len(hits) - counts[Match.EXACT]
    if more and not others:
        return _("The newest hands are first. Scroll down for more.")
    found = ngettext("{count} hand matches.", "{count} hands match.", exact).format(count=exact)
    rest = _("Hands in grey fit the time, but are unknown or differ.") if others else ""
    return " ".join([found if exact else _("No hand matches."), rest]).strip()


def why_none(filters: HandFilters, meanings: Meanings | None) -> str:
    if meanings and meanings.is_nothing:
        return _("Type only a name, a number or cards. Choose the time, box and hand above.")
    if not meanings and filters._replace(text="") == HandFilters():
        return _("No hand has been recorded yet.")
    if not filters.time and (filters.hand or (meanings and meanings.cards)):
        return _("Choose a time to see also the hands that were not shown, or that differ.")
    return _("Try a longer time, or fewer filters.")
