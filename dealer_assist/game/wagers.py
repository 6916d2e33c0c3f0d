"""The kinds of money on a box. Code outside `game` loops over these wherever it can.

The tuples here hold at every table. `Rules.wagers` are the wagers that one table offers.

A wager's value is also its field in `BoxSettled`, and for one placed before the deal, in `Box`,
`BoxStaked` and `BoxRestated`. A new wager goes last, so that exports keep their order.
"""

from enum import StrEnum

from dealer_assist.text import pgettext


class Wager(StrEnum):
    ANTE = "ante"
    BET = "bet"
    BONUS = "bonus"
    FEE = "fee"
    JACKPOT = "jackpot"

    @property
    def label(self) -> str:
        return {
            Wager.ANTE: pgettext("wager", "Ante"),
            Wager.BET: pgettext("wager", "Bet"),
            Wager.BONUS: pgettext("wager", "Bonus"),
            Wager.FEE: pgettext("wager", "Fee"),
            Wager.JACKPOT: pgettext("wager", "Jackpot"),
        }[self]


WAGERS = tuple(Wager)
STAKED_WAGERS = tuple(wager for wager in Wager if wager is not Wager.FEE)
"""Those that count as turnover. A fee is charged, and cannot win."""
PLACED_WAGERS = tuple(wager for wager in STAKED_WAGERS if wager is not Wager.BET)
"""Those that the player puts down before the deal."""
SIDE_WAGERS = tuple(wager for wager in PLACED_WAGERS if wager is not Wager.ANTE)
"""Those that a box may do without."""
FIXED_WAGERS: tuple[Wager, ...] = (Wager.JACKPOT,)
"""The placed wagers that have one stake, `Rules.fixed_stakes`, and so are only on or off."""
CHOSEN_WAGERS: tuple[Wager, ...] = tuple(w for w in PLACED_WAGERS if w not in FIXED_WAGERS)
"""The placed wagers whose amount the player chooses."""
OPTIONAL_WAGERS = (Wager.JACKPOT,)
"""Those that a table offers only if they are in its `Rules.limits`."""
