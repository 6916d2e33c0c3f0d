"""What the window shows at one moment, and the modes that describe it.

The console under the felt has two panes, each four rows high: the left is 13 cells wide and the
right 10. A button's place is given in cells, so it is the same on any screen.
"""

from collections.abc import Callable, Collection, Generator, Sequence
from typing import Any, NamedTuple, TypeVar

from dealer_assist.game.cards import Card
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.settlement import Wager
from dealer_assist.ui.felt.box import Marks
from dealer_assist.ui.felt.tiles import Area, Face
from dealer_assist.ui.table.keys import Key

LEFT_CELLS, RIGHT_CELLS, ROWS = 13, 10, 4
PRIMARY: Area = (6, 2, 4, 2)
NOTES: Area = (0, 0, 10, 2)
UNDO_KEYS = ("Back", ".")
PREVIOUS_KEYS, NEXT_KEYS = ("Left", "/"), ("Right", "*")


class Button(NamedTuple):
    cells: Area
    label: str
    action: Callable[[], object]
    keys: tuple[str, ...] = ()
    note: str = ""
    enabled: bool = True
    chosen: bool = False
    moves_chips: bool = False
    """It must come well after any other input, so that no slip can press it."""
    chip: str = ""


class Notice(NamedTuple):
    cells: Area
    face: Face


Item = Button | Notice


class Felt(NamedTuple):
    state: Round | None
    marks: Marks = Marks()
    banner: str = ""


class Screen(NamedTuple):
    prompt: str
    hint: str = ""
    left: Sequence[Item] = ()
    right: Sequence[Item] = ()
    felt: Felt | None = None
    """None leaves the felt as it was."""
    barred: Collection[Card] | None = None
    """Unless None, the card grid takes the left pane."""
    rank: str = ""
    error: str = ""
    """In place of the hint."""

    @property
    def buttons(self) -> list[Button]:
        return [item for item in (*self.left, *self.right) if isinstance(item, Button)]


class Mode:
    """Whatever has the dealer's attention. A `Refusal` raised here is shown in the prompt."""

    wants_text = False

    def screen(self) -> Screen:
        raise NotImplementedError

    def key(self, key: Key) -> bool:
        """Take a key before any button can."""
        return False

    def card(self, card: Card) -> None:
        raise Refusal("out_of_turn", "No cards are wanted now.")

    def card_tapped(self, box: int | None, card: Card) -> None:
        """A card on the felt was tapped."""

    def box_tapped(self, box: int, wager: Wager | None) -> None:
        """A box on the felt was tapped."""


class Cancelled(Exception):
    """Raised inside a flow when the dealer backs out of its question."""


class Question(Mode):
    """A mode that a flow waits on. It ends when it is answered or cancelled."""

    def __init__(self) -> None:
        self.answers: list[object] = []
        self.cancelled = False

    def answer(self, value: object) -> None:
        self.answers.append(value)

    def cancel(self) -> None:
        self.cancelled = True

    def cancel_button(self, label: str = "Cancel", *keys: str) -> Button:
        return Button((0, 2, 6, 2), label, self.cancel, ("Esc", "+", *keys))


_Result = TypeVar("_Result")
Write = Callable[[], object]
Flow = Generator[Question | Write, Any, _Result]
"""A task in steps. It yields a `Question` to get the answer, and a `Write` to have it recorded:
if the disk fails, the table stops, and the flow carries on once the write has succeeded."""


def primary(
    label: str,
    action: Callable[[], object],
    note: str = "",
    *,
    enabled: bool = True,
    moves_chips: bool = False,
) -> Button:
    return Button(PRIMARY, label, action, ("Enter",), note, enabled, moves_chips=moves_chips)
