"""Laying out one box: its player, cards, stakes and result."""

from collections.abc import Iterator, Sequence

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, cards_label
from dealer_assist.game.commands import PlaceStakes, Stake
from dealer_assist.game.money import chip_breakdown
from dealer_assist.game.ranking import hand_of, strength
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage
from dealer_assist.game.routine import place_stakes, unapproved_win
from dealer_assist.game.settlement import Action, Line, Outcome, Settlement, staked, taken_early
from dealer_assist.game.wagers import PLACED_WAGERS, Wager
from dealer_assist.text import _
from dealer_assist.ui.felt import faces
from dealer_assist.ui.felt.canvas import Face, Shape
from dealer_assist.ui.felt.faces import Lettering, NamedAmount, Stamp
from dealer_assist.ui.felt.marks import MOST_RECENT, BoxAt, Marks, RecentAt, card_shape

BOX_WIDTH, BOX_HEIGHT = 162, 288
"""The least room that a box needs."""
_MARGIN, _BODY_TOP, _FOOT_HEIGHT = 8, 117, 34
_LINE_HEIGHT, _CHIPS_HEIGHT = 27, 18
_TALLEST_STACK = 5
_ACTION_COLOURS = {Action.PAY: "good", Action.TAKE: "bad", Action.RETURN: "warning"}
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
        self, state: Round, number: int, marks: Marks, width: float, height: float
    ) -> None:
        self._state, self._number, self._marks = state, number, marks
        self._focused = marks.box == number
        self._width, self._height, self._foot = width, height, height - _FOOT_HEIGHT
        self._money = state.rules.currency.text

    def __iter__(self) -> Iterator[Shape]:
        playing = self._state.find_box(self._number)
        box = playing or Box(self._number, 0)
        plate = faces.Plate(box.ante > 0, self._focused)
        yield Shape((0, 0, self._width, self._height), plate, BoxAt(box.number))
        yield self._row(6, 25, faces.BoxTitle(box.number, box.player, box.blind, self._focused))
        if self._marks.editing:
            yield from self._stake_fields(box)
        elif playing:
            result = result_of(self._state, box)
            yield from self._cards(box)
            yield self._row(95, 20, self._caption(box, result))
            yield from self._result(result) if result else self._stakes(box)

    def _row(self, top: float, height: float, face: Face, target: BoxAt | None = None) -> Shape:
        return Shape((_MARGIN, top, self._width - 2 * _MARGIN, height), face, target)

    def _stake_fields(self, box: Box) -> Iterator[Shape]:
        marks, pitch = self._marks, 108 / len(PLACED_WAGERS)
        for place, (wager, amount) in enumerate(Stake.of(box).stakes.items()):
            focused = self._focused and marks.editing is wager
            text = (focused and marks.typed) or (self._money(amount) if amount else "")
            kept = amount > 0 and (box.number, wager) in marks.kept
            face = faces.StakeField(wager.label, text, kept, focused)
            yield self._row(36 + place * pitch, pitch - 3, face, BoxAt(box.number, wager))
        notes: list[Face] = []
        if box.blind and box.ante:
            bet = staked(self._state.rules, box._replace(decision=Decision.BET))[Wager.BET]
            notes.append(NamedAmount(_("Blind Bet"), self._money(bet), 16))
        if self._is_outside_limits(box):
            notes.append(Stamp(_("OUTSIDE LIMITS"), "warning", 13))
        for place, note in enumerate(notes):
            yield self._row(144 + place * 19, 19, note)
        if recent := marks.recent.get(box.number):
            yield from self._recent_antes(recent[:MOST_RECENT])
        else:
            stacks = self._chips(box.ante).stacks
            chips = [chip for chip, count in stacks for _n in range(min(count, _TALLEST_STACK))]
            yield self._row(196, 64, faces.BettingSpot(tuple(chips[:_TALLEST_STACK])))

    def _recent_antes(self, antes: Sequence[int]) -> Iterator[Shape]:
        width, height = (self._width - 12) / 2, min((self._height - 188) / 2, 60)
        for place, ante in enumerate(antes):
            area = (6 + place % 2 * width, 183 + place // 2 * height, width, height)
            yield Shape(area, faces.RecentStake(self._money(ante)), RecentAt(self._number, ante))

    def _is_outside_limits(self, box: Box) -> bool:
        """Nothing else makes a new round's stakes need a supervisor."""
        alone = PlaceStakes((Stake.of(box),))
        try:
            return bool(place_stakes(Round(self._state.rules), alone).needs)
        except Refusal:
            return False

    def _cards(self, box: Box) -> Iterator[Shape]:
        marks = self._marks if self._focused else Marks()
        kept = tuple(card for card in box.dealt or () if card not in (box.discards or ()))
        hand: list[Face]
        if marks.entering is Stage.DISCARDS:
            hand = [faces.CardFace(card, card in marks.cards) for card in kept]
        elif marks.entering:
            hand = marks.faces(kept if marks.entering is Stage.DRAW else ())
            hand += marks.entry_faces(HAND_SIZE - len(hand))
        else:
            hand = marks.faces(box.cards or (() if box.discards == () else kept))
            if hand or (self._state.was_dealt and box.decision is not Decision.FOLD):
                hand += [faces.CardBack()] * (HAND_SIZE - len(hand))
        pitch = (self._width - 9) / HAND_SIZE
        for place, face in enumerate(hand):
            yield card_shape((round(5 + place * pitch), 37, int(pitch) - 1, 55), face, box.number)

    def _caption(self, box: Box, result: Settlement | None) -> Lettering:
        hand = ""
        if box.cards:
            hand = hand_of(strength(box.cards)).label
        elif box.mucked:
            hand = _("No bonus hand")
        elif result or box.dealt == ():
            hand = _("Not shown")
        if result is None:
            out = _("out {cards}").format(cards=cards_label(box.discards)) if box.discards else ""
            return Lettering(" · ".join(filter(None, (hand, out))), 13, "muted")
        colour = _OUTCOME_COLOURS.get(result.outcome, "text")
        return Lettering(f"{result.outcome.label.upper()} · {hand}", 13, colour, bold=True)

    def _stakes(self, box: Box) -> Iterator[Shape]:
        rules, rows = self._state.rules, []
        taken = taken_early(rules, box)
        for wager, stake in staked(rules, box).items():
            amount = self._money(stake)
            if wager is Wager.FEE and box.exchange:
                name = _("Fee for {count}").format(count=box.exchange)
                rows.append(NamedAmount(name, amount, colour="warning"))
            elif wager in taken:
                name = _("{wager} lost").format(wager=wager.label)
                rows.append(NamedAmount(name, amount, colour="muted"))
            elif stake:
                rows.append(NamedAmount(wager.label, amount))
        pitch = min(32, (self._foot - _BODY_TOP - 3) / max(len(rows), 1))
        for place, row in enumerate(rows):
            yield self._row(_BODY_TOP + 3 + place * pitch, pitch, row)
        if box.decision is Decision.BET:
            yield self._row(self._foot, 26, Stamp(_("BET"), "text", filled=False))
        elif self._state.up_card:
            words = _("BET OR FOLD?") if box.exchange else _("TO DECIDE")
            colour = "accent" if self._focused else "muted"
            yield self._row(self._foot, 26, Stamp(words, colour, 14, self._focused))

    def _result(self, result: Settlement) -> Iterator[Shape]:
        state, number, foot = self._state, self._number, self._foot
        shown = state.computed_at_payment.get(number)
        corrected = state.closed and state.computed.get(number, shown) != shown
        # No orders then: a correction moves no chips, and a recorded payment has moved them.
        done = corrected or (not state.closed and number in state.paid_differently)
        yield from self._lines(result.lines, orders=not done)
        paid, net = state.paid(number), self._money(result.net, signed=True)
        if not state.closed and unapproved_win(state, number):
            yield self._row(foot, 26, Stamp(_("WAIT: LARGE WIN"), "warning"))
        elif paid is not None and (done or paid != result.net):
            name = _("Corrected") if corrected else _("Computed")
            really = self._money(paid, signed=True)
            yield self._row(foot - 4, 17, NamedAmount(name, net, 14, "warning"))
            yield self._row(foot + 13, 17, NamedAmount(_("Really paid"), really, 14, "warning"))
        else:
            yield self._row(foot, 28, NamedAmount(_("Player's net"), net, 17))

    def _lines(self, lines: tuple[Line, ...], *, orders: bool) -> Iterator[Shape]:
        """Each wager, with the chips for whatever comes out of the float."""
        taken = taken_early(self._state.rules, self._state.box(self._number))
        from_float = [
            line
            for line in (lines if orders else ())
            if line.action is Action.PAY or (line.action is Action.RETURN and line.wager in taken)
        ]
        wanted = len(lines) * _LINE_HEIGHT + len(from_float) * _CHIPS_HEIGHT
        squeeze = min((self._foot - _BODY_TOP) / max(wanted, 1), 1)
        top, height = float(_BODY_TOP), _LINE_HEIGHT * squeeze
        for line in lines:
            if orders:
                yield from self._order(line, top, height - 2)
            else:
                amount = self._money(line.amount, signed=True)
                yield self._row(top, height - 2, NamedAmount(line.wager.label, amount, 17))
            top += height
            if line in from_float:
                chips = self._chips(line.amount or line.stake)
                yield self._row(top - 1, _CHIPS_HEIGHT * squeeze, chips)
                top += _CHIPS_HEIGHT * squeeze

    def _order(self, line: Line, top: float, height: float) -> Iterator[Shape]:
        action = line.action
        colour = _ACTION_COLOURS.get(action, "muted")
        stamp = Stamp(action.value, colour, 15, action in (Action.PAY, Action.RETURN))
        yield Shape((_MARGIN, top + 1, 56, height - 2), stamp)
        amount = self._money(line.amount if action is Action.PAY else line.stake)
        size, ink = (17, "muted") if action is Action.TAKEN else (min(22, int(height)), "text")
        area = (_MARGIN + 59, top, self._width - 2 * _MARGIN - 59, height)
        yield Shape(area, NamedAmount(line.wager.label, amount, size, ink))

    def _chips(self, amount: int) -> faces.ChipStacks:
        stacks, left_over = chip_breakdown(amount, self._state.rules.chips)
        named = tuple((self._money(chip), count) for chip, count in stacks)
        return faces.ChipStacks(named, self._money(left_over) if left_over else "")
