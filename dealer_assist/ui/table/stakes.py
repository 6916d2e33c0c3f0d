"""Editing the stakes. Nothing is recorded until they are confirmed."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from dealer_assist.game.box import Box
from dealer_assist.game.commands import Stake
from dealer_assist.game.facts import surplus_open_boxes
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.routine import stakes_of
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import Wager
from dealer_assist.services.table import Table
from dealer_assist.ui.felt.box import Marks
from dealer_assist.ui.table.entry import amount_after, digit_buttons
from dealer_assist.ui.table.keys import Key
from dealer_assist.ui.table.questions import Choose, Option, as_options, ask_words, off_the_pad
from dealer_assist.ui.table.screen import (
    NEXT_KEYS,
    PREVIOUS_KEYS,
    UNDO_KEYS,
    Button,
    Cancelled,
    Felt,
    Flow,
    Question,
    Screen,
    primary,
)

_CHIP_BUTTONS = 8


class StakesDraft:
    def __init__(self, rules: Rules, stakes: Iterable[Stake]) -> None:
        self.rules = rules
        self._boxes = {s.box: Box(s.box, s.ante, s.bonus, s.player, s.blind) for s in stakes}
        self._earlier: list[dict[int, Box]] = []
        self._left: tuple[Rules, list[Button]] | None = None
        self._number = min(self._boxes, default=1)
        self._wager, self._typed = Wager.ANTE, ""

    def start_from(self, state: Round) -> None:
        self.rules, self._earlier = state.rules, []
        self._boxes = {
            b.number: Box(b.number, b.ante, b.bonus, b.player, b.blind) for b in state.boxes
        }
        self.select(state.boxes[0].number, Wager.ANTE)

    @property
    def stakes(self) -> tuple[Stake, ...]:
        """A bonus with no Ante is kept, so that it is refused and not quietly dropped."""
        staked = (box for box in self._table_boxes() if box.ante or box.bonus)
        return tuple(Stake(b.number, b.ante, b.bonus, b.player, b.blind) for b in staked)

    @property
    def box(self) -> Box:
        number = min(self._number, self.rules.boxes)
        return self._boxes.get(number) or Box(number, 0)

    @property
    def felt(self) -> Felt:
        marks = Marks(self.box.number, editing=self._wager, typed=self._typed)
        return Felt(Round(self.rules, boxes=self._table_boxes()), marks)

    def left(self) -> list[Button]:
        if self._left is None or self._left[0] is not self.rules:
            self._left = (self.rules, self._amount_buttons())
        return self._left[1]

    def _amount_buttons(self) -> list[Button]:
        text = self.rules.currency.text
        chips = []
        for place, chip in enumerate(sorted(self.rules.chips)[:_CHIP_BUTTONS]):
            cells = (6.5 + place % 2 * 3.25, place // 2, 3.25, 1)
            chips.append(Button(cells, f"+{text(chip)}", partial(self._add, chip), chip=text(chip)))
        return [*digit_buttons(self._press), *chips]

    def right(self, name_player: Callable[[], object]) -> list[Button]:
        number, on_ante = self.box.number, self._wager is Wager.ANTE
        other = Wager.BONUS if on_ante else Wager.ANTE
        switch = partial(self.select, number, other)
        return [
            Button((0, 0, 2.5, 1), "Player", name_player, ("P",)),
            Button((2.5, 0, 2.5, 1), "Blind", self._turn_blind, ("B",), chosen=self.box.blind),
            Button((5, 0, 2.5, 1), "Same on all boxes", self._copy_to_all, ("A",)),
            Button((7.5, 0, 2.5, 1), "Clear box", self._clear, ("C",)),
            Button((0, 1, 3, 1), "Previous box", partial(self._move, -1), PREVIOUS_KEYS),
            Button((3, 1, 4, 1), f"To the {other.label}", switch, ("Down", "-", "Up")),
            Button((7, 1, 3, 1), "Next box", partial(self._move, 1), (*NEXT_KEYS, "Tab")),
        ]

    def key(self, key: Key) -> bool:
        typed = amount_after(self._typed, key.name, self.rules.currency)
        if typed is None:
            return False
        self._set_amount(self.rules.currency.parse(typed or "0"))
        self._typed = typed
        return True

    def select(self, number: int, wager: Wager | None) -> None:
        self._number, self._wager, self._typed = number, wager or Wager.ANTE, ""

    def undo(self) -> None:
        if not self._earlier:
            message = "There is nothing to undo. A paid round is corrected from Last hands."
            raise Refusal("nothing_to_undo", message)
        self._boxes, self._typed = self._earlier.pop(), ""

    def name_player(self, table: Table) -> Flow[bool]:
        """Whether the box had to become blind, its player having enough open ones."""
        seated = (box.player for box in self._table_boxes() if box.player)
        names = list(dict.fromkeys((*seated, *table.recent_players())))
        prompt = f"Who plays box {self.box.number}?"
        name = yield from ask_words(prompt, [Option("No name", ""), *as_options(names)])
        others = [box for box in self._table_boxes() if box.ante and box.number != self.box.number]
        named = self.box._replace(player=name)
        surplus = named in surplus_open_boxes(self.rules, [*others, named])
        self._put(named._replace(blind=named.blind or surplus))
        return surplus

    def _table_boxes(self) -> tuple[Box, ...]:
        return tuple(sorted(box for box in self._boxes.values() if box.number <= self.rules.boxes))

    def _put(self, *boxes: Box, typing: bool = False) -> None:
        if not typing:
            self._earlier.append(self._boxes)
            self._typed = ""
        self._boxes = {**self._boxes, **{box.number: box for box in boxes}}

    def _set_amount(self, amount: int) -> None:
        box = self.box
        if self._wager is Wager.BONUS:
            box = box._replace(bonus=amount)
        else:
            box = box._replace(ante=amount, bonus=box.bonus if amount else 0)
        self._put(box, typing=bool(self._typed))

    def _press(self, name: str) -> None:
        if not self.key(Key(name)) and name == "Back":
            self._set_amount(0)

    def _add(self, chip: int) -> None:
        self._typed = ""
        self._set_amount(chip + (self.box.ante if self._wager is Wager.ANTE else self.box.bonus))

    def _move(self, step: int) -> None:
        self.select((self.box.number - 1 + step) % self.rules.boxes + 1, Wager.ANTE)

    def _turn_blind(self) -> None:
        self._put(self.box._replace(blind=not self.box.blind))

    def _clear(self) -> None:
        self._put(Box(self.box.number, 0))

    def _copy_to_all(self) -> None:
        boxes = (self._boxes.get(n) or Box(n, 0) for n in range(1, self.rules.boxes + 1))
        self._put(*(box._replace(ante=self.box.ante, bonus=self.box.bonus) for box in boxes))


class _EditStakes(Question):
    def __init__(self, draft: StakesDraft, number: int) -> None:
        super().__init__()
        self._draft, self._number = draft, number

    def screen(self) -> Screen:
        draft = self._draft
        right = [
            *draft.right(partial(self.answer, "player")),
            Button((0, 2, 3, 1), "Undo", draft.undo, UNDO_KEYS),
            Button((3, 2, 3, 1), "More", partial(self.answer, "more"), ("M", "+")),
            Button((0, 3, 6, 1), "Cancel", self.cancel, ("Esc",)),
            primary("Save", partial(self.answer, "save")),
        ]
        prompt = f"Change the stakes of round {self._number}"
        return Screen(prompt, "Enter them as they really were.", draft.left(), right, draft.felt)

    def key(self, key: Key) -> bool:
        return self._draft.key(key)

    def box_tapped(self, box: int, wager: Wager | None) -> None:
        self._draft.select(box, wager)


def edit_stakes(table: Table, state: Round, number: int) -> Flow[tuple[Stake, ...]]:
    draft = StakesDraft(state.rules, stakes_of(state))
    editor = _EditStakes(draft, number)
    while (wanted := (yield editor)) != "save":
        with suppress(Cancelled):
            if wanted == "more":
                (yield Choose("Stakes", off_the_pad(editor.screen())))()
            else:
                yield from draft.name_player(table)
    return draft.stakes
