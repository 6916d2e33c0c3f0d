"""The columns of a hand sheet and of an export. Each wager of the game has its own."""

from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import CHOSEN_WAGERS, PLACED_WAGERS, WAGERS
from dealer_assist.journal.index import NET_COLUMNS

STAKES = tuple(wager.value for wager in PLACED_WAGERS)
WRITTEN_AMOUNTS = (*(wager.value for wager in CHOSEN_WAGERS), "paid", "meter")
"""A fixed stake is written as yes."""
REQUIRED = ("round", "box", "ante", "decision")
INPUTS = (
    *("round", "box", *STAKES, "player", "blind", "exchange", "discards", "reshuffled"),
    *("decision", "cards", "dealer", "paid", "time", "date", "first_cards", "meter"),
)
READ = (*INPUTS, "day", "table", "net", "rule_set", "currency", "training")
"""An export writes the last six. Reading only compares the last four."""
AMOUNTS = (*WRITTEN_AMOUNTS, *NET_COLUMNS.values(), "net", "ruled", "adjustment")

Cells = dict[str, str]
"""One row's text, for every column in `READ`."""

# Not translated: these are codes, and `vocabulary` has their headings.
_FIRST_EXPORTED = """round box player ante bonus blind exchange discards reshuffled decision cards
    dealer paid time outcome box_rank dealer_rank ante_net bet_net bonus_net fee_net net ruled day
    table shift dealer_name entered_by deck up_card flags rule_set currency training
    first_cards jackpot meter jackpot_net adjustment adjustment_day adjustment_for"""
_OF_WAGERS = [c for wager in WAGERS for c in (wager.value, NET_COLUMNS[wager]) if c in AMOUNTS]
EXPORTED = tuple(dict.fromkeys((*_FIRST_EXPORTED.split(), *_OF_WAGERS)))
"""People's spreadsheets rely on the order, so a new wager's columns come last."""


def unused_columns(rules: Rules) -> set[str]:
    """Those for a rule that the house lacks. There, such a heading means something else."""
    used = {"first_cards": rules.pays_first, "jackpot": rules.jackpot, "meter": rules.jackpot}
    return {column for column, is_used in used.items() if not is_used}
