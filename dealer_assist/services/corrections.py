"""Working out a correction to a paid round, one change at a time. Nothing here is recorded."""

from functools import reduce

from dealer_assist.game import commands as do
from dealer_assist.game.decide import decide
from dealer_assist.game.evolve import evolve
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage, Step, next_step


class Correction:
    """A copy of the round as if it were still open, so that the usual commands apply to it."""

    def __init__(self, paid: Round) -> None:
        if paid.void_cause:
            raise Refusal("round_void", "This round is void. A manager rules on it at the desk.")
        self._paid = paid
        self.draft = paid._replace(closed=False, paid_differently={})

    def apply(self, command: do.Command) -> None:
        draft = reduce(evolve, decide(self.draft, command).events, self.draft)
        for box in self._paid.boxes:
            if draft.find_box(box.number) is None:
                message = f"Box {box.number} was settled, so it cannot be removed. Void it."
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
