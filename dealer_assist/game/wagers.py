"""The kinds of money on a box. Code outside `game` loops over these, and names none.

`Rules.wagers` are those that a table offers.

A wager's value is also its field in `BoxSettled`, and for one placed before the deal, in `Box`,
`BoxStaked` and `BoxRestated`. A new wager goes last, so that exports keep their order.
"""

from enum import StrEnum


class Wager(StrEnum):
    ANTE = "ante"
    BET = "bet"
    BONUS = "bonus"
    FEE = "fee"
    JACKPOT = "jackpot"

    @property
    def label(self) -> str:
        return self.capitalize()


WAGERS = tuple(Wager)
STAKED_WAGERS = tuple(wager for wager in Wager if wager is not Wager.FEE)
"""Those that count as turnover. A fee is charged, and cannot win."""
PLACED_WAGERS = tuple(wager for wager in STAKED_WAGERS if wager is not Wager.BET)
"""Those that the player puts down before the deal."""
SIDE_WAGERS = tuple(wager for wager in PLACED_WAGERS if wager is not Wager.ANTE)
"""Those that a box may do without."""
CHOSEN_WAGERS = tuple(wager for wager in PLACED_WAGERS if wager is not Wager.JACKPOT)
"""Those whose amount the player chooses. The others have one fixed stake."""
OPTIONAL_WAGERS = (Wager.JACKPOT,)
"""Those that a table offers only if its rules have a section of that name."""
