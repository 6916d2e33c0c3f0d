"""Laying out one box: its player, cards, stakes and result."""

from collections.abc import Iterator
from typing import NamedTuple

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, Card, Cards, cards_label
from dealer_assist.game.money import chip_breakdown
from dealer_assist.game.ranking import hand_of, strength
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage
from dealer_assist.game.routine import unapproved_win
from dealer_assist.game.settlement import Action, Line, Outcome, Settlement, Wager, taken_early
from dealer_assist.ui.felt import faces
from dealer_assist.ui.felt.tiles import Area, Face, Tile, Words

BOX_HEIGHT = 288
_CARD_HEIGHT = 55
_TALLEST_STACK = 5
_BODY_TOP, _FOOT_TOP = 116, 254
_ACTION_COLOURS = {Action.PAY: "good", Action.TAKE: "bad", Action.RETURN: "warning"}
_OUTCOME_COLOURS = {Outcome.WIN: "good", Outcome.LOSE: "bad", Outcome.VOID: "warning"}


class Marks(NamedTuple):
    """What the dealer is doing that is not recorded yet."""

    box: int | None = None
    """The box in hand. While cards are entered, None is the dealer."""
    entering: Stage | None = None
    cards: Cards = ()
    rank: str = ""
    replacing: Card | None = None
    editing: Wager | None = None
    typed: str = ""


class CardAt(NamedTuple):
    box: int | None
    card: Card


class BoxAt(NamedTuple):
    box: int
    wager: Wager | None = None


def result_of(state: Round, box: Box) -> Settlement | None:
    """The box's result, as soon as the facts are enough for one."""
    if box.decision is None and not box.void:
        return None
    try:
        return state.settlement(box.number)
    except Refusal:
        return None


def card_faces(held: Cards, marks: Marks, wanted: int) -> list[Face]:
    """The cards held, then those being entered, then slots up to `wanted`."""
    known: list[Face] = [faces.CardFace(card, card == marks.replacing) for card in held]
    known += [faces.CardFace(card) for card in marks.cards]
    slots = [faces.CardSlot(True, marks.rank), *[faces.CardSlot()] * wanted]
    return [*known, *slots][:wanted]


def card_size(box_width: float) -> tuple[float, float]:
    return (box_width - 9) / HAND_SIZE - 1, _CARD_HEIGHT


def card_tile(area: Area, face: Face, box: int | None) -> Tile:
    target = CardAt(box, Card(face.card)) if isinstance(face, faces.CardFace) else None
    return Tile(area, face, target)


class BoxLayout:
    def __init__(self, state: Round, number: int, marks: Marks, area: Area) -> None:
        self._state, self._number, self._marks = state, number, marks
        self._focused = marks.box == number
        self._area = area
        self._left, self._top, self._width = area[0] + 8, area[1], area[2] - 16
        self._text = state.rules.currency.text

    def tiles(self) -> Iterator[Tile]:
        box = self._state.find_box(self._number)
        staked = box is not None and box.ante > 0
        yield Tile(self._area, faces.Plate(staked, self._focused), BoxAt(self._number))
        player, blind = (box.player, box.blind) if box else ("", False)
        yield self._row(6, 25, faces.BoxTitle(self._number, player, blind, self._focused))
        if self._marks.editing:
            yield from self._stake_fields(box or Box(self._number, 0))
        elif box:
            result = result_of(self._state, box)
            yield from self._cards(box)
            yield self._row(95, 20, self._caption(box, result))
            yield from self._result(result) if result else self._stakes(box)

    def _row(self, top: float, height: float, face: Face, target: BoxAt | None = None) -> Tile:
        return Tile((self._left, self._top + top, self._width, height), face, target)

    def _stake_fields(self, box: Box) -> Iterator[Tile]:
        for top, wager, amount in ((44, Wager.ANTE, box.ante), (112, Wager.BONUS, box.bonus)):
            focused = self._focused and self._marks.editing is wager
            text = (focused and self._marks.typed) or (self._text(amount) if amount else "–")
            face = faces.Figure(wager.label, text, 26, "text" if amount else "muted", True, focused)
            yield self._row(top, 62, face, BoxAt(box.number, wager))
        if not box.blind or not box.ante:
            stacks = self._chips(box.ante).stacks
            chips = [value for value, count in stacks for _ in range(min(count, _TALLEST_STACK))]
            yield self._row(186, 64, faces.BettingSpot(tuple(chips[:_TALLEST_STACK])))
        else:
            bet = self._text(box.ante * self._state.rules.bet_multiple)
            yield self._row(184, 40, faces.Figure("Blind Bet", bet))
        if box.ante and self._state.rules.limits_breach(box.ante, box.bonus):
            yield self._row(_FOOT_TOP, 26, faces.Badge("OUTSIDE LIMITS", "warning"))

    def _cards(self, box: Box) -> Iterator[Tile]:
        marks = self._marks if self._focused else Marks()
        kept = tuple(card for card in box.dealt or () if card not in (box.discards or ()))
        hand: list[Face]
        if marks.entering is Stage.DISCARDS:
            hand = [faces.CardFace(card, card in marks.cards) for card in kept]
        elif marks.entering:
            hand = card_faces(kept if marks.entering is Stage.DRAW else (), marks, HAND_SIZE)
        else:
            held = box.cards or (kept if box.discards or box.discards is None else ())
            hand = [faces.CardFace(card, card == marks.replacing) for card in held]
            if held or (self._state.was_dealt and box.decision is not Decision.FOLD):
                hand += [faces.CardBack()] * (HAND_SIZE - len(hand))
        width, height = card_size(self._area[2])
        for place, face in enumerate(hand):
            area = (self._left - 3 + place * (width + 1), self._top + 37, width, height)
            yield card_tile(area, face, box.number)

    def _caption(self, box: Box, result: Settlement | None) -> Words:
        if box.cards:
            hand = hand_of(strength(box.cards)).label
        else:
            unseen = result is not None or box.dealt == ()
            hand = "No bonus hand" if box.mucked else "Not shown" if unseen else ""
        if result is None:
            out = f"out {cards_label(box.discards)}" if box.discards else ""
            return Words(" · ".join(filter(None, (hand, out))), 13, "muted")
        colour = _OUTCOME_COLOURS.get(result.outcome, "text")
        return Words(f"{result.outcome.label.upper()} · {hand}", 13, colour, bold=True)

    def _stakes(self, box: Box) -> Iterator[Tile]:
        rules, bet = self._state.rules, box.decision is Decision.BET
        rows = [faces.Figure("Ante", self._text(box.ante))]
        if bet:
            rows.append(faces.Figure("Bet", self._text(box.ante * rules.bet_multiple)))
        if box.bonus:
            name, colour = ("Bonus lost", "muted") if box.exchange else ("Bonus", "text")
            rows.append(faces.Figure(name, self._text(box.bonus), 20, colour))
        if box.exchange:
            fee = self._text(rules.fee(box.ante, box.exchange))
            rows.append(faces.Figure(f"Fee for {box.exchange}", fee, 20, "warning"))
        for place, row in enumerate(rows):
            yield self._row(_BODY_TOP + 4 + place * 32, 32, row)
        if bet:
            yield self._row(_FOOT_TOP, 26, faces.Badge("BET", "text", filled=False))
        elif self._state.up_card:
            words = "BET OR FOLD?" if box.exchange else "TO DECIDE"
            colour = "accent" if self._focused else "muted"
            yield self._row(_FOOT_TOP, 26, faces.Badge(words, colour, 14, self._focused))

    def _result(self, result: Settlement) -> Iterator[Tile]:
        state, number = self._state, self._number
        shown = state.computed_at_payment.get(number)
        corrected = state.closed and state.computed.get(number, shown) != shown
        # No orders then: a correction moves no chips, and a recorded payment has moved them.
        done = corrected or (not state.closed and number in state.paid_differently)
        taken = taken_early(state.rules, state.box(number))
        top: float = _BODY_TOP + 1
        pitch = 27 if len(result.lines) < len(Wager) else 24.5
        for line in result.lines:
            yield from self._line(line, top, done)
            top += pitch
            from_float = line.action is Action.RETURN and line.wager in taken
            if (line.action is Action.PAY or from_float) and not done:
                yield self._row(top - 1, 18, self._chips(line.amount or line.stake))
                top += 18
        paid, net = state.paid(number), self._text(result.net, signed=True)
        if not state.closed and unapproved_win(state, number):
            yield self._row(_FOOT_TOP, 26, faces.Badge("WAIT: LARGE WIN", "warning"))
        elif paid is not None and (done or paid != result.net):
            name = "Corrected" if corrected else "Computed"
            really = self._text(paid, signed=True)
            yield self._row(_FOOT_TOP - 4, 17, faces.Figure(name, net, 14, "warning"))
            yield self._row(_FOOT_TOP + 13, 17, faces.Figure("Really paid", really, 14, "warning"))
        else:
            yield self._row(_FOOT_TOP, 28, faces.Figure("Player's net", net, 17))

    def _line(self, line: Line, top: float, done: bool) -> Iterator[Tile]:
        if done:
            amount = self._text(line.amount, signed=True)
            yield self._row(top, 25, faces.Figure(line.wager.label, amount, 17))
            return
        action = line.action
        colour = _ACTION_COLOURS.get(action, "muted")
        badge = faces.Badge(action.value, colour, 15, action in (Action.PAY, Action.RETURN))
        amount = self._text(line.amount if action is Action.PAY else line.stake)
        size, ink = (17, "muted") if action is Action.TAKEN else (22, "text")
        yield Tile((self._left, self._top + top + 1, 56, 23), badge)
        area = (self._left + 59, self._top + top, self._width - 59, 25)
        yield Tile(area, faces.Figure(line.wager.label, amount, size, ink))

    def _chips(self, amount: int) -> faces.Chips:
        stacks, left_over = chip_breakdown(amount, self._state.rules.chips)
        named = tuple((self._text(chip), count) for chip, count in stacks)
        return faces.Chips(named, self._text(left_over) if left_over else "")
