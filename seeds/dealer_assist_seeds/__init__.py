"""Starting data: rule sets and sample hand sheets."""

from pathlib import Path

FOLDER = Path(__file__).parent
HOUSE_RULES = FOLDER / "rules" / "house.toml"
