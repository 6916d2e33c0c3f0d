"""Each rank's name, once for each place that it takes in a sentence.

Many languages change a noun's ending with its place, so each form has its own context.
"""

from dealer_assist.text import pgettext


def card_name(rank: int) -> str:
    return _of(
        rank,
        pgettext("the … wins; … high", "two"),
        pgettext("the … wins; … high", "three"),
        pgettext("the … wins; … high", "four"),
        pgettext("the … wins; … high", "five"),
        pgettext("the … wins; … high", "six"),
        pgettext("the … wins; … high", "seven"),
        pgettext("the … wins; … high", "eight"),
        pgettext("the … wins; … high", "nine"),
        pgettext("the … wins; … high", "ten"),
        pgettext("the … wins; … high", "jack"),
        pgettext("the … wins; … high", "queen"),
        pgettext("the … wins; … high", "king"),
        pgettext("the … wins; … high", "ace"),
    )


def beaten_name(rank: int) -> str:
    return _of(
        rank,
        pgettext("beats the …", "two"),
        pgettext("beats the …", "three"),
        pgettext("beats the …", "four"),
        pgettext("beats the …", "five"),
        pgettext("beats the …", "six"),
        pgettext("beats the …", "seven"),
        pgettext("beats the …", "eight"),
        pgettext("beats the …", "nine"),
        pgettext("beats the …", "ten"),
        pgettext("beats the …", "jack"),
        pgettext("beats the …", "queen"),
        pgettext("beats the …", "king"),
        pgettext("beats the …", "ace"),
    )


def set_name(rank: int) -> str:
    return _of(
        rank,
        pgettext("a pair of …; four …", "twos"),
        pgettext("a pair of …; four …", "threes"),
        pgettext("a pair of …; four …", "fours"),
        pgettext("a pair of …; four …", "fives"),
        pgettext("a pair of …; four …", "sixes"),
        pgettext("a pair of …; four …", "sevens"),
        pgettext("a pair of …; four …", "eights"),
        pgettext("a pair of …; four …", "nines"),
        pgettext("a pair of …; four …", "tens"),
        pgettext("a pair of …; four …", "jacks"),
        pgettext("a pair of …; four …", "queens"),
        pgettext("a pair of …; four …", "kings"),
        pgettext("a pair of …; four …", "aces"),
    )


def two_pair_name(rank: int) -> str:
    return _of(
        rank,
        pgettext("two pair, … and …", "twos"),
        pgettext("two pair, … and …", "threes"),
        pgettext("two pair, … and …", "fours"),
        pgettext("two pair, … and …", "fives"),
        pgettext("two pair, … and …", "sixes"),
        pgettext("two pair, … and …", "sevens"),
        pgettext("two pair, … and …", "eights"),
        pgettext("two pair, … and …", "nines"),
        pgettext("two pair, … and …", "tens"),
        pgettext("two pair, … and …", "jacks"),
        pgettext("two pair, … and …", "queens"),
        pgettext("two pair, … and …", "kings"),
        pgettext("two pair, … and …", "aces"),
    )


def top_name(rank: int) -> str:
    return _of(
        rank,
        pgettext("… straight; … flush", "a two-high"),
        pgettext("… straight; … flush", "a three-high"),
        pgettext("… straight; … flush", "a four-high"),
        pgettext("… straight; … flush", "a five-high"),
        pgettext("… straight; … flush", "a six-high"),
        pgettext("… straight; … flush", "a seven-high"),
        pgettext("… straight; … flush", "an eight-high"),
        pgettext("… straight; … flush", "a nine-high"),
        pgettext("… straight; … flush", "a ten-high"),
        pgettext("… straight; … flush", "a jack-high"),
        pgettext("… straight; … flush", "a queen-high"),
        pgettext("… straight; … flush", "a king-high"),
        pgettext("… straight; … flush", "an ace-high"),
    )


def _of(rank: int, *names: str) -> str:
    """`names` run from two to ace. The ace of A-2-3-4-5 has rank 1, and so is the last too."""
    return names[rank - 2]
