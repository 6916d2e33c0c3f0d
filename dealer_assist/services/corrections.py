"""Working out a correction to a paid round, one change at a time. Nothing here is recorded."""

from collections.abc import Collection, Sequence
from functools import reduce

from dealer_assist.game import commands as do
from dealer_assist.game.decide import decide
from dealer_assist.game.events import RoundVoided
from dealer_assist.game.evolve import evolve
from dealer_assist.game.history import Recorded, replay, undone_entries
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage, Step, next_step
from dealer_assist.text import _


class Correction:
    """A copy of the round as if it were still open, so that the usual commands apply to it."""

    def __init__(self, paid: Round) -> None:
        self._paid = paid
        self.draft = paid._replace(closed=False, computed_at_payment={}, paid_differently={})

    def reinstate(self, numbers: Collection[int]) -> None:
        """Take these boxes up again where a mistaken void left them."""
        boxes = (b._replace(void=False) if b.number in numbers else b for b in self.draft.boxes)
        self.draft = self.draft._replace(boxes=tuple(boxes), void_cause=None, computed={})

    def reinstate_round(self, past: Sequence[Recorded]) -> None:
        """A box that was void before the round was stays so."""
        undone = undone_entries(past)
        voiding = max(
            place
            for place, item in enumerate(past)
            if isinstance(item.event, RoundVoided) and item.seq not in undone
        )
        before = replay(self._paid.rules, past[:voiding])
        self.reinstate({box.number for box in before.boxes if not box.void})

    def apply(self, command: do.Command) -> None:
        if self.draft.void_cause:
            message = _(
                'This round is void. If it should not be, choose "Voided by mistake" first.'
            )
            raise Refusal("round_void", message)
        draft = reduce(evolve, decide(self.draft, command).events, self.draft)
        for box in self._paid.boxes:
            if draft.find_box(box.number) is None:
                message = _("Box {box} was settled, so it cannot be removed. Void it.").format(
                    box=box.number
                )
                raise Refusal("box_paid", message)
        self.draft = draft

    @property
    def step(self) -> Step | None:
        """What must still be entered before the changed round can be settled."""
        step = next_step(self.draft)
        return None if step.stage is Stage.PAYMENT else step

    @property
    def command(self) -> do.Correct:
        return do.Correct(self.draft.boxes, self.draft.dealer)
