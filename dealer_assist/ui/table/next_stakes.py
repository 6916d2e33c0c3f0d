"""The stakes of the coming round, which start as those of the last round of the shift."""

from collections.abc import Mapping, Sequence
from functools import partial

from dealer_assist.game import commands as do
from dealer_assist.game.box import Box
from dealer_assist.game.facts import surplus_open_boxes
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.routine import stakes_of
from dealer_assist.game.rules import MOST_BOXES
from dealer_assist.game.wagers import Wager
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.stakes import recent_antes
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.phrases import boxes_text
from dealer_assist.ui.table import wording
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows.approvals import record
from dealer_assist.ui.table.input.keys import Key, Named
from dealer_assist.ui.table.screen import Button, Screen, primary
from dealer_assist.ui.table.stakes import StakesDraft

_ROUNDS_SEARCHED = 5
_BOX_KEYS = {f"F{number}": number for number in range(1, MOST_BOXES + 1)}


class NextStakes(StakesDraft):
    """The draft holds only the blind boxes that the dealer chose.

    Those beyond a player's open boxes are worked out afresh, so they open again by themselves.
    """

    def __init__(self, controller: TableController) -> None:
        self._controller, self._table = controller, controller.table
        super().__init__(controller.table.station.house.rules)
        self._shift: int | None = None
        self._log: RoundLog | None = None
        self._last_boxes: tuple[Box, ...] = ()
        self._recent: Mapping[int, Sequence[int]] = {}
        self._shown_surplus: set[int] = set()

    def follow(self) -> None:
        """Call before every screen of routine play."""
        table, log = self._table, self._table.log
        if log and table.in_round:
            self.rules, shift = log.state.rules, log.start.shift
        else:
            self._follow_rules()
            shift = current.shift if (current := table.shifts.current) else 0
        if shift == self._shift and log is self._log:
            return
        if shift != self._shift:
            dealt = (r for r in table.recent(_ROUNDS_SEARCHED) if r.start.shift == shift)
            self._start_from(())
            self._keep(next((r.state for r in dealt if r.state.boxes), Round(self.rules)))
        if log and table.in_round and log.state.boxes:
            self._keep(log.state)
        else:
            self._recent = recent_antes(table.station.journal, shift)
        self._shift, self._log = shift, log

    def screen(self) -> Screen:
        self._tell_of_blind_boxes()
        run, stakes, felt = self._controller.run, self.stakes, self.felt
        number = self._box.number
        step, offered = partial(self._next_recent, number), number in self._recent
        right = [
            *self.box_buttons(lambda: run(self.name_player(self._table))),
            Button((10, 1, 5, 1), _("Recent Ante"), step, (Named.UP,), enabled=offered),
            primary(
                pgettext("button", "Deal"), partial(self._deal, stakes), boxes_text(len(stakes))
            ),
        ]
        if stakes:
            prompt = _("Check the stakes, then deal")
            blind = _("A blind box places its Bet before the deal.") * self.rules.blind_boxes
            collect = wording.jackpot_reminder() * any(stake.jackpot for stake in stakes)
            hint = " ".join(
                filter(None, (collect, wording.cut_reminder(), self._changes() or blind))
            )
        else:
            prompt = _("Enter the stakes")
            hint = _("Choose a box, then type its Ante or tap chips.")
        felt = felt._replace(marks=felt.marks._replace(recent=self._recent))
        return Screen(prompt, hint, self.amount_buttons(), right, felt)

    def key(self, key: Key) -> bool:
        number = _BOX_KEYS.get(key.name)
        if number is None or number > self.rules.boxes:
            return super().key(key)
        self._next_recent(number)
        return True

    def use_ante(self, number: int, ante: int) -> None:
        self.select(number, Wager.ANTE)
        self._set_amount(ante)

    def _deal(self, stakes: tuple[do.Stake, ...]) -> None:
        self._controller.run(record(self._table, do.PlaceStakes(stakes)))

    def _follow_rules(self) -> None:
        rules = self._table.station.house.rules
        if rules != self.rules:
            news = _(
                "The rules or limits have changed. Menu, Reports, Table sign shows those in force."
            )
            self._controller.tell(news, "warning")
        self.rules = rules

    def _keep(self, state: Round) -> None:
        """The journal does not say why a box is blind: by the rule, unless seen to be chosen."""
        chosen = {box.number for box in self._layout.boxes.values() if box.blind}
        boxes = self._last_boxes = tuple(Box(s.box, **s.facts) for s in stakes_of(state))
        open_boxes = [box for box in boxes if not box.blind]

        def as_chosen(box: Box) -> Box:
            opened = box._replace(blind=False)
            by_rule = opened in surplus_open_boxes(state.rules, [*open_boxes, opened])
            return opened if by_rule and box.number not in chosen else box

        self._start_from([*open_boxes, *(as_chosen(box) for box in boxes if box.blind)])
        self._shown_surplus = self._surplus()

    def _next_recent(self, number: int) -> None:
        self.select(number, Wager.ANTE)
        if antes := self._recent.get(number):
            self._set_amount(next((ante for ante in antes if ante > self._box.ante), antes[0]))

    def _surplus(self) -> set[int]:
        """Where no box may be blind, the deal is refused instead."""
        if not self.rules.blind_boxes:
            return set()
        in_play = [
            b for b in self._layout.boxes.values() if b.ante and b.number <= self.rules.boxes
        ]
        return {box.number for box in surplus_open_boxes(self.rules, in_play)}

    def _table_boxes(self) -> tuple[Box, ...]:
        surplus, boxes = self._surplus(), super()._table_boxes()
        return tuple(box._replace(blind=box.blind or box.number in surplus) for box in boxes)

    def _turn_blind(self) -> None:
        if self._box.number in self._surplus():
            advice = _("To open it, make another of that player's boxes blind.")
            raise Refusal("blind_by_rule", f"{self._why_blind(self._box)} {advice}")
        super()._turn_blind()

    def _why_blind(self, box: Box) -> str:
        remark = _("{player} already has {count} open, so box {box} is blind.")
        return remark.format(player=box.player, count=self.rules.open_boxes, box=box.number)

    def _tell_of_blind_boxes(self) -> None:
        before, surplus = self._shown_surplus, self._surplus()
        remarks = []
        for box in self._table_boxes():
            if box.number in surplus - before:
                remarks.append(self._why_blind(box))
            elif box.number in before and box.ante and not box.blind:
                remarks.append(_("Box {box} is open again.").format(box=box.number))
        if remarks:
            self._controller.tell(" ".join(remarks), "warning")
        self._shown_surplus = surplus

    def _changes(self) -> str:
        """A numeric pad's cards cannot be told from amounts, so every change is named."""
        last = {box.number: do.Stake.of(box).stakes for box in self._last_boxes}
        coming = {stake.box: stake.stakes for stake in self.stakes}
        changed = sorted(n for n in {*last, *coming} if last.get(n) != coming.get(n))
        if not (last and changed):
            return ""
        text = ngettext(
            "The stakes changed at box {boxes}.",
            "The stakes changed at boxes {boxes}.",
            len(changed),
        )
        return wording.with_boxes(text, changed)
