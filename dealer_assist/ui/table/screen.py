"""What the window shows at one moment, and the modes that describe it.

Under the felt are two panes, each four rows high: the left has 12 columns and the right 20. An
item's place is given in those cells. On an upright screen, the left pane lies above the right.
"""

from collections.abc import Callable, Collection, Generator, Sequence
from typing import Any, NamedTuple, TypeVar

from dealer_assist.game.cards import Card, Cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.wagers import Wager
from dealer_assist.text import _
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.table.input.keys import Key, Named

Cells = tuple[int, int, int, int]
"""Column, row, columns across and rows down."""

LEFT_COLUMNS, RIGHT_COLUMNS, ROWS = 12, 20, 4
WHOLE_LEFT: Cells = (0, 0, LEFT_COLUMNS, ROWS)
TOP_RIGHT: Cells = (0, 0, RIGHT_COLUMNS, 2)
PRIMARY: Cells = (12, 2, 8, 2)
UNDO_KEYS = (Named.BACK, ".")
PREVIOUS_KEYS, NEXT_KEYS = (Named.LEFT, "/"), (Named.RIGHT, "*")
STEP_KEYS = {
    **dict.fromkeys((Named.UP, Named.LEFT, "-"), -1),
    **dict.fromkeys((Named.DOWN, Named.RIGHT, Named.TAB, "+"), 1),
}
"""How each moves through a list."""


class Button(NamedTuple):
    cells: Cells
    label: str
    action: Callable[[], object]
    keys: tuple[str, ...] = ()
    note: str = ""
    enabled: bool = True
    chosen: bool = False
    moves_chips: bool = False
    """It must come well after any other input, so that no slip can press it."""
    chip: int = 0
    """A chip to draw on it."""
    name: str = ""
    """In words, if its label is only a sign."""
    meanwhile: str = ""
    """Shown at once when it is pressed, if its action takes long enough to notice."""


class PaneText(NamedTuple):
    cells: Cells
    text: str
    size: int = 15
    is_amount: bool = False


class PaneTable(NamedTuple):
    """Its first row is the heading."""

    cells: Cells
    rows: tuple[tuple[str, ...], ...]
    label_columns: int = 1
    """How many columns at the left name the rows."""


class BoxSentences(NamedTuple):
    cells: Cells
    rows: tuple[tuple[int, str], ...]
    """Each box's number, and why it has its result."""


PaneItem = Button | PaneText | PaneTable | BoxSentences


class Felt(NamedTuple):
    state: Round | None
    marks: Marks = Marks()
    banner: str = ""


class Screen(NamedTuple):
    prompt: str
    hint: str = ""
    left: Sequence[PaneItem] = ()
    right: Sequence[PaneItem] = ()
    felt: Felt | None = None
    """None leaves the felt as it was."""
    barred: Collection[Card] | None = None
    """Unless None, the card grid takes the left pane, with these cards barred."""
    rank: str = ""
    """Typed, and waiting for its suit."""
    error: str = ""
    """In place of the hint."""
    cover: tuple[str, str] | None = None
    """A title and a message that hide the felt."""
    offered: Cards = ()
    """The camera's hand, if the big button confirms one."""

    @property
    def buttons(self) -> list[Button]:
        return [item for item in (*self.left, *self.right) if isinstance(item, Button)]

    @property
    def takes_cards(self) -> bool:
        return self.barred is not None


class Mode:
    """Whatever has the dealer's attention. A `Refusal` raised here is shown under the prompt."""

    wants_text = False

    @property
    def subject(self) -> object:
        """What an input now applies to. When that changes, a doubled input must not follow."""
        return self

    def screen(self) -> Screen:
        raise NotImplementedError

    def key(self, key: Key) -> bool:
        """Take a key before any button can."""
        return False

    def card(self, card: Card) -> None:
        raise Refusal("out_of_turn", _("No cards are wanted now."))

    def scanned(self, card: Card) -> None:
        """A card from the card reader."""
        self.card(card)

    def card_tapped(self, box: int | None, card: Card) -> None:
        """A card on the felt was tapped."""

    def box_tapped(self, box: int, wager: Wager | None) -> None:
        """A box on the felt was tapped."""

    def recent_tapped(self, box: int, ante: int) -> None:
        """One of a box's recent Antes was tapped."""


class BackedOut(Exception):
    """Raised inside a flow when the dealer cancels its question."""


class TableQuestion(Mode):
    """A mode that a flow waits on. It ends when it is answered or cancelled."""

    def __init__(self) -> None:
        self.answers: list[object] = []
        self.cancelled = False

    def answer(self, value: object) -> None:
        self.answers.append(value)

    def cancel(self) -> None:
        self.cancelled = True

    def cancel_button(self, label: str = "", *keys: str, cells: Cells = (0, 2, 12, 2)) -> Button:
        return Button(cells, label or _("Cancel"), self.cancel, (Named.ESC, "+", *keys))


_Result = TypeVar("_Result")
Write = Callable[[], object]
Flow = Generator[TableQuestion | Write, Any, _Result]
"""A task in steps. It yields a question to get the answer, and a `Write` to have it recorded:
if the disk fails, the table stops, and the flow carries on once the write has succeeded."""


def primary(
    label: str,
    action: Callable[[], object],
    note: str = "",
    *,
    enabled: bool = True,
    moves_chips: bool = False,
) -> Button:
    """The big button."""
    return Button(PRIMARY, label, action, (Named.ENTER,), note, enabled, moves_chips=moves_chips)
