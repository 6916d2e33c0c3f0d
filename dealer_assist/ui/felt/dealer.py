"""Laying out the top of the felt: the dealer's hand, and what stands to its left."""

from collections.abc import Iterator

from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.explanation import describe
from dealer_assist.game.ranking import qualifies
from dealer_assist.game.round import Round, Stage
from dealer_assist.game.rules import Rules
from dealer_assist.text import _
from dealer_assist.ui.felt.canvas import Face, Shape
from dealer_assist.ui.felt.faces import CardBack, CardSlot, Lettering, Stamp
from dealer_assist.ui.felt.marks import Marks, card_shape
from dealer_assist.ui.felt.pen import LEFT

DEALER_WIDTH, DEALER_HEIGHT = 860, 82
"""The least room that it needs."""
_CARD_WIDTH, _CARD_HEIGHT = 54, 75


def dealer_shapes(
    state: Round, marks: Marks, banner: str, limits: bool, width: float, height: float
) -> Iterator[Shape]:
    middle, top = round(width / 2), round((height - DEALER_HEIGHT) / 2)
    for place, face in enumerate(_hand(state, marks)):
        left = middle - 150 + place * 59 + (10 if place == HAND_SIZE - 1 else 0)
        yield card_shape((left, top, _CARD_WIDTH, _CARD_HEIGHT), face, None)
    yield from _qualifying(state, middle + 170, top, middle - 180)
    room = min(middle - 180, 340)
    left = middle - 170 - room
    stamps = [Stamp(text, "warning", 18) for text in (banner, _flags(state)) if text]
    for place, stamp in enumerate(stamps):
        yield Shape((left, top + 2 + place * 38, room, 33), stamp)
    if limits and not stamps:
        title = Lettering(" ".join(_("Oasis Poker").upper()), 22, "accent", bold=True)
        yield Shape((left, top, room, 28), title)
        lines = _limits(state.rules)
        pitch = min(48 / len(lines), 20)
        for place, line in enumerate(lines):
            yield Shape(
                (left, top + 30 + place * pitch, room, pitch), Lettering(line, 14, "on_felt")
            )


def _hand(state: Round, marks: Marks) -> list[Face]:
    """The up card is last."""
    known = marks.faces(state.dealer_cards)
    if marks.entering is Stage.UP_CARD:
        return [*[CardBack()] * (HAND_SIZE - 1), *marks.entry_faces(1)]
    if marks.entering is Stage.DEALER:
        return [*marks.entry_faces(HAND_SIZE - 1), *known]
    hidden: Face = CardBack() if state.was_dealt else CardSlot()
    return [*[hidden] * (HAND_SIZE - len(known)), *known]


def _qualifying(state: Round, left: float, top: float, room: float) -> Iterator[Shape]:
    if state.dealer is None:
        rule = _("Dealer qualifies with Ace-King or better")
        yield Shape((left, top, room, _CARD_HEIGHT), Lettering(rule, 14, "on_felt", LEFT))
        return
    if qualifies(state.dealer):
        yield Shape((left, top + 4, 180, 38), Stamp(_("QUALIFIES"), "on_felt", 24))
    else:
        yield Shape((left, top + 4, 180, 38), Stamp(_("NO GAME"), "warning", 24))
    hand = _("Dealer: {hand}").format(hand=describe(state.dealer))
    yield Shape((left, top + 46, room, 26), Lettering(hand, 17, "on_felt", LEFT, True))


def _flags(state: Round) -> str:
    cause = state.void_cause
    void = _("VOID: {cause}").format(cause=cause.label.upper()) if cause else ""
    return " · ".join(filter(None, (void, _("DISPUTED") if None in state.disputed else "")))


def _limits(rules: Rules) -> list[str]:
    money, code, limits = rules.currency.text, rules.currency.code, rules.limits.items()
    return [
        f"{wager.label} {'–'.join(map(money, dict.fromkeys(span)))} {code}"
        for wager, span in limits
    ]
