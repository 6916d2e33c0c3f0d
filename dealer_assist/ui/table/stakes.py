"""Editing the stakes. Nothing is recorded until they are confirmed."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from dealer_assist.game.box import Box
from dealer_assist.game.commands import Stake
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.routine import stakes_of
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import CHOSEN_WAGERS, FIXED_WAGERS, PLACED_WAGERS, Wager
from dealer_assist.services.table import Table
from dealer_assist.text import _
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.table.input.entry import (
    RANK_KEYS,
    SUIT_KEYS,
    amount_after,
    as_shown,
    digit_buttons,
)
from dealer_assist.ui.table.input.keys import Key, Named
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
    RIGHT_COLUMNS,
    UNDO_KEYS,
    BackedOut,
    Button,
    Felt,
    Flow,
    Screen,
    TableQuestion,
    primary,
)

_KEYS = {Wager.JACKPOT: "Y"}
"""Each puts a fixed stake down, or takes it up."""
_CHIP_BUTTONS = 8
_SUIT_LETTERS = frozenset(key for key in SUIT_KEYS if key.isalpha())
_LATER_LETTERS = frozenset((*filter(str.isalpha, RANK_KEYS), *_SUIT_LETTERS, "F", "B"))
"""They enter cards and decisions, so one that comes a step early must do nothing here."""


class _Layout(NamedTuple):
    boxes: Mapping[int, Box]
    """In the order in which their players took them."""
    kept: frozenset[tuple[int, Wager]]


class StakesDraft:
    def __init__(self, rules: Rules, stakes: Iterable[Stake] = ()) -> None:
        self.rules = rules
        self._start_from(Box(stake.box, **stake.facts) for stake in stakes)

    @property
    def stakes(self) -> tuple[Stake, ...]:
        """A side wager with no Ante is kept, so that it is refused and not quietly dropped."""
        stakes = map(Stake.of, self._table_boxes())
        return tuple(stake for stake in stakes if any(stake.stakes.values()))

    @property
    def felt(self) -> Felt:
        kept = self._layout.kept
        marks = Marks(self._box.number, editing=self._wager, typed=as_shown(self._typed), kept=kept)
        return Felt(Round(self.rules, boxes=self._table_boxes()), marks)

    def amount_buttons(self) -> list[Button]:
        text = self.rules.currency.text
        chips = []
        for place, chip in enumerate(sorted(self.rules.chips)[:_CHIP_BUTTONS]):
            cells = (6 + place % 2 * 3, place // 2, 3, 1)
            chips.append(Button(cells, f"+{text(chip)}", partial(self._add, chip), chip=chip))
        return [*digit_buttons(self._press), *chips]

    def box_buttons(self, name_player: Callable[[], object]) -> list[Button]:
        number = self._box.number
        following = CHOSEN_WAGERS[(CHOSEN_WAGERS.index(self._wager) + 1) % len(CHOSEN_WAGERS)]
        label = {Wager.ANTE: _("To the Ante"), Wager.BONUS: _("To the Bonus")}[following]
        switch = partial(self.select, number, following)
        box = next((box for box in self._table_boxes() if box.number == number), self._box)
        top_row: list[tuple[str, Callable[[], object], str, bool]] = [
            (_("Player"), name_player, "P", False),
            *[(_("Blind"), self._turn_blind, "N", box.blind)] * self.rules.blind_boxes,
            *(
                (wager.label, partial(self._turn, wager), _KEYS[wager], box.stakes[wager] > 0)
                for wager in self.rules.fixed_stakes
            ),
            (_("Same on all boxes"), self._copy_to_all, "=", False),
            (_("Clear box"), self._clear, "Z", False),
        ]
        wide = RIGHT_COLUMNS // max(len(top_row), 4)
        return [
            *(
                Button((place * wide, 0, wide, 1), name, action, (key,), chosen=chosen)
                for place, (name, action, key, chosen) in enumerate(top_row)
            ),
            Button((0, 1, 5, 1), _("Previous box"), partial(self._move, -1), PREVIOUS_KEYS),
            Button((5, 1, 5, 1), label, switch, (Named.DOWN, "-")),
            Button((15, 1, 5, 1), _("Next box"), partial(self._move, 1), (*NEXT_KEYS, Named.TAB)),
        ]

    def key(self, key: Key) -> bool:
        if key.name in _LATER_LETTERS:
            self._take_back_rank(key)
            message = _("That key is for a card or a decision. Finish the stakes first.")
            raise Refusal("out_of_turn", message)
        typed = amount_after(self._typed, key.name, self.rules.currency)
        if typed is None:
            return False
        self._type(typed)
        self._may_be_rank = key.name in RANK_KEYS
        return True

    def select(self, number: int, wager: Wager | None) -> None:
        """A fixed stake has no amount to type, so selecting it puts it down or takes it up."""
        chosen = wager if wager and wager in CHOSEN_WAGERS else Wager.ANTE
        self._number, self._wager, self._typed = number, chosen, ""
        if wager and wager in FIXED_WAGERS:
            self._turn(wager)

    def undo(self) -> None:
        if not self._earlier:
            message = _("There is nothing to undo. A paid round is corrected from Last hands.")
            raise Refusal("nothing_to_undo", message)
        self._layout, self._typed = self._earlier.pop(), ""

    def name_player(self, table: Table) -> Flow[None]:
        seated = (box.player for box in self._table_boxes() if box.player)
        names = list(dict.fromkeys((*seated, *table.recent_players())))
        prompt = _("Who plays box {box}?").format(box=self._box.number)
        name = yield from ask_words(prompt, [Option(_("No name"), ""), *as_options(names)])
        if name != self._box.player:
            self._put(self._box._replace(player=name))
            last_taken = sorted(
                self._layout.boxes.items(), key=lambda at: at[0] == self._box.number
            )
            self._layout = self._layout._replace(boxes=dict(last_taken))

    @property
    def _box(self) -> Box:
        number = min(self._number, self.rules.boxes)
        return self._layout.boxes.get(number) or Box(number, 0)

    def _start_from(self, boxes: Iterable[Box]) -> None:
        by_number = {box.number: box for box in boxes}
        kept = frozenset(
            (number, wager)
            for number, box in by_number.items()
            for wager, amount in Stake.of(box).stakes.items()
            if amount
        )
        self._layout, self._may_be_rank = _Layout(by_number, kept), False
        self._earlier: list[_Layout] = []
        self.select(min(by_number, default=1), Wager.ANTE)

    def _table_boxes(self) -> tuple[Box, ...]:
        boxes = map(self._as_allowed, self._layout.boxes.values())
        return tuple(sorted(box for box in boxes if box.number <= self.rules.boxes))

    def _as_allowed(self, box: Box) -> Box:
        """The stakes may stand from a round under other rules."""
        for wager in FIXED_WAGERS:
            if getattr(box, wager):
                box = _staking(box, {wager: self.rules.fixed_stakes.get(wager, 0)})
        return box._replace(blind=box.blind and self.rules.blind_boxes)

    def _put(self, *boxes: Box, fresh: Iterable[Wager] = ()) -> None:
        before = self._layout
        self._earlier.append(before)
        touched = {(box.number, wager) for wager in fresh for box in boxes}
        changed = {box.number: box for box in boxes}
        self._layout = _Layout({**before.boxes, **changed}, before.kept - touched)
        self._typed = ""

    def _set_amount(self, amount: int) -> None:
        # A box with no Ante has no other stake either.
        wagers = PLACED_WAGERS if self._wager is Wager.ANTE and not amount else (self._wager,)
        self._put(_staking(self._box, dict.fromkeys(wagers, amount)), fresh=wagers)

    def _type(self, typed: str) -> None:
        """A typed amount is one step of Undo. Erasing all of it brings back the stake before."""
        amount = self.rules.currency.parse(typed or "0")
        if self._typed:
            self.undo()
        if typed:
            self._set_amount(amount)
        self._typed = typed

    def _take_back_rank(self, key: Key) -> None:
        """A suit shows that the digit before it was a card's rank."""
        if key.name in _SUIT_LETTERS and self._may_be_rank and self._typed:
            self._type(self._typed[: -2 if self._typed.endswith("10") else -1])
        self._may_be_rank = False

    def _press(self, name: str) -> None:
        if not self.key(Key(name)) and name == Named.BACK:
            self._set_amount(0)
        self._may_be_rank = False

    def _add(self, chip: int) -> None:
        is_kept = (self._box.number, self._wager) in self._layout.kept
        self._set_amount(chip + (0 if is_kept else Stake.of(self._box).stakes[self._wager]))

    def _move(self, step: int) -> None:
        self.select((self._box.number - 1 + step) % self.rules.boxes + 1, Wager.ANTE)

    def _turn_blind(self) -> None:
        self._put(self._box._replace(blind=not self._box.blind))

    def _turn(self, wager: Wager) -> None:
        stake = 0 if self._box.stakes[wager] else self.rules.fixed_stakes.get(wager, 0)
        self._put(_staking(self._box, {wager: stake}), fresh=[wager])

    def _clear(self) -> None:
        self._put(Box(self._box.number, 0), fresh=PLACED_WAGERS)

    def _copy_to_all(self) -> None:
        stakes, held = Stake.of(self._box).stakes, self._layout.boxes
        boxes = (held.get(n) or Box(n, 0) for n in range(1, self.rules.boxes + 1))
        self._put(*(_staking(box, stakes) for box in boxes), fresh=PLACED_WAGERS)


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
            Button((0, 2, 6, 1), _("Undo"), draft.undo, UNDO_KEYS),
            Button((6, 2, 6, 1), _("More"), partial(self.answer, _Wish.MORE), ("M", "+")),
            Button((0, 3, 12, 1), _("Cancel"), self.cancel, (Named.ESC,)),
            primary(_("Save"), partial(self.answer, _Wish.SAVE)),
        ]
        prompt = _("Change the stakes of round {round}").format(round=self._number)
        hint = _("Enter them as they really were.")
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
                (yield Choose(_("Stakes"), buttons_without_pad_key(editor.screen())))()
            else:
                yield from draft.name_player(table)
    return draft.stakes
