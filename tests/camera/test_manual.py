"""The manual gives the camera's limits and troubles as the code has them."""

from pathlib import Path

from dealer_assist.camera import corners, fitness
from dealer_assist.camera.sights import Health

MANUAL = (Path(__file__).parents[2] / "docs" / "camera.md").read_text(encoding="utf-8")


def test_the_limits_are_the_manuals():
    assert corners.SMALLEST_CARD < fitness.LEAST_CARD_WIDTH
    limits = (
        f"at least {corners.SMALLEST_CARD} pixels wide",
        f"read at {corners.CONFIDENT:.0%} or more",
        f"| Under {fitness.LEAST_CARD_WIDTH} pixels | {fitness.GOOD_CARD_WIDTH} or more |",
        f"| Under {fitness.LEAST_BRIGHTNESS} | {fitness.GOOD_BRIGHTNESS} or more |",
        f"Over {fitness.MOST_GLARE:.0%} of a zone",
        f"under {fitness.LEAST_WHITENESS:.0%} of the strongest",
        f"| Over {fitness.MOST_SECONDS:g} seconds | {fitness.GOOD_SECONDS:g} or less |",
    )
    assert [limit for limit in limits if limit not in MANUAL] == []


def test_every_trouble_has_its_row():
    troubles = set(Health) - {Health.STARTING, Health.GOOD}
    assert [health for health in troubles if f"| {health.label} |" not in MANUAL] == []
