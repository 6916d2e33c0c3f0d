"""The one place where money is worked out. Amounts are from the player's side."""

from enum import StrEnum
from typing import NamedTuple

from dealer_assist.game.basis import Basis
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import Cards
from dealer_assist.game.jackpot import MeterShare
from dealer_assist.game.ranking import LOWEST_QUALIFIER, Hand, hand_of, qualifies, strength
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import AnteOnWin, Rules
from dealer_assist.game.wagers import WAGERS
from dealer_assist.game.wagers import Wager as Wager
from dealer_assist.text import _, pgettext


class Outcome(StrEnum):
    WIN = "win"
    LOSE = "lose"
    STANDOFF = "standoff"
    NO_GAME = "no_game"
    FOLD = "fold"
    VOID = "void"

    @property
    def label(self) -> str:
        return {
            Outcome.WIN: pgettext("outcome", "Win"),
            Outcome.LOSE: pgettext("outcome", "Lose"),
            Outcome.STANDOFF: pgettext("outcome", "Standoff"),
            Outcome.NO_GAME: pgettext("outcome", "No game"),
            Outcome.FOLD: pgettext("outcome", "Fold"),
            Outcome.VOID: pgettext("outcome", "Void"),
        }[self]


class Action(StrEnum):
    """What the dealer's hands do with a wager when the round is settled."""

    PAY = "PAY"
    TAKE = "TAKE"
    PUSH = "PUSH"
    RETURN = "RETURN"
    TAKEN = "TAKEN"
    """Collected earlier, at the fold or the exchange."""
    PAID = "PAID"
    """Paid earlier, before the exchange."""

    @property
    def label(self) -> str:
        return {
            Action.PAY: pgettext("action", "PAY"),
            Action.TAKE: pgettext("action", "TAKE"),
            Action.PUSH: pgettext("action", "PUSH"),
            Action.RETURN: pgettext("action", "RETURN"),
            Action.TAKEN: pgettext("action", "TAKEN"),
            Action.PAID: pgettext("action", "PAID"),
        }[self]


_COLLECTED_EARLIER = frozenset(
    {
        *(Basis.FOLD, Basis.FEE, Basis.FEE_ROUNDED),
        *(Basis.BONUS_FORFEITED, Basis.BONUS_FOLDED, Basis.BONUS_UNCLAIMED),
        *(Basis.JACKPOT_LOSES, Basis.JACKPOT_FOLDED, Basis.JACKPOT_EXCHANGED),
    }
)


class Line(NamedTuple):
    wager: Wager
    stake: int
    amount: int
    basis: Basis
    odds: int | None = None
    paid_first: int = 0
    """The chips that it was paid before an exchange."""

    @property
    def _spent(self) -> int:
        """The stake, if even a winner does not get it back. The whole prize is then paid."""
        return self.stake if self.wager is Wager.JACKPOT else 0

    @property
    def won_first(self) -> int:
        """What the player gained before an exchange. A void takes that back."""
        return max(self.paid_first - self._spent, 0)

    @property
    def action(self) -> Action:
        if self.basis is Basis.VOID:
            return Action.TAKE if self.won_first else Action.RETURN
        if self.paid_first:
            return Action.PAID
        if self.basis in _COLLECTED_EARLIER:
            return Action.TAKEN
        if self.amount > 0 or self.basis in (Basis.JACKPOT_WINS, Basis.JACKPOT_SHARE):
            return Action.PAY
        return Action.TAKE if self.amount else Action.PUSH

    @property
    def chips(self) -> int:
        """The amount that its action applies to."""
        if self.action in (Action.PAY, Action.PAID):
            return self.amount + self._spent
        return self.won_first or self.stake - self.paid_first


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
    return qualifies(dealer) or (bool(box.live_side_wagers) and not box.mucked)


def jackpot_prize(rules: Rules, box: Box) -> int | MeterShare | None:
    """What the box's cards win, as far as they are known."""
    if not (rules.jackpot and box.jackpot):
        return None
    hand = _side_hand(rules, box)
    return None if hand is None else rules.jackpot.prizes.get(hand)


def wins_jackpot(rules: Rules, box: Box) -> bool:
    return not box.void and jackpot_prize(rules, box) is not None


def wins_share(rules: Rules, box: Box) -> bool:
    """Of the jackpot's meter."""
    return not box.void and isinstance(jackpot_prize(rules, box), MeterShare)


def needs_meter(rules: Rules, box: Box) -> bool:
    return not box.void and _lacks_meter(rules, box)


def _lacks_meter(rules: Rules, box: Box) -> bool:
    """Its cards win a share, and the meter was not read. The box may be void."""
    return box.meter is None and isinstance(jackpot_prize(rules, box), MeterShare)


def side_cards(rules: Rules, box: Box) -> Cards | None:
    """The five that decide a box's side wagers, if those are still in play and they were seen."""
    if box.exchange:
        return box.first_five if rules.pays_first else None
    return box.cards if box.decision is Decision.BET else None


def _side_hand(rules: Rules, box: Box) -> Hand | None:
    cards = side_cards(rules, box)
    return hand_of(strength(cards)) if cards else None


def staked(rules: Rules, box: Box) -> dict[Wager, int]:
    """What the box has put down on each wager, in their order."""
    stakes = dict.fromkeys(WAGERS, 0) | box.stakes
    if box.decision is Decision.BET:
        stakes[Wager.BET] = box.ante * rules.bet_multiple
    stakes[Wager.FEE] = rules.fee(box.ante, box.exchange)
    return stakes


def taken_early(rules: Rules, box: Box) -> dict[Wager, int]:
    """The chips that go into the float before any showdown: at the deal, exchange or fold."""
    if box.decision is Decision.FOLD:
        taken = set(WAGERS)
    else:
        taken = {Wager.BONUS, Wager.FEE} if box.exchange else set()
    if needs_meter(rules, box):
        # The bonus waits with the jackpot, neither won nor lost.
        taken.discard(Wager.BONUS)
    taken = taken.difference(paid_early(rules, box)) | {Wager.JACKPOT}
    return {wager: stake for wager, stake in staked(rules, box).items() if stake and wager in taken}


def paid_early(rules: Rules, box: Box) -> dict[Wager, int]:
    """The chips that a box is paid on its first five, before it exchanges."""
    return {line.wager: line.chips for line in _first_lines(rules, box) if line.paid_first}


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
        if needs_meter(rules, box):
            message = _("Box {box} wins a share of the jackpot, so the meter's reading is needed.")
            raise Refusal("meter_missing", message.format(box=box.number))
        if box.exchange:
            lines += (*_first_lines(rules, box), _fee_line(rules, box))
        else:
            if box.bonus:
                lines.append(_bonus_line(rules, box, outcome, hand))
            if box.jackpot:
                lines.append(_jackpot_line(rules, box))
    dealer_hand = None if theirs is None else hand_of(theirs)
    return Settlement(box.number, outcome, hand, dealer_hand, tuple(lines))


def _outcome(box: Box, dealer: Cards | None, ours: int | None, theirs: int | None) -> Outcome:
    if box.decision is None:
        message = _("Box {box} has neither bet nor folded.")
        raise Refusal("undecided", message.format(box=box.number))
    if box.decision is Decision.FOLD:
        return Outcome.FOLD
    if not dealer or theirs is None:
        message = _("Box {box} bet, so the dealer's cards are needed.")
        raise Refusal("cards_missing", message.format(box=box.number))
    if ours is None:
        if needs_cards(box, dealer):
            raise Refusal("cards_missing", _why_needed(box, dealer).format(box=box.number))
        return Outcome.LOSE if theirs >= LOWEST_QUALIFIER else Outcome.NO_GAME
    if theirs < LOWEST_QUALIFIER:
        return Outcome.NO_GAME
    return Outcome.WIN if ours > theirs else Outcome.LOSE if ours < theirs else Outcome.STANDOFF


def _why_needed(box: Box, dealer: Cards) -> str:
    if qualifies(dealer):
        return _("Box {box}'s cards are needed: the dealer qualifies.")
    if box.bonus_is_live:
        return _("Box {box}'s cards are needed: its bonus is live.")
    return _("Box {box}'s cards are needed: its jackpot is live.")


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


def _first_lines(rules: Rules, box: Box) -> list[Line]:
    """The side wagers of a box that exchanges. They are over before the dealer opens."""
    # Nothing is paid until the meter is read, so a void before then has nothing to take back.
    if not box.exchange or _lacks_meter(rules, box):
        return []
    lines = [_first_bonus_line(rules, box)] if box.bonus else []
    lines += [_jackpot_line(rules, box)] if box.jackpot else []
    return [
        line._replace(paid_first=line.chips) if line.action is Action.PAY else line
        for line in lines
    ]


def _first_bonus_line(rules: Rules, box: Box) -> Line:
    hand = _side_hand(rules, box)
    if hand is None or hand not in rules.bonus_odds:
        basis = Basis.BONUS_UNCLAIMED if rules.pays_first else Basis.BONUS_FORFEITED
        return Line(Wager.BONUS, box.bonus, -box.bonus, basis)
    return _winning_bonus(rules, box, hand, Basis.BONUS_PAID_FIRST)


def _jackpot_line(rules: Rules, box: Box) -> Line:
    prize = jackpot_prize(rules, box)
    if isinstance(prize, MeterShare):
        assert box.meter is not None
        prize, basis = prize.of(box.meter), Basis.JACKPOT_SHARE
    elif prize:
        basis = Basis.JACKPOT_WINS
    elif box.exchange:
        basis = Basis.JACKPOT_EXCHANGED
    else:
        basis = Basis.JACKPOT_FOLDED if box.decision is Decision.FOLD else Basis.JACKPOT_LOSES
    return Line(Wager.JACKPOT, box.jackpot, (prize or 0) - box.jackpot, basis)


def _bonus_line(rules: Rules, box: Box, outcome: Outcome, hand: Hand | None) -> Line:
    pays_anyway = rules.pays_when_beaten(Wager.BONUS)
    if outcome is Outcome.FOLD:
        basis = Basis.BONUS_FOLDED
    elif hand is None or hand not in rules.bonus_odds:
        basis = Basis.BONUS_LOSES
    elif outcome is Outcome.LOSE and not pays_anyway:
        basis = Basis.BONUS_BEATEN
    else:
        beaten = outcome in (Outcome.LOSE, Outcome.STANDOFF)
        basis = Basis.BONUS_WINS_ANYWAY if beaten and pays_anyway else Basis.BONUS_WINS
        return _winning_bonus(rules, box, hand, basis)
    return Line(Wager.BONUS, box.bonus, -box.bonus, basis)


def _winning_bonus(rules: Rules, box: Box, hand: Hand, basis: Basis) -> Line:
    return _winning(Wager.BONUS, box.bonus, rules.bonus_odds[hand], rules.max_bonus_payout, basis)


def _winning(wager: Wager, stake: int, odds: int, cap: int | None, basis: Basis) -> Line:
    if cap is not None and stake * odds > cap:
        return Line(wager, stake, cap, Basis.MAXIMUM_PAYOUT, odds)
    return Line(wager, stake, stake * odds, basis, odds)


def _fee_line(rules: Rules, box: Box) -> Line:
    fee = rules.fee(box.ante, box.exchange)
    exact = fee == box.ante * rules.exchange_fees[box.exchange - 1]
    return Line(Wager.FEE, fee, -fee, Basis.FEE if exact else Basis.FEE_ROUNDED)


def _returned(rules: Rules, box: Box) -> list[Line]:
    paid_first = {line.wager: line.paid_first for line in _first_lines(rules, box)}
    return [
        Line(wager, stake, 0, Basis.VOID, paid_first=paid_first.get(wager, 0))
        for wager, stake in staked(rules, box).items()
        if stake
    ]
