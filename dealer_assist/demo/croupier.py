"""A simulated dealer who enters a deal at a real table, mistakes and all."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from random import Random

from dealer_assist.demo.dealing import Deal, meter_reading
from dealer_assist.game import commands as do
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import DECK, HAND_SIZE, Card, Cards
from dealer_assist.game.events import VoidCause
from dealer_assist.game.ranking import qualifies
from dealer_assist.game.round import Round, Stage, Step, next_step
from dealer_assist.game.settlement import Action, Outcome, Settlement, needs_cards, settle
from dealer_assist.game.wagers import SIDE_WAGERS
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.services.approval import Approval, ApprovalNeeded
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table, TableCommand
from dealer_assist.text.reasons import UsualReason


class Mishap(Enum):
    TYPO_UNDONE = auto()
    TYPO_REPLACED = auto()
    TYPO_PAID = auto()
    """Noticed only after payment, and corrected then."""
    TYPO_CORRECTED = auto()
    """Noticed once its box is paid, and put right before the round ends."""
    SWEPT = auto()
    LATE_STAKE = auto()
    LATE_DECISION = auto()
    VOID_BOX = auto()
    VOID_ROUND = auto()
    WRONG_PAYMENT = auto()
    DISPUTE = auto()
    FLAG_WITHDRAWN = auto()


# Not translated: they are stored, as if a supervisor had typed them.
_REASONS = {
    do.PlaceStakes: "A chip under the stack was missed; confirmed on camera.",
    do.Decide: "The player had spoken in time; the dealer pressed the wrong box.",
    do.VoidBox: "The box held six cards.",
    do.VoidRound: "Seen by the supervisor before any hand was opened.",
    do.Correct: "The camera shows a different card from the one entered.",
    do.ReplaceCard: "The player pointed out the card; confirmed on camera.",
    do.RecordPayment: "Saw the chips move.",
    do.Sweep: "Saw the hand lose before it was swept.",
}


class Croupier:
    """`pause` is given the seconds that each action would take, and may swap `table`."""

    def __init__(
        self, table: Table, rng: Random, approver: Credentials, pause: Callable[[float], None]
    ) -> None:
        self.table = table
        self._rng, self._approver, self._pause = rng, approver, pause

    def play(self, deal: Deal, mishap: Mishap | None = None) -> Deal:
        """Record one round, and return its final facts: `deal`, with any boxes voided."""
        self._deal, self._mishap = deal, mishap
        self._victim = self._rng.choice(deal.boxes)
        stakes = tuple(map(do.Stake.of, deal.boxes))
        self._do(do.PlaceStakes(self._misread(stakes)), 18)
        while (step := next_step(self._state)).stage is not Stage.PAYMENT:
            if step.stage is Stage.DECISIONS:
                self._before_decisions(stakes)
                self._decide()
            elif step.stage is Stage.METER:
                self._read_meter(self._truth(step.box or 0))
                self._pay_boxes_in_hand()
            else:
                self._enter(step)
                self._amend_decision()
                self._pay_boxes_in_hand()
        self._pay()
        return self._deal

    @property
    def _state(self) -> Round:
        assert self.table.log
        return self.table.log.state

    def _strikes(self, mishap: Mishap) -> bool:
        """True once in a round that is due this mishap."""
        if self._mishap is not mishap:
            return False
        self._mishap = None
        return True

    def _do(self, command: TableCommand, seconds: float) -> RoundLog:
        self._pause(seconds * self._rng.uniform(0.6, 1.4))
        try:
            return self.table.do(command)
        except ApprovalNeeded:
            self._pause(self._rng.uniform(20, 60))
            reason = _REASONS.get(type(command), UsualReason.SEEN_BY_SUPERVISOR)
            return self.table.do(command, Approval(self._approver, reason))

    def _misread(self, stakes: tuple[do.Stake, ...]) -> tuple[do.Stake, ...]:
        if self._mishap is not Mishap.LATE_STAKE:
            return stakes
        low = self.table.station.house.rules.min_ante
        return tuple(
            replace(s, ante=low if s.ante > low else 2 * low) if s.box == self._victim.number else s
            for s in stakes
        )

    def _before_decisions(self, stakes: tuple[do.Stake, ...]) -> None:
        if self._strikes(Mishap.LATE_STAKE):
            self._do(do.PlaceStakes(stakes), 5)
        elif self._strikes(Mishap.VOID_BOX):
            self._do(do.VoidBox(self._victim.number), 5)
            self._void(lambda box: box is self._victim)
        elif self._strikes(Mishap.VOID_ROUND):
            self._do(do.VoidRound(self._rng.choice((VoidCause.MISDEAL, VoidCause.EXPOSED_CARD))), 5)
            self._void(lambda box: True)

    def _void(self, is_void: Callable[[Box], bool]) -> None:
        boxes = tuple(box._replace(void=is_void(box)) for box in self._deal.boxes)
        self._deal = self._deal._replace(boxes=boxes)

    def _truth(self, number: int) -> Box:
        return next(box for box in self._deal.boxes if box.number == number)

    def _decide(self) -> None:
        waiting = [box for box in self._state.boxes if box.is_undecided]
        if not waiting:
            return
        box, truth = waiting[0], self._truth(waiting[0].number)
        truths = [(other, self._truth(other.number)) for other in waiting]
        if truth.exchange and not box.exchange:
            shown = () if box.dealt else truth.first_cards or ()
            self._do(do.Exchange(box.number, truth.exchange, first_cards=shown), 7)
        elif self._mishap is Mishap.LATE_DECISION and truth.decision is Decision.FOLD:
            self._do(do.Decide(box.number, Decision.BET), 3)
        elif all(t.decision is Decision.BET and t.exchange == b.exchange for b, t in truths):
            self._do(do.RestBet(), 3 * len(waiting))
        else:
            self._do(do.Decide(box.number, truth.decision or Decision.FOLD), 3)

    def _read_meter(self, box: Box) -> None:
        """A mistyped card can make a winner of a box that has no reading."""
        self._do(do.ReadMeter(box.number, box.meter or meter_reading(self._rng, box)), 30)

    def _amend_decision(self) -> None:
        if self._state.dealer and self._strikes(Mishap.LATE_DECISION):
            for box in self._state.boxes:
                if box.decision is not self._truth(box.number).decision:
                    self._do(do.Decide(box.number, Decision.FOLD), 5)

    def _enter(self, step: Step) -> None:
        cards = self._cards_for(step)
        if step.box and step.stage is Stage.SHOWDOWN and self._may_muck(step.box):
            self._do(do.Muck(step.box), 2)
            return
        if step.box and self._loses_everything(step) and self._strikes(Mishap.SWEPT):
            self._do(do.Sweep(step.box), 2)
            return
        slip = self._unseen_card() if step.stage in (Stage.SHOWDOWN, Stage.DEAL) else None
        if step.box and self._truth(step.box).first_cards:
            # The table would refuse a hand that does not follow from the five already shown.
            slip = None
        seconds = 12 if step.stage is Stage.UP_CARD else 5
        mistyped = do.EnterCards((slip, *cards[1:]) if slip else ())
        if slip and self._strikes(Mishap.TYPO_UNDONE):
            self._do(mistyped, seconds)
            self._do(do.Undo(), 2)
        elif slip and self._strikes(Mishap.TYPO_REPLACED):
            self._do(mistyped, seconds)
            self._do(do.ReplaceCard(step.box, slip, cards[0]), 3)
            return
        elif slip and step.stage is Stage.SHOWDOWN and self._strikes(Mishap.TYPO_PAID):
            self._do(mistyped, seconds)
            return
        elif slip and step.box and self._more_to_show() and self._strikes(Mishap.TYPO_CORRECTED):
            self._do(mistyped, seconds)
            self._pay_boxes_in_hand()
            self._correct(step.box, slip, cards[0])
            return
        self._do(do.EnterCards(cards), seconds)

    def _more_to_show(self) -> bool:
        dealer = self._state.dealer
        return dealer is not None and sum(needs_cards(b, dealer) for b in self._state.boxes) > 1

    def _loses_everything(self, step: Step) -> bool:
        if step.box is None or step.stage is not Stage.SHOWDOWN:
            return False
        return self._result(step.box).outcome is Outcome.LOSE and not self._wins_aside(step.box)

    def _result(self, number: int) -> Settlement:
        return settle(self._state.rules, self._truth(number), self._deal.dealer)

    def _wins_aside(self, number: int) -> bool:
        lines = (line for line in self._result(number).lines if line.wager in SIDE_WAGERS)
        return any(line.action in (Action.PAY, Action.PAID) for line in lines)

    def _correct(self, number: int, slip: Card, really: Card) -> None:
        state = self._do(do.ReplaceCard(number, slip, really), 10).state
        if (net := state.computed[number].net) != state.paid(number):
            self._do(do.RecordPayment(number, net), 8)

    def _cards_for(self, step: Step) -> Cards:
        if step.box is None:
            dealer = self._deal.dealer
            return dealer[-1:] if step.stage is Stage.UP_CARD else dealer[: HAND_SIZE - 1]
        box = self._truth(step.box)
        by_stage = {Stage.DEAL: box.dealt, Stage.DISCARDS: box.discards, Stage.DRAW: box.drawn}
        return by_stage.get(step.stage, box.cards) or ()

    def _may_muck(self, number: int) -> bool:
        return not qualifies(self._deal.dealer) and not self._wins_aside(number)

    def _unseen_card(self) -> Card | None:
        if self._mishap is None:
            return None
        out = {card for b in self._deal.boxes for card in (*(b.dealt or ()), *(b.drawn or ()))}
        left = [card for card in DECK if card not in out and card not in self._deal.dealer]
        return self._rng.choice(left) if left else None

    def _pay_boxes_in_hand(self) -> None:
        """The last of them are paid with the round."""
        if self._state.in_hand and next_step(self._state).stage is Stage.SHOWDOWN:
            self._count_out()
            self._do(do.PayBoxes(), 3)

    def _count_out(self) -> None:
        state, victim = self._state, self._victim
        if state.in_hand and self._strikes(Mishap.FLAG_WITHDRAWN):
            self._do(do.FlagDispute(state.in_hand[0]), 6)
            self._do(do.WithdrawDispute(state.in_hand[0]), 30)
        if victim.number in state.in_hand and self._strikes(Mishap.WRONG_PAYMENT):
            error = victim.ante * self._rng.choice((-2, -1, 1, 2))
            self._do(do.RecordPayment(victim.number, state.computed[victim.number].net + error), 8)
        if self.table.can(do.ApproveWins()):
            self._do(do.ApproveWins(), 5)

    def _pay(self) -> None:
        state, victim = self._state, self._victim
        self._count_out()
        self._do(do.Pay(), 3 * len(state.in_hand))
        if self._strikes(Mishap.DISPUTE):
            shown = [box for box in state.boxes if box.cards] or [victim]
            worst_off = min(shown, key=lambda box: state.computed[box.number].net)
            self._do(do.FlagDispute(worst_off.number), 6)
        for box in state.boxes:
            really = self._truth(box.number).cards
            if box.shown and box.shown != really:
                self._do(do.Correct((box._replace(shown=really),)), 40)
