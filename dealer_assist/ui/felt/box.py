"""Laying out one box: its player, cards, stakes and result."""

from collections.abc import Iterator, Sequence
from math import ceil

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, cards_label
from dealer_assist.game.commands import PlaceStakes, Stake
from dealer_assist.game.explanation import mucked_label
from dealer_assist.game.money import chip_breakdown
from dealer_assist.game.ranking import hand_of, strength
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage
from dealer_assist.game.routine import place_stakes
from dealer_assist.game.settlement import (
    Outcome,
    Settlement,
    needs_meter,
    paid_early,
    staked,
    taken_early,
)
from dealer_assist.game.wagers import CHOSEN_WAGERS, Wager
from dealer_assist.text import _, pgettext
from dealer_assist.ui.felt import faces
from dealer_assist.ui.felt.canvas import Face, Shape
from dealer_assist.ui.felt.chips import BettingSpot, ChipColours
from dealer_assist.ui.felt.faces import Lettering, NamedAmount, Stamp
from dealer_assist.ui.felt.marks import BoxAt, Marks, RecentAt, card_shape
from dealer_assist.ui.felt.pen import Area
from dealer_assist.ui.felt.result import ResultRows, Row

BOX_WIDTH, BOX_HEIGHT = 162, 288
"""The least room that a box needs."""
_MARGIN, _BODY_TOP, _FOOT_HEIGHT = 8, 117, 34
_RECENT_TOP, _FINGER = 183, 48
_TALLEST_STACK = 5
_FIXED_WIDTH = 65
_OUTCOME_COLOURS = {Outcome.WIN: "good", Outcome.LOSE: "bad", Outcome.VOID: "warning"}


def result_of(state: Round, box: Box) -> Settlement | None:
    """The box's result, as soon as the facts are enough for one."""
    try:
        return state.settlement(box.number)
    except Refusal:
        return None


class BoxLayout:
    """Iterating gives the box's shapes."""

    def __init__(
        self,
        state: Round,
        number: int,
        marks: Marks,
        colours: ChipColours,
        width: float,
        height: float,
    ) -> None:
        self._state, self._number, self._marks, self._colours = state, number, marks, colours
        self._focused = marks.box == number
        self._width, self._height, self._foot = width, height, height - _FOOT_HEIGHT
        self._money = state.rules.currency.text

    def __iter__(self) -> Iterator[Shape]:
        state, number = self._state, self._number
        playing = state.find_box(number)
        box = playing or Box(number, 0)
        # A result waits for its turn, even where the facts are already enough for one.
        due = playing and (number in state.computed or state.paid(number) is not None)
        result = result_of(state, box) if due else None
        room = self._width - 2 * _MARGIN
        rows = list(ResultRows(state, result, self._colours, room)) if result else []
        done = bool(rows) and not isinstance(rows[0][1], faces.Order)
        plate = faces.Plate(box.ante > 0, self._focused, done)
        yield Shape((0, 0, self._width, self._height), plate, BoxAt(number))
        disputed = number in state.disputed
        yield self._row(
            6, 25, faces.BoxTitle(number, box.player, box.blind, self._focused, disputed)
        )
        if self._marks.editing:
            yield from self._stake_fields(box)
        elif playing:
            yield from self._cards(box, result)
            yield self._row(93, 24, self._caption(box, result))
            yield from self._stacked(rows, 1 if done else 1.25) if rows else self._stakes(box)

    def _row(self, top: float, height: float, face: Face, target: BoxAt | None = None) -> Shape:
        return Shape((_MARGIN, top, self._width - 2 * _MARGIN, height), face, target)

    def _stake_fields(self, box: Box) -> Iterator[Shape]:
        marks, pitch = self._marks, 108 / len(CHOSEN_WAGERS)
        areas: dict[Wager, Area] = {
            wager: (_MARGIN, 36 + place * pitch, self._width - 2 * _MARGIN, pitch - 3)
            for place, wager in enumerate(CHOSEN_WAGERS)
        }
        for wager in self._state.rules.fixed_stakes:
            # It shares the last line, since a third would be too low for a finger.
            left, top, width, height = areas[CHOSEN_WAGERS[-1]]
            areas[CHOSEN_WAGERS[-1]] = (left, top, width - _FIXED_WIDTH - 3, height)
            areas[wager] = (left + width - _FIXED_WIDTH, top, _FIXED_WIDTH, height)
        for wager, area in areas.items():
            amount = box.stakes[wager]
            focused = self._focused and marks.editing is wager
            text = (focused and marks.typed) or (self._money(amount) if amount else "")
            kept = amount > 0 and wager in CHOSEN_WAGERS and (box.number, wager) in marks.kept
            face = faces.StakeField(wager.label, text, kept, focused)
            yield Shape(area, face, BoxAt(box.number, wager))
        notes: list[Face] = []
        if box.blind and box.ante:
            bet = staked(self._state.rules, box._replace(decision=Decision.BET))[Wager.BET]
            notes.append(NamedAmount(_("Blind Bet"), self._money(bet)))
        if self._is_outside_limits(box):
            notes.append(Stamp(_("OUTSIDE LIMITS"), "warning", 13))
        for place, note in enumerate(notes):
            yield self._row(144 + place * 19, 19, note)
        if recent := marks.recent.get(box.number):
            yield from self._recent_antes(recent, box.ante)
        else:
            stacks = chip_breakdown(box.ante, self._state.rules.chips)[0]
            chips = [self._colours[c] for c, n in stacks for _n in range(min(n, _TALLEST_STACK))]
            yield self._row(196, 64, BettingSpot(tuple(chips[:_TALLEST_STACK])))

    def _recent_antes(self, antes: Sequence[int], staked_now: int) -> Iterator[Shape]:
        """The last line may have fewer, which gives the largest amounts the most room."""
        room = self._height - _RECENT_TOP - 5
        across = ceil(len(antes) / int(room / _FINGER))
        lines = [antes[first : first + across] for first in range(0, len(antes), across)]
        height = min(room / len(lines), 60)
        for down, line in enumerate(lines):
            width = (self._width - 6) / len(line)
            for place, ante in enumerate(line):
                area = (3 + place * width, _RECENT_TOP + down * height, width, height)
                face = faces.RecentStake(self._money(ante), ante == staked_now)
                yield Shape(area, face, RecentAt(self._number, ante))

    def _is_outside_limits(self, box: Box) -> bool:
        """Nothing else makes a new round's stakes need a supervisor."""
        alone = PlaceStakes((Stake.of(box),))
        try:
            return bool(place_stakes(Round(self._state.rules), alone).needs)
        except Refusal:
            return False

    def _cards(self, box: Box, result: Settlement | None) -> Iterator[Shape]:
        marks = self._marks if self._focused else Marks()
        kept = tuple(card for card in box.dealt or () if card not in (box.discards or ()))
        hand: list[Face]
        if box.lost and not marks.entering:
            yield self._row(37, 55, faces.NoCards(_("Lost, cards not recorded")))
            return
        if box.mucked and not (box.cards or marks.entering):
            yield self._row(37, 55, faces.NoCards(mucked_label(box), "muted"))
            return
        if marks.entering is Stage.DISCARDS:
            hand = [faces.CardFace(card, card in marks.cards) for card in kept]
        elif marks.entering:
            hand = marks.faces(kept if marks.entering is Stage.DRAW else ())
            hand += marks.entry_faces(HAND_SIZE - len(hand))
        else:
            claimed = None if result else box.first_cards
            hand = marks.faces(box.cards or claimed or (() if box.discards == () else kept))
            if hand or (self._state.was_dealt and box.decision is not Decision.FOLD):
                hand += [faces.CardBack()] * (HAND_SIZE - len(hand))
        pitch = (self._width - 9) / HAND_SIZE
        for place, face in enumerate(hand):
            yield card_shape((round(5 + place * pitch), 37, int(pitch) - 1, 55), face, box.number)

    def _caption(self, box: Box, result: Settlement | None) -> Lettering:
        hand = ""
        if box.cards:
            hand = hand_of(strength(box.cards)).label
        elif not (box.lost or box.mucked or box.void) and (result or box.dealt == ()):
            hand = _("Not shown")
        if result is None:
            if box.first_cards and not hand:
                hand = _("First five: {hand}").format(hand=hand_of(strength(box.first_cards)).label)
            out = _("out {cards}").format(cards=cards_label(box.discards)) if box.discards else ""
            return Lettering(" · ".join(filter(None, (hand, out))), 13, "muted", wraps=True)
        colour = _OUTCOME_COLOURS.get(result.outcome, "text")
        words = " · ".join(filter(None, (result.outcome.label.upper(), hand)))
        return Lettering(words, 13, colour, bold=True, wraps=True)

    def _stakes(self, box: Box) -> Iterator[Shape]:
        rules, rows = self._state.rules, []
        taken, paid_first = taken_early(rules, box), paid_early(rules, box)
        if needs_meter(rules, box) or not (box.exchange or box.decision is Decision.FOLD):
            # A stake that is collected before the deal is not lost by that.
            taken = {}
        for wager, stake in staked(rules, box).items():
            amount = self._money(stake)
            if wager is Wager.FEE and box.exchange:
                name = _("Fee for {count}").format(count=box.exchange)
                rows.append(NamedAmount(name, amount, colour="warning"))
            elif wager in paid_first:
                name = _("{wager} paid").format(wager=wager.label)
                rows.append(NamedAmount(name, self._money(paid_first[wager]), colour="good"))
            elif wager in taken:
                name = _("{wager} lost").format(wager=wager.label)
                rows.append(NamedAmount(name, amount, colour="muted"))
            elif stake:
                rows.append(NamedAmount(wager.label, amount))
        pitch = min(32, (self._foot - _BODY_TOP - 3) / max(len(rows), 1))
        for place, row in enumerate(rows):
            yield self._row(_BODY_TOP + 3 + place * pitch, pitch, row)
        if box.void:
            yield self._row(self._foot, 26, Stamp(pgettext("box", "VOID"), "warning", filled=False))
        elif box.decision is Decision.FOLD:
            yield self._row(self._foot, 26, Stamp(_("FOLDED"), "muted", filled=False))
        elif (paid := self._state.paid(box.number)) is not None:
            words = _("PAID {amount}").format(amount=self._money(paid, signed=True))
            yield self._row(self._foot, 26, Stamp(words, "warning", filled=False))
        elif box.decision is Decision.BET:
            yield self._row(self._foot, 26, Stamp(pgettext("box", "BET"), "text", filled=False))
        elif self._state.up_card:
            words = _("BET OR FOLD?") if box.exchange else _("TO DECIDE")
            colour = "accent" if self._focused else "muted"
            yield self._row(self._foot, 26, Stamp(words, colour, 14, self._focused))

    def _stacked(self, rows: list[Row], most_stretch: float) -> Iterator[Shape]:
        """The first row keeps its height, and the others share the room that is left."""
        (first_height, first), *others = rows
        yield self._row(_BODY_TOP, first_height, first)
        top = _BODY_TOP + first_height + 2.0
        wanted = sum(height for height, face in others)
        stretch = min((self._height - top - 5) / wanted, most_stretch)
        for height, face in others:
            yield self._row(top, height * stretch, face)
            top += height * stretch
