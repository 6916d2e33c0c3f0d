from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.game.money import LARGEST_AMOUNT, Currency, chip_breakdown
from dealer_assist.game.refusal import Refusal

EUR, JPY = Currency("EUR", 2), Currency("JPY", 0)


@pytest.mark.parametrize(
    ("typed", "cents"), [("10", 1000), ("2,5", 250), ("1 000.05", 100005), ("−3", -300), (".5", 50)]
)
def test_typed_amounts(typed, cents):
    assert EUR.parse(typed) == cents


@pytest.mark.parametrize(
    "typed", ["", "ten", "1,000", "1.000", "0.001", "1e3", "9" * 40, "1,000.00"]
)
def test_unclear_amounts_are_refused_not_rounded(typed):
    with pytest.raises(Refusal):
        EUR.parse(typed)


@pytest.mark.parametrize("amount", ["NaN", "Infinity", "1e999999", "1e-999999"])
def test_strange_decimals_are_refused(amount):
    with pytest.raises(Refusal):
        EUR.minor(Decimal(amount))


def test_formats():
    assert [EUR.plain(-5), EUR.column(-123450), EUR.text(2000, signed=True), EUR.text(0)] == [
        "-0.05",
        "−1,234.50",
        "+20",
        "0",
    ]
    assert [JPY.plain(1500), JPY.text(1500)] == ["1500", "1,500"]


@given(st.integers(-LARGEST_AMOUNT, LARGEST_AMOUNT), st.integers(0, 3))
def test_plain_text_reads_back(amount, decimals):
    currency = Currency("X", decimals)
    assert currency.parse(currency.plain(amount)) == amount


def test_chips_step_back_rather_than_strand_a_remainder():
    assert chip_breakdown(185, (100, 25, 5, 1)) == ([(100, 1), (25, 3), (5, 2)], 0)
    assert chip_breakdown(-30, (25, 10)) == ([(10, 3)], 0)
    assert chip_breakdown(7, (5,)) == ([(5, 1)], 2)


@given(st.integers(0, 10**9), st.sets(st.integers(1, 10**5), min_size=1, max_size=12))
def test_chips_add_up(amount, chips):
    stacks, left = chip_breakdown(amount, tuple(chips))
    assert sum(chip * count for chip, count in stacks) + left == amount
    assert 0 <= left < min(chips)
