"""Editing the stakes. Nothing is recorded until they are confirmed."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Any

from dealer_assist.game.box import Box
from dealer_assist.game.commands import Stake
from dealer_assist.game.facts import surplus_open_boxes
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.routine import stakes_of
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import PLACED_WAGERS, Wager
from dealer_assist.services.table import Table
from dealer_assist.text import _
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.table.input.entry import amount_after, digit_buttons
from dealer_assist.ui.table.input.keys import Key
from dealer_assist.ui.table.questions import (
    Choose,
    Option,
    as_options,
    ask_words,
    buttons_without_pad_key,
)
from dealer_assist.ui.table.screen import (
    NEXT_KEYS,
    PREVIOUS_KEYS,
    UNDO_KEYS,
    BackedOut,
    Button,
    Felt,
    Flow,
    Screen,
    TableQuestion,
    primary,
)

_CHIP_BUTTONS = 8


class StakesDraft:
    def __init__(self, rules: Rules, stakes: Iterable[Stake]) -> None:
        self.rules = rules
        self._boxes = _boxes_of(stakes)
        self._earlier: list[dict[int, Box]] = []
        self._number = min(self._boxes, default=1)
        self._wager, self._typed = Wager.ANTE, ""

    def start_from(self, state: Round) -> None:
        self.rules, self._earlier = state.rules, []
        self._boxes = _boxes_of(stakes_of(state))
        self.select(state.boxes[0].number, Wager.ANTE)

    @property
    def stakes(self) -> tuple[Stake, ...]:
        """A side wager with no Ante is kept, so that it is refused and not quietly dropped."""
        stakes = map(Stake.of, self._table_boxes())
        return tuple(stake for stake in stakes if any(stake.stakes.values()))

    @property
    def box(self) -> Box:
        number = min(self._number, self.rules.boxes)
        return self._boxes.get(number) or Box(number, 0)

    @property
    def felt(self) -> Felt:
        marks = Marks(self.box.number, editing=self._wager, typed=self._typed)
        return Felt(Round(self.rules, boxes=self._table_boxes()), marks)

    def amount_buttons(self) -> list[Button]:
        text = self.rules.currency.text
        chips = []
        for place, chip in enumerate(sorted(self.rules.chips)[:_CHIP_BUTTONS]):
            cells = (6 + place % 2 * 3, place // 2, 3, 1)
            chips.append(Button(cells, f"+{text(chip)}", partial(self._add, chip), chip=text(chip)))
        return [*digit_buttons(self._press), *chips]

    def box_buttons(self, name_player: Callable[[], object]) -> list[Button]:
        following = PLACED_WAGERS[(PLACED_WAGERS.index(self._wager) + 1) % len(PLACED_WAGERS)]
        label = _("To the {wager}").format(wager=following.label)
        switch = partial(self.select, self.box.number, following)
        return [
            Button((0, 0, 5, 1), "Player", name_player, ("P",)),
            Button((5, 0, 5, 1), "Blind", self._turn_blind, ("B",), chosen=self.box.blind),
            Button((10, 0, 5, 1), "Same on all boxes", self._copy_to_all, ("A",)),
            Button((15, 0, 5, 1), "Clear box", self._clear, ("C",)),
            Button((0, 1, 6, 1), "Previous box", partial(self._move, -1), PREVIOUS_KEYS),
            Button((6, 1, 8, 1), label, switch, ("Down", "-", "Up")),
            Button((14, 1, 6, 1), "Next box", partial(self._move, 1), (*NEXT_KEYS, "Tab")),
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
        # A box with no Ante has no other stake either.
        wagers = PLACED_WAGERS if self._wager is Wager.ANTE and not amount else (self._wager,)
        self._put(_staking(self.box, dict.fromkeys(wagers, amount)), typing=bool(self._typed))

    def _press(self, name: str) -> None:
        if not self.key(Key(name)) and name == "Back":
            self._set_amount(0)

    def _add(self, chip: int) -> None:
        self._typed = ""
        self._set_amount(chip + Stake.of(self.box).stakes[self._wager])

    def _move(self, step: int) -> None:
        self.select((self.box.number - 1 + step) % self.rules.boxes + 1, Wager.ANTE)

    def _turn_blind(self) -> None:
        self._put(self.box._replace(blind=not self.box.blind))

    def _clear(self) -> None:
        self._put(Box(self.box.number, 0))

    def _copy_to_all(self) -> None:
        boxes = (self._boxes.get(n) or Box(n, 0) for n in range(1, self.rules.boxes + 1))
        self._put(*(_staking(box, Stake.of(self.box).stakes) for box in boxes))


def _boxes_of(stakes: Iterable[Stake]) -> dict[int, Box]:
    return {stake.box: Box(stake.box, **stake.facts) for stake in stakes}


def _staking(box: Box, stakes: Mapping[Wager, int]) -> Box:
    fields: dict[str, Any] = {wager.value: amount for wager, amount in stakes.items()}
    return box._replace(**fields)


class _Wish(Enum):
    NAME_PLAYER = auto()
    MORE = auto()
    SAVE = auto()


class _EditStakes(TableQuestion):
    def __init__(self, draft: StakesDraft, number: int) -> None:
        super().__init__()
        self._draft, self._number = draft, number

    def screen(self) -> Screen:
        draft = self._draft
        right = [
            *draft.box_buttons(partial(self.answer, _Wish.NAME_PLAYER)),
            Button((0, 2, 6, 1), "Undo", draft.undo, UNDO_KEYS),
            Button((6, 2, 6, 1), "More", partial(self.answer, _Wish.MORE), ("M", "+")),
            Button((0, 3, 12, 1), "Cancel", self.cancel, ("Esc",)),
            primary("Save", partial(self.answer, _Wish.SAVE)),
        ]
        prompt = f"Change the stakes of round {self._number}"
        hint = "Enter them as they really were."
        return Screen(prompt, hint, draft.amount_buttons(), right, draft.felt)

    def key(self, key: Key) -> bool:
        return self._draft.key(key)

    def box_tapped(self, box: int, wager: Wager | None) -> None:
        self._draft.select(box, wager)


def edit_stakes(table: Table, state: Round, number: int) -> Flow[tuple[Stake, ...]]:
    draft = StakesDraft(state.rules, stakes_of(state))
    editor = _EditStakes(draft, number)
    while (wanted := (yield editor)) is not _Wish.SAVE:
        with suppress(BackedOut):
            if wanted is _Wish.MORE:
                (yield Choose("Stakes", buttons_without_pad_key(editor.screen())))()
            else:
                yield from draft.name_player(table)
    return draft.stakes
