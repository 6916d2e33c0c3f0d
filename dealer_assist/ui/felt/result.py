"""The lower part of a box that has a result: what to pay or take now, or what was paid."""

from collections.abc import Iterator

from dealer_assist.game.money import chip_breakdown
from dealer_assist.game.payment import still_owed, unapproved_win
from dealer_assist.game.round import Round
from dealer_assist.game.settlement import Action, Line, Settlement, taken_early, wins_jackpot
from dealer_assist.text import _, pgettext
from dealer_assist.ui.felt.canvas import Face
from dealer_assist.ui.felt.chips import ChipColours, ChipStack, in_lines
from dealer_assist.ui.felt.faces import Lettering, NamedAmount, Order, Stamp

Row = tuple[int, Face]
"""The height that a face would like."""
_ORDER, _STAMP, _CHIPS, _LINE = 54, 22, 18, 17
_COLOURS = {Action.PAY: "good", Action.TAKE: "bad", Action.RETURN: "warning"}


def line_name(line: Line) -> str:
    """Such as PAY Ante."""
    return f"{line.action.label} {line.wager.label}"


class ResultRows:
    """Iterating gives the rows from the top down."""

    def __init__(
        self, state: Round, result: Settlement, colours: ChipColours, width: float
    ) -> None:
        self._state, self._result, self._colours, self._width = state, result, colours, width
        self._money = state.rules.currency.text

    def __iter__(self) -> Iterator[Row]:
        state, result = self._state, self._result
        paid = state.paid(result.box)
        if paid is not None:
            yield from self._paid(paid)
            return
        if unapproved_win(state, result.box):
            is_jackpot = wins_jackpot(state.rules, state.box(result.box))
            wait = _("WAIT: JACKPOT") if is_jackpot else _("WAIT: LARGE WIN")
            yield _ORDER, Order(wait, _("Supervisor"), "warning")
            yield from self._nets()
        else:
            yield from self._orders()
        yield _LINE, NamedAmount(_("Player's net"), self._money(result.net, signed=True), "muted")

    def _orders(self) -> Iterator[Row]:
        result, money = self._result, self._money
        due = result.chips_due
        if due:
            action, amount = next(iter(due.items()))
            yield _ORDER, Order(action.label, money(amount), _COLOURS[action], self._longest())
            if action is Action.PAY:
                yield from self._chips(amount)
                if Action.TAKE in due:
                    also = _("AND TAKE {amount}").format(amount=money(due[Action.TAKE]))
                    yield _STAMP, Stamp(also, "bad")
            elif Action.RETURN in due:
                if action is Action.TAKE:
                    also = _("AND RETURN {amount}").format(amount=money(due[Action.RETURN]))
                    yield _STAMP, Stamp(also, "warning")
                yield from self._from_float()
        elif any(line.action is Action.PUSH for line in result.lines):
            yield _ORDER, Order(_("No chips move"), Action.PUSH.label, "muted")
        elif any(line.paid_first for line in result.lines):
            yield _STAMP, Stamp(_("NO MORE CHIPS"), "muted", 13, filled=False)
        else:
            yield _STAMP, Stamp(_("ALREADY TAKEN"), "muted", 13, filled=False)
        for line in result.lines:
            ink = "text" if line.action in due else "muted"
            yield _LINE, NamedAmount(line_name(line), money(line.chips), ink)

    def _longest(self) -> str:
        """Of the figures on the table. All take its size, so a larger one is never smaller."""
        state = self._state
        due = (state.settlement(number).chips_due for number in state.in_hand)
        return max((self._money(n) for each in due for n in each.values()), key=len, default="")

    def _from_float(self) -> Iterator[Row]:
        """A void box's other stakes are still on the layout."""
        early = taken_early(self._state.rules, self._state.box(self._result.box))
        taken = sum(early.get(line.wager, 0) for line in self._result.lines if not line.paid_first)
        if taken:
            words = _("{amount} from the float").format(amount=self._money(taken))
            yield _LINE, Lettering(words, 13, "warning")
            yield from self._chips(taken)

    def _paid(self, paid: int) -> Iterator[Row]:
        state, result, money = self._state, self._result, self._money
        corrected = result.box in state.computed and state.is_corrected(result.box)
        differs = result.net != paid
        if owed := still_owed(state, result.box):
            words = _("STILL TO RETURN") if owed > 0 else _("STILL TO TAKE")
            yield _ORDER, Order(words, money(abs(owed)), "warning", self._longest())
            yield from self._chips(abs(owed))
        elif differs:
            yield _STAMP, Stamp(_("PAID DIFFERENTLY"), "warning", 13, filled=False)
        else:
            yield _STAMP, Stamp(_("✓ SETTLED"), "muted", 13, filled=False)
        yield from self._nets()
        net = money(result.net, signed=True)
        if corrected or differs:
            yield (
                _LINE,
                NamedAmount(
                    pgettext("amount", "Corrected") if corrected else _("Computed"), net, "warning"
                ),
            )
            yield _LINE, NamedAmount(_("Really paid"), money(paid, signed=True), "warning")
        else:
            yield _STAMP, NamedAmount(_("Player's net"), net)

    def _nets(self) -> Iterator[Row]:
        for line in self._result.lines:
            amount = self._money(line.amount, signed=True)
            yield _LINE, NamedAmount(line.wager.label, amount, "muted")

    def _chips(self, amount: int) -> Iterator[Row]:
        counts, left_over = chip_breakdown(amount, self._state.rules.chips)
        stacks = [ChipStack(f"{n}×{self._money(chip)}", self._colours[chip]) for chip, n in counts]
        if left_over:
            stacks.append(ChipStack(f"+{self._money(left_over)}"))
        for line in in_lines(stacks, self._width):
            yield _CHIPS, line
