"""The exchanges that the rules allow, and claiming a side wager before one."""

from collections.abc import Callable
from functools import partial

from dealer_assist.game import commands as do
from dealer_assist.game.box import Box
from dealer_assist.game.cards import HAND_SIZE, Cards
from dealer_assist.game.round import Round, Stage, Step, barred_cards
from dealer_assist.game.routine import may_claim, shortage_of
from dealer_assist.services.table import refusal_of
from dealer_assist.text import _, pgettext
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.table.questions import AskCards, Choose, Option
from dealer_assist.ui.table.screen import RIGHT_COLUMNS, Button, Felt, Flow

_CLAIM_COLUMNS, _WIDEST = 5, 6
_Record = Callable[[do.Exchange], Flow[None]]


def exchange_buttons(
    state: Round, box: Box, record: _Record, run: Callable[[Flow[None]], object]
) -> list[Button]:
    """The top row of the decision screen."""
    options = _purchases(state, box)
    room = RIGHT_COLUMNS - _CLAIM_COLUMNS * state.rules.pays_first
    wide = min(room // max(len(options), 1), _WIDEST)

    def buy(count: int) -> None:
        run(record(do.Exchange(box.number, count)))

    def claim() -> None:
        run(_claim(state, box, record))

    buttons = [
        Button((place * wide, 0, wide, 1), label, partial(buy, count), (str(count),), note, enabled)
        for place, (count, (label, _count, note, enabled)) in enumerate(options.items())
    ]
    if state.rules.pays_first:
        may = may_claim(state, box) and any(option.enabled for option in options.values())
        cells = (room, 0, _CLAIM_COLUMNS, 1)
        buttons.append(
            Button(cells, pgettext("side wager", "Claim"), claim, ("W", "-"), _("then buy"), may)
        )
    return buttons


def ask_first_cards(state: Round, box: Box, felt: Felt, instead: str = "") -> Flow[Cards]:
    step = Step(Stage.SHOWDOWN, box.number, HAND_SIZE)
    prompt = _("Box {box}: enter the five cards that it shows before it exchanges")
    felt = felt._replace(marks=Marks(box.number, Stage.DEAL))
    cards: Cards = yield AskCards(
        prompt.format(box=box.number), HAND_SIZE, barred_cards(state, step), felt, instead
    )
    return cards


def _purchases(state: Round, box: Box) -> dict[int, Option]:
    rules, options = state.rules, {}
    for count in rules.exchange_counts:
        short = shortage_of(state, count) is not None
        fee = _("fee {amount}").format(amount=rules.currency.text(rules.fee(box.ante, count)))
        options[count] = Option(
            _("Buy {count}").format(count=count),
            count,
            _("short deck") if short else fee,
            not refusal_of(state, do.Exchange(box.number, count, reshuffle=short)),
        )
    return options


def _claim(state: Round, box: Box, record: _Record) -> Flow[None]:
    cards = yield from ask_first_cards(state, box, Felt(state))
    count, *others = options = _purchases(state, box)
    if others:
        prompt = _("How many cards does box {box} exchange?").format(box=box.number)
        count = yield Choose(prompt, list(options.values()))
    yield from record(do.Exchange(box.number, count, first_cards=cards))
