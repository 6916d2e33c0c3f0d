"""Starting data: rule sets and sample hand sheets."""

from pathlib import Path

FOLDER = Path(__file__).parent
HOUSE_RULES = FOLDER / "rules" / "house.toml"
READY_RULES = [
    FOLDER / "rules" / f"{name}.toml"
    for name in ("house", "one-card", "one-or-two-cards", "no-exchange", "french", "jackpot")
]
"""Those that set-up and the Rules page offer, in that order."""
