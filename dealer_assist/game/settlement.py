"""The one place where money is worked out. Amounts are from the player's side."""

from enum import StrEnum
from typing import NamedTuple

from dealer_assist.game.basis import Basis
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import Cards
from dealer_assist.game.ranking import LOWEST_QUALIFIER, Hand, hand_of, qualifies, strength
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import AnteOnWin, Rules
from dealer_assist.game.wagers import WAGERS
from dealer_assist.game.wagers import Wager as Wager


class Outcome(StrEnum):
    WIN = "win"
    LOSE = "lose"
    STANDOFF = "standoff"
    NO_GAME = "no_game"
    FOLD = "fold"
    VOID = "void"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Action(StrEnum):
    """What the dealer's hands do with a wager when the round is settled."""

    PAY = "PAY"
    TAKE = "TAKE"
    PUSH = "PUSH"
    RETURN = "RETURN"
    TAKEN = "TAKEN"
    """Collected earlier, at the fold or the exchange."""


_COLLECTED_EARLIER = frozenset(
    {Basis.FOLD, Basis.FEE, Basis.FEE_ROUNDED, Basis.BONUS_FORFEITED, Basis.BONUS_FOLDED}
)


class Line(NamedTuple):
    wager: Wager
    stake: int
    amount: int
    basis: Basis
    odds: int | None = None

    @property
    def action(self) -> Action:
        if self.basis is Basis.VOID:
            return Action.RETURN
        if self.basis in _COLLECTED_EARLIER:
            return Action.TAKEN
        return Action.PAY if self.amount > 0 else Action.TAKE if self.amount else Action.PUSH

    @property
    def chips(self) -> int:
        """The amount that its action applies to."""
        return self.amount if self.action is Action.PAY else self.stake


class Settlement(NamedTuple):
    box: int
    outcome: Outcome
    hand: Hand | None
    dealer_hand: Hand | None
    lines: tuple[Line, ...]

    @property
    def net(self) -> int:
        return sum(line.amount for line in self.lines)

    @property
    def chips_due(self) -> dict[Action, int]:
        """What moves now, each way. Nothing is netted: the dealer takes a losing stake whole."""
        return {
            action: chips
            for action in (Action.PAY, Action.TAKE, Action.RETURN)
            if (chips := sum(line.chips for line in self.lines if line.action is action))
        }

    def amount(self, wager: Wager) -> int:
        for line in self.lines:
            if line.wager is wager:
                return line.amount
        return 0


def needs_cards(box: Box, dealer: Cards) -> bool:
    """Whether the result depends on cards that this box has not shown."""
    if box.void or box.decision is not Decision.BET or box.cards or box.lost:
        return False
    return qualifies(dealer) or (box.bonus_is_live and not box.mucked)


def staked(rules: Rules, box: Box) -> dict[Wager, int]:
    """What the box has put down on each wager, in their order."""
    stakes = dict.fromkeys(WAGERS, 0) | box.stakes
    if box.decision is Decision.BET:
        stakes[Wager.BET] = box.ante * rules.bet_multiple
    stakes[Wager.FEE] = rules.fee(box.ante, box.exchange)
    return stakes


def taken_early(rules: Rules, box: Box) -> dict[Wager, int]:
    """The chips that go into the float at the box's exchange or fold, before any showdown."""
    if box.decision is Decision.FOLD:
        taken = WAGERS
    else:
        taken = (Wager.BONUS, Wager.FEE) if box.exchange else ()
    return {wager: stake for wager, stake in staked(rules, box).items() if stake and wager in taken}


def settle(rules: Rules, box: Box, dealer: Cards | None) -> Settlement:
    """Settle one box. `facts.check_facts` says whether the cards could have been dealt."""
    cards = box.cards
    ours = strength(cards) if cards else None
    theirs = strength(dealer) if dealer else None
    hand = None if ours is None else hand_of(ours)
    if box.void:
        outcome, lines = Outcome.VOID, _returned(rules, box)
    else:
        outcome = _outcome(box, dealer, ours, theirs)
        lines = _main_lines(rules, box, outcome, hand)
        if box.bonus:
            lines.append(_bonus_line(rules, box, outcome, hand))
        if box.exchange:
            lines.append(_fee_line(rules, box))
    dealer_hand = None if theirs is None else hand_of(theirs)
    return Settlement(box.number, outcome, hand, dealer_hand, tuple(lines))


def _outcome(box: Box, dealer: Cards | None, ours: int | None, theirs: int | None) -> Outcome:
    if box.decision is None:
        raise Refusal("undecided", f"Box {box.number} has neither bet nor folded.")
    if box.decision is Decision.FOLD:
        return Outcome.FOLD
    if not dealer or theirs is None:
        raise Refusal("cards_missing", f"Box {box.number} bet, so the dealer's cards are needed.")
    if ours is None:
        if needs_cards(box, dealer):
            why = "the dealer qualifies" if theirs >= LOWEST_QUALIFIER else "its bonus is live"
            raise Refusal("cards_missing", f"Box {box.number}'s cards are needed: {why}.")
        return Outcome.LOSE if theirs >= LOWEST_QUALIFIER else Outcome.NO_GAME
    if theirs < LOWEST_QUALIFIER:
        return Outcome.NO_GAME
    return Outcome.WIN if ours > theirs else Outcome.LOSE if ours < theirs else Outcome.STANDOFF


def _main_lines(rules: Rules, box: Box, outcome: Outcome, hand: Hand | None) -> list[Line]:
    ante, bet = box.ante, box.ante * rules.bet_multiple
    if outcome is Outcome.FOLD:
        return [Line(Wager.ANTE, ante, -ante, Basis.FOLD)]
    if outcome is Outcome.NO_GAME:
        basis = Basis.NO_GAME
        return [Line(Wager.ANTE, ante, ante, basis, 1), Line(Wager.BET, bet, 0, basis)]
    if outcome is Outcome.LOSE:
        basis = Basis.DEALER_WINS
        return [Line(Wager.ANTE, ante, -ante, basis), Line(Wager.BET, bet, -bet, basis)]
    if outcome is Outcome.STANDOFF:
        basis = Basis.STANDOFF
        return [Line(Wager.ANTE, ante, 0, basis), Line(Wager.BET, bet, 0, basis)]
    assert hand is not None
    return [
        Line(Wager.ANTE, ante, ante, Basis.ANTE_WINS, 1)
        if rules.ante_on_win is AnteOnWin.PAID
        else Line(Wager.ANTE, ante, 0, Basis.ANTE_RETURNED),
        _winning(Wager.BET, bet, rules.bet_odds[hand], rules.max_bet_payout, Basis.BET_WINS),
    ]


def _bonus_line(rules: Rules, box: Box, outcome: Outcome, hand: Hand | None) -> Line:
    if box.exchange:
        basis = Basis.BONUS_FORFEITED
    elif outcome is Outcome.FOLD:
        basis = Basis.BONUS_FOLDED
    elif hand is None or hand not in rules.bonus_odds:
        basis = Basis.BONUS_LOSES
    else:
        beaten = outcome in (Outcome.LOSE, Outcome.STANDOFF)
        basis = Basis.BONUS_WINS_ANYWAY if beaten else Basis.BONUS_WINS
        odds = rules.bonus_odds[hand]
        return _winning(Wager.BONUS, box.bonus, odds, rules.max_bonus_payout, basis)
    return Line(Wager.BONUS, box.bonus, -box.bonus, basis)


def _winning(wager: Wager, stake: int, odds: int, cap: int | None, basis: Basis) -> Line:
    if cap is not None and stake * odds > cap:
        return Line(wager, stake, cap, Basis.MAXIMUM_PAYOUT, odds)
    return Line(wager, stake, stake * odds, basis, odds)


def _fee_line(rules: Rules, box: Box) -> Line:
    fee = rules.fee(box.ante, box.exchange)
    exact = fee == box.ante * rules.exchange_fees[box.exchange - 1]
    return Line(Wager.FEE, fee, -fee, Basis.FEE if exact else Basis.FEE_ROUNDED)


def _returned(rules: Rules, box: Box) -> list[Line]:
    stakes = staked(rules, box).items()
    return [Line(wager, stake, 0, Basis.VOID) for wager, stake in stakes if stake]
